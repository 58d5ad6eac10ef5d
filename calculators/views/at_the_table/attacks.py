"""An attack or a manoeuvre on the card, from its die to the words for the DM."""

from calculators.game.conditions import ACTIONS, Condition
from calculators.game.creature import PARRYING, PRONE, SHIELD_USED, Creature
from calculators.game.effects import Gain
from calculators.game.fight import health
from calculators.game.fight.weapons import is_a_missile, shot_key, shots_left
from calculators.game.hands import for_melee, gripping, pair_of
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES, KNOCKDOWN, STRIKE, UNARMED
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.shield import SHIELD_RUSH, YOU_FALL
from calculators.game.procedure import Outcome
from calculators.game.rolls import YOU
from calculators.game.situation import Situation
from calculators.views.aloud import Aloud, Attempt
from calculators.views.at_the_table.seat import Seat

MANOEUVRES = {each.key: each for each in (*ATTACKS, UNARMED, *DEFENCES) if each is not KNOCKDOWN}
"""Every strike goes on to its knockdown die, so that is not offered apart."""


def take_up(seat: Seat, slot: str, thrown: bool = False) -> None:
    """Put a weapon in hand and open its die. The second of a pair stays in the second hand."""
    seat.must_be_able(ACTIONS)
    fighter, rules = seat.fighter, seat.rules
    pair = [] if thrown else pair_of(fighter.sheet, rules)
    hands = gripping(fighter.sheet, fighter.hands, pair[0] if slot in pair else slot, rules, thrown)
    if hands != fighter.hands and slot not in fighter.sheet.routine[1:]:
        seat.becomes(fighter._replace(hands=hands))
    open_attack(seat, STRIKE, slot)


def open_attack(seat: Seat, manoeuvre: Manoeuvre, slot: str = "") -> None:
    """Open the die of an attack. With none left this round, the player is taken to have gone on to another."""
    made = seat.doing.made if seat.attacks_left() else ()
    seat.doing = seat.doing.opening("attack", manoeuvre.key, slot)._replace(
        made=made, was_prone=seat.fighter.has(PRONE)
    )


def attack_so_far(seat: Seat) -> Aloud:
    doing, manoeuvre = seat.doing, MANOEUVRES[seat.doing.key]
    # A fall that the attempt itself has brought does not change its die.
    own_doing = (PRONE,) if manoeuvre is SHIELD_RUSH and doing.entered and not doing.was_prone else ()
    you = manoeuvre.made_by(seat.combatant, seat.rules, doing.slot)._replace(against=frozenset(doing.against))
    you = you._replace(conditions=you.conditions.difference(own_doing))
    situation = Situation(
        range=doing.range,
        backstab=doing.backstab,
        facing="rear" if doing.backstab else "front",
        modifier_now=doing.bonus,
        with_shield=you.defence.shield != "none",
    )
    foe = Creature(size="large") if doing.large else Creature()
    return Aloud(Attempt(manoeuvre, you, foe, situation, doing.large), doing.entered, seat.rules)


def enter(seat: Seat, total: str) -> None:
    """Take a throw for the attack in hand or, if that is over, the first die of the next."""
    if not go_on(seat):
        return
    is_first = not seat.doing.entered
    seat.doing = seat.doing._replace(entered=(*seat.doing.entered, total))
    without_misfits(seat)
    if is_first and seat.doing.entered:
        _spend_attack(seat)
    if isinstance(end := attack_so_far(seat).course.now, Outcome):
        for each in [each for each in end.effects if each in (YOU_FALL, Gain(YOU, SHIELD_USED))]:
            assert isinstance(each, Gain)
            seat.becomes(health.afflicted(seat.fighter, Condition(each.condition), seat.rules))


def go_on(seat: Seat) -> bool:
    """Open the next attack if the one in hand is over, and say whether there is an attack to throw for."""
    if not seat.doing.entered or attack_so_far(seat).due:
        return True
    if left := seat.attacks_left():
        seat.doing = seat.doing.opening("attack", STRIKE.key, left[0])
    return bool(left)


def slot_for(manoeuvre: Manoeuvre, seat: Seat) -> str:
    """Return the slot of the weapon that makes a manoeuvre. One who holds a bow takes up a melee weapon for it."""
    fighter = seat.fighter
    return (
        fighter.hands.main
        if manoeuvre.strikes or manoeuvre.bare
        else for_melee(fighter.sheet, fighter.hands, seat.rules)
    )


def begin(seat: Seat, key: str) -> None:
    seat.must_be_able(ACTIONS)
    if (slot := slot_for(MANOEUVRES[key], seat)) != seat.fighter.hands.main:
        take_up(seat, slot)
    open_attack(seat, MANOEUVRES[key])


def without_misfits(seat: Seat) -> None:
    """Drop any entries that do not fit what is due."""
    entered = seat.doing.entered
    seat.doing = seat.doing._replace(entered=entered[: len(entered) - len(attack_so_far(seat).left_over)])


def _spend_attack(seat: Seat) -> None:
    seat.becomes(seat.fighter.losing(SHIELD_USED, PARRYING))
    doing, fighter = seat.doing, seat.fighter
    slot, reload = doing.slot or fighter.hands.main, max([0, *(turn.reload for turn in seat.turns())])
    is_a_shot = MANOEUVRES[doing.key].strikes and is_a_missile(fighter, slot, seat.rules)
    if is_a_shot and shots_left(fighter, slot):
        seat.becomes(fighter._replace(used=(*fighter.used, shot_key(slot))))
    ready_in = max(seat.round, 1) + reload if reload else doing.ready_in
    seat.doing = doing._replace(made=(*doing.made, slot), ready_in=ready_in)
