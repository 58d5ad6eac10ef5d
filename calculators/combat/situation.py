"""The fields of the scene, of an attempt, and of the state that each side is in."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.circumstances import control
from calculators.combat.fields import TACTICS, choice, flag_of, of_the_attempt
from calculators.core.fields import ON, Choice, Clause, Field, Flag, Number
from calculators.core.form import Group, shown_if
from calculators.game.creature import (
    CASTING,
    HELMET,
    HELPLESS,
    HURRIED,
    MOUNTED,
    PARRYING,
    PRONE,
    SHIELD_USED,
    SURPRISED,
    UNAWARE,
)
from calculators.game.rates import only_shoots
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook

FOES_CONDITIONS = ("invisible", "off_balance", "prone", "surprised")
RIDERS = shown_if(
    TACTICS,
    flag_of(YOU, MOUNTED, "mounted", "Mounted"),
    flag_of(FOE, MOUNTED, "target_mounted", "Foe mounted", "Mounted"),
)
UNAWARE_FOE = flag_of(FOE, UNAWARE, "unaware", "Foe unaware", "Unaware")
HELMETED_FOE = shown_if(TACTICS, flag_of(FOE, HELMET, "helmet", "Foe wears a helmet", "Helmet"))
YOU_SURPRISED = flag_of(YOU, SURPRISED, "caught_surprised", "You are surprised")
_MELEE: Clause = {"attack": ("melee",)}


def attempt_flag(key: str, label: str, brief: str = "") -> Field:
    return of_the_attempt(Flag(key, label, brief=brief))


def with_shield(book: Rulebook) -> Field:
    return replace(control(book, "with_shield"), implied=(ON, fields.has_shield(book)))


def called_shot(book: Rulebook) -> Field:
    kinds = control(book, "called_shot")
    assert isinstance(kinds, Choice)
    return replace(kinds, offered_if={"difficult": TACTICS})


def situation(book: Rulebook, *first: Field, riders: bool = True) -> tuple[Group, Group]:
    """The two folded groups of any attack, led by any fields of the calculator's own."""
    labels = {key: f"Foe {book.names('condition')[key].lower()}" for key in (*FOES_CONDITIONS, HELPLESS)}
    circumstances = (
        *first,
        control(book, "facing"),
        control(book, "higher_ground"),
        *(flag_of(FOE, key, key, label, label.removeprefix("Foe ").capitalize()) for key, label in labels.items()),
        flag_of(YOU, PRONE, "from_prone", "You are prone"),
        control(book, "charging"),
        *(RIDERS if riders else ()),
    )
    scene = (
        fields.of_the_scene(choice(book, "light", "Light", brief="{}")),
        fields.of_the_scene(choice(book, "weather", "Weather", brief="{}")),
        fields.elfsight(),
    )
    return Group("Situation", circumstances, folded=True), Group("Light and weather", scene, folded=True)


def this_round(book: Rulebook, side: str) -> tuple[Field, ...]:
    """What a creature has done that changes its AC. A parry takes the whole round."""

    def flag(key: str, label: str) -> Field:
        return flag_of(side, key, fields.key_for(side, key), f"Foe: {label.lower()}" if side == FOE else label, label)

    paces = {"": "None", **{key: book.names("movement")[key] for key in HURRIED}}
    pace = fields.of(side, Choice("pace", "Fast move", brief="After a {}", options=paces))
    otherwise = (
        *shown_if(fields.has_shield(book, side), flag(SHIELD_USED, "Shield-punched or rushed")),
        *shown_if(TACTICS, flag(CASTING, "Casting a spell"), pace),
    )
    parrying = flag(PARRYING, "Defensive parry")
    return (parrying, *shown_if(fields.unticked(parrying.key), *otherwise))


def foes_defences(book: Rulebook) -> tuple[Field, ...]:
    """All that makes the foe's AC against this attack differ from its usual one."""
    flank = shown_if({"facing": ("flank",)}, control(book, "shieldless_side"))
    place = Number(
        "foe_number", "Its attacker this round", "1", "1 for the first", brief="Attacker {}", low=1, high=100
    )
    parry = fields.of(FOE, Number("parry", "Parry, in points of AC", "1", brief="Parry of {}", low=0, high=130))
    return (
        *fields.foes_defences(book),
        *shown_if(fields.has_shield(book, FOE), of_the_attempt(place)),
        *shown_if(fields.has_shield(book, FOE), *flank),
        *this_round(book, FOE),
        *shown_if(fields.ticked("target_parrying"), parry),
    )


def melee_or_missile(book: Rulebook) -> tuple[Field, ...]:
    """How the weapon is used belongs with the weapon. The range belongs to the attempt."""
    shooting = tuple(key for key in book.names("weapon") if only_shoots(book, key))
    attack = replace(choice(book, "attack", "Attack", brief="{}"), implied=("missile", {"weapon": shooting}))
    return (fields.of(YOU, attack), *shown_if({"attack": ("missile",)}, control(book, "range")))


def special_strikes(book: Rulebook) -> tuple[Field, ...]:
    rogue: Clause = {f"group{place}": ("rogue",) for place in ("", *fields.FURTHER_CLASSES)}
    return (
        *shown_if(rogue, *shown_if(_MELEE, control(book, "backstab"))),
        control(book, "covering"),
        *shown_if(_MELEE, control(book, "free_attack")),
    )


def kind_of_strike(book: Rulebook) -> Group:
    """What a plain strike may be, and a manoeuvre may not."""
    kinds = (*melee_or_missile(book), called_shot(book), *special_strikes(book))
    return Group("Missiles and special attacks", kinds, folded=True)
