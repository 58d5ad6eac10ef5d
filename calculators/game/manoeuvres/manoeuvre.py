"""What is known of a manoeuvre besides its throws: who has it, what it costs and what it needs."""

from collections.abc import Callable
from typing import NamedTuple

from calculators.game.creature import BARE_HANDS, MOUNTED, Creature, Weapon
from calculators.game.initiative import delay
from calculators.game.procedure import Procedure
from calculators.game.rates import only_shoots
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rules

Need = Callable[[Creature, Creature, Rules], str]
"""Gives the key of what stands in the way, if anything does."""


class Manoeuvre(NamedTuple):
    key: str
    attempt: Callable[[Creature, Creature, Situation, Rules], Procedure]
    needs: tuple[Need, ...] = ()
    """Gear is often not entered, so `attempt` takes it on trust."""
    only_in: str = ""
    called: bool = False
    """Whether it is a called shot, or has one built in."""
    provokes: bool = False
    """Whether it draws a free attack in Tactics."""
    bare: bool = False
    """Whether it is made with bare hands, whatever else is held."""

    def exists(self, rules: Rules) -> bool:
        return self.only_in in ("", rules.set)

    def delay(self, rules: Rules) -> int:
        """What it adds to initiative."""
        return total(delay(self.key, self.called, rules))

    def obstacle(self, attacker: Creature, foe: Creature, rules: Rules) -> str:
        return next(filter(None, (need(attacker, foe, rules) for need in self.needs)), "")


def melee_weapon(attacker: Creature, foe: Creature, rules: Rules) -> str:
    weapon = attacker.weapon
    return "missile_weapon" if weapon.missile or (weapon.key and only_shoots(rules.book, weapon.key)) else ""


def is_polearm(weapon: Weapon, rules: Rules) -> bool:
    return bool(weapon.key) and rules.switch(f"weapons.{weapon.key}.polearm")


def armed_foe(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "foe_unarmed" if foe.weapon.natural or foe.weapon.key == BARE_HANDS else ""


def mounted_foe(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "" if foe.has(MOUNTED) else "foe_on_foot"
