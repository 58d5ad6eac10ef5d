"""What a house-rules file can change."""

import re
from fractions import Fraction

import pytest

from calculators.rules.files import standard_book
from calculators.views.catalogue import names
from publishing.house_rules.keys import SECTIONS, key_list
from publishing.house_rules.loading import load_house_rules
from publishing.pages import render_pages
from tests.asking import EXAMPLES, MANUAL_EXAMPLES, ask, rendered, values

CLEAN = (
    'title = "Zoë\'s café"\ndefault_rules = "tactics"\n[rulings]\nparalysation = "death"\n[notes]\nsap = """\nA\nB"""\n'
)
SAVE_ROW = "{ death = 2, magic = 2, reflex = 2, resist = 2, illusion = 2, willpower = 2 }"


def essence(rules):
    return rules.title, rules.notes, rules.book.data, rules.book.default_rules, rules.book.originals


def every_key(value_for):
    groups = {}
    for keys in (keys for section in SECTIONS for keys in key_list(section)):
        groups.setdefault(keys.heading, []).extend(
            f"{key} = {value_for(keys, usual)}" for key, usual in keys.standard.items()
        )
    return "\n".join(f"[{heading}]\n" + "\n".join(lines) for heading, lines in groups.items())


@pytest.mark.parametrize("example", MANUAL_EXAMPLES, ids=lambda example: example.split()[0])
def test_each_example_of_the_manual_changes_something(house, example):
    """`test_documents.py` reads the site that has them all."""
    assert house(example).book.originals


@pytest.mark.parametrize(
    "text", ["", "format = 1", every_key(lambda keys, usual: usual)], ids=["empty", "bare", "every key"]
)
def test_a_file_that_changes_nothing(house, text):
    assert essence(house(text)) == essence(load_house_rules(None))


@pytest.mark.parametrize("end", [1, 2], ids=["lowest", "highest"])
def test_every_number_at_its_limit_still_builds_and_answers(house, end):
    def limit(keys, usual):
        return found[end] if (found := re.match(r"a whole number from (-?\d+) to (\d+)", keys.expected)) else usual

    rules = house(every_key(limit))
    assert len(rules.book.originals) > 500
    assert render_pages(rules, "")
    for name, query in [*EXAMPLES, *((name, "rules=tactics") for name in names())]:
        assert 0 <= ask(name, query.replace("roll=6", ""), rules.book).values.get("chance", 0) <= 1


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(CLEAN.replace("\n", "\r\n").encode("utf-16"), id="UTF-16 from Notepad"),
        pytest.param(CLEAN.replace("é", "e\u0301"), id="decomposed accents"),
        pytest.param(CLEAN.replace("death", " Death").replace("tactics", "TACTICS"), id="letter case"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
    ],
)
def test_files_as_people_save_them(house, saved):
    assert essence(house(saved)) == essence(house(CLEAN))


@pytest.mark.parametrize(
    ("change", "name", "query", "key", "usual", "changed"),
    [
        ('default_rules = "tactics"', "to-hit", "facing=flank", "need", "10", "9"),
        ('rulings.paralysation = "death"', "disarm", "target_con=16", "on_hit", "4/5", "11/20"),
        ('rulings.paralysation = "death"', "trip", "rules=tactics&target_con=16", "on_hit", "4/5", "11/20"),
        (
            'rulings.paralysation = "death"',
            "overbear",
            "rules=tactics&method=save&target_con=16",
            "on_hit",
            "4/5",
            "11/20",
        ),
        (
            'rulings.paralysation = "death"',
            "overrun",
            "rules=tactics&size=large&target_con=16",
            "chance",
            "4/5",
            "11/20",
        ),
        ('rulings.paralysation = "death"', "options", "target_con=16", "disarm", "7/25", "77/400"),
        ("rulings.attack_naturals = false", "to-hit", "target_ac=-5", "chance", "1/20", "0"),
        ("rulings.attack_naturals = false", "to-hit", "level=20&roll=1", "best_ac", "none", "0"),
        ("rulings.attack_naturals = false", "parry", "target_bonus=3", "chance", "1/20", "0"),
        ("rulings.attack_naturals = false", "grab", "rules=tactics&bonus=-5", "chance", "3/80", "0"),
        ("rulings.attack_naturals = false", "knockdown", "rules=tactics&target_ac=-5", "hit", "1/20", "0"),
        ("rulings.save_naturals = true", "saving-throw", "bonus=20", "chance", "1", "19/20"),
        ("rulings.save_naturals = true", "item-save", "bonus=-20", "chance", "0", "1/20"),
        ("rulings.save_naturals = true", "disarm", "target_bonus=20", "on_hit", "0", "1/20"),
        ('rulings.knockdown_step = "margin"', "knockdown", "rules=tactics&die=d4&roll=14", "die", "4", "8"),
        ("classic.sap.cap = 40", "sap", "damage=12", "on_hit", "3/5", "2/5"),
        ('classic.item_saves.glass.fall = "-"', "item-save", "item=glass&hazard=fall", "chance", "7/20", "1"),
        ("classic.attack_rates.1-6.melee = 1.5", "attacks", "", "rate", "1", "3/2"),
        ("classic.thac0.fighter.21 = 0", "to-hit", "level=30", "thac0", "1", "0"),
        ('classic.save_abilities.magic = "int"', "saving-throw", "save=magic&int=18", "need", "16", "12"),
        (
            f'[classic.saves.fighter]\n17-20 = {SAVE_ROW}\n"21+" = {SAVE_ROW}',
            "saving-throw",
            "level=21",
            "need",
            "3",
            "2",
        ),
        ('weapons.club.damage = "2D6"', "sap", "weapon=club", "on_hit", "7/40", "7/20"),
    ],
)
def test_a_change_reaches_the_answer(house, change, name, query, key, usual, changed):
    book = house(change).book
    assert (values(name, query)[key], values(name, query, book)[key]) == (usual, changed)
    assert ("Changed at this table" in rendered(ask(name, query, book))) == ("default_rules" not in change)


def test_an_extra_weapon(house):
    book = house(
        '[weapons.flamberge]\nname="Flamberge"\nsize="Large"\nphase="Very slow"\nknockdown="D12"\ndamage="2-8"'
    ).book
    assert ask("knockdown", "rules=tactics&weapon=flamberge", book).values["die"] == 12
    assert ask("initiative", "rules=tactics&weapon=flamberge", book).values["phase"] == "very-slow"
    assert ask("sap", "weapon=flamberge", book).values["on_hit"] == Fraction(1, 4)
    assert "flamberge" not in standard_book().names("weapon")


def test_a_new_row_is_marked_only_where_it_differs(house):
    row = "{ death = 4, magic = 6, reflex = 5, resist = 4, illusion = 7, willpower = 2 }"
    originals = house(f'classic.saves.fighter."15+" = {row}').book.originals
    cells = {path.rpartition(".")[2]: was for path, was in originals.items()}
    assert cells == {"death": 3, "magic": 5, "reflex": 4, "illusion": 6, "willpower": 7}
