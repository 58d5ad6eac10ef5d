"""Every procedure, thrown to its end."""

from fractions import Fraction
from urllib.parse import urlencode

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators import InputError, calculate
from calculators.game.creature import Class, Creature, Weapon
from calculators.game.dice import Dice, read_dice
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES
from calculators.game.procedure import chance, every_throw, odds
from calculators.game.situation import Situation
from calculators.game.terms import Term
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from tests.asking import EXAMPLES, ask, rendered, values

T = "rules=tactics&"
SIZES = ("small", "medium", "large")


def built(kind, **parts):
    """`st.builds` would make up every other field of a named tuple too."""
    return st.fixed_dictionaries(parts).map(lambda given: kind(**given))


creatures = built(
    Creature,
    classes=st.tuples(built(Class, group=st.sampled_from(["fighter", "rogue", "monster"]), level=st.integers(1, 15))),
    scores=st.tuples(st.tuples(st.just("str"), st.integers(1, 25)), st.tuples(st.just("dex"), st.integers(1, 25))),
    size=st.sampled_from(SIZES),
    weapon=built(
        Weapon,
        key=st.sampled_from(["dagger", "morning-star", "heavy-lance"]),
        to_hit=st.tuples(st.integers(-8, 8).map(lambda bonus: Term("bonus", bonus))),
        to_damage=st.tuples(st.integers(-4, 9).map(lambda bonus: Term("damage_bonus", bonus))),
        two_handed=st.booleans(),
    ),
    conditions=st.frozensets(st.sampled_from(["prone", "helpless", "mounted", "unaware"]), max_size=1),
)
situations = built(
    Situation, method=st.sampled_from(["save", "contest"]), charging=st.booleans(), backstab=st.booleans()
)


@pytest.mark.parametrize("tried", [*ATTACKS, *DEFENCES], ids=lambda tried: tried.key)
@pytest.mark.parametrize(
    "changes", ["", 'rulings.knockdown_step = "margin"\nrulings.attack_naturals = false'], ids=["", "house"]
)
def test_at_every_step_the_chances_after_each_face_average_to_the_chance_before(house, tried, changes):
    book = house(changes).book

    @settings(max_examples=12)
    @given(
        creatures, creatures, situations, st.sampled_from([tried.only_in] if tried.only_in else ["classic", "tactics"])
    )
    def check(you, foe, situation, rules):
        procedure = tried.attempt(you, foe, situation, Rules(book, rules))
        assert sum(odds(procedure).values()) == 1
        for throw in every_throw(procedure):
            ways = Dice(throw.dice.count, throw.dice.sides).ways()
            after = sum(chance(throw.then(total)) * count for total, count in ways.items())
            assert after / sum(ways.values()) == chance(throw)

    check()


@pytest.mark.parametrize(("name", "query"), [each for each in EXAMPLES if "next" in values(*each)])
@settings(max_examples=4)
@given(data=st.data())
def test_any_run_of_throws_ends_with_a_result_and_one_more_is_refused(name, query, data):
    first, thrown = "target_roll" if name == "overrun" else "roll", []
    opens = "need" in values(name, query) or name == "overrun"

    def asked():
        later = thrown[1:] if opens else thrown
        return ask(name, f"{query}&{first}={thrown[0] if thrown and opens else ''}&then={','.join(map(str, later))}")

    before = asked().values["chance"]
    while "next" in (found := asked().values):
        totals = read_dice(found["next"]).totals
        thrown.append(data.draw(st.sampled_from(totals)))
    answer = asked()
    assert (found["chance"], found["after_roll"]) == (before, found["result"] == "success")
    assert answer.caption and 'class="chance"' not in rendered(answer)
    thrown.append(1)
    with pytest.raises(InputError, match=r"then: .* one too many"):
        asked()


@pytest.mark.parametrize(
    "query", ["roll=17&then=1", "roll=17&then=9", "roll=17&then=6,101", "then=6", "roll=17&then=six"]
)
def test_a_number_that_its_die_cannot_show(query):
    with pytest.raises(InputError) as error:
        ask("sap", f"level=9&damage=2d4&{query}")
    assert list(error.value.fields) == ["then"]


