"""What things in a fight are called, and why something cannot be done."""

import re
from collections.abc import Sequence

from calculators.formats.plurals import singular
from calculators.game.conditions import Condition, condition_rules, rule_of
from calculators.game.creature import CASTING, DISARMED, HELPLESS, IN_A_HOLD, PARRYING
from calculators.game.fight.actions import BRINGS_A_CONDITION, ITEM, plan_of
from calculators.game.fight.attempts import MANOEUVRES
from calculators.game.fight.schedule import LAST
from calculators.game.fight.standing import why_out
from calculators.game.fight.state import (
    DEFENCE,
    DOWN,
    FLEEING,
    FOES,
    FREE,
    HELD,
    PARTY,
    PETRIFIED,
    POISONED,
    RECHARGING,
    SPELL_LOST,
    STOOD_TO_CAST,
    SURRENDERED,
    TOUCH_READY,
    TURNED,
    UNCONSCIOUS,
    Fighter,
    RefusalError,
    Turn,
)
from calculators.game.fight.turns import needs_a_full_move
from calculators.game.hands import BARE
from calculators.game.kinds import ANIMAL, NO, OTHER_MONSTER, PERSON, RACE, UNDEAD
from calculators.game.movement import rounds_in
from calculators.game.turning import BY_HIT_DICE
from calculators.game.weakening import DRAINED
from calculators.rules.book import Rules
from calculators.text import counted, figure, signed, spelt_out
from calculators.views.words.outcomes import obstacle
from calculators.views.words.powers import HELPLESS_FROM
from calculators.views.words.terms import phase_name

SIDE_NAMES = {PARTY: "Party", FOES: "Foes"}
_OTHER_NAMES = {"parrying": "Defensive parry", "half_move": "Half move, then shoot"}
_DEEDS = {
    "power": "uses a power",
    "casting": "casts",
    "parrying": "parries",
    "psionics": "uses psionics",
    "withdraw": "withdraws",
    "move": "moves",
    "flee": "flees",
    "run": "runs",
    "sprint": "sprints",
}
_FOR_THE_ROUND = (*BRINGS_A_CONDITION, SPELL_LOST, STOOD_TO_CAST, IN_A_HOLD)
_OUT = {"fled": "fled", "surrendered": "surrendered", "charmed": "not fighting", "helpless": "helpless", "down": "down"}
_ICONS = {
    **dict.fromkeys(DOWN, "✕"),
    **dict.fromkeys((FLEEING, SURRENDERED, TURNED, PETRIFIED, "withdrawing"), "⚑"),
    **dict.fromkeys((HELPLESS, "knocked_out"), "☾"),
    **dict.fromkeys(
        ("hasted", "invisible", "stays-invisible", "newly-blurred", TOUCH_READY, "higher_ground", "mounted", PARRYING),
        "▲",
    ),
    CASTING: "✦",
}
_MORALE_CAUSES = {
    "leader": "their leader is gone",
    "lost_quarter": "first losses",
    "lost_half": "heavy losses",
    "slain": "one was slain by magic",
    "surprised": "they were surprised",
    "cannot_harm": "they can do no harm",
}
_REFUSALS = {
    "not_rolled": "Roll initiative first.",
    "already_rolled": "Initiative has been rolled for this round.",
    "nobody": "Nobody is in the fight yet.",
    "no_turn_left": "{} has no turn left this round.",
    "cannot_act": "{} cannot act.",
    "free_cap": "{} has made all the free attacks allowed in a round: {}.",
    "free_against_one": "{} has already made a free attack on {} this round.",
    "no_attack_left": "{} has no attack left this round.",
    "not_announced": "That manoeuvre was not announced.",
    "has_acted": "{} has already acted this round.",
    "no_move": "That action leaves no time to move.",
    "few_helpers": "Not that many allies have an attack left.",
    "only_a_polearm": "Only a polearm can parry for another.",
    "no_damage": "That does no damage.",
    "no_blow": "There is no blow to block.",
    "standing_costs": "Standing up is not free.",
    "dead": "{} is dead.",
    "too_many": "A fight holds at most {} creatures, and that would make {}. Nobody was added.",
    "bad_card": "{} cannot join: {} Mend the card under Characters.",
    "throw_due": "A throw is still due. Enter it, tap Roll all, or undo the last one.",
    "no_attempt": "Tap a target first.",
    "no_such_face": "The dice that are due show {} to {}, not {}.",
    "no_targets": "Tick at least one target.",
    "no_effect": "Give a save, some damage or a condition.",
    "unnamed": "Choose a condition, or name your own.",
    "changes_nothing": "Tick what the amount changes.",
    "hindered": "{} cannot use that weapon.",
    "spent": "{} has no use of {} left.",
    "recharging": "{} cannot use {} again yet.",
    "immune": "{} is immune.",
    "too_many_targets": "{} takes no more targets than {}.",
    "no_such_power": "{} no longer has that power.",
    "no_morale": "None of them has a morale to check.",
    "too_late": "That is announced before initiative is rolled.",
    "too_late_and_hurt": "A spell is announced before initiative, and this round's wound would have spoiled it.",
    "unable": "{} is {}, and cannot do that.",
    "cannot_cast": "{} is {}, and cannot cast.",
    "no_spells_yet": "No spell can be cast in the round of surprise.",
    "unused_power": "{} has yet to use {}. Choose its targets or call it off, or it is spent on nobody.",
    "is_prone": "{} must stand up first.",
    "unseen": "{} does not see that blow coming.",
    "full_move": "Standing up from that takes a full move.",
    "binding_costs": "Binding wounds takes an ally's round, and is offered in that ally's turn.",
    "picking_up_costs": "Picking up a weapon takes the place of an attack.",
    "taken": "{}'s weapon is in the hands of a foe.",
    "drained": "{} is no longer of a level to cast {}.",
    "no_healing": "No cure helps {} for now. Set to changes hit points regardless.",
    "defending": "Throw the die for this defence, or cancel it.",
    "question_due": "Answer the question first.",
    "cannot_harm": "That weapon cannot harm {}.",
    "said": "{}",
}


