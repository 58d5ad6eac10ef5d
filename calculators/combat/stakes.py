"""The shape that every manoeuvre's answer has: its throws, how it can end, its effect and its cost."""

from collections.abc import Sequence
from typing import NamedTuple

from calculators.combat.play import Play
from calculators.core.answer import Answer, Block, Facts, Line, Result
from calculators.core.text import signed
from calculators.game.creature import Creature
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Outcome
from calculators.rules.book import Rules
from calculators.words import outcomes
from calculators.words.effects import effect_of

_ANYONE = Creature()


class Stakes(NamedTuple):
    goal: str
    """What the chance is of: `to disarm`."""
    effect: str
    initiative: int = 0
    free_attack: str = ""
    """The free attack that it draws, if it draws one."""
    notes: Sequence[Line] = ()


def stakes_of(
    tried: Manoeuvre,
    rules: Rules,
    goal: str,
    *notes: Line,
    free_attack: str = "Draws one.",
    attacker: Creature = _ANYONE,
    effect: str = "",
) -> Stakes:
    """`effect` is for a manoeuvre whose view holds its own words."""
    drawn = free_attack if tried.provokes and rules.tactics else ""
    return Stakes(goal, effect or effect_of(tried, rules, attacker), tried.delay(rules), drawn, notes)


def manoeuvre_answer(
    play: Play, stakes: Stakes, caption: str = "", results: Sequence[Result] = (), working: Sequence[Block] = ()
) -> Answer:
    rules = play.rules
    if isinstance(play.procedure, Outcome):
        reason = outcomes.obstacle(play.procedure.key, rules)
        why = Facts("Why not", [Line(outcomes.WORDS[play.procedure.key], reason)])
        return play.answer(stakes.goal, reason, costs(stakes._replace(effect=reason)), [why])
    if not play.opening and play.chance < 1:
        rules.cite("rulings.helpless")
    need = play.need() if play.first == "roll" else []
    blocks = [*working, play.endings(stakes.goal), consequences(stakes, rules)]
    return play.answer(stakes.goal, caption, [*need, *results, *costs(stakes)], blocks)


def costs(stakes: Stakes) -> list[Result]:
    return [
        Result("effect", "", stakes.effect),
        Result("initiative", "", stakes.initiative),
        Result("free_attack", "", "yes" if stakes.free_attack else "no"),
    ]


def consequences(stakes: Stakes, rules: Rules) -> Facts:
    initiative = f"{signed(stakes.initiative)}; announce it before initiative." if stakes.initiative else "No change."
    lines = [Line("Effect", stakes.effect), *stakes.notes, Line("Initiative", initiative, "initiative")]
    if rules.tactics:
        lines.append(Line("Free attack", stakes.free_attack or "Draws none.", "attacks-of-opportunity"))
    return Facts("Effect and cost", lines)
