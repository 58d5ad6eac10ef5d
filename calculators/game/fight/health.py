"""Hit points, dying, and conditions that come and go."""

from calculators.core.dice import Dice
from calculators.game.creature import CASTING, KNOCKED_OUT, PINNED, PINNING, PRONE, Creature
from calculators.game.fight.state import (
    DEAD,
    DOWN,
    DYING,
    SENSELESS,
    SPELL_LOST,
    UNCONSCIOUS,
    Condition,
    Fight,
    Fighter,
    Roller,
)
from calculators.rules.book import Rules


def rolled_hit_points(monster: Creature, given: Dice | None, roll: Roller, rules: Rules) -> int:
    """From the dice that are given, or else from its Hit Dice."""
    _, level, bonus = monster.classes[0]
    dice = given or Dice(level or 1, rules.number(f"published.hit_points.{'die' if level else 'half_die'}"), bonus)
    return max(roll(dice) + dice.bonus, 1)


def hurt(fighter: Fighter, points: int, rules: Rules, temporary: int = 0, casting_on: bool = False) -> Fighter:
    """`temporary` is a part of the `points`. A caster loses the spell, unless it is going off at this very moment."""
    if not points:
        return fighter
    fighter = fighter._replace(wounds=fighter.wounds + points - temporary, temporary=fighter.temporary + temporary)
    return _as_it_fares(fighter if casting_on else _interrupted(fighter), rules)


def healed(fighter: Fighter, points: int, rules: Rules) -> Fighter:
    """Real wounds close first, and any healing stops the bleeding."""
    real = min(points, fighter.wounds)
    fighter = fighter._replace(wounds=fighter.wounds - real, temporary=max(fighter.temporary - points + real, 0))
    return bound(_as_it_fares(fighter, rules))


def set_to(fighter: Fighter, points: int, rules: Rules) -> Fighter:
    """More than its full hit points raises those."""
    full = max(points, fighter.full or points + fighter.wounds, 1)
    return _as_it_fares(fighter._replace(full=full, wounds=full - points, temporary=0), rules)


def bound(fighter: Fighter) -> Fighter:
    return fighter.losing(DYING).gaining(Condition(UNCONSCIOUS)) if fighter.has(DYING) else fighter


def bleeding(fighter: Fighter, rules: Rules) -> Fighter:
    return hurt(fighter, rules.number("published.dying.lost_each_round"), rules) if fighter.has(DYING) else fighter


def recovered(fighter: Fighter, rules: Rules) -> Fighter:
    """After a fight, when temporary damage has worn off."""
    return bound(_as_it_fares(fighter._replace(temporary=0), rules)) if fighter.temporary else bound(fighter)


def afflicted(fighter: Fighter, condition: Condition) -> Fighter:
    fighter = fighter.gaining(condition)
    return _interrupted(fighter) if condition.key in SENSELESS else fighter


def relieved(fighter: Fighter, *ended: Condition) -> Fighter:
    """Whoever comes round is on the ground."""
    fighter = fighter._replace(conditions=tuple([each for each in fighter.conditions if each not in ended]))
    wakes = any(each.key in (*DOWN, KNOCKED_OUT) for each in ended) and not fighter.is_down
    return fighter.gaining(Condition(PRONE)) if wakes else fighter


def without_broken_pins(fight: Fight) -> Fight:
    """A pin lasts while both are in it and have their senses."""
    for pinned in [fighter for fighter in fight.fighters.values() if fighter.holder]:
        holder = fight.fighters[pinned.holder]
        if not pinned.has(PINNED) or any(each.away or each.states & SENSELESS for each in (pinned, holder)):
            fight = fight.having(pinned.losing(PINNED)._replace(holder=0), holder.losing(PINNING))
    return fight


def _interrupted(fighter: Fighter) -> Fighter:
    casting = next((each for each in fighter.conditions if each.key == CASTING), None)
    return fighter.losing(CASTING).gaining(casting._replace(key=SPELL_LOST)) if casting else fighter


def _as_it_fares(fighter: Fighter, rules: Rules) -> Fighter:
    if fighter.full is None:
        return fighter
    real = fighter.full - fighter.wounds
    at_once = fighter.sheet.body.is_monster or rules.switch("rulings.death_at_zero")
    if real <= (0 if at_once else rules.number("published.dying.dead_at")):
        state = DEAD
    elif real <= fighter.temporary:
        state = DYING if real <= 0 else UNCONSCIOUS
    else:
        return relieved(fighter, *(each for each in fighter.conditions if each.key in DOWN))
    if state == DEAD:
        return fighter._replace(conditions=(Condition(DEAD),))
    return fighter if fighter.has(state) else fighter.losing(*DOWN).gaining(Condition(state))
