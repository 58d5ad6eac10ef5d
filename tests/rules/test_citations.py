"""A ruling or a published fact is cited when it bears on the answer, and only then."""

import pytest

from calculators.game.armour import armour_terms
from calculators.game.attack import attack_roll, thac0
from calculators.game.combatant import creature_of, starting_combatant
from calculators.game.creature import Class, Creature, Defence, Weapon
from calculators.game.damage import harm
from calculators.game.defence import parry_points
from calculators.game.dice import Dice
from calculators.game.initiative import attack_phases, base_phase
from calculators.game.knockdown import knockdown_roll
from calculators.game.rates import attack_rate
from calculators.game.rolls import at_least
from calculators.game.sheet import Sheet, SheetWeapon
from calculators.game.situation import Situation
from calculators.game.strike import best_ac_hit, strike
from calculators.game.terms import Term
from calculators.rules.book import Rules
from calculators.rules.files import standard_book

MAN, SWORD, TWICE = Creature(), Weapon("long-sword"), Term("factor", 2)
SWORDSMAN = Creature(weapon=SWORD)
TWO_CLASSES = Creature((Class("fighter", 1), Class("mage", 1)))


def cites(path, work, rule_set="tactics"):
    work(rules := Rules(standard_book(), rule_set))
    return path in rules.consulted


def one(*its_class, **rest):
    return Creature((Class(*its_class),), **rest)


@pytest.mark.parametrize(
    ("dice", "bonus", "cited"), [(1, -1, False), (1, -2, True), (2, -1, True), (2, 0, False), (2, 1, False)]
)
def test_hit_dice_with_a_minus(dice, bonus, cited):
    assert cites("rulings.past_the_tables", lambda rules: thac0(one("monster", dice, bonus), rules)) == cited


@pytest.mark.parametrize(("creature", "key"), [(MAN, "thac0_table"), (TWO_CLASSES, "thac0_best")])
def test_the_best_of_several_classes(creature, key):
    assert cites("published.classes", lambda rules: thac0(creature, rules)) == (creature is TWO_CLASSES)
    assert thac0(creature, Rules(standard_book(), "classic")).key == key


@pytest.mark.parametrize(("level", "cited"), [(4, False), (5, True)])
def test_half_of_an_odd_level(level, cited):
    assert cites("rulings.halves", lambda rules: parry_points(one("fighter", level), rules)) == cited


@pytest.mark.parametrize(("need", "cited"), [(1, True), (2, False), (20, False), (21, True)])
def test_a_need_that_is_off_the_die(need, cited):
    path = "rulings.attack_naturals"
    assert cites(path, lambda rules: at_least("you", "attack", Term("", need), [], path, rules)) == cited


@pytest.mark.parametrize(("face", "cited"), [(1, True), (2, False), (19, False), (20, True)])
def test_the_best_ac_that_a_natural_hits(face, cited):
    roll = attack_roll(MAN, MAN, Situation(), Rules(standard_book(), "classic"))
    assert cites("rulings.attack_naturals", lambda rules: best_ac_hit(roll, face, rules)) == cited


@pytest.mark.parametrize(
    ("light", "weather", "cited"), [("twilight", "clear", False), ("twilight", "mist", False), ("twilight", None, True)]
)
def test_bad_light_with_bad_weather(light, weather, cited):
    scene = Situation(light, weather or list(standard_book().find("classic.weather"))[-1])
    assert cites("rulings.fog_at_night", lambda rules: attack_roll(MAN, MAN, scene, rules)) == cited


@pytest.mark.parametrize(
    ("multipliers", "bonus", "cited"),
    [
        (0, 0, []),
        (0, -1, ["rulings.least_damage"]),
        (1, -1, ["rulings.multipliers"]),
        (2, 0, ["rulings.multipliers", "published.multipliers"]),
    ],
)
def test_multiplied_damage_and_the_least_damage(multipliers, bonus, cited):
    rules = Rules(standard_book(), "tactics")
    harm(Term("", 0, about=(Dice(1, 8),)), [Term("", bonus)], rules, [TWICE] * multipliers)
    assert list(rules.consulted) == ["published.damage", *cited]


@pytest.mark.parametrize(
    ("weapon", "charging", "cited"),
    [(SWORD, True, True), (SWORD, False, False), (Weapon("dagger", missile=True), True, False)],
)
def test_the_weapon_of_a_charge(weapon, charging, cited):
    attacker, situation = Creature(weapon=weapon), Situation(charging=charging)
    assert cites("rulings.multipliers", lambda rules: strike(attacker, MAN, situation, rules)) == cited


@pytest.mark.parametrize(
    ("size", "foe", "cited"), [("medium", "huge", False), ("large", "medium", True), ("medium", "gargantuan", True)]
)
def test_the_ladder_of_knockdown_dice(size, foe, cited):
    attacker = SWORDSMAN._replace(size=size)
    assert cites("rulings.die_ladder", lambda rules: knockdown_roll(attacker, Creature(size=foe), rules)) == cited


@pytest.mark.parametrize(("skill", "cited"), [("proficient", False), ("specialised", True)])
def test_a_specialists_rate(skill, cited):
    sheet = Sheet("", MAN, {"1": SheetWeapon("", "long-sword", skill=skill)}, {})
    assert (
        cites(
            "rulings.specialist_attacks",
            lambda rules: attack_rate(creature_of(starting_combatant(sheet, rules), rules), rules),
        )
        == cited
    )


@pytest.mark.parametrize(("attacks", "cited"), [(1, False), (2, True)])
def test_the_phases_of_further_attacks(attacks, cited):
    assert cites("rulings.phases", lambda rules: attack_phases(1, attacks, SWORDSMAN, rules)) == cited


@pytest.mark.parametrize(
    ("size", "move", "phase", "cited"),
    [("small", 18, 0, True), ("medium", 18, 0, False), ("huge", 6, 4, False), ("gargantuan", 6, 4, True)],
)
def test_a_base_phase_stops_at_the_first_and_the_last(size, move, phase, cited):
    rules = Rules(standard_book(), "tactics")
    assert base_phase(Creature(size=size, move=move), rules)[-1].amount == phase
    assert ("rulings.phases" in rules.consulted) == cited


@pytest.mark.parametrize(
    ("shield", "given", "cited"),
    [("small", {"ac": 4}, True), ("small", {}, False), ("none", {"ac": 4}, False), ("small", {"armour": 5}, False)],
)
def test_a_typed_ac_with_a_shield(shield, given, cited):
    sheet = Sheet("", Creature(defence=Defence(shield=shield)), {}, {}, **given)
    assert cites("rulings.typed_ac", lambda rules: armour_terms(sheet, rules)) == cited


@pytest.mark.parametrize(
    ("body", "weapon", "skill", "cited"),
    [
        (MAN, "sling", "proficient", False),
        (MAN, "dagger", "non-proficient", False),
        (TWO_CLASSES, "dagger", "non-proficient", True),
        (TWO_CLASSES, "dagger", "proficient", False),
    ],
)
def test_a_strange_weapon_in_the_hands_of_two_classes(body, weapon, skill, cited):
    sheet = Sheet("", body, {"1": SheetWeapon("", weapon, skill=skill)}, {})
    assert cites("rulings.typed_ac", lambda rules: creature_of(starting_combatant(sheet, rules), rules)) == cited
