"""What each spell and power does once it has landed, whom it can touch, and how long it lasts."""

import pytest

from calculators import calculate, forecast, read_stat_blocks
from calculators.rules.files import standard_book
from calculators.views.paste_preview import preview
from tests.rules.cast import MORE, gives, health, left, meet, offers, throws
from tests.rules.dm import Dm, card

MAGE, PRIEST = (
    "group=mage&level=9&hp=30&dex=16&race=human&weapon1=dagger",
    "group=cleric&level=9&hp=50&race=human&weapon1=club",
)
FOES = MORE | {
    "Ogre": "group=monster&hd=4%2B1&ac=5&hp=19&size=large&routine=1d10",
    "Wolf": "group=monster&hd=3&ac=7&hp=15&size=small&routine=2d4",
    "Orcs": "group=monster&hd=1&ac=6&hp=8&count=11&routine=1d8&armed=1",
}
PLAIN = "group=monster&hd=2&ac=7&hp=20&routine=1d6"


def caster(spells, *foes, of=MAGE):
    """The caster is 1, Brann is 2, and the foes follow."""
    powers = "".join(f"&power{slot}={key}" for slot, key in enumerate(spells.split(), 1))
    return Dm().brings(card("Mia", of + powers), card("Brann"), *(card(name, FOES.get(name, PLAIN)) for name in foes))


def first_to_act(dm, name):
    """Begin a round in which this one is first."""
    return dm.taps(
        *(f"die {each.id} {1 if each.name == name else 9}" for each in reversed(dm.fight.present)),
        f"die {{{name}}} 1",
        "initiative",
    )


def needed(dm, attacker, target):
    return first_to_act(dm, attacker).taps(f"aim {{{target}}}").needs


@pytest.mark.parametrize(("spell", "of"), [("web", MAGE), ("entangle", PRIEST), ("charm-person", MAGE)])
def test_one_who_is_stuck_or_charmed_does_not_act_and_counts_as_overcome(spell, of):
    dm = first_to_act(caster(spell, "Gnoll", of=of).taps(f"use 1 {spell} 3", "throw 1"), "Gnoll")
    assert dm.acting != "Gnoll" and "End fight" in dm.text and dm.taps("end").notes.summary.xp > 0


def test_the_strong_break_out_of_a_web_in_a_round():
    dm = first_to_act(caster("web", "Ogre").taps("use 1 web 3", "throw 1"), "Ogre")
    assert dm.acting != "Ogre" and first_to_act(dm.ends_round(), "Ogre").acting == "Ogre"


def test_a_charm_is_harder_after_a_wound_and_ends_with_an_attack():
    dm = caster("charm-person", "Gnoll").taps("hit_points 3 4", "use 1 charm-person 3")
    assert dm.needs == 17 - 4
    assert not first_to_act(throws(dm, 1), "Brann").taps("aim 3", "throw 1")["Gnoll"].has("charmed")


def test_web_and_charm_now_win_a_forecast():
    def wins(spell):
        return forecast(
            [card("Mia", f"group=mage&level=5&hp=12&power1={spell}")], [card("Gnoll", FOES["Gnoll"])], fights=60
        ).wins

    assert min(wins("web"), wins("charm-person")) > 0.6 > 0.2 > wins("blur")


@pytest.mark.parametrize(
    ("face", "states", "later"),
    [
        (1, {"wandering-off"}, {"wandering-off"}),
        (2, {"confused", "standing-confused"}, {"confused"}),
        (6, {"confused", "standing-confused"}, {"confused"}),
        (7, {"confused", "attacking-nearest"}, {"confused"}),
        (9, {"confused", "attacking-nearest"}, {"confused"}),
        (10, {"confused"}, {"confused"}),
    ],
)
def test_the_confused_throw_a_d10_each_round(face, states, later):
    dm = first_to_act(caster("confusion", "Gnoll").taps("use 1 confusion 3", "throw 1"), "Gnoll")
    assert dm.screen["pad"]["sides"] == 10 and throws(dm, face)["Gnoll"].states == states
    assert offers(dm, "aim 2") == (face > 6) and dm.ends_round()["Gnoll"].states == later


@pytest.mark.parametrize(
    ("spell", "ticked", "face", "reached"), [("hold-person-wizard", 4, 2, 2), ("confusion", 11, 1, 10)]
)
def test_a_die_says_how_many_are_reached(spell, ticked, face, reached):
    dm = caster(spell, "Orcs").taps(f"use 1 {spell} {' '.join(map(str, range(3, 3 + ticked)))}")
    assert dm.screen["pad"]["sides"] == 4
    assert len([each for each in throws(dm, face, *[1] * reached).fight.present if each.conditions]) == reached
    assert ("All " in first_to_act(dm, "Orc 1").text) == (spell != "confusion")


