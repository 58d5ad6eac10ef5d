"""The calculators while no foe has been entered, and those that start from the hit."""

from fractions import Fraction
from urllib.parse import parse_qsl

import pytest

from calculators import InputError, calculate
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES
from calculators.rules.files import standard_book
from calculators.worker.pages import respond

BOOK = standard_book()
PAGES = sorted({each.topic for each in (*ATTACKS, *DEFENCES)})
FROM_A_HIT = ("sap", "knockdown", "disarm", "pin", "trip", "shield-punch", "shield-rush", "overbear", "unhorse")


def ask(name, query=""):
    return calculate(name, {"level": "7", "target_ac": "unknown", **dict(parse_qsl(query))})


@pytest.mark.parametrize(
    ("name", "query", "said"),
    [
        ("to-hit", "roll=11", "You hit AC 3."),
        ("to-hit", "roll=3", "You miss even AC 10."),
        ("to-hit", "roll=1&bonus=20", "You miss, with a natural 1."),
        ("to-hit", "roll=20&bonus=-20", "You hit any AC. A natural 20."),
        ("to-hit", "roll=15&bonus=10", "You hit any AC."),
        ("to-hit", "roll=11&weapon=long-sword&then=miss", "Missed."),
        ("to-hit", "rules=tactics&roll=19&weapon=club", "You hit AC −5. Critical against AC 0 or worse."),
        ("to-hit", "rules=tactics&roll=19&weapon=club&then=critical,12,5", "12 damage. Knockdown 5: Small or smaller "),
        ("sap", "roll=15&then=5,25,12", "5 damage: 1 real, 4 temporary. Knocked out for 12 rounds."),
        ("sap", "has_hit=1&dealt=6&damage_bonus=3", "30% to knock out"),
        ("knockdown", "rules=tactics&has_hit=1&bonus=2&target_size=large", "d10, 9 or more"),
        ("knockdown", "rules=tactics&has_hit=1&target_size=large", "Cannot knock down"),
        (
            "disarm",
            "roll=15&expert=1",
            "You hit AC 7. If that hits: the foe saves against Resist at −2, or is disarmed.",
        ),
        ("disarm", "roll=15&two_handed=1&then=2", "You miss even AC 10."),
        ("sap", "rules=tactics&roll=15", "You hit AC 3. With a helmet, AC 7."),
        ("overbear", "rules=tactics&roll=5", "You hit AC 9. Armour does not count"),
        (
            "grab",
            "str=17&roll=15&then=12",
            "The foe must pass a Strength check with 13 or more on its die (on 12, both",
        ),
        ("trip", "has_hit=1", "The foe must pass a Dexterity check, or falls prone. Its score is at +6 if standing"),
        (
            "to-hit",
            "rules=tactics&weapon=bare-hands&roll=15&then=1,3,1",
            "2 damage: 0 real, 2 temporary. Stunned for 3",
        ),
        ("grab", "roll=15&then=17", "Your Strength check fails with 17."),
        ("grab", "rules=tactics&roll=15", "The foe must hit AC 4 with 15 or less on its die, or is disarmed."),
        (
            "trip",
            "rules=tactics&method=contest&roll=15&then=6",
            "The foe must pass a Dexterity or Strength check with 6",
        ),
        ("shield-rush", "roll=15&then=miss,19", "Missed. You fall prone."),
        ("overrun", "rules=tactics&size=large", "The foe saves against Resist, or falls prone."),
        ("parry", "roll=15", "You parry it, unless the foe has more than +1 to hit."),
    ],
)
def test_the_answer_is_what_to_tell_the_dm(name, query, said):
    assert ask(name, query).headline.startswith(said)


@pytest.mark.parametrize("rules", ["classic", "tactics"])
@pytest.mark.parametrize("name", [*PAGES, "options", "initiative"])
def test_a_page_opens_with_no_odds_and_its_address_says_so(name, rules):
    reply = respond(BOOK, name, rules, "")
    assert 'data-value="chance"' not in reply["summary"] and "%</b>" not in "".join(reply["working"])
    assert calculate(name, reply["address"]).values.keys().isdisjoint(("need", "chance"))


@pytest.mark.parametrize("rules", ["classic", "tactics"])
@pytest.mark.parametrize("name", [each for each in PAGES if each not in ("parry", "block", "overrun")])
def test_the_ac_that_is_said_is_the_best_that_the_die_hits(name, rules):
    query = f"rules={rules}&roll=13&bonus=1&facing=rear&light=no-moon&prone=1"
    if (best := ask(name, query).values.get("hits_ac")) is not None:
        known = ask(name, f"{query}&target_ac={best}").values
        assert (known["need"], known["hits_ac"]) == (13, best)
    else:
        assert "hits_ac" not in ask(name, f"{query}&target_ac=5").values


@pytest.mark.parametrize("name", FROM_A_HIT)
def test_a_hit_that_is_known_leaves_only_what_follows(name):
    whole, landed = (ask(name, f"rules=tactics&target_ac=5&has_hit={flag}").values for flag in "01")
    assert "need" not in landed and landed["chance"] == whole.get("on_hit", 1)


def test_a_link_that_says_nothing_still_means_ac_10_and_the_whole_attempt():
    assert calculate("sap", {"level": "7"}).values["need"] == 14 - 10 + 8
    assert calculate("sap", {"has_hit": "1", "damage": "6"}).values["chance"] == Fraction(3, 10)
    assert "chance" in calculate("parry", {}).values


@pytest.mark.parametrize(
    "query", ["roll=11&then=9", "then=3", "roll=11&then=critical", "roll=11&then=miss&target_ac=5"]
)
def test_a_throw_that_does_not_fit_is_named(query):
    with pytest.raises(InputError, match="Later throws"):
        ask("to-hit", f"weapon=long-sword&{query}")


def test_a_fall_and_a_weapons_flight_are_said():
    assert ask("shield-rush", "target_ac=5&roll=2&then=19").headline == "Miss, and you fall"
    assert "where you choose" in ask("disarm", "target_ac=5&expert=1&two_handed=1&roll=20&then=1,20,1").caption
