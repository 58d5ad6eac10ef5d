"""A DM's conditions, from the file to the page, the form and the answer."""

from urllib.parse import parse_qsl

import pytest

from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from publishing.errors import BuildError
from publishing.pages import render_pages
from tests.asking import applied, ask, on_a_page, rendered, values

BLINDED = '[conditions.blinded]\nname = "Blinded <i>"\nto_hit = -4\ndamage = -1\nsaves = -2\nloses = ["dexterity"]\n'


@pytest.mark.parametrize(
    ("name", "query", "key", "expected"),
    [
        ("to-hit", "is_blinded=1", "need", "14"),
        ("to-hit", "is_blinded=1&weapon=long-sword&roll=19&then=5", "damage", "4"),
        ("sap", "is_blinded=1&roll=20&then=5", "damage", "4"),
        ("to-hit", "target_ac=5&target_dex_adjustment=-2&target_is_blinded=1", "need", "13"),
        ("saving-throw", "is_blinded=1", "need", "16"),
        ("to-hit", "target_is_stunned=1", "need", "6"),
        ("to-hit", "target_is_stunned=1&prone=1", "need", "6"),
    ],
)
def test_a_condition_reaches_the_answer(house, name, query, key, expected):
    assert values(name, query, house(BLINDED).book)[key] == expected


def test_it_is_a_chip_and_is_on_the_pages(house):
    rules = house(BLINDED + "[conditions.prone]\nloses = ['shield']\n[conditions.stunned]\nto_be_hit = 2")
    assert [chip["text"] for chip in on_a_page("to-hit", "is_blinded=1", rules.book)["chips"]] == ["Blinded <i> −4"]
    assert "Changed at this table" in rendered(ask("to-hit", "prone=1&target_shield=small", rules.book))
    pages = {name: page.decode() for name, page in render_pages(rules, "").items() if name.endswith(".md")}
    assert "Blinded &lt;i&gt;" in pages["rules/conditions.md"]
    assert "+2 <small>(normally +4)" in pages["rules/conditions.md"]
    assert "Conditions › prone › loses" in pages["rules/house-rules.md"]


@pytest.mark.parametrize(
    "cell",
    [
        *(
            f"{column} = 3"
            for column in ("to_hit", "to_be_hit", "damage", "ac", "saves", "initiative", "morale", "speed")
        ),
        'loses = ["senses"]',
    ],
)
def test_it_can_be_ticked_wherever_it_would_change_an_example(house, cell):
    book, missing = house(f'[conditions.odd]\nname = "Odd"\n{cell}').book, set()
    for name in set(names()) - {"character"}:
        for query in find(name).examples.values():
            usual, shown = ask(name, query, book).values, applied(name, dict(parse_qsl(query)), book)
            for key in {"is_odd", "target_is_odd"} - {field.key for field in shown}:
                missing |= {(name, key)} if ask(name, f"{query}&{key}=1", book).values != usual else set()
    assert missing == set()


def test_the_standard_forms_gain_only_a_stunned_foe():
    keys = {field.key for name in names() for field in find(name).form(standard_book()).fields}
    assert {key for key in keys if key.endswith(("is_stunned", "is_prone", "is_dead", "is_knocked_out"))} == {
        "target_is_stunned"
    }


def test_a_loss_that_is_published_says_so():
    answer = ask("armour-class", "dex_adjustment=-2&slowed=1")
    assert [line.origin for line in answer.working[0].lines if "slowed" in line.label] == ["published"] * 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[conditions.slowed]\nto_hit = -2", "Set attack under [published.slow]."),
        ("[conditions.stuned]\nto_hit = -2", "also needs name. The nearest standard one is stunned."),
        ("[conditions.prone]\nloses = ['sight']", 'of "dexterity", "other_dexterity", "shield"'),
        ("[conditions.prone]\nloses = 'shield'", "a list in square brackets"),
        ("[conditions.prone]\ncancels = ['flying']", "a list of the keys of conditions"),
        ("[conditions.prone]\nleaves = 'prone'", "other conditions than prone"),
        ("[conditions.prone]\ntohit = 1", "Write: to_hit = 1"),
        ("[conditions.prone]\ndamage = 99", "from -30 to 30"),
        ("[conditions.Blind]\nname = 'Blind'", "Write: [conditions.blind]"),
        ("[condition.blind]\nname = 'Blind'", "Write: [conditions.blind]"),
        ("[conditions.a]\nname = 'A'\nleaves = 'b'\n[conditions.b]\nname = 'B'\nac = 99", "has 1 mistake"),
    ],
)
def test_a_mistake_is_explained(house, text, said):
    with pytest.raises(BuildError) as error:
        house(text)
    assert said in str(error.value)
