"""What a player says to a DM who has the foe on paper."""

from calculators.game.creature import PRONE
from calculators.game.effects import Damage, Gain
from calculators.game.procedure import Course, Outcome, Step, Throw, succeeds
from calculators.game.rolls import D20, FOE, YOU, Roll
from calculators.game.strike import MISS, best_ac_hit
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.text import figure, listed, signed
from calculators.views.words import outcomes, throws
from calculators.views.words.terms import score_name

ATTACKS = ("attack", "attempt")
BEST_AC, WORST_AC = -10, 10
_GOALS = {"knockout": "knock out", "stun": "stun"}


def can_hit(best: int | str) -> bool:
    """Say whether a die that hits this AC at best, or `any` or `none`, hits any AC that armour gives."""
    return best == "any" or (isinstance(best, int) and best <= WORST_AC)


def of_attack(roll: Roll, face: int, critical_ac: int | None, rules: Rules) -> str:
    best = best_ac_hit(roll, face, rules)
    if not can_hit(best):
        return "You miss, with a natural 1." if best == "none" else f"You miss even AC {WORST_AC}."
    reach = f"AC {figure(best)}" if isinstance(best, int) and best >= BEST_AC else "any AC"
    critical = "" if critical_ac is None else f" Critical against AC {figure(critical_ac)} or worse."
    return f"You hit {reach}.{f' A natural {D20}.' * (best == 'any')}{critical}"


def of_course(course: Course, effect: str, rules: Rules) -> str:
    """Return the sentences for all that has come of the attempt so far. `effect` says what its success does."""
    steps, now = course.steps, course.now
    if lost := next((step for step in steps if _is_a_lost_contest(step)), None):
        return f"{throws.throw_name(lost.throw, rules)} fails with {lost.total}."
    said = [f"{outcomes.damage_words(each)}." for each in course.effects if isinstance(each, Damage)]
    if knockdown := next((step for step in steps if step.throw.key == "knockdown"), None):
        return " ".join([*said, _of_knockdown(knockdown, rules)])
    demands = [step.throw for step in steps if step.throw.who == FOE and step.throw.dice.count]
    if isinstance(now, Throw):
        chance = [f"{now.roll.need}% to {_GOALS[now.key]}."] if now.roll and now.key in _GOALS else []
        gained = [f"{rules.name('condition', now.effect.condition)}."] if isinstance(now.effect, Gain) else []
        return " ".join([*said, *chance, *gained])
    own = [outcomes.sentence(each) for each in now.effects if isinstance(each, Gain) and each.who == YOU]
    ending = _of_demand(demands[-1], now, effect, rules) if demands else _of_ending(course, now, effect, rules)
    return " ".join(filter(None, [*said, ending, *own]))


def _is_a_lost_contest(step: Step) -> bool:
    throw = step.throw
    is_a_contest = throw.who == YOU and throw.failed is None
    return is_a_contest and throw.roll is not None and not succeeds(throw.roll, step.total)


def _of_knockdown(step: Step, rules: Rules) -> str:
    """Return the knockdown die and the largest size that it floors."""
    if not step.total:
        return "Any knockdown die grows with the margin of the hit, so it needs the foe's AC."
    assert step.throw.roll
    if not succeeds(step.throw.roll, step.total):
        return f"No knockdown, with {step.total}."
    sizes = [size for size, needed in rules.book.find("published.knockdown.needed").items() if step.total >= needed]
    largest = max(sizes, key=lambda size: rules.rank("size", size))
    save = rules.name("save", rules.text("tactics.knockdown.save"))
    return (
        f"Knockdown {step.total}: {rules.name('size', largest)}{' or smaller' * bool(sizes[1:])} saves against {save}."
    )


def _of_demand(throw: Throw, ending: Outcome, effect: str, rules: Rules) -> str:
    """Return what the foe must roll, and what comes of it if it does not."""
    assert throw.roll
    conditions = [each.condition for each in ending.effects if isinstance(each, Gain) and each.who == FOE]
    fates = ["falls prone" if key == PRONE else f"is {rules.name('condition', key).lower()}" for key in conditions]
    fate = listed(fates, "and") if fates else f"is {outcomes.outcome_name(ending.key).lower()}"
    return f"The foe {_must(throw, throw.roll, rules)}, or {fate}. {effect * (conditions != [PRONE])}".strip()


def _must(throw: Throw, roll: Roll, rules: Rules) -> str:
    at = f" at {signed(by)}" if (by := total(throws.added_to(roll))) else ""
    if roll.key == "opposed":
        return f"must hit AC {figure(roll.ac)} with {throw.good.stop - 1} or less on its die"
    if not roll.low:
        return f"saves against {rules.name('save', str(roll.about[0]))}{at}"
    check = f"must pass a {listed([score_name(str(each), rules) for each in roll.about])} check{at}"
    if throw.failed is None and throw.good == roll.faces and not throw.tie:
        return f"{check} that beats yours"
    tie = f" (on {throw.tie}, both roll again)" * bool(throw.tie)
    return check + f" with {throw.good.start} or more on its die" * (throw.good.start > 1) + tie


def _of_ending(course: Course, ending: Outcome, effect: str, rules: Rules) -> str:
    """Return the end of an attempt in which the foe has nothing to roll."""
    if not course.steps:
        return f"{outcomes.outcome_name(ending.key)}. {outcomes.obstacle(ending.key, rules)}"
    first, face = course.steps[0]
    if first.roll and first.key == "parry":
        return _of_parry(first.roll, face, rules)
    if ending.key == MISS.key:
        is_out_of_reach = first.roll and not can_hit(best_ac_hit(first.roll, face, rules))
        return of_attack(first.roll, face, None, rules) if first.roll and is_out_of_reach else "Missed."
    duration = outcomes.duration_phrase(course.effects)
    if ending.key in outcomes.BLOWS and Damage in map(type, course.effects):
        return duration and f"{duration.removeprefix(', ').capitalize()}."
    has_dice = any(step.throw.effect for step in course.steps) or ending.key in outcomes.BLOWS
    return f"{outcomes.outcome_name(ending.key)}{duration}." if has_dice or not effect else effect


def _of_parry(roll: Roll, face: int, rules: Rules) -> str:
    """Return the greatest bonus to hit that the parry turns aside, since the foe's bonus makes it harder."""
    best = best_ac_hit(roll, face, rules)
    if isinstance(best, str):
        return "You parry it." if best == "any" else "Not parried, with a natural 1."
    spare = roll.ac - best
    if spare < 0:
        return f"Not parried. It works only on a foe with {signed(spare)} to hit, or worse."
    return f"You parry it, unless the foe has {f'more than {signed(spare)}' if spare else 'a bonus'} to hit."
