"""One creature has one set of numbers: on its card, on every calculator, in its address and in the fight."""

import json
import re
from fractions import Fraction
from random import Random
from urllib.parse import parse_qsl

import pytest

from calculators import calculate
from calculators.formats.fields import Choice, Flag, Number
from calculators.formats.fights.joining import Entrant, arrivals
from calculators.formats.links.question import with_circumstance
from calculators.formats.traits import trait_fields
from calculators.game.conditions import condition_rules
from calculators.game.damage import average_damage, possible_damage
from calculators.game.defence import ac_against
from calculators.game.fight import attempts, events
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.engine import apply, due
from calculators.game.fight.schedule import turns_of
from calculators.game.fight.state import Attempt, Fight, PendingEffect, Turn
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES, STRIKE
from calculators.game.procedure import Throw, chance, odds
from calculators.game.situation import Situation
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.catalogue import find, names
from calculators.views.render import escape
from calculators.views.words.terms import phase_name
from calculators.worker.pages import respond

BOOK = standard_book()
SEEDS = range(40)
WEAPONS = [*BOOK.names("weapon"), *["long-sword", "dagger", "long-bow", "two-handed-sword"] * 8]
CONDITIONS = [key for key, rule in condition_rules(BOOK).items() if rule.by_hand or rule.spell]


def some_card(random, name):
    """Any class, gear, scores and conditions."""

    def maybe(share, **choices):
        return {key: str(random.choice(options)) for key, options in choices.items() if random.random() < share}

    if random.random() < 0.3:
        card = {"group": "monster", **maybe(0.9, hd=["1/2", "1-1", 3, "4+1", "8+8"], routine=["1d8", "1d3/1d3/1d6"])}
        card |= maybe(0.5, ac=[2, 5, 8], move=[3, 12, 18], armed=[1], size=list(BOOK.names("size")))
        card |= maybe(0.15, weapon1=WEAPONS, mindless=[1], many_legs=[1], hit_only_by=["silver", "+1"], thac0=[11])
    else:
        card = {
            "group": random.choice(["fighter", "fighter", "cleric", "rogue", "mage"]),
            "level": str(random.randint(1, 20)),
        }
        card |= maybe(
            0.85,
            weapon1=WEAPONS,
            worn=[*BOOK.names("armour"), "bracers"],
            str=[5, 12, 17, "18/76"],
            dex=[4, 12, 16, 18],
        )
        card |= maybe(
            0.5, weapon2=WEAPONS, shield=["buckler", "small", "medium", "large"], two_weapons=[1], con=[6, 16]
        )
        card |= maybe(
            0.3,
            weapon_magic1=[1, 3],
            weapon_magic2=[2],
            skill1=list(BOOK.names("skill")),
            shield_magic=[1],
            ring=[1, 4],
        )
        card |= maybe(
            0.15, group2=["mage"], race=["dwarf", "gnome"], ranger=[1], ac=[3], bonus1=[2], cloak=[2], horsemanship=[14]
        )
        card |= maybe(
            0.15,
            size=["small", "large"],
            elfsight=[1],
            damage1=["1d6+2"],
            silver1=[1],
            shield_specialised=[1],
            move=[6],
        )
    if random.random() < 0.4:
        card |= {"modifier1": "Charm", "modifier_amount1": random.choice(["-2", "2"])}
        card |= maybe(0.5, modifier_hit1=[1], modifier_ac1=[1], modifier_saves1=[1], modifier_damage1=[1])
        card |= maybe(
            0.3, modifier_when1=["melee", "missile", "front", "evil"], modifier_reflex1=[1], modifier_weapon1=[1]
        )
    conditions = random.sample(CONDITIONS, random.choice([0, 1, 1, 2, 3])) + ["slowed"] * (random.random() < 0.2)
    return {"name": name, "hp": "9000", "conditions": ",".join(conditions), **card, **maybe(0.3, kinds=["evil"])}


def some_situation(random):
    choices = {
        "light": BOOK.names("light"),
        "weather": BOOK.names("weather"),
        "facing": BOOK.names("facing"),
        "range": BOOK.names("range"),
        "motion": BOOK.names("motion"),
        **dict.fromkeys(
            ("higher_ground", "shieldless_side", "backstab", "charging", "covering", "braced", "with_shield"), "1"
        ),
    }
    return {key: random.choice(list(options)) for key, options in choices.items() if random.random() < 0.25}


