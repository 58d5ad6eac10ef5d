"""Creatures from their cards: their names and hit points, and cards that have since changed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypedDict

from calculators.formats.cards.fields import MOST_CREATURES, all_fields
from calculators.formats.cards.reading import conditions_added, read_card
from calculators.formats.cards.sheet import several
from calculators.formats.cards.standing import is_same_kind
from calculators.formats.fights.record import with_sheet
from calculators.formats.inputs import read_given
from calculators.formats.plurals import singular
from calculators.game.combatant import starting_combatant
from calculators.game.conditions import Condition
from calculators.game.creature import LevelZeroError, classes_of, hit_point_dice
from calculators.game.dice import Dice, read_dice
from calculators.game.fight.questions import with_answers_applied
from calculators.game.fight.resting import listed_side
from calculators.game.fight.state import DEAD, PARTY, Fight, Fighter, RefusalError
from calculators.game.frozen import FrozenDict
from calculators.rules.book import Rulebook, Rules

Roller = Callable[[Dice], int]


class Entrant(TypedDict):
    card: dict[str, str]
    source: str
    """The id of a saved character, or blank."""
    count: str
    """Blank for as many as the card says."""


def arrivals(fight: Fight, entrants: Sequence[Entrant], roll: Roller, rules: Rules) -> list[Fighter]:
    """Return the fighters that these entrants bring to the fight, with their names and hit points."""
    checked = [(entrant, _checked_card(entrant, rules)) for entrant in entrants]
    check_room(fight, sum(int(card.get("count", 1)) for _, card in checked))
    coming: list[Fighter] = []
    for entrant, card in checked:
        coming += _fighters_of(fight.with_fighters(*coming), entrant, card, roll, rules)
    return coming


def check_room(fight: Fight, count: int) -> None:
    if (total := len([each for each in fight.present if not each.has(DEAD)]) + count) > MOST_CREATURES:
        raise RefusalError("too_many", MOST_CREATURES, total)


def edited(fight: Fight, saved: Mapping[str, Mapping[str, str]], book: Rulebook) -> Iterator[Fighter]:
    """Yield each fighter whose saved card has changed, with the new card."""
    for fighter in fight.fighters.values():
        if (card := saved.get(fighter.source, fighter.card)) != fighter.card:
            added = tuple(map(Condition, conditions_added(fighter.card, card, book)))
            # What the card now says of its kind takes the place of the DM's answers.
            answers = fighter.answers if is_same_kind(card, fighter.card) else FrozenDict[str, str]()
            fresh = with_sheet(fighter._replace(card=card, conditions=added, answers=answers), book)
            yield fresh._replace(name=fresh.sheet.name or fighter.name) if fighter.name == fighter.sheet.name else fresh


def _checked_card(entrant: Entrant, rules: Rules) -> dict[str, str]:
    """Return the entrant's card in its standard spelling, with the count that was asked for. Refuse a bad card."""
    card, name = entrant["card"], entrant["card"].get("name", "Unnamed")
    if entrant["count"].strip():
        card = {**card, "count": entrant["count"]}
    _, sheet, errors = read_card(card, rules.book)
    if "count" in errors:
        raise RefusalError("said", errors["count"])
    if errors:
        raise RefusalError("bad_card", name, " ".join(errors.values()))
    try:
        classes_of(sheet.body, rules)
    except LevelZeroError:
        raise RefusalError("bad_card", name, "Only a fighter has a level 0.") from None
    return read_given(all_fields(rules.book), card)[0]


def _fighters_of(fight: Fight, entrant: Entrant, card: Mapping[str, str], roll: Roller, rules: Rules) -> list[Fighter]:
    first = max(fight.fighters, default=0) + 1
    model = with_sheet(Fighter(card=entrant["card"], source=entrant["source"]), rules.book)
    side = listed_side(model)
    known = [each for each in fight.fighters.values() if each.source == model.source != ""]
    count = int(card.get("count", 1))
    if known and side == PARTY and count == 1:
        return [known[0]._replace(away=False)] if known[0].away else []
    alike = next((each for each in fight.fighters.values() if each.card == model.card), Fighter(group_id=first))
    model = with_answers_applied(model._replace(answers=alike.answers))
    start = starting_combatant(model.sheet, rules, several(card, "conditions"))
    model = model._replace(hands=start.hands, conditions=start.conditions, side=side, group_id=alike.group_id)
    given = [int(points) for points in card.get("hp_each", "").split(",") if points]
    return [
        model._replace(
            id=first + place,
            name=name,
            full_hit_points=given[place] if place < len(given) else _hit_points(model, card, roll, rules),
        )
        for place, name in enumerate(_names(fight, card.get("name", "Unnamed"), count))
    ]


def _hit_points(fighter: Fighter, card: Mapping[str, str], roll: Roller, rules: Rules) -> int | None:
    body = fighter.sheet.body
    if body.hit_points is not None or not (body.is_monster or "hp_dice" in card):
        return body.hit_points
    dice = read_dice(card["hp_dice"]) if "hp_dice" in card else hit_point_dice(body, rules)
    return max(roll(dice) + dice.bonus, 1)


def _names(fight: Fight, name: str, count: int) -> list[str]:
    """Return names for `count` creatures, numbered on from any of the same name in the fight."""
    stem = singular(name) if count > 1 else name
    patterns = (rf"(?:{re.escape(each)})(?: ([0-9]+))?" for each in (stem, singular(name)))
    pattern = re.compile("|".join(patterns))
    matches = [match for each in fight.fighters.values() if (match := pattern.fullmatch(each.name))]
    taken = max((int(match[1] or match[2] or 1) for match in matches), default=0)
    if any(match[2] for match in matches):
        stem = singular(name)
    return [f"{stem} {taken + number}" for number in range(1, count + 1)] if taken or count > 1 else [name]
