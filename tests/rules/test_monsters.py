"""The list of monsters, and asking for them by name."""

import pytest

from calculators import InputError, calculate, forecast, read_stat_blocks
from calculators.formats.cards.fields import fields_by_key
from calculators.formats.cards.kinds import suggested
from calculators.formats.cards.monsters import monsters
from calculators.formats.cards.powers import read_powers
from calculators.formats.cards.reading import read_card
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.choosing import monsters_like
from calculators.views.forecast.caveats import caveats_of
from calculators.views.paste_preview import preview
from calculators.views.tracker.service import refusal_of
from publishing.errors import BuildError
from tests.rules.dm import Dm, card

BOOK = standard_book()
FORMS = [form for each in monsters(BOOK) for form in each.forms]


def named(text, book=None):
    (block,) = read_stat_blocks(text, book)
    return block


def test_every_monster_is_a_whole_card_that_answers_to_its_name():
    assert len(monsters(BOOK)) >= 149
    for each in FORMS:
        read = read_card(each.card, BOOK)
        assert read.errors == {} and each.card.keys() <= fields_by_key(BOOK).keys(), each.name
        assert each.card.keys() >= {"ac", "hd", "move", "size", "kinds", "xp"} and "thac0" not in each.card, each.name
        assert all(power.has_figures for power in read.sheet.powers), each.name
        assert all(power.attack <= len(read.sheet.routine) for power in read.sheet.powers), each.name
        assert named(f"2 {each.name}")[:3] == (2, named(each.name).inputs, {}), each.name
        assert named(each.name).inputs["name"] == each.name


def test_the_list_agrees_with_what_a_stored_cards_name_is_taken_for():
    for each in FORMS:
        nature, is_sure = suggested(each.name, BOOK)
        if is_sure:
            assert {*each.card["kinds"].split(",")} - nature.unknown == nature.kinds, each.name
            assert each.card.get("undead", nature.undead) == nature.undead, each.name


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("4 gnolls and an ogre", "4 Gnoll; 1 Ogre"),
        ("Two WOLVES, a dozen lizardmen & three ogre magi.", "2 Wolf; 12 Lizard man; 3 Ogre mage"),
        ("orcs x6\r\n2x harpy + goblin (3)", "6 Orc; 2 Harpy; 3 Goblin"),
        ("Giant, hill; twenty-five kobolds led by a bugbear", "1 Hill giant; 25 Kobold; 1 Bugbear"),
        ("a young adult red dragon and 8 HD fire elemental", "1 Young adult red dragon; 1 Fire elemental (8 HD)"),
        ("5 dwarves 4 elves / 2 hill giants and their 3 worgs", "5 Hill dwarf; 4 Elf; 2 Hill giant; 3 Worg"),
        ("2 cyclopes, a specter, 3 will-o'-wisps", "2 Cyclops; 1 Spectre; 3 Will o'wisp"),
    ],
)
def test_names_as_people_type_them(text, found):
    blocks = read_stat_blocks(text)
    assert "; ".join(f"{each.count} {each.inputs['name']}" for each in blocks) == found
    assert not any(each.questions for each in blocks)


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("4 gnols", "name", "Did you mean Gnoll"),
        ("2 orc 3 goblin", "name", "The list has no “orc 3 goblin”. Paste"),
        ("a giant", "name", "Did you mean Giant"),
        ("3 xvarts", "name", "The list has no “xvarts”"),
        ("a red dragon", "age", "How old"),
        ("a hell hound", "hd", "Hit Dice"),
        ("gnolls", "count", "How many"),
        ("2d4 gnolls", "count", "2d4"),
        ("500 wolves", "count", "100"),
    ],
)
def test_whatever_is_not_sure_is_asked(text, key, words):
    (asked,) = named(text).questions.items()
    assert asked[0] == key and words in asked[1] and preview(BOOK, text, {})["cards"] == []


def test_a_name_is_completed_in_its_place():
    html = preview(BOOK, "an orc, four gno and a wolf", {})["html"]
    assert 'value="an orc, 4 Gnoll and a wolf">Gnoll<' in html
    assert [each["card"]["name"] for each in monsters_like(BOOK, "ogr")][:2] == ["Ogre", "Ogre mage"]
    assert len(monsters_like(BOOK, "red drag")) == 12


def test_hit_points_may_follow_a_name_and_outlast_its_completion():
    assert named("3 bugbears (hp 18, 15, 11)").inputs["hp_each"] == "18,15,11"
    assert 'value="3 Bugbear (hp 18, 15, 11)"' in preview(BOOK, "3 bugb (hp 18, 15, 11)", {})["html"]


def test_a_sentence_is_no_list_and_a_long_list_is_refused():
    assert read_stat_blocks("The door at the end of the long hall is barred from within") == []
    with pytest.raises(InputError, match="over the limit"):
        read_stat_blocks("an orc, " * 101)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("hill giant", {"routine": "2d6+7", "size": "huge"}),
        ("lich", {"hit_only_by": "+1", "undead": "lich"}),
        ("giant scorpion", {"power_attack1": "3"}),
        ("troll", {"regeneration": "3", "xp": "1400"}),
        ("great wyrm red dragon", {"power_damage1": "24d10+12", "power_wait1": "2", "ac": "-11"}),
    ],
)
def test_some_figures(name, keys):
    assert named(name).inputs.items() >= keys.items()


