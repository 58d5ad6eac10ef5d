"""From what a form says to the game's values."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from calculators.combat.fields import FURTHER_CLASSES
from calculators.combat.hit_dice import read_hit_dice
from calculators.combat.situation import FOES_CONDITIONS
from calculators.core.dice import read_dice
from calculators.core.fields import ON
from calculators.core.form import InputError, Inputs
from calculators.game import creature as states
from calculators.game.creature import MONSTER, Class, Creature, Defence, Weapon
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.game.terms import Term, total

Facts = Mapping[str, str]
"""Text that has been read and checked, by trait. What is left out is as usual."""

_SCORES = ("str", "dex", "con", "int", "wis", "horsemanship")
_THIS_ROUND = (states.PARRYING, states.CASTING, states.SHIELD_USED)
_LASTING = (states.HELPLESS, states.UNAWARE, states.MOUNTED, states.HELMET, states.HASTED, states.SLOWED)
_FOOTING = ("slippery", "deep_water", "foreign", "hindered")
CONDITIONS = frozenset((*FOES_CONDITIONS, *_THIS_ROUND, *_LASTING, *_FOOTING))
_ANY_OTHER = "is_"
_SOURCES = {"skill": "published.weapon_skill"}


class Encounter(NamedTuple):
    you: Creature
    foe: Creature
    situation: Situation


def encounter(inputs: Inputs) -> Encounter:
    return Encounter(_side(inputs, YOU), _side(inputs, FOE), situation(inputs))


def _side(inputs: Inputs, side: str) -> Creature:
    """With each bonus in its parts, for the working."""
    found = creature(facts := inputs.facts(side))

    def in_parts(whole: tuple[Term, ...], trait: str) -> tuple[Term, ...]:
        shares = inputs.shares(f"{side}.{trait}") if whole else {}
        parts = [Term(key, amount, _SOURCES.get(key, ""), (facts[key],)) for key, amount in shares.items()]
        return (whole[0]._replace(amount=total(whole) - total(parts)), *parts) if parts else whole

    weapon = found.weapon
    to_hit, to_damage = in_parts(weapon.to_hit, "attack_bonus"), in_parts(weapon.to_damage, "damage_bonus")
    return found._replace(weapon=weapon._replace(to_hit=to_hit, to_damage=to_damage))


def creature(facts: Facts) -> Creature:
    return Creature(
        classes=classes(facts),
        thac0=optional(facts, "thac0"),
        # Exceptional Strength is 18 wherever the score itself is wanted.
        scores=tuple([(key, int(facts[key].partition("/")[0])) for key in _SCORES if key in facts]),
        size=facts.get("size", "medium"),
        move=int(facts.get("move", Creature().move)),
        hit_points=optional(facts, "hp"),
        weapon=_weapon(facts),
        defence=defence(facts),
        to_save=_own(facts, "save_bonus", "bonus"),
        to_one_save=tuple([(key[6:], Term(key, int(facts[key]))) for key in facts if key.startswith("bonus_")]),
        hit_only_by=facts.get("hit_only_by", ""),
        race=facts.get("race", ""),
        strength_damage=int(facts.get("strength_damage", 0)),
        elfsight="elfsight" in facts,
        mindless="mindless" in facts,
        many_legs="many_legs" in facts,
        conditions=_conditions(facts),
    )


def condition_trait(key: str) -> str:
    """Most have a prefix, so that a DM's key for one cannot clash with another trait."""
    return key if key in CONDITIONS else f"{_ANY_OTHER}{key}"


def _conditions(facts: Facts) -> frozenset[str]:
    others = [trait.removeprefix(_ANY_OTHER) for trait in facts if trait.startswith(_ANY_OTHER)]
    return CONDITIONS.intersection(facts).union(others, [facts["pace"]] if "pace" in facts else [])


def classes(facts: Facts) -> tuple[Class, ...]:
    if (group := facts.get("group", "fighter")) == MONSTER:
        return (read_hit_dice(facts.get("hd", "1")),)
    further = [(facts[f"group{place}"], place) for place in FURTHER_CLASSES if f"group{place}" in facts]
    return tuple([Class(each, int(facts.get(f"level{place}", 1))) for each, place in [(group, ""), *further]])


def defence(facts: Facts) -> Defence:
    return Defence(
        ac=int(facts.get("ac", Defence().ac)),
        dexterity=int(facts.get("dex_adjustment", 0)),
        shield=facts.get("shield", "none"),
        shield_magic=int(facts.get("shield_magic", 0)),
        shield_specialised="shield_specialised" in facts,
        unarmoured=optional(facts, "natural_ac"),
        missile=optional(facts, "ac_missile"),
        rear=optional(facts, "ac_rear"),
        parry=optional(facts, "parry"),
    )


def situation(inputs: Inputs) -> Situation:
    facts = inputs.facts("scene") | inputs.facts("attempt")
    if facts.get("called_shot") == "difficult" and inputs["rules"] != "tactics":
        raise InputError({"called_shot": "Called shot takes none or normal in Classic: only Tactics has difficult."})
    usual = Situation._field_defaults
    read: dict[str, Any] = {
        key: text == ON if usual[key] is False else type(usual[key])(text)
        for key, text in facts.items()
        if key in usual
    }
    return Situation(**read)


def _weapon(facts: Facts) -> Weapon:
    return Weapon(
        key=facts.get("weapon", ""),
        missile=facts.get("attack") == "missile" or "thrown" in facts,
        to_hit=_own(facts, "attack_bonus", "bonus"),
        to_damage=_own(facts, "damage_bonus", "damage_bonus"),
        magic=int(facts.get("weapon_magic", 0)),
        damage=read_dice(facts["damage"]) if "damage" in facts else None,
        damage_large=read_dice(facts["damage_large"]) if "damage_large" in facts else None,
        rate=Fraction(facts["rate"]) if "rate" in facts else None,
        paired="two_weapons" in facts,
        knockdown=facts.get("die", ""),
        skill="specialised" if "specialist" in facts else "proficient",
        two_handed="two_handed" in facts,
        natural="natural" in facts,
        silver="silver" in facts,
    )


def optional(facts: Facts, trait: str) -> int | None:
    return int(facts[trait]) if trait in facts else None


def _own(facts: Facts, trait: str, key: str) -> tuple[Term, ...]:
    return (Term(key, int(facts[trait])),) if trait in facts else ()
