"""All that each condition does, as the calculators and the fight show it, against a table written from the rules."""

import re
from fractions import Fraction
from functools import cache

import pytest

from calculators import calculate
from calculators.game.conditions import Condition, condition_rules
from calculators.game.fight import events
from calculators.game.fight.engine import apply
from calculators.game.fight.objections import objection
from calculators.game.fight.rounds import is_taken, unrolled
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.catalogue import find
from tests.asking import rendered
from tests.rules.cast import meet
from tests.rules.dm import Dm, card

BOOK = standard_book()
SETS = ("classic", "tactics")

# How each changes a roll or a figure, in Classic and in Tactics unless the two are given apart. `attacked` is to be
# hit, `ac` and `initiative` are better when lower, and `dexterity` and `shield` are points of AC that are lost.
SENSELESS = "hit_automatically"
NO_DODGE = "reflex-4"
HELPLESS = f"{SENSELESS} {NO_DODGE}"
SLOWED = "melee-4 missile-6 ac+4 dexterity+2 reflex-3 speed1/2"
FIGURES = {
    "prone": "melee-4 attacked+4",
    "helpless": HELPLESS,
    "stunned": "attacked+4",
    "off_balance": "attacked+2",
    "invisible": "attacked-4",
    "charge": "melee+2 ac+1 dexterity+2",
    "run": ("", "ac+1 dexterity+2"),
    "sprint": ("", "ac+2 dexterity+2"),
    "casting": "dexterity+2",
    "stood-to-cast": ("dexterity+2", ""),
    "stays-invisible": "attacked-4",
    "newly-blurred": "attacked-2",
    "stuck": f"dexterity+2 {NO_DODGE}",
    "breaking-free": f"dexterity+2 {NO_DODGE}",
    "helpless-for-a-day": HELPLESS,
    # Level 6 has THAC0 15 and worse saves.
    "drained": "melee-1 missile-1 saves-1",
    # Dexterity 17 and 16 both become 8.
    "weakened": "missile-2 dexterity+2 reflex-3",
    "parrying": "ac-4",
    "surprised": "attacked+1 dexterity+2",
    "hasted": ("speed2 initiative-2", "speed2"),
    "slowed": (f"{SLOWED} initiative+2", SLOWED),
    "blessed": "melee+1 missile+1 morale+1",
    "cursed": "melee-1 missile-1 morale-1",
    # Its fists have neither a bow's Dexterity nor the sword's typed rate.
    "disarmed": "missile-2 speed3/2",
    "knocked_out": HELPLESS,
    "mounted": ("", "melee+1 missile+1 attacked-1"),
    "higher_ground": ("melee+1 missile+1 initiative-1", "melee+1 missile+1"),
    "set_for_charge": ("initiative-2", ""),
    "slippery": ("initiative+2", ""),
    "deep_water": ("initiative+4", ""),
    "foreign": ("initiative+6", ""),
    "hindered": ("initiative+3", ""),
    "waiting": ("initiative+1", ""),
    "shield_attack": "shield+1",
    "petrified": HELPLESS,
    "unconscious": HELPLESS,
    "dying": HELPLESS,
    "dead": HELPLESS,
    "blur": "ac-2",
    **dict.fromkeys(("protected-from-evil", "protected-by-wizard"), "attacked-2"),
    "glitterdust": "melee-4 missile-4 ac+4 saves-4",
    "improved-invisibility": "saves+4",
    "faerie-fire": "ac+1",
    "aid": "melee+1 missile+1 saves+1",
    "prayer": "melee+1 missile+1 damage+1 saves+1",
    "prayer-foe": "melee-1 missile-1 damage-1 saves-1",
}

