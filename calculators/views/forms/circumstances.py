"""The circumstances of an attempt. Each is a field of `Situation`, a control on a form, and switches in a fight."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from calculators.formats.fields import ON, Field, Flag, Number, choice
from calculators.formats.inputs import shown_if
from calculators.formats.traits import has_shield
from calculators.game.creature import BARE_HANDS, CHARGE, HIGHER_GROUND, Creature
from calculators.game.damage import can_harm
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.rates import SPECIALISED
from calculators.game.situation import Situation
from calculators.game.strike import POINT_BLANK, can_be_set, has_point_blank
from calculators.rules.book import Rulebook, Rules
from calculators.views.forms.layout import of_the_attempt

_MOST_ON_A_FORM = 99


class Occasion(NamedTuple):
    """The attempt in a fight for which switches are being offered."""

    manoeuvre: Manoeuvre
    situation: Situation
    you: Creature
    foe: Creature
    rules: Rules
    free: bool
    into_a_melee: bool

    @property
    def strikes(self) -> bool:
        return self.manoeuvre.strikes

    @property
    def shoots(self) -> bool:
        return self.you.weapon.missile


Switch = tuple[str, Callable[[Occasion], bool] | None]
"""A switch's label, and the test of whether a fight offers it.

With None for a test, it is offered by the manoeuvres that list it as an option.
"""


class Circumstance(NamedTuple):
    label: str
    switches: Mapping[str, Switch]
    """The switches, by the value that each sets.

    The value is blank for a flag, and for a count, which has a switch for each number.
    """
    brief: str = ""
    only_in: str = ""


CIRCUMSTANCES = {
    "range": Circumstance(
        "Range",
        {
            POINT_BLANK: (
                "Point blank",
                lambda it: (
                    it.strikes
                    and it.shoots
                    and it.you.weapon.skill in SPECIALISED
                    and has_point_blank(it.you.weapon, it.rules)
                ),
            ),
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
    "higher_ground": Circumstance(
        "On higher ground", {"": ("Higher ground", lambda it: not it.you.has(HIGHER_GROUND))}
    ),
    "burning": Circumstance("Fire or acid", {"": ("", lambda it: it.foe.regeneration > 0)}),
    "harms": Circumstance("Overrule: it does harm", {"": ("", lambda it: not can_harm(it.you, it.foe, it.rules))}),
    "charging": Circumstance("Charging", {"": ("", lambda it: not it.shoots)}),
    "braced": Circumstance(
        "Spear set against the charge",
        {
            "": (
                "",
                lambda it: (
                    it.strikes
                    and can_be_set(it.you.weapon, it.rules)
                    and (it.foe.has(CHARGE) or it.you.has("set_for_charge"))
                ),
            )
        },
    ),
    "covering": Circumstance(
        "Covering the foe", {"": ("Covering", lambda it: it.strikes and it.situation.covering)}, only_in="tactics"
    ),
    "called_shot": Circumstance(
        "Called shot",
        {"difficult": ("Difficult", None)},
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
                None,
            ),
            "toward": ("Moving toward", None),
            "away": ("Moving away", None),
        },
    ),
    # A trip and an overbear differ in their usual method, so each form has its own control.
    "method": Circumstance(
        "",
        {
            "contest": ("By a contest", None),
            "save": ("By a save", None),
        },
    ),
    "clear_shot": Circumstance("Clear shot", {"": ("", lambda it: it.into_a_melee)}),
    "gauntlet": Circumstance("Metal gauntlet", {"": ("", lambda it: it.strikes and it.you.weapon.key == BARE_HANDS)}),
    "wrestling_in": Circumstance(
        "Wrestling in",
        {
            key: (f"In {key.replace('_', ' ')}", lambda it: it.manoeuvre.unarmed and not (it.strikes or it.you.worn))
            for key in ("studded", "mail", "plate", "field_plate", "full_plate")
        },
        "In {}",
    ),
    "rounds_held": Circumstance("Rounds that your hold has lasted", {}, "Held for {}"),
    "attackers": Circumstance("Attackers", {"": ("{} attackers", None)}, "{} attackers"),
    "with_shield": Circumstance(
        "Parrying with a shield",
        {"": ("With the shield", None)},
    ),
}


def control(book: Rulebook, key: str) -> Field:
    """Return the form's field for a circumstance. The type of its default in `Situation` decides the kind of field."""
    row, usual = CIRCUMSTANCES[key], Situation._field_defaults[key]
    field: Field
    if usual is False:
        field = Flag(key, row.label, brief=row.brief, implied=(ON, has_shield(book)) if key == "with_shield" else None)
    elif isinstance(usual, int):
        field = Number(key, row.label, str(usual), brief=row.brief, low=usual, high=_MOST_ON_A_FORM)
    else:
        field = choice(book, key, row.label, usual, brief=row.brief)
    return of_the_attempt(shown_if({"rules": (row.only_in,)}, field)[0] if row.only_in else field)


def switches_for(occasion: Occasion, is_an_attack: bool, most_attackers: int) -> Iterator[tuple[str, str, str]]:
    """Yield each switch that a fight offers: its label, its field of `Situation` and the value that it sets."""
    in_force = ("", occasion.rules.set)
    listed = {
        (each.key, value) for each in occasion.manoeuvre.options if each.only_in in in_force for value in each.values
    }
    for key, row in CIRCUMSTANCES.items():
        for value, (label, is_offered) in row.switches.items():
            if (
                is_an_attack and is_offered(occasion) if is_offered else (key, value) in listed
            ) and row.only_in in in_force:
                values = map(str, range(2, most_attackers + 1)) if "{}" in label else [value]
                yield from [(label.format(each) or row.label, key, each) for each in values]
