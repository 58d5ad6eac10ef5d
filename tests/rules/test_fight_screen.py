"""What the screen adds to the engine: kept targets, group attacks, the players' view and the summary."""

import re

import pytest

from calculators.views.tracker.players import spectate
from tests.rules.dm import Dm, card

GHOULS = "group=monster&hd=2&ac=6&hp=11&count=3&routine=1d3/1d3/1d6&power1=ghoul"


def orcs_to_act(rules="classic", seed=0):
    dm = Dm("Brann", "Wren", "Orcs", rules=rules, seed=seed).rolls(Brann=9, Wren=9, Orc_1=1)
    return dm.passes_to("Orc 1")


def dice_of(dm):
    return {die.key: die.total for blow in dm.notes.volley.blows for die in blow.faces}


def test_a_creature_keeps_its_target_until_that_falls():
    dm = Dm("Brann", "Orcs").rolls(Brann=1, Orc_1=9).taps("aim {Orc 2}", "throw 1").ends_round()
    assert dm.rolls(Brann=1, Orc_1=9).fight.turn.attempt.target == dm["Orc 2"].id
    assert dm.taps("die {Brann} 10", "die {Orc 1} 1").acting == "Orc 1"
    dm.ends_round().taps("hit_points {Orc 2} 20")
    assert dm.rolls(Brann=1, Orc_1=9).fight.turn.attempt.target == 0


def test_who_is_next_is_marked_once_and_passes_over_the_fallen():
    dm = Dm("Brann", "Orcs").rolls(Brann=1, Orc_1=9).taps("hit_points {Orc 1} 20")
    assert re.findall(r'data-name="([^"]*)"[^>]* data-next', dm.html) == ["Orc 2"] and "Next: Orc 2" in dm.text
    assert dm.opens(f"group {dm['Orc 1'].group_id}").html.count("data-creature=") == 4


def test_a_badge_counts_the_rounds_left():
    dm = Dm("Brann", "Ogre").tap("afflict {Brann}", condition="hasted", rounds="3")
    assert re.search(r"Hasted\s+3 rd", dm.text)
    assert re.search(r"Hasted\s+2 rd", dm.rolls().ends_round().text)


@pytest.mark.parametrize("rules", ["classic", "tactics"])
@pytest.mark.parametrize("seed", range(8))
def test_a_group_attack_is_the_same_as_its_attacks_one_by_one(rules, seed):
    def start():
        dm = Dm("Brann", "Cora", rules=rules, seed=seed).brings(card("Ghouls", GHOULS))
        return dm.rolls(Brann=9, Cora=9, Ghoul_1=1).passes_to("Ghoul 1")

    together, singly = start().tap("volley", target_1="1", target_2="1"), start()
    for blow in together.notes.volley.blows:
        who, target = blow.aim.split(" → ")
        singly.passes_to(who).taps(f"aim {{{target}}}", *(f"throw {die.total}" for die in blow.faces))
    assert together.fight == singly.fight and together.notes.tallies == singly.notes.tallies
    assert {blow.aim.split(" → ")[0] for blow in together.notes.volley.blows} == {"Ghoul 1", "Ghoul 2", "Ghoul 3"}


def test_a_corrected_die_leaves_the_others_and_is_still_one_step():
    dm = orcs_to_act()
    start, steps = dm.stored, len(dm.steps)
    dice = dice_of(dm.tap("volley", target_1="1", target_2="1"))
    assert [blow.aim for blow in dm.notes.volley.blows] == ["Orc 1 → Brann", "Orc 2 → Wren", "Orc 3 → Brann"]
    first, *others = [key for key in dice if key.endswith("attack")]
    for key in (first, *others):
        dm.corrects(key, 1)
    assert dm["Brann"].wounds == dm["Wren"].wounds == 0
    damage = dm.corrects(first, 20).notes.volley.blows[0].faces[1].key
    assert dm.opens(f"fix {damage}").screen["pad"]["sides"] == 8
    assert dm.corrects(damage, 7)["Brann"].wounds == 7 and [dice_of(dm)[key] for key in others] == [1, 1]
    assert len(dm.steps) == steps + 1 and dm.undo() is None and dm.stored == start