def pasted(text):
    return preview(standard_book(), text, {})["cards"]


@pytest.mark.parametrize(
    ("block", "attack"),
    [
        ("Giant scorpion: AC 3; HD 5+5; #AT 3; Dmg 1-10/1-10/1-4; SA poison sting (type F)", "3"),
        ("Wyvern: AC 3; HD 7+7; #AT 2; Dmg 2-16/1-6; SA poison (type F)", "2"),
        ("Lurker: AC 3; HD 5; #AT 3; Dmg 1-3/1-3/1-6; SA poison bite (type F)", "3"),
    ],
)
def test_a_poison_follows_only_its_own_attack(block, attack):
    (beast,) = pasted(block)
    dm = Dm().brings(card("Brann", "level=7&hp=200"), beast | {"name": "Beast"}).rolls(Brann=9, Beast=1).taps("aim 1")
    poisoned = [bool(dm.taps("damage 1").fight.pending.targets) for _ in range(int(attack))]
    assert poisoned == [False] * (int(attack) - 1) + [True]


def test_the_reader_asks_which_attack_carries_a_poison_that_it_cannot_place():
    (read,) = read_stat_blocks("Lurker: AC 3; HD 5; #AT 2; Dmg 1-4/1-6; SA poison (type F)")
    assert list(read.questions) == ["power_attack1"]


def test_a_wounded_sleeper_loses_its_turn_and_is_prone():
    dm = (
        caster("sleep", "Gnoll")
        .taps("use 1 sleep 3", "throw 8")
        .rolls(Brann=3, Mia=4, Gnoll=7)
        .taps("aim 3", "damage 1")
    )
    assert dm["Gnoll"].states == {"prone", "waking-up"} and dm.taps("next_turn", "next_turn").fight.round == 2
    assert dm["Gnoll"].states == {"prone"}


def test_sleep_and_a_hold_each_run_their_own_course():
    dm = caster("hold-person-wizard sleep", "Gnoll").taps(
        "use 1 hold-person-wizard 3", "throw 1", "use 1 sleep 3", "throw 8"
    )
    assert [each.kind for each in dm.taps("hit_points 3 1")["Gnoll"].conditions if each.key == "helpless"] == ["hold"]


@pytest.mark.parametrize(("spell", "need"), [("invisibility", 16), ("improved-invisibility", 20)])
def test_plain_invisibility_ends_with_an_attack(spell, need):
    dm = first_to_act(caster(spell, "Gnoll").taps(f"use 1 {spell} 2"), "Brann").taps("aim 3", "throw 1")
    assert dm.passes_to("Gnoll").taps("aim 2").needs == need


def test_bless_misses_those_in_melee_and_helps_against_fear():
    dm = first_to_act(caster("bless", "Gnoll", of=PRIEST), "Brann").taps("aim 3", "throw 1").ends_round()
    assert 'name="target_2" value="1" data' in dm.opens("power 1 bless").html
    dm.taps("use 1 bless 1 2")
    assert [dm[name].has("blessed") for name in ("Mia", "Brann")] == [True, False]
    assert dm.tap("many", save="willpower", kind="fear", target_1="1").needs == 12 - 1
    assert dm.taps("cancel", "save 1 willpower").needs == 12


def test_blur_is_stronger_against_the_first_attack_and_helps_against_magic():
    dm = caster("blur", "Gnoll").taps("use 1 blur 1")
    assert needed(dm, "Gnoll", "Mia") == 15 and needed(throws(dm, 1).ends_round(), "Gnoll", "Mia") == 13
    assert dm.taps("save 1 magic").needs == 8


@pytest.mark.parametrize(("light", "need"), [("clear", 10), ("twilight", 11), ("full-moon", 11)])
def test_faerie_fire_shows_the_invisible_and_counts_double_in_the_dark(light, need):
    dm = gives(caster("faerie-fire", "Gnoll", of=PRIEST), "Gnoll", "invisible").taps(
        "use 1 faerie-fire 3", f"scene light {light}"
    )
    assert needed(dm, "Mia", "Gnoll") == need


def test_glitterdust_shows_the_invisible_even_after_a_save():
    dm = gives(caster("glitterdust", "Gnoll"), "Gnoll", "invisible").taps("use 1 glitterdust 3", "throw 20", "throw 1")
    assert needed(dm, "Mia", "Gnoll") == 13


