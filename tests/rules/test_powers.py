"""The figures of each power that one casting on one target does not show, against tables written from the books."""

import re

import pytest

from calculators.formats.fights.record import with_sheet
from calculators.game.creature import Class, Creature
from calculators.game.fight import events
from calculators.game.fight.engine import apply, due
from calculators.game.fight.objections import objection
from calculators.game.powers import caster_level, preset
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.tracker.powers import targeting
from calculators.views.words.powers import described
from tests.rules import tables
from tests.rules.dm import Dm, card

BOOK = standard_book()
CLASSIC = Rules(BOOK, "classic")
CROWD = 14
KINDS = tuple(BOOK.names("element"))

# A row has who casts it and its level; how many it takes at level 9, `any` or `self`; whether it is for allies; its
# save, with what a fighter of level 1 needs as one of one, two and three targets; what a save leaves of the
# damage; the kind that one may be immune to; and whether it spares a Large creature.
SPELLS = tables.rows("""
burning-hands               mage   1 any  foes   reflex    15,15,15 half fire      -
charm-person                mage   1 1    foes   willpower 17       -    charm     -
chill-touch                 mage   1 1    foes   death     14       -    chill     -
magic-missile               mage   1 5    foes   -         -        -    -         -
protection-from-evil-wizard mage   1 1    allies -         -        -    -         -
shocking-grasp              mage   1 1    foes   -         -        -    lightning -
sleep                       mage   1 any  foes   -         -        -    sleep     -
blur                        mage   2 self allies -         -        -    -         -
glitterdust                 mage   2 any  foes   magic     16,16,16 -    -         -
invisibility                mage   2 1    allies -         -        -    -         -
stinking-cloud              mage   2 any  foes   death     14,14,14 -    poison    -
web                         mage   2 any  foes   reflex    17,17,17 -    -         -
fireball                    mage   3 any  foes   reflex    15,15,15 half fire      -
haste                       mage   3 9    allies -         -        -    -         -
hold-person-wizard          mage   3 4    foes   willpower 20,18,17 -    hold      -
lightning-bolt              mage   3 any  foes   reflex    15,15,15 half lightning -
slow                        mage   3 9    foes   magic     20,20,20 -    -         -
confusion                   mage   4 13   foes   willpower 19,19,19 -    -         -
fear                        mage   4 any  foes   willpower 17,17,17 -    fear      -
ice-storm                   mage   4 any  foes   -         -        -    -         -
improved-invisibility       mage   4 1    allies -         -        -    -         -
cone-of-cold                mage   5 any  foes   reflex    15,15,15 half cold      -
hold-monster                mage   5 4    foes   willpower 20,18,17 -    hold       -
disintegrate                mage   6 1    foes   resist    17       -    -         -
bless                       cleric 1 any  allies -         -        -    -         -
curse                       cleric 1 any  foes   -         -        -    -         -
cure-light-wounds           cleric 1 1    allies -         -        -    healing   -
entangle                    cleric 1 any  foes   reflex    15,15,15 -    -         -
faerie-fire                 cleric 1 any  foes   -         -        -    -         -
protection-from-evil-priest cleric 1 1    allies -         -        -    -         -
hold-person-priest          cleric 2 4    foes   willpower 19,18,17 -    hold      -
aid                         cleric 2 1    allies -         -        -    -         -
prayer                      cleric 3 any  allies -         -        -    -         -
cure-serious-wounds         cleric 4 1    allies -         -        -    healing   -
cure-critical-wounds        cleric 5 1    allies -         -        -    healing   -
flame-strike                cleric 5 any  foes   reflex    15,15,15 half fire      -
heal                        cleric 6 1    allies -         -        -    healing   -
potion-of-healing           -      0 self allies -         -        -    -         -
potion-of-extra-healing     -      0 self allies -         -        -    -         -
potion-of-speed             -      0 self allies -         -        -    -         -
""")

# A row has the onset and the rounds in each of its units, then what a failed save brings and what a made one does.
# Classes G to J are meant to be swallowed, and these are their lesser figures by a wound.
POISONS = tables.rows("""
a 4d6+6 1  15       0
b 2d6   1  20       1d3
c 1d4+1 1  25       2d4
d 1d2   1  30       2d6
e -     -  dead     20
f -     -  dead     0
g 2d6   60 10       0
h 1d4   60 10       0
i 2d6   1  15       0
j 1d4   1  20       0
k 2d4   1  5        0
l 2d4   1  10       0
m 1d4   1  20       5
n 1     1  dead     25
o 2d12  1  helpless 0
p 1d3   60 weakened 0
""")
LASTS = {"helpless": "2d6", "weakened": "1d3"}
TOUCHES = {
    "ghoul-touch": ("resist 1d6+2", "helpless", 1 + 3, {"ghoul", "paralysis"}),
    "ghast-touch": ("resist 1d6+4", "helpless", 1 + 5, {"paralysis"}),
    "energy-drain": ("", "drained", 1, {"drain"}),
    "greater-energy-drain": ("", "drained", 2, {"drain"}),
}


