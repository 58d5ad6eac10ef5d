"""Kept for calculators of version 0.1, which work out their own odds. The later guide's names are in `stakes.py`."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from calculators.combat.combatant import Combatant
from calculators.combat.play import Play
from calculators.combat.stakes import Stakes, consequences, costs, manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Block, Line, Result, Step
from calculators.core.text import exactly, percent
from calculators.game.procedure import Outcome, either
from calculators.game.rolls import Roll
from calculators.game.strike import MISS
from calculators.words import throws

__all__ = ["Stakes", "manoeuvre", "manoeuvre_answer", "stakes_of"]

_HIT = Outcome("hit", True)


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
    """For a calculator that works out its own `chance`, with no procedure. `odds` are the parts of that chance."""
    first, *later = (either(roll, _HIT, MISS) for roll in rolls)
    play = Play(first, replace(who.inputs, texts={"roll": "", **who.inputs.texts, "then": ""}), who.rules)
    overall = Step("Overall", [Line(label, percent(part)) for label, part in odds], Line("Chance", exactly(chance)))
    steps = [*(throws.working(throw, who.rules) for throw in later), *working, *([overall] if odds else [])]
    answer = play.answer(stakes.goal, caption, [*play.need(), *results], [*steps, consequences(stakes, who.rules)])
    own = [Result("chance", "" if play.begun else stakes.goal, chance), *costs(stakes)]
    if play.begun:
        derived = chance / play.chance if play.from_here else Fraction(0)
        own.append(Result("after_roll", stakes.goal, derived if after_roll is None else after_roll))
    kept = [result for result in answer.results if result.key not in ("chance", "after_roll", "result")]
    return answer._replace(results=[*kept, *own])