def test_a_group_attack_needs_a_target_and_stops_when_none_stands():
    dm = orcs_to_act().taps("set {Wren} 1")
    assert dm.tap("volley").refusal == "Tick at least one target."
    dm.tap("volley", target_2="1").corrects(next(iter(dice_of(dm))), 20)
    assert len(dm.notes.volley.blows) == 1 and dm["Wren"].is_down


def test_the_players_see_no_figure_of_a_foe_and_nothing_of_one_who_is_hidden():
    dm = Dm("Brann", "Orcs", "Troll").taps("hit_points {Orc 1} 1", "hit_points {Orc 2} 4", "hit_points {Orc 3} 8")
    dm.taps("hide {Troll}").rolls(Troll=1, Brann=7, Orc_1=9)
    html = spectate(dm.book, dm.stored, "classic")["html"]
    assert re.findall(r'class="state \w+">([^<]*)', html) == ["hurt", "badly hurt", "down"]
    assert "Troll" not in html and html.count("data-hp") == 1 and "52/52" in html and "/8" not in html
    assert "Troll acts" in spectate(dm.book, dm.taps("hide {Troll}").stored, "classic")["html"]


def test_the_summary_adds_up_and_one_undo_goes_back():
    dm = Dm("Brann", "Orcs").brings(card("Ilse", "group=mage&level=1&hp=4&power1=magic-missile"))
    dm.brings(card("<b>Imp</b>", "group=monster&hd=2&hp=9&xp=500"))
    dm.taps("ready {Ilse} magic-missile").rolls(Brann=5, Orc_1=9).passes_to("Ilse").taps(
        "use {Ilse} magic-missile {Orc 2}", "throw 4"
    )
    dm.passes_to("Brann").taps("aim {Orc 1}", "by_hand", "damage 9").tap("afflict 6", condition="fleeing")
    before = dm.stored
    summary = dm.taps("end").notes.summary
    assert summary.title == "Over in 1 round" and 'data-summary data-xp="515"' in dm.html and "<b>Imp" not in dm.html
    assert summary.lines == (
        "515 experience: 257 each for Brann and Ilse.",
        "Dead: Orc 1.",
        "Fled: <b>Imp</b>.",
        "Unbeaten: Orc 2 and Orc 3.",
        "Spells spent: Ilse, magic missile.",
    )
    figures = {each.name: each.tally[:2] for each in summary.shares if any(each.tally)}
    assert figures == {"Brann": (9, 0), "Ilse": (5, 0), "Orc 1": (0, 9), "Orc 2": (0, 5)}
    dm.undo()
    assert dm.stored == before
    assert "data-summary" not in dm.taps("end").brings(card("Ogre")).html


@pytest.mark.parametrize(
    ("figures", "xp"),
    [
        *(("hd=1/2", 7), ("hd=1-1", 15), ("hd=1%2B1", 35), ("hd=4%2B1", 175), ("hd=9%2B1", 1400), ("hd=10%2B3", 1400)),
        *(("hd=12%2B2", 2000), ("hd=13", 3000), ("hd=16", 6000), ("hd=1%2B1&magic_resistance=10", 120)),
        *(("hd=3&ac=0", 120), ("hd=3&routine=1d20", 175), ("hd=3&routine=1/1/1/1", 120), ("hd=3&routine=2d8/2d8", 175)),
        *(("hd=3&power1=poison-a", 175), ("hd=3&power1=energy-drain&hit_only_by=silver", 420)),
        *(("hd=3&power1=sleep", 120), ("hd=3&power1=sleep&power2=fireball", 175), ("hd=3&xp=0", 0)),
    ],
)
def test_a_foes_worth(figures, xp):
    dm = Dm("Brann").brings(card("Thing", f"group=monster&hp=5&{figures}"))
    assert dm.taps("finish {Thing}", "end").notes.summary.xp == xp


def test_a_defeat_offers_the_end_and_a_rest_shows_in_place_of_the_summary():
    dm = Dm("Ilse", "Ogre").rolls(Ogre=1, Ilse=9)
    assert "End fight" not in dm.text
    assert "End fight" in dm.taps("aim {Ilse}", "by_hand", "damage 16").text
    assert dm.taps("end").notes.summary.title and not dm.taps("rest").notes.summary.title
