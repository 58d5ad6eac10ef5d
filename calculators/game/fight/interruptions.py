"""What can come before a fighter's attack: the die of one who is confused, and the die of a shot into a melee."""

from calculators.game.conditions import Condition, rule_of
from calculators.game.dice import Dice
from calculators.game.fight import attempts, health
from calculators.game.fight.changes import with_change
from calculators.game.fight.creatures import can_act
from calculators.game.fight.events import Happened, Noted
from calculators.game.fight.standing import is_out, melee_around
from calculators.game.fight.state import Fight, Fighter, plain_attempt
from calculators.game.procedure import Outcome, Throw
from calculators.game.rolls import YOU
from calculators.game.stray_shots import shares_of_the_die
from calculators.rules.book import Rules

BEHAVIOUR, STRAY = "behaviour", "stray"
_THROWN = Outcome("", True)


def die_due(fight: Fight, rules: Rules) -> Throw | None:
    """Return the die that must be thrown before the present turn can go on, if there is one."""
    if cause := _unsettled_condition(fight, rules):
        sides = int(rule_of(cause.key, rules.book).each_round[-1]["up_to"])
        return Throw(YOU, BEHAVIOUR, Dice(1, sides), lambda _: _THROWN)
    if shares := possible_targets(fight, rules):
        throw = Throw(YOU, STRAY, Dice(1, shares[-1][1][-1]), lambda _: _THROWN)
        throw.good = shares[0][1]
        return throw
    return None


def after_die(fight: Fight, face: int, rules: Rules, told: list[Happened]) -> Fight:
    """Return the fight once the die that was due has shown this face."""
    actor = fight.fighters[fight.turn.who]
    if cause := _unsettled_condition(fight, rules):
        row = next(each for each in rule_of(cause.key, rules.book).each_round if face <= int(each["up_to"]))
        told.append(Noted(BEHAVIOUR, (actor.name, face, gives := str(row.get("gives", "")))))
        # A result that ends its cause lasts for as long as that would have.
        until = cause.until if cause.key in rule_of(gives, rules.book).ends else fight.round
        actor = actor._replace(has_behaved=True)
        fight = fight.with_attempt(plain_attempt(0))
        return with_change(fight, health.afflicted(actor, Condition(gives, until), rules) if gives else actor, rules)
    shares, attempt = possible_targets(fight, rules), fight.turn.attempt
    target = next(each for each, faces in shares if face in faces)
    told.append(Noted(STRAY, (actor.name, face, shares[-1][1][-1], target.name)))
    return fight.with_attempt(attempt._replace(target=target.id, aimed_at=attempt.target))


def possible_targets(fight: Fight, rules: Rules) -> list[tuple[Fighter, range]]:
    """Return each whom the shot in hand may go to, with its faces of the die, or nothing if it cannot stray.

    The one who is aimed at comes first.
    """
    turn = fight.order[fight.at]
    attempt, shooter = turn.attempt, fight.fighters[turn.who]
    if not attempts.is_a_shot(turn, shooter, rules) or not (attempt.target and turn.left):
        return []
    if attempt.aimed_at or attempt.is_under_way or attempt.situation.clear_shot:
        return []
    crowd = in_the_way(fight, rules)
    return list(zip(crowd, shares_of_the_die([each.sheet.body.size for each in crowd], rules), strict=True))


def in_the_way(fight: Fight, rules: Rules) -> list[Fighter]:
    """Return all in the target's melee except the shooter, or nobody if no ally of the shooter is among them."""
    shooter, target = fight.fighters[fight.turn.who], fight.fighters[fight.turn.attempt.target]
    if not rules.switch("rulings.stray_shots") or is_out(target, rules):
        return []
    without_shooter = fight.with_fighters(shooter._replace(away=True))
    crowd = melee_around(without_shooter, target, rules)
    return crowd if crowd[1:] else []


def _unsettled_condition(fight: Fight, rules: Rules) -> Condition | None:
    turn = fight.order[fight.at]
    actor = fight.fighters[turn.who]
    if not actor.conditions or actor.has_behaved or actor.spent or turn.is_extra or turn.attempt.is_under_way:
        return None
    found = [each for each in actor.conditions if rule_of(each.key, rules.book).each_round]
    # One who has been attacked knows its enemy, and fights back.
    is_attacked = found and (actor.fresh_wounds or any(actor.id in each.fought for each in fight.present))
    return found[0] if found and can_act(actor, rules) and not is_attacked else None
