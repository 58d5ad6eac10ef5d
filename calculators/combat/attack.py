"""Kept for calculators of version 0.1: an attack roll from a form."""

from calculators.combat.combatant import Combatant
from calculators.combat.reading import encounter
from calculators.combat.rolls import Term
from calculators.game import terms
from calculators.game.attack import manoeuvre_roll
from calculators.game.rolls import Roll


def attack(who: Combatant, *manoeuvre: Term) -> Roll:
    """An attack on the foe, with the attacker's bonus and the whole situation."""
    named = (terms.Term("named", term.amount, about=(term.label, term.link)) for term in manoeuvre)
    return manoeuvre_roll(*encounter(who.inputs), who.rules, *named)
