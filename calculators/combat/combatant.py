"""Kept for calculators of version 0.1: one side of a form."""

from calculators.combat.fields import key_for
from calculators.core.form import Inputs
from calculators.game.rolls import FOE as FOE
from calculators.game.rolls import YOU
from calculators.rules.book import Rules


class Combatant:
    def __init__(self, inputs: Inputs, rules: Rules, side: str = YOU) -> None:
        self.inputs, self.rules, self.side = inputs, rules, side

    def __getitem__(self, key: str) -> str:
        return self.inputs[key_for(self.side, key)]
