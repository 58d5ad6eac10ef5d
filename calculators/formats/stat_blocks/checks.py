"""Checking a block's figures against one another. The printed ones are kept, and any that looks wrong gets a remark."""

from calculators.formats.cards.sheet import WEAPON_SLOTS, read_body
from calculators.formats.stat_blocks.reading import Reading
from calculators.game.attack import thac0
from calculators.game.creature import Creature, LevelZeroError, hit_point_dice
from calculators.rules.book import Rules
from calculators.text import figure

_ODD_THAC0 = 3


def cross_check(reading: Reading, rules: Rules) -> None:
    if "hd" in reading.questions:
        return
    body = read_body(reading.inputs)
    try:
        _check_thac0(reading, body, thac0(body._replace(thac0=None), rules).amount)
    except LevelZeroError:
        reading.inputs["group"] = "fighter"
        reading.remarks.append("Only a fighter has a level 0, so it is taken as one.")
    if body.is_monster and "hp" in reading.inputs and "hp_dice" not in reading.inputs:
        _check_hit_points(reading, body, rules)


def _check_thac0(reading: Reading, body: Creature, usual: int) -> None:
    inputs, gap = reading.inputs, 0 if body.thac0 is None else usual - body.thac0
    if gap > 0 and not body.is_monster and "weapon1" in inputs:
        inputs |= {f"bonus{slot}": "0" for slot in WEAPON_SLOTS if f"weapon{slot}" in inputs}
        reading.remarks.append(f"Its THAC0 beats the table's {figure(usual)}, so it is taken to hold its bonuses.")
    elif abs(gap) >= _ODD_THAC0:
        whose = "Hit Dice" if body.is_monster else "class and level"
        reading.doubt(f"Check its THAC0: its {whose} would give {figure(usual)}.")


def _check_hit_points(reading: Reading, body: Creature, rules: Rules) -> None:
    dice = hit_point_dice(body, rules)
    each = [int(points) for points in reading.inputs.get("hp_each", reading.inputs["hp"]).split(",")]
    least, most = max(dice.totals[0] + dice.bonus, 1), dice.totals[-1] + dice.bonus
    # Half a die stands for anything under a whole one.
    if min(each) < least or max(each) > most * (1 if body.classes[0].level else 2):
        reading.doubt(f"Check its hit points: its Hit Dice give {least} to {most}.")
