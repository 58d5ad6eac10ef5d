"""Situations at the table, each worked out from the rules. `T` stands for Tactics."""

from fractions import Fraction

import pytest

from calculators.views.answer import Bars
from tests.asking import ask, rendered, values

T = "rules=tactics&"
VETERAN = "level=7&target_ac=5&"

SITUATIONS = {
    "a typed THAC0 replaces the table": ("to-hit", "thac0=9&level=1&target_ac=2", "thac0=9 need=7"),
    "a multi-class character attacks as its best class": (
        "to-hit",
        "group=mage&level=9&group2=fighter&level2=4&group3=rogue&level3=9",
        "thac0=16",
    ),
    "a roll that just hits": ("to-hit", VETERAN + "roll=9", "outcome=hit best_ac=5"),
    "a roll that just misses": ("to-hit", VETERAN + "roll=8", "outcome=miss best_ac=6"),
    "a natural 20 hits any AC": ("to-hit", "target_ac=-10&roll=20", "outcome=hit best_ac=any"),
    "a natural 1 hits none": ("to-hit", "level=20&roll=1", "outcome=miss best_ac=none"),
    "Classic has no criticals": ("to-hit", VETERAN + "roll=20", "outcome=hit"),
    "a critical": ("to-hit", T + VETERAN + "roll=18", "outcome=critical critical=3/20"),
    "an 18 that hits by 4 is no critical": ("to-hit", T + "level=7&target_ac=0&roll=18", "outcome=hit critical=1/10"),
    "a 20 that only just hits is no critical": ("to-hit", T + "target_ac=0&roll=20", "outcome=hit critical=0"),
    "covering by hand": ("to-hit", T + VETERAN + "covering=1&roll=16", "outcome=critical critical=1/4"),
    "covering with a bow": ("to-hit", T + VETERAN + "covering=1&attack=missile&roll=16", "outcome=hit"),
    "a difficult called shot": ("to-hit", T + VETERAN + "called_shot=difficult", "need=17"),
    "each save from the best class": (
        "saving-throw",
        "group=cleric&level=3&group2=mage&level2=3",
        "death=10 magic=11 resist=15 illusion=12",
    ),
    "each ability helps its own save": (
        "saving-throw",
        "con=15&dex=16&str=17&int=18&wis=19",
        "death=13 magic=16 reflex=13 resist=14 illusion=13 willpower=12",
    ),
    "a skeleton is mindless except against Death": (
        "saving-throw",
        "group=monster&hd=5&mindless=1",
        "death=11 magic=15",
    ),
    "five bonus points are two more levels": ("saving-throw", "group=monster&hd=5%2B5", "death=10"),
    "a natural 20 does not save by itself": ("saving-throw", "level=0&save=resist&str=5&roll=20", "outcome=failed"),
    "Paralysation is a name for Resist": ("saving-throw", "save=Paralyzation&roll=17", "need=17 outcome=saved"),
    "an item's roll": ("item-save", "item=glass&hazard=fall&roll=13", "outcome=failed"),
    "damage already rolled": ("sap", "damage=4", "on_hit=1/5 real=1 temporary=3"),
    "a sleeper's cap": ("sap", T + "damage=9&helpless=1", "chance=4/5"),
    "a sap takes its damage from the weapon": ("sap", "weapon=dagger", "on_hit=1/8"),
    "a pixie is too small to sap": ("sap", T + "target_size=tiny", "chance=0"),
    "a sap is not a called shot twice": ("sap", VETERAN + "called_shot=normal", "need=17"),
    "the situation does not raise the die": ("knockdown", T + "die=d6&prone=1&bonus=1", "die=6"),
    "nothing lowers the die": ("knockdown", T + "die=d8&size=tiny&bonus=-4", "die=8"),
    "a giant's club": ("knockdown", T + "die=d4&size=huge&bonus=2", "die=10"),
    "a two-handed weapon resists a defensive disarm": (
        "disarm",
        T + "defensive=1&two_handed=1&level=7&target_level=3",
        "chance=21/100",
    ),
    "an expert disarm is slow": ("disarm", "expert=1", "initiative=2 free_attack=no"),
    "a Tactics grab draws a free attack": ("grab", T, "initiative=0 free_attack=yes"),
    "a pin between equals": ("pin", VETERAN, "chance=2/5 break_free=29/78 holds=49/195"),
    "an unaware sentry": ("trip", VETERAN + "motion=still&unaware=1", "on_hit=7/20"),
    "a rider checks Horsemanship": ("trip", VETERAN + "target_dex=3&target_horsemanship=15", "on_hit=1/4"),
    "a Tactics trip by save": ("trip", T + VETERAN + "target_level=3&target_str=16", "on_hit=13/20"),
    "a Tactics trip by contest": ("trip", T + "method=contest&str=17&target_dex=8&target_str=12", "on_hit=131/200"),
    "a punch drops the attacker's bonus": (
        "shield-punch",
        VETERAN + "bonus=3&prone=1&strength_damage=2",
        "need=5 damage=1d3+2",
    ),
    "rushing a foe who comes on": ("shield-rush", VETERAN + "motion=toward&target_dex=12", "on_hit=1/4"),
    "unhorsing from the ground": ("unhorse", T + VETERAN + "target_mounted=1", "need=14 initiative=1"),
    "overbearing a spider": (
        "overbear",
        T + "str=16&size=large&many_legs=1&attackers=3",
        "strength=18 free_attack=yes",
    ),
    "overbearing by save": ("overbear", T + "method=save&target_level=9", "on_hit=2/5"),
    "overrunning one size down": ("overrun", T + "size=large&target_level=9", "target_need=9"),
    "overrunning five sizes down": ("overrun", T + "size=gargantuan&target_size=tiny&target_level=9", "target_need=17"),
    "an equal cannot be overrun": ("overrun", T, "chance=0"),
    "a fighter's defensive parry": ("defensive-parry", "level=7&ac=4", "better=4 ac=0"),
    "a mage's Tactics parry": ("parry", T + "group=mage&level=5", "better=2"),
    "parrying covers only the front": ("armour-class", "armour=5&parrying=1&level=7", "front=1 flank=5 rear=5"),
    "parrying does not stop arrows": ("armour-class", "armour=5&parrying=1&level=7&attack=missile", "ac=5"),
    "the rear in Tactics": (
        "armour-class",
        T + "armour=5&dex_adjustment=-2&shield=small&shield_magic=1",
        "front=1 flank=1 rear=5",
    ),
    "the shieldless flank": ("armour-class", T + "armour=5&shield=small&facing=flank&shieldless_side=1", "ac=5"),
    "one foe too many for a buckler": ("armour-class", "armour=5&shield=buckler&foe_number=2", "ac=5"),
    "after a shield-punch": ("armour-class", "armour=5&shield=large&shield_attack=1", "ac=5"),
    "a charge makes AC worse": ("armour-class", T + "armour=5&dex_adjustment=-2&pace=charge", "ac=6"),
    "a run makes AC worse": ("armour-class", T + "armour=5&pace=run", "ac=6"),
    "a clumsy sprinter stays clumsy": ("armour-class", T + "armour=5&dex_adjustment=2&pace=sprint", "ac=9"),
    "casting loses Dexterity": ("armour-class", T + "dex_adjustment=-3&casting=1", "ac=10"),
    "a Classic called shot is later": ("initiative", "called_shot=normal", "modifier=1"),
    "a disarm is not a called shot twice": ("initiative", "called_shot=normal&manoeuvre=disarm", "modifier=1"),
    "a disarm that has hit": ("disarm", "roll=19", "chance=7/25 after_roll=4/5"),
    "a disarm that has missed": ("disarm", "roll=2", "after_roll=0"),
    "a grab that cannot be beaten": ("grab", T + "level=7&roll=14", "after_roll=1"),
    "a grab with a high die": ("grab", T + "level=7&roll=20", "after_roll=3/4"),
    "a block that has missed": ("block", T + "level=7&ac=5&roll=2", "after_roll=7/10"),
    "a block with a low die": ("block", T + "level=7&ac=5&roll=15", "after_roll=19/20"),
    "a blank Dexterity beats a feeble Strength": ("trip", T + "method=contest&target_str=6", "on_hit=29/80"),
    "a bow cannot sap": ("sap", "weapon=long-bow", "chance=0"),
    "an even race": ("initiative", "", "chance=9/20 together=1/10"),
    "a segment is not clamped": ("initiative", "roll=1&hasted=1&weapon_magic=2", "segment=-3 chance=1"),
    "a spell comes at its casting time": ("initiative", "casting_time=5&hasted=1", "segment=5 chance=1/2"),
    "beating a fireball": ("initiative", "target_casting_time=3", "chance=1/5"),
    "a quick sword in a slow hand": ("initiative", T + "weapon=dagger&move=6", "phase=average"),
    "a quick monster": ("initiative", T + "natural=1&size=large&move=18&attacks=2", "phase=fast"),
    "a halberd +2": ("initiative", T + "weapon=halberd&weapon_magic=2", "phase=average"),
    "a halberd +4": ("initiative", T + "weapon=halberd&weapon_magic=4", "phase=fast"),
    "a specialist covers": ("initiative", T + "covering=1&specialist=1&target_phase=fast", "phase=very-fast chance=1"),
    "a called shot loses ties": ("initiative", T + "called_shot=normal", "chance=9/25"),
    "three attacks in two rounds": ("attacks", "level=7", "this_round=1 next_round=2"),
    "five attacks in two rounds": ("attacks", "level=19&round=2", "this_round=3 next_round=2"),
    "a heavy crossbow shoots first": ("attacks", "weapon=heavy-crossbow", "this_round=1 next_round=0"),
    "a thrown knife": ("attacks", "level=7&weapon=knife&thrown=1", "rate=3"),
    "a mage never speeds up": ("attacks", "group=mage&level=20", "rate=1"),
    "a bow after a half move": ("attacks", T + "level=7&weapon=long-bow&half_move=1", "rate=3/2"),
    "a sword after a half move": ("attacks", T + "level=13&half_move=1", "rate=2"),
    "a fighter's free attacks": ("attacks", T + "level=10", "opportunity=5"),
    "a thief's free attacks": ("attacks", T + "group=rogue&level=9", "opportunity=2"),
    "a monster's free attacks": ("attacks", T + "group=monster&hd=4%2B3", "opportunity=3"),
    "the surprised have none": ("attacks", T + "caught_surprised=1", "opportunity=0"),
    "Fastdraw is no help without proficiency": ("attacks", "skill=non-proficient&fastdraw=1", "drawing=5"),
    "a halberd cannot be thrown": ("attacks", T + "level=13&weapon=halberd&thrown=1&half_move=1", "rate=2"),
    "a bow is a missile unless told otherwise": ("knockdown", T + "weapon=long-bow&light=no-moon", "need=16"),
    "a bow swung as a club": ("knockdown", T + "weapon=long-bow&light=no-moon&attack=melee", "need=13"),
    "attacking from the ground": ("to-hit", VETERAN + "from_prone=1", "need=13"),
    "shooting from the ground": ("to-hit", VETERAN + "from_prone=1&weapon=light-crossbow", "need=9"),
    "a quick spell": ("initiative", T + "group=mage&casting_time=3&weapon=halberd", "phase=fast"),
    "a middling spell": ("initiative", T + "casting_time=4", "phase=average"),
    "a slow spell": ("initiative", T + "casting_time=9", "phase=slow"),
    "a spell of a whole round": ("initiative", T + "casting_time=10&hasted=1", "phase=very-slow"),
    "a dwarf's charge": ("movement", T + "move=9&pace=charge", "distance=27/2 first_phase=9/2 ac=1"),
    "a run": ("movement", T + "pace=run", "distance=24 ac=1"),
    "a sprint": ("movement", T + "pace=sprint", "distance=36 ac=2"),
    "a withdrawal": ("movement", T + "pace=withdraw", "distance=6 ac=0"),
    "an hour": ("time", T + "unit=hours", "rounds=300 minutes=60 turns=6"),
    "a short fight": ("time", T + "amount=12&unit=rounds", "minutes=12/5"),
    "a card": ("character", "level=7&dex=17&ac=3", "thac0=14 reflex=8 rate=3/2 ac=3"),
}