@pytest.mark.parametrize(
    ("name", "query", "headline", "caption"),
    [
        (
            "sap",
            "level=9&damage=2d4&roll=17&then=5,22,17",
            "Knocked out for 17 rounds",
            "5 damage: 1 real, 4 temporary.",
        ),
        ("sap", "level=9&damage=2d4&roll=17&then=5+00", "Not knocked out", "5 damage"),
        ("block", T + "level=7&ac=5&roll=15&then=18", "Blocked", ""),
        ("block", T + "level=7&ac=5&roll=2&then=3", "The foe misses", ""),
        ("grab", T + "level=7&roll=18", "Foe needs 16 to 18", "Next: the foe's roll to hit."),
        ("grab", "roll=19&then=7,7", "Roll 10 or less", "A tie on 7, so both roll again."),
        ("overrun", T + "size=large&target_roll=19", "Forced aside", "Foe's Resist save (Paralysation) succeeds"),
        ("disarm", "", "Roll {need} or more", "the foe's Resist save (Paralysation), 17 or more"),
        ("disarm", "two_handed=1", "Roll {need} or more", "It takes 2 attacks in one round, and you have only 1."),
        ("disarm", "two_handed=1&level=7", "Roll {need} or more", "you have 2 only every other round"),
        ("pin", "roll=19&then=8,3", "Pin broken", "loses only 1 attack"),
        ("pin", "roll=19&then=10", "Only 10 ties", "The pin has landed"),
        ("to-hit", T + "weapon=club&target_hp=3&roll=12&then=3", "Hit: 3 damage", "The foe drops."),
        ("to-hit", T + "weapon=club&target_hp=3&roll=12", "Hit", "66.7% to drop the foe."),
        ("initiative", "roll=4&target_roll=7", "Segment {segment}", "You act first."),
        ("to-hit", "helpless=1&weapon=club", "Automatic hit", "The foe is helpless."),
    ],
)
def test_each_outcome_has_its_own_word(name, query, headline, caption):
    answer = ask(name, query)
    assert answer.headline == headline
    assert caption in answer.caption


@given(st.integers(0, 8), st.integers(1, 20), st.integers(-60, 10), st.integers(0, 3))
def test_dice_are_summed_without_listing_them(count, sides, bonus, least):
    dice, die = Dice(count, sides, bonus), count @ icepool.d(sides)
    assert dice.average(least) == (die + bonus).clip(least, None).mean()
    for total in range(count - 2, count * sides + 3):
        assert Fraction(dice.ways_up_to(total), dice.all_ways) == (die <= total).probability(True)


