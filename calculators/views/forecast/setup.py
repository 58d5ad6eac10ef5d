"""Setting up the fight that a forecast starts from, out of cards and numbers of foes."""

from collections.abc import Mapping, Sequence

from calculators.formats.cards.fields import MOST_CREATURES
from calculators.formats.cards.reading import read_card
from calculators.formats.fights.joining import Entrant, arrivals
from calculators.formats.inputs import InputError
from calculators.game.dice import Dice
from calculators.game.fight.engine import after_event
from calculators.game.fight.events import Join, Leave
from calculators.game.fight.standing import foes_by_group, is_out, standing_against
from calculators.game.fight.state import FOES, PARTY, Fight, RefusalError
from calculators.game.forecast.start import Start
from calculators.game.forecast.tally import MOST_FIGHTS, Forecast
from calculators.rules.book import Rulebook, Rules
from calculators.views.tracker import words

_UNROLLED = 10**6
"""A placeholder for hit points that are rolled afresh for each fight."""


def with_entrants(start: Start, entrants: Sequence[Entrant], rules: Rules, die: int = 0) -> Start:
    """Return the start with the entrants added. Hit points that need dice are left to be rolled for each fight."""
    deferred_dice: list[Dice] = []

    def defer_roll(dice: Dice) -> int:
        deferred_dice.append(dice)
        return _UNROLLED - dice.bonus

    coming = [each._replace(die=die) for each in arrivals(start.fight, entrants, defer_roll, rules)]
    unrolled = zip([each.id for each in coming if each.max_hit_points == _UNROLLED], deferred_dice, strict=True)
    return Start(after_event(start.fight, Join(tuple(coming)), rules), (*start.unrolled, *unrolled))


def with_counts(start: Start, counts: Mapping[int, int], rules: Rules) -> Start:
    """Return the start with the given number of each kind of foe, by its place among them.

    The last of a kind are removed first, and any that are added are unhurt.
    """
    before = start.fight
    for place, kind in enumerate(foes_by_group(before, rules)):
        count = counts.get(place, len(kind))
        for each in kind[count:]:
            start = start._replace(fight=after_event(start.fight, Leave(each.id), rules))
        if count > len(kind):
            more = Entrant(card=dict(kind[0].card), source=kind[0].source, count=str(count - len(kind)))
            start = with_entrants(start, [more], rules, kind[0].die)
            added = [
                each for each in start.fight.present if each.card == kind[0].card and each.id not in before.fighters
            ]
            start = start._replace(fight=start.fight.with_fighters(*(each._replace(side=FOES) for each in added)))
    return start


def validated(start: Start, rules: Rules) -> Start:
    """Return the start, or raise `RefusalError` if a side has nobody standing or someone's hit points are unknown."""
    if not (standing_against(start.fight, PARTY, rules) and standing_against(start.fight, FOES, rules)):
        raise RefusalError("said", "A forecast needs someone standing on each side.")
    for each in start.fight.present:
        if each.max_hit_points is None and not is_out(each, rules):
            raise RefusalError("said", f"A forecast needs the hit points of {each.name}.")
    return start


def from_cards(party: Sequence[Mapping[str, str]], foes: Sequence[Mapping[str, str]], rules: Rules) -> Start:
    entrants = [
        Entrant(card={**{key: str(text) for key, text in card.items()}, "camp": side}, source="", count="")
        for side, cards in ((PARTY, party), (FOES, foes))
        for card in cards
    ]
    return validated(with_entrants(Start(Fight()), entrants, rules), rules)


Cards = Sequence[Mapping[str, str]]


def forecast(party: Cards, foes: Cards, rule_set: str, fights: int, seed: int, book: Rulebook) -> Forecast:
    rule_set = str(rule_set).strip().lower()
    if rule_set not in book.names("rules"):
        raise InputError({"rules": f"The rules are {' or '.join(book.names('rules'))}."})
    if not (isinstance(fights, int) and 1 <= fights <= MOST_FIGHTS):
        raise InputError({"fights": f"A forecast plays from 1 to {MOST_FIGHTS:,} fights."})
    if not isinstance(seed, int):
        raise InputError({"seed": "The seed is a whole number."})
    for side, cards in {"party": party, "foes": foes}.items():
        if not (isinstance(cards, Sequence) and all(isinstance(card, Mapping) for card in cards)):
            raise InputError({side: "A side is a list of cards, even if it has only one."})
    if len(party) + len(foes) > MOST_CREATURES:
        raise InputError({"cards": f"A fight holds at most {MOST_CREATURES} creatures."})
    for card in (*party, *foes):
        if errors := read_card({key: str(text) for key, text in card.items()}, book).errors:
            raise InputError(errors)
    rules, result = Rules(book, rule_set), Forecast()
    try:
        start = from_cards(party, foes, rules)
    except RefusalError as refusal:
        raise InputError({"cards": words.refusal(refusal, rules)}) from None
    while result.fights < fights:
        for _ in result.one_more(start, rules, seed):
            pass
    return result
