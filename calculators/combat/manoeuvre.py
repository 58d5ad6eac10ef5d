"""The shape that every manoeuvre's answer has: the rolls in order, the overall chance, the effect and the cost."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from calculators.combat.combatant import Combatant
from calculators.combat.contests import lowest_wins
from calculators.combat.rolls import SIDES, Roll, headline
from calculators.core.answer import Answer, Block, Facts, Line, Result, Step
from calculators.core.text import exactly, percent, signed


class Stakes(NamedTuple):
    goal: str
    """What the chance is of: `to disarm`."""
    effect: str
    initiative: int = 0
    free_attack: str = ""
    """The free attack that it draws, if it draws one."""
    notes: Sequence[Line] = ()


def manoeuvre(
    who: Combatant,
    rolls: Sequence[Roll],
    odds: Sequence[tuple[str, Fraction]],
    chance: Fraction,
    stakes: Stakes,
    caption: str,
    results: Sequence[Result] = (),
    working: Sequence[Block] = (),
    after_roll: Fraction | None = None,
) -> Answer:
    """The answer for a manoeuvre that opens with the actor's roll.

    `odds` are the parts of `chance`. `after_roll` is the chance given the roll that was entered, where that depends on
    more than whether it hit.
    """
    first, rolled = rolls[0], who.optional("roll")
    shown = [*results, Result("chance", stakes.goal, chance)]
    if rolled is not None and first.need is not None:
        if rolled not in first.faces:
            caption = f"You rolled {rolled} and needed {first.said.removeprefix('only ')}."
        if after_roll is None:
            after_roll = chance / first.chance if rolled in first.faces else Fraction(0)
        shown = [
            *(result._replace(label="") if isinstance(result.value, Fraction) else result for result in results),
            Result("chance", "Before the roll", chance),
            Result("after_roll", stakes.goal, after_roll),
        ]
    need = [] if first.need is None else [Result("need", "Needs", first.need)]
    if who.rules.is_aside:
        return Answer("", results=[*shown, *costs(stakes)])
    if first.need is None and rolls[1:]:
        who.rules.cite("rulings.helpless")
    return Answer(
        headline(first, rolled),
        caption,
        [*need, *shown, *costs(stakes)],
        [
            *(roll.step(number if len(rolls) > 1 else None) for number, roll in enumerate(rolls, start=1)),
            *working,
            *([overall(odds, chance, stakes)] if odds else []),
            consequences(stakes, who.rules.tactics),
        ],
        first.strip(rolled),
    )


def hit_and_then(
    who: Combatant,
    rolls: Sequence[Roll],
    then: tuple[str, Fraction],
    stakes: Stakes,
    caption: str,
    results: Sequence[Result] = (),
    working: Sequence[Block] = (),
    after_roll: Fraction | None = None,
) -> Answer:
    """A manoeuvre that has to hit, and then has one more thing to go right."""
    hit, (event, on_hit) = rolls[0].chance, then
    factors = [*results, Result("hit", "Hit", hit), Result("on_hit", "Once hit", on_hit)]
    odds = [("You hit", hit), (f"× {event}", on_hit)]
    return manoeuvre(who, rolls, odds, hit * on_hit, stakes, caption, factors, working, after_roll)


def hit_and_save(who: Combatant, hit: Roll, save: Roll, stakes: Stakes) -> Answer:
    """A manoeuvre that works if it hits and the foe fails a save."""
    return hit_and_then(who, [hit, save], ("The foe fails the save", save.fails), stakes, then_the_save(save))


def then_the_save(save: Roll) -> str:
    return f"Then the foe's save: {save.said}."


def opposed(who: Combatant, mine: Roll, theirs: Roll, stakes: Stakes, defending: bool = False) -> Answer:
    """A manoeuvre that opposed attack rolls settle. One who is `defending` also gets their way if both miss."""
    lower = lowest_wins(mine, theirs) - mine.chance * theirs.fails
    unopposed = theirs.fails if defending else mine.chance * theirs.fails
    odds = [
        ("The foe misses anyway" if defending else "You hit and the foe misses", unopposed),
        ("+ Both hit, and your die is lower", lower),
    ]
    fallen = mine._replace(faces=mine.faces & {who.optional("roll")})
    after_roll = theirs.fails if defending and not fallen.faces else lowest_wins(fallen, theirs) * SIDES
    results = [Result("unblocked", "Without it", theirs.fails)] * defending
    caption = f"Foe's roll: {theirs.said}. If both hit, the lower die wins."
    return manoeuvre(who, [mine, theirs], odds, unopposed + lower, stakes, caption, results, after_roll=after_roll)


def impossible(reason: str, caption: str, stakes: Stakes, rule: Line) -> Answer:
    results = [Result("chance", stakes.goal, Fraction(0)), *costs(stakes._replace(effect=caption))]
    return Answer(reason, caption, results, [Facts("Why not", [rule])])


def overall(odds: Sequence[tuple[str, Fraction]], chance: Fraction, stakes: Stakes) -> Step:
    lines = [Line(label, percent(part)) for label, part in odds]
    return Step("Overall", lines, Line(f"Chance {stakes.goal}", exactly(chance)))


def costs(stakes: Stakes) -> list[Result]:
    return [
        Result("effect", "", stakes.effect),
        Result("initiative", "", stakes.initiative),
        Result("free_attack", "", "yes" if stakes.free_attack else "no"),
    ]


def consequences(stakes: Stakes, tactics: bool) -> Facts:
    initiative = f"{signed(stakes.initiative)}; announce it before initiative." if stakes.initiative else "No change."
    free_attack = stakes.free_attack or ("Draws none." if tactics else "None in Classic.")
    return Facts(
        "Effect and cost",
        [
            Line("Effect", stakes.effect),
            *stakes.notes,
            Line("Initiative", initiative, "initiative"),
            Line("Free attack", free_attack, "attacks-of-opportunity" if tactics else ""),
        ],
    )
