"""What each creature chooses when nobody chooses for it. The manual's page on forecasts says the same in words."""

from collections.abc import Callable, Generator
from functools import lru_cache

from calculators.core.dice import Dice
from calculators.game.creature import PRONE
from calculators.game.fight import attempts, events, uses
from calculators.game.fight.actions import announced_ways
from calculators.game.fight.creatures import can_act
from calculators.game.fight.engine import apply, due
from calculators.game.fight.events import Aim, Choice, Event, Happened, Thrown
from calculators.game.fight.objections import hindrance, objection
from calculators.game.fight.offers import offers, upkeep
from calculators.game.fight.rounds import initiative_die, unrolled
from calculators.game.fight.state import BARE, BEATEN, FOES, PARTY, Fight, Fighter
from calculators.game.fight.turns import is_unarmed_blow
from calculators.game.powers import TURNING, Power, caster_level
from calculators.game.procedure import Throw
from calculators.rules.book import Rules

MOST_ROUNDS = 100
AREA_CATCHES_ONE_IN = 2
Chance = Callable[[], float]
"""Gives a number from 0 up to 1."""
Step = Callable[[Fight, Event, Rules], tuple[Fight, tuple[Happened, ...]]]

_TURNS_AT_A_TIME = 5
_NEXT, _STRIKE = events.Next(), "strike"
_aim, _thrown = lru_cache(maxsize=256)(Aim), lru_cache(maxsize=256)(Thrown)


def total(dice: Dice, chance: Chance) -> int:
    if dice.count == 1:
        return int(chance() * dice.sides) + 1
    return sum([int(chance() * dice.sides) for _ in range(dice.count)]) + dice.count


def played(
    fight: Fight, rules: Rules, chance: Chance, opening: str = _STRIKE, step: Step = apply
) -> Generator[None, None, Fight]:
    """It pauses every few turns, and ends when a side has nobody left or the rounds are up.

    `opening` is how the party makes its first attack.
    """
    first, last = fight.round, fight.round + MOST_ROUNDS
    # Most fights have nothing for most of the policy to do, and it is quicker to know that once.
    has_upkeep = any(each.sheet.morale or each.sheet.powers or each.conditions for each in fight.present)
    has_powers = {each.id for each in fight.present if uses.actions_of(each, fight, rules)}
    used, has_opening = (0, 0), opening != _STRIKE
    for who in sorted(has_powers) if fight.order and not fight.blast.targets else ():
        for event in _announced_late(fight, fight.fighters[who], rules):
            fight = step(fight, event, rules)[0]
    while True:
        if not (fight.order or fight.blast.targets):
            if is_over(fight) or fight.round >= last:
                return fight
            if has_upkeep and (pending := upkeep(fight, rules)):
                fight = step(fight, pending[0], rules)[0]
                continue
            for each in fight.fighters.values():
                if each.plan != _STRIKE or each.id in has_powers or each.hands.dropped or has_opening:
                    for event in _announced(fight, each, opening if fight.round == first else _STRIKE, rules):
                        fight = step(fight, event, rules)[0]
            yield
            die = initiative_die(rules)
            fight = step(fight, events.Begin(tuple([total(die, chance) for _ in unrolled(fight, rules)])), rules)[0]
        elif isinstance(now := due(fight, rules), Throw):
            fight = step(fight, _thrown(total(now.dice, chance)), rules)[0]
        elif fight.blast.targets:
            fight = step(fight, now.events[0], rules)[0]
        else:
            turn = fight.order[fight.at]
            actor = fight.fighters[turn.who]
            if (
                turn.who in has_powers
                and used != (fight.round, turn.who)
                and (use := _use(fight, actor, rules, chance))
            ):
                fight, used = step(fight, use, rules)[0], (fight.round, turn.who)
                continue
            event = _attack(fight, actor, now, rules, chance) if now.key == "target" else now.events[0]
            if type(event) is events.Next:
                if _has_ended(fight, actor, turn.attempt.target):
                    return fight
                if fight.at % _TURNS_AT_A_TIME == _TURNS_AT_A_TIME - 1:
                    yield
            fight = step(fight, event, rules)[0]
            if type(event) is Aim:
                is_opening = has_opening and fight.round == first and actor.camp == PARTY
                fight = _opened(fight, opening if is_opening else _STRIKE, rules, step)
            elif type(event) is events.Next and not has_opening and (kept := _kept_target(fight, has_powers)):
                fight = step(fight, _aim(kept), rules)[0]


def _kept_target(fight: Fight, has_powers: set[int]) -> int:
    """What `_attack` would choose in the usual turn, which spares `due` listing every other target. Otherwise 0."""
    if not fight.order or fight.blast.targets:
        return 0
    who, _, attacks, made, attempt = fight.order[fight.at][:5]
    actor = fight.fighters[who]
    foe = fight.fighters.get(actor.last_target)
    if not foe or foe.conditions or actor.conditions or foe.away or attempt.target or who in has_powers:
        return 0
    return foe.id if foe.camp != actor.camp and len(attacks) > made and actor.hands.main != BARE else 0


