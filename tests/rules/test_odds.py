"""The odds against icepool, and contests against every fall of both dice."""

from fractions import Fraction
from itertools import product

import icepool
from hypothesis import given
from hypothesis import strategies as st

from calculators.game.dice import Dice, read_dice
from tests.asking import ask

D20 = range(1, 21)
scores = st.integers(1, 25)
thac0s = st.integers(-5, 30)
bonuses = st.integers(-6, 6)


def share(wins):
    """Of the 400 ways that two d20 can fall."""
    return Fraction(sum(bool(wins(mine, theirs)) for mine, theirs in product(D20, D20)), 400)


def hits(face, need):
    return face == 20 or (face != 1 and face >= need)


def lower_hit(mine, my_need, theirs, their_need):
    return hits(mine, my_need) and (not hits(theirs, their_need) or mine < theirs)


def higher_success(mine, my_score, theirs, their_score):
    return mine <= my_score and (theirs > their_score or mine > theirs)


def struggle(challenger, holder):
    def outcome(mine, theirs):
        tie = mine == theirs <= min(challenger, holder)
        return icepool.Reroll if tie else higher_success(mine, challenger, theirs, holder)

    return icepool.map(outcome, icepool.d20, icepool.d20).probability(True)


@given(st.integers(1, 8), st.integers(1, 20), st.integers(-10, 10))
def test_dice(count, sides, bonus):
    assert Dice(count, sides, bonus).ways() == dict((count @ icepool.d(sides) + bonus).items())


@given(st.integers(0, 40), st.integers(1, 60))
def test_a_range_is_read_as_dice_with_that_range(low, spread):
    totals = list(read_dice(f"{low}-{low + spread}").ways())
    assert (totals[0], totals[-1]) == (low, low + spread)


@given(st.integers(1, 5), st.integers(2, 12), st.integers(-6, 6), st.sampled_from(["classic", "tactics", "asleep"]))
def test_sap(count, sides, bonus, case):
    query, per_point, cap = {
        "classic": ("", 5, 60),
        "tactics": ("rules=tactics", 5, 40),
        "asleep": ("helpless=1", 10, 80),
    }[case]
    chance = (count @ icepool.d(sides) + bonus).map(lambda points: min(max(points, 1) * per_point, cap))
    damage = f"{count}d{sides}{bonus:+}"
    assert ask("sap", f"{query}&damage={damage}").values["on_hit"] == (icepool.d100 <= chance).probability(True)


@given(thac0s, thac0s, bonuses, bonuses, st.booleans())
def test_defensive_disarm_and_grab(mine, theirs, my_bonus, their_bonus, two_handed):
    query = f"rules=tactics&thac0={mine}&target_thac0={theirs}&bonus={my_bonus}&target_bonus={their_bonus}"

    def wins(ac):
        return share(lambda one, other: lower_hit(one, mine - my_bonus, other, theirs - ac - their_bonus))

    assert ask("grab", query).values["chance"] == wins(4)
    assert ask("disarm", f"{query}&defensive=1&two_handed={two_handed:d}").values["chance"] == wins(
        8 if two_handed else 4
    )


@given(thac0s, thac0s, st.integers(-10, 10))
def test_block(mine, theirs, ac):
    unhurt = share(lambda one, other: not hits(other, theirs - ac) or lower_hit(one, mine - 4, other, theirs - ac))
    assert ask("block", f"rules=tactics&thac0={mine}&target_thac0={theirs}&ac={ac}").values["chance"] == unhurt


@given(scores, scores)
def test_struggles_of_strength(mine, theirs):
    query = f"str={mine}&target_str={theirs}"
    assert ask("grab", query).values["on_hit"] == struggle(mine, theirs)
    assert ask("pin", query).values["break_free"] == struggle(theirs, mine)


@given(scores, scores, st.integers(1, 9), st.sampled_from([("tiny", -8), ("medium", 0), ("huge", 8)]))
def test_overbear(mine, theirs, attackers, size):
    query = f"rules=tactics&str={mine}&target_str={theirs}&attackers={attackers}&size={size[0]}"
    wins = share(lambda one, other: higher_success(one, mine + attackers - 1 + size[1], other, theirs))
    assert ask("overbear", query).values["on_hit"] == wins


@given(thac0s, scores, scores)
def test_shield_rush(thac0, mine, theirs):
    found = ask("shield-rush", f"thac0={thac0}&target_ac=0&dex={mine}&target_dex={theirs}&unaware=1").values
    assert found["chance"] == share(lambda attack, check: hits(attack, thac0) and check > theirs - 3)
    assert found["self_falls"] == share(lambda attack, check: check > mine - 6 * (not hits(attack, thac0)))


@given(thac0s, bonuses, bonuses)
def test_a_bonus_never_hurts_and_nothing_is_certain(thac0, one, other):
    worse, better = (ask("to-hit", f"thac0={thac0}&bonus={bonus}").values["chance"] for bonus in sorted((one, other)))
    assert 0 < worse <= better < 1


def test_knockdown_by_margin(house):
    book = house('rulings.knockdown_step = "margin"').book
    for thac0 in range(-2, 25):

        def falls(attack, need=thac0 - 2):
            sides = min(6 + 2 * (max(attack - need, 0) // 2), 12)
            return (icepool.d(sides) >= 7) & (icepool.d20 < 14) if hits(attack, need) else False

        found = ask("knockdown", f"rules=tactics&die=d6&thac0={thac0}&bonus=2&target_ac=0", book).values
        assert found["chance"] == icepool.d20.map(falls).probability(True)
