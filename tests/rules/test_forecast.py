"""The forecast: against exact sums, under house rules and powers, and as a soak test of the engine.

For a longer soak: `FIGHTS=10000 pytest -n2 tests/rules/test_forecast.py -k soak`, which plays that many in each set.
"""

import os
import re
from functools import cache
from html import unescape
from random import Random

import pytest

from calculators import InputError, forecast
from calculators.game.fight.engine import apply
from calculators.game.fight.events import Attempted, EffectResolved
from calculators.game.forecast import policy
from calculators.game.forecast.tally import CLEAN, LOST, Forecast
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.forecast import duels, service, view
from calculators.views.forecast.setup import from_cards
from tests.rules.dm import Dm, card
from tests.rules.test_fight_invariants import CAST, Table
from tests.rules.test_fight_visits import tap_something

BOOK = standard_book()
FIGHTS = int(os.environ.get("FIGHTS", "100"))
BRANN = card("Brann", "level=3&hp=24&ac=4&weapon1=long-sword")
OGRE = card("Ogre", "group=monster&hd=4%2B1&hp=19&ac=5&routine=1d10")


def monster(name="Thing", **figures):
    return {"name": name, "group": "monster", "hd": "2", **{key: str(text) for key, text in figures.items()}}


@cache
def brann_against_the_ogre():
    return forecast([BRANN], [OGRE], fights=400)


def exact_duel(one, other):
    """Each is (hit points, chance to hit, sides of its die). A tenth of the rounds are tied, and both then strike."""

    def blows(side):
        return [(0, 1 - side[1]), *((points, side[1] / side[2]) for points in range(1, side[2] + 1))]

    @cache
    def from_here(mine, theirs):
        wins = rounds = 0
        for dealt, first in blows(one):
            for taken, second in blows(other):
                kills, dies, chance = dealt >= theirs, taken >= mine, first * second
                if kills or dies:
                    wins += chance * (0.45 if kills and dies else kills)
                elif dealt or taken:
                    later = from_here(mine - taken, theirs - dealt)
                    wins, rounds = wins + chance * later[0], rounds + chance * later[1]
        moves = 1 - (1 - one[1]) * (1 - other[1])
        return wins / moves, (1 + rounds) / moves

    return from_here(one[0], other[0])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ((12, 0.5, 8), (12, 0.5, 8)),
        ((20, 0.35, 6), (9, 0.6, 10)),
        ((1, 0.9, 4), (1, 0.9, 4)),
        ((5, 0.2, 12), (25, 0.3, 4)),
    ],
)
def test_a_plain_duel_agrees_with_the_exact_sum(one, other):
    cards = [monster(hp=hp, ac=0, thac0=round(21 - hit * 20), routine=f"1d{die}") for hp, hit, die in (one, other)]
    result, (wins, rounds) = forecast(cards[:1], cards[1:], fights=3000, seed=2), exact_duel(one, other)
    assert abs(result.wins - wins) < result.margin < 0.02
    assert result.rounds == pytest.approx(rounds, rel=0.04)


def test_the_seed_settles_the_result_and_the_margin_is_a_95_percent_one():
    result = forecast([BRANN], [OGRE], "tactics", 400, 7)
    assert result == forecast([BRANN], [OGRE], "tactics", 400, 7) != forecast([BRANN], [OGRE], "tactics", 400, 8)
    assert result.margin == pytest.approx(1.96 * (result.wins * (1 - result.wins) / 400) ** 0.5, rel=0.02)


def test_hit_points_that_are_not_given_are_rolled_for_each_fight():
    sure = monster(hp=99, thac0=-20, routine="4")
    result = forecast([sure], [monster(hd=1, ac=10, routine="0")], fights=400)
    assert result.wins == 1 and 0.35 < result.lengths[1] / 400 < 0.6


