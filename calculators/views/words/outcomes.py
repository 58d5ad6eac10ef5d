"""The wording of how an attempt ends."""

from collections.abc import Iterable

from calculators.game import creature as states
from calculators.game.effects import Damage, Effect, Flung, Gain, Lose
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rules
from calculators.text import counted, spelt_out

BLOWS = ("hit", "critical")
"""The outcomes whose only effect is their damage."""
_WORDS = {
    "critical": "Critical hit",
    "withdrawing": "Backs off",
    "fleeing": "Flees, or surrenders if cornered",
    "destroyed_more": "Destroyed",
    "loosened": "Grip loosened: it takes another disarm this round",
    "keeps_weapon": "Not disarmed",
    "keeps_hold": "Not taken",
    "broke_free": "Pin broken",
    "overborne": "Dragged down",
    "stays_up": "Foe stays up",
    "still_standing": "Not knocked out",
    "foe_misses": "The foe misses",
    "not_larger": "Cannot overrun",
    "throw_or_gouge": "A throw or gouge",
    "wrong_size": "Cannot be sapped",
    "wrong_weapon": "Not with that weapon",
}
_GAINED = {
    (FOE, states.PRONE): "The foe falls prone.",
    (FOE, states.STUNNED): "The foe is stunned.",
    (YOU, states.PRONE): "You fall prone.",
    (FOE, states.PINNED): "The foe is pinned.",
    (YOU, states.PINNING): "Your own weapon is tied up too.",
    (YOU, states.SHIELD_USED): "No shield until your next attack.",
}


def outcome_name(key: str) -> str:
    """Return the name of an outcome. For most, that is the key spelt out."""
    return _WORDS.get(key) or spelt_out(key)


def obstacle(key: str, rules: Rules) -> str:
    """Return a sentence that says why something cannot be tried."""
    if key == "wrong_size":
        smallest, largest = (rules.name("size", rules.text(f"classic.sap.{end}")) for end in ("smallest", "largest"))
        return f"Only foes from {smallest} to {largest} can be sapped."
    if key == "small_shield":
        smallest = rules.name("shield", rules.text("classic.shield_rush.smallest_shield"))
        return f"It takes a {smallest.lower()} shield or larger."
    return {
        "not_larger": "You must be larger than the foe.",
        "wrong_weapon": "A sap takes a melee weapon or bare hands.",
        "missile_weapon": "It takes a melee weapon, and no bonus for a missile counts.",
        "foe_unarmed": "The foe has no weapon.",
        "foe_on_foot": "The foe is not mounted.",
        "foe_shoots": "An arrow or other shot cannot be stopped.",
        "no_polearm": "It takes a polearm to pull a rider down.",
        "no_shield": "You have no shield.",
        "die_too_small": "Your knockdown die cannot floor a foe of this size.",
        "cannot_harm": "That weapon cannot harm this foe.",
    }.get(key, f"{spelt_out(key)}.")


def weapon_needed(grade: str) -> str:
    return "a silver or magical weapon" if grade == "silver" else f"a {grade} weapon or better"


def damage_words(damage: Damage) -> str:
    """Write an amount of damage, such as `5 damage: 1 real, 4 temporary`."""
    points = damage.points
    if not damage.temporary_percent:
        return f"{points} damage"
    temporary = damage.temporary_part(points)
    return f"{points} damage: {points - temporary} real, {temporary} temporary"


def duration_phrase(effects: Iterable[Effect]) -> str:
    """Return a phrase such as ` for 17 rounds` if a duration has been thrown, or else blank."""
    return "".join(
        f"{', stunned' * (effect.condition == states.STUNNED)} for {counted(effect.dice.bonus, 'round')}"
        for effect in effects
        if isinstance(effect, Gain) and effect.dice
    )


def sentence(effect: Effect) -> str:
    """Return a sentence for an effect, or blank if the outcome's own name already says it."""
    match effect:
        case Damage():
            return f"{damage_words(effect)}."
        case Flung():
            feet = effect.dice.bonus
            return f"The weapon flies {feet} {'foot' if feet == 1 else 'feet'} in a random direction."
        case Gain():
            return _GAINED.get((effect.who, effect.condition), "")
        case Lose():
            return ""