@given(
    weapon=st.sampled_from(["dagger", "footmans-mace", "medium-lance", "long-bow"]),
    size=st.sampled_from(SIZES),
    numbers=st.tuples(
        st.integers(5, 24), st.integers(-9, 6), st.integers(0, 3), st.integers(1, 40), st.integers(1, 14)
    ),
    flags=st.sets(st.sampled_from(["charging", "free_attack", "backstab"])),
    tactics=st.booleans(),
)
def test_damage_against_icepool(weapon, size, numbers, flags, tactics):
    thac0, bonus, magic, hit_points, level = numbers
    inputs = {"rules": "tactics" if tactics else "classic", "group": "rogue", "level": level, "thac0": thac0}
    inputs |= {"weapon": weapon, "target_size": size, "damage_bonus": bonus, "weapon_magic": magic}
    found = calculate("to-hit", inputs | {"target_ac": 0, "target_hp": hit_points} | dict.fromkeys(flags, 1)).values

    melee = weapon != "long-bow"
    charge, free = "charging" in flags and melee, tactics and "free_attack" in flags
    free, backstab = free and melee, "backstab" in flags and melee
    need = thac0 - 2 * charge - 4 * free - 4 * backstab
    dice = read_dice(standard_book().find(f"weapons.{weapon}.{'damage_large' if size == 'large' else 'damage'}"))

    def damage(face):
        if face == 1 or (face < need and face != 20):
            return 0
        sets = 1 + (tactics and face >= max(18, need + 5)) + (charge and "lance" in weapon)
        sets += backstab * min((level + 3) // 4, 4)
        return (sets @ (dice.count @ icepool.d(dice.sides) + dice.bonus) + bonus + magic + 4 * free).clip(1, None)

    done = icepool.d20.map(damage)
    assert (found["need"], found["average_damage"]) == (need, done.mean())
    assert found["drops"] == (done >= hit_points).probability(True)


@pytest.mark.parametrize(
    ("query", "results"),
    [
        ("weapon=long-sword&target_size=huge&roll=15", "next=1d12"),
        ("weapon=long-sword&damage=1d4&target_size=huge&roll=15", "next=1d4"),
        (T + "level=9&weapon=footmans-mace&weapon_magic=1&roll=20&then=7", "damage=10 next=1d10"),
        (T + "level=9&weapon=light-lance&charging=1&roll=20", "next=3d6"),
        (T + "weapon=long-sword&charging=1&roll=12", "next=1d8"),
        (T + "weapon=dagger&roll=12&then=3", "damage=3 result=success"),
        ("group=rogue&level=5&backstab=1&facing=rear&weapon=dagger&roll=15", "need=4 next=3d4"),
        ("group2=rogue&level2=9&backstab=1&weapon=dagger&roll=15", "next=4d4"),
        ("backstab=1", "need=10"),
        ("damage=4&damage_bonus=1&roll=15", "damage=5"),
        ("target_ac=4&target_shield=medium&weapon=short-bow", "need=18"),
        ("target_ac=2&target_shield=small&target_dex_adjustment=-2&facing=rear", "need=13"),
        ("target_ac=2&target_shield=small&target_dex_adjustment=-2&facing=flank", "need=18"),
        (T + "target_ac=2&target_shield=small&target_dex_adjustment=-2&facing=rear", "need=13"),
        (T + "target_ac=2&target_shield=small&target_shield_magic=1&facing=flank&shieldless_side=1", "need=15"),
        ("target_ac=2&target_dex_adjustment=-2&surprised=1", "need=15"),
        ("group=rogue&backstab=1&target_ac=2&target_shield=small&target_dex_adjustment=-2", "need=11"),
    ],
)
def test_a_hit(query, results):
    expected, found = dict(result.split("=") for result in results.split()), values("to-hit", query)
    assert {key: found.get(key) for key in expected} == expected


def test_with_no_weapon_there_is_no_damage():
    assert values("to-hit", T + "target_hp=3&roll=15").keys().isdisjoint(("next", "damage", "average_damage", "drops"))


def test_a_sap_takes_the_large_dice_where_a_house_rule_allows_such_a_foe(house):
    book = house('classic.sap.largest = "large"').book
    assert values("sap", "target_size=large&roll=20", book)["next"] == "1d12"


T = "rules=tactics&"
VETERAN_AT = "level=9&target_ac=7&"
ENDINGS = [
    ("to-hit", VETERAN_AT + "weapon=long-sword&damage_bonus=2", [17, 5], "Hit: 7 damage"),
    ("to-hit", T + VETERAN_AT + "weapon=long-sword", [19, 9, 8, 3], "The foe falls prone."),
    ("saving-throw", "level=9", [8], "Saved"),
    ("item-save", "item=glass&hazard=fall", [13], "Failed"),
    ("sap", VETERAN_AT + "damage=2d4", [17, 5, 22, 17], "Knocked out for 17 rounds"),
    ("sap", "helpless=1&weapon=club", [2, 100], "Not knocked out"),
    ("knockdown", T + VETERAN_AT, [12, 7, 2, 4], "Knocked down"),
    ("disarm", VETERAN_AT + "two_handed=1", [15, 3, 12, 16, 9], "The weapon flies 9 feet"),
    ("disarm", VETERAN_AT + "expert=1", [15, 19], "Not disarmed"),
    ("disarm", T + VETERAN_AT + "defensive=1", [17, 18], "Disarmed"),
    ("grab", VETERAN_AT + "str=17", [15, 7, 7, 12, 9], "Taken"),
    ("grab", T + VETERAN_AT, [18, 16], "Not taken"),
    ("pin", VETERAN_AT, [15, 6, 8], "Pinned"),
    ("trip", VETERAN_AT, [15, 14], "Tripped"),
    ("trip", T + VETERAN_AT + "method=contest", [15, 6, 6], "Foe stays up"),
    ("shield-punch", VETERAN_AT + "strength_damage=-2", [15, 1], "Hit: 1 damage"),
    ("shield-rush", VETERAN_AT, [15, 14, 16, 2], "2 damage. The foe falls prone. You fall prone."),
    ("shield-rush", VETERAN_AT, [2, 3], "Miss"),
    ("overbear", T + VETERAN_AT, [15, 9, 4], "Dragged down"),
    ("overrun", T + "size=large", [19], "Forced aside"),
    ("unhorse", T + VETERAN_AT, [15], "Unhorsed"),
    ("parry", VETERAN_AT, [15], "Parried"),
    ("block", T + VETERAN_AT + "ac=5", [16, 18], "Blocked"),
]


@pytest.mark.parametrize(("name", "query", "throws", "words"), ENDINGS)
def test_every_manoeuvre_is_thrown_to_its_end(name, query, throws, words):
    keys = []
    for count in range(len(throws) + 1):
        later = [total for key, total in zip(keys, throws, strict=False) if key == "then"]
        dice = {**dict(zip(keys, throws, strict=False)), "then": ",".join(map(str, later))}
        answer = ask(name, f"{query}&{urlencode(dice)}")
        keys.append(answer.strip and answer.strip.key)
        assert ("next" in answer.values) == (count < len(throws))
    assert words in f"{answer.headline} {answer.caption}"
