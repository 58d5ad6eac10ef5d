"""Rules that a page states, as the fight applies them."""

import pytest

from calculators import calculate
from tests.asking import rendered, values
from tests.rules.cast import ac, blasts, gives, health, left, meet, offers, tactics, throws
from tests.rules.dm import Dm, card


def test_a_classic_charge_hits_harder_and_leaves_the_charger_open():
    dm = meet("Brann", "Gnoll", Brann="weapon1=heavy-lance").taps("announce {Brann} charge").rolls(Brann=1, Gnoll=9)
    # THAC0 14 against AC 5, with 2 for Strength and 2 for the charge. His AC of 3 loses Dexterity and 1 more.
    assert (dm.taps("aim {Gnoll}").needs, throws(dm, 5).screen["pad"]["dice"], ac(dm, "Brann")) == (5, 2, 5)


def test_a_classic_caster_has_no_dexterity_for_the_whole_round():
    dm = meet("Ilse", "Gnoll").taps("announce {Ilse} casting 1").rolls(Gnoll=9).passes_to("Gnoll")
    assert dm.taps("aim {Ilse}").needs == 9 and ac(dm.ends_round(), "Ilse") == 8


def in_a_melee(**changes):
    """Wren is aiming at a gnoll that Brann has just missed."""
    dm = meet("Brann", "Wren", "Gnoll", **changes).rolls(Brann=1, Wren=2, Gnoll=9)
    return dm.taps("aim {Gnoll}", "throw 1", "next_turn", "aim {Gnoll}")


@pytest.mark.parametrize(("size", "sides", "faces"), [("small", 3, [1]), ("medium", 2, [1]), ("huge", 5, [1, 2, 3, 4])])
def test_a_shot_into_a_melee_is_rolled_by_size(size, sides, faces):
    pad = in_a_melee(Gnoll=f"size={size}").screen["pad"]
    assert (pad["sides"], pad["faces"]) == (sides, faces)
    page = values("to-hit", f"attack=missile&target_size={size}&in_melee=M")
    assert page["on_target"] == f"{len(faces)}/{sides}"


def test_a_stray_shot_attacks_whoever_is_rolled_and_the_next_is_aimed_as_before():
    dm = throws(in_a_melee(), 2, 19, 3)
    assert (dm["Brann"].wounds, dm["Gnoll"].wounds, dm["Wren"].last_target) == (3, 0, dm["Gnoll"].id)


def test_a_shot_is_clear_by_one_tap_by_a_switch_or_once_the_melee_is_two_rounds_old(house):
    assert in_a_melee().taps("circumstance clear_shot").screen["pad"]["sides"] == 20
    dm = in_a_melee()
    dm.book = house("[rulings]\nstray_shots = false").book
    assert dm.tap("").screen["pad"]["sides"] == 20
    dm = in_a_melee()
    sides = [
        dm.ends_round().rolls(Wren=1, Brann=9, Gnoll=9).taps("aim {Gnoll}").screen["pad"]["sides"] for _ in range(2)
    ]
    assert sides == [2, 20]


def test_a_classic_cure_at_deaths_door_gives_one_point_and_a_day_without_spells_or_cures():
    dm = meet("Ilse", Ilse="power1=fireball").taps("set 1 -2", "heal 1 8")
    assert health(dm, "Ilse") == (1, {"prone", "weak-for-a-day"}) and dm["Ilse"].used == ("fireball",)
    assert "No cure helps" in dm.tap("heal 1 8").refusal
    assert (dm.taps("rest")["Ilse"].hit_points, dm["Ilse"].used, dm["Ilse"].has("weak-for-a-day")) == (2, (), False)


