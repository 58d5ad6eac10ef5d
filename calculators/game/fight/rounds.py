"""The beginning and end of a round, and of a fight."""

from calculators.core.dice import Dice
from calculators.game.creature import CASTING, HASTED, HELMET, HURRIED, MOUNTED, PARRYING, SURPRISED
from calculators.game.fight import health
from calculators.game.fight.order import CHARGE, plan_of, rescheduled, turns_of
from calculators.game.fight.state import (
    DEAD,
    DOWN,
    FOES,
    OWN,
    PARTING,
    PARTY,
    SPELL_LOST,
    Condition,
    Fight,
    Fighter,
    RefusalError,
    Roller,
    Turn,
)
from calculators.rules.book import Rules

ANNOUNCED = (CASTING, PARRYING, *HURRIED)
"""The conditions that a plan brings for its round."""
_OUTLAST_A_FIGHT = (*DOWN, HELMET, MOUNTED, OWN)


def initiative_die(rules: Rules) -> Dice:
    return Dice(1, rules.number("classic.initiative.die"))


def sharing_a_die(fight: Fight, fighter: Fighter, rules: Rules) -> list[Fighter]:
    if rules.tactics:
        return [each for each in fight.present if each.camp == fighter.camp]
    if fight.shared and fighter.camp == FOES:
        return [each for each in fight.present if each.batch == fighter.batch and each.camp == FOES]
    return [fighter]


def with_die(fight: Fight, who: int, face: int, rules: Rules) -> Fight:
    sharing = sharing_a_die(fight, fight.fighters[who], rules)
    fight = fight.having(*(each._replace(die=face) for each in sharing))
    if fight.order and not any(_has_begun(fight, place) for place in range(fight.at + 1)):
        return ordered(fight, rules)
    for each in sharing:
        fight = rescheduled(fight, each.id, rules)
    return fight


def announced(fight: Fight, who: int, plan: str, casting_time: int, rules: Rules) -> Fight:
    fighter = fight.fighters[who]._replace(plan=plan, casting_time=casting_time)
    if not fight.order:
        return fight.having(fighter)
    return rescheduled(fight.having(_under_way(fighter.losing(SPELL_LOST), fight, rules)), who, rules)


def surprised(fight: Fight, camp: str, is_so: bool) -> Fight:
    members = [each.losing(SURPRISED) for each in fight.present if each.camp == camp]
    return fight.having(*(each.gaining(Condition(SURPRISED, fight.round)) if is_so else each for each in members))


def surprise_rolled(fight: Fight, roll: Roller, rules: Rules) -> tuple[Fight, dict[str, int]]:
    """With each side's die. If both are surprised, neither has the advantage."""
    dice = {camp: roll(Dice(1, rules.number("published.surprise.die"))) for camp in (PARTY, FOES)}
    caught = [camp for camp, face in dice.items() if face <= rules.number("published.surprise.up_to")]
    for camp in dice:
        fight = surprised(fight, camp, caught == [camp])
    return fight, dice


def with_dice(fight: Fight, roll: Roller, rules: Rules) -> Fight:
    """Roll every initiative die that has not been entered."""
    if fight.order or not fight.present:
        raise RefusalError("already_rolled" if fight.order else "nobody")
    for fighter in fight.present:
        fight = _ready(fight, fighter.id, roll, rules)
    return fight._replace(rules=rules.set)


def ordered(fight: Fight, rules: Rules) -> Fight:
    turns = [turn for fighter in fight.present for turn in turns_of(fighter, fight.round, rules)]
    return settled(fight._replace(order=tuple(sorted(turns, key=lambda turn: turn.when)), at=0), rules)


def with_conditions(fight: Fight, fighter: Fighter, rules: Rules) -> Fight:
    """Haste brings its attacks at once. Other conditions wait for the next initiative."""
    quickened = fighter.has(HASTED) != fight.fighters[fighter.id].has(HASTED)
    return rescheduled(fight.having(fighter), fighter.id, rules) if quickened else fight.having(fighter)


def brought_in(fight: Fight, who: int, roll: Roller, rules: Rules) -> Fight:
    return rescheduled(_ready(fight, who, roll, rules), who, rules) if fight.order else fight


def is_taken(fight: Fight, turn: Turn) -> bool:
    fighter = fight.fighters[turn.who]
    return fighter.can_act or (turn.kind == PARTING and not fighter.away)


def advanced(fight: Fight, rules: Rules) -> Fight:
    """On to whoever can act next, or else to the end of the round."""
    if not fight.turn.is_extra:
        fight = fight.having(fight.fighters[fight.turn.who].losing(CASTING))
    return settled(fight._replace(at=fight.at + 1), rules)


def settled(fight: Fight, rules: Rules) -> Fight:
    """Past any turns that cannot be taken."""
    coming = (place for place in range(fight.at, len(fight.order)) if is_taken(fight, fight.order[place]))
    if (place := next(coming, None)) is not None:
        return fight._replace(at=place)
    rested = [
        _after_round(each if each.away else health.bleeding(each, rules), fight) for each in fight.fighters.values()
    ]
    return fight.having(*rested)._replace(order=(), at=0, round=fight.round + 1)


def ended(fight: Fight, rules: Rules) -> Fight:
    """The party stays, with its wounds."""
    party = [health.recovered(each, rules) for each in fight.fighters.values() if each.camp == PARTY]
    return Fight(shared=fight.shared).having(*(_after_fight(each) for each in party if each.source or not each.away))


def rested(fight: Fight) -> Fight:
    """The dead stay so."""
    living = [each for each in fight.fighters.values() if each.camp == PARTY and not each.has(DEAD)]
    return fight.having(*(each.losing(*DOWN)._replace(wounds=0, temporary=0) for each in living))


def _has_begun(fight: Fight, place: int) -> bool:
    turn = fight.order[place]
    return is_taken(fight, turn) and bool(place < fight.at or turn.made or turn.kind or turn.attempt.target)


def _ready(fight: Fight, who: int, roll: Roller, rules: Rules) -> Fight:
    fighter = fight.fighters[who]
    shared = (each.die for each in sharing_a_die(fight, fighter, rules) if each.die)
    die = fighter.die or next(shared, 0) or roll(initiative_die(rules))
    return fight.having(_under_way(fighter, fight, rules)._replace(die=die))


def _under_way(fighter: Fighter, fight: Fight, rules: Rules) -> Fighter:
    """With the condition that its plan puts it in."""
    plan = plan_of(fighter, rules)
    if fight.order:
        fighter = fighter.losing(*ANNOUNCED)
    return fighter.gaining(Condition(plan, fight.round)) if plan in ANNOUNCED and fighter.can_act else fighter


def _after_round(fighter: Fighter, fight: Fight) -> Fighter:
    fighter = health.relieved(fighter, *(each for each in fighter.conditions if 0 < each.until <= fight.round))
    # Nobody charges twice over, and one who has fallen starts afresh.
    if fighter.plan == CHARGE or fighter.is_down:
        fighter = fighter._replace(plan=Fighter().plan, casting_time=0)
    return fighter._replace(die=0, struggled=False, shielded_from=(), free_attacks=())


def _after_fight(fighter: Fighter) -> Fighter:
    lasting = tuple([each for each in fighter.conditions if each.key in _OUTLAST_A_FIGHT and not each.until])
    kept = ("id", "name", "camp", "card", "source", "batch", "full", "wounds", "slot", "armed", "away", "sheet")
    return Fighter(**{field: getattr(fighter, field) for field in kept}, conditions=lasting)
