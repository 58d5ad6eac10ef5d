"""What each manoeuvre is called, and what it does when it works."""

from calculators.core.text import spelt_out
from calculators.game.creature import Creature
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.shield import shield_harm
from calculators.rules.book import Rules

NAMES = {
    "strike": "Strike",
    "called_shot": "Called shot",
    "knockdown": "Strike and knock down",
    "disarm": "Disarm",
    "expert_disarm": "Expert disarm",
    "defensive_disarm": "Defensive disarm",
    "grab": "Grab",
    "pin": "Pin",
    "trip": "Pull or trip",
    "sap": "Sap",
    "shield_punch": "Shield-punch",
    "shield_rush": "Shield-rush",
    "overbear": "Overbear",
    "overrun": "Overrun",
    "unhorse": "Unhorse",
    "parry": "Parry",
    "block": "Block",
}
_EFFECTS = {
    "strike": "Normal damage.",
    "called_shot": "Hits the spot you name.",
    "knockdown": "Normal damage, and the foe falls prone.",
    "disarm": "The foe drops the weapon.",
    "defensive_disarm": "The foe drops the weapon before its blow lands.",
    "grab": "You take the weapon or item.",
    "pin": "Neither of you can use the weapons involved.",
    "trip": "The foe falls prone.",
    "overbear": "The foe is dragged to the ground.",
    "overrun": "The foe is knocked down.",
    "unhorse": "The rider falls.",
    "parry": "One melee or hurled attack is turned aside.",
    "block": "One blow does not land.",
}


class _ByKey(dict[str, str]):
    """A new manoeuvre need not be listed: it goes by its key."""

    def __missing__(self, key: str) -> str:
        return spelt_out(key)


NAMES = _ByKey(NAMES)


def effect_of(tried: Manoeuvre, rules: Rules, attacker: Creature) -> str:
    match tried.key:
        case "disarm" if not rules.tactics:
            nearest, farthest = (rules.number(f"classic.disarm.{end}_feet") for end in ("nearest", "farthest"))
            return f"The weapon flies {nearest}–{farthest} feet in a random direction."
        case "expert_disarm":
            farthest = rules.number("classic.expert_disarm.farthest_feet")
            return f"The weapon lands where you choose, within {farthest} feet."
        case "sap":
            return f"The foe is out for {rules.text('published.sap.rounds')} rounds."
        case "shield_punch":
            return f"{shield_harm(attacker, tried.key, rules).damage.dice} damage."
        case "shield_rush":
            return f"{shield_harm(attacker, tried.key, rules).damage.dice} damage on any hit, and the foe falls prone."
    return _EFFECTS.get(tried.key, "")
