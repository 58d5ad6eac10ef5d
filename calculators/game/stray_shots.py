"""Shooting into a melee: a die settles who is the target, and the larger are the likelier."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import lcm

from calculators.rules.book import Rules


def shares_of_the_die(sizes: Sequence[str], rules: Rules) -> list[range]:
    """Return the faces of the die that stand for each of these creatures. One that is Tiny counts as Small."""
    rules.cite("rulings.stray_shots")
    weights = [rules.fraction(f"published.melee_shots.weight.{'small' if each == 'tiny' else each}") for each in sizes]
    scale = lcm(*[each.denominator for each in weights])
    ends = accumulate([int(each * scale) for each in weights], initial=1)
    return [range(start, stop) for start, stop in pairwise(ends)]
