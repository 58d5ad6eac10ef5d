"""How a card's owner stands: its wounds, its conditions and what it holds.

For a saved card these are kept with the fight. They reach a calculator as further keys of the card, so that a link can
carry them: `conditions`, `wounds`, and for whatever those two cannot say, `state`.
"""

import json
from typing import NamedTuple

from calculators.formats.cards.reading import conditions_added, read_card
from calculators.formats.cards.sheet import Texts, several
from calculators.formats.fields import Number
from calculators.formats.inputs import InputError, read_inputs
from calculators.formats.stored import Record, from_stored, refuse_newer, stored_names, to_stored
from calculators.game.combatant import Combatant, starting_combatant
from calculators.game.conditions import Condition, condition_rules
from calculators.game.frozen import FrozenDict
from calculators.game.hands import Hands, gripping
from calculators.game.kinds import NO, TOPICS, YES, answered
from calculators.game.sheet import Sheet
from calculators.game.turning import BY_HIT_DICE
from calculators.game.weakening import CHILLED, DRAINED
from calculators.rules.book import Rules

_WOUNDS = Number("wounds", "Wounds", "0", low=-9999, high=99_999)


class Standing(NamedTuple):
    """These are the fields of a stored fighter that bear on its figures."""

    conditions: tuple[Condition, ...] = ()
    hands: Hands = Hands()
    active: tuple[str, ...] = ()
    armed: bool = False
    wounds: int = 0
    temporary: int = 0
    full_hit_points: int | None = None
    card: Texts = FrozenDict()
    answers: Texts = FrozenDict()


def as_it_stands(card: Texts, stored: Record, rules: Rules) -> Texts:
    """Return the card with the further keys for its creature in the fight, which is `stored`."""
    refuse_newer(stored)
    now: Standing = from_stored(Standing, {key: each for key, each in stored.items() if key in stored_names(Standing)})
    known, read = condition_rules(rules.book), read_card(card, rules.book)
    keys = [each.key for each in now.conditions if each.key in known] + conditions_added(now.card, card, rules.book)
    has_same_weapons = now.card == card or list(read_card(now.card, rules.book).sheet.weapons) == list(
        read.sheet.weapons
    )
    # The first version of the stored fight had a slot in place of hands.
    hands = now.hands if stored.get("version") else gripping(read.sheet, Hands(), str(stored.get("slot", "")), rules)
    is_usual = not has_same_weapons or hands == starting_combatant(read.sheet, rules, keys).hands
    own = tuple(
        [each._replace(until=0, length=0) for each in now.conditions if each.amount or each.key in (DRAINED, CHILLED)]
    )
    answers = {topic: each for topic, each in now.answers.items() if topic in TOPICS and is_same_kind(card, now.card)}
    state = to_stored(Standing(own, active=now.active, armed=now.armed, answers=answers)) | (
        {} if is_usual else {"hands": to_stored(hands)}
    )
    same_points = now.full_hit_points and now.card.get("hp") == card.get("hp")
    return {
        **card,
        **({"hp": str(now.full_hit_points)} if same_points else {}),
        "conditions": ",".join(keys),
        "wounds": str(now.wounds + now.temporary - sum([each.extra_points for each in now.conditions]) or ""),
        "state": json.dumps(state, separators=(",", ":")) if state else "",
    }


def is_same_kind(card: Texts, other: Texts) -> bool:
    """Say whether two cards agree on what their creature is, so that the DM's answers about one hold for the other."""
    return all(card.get(key) == other.get(key) for key in ("kinds", "undead", "race"))


def combatant_of(card: Texts, sheet: Sheet, rules: Rules) -> Combatant:
    """Return the owner of this sheet as its card's further keys have it. Bad ones raise `InputError`."""
    start = starting_combatant(sheet, rules, several(read_card(card, rules.book).texts, "conditions"))
    try:
        state: Standing = from_stored(Standing, stored := json.loads(card.get("state") or "{}"))
    except (ValueError, RecursionError):
        raise InputError({"state": "The link is cut short or damaged."}) from None
    hands = (
        gripping(sheet, state.hands, state.hands.main, rules, state.hands.thrown) if "hands" in stored else start.hands
    )
    for topic, answer in state.answers.items():
        if topic in TOPICS and answer in (NO, YES, BY_HIT_DICE, *rules.book.names("race"), *rules.book.names("undead")):
            sheet = answered(sheet, topic, answer)
    wounds = read_inputs([_WOUNDS], card).number("wounds")
    counted = {each.key for each in state.conditions}
    conditions = (*(each for each in start.conditions if each.key not in counted), *state.conditions)
    return Combatant(sheet, hands, conditions, wounds, state.active, state.armed)
