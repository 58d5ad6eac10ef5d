"""A card's spells and powers, and what it is immune to: their fields, and what those come to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from calculators.formats.fields import FILLED, AnyName, DiceField, Field, Flag, Menu, Number, Several, SignedNumber
from calculators.formats.inputs import shown_if
from calculators.game.powers import TURNING, Power, preset
from calculators.rules.book import Rulebook

MOST_IN_A_ROUTINE = 12
POWER_SLOTS = tuple(map(str, range(1, 11)))
_INFLICTED = ("dead", "petrified", "drained", "retching", "weakened")
"""The conditions that a power can give, besides those that a DM can give by hand."""
_COLUMNS = (
    *("when", "source", "kind", "save", "save_modifier", "damage", "half"),
    *("condition", "rounds", "onset", "wait", "keeps_attacks", "attack"),
)


def immunities(book: Rulebook) -> Field:
    kinds = {**book.names("element"), **book.names("condition")}
    return Several(
        "immune", "Immune to", blank="Such as fire, sleep", options=kinds, aliases={"electricity": "lightning"}
    )


def power_fields(book: Rulebook) -> Iterator[Field]:
    """Yield the fields of each power slot.

    A slot is offered once the one before it is in use, and its figures once they are wanted.
    """
    presets = {key: name for key, name in book.names("power").items() if key != TURNING}
    for slot in POWER_SLOTS:
        name = AnyName(f"power{slot}", f"Spell or power {slot}", blank="Such as Fireball", brief="{}", options=presets)
        earlier = {name.key: (FILLED,), f"power{int(slot) - 1}": (FILLED,)}
        yield from shown_if(earlier, name) if slot != POWER_SLOTS[0] else (name,)
        uses, when, attack, *figures = (
            replace(each, key=f"power_{each.key}{slot}", label=f"{each.label} ({slot})") for each in _figures(book)
        )
        yield from shown_if({name.key: (FILLED,)}, uses, when)
        yield from shown_if({name.key: (FILLED,)}, *shown_if({"routine": (FILLED,), attack.key: (FILLED,)}, attack))
        for each in figures:
            yield from shown_if({name.key: (FILLED,)}, *shown_if({when.key: (FILLED,), each.key: (FILLED,)}, each))


def _figures(book: Rulebook) -> tuple[Field, ...]:
    def menu(key: str, label: str, options: Mapping[str, str]) -> Field:
        return Menu(key, label, options={"": "–", **options})

    rows = book.find("conditions").items()
    conditions = {key: row["name"] for key, row in rows if row.get("by_hand", True) or key in _INFLICTED}
    return (
        Number("uses", "Uses", blank="usual", low=1, high=99, start=2),
        Menu("when", "Own figures", options={"": "None", "action": "As an action", "hit": "After a hit"}),
        Number("attack", "Only after attack number", blank="every", low=1, high=MOST_IN_A_ROUTINE, start=1),
        menu("source", "Source", {key: name for key, name in book.names("source").items() if key != TURNING}),
        menu("kind", "Kind", book.names("element")),
        menu("save", "Save", book.names("save")),
        SignedNumber("save_modifier", "To the save", blank="–", low=-30, high=30, start=0),
        DiceField("damage", "Damage"),
        Flag("half", "A save halves it"),
        menu("condition", "Condition", conditions),
        DiceField("rounds", "Rounds that it lasts"),
        DiceField("onset", "Rounds before it works"),
        Number("wait", "Rounds between uses", blank="–", low=0, high=99, start=1),
        Flag("keeps_attacks", "It attacks as well"),
    )


def read_powers(given: Mapping[str, str], book: Rulebook) -> tuple[Power, ...]:
    """Return the powers on a card. A spell that is listed twice becomes one power with the uses of both."""
    found: dict[str, Power] = {}
    for slot in [each for each in POWER_SLOTS if f"power{each}" in given]:
        name = given[f"power{slot}"]
        is_preset = name in book.find("powers")
        power = preset(name, book) if is_preset else Power(f"power{slot}", name=name, targets="many")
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
        if (same := found.get(power.key)) and same._replace(uses=0) == power._replace(uses=0):
            power = power._replace(uses=same.uses + power.uses)
        elif same:
            power = power._replace(key=f"power{slot}")
        found[power.key] = power
    return tuple(found.values())
