"""Two d20 rolled against each other."""

from functools import lru_cache

from calculators.game.procedure import Procedure, Throw, either, roll_throw
from calculators.game.rolls import Roll

# A contest has a branch for every face, and scores change far less often than the attack that leads to it.
_cached = lru_cache(maxsize=8)


def lowest_hit(mine: Roll, theirs: Roll, won: Procedure, lost: Procedure, missed: Procedure | None = None) -> Throw:
    """Return opposed attack rolls, which the lower hit wins. A tie is not a win.

    `missed` is what follows when `mine` misses, if that is not simply a loss.
    """

    def reply(face: int) -> Procedure:
        if face not in mine.faces:
            return missed or lost
        return either(theirs, lost, won, range(theirs.faces.start, face + 1))

    return roll_throw(mine, reply, range(theirs.faces.start, mine.faces.stop))


@_cached
def highest_success(mine: Roll, theirs: Roll, won: Procedure, lost: Procedure) -> Throw:
    """Return opposed checks, which the higher success wins. A tie is not a win."""

    def reply(face: int) -> Procedure:
        return either(theirs, lost, won, range(face, theirs.faces.stop)) if face in mine.faces else lost

    return roll_throw(mine, reply, range(theirs.faces.stop + 1))


@_cached
def struggle(challenger: Roll, holder: Roll, won: Procedure, lost: Procedure) -> Throw:
    """Return opposed checks in which a tie between two successes is rolled again."""

    def reply(face: int) -> Procedure:
        if face not in challenger.faces:
            return lost
        better = range(face + 1, holder.faces.stop)
        tie = first if face in holder.faces else won
        throw = roll_throw(
            holder, lambda other: lost if other in better else tie if other == face else won, (face, face + 1)
        )
        throw.good, throw.tie = better, face if tie is first else None
        return throw

    first = roll_throw(challenger, reply, range(holder.faces.stop + 1))
    return first
