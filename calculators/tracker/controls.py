"""Groups of buttons and fields that several parts of the fight's screen share."""

from calculators.game.creature import Creature
from calculators.game.fight.attempts import WAYS
from calculators.game.fight.bodies import slot_in_hand
from calculators.game.fight.state import DYING, FREE, Fight, Fighter
from calculators.game.manoeuvres.catalogue import ATTACKS
from calculators.game.sheet import can_throw
from calculators.rules.book import Rules
from calculators.sheets.fields import CHANGES
from calculators.tracker import forms, words
from calculators.tracker.markup import button, entry, fold, menu, row, tick

_MOST_ATTACKERS = 6
_STRIKES = ("strike", "called_shot", "knockdown")


def weapons(fighter: Fighter, rules: Rules) -> list[str]:
    """Nothing, if there is no choice."""
    sheet, in_hand = fighter.sheet, slot_in_hand(fighter)
    routine = [slot for slot, arm in sheet.arms.items() if arm.of_routine]
    choices = [(routine[0], "Natural attacks", False)] if routine else []
    for slot, arm in sheet.arms.items():
        if not arm.of_routine:
            thrown = [(slot, f"Throw {arm.name.lower()}", True)] if can_throw(sheet, slot, rules) else []
            choices += [(slot, arm.name, False), *thrown]
    return [
        button(
            name,
            f"take_up {fighter.id} {slot}{' thrown' if thrown else ''}",
            pressed=(slot, thrown) == (in_hand, fighter.thrown),
        )
        for slot, name, thrown in choices
        if choices[1:]
    ]


def holds_a_weapon(fighter: Fighter) -> list[str]:
    sheet = fighter.sheet
    unknown = sheet.body.is_monster and not sheet.armed and all(arm.of_routine for arm in sheet.arms.values())
    return [button(f"{fighter.name} holds a weapon", f"arm {fighter.id}", pressed=fighter.armed)] if unknown else []


def modifiers(fighter: Fighter) -> list[str]:
    """Those of its card that are switched on and off."""
    offered = {key: each for key, each in fighter.sheet.modifiers.items() if not each.always}
    return [
        button(each.name, f"modifier {fighter.id} {key}", pressed=key in fighter.active)
        for key, each in offered.items()
    ]


def conditions(fighter: Fighter, fight: Fight, rules: Rules) -> list[str]:
    """A tap on one removes it."""
    return [
        button("Bind wounds", f"bind {fighter.id}")
        if each.key == DYING
        else button(f"{words.lasting(each, fight.round, rules)} ×", f"relieve {fighter.id} {place}", kind="condition")
        for place, each in enumerate(fighter.conditions)
    ]


def condition_fields(rules: Rules) -> str:
    chosen = menu("condition", "Condition", {"": "None", **words.conditions_by_hand(rules)})
    changes = row([tick(f"changes_{key}", label) for key, label in CHANGES.items()])
    own = row([entry(forms.OWN_NAME, "Such as Bless"), entry(forms.AMOUNT, "Plus is better")], "entries")
    return row([chosen, entry(forms.ROUNDS, "Until removed", digits=True)], "entries") + fold("Your own", own + changes)


def circumstances(fight: Fight, you: Creature, foe: Creature, rules: Rules) -> list[str]:
    """All that may be so of this attempt, each as a switch."""
    way, situation = fight.turn.attempt.way, fight.turn.attempt.situation
    missile, strikes, tactics = you.weapon.missile, way in _STRIKES, rules.tactics
    shielded = foe.defence.shield != "none"
    offers: list[tuple[bool, str, str, str]] = [
        (missile and strikes, "Medium range", "range", "medium"),
        (missile and strikes, "Long range", "range", "long"),
        (rules.has(f"{rules.set}.facing", "flank"), "Flank", "facing", "flank"),
        (tactics and shielded and situation.facing == "flank", "Shieldless side", "shieldless_side", ""),
        (True, "Rear", "facing", "rear"),
        (strikes and not missile and you.level_as("rogue") > 0, "Backstab", "backstab", ""),
        (True, "Higher ground", "higher_ground", ""),
        (tactics and not missile, "Charging", "charging", ""),
        (tactics and strikes and situation.covering, "Covering", "covering", ""),
        (tactics and way == "called_shot", "Difficult", "called_shot", "difficult"),
        (tactics and fight.turn.kind == FREE, "Foe grabs or is unarmed", "free_attack", ""),
        (way == "shield_rush" or (way == "trip" and not tactics), "Foe not moving", "motion", "still"),
        (way == "shield_rush", "Moving toward", "motion", "toward"),
        (way == "shield_rush", "Moving away", "motion", "away"),
        (way == "trip" and tactics, "By a contest", "method", "contest"),
        (way == "overbear", "By a save", "method", "save"),
        *(
            (way == "overbear", f"{count} attackers", "attackers", str(count))
            for count in range(2, _MOST_ATTACKERS + 1)
        ),
    ]
    if WAYS[way] not in ATTACKS:
        offers = [(way == "parry" and you.defence.shield != "none", "With the shield", "with_shield", "")]
    return [
        button(label, f"circumstance {key} {value}".strip(), pressed=str(getattr(situation, key)) == (value or "True"))
        for offered, label, key, value in offers
        if offered
    ]
