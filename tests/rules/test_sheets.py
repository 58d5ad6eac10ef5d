"""What a card works out from a sheet, and that the calculators are told the same."""

from urllib.parse import parse_qsl

import pytest

from calculators import InputError, calculate
from tests.asking import ask, on_a_page, rendered, values

T = "rules=tactics&"
STRONG = "level=7&str=18/76&dex=17&"
BLESS = "&modifier1=Bless&modifier_hit1=1&modifier_damage1=1&modifier_saves1=1"
RING = "&modifier2=Ring&modifier_amount2=2&modifier_ac2=1"
TWO = "weapon1=long-sword&weapon2=dagger&two_weapons=1"
CARDS = {
    "a specialist with a sword +1": (
        STRONG + "weapon1=long-sword&weapon_magic1=1&skill1=specialised",
        "hit1=4 damage1=1d8+7 damage_large1=1d12+7 rate=2",
    ),
    "18/00": ("str=18/00&weapon1=footmans-mace", "hit1=3 damage1=1d6+7"),
    "18/01": ("str=18/01&weapon1=club", "hit1=1 damage1=1d6+3"),
    "a plain 18": ("str=18&weapon1=club", "hit1=1 damage1=1d6+2"),
    "a weakling": ("str=3&weapon1=club", "hit1=-3 damage1=1d6-1"),
    "a bow takes Dexterity alone": (STRONG + "weapon1=long-bow&skill1=specialised", "hit1=2 damage1=1d6 rate1=3"),
    "unless it is made for the archer": (STRONG + "weapon1=long-bow&strength_bow1=1", "hit1=4 damage1=1d6+4"),
    "a crossbow never takes Strength": (STRONG + "weapon1=light-crossbow&strength_bow1=1", "hit1=2 damage1=1d6+1"),
    "a sling takes no Strength": (STRONG + "weapon1=sling", "hit1=2 damage1=1d4+1"),
    "a mage with a sword": ("group=mage&weapon1=long-sword&skill1=non-proficient", "hit1=-5"),
    "the smallest penalty of several": ("group=mage&group2=rogue&weapon1=pike&skill1=non-proficient", "hit1=-3"),
    "a specialist past the table": ("level=25&weapon1=club&skill1=double-specialised", "rate=3 hit1=1"),
    "a typed bonus wins": (STRONG + "weapon1=club&weapon_magic1=2&bonus1=0" + BLESS, "hit1=0"),
    "typed damage still takes magic": (
        STRONG + "weapon1=club&weapon_magic1=2&damage1=2d4",
        "damage1=2d4+2 damage_large1=2d4+2",
    ),
    "typed damage to Large foes": ("weapon1=club&damage1=1d6&damage_large1=2d6", "damage1=1d6 damage_large1=2d6"),
    "a typed rate": ("weapon1=club&rate1=2.5", "rate=5/2"),
    "two weapons": (TWO, "hit1=-2 hit2=-4 rate=2"),
    "two weapons in deft hands": (TWO + "&dex=19", "hit1=0 hit2=-1"),
    "two weapons in clumsy hands": (TWO + "&dex=4", "hit1=-4 hit2=-6"),
    "a ranger in leather": (TWO + "&ranger=1&worn=studded-leather", "hit1=0 hit2=0"),
    "a ranger in ring mail": (TWO + "&ranger=1&worn=ring-mail", "hit1=-2 hit2=-4"),
    "armour, shield and Dexterity": (
        "dex=16&worn=chain-mail&worn_magic=1&shield=medium",
        "ac=1 ac_missile=-1 ac_rear=4",
    ),
    "the rear in Tactics": (T + "dex=16&worn=chain-mail&shield=medium&shield_magic=1", "ac=1 ac_rear=5"),
    "a typed AC holds its parts": (T + "ac=2&dex=16&worn=leather&shield=large" + RING, "ac=2 ac_missile=-1 ac_rear=5"),
    "typed parts win": ("dex=18&dex_adjustment=0&armour=6&worn=leather", "ac=6"),
    "typed sides win": (T + "ac=2&shield=large&ac_missile=1&ac_rear=8", "ac_missile=1 ac_rear=8"),
    "no armour chosen is none worn": ("dex=18&shield=small", "ac=5"),
    "modifiers that are always on": ("worn=leather&weapon1=club" + BLESS + RING, "hit1=1 damage1=1d6+1 ac=6 death=13"),
    "a modifier that is only offered": ("weapon1=club&modifier_offered1=1" + BLESS, "hit1=0 death=14"),
    "a troll": ("group=monster&hd=6%2B6&routine=5-8/5-8/1-12&hp=33", "rate=3 hp=33"),
}


