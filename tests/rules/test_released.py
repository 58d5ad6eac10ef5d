"""All that a release answered, stored and took in house rules. `tools/record.py` records the answers and the keys."""

import json
import lzma
from collections import Counter
from pathlib import Path

import pytest

from calculators import InputError, calculate
from calculators.game.fight import attempts
from calculators.game.rates import can_be_thrown, only_shoots
from calculators.rules.files import standard_book
from publishing.house_rules.keys import SECTIONS, key_list
from tests.rules.cast import rules_of
from tests.rules.dm import Dm


def recorded(name):
    return json.loads(lzma.decompress(Path(__file__).with_name(f"{name}.json.xz").read_bytes()))


RELEASE, STORED = recorded("released-40ac502"), recorded("stored-40ac502")
FIGHTS = [*recorded("fights-e937653"), *STORED["fights"]]
TWO_HANDED = {key for key, row in standard_book().find("weapons").items() if row["two_handed"]}
ON_THE_BODY = (
    *("strike", "called_shot", "knockdown", "disarm", "expert_disarm", "grab", "pin", "trip", "sap", "unhorse"),
    *("shield_punch", "shield_rush"),
)


ALL_THAT_FOLLOWS = {
    "chance",
    "on_hit",
    "next",
    "result",
    "after_roll",
    "damage",
    "die",
    "errors",
    "effect",
    "initiative",
    "free_attack",
}
"""These results are gone or changed if a link has throws that the corrected rule no longer asks for."""


def of_the_attack_roll(name, inputs):
    """The results that rest on the number needed to hit."""
    if inputs.get("helpless"):
        return set()
    if name == "options":
        return {*ON_THE_BODY, "average_damage", "chance"}
    # A critical hit knocks down by itself.
    on_hit = {"on_hit"} if name == "knockdown" else set()
    thrown = {"after_roll", "result", "best_ac"} if inputs.get("roll") else set()
    return (
        {"need", "hit", "chance", "once", "holds", "self_falls", "critical", "average_damage", "drops"}
        | on_hit
        | thrown
    )


def shoots(weapon):
    return bool(weapon) and only_shoots(standard_book(), weapon)


def first_weapon(card):
    return next((card[f"weapon{slot}"] for slot in "1234" if card.get(f"weapon{slot}")), "")


def has_magic_or_skill(inputs):
    return inputs.get("weapon_magic", "0") != "0" or inputs.get("skill", "proficient") != "proficient"


# Each correction takes a calculator's name and its inputs, and returns the results that were wrong, if any were.


def whoever_is_unhorsed_is_mounted(name, inputs):
    if name == "options":
        return not inputs.get("target_mounted") and {"unhorse", "chance"}
    return name == "unhorse" and not inputs.get("target_mounted") and of_the_attack_roll(name, inputs)


def one_who_cannot_act_does_not_parry(name, inputs):
    if name == "armour-class":
        return inputs.get("parrying") and inputs.get("caught_surprised") and {"ac", "front"}
    cannot_act = inputs.get("target_is_stunned") or inputs.get("surprised")
    is_shot = name in ("to-hit", "knockdown") and inputs.get("attack") == "missile"
    is_met = inputs.get("facing", "front") == "front" and not is_shot and inputs.get("target_parry") != "0"
    return inputs.get("target_parrying") and cannot_act and is_met and of_the_attack_roll(name, inputs)


def a_shield_needs_a_free_hand(name, inputs):
    if name == "character":
        is_busy = first_weapon(inputs) in TWO_HANDED or inputs.get("two_weapons")
        return inputs.get("shield", "none") != "none" and is_busy and {"ac", "ac_missile"}
    found = set()
    is_met = inputs.get("facing") != "rear" and (
        inputs.get("target_parrying") or not inputs.get("target_shield_attack")
    )
    if inputs.get("target_shield", "none") != "none" and inputs.get("two_handed") and is_met:
        found |= of_the_attack_roll(name, inputs)
    if name == "options" and inputs.get("shield", "none") != "none" and inputs.get("weapon") in TWO_HANDED:
        found |= {"block", "parry"}
    return found