VENOMS = {
    "spider-venom": "Death save; 15 poison damage; works after 15 minutes",
    "paralysing-venom": "Death save; paralysed for 2d6 hours",
}


@pytest.mark.parametrize("key", VENOMS)
def test_a_monsters_venom(key):
    assert described(preset(key, BOOK), Rules(BOOK, "classic")) == VENOMS[key]


def first(row):
    return row[0]


def test_every_power_is_listed_here():
    assert {*map(first, SPELLS), *(f"poison-{row[0]}" for row in POISONS), *TOUCHES, *VENOMS, "turning"} == {
        *BOOK.find("powers")
    }


def after(fight, *happenings):
    for event in happenings:
        fight = apply(fight, event, CLASSIC)[0]
    return fight


def played_out(fight, saves):
    """Return the fight once every die is in, each at its least but a hit, a save or a count, and what was thrown."""
    thrown = []
    while fight.pending.targets:
        thrown.append(now := due(fight, CLASSIC))
        is_high = now.key in ("attack", "number") or (now.key == "save" and saves)
        fight = after(fight, events.DiceThrown(now.dice.totals[-1 if is_high else 0]))
    return fight, thrown


def with_target(fight, **changes):
    """Return the fight with these keys on the card of its first target."""
    target = fight.fighters[2]
    return fight.with_fighters(with_sheet(target._replace(card={**target.card, **changes}), BOOK))


@pytest.fixture(scope="module")
def crowd():
    """A mage and cleric of level 9, who is 1, and a crowd of fighters of level 1."""
    targets = [card(f"Target {number}", "hp=90&race=human") for number in range(CROWD)]
    return Dm().brings(card("Caster", "group=mage&level=9&group2=cleric&level2=9&hp=30"), *targets).fight


def knowing(fight, key, **more):
    caster = fight.fighters[1]
    return fight.with_fighters(with_sheet(caster._replace(card={**caster.card, "power1": key, **more}), BOOK))


def on(key, count):
    return events.Use(1, key, tuple(range(2, 2 + count)))


@pytest.mark.parametrize("row", SPELLS, ids=first)
def test_whom_a_spell_takes(crowd, row):
    key, _, _, most, side, *_, kind, large = row
    fight = knowing(crowd, key)
    fight = fight.with_fighters(fight.fighters[3]._replace(side="foe"))
    chooser = targeting(fight.fighters[1], key, fight, CLASSIC)
    offered = re.findall(rf'(?:data-do="(?:use|cast) 1 {key} |name="target_)(\d+)"', chooser)
    taken = max(count for count in range(1, CROWD + 1) if not objection(fight, on(key, count), CLASSIC))
    assert ("self" if {*offered} == {"1"} else "any" if taken == CROWD else str(taken)) == most
    assert ("1" in offered) == (side == "allies")

    def spares(**changes):
        return "immune" in str(objection(with_target(fight, **changes), on(key, 1), CLASSIC))

    assert [each for each in KINDS if spares(immune=each)] == [kind][: kind != "-"]
    assert (spares(size="medium"), spares(size="large")) == (False, large == "spares")


