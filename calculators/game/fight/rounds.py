"""The beginning and end of a round."""

from functools import lru_cache

from calculators.game.conditions import Condition, rule_of
from calculators.game.creature import SURPRISED
from calculators.game.dice import Dice
from calculators.game.fight import health
from calculators.game.fight.actions import BRINGS_A_CONDITION, action, plan_of
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import acting_fighter, can_act, sheet_of
from calculators.game.fight.order import forfeit_attacks, replanned
from calculators.game.fight.schedule import LAST, turns_of
from calculators.game.fight.standing import is_out
from calculators.game.fight.state import DEAD, DYING, FOES, SPELL_LOST, STOOD_TO_CAST, Fight, Fighter, Turn
from calculators.game.frozen import FrozenDict
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.procedure import Outcome, Throw
from calculators.game.rolls import YOU
from calculators.game.surprise import surprise_roll
from calculators.rules.book import Rulebook, Rules

_ONLY_DEAD = (Condition(DEAD),)


def initiative_die(rules: Rules) -> Dice:
    return initiative_throw(rules.book).dice


@lru_cache(maxsize=4)
def initiative_throw(book: Rulebook) -> Throw:
    return Throw(YOU, "initiative", Dice(1, book.find("classic.initiative.die")), lambda _: Outcome("", True))


def surprise_die(rules: Rules) -> Dice:
    return Dice(1, rules.number("published.surprise.die"))


def sharing_a_die(fight: Fight, fighter: Fighter, rules: Rules) -> list[Fighter]:
    group = _initiative_group(fighter, fight, rules)
    return [each for each in fight.present if _initiative_group(each, fight, rules) == group] or [fighter]


def _initiative_group(fighter: Fighter, fight: Fight, rules: Rules) -> object:
    """Return a value that is the same for all fighters who use one initiative die."""
    return fighter.side if rules.tactics else -fighter.group_id if fight.shared and fighter.side == FOES else fighter.id


def unrolled(fight: Fight, rules: Rules) -> list[list[Fighter]]:
    """Return the fighters who still need an initiative die, in one group for each die."""
    groups: dict[object, list[Fighter]] = {}
    for each in fight.fighters.values():
        if not (each.die or each.away or (each.conditions and each.has(DEAD))):
            groups.setdefault(_initiative_group(each, fight, rules), []).append(each)
    return list(groups.values())


def with_die(fight: Fight, who: int, face: int, rules: Rules) -> Fight:
    """Return the fight with this initiative roll given to the fighter and to all who use the same die."""
    sharing = sharing_a_die(fight, fight.fighters[who], rules)
    fight = fight.with_fighters(*[each._replace(die=face) for each in sharing])
    if not fight.order:
        return fight
    is_untouched = not any(turn.made or (turn.kind and turn.when.stage != LAST) for turn in fight.order)
    if is_untouched and not any(_has_begun(fight, place, rules) for place in range(fight.at + 1)):
        return ordered(fight, rules)
    for each in sharing:
        fight = replanned(fight, each.id, rules)
    return fight


def joined(fight: Fight, arrivals: tuple[Fighter, ...], rules: Rules) -> Fight:
    for fighter in arrivals:
        fight = fight.with_fighters(fighter := fighter._replace(away=False))
        shared = (each.die for each in sharing_a_die(fight, fighter, rules) if each.die and each is not fighter)
        fighter = fighter._replace(die=next(shared, fighter.die))
        fight = fight.with_fighters(_with_plan_condition(fighter, fight, rules) if fight.order else fighter)
        fight = replanned(fight, fighter.id, rules)
    return fight


def announced(fight: Fight, fighter: Fighter, rules: Rules) -> Fight:
    """Return the fight after an announcement. `fighter` already has its new plan."""
    if not fight.order:
        return fight.with_fighters(fighter)
    fighter = fighter.losing(SPELL_LOST, STOOD_TO_CAST, *BRINGS_A_CONDITION)._replace(
        delay=0 if rules.tactics else fighter.delay
    )
    return replanned(fight.with_fighters(_with_plan_condition(fighter, fight, rules)), fighter.id, rules)


def surprised(fight: Fight, side: str, is_so: bool) -> Fight:
    members = [each.losing(SURPRISED) for each in fight.present if each.side == side and not each.has(DEAD)]
    return fight.with_fighters(
        *(each.gaining(Condition(SURPRISED, fight.round)) if is_so else each for each in members)
    )


def surprise_rolled(fight: Fight, dice: dict[str, int], rules: Rules) -> Fight:
    """Return the fight after each side's surprise die, which each creature reads with its own Dexterity.

    If everyone is surprised, nobody has the advantage.
    """
    able = [each.losing(SURPRISED) for each in fight.present if not each.has(DEAD)]
    caught = [each for each in able if dice[each.side] < (surprise_roll(sheet_of(each, rules), rules).need or 0)]
    if all(each in caught or is_out(each, rules) for each in able):
        caught = []
    return fight.with_fighters(*able, *(each.gaining(Condition(SURPRISED, fight.round)) for each in caught))