@pytest.mark.parametrize(
    ("party", "foe", "is_better"),
    [
        ({}, {"count": "2"}, False),
        ({}, {"regeneration": "3"}, False),
        ({}, {"power1": "ghoul-touch"}, False),
        ({}, {"power1": "Breath", "power_source1": "breath", "power_damage1": "4d6", "power_wait1": "2"}, False),
        ({}, {"power1": "Breath", "power_damage1": "1d6", "power_keeps_attacks1": "1"}, False),
        ({}, {"morale": "4"}, True),
        ({"group2": "mage", "level2": "5", "power1": "magic-missile", "power_uses1": "3"}, {}, True),
        ({"group": "cleric", "level": "7", "thac0": "18"}, {"undead": "ghoul"}, True),
    ],
)
def test_what_is_on_a_card_counts(party, foe, is_better):
    plain, other = brann_against_the_ogre(), forecast([BRANN | party], [OGRE | foe], fights=400)
    assert (other.wins - plain.wins) * (1 if is_better else -1) > plain.margin + other.margin


def test_a_house_rule_counts(house):
    book = house("format = 1\n[rulings]\ndeath_at_zero = true").book
    plain, harsh = (forecast([BRANN, BRANN], [OGRE], fights=200, book=each) for each in (BOOK, book))
    assert harsh.with_a_death == 200 - harsh.endings[CLEAN] > plain.with_a_death


def test_a_fight_that_cannot_end_is_undecided():
    ghost = monster(hp=9, routine="1d6", hit_only_by="+3")
    result = forecast([ghost], [ghost], fights=3)
    assert (result.wins, result.undecided, result.rounds) == (0, 1, policy.MOST_ROUNDS)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"fights": 0}, "from 1 to 100,000"),
        ({"fights": 10**9}, "from 1 to 100,000"),
        ({"rules": "fifth"}, "classic or tactics"),
        ({"rules": None}, "classic or tactics"),
        ({"seed": None}, "seed is a whole number"),
        ({"party": BRANN}, "party: A side is a list of cards"),
        ({"foes": None}, "foes: A side is a list of cards"),
        ({"foes": ["Ogre"]}, "foes: A side is a list of cards"),
        ({"party": []}, "each side"),
        ({"party": [{"name": "Tam"}]}, "hit points of Tam"),
        ({"foes": [OGRE | {"ac": "wet"}]}, "ac: "),
        ({"foes": [OGRE | {"count": "60"}] * 2}, "at most 100"),
        ({"foes": [OGRE] * 10**5}, "at most 100"),
    ],
)
def test_what_cannot_be_played_is_refused(changes, said):
    with pytest.raises(InputError, match=said):
        forecast(**{"party": [BRANN], "foes": [OGRE]} | changes)


def test_the_rule_set_may_be_named_in_any_case():
    assert forecast([BRANN], [OGRE], "Tactics", 5).rounds == forecast([BRANN], [OGRE], "tactics", 5).rounds


def foreseen(monkeypatch, rules="classic", **subject):
    monkeypatch.setattr(service, "FIGHTS", 60)
    reply = service.foresee(BOOK, rules, **subject)
    while not reply["done"]:
        reply = service.foresee(BOOK)
    return reply | {"text": unescape(re.sub("<[^>]+>", " ", reply["html"]))}


def test_it_goes_on_from_the_middle_of_an_attack_and_follows_the_number_of_foes(monkeypatch):
    dm = Dm("Brann", "Orcs").taps("set {Brann} 9").rolls(Brann=1, Orc_1=9).taps("aim {Orc 1}", "throw 20")
    fight = {"stored": dm.stored, "saved": {}, "entrants": []}
    few, three, many = (foreseen(monkeypatch, fight=fight | {"counts": {"0": count}}) for count in (1, 3, 12))
    assert few["wins"] > three["wins"] > many["wins"] and "Goes down: Brann" in three["text"]
    assert "at most 100" in foreseen(monkeypatch, fight=fight | {"counts": {"0": 100}})["text"]


