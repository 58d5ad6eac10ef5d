"""Groups of buttons and fields that several parts of the fight's screen use."""

from calculators.formats.cards.sheet import CHANGES
from calculators.formats.fields import ON
from calculators.formats.links.question import with_circumstance
from calculators.game.combatant import switches
from calculators.game.creature import DISARMED, PRONE
from calculators.game.fight import attempts, events, morale
from calculators.game.fight.interruptions import in_the_way, possible_targets
from calculators.game.fight.offers import upkeep as come_due
from calculators.game.fight.state import DOWN, DYING, FREE, Fight, Fighter
from calculators.game.fight.weapons import shots_left, spares_topic, was_taken
from calculators.game.hands import BARE, can_throw
from calculators.game.kinds import ANIMAL, EVIL, NO, PERSON, RACE, UNDEAD, YES, answers_to
from calculators.game.manoeuvres.catalogue import ON_THE_BODY
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rules
from calculators.views.forms.circumstances import Occasion, switches_for
from calculators.views.tracker import forms, words
from calculators.views.tracker.markup import button, entry, fold, heading, menu, row, tick
from calculators.views.tracker.taps import tap_of

_MOST_ATTACKERS = 8
_FREE_ATTACKS_IN_VIEW = 1


def weapons(fighter: Fighter, rules: Rules, bare: bool = False, prefix: str = "") -> list[str]:
    """Return a button for each weapon that can be taken up, or none if there is no choice.

    `bare` adds bare hands, and `prefix` goes before each tap.
    """
    sheet, hands = fighter.sheet, fighter.hands
    choices = [(slot, "Natural attacks", False) for slot in sheet.routine[:1] if slot not in hands.dropped]
    for slot, weapon in sheet.weapons.items():
        if not (weapon.of_routine or slot in hands.dropped):
            thrown = [(slot, f"Throw {weapon.name.lower()}", True)] if can_throw(sheet, slot, rules) else []
            choices += [(slot, weapon.name, False), *thrown]
    choices += [(BARE, "Bare hands", False)] if hands.main == BARE or (bare and not sheet.routine) else []
    held = [
        button(
            name,
            prefix + tap_of(events.Draw(fighter.id, slot, thrown)),
            _left(fighter, slot),
            (slot, thrown) == (hands.main, hands.thrown),
        )
        for slot, name, thrown in choices
        if choices[1:]
    ]
    return held if prefix else [*_dropped(fighter), *held]


def _left(fighter: Fighter, slot: str) -> str:
    return "" if (left := shots_left(fighter, slot)) is None else f"{left} left"


def _dropped(fighter: Fighter) -> list[str]:
    """Return a button to pick up each weapon that is dropped, and one to say that there are more of a thrown one."""
    sheet, found = fighter.sheet, []
    slots = [slot for slot in fighter.hands.dropped if slot not in sheet.routine[1:]]
    for slot in slots or [""] * fighter.has(DISARMED):
        name = sheet.weapons[slot].name.lower() if slot and slot not in sheet.routine else "its weapon"
        if not fighter.has(DISARMED) and shots_left(fighter, slot) is None:
            found.append(button(f"Has another {name}", tap_of(events.Tell(fighter.id, spares_topic(slot), YES))))
        cost = "a foe has it" if was_taken(fighter, slot) else "an attack"
        found.append(button(f"Pick up {name}", tap_of(events.Draw(fighter.id, slot)), cost))
    return found


def offered(offers: list[events.Event], fight: Fight, rules: Rules) -> list[str]:
    """Return buttons for what the rules offer now, except defences, which are chosen with the manoeuvres."""
    found, free = [], []
    for offer in offers:
        name, do = fight.fighters[getattr(offer, "who", fight.turn.who)].name, tap_of(offer)
        match offer:
            case events.FreeAttack():
                on = "" if offer.target == fight.turn.who else f"on {fight.fighters[offer.target].name}"
                free.append(button(f"{name}'s free attack", do, on))
            case events.Bind():
                found.append(button(f"Bind {name}'s wounds", do, "the round"))
            case events.Reorder():
                found.append(button(f"{name} acts now", do))
            case events.StandUp():
                found.append(
                    button(
                        "Stand up", do, words.cost_of_standing(fight.fighters[fight.turn.who], offer.half_move, rules)
                    )
                )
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
                member = fight.fighters[offer.who]
                why = words.morale_cause(morale.causes(fight, member, rules)[0])
                found.append(button("Check morale", tap_of(offer), f"{words.group_name([member])}: {why}", kind="due"))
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