def readied(fight: Fight, rules: Rules) -> Fight:
    """Return the fight ready for the round to begin, with each fighter in the condition that its plan brings."""
    if planning := [each for each in fight.fighters.values() if each.plan != STRIKE.key and not each.away]:
        fight = fight.with_fighters(*[_with_plan_condition(each, fight, rules) for each in planning])
    if fight.rules:
        return fight
    caught = sorted({f"{each.side}:{SURPRISED}" for each in fight.present if each.has(SURPRISED)})
    return fight._replace(rules=rules.set, morale_marks=(*fight.morale_marks, *caught))


def ordered(fight: Fight, rules: Rules) -> Fight:
    """Return the fight with this round's turns in order, at the first that can be taken."""
    turns, number = list[Turn](), fight.round
    for each in fight.fighters.values():
        if not (each.away or (each.conditions and each.has(DEAD))):
            turns += turns_of(each, number, rules)
    fight = fight._replace(order=tuple(sorted(turns, key=lambda turn: turn.when)), at=0)
    for each in fight.fighters.values():
        if each.owed:
            fight = forfeit_attacks(fight.with_fighters(each._replace(owed=0)), each.id, each.owed)
    return onward(fight, 0, rules)


def is_taken(fight: Fight, turn: Turn, rules: Rules) -> bool:
    """Say whether this turn's fighter is able to take it."""
    return can_act(acting_fighter(fight, turn, rules) if turn.simultaneous else fight.fighters[turn.who], rules)


def onward(fight: Fight, start: int, rules: Rules) -> Fight:
    """Move the fight on to the first turn from `start` that can be taken, or else end the round."""
    for place in range(start, len(order := fight.order)):
        fighter = fight.fighters[order[place].who]
        if not (fighter.conditions or fighter.away) or is_taken(fight, order[place], rules):
            return fight._replace(at=place)
    number, fight = fight.round, fight._replace(order=(), at=0, round=fight.round + 1)
    for each in fight.fighters.values():
        if _has_something_to_end(each):
            fight = with_change(fight, after_round(fight.fighters[each.id], number, rules), rules)
    return fight._replace(
        fighters=FrozenDict(
            {who: each.for_a_new_round() if each.die or each.spent else each for who, each in fight.fighters.items()}
        ),
    )


def _has_begun(fight: Fight, place: int, rules: Rules) -> bool:
    turn = fight.order[place]
    is_aimed = turn.attempt.is_under_way or turn.attempt.target not in (0, fight.fighters[turn.who].last_target)
    return is_aimed or (place < fight.at and is_taken(fight, turn, rules))


def _with_plan_condition(fighter: Fighter, fight: Fight, rules: Rules) -> Fighter:
    plan = plan_of(fighter, rules)
    begins = plan in BRINGS_A_CONDITION and can_act(fighter, rules)
    return fighter.gaining(Condition(plan, fight.round)) if begins else fighter


def _has_something_to_end(fighter: Fighter) -> bool:
    """Say whether the end of a round changes the fighter. It seldom does, and asking is quicker than doing it."""
    has_conditions = fighter.conditions and fighter.conditions != _ONLY_DEAD
    return bool(
        has_conditions or fighter.plan != STRIKE.key or fighter.hands.loosened or fighter.sheet.body.regeneration
    )


def after_round(fighter: Fighter, number: int, rules: Rules) -> Fighter:
    if fighter.conditions:
        if fighter.has(DYING) and not fighter.away:
            fighter = health.hurt(fighter, rules.number("published.dying.lost_each_round"), rules)
        over = [
            each
            for each in fighter.conditions
            if 0 < each.until <= number or (not each.until and rule_of(each.key, rules.book).brief)
        ]
        # One who died at the moment of its own turn kept its other conditions for that turn, and now loses them.
        over += [each for each in fighter.conditions if each.key != DEAD] if fighter.has(DEAD) else []
        fighter = health.relieved(fighter, over, rules)
    fighter = health.regenerated(fighter, rules) if fighter.sheet.body.regeneration else fighter
    if fighter.hands.loosened:
        fighter = fighter._replace(hands=fighter.hands._replace(loosened=0))
    if fighter.plan != STRIKE.key and (action(fighter.plan).once or fighter.power or fighter.is_down):
        return fighter._replace(plan=STRIKE.key, casting_time=0, item="", power="")
    return fighter


def skip_lost_turns(fight: Fight, rules: Rules) -> Fight:
    """Move the fight on past any turns that cannot be taken."""
    return onward(fight, fight.at, rules) if fight.order else fight