def test_heal_restores_all_but_the_spells_and_a_switch_lets_any_cure_count(house):
    dm = meet("Ilse", "Wren", Ilse="power1=fireball", Wren="power1=heal").taps("set 1 -2", "use 2 heal 1")
    assert (health(dm, "Ilse"), dm["Ilse"].used) == ((15, {"prone"}), ("fireball",))
    dm = Dm("Ilse", book=house("[rulings]\ncures_in_full = true").book).taps("set 1 -2", "heal 1 8")
    assert health(dm, "Ilse") == (6, {"prone"})


def test_in_tactics_nobody_bleeds_at_exactly_0_and_a_cure_from_below_leaves_one_helpless():
    dm = tactics("Ilse", "Wren", "Gnoll").taps("set 1 0", "set 2 -2", "initiative").ends_round()
    assert [health(dm, name) for name in ("Ilse", "Wren")] == [(0, {"unconscious"}), (-3, {"dying"})]
    dm.taps("heal 1 8", "heal 2 8")
    assert [health(dm, name) for name in ("Ilse", "Wren")] == [(8, {"prone"}), (5, {"prone", "helpless-for-a-day"})]


@pytest.mark.parametrize(("rest", "points"), [("rest", 21), ("rest bed", 23), ("rest full", 52), ("rest turn", 20)])
def test_each_rest_heals_its_own_amount(rest, points):
    assert meet("Brann").taps("set 1 20", rest)["Brann"].hit_points == points


def drained(times, **changes):
    dm = meet("Brann", "Orc", Orc="routine=1&power1=energy-drain", **changes)
    for _ in range(times):
        dm.rolls(Brann=9, Orc=1).taps("aim {Brann}", "throw 20").ends_round()
    return dm


def test_a_drain_takes_effect_at_once_and_can_be_undone():
    dm = drained(1)
    assert (dm["Brann"].max_hit_points, dm["Brann"].hit_points, dm["Brann"].card["level"]) == (45, 44, "7")
    assert dm.rolls(Brann=1, Orc=9).taps("aim {Orc}").needs == 15 - 6 - 2 and left(dm, "Brann") == 1
    assert dm.taps("relieve {Brann} 0")["Brann"].max_hit_points == 52


def test_a_drain_leaves_level_0_and_then_kills():
    assert [health(drained(times, Brann="level=1&hp=10"), "Brann") for times in (1, 2)] == [
        (9, {"drained"}),
        (0, {"dead"}),
    ]


def test_a_drain_takes_the_highest_class_a_typed_thac0_and_the_highest_spells():
    both = {"level": "3", "group2": "cleric", "level2": "4", "thac0": "15", "conditions": "drained"}
    assert calculate("character", both).values["death"] == 10
    assert calculate("character", {"level": "7", "thac0": "10", "conditions": "drained"}).values["thac0"] == 11
    dm = gives(meet("Ilse", Ilse="level=5&power1=fireball&power2=web"), "Ilse", "drained")
    assert "no longer of a level" in dm.tap("ready 1 fireball").refusal and not dm.tap("ready 1 web").refusal


@pytest.mark.parametrize(("damage", "states"), [(49, set()), (50, {"dead"})])
def test_fifty_points_from_one_attack_call_for_a_death_save(damage, states):
    hit = meet("Cora", "Orc").rolls(Cora=9, Orc=1).taps("aim {Cora}", f"damage {damage}")
    for dm in (hit, blasts(meet("Cora", "Orc"), "Cora", save="", damage=str(damage))):
        assert (throws(dm, 1) if dm.screen["pad"] else dm)["Cora"].states == states


def test_dexterity_counts_for_surprise_and_the_free_round_allows_no_spells():
    dm = meet("Brann", "Wren", "Gnoll").tap("surprise", party="3", foe="9")
    assert [dm[name].has("surprised") for name in ("Brann", "Wren")] == [True, False]
    assert (values("surprise", "dex=17")["need"], values("surprise")["chance"]) == ("2", "7/10")
    for rules, refusal in (("classic", "No spell"), ("tactics", "")):
        dm = meet("Ilse", "Gnoll", rules=rules, Ilse="power1=fireball").taps("surprise foe")
        assert dm.tap("ready 1 fireball").refusal[:8] == refusal


