"""A card's spells and powers, and what it is immune to: their fields, and what those come to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from calculators.formats.cards.spells import lists_of, nearest_name, spell_named
from calculators.formats.fields import FILLED, AnyName, DiceField, Field, Flag, Menu, Number, Several, SignedNumber
from calculators.formats.inputs import shown_if
from calculators.game.dice import MOST_FOR_A_POWER, read_dice
from calculators.game.initiative import A_ROUND
from calculators.game.powers import TURNING, Power, preset
from calculators.rules.book import Rulebook

MOST_IN_A_ROUTINE = 12
POWER_SLOTS = tuple(map(str, range(1, 41)))
_WITH_OWN_FIGURES = 10
"""The form offers figures of one's own for so many slots. A link or a file can give them for the rest."""
_INFLICTED = ("dead", "petrified", "drained", "retching", "weakened")
"""The conditions that a power can give, besides those that a DM can give by hand."""
_COLUMNS = (
    *("when", "source", "kind", "save", "save_modifier", "damage", "half"),
    *("condition", "rounds", "onset", "wait", "keeps_attacks", "attack", "targets"),
)


class PowerDamage(DiceField):
    def read(self, text: str) -> str:
        return str(read_dice(text, MOST_FOR_A_POWER))


def immunities(book: Rulebook) -> Field:
    kinds = {**book.names("element"), **book.names("condition")}
    return Several(
        "immune", "Immune to", blank="Such as fire, sleep", options=kinds, aliases={"electricity": "lightning"}
    )


def power_fields(book: Rulebook) -> Iterator[Field]:
    """Yield the form's fields for each power slot. A slot is offered once the one before it is in use."""
    presets = {key: name for key, name in book.names("power").items() if key != TURNING}
    uses = Number("uses", "Uses", blank="usual", low=1, high=99, start=2)
    for slot in POWER_SLOTS:
        name = AnyName(f"power{slot}", f"Spell or power {slot}", blank="Such as Fireball", brief="{}", options=presets)
        earlier = {name.key: (FILLED,), f"power{int(slot) - 1}": (FILLED,)}
        yield from shown_if(earlier, name) if slot != POWER_SLOTS[0] else (name,)
        yield from shown_if({name.key: (FILLED,)}, _in_slot(uses, slot))
        yield from _own_figures(slot, book) if int(slot) <= _WITH_OWN_FIGURES else ()


def further_power_fields(card: Mapping[str, str], book: Rulebook) -> list[Field]:
    """Return the fields for own figures that the form lacks, for each slot that the card uses."""
    slots = [slot for slot in POWER_SLOTS[_WITH_OWN_FIGURES:] if f"power{slot}" in card]
    return [field for slot in slots for field in _own_figures(slot, book)]


def _in_slot(field: Field, slot: str) -> Field:
    return replace(field, key=f"power_{field.key}{slot}", label=f"{field.label} ({slot})", short_label=field.label)


@lru_cache(maxsize=64)
def _own_figures(slot: str, book: Rulebook) -> tuple[Field, ...]:
    when, attack, *figures = (_in_slot(each, slot) for each in _figures(book))
    wanted = (
        when,
        *shown_if({"routine": (FILLED,), attack.key: (FILLED,)}, attack),
        *(shown_if({when.key: (FILLED,), each.key: (FILLED,)}, each)[0] for each in figures),
    )
    return shown_if({f"power{slot}": (FILLED,)}, *wanted)