def test_a_shocking_grasp_stays_until_it_lands():
    dm = caster("shocking-grasp", "Gnoll").taps("use 1 shocking-grasp 3", "throw 1", "ready 1 shocking-grasp")
    assert not first_to_act(dm, "Mia")["Mia"].has("casting")
    assert dm.taps("use 1 shocking-grasp 3", "throw 20", "throw 1")["Gnoll"].wounds == 10
    assert "no use" in dm.ends_round().tap("ready 1 shocking-grasp").refusal


def test_a_chill_touch_lasts_takes_strength_and_routs_the_undead():
    dm = caster("chill-touch", "Gnoll", "Skeleton")
    for who in (2, 3, 3):
        dm.taps(f"use 1 chill-touch {who}", "throw 20", "throw 1", "throw 1")
    assert health(dm.taps("use 1 chill-touch 4", "throw 20", "throw 1", "throw 2"), "Skeleton") == (20, {"fleeing"})
    assert [each.until for each in dm["Gnoll"].conditions] == [60, 120] and dm["Skeleton"].conditions[0].until == 11
    # Strength 17 has +1 to hit where 18/76 had +2. The gnoll has no score, and loses 1 for two touches.
    assert needed(dm, "Brann", "Gnoll") == 8 and needed(dm.ends_round(), "Gnoll", "Mia") == 12


def test_retching_lasts_while_inside_the_cloud_and_then_for_its_die():
    dm = caster("stinking-cloud", "Gnoll").taps("use 1 stinking-cloud 3", "throw 1", "throw 2")
    assert dm["Gnoll"].conditions[0].until == 9 + 3 and offers(dm.opens("creature 3"), "step_out 3 0")
    assert dm.taps("step_out 3 0")["Gnoll"].conditions[0].until == 3


@pytest.mark.parametrize(("face", "states"), [(55, {"fleeing", "disarmed"}), (56, {"fleeing"})])
def test_one_who_is_frightened_may_drop_its_weapon(face, states):
    assert caster("fear", "Gnoll").taps("use 1 fear 3", "throw 1", f"throw {face}")["Gnoll"].states == states
    assert not caster("fear", "Wolf").taps("use 1 fear 3", "throw 1").fight.pending.targets


def poisoned(letter, *faces):
    dm = meet("Brann", "Orc", Orc=f"routine=1&power1=poison-{letter}").rolls(Brann=9, Orc=1)
    return throws(dm.taps("aim 1"), 20, 1, *faces).taps("end")


def test_poison_o_paralyses_for_hours_after_the_fight():
    dm = poisoned("o", 2, 5).taps("rest turn")
    assert dm["Brann"].states == {"helpless"} and "Paralysed" in dm.text and not dm.taps("rest")["Brann"].states


def test_poison_p_halves_scores_and_stops_healing_for_days():
    dm = poisoned("p", 2, 1).taps("rest").brings(card("Ogre"))
    assert (health(dm, "Brann"), needed(dm, "Brann", "Ogre")) == ((51, {"weakened"}), 14 - 5)
    assert health(dm.taps("end", "rest", "rest"), "Brann") == (52, set())


def test_a_swallowed_poison_does_its_full_harm():
    dm = meet("Brann", "Orc", Orc="power1=poison-j&power_when1=action").taps("use 2 poison-j 1", "throw 1", "throw 1")
    assert dm["Brann"].conditions[0].brings == "dead"


def test_slow_on_the_hasted_only_ends_the_haste():
    assert not gives(caster("slow", "Gnoll"), "Gnoll", "hasted").taps("use 1 slow 3")["Gnoll"].states


def test_a_cure_in_melee_needs_a_hit_on_ac_10():
    dm = first_to_act(caster("cure-light-wounds", "Gnoll", of=PRIEST), "Brann").taps("aim 3", "throw 1").ends_round()
    assert dm.taps("set 2 20", "use 1 cure-light-wounds 2").needs == 16 - 10
    assert (throws(dm, 5)["Brann"].hit_points, dm["Mia"].used) == (20, ("cure-light-wounds",))


@pytest.mark.parametrize(
    ("name", "row"),
    [
        *(("Ju-ju zombie", "spectre"), ("Giant skeleton", "mummy"), ("Skeleton archers", "skeleton")),
        *(("Ghoul leader", "ghoul"), ("Zombie, monster", "other"), ("Wraith of the crypt", "wraith")),
        *(("Skeleton guards", "skeleton"), ("Vampire bat", ""), ("Shadow dragon", ""), ("Orc chief", "")),
    ],
)
def test_a_pasted_name_suggests_what_is_undead_in_plain_view(name, row):
    shown = preview(standard_book(), f"{name}: AC 6; HD 4; Dmg 1-6", {})
    assert (shown["cards"][0].get("undead", ""), 'name="0.undead"' in shown["html"]) == (row, bool(row))


