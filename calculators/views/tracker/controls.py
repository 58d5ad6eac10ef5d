"""Groups of buttons and fields that several parts of the fight's screen use."""

from calculators.formats.cards.sheet import CHANGES
from calculators.formats.fields import ON
from calculators.formats.links.question import with_circumstance
from calculators.game.combatant import switches
from calculators.game.creature import PRONE
from calculators.game.fight import attempts, events, morale
from calculators.game.fight.offers import upkeep as come_due
from calculators.game.fight.state import DOWN, DYING, FREE, Fight, Fighter
from calculators.game.hands import BARE, can_throw
from calculators.game.manoeuvres.catalogue import ON_THE_BODY
from calculators.rules.book import Rules
from calculators.views.forms.circumstances import Occasion, switches_for
from calculators.views.tracker import forms, words
from calculators.views.tracker.markup import button, entry, fold, menu, row, tick
from calculators.views.tracker.taps import tap_of

_MOST_ATTACKERS = 8
_FREE_ATTACKS_IN_VIEW = 1


def weapons(fighter: Fighter, rules: Rules, bare: bool = False) -> list[str]:
    """Return a button for each weapon that can be taken up, or none if there is no choice. `bare` adds bare hands."""
    sheet, hands = fighter.sheet, fighter.hands
    choices = [(slot, "Natural attacks", False) for slot in sheet.routine[:1]]
    for slot, weapon in sheet.weapons.items():
        if slot in hands.dropped:
            choices += [] if weapon.of_routine else [(slot, f"Pick up {weapon.name.lower()}", False)]
        elif not weapon.of_routine:
            thrown = [(slot, f"Throw {weapon.name.lower()}", True)] if can_throw(sheet, slot, rules) else []
            choices += [(slot, weapon.name, False), *thrown]
    choices += [(BARE, "Bare hands", False)] if hands.main == BARE or (bare and not sheet.routine) else []
    return [
        button(
            name, tap_of(events.Draw(fighter.id, slot, thrown)), pressed=(slot, thrown) == (hands.main, hands.thrown)
        )
        for slot, name, thrown in choices
        if choices[1:]
    ]


def offered(offers: list[events.Event], fight: Fight, rules: Rules) -> list[str]:
    """Return buttons for what the rules offer now, except defences, which are chosen with the manoeuvres."""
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
    """Return a row of buttons for what has come due: morale checks, poison, and creatures to finish off."""
    found = []
    for offer in come_due(fight, rules):
        match offer:
            case events.CheckMorale():
                why = words.morale_cause(morale.causes(fight, offer.side, rules)[0])
                found.append(
                    button("Check morale", tap_of(offer), f"{words.SIDE_NAMES[offer.side]}: {why}", kind="due")
                )
            case events.PoisonWorks():
                found.append(button(f"The poison works on {fight.fighters[offer.who].name}", tap_of(offer), kind="due"))
            case events.Finish():
                found.append(button(f"Finish off {fight.fighters[offer.who].name}", tap_of(offer), kind="due"))
    return row(found)


def holds_a_weapon(fighter: Fighter) -> list[str]:
    """Return the button that marks a monster as armed, if its card leaves that unknown."""
    sheet = fighter.sheet
    unknown = sheet.body.is_monster and not sheet.armed and all(weapon.of_routine for weapon in sheet.weapons.values())
    return [button(f"{fighter.name} holds a weapon", f"arm {fighter.id}", pressed=fighter.armed)] if unknown else []


def modifiers(fighter: Fighter, rules: Rules) -> list[str]:
    """Return a button for each modifier on the fighter's card that can be switched on and off."""
    return [
        button(each.name, f"modifier {fighter.id} {key}", pressed=key in fighter.active)
        for key, each in switches(fighter.sheet, rules).items()
    ]


def conditions(fighter: Fighter, fight: Fight, rules: Rules, in_turn: bool = False) -> list[str]:
    """Return a button that removes each of the fighter's conditions.

    With `in_turn`, prone is left out, because in its own turn a fighter stands up by the rules instead.
    """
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
    """Return a switch for each circumstance that may apply to the present attempt."""
    attempt, (you, foe, _) = fight.turn.attempt, attempts.sides(fight, rules)
    occasion = Occasion(
        attempts.MANOEUVRES[attempt.manoeuvre], attempt.situation, you, foe, rules, fight.turn.kind == FREE
    )
    most = min(len(attempts.helpers(fight, rules)) + 1, _MOST_ATTACKERS)
    return [
        button(
            label,
            f"circumstance {key} {value}".strip(),
            pressed=with_circumstance(attempt.situation, key, value or ON) == attempt.situation,
        )
        for label, key, value in switches_for(occasion, attempt.manoeuvre in ON_THE_BODY, most)
        if key != "with_shield" or you.defence.shield != "none"
    ]
