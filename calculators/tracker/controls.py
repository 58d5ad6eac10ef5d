"""Groups of buttons and fields that several parts of the fight's screen share."""

from calculators.combat.circumstances import switches
from calculators.game.creature import PRONE
from calculators.game.fight import attempts, events, morale
from calculators.game.fight.hands import routine_of
from calculators.game.fight.offers import upkeep as come_due
from calculators.game.fight.state import BARE, DOWN, DYING, FREE, Fight, Fighter
from calculators.game.sheet import can_throw
from calculators.rules.book import Rules
from calculators.sheets.fields import CHANGES
from calculators.tracker import forms, words
from calculators.tracker.markup import button, entry, fold, menu, row, tick
from calculators.tracker.taps import tap_of

_MOST_ATTACKERS = 8
_FREE_ATTACKS_IN_VIEW = 1


def weapons(fighter: Fighter, rules: Rules, bare: bool = False) -> list[str]:
    """Nothing, if there is no choice. `bare` adds bare hands to it."""
    sheet, hands = fighter.sheet, fighter.hands
    choices = [(slot, "Natural attacks", False) for slot in routine_of(sheet)[:1]]
    for slot, arm in sheet.arms.items():
        if slot in hands.dropped:
            choices += [] if arm.of_routine else [(slot, f"Pick up {arm.name.lower()}", False)]
        elif not arm.of_routine:
            thrown = [(slot, f"Throw {arm.name.lower()}", True)] if can_throw(sheet, slot, rules) else []
            choices += [(slot, arm.name, False), *thrown]
    choices += [(BARE, "Bare hands", False)] if hands.main == BARE or (bare and not routine_of(sheet)) else []
    return [
        button(
            name, tap_of(events.Draw(fighter.id, slot, thrown)), pressed=(slot, thrown) == (hands.main, hands.thrown)
        )
        for slot, name, thrown in choices
        if choices[1:]
    ]


def offered(offers: list[events.Event], fight: Fight, rules: Rules) -> list[str]:
    """All but parries and the like, which are chosen with the manoeuvres."""
    found, free = [], []
    for offer in offers:
        name, do = fight.fighters[getattr(offer, "who", fight.turn.who)].name, tap_of(offer)
        match offer:
            case events.FreeAttack():
                free.append(button(f"{name}'s free attack", do))
            case events.Reorder():
                found.append(button(f"{name} acts now", do))
            case events.StandUp():
                found.append(button("Stand up", do, "a half move" if offer.half_move else "an attack"))
            case events.ArriveLater():
                found.append(button("Arrives next phase", do))
            case events.Hold():
                found.append(button("Guard" if rules.tactics else "Hold", do))
    return [*found, *free[:_FREE_ATTACKS_IN_VIEW], fold("More free attacks", row(free[_FREE_ATTACKS_IN_VIEW:]))]


def upkeep(fight: Fight, rules: Rules) -> str:
    found = []
    for offer in come_due(fight, rules):
        match offer:
            case events.CheckMorale():
                why = words.morale_cause(morale.causes(fight, offer.camp, rules)[0])
                found.append(button("Check morale", tap_of(offer), f"{words.CAMPS[offer.camp]}: {why}", kind="due"))
            case events.Suffer():
                found.append(button(f"The poison works on {fight.fighters[offer.who].name}", tap_of(offer), kind="due"))
            case events.Finish():
                found.append(button(f"Finish off {fight.fighters[offer.who].name}", tap_of(offer), kind="due"))
    return row(found)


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


def conditions(fighter: Fighter, fight: Fight, rules: Rules, in_turn: bool = False) -> list[str]:
    """A tap on one removes it. In its own turn, it stands up by the rules instead."""
    return [
        button("Bind wounds", f"bind {fighter.id}")
        if each.key == DYING
        else button(
            f"{words.badge(fighter, each, fight.round, rules)} ×", f"relieve {fighter.id} {place}", kind="condition"
        )
        for place, each in enumerate(fighter.conditions)
        if each.key == DYING or not (each.key in DOWN or (in_turn and each.key == PRONE))
    ]


def condition_fields(rules: Rules) -> str:
    chosen = menu("condition", "Condition", {"": "None", **words.conditions_by_hand(rules)})
    changes = row([tick(f"changes_{key}", label) for key, label in CHANGES.items()])
    own = row([entry(forms.OWN_NAME, "Such as Bless"), entry(forms.AMOUNT, "Plus is better")], "entries")
    return row([chosen, entry(forms.ROUNDS, "Until removed", digits=True)], "entries") + fold("Your own", own + changes)


def circumstances(fight: Fight, rules: Rules) -> list[str]:
    """All that may be so of this attempt, each as a switch."""
    way, situation = fight.turn.attempt.way, fight.turn.attempt.situation
    you, foe, _ = attempts.sides(fight, rules)
    most = min(len(attempts.helpers(fight, rules)) + 1, _MOST_ATTACKERS) if way == "overbear" else 1
    return [
        button(label, f"circumstance {key} {value}".strip(), pressed=str(getattr(situation, key)) == (value or "True"))
        for label, key, value in switches(
            way, situation, you, foe, rules, free=fight.turn.kind == FREE, most_attackers=most
        )
    ]
