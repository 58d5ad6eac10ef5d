"""What a shield-punch and a shield-rush have in common."""

from dataclasses import replace

from calculators.combat.combatant import Combatant
from calculators.core.answer import Line
from calculators.core.dice import Dice, read_dice
from calculators.core.fields import Number

STRENGTH_DAMAGE = Number("strength_damage", "Strength bonus to damage", "0", trait="strength_damage", low=-10, high=20)
NOTES = (
    Line("Your bonuses to hit", "None count, not even Strength or magic.", "rulings#shield-attacks"),
    Line("Your AC", "The shield gives nothing until your next attack.", "armour-class?shield_attack=1"),
)


def shield_damage(you: Combatant, path: str) -> Dice:
    you.rules.cite("rulings.shield_attacks")
    dice = read_dice(you.rules.text(path))
    return replace(dice, bonus=dice.bonus + int(you[STRENGTH_DAMAGE.key]))
