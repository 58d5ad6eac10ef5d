"""The small parts that the rules are built from, at their edges, and what each is when nothing is said of it."""

from fractions import Fraction

import pytest

from calculators.game.attack import attack_roll
from calculators.game.combatant import Combatant, creature_of
from calculators.game.contests import struggle
from calculators.game.creature import Class, Creature, Defence, Weapon
from calculators.game.damage import weapon_dice
from calculators.game.defence import ac_against
from calculators.game.dice import Dice
from calculators.game.effects import Damage
from calculators.game.hands import Hands, gripping
from calculators.game.initiative import base_phase
from calculators.game.knockdown import knockdown_roll
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES
from calculators.game.manoeuvres.disarm import disarm
from calculators.game.manoeuvres.flooring import overbearing_checks
from calculators.game.manoeuvres.parrying import parry
from calculators.game.manoeuvres.sap import sap
from calculators.game.procedure import Outcome, follow
from calculators.game.rates import attack_rate, free_attack_cap
from calculators.game.rolls import at_most, automatic
from calculators.game.saves import save_roll, score
from calculators.game.sheet import OwnModifier, Sheet, SheetWeapon
from calculators.game.situation import Situation
from calculators.game.strike import critical_faces, strike
from calculators.game.terms import Term, total
from calculators.rules.book import Rules
from calculators.rules.files import standard_book

CLASSIC, TACTICS = (Rules(standard_book(), rules) for rules in ("classic", "tactics"))
MAN, CALM, SWORD = Creature(), Situation(), Weapon("long-sword")
OGRE = Creature((Class("monster", 4),))
WON, LOST = Outcome("won", True), Outcome("lost", False)


def under(number):
    return at_most("you", "check", Term("score", number))


def sheet(*weapons, body=MAN, modifiers=(), **rest):
    return Sheet("", body, dict(zip("12", weapons, strict=False)), dict(zip("ab", modifiers, strict=False)), **rest)


def holding(card, slot="1", active=()):
    return creature_of(Combatant(card, gripping(card, Hands(), slot, CLASSIC), active=active), CLASSIC)


def test_a_creature_of_which_nothing_is_said_is_an_ordinary_first_level_fighter():
    assert attack_roll(MAN, MAN, Situation(light="no-moon"), CLASSIC).need == 20 - 10 + 3
    assert [roll.need for roll in overbearing_checks(MAN, MAN, CALM, TACTICS)] == [10, 10]
    assert ac_against(MAN, Situation(facing="rear"), False, CLASSIC) == 10
    assert (MAN.level_as("fighter"), MAN.level_as("rogue"), MAN.strength_damage) == (1, 0, 0)
    assert (save_roll("you", OGRE, "magic", CLASSIC).need, score(MAN, "str", CLASSIC).amount) == (15, 10)
    assert follow(strike(Creature(weapon=SWORD), MAN, CALM, CLASSIC), [19]).now.dice == Dice(1, 8)


def test_a_monster_with_no_scores_goes_by_its_size_and_hit_dice_and_by_any_move_that_is_given():
    assert score(OGRE, "str", CLASSIC).amount == 10 + 4
    assert [score(each, "dex", CLASSIC).amount for each in (OGRE, OGRE._replace(move=12))] == [10, 12]


def test_a_plain_shield_has_no_magic_and_parries_only_when_asked():
    guard = Creature(defence=Defence(ac=4, shield="small"))
    assert ac_against(guard, Situation(facing="flank"), False, TACTICS) == 4
    assert [ac_against(guard, Situation(foe_number=number), False, TACTICS) for number in (2, 3)] == [4, 5]
    assert ac_against(Creature(defence=Defence(ac=4, shield="buckler")), CALM, False, TACTICS) == 4
    assert [parry(guard, MAN, each, CLASSIC).roll.need for each in (CALM, Situation(with_shield=True))] == [20, 18]


def test_a_sheet_of_which_little_is_said_adds_nothing():
    strong = Creature(scores=(("str", 18),))
    pair = sheet(SheetWeapon("", "long-sword"), SheetWeapon("", "short-bow"), body=strong, worn="leather")
    sword, bow = (holding(pair, slot) for slot in "12")
    assert (total(sword.weapon.to_hit), total(sword.weapon.to_damage), sword.defence.ac) == (1, 2, 8)
    assert bow.weapon.to_hit == () and not sword.weapon.missile
    blades = sheet(SheetWeapon("", "long-sword"), SheetWeapon("", "dagger"))
    assert not holding(blades).weapon.paired
    assert total(holding(blades._replace(two_weapons=True)).weapon.to_hit) == -2


@pytest.mark.parametrize(
    ("given", "always", "armour", "unarmoured"),
    [({}, True, 8, 8), ({"armour": 5}, True, 3, 8), ({"ac": 5}, True, 5, 8), ({"ac": 5}, False, 3, 10)],
)
def test_a_ring_betters_every_ac_but_a_typed_one_which_holds_it(given, always, armour, unarmoured):
    ring = OwnModifier("Ring", 2, ("ac",), always)
    wearer = holding(sheet(modifiers=[ring], **given), active=("a",))
    assert (ac_against(wearer, CALM, False, CLASSIC), wearer.defence.unarmoured) == (armour, unarmoured)


@pytest.mark.parametrize(("given", "armour"), [({}, 10), ({"armour": 5}, 5)])
def test_a_magic_shield_is_lost_whole_to_a_two_handed_weapon(given, armour):
    body = Creature(defence=Defence(shield="medium", shield_magic=2))
    card = sheet(SheetWeapon("", "halberd"), body=body, **given)
    defence = holding(card).defence
    assert (defence.ac, defence.shield, defence.shield_magic) == (armour, "none", 0)


