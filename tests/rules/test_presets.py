"""Each preset, cast at level 9 on one sturdy target who fails, against figures worked by hand from the books."""

from urllib.parse import parse_qsl

import pytest

from calculators import InputError, calculate, read_stat_blocks
from calculators.game.fight.engine import due
from calculators.game.powers import preset
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from publishing.errors import BuildError
from publishing.pages import render_pages
from tests.asking import ask, rendered, values
from tests.rules.dm import Dm, card

# The target is a fighter of level 1: Death 14, Magic 16, Reflex 15, Resist 17, Willpower 17. Each amount is thrown at
# its least. A row is the casting time, each die with any number needed, the damage, and what it leaves for how long.
# What each of those conditions does is in test_conditions.py.
PRESETS = {
    "burning-hands": (1, "1d3+18 d20:15", 19, ""),
    "charm-person": (1, "d20:17", 0, "charmed 0"),
    "chill-touch": (1, "d20:8 d20:14 1d4", 1, "chill-touched 60"),
    "magic-missile": (1, "5d4+5", 10, ""),
    "protection-from-evil-wizard": (1, "", 0, "protected-by-wizard 18"),
    "shocking-grasp": (1, "d20:8 1d8+9", 10, ""),
    "sleep": (1, "2d4", 0, "helpless 45"),
    "blur": (2, "", 0, "blur 12, newly-blurred 12"),
    "glitterdust": (2, "d20:16 1d4+1 1d4", 0, "glitterdust 2, glitter-covered 10"),
    "invisibility": (2, "", 0, "invisible 1440"),
    "stinking-cloud": (2, "d20:14 1d4+1", 0, "retching 11"),
    "web": (2, "d20:17", 0, "stuck 180"),
    "fireball": (3, "9d6 d20:15", 9, ""),
    "haste": (3, "", 0, "hasted 12"),
    "hold-person-wizard": (3, "d20:20", 0, "helpless 18"),
    "lightning-bolt": (3, "9d6 d20:15", 9, ""),
    "slow": (3, "d20:20", 0, "slowed 12"),
    "confusion": (4, "d20:19", 0, "confused 11"),
    "fear": (4, "d20:17", 0, "fleeing 9"),
    "ice-storm": (4, "3d10", 3, ""),
    "improved-invisibility": (4, "", 0, "stays-invisible 13, improved-invisibility 13"),
    "cone-of-cold": (5, "9d4+9 d20:15", 18, ""),
    "hold-monster": (5, "d20:20", 0, "helpless 9"),
    "disintegrate": (6, "d20:17", 50, "dead 0"),
    "bless": (10, "", 0, "blessed 6"),
    "curse": (10, "", 0, "cursed 6"),
    "cure-light-wounds": (5, "1d8", -1, ""),
    "entangle": (4, "d20:15", 0, "stuck 10"),
    "faerie-fire": (4, "", 0, "faerie-fire 36"),
    "protection-from-evil-priest": (4, "", 0, "protected-from-evil 27"),
    "hold-person-priest": (5, "d20:19", 0, "helpless 18"),
    "aid": (5, "1d8", -1, "aid 10"),
    "prayer": (6, "", 0, "prayer 9"),
    "cure-serious-wounds": (7, "2d8+1", -3, ""),
    "cure-critical-wounds": (8, "3d8+3", -6, ""),
    "flame-strike": (8, "6d8 d20:15", 6, ""),
    "heal": (10, "", -40, ""),
    "potion-of-healing": (0, "2d4+2", -4, ""),
    "potion-of-extra-healing": (0, "3d8+3", -6, ""),
    "potion-of-speed": (0, "5d4", 0, "hasted 5"),
}


def test_every_spell_and_potion_is_listed_here():
    rows = standard_book().find("powers").items()
    assert PRESETS.keys() == {key for key, row in rows if row.get("source") in ("wizard", "priest", "potion")}


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset(key):
    power = preset(key, standard_book())
    group = "cleric" if power.source == "priest" else "mage"
    dm = Dm().brings(card("Caster", f"group={group}&level=9&hp=30&power1={key}"), card("Target", "hp=90&race=human"))
    dm.taps("set {Target} 50", f"use {{Caster}} {key} {{Target}}")
    dice = []
    while dm.fight.pending.targets:
        now = due(dm.fight, Rules(dm.book, "classic"))
        dice.append(f"d20:{now.roll.need}" if now.roll else str(now.dice))
        dm.taps(f"throw {20 if now.key == 'attack' else now.dice.count}")
    left = [f"{each.key} {each.until}" for each in dm["Target"].conditions]
    assert (power.casting_time, " ".join(dice), 50 - dm["Target"].hit_points, ", ".join(left)) == PRESETS[key]
    assert dm["Caster"].used == (key,)


@pytest.mark.parametrize(
    ("key", "level", "dice"),
    [
        ("fireball", 12, "10d6"),
        ("magic-missile", 2, "1d4+1"),
        ("magic-missile", 3, "2d4+2"),
        ("magic-missile", 20, "5d4+5"),
        ("burning-hands", 15, "1d3+20"),
        ("cone-of-cold", 25, "25d4+25"),
    ],
)
def test_dice_by_level(key, level, dice):
    assert dice in rendered(ask("character", f"group=mage&level={level}&power1={key}"))