@pytest.mark.parametrize("rules", ["classic", "tactics"])
def test_each_opening_is_tried_first_and_only_then(rules):
    played = Rules(BOOK, rules)
    link = {"rules": rules, "level": "5", "shield": "medium", "bonus": "1"}
    typed = {"you": "30", "foe": "30", "routine": "1d8"}
    start = duels.duel({"link": link, "cards": {}, "typed": typed}, played)
    openings = duels.openings(start, played)
    assert {"strike", "disarm", "trip", "shield_rush"} <= {*openings} and ("overbear" in openings) == (
        rules == "tactics"
    )
    for manoeuvre in openings:
        made = []

        def step(fight, event, rules, made=made):
            fight, happened = apply(fight, event, rules)
            made += [each.fight for each in happened if isinstance(each, Attempted) and each.fight.turn.who == 1]
            return fight

        list(policy.played(start.fight, played, Random(1).random, manoeuvre, step))
        assert made[0].turn.attempt.manoeuvre == manoeuvre and {
            each.turn.attempt.manoeuvre for each in made if each.round > 1
        } == {"strike"}


def test_a_caster_casts_in_the_round_under_way_only_what_was_announced(monkeypatch):
    def wins(*taps):
        mage = card("Ilse", "group=mage&level=9&hp=1&power1=magic-missile")
        dm = Dm().brings(mage, monster(hp=5, thac0=-20, routine="9")).taps(*taps).rolls(Ilse=1, Thing=10)
        return foreseen(monkeypatch, fight={"stored": dm.stored, "saved": {}, "entrants": [], "counts": {}})["wins"]

    assert wins() < 0.2 and wins("ready {Ilse} magic-missile") == 1


def test_a_rout_is_told_from_a_kill():
    assert (
        forecast([BRANN], [OGRE | {"morale": "4"}], fights=50).routs > forecast([BRANN], [OGRE], fights=50).routs == 0
    )


def attempts_of(party, foe, rules, opening):
    """In the first round."""
    played, made = Rules(BOOK, rules), []

    def step(fight, event, rules):
        fight, happened = apply(fight, event, rules)
        made.extend(each for each in happened if isinstance(each, Attempted | EffectResolved) and each.fight.round == 1)
        return fight

    list(policy.played(from_cards([party], [foe], played).fight, played, Random(1).random, opening, step))
    return made


def test_a_foe_casts_whatever_the_opening_and_a_bare_fist_draws_a_free_attack():
    mage = card("Mage", "group=mage&level=3&hp=30&weapon1=dagger&power1=magic-missile")
    assert EffectResolved in map(type, attempts_of(BRANN, mage, "classic", "disarm"))
    punches = attempts_of(card("Tam", "level=3&hp=30"), BRANN, "tactics", "strike")
    assert [each.fight.turn.who for each in punches if each.fight.turn.kind == "free"] == [2]


def test_a_duel_says_what_it_lacks(monkeypatch):
    def asked(**typed):
        return foreseen(monkeypatch, duel={"link": {}, "cards": {}, "typed": typed})["text"]

    assert "foe's damage" in asked() and "hit points of you" in asked(routine="1d8")
    assert "Strike" in asked(routine="1d8", you="9", foe="9")


def test_openings_whose_margins_overlap_are_not_ranked():
    def titles(**wins):
        results = {key: Forecast(400) for key in wins}
        for key, each in results.items():
            each.endings.update({CLEAN: wins[key], LOST: 400 - wins[key]})
        return re.findall(
            r">(Best[^<]*|All[^<]*|Worse[^<]*|Strike|Sap|Disarm)\s*<",
            view.which_opening(results, {key: key.capitalize() for key in wins}, [], 400),
        )

    assert titles(strike=200, sap=215, disarm=100) == ["Best, about equal", "Strike", "Sap", "Worse", "Disarm"]
    assert titles(strike=200, sap=170, disarm=140)[3:] == ["Worse", "Disarm"]
    assert titles(strike=200, sap=300) == ["Best", "Sap", "Worse", "Strike"]


