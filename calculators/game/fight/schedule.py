"""When in a round one fighter acts, and with which attacks."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from calculators.game.conditions import speed
from calculators.game.creature import CASTING, PARRYING, Creature
from calculators.game.fight.actions import CHARGE, COVER, GUARD, HALF_MOVE, ITEM, POWER, PSIONICS, action, plan_of
from calculators.game.fight.creatures import built, creature_of
from calculators.game.fight.hands import routine_of
from calculators.game.fight.state import BARE, BUILD, HELD, Build, Fighter, Turn
from calculators.game.initiative import (
    A_ROUND,
    attack_phase,
    attack_phases,
    base_phase,
    initiative_modifiers,
    spell_phase,
)
from calculators.game.manoeuvres.catalogue import ATTACKS, STRIKE, UNARMED
from calculators.game.rates import attack_rate, attacks_in_round
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled, total
from calculators.rules.book import Rulebook, Rules

LAST = 1000
"""The end of the round, in the first part of a turn's `when`."""
_MANOEUVRES = {each.key: each for each in ATTACKS if each is not STRIKE}
_Key = tuple[Build, str, bool, bool, Rulebook, str]
"""A fighter's build and plan, whether it has half moved and whether it is loaded, and the rules."""


class _Attacks(NamedTuple):
    groups: tuple[tuple[int, tuple[str, ...]], ...]
    """The slots of those that come together, each lot with its phase, or in Classic its place."""
    modifier: int
    reload: int


def turns_of(fighter: Fighter, round_number: int, rules: Rules) -> tuple[Turn, ...]:
    """All of them, whatever it has spent."""
    plan = fighter.plan
    if plan != STRIKE.key and not action(plan := plan_of(fighter, rules)).attacks:
        return () if plan == PARRYING else (Turn(fighter.id, _moment(fighter, plan, rules)),)
    half_moved, loaded = fighter.half_moved or plan == HALF_MOVE, round_number >= fighter.ready_in
    key = fighter[BUILD], plan, half_moved, loaded, rules.book, rules.set
    return _attacking(fighter.id, fighter.die, fighter.delay, key, (round_number - 1) % _cycle(key) + 1)


def modifiers_of(fighter: Fighter, rules: Rules) -> tuple[Term, ...]:
    """To its initiative die."""
    plan, creature = plan_of(fighter, rules), creature_of(fighter, rules)
    if action(plan).attacks:
        return _modifiers(creature, plan, rules)
    if plan == POWER and not rules.tactics and rules.has(table := "published.powers.initiative", fighter.item):
        return (
            *_modifiers(creature_of(fighter, rules, BARE), plan, rules),
            ruled(rules, "source", f"{table}.{fighter.item}", fighter.item),
        )
    has_own = plan == ITEM and not (rules.tactics or has_a_casting_time(fighter.item, rules))
    own = [ruled(rules, "magical_item", f"published.items.initiative.{fighter.item}", fighter.item)] if has_own else []
    return (*_modifiers(creature_of(fighter, rules, BARE), plan, rules), *own)


def takes_a_die(fighter: Fighter, rules: Rules) -> bool:
    """In Classic, a spell goes by its casting time alone."""
    return rules.tactics or not (plan_of(fighter, rules) == PARRYING or _is_a_spell(fighter, rules))


def has_a_casting_time(item: str, rules: Rules) -> bool:
    """As a scroll has, in place of a modifier to initiative."""
    return not rules.has("published.items.initiative", item)


def _is_a_spell(fighter: Fighter, rules: Rules) -> bool:
    plan = plan_of(fighter, rules)
    return plan == CASTING or (plan == ITEM and has_a_casting_time(fighter.item, rules))


