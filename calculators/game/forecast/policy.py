"""What each creature chooses when nobody chooses for it. The manual's page on forecasts says the same in words."""

from collections.abc import Callable, Generator
from functools import lru_cache

from calculators.game.creature import PRONE
from calculators.game.damage import can_harm
from calculators.game.dice import Dice
from calculators.game.fight import attempts, events, uses
from calculators.game.fight.actions import announced_manoeuvres
from calculators.game.fight.creatures import can_act, figures_of
from calculators.game.fight.engine import after_event
from calculators.game.fight.events import Aim, Event
from calculators.game.fight.interruptions import die_due
from calculators.game.fight.objections import hindrance, objection
from calculators.game.fight.offers import offers, upkeep
from calculators.game.fight.rounds import initiative_die, unrolled
from calculators.game.fight.standing import is_out, standing_against
from calculators.game.fight.state import BERSERK, FOES, PARTY, Fight, Fighter
from calculators.game.fight.turns import draws_a_free_attack
from calculators.game.fight.weapons import shots_left, was_taken
from calculators.game.hands import BARE
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.powers import TURNING, Power, caster_level
from calculators.rules.book import Rules

MOST_ROUNDS = 100
AREA_CATCHES_ONE_IN = 2
Chance = Callable[[], float]
"""A source of random numbers from 0 up to, but not including, 1."""
Apply = Callable[[Fight, Event, Rules], Fight]

_TURNS_AT_A_TIME = 5
_NEXT, _STRIKE = events.Next(), STRIKE.key
_NEXT_REGARDLESS = events.Overruled(_NEXT)
_aim = lru_cache(maxsize=256)(Aim)


def throw(dice: Dice, chance: Chance) -> int:
    """Throw the dice, and return the sum of their faces."""
    if dice.count == 1:
        return int(chance() * dice.sides) + 1
    return sum([int(chance() * dice.sides) for _ in range(dice.count)]) + dice.count


def played(
    fight: Fight, rules: Rules, chance: Chance, opening: str = _STRIKE, step: Apply = after_event
) -> Generator[None, None, Fight]:
    """Play the fight until a side has nobody left or the rounds are up, pausing every few turns.

    `opening` is the manoeuvre with which the party makes its first attack.
    """
    first_round, last_round, roll_all = (
        fight.round,
        fight.round + MOST_ROUNDS,
        events.RollAll(lambda dice: throw(dice, chance)),
    )
    # Most fights have nothing for most of the policy to do, so check once which parts of it are needed.
    has_upkeep = any(each.sheet.morale or each.sheet.powers or each.conditions for each in fight.present)
    has_powers = {each.id for each in fight.present if uses.actions_of(each, fight, rules)}
    last_power_use, has_opening = (0, 0), opening != _STRIKE
    has_choice_of_weapon = any(
        each.sheet.body.hit_only_by or any(one.ammunition is not None for one in each.sheet.weapons.values())
        for each in fight.present
    )
    while True:
        if fight.pending.targets:
            fight = step(fight, roll_all, rules)
        elif not fight.order:
            if is_over(fight, rules) or fight.round >= last_round:
                return fight
            if has_upkeep and (pending := upkeep(fight, rules)):
                fight = step(fight, pending[0], rules)
                continue
            for each in fight.fighters.values():
                if (
                    each.plan != _STRIKE
                    or each.id in has_powers
                    or each.hands.dropped
                    or has_opening
                    or has_choice_of_weapon
                ):
                    for event in _announcements(fight, each, opening if fight.round == first_round else _STRIKE, rules):
                        fight = step(fight, event, rules)
            yield
            die = initiative_die(rules)
            fight = step(fight, events.Begin(tuple([throw(die, chance) for _ in unrolled(fight, rules)])), rules)
        else:
            turn = fight.order[fight.at]
            actor, is_able = fight.fighters[turn.who], attempts.able_actor(fight, turn, rules)
            if (is_able and attempts.has_aim(turn)) or (actor.conditions and die_due(fight, rules)):
                fight = step(fight, events.Dealt(0) if turn.attempt.by_hand else roll_all, rules)
            elif (
                turn.who in has_powers
                and last_power_use != (fight.round, turn.who)
                and (use := _choose_power(fight, actor, rules, chance))
            ):
                fight, last_power_use = step(fight, use, rules), (fight.round, turn.who)
            elif is_able and (choice := _choose_attack(fight, actor, rules, chance)):
                fight = step(fight, choice, rules)
                if isinstance(choice, Aim) and (has_opening or rules.tactics):
                    is_opening = has_opening and fight.round == first_round and actor.side == PARTY
                    fight = _open_attack(fight, opening if is_opening else _STRIKE, rules, step)
            elif _has_ended(fight, actor, turn.attempt.target, rules):
                return fight
            else:
                fight = step(fight, _NEXT_REGARDLESS if actor.power else _NEXT, rules)
                if fight.at % _TURNS_AT_A_TIME == 0:
                    yield


def _has_ended(fight: Fight, actor: Fighter, target: int, rules: Rules) -> bool:
    """Say whether the fight has ended. One who fell at this very moment still gets to strike.

    If the actor and its target are foes with no conditions, the sides need not be counted.
    """
    if target and not (actor.conditions or (foe := fight.fighters[target]).conditions or foe.side == actor.side):
        return False
    return is_over(fight, rules) and not any(turn.simultaneous for turn in fight.order[fight.at + 1 :])


def is_over(fight: Fight, rules: Rules) -> bool:
    return not (standing_against(fight, PARTY, rules) and standing_against(fight, FOES, rules))