@pytest.mark.parametrize(("answer", "states"), [("skeleton", set()), ("no", {"helpless"})])
def test_the_fight_asks_once_what_a_stored_card_leaves_open(answer, states):
    dm = caster("sleep sleep").brings(card("Skeleton archers", f"{PLAIN}&count=2")).taps("use 1 sleep 3")
    assert (
        "Is Skeleton archer undead?" in dm.text and offers(dm, "tell 3 undead skeleton") and dm.tap("throw 8").refusal
    )
    dm.taps(f"tell 3 undead {answer}", *["throw 8"] * bool(states))
    assert dm["Skeleton archer 1"].states == states and "?" not in dm.tap("use 1 sleep 4").text


def test_a_panel_corrects_what_a_creature_is():
    dm = caster("sleep", "Shadow").opens("creature 3")
    assert "What it is: undead, evil" in dm.text and "immune" in dm.tap("use 1 sleep 3").refusal
    assert dm.taps("tell 3 undead no", "use 1 sleep 3", "throw 8")["Shadow"].has("helpless")


@pytest.mark.parametrize(
    ("spell", "foe"),
    [
        *(("hold-person-wizard", "Wolf"), ("charm-person", "Wolf"), ("cone-of-cold", "Zombie")),
        *(("stinking-cloud", "Skeleton"), ("hold-monster", "Skeleton")),
    ],
)
def test_who_is_immune(spell, foe):
    assert "immune" in caster(spell, foe).tap(f"use 1 {spell} 3").refusal


@pytest.mark.parametrize(
    ("foe", "answer", "need"), [("Wolf", "", 14), ("Gnoll", "", 18), ("Thing", "yes", 18), ("Thing", "no", 16)]
)
def test_two_wards_against_evil_count_once_and_only_against_evil(foe, answer, need):
    dm = caster("protection-from-evil-priest protection-from-evil-wizard", foe)
    first_to_act(dm.taps("use 1 protection-from-evil-priest 2", "use 1 protection-from-evil-wizard 2"), foe).taps(
        "aim 2"
    )
    assert (f"Is {foe} evil?" in dm.text) == bool(answer)
    assert dm.taps(*[f"tell 3 evil {answer}"] * bool(answer)).needs == need


@pytest.mark.parametrize(("race", "asked_for"), [("elf", None), ("half-elf", 20), ("dwarf", 20)])
def test_only_an_elf_is_immune_to_a_ghoul(race, asked_for):
    dm = meet("Brann", "Orc", Brann=f"race={race}", Orc="routine=1&power1=ghoul-touch").rolls(Brann=9, Orc=1)
    pad = dm.taps("aim 1", "throw 20").screen["pad"]
    assert (pad and pad["sides"]) == asked_for


@pytest.mark.parametrize(("race", "percent"), [("elf", 90), ("half-elf", 30)])
def test_elves_resist_sleep(race, percent):
    dm = caster("sleep").brings(card("Scout", f"level=1&hp=5&camp=foe&race={race}")).taps("use 1 sleep 3", "throw 8")
    assert dm.screen["pad"]["faces"][-1] == percent


def test_an_evil_priest_commands_the_undead():
    dm = caster("", "Skeleton", of=f"{PRIEST}&kinds=person,evil").taps("use 1 turning 3", "throw 2")
    assert [each.name for each in dm["Skeleton"].conditions] == ["Commanded"]


def test_a_timed_effect_outlasts_a_shorter_fight_and_ends_with_a_rest():
    dm = caster("haste", "Gnoll").taps("use 1 haste 2").tap("afflict 2", condition="slippery", rounds="300")
    for _ in range(2):
        dm.taps("initiative").ends_round()
    assert [each.until for each in dm.taps("end")["Brann"].conditions] == [10, 298]
    assert [each.until for each in dm.taps("rest turn")["Brann"].conditions] == [288]
    assert (dm.taps("rest")["Brann"].conditions, dm["Mia"].used) == ((), ())


def test_a_shorter_casting_does_not_cut_a_longer_one_short():
    dm = caster("haste", "Gnoll").brings(card("Novice", "group=mage&level=5&hp=9&power1=haste"))
    assert [each.until for each in dm.taps("use 1 haste 2", "use 4 haste 2")["Brann"].conditions] == [12]


def test_a_power_with_no_figures_says_so_and_changes_nothing():
    dm = first_to_act(caster("Levitate", "Gnoll").taps("ready 1 power1"), "Mia")
    assert "the DM decides" in dm.text and "no figure changes" in dm.taps("cast 1 power1 1").log[-1]
    assert left(dm, "Mia") == 0 and not dm["Mia"].wounds


