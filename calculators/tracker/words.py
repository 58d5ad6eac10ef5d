"""What things in a fight are called, and why something cannot be done."""

from calculators.core.text import figure, signed
from calculators.game.fight.bodies import slot_in_hand
from calculators.game.fight.order import plan_of
from calculators.game.fight.rounds import ANNOUNCED
from calculators.game.fight.state import ANSWER, FOES, FREE, HELD, PARTY, Condition, Fighter, Turn
from calculators.rules.book import Rules
from calculators.words.effects import NAMES
from calculators.words.terms import phase_name

CAMPS = {PARTY: "Party", FOES: "Foes"}
WAYS = {**NAMES, "break_free": "Break free"}
PLANS = {
    **NAMES,
    "strike": "Attack",
    "casting": "Spell",
    "parrying": "Defensive parry",
    "charge": "Charge",
    "run": "Run",
    "sprint": "Sprint",
    "cover": "Cover",
    "half_move": "Half move, then shoot",
}
BY_HAND = {
    "prone": "Prone",
    "helpless": "Asleep or held",
    "stunned": "Stunned",
    "off_balance": "Off balance",
    "invisible": "Invisible",
    "surprised": "Surprised",
    "unaware": "Unaware",
    "hasted": "Hasted",
    "disarmed": "Disarmed",
    "knocked_out": "Knocked out",
    "mounted": "Mounted",
    "helmet": "Helmet",
}
"""The conditions that a DM may give, besides those that change Classic's initiative."""
_CONDITIONS = {
    **BY_HAND,
    "dead": "Dead",
    "dying": "Dying",
    "unconscious": "Unconscious",
    "pinned": "Pinned",
    "pinning": "Holding a pin",
    "shield_attack": "Shield used to attack",
    "spell_lost": "Spell lost",
    "casting": "Casting",
    "parrying": "Parrying",
    "charge": "Charging",
    "run": "Running",
    "sprint": "Sprinting",
}
REFUSALS = {
    "not_rolled": "Roll initiative first.",
    "already_rolled": "Initiative has been rolled for this round.",
    "nobody": "Nobody is in the fight yet.",
    "no_turn_left": "{} has no turn left this round.",
    "surprised": "{} is surprised, and has no free attack this round.",
    "cannot_act": "{} cannot act.",
    "free_cap": "{} has made all the free attacks allowed in a round: {}.",
    "free_against_one": "{} has already made a free attack on {} this round.",
    "too_many": "A fight holds at most {} creatures, and that would make {}. Nobody was added.",
    "bad_card": "{} cannot join: {} Mend the card under Characters.",
    "throw_due": "A throw is still due. Enter it, tap Roll all, or undo the last one.",
    "no_attempt": "Tap a target first.",
    "no_such_face": "{} is due, which cannot show {}.",
    "no_targets": "Tick at least one target.",
    "no_effect": "Give a save, some damage or a condition.",
    "unnamed": "Choose a condition, or name your own.",
    "changes_nothing": "Tick what the amount changes.",
    "said": "{}",
}


def conditions_by_hand(rules: Rules) -> dict[str, str]:
    return {**BY_HAND, **({} if rules.tactics else rules.book.names("initiative_modifiers"))}


def condition_name(condition: Condition, rules: Rules) -> str:
    name = condition.name or _CONDITIONS.get(condition.key) or rules.name("initiative_modifiers", condition.key)
    return f"{name} {signed(condition.amount)}" if condition.amount else name


def lasting(condition: Condition, this_round: int, rules: Rules) -> str:
    """`Stunned through round 5`."""
    name = condition_name(condition, rules)
    if not condition.until or condition.key in (*ANNOUNCED, "spell_lost"):
        return name
    return f"{name} through round {condition.until}" if condition.until > this_round else f"{name} this round"


def plan_name(fighter: Fighter, rules: Rules) -> str:
    plan = plan_of(fighter, rules)
    if plan == "casting":
        return f"Spell, casting time {fighter.casting_time}"
    return "Parry" if plan == "parrying" and rules.tactics else PLANS[plan]


def weapon_name(fighter: Fighter, slot: str) -> str:
    """Blank if the card has none."""
    if fighter.has("disarmed"):
        return "Bare hands"
    arm = fighter.sheet.arms.get(slot)
    thrown = fighter.thrown and slot == slot_in_hand(fighter)
    return (f"{arm.name}, thrown" if thrown else arm.name) if arm else ""


def hit_points(fighter: Fighter) -> str:
    if (points := fighter.hit_points) is None:
        return f"{fighter.wounds + fighter.temporary} damage" if fighter.wounds or fighter.temporary else "hp ?"
    return f"{figure(points)}/{fighter.full}"


def moment(turn: Turn, rules: Rules) -> str:
    if turn.kind in (FREE, ANSWER, HELD):
        return {FREE: "Free attack", ANSWER: "Meeting the blow", HELD: "Held attack"}[turn.kind]
    first, roll = turn.when
    if rules.tactics:
        return f"{phase_name(first, rules)}, on {roll}"
    return "Further attacks" if first else f"Segment {figure(roll)}"