def a_monsters_strength_goes_by_its_size_and_hit_dice(name, inputs):
    if not any(inputs.get(f"{side}group") == "monster" and not inputs.get(f"{side}str") for side in ("", "target_")):
        return None
    return {
        "grab": inputs["rules"] == "classic" and {"on_hit", "chance", "after_roll"},
        "pin": {"break_free", "holds"},
        "options": inputs["rules"] == "classic" and {"grab", "chance"},
    }.get(name)


def bare_hands_have_no_weapons_bonus(name, inputs):
    return name == "options" and has_magic_or_skill(inputs) and {"grab", "overbear", "chance"}


def a_manoeuvre_by_hand_has_no_bonus_of_a_shot_or_a_throw(name, inputs):
    is_a_missile = inputs.get("attack") == "missile" or shoots(inputs.get("weapon"))
    by_hand = {"disarm", "expert_disarm", "pin", "trip", "sap", "unhorse", "parry", "block", "defensive_disarm"}
    return name == "options" and is_a_missile and has_magic_or_skill(inputs) and {*by_hand, "chance"}


def a_card_with_no_armour_chosen_is_unarmoured(name, inputs):
    is_bare = name == "character" and not any(inputs.get(key) for key in ("worn", "armour", "ac"))
    others = ("dex", "dex_adjustment", "shield", "ring", "cloak", "worn_magic", "modifier_ac")
    return is_bare and any(key.startswith(others) for key in inputs) and {"ac", "ac_missile", "ac_rear"}


def a_cards_rate_is_that_of_its_first_weapon(name, inputs):
    return name == "character" and shoots(first_weapon(inputs)) and {"rate"}


def a_ranger_with_a_typed_ac_is_asked_about_armour(name, inputs):
    is_typed = (inputs.get("ac") or inputs.get("armour")) and not inputs.get("worn")
    is_asked = name == "character" and inputs.get("ranger") and inputs.get("two_weapons") and is_typed
    return is_asked and {f"hit{slot}" for slot in "1234" if not inputs.get(f"bonus{slot}")}


def initiative_times_every_attack(name, inputs):
    has_more = inputs.get("two_weapons") or inputs.get("specialist") or shoots(inputs.get("weapon"))
    is_timed = name == "initiative" and inputs["rules"] == "tactics" and not inputs.get("casting_time")
    return is_timed and has_more and not inputs.get("attacks") and {"phases"}


def a_half_move_halves_shots_in_classic_too(name, inputs):
    weapon = inputs.get("weapon") or "long-sword"
    is_a_missile = shoots(weapon) or (inputs.get("thrown") and can_be_thrown(standard_book(), weapon))
    is_halved = name == "attacks" and inputs["rules"] == "classic" and inputs.get("half_move") and is_a_missile
    return is_halved and {"rate", "this_round", "next_round"}


def a_weapons_plus_does_not_hasten_what_is_done_without_it(name, inputs):
    is_by_hand = inputs.get("manoeuvre") == "grab" or (inputs.get("manoeuvre") and shoots(inputs.get("weapon")))
    return (
        name == "initiative"
        and is_by_hand
        and inputs.get("weapon_magic")
        and {"segment", "modifier", "chance", "together"}
    )


def a_blow_that_is_blocked_keeps_its_modifiers(name, inputs):
    keys = ("prone", "from_prone", "mounted", "target_mounted", "caught_surprised", "target_is_higher_ground")
    has_one = any(inputs.get(key) for key in (*keys, "is_stunned", "is_invisible", "is_off_balance"))
    return name == "options" and has_one and {"block"}


def two_handed_weapons_are_not_paired(name, inputs):
    is_paired = inputs.get("two_weapons") and any(inputs.get(f"weapon{slot}") in TWO_HANDED for slot in ("", *"1234"))
    figures = {f"{key}{slot}" for key in ("hit", "rate") for slot in ("", *"1234")}
    return is_paired and {*figures, "this_round", "next_round", "phases"}


def a_modifier_for_one_weapon_is_for_that_weapon_alone(name, inputs):
    is_limited = any(inputs.get(f"modifier_weapon{slot}") for slot in "123456") and not inputs.get("weapon2")
    return is_limited and {f"{key}{slot}" for key in ("hit", "damage", "damage_large") for slot in "1234"}