@pytest.mark.parametrize(("percentile", "shown"), [(0, 18), (7, "18/07"), (99, "18/99"), (100, "18/00")])
def test_exceptional_strength_is_shown_as_it_is_written(percentile, shown):
    card = sheet(SheetWeapon("", "dagger"), body=Creature(scores=(("str", 18),)), percentile=percentile)
    assert holding(card).weapon.to_hit[0].about == ("str", shown)


def test_a_term_that_only_names_something_has_no_amount():
    given = Weapon(damage=Dice(1, 6), knockdown="d6")
    terms = [weapon_dice(each, "medium", TACTICS) for each in (SWORD, given)]
    terms += [knockdown_roll(Creature(weapon=each), MAN, TACTICS).terms[0] for each in (SWORD, given)]
    terms += attack_roll(MAN, Creature(conditions=frozenset(["helpless"])), CALM, CLASSIC).terms
    terms += free_attack_cap(Creature(conditions=frozenset(["surprised"])), TACTICS)
    assert [term.amount for term in terms] == [0] * 6


@pytest.mark.parametrize(
    ("size", "faces"),
    [("medium", range(7, 9)), ("large", range(9, 9)), ("huge", range(9, 9)), ("gargantuan", range(9, 9))],
)
def test_the_faces_of_a_d8_that_knock_down(size, faces):
    roll = knockdown_roll(Creature(weapon=SWORD), Creature(size=size), TACTICS)
    assert (roll.faces.start, roll.faces.stop) == (faces.start, faces.stop)


@pytest.mark.parametrize(("number", "faces"), [(-1, 0), (0, 0), (1, 1), (20, 20), (21, 20)])
def test_a_check_has_no_more_faces_than_its_die(number, faces):
    assert list(under(number).faces) == list(range(1, faces + 1))


def test_an_automatic_roll_succeeds_on_every_face_and_is_never_critical():
    roll = automatic("you", "attack", Term("helpless", 0))
    assert (roll.faces, roll.chance, roll.low) == (range(1, 21), 1, False)
    assert not critical_faces(roll, MAN, CALM, TACTICS)


@pytest.mark.parametrize(("mine", "better", "tie"), [(5, range(6, 11), 5), (10, range(0), 10), (11, range(0), None)])
def test_the_holder_in_a_struggle_needs_a_higher_success(mine, better, tie):
    reply = struggle(under(15), under(10), WON, LOST).then(mine)
    assert (reply.good, reply.tie) == (better, tie)


@pytest.mark.parametrize(("points", "chance"), [(1, 1), (2, Fraction(1, 4)), (3, 0)])
def test_every_hit_does_the_least_damage(points, chance):
    assert Damage("foe", Dice(1, 4, -2), 1).reaches(points) == chance


@pytest.mark.parametrize(("damage", "left"), [(4, "knockdown"), (5, "hit")])
def test_no_knockdown_follows_a_blow_that_drops(damage, left):
    attacker = Creature(weapon=SWORD._replace(magic=1))
    assert follow(strike(attacker, Creature(hit_points=6), CALM, TACTICS), [12, damage]).now.key == left


@pytest.mark.parametrize(("move", "phase"), [(6, 2), (7, 1), (17, 1), (18, 0)])
def test_a_move_of_six_is_slow_and_of_eighteen_is_quick(move, phase):
    assert base_phase(Creature(move=move), TACTICS)[-1].amount == phase


@pytest.mark.parametrize(("level", "rate"), [(1, "3/2"), (19, "3"), (25, "3")])
def test_a_specialists_rate_stops_at_the_last_row(level, rate):
    specialist = sheet(SheetWeapon("", "long-sword", skill="specialised"), body=Creature((Class("fighter", level),)))
    assert attack_rate(holding(specialist), CLASSIC).per_round == Fraction(rate)


@pytest.mark.parametrize(
    ("foe", "weapon", "key"), [("tiny", SWORD, "wrong_size"), ("small", Weapon("sling"), "wrong_weapon")]
)
def test_a_sap_that_cannot_be_made_fails(foe, weapon, key):
    assert sap(Creature(weapon=weapon), Creature(size=foe), CALM, CLASSIC) == Outcome(key, False)


def test_which_manoeuvres_are_called_draw_a_free_attack_or_use_bare_hands():
    def those(trait):
        return {each.key for each in (*ATTACKS, *DEFENCES) if getattr(each, trait)}

    assert those("called") == {"called_shot", "disarm", "expert_disarm", "sap", "unhorse"}
    assert those("provokes") == {"grab", "overbear", "overrun", "wrestle"}
    assert those("bare") == {"grab", "overbear", "shield_punch", "shield_rush", "wrestle"}


@pytest.mark.parametrize(("two_handed", "opening"), [(False, ("attack", ())), (True, ("attempt", (1, 2)))])
def test_a_disarm_numbers_its_rolls_only_if_it_takes_several(two_handed, opening):
    armed = Creature(weapon=Weapon("long-sword", two_handed=two_handed))
    roll = disarm(armed, armed, Situation(), Rules(standard_book(), "classic")).roll
    assert (roll.key, roll.about) == opening


def test_a_typed_strength_bonus_to_damage_adds_nothing_to_hit():
    weapon = holding(sheet(SheetWeapon("Club", "club"), strength_damage=3)).weapon
    assert (total(weapon.to_hit), total(weapon.to_damage)) == (0, 3)
