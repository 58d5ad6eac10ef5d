"""A monster's Hit Dice."""

import re
from typing import NamedTuple

from calculators.core.fields import Field
from calculators.core.text import tidy

MOST = 99


class HitDice(NamedTuple):
    dice: int
    """0 for half a die."""
    bonus: int = 0

    def __str__(self) -> str:
        return (f"{self.dice}{self.bonus:+}" if self.bonus else str(self.dice)) if self.dice else "1/2"

    @property
    def under_one_die(self) -> bool:
        return self.dice == 0 or (self.dice == 1 and self.bonus < 0)


def read_hit_dice(text: str) -> HitDice:
    """Read `½`, `0.5`, `1-1`, `4`, `4+`, `4 + 3` or `4d8+3`. A ValueError says what was expected."""
    text = tidy(text)
    if re.fullmatch(r"1 ?/ ?2|0?[.,]50*", text):
        return HitDice(0)
    # A link turns "+" into a space, so a bare space before the bonus is a plus.
    if match := re.fullmatch(r"([0-9]+)(?: ?d ?8)?(?:( ?[+-] ?| )([0-9]+)| ?\+)?", text):
        dice, sign, bonus = match.groups("")
        if 1 <= int(dice) <= MOST and int(bonus or 0) <= MOST:
            return HitDice(int(dice), int(bonus or 0) * (-1 if "-" in sign else 1))
    raise ValueError(f"1/2, 1-1, or up to {MOST} dice with a bonus of up to {MOST}, such as 4 or 4+3")


class HitDiceField(Field):
    def read(self, text: str) -> str:
        return str(read_hit_dice(text))
