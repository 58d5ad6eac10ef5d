"""A DM's conditions, from the file to the page, the form and the answer."""

from urllib.parse import parse_qsl

import pytest

from calculators import calculate
from calculators.views.catalogue import find, names
from publishing.errors import BuildError
from publishing.pages import render_pages
from tests.asking import applied, ask, on_a_page, rendered, values
from tests.rules.dm import Dm, card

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


WARDED = """
[conditions.warded]
name = "Warded"
modifiers = [
  { to = "to_be_hit", by = -2, against = "evil" },
  { to = "to_be_hit", by = -1, from = "rear" },
  { to = "ac", by = -4, with = "missile", from = "front" },
  { to = "to_hit", by = 3, against = "undead", with = "melee" },
  { to = "damage", by = 5, against = "undead" },
  { to = "saves", by = 1, against = "reflex_save" },
  { to = "saves", by = 2, against = "poison" },
]
"""


@pytest.mark.parametrize(
    ("name", "side", "query", "other", "key", "change"),
    [
        ("to-hit", "foe", "", "", "need", 0),
        ("to-hit", "foe", "", "evil", "need", 2),
        ("to-hit", "foe", "facing=rear", "", "need", 1),
        ("to-hit", "foe", "facing=rear", "person,evil", "need", 3),
        ("to-hit", "foe", "attack=missile", "", "need", 4),
        ("to-hit", "foe", "attack=missile&facing=rear", "", "need", 1),
        ("to-hit", "you", "", "evil", "need", 0),
        ("to-hit", "you", "", "undead", "need", -3),
        ("to-hit", "you", "attack=missile", "undead", "need", 0),
        ("to-hit", "you", "roll=19&then=2", "undead", "damage", 5),
        ("to-hit", "you", "roll=19&then=2", "evil", "damage", 0),
        ("saving-throw", "you", "save=reflex", "", "need", -1),
        ("saving-throw", "you", "save=death", "", "need", -2),
        ("saving-throw", "you", "save=magic", "", "need", 0),
    ],
)
def test_a_modifier_counts_only_when_all_its_tests_hold(house, name, side, query, other, key, change):
    book = house(WARDED).book

    def result(conditions):
        cards = {each: {"weapon1": "dagger", "kinds": other} for each in ("you", "foe")}
        cards[side] = {"weapon1": "dagger", "conditions": conditions}
        return calculate(name, dict(parse_qsl(query)), book, **cards).values[key]

    assert result("warded") - result("") == change


def test_a_modifiers_tests_reach_the_fight_and_the_page_of_conditions(house):
    rules = house(WARDED)
    foes = [
        card(name, f"group=monster&hd=1&hp=8&routine=1d6&kinds={kinds}")
        for name, kinds in (("Imp", "evil"), ("Rat", ""))
    ]
    dm = Dm(book=rules.book).brings(card("Tam", "hp=9&conditions=warded"), *foes).rolls(Imp=1, Rat=2, Tam=9)
    assert [dm.passes_to(name).taps("aim {Tam}").needs for name in ("Imp", "Rat")] == [11, 9]
    assert "against evil" in render_pages(rules, "")["rules/conditions.md"].decode().partition('id="warded"')[2]


@pytest.mark.parametrize(
    ("row", "conditions", "bonus"),
    [
        ('to_be_hit = 2\nlike = "prone"', "reeling", 2),
        ('to_be_hit = 2\nlike = "prone"', "reeling,prone", 4),
        ('to_be_hit = 6\nlike = "prone"', "reeling,prone,stunned", 6),
        ('to_be_hit = 2\nlike = "prone"', "reeling,off_balance", 4),
        ('to_be_hit = 2\nlike = "stunned"', "reeling,stunned", 4),
        ("to_be_hit = 2", "reeling,prone", 6),
    ],
)
def test_of_conditions_that_are_alike_only_the_greatest_counts(house, row, conditions, bonus):
    book = house(f'[conditions.reeling]\nname = "Reeling"\n{row}').book
    assert calculate("to-hit", {}, book, foe={"conditions": conditions}).values["need"] == 10 - bonus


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
        ("[conditions.prone]\nlike = 'prone'", "other conditions than prone"),
        ("[conditions.prone]\nlike = 'flying'", "the key of a condition"),
        *(
            (f"[conditions.prone]\nmodifiers = {cell}", "conditions.prone.modifiers: expected a list such as")
            for cell in (
                "{ to = 'ac', by = 1 }",
                "[{ to = 'ac' }]",
                "[{ to = 'luck', by = 1 }]",
                "[{ to = 'ac', by = 99 }]",
                "[{ to = 'ac', by = 1, against = 'dragons' }]",
                "[{ to = 'ac', by = 1, versus = 'evil' }]",
            )
        ),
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