class Meeting:
    """Two cards and a situation, which are put to the calculators and to a fight between the two."""

    def __init__(self, seed, rule_set):
        random = Random(f"{seed} {rule_set}")
        self.you, self.foe, self.situation = some_card(random, "You"), some_card(random, "Foe"), some_situation(random)
        self.rules = Rules(BOOK, rule_set)
        entrants = [Entrant(card=card, source="", count="") for card in (self.you, self.foe)]
        fight = Fight(light=self.situation.get("light", "clear"), weather=self.situation.get("weather", "clear"))
        self.fight = apply(fight, events.Join(tuple(arrivals(fight, entrants, None, self.rules))), self.rules)[0]
        self.fighter = self.fight.fighters[1]
        if figures_of(self.fighter, self.rules).defence.shield == "none":
            self.situation.pop("with_shield", None)

    def asks(self, name, **inputs):
        return calculate(name, {"rules": self.rules.set, **inputs}, you=self.you, foe=self.foe).values

    def in_the_fight(self, manoeuvre):
        """Return the procedure that the fight plays for it."""
        situation = Situation()
        for key, text in self.situation.items():
            situation = with_circumstance(situation, key, text)
        turn = Turn(1, attacks=(self.fighter.hands.main,), attempt=Attempt(2, manoeuvre.key, situation))
        return attempts.procedure_of(self.fight._replace(order=(turn,)), self.rules)


@pytest.fixture(params=[(seed, rules) for seed in SEEDS for rules in ("classic", "tactics")], ids=str)
def meeting(request):
    return Meeting(*request.param)


def every_manoeuvre_agrees(meeting):
    situation = {"with_shield": "0", **meeting.situation}
    options = meeting.asks("options", **situation)
    for manoeuvre in (each for each in (*ATTACKS, *DEFENCES) if each.exists(meeting.rules)):
        inputs = situation | dict(parse_qsl(manoeuvre.link.partition("?")[2]))
        page, played = meeting.asks(manoeuvre.topic, **inputs), meeting.in_the_fight(manoeuvre)
        # A fight plays one attack at a time, and some outcomes take a further one.
        whole = sum(
            share * (chance(played) if end.key == "loosened" else 1)
            for end, share in odds(played).items()
            if end.success
        )
        opening = played.roll if isinstance(played, Throw) else None
        assert page["chance"] == whole, manoeuvre.key
        assert page.get("need", page.get("target_need")) == (opening and opening.need), manoeuvre.key
        if set(manoeuvre.assumes) <= meeting.fight.fighters[2].states:
            assert options[manoeuvre.key] == whole, manoeuvre.key
    assert options.get("average_damage") == average_damage(possible_damage(odds(meeting.in_the_fight(STRIKE))))


def every_save_agrees(meeting):
    card = meeting.asks("character")
    for save in BOOK.names("save"):
        lone = events.StartEffect(PendingEffect((1,), save, check="save"))
        in_the_fight = due(apply(meeting.fight, lone, meeting.rules)[0], meeting.rules).roll.need
        assert card[save] == meeting.asks("saving-throw", save=save)["need"] == in_the_fight, save


def its_ac_agrees(meeting):
    card, creature = meeting.asks("character"), figures_of(meeting.fighter, meeting.rules)
    for key, facing, attack in (
        ("ac", "front", "melee"),
        ("ac_missile", "front", "missile"),
        ("ac_rear", "rear", "melee"),
    ):
        in_the_fight = ac_against(creature, Situation(facing=facing), attack == "missile", meeting.rules)
        assert card[key] == meeting.asks("armour-class", facing=facing, attack=attack)["ac"] == in_the_fight, key


def its_bonus_agrees(meeting):
    card, slot = meeting.asks("character"), meeting.fighter.hands.main
    if f"hit{slot}" in card:
        page = calculate("to-hit", {"rules": meeting.rules.set, "target_ac": "0"}, you=meeting.you).values
        assert page["need"] == card["thac0"] - card[f"hit{slot}"]


def its_rate_agrees(meeting):
    assert meeting.asks("character")["rate"] == meeting.asks("attacks")["rate"]
    for half_move in (False, True):
        fighter = meeting.fighter._replace(half_moved=half_move)
        for number in range(1, 7):
            turns = turns_of(fighter, number, meeting.rules)
            made = sum(len(turn.attacks) for turn in turns)
            assert meeting.asks("attacks", round=number, half_move=int(half_move))["this_round"] == made
            fighter = fighter._replace(ready_in=number + turns[0].reload) if made else fighter


