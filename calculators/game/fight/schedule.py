"""When in a round one fighter acts, and with which attacks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from calculators.game.combatant import Combatant, creature_of
from calculators.game.creature import CASTING, CHARGE, PARRYING, Creature
from calculators.game.fight.actions import COVER, GUARD, HALF_MOVE, ITEM, POWER, PSIONICS, action, plan_of
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.state import HELD, Fighter, Turn, When
from calculators.game.hands import Hands
from calculators.game.initiative import (
    A_ROUND,
    attack_phase,
    attack_phases,
    base_phase,
    initiative_modifiers,
    phase_roll_modifier,
    spell_phase,
)
from calculators.game.manoeuvres.catalogue import ON_THE_BODY, STRIKE, UNARMED
from calculators.game.rates import Rate, attack_rate, attacks_by_end_of, attacks_in_round
from calculators.game.sheet import Sheet
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled, total
from calculators.rules.book import Rulebook, Rules

LAST = 1000
"""This stage of a turn's `when` stands for the end of the round."""


class _Attacks(NamedTuple):
    groups: tuple[tuple[int, tuple[str, ...]], ...]
    """Each group of attacks that come together: its phase, or in Classic its place, and then its slots."""
    modifier: int
    reload: int


def turns_of(fighter: Fighter, round_number: int, rules: Rules) -> list[Turn]:
    """Return all of the fighter's turns in this round, whatever it has spent."""
    plan = fighter.plan
    if plan != STRIKE.key and not action(plan := plan_of(fighter, rules)).attacks:
        return [] if plan == PARRYING else [Turn(fighter.id, _when_of_action(fighter, plan, rules))]
    half_moved, loaded = fighter.half_moved or plan == HALF_MOVE, round_number >= fighter.ready_in
    groups, modifier, reload = _attacks(
        fighter.combatant, plan, half_moved, loaded, round_number, rules.book, rules.set
    )
    phases, segments = (fighter.delay, 0) if rules.tactics else (0, fighter.delay)
    kind, roll = HELD if plan == GUARD else "", fighter.die + modifier + segments
    return [
        Turn(fighter.id, When(LAST if kind else first + phases, roll), slots, kind=kind, reload=reload)
        for first, slots in groups
    ]


def modifiers_of(fighter: Fighter, rules: Rules) -> tuple[Term, ...]:
    """Return the modifiers to the fighter's initiative die."""
    if action(plan := plan_of(fighter, rules)).attacks:
        return _modifiers(fighter.combatant, plan, rules)
    if plan == POWER and not rules.tactics and rules.has(table := "published.powers.initiative", fighter.item):
        return (
            *_modifiers(fighter.combatant, plan, rules),
            ruled(rules, "source", f"{table}.{fighter.item}", fighter.item),
        )
    has_own = plan == ITEM and not (rules.tactics or has_a_casting_time(fighter.item, rules))
    own = [ruled(rules, "magical_item", f"published.items.initiative.{fighter.item}", fighter.item)] if has_own else []
    return (*_modifiers(fighter.combatant, plan, rules), *own)


def takes_a_die(fighter: Fighter, rules: Rules) -> bool:
    """Say whether the initiative die decides when the fighter acts. In Classic a spell goes by casting time alone."""
    return rules.tactics or not (plan_of(fighter, rules) == PARRYING or _is_a_spell(fighter, rules))


def has_a_casting_time(item: str, rules: Rules) -> bool:
    """Say whether this kind of item has a casting time, as a scroll does, in place of a modifier to initiative."""
    return not rules.has("published.items.initiative", item)


def _is_a_spell(fighter: Fighter, rules: Rules) -> bool:
    plan = plan_of(fighter, rules)
    return plan == CASTING or (plan == ITEM and has_a_casting_time(fighter.item, rules))


