"""Two d20 rolled against each other."""

from bisect import bisect_left, bisect_right
from fractions import Fraction

from calculators.combat.attack import roll_against
from calculators.combat.combatant import Combatant
from calculators.combat.rolls import SIDES, Roll, Term


def lowest_wins(mine: Roll, theirs: Roll) -> Fraction:
    """The chance of succeeding when the other side fails or shows a higher die. A tie is no win."""
    others = sorted(theirs.faces)
    unbeaten = sum(SIDES - bisect_right(others, face) for face in mine.faces)
    return Fraction(unbeaten, SIDES**2)


def highest_wins(mine: Roll, theirs: Roll) -> Fraction:
    """The chance of succeeding when the other side fails or shows a lower die. A tie is no win."""
    others = sorted(theirs.faces)
    unbeaten = sum(SIDES - len(others) + bisect_left(others, face) for face in mine.faces)
    return Fraction(unbeaten, SIDES**2)


def wins_struggle(challenger: Roll, holder: Roll) -> Fraction:
    """The highest success wins, a tie between successes is rolled again, and if both fail the holder keeps hold."""
    tie = Fraction(len(challenger.faces & holder.faces), SIDES**2)
    return highest_wins(challenger, holder) / (1 - tie)


def opposed_attack(who: Combatant, ac: Term) -> Roll:
    """One side's half of an opposed attack roll."""
    who.rules.cite("published.opposed_attacks", "rulings.opposed_bonuses")
    return roll_against(who, ac, [who.bonus()], "The foe rolls to hit" if who.side else "You roll to hit")