@lru_cache(maxsize=4)
def _figures(book: Rulebook) -> tuple[Field, ...]:
    def menu(key: str, label: str, options: Mapping[str, str]) -> Field:
        return Menu(key, label, options={"": "–", **options})

    rows = book.find("conditions").items()
    conditions = {key: row["name"] for key, row in rows if row.get("by_hand", True) or key in _INFLICTED}
    return (
        Menu("when", "Own figures", options={"": "None", "action": "As an action", "hit": "After a hit"}),
        Number("attack", "Only after attack number", blank="every", low=1, high=MOST_IN_A_ROUTINE, start=1),
        menu("source", "Source", {key: name for key, name in book.names("source").items() if key != TURNING}),
        menu("kind", "Kind", book.names("element")),
        menu("save", "Save", book.names("save")),
        SignedNumber("save_modifier", "To the save", blank="–", low=-30, high=30, start=0),
        PowerDamage("damage", "Damage"),
        Flag("half", "A save halves it"),
        menu("condition", "Condition", conditions),
        DiceField("rounds", "Rounds that it lasts"),
        DiceField("onset", "Rounds before it works"),
        Number("wait", "Rounds between uses", blank="–", low=0, high=99, start=1),
        menu("targets", "Strikes", {"one": "One target", "many": "Several"}),
        Flag("keeps_attacks", "It attacks as well"),
    )


def _power_in(slot: str, given: Mapping[str, str], book: Rulebook) -> Power:
    """Return the power that a slot names, before any figures that are typed over it."""
    name, key = given[f"power{slot}"], f"power{slot}"
    counted = re.fullmatch(r"(.+?) \(?[x×] ?([1-9][0-9]?)\)?", name, re.IGNORECASE)
    if counted and (spell := spell_named(counted[1], lists_of(given), book)):
        return spell._replace(key=spell.key or key, uses=int(counted[2]))
    if f"power_when{slot}" in given:
        found = preset(name, book) if name in book.find("powers") else None
    else:
        found = spell_named(name, lists_of(given), book)
    return found._replace(key=found.key or key) if found else Power(key, name=name, targets="many")


def power_notes(given: Mapping[str, str], book: Rulebook) -> dict[str, str]:
    """Return, by the key of its field, what each name on a card has been taken for."""
    notes = {}
    for slot in [each for each in POWER_SLOTS if f"power{each}" in given]:
        power = _power_in(slot, given, book)
        if power.level:
            time = power.other_time or ("1 round" if power.casting_time >= A_ROUND else power.casting_time)
            said = f"{power.name.partition(' (')[0]}: a level {power.level} {power.source} spell, casting time {time}."
            said += f" {power.uses} uses." * (power.uses > 1)
        elif power.preset or f"power_when{slot}" in given or not lists_of(given):
            said = f"{power.name}." * bool(power.preset)
        else:
            nearest = nearest_name(power.name, book)
            said = "No spell has this name, so it is kept as a reminder." + f" Did you mean {nearest}?" * bool(nearest)
        notes[f"power{slot}"] = said
    return notes


def read_powers(given: Mapping[str, str], book: Rulebook) -> tuple[Power, ...]:
    """Return the powers on a card. A spell that is listed twice becomes one power with the uses of both."""
    found: dict[str, Power] = {}
    for slot in [each for each in POWER_SLOTS if f"power{each}" in given]:
        power = _power_in(slot, given, book)
        typed = {key: given[f"power_{key}{slot}"] for key in (*_COLUMNS, "uses") if f"power_{key}{slot}" in given}
        power = power._replace(**{key: type(getattr(power, key))(text) for key, text in typed.items()})
        power = power._replace(damage_step="", split=False) if "damage" in typed else power
        power = (
            power._replace(rounds_per_level=0, unit="rounds", lasts_in="")
            if "rounds" in typed or "onset" in typed
            else power
        )
        if power.source == "potion" and power.condition and not (power.rounds or power.rounds_per_level):
            power = power._replace(rounds=book.find("published.items.potion_turns"), unit="turns")
        alike = [each for each in found.values() if each._replace(key="", uses=0) == power._replace(key="", uses=0)]
        if alike and (power.preset or power.level):
            power = alike[0]._replace(uses=alike[0].uses + power.uses)
        elif power.key in found:
            power = power._replace(key=f"power{slot}")
        found[power.key] = power
    return tuple(found.values())
