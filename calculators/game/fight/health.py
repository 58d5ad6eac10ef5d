"""Hit points and conditions. Each function gives a fighter, which enters the fight through `changes.changed`."""

from calculators.game.conditions import SPELL, row_of, taken_by
from calculators.game.creature import CASTING, DISARMED
from calculators.game.fight.hands import dropping, picking_up
from calculators.game.fight.state import DEAD, DOWN, DYING, SPELL_LOST, UNCONSCIOUS, Condition, Fighter
from calculators.game.frozen import but
from calculators.rules.book import Rules


def hurt(fighter: Fighter, points: int, rules: Rules, temporary: int = 0) -> Fighter:
    """`temporary` is a part of the `points`."""
    if not points:
        return fighter
    wounded = but(fighter, wounds=fighter.wounds + points - temporary)
    wounded = wounded._replace(temporary=fighter.temporary + temporary) if temporary else wounded
    return _settled(fighter, interrupted(wounded) if wounded.conditions else wounded, rules)


def healed(fighter: Fighter, points: int, rules: Rules) -> Fighter:
    """Real wounds close first, and any healing stops the bleeding."""
    real = min(points, max(fighter.wounds, 0))
    better = fighter._replace(wounds=fighter.wounds - real, temporary=max(fighter.temporary - points + real, 0))
    return bound(_settled(fighter, better, rules))


def set_to(fighter: Fighter, points: int, rules: Rules) -> Fighter:
    """It may be more than its maximum, until it rests."""
    full = fighter.full or max(points + fighter.wounds, 1)
    return _settled(fighter, fighter._replace(full=full, wounds=full - points, temporary=0), rules)


def with_maximum(fighter: Fighter, full: int, rules: Rules) -> Fighter:
    """Its wounds stay."""
    return _settled(fighter, fighter._replace(full=full, wounds=max(fighter.wounds, 0)), rules)


def bound(fighter: Fighter) -> Fighter:
    return fighter.losing(DYING).gaining(Condition(UNCONSCIOUS)) if fighter.has(DYING) else fighter


def recovered(fighter: Fighter, rules: Rules) -> Fighter:
    """After a fight, when temporary damage has worn off."""
    return bound(_settled(fighter, fighter._replace(temporary=0), rules) if fighter.temporary else fighter)


def afflicted(fighter: Fighter, condition: Condition, rules: Rules) -> Fighter:
    if fighter.has(DEAD):
        return fighter
    fighter = fighter.losing(*row_of(condition.key, rules.book).get("ends", ())).gaining(condition)
    fighter = dropping(fighter) if condition.key == DISARMED else fighter
    return interrupted(fighter) if taken_by([condition.key], SPELL, rules) else fighter


def relieved(fighter: Fighter, ended: list[Condition], rules: Rules) -> Fighter:
    if not ended:
        return fighter
    fighter = fighter._replace(conditions=tuple([each for each in fighter.conditions if each not in ended]))
    for each in ended:
        fighter = picking_up(fighter, rules) if each.key == DISARMED else fighter
        if (left := row_of(each.key, rules.book).get("leaves")) and not fighter.is_down:
            fighter = afflicted(fighter, Condition(left), rules)
    return fighter


def interrupted(fighter: Fighter) -> Fighter:
    """Any spell that it is casting is lost."""
    if not fighter.has(CASTING):
        return fighter
    until = next(each.until for each in fighter.conditions if each.key == CASTING)
    return fighter.losing(CASTING).gaining(Condition(SPELL_LOST, until))


def _settled(was: Fighter, now: Fighter, rules: Rules) -> Fighter:
    """Up, unconscious, dying or dead, as its hit points say. Only a real wound starts the bleeding."""
    if now.full is None or now.has(DEAD):
        return now
    real = now.full - now.wounds
    if real > now.temporary:
        return relieved(now, [each for each in now.conditions if each.key in DOWN], rules) if now.conditions else now
    at_once = now.sheet.body.is_monster or rules.switch("rulings.death_at_zero")
    if real <= (0 if at_once else rules.number("published.dying.dead_at")):
        state = DEAD
    else:
        bleeds = was.full is None or real < was.full - was.wounds or not was.has(UNCONSCIOUS)
        state = DYING if real <= 0 and bleeds else UNCONSCIOUS
    return now if now.has(state) else afflicted(now.losing(*DOWN), Condition(state), rules)