def kinds(fighter: Fighter, rules: Rules) -> str:
    """Return what the fighter is taken to be, as buttons that correct it."""
    sheet, found = fighter.sheet, []

    def switch(name: str, topic: str, answer: str, is_so: bool) -> str:
        tap = tap_of(events.Tell(fighter.id, topic, NO if is_so else answer))
        return button(name, tap, "not known" * (topic in sheet.unknown), is_so)

    for topic in (PERSON, ANIMAL, UNDEAD, EVIL):
        answer = answers_to(sheet, topic, rules.book)[0]
        found.append(switch(rules.name("kind", topic), topic, answer, topic in sheet.body.kinds))
    for race in answers_to(sheet, RACE, rules.book)[:-1]:
        found.append(switch(rules.name("race", race), RACE, race, sheet.body.race == race))
    rows = {BY_HIT_DICE: "By Hit Dice", **rules.book.names("undead")} if sheet.undead else {}
    turned_as = row(
        [
            button(name, tap_of(events.Tell(fighter.id, UNDEAD, key)), pressed=key == sheet.undead)
            for key, name in rows.items()
        ]
    )
    known = [name.lower() for key, name in rules.book.names("kind").items() if key in sheet.body.kinds]
    return fold(
        f"What it is: {', '.join(known) or 'not known'}",
        row(found) + (turned_as and heading("Turned as") + turned_as),
        "kinds",
    )


def modifiers(fighter: Fighter, rules: Rules) -> list[str]:
    """Return a button for each modifier on the fighter's card that can be switched on and off."""
    return [
        button(each.name, f"modifier {fighter.id} {key}", pressed=key in fighter.active)
        for key, each in switches(fighter.sheet, rules).items()
    ]


def conditions(fighter: Fighter, fight: Fight, rules: Rules, in_turn: bool = False) -> list[str]:
    """Return a button that removes each of the fighter's conditions.

    With `in_turn`, prone and disarmed are left out, because in its own turn a fighter ends those by the rules instead.
    """
    found = []
    for place, each in enumerate(fighter.conditions):
        if each.key == DYING:
            found.append(button("Bind wounds", f"bind {fighter.id}"))
        elif not (each.key in DOWN or (in_turn and each.key in (PRONE, DISARMED))):
            name = words.badge(fighter, each, fight.round, rules)
            source = "" if name.startswith(each.source) else each.source
            found.append(button(f"{name} ×", f"relieve {fighter.id} {place}", source, kind="condition"))
        if each.lingers:
            found.append(button(f"Leaves the {each.source.lower()}", tap_of(events.StepOut(fighter.id, place))))
    return found


def condition_fields(rules: Rules) -> str:
    chosen = menu("condition", "Condition", {"": "None", **words.conditions_by_hand(rules)})
    changes = row([tick(f"changes_{key}", label) for key, label in CHANGES.items()])
    own = row([entry(forms.OWN_NAME, "Such as Bless"), entry(forms.AMOUNT, "Plus is better")], "entries")
    return row([chosen, entry(forms.ROUNDS, "Until removed", digits=True)], "entries") + fold("Your own", own + changes)


def circumstances(fight: Fight, rules: Rules) -> list[str]:
    """Return a switch for each circumstance that may apply to the present attempt."""
    attempt, (you, foe, _) = fight.turn.attempt, attempts.sides(fight, rules)
    is_a_shot = attempts.is_a_shot(fight.turn, fight.fighters[fight.turn.who], rules)
    occasion = Occasion(
        attempts.MANOEUVRES[attempt.manoeuvre],
        attempt.situation,
        you,
        foe,
        rules,
        fight.turn.kind == FREE,
        is_a_shot and not attempt.aimed_at and bool(in_the_way(fight, rules)),
    )
    most = min(len(attempts.helpers(fight, rules)) + 1, _MOST_ATTACKERS)
    return [
        button(
            label,
            f"circumstance {key} {value}".strip(),
            pressed=with_circumstance(attempt.situation, key, value or ON) == attempt.situation,
        )
        for label, key, value in switches_for(occasion, attempt.manoeuvre in ON_THE_BODY, most)
        if not (key == "clear_shot" and possible_targets(fight, rules))
        if key != "with_shield" or you.defence.shield != "none"
    ]


def rests() -> list[str]:
    """Return a button for each way of letting time pass between fights."""
    return [
        button("Rest", "rest"),
        button("Heal all", "rest full"),
        button("A turn passes", "rest turn"),
        button("A day in bed", "rest bed"),
    ]