def refusal(reason: RefusalError, rules: Rules) -> str:
    if reason.key == "obstacle":
        return obstacle(str(*reason.about), rules)
    return _REFUSALS[reason.key].format(*reason.about)


def morale_cause(cause: str) -> str:
    return _MORALE_CAUSES[cause.partition(":")[0]]


def manoeuvre_name(key: str) -> str:
    return MANOEUVRES[key].title if key in MANOEUVRES else _OTHER_NAMES.get(key) or spelt_out(key)


def plan_name(fighter: Fighter, rules: Rules) -> str:
    plan = plan_of(fighter, rules)
    if fighter.power:
        names = {**rules.book.names("power"), **{each.key: each.name for each in fighter.sheet.powers}}
        return names.get(fighter.power, "A power")
    if plan == CASTING:
        return f"Spell, casting time {fighter.casting_time}"
    if plan == ITEM:
        return rules.name("magical_item", fighter.item)
    return "Attack" if plan == "strike" else "Parry" if plan == PARRYING and rules.tactics else manoeuvre_name(plan)


def describe_action(fighter: Fighter, rules: Rules) -> str:
    """Return a sentence on what the fighter does with a turn that has no attack."""
    plan = plan_of(fighter, rules)
    is_named = plan == ITEM or fighter.power
    return f"{fighter.name} {f'uses: {plan_name(fighter, rules).lower()}' if is_named else _DEEDS[plan]}."


def cost_of_standing(fighter: Fighter, half_move: bool, rules: Rules) -> str:
    return "a half move" if half_move else "a full move" if needs_a_full_move(fighter, rules) else "an attack"


def badge(fighter: Fighter, condition: Condition, this_round: int, rules: Rules) -> str:
    """Return the text of a condition's badge. A fighter with another weapon in hand is not called disarmed."""
    if condition.key == UNCONSCIOUS and fighter.sheet.body.regeneration:
        return "Down, but regenerating"
    is_armed = condition.key == DISARMED and fighter.hands.main != BARE
    return "Weapon dropped" if is_armed else condition_with_duration(condition, this_round, rules)


def brief_badge(fighter: Fighter, condition: Condition, this_round: int, rules: Rules) -> tuple[str, str, str]:
    """Return a condition's icon, its name, and the time that it has left."""
    is_timed = condition.until and condition.key not in _FOR_THE_ROUND
    name = badge(fighter, condition._replace(until=0), this_round, rules)
    spell = rule_of(condition.key, rules.book).spell
    amount = rules.book.find(f"powers.{spell}").get("bonus", 0) if spell else condition.amount
    icon = _ICONS.get(condition.key, "▲" if amount > 0 else "▼")
    return icon, name, _time_left(condition, this_round, rules) if is_timed else ""


def _time_left(condition: Condition, this_round: int, rules: Rules) -> str:
    """Write the time left, such as `3 rd` or `5 h`. The round in which it was given does not count."""
    left = condition.until - this_round + 1
    left = left - 1 if 0 < condition.length == left - 1 else left
    hour = rounds_in("hours", rules)
    return f"{round(left / hour)} h" if left > 2 * hour else f"{left} rd"