def test_thac0_is_the_house_tables_and_a_reminder_is_left_out_of_a_forecast():
    assert calculate("character", named("wolf").inputs).values["thac0"] == 17
    dm = Dm("Brann").brings(named("a black bear").inputs)
    assert named("black bear").inputs["notes"].rstrip(".") in " ".join(caveats_of(dm.fight, Rules(BOOK, "classic")))


def test_a_bite_that_does_no_damage_still_poisons():
    dm = Dm().brings(card("Brann", "level=7&hp=40"), named("giant centipede").inputs | {"name": "Crawler"})
    dm.rolls(Brann=9, Crawler=1).taps("aim 1", "throw 20", "throw 1", "throw 7")
    assert dm["Brann"].has("helpless") and dm["Brann"].wounds == 0


def test_the_oldest_dragon_breathes_in_a_forecast():
    party = [{"name": "Brann", "level": "7", "hp": "40", "weapon1": "long-sword"}]
    assert forecast(party, [named("great wyrm red dragon").inputs], fights=5).wins == 0


@pytest.mark.parametrize(
    ("name", "figures", "xp"),
    [("Ogres", "hd=4%2B1", 270), ("Troll", "hd=6%2B6", 1400), ("Skeleton", "", 65), ("Imp", "notes=It flies", 0)],
)
def test_experience_comes_from_the_list_or_there_is_none(name, figures, xp):
    dm = Dm("Brann").brings(card(name, f"group=monster&hp=5&{figures}"))
    summary = dm.taps("finish 2", "end").notes.summary
    assert summary.xp == xp and ("None is counted for Imp" in summary.lines[1]) == (not xp)


def test_an_encounter_over_the_limit_is_refused():
    wolves = {"card": named("wolf").inputs, "source": "", "count": "60"}
    assert refusal_of(BOOK, [wolves]) == "" and "at most 100" in refusal_of(BOOK, [wolves, wolves])


def test_a_dm_changes_a_monster_and_adds_one(house):
    book = house(
        """
        published.regeneration.troll_points = 5
        monsters.orc = { ac = 4, morale = "" }
        monsters.red-dragon.choices.Adult.ac = -8
        [monsters.bog-imp]
        name = "Bog imp"
        also = ["Boggle"]
        ac = 6
        hd = 2
        routine = "1-4"
        kinds = ["monster", "evil"]
        armed = true
        """
    ).book
    assert named("orc", book).inputs["ac"] == "4" and "morale" not in named("orc", book).inputs
    assert (named("troll", book).inputs["regeneration"], named("adult red dragon", book).inputs["ac"]) == ("5", "-8")
    assert named("3 boggles", book).inputs.items() >= {"name": "Bog imp", "routine": "1d4", "armed": "1"}.items()
    assert book.originals["monsters.orc.ac"] == "6"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[monsters.orc]\nmoral = 9", "monsters.orc.moral: there is no such key.*Write: morale = 9"),
        ("[monsters.orc]\nac = 'six'", "monsters.orc.ac: AC takes a whole number"),
        ("[monsters.orcs]\nac = 4", r"monsters.orcs: there is no such row.*Write: \[monsters.orc\]"),
        ("[monsters.grue]\nname = 'Grue'", "monsters.grue: this is new, so it also needs ac and hd"),
        ("[monsters.red-dragon]\nac = 4", "this differs by choice"),
        ("[monsters.pig]\nname = 'Orcs'\nac = 4\nhd = 1", "monsters.orc has this name too"),
    ],
)
def test_a_mistake_in_a_dms_monster_is_named(house, content, message):
    with pytest.raises(BuildError, match=message):
        house(content)


@pytest.mark.parametrize("text", ["a 5 HD hell hound", "Hell hound: AC 4; HD 5; Dmg 1-10; SA breathes fire for 5 hp"])
def test_a_hell_hound_breathes_on_one_foe(text):
    [hound] = preview(standard_book(), text, {})["cards"]
    assert [each.most_targets(5) for each in read_powers(hound, standard_book())] == [1]


def test_a_preview_names_spells_and_paralysis_as_the_fight_does():
    shown = preview(standard_book(), "Morwen, M5: AC 8; hp 14; Dmg 1-4; Spells: magic missile\n2 ghouls", {})
    assert 'value="Magic missile"' in shown["html"] and "paralysed for 1d6+2" in shown["html"]
    assert shown["cards"][0]["power1"] == "magic-missile"


def test_a_forecast_does_not_say_that_it_left_out_a_defence_that_it_played():
    [troll] = preview(standard_book(), "2 Moss beasts: AC 4; HD 6; Dmg 5-8; SD regenerates 3 hp/round", {})["cards"]
    dm = Dm("Brann").brings(troll)
    [said] = caveats_of(dm.fight, Rules(dm.book, "classic"))
    assert said.startswith("Left out: Moss beasts' notes (") and said.endswith("except regeneration.")


def test_one_who_is_left_paralysed_in_a_defeat_has_gone_down():
    result = forecast([{"name": "Brann", "level": "1", "hp": "900"}], preview(standard_book(), "9 ghouls", {})["cards"])
    assert result.dropped["Brann"] == result.with_a_death > 0
