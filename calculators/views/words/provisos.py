"""What would change a manoeuvre's figures, and only the DM knows. Each is said unless the player has entered it."""

from calculators.game.creature import HELMET, UNAWARE, Creature
from calculators.game.situation import Situation
from calculators.rules.book import Rules
from calculators.text import figure, signed

_CASES = {
    "trip": {"still": "standing still", UNAWARE: "unaware"},
    "shield_rush": {"toward": "coming at you", "away": "moving away", "still": "standing still", UNAWARE: "unaware"},
}


def of_the_attack(key: str, foe: Creature, hits_ac: int, rules: Rules) -> str:
    """Return what the DM should know about the AC that this manoeuvre hits."""
    if key == "overbear":
        return "Armour does not count: only Dexterity and magic do."
    if key == "sap" and rules.tactics and not foe.has(HELMET):
        harder = rules.number("tactics.sap.attack") - rules.number("tactics.sap.helmet")
        return f"With a helmet, AC {figure(hits_ac + harder)}."
    return ""


def of_the_foes_roll(key: str, foe: Creature, situation: Situation, rules: Rules) -> str:
    """Return what the DM should know about the roll with which the foe meets this manoeuvre."""
    if key in ("disarm", "expert_disarm") and not foe.weapon.two_handed:
        return (
            f"A two-handed weapon takes {rules.number('classic.disarm.two_handed_attempts')} such disarms in a round."
        )
    if key == "defensive_disarm" and not foe.weapon.two_handed:
        ac = rules.number("tactics.disarm.victim_ac") + rules.number("tactics.disarm.two_handed")
        return f"With a two-handed weapon it needs only AC {figure(ac)}."
    cases = _CASES.get(key, {}) if key == "shield_rush" or not rules.tactics else {}
    is_entered = {UNAWARE: foe.has(UNAWARE)}
    open_cases = [case for case in cases if not is_entered.get(case, situation.motion != "across")]
    said = [f"{signed(rules.number(f'classic.{key}.{case}'))} if {cases[case]}" for case in open_cases]
    return f"Its score is at {', '.join(said)}." if said else ""
