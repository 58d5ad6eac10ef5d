"""What one's own actions do to AC, above all Classic's Defensive Parry, which Tactics calls Parry."""

from calculators.combat.combatant import Combatant
from calculators.combat.rolls import Term, added_up, total
from calculators.core.answer import Answer, Facts, Line, Result, Step

HURRIED = ("charge", "run", "sprint")
"""The kinds of move that cost the Dexterity bonus."""


def parry_terms(who: Combatant) -> list[Term]:
    """The points by which AC is better, from whichever class gives most."""
    rules, path = who.rules, f"{who.rules.set}.defensive_parry"
    topic = "parry" if rules.tactics else "defensive-parry"
    divisor = rules.number(f"{path}.levels_per_point")

    def terms(group: str, level: int) -> list[Term]:
        for_level = who.level_divided(group, level, divisor, topic)
        fighter = [Term("A fighter", rules.number(f"{path}.fighter_points"), topic)] if group == "fighter" else []
        return [for_level, *fighter]

    rules.cite("rulings.losing_defences")
    return max((terms(*each) for each in who.classes), key=total)


def defensive_parry(who: Combatant, *notes: Line) -> Answer:
    terms = parry_terms(who)
    better = total(terms)
    facts = [
        Line("Cost", "All your attacks and movement this round."),
        Line("Initiative", "No change.", "initiative"),
        Line("Free attack", "Draws none."),
        Line("Your whole AC", "With armour, shield and Dexterity.", "armour-class?parrying=1"),
        *notes,
    ]
    ac = int(who["ac"]) - better
    return Answer(
        "AC {better} better",
        "Against melee attacks from the front, for this round. No roll.",
        [Result("better", "", better), Result("ac", "Your AC", ac)],
        [
            Step("Points better", added_up(*terms), Line("Total", str(better))),
            Facts("Effect and cost", facts),
        ],
    )
