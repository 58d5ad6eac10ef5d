"""Hit points and conditions. Each function gives a fighter, which enters the fight through `changes.with_change`."""

from collections import Counter

from calculators.game.conditions import HEALING, OWN, SPELL, Condition, rule_of, taken_by
from calculators.game.creature import CASTING, DISARMED, PRONE
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.state import (
    BEDRIDDEN,
    DEAD,
    DOWN,
    DYING,
    FLOORED,
    POISONED,
    SPELL_LOST,
    STOOD_TO_CAST,
    UNCONSCIOUS,
    WEAK,
    Fighter,
)
from calculators.game.hands import dropping, picking_up
from calculators.game.powers import SPELLS
from calculators.game.weakening import CHILLED, DRAINED, levels_of, points_lost
from calculators.rules.book import Rules

_WAKING = "waking-up"


def hurt(fighter: Fighter, points: int, rules: Rules, temporary: int = 0, burning: bool = False) -> Fighter:
    """Return the fighter after this damage, of which `temporary` points are temporary.

    Fire or acid that leaves a regenerating creature down kills it.
    """
    if not points:
        return fighter
    fresh_wounds = fighter.fresh_wounds + points
    if fighter.conditions:
        fighter, points = _with_extra_points_lost(fighter, points)
        temporary = min(temporary, points)
    wounded = fighter._replace(wounds=fighter.wounds + points - temporary, fresh_wounds=fresh_wounds)
    wounded = wounded._replace(temporary=fighter.temporary + temporary) if temporary else wounded
    if wounded.conditions:
        wounded = relieved(lose_spell(wounded, rules), [each for each in wounded.conditions if each.wakes], rules)
    if burning and fighter.sheet.body.regeneration:
        wounded = wounded._replace(burns=fighter.burns + points - temporary)
        if wounded.max_hit_points and wounded.wounds >= wounded.max_hit_points:
            return afflicted(wounded, Condition(DEAD), rules)
    return _with_health_state(fighter, wounded, rules)


def _with_extra_points_lost(fighter: Fighter, points: int) -> tuple[Fighter, int]:
    """Take damage from any extra hit points first, and return the fighter and the damage that is left."""
    conditions = []
    for each in fighter.conditions:
        lost = min(each.extra_points, points)
        conditions.append(each._replace(extra_points=each.extra_points - lost) if lost else each)
        points -= lost
    return fighter._replace(conditions=tuple(conditions)), points


def cured(fighter: Fighter, points: int, rules: Rules, in_full: bool = False) -> Fighter:
    """Return the fighter after a cure, which does less for a character at death's door.

    `in_full` is for the cure that heals every wound, and in Classic the weakness too.
    """
    fighter = fighter.losing(WEAK) if in_full else fighter
    if not points or taken_by(fighter.states, HEALING, rules):
        return wounds_bound(fighter)
    most, body = fighter.max_hit_points, fighter.sheet.body
    if most is None or fighter.wounds < most or body.regeneration or rules.switch("rulings.cures_in_full"):
        return healed(fighter, points, rules)
    if rules.tactics:
        better = healed(fighter, points, rules)
        return afflicted(better, Condition(BEDRIDDEN), rules) if fighter.wounds > most else better
    forgotten = [each.key for each in fighter.sheet.powers if each.source in SPELLS for _ in range(each.uses)]
    fighter = fighter._replace(used=(*fighter.used, *(Counter(forgotten) - Counter(fighter.used)).elements()))
    if in_full:
        return healed(fighter, points, rules)
    return afflicted(set_to(fighter, 1, rules), Condition(WEAK), rules)


def healed(fighter: Fighter, points: int, rules: Rules) -> Fighter:
    """Return the fighter after this healing. Real wounds close first, and any healing stops the bleeding."""
    real = min(points, max(fighter.wounds, 0))
    better = fighter._replace(wounds=fighter.wounds - real, temporary=max(fighter.temporary - points + real, 0))
    return wounds_bound(
        _with_health_state(fighter, better._replace(burns=min(better.burns, max(better.wounds, 0))), rules)
    )


