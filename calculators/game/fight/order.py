"""Who acts when."""

from itertools import groupby

from calculators.game.conditions import speed
from calculators.game.creature import CASTING, HURRIED, PARRYING, Creature
from calculators.game.fight.bodies import creature_of, slot_in_hand
from calculators.game.fight.state import HELD, Fight, Fighter, RefusalError, Turn
from calculators.game.initiative import attack_phase, attack_phases, base_phase, initiative_modifiers, spell_phase
from calculators.game.manoeuvres.catalogue import ATTACKS, STRIKE
from calculators.game.rates import attack_rate, attacks_in_round
from calculators.game.sheet import pair_of
from calculators.game.situation import Situation
from calculators.game.terms import Term, total
from calculators.rules.book import Rules

CHARGE, RUN, SPRINT = HURRIED
COVER, HALF_MOVE = "cover", "half_move"
_MANOEUVRES = {each.key: each for each in ATTACKS}


def plans(rules: Rules) -> list[str]:
    """All that can be announced before initiative."""
    costly = [each.key for each in ATTACKS if each.exists(rules) and (each.called or each.delay(rules))]
    return [STRIKE.key, CASTING, PARRYING, *((*HURRIED, COVER, HALF_MOVE) if rules.tactics else ()), *costly]


def plan_of(fighter: Fighter, rules: Rules) -> str:
    return fighter.plan if fighter.plan == STRIKE.key or fighter.plan in plans(rules) else STRIKE.key


def modifiers_of(fighter: Fighter, rules: Rules) -> tuple[Term, ...]:
    """To its initiative die."""
    return _modifiers(creature_of(fighter, rules), plan_of(fighter, rules), rules)


def attacks_together(fighter: Fighter, round_number: int, rules: Rules) -> list[tuple[str, ...]]:
    """The slots of this round's attacks, in the groups in which they are made."""
    return _groups(fighter, creature_of(fighter, rules), round_number, rules)


def turns_of(fighter: Fighter, round_number: int, rules: Rules) -> list[Turn]:
    plan, creature = plan_of(fighter, rules), creature_of(fighter, rules)
    if plan == PARRYING:
        return []
    if plan == CASTING:
        time = fighter.casting_time
        return [Turn(fighter.id, (spell_phase(time, rules).amount, fighter.die) if rules.tactics else (0, time))]
    roll = fighter.die + total(_modifiers(creature, plan, rules))
    groups = [] if plan in (RUN, SPRINT) else _groups(fighter, creature, round_number, rules)
    if not rules.tactics:
        return [Turn(fighter.id, (earlier, roll), group) for earlier, group in enumerate(groups or [()])]
    if not (slots := [slot for group in groups for slot in group]):
        return [Turn(fighter.id, (base_phase(creature, rules)[-1].amount, roll))]
    first, _ = attack_phase(creature, Situation(covering=plan == COVER), rules)
    phases = zip(attack_phases(first, len(slots), creature, rules), slots, strict=True)
    return [
        Turn(fighter.id, (phase, roll), tuple([slot for _, slot in attacks]))
        for phase, attacks in groupby(phases, key=lambda attack: attack[0])
    ]


def rescheduled(fight: Fight, who: int, rules: Rules) -> Fight:
    """After a change to its die, weapon or plan, or its arrival. What it has done stays done."""
    if not fight.order:
        return fight
    places, now = fight.turns_to_come(who), fight.turn
    taken = len([turn for turn in fight.order[: fight.at] if turn.who == who and not turn.is_extra])
    turns = turns_of(fight.fighters[who], fight.round, rules)[taken:]
    if places and turns:
        was = fight.order[places[0]]
        turns[0] = turns[0]._replace(made=was.made, attempt=was.attempt._replace(thrown=()))
    if now.who == who and not now.is_extra:
        attacks = turns.pop(0).attacks if turns else ()
        fight = fight.changing_turn(fight.at, attacks=attacks).attempting(thrown=())
    order = [turn for place, turn in enumerate(fight.order) if place == fight.at or place not in places]
    for turn in turns:
        later = (place for place in range(fight.at + 1, len(order)) if order[place].when > turn.when)
        order.insert(next(later, len(order)), turn)
    return fight._replace(order=tuple(order))


def moved(fight: Fight, who: int, by: int | None) -> Fight:
    """Its next turn, so many places later, or with None to the front."""
    if not (places := fight.turns_to_come(who)):
        raise RefusalError("no_turn_left", fight.fighters[who].name)
    order = list(fight.order)
    turn = order.pop(places[0])
    order.insert(fight.at if by is None else max(places[0] + by, fight.at), turn)
    return fight._replace(order=tuple(order))


def held(fight: Fight) -> Fight:
    """All that is left to the one who acts waits for the end of the round, unless it is called on sooner."""
    places = fight.turns_to_come(fight.turn.who)
    others = [turn for place, turn in enumerate(fight.order) if place not in places]
    return fight._replace(order=(*others, *(fight.order[place]._replace(kind=HELD) for place in places)))


def interrupted(fight: Fight, turn: Turn) -> Fight:
    turn = turn._replace(when=fight.turn.when)
    return fight._replace(order=(*fight.order[: fight.at], turn, *fight.order[fight.at :]))


def losing_attacks(fight: Fight, who: int, count: int) -> Fight:
    for place in fight.turns_to_come(who):
        turn = fight.order[place]
        lost = min(count, max(len(turn.attacks) - turn.made, 0))
        fight, count = fight.changing_turn(place, made=turn.made + lost, lost=turn.lost or lost > 0), count - lost
    return fight


def _modifiers(creature: Creature, plan: str, rules: Rules) -> tuple[Term, ...]:
    announced = None if plan == STRIKE.key else _MANOEUVRES.get(plan)
    aim = Situation(called_shot="normal" if announced and announced.called else "none")
    return initiative_modifiers(creature, aim, plan if announced else "", rules)


def _groups(fighter: Fighter, creature: Creature, round_number: int, rules: Rules) -> list[tuple[str, ...]]:
    arms, slot = fighter.sheet.arms, slot_in_hand(fighter)
    factor = speed(creature, rules)
    if slot and arms[slot].of_routine:
        return [tuple([each for each, arm in arms.items() if arm.of_routine])] * attacks_in_round(factor, round_number)
    rate = attack_rate(creature, rules, after_half_move=plan_of(fighter, rules) == HALF_MOVE)
    count = attacks_in_round(rate.base * rate.share * rate.speed, round_number)
    second = [each for each in pair_of(fighter.sheet, rules) if each != slot] * rate.second_weapon
    return [(slot, *(second if number < factor else ())) for number in range(count)]
