"""The rules themselves, with no form in between to leave anything out."""

import pytest

from calculators.formats.inputs import Inputs
from calculators.game.creature import Class, Creature, Defence, Weapon
from calculators.game.defence import ac_against
from calculators.game.dice import Dice
from calculators.game.effects import Damage, Gain
from calculators.game.initiative import initiative_modifiers
from calculators.game.manoeuvres.disarm import defensive_disarm, disarm
from calculators.game.manoeuvres.flooring import overbear
from calculators.game.manoeuvres.holds import grab
from calculators.game.manoeuvres.parrying import parry
from calculators.game.manoeuvres.sap import sap
from calculators.game.manoeuvres.shield import shield_punch, shield_rush
from calculators.game.procedure import chance, follow
from calculators.game.rates import attack_rate
from calculators.game.situation import Situation
from calculators.game.strike import strike
from calculators.game.terms import Term
from calculators.rules.book import Rules
from calculators.rules.files import standard_book

CLASSIC, TACTICS = (Rules(standard_book(), rules) for rules in ("classic", "tactics"))
SWORD = Weapon("long-sword", to_hit=(Term("bonus", 3),), to_damage=(Term("damage_bonus", 2),), magic=1)
VETERAN = Creature((Class("fighter", 7),), weapon=SWORD)
GUARD = Creature(defence=Defence(ac=2, dexterity=-2, shield="medium"))
CALM = Situation()
FOES_CONDITIONS = ("invisible", "off_balance", "prone", "surprised")
EVERYTHING = Situation(
    range="long", called_shot="difficult", covering=True, free_attack=True, backstab=True, charging=True
)


def keys(procedure):
    return [term.key for term in procedure.roll.terms[2:]]


@pytest.mark.parametrize("attempt", [shield_punch, shield_rush])
def test_a_shield_attack_drops_the_attackers_bonuses_and_keeps_the_situation(attempt):
    assert keys(attempt(VETERAN, GUARD, Situation(light="twilight"), CLASSIC)) == ["light"]


@pytest.mark.parametrize(("attempt", "penalty"), [(disarm, "disarm"), (sap, "sap"), (grab, "grab")])
def test_a_manoeuvre_is_no_missile_backstab_or_second_called_shot(attempt, penalty):
    thief = VETERAN._replace(classes=(Class("rogue", 7),), weapon=SWORD._replace(missile=True))
    assert keys(attempt(thief, GUARD, EVERYTHING, CLASSIC)) == [penalty, "bonus", "charging"]


def test_a_strike_takes_only_what_its_weapon_and_rule_set_allow():
    archer = VETERAN._replace(weapon=Weapon("long-bow", missile=True), conditions=frozenset(["mounted", "prone"]))
    assert keys(strike(VETERAN, GUARD, EVERYTHING, CLASSIC)) == ["called_shot", "free_attack", "bonus", "charging"]
    assert keys(strike(archer, GUARD, EVERYTHING, CLASSIC)) == ["shield_missile", "range", "called_shot"]
    assert "free_attack" not in keys(strike(archer, GUARD, EVERYTHING, TACTICS))


@pytest.mark.parametrize(("attempt", "rules"), [(parry, CLASSIC), (grab, TACTICS), (defensive_disarm, TACTICS)])
def test_a_parry_or_opposed_roll_ignores_the_situation(attempt, rules):
    fallen, dark = GUARD._replace(conditions=frozenset(FOES_CONDITIONS)), EVERYTHING._replace(light="darkness")
    assert chance(attempt(VETERAN, fallen, dark, rules)) == chance(attempt(VETERAN, GUARD, CALM, rules))


def test_an_overbear_ignores_armour_and_shield():
    assert overbear(VETERAN, GUARD, CALM, TACTICS).roll.terms[1].amount == 8


def test_only_tactics_has_a_helmet_and_a_hurried_move():
    runner = GUARD._replace(conditions=frozenset(["helmet", "sprint", "casting"]))
    assert [keys(sap(VETERAN, runner, CALM, rules))[-2] for rules in (CLASSIC, TACTICS)] == ["sap", "helmet"]
    assert [ac_against(runner, CALM, False, rules) for rules in (CLASSIC, TACTICS)] == [4, 6]


def test_a_half_move_halves_a_bows_rate_in_both_sets():
    archer = Creature(weapon=Weapon("long-bow"))
    assert [attack_rate(archer, rules, after_half_move=True).per_round for rules in (CLASSIC, TACTICS)] == [1, 1]


def test_classics_modifiers_to_initiative_do_not_reach_tactics():
    hasted = VETERAN._replace(conditions=frozenset(["hasted"]))
    assert [len(initiative_modifiers(hasted, (), rules)) for rules in (CLASSIC, TACTICS)] == [2, 0]


def test_a_sap_ends_in_typed_effects_and_leaves_out_the_magic():
    course = follow(sap(VETERAN, GUARD, CALM, CLASSIC), [20, 3, 25, 17])
    assert course.effects == (Damage("foe", Dice(0, 1, 5), 1, 75), Gain("foe", "knocked_out", Dice(0, 1, 17)))


def test_a_term_carries_its_source():
    terms = strike(VETERAN, GUARD, Situation(light="no-moon"), CLASSIC).roll.terms
    assert [term.source for term in terms] == ["classic.thac0.fighter.7", "", "", "classic.light.no-moon.melee"]


@pytest.mark.parametrize("asking", [Inputs.on, Inputs.optional, Inputs.number])
def test_a_key_that_a_form_does_not_declare_raises(asking):
    with pytest.raises(KeyError):
        asking(Inputs({}), "prone")