def _when_of_action(fighter: Fighter, plan: str, rules: Rules) -> When:
    """Return the `when` of the turn for an action that is not an attack."""
    roll, time = fighter.die + total(modifiers_of(fighter, rules)), fighter.casting_time
    if plan == PSIONICS or (_is_a_spell(fighter, rules) and time >= A_ROUND):
        return When(LAST + 1, roll if rules.tactics else 0)
    if not rules.tactics:
        return When(0, time if _is_a_spell(fighter, rules) else roll)
    roll += 0 if plan == CASTING else phase_roll_modifier(figures_of(fighter, rules))
    if plan == ITEM:
        return When(rules.rank("phase", rules.text(f"published.items.phase.{fighter.item}")), roll)
    phase = spell_phase(time, rules) if plan == CASTING else base_phase(figures_of(fighter, rules), rules)[-1]
    return When(phase.amount + fighter.delay, roll)


def _modifiers(combatant: Combatant, plan: str, rules: Rules) -> tuple[Term, ...]:
    manoeuvre = ON_THE_BODY.get(plan, STRIKE if action(plan).attacks else UNARMED)
    return initiative_modifiers(manoeuvre.made_by(combatant, rules), manoeuvre.delay(rules), rules)


@lru_cache(maxsize=2048)
def _attacks(
    combatant: Combatant, plan: str, half_moved: bool, loaded: bool, round_number: int, book: Rulebook, rule_set: str
) -> _Attacks:
    rules, hands = Rules(book, rule_set), Hands() if plan == UNARMED.key else combatant.hands
    creature = creature_of(combatant._replace(hands=hands), rules)
    rate = attack_rate(creature, rules, half_moved)
    reload = rate.per_round.denominator if rate.per_round.numerator == 1 and not rate.second_weapon else 1
    count = int(loaded) if reload > 1 else attacks_in_round(rate.per_round, round_number)
    # Slowed or hasted, it goes through its usual attacks at another pace, taking up where it left off.
    usual, start = _usual_attacks(combatant.sheet, hands, rate), attacks_by_end_of(rate.per_round, round_number - 1)
    groups = _made_together([usual[(start + place) % len(usual)] for place in range(count)], combatant.sheet, hands)
    timed = _in_phases(groups, creature, plan, rules) if rules.tactics else tuple(enumerate(groups or [()]))
    modifier = total(_modifiers(combatant, plan, rules)) + rules.tactics * phase_roll_modifier(creature)
    return _Attacks(timed, modifier, reload if reload > 1 else 0)


def _usual_attacks(sheet: Sheet, hands: Hands, rate: Rate) -> Sequence[str]:
    """Return the slot of each attack that it makes at its usual speed, until they come round again."""
    if hands.main in sheet.routine:
        return sheet.routine
    rounds = [[hands.main] * attacks_in_round(rate.base, number + 1) for number in range(rate.base.denominator)]
    return [slot for main in rounds for slot in (*main[:1], *[hands.off] * rate.second_weapon, *main[1:])]


def _made_together(slots: list[str], sheet: Sheet, hands: Hands) -> list[tuple[str, ...]]:
    """Group one round's attacks: a routine comes at once, and a second weapon strikes beside the first."""
    if hands.main in sheet.routine:
        size = len(sheet.routine)
        return [tuple(slots[start : start + size]) for start in range(0, len(slots), size)]
    pairs = zip_longest(*([slot for slot in slots if slot == hand] for hand in (hands.main, hands.off)))
    return [tuple(filter(None, pair)) for pair in pairs]


def _in_phases(
    groups: list[tuple[str, ...]], creature: Creature, plan: str, rules: Rules
) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """Return the attacks of a round in Tactics, grouped by phase."""
    base, slots = base_phase(creature, rules)[-1].amount, [slot for group in groups for slot in group]
    if not slots:
        return ((base, ()),)
    first, _ = attack_phase(creature, Situation(covering=plan == COVER, charging=plan == CHARGE), rules)
    phases = zip(attack_phases(first, len(slots), creature, rules), slots, strict=True)
    return tuple(
        [(phase, tuple([slot for _, slot in attacks])) for phase, attacks in groupby(phases, key=lambda each: each[0])]
    )