@pytest.mark.parametrize(("query", "results"), CARDS.values(), ids=list(CARDS))
def test_card(query, results):
    expected, found = dict(result.split("=") for result in results.split()), values("character", query)
    assert {key: found[key] for key in expected} == expected


def test_every_strength_and_dexterity():
    def column(query, key):
        return [int(values("character", query.format(score))[key]) for score in range(1, 26)]

    assert column("str={}&weapon1=club", "hit1") == [-5, -3, -3, -2, -2, -1, -1, *[0] * 9, 1, 1, 3, 3, 4, 4, 5, 6, 7]
    assert column("dex={}&weapon1=long-bow", "hit1") == [-6, -4, -3, -2, -1, *[0] * 10, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]
    assert column("dex={}&armour=0", "ac") == [5, 5, 4, 3, 2, 1, *[0] * 8, -1, -2, -3, -4, -4, -4, -5, -5, -5, -6, -6]


def card_of(query):
    return {key: text for key, text in parse_qsl(query) if key != "rules"}


@pytest.mark.parametrize("query", [query for query, _ in CARDS.values()], ids=list(CARDS))
def test_the_card_and_the_calculators_agree(query):
    card, rules = values("character", query), "tactics" if T in query else "classic"

    def asked(name, side="you", **inputs):
        found = calculate(name, {"rules": rules, **inputs}, **{side: card_of(query)})
        return {key: str(value) for key, value in found.values.items()}

    assert (asked("armour-class")["ac"], asked("armour-class")["rear"]) == (card["ac"], card["ac_rear"])
    assert asked("armour-class", attack="missile")["ac"] == card["ac_missile"]
    assert asked("to-hit", side="foe", attack="missile")["need"] == str(20 - int(card["ac_missile"]))
    assert asked("saving-throw")["death"] == card["death"]
    if "hit1" in card:
        assert asked("to-hit", target_ac=0)["need"] == str(int(card["thac0"]) - int(card["hit1"]))
        assert asked("attacks")["rate"] == card["rate1"]
        hit = calculate("to-hit", {"rules": rules, "helpless": "1", "target_size": "large"}, you=card_of(query))
        assert hit.strip.prompt.endswith(card["damage_large1"].removeprefix("1"))


def test_a_change_is_followed_through_the_sheet():
    card = card_of(STRONG + "worn=leather&weapon1=dagger&modifier_offered1=1" + BLESS)

    def needs(changes):
        address = on_a_page("to-hit", you={"card": card, "changes": changes})["address"]
        return calculate("to-hit", address | {"target_ac": "0"}).values["need"]

    changes = ({}, {"modifier1": "1"}, {"attack": "missile"}, {"str": "10"}, {"weapon": "long-bow"})
    assert [14 - needs(each) for each in changes] == [2, 3, 4, 0, 2]
    assert (
        on_a_page("defensive-parry", you={"card": card, "changes": {"shield": "small"}})["sides"]["you"]["figures"][
            "ac"
        ]
        == "4"
    )