def a_classic_charge_or_spell_counts_as_its_page_says(name, inputs):
    if inputs["rules"] != "classic":
        return None
    if name == "armour-class":
        return (inputs.get("casting") or inputs.get("pace") == "charge") and {"ac", "front", "flank", "rear"}
    is_changed = inputs.get("charging") or inputs.get("target_casting") or inputs.get("target_pace") == "charge"
    return is_changed and of_the_attack_roll(name, inputs) | {"outcome", "result", "damage", "average_damage"}


def a_missile_gains_nothing_by_a_charge(name, inputs):
    is_a_missile = inputs.get("attack") == "missile" or shoots(inputs.get("weapon"))
    is_changed = name in ("to-hit", "knockdown", "options") and inputs.get("charging") and is_a_missile
    return is_changed and of_the_attack_roll(name, inputs)


def the_helpless_fail_every_check(name, inputs):
    by_a_check = {"grab", "pin", "trip", "shield_rush", "overbear"}
    if not inputs.get("helpless") or name.replace("-", "_") not in (*by_a_check, "options"):
        return None
    return {"options": by_a_check, "shield-rush": {"chance", "on_hit", "after_roll", "result"}}.get(
        name, {"break_free", "holds", "target_strength", "strength", "hit", "need", "target_need", *ALL_THAT_FOLLOWS}
    )


def a_punch_goes_by_its_table(name, inputs):
    is_a_punch = inputs.get("weapon") == "bare-hands" and name in ("to-hit", "knockdown", "options")
    return is_a_punch and {"average_damage", "drops", "next", "damage", "result", "after_roll"}


def haste_and_slow_move_the_phase(name, inputs):
    is_changed = any(inputs.get(f"{side}{key}") for side in ("", "target_") for key in ("hasted", "slowed"))
    return (
        name == "initiative"
        and inputs["rules"] == "tactics"
        and is_changed
        and {"phase", "phases", "chance", "together"}
    )


def a_sling_takes_no_strength(name, inputs):
    slots = [slot for slot in "1234" if name == "character" and inputs.get(f"weapon{slot}") == "sling"]
    return {f"{key}{slot}" for key in ("hit", "damage", "damage_large") for slot in slots}


def a_halfling_hurls_better(name, inputs):
    hurled = [slot for slot in "1234" if inputs.get(f"weapon{slot}") in ("sling", "dart")]
    return {f"hit{slot}" for slot in hurled if inputs.get("race") == "halfling"}


CORRECTIONS = (
    a_halfling_hurls_better,
    a_classic_charge_or_spell_counts_as_its_page_says,
    a_missile_gains_nothing_by_a_charge,
    the_helpless_fail_every_check,
    a_punch_goes_by_its_table,
    haste_and_slow_move_the_phase,
    a_sling_takes_no_strength,
    a_modifier_for_one_weapon_is_for_that_weapon_alone,
    a_weapons_plus_does_not_hasten_what_is_done_without_it,
    a_blow_that_is_blocked_keeps_its_modifiers,
    two_handed_weapons_are_not_paired,
    whoever_is_unhorsed_is_mounted,
    one_who_cannot_act_does_not_parry,
    a_shield_needs_a_free_hand,
    a_monsters_strength_goes_by_its_size_and_hit_dice,
    bare_hands_have_no_weapons_bonus,
    a_manoeuvre_by_hand_has_no_bonus_of_a_shot_or_a_throw,
    a_card_with_no_armour_chosen_is_unarmoured,
    a_cards_rate_is_that_of_its_first_weapon,
    a_ranger_with_a_typed_ac_is_asked_about_armour,
    initiative_times_every_attack,
    a_half_move_halves_shots_in_classic_too,
)


def results(name, inputs, book=None):
    try:
        return {"errors": [], **{key: str(value) for key, value in calculate(name, inputs, book).values.items()}}
    except InputError as error:
        return {"errors": sorted(error.fields)}


