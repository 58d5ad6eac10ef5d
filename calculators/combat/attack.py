"""The attack roll."""

from collections.abc import Sequence

from calculators.combat.combatant import FOE, Combatant
from calculators.combat.rolls import Roll, Term, certain, counting, roll_high, total
from calculators.combat.situation import situation_modifiers
from calculators.core.answer import Line, Tiles
from calculators.core.text import figure, signed

_USUAL_ACS = range(10, -11, -1)


def roll_against(who: Combatant, ac: Term, modifiers: Sequence[Term], title: str) -> Roll:
    """An attack roll with these modifiers and no others."""
    thac0 = who.thac0()
    who.rules.cite("published.to_hit")
    lines = [
        thac0.start(),
        Line(f"{ac.label} {figure(ac.amount)}", signed(-ac.amount), ac.link, ac.origin),
        *(term.subtracted() for term in counting(modifiers)),
    ]
    return roll_high(title, thac0.amount - ac.amount - total(modifiers), lines, "rulings.attack_naturals", who.rules)


def attack(who: Combatant, *manoeuvre: Term) -> Roll:
    """An attack on the foe, with the attacker's bonus if the form has one, and the whole situation."""
    modifiers = [*manoeuvre, who.bonus(), *situation_modifiers(who.inputs, who.rules)]
    roll = roll_against(who, Combatant(who.inputs, who.rules, FOE).armour_class(), modifiers, "You attack")
    if who.inputs.on("helpless"):
        return certain(roll.title, Line("Foe asleep or held", link="to-hit#modifiers"))
    return roll


def against_each_ac(title: str, need_for_zero: int, current: int | None = None) -> Tiles:
    lines = [Line(f"AC {figure(ac)}", figure(need_for_zero - ac)) for ac in _USUAL_ACS]
    return Tiles(title, lines, _USUAL_ACS.index(current) if current is not None and current in _USUAL_ACS else None)