def health(fighter: Fighter, rules: Rules) -> str:
    """Return the fighter's health as an onlooker sees it, such as `badly hurt`."""
    if (out := why_out(fighter, rules)) or fighter.wounds + fighter.temporary <= 0:
        return _OUT.get(out, "unhurt")
    return "badly hurt" if fighter.max_hit_points and fighter.fraction_left <= 1 / 2 else "hurt"


def question(fighter: Fighter, topic: str) -> str:
    return f"Is {singular(group_name([fighter]))} {what_is_asked(topic)}?"


def what_is_asked(topic: str) -> str:
    asked = {
        RACE: "an elf",
        PERSON: "a person (a humanoid of Medium size or less)",
        ANIMAL: "an animal",
        OTHER_MONSTER: "a monster",
    }
    return asked.get(topic, topic)


def answer(topic: str, given: str, rules: Rules) -> str:
    if given == NO or topic not in (RACE, UNDEAD):
        return given.capitalize()
    if topic == RACE:
        return rules.name("race", given)
    return "Yes" if given == BY_HIT_DICE else f"Yes, as a {rules.name('undead', given).lower()}"


def group_name(group: Sequence[Fighter]) -> str:
    return group[0].sheet.name or group[0].name


def conditions_by_hand(rules: Rules) -> dict[str, str]:
    rows = condition_rules(rules.book).items()
    return {key: rule.name for key, rule in rows if rule.by_hand and rule.only_in in ("", rules.set)}


def condition_name(condition: Condition, rules: Rules) -> str:
    """Return a condition's name. One that has been taken out of the house rules goes by its key."""
    name = condition.name or rule_of(condition.key, rules.book).name
    name = HELPLESS_FROM.get(condition.kind, name) if condition.key == HELPLESS else name
    if condition.key in (RECHARGING, POISONED, DRAINED):
        due, levels = f" in round {condition.due}", f": {counted(condition.points or 1, 'level')}"
        return (
            name
            + {RECHARGING: " not ready", POISONED: due if condition.due > 1 else "", DRAINED: levels}[condition.key]
        )
    return f"{name} {signed(condition.amount)}" if condition.amount else name


def condition_with_duration(condition: Condition, this_round: int, rules: Rules) -> str:
    """Return a condition's name with how long it lasts, such as `Stunned through round 5`."""
    name = condition_name(condition, rules)
    if not condition.until or condition.key in _FOR_THE_ROUND:
        return name
    if (left := _time_left(condition, this_round, rules)).endswith("h"):
        return f"{name} for {left}"
    return f"{name} through round {condition.until}" if condition.until > this_round else f"{name} this round"


def weapon_name(fighter: Fighter, slot: str) -> str:
    """Return the name of the weapon in a slot, or blank for a monster whose card has no attacks."""
    if weapon := fighter.sheet.weapons.get(slot):
        return f"{weapon.name}, thrown" if fighter.hands.thrown and slot == fighter.hands.main else weapon.name
    is_known = fighter.sheet.weapons or fighter.has(DISARMED) or not fighter.sheet.body.is_monster
    return "Bare hands" if slot == BARE and is_known else ""


def hit_points(fighter: Fighter) -> str:
    if (points := fighter.hit_points) is None:
        return f"{fighter.wounds + fighter.temporary} damage" if fighter.wounds or fighter.temporary else "hp ?"
    return f"{figure(points)}/{fighter.max_hit_points}"


def moment(turn: Turn, rules: Rules) -> str:
    """Return when in the round a turn comes, such as `Segment 4` or `Free attack`."""
    first, roll = turn.when
    if turn.kind in (FREE, DEFENCE, HELD):
        return {FREE: "Free attack", DEFENCE: "Defending", HELD: "On guard" if rules.tactics else "Held attack"}[
            turn.kind
        ]
    if rules.tactics or first >= LAST:
        return phase_name(first, rules) + " phase" * (first < LAST)
    return "Further attacks" if first else f"Segment {figure(roll)}"


_FIGURES = re.compile(r"(?:^|\. )(?:Also|Move|AC|Hit Dice|Hit points|THAC0|Size|XP|Morale): .*?(?=\. [A-Z][\w ]+: |$)")
"""The figures that the reader of stat blocks keeps in a card's notes, and that are not special abilities."""


def special_notes(fighter: Fighter) -> str:
    return _FIGURES.sub("", fighter.card.get("notes", "")).strip(". ")
