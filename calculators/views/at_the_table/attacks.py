"""An attack or a manoeuvre on the card, from its die to the words for the DM."""

from calculators.game.creature import Creature
from calculators.game.fight.weapons import is_a_missile, shot_key, shots_left
from calculators.game.hands import gripping, pair_of
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES, KNOCKDOWN, STRIKE, UNARMED
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.situation import Situation
from calculators.views.aloud import Aloud, Attempt
from calculators.views.at_the_table.seat import Seat

MANOEUVRES = {each.key: each for each in (*ATTACKS, UNARMED, *DEFENCES) if each is not KNOCKDOWN}
"""Every strike goes on to its knockdown die, so that is not offered apart."""


def take_up(seat: Seat, slot: str, thrown: bool = False) -> None:
    """Put a weapon in hand and open its die. The second of a pair stays in the second hand."""
    fighter, rules = seat.fighter, seat.rules
    pair = [] if thrown else pair_of(fighter.sheet, rules)
    hands = gripping(fighter.sheet, fighter.hands, pair[0] if slot in pair else slot, rules, thrown)
    if hands != fighter.hands and slot not in fighter.sheet.routine[1:]:
        seat.becomes(fighter._replace(hands=hands))
    open_attack(seat, STRIKE, slot)


def open_attack(seat: Seat, manoeuvre: Manoeuvre, slot: str = "") -> None:
    """Open the die of an attack. With none left this round, the player is taken to have gone on to another."""
    made = seat.doing.made if seat.attacks_left() else ()
    seat.doing = seat.doing.opening("attack", manoeuvre.key, slot)._replace(made=made)


def attack_so_far(seat: Seat) -> Aloud:
    doing, manoeuvre = seat.doing, MANOEUVRES[seat.doing.key]
    you = manoeuvre.made_by(seat.combatant, seat.rules, doing.slot)._replace(against=frozenset(doing.against))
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
    if seat.doing.entered and not attack_so_far(seat).due:
        if not (left := seat.attacks_left()):
            return
        seat.doing = seat.doing.opening("attack", STRIKE.key, left[0])
    is_first = not seat.doing.entered
    seat.doing = seat.doing._replace(entered=(*seat.doing.entered, total))
    without_misfits(seat)
    if is_first and seat.doing.entered:
        _spend_attack(seat)


def without_misfits(seat: Seat) -> None:
    """Drop any entries that do not fit what is due."""
    entered = seat.doing.entered
    seat.doing = seat.doing._replace(entered=entered[: len(entered) - len(attack_so_far(seat).left_over)])


def _spend_attack(seat: Seat) -> None:
    doing, fighter = seat.doing, seat.fighter
    slot, reload = doing.slot or fighter.hands.main, max([0, *(turn.reload for turn in seat.turns())])
    is_a_shot = MANOEUVRES[doing.key].strikes and is_a_missile(fighter, slot, seat.rules)
    if is_a_shot and shots_left(fighter, slot):
        seat.becomes(fighter._replace(used=(*fighter.used, shot_key(slot))))
    ready_in = max(seat.round, 1) + reload if reload and is_a_shot else doing.ready_in
    seat.doing = doing._replace(made=(*doing.made, slot), ready_in=ready_in)