@pytest.mark.parametrize(("name", "query", "results"), SITUATIONS.values(), ids=list(SITUATIONS))
def test_situation(name, query, results):
    expected = dict(result.split("=") for result in results.split())
    found = values(name, query)
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("query", "phases"),
    [
        ("attacks=2", "Average, Slow"),
        ("attacks=3&two_weapons=1", "Average, Average, Slow"),
        ("attacks=2&group=monster", "Average, Average"),
        ("attacks=3&natural=1", "Fast, Fast, Fast"),
        ("attacks=3&weapon=halberd", "Slow, Very slow, End of round"),
    ],
)
def test_phases_of_further_attacks(query, phases):
    assert values("initiative", T + query)["phases"] == phases


@pytest.mark.parametrize("name", ["knockdown", "block", "overbear", "overrun", "unhorse", "movement", "time"])
def test_a_rule_that_classic_lacks_offers_tactics(name):
    answer = ask(name, "rules=classic")
    assert (answer.headline, answer.values, answer.offer.link) == ("Tactics only", {}, f"{name}?rules=tactics")


@pytest.mark.parametrize(
    ("name", "query", "words"),
    [
        ("to-hit", "group=mage&level=9&group2=fighter&level2=7", "THAC0 of fighter 7, the best class"),
        ("to-hit", "level=25", "rulings/#past-the-tables"),
        ("to-hit", "target_ac=-5", "rulings/#attack-naturals"),
        ("to-hit", "covering=1", "Not used"),
        ("disarm", "", "rulings/#paralysation"),
        ("grab", "", "Strength, not given"),
        ("saving-throw", "group=monster", "published/#monster-saves"),
        ("armour-class", T + "pace=sprint", "2 worse"),
    ],
)
def test_the_working_says_why(name, query, words):
    assert words in rendered(ask(name, query))


