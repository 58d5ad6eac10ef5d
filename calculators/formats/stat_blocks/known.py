"""What a block's name adds to it. Printed figures win, and the list of monsters offers what they leave out."""

import re

from calculators.formats.cards.kinds import suggested
from calculators.formats.cards.powers import POWER_SLOTS, read_powers
from calculators.formats.stat_blocks.powers import Proposal, add_powers, card_keys
from calculators.formats.stat_blocks.reading import Reading
from calculators.game.creature import MONSTER
from calculators.game.kinds import EVIL
from calculators.rules.book import Rulebook
from calculators.text import tidy

_LEFT_OUT_WITH = {
    r"name|ac|hd|morale|power.*": "group",
    r"ac_.*": "ac",
    r"hp.*": "hp hp_dice",
    r"routine.*|armed": "routine weapon1",
    r"modifier.*": "thac0",
}
"""The keys of the list that are not offered, each with the keys of a block that take their place."""
_SELDOM_PRINTED = ("attack", "wait", "keeps_attacks", "targets")
"""The keys that a block's power takes from the list, even when it has figures of its own."""


def add_what_is_known(reading: Reading, powers: list[Proposal], book: Rulebook) -> None:
    """Add the block's powers, each with the list's figures if it has none of its own, and offer the rest."""
    inputs, listed = reading.inputs, reading.listed
    same = listed and listed.with_hit_dice(inputs.get("hd"))
    card = (same or listed).card if listed else {}
    theirs = _powers_of(card, reading, book)
    for power in powers:
        if twin := theirs.pop(_sort_of(power), None):
            has_figures = re.search(r"[0-9](?! to| on| sav)|die|death|(?:type|class) [a-p]\b", power.get("said", "0"))
            kept = {key: twin[key] for key in _SELDOM_PRINTED if key in twin and not power.get(key)}
            own = power | kept if has_figures else twin | {"said": power["said"]}
            power.clear()
            power |= own
        elif power.get("") == "Petrification" and not re.search("touch|bite|hit|claw|sting", power["said"]):
            # It may well be a gaze.
            reading.not_applied.append(power["said"])
            power.clear()
        elif power.get("source") == "breath" and reading.inputs.get("name", "").lower().endswith("dragon"):
            power["wait"] = power["wait"] or str(book.find("published.powers.dragon_wait"))
    powers = [each for each in powers if each]
    add_powers(reading, powers)
    if "regeneration" in card and (reading.wishes.pop("regeneration", "") or "regeneration" in inputs):
        inputs |= {key: text for key, text in card.items() if key.startswith("regeneration") and key not in inputs}
    for key in reading.questions.keys() & card.keys():
        reading.offers[key] = list(dict.fromkeys([card[key], *reading.offers.get(key, ())]))
    given = {*inputs, *reading.asides, *reading.questions} | (
        {"magic_resistance"} if reading.written("magic_resistance") else set()
    )
    left_out = [keys for keys, instead in _LEFT_OUT_WITH.items() if given.intersection(instead.split())]
    left_out += ["xp|hp.*"] * (not same)
    reading.from_the_list = {
        key: text for key, text in card.items() if key not in given and not re.fullmatch("|".join(left_out), key)
    }
    for slot, power in zip(POWER_SLOTS[len(powers) :], theirs.values(), strict=False):
        reading.from_the_list |= card_keys(power, slot)
    if listed and listed.asks == "age" and "base" in reading.figure("hd"):
        reading.ask("hd", why=f"which changes with age. Type “adult {listed.name.lower()}” for all of an age's figures")
    if inputs["group"] == MONSTER:
        _suggest_kinds(reading, book)


def _sort_of(power: Proposal) -> str:
    """Return what two descriptions of one power have in common."""
    kind = power.get("kind", "").replace("ghoul", "paralysis")
    return "breath" if power.get("source") == "breath" else kind or power[""]


def _powers_of(card: dict[str, str], reading: Reading, book: Rulebook) -> dict[str, Proposal]:
    """Return a listed monster's powers, by their sort. One that follows an attack which the block lacks is left out."""
    found, routine = {}, reading.inputs.get("routine", card.get("routine", ""))
    for slot, power in zip(POWER_SLOTS, read_powers(card, book), strict=False):
        own = {match[1]: text for key, text in card.items() if (match := re.fullmatch(rf"power_?(\D*){slot}", key))}
        if not power.attack or routine.count("/") == card["routine"].count("/"):
            sort = _sort_of({"": own[""], "kind": power.kind, "source": power.source})
            found[slot if sort in found else sort] = own
    return found


def _suggest_kinds(reading: Reading, book: Rulebook) -> None:
    """Put what the name suggests on the card, where the DM sees it. Whatever is left open is asked in a fight."""
    nature, _ = suggested(reading.inputs.get("name", ""), book)
    listed = reading.from_the_list.pop("kinds", "") if reading.is_as_listed else ""
    if undead := (listed and reading.from_the_list.pop("undead", "")) or nature.undead:
        reading.asides["undead"] = undead
    kinds = frozenset(listed.split(",")) if listed else nature.kinds
    alignment = tidy(" ".join(words for _, label, words in reading.block.figures if tidy(label).startswith("al")))
    is_evil, is_not = re.search(r"evil|\b[lnc]e\b", alignment), re.match(r"(?:[lnc]?[gn]|.*good|.*neutral)$", alignment)
    if kinds and (listed or is_evil or is_not or not nature.unknown):
        kinds = kinds | {EVIL} if is_evil else kinds - {EVIL} if is_not else kinds
        reading.asides["kinds"] = ",".join([kind for kind in book.names("kind") if kind in kinds])
