"""The yardstick for the engine: release e937653 on the same fight. It is run in a copy of that release."""

import json
import sys
from importlib import import_module
from random import Random
from time import process_time
from typing import Any

attempts, rounds, state, procedure, joining, book, files = [
    import_module(f"calculators.{name}")
    for name in (
        *("game.fight.attempts", "game.fight.rounds", "game.fight.state", "game.procedure"),
        *("fight.joining", "rules.book", "rules.files"),
    )
]
_FIGHTS = 12


def attacks_a_second(cards: list[dict[str, str]], rule_set: str, die_by_die: bool) -> float:
    """`die_by_die` asks what is due and hands in one die, as `due` and `apply` do. Otherwise no die is kept."""
    rules, random, attacks = book.Rules(files.standard_book(), rule_set), Random(1), 0

    def roll(dice: Any) -> int:
        return sum([int(random.random() * dice.sides) + 1 for _ in range(dice.count)])

    def attack(fight: Any) -> Any:
        course = attempts.course_of(fight, rules)
        while isinstance(course.now, procedure.Throw):
            total = roll(course.now.dice)
            course = (attempts.course_of(fight, rules) if die_by_die else course).after(total)
            if die_by_die and isinstance(course.now, procedure.Throw):
                fight = fight.attempting(thrown=(*fight.turn.attempt.thrown, total))
                course = attempts.course_of(fight, rules)
        return attempts.concluded(fight, course.effects, course.now, rules)

    opening, _ = joining.joined(
        state.Fight(), [{"card": card, "source": "", "count": ""} for card in cards], roll, rules
    )
    start = process_time()
    for fight in [opening] * _FIGHTS:
        while True:
            if not fight.order:
                fight = rounds.ordered(rounds.with_dice(fight, roll, rules), rules)
            elif not attempts.is_open(fight):
                fight = rounds.advanced(fight, rules)
            else:
                camp = fight.fighters[fight.turn.who].camp
                if not (foe := next((each.id for each in fight.present if each.camp != camp and not each.is_down), 0)):
                    break
                fight, attacks = attack(attempts.aimed(fight, foe, rules)), attacks + 1
    return attacks / (process_time() - start)


print(json.dumps([attacks_a_second(json.loads(sys.argv[1]), sys.argv[2], each) for each in (True, False)]))
