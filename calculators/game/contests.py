"""Two d20 rolled against each other."""

from functools import lru_cache

from calculators.game.procedure import Procedure, Throw, either, rolled
from calculators.game.rolls import Roll

# A contest has a branch for every face, and scores change far less often than the attack that leads to it.
_kept = lru_cache(maxsize=8)


def lowest_hit(mine: Roll, theirs: Roll, won: Procedure, lost: Procedure, missed: Procedure | None = None) -> Throw:
    """Opposed attack rolls. A tie is no win. `missed` follows a miss of one's own, if that is not simply a loss."""

    def reply(face: int) -> Procedure:
        if face not in mine.faces:
            return missed or lost
        return either(theirs, lost, won, range(theirs.faces.start, face + 1))

    return rolled(mine, reply, range(theirs.faces.start, mine.faces.stop))


@_kept
def highest_success(mine: Roll, theirs: Roll, won: Procedure, lost: Procedure) -> Throw:
    """Opposed checks. A tie is no win."""

    def reply(face: int) -> Procedure:
        return either(theirs, lost, won, range(face, theirs.faces.stop)) if face in mine.faces else lost

    return rolled(mine, reply, range(theirs.faces.stop + 1))


@_kept
def struggle(challenger: Roll, holder: Roll, won: Procedure, lost: Procedure) -> Throw:
    """Opposed checks in which a tie between successes is rolled again."""

    def reply(face: int) -> Procedure:
        if face not in challenger.faces:
            return lost
        better = range(face + 1, holder.faces.stop)
        tie = first if face in holder.faces else won
        throw = rolled(
            holder, lambda other: lost if other in better else tie if other == face else won, (face, face + 1)
        )
        throw.good, throw.tie = better, face if tie is first else None
        return throw

    first = rolled(challenger, reply, range(holder.faces.stop + 1))
    return first