def _moment(fighter: Fighter, plan: str, rules: Rules) -> tuple[int, int]:
    """Of an action that is no attack."""
    roll, time = fighter.die + total(modifiers_of(fighter, rules)), fighter.casting_time
    if plan == PSIONICS or (_is_a_spell(fighter, rules) and time >= A_ROUND):
        return LAST + 1, roll if rules.tactics else 0
    if not rules.tactics:
        return 0, time if _is_a_spell(fighter, rules) else roll
    if plan == ITEM:
        return rules.rank("phase", rules.text(f"published.items.phase.{fighter.item}")), roll
    phase = spell_phase(time, rules) if plan == CASTING else base_phase(creature_of(fighter, rules), rules)[-1]
    return phase.amount + fighter.delay, roll


def _modifiers(creature: Creature, plan: str, rules: Rules) -> tuple[Term, ...]:
    announced = _MANOEUVRES.get(plan)
    aim = Situation(called_shot="normal" if announced and announced.called else "none")
    return initiative_modifiers(creature, aim, plan if announced else "", rules)


@lru_cache(maxsize=1024)
def _attacking(who: int, die: int, delay: int, key: _Key, round_number: int) -> tuple[Turn, ...]:
    groups, modifier, reload = _attacks(key, round_number)
    phases, segments = (delay, 0) if key[-1] == "tactics" else (0, delay)
    kind = HELD if key[1] == GUARD else ""
    return tuple(
        [
            Turn(who, (LAST if kind else first + phases, die + modifier + segments), slots, kind=kind, reload=reload)
            for first, slots in groups
        ]
    )


@lru_cache(maxsize=512)
def _cycle(key: _Key) -> int:
    """After so many rounds, its attacks come round again."""
    whole = _rate(key)[0]
    return whole.denominator * (len(routine_of(key[0][1])) or 1)


def _rate(key: _Key) -> tuple[Fraction, Creature, str, int]:
    """Attacks a round, the creature that makes them, the slot, and how many second weapons strike too."""
    build, plan, half_moved, _, book, rule_set = key
    _, sheet, hands, *_ = build
    rules, main = Rules(book, rule_set), BARE if plan == UNARMED.key else hands.main
    creature, routine = built(build, main, False, book, rule_set), routine_of(sheet)
    rate = attack_rate(creature, rules, half_moved)
    share = rate.share
    if half_moved and creature.weapon.missile and not rules.tactics:
        share = rules.fraction("published.movement.shooting")
    whole = Fraction(len(routine) if main in routine else rate.base * share) * speed(creature, rules)
    return whole, creature, main, rate.second_weapon


@lru_cache(maxsize=512)
def _attacks(key: _Key, round_number: int) -> _Attacks:
    (_, sheet, hands, *_), plan, _, loaded, book, rule_set = key
    rules, routine, (whole, creature, main, paired) = Rules(book, rule_set), routine_of(sheet), _rate(key)
    reload = whole.denominator if whole.numerator == 1 < whole.denominator else 0
    count = int(loaded) if reload else attacks_in_round(whole, round_number)
    if main in routine:
        # Slowed, it takes up its routine where it left off.
        slots = [routine[(int(whole * (round_number - 1)) + place) % len(routine)] for place in range(count)]
        groups = [tuple(slots[start : start + len(routine)]) for start in range(0, count, len(routine))]
    else:
        second = [hands.off] * paired
        groups = [(main, *(second if number < speed(creature, rules) else ())) for number in range(count)]
    timed = _in_phases(groups, creature, plan, rules) if rules.tactics else tuple(enumerate(groups or [()]))
    return _Attacks(timed, total(_modifiers(creature, plan, rules)), reload)


def _in_phases(
    groups: list[tuple[str, ...]], creature: Creature, plan: str, rules: Rules
) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """A charge sets off in the base phase, and strikes as it arrives."""
    base, slots = base_phase(creature, rules)[-1].amount, [slot for group in groups for slot in group]
    if not slots:
        return ((base, ()),)
    first = base if plan == CHARGE else attack_phase(creature, Situation(covering=plan == COVER), rules)[0]
    phases = zip(attack_phases(first, len(slots), creature, rules), slots, strict=True)
    return tuple(
        [(phase, tuple([slot for _, slot in attacks])) for phase, attacks in groupby(phases, key=lambda each: each[0])]
    )
