"""Giving a saved card the state that an imported copy of it has."""

from collections.abc import Sequence

from calculators.formats.fights import record
from calculators.formats.stored import DamagedError, Record
from calculators.game.creature import IN_A_HOLD, PINNED, PINNING
from calculators.game.fight.resting import sooner
from calculators.game.fight.state import Fighter
from calculators.rules.book import Rulebook

_HOLDS = (PINNED, PINNING, IN_A_HOLD)
_OF_ITS_OWN = ("card", "full_hit_points", "wounds", "temporary", "burns", "used", "hands", "active", "own_round")


def take_over(book: Rulebook, stored: Record, theirs: Record, cards: Sequence[tuple[str, str]]) -> record.Changes:
    """Return the changes that give saved cards the wounds, effects and counts that they have in another fight.

    Each of `cards` is a card's id in the `stored` fight and its id in `theirs`.
    """
    try:
        fight, other = record.read(stored, book), record.read(theirs, book)
    except DamagedError:
        return {}
    for source, their_source in cards:
        mine = [each for each in fight.fighters.values() if each.source == source]
        newer = [each for each in other.fighters.values() if each.source == their_source]
        if mine[1:] or newer[1:] or not (mine or newer):
            continue
        who = max(fight.fighters, default=0) + 1
        old = mine[0] if mine else Fighter(who, newer[0].name, newer[0].side, source=source, group_id=who, away=True)
        new = newer[0] if newer else Fighter(card=old.card, full_hit_points=old.full_hit_points, hands=old.hands)
        # A hold is between two creatures of one fight, so it neither comes nor goes.
        conditions = [sooner(each, other.round - fight.round) for each in new.conditions if each.key not in _HOLDS]
        conditions += [each for each in old.conditions if each.key in _HOLDS]
        kept = {name: getattr(new, name) for name in _OF_ITS_OWN}
        fight = fight.with_fighters(old._replace(**kept, conditions=tuple(conditions)))
    return record.changes(stored, record.write(fight, record.read_notes(stored, book)))