def regenerated(fighter: Fighter, rules: Rules) -> Fighter:
    """Return the fighter after the regeneration that comes at the end of a round."""
    if fighter.has(DEAD) or fighter.away or not (fighter.wounds > 0 or fighter.temporary):
        return fighter
    fighter = fighter._replace(rounds_hurt=fighter.rounds_hurt + 1)
    if fighter.rounds_hurt <= fighter.sheet.regeneration_delay:
        return fighter
    points = min(fighter.sheet.body.regeneration, fighter.wounds - fighter.burns + fighter.temporary)
    real = min(points, max(fighter.wounds - fighter.burns, 0))
    better = fighter._replace(wounds=fighter.wounds - real, temporary=fighter.temporary - max(points - real, 0))
    return _with_health_state(fighter, better, rules)


def set_to(fighter: Fighter, points: int, rules: Rules) -> Fighter:
    """Return the fighter with these hit points. They may be more than its maximum, until it rests."""
    full = fighter.max_hit_points or max(points + fighter.wounds, 1)
    return _with_health_state(
        fighter,
        fighter._replace(full_hit_points=fighter.full_hit_points or full, wounds=full - points, temporary=0),
        rules,
    )


def with_maximum(fighter: Fighter, full: int, rules: Rules) -> Fighter:
    """Return the fighter with this maximum of hit points. Its wounds stay."""
    return _with_health_state(fighter, fighter._replace(full_hit_points=full, wounds=max(fighter.wounds, 0)), rules)


def wounds_bound(fighter: Fighter) -> Fighter:
    """Return the fighter with its wounds bound, so that it is unconscious if it was dying."""
    return fighter.losing(DYING).gaining(Condition(UNCONSCIOUS)) if fighter.has(DYING) else fighter


def recovered(fighter: Fighter, rules: Rules) -> Fighter:
    """Return the fighter as it is after a fight, when temporary damage has worn off and its wounds are bound."""
    return wounds_bound(
        _with_health_state(fighter, fighter._replace(temporary=0), rules) if fighter.temporary else fighter
    )


def afflicted(fighter: Fighter, condition: Condition, rules: Rules) -> Fighter:
    """Return the fighter with this condition, and with all that gaining it brings about."""
    if fighter.has(DEAD):
        return fighter
    if condition.key == DEAD and fighter.max_hit_points:
        fighter = fighter.losing(*DOWN)._replace(wounds=max(fighter.wounds, fighter.max_hit_points))
    if condition.key == DRAINED:
        return _drained(fighter, condition.points or 1, rules)
    if condition.key in (POISONED, CHILLED):
        # Each dose or touch runs its own course. Strength comes back a point at a time.
        waited = condition.length * points_lost(fighter.conditions, CHILLED) * (condition.key == CHILLED)
        return fighter._replace(conditions=(*fighter.conditions, condition._replace(until=condition.until + waited)))
    rule = rule_of(condition.key, rules.book)
    if rule.spell:
        # A spell takes the place of a modifier that the DM gave under the same name.
        name = rules.name("power", rule.spell)
        fighter = relieved(
            fighter, [each for each in fighter.conditions if (each.key, each.name) == (OWN, name)], rules
        )
    fighter = fighter.losing(*rule.ends).gaining(condition)
    fighter = fighter._replace(hands=dropping(fighter.sheet, fighter.hands)) if condition.key == DISARMED else fighter
    return lose_spell(fighter, rules) if taken_by([condition.key], SPELL, rules) else fighter


def relieved(fighter: Fighter, ended: list[Condition], rules: Rules) -> Fighter:
    """Return the fighter without these conditions, and with any that they leave behind."""
    if not ended:
        return fighter
    fighter = fighter._replace(conditions=tuple([each for each in fighter.conditions if each not in ended]))
    for each in ended:
        fighter = (
            fighter._replace(hands=picking_up(fighter.sheet, fighter.hands, rules)) if each.key == DISARMED else fighter
        )
        for left in (PRONE, _WAKING) if each.wakes else filter(None, [rule_of(each.key, rules.book).leaves]):
            fallen = Condition(left, kind=FLOORED * (left == PRONE))
            fighter = fighter if fighter.is_down else afflicted(fighter, fallen, rules)
    return _with_health_state(fighter, fighter, rules) if points_lost(ended, DRAINED) else fighter