@pytest.mark.parametrize(("weapon", "dice"), [("spear", 2), ("long-sword", 1)])
def test_only_a_spear_is_set_against_a_charge_and_that_needs_no_switch(weapon, dice):
    guard = tactics("Dara", "Gnoll", Dara=f"weapon1={weapon}").taps("announce 1 guard", "announce 2 charge")
    guard.rolls(Dara=9, Gnoll=1).taps("aim 1")
    waiting = gives(meet("Dara", "Gnoll", Dara=f"weapon1={weapon}"), "Dara", "set_for_charge").taps("announce 2 charge")
    for dm in (guard, waiting.rolls(Dara=1, Gnoll=9).taps("aim 2")):
        assert offers(dm, "circumstance braced") == (dice == 2) and throws(dm, 15).screen["pad"]["dice"] == dice


@pytest.mark.parametrize(("weapon", "first"), [("long-sword", "Brann"), ("halberd", "Gnoll"), ("long-bow", "Gnoll")])
def test_a_guard_strikes_one_who_walks_up_unless_outreached(weapon, first):
    dm = tactics("Brann", "Gnoll", Gnoll=f"weapon1={weapon}").taps("announce 1 guard").rolls(Brann=9, Gnoll=1)
    assert dm.taps("aim 1").acting == first


def test_a_guard_is_offered_no_free_attack_on_the_one_who_charges_her():
    dm = tactics("Dara", "Gnoll").taps("announce 1 guard", "announce 2 charge").rolls(Dara=9, Gnoll=1)
    assert not offers(dm.taps("aim 1", "throw 1", "next_turn"), "free_attack 1 2")


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_picking_up_a_weapon_costs_an_attack_in_a_round_or_before_it(rules):
    def disarmed():
        return gives(meet("Brann", "Gnoll", rules=rules).rolls(Brann=1, Gnoll=9), "Gnoll", "disarmed")

    assert left(disarmed().taps("take_up 2 1"), "Gnoll") == 0
    assert left(disarmed().ends_round().taps("take_up 2 1", "initiative"), "Gnoll") == 0


def test_a_grabbed_weapon_is_not_on_the_ground_and_an_unnamed_one_is():
    dm = throws(meet("Brann", "Gnoll").rolls(Brann=1, Gnoll=9).taps("aim 2", "manoeuvre grab"), 20, 18, 20)
    assert "in the hands of a foe" in dm.tap("take_up 2 1").refusal
    dm = Dm().brings(card("Brann"), card("Bandit", "group=monster&hd=1&hp=5&armed=1")).rolls(Brann=9, Bandit=1)
    assert "Pick up its weapon" in gives(dm, "Bandit", "disarmed").text and not dm.taps("take_up 2")["Bandit"].states


def fists(manoeuvre, **changes):
    """Pell has Strength 16, so +1 to damage and nothing to hit."""
    return meet("Pell", "Gnoll", **changes).rolls(Pell=1, Gnoll=9).taps("aim 2", f"manoeuvre {manoeuvre}")


@pytest.mark.parametrize(("face", "damage", "stun"), [(13, 3, 9), (16, 2, 2), (19, 1, 1), (20, 3, 10)])
def test_a_punch_is_read_from_its_table_and_may_stun(face, damage, stun):
    dm = throws(fists("strike"), face)
    assert dm.screen["pad"]["faces"] == list(range(1, stun + 1))
    assert (throws(dm, 1, 4)["Gnoll"].hit_points, dm["Gnoll"].conditions[0][:2]) == (16 - damage, ("stunned", 5))