def test_a_ruling_that_made_no_difference_is_not_cited():
    assert "rulings/" not in rendered(ask("to-hit", VETERAN))


def options(query):
    answer = ask("options", query)
    offered = [bar.label for block in answer.working if isinstance(block, Bars) for bar in block.bars]
    return answer, offered, {line.label: line.amount for line in answer.working[-1].lines}


def test_options_leads_with_the_strike_and_leaves_out_what_cannot_be_done():
    answer, offered, left_out = options(T + "target_group=monster&target_hd=5%2B2&target_size=large&target_natural=1")
    assert (answer.headline, answer.values["average_damage"]) == ("Strike: 10 or more", Fraction(91, 20))
    assert offered == ["Strike", "Wrestle", "Called shot", "Pull or trip", "Overbear", "Block"]
    assert left_out["Pin"] == left_out["Disarm"] == "The foe has no weapon."
    assert left_out["Shield-rush"] == "You have no shield."
    assert "Medium can be sapped" in left_out["Sap"]


def test_options_goes_by_the_weapon_and_shield_in_hand():
    _, offered, left_out = options("weapon=long-bow&shield=buckler")
    assert set(offered) == {"Strike", "Called shot", "Grab", "Shield-punch", "Parry", "Wrestle"}
    assert left_out["Shield-rush"] == "It takes a medium shield or larger."
    assert set(options("weapon=long-bow&shield=small")[1]) == {"Strike", "Called shot", "Grab", "Wrestle"}


def test_the_wording_of_the_saves_follows_the_paralysation_ruling(house):
    for book, save in ((None, "Resist"), (house('rulings.paralysation = "death"').book, "Death")):
        purposes = next(block for block in ask("saving-throw", "", book).working if block.title == "What each is for")
        assert [line.label for line in purposes.lines if "paralysis" in line.amount] == [save]
