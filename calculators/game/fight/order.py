"""The order of turns, once a round has begun."""

from calculators.game.fight.schedule import LAST, turns_of
from calculators.game.fight.state import HELD, MOVED, Fight, RefusalError, Turn
from calculators.rules.book import Rules


def replanned(fight: Fight, who: int, rules: Rules, may_gain: bool = False) -> Fight:
    """Return the fight with this fighter's remaining turns worked out afresh.

    What it has spent stays spent, and a turn that was held or moved stays put. Once it has begun to attack, it gains no
    attacks unless `may_gain` is set, which is for a change of speed.
    """
    if not fight.order:
        return fight
    open_places = [place for place in fight.turns_to_come(who) if (turn := fight.order[place]).left or not turn.attacks]
    fresh = _unspent_turns(fight, who, rules, may_gain)
    order: list[Turn | None] = list(fight.order)
    acting = next((place for place in range(fight.at, len(order)) if not fight.order[place].is_extra), fight.at)
    to_place = fresh[len(open_places) :]
    for number, place in enumerate(open_places):
        was = fight.order[place]
        if number >= len(fresh):
            order[place] = was._replace(attacks=was.attacks[: was.made]) if place == acting else None
            continue
        now = fresh[number]._replace(attempt=was.attempt.afresh(), lost=was.lost, simultaneous=was.simultaneous)
        stays = was.kind == MOVED or (was.kind == HELD and was.when.stage != LAST)
        # One who is acting does not go back in time, and an attack that has been interrupted is finished first.
        if stays or was.when == now.when or (place == acting and (now.when < was.when or acting > fight.at)):
            order[place] = now._replace(when=was.when, kind=was.kind)
        else:
            order[place] = None
            to_place.append(now)
    first, kept = acting + (order[acting] is not None), [turn for turn in order if turn]
    for turn in sorted(to_place, key=lambda each: each.when):
        later = (
            place
            for place in range(first, len(kept))
            if kept[place].when > turn.when or _is_held_by_choice(kept[place])
        )
        kept.insert(next(later, len(kept)), turn)
    return fight._replace(order=tuple(kept))


def moved(fight: Fight, who: int, by: int | None) -> Fight:
    """Return the fight with this fighter's next turn moved `by` places later or, if that is None, to the front."""
    if not (places := fight.turns_to_come(who)):
        raise RefusalError("no_turn_left", fight.fighters[who].name)
    order = list(fight.order)
    turn = order.pop(next((place for place in places if order[place].left), places[0]))
    place = fight.at if by is None else max(places[0] + by, fight.at)
    order.insert(place, turn._replace(kind=turn.kind or MOVED))
    return fight._replace(order=tuple(order))


def held(fight: Fight) -> Fight:
    """Return the fight with the acting fighter's remaining turns held.

    They wait for the end of the round, unless the fighter is called on sooner.
    """
    places = fight.turns_to_come(fight.turn.who)
    others = [turn for place, turn in enumerate(fight.order) if place not in places]
    last = next((place for place in range(fight.at, len(others)) if others[place].when.stage > LAST), len(others))
    waiting = [fight.order[place]._replace(kind=HELD, simultaneous=()) for place in places]
    return fight._replace(order=(*others[:last], *waiting, *others[last:]))


def insert_turn(fight: Fight, turn: Turn) -> Fight:
    """Return the fight with this turn put in ahead of the present one."""
    turn = turn._replace(when=fight.turn.when)
    return fight._replace(order=(*fight.order[: fight.at], turn, *fight.order[fight.at :]))


def forfeit_attacks(fight: Fight, who: int, count: int = 1) -> Fight:
    """Return the fight with `count` of this fighter's next attacks spent on something else."""
    for place in fight.turns_to_come(who):
        turn = fight.order[place]
        if lost := min(count, turn.left):
            fight = fight.with_turn(place, fight.order[place]._replace(made=turn.made + lost, lost=True))
            fight, count = (
                fight.with_fighters(fight.fighters[who]._replace(spent=fight.fighters[who].spent + lost)),
                count - lost,
            )
    return fight


def _unspent_turns(fight: Fight, who: int, rules: Rules, may_gain: bool) -> list[Turn]:
    fighter = fight.fighters[who]
    spent, turns = fighter.spent, []
    room = fight.attacks_left(who) if spent and not may_gain else None
    for turn in turns_of(fighter, fight.round, rules):
        made = min(spent, len(turn.attacks))
        attacks = turn.attacks if room is None else turn.attacks[: made + room]
        spent, room = spent - made, room and room - (len(attacks) - made)
        if len(attacks) > made or not (turn.attacks or fight.has_had_a_turn(who) or fighter.spent):
            turns.append(turn._replace(attacks=attacks, made=made))
    return turns


def _is_held_by_choice(turn: Turn) -> bool:
    return turn.kind == HELD and turn.when.stage != LAST