@pytest.mark.parametrize("rule_set", ["classic", "tactics"])
def test_it_plays_on_from_wherever_a_dm_has_got_to(rule_set):
    rules, steps = Rules(BOOK, rule_set), []

    def counted(fight, event, rules):
        steps.append(event)
        assert len(steps) < 50_000, steps[-5:]
        return policy.after_event(fight, event, rules)

    for seed in range(FIGHTS // 50):
        dm = Dm(rules=rule_set, seed=seed)
        dm.brings(*[card(name, CAST[name]) for name in dm.random.sample(list(CAST), 7)])
        for count in range(200):
            tap_something(dm)
            if count % 8 == 0:
                steps.clear()
                list(policy.played(dm.fight, rules, dm.random.random, step=counted))


def random_card(random, name, is_monster):
    def maybe(odds, **figures):
        return figures if random.random() < odds else {}

    pick, number = random.choice, random.randint
    powers = [pick(sorted(BOOK.names("power").keys() - {"turning"})) for _ in range(2)]
    figures = {"name": name, "ac": number(-2, 10), **maybe(0.4, power1=powers[0]), **maybe(0.2, power2=powers[1])}
    weapons = sorted(BOOK.names("weapon"))
    if is_monster:
        figures |= {"group": "monster", "hd": pick(["1/2", "1-1", "1", "2+1", "4+1", "7"]), "count": number(1, 3)}
        figures |= pick([{"routine": pick(["1d6", "1d3/1d3/1d6", "2d8"])}, {"weapon1": pick(weapons)}])
        figures |= {"size": pick(list(BOOK.names("size"))), **maybe(0.4, morale=number(2, 18))}
        figures |= maybe(0.15, regeneration=number(1, 3)) | maybe(0.1, hit_only_by=pick(["silver", "+1"]))
        figures |= maybe(0.15, undead=pick(["ghoul", "wight"])) | maybe(0.1, magic_resistance=50)
    else:
        figures |= {"group": pick(["fighter", "cleric", "rogue", "mage"]), "level": number(1, 13), "hp": number(1, 30)}
        figures |= {"weapon1": pick(weapons), "str": number(3, 18), **maybe(0.4, weapon_magic1=1)}
        figures |= maybe(0.3, shield="medium") | maybe(0.2, weapon2="dagger", two_weapons=1)
    return figures


@pytest.mark.parametrize("rule_set", ["classic", "tactics"])
def test_soak_with_random_cards(rule_set):
    table, rules = Table(rule_set), Rules(BOOK, rule_set)
    table.book, table.rules = BOOK, rules

    def checked(fight, event, rules):
        after, happened = apply(fight, event, rules)
        table.fight = after
        table.holds_together(fight, happened)
        return after

    for seed in range(FIGHTS):
        random = Random(seed)
        sides = [
            [random_card(random, f"{side}{n}", side == "Foe") for n in range(random.randint(1, 2))]
            for side in ("Pc", "Foe")
        ]
        start = from_cards(*sides, rules)
        openings = duels.openings(start, rules) if len(start.fight.present) == 2 else ["strike"]
        table.new_round()
        for turns, _ in enumerate(
            policy.played(start.rolled(random.random), rules, random.random, random.choice(openings), checked)
        ):
            assert turns < 10_000, (seed, sides)
        assert policy.is_over(table.fight, rules) or table.fight.round > policy.MOST_ROUNDS, (seed, sides)


def test_it_names_what_it_assumes_and_leaves_out_of_this_fight(monkeypatch):
    mage = card("Mia", "group=mage&level=5&hp=12&weapon1=dagger&power1=hold-person-wizard&power2=haste")
    foes = monster(hp=5, routine="1", armed="1", hit_only_by="+1", notes="It howls")
    fight = {"stored": Dm().brings(mage, foes).stored, "saved": {}, "entrants": [], "counts": {}}
    said = foreseen(monkeypatch, fight=fight)["text"]
    assert "Assumed: Thing is a person" in said and "Left out: Mia's haste; Thing's notes" in said
    assert "It takes a +1 weapon or better to harm Thing, and there is none for Mia." in said