def test_a_wrestlers_hold_hurts_more_each_round_until_a_weapon_breaks_it():
    dm, wounds = throws(fists("wrestle"), 15), []
    for _ in range(2):
        wounds.append(dm["Gnoll"].wounds)
        dm.ends_round().rolls(Pell=1, Gnoll=9).taps("roll_all")
    assert [*wounds, dm["Gnoll"].wounds] == [2, 2 + 3, 2 + 3 + 4]
    assert not throws(dm.taps("next_turn", "aim 1"), 19, 1)["Gnoll"].has("in-a-hold")
    assert [fists("wrestle", Pell=f"worn={worn}").needs for worn in ("leather", "chain-mail", "full-plate")] == [
        13,
        15,
        20,
    ]


def test_a_pin_ties_up_only_the_weapons_involved():
    dm = throws(meet("Cora", "Gnoll").rolls(Cora=1, Gnoll=9).taps("aim 2", "manoeuvre pin"), 19, 20)
    assert dm["Gnoll"].has("pinned") and "tied up" not in dm.text and "Overruled" not in str(throws(dm, 1).log)
    assert "tied up" in dm.passes_to("Gnoll").taps("next_turn").text


def held_down(*others):
    dm = gives(tactics("Cora", *others), "Cora", "prone").rolls(Cora=9, **{others[0].replace("Orcs", "Orc_1"): 1})
    while dm.acting == "Cora":
        dm.taps("next_turn")
    return dm.taps("aim 1", "manoeuvre overbear")


@pytest.mark.parametrize(("slot", "is_allowed"), [("1", False), ("2", True)])
def test_the_grappled_can_use_a_small_weapon(slot, is_allowed):
    dm = throws(held_down("Troll"), 19, 18, 20).ends_round().taps(f"take_up 1 {slot}").rolls(Cora=1, Troll=9)
    assert ("cannot use" not in dm.passes_to("Cora").taps("aim 2", "manoeuvre strike").text) == is_allowed


def test_a_group_overbears_and_holds_with_its_largest():
    wolf = card("Wolf", "group=monster&hd=3&hp=15&size=small&routine=2d4")
    dm = Dm(rules="tactics").brings(card("Brann"), wolf, card("Ogre")).rolls(Brann=9, Wolf=1)
    throws(dm.taps("aim 1", "manoeuvre overbear", "circumstance attackers 2"), 19, 5)
    assert "5, cannot fail" in dm.text and "Difference in size +4, 1 more attacker +1" in dm.text
    dm = throws(held_down("Orcs").taps("circumstance attackers 3"), 19, 10, 20).passes_to("Cora").taps("aim 2")
    # One orc has Strength 11, and each of the other two adds 1.
    assert throws(dm, 1).screen["pad"]["faces"][-1] == 13 and not dm.taps("throw 20").fight.holders(1)


@pytest.mark.parametrize(
    ("condition", "order"),
    [("hasted", [("Brann", 0), ("Gnoll", 2), ("Brann", 4)]), ("slowed", [("Gnoll", 2), ("Brann", 4)])],
)
def test_haste_and_slow_move_a_phase_by_two(condition, order):
    dm = gives(tactics("Brann", "Gnoll", Brann="level=6"), "Brann", condition).rolls(Brann=9, Gnoll=1)
    assert [each[:2] for each in dm.order] == order


def test_the_hasted_are_first_within_a_phase():
    dm = gives(tactics("Hask", "Nim", Nim="size=small&weapon1=dagger"), "Hask", "hasted").rolls(Hask=10, Nim=1)
    assert [each[:2] for each in dm.order[:2]] == [("Hask", 1), ("Nim", 1)]


@pytest.mark.parametrize("condition", ["helpless", "stuck"])
def test_one_who_cannot_dodge_makes_a_resist_save(condition):
    dm = blasts(gives(meet("Wren"), "Wren", condition), "Wren", save="reflex", damage="6")
    assert dm.needs == 15 and "Resist save" in dm.text


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_a_grab_from_a_sleeper_needs_no_die(rules):
    dm = gives(meet("Brann", "Gnoll", rules=rules), "Gnoll", "helpless").rolls(Brann=1, Gnoll=9)
    assert dm.taps("aim 2", "manoeuvre grab").screen["pad"] is None and dm.taps("roll_all")["Gnoll"].has("disarmed")


