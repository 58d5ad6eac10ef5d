"""Hit points and conditions. Each function gives a fighter, which enters the fight through `changes.changed`."""

from calculators.game.combatant import OWN, Condition
from calculators.game.conditions import SPELL, rule_of, taken_by
from calculators.game.creature import CASTING, DISARMED
from calculators.game.fight.state import DEAD, DOWN, DRAINED, DYING, POISONED, SPELL_LOST, UNCONSCIOUS, Fighter
from calculators.game.hands import dropping, picking_up
from calculators.rules.book import Rules


def hurt(fighter: Fighter, points: int, rules: Rules, temporary: int = 0, burning: bool = False) -> Fighter:
    """Return the fighter after this damage, of which `temporary` points are temporary.

    Fire or acid that leaves a regenerating creature down kills it.
    """
    if not points:
        return fighter
    wounded = fighter._replace(wounds=fighter.wounds + points - temporary)
    wounded = wounded._replace(temporary=fighter.temporary + temporary) if temporary else wounded
    if wounded.conditions:
        wounded = relieved(lose_spell(wounded), [each for each in wounded.conditions if each.wakes], rules)
    if burning and fighter.sheet.body.regeneration:
        wounded = wounded._replace(burns=fighter.burns + points - temporary)
        if wounded.max_hit_points and wounded.wounds >= wounded.max_hit_points:
            return afflicted(wounded, Condition(DEAD), rules)
    return _with_health_state(fighter, wounded, rules)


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
    return _with_health_state(fighter, fighter._replace(max_hit_points=full, wounds=full - points, temporary=0), rules)


def with_maximum(fighter: Fighter, full: int, rules: Rules) -> Fighter:
    """Return the fighter with this maximum of hit points. Its wounds stay."""
    return _with_health_state(fighter, fighter._replace(max_hit_points=full, wounds=max(fighter.wounds, 0)), rules)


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
        lost = sum([each.points for each in fighter.conditions if each.key == DRAINED])
        condition = condition._replace(points=(condition.points or 1) + lost)
    if condition.key == POISONED:
        return fighter._replace(conditions=(*fighter.conditions, condition))
    rule = rule_of(condition.key, rules.book)
    if rule.spell:
        # A spell takes the place of a modifier that the DM gave under the same name.
        name = rules.name("power", rule.spell)
        fighter = relieved(
            fighter, [each for each in fighter.conditions if (each.key, each.name) == (OWN, name)], rules
        )
    fighter = fighter.losing(*rule.ends).gaining(condition)
    fighter = fighter._replace(hands=dropping(fighter.sheet, fighter.hands)) if condition.key == DISARMED else fighter
    return lose_spell(fighter) if taken_by([condition.key], SPELL, rules) else fighter


def relieved(fighter: Fighter, ended: list[Condition], rules: Rules) -> Fighter:
    """Return the fighter without these conditions, and with any that they leave behind."""
    if not ended:
        return fighter
    fighter = fighter._replace(conditions=tuple([each for each in fighter.conditions if each not in ended]))
    for each in ended:
        fighter = (
            fighter._replace(hands=picking_up(fighter.sheet, fighter.hands, rules)) if each.key == DISARMED else fighter
        )
        if (left := rule_of(each.key, rules.book).leaves) and not fighter.is_down:
            fighter = afflicted(fighter, Condition(left), rules)
    return fighter


def lose_spell(fighter: Fighter) -> Fighter:
    """Return the fighter having lost any spell that it is casting."""
    if not fighter.has(CASTING):
        return fighter
    until = next(each.until for each in fighter.conditions if each.key == CASTING)
    return spending(fighter.losing(CASTING), fighter.power).gaining(Condition(SPELL_LOST, until))


def spending(fighter: Fighter, power: str) -> Fighter:
    """Return the fighter with one use of this power spent, unless `power` is blank."""
    return fighter._replace(used=(*fighter.used, power)) if power else fighter


def _with_health_state(was: Fighter, now: Fighter, rules: Rules) -> Fighter:
    """Return the fighter up, unconscious, dying or dead, as its hit points say. Only a real wound starts bleeding."""
    if now.max_hit_points is None or now.has(DEAD):
        return now
    real = now.max_hit_points - now.wounds
    if real > now.temporary:
        return relieved(now, [each for each in now.conditions if each.key in DOWN], rules) if now.conditions else now
    at_once = now.sheet.body.is_monster or rules.switch("rulings.death_at_zero")
    if now.sheet.body.regeneration:
        state = UNCONSCIOUS
    elif real <= (0 if at_once else rules.number("published.dying.dead_at")):
        state = DEAD
    else:
        bleeds = was.max_hit_points is None or real < was.max_hit_points - was.wounds or not was.has(UNCONSCIOUS)
        state = DYING if real <= 0 and bleeds else UNCONSCIOUS
    return now if now.has(state) else afflicted(now.losing(*DOWN), Condition(state), rules)
