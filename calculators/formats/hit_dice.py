"""A monster's Hit Dice, as text."""

import re

from calculators.formats.fields import Field
from calculators.game.creature import MONSTER, Class
from calculators.text import tidy

MOST = 99


def read_hit_dice(text: str) -> Class:
    """Read `½` or less, `0.5`, `1-1`, `4`, `4+`, `4 + 3` or `4d8+3`. A ValueError says what was expected."""
    text = tidy(text)
    if re.fullmatch(r"1 ?/ ?[24]|0?[.,]2?50*", text):
        return Class(MONSTER, 0)
    # A link turns "+" into a space, so a bare space before the bonus is a plus.
    if match := re.fullmatch(r"([0-9]+)(?: ?d ?8)?(?:( ?[+-] ?| )([0-9]+)| ?\+)?", text):
        dice, sign, bonus = match.groups("")
        if "-" in sign and int(bonus) > int(dice):
            raise ValueError(f"one number, and {dice}-{bonus} is a range. Choose how many dice this one has")
        if 1 <= int(dice) <= MOST and int(bonus or 0) <= MOST:
            return Class(MONSTER, int(dice), int(bonus or 0) * (-1 if "-" in sign else 1))
    raise ValueError(f"1/2, 1-1, or up to {MOST} dice with a bonus of up to {MOST}, such as 4 or 4+3")


def write_hit_dice(dice: Class) -> str:
    return (f"{dice.level}{dice.bonus:+}" if dice.bonus else str(dice.level)) if dice.level else "1/2"


class HitDiceField(Field):
    def read(self, text: str) -> str:
        return write_hit_dice(read_hit_dice(text))
