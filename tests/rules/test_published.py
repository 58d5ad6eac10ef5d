"""The published tables and figures, each against a copy that is written apart from the rule data."""

import pytest

from calculators import calculate
from calculators.game.creature import Class, Creature
from calculators.game.dice import read_dice
from calculators.game.fight.spoils import estimated_worth
from calculators.game.kinds import immunities
from calculators.game.procedure import Throw
from calculators.game.turning import row_of_undead, turning
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from tests.asking import ask, values
from tests.rules import tables
from tests.rules.cast import rules_of
from tests.rules.dm import Dm, card

BOOK = standard_book()
PRIESTS = (*((level,) for level in range(1, 10)), (10, 11), (12, 13), (14, 30))
WITH_NO_ROLL = {"T": "turned", "D": "destroyed", "D*": "destroyed_more", "-": "not_turned"}


def first(row):
    return row[0]


@pytest.mark.parametrize("row", tables.TURNING, ids=first)
def test_turning(row):
    def cell(level):
        found = turning(level, row[0], Rules(BOOK, "classic"))
        return str(found.roll.need) if isinstance(found, Throw) else found.key

    assert [set(map(cell, levels)) for levels in PRIESTS] == [{WITH_NO_ROLL.get(each, each)} for each in row[2:]]


def test_other_undead_are_turned_by_their_hit_dice():
    for kind, dice, *_ in (row for row in tables.TURNING if row[1] != "-"):
        for each in dice.replace("+", "-20").split("-"):
            assert row_of_undead("other", Creature((Class("monster", int(each)),)), Rules(BOOK, "classic")) == kind


@pytest.mark.parametrize("row", tables.STRENGTH, ids=first)
def test_strength(row):
    score, _, last = row[0].partition("-")
    for each in (score, *([f"18/{last}"] if last else [])):
        found = calculate("character", {"str": each, "weapon1": "club"}).values
        assert (found["hit1"], read_dice(found["damage1"]).bonus) == (int(row[1]), int(row[2]))


def test_dexteritys_reaction_eases_two_weapons_as_far_as_it_can(house):
    book = house("published.two_weapons.second = -10").book
    two = "weapon1=long-sword&weapon2=dagger&two_weapons=1"
    found = [ask("character", f"{two}&dex={score}", book).values["hit2"] + 10 for score in range(1, 26)]
    assert found == [-6, -4, -3, -2, -1, *[0] * 10, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]


def test_armour():
    by_ac = {
        10: "none",
        8: "leather padded",
        7: "studded-leather ring-mail",
        6: "brigandine scale-mail hide",
        5: "chain-mail",
        4: "splint-mail banded-mail bronze-plate-mail",
        3: "plate-mail",
        2: "field-plate",
        1: "full-plate",
    }
    expected = {worn: ac for ac, kinds in by_ac.items() for worn in kinds.split()}
    assert {worn: ask("character", f"worn={worn}").values["ac"] for worn in BOOK.names("armour")} == expected


@pytest.mark.parametrize(("ring", "saves"), [(1, 1), (2, 2), (3, 3), (4, 2), (6, 1)])
def test_a_ring_of_protection(ring, saves):
    found = ask("character", f"ring={ring}").values
    assert (found["ac"], found["death"]) == (10 - ring, 14 - saves)


@pytest.mark.parametrize(("level", "times"), [(4, 2), (5, 3), (8, 3), (9, 4), (12, 4), (13, 5)])
def test_a_backstab(level, times):
    assert values("to-hit", f"group=rogue&level={level}&weapon=dagger&backstab=1&roll=19")["next"] == f"{times}d4"


@pytest.mark.parametrize(
    ("plus", "too_few", "enough"), [(1, "4", "4+1"), (2, "6+1", "6+2"), (3, "8+2", "8+3"), (4, "10+3", "10+4")]
)
def test_the_hit_dice_that_count_as_a_magical_weapon(plus, too_few, enough):
    def harms(dice):
        inputs = {"group": "monster", "hd": dice, "damage": "4", "target_hit_only_by": f"+{plus}"}
        return calculate("to-hit", inputs).values["average_damage"] > 0

    assert (harms(too_few), harms(enough)) == (False, True)