@pytest.mark.parametrize(
    ("name", "query", "expected"),
    [
        ("turning-undead", "level=3&undead=ghoul", "need=10&chance=11/20"),
        ("turning-undead", "level=5&paladin=1&undead=ghoul", "need=10"),
        ("turning-undead", "level=11&undead=lich", "need=16"),
        ("turning-undead", "level=14&undead=special", "need=13"),
        ("turning-undead", "level=4&undead=skeleton", "chance=1"),
        ("turning-undead", "level=1&undead=ghast", "chance=0"),
        ("turning-undead", "level=2&paladin=1", "chance=0"),
        ("morale", "morale=11", "need=11&chance=11/20"),
        ("morale", "morale=11&bonus=-4", "need=7&chance=21/100"),
        ("morale", "morale=12&lost_half=1&lost_quarter=1&hd=9&home=1", "need=13&chance=18/25"),
        ("morale", "morale=2&bonus=-1", "chance=0"),
        ("morale", "morale=20", "chance=1"),
        ("morale", "morale=11&roll=12", "result=failure"),
        ("saving-throw", "save=magic&magic_resistance=40", "need=16&chance=11/20"),
        ("to-hit", "weapon=long-sword&target_hit_only_by=silver", "average_damage=0&chance=11/20"),
        ("to-hit", "weapon=long-sword&target_hit_only_by=silver&silver=1", "average_damage=99/40"),
        ("to-hit", "damage=4&target_hit_only_by=silver&weapon_magic=1", "average_damage=11/4"),
        ("to-hit", "damage=4&target_hit_only_by=%2B1&silver=1", "average_damage=0"),
        ("to-hit", "damage=4&target_hit_only_by=+2&weapon_magic=1", "average_damage=0"),
        ("to-hit", "damage=4&thac0=20&group=monster&hd=4&target_hit_only_by=%2B1", "average_damage=0"),
        ("to-hit", "damage=4&thac0=20&group=monster&hd=4%2B1&target_hit_only_by=%2B1", "average_damage=11/5"),
    ],
)
def test_on_the_reference_side(name, query, expected):
    assert values(name, query).items() >= dict(parse_qsl(expected)).items()


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("Ghoul: SA paralyzation", "power1=ghoul-touch"),
        ("Licker: SA paralysis for 2-8 rounds", "power_when1=hit&power_condition1=helpless&power_rounds1=2d4"),
        ("Adder: SA poison (save at +2 or die)", "power_save1=death&power_save_modifier1=2&power_condition1=dead"),
        ("Spider: SA type F poison", "power1=poison-f"),
        ("Wight: SA energy drain", "power1=energy-drain"),
        ("Shade: SA drains two levels", "power1=greater-energy-drain"),
        ("Hound: SA breathes fire for 3d6, 3/day", "power_damage1=3d6&power_kind1=fire&power_uses1=3&power_half1=1"),
        ("Dragon: SA breath weapon (6d6 acid)", "power_when1=action&power_wait1=2&power_save1=reflex"),
        ("Basilisk: SA petrifying gaze", "power_when1=action&power_condition1=petrified"),
        ("Troll: SD regeneration", "regeneration=3&regeneration_delay=3"),
        ("Golem: SD immune to fire, cold and sleep", "immune=fire,cold,sleep"),
        ("Witch: Spells: sleep, magic missile (x2), light", "power1=sleep&power2=magic-missile&power_uses2=2"),
    ],
)
def test_the_reader_proposes_powers(block, expected):
    name, _, special = block.partition(": ")
    (read,) = read_stat_blocks(f"{name}: AC 5; HD 3; Dmg 1-6; {special}")
    assert read.inputs.items() >= dict(parse_qsl(expected)).items() and not read.questions


@pytest.mark.parametrize("key", ["power_save1", "power_damage1", "power_condition1", "power_when1", "immune"])
def test_a_bad_power_is_named(key):
    with pytest.raises(InputError) as error:
        calculate("character", {"power1": "Sting", key: "nonsense"})
    assert list(error.value.fields) == [key]


def test_a_dm_changes_a_spell_and_adds_one(house):
    rules = house(
        '[powers.fireball]\nmost_steps = 12\n[powers.zap]\nname = "Zap <i>"\nsource = "wizard"\ndamage = "2d4"'
    )
    shown = rendered(ask("character", "group=mage&level=14&power1=fireball&power2=zap", rules.book))
    assert "12d6" in shown and "2d4" in shown
    pages = render_pages(rules, "")
    assert "Zap &lt;i&gt; <mark" in pages["rules/spell-list.md"].decode()
    assert "most steps" in pages["rules/house-rules.md"].decode()


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('[powers.fireball]\nsave = "dodge"', "powers.fireball.save"),
        ('[powers.fireball]\ndamage = "1d8"', "powers.fireball.damage_step"),
        ('[powers.fireball]\ndammage = "1d8"', "dammage"),
        ('[powers.firebal]\ndamage = "1d8"', "nearest standard one is fireball"),
        ('[powers.sleep]\ncondition = "snoring"', "powers.sleep.condition"),
    ],
)
def test_a_bad_spell_is_named(house, text, key):
    with pytest.raises(BuildError, match=key):
        house(text)