def _announcements(fight: Fight, fighter: Fighter, opening: str, rules: Rules) -> list[Event]:
    if is_out(fighter, rules) or not can_act(fighter, rules):
        return []
    found: list[Event] = [*_change_of_weapon(fight, fighter, rules)]
    plan = (
        opening if fighter.side == PARTY and opening != _STRIKE and opening in announced_manoeuvres(rules) else _STRIKE
    )
    powers = [each for each in harmful_powers(fight, fighter, rules) if not each.keeps_attacks]
    powers = [each for each in powers if not objection(fight, events.Ready(fighter.id, each.key), rules)]
    if powers and (opening == _STRIKE or fighter.side != PARTY):
        return [*found, events.Ready(fighter.id, max(powers, key=lambda each: each.level).key)]
    return [*found, events.Announce(fighter.id, plan)] if fighter.plan != plan else found


def _change_of_weapon(fight: Fight, fighter: Fighter, rules: Rules) -> list[events.Draw]:
    """Return the taking up of the first weapon that has shots left and can harm the most foes, unless it is in hand."""
    foes = [fight.fighters[who].sheet.body for who in standing_against(fight, fighter.side, rules)]
    slots = [*fighter.hands.dropped[:1], fighter.hands.main, *fighter.sheet.weapons]
    usable = [slot for slot in slots if shots_left(fighter, slot) != 0 and not was_taken(fighter, slot)]
    best = max(
        usable or [BARE], key=lambda slot: sum([can_harm(figures_of(fighter, rules, slot), foe, rules) for foe in foes])
    )
    return [] if best == fighter.hands.main else [events.Draw(fighter.id, best)]


def _choose_attack(fight: Fight, actor: Fighter, rules: Rules, chance: Chance) -> Event | None:
    """Return what one who can attack does next, or None if it lets its turn pass."""
    if actor.conditions:
        if actor.has(BERSERK):
            others = [each.id for each in fight.present if each.id != actor.id and not each.is_down]
            return _aim(others[int(chance() * len(others))]) if others else None
        if actor.has(PRONE) and (stands := [each for each in offers(fight, rules) if isinstance(each, events.StandUp)]):
            return stands[-1]
        if holders := fight.holders(actor.id):
            return _aim(holders[0])
        if hindrance(fight, rules) or not fight.turn.left:
            return None
    if (
        (last_target := fight.fighters.get(actor.last_target))
        and last_target.side != actor.side
        and not is_out(last_target, rules)
    ):
        return _aim(last_target.id)
    standing = standing_against(fight, actor.side, rules)
    return _aim(standing[int(chance() * len(standing))]) if standing else None


def _open_attack(fight: Fight, opening: str, rules: Rules, step: Apply) -> Fight:
    """Choose the opening manoeuvre, and let the target take any free attack that it or a bare fist draws.

    There is no map, so a shot draws none.
    """
    turn = fight.turn
    if turn.is_extra or turn.attempt.manoeuvre == BREAK_FREE.key:
        return fight
    if opening != _STRIKE and not fight.fighters[turn.who].made_announced_attack:
        fight = step(fight, events.Overruled(events.ChooseManoeuvre(opening)), rules)
    if not draws_a_free_attack(fight, rules):
        return fight
    drawn = [each for each in offers(fight, rules) if isinstance(each, events.FreeAttack) and each.target == turn.who]
    return step(fight, drawn[0], rules) if drawn else fight


def is_harmful(power: Power) -> bool:
    does_harm = power.damage or power.damage_step or power.condition or power.bonus < 0 or power.key == TURNING
    return bool(does_harm) and not (power.allies or power.targets == "self")


def harmful_powers(fight: Fight, user: Fighter, rules: Rules) -> list[Power]:
    """Return the user's harmful powers that are ready and would affect at least one foe."""
    return [
        each
        for each in uses.actions_of(user, fight, rules)
        if is_harmful(each)
        and not uses.reason_unready(user, each, rules)
        and _vulnerable_foes(fight, user, each, rules)
    ]


def _vulnerable_foes(fight: Fight, user: Fighter, power: Power, rules: Rules) -> list[int]:
    foes = [fight.fighters[who] for who in standing_against(fight, user.side, rules)]
    return [each.id for each in foes if not (uses.is_under(each, power) or uses.is_left_out(fight, each, power, rules))]


def _choose_power(fight: Fight, user: Fighter, rules: Rules, chance: Chance) -> Event | None:
    """Return the use of the power that the user announced, or of one that leaves it its attacks, or else None."""
    if user.made_announced_attack or user.spent or fight.pending.targets or fight.turn.is_extra:
        return None
    for power in harmful_powers(fight, user, rules) if can_act(user, rules) or fight.turn.simultaneous else ():
        if power.key == user.power or (power.keeps_attacks and not fight.turn.attempt.target):
            event = events.Use(user.id, power.key, _choose_targets(fight, user, power, rules, chance))
            return None if objection(fight, event, rules) else event
    return None


def _choose_targets(fight: Fight, user: Fighter, power: Power, rules: Rules, chance: Chance) -> tuple[int, ...]:
    foes = sorted(
        _vulnerable_foes(fight, user, power, rules), key=lambda who: -1 if who == user.last_target else chance()
    )
    if power.key == TURNING:
        return tuple(foes)
    area = -(-len(standing_against(fight, user.side, rules)) // AREA_CATCHES_ONE_IN)
    return tuple(foes[: 1 if power.split else power.most_targets(caster_level(figures_of(user, rules), power)) or area])