def test_the_undead_are_spared_what_works_on_the_living():
    (fighter,) = Dm().brings(card("Thing", "group=monster&hd=2&hp=9&undead=other")).fight.present
    spared = {"sleep", "hold", "fear", "charm", "chill", "healing", "poison", "paralysis"}
    assert immunities(fighter.sheet, standard_book()) == spared
    rows = standard_book().names("undead")
    feel_cold = {row for row in rows if "cold" not in immunities(fighter.sheet._replace(undead=row), standard_book())}
    assert feel_cold == {"ghoul", "ghast", "vampire", "ghost", "special"}


def experience(figures):
    dm = Dm().brings(card("Thing", f"group=monster&hp=5&{figures}"))
    return estimated_worth(dm["Thing"], rules_of(dm))


def test_experience_by_hit_dice():
    awards = [15, 35, 65, 120, 175, 270, 420, 650, 975, 1400, 2000, 2000, 3000, 4000]
    assert [experience(f"hd={dice}") for dice in range(1, 15)] == awards


@pytest.mark.parametrize(
    ("more_dice", "abilities"),
    [
        (0, "ac=1 routine=1/1/1 routine=19 routine=15/14"),
        (1, "ac=0 routine=1/1/1/1 weapon1=sling hit_only_by=silver immune=fire regeneration=1"),
        (1, "power1=blur power1=potion-of-speed"),
        (2, "routine=20 routine=15/15 magic_resistance=5 power1=haste power1=poison-a power1=ghast-touch"),
        (2, "power1=X&power_source1=breath power1=X&power_kind1=fear power1=X&power_source1=innate&power_damage1=1"),
        (3, "power1=energy-drain power1=X&power_condition1=petrified"),
    ],
)
def test_the_hit_dice_that_an_ability_adds_to_experience(more_dice, abilities):
    award = (15, 35, 65, 120)[more_dice]
    assert {each: experience(f"hd=1&{each}") for each in abilities.split()} == dict.fromkeys(abilities.split(), award)


@pytest.mark.parametrize(
    ("flag", "weapons"),
    [
        ("thrown", "hand-axe club dagger knife dart warhammer javelin spear"),
        ("charge", "light-lance medium-lance heavy-lance"),
        ("polearm", "long-spear pike halberd glaive"),
        (
            "two_handed",
            "two-handed-axe great-club footmans-flail maul quarterstaff spear-two-handed long-spear trident-two-handed "
            "pike halberd glaive bastard-sword-two-handed two-handed-sword short-bow long-bow light-crossbow "
            "heavy-crossbow",
        ),
    ],
)
def test_which_weapons_are_thrown_and_so_on(flag, weapons):
    assert [key for key, row in BOOK.find("weapons").items() if row[flag]] == weapons.split()


def test_ranges():
    """The pages print these, and no rule reads them."""
    assert [[key, *map(str, row.values())] for key, row in BOOK.find("published.ranges.yards").items()] == tables.RANGES


@pytest.mark.parametrize(
    ("table", "figures"),
    [
        ("ranges.staff_sling", "least=30"),
        ("morale.ratings", "unreliable=2 unsteady=5 average=8 steady=11 elite=13 champion=15 fanatic=17 fearless=19"),
        ("morale.usual", "mindless=18 peaceful_animal=3 predator=7 animal_intelligence=12 semi_intelligent=11"),
        ("morale.usual", "low_intelligence=10 commoner=7 mob=9 militia=10 green_troops=11 regulars=12"),
        ("morale.usual", "elite_troops=14 hireling=12 henchman=15"),
        ("unarmed", "punch=2 gauntlet=1d3 temporary=75 stun=25 stun_rounds=1d10 wrestle=1"),
        ("unarmed.armour", "studded=-1 mail=-2 plate=-5 field_plate=-8 full_plate=-10"),
        ("melee_shots.weight", "small=1/2 medium=1 large=2 huge=4 gargantuan=6"),
        ("movement", "feet=10 with_attack=1/2 withdraw=1/3"),
        ("charge", "distance=3/2 attack=2 damage_factor=2 ac=1"),
        ("items", "potion_turns=1d4+4"),
        ("drain", "days=2d4"),
        ("turning", "number=2d6 more=2d4 commanded=12 against_paladins=3"),
        ("powers", "dragon_wait=2 gorgon_uses=4"),
        ("powers.initiative", "breath=1 innate=3"),
        ("surprise", "die=10 up_to=3"),
    ],
)
def test_the_figures_that_the_pages_quote(table, figures):
    expected = dict(each.split("=") for each in figures.split())
    assert {key: str(BOOK.find(f"published.{table}.{key}")) for key in expected} == expected