def its_initiative_agrees(meeting):
    rules = meeting.rules
    for manoeuvre in (each for each in ATTACKS if each.exists(rules)):
        fighter = meeting.fighter._replace(die=5, plan=manoeuvre.key)
        # Which round has the most attacks depends on the rate.
        turns = max(
            (turns_of(fighter, number, rules) for number in range(1, 5)),
            key=lambda each: sum(len(turn.attacks) for turn in each),
        )
        if rules.tactics:
            page = meeting.asks("initiative", roll=5, called_shot="normal" if manoeuvre.called else "none")
            assert page["phases"] == ", ".join(phase_name(turn.when[0], rules) for turn in turns for _ in turn.attacks)
            foes = [turns_of(meeting.fight.fighters[2]._replace(die=face), 2, rules)[0] for face in range(1, 11)]
            is_first = [turns[0].when < each.when for each in foes]
            assert page["chance"] == Fraction(sum(is_first), 10)
        else:
            page = meeting.asks("initiative", roll=5, manoeuvre="" if manoeuvre is STRIKE else manoeuvre.key)
            assert page["segment"] == turns[0].when[1], manoeuvre.key


def test_the_card_the_calculators_and_the_fight_give_the_same_figures(meeting):
    every_manoeuvre_agrees(meeting)
    every_save_agrees(meeting)
    its_ac_agrees(meeting)
    its_bonus_agrees(meeting)
    its_rate_agrees(meeting)
    its_initiative_agrees(meeting)


def some_text(field, random):
    if isinstance(field, Choice):
        return random.choice(list(field.options))
    if isinstance(field, Number):
        return str(random.randint(max(field.low, -3), min(field.high, 9)))
    return random.choice(
        {"hd": ["4+1"], "rate": ["3/2"], "attacks": ["2"]}.get(field.fact)
        or (["1", "1", ""] if isinstance(field, Flag) else ["1d6+1"])
    )


def some_side(random, owner):
    """A card or none, perhaps with a creature in the fight, under changes that were typed on any page."""
    fields = [field for field in trait_fields(BOOK, owner).values() if field.fact != "specialist"]
    side = {
        "changes": {
            field.fact: some_text(field, random) for field in random.sample(fields, random.choice([0, 2, 5, 12]))
        }
    }
    side["changes"] = {trait: text for trait, text in side["changes"].items() if (trait, text) != ("level", "0")}
    if random.random() < 0.6:
        side |= {"card": some_card(random, owner), "slot": random.choice(["", "1", "2"])}
        own = {"name": "Glitterdust", "amount": -4, "changes": ["hit", "ac"]}
        stored = {
            "version": 2,
            "card": side["card"],
            "wounds": 8995,
            "conditions": [own, {"key": "prone"}],
            "hands": {"main": "2"},
        }
        side |= {"stored": stored} if random.random() < 0.4 else {}
    return side


def exact(reply):
    return dict(re.findall(r'data-value="(\w+)" data-exact="([^"]*)"', reply["summary"]))


@pytest.mark.parametrize("name", [name for name in names() if find(name).has_sides])
def test_an_address_gives_its_pages_answer_on_a_device_with_no_cards(name):
    random, calculator = Random(name), find(name)
    for _ in range(15):
        rules = calculator.only_in or random.choice(["classic", "tactics"])
        sides = {owner: some_side(random, owner) for owner in calculator.form(BOOK).sides}
        situation = some_situation(random)
        reply = json.loads(
            json.dumps(respond(BOOK, name, rules, "", sides, {"scene": situation, "attempt": situation}))
        )
        assert reply["summary"] and not reply["errors"], sides
        address = reply["address"]
        assert not any(key.endswith((".name", ".notes")) for key in address)
        assert {key: escape(str(value)) for key, value in calculate(name, address).values.items()} == exact(reply), (
            sides,
            address,
        )
        links = {owner: {"page": name, "query": address, "side": owner} for owner in sides}
        theirs = {each.owner or "page": {} for each in calculator.form(BOOK).fields}
        for field in calculator.form(BOOK).fields:
            theirs[field.owner or "page"] |= {field.fact: address[field.key]} if field.key in address else {}
        opened = respond(BOOK, name, rules, "", {owner: {} for owner in sides}, theirs, links, address)
        assert exact(opened) == exact(reply), (sides, address)
        assert exact(respond(BOOK, name, rules, "", opened["kept"], theirs)) == exact(reply), (sides, address)