@pytest.mark.parametrize("row", [row for row in SPELLS if row[5] != "-"], ids=first)
def test_a_spells_save(crowd, row):
    key, *_, save, needs, saved, _, _ = row
    fight = knowing(crowd, key)
    for count, need in enumerate(needs.split(","), 1):
        end, thrown = played_out(after(fight, on(key, count)), saves=True)
        assert [(now.roll.about, now.roll.need) for now in thrown if now.key == "save"] == [
            ((save,), int(need))
        ] * count
        damage = [now.dice.count + now.dice.bonus for now in thrown if now.key == "damage"]
        assert end.fighters[2].wounds == (damage[0] // 2 if saved == "half" else 0)
        assert end.fighters[2].states == ({"glitter-covered"} if key == "glitterdust" else set())


@pytest.mark.parametrize("row", SPELLS, ids=first)
def test_a_spells_class_and_level(crowd, row):
    key, group, level, *_ = row
    power, announced = preset(key, BOOK), after(knowing(crowd, key), events.Ready(1, key)).fighters[1]
    three_classes = Creature((Class("mage", 3), Class("cleric", 5), Class("fighter", 7)))
    assert caster_level(three_classes, power) == {"mage": 3, "cleric": 5, "-": 7}[group]
    assert (power.level, announced.plan) == (int(level), "item" if group == "-" else "casting")


@pytest.mark.parametrize(
    ("key", "dice"),
    [
        ("burning-hands", "1d3+2 1d3+18 1d3+20 1d3+20"),
        ("magic-missile", "1d4+1 5d4+5 5d4+5 5d4+5"),
        ("shocking-grasp", "1d8+1 1d8+9 1d8+10 1d8+20"),
        ("fireball", "1d6 9d6 10d6 10d6"),
        ("lightning-bolt", "1d6 9d6 10d6 10d6"),
        ("cone-of-cold", "1d4+1 9d4+9 10d4+10 20d4+20"),
    ],
)
def test_damage_at_levels_1_9_10_and_20(crowd, key, dice):
    def thrown(level):
        fight = after(knowing(crowd, key, level=str(level)), on(key, 1))
        return next(str(now.dice) for now in played_out(fight, saves=False)[1] if now.key == "damage")

    assert " ".join(map(thrown, (1, 9, 10, 20))) == dice


@pytest.mark.parametrize(("hit_dice", "sleeps"), [("4", True), ("4+2", True), ("4+3", False), ("5", False)])
def test_sleep_spares_four_hit_dice_and_three(crowd, hit_dice, sleeps):
    fight = with_target(knowing(crowd, "sleep"), group="monster", hd=hit_dice)
    assert (not objection(fight, on("sleep", 1), CLASSIC)) == sleeps


@pytest.mark.parametrize(("key", "wakes"), [("sleep", True), ("hold-person-wizard", False), ("hold-monster", False)])
def test_a_wound_ends_only_sleep(crowd, key, wakes):
    fight, _ = played_out(after(knowing(crowd, key), on(key, 1)), saves=False)
    assert [each.fighters[2].has("helpless") for each in (fight, after(fight, events.Hurt(2, 1)))] == [True, not wakes]


@pytest.mark.parametrize(("key", "states"), [("prayer", ["prayer", "prayer-foe"]), ("bless", ["blessed", "blessed"])])
def test_only_prayer_turns_against_foes(crowd, key, states):
    fight = after(knowing(crowd, key), events.ChangeSides(3), on(key, 2))
    assert [each.key for who in (2, 3) for each in fight.fighters[who].conditions] == states


def test_a_casters_magic_resistance_does_not_stop_its_own_blur(crowd):
    fight = after(knowing(crowd, "blur", magic_resistance="100"), events.Use(1, "blur", (1,)))
    assert fight.fighters[1].has("blur")


def test_turning_has_one_use_on_any_number():
    dm = Dm().brings(
        card("Priest", "group=cleric&level=4&hp=20"), card("Skeletons", "group=monster&hd=1&hp=4&count=14")
    )
    assert not objection(dm.fight, on("turning", 14), CLASSIC)
    fight, _ = played_out(after(dm.fight, on("turning", 1)), saves=False)
    assert objection(fight, events.Use(1, "turning", (3,)), CLASSIC).key == "spent"


@pytest.fixture(scope="module")
def bite():
    """A monster, which is 1, is about to roll to hit a fighter of level 1 for a point of damage."""
    dm = Dm().brings(card("Biter", "group=monster&hd=1&hp=8&routine=1"), card("Victim", "hp=90&race=human"))
    return dm.rolls(Biter=1, Victim=9).taps("aim {Victim}").fight


def bitten(fight, key, saves=False, **changes):
    end, thrown = played_out(after(with_target(knowing(fight, key), **changes), events.DiceThrown(19)), saves)
    return end.fighters[2], [now.roll.about[0] if now.roll else str(now.dice) for now in thrown]


def kinds_that_spare(fight, key):
    return {kind for kind in KINDS if not (found := bitten(fight, key, immune=kind))[1] and not found[0].conditions}


def least(dice):
    count, _, bonus = re.fullmatch(r"(\d+)(d\d+)?(\+\d+)?", dice).groups()
    return int(count) + int(bonus or 0)


@pytest.mark.parametrize("saves", [False, True], ids=["failed", "saved"])
@pytest.mark.parametrize("row", POISONS, ids=first)
def test_a_poison(bite, row, saves):
    letter, onset, rounds, *effects = row
    effect, (victim, thrown) = effects[saves], bitten(bite, f"poison-{letter}", saves)
    points, brings = (0, effect) if effect.isalpha() else (least(effect), "")
    is_slow = onset != "-" and effect != "0"
    assert thrown == [
        "death",
        *(each for each in (effect, LASTS.get(brings, ""), onset * is_slow) if re.match(r"\d+d", each)),
    ]
    if is_slow:
        found = [(each.key, each.points, each.brings, each.due) for each in victim.conditions]
        assert (victim.wounds, found) == (1, [("poisoned", points, brings, 1 + least(onset) * int(rounds))])
    else:
        assert (victim.states, victim.wounds) == (({brings}, 90) if brings else (set(), 1 + points))


@pytest.mark.parametrize("row", POISONS, ids=first)
def test_only_an_immunity_to_poison_stops_one(bite, row):
    assert kinds_that_spare(bite, f"poison-{row[0]}") == {"poison"}


@pytest.mark.parametrize("key", TOUCHES)
def test_a_touch(bite, key):
    """Its figure is the last round that it lasts, or the levels that it takes."""
    victim, thrown = bitten(bite, key, level="2")
    (left,) = victim.conditions
    assert (" ".join(thrown), left.key, left.until or left.points, kinds_that_spare(bite, key)) == TOUCHES[key]