def _has_ended(fight: Fight, actor: Fighter, target: int) -> bool:
    """One who fell at this very moment still strikes. Two who face each other unharmed spare counting the sides."""
    if target and not (actor.conditions or (foe := fight.fighters[target]).conditions or foe.camp == actor.camp):
        return False
    return is_over(fight) and not any(turn.spared for turn in fight.order[fight.at + 1 :])


def is_over(fight: Fight) -> bool:
    return not (fight.standing_against(PARTY) and fight.standing_against(FOES))


def _announced(fight: Fight, fighter: Fighter, opening: str, rules: Rules) -> list[Event]:
    if fighter.is_out or not can_act(fighter, rules):
        return []
    found: list[Event] = [events.Draw(fighter.id, slot) for slot in fighter.hands.dropped[:1]]
    plan = opening if fighter.camp == PARTY and opening != _STRIKE and opening in announced_ways(rules) else _STRIKE
    powers = [each for each in _harmful(fight, fighter, rules) if not each.keeps_attacks]
    if powers and (opening == _STRIKE or fighter.camp != PARTY):
        return [*found, events.Ready(fighter.id, max(powers, key=lambda each: each.level).key)]
    return [*found, events.Announce(fighter.id, plan)] if fighter.plan != plan else found


def _announced_late(fight: Fight, fighter: Fighter, rules: Rules) -> list[Event]:
    """In a round that is under way, by one who has announced nothing and has yet to act."""
    if (
        not fight.order
        or fighter.plan != _STRIKE
        or any(turn.who == fighter.id and turn.attempt.is_under_way for turn in fight.order)
    ):
        return []
    wanted = [each for each in _announced(fight, fighter, _STRIKE, rules) if isinstance(each, events.Ready)]
    return [each for each in wanted if not objection(fight, each, rules)]


def _attack(fight: Fight, actor: Fighter, now: Choice, rules: Rules, chance: Chance) -> Event:
    if actor.conditions:
        if not actor.states.isdisjoint(BEATEN):
            return _NEXT
        if actor.has(PRONE) and (ways := [each for each in offers(fight, rules) if isinstance(each, events.StandUp)]):
            return ways[-1]
        if holders := fight.holders(actor.id):
            return _aim(holders[0])
        if hindrance(fight, rules) or not fight.turn.left:
            return _NEXT
    if (kept := fight.fighters.get(actor.last_target)) and kept.camp != actor.camp and not kept.is_out:
        return _aim(kept.id)
    return now.events[int(chance() * (len(now.events) - 1))]


def _opened(fight: Fight, opening: str, rules: Rules, step: Step) -> Fight:
    """Its target takes the free attack that a manoeuvre or a bare fist draws. With no map, a shot draws none."""
    turn = fight.turn
    if turn.is_extra or turn.attempt.way == attempts.BREAK_FREE.key:
        return fight
    if opening != _STRIKE and not fight.fighters[turn.who].opened:
        fight = step(fight, events.Overruled(events.Way(opening)), rules)[0]
    if not (attempts.WAYS[fight.turn.attempt.way].provokes or is_unarmed_blow(fight, rules)):
        return fight
    drawn = [each for each in offers(fight, rules) if isinstance(each, events.FreeAttack)]
    return step(fight, drawn[0], rules)[0] if drawn else fight


def _harmful(fight: Fight, user: Fighter, rules: Rules) -> list[Power]:
    """Those that are ready, and would do something to someone."""
    return [
        each
        for each in uses.actions_of(user, fight, rules)
        if (each.damage or each.damage_step or each.condition or each.bonus < 0 or each.key == TURNING)
        and not (each.allies or each.targets == "self" or uses.unready(user, each))
        and _open_to(fight, user, each, rules)
    ]


def _open_to(fight: Fight, user: Fighter, power: Power, rules: Rules) -> list[int]:
    foes = [fight.fighters[who] for who in fight.standing_against(user.camp)]
    foes = [each for each in foes if power.damage or power.damage_step or not each.has(power.condition)]
    return [each.id for each in foes if not uses.is_immune(each, power, rules)]


def _use(fight: Fight, user: Fighter, rules: Rules, chance: Chance) -> Event | None:
    """What it has announced, or what leaves it its attacks."""
    if user.opened or user.spent or fight.blast.targets or fight.turn.is_extra or not user.states.isdisjoint(BEATEN):
        return None
    for power in _harmful(fight, user, rules) if can_act(user, rules) or fight.turn.spared else ():
        if power.key == user.power or (power.keeps_attacks and not fight.turn.attempt.target):
            event = events.Use(user.id, power.key, _targets(fight, user, power, rules, chance))
            return None if objection(fight, event, rules) else event
    return None


def _targets(fight: Fight, user: Fighter, power: Power, rules: Rules, chance: Chance) -> tuple[int, ...]:
    foes = sorted(_open_to(fight, user, power, rules), key=lambda who: -1 if who == user.last_target else chance())
    if power.key == TURNING:
        return tuple(foes)
    area = -(-len(fight.standing_against(user.camp)) // AREA_CATCHES_ONE_IN)
    return tuple(foes[: 1 if power.split else power.most_targets(caster_level(user.sheet.body, power)) or area])