def poisoned_by(fighter: Fighter, poison: Condition, this_round: int, rules: Rules) -> Fighter:
    """Return the fighter once a slow poison has taken effect, in the round with this number."""
    fighter = hurt(relieved(fighter, [poison], rules), poison.points, rules)
    until = poison.length and this_round + poison.length - 1
    brought = Condition(poison.brings, until, kind=poison.kind, source=poison.name, length=poison.length)
    return afflicted(fighter, brought, rules) if poison.brings else fighter


def lose_spell(fighter: Fighter, rules: Rules) -> Fighter:
    """Return the fighter having lost any spell that it is casting."""
    if not fighter.has(CASTING):
        return fighter
    until = next(each.until for each in fighter.conditions if each.key == CASTING)
    return spending(done_casting(fighter, rules), fighter.power).gaining(Condition(SPELL_LOST, until))


def done_casting(fighter: Fighter, rules: Rules) -> Fighter:
    """Return the fighter no longer casting. In Classic any Dexterity bonus to AC stays lost until the round ends."""
    has_a_bonus = not rules.tactics and fighter.has(CASTING) and figures_of(fighter, rules).defence.dexterity < 0
    still = [Condition(STOOD_TO_CAST, each.until) for each in fighter.conditions if each.key == CASTING]
    return fighter.losing(CASTING).gaining(still[0]) if has_a_bonus else fighter.losing(CASTING)


def after_moment(fighter: Fighter, moment: str, rules: Rules) -> Fighter:
    """Return the fighter without the conditions that end at this one of the `MOMENTS`."""
    ended = [each for each in fighter.conditions if moment in rule_of(each.key, rules.book).ends_on]
    return relieved(fighter, ended, rules)


def is_massive(fighter: Fighter, points: int, rules: Rules) -> bool:
    """Say whether a character who has just taken this much from one attack must save or die."""
    is_enough = points >= rules.book.find("published.massive_damage.points")
    return (
        is_enough
        and rules.switch("rulings.massive_damage")
        and not (fighter.sheet.body.is_monster or fighter.has(DEAD))
    )


def spending(fighter: Fighter, power: str) -> Fighter:
    """Return the fighter with one use of this power spent, unless `power` is blank."""
    return fighter._replace(used=(*fighter.used, power)) if power else fighter


def _with_health_state(was: Fighter, now: Fighter, rules: Rules) -> Fighter:
    """Return the fighter up, unconscious, dying or dead, as its hit points say. Only a real wound starts bleeding."""
    if (most := now.max_hit_points) is None or (now.conditions and now.has(DEAD)):
        return now
    real = most - now.wounds
    if real > now.temporary:
        return relieved(now, [each for each in now.conditions if each.key in DOWN], rules) if now.conditions else now
    at_once = now.sheet.body.is_monster or rules.switch("rulings.death_at_zero")
    if now.sheet.body.regeneration:
        state = UNCONSCIOUS
    elif real <= (0 if at_once else rules.number("published.dying.dead_at")):
        state = DEAD
    else:
        bleeds = was.max_hit_points is None or real < was.max_hit_points - was.wounds or not was.has(UNCONSCIOUS)
        state = DYING if bleeds and real <= (-1 if rules.tactics else 0) else UNCONSCIOUS
    return now if now.has(state) else afflicted(now.losing(*DOWN), Condition(state), rules)


def _drained(fighter: Fighter, levels: int, rules: Rules) -> Fighter:
    """Return the fighter with these further levels drained. One who had none left to lose is dead."""
    lost = points_lost(fighter.conditions, DRAINED) + levels
    if lost > levels_of(fighter.sheet.body):
        return afflicted(fighter, Condition(DEAD), rules)
    return _with_health_state(fighter, fighter.losing(DRAINED).gaining(Condition(DRAINED, points=lost)), rules)