def test_a_routed_foe_gives_a_free_attack_at_its_rear_in_that_round_only():
    dm = meet("Brann", "Orc", Orc="morale=11").rolls(Brann=1, Orc=9).taps("morale 2", "throw 20")
    assert offers(dm, "free_attack 1 2") and dm.taps("free_attack 1 2").needs == 14 - 6 - 2 - 2
    assert not offers(throws(dm, 1), "free_attack 1 2") and not offers(
        dm.ends_round().taps("initiative"), "free_attack 1 2"
    )


@pytest.mark.parametrize(("skill", "draws"), [("proficient", True), ("specialised", False)])
def test_bare_hands_on_a_card_draw_a_free_attack_unless_specialised(skill, draws):
    dm = tactics("Pell", "Gnoll", Pell=f"weapon1=bare-hands&skill1={skill}").rolls(Pell=1, Gnoll=9).taps("aim 2")
    assert offers(dm, "free_attack 2 1") == draws and dm.taps("overrule free_attack 2 1").needs == 11 - 4 * draws


def test_in_tactics_standing_after_a_trip_is_a_full_move():
    dm = throws(tactics("Brann", "Gnoll").rolls(Brann=1, Gnoll=9).taps("aim 2", "manoeuvre trip"), 19, 1).passes_to(
        "Gnoll"
    )
    assert not offers(dm, "stand 1") and "a full move" in dm.text
    assert (dm.taps("stand 0")["Gnoll"].states, left(dm, "Gnoll")) == (set(), 0)


def test_point_blank_is_for_a_specialist_and_a_weapon_can_be_cursed():
    bow = "weapon=long-bow&range=point-blank&skill="
    assert [values("to-hit", bow + skill)["need"] for skill in ("specialised", "proficient")] == ["8", "10"]
    cursed = calculate("character", {"weapon1": "long-sword", "weapon_magic1": "-1"})
    assert (cursed.values["hit1"], cursed.values["damage1"]) == (-1, "1d8-1") and "Long sword −1" in rendered(cursed)
    assert values("initiative", "rules=tactics&weapon_magic=-1")["phase"] == "average"


def test_a_foe_that_is_immune_to_prone_is_never_knocked_down():
    dm = throws(tactics("Brann", "Gnoll", Gnoll="immune=prone").rolls(Brann=1, Gnoll=9).taps("aim 2"), 10, 1)
    assert dm.screen["pad"] is None and dm["Gnoll"].wounds == 5


def throwing(**changes):
    return meet("Cora", "Troll", **changes).taps("take_up 1 2 1").rolls(Cora=1, Troll=9).taps("aim 2", "throw 1")


def test_a_thrown_weapon_is_gone_unless_there_are_more():
    dm = throwing()
    assert dm["Cora"].hands.dropped == ("2",) and "Has another dagger" in dm.taps("next_turn").passes_to("Cora").text
    dm.taps("tell 1 spares2 yes", "aim 2", "throw 1")
    assert (dm["Cora"].hands.held, left(dm, "Cora")) == (("2", "", True), 2)
    dm = throwing(Cora="ammunition2=2")
    assert not dm["Cora"].hands.dropped
    assert dm.taps("next_turn").passes_to("Cora").taps("throw 1")["Cora"].hands.dropped == ("2",)
    assert dm.taps("end")["Cora"].used == ()


def test_arrows_run_out_and_a_rest_does_not_bring_them_back():
    dm = meet("Wren", "Troll", Wren="ammunition1=1").rolls(Wren=1, Troll=9).taps("aim 2", "throw 1", "next_turn")
    assert "none left" in dm.passes_to("Wren").text and dm.taps("end", "rest")["Wren"].used == ("ammunition1",)