# What each does in a fight. `menu` is a place in the DM's menu, and `leaves` is what follows when it is taken away.
OUT = "no_turn spoils_a_spell"
IN_A_FIGHT = {
    "prone": "menu ends:mounted",
    "helpless": f"menu {OUT}",
    "stunned": f"menu {OUT}",
    "off_balance": "menu",
    "invisible": "menu",
    "surprised": "menu no_turn",
    "unaware": "menu",
    "hasted": "menu",
    "slowed": "menu",
    "blessed": "menu",
    "cursed": "menu",
    "disarmed": "menu",
    "knocked_out": f"menu {OUT} leaves:prone ends:mounted",
    "mounted": "menu lasts",
    "helmet": "menu lasts",
    "higher_ground": "menu",
    **dict.fromkeys(("set_for_charge", "slippery", "deep_water", "foreign", "hindered", "waiting"), ("menu", "")),
    "pinned": "no_weapon spoils_a_spell",
    "pinning": "no_weapon",
    "charmed": f"menu {OUT} lasts",
    "stays-invisible": "menu",
    "protected-from-evil": "menu",
    "in-a-hold": ("spoils_a_spell no_weapon", "spoils_a_spell no_weapon"),
    "attacking-nearest": "spoils_a_spell",
    **dict.fromkeys(("waking-up", "breaking-free", "wandering-off", "standing-confused"), OUT),
    **dict.fromkeys(("weak-for-a-day", "helpless-for-a-day"), f"{OUT} lasts"),
    "confused": "menu",
    "stuck": f"menu {OUT}",
    "withdrawing": f"menu {OUT}",
    "fleeing": f"menu {OUT}",
    "surrendered": f"menu {OUT}",
    "turned": OUT,
    "retching": OUT,
    "petrified": f"{OUT} lasts",
    "poisoned": "lasts",
    "weakened": "lasts",
    "drained": "lasts",
    "unconscious": f"{OUT} leaves:prone lasts ends:mounted",
    # Its wounds are bound as the fight ends, so it is unconscious that lasts.
    "dying": f"{OUT} leaves:prone ends:mounted",
    "dead": f"{OUT} leaves:prone lasts ends:mounted",
}
ONLY_A_MARK = ("recharging", "spell_lost", "touch-ready")
TESTED_IN_A_FIGHT = ("glitter-covered", "chill-touched")
EVERY = sorted({*FIGURES, *IN_A_FIGHT, *ONLY_A_MARK, *TESTED_IN_A_FIGHT})

PLAIN = {"level": "7", "weapon1": "long-sword", "morale": "10", "kinds": "evil"}
ARCHER = PLAIN | {"weapon1": "long-bow", "dex": "17"}


def expected(table, key, rules):
    row = table.get(key, "")
    return set((row if isinstance(row, str) else row[SETS.index(rules)]).split())


@cache
def measured(conditions, rules):
    def asked(name, card=PLAIN, side="you", **inputs):
        other = {"you": PLAIN} if side == "foe" else {}
        cards = {side: card | {"conditions": conditions}, **other}
        return calculate(name, {"rules": rules, **inputs}, **cards).values

    def ac(**more):
        return asked("armour-class", PLAIN | more)["ac"]

    saves, bare, needed = asked("character", ARCHER), ac(), asked("to-hit", side="foe").get("need")
    return {
        "melee": -asked("to-hit")["need"],
        "missile": -asked("to-hit", ARCHER)["need"],
        "damage": asked("to-hit", weapon="club", roll="17", then="2")["damage"],
        "attacked": None if needed is None else -needed - bare,
        "ac": bare,
        "dexterity": ac(dex="16") - bare,
        "shield": ac(shield="small") - bare,
        "saves": -saves["death"],
        "reflex": saves["death"] - saves["reflex"],
        "initiative": asked("initiative").get("modifier", 0),
        "morale": asked("morale")["need"],
        "speed": Fraction(asked("attacks", PLAIN | {"rate1": "1"})["rate"]),
    }


def changes(conditions, rules):
    usual, now = measured("", rules), measured(conditions, rules)
    return {
        SENSELESS if now[key] is None else f"speed{now[key]}" if key == "speed" else f"{key}{now[key] - was:+}"
        for key, was in usual.items()
        if now[key] != was
    }


def test_every_condition_is_listed_here():
    assert sorted(condition_rules(BOOK)) == EVERY


@pytest.mark.parametrize("rules", SETS)
@pytest.mark.parametrize("key", EVERY)
def test_what_a_condition_does_to_the_figures(key, rules):
    assert changes(key, rules) == expected(FIGURES, key, rules)


@pytest.mark.parametrize(
    ("together", "alone"),
    [
        ("hasted,slowed", ""),
        ("stunned,prone", "prone"),
        *((f"parrying,{key}", "parrying") for key in ("run", "sprint", "casting")),
        ("parrying,stunned", "stunned"),
    ],
)
def test_one_that_is_cancelled_or_is_like_another_adds_nothing(together, alone):
    assert [changes(together, rules) for rules in SETS] == [changes(alone, rules) for rules in SETS]