def against_a_paste(text, *party):
    (block,) = read_stat_blocks(text)
    return Dm().brings(*party, block.inputs | block.asides)


def test_a_large_person_can_be_held():
    dm = against_a_paste("Gnoll: AC 5; HD 2; hp 9; Dmg 2-8; SZ L", card("Pia", PRIEST + "&power1=hold-person-priest"))
    assert dm.taps("use 1 hold-person-priest 2", "throw 1")["Gnoll"].has("helpless")


@pytest.mark.parametrize(
    ("foe", "weapon", "damage"),
    [
        ("Skeleton:", "long-sword", 2),
        ("Skeleton:", "club", 5),
        ("Bone golem: SD half damage from edged weapons;", "long-sword", 2),
        ("Wraith:", "long-sword&silver1=1", 2),
        ("Wraith:", "long-sword&weapon_magic1=1", 6),
        ("Mummy:", "club&weapon_magic1=1", 3),
    ],
)
def test_some_foes_take_half_damage(foe, weapon, damage):
    hero = card("Al", f"hp=9&weapon1={weapon}")
    dm = first_to_act(against_a_paste(f"{foe} AC 7; HD 5; hp 30; Dmg 1-6", hero), "Al").taps(
        "aim 2", "throw 19", "throw 5"
    )
    foe = dm.fight.fighters[2]
    assert (
        foe.wounds
        == damage
        == calculate("to-hit", {"roll": "19", "then": "5"}, you=hero, foe=foe.card).values["damage"]
    )


def test_halved_damage_has_its_own_average_and_halves_a_spell():
    skeleton = {"name": "Skeleton", "group": "monster", "ac": "10"}
    # A d8 halved is 1, 1, 1, 2, 2, 3, 3, 4.
    assert (
        calculate("to-hit", {"weapon": "long-sword", "helpless": "1"}, foe=skeleton).values["average_damage"] == 17 / 8
    )
    dm = caster("lightning-bolt", "Vampire").taps("use 1 lightning-bolt 3", "throw 19", "throw 1")
    assert dm["Vampire"].wounds == 9


def test_a_name_or_an_alignment_says_more_of_a_creature():
    def sheet(text):
        return against_a_paste(f"{text}; AC 7; HD 2; hp 9; Dmg 1-6").fight.present[0].sheet

    assert sheet("Zombie: ML 20").body.mindless and sheet("Drow: ML 14").body.race == "elf"
    assert sheet("Giant spider: AL CE").body.kinds == {"animal", "evil"} and sheet("Orc: AL N").body.kinds == {"person"}
    assert caster("hold-monster", "Ghoul").taps("use 1 hold-monster 3").screen["pad"]


def test_one_who_is_held_cannot_begin_a_spell_and_a_charge_cannot_be_late():
    assert "cannot cast" in gives(caster("fireball", "Gnoll"), "Mia", "stuck").tap("ready 1 fireball").refusal
    dm = first_to_act(caster("fireball", "Gnoll"), "Brann").taps("aim 3")
    assert "before initiative" in dm.tap("circumstance charging").refusal


def test_in_classic_an_armed_foe_strikes_first_at_one_who_punches():
    dm = first_to_act(caster("fireball", "Orcs"), "Brann").taps("aim 3", "manoeuvre unarmed")
    # THAC0 19 against AC 3, with 4 for the free attack.
    assert offers(dm, "free_attack 3 2") and dm.taps("free_attack 3 2").needs == 19 - 3 - 4


def test_a_ward_keeps_off_the_summoned_and_the_confused_fight_back():
    dm = caster("protection-from-evil-wizard", "Elemental").taps("use 1 protection-from-evil-wizard 1")
    assert "cannot touch" in first_to_act(dm, "Elemental").taps("aim 1").text
    dm = first_to_act(gives(caster("blur", "Gnoll"), "Gnoll", "confused"), "Brann").taps("aim 3", "throw 1")
    assert dm.passes_to("Gnoll").taps("aim 2").screen["pad"]["sides"] == 20


def test_a_volley_has_one_range_even_when_a_die_is_corrected():
    archers = card("Archers", "group=monster&hd=1&hp=5&count=2&weapon1=short-bow")
    dm = first_to_act(Dm().brings(card("Brann"), archers), "Archer 1").tap("volley", target_1="1", range="long")
    dm.corrects(dm.notes.volley.blows[0].faces[0].key, 3)
    assert " ".join(dm.screen["log"]).count("Long range") == 2