def test_released_results_stand(house):
    needed, held, recorded_in_all = set(), Counter(), 0
    for table in RELEASE["tables"]:
        book = house(table["house_rules"]).book
        for case in table["cases"]:
            name, inputs = case["calculator"], case["inputs"]
            was, now = {"errors": case.get("errors", []), **case.get("values", {})}, results(name, inputs, book)
            corrected = {correction: correction(name, inputs) or set() for correction in CORRECTIONS}
            standing = was.keys() - set().union(*corrected.values())
            assert {key: now.get(key) for key in standing} == {key: was[key] for key in standing}, (name, inputs)
            needed |= {each for each, keys in corrected.items() if any(now.get(key) != was.get(key) for key in keys)}
            held[name] += len(standing)
            recorded_in_all += len(was)
    assert needed == set(CORRECTIONS)
    assert len(held) == 26 and held.total() > 0.8 * recorded_in_all


def test_released_house_rule_keys_take_what_they_took():
    released = RELEASE["house_rule_keys"]
    groups = [group for section in SECTIONS for group in key_list(section)]
    now = {f"{group.heading}.{key}": group.expected for group in groups for key in group.standard}
    assert {key: now.get(key) for key in released} == released


@pytest.mark.parametrize("name", STORED["figures"])
def test_a_released_card_has_the_figures_that_it_had(name):
    saved = [json.loads(text)["inputs"] for key, text in STORED["storage"].items() if key.startswith("character:")]
    (card,) = [each for each in saved if each["name"] == name]
    # Wren's first weapon is a bow, and the headline rate is now that of the weapon in hand.
    was = STORED["figures"][name] | ({"rate": "2"} if name == "Wren" else {})
    assert results("character", card).items() >= was.items()


def replayed(fight):
    dm = Dm()
    for step in fight["steps"]:
        dm.takes(step)
    return dm.tap("")


@pytest.mark.parametrize("fight", FIGHTS)
def test_a_released_fight_opens_in_mid_attack_and_undoes_to_its_start(fight):
    dm = replayed(fight)
    for was in reversed(fight["seen"]):
        now = dm.tap("").fight
        creatures = [[each.name, each.hit_points, sorted(each.states)] for each in now.present]
        assert {"round": now.round, "acting": dm.acting if now.order else None, "creatures": creatures} == was
        dm.undo()
    assert dm.stored == {}


def test_the_fight_in_a_released_browsers_storage_opens_as_it_was_left():
    dm = Dm()
    dm.stored = json.loads(STORED["storage"]["fight"])["state"]
    assert {each.name: each.hit_points for each in dm.tap("").fight.present} == STORED["hit_points"]
    assert dm.acting == STORED["acting"]


@pytest.mark.parametrize("fight", STORED["fights"], ids=["classic", "tactics"])
def test_a_released_fight_with_spells_running_plays_on_until_each_has_run_out(fight):
    """Brann has hit a prone orc, and is about to throw damage: 1d8 + 7, and 1 for Prayer."""
    dm = replayed(fight).taps("throw 1")
    assert dm["Orc 3"].hit_points == 8 - 9

    # THAC0 14 against AC 6, with 4 for his sword and arm, and 1 each for Luck, Bless and Prayer. The orc is blinded.
    dm.ends_round().taps("initiative").passes_to("Brann").taps("aim {Orc 2}")
    assert attempts.procedure_of(dm.fight, rules_of(dm)).roll.need == 14 - (6 + 4) - 4 - 3

    running = {}
    while dm.fight.round <= 13:
        running |= {each.name or each.key: dm.fight.round for each in dm["Brann"].conditions}
        dm.ends_round().taps("initiative")
    assert running == {"Bless": 6, "Prayer": 10, "hasted": 12, "Protection from evil (priest)": 13}
    while dm.steps:
        dm.undo()
    assert dm.stored == {}


def test_a_spell_that_is_cast_again_takes_the_place_of_a_released_one():
    dm = replayed(STORED["fights"][0]).taps("throw 1").ends_round().taps("overrule use {Pia} bless {Wren}")
    assert [(each.key, each.until) for each in dm["Wren"].conditions] == [("blessed", 8)]
