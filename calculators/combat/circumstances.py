"""What may be so of one attempt: each is a field of `Situation`, a control on a form, and switches in a fight."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from calculators.combat.fields import choice, of_the_attempt
from calculators.core.fields import Field, Flag, Number
from calculators.core.form import shown_if
from calculators.game.creature import Creature
from calculators.game.damage import can_harm
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook, Rules

_STRIKES = ("strike", "called_shot", "knockdown", "unarmed")
_MOST_ON_A_FORM = 99


class Attempt(NamedTuple):
    way: str
    situation: Situation
    you: Creature
    foe: Creature
    rules: Rules
    free: bool

    @property
    def strikes(self) -> bool:
        return self.way in _STRIKES

    @property
    def shoots(self) -> bool:
        return self.you.weapon.missile


Switch = tuple[str, Callable[[Attempt], bool]]
"""A label, and when a fight offers it. A blank label is the circumstance's own."""


class Circumstance(NamedTuple):
    label: str
    switches: Mapping[str, Switch]
    """By the value that each sets: blank for a flag, and for a count, which has a switch for each number."""
    brief: str = ""
    only_in: str = ""
    of_a_defence: bool = False


CIRCUMSTANCES = {
    "range": Circumstance(
        "Range",
        {
            "medium": ("Medium range", lambda it: it.strikes and it.shoots),
            "long": ("Long range", lambda it: it.strikes and it.shoots),
        },
        "{} range",
    ),
    "facing": Circumstance(
        "Attacking from",
        {
            "flank": ("Flank", lambda it: it.rules.has(f"{it.rules.set}.facing", "flank")),
            "rear": ("Rear", lambda _: True),
        },
        "From the {}",
    ),
    "shieldless_side": Circumstance(
        "On its shieldless side",
        {"": ("Shieldless side", lambda it: it.foe.defence.shield != "none" and it.situation.facing == "flank")},
        only_in="tactics",
    ),
    "backstab": Circumstance(
        "Backstab", {"": ("", lambda it: it.strikes and not it.shoots and it.you.level_as("rogue") > 0)}
    ),
    "higher_ground": Circumstance("On higher ground", {"": ("Higher ground", lambda _: True)}),
    "burning": Circumstance("Fire or acid", {"": ("", lambda it: it.foe.regeneration > 0)}),
    "harms": Circumstance("Overrule: it does harm", {"": ("", lambda it: not can_harm(it.you, it.foe, it.rules))}),
    "charging": Circumstance("Charging", {"": ("", lambda it: not it.shoots)}, only_in="tactics"),
    "braced": Circumstance(
        "Spear set against the charge",
        {"": ("", lambda it: it.strikes and not it.shoots and (it.foe.has("charge") or it.you.has("set_for_charge")))},
    ),
    "covering": Circumstance(
        "Covering the foe", {"": ("Covering", lambda it: it.strikes and it.situation.covering)}, only_in="tactics"
    ),
    "called_shot": Circumstance(
        "Called shot",
        {"difficult": ("Difficult", lambda it: it.rules.tactics and it.way == "called_shot")},
        "{} called shot",
    ),
    "free_attack": Circumstance(
        "Free attack on an unarmed or grabbing foe",
        {"": ("Foe grabs or is unarmed", lambda it: it.free)},
        "Free attack",
        only_in="tactics",
    ),
    "motion": Circumstance(
        "Foe's motion",
        {
            "still": (
                "Foe not moving",
                lambda it: it.way == "shield_rush" or (it.way, it.rules.set) == ("trip", "classic"),
            ),
            "toward": ("Moving toward", lambda it: it.way == "shield_rush"),
            "away": ("Moving away", lambda it: it.way == "shield_rush"),
        },
    ),
    # A trip and an overbear differ in their usual method, so each form has its own control.
    "method": Circumstance(
        "",
        {
            "contest": ("By a contest", lambda it: it.way == "trip" and it.rules.tactics),
            "save": ("By a save", lambda it: it.way == "overbear"),
        },
    ),
    "attackers": Circumstance("Attackers", {"": ("{} attackers", lambda it: it.way == "overbear")}, "{} attackers"),
    "with_shield": Circumstance(
        "Parrying with a shield",
        {"": ("With the shield", lambda it: it.way == "parry" and it.you.defence.shield != "none")},
        of_a_defence=True,
    ),
}


def control(book: Rulebook, key: str) -> Field:
    """As a form asks for it. Its usual value says what kind of field it is."""
    row, usual = CIRCUMSTANCES[key], Situation._field_defaults[key]
    field: Field
    if usual is False:
        field = Flag(key, row.label, brief=row.brief)
    elif isinstance(usual, int):
        field = Number(key, row.label, str(usual), brief=row.brief, low=usual, high=_MOST_ON_A_FORM)
    else:
        field = choice(book, key, row.label, usual, brief=row.brief)
    return of_the_attempt(shown_if({"rules": (row.only_in,)}, field)[0] if row.only_in else field)


def switches(
    way: str, situation: Situation, you: Creature, foe: Creature, rules: Rules, *, free: bool, most_attackers: int
) -> list[tuple[str, str, str]]:
    """What a fight offers for this attempt: each label, with the field of `Situation` and the value that it sets."""
    # Imported here, so that a form does not wait for every manoeuvre.
    from calculators.game.manoeuvres.catalogue import ATTACKS

    attempt = Attempt(way, situation, you, foe, rules, free)
    attacks = attempt.strikes or any(each.key == way for each in ATTACKS)
    found = []
    for key, row in CIRCUMSTANCES.items():
        if row.of_a_defence != attacks and row.only_in in ("", rules.set):
            for value, (label, offered) in row.switches.items():
                values = map(str, range(2, most_attackers + 1)) if "{}" in label else [value]
                found += [(label.format(each) or row.label, key, each) for each in values if offered(attempt)]
    return found