def test_unlike_conditions_add():
    assert changes("stunned,off_balance,blessed,cursed", "classic") == {"attacked+6"}


@pytest.mark.parametrize(
    ("key", "name", "link"),
    [
        ("stunned", "armour-class", "rulings/#stunned"),
        ("surprised", "armour-class", "published/#surprise"),
        ("slowed", "saving-throw", "published/#slow"),
    ],
)
def test_a_loss_names_what_it_rests_on(key, name, link):
    def working(conditions):
        return rendered(calculate(name, {"save": "reflex"}, you={"dex": "16", "conditions": f"parrying,{conditions}"}))

    assert link in working(key) and link not in working("")


def test_a_form_asks_whether_a_foe_is_helpless_but_not_whether_it_is_knocked_out():
    keys = {field.key for field in find("to-hit").form(BOOK).fields}
    assert "helpless" in keys and not any("knocked_out" in key for key in keys)


class Scenes:
    """The moments of a fight at which a condition is given. Brann is 1, and the orc 2."""

    def __init__(self, rules):
        self.rules = Rules(BOOK, rules)
        dm = Dm(rules=rules).brings(card("Brann"), card("Orc", "group=monster&hd=1&hp=8&routine=1d8&armed=1"))
        self.before = dm.fight
        self.menu = dm.opens("creature 1").html
        self.casting = meet("Brann", "Orc", rules=rules).taps("announce 1 casting 9").rolls(Brann=9, Orc=1).fight
        self.attacked = meet("Brann", "Orc", rules=rules).rolls(Brann=9, Orc=1).passes_to("Orc").taps("aim 1").fight

    def after(self, fight, *happenings):
        for event in happenings:
            fight = apply(fight, event, self.rules)[0]
        return fight

    def does(self, key):
        give = events.Give(1, (Condition(key),))
        given = self.after(self.before, give)
        begun = self.after(given, events.Begin((1,) * len(unrolled(given, self.rules))))
        rider = self.after(self.before, events.Give(1, (Condition("mounted"),)), give)
        left = self.after(given, events.Relieve(1, given.fighters[1].conditions[0])).fighters[1].states
        found = {
            "menu": f'<option value="{key}"' in self.menu,
            "no_turn": not any(turn.who == 1 and is_taken(begun, turn, self.rules) for turn in begun.order),
            "spoils_a_spell": not self.after(self.casting, give).fighters[1].has("casting"),
            "no_weapon": "hindered"
            in str(objection(self.after(self.attacked, give), events.FreeAttack(1, 2), self.rules)),
            "lasts": self.after(given, events.End()).fighters[1].has(key),
            "ends:mounted": not rider.fighters[1].has("mounted"),
            **{f"leaves:{each}": True for each in left},
        }
        return {name for name, is_so in found.items() if is_so}


@pytest.fixture(scope="module", params=SETS)
def scenes(request):
    return Scenes(request.param)


@pytest.mark.parametrize("key", EVERY)
def test_what_a_condition_does_in_a_fight(scenes, key):
    assert scenes.does(key) == expected(IN_A_FIGHT, key, scenes.rules.set)


def test_each_has_its_name():
    names = {key: rule.name for key, rule in condition_rules(BOOK).items() if key in BOOK.find("conditions")}
    unlike_their_keys = {key: name for key, name in names.items() if name != re.sub("[_-]", " ", key).capitalize()}
    assert unlike_their_keys == {
        "helpless": "Asleep or held",
        "charge": "Charging",
        "run": "Running",
        "sprint": "Sprinting",
        "higher_ground": "On higher ground",
        "set_for_charge": "Set to receive a charge",
        "slippery": "Wading or slippery footing",
        "deep_water": "Wading in deep water",
        "foreign": "Foreign environment",
        "hindered": "Hindered (tangled, climbing)",
        "shield_attack": "Shield used to attack",
        "pinning": "Holding a pin",
        "stuck": "Stuck fast",
        "withdrawing": "Backing off",
        "recharging": "Not ready",
        "stays-invisible": "Invisible even in attack",
        "stood-to-cast": "Stood still to cast",
        "protected-by-wizard": "Protected from evil (wizard)",
        "newly-blurred": "Blur, not yet attacked",
        "glitter-covered": "Covered in glitter",
        "waking-up": "Waking",
        "standing-confused": "Standing idle",
        "attacking-nearest": "Attacking the nearest",
        "chill-touched": "Chilled",
    }