def test_a_monster_attacks_with_its_own_claws():
    troll = card_of(
        "group=monster&hd=6&size=large&routine=1d4/1d4/1d12&routine_names=claw/claw/bite&routine_knockdown=d4/d4/d10"
    )
    loadouts = on_a_page("to-hit", you={"card": troll})["sides"]["you"]["loadouts"]
    assert [chip["text"] for chip in loadouts] == ["Claw 1", "Claw 2", "Bite"]
    bite = calculate("to-hit", {"rules": "tactics", "you.slot": "r3", "roll": "10", "then": "12"}, you=troll).values
    assert (bite["damage"], bite["next"]) == (12, "1d12")
    assert calculate("initiative", {"rules": "tactics"}, you=troll).values["phases"] == "Average, Average, Average"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("weapon1=katana&weapon2=club", "Katana</a></span> <b>No longer in the weapons table"),
        ("group=monster&hd=2&thac0=16", "The house table would make it 19"),
        (STRONG + "weapon1=club&bonus1=0", "Cleared, it would be +2"),
        (STRONG + "weapon1=club", "Strength 18/76"),
    ],
)
def test_the_card_says_why(query, words):
    assert words in rendered(ask("character", query))


@pytest.mark.parametrize(
    ("name", "query", "words"),
    [
        ("to-hit", "weapon=katana", "there is no 'katana'"),
        ("to-hit", "hd=3-8", "3-8 is a range"),
        ("character", "routine=1d4/1d4&routine_names=a/b/c", "one for each of the 2 attacks"),
        ("character", "routine=claw", "such as 1d3/1d3/1d6"),
    ],
)
def test_a_message_is_short_and_names_the_cause(name, query, words):
    with pytest.raises(InputError) as error:
        ask(name, query)
    assert words in str(error.value) and len(str(error.value)) < 130


def test_a_dm_can_change_the_published_figures(house):
    book = house("published.armour.ac.chain-mail = 4\npublished.strength.exceptional.76-90.hit = 3").book
    found = values("character", "str=18/80&worn=chain-mail&weapon1=club", book)
    assert (found["ac"], found["hit1"]) == ("4", "3")


def test_the_pair_is_the_first_two_melee_weapons():
    inputs = {"level": "7", "weapon1": "long-bow", "weapon2": "long-sword", "weapon3": "dagger", "two_weapons": "1"}
    values = calculate("character", inputs).values
    assert (values["hit1"], values["hit2"], values["hit3"], str(values["rate2"])) == (0, -2, -4, "5/2")
    assert values["rate"] == values["rate1"] == 3


def test_a_modifier_can_belong_to_one_weapon():
    elf = {"modifier1": "Elf", "modifier_hit1": "1", "modifier_weapon1": "2"}
    values = calculate("character", {"weapon1": "club", "weapon2": "long-bow", **elf}).values
    assert (values["hit1"], values["hit2"]) == (0, 1)


def test_an_ac_typed_over_a_card_moves_its_other_sides_with_it():
    def ac(**situation):
        card = {"ac": "2", "ac_rear": "7", "ac_missile": "1"}
        return 20 - calculate("to-hit", {"rules": "tactics", "target_ac": "0", **situation}, foe=card).values["need"]

    assert (ac(facing="rear") - 2, ac(attack="missile")) == (5, -1)


def test_before_armour_is_chosen_dexterity_and_a_shield_count():
    values = calculate("character", {"rules": "tactics", "dex": "16", "shield": "medium"}).values
    assert (values["ac"], values["ac_missile"], values["ac_rear"]) == (7, 5, 10)


@pytest.mark.parametrize(
    ("inputs", "remark"),
    [
        ({"ac": "2", "modifier1": "Ring", "modifier_ac1": "1"}, "taken to hold it already"),
        ({"shield": "large", "weapon1": "two-handed-sword"}, "does not count with the two-handed sword in hand"),
        ({"weapon1": "long-bow", "weapon2": "dagger", "two_weapons": "1"}, "takes two one-handed melee weapons"),
    ],
)
def test_the_card_says_what_does_not_count(inputs, remark):
    assert remark in str(calculate("character", inputs).working)
