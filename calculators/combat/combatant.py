"""For calculators that work out their own odds, as those of version 0.1 did. No calculator here imports this."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from calculators.combat.fields import key_for
from calculators.combat.manoeuvre import Stakes, consequences, costs
from calculators.combat.play import Play
from calculators.core.answer import Answer, Block, Line, Result, Step
from calculators.core.form import Inputs
from calculators.core.text import exactly, percent
from calculators.game.procedure import Outcome, either
from calculators.game.rolls import FOE as FOE
from calculators.game.rolls import YOU, Roll
from calculators.game.strike import MISS
from calculators.rules.book import Rules
from calculators.words import throws

_HIT = Outcome("hit", True)


class Combatant:
    def __init__(self, inputs: Inputs, rules: Rules, side: str = YOU) -> None:
        self.inputs, self.rules, self.side = inputs, rules, side

    def __getitem__(self, key: str) -> str:
        return self.inputs[key_for(self.side, key)]


def answer_by_hand(
    who: Combatant,
    rolls: Sequence[Roll],
    odds: Sequence[tuple[str, Fraction]],
    chance: Fraction,
    stakes: Stakes,
    caption: str,
    results: Sequence[Result],
    working: Sequence[Block],
    after_roll: Fraction | None,
) -> Answer:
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
