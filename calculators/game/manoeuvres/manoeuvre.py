"""What is known of a manoeuvre besides its throws: who has it, what it costs and what it needs."""

from collections.abc import Callable
from typing import NamedTuple

from calculators.game.combatant import Combatant, creature_of
from calculators.game.creature import BARE_HANDS, MOUNTED, Creature, Weapon
from calculators.game.hands import BARE
from calculators.game.procedure import Procedure
from calculators.game.rates import only_shoots
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules
from calculators.text import spelt_out

Need = Callable[[Creature, Creature, Rules], str]
"""A requirement of a manoeuvre. It returns the key of the obstacle, or a blank if the requirement is met."""


class Option(NamedTuple):
    """A circumstance that only some manoeuvres have: a field of `Situation`, and the values that it may be given."""

    key: str
    values: tuple[str, ...] = ("",)
    only_in: str = ""


class Manoeuvre(NamedTuple):
    """All that the pages, the fight and the forecast know of one manoeuvre."""

    key: str
    attempt: Callable[[Creature, Creature, Situation, Rules], Procedure]
    needs: tuple[Need, ...] = ()
    """Its requirements. `attempt` does not check them, because gear is often not entered."""
    only_in: str = ""
    called: bool = False
    """Whether it is a called shot, or has one built in."""
    provokes: bool = False
    """Whether it draws a free attack in Tactics."""
    bare: bool = False
    """Whether it is made without the weapon in hand, so that nothing of that weapon counts."""
    strikes: bool = False
    """Whether it is a blow or a shot with the weapon as that is held. Any other manoeuvre is made in melee."""
    exposes: bool = False
    """Whether the free attack that it draws has the bonus against an unarmed foe."""
    unarmed: bool = False
    """Whether it is a punch or a hold. Those draw a free attack only from an armed foe, and none for a specialist."""
    assumes: tuple[str, ...] = ()
    """Whoever it is tried on is taken to have these conditions."""
    options: tuple[Option, ...] = ()
    name: str = ""
    """By default it is named after its key."""
    goal: str = "to succeed"
    """The words that follow its chance, such as "to disarm"."""
    effect: str | Callable[[Creature, Rules], str] = ""
    """This says what a success does. By default it is the wording of the outcome."""
    cost: str = ""
    """This is any cost besides initiative and a free attack."""
    page: str = ""
    """By default its page is named after its key. A query may follow, where one page serves several."""
    examples: tuple[tuple[str, str], ...] = ()
    """Each is a label and a query, for a page that has no module of its own."""

    @property
    def title(self) -> str:
        return self.name or spelt_out(self.key)

    @property
    def link(self) -> str:
        return self.page or self.key.replace("_", "-")

    @property
    def topic(self) -> str:
        """Return the name of its page and its calculator."""
        return self.link.partition("?")[0]

    def exists(self, rules: Rules) -> bool:
        return self.only_in in ("", rules.set)

    def made_by(self, combatant: Combatant, rules: Rules, slot: str = "") -> Creature:
        """Return the combatant as it makes this manoeuvre, with the weapon in hand or else the one in `slot`."""
        return creature_of(combatant, rules, BARE if self.bare else slot, in_melee=not self.strikes)

    def met_by(self, combatant: Combatant, rules: Rules, slot: str = "") -> Creature:
        """Return the combatant as it meets this manoeuvre. A bow that it holds adds nothing to its own roll."""
        return creature_of(combatant, rules, slot, in_melee=not combatant.hands.thrown)

    def tried(self, attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
        """Return its procedure, for one who has chosen to try it."""
        return self.attempt(attacker, foe._replace(conditions=foe.conditions.union(self.assumes)), situation, rules)

    def delay(self, rules: Rules) -> tuple[Term, ...]:
        """Return what announcing it adds to initiative. A cost of its own includes that of the called shot."""
        if "initiative" in rules.book.find(rules.set).get(self.key, ()):
            return (ruled(rules, self.key, f"{rules.set}.{self.key}.initiative"),)
        return (ruled(rules, "called_shot", f"{rules.set}.called_shot.initiative"),) if self.called else ()

    def obstacle(self, attacker: Creature, foe: Creature, rules: Rules) -> str:
        """Return the key of the obstacle from the first of its `needs` that is not met, or a blank."""
        return next(filter(None, (need(attacker, foe, rules) for need in self.needs)), "")


def melee_weapon(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "missile_weapon" if attacker.weapon.key and only_shoots(rules.book, attacker.weapon.key) else ""


def is_polearm(weapon: Weapon, rules: Rules) -> bool:
    return bool(weapon.key) and rules.switch(f"weapons.{weapon.key}.polearm")


def armed_foe(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "foe_unarmed" if foe.weapon.natural or foe.weapon.key == BARE_HANDS else ""


def mounted_foe(attacker: Creature, foe: Creature, rules: Rules) -> str:
    return "" if foe.has(MOUNTED) else "foe_on_foot"
