"""Checks that refuse an event which comes at the wrong moment."""

from calculators.game.fight import attempts
from calculators.game.fight.creatures import can_act
from calculators.game.fight.state import Fight, RefusalError
from calculators.rules.book import Rules


def require_no_throw_due(fight: Fight) -> Fight:
    if fight.pending.targets or (fight.order and fight.order[fight.at].attempt.is_under_way and fight.turn.left):
        raise RefusalError("throw_due")
    return fight


def require_aim(fight: Fight, rules: Rules) -> Fight:
    if not attempts.is_aimed(fight, rules):
        raise RefusalError("no_attempt")
    return fight


def require_can_act(fight: Fight, who: int, rules: Rules) -> int:
    if not can_act(fight.fighters[who], rules):
        raise RefusalError("cannot_act", fight.fighters[who].name)
    return who


def require_possible_total(totals: range, total: int) -> None:
    if total not in totals:
        raise RefusalError("no_such_face", totals[0], totals[-1], total)
