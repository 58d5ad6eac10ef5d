"""What the DM must say about a creature before the dice can go on. Each question is asked once."""

from collections.abc import Collection
from typing import NamedTuple

from calculators.game.conditions import all_modifiers
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.events import Tell
from calculators.game.fight.state import Fight, Fighter
from calculators.game.frozen import FrozenDict
from calculators.game.kinds import TOPICS, answered, answers_to, is_immune, topics_for
from calculators.game.modifiers import AC, DAMAGE, SAVES, TO_BE_HIT, TO_HIT
from calculators.game.powers import Power
from calculators.rules.book import Rules


class Doubt(NamedTuple):
    who: int
    topic: str


def about_attack(attacker: Fighter, target: Fighter, rules: Rules) -> list[Doubt]:
    """Return what an attack turns on that is not known, such as whether the attacker is evil."""
    return [
        *_tested_by(attacker, (TO_HIT, DAMAGE), target, rules),
        *_tested_by(target, (AC, TO_BE_HIT, SAVES), attacker, rules),
    ]


def about_power(power: Power, user: Fighter | None, target: Fighter, rules: Rules) -> list[Doubt]:
    """Return what a power's effect on this target turns on that is not known."""
    found = [Doubt(target.id, topic) for topic in topics_for(target.sheet, power, rules)]
    if not user or user.side == target.side or is_immune(target.sheet, power, rules):
        return found
    return [*found, *_tested_by(target, [SAVES] * bool(power.save) + [AC, TO_BE_HIT] * power.touch, user, rules)]


def choices(fight: Fight, doubt: Doubt, rules: Rules) -> tuple[Tell, ...]:
    answers = answers_to(fight.fighters[doubt.who].sheet, doubt.topic, rules.book)
    return tuple([Tell(doubt.who, doubt.topic, answer) for answer in answers])


def with_answer(fighter: Fighter, topic: str, answer: str) -> Fighter:
    """Return the fighter with the DM's answer remembered, in place of any earlier one on that topic."""
    earlier = {key: each for key, each in fighter.answers.items() if key != topic}
    return with_answers_applied(fighter._replace(answers=FrozenDict({**earlier, topic: answer})))


def with_answers_applied(fighter: Fighter) -> Fighter:
    """Return the fighter with its sheet saying all that the DM has said of it."""
    sheet = fighter.sheet
    for topic, answer in fighter.answers.items():
        sheet = answered(sheet, topic, answer) if topic in TOPICS else sheet
    return fighter._replace(sheet=sheet)


def _tested_by(owner: Fighter, figures: Collection[str], other: Fighter, rules: Rules) -> list[Doubt]:
    """Return a question for each kind that one of the owner's modifiers tests, and that the other may or may not be."""
    modifiers = all_modifiers(figures_of(owner, rules), rules) if other.sheet.unknown else []
    tests = {test for each in modifiers if each.to in figures for test in each.test}
    return [Doubt(other.id, topic) for topic in TOPICS if topic in tests & other.sheet.unknown]
