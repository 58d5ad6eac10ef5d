"""The spells and conditions that a player can put on a card, and the rounds that count them down."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from calculators.game.conditions import Condition, condition_of_spell, condition_rules, opposite_of
from calculators.game.creature import PARRYING, SLOWED
from calculators.game.dice import Dice, read_dice
from calculators.game.fight import health, resting, rounds
from calculators.game.fight.state import DOWN, STOOD_TO_CAST
from calculators.game.movement import rounds_in
from calculators.game.powers import SPELLS, Power, preset
from calculators.rules.book import Rulebook
from calculators.text import listed
from calculators.views.at_the_table.seat import Seat
from calculators.views.tracker import words

LEVEL, ROUNDS, EXTRA_POINTS = "level", "rounds", "extra_points"
UNTIL_NEXT_ROUND = (STOOD_TO_CAST, PARRYING)
"""The conditions that come from what the player does in a round. They end with it, even if the count is corrected."""


class Effect(NamedTuple):
    name: str
    conditions: tuple[str, ...]
    power: Power = Power()
    """The spell that says how long it lasts, if it comes from one."""

    @property
    def questions(self) -> list[tuple[str, Dice | None]]:
        """Return what the player is asked once it is on, each with the dice that answer it, if any do."""
        power, dice = self.power, read_dice(self.power.rounds or "0")
        if not power.key:
            return [] if PARRYING in self.conditions else [(ROUNDS, None)]
        return [
            *[(EXTRA_POINTS, read_dice(power.extra_points or "0"))] * bool(power.extra_points),
            *[(LEVEL, None)] * bool(power.rounds_per_level),
            *[(ROUNDS, dice)] * bool(dice.count),
        ]


def effect_of(power: Power, book: Rulebook) -> Effect:
    keys = (power.condition, condition_of_spell(power.preset, book))
    return Effect(power.name, tuple(filter(None, keys)), power)


@lru_cache(maxsize=4)
def every_effect(book: Rulebook, rule_set: str) -> dict[str, Effect]:
    """Return each effect by its key: the spells that help or hinder, and then the conditions that change a figure."""
    powers = [preset(key, book) for key in book.find("powers")]
    spells = [each for each in powers if each.source in SPELLS]
    spells = [each for each in spells if each.bonus or (each.condition and (each.allies or each.condition == SLOWED))]
    spells.sort(key=lambda each: (not each.allies, each.source != "priest"))
    found = {each.key: effect_of(each, book) for each in spells}
    for each in [each for each in spells if each.foes_opposite]:
        key = opposite_of(condition_of_spell(each.key, book))
        found[key] = Effect(condition_rules(book)[key].name, (key,), each)
    found[PARRYING] = Effect("Defensive parry", (PARRYING,))
    given = {key for each in found.values() for key in each.conditions}
    for key, rule in condition_rules(book).items():
        is_offered = rule.by_hand and key not in given and rule.only_in in ("", rule_set)
        if is_offered and rule.out not in ("fled", "surrendered") and not rule.brief:
            found[key] = Effect(rule.name, (key,))
    return found


def put_on(seat: Seat, effect: Effect, answers: Sequence[int]) -> None:
    """Give the creature the effect, with these answers to its questions. Until its length is known, it has no end."""
    power, said = effect.power, dict(zip([key for key, _ in effect.questions], answers, strict=False))
    is_known = all(key in said for key, _ in effect.questions if key != EXTRA_POINTS)
    length = said.get(ROUNDS, 0) + read_dice(power.rounds or "0").bonus + power.rounds_per_level * said.get(LEVEL, 0)
    length *= rounds_in(power.lasts_in or power.unit, seat.rules) * is_known
    fighter, source = seat.fighter, power.name
    if not answers and fighter.has(power.dispels):
        opposite = [each for each in fighter.conditions if each.key == power.dispels]
        return seat.becomes(health.relieved(fighter, opposite, seat.rules))
    for key in effect.conditions:
        given = seat.tracker.fight.timed(Condition(key, source=source, extra_points=said.get(EXTRA_POINTS, 0)), length)
        if key in UNTIL_NEXT_ROUND:
            given = given._replace(until=seat.tracker.fight.round)
        elif length and not seat.is_in_a_fight:
            given = given._replace(until=seat.tracker.fight.round + length - (not seat.round))
        fighter = health.afflicted(fighter, given, seat.rules)
    return seat.becomes(fighter)


def count_round(seat: Seat, step: int) -> None:
    """Move the card's own count of rounds on by one, or back by one, with all that is timed."""
    seat.doing = seat.doing._replace(made=())
    if seat.is_in_a_fight or seat.round + step < 0:
        return
    fighter, now = seat.fighter, seat.tracker.fight.round
    # Before the first round, no time has passed.
    if seat.round and step > 0:
        fighter = rounds.after_round(fighter._replace(away=False), now, seat.rules)._replace(away=fighter.away)
    if seat.round and seat.round + step:
        moved = [each if each.key in UNTIL_NEXT_ROUND else resting.sooner(each, step) for each in fighter.conditions]
        fighter = fighter._replace(conditions=tuple(moved))
    gone = [each for each in seat.fighter.conditions if not (fighter.has(each.key) or each.key in UNTIL_NEXT_ROUND)]
    ended = [words.condition_name(each, seat.rules) for each in gone]
    seat.becomes(fighter._replace(own_round=seat.round + step))
    news = f"This is round {max(seat.round, 1)}." + (f" Ended: {listed(ended, 'and').lower()}." if ended else "")
    seat.doing = seat.doing._replace(said=news)


def label_of(condition: Condition, seat: Seat) -> str:
    """Return a condition's name with the rounds that it has left after this one."""
    fighter, now = seat.fighter, seat.tracker.fight.round
    _, name, time = words.brief_badge(fighter, condition, now, seat.rules)
    if time.endswith("rd") and not seat.is_in_a_fight and condition.key not in DOWN:
        time = f"{left} rd" if (left := condition.until - now + (not seat.round)) else "last round"
    return " ".join(filter(None, [name, time]))
