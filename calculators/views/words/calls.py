"""What a player says to a DM who has the foe on paper."""

from collections.abc import Sequence

from calculators.game.creature import PRONE, STUNNED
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
    damage = [f"{outcomes.damage_words(each)}." for each in course.effects if isinstance(each, Damage)]
    stun = outcomes.duration_phrase(
        [each for each in course.effects if isinstance(each, Gain) and each.condition == STUNNED]
    )
    knockdown = [_of_knockdown(step, rules) for step in steps if step.throw.key == "knockdown"]
    said = [*_of_a_miss(steps, rules), *damage, stun and f"{stun.removeprefix(', ').capitalize()}.", *knockdown]
    if isinstance(now, Throw):
        said += [f"{now.roll.need}% to {_GOALS[now.key]}."] if now.roll and now.key in _GOALS else []
        said += [f"{rules.name('condition', now.effect.condition)}."] if isinstance(now.effect, Gain) else []
    else:
        if demands := demands_of(course):
            said.append(_of_demand(demands, now, effect, rules))
        elif not (knockdown or now.key == MISS.key or (damage and now.key in outcomes.BLOWS)):
            said.append(_of_ending(course, now, effect, rules))
        said += [outcomes.sentence(each) for each in now.effects if isinstance(each, Gain) and each.who == YOU]
    return " ".join(filter(None, said))


def demands_of(course: Course) -> list[Throw]:
    """Return the foe's throws on which a finished attempt depends, except a save against a knockdown."""
    if not (isinstance(course.now, Outcome) and course.now.success):
        return []
    is_a_knockdown = any(step.throw.key == "knockdown" for step in course.steps)
    return [
        each.throw for each in course.steps if each.throw.who == FOE and each.throw.dice.count and not is_a_knockdown
    ]


def _of_a_miss(steps: Sequence[Step], rules: Rules) -> list[str]:
    """Return the words for an attack that missed. The DM's word that it did is a step with no roll of its own."""
    for throw, face in steps:
        if throw.key == MISS.key:
            return ["Missed."]
        if throw.key in ATTACKS and throw.roll and face and not can_hit(best_ac_hit(throw.roll, face, rules)):
            return [of_attack(throw.roll, face, None, rules)]
    return []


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


def _of_demand(demands: Sequence[Throw], ending: Outcome, effect: str, rules: Rules) -> str:
    """Return what the foe must roll, and what comes of it if it does not."""
    throw = demands[-1]
    assert throw.roll
    conditions = [each.condition for each in ending.effects if isinstance(each, Gain) and each.who == FOE]
    fates = ["falls prone" if key == PRONE else f"is {rules.name('condition', key).lower()}" for key in conditions]
    fate = listed(fates, "and") if fates else f"is {outcomes.outcome_name(ending.key).lower()}"
    fate = f"{fate} if it fails each" if demands[1:] else fate
    demand = _must(throw, throw.roll, rules) + " after each hit" * bool(demands[1:])
    return f"The foe {demand}, or {fate}. {effect * (conditions != [PRONE])}".strip()


def _must(throw: Throw, roll: Roll, rules: Rules) -> str:
    at = f" at {signed(by)}" if (by := total(throws.added_to(roll))) else ""
    if roll.key == "opposed":
        return f"must hit AC {figure(roll.ac)} with {throw.good.stop - 1} or less on its die"
    if not roll.low:
        return f"saves against {rules.name('save', str(roll.about[0]))}{at}"
    ability = listed([score_name(str(each), rules) for each in roll.about])
    if throw.failed is None and throw.good == roll.faces and not throw.tie:
        return f"must win a contest of {ability} checks with you"
    check = f"must pass a {ability} check{at}"
    tie = f" (on {throw.good.start - 1}, both roll again)" * (throw.failed is None)
    return check + f" with {throw.good.start} or more on its die" * (throw.good.start > 1) + tie


def _of_ending(course: Course, ending: Outcome, effect: str, rules: Rules) -> str:
    """Return the end of an attempt in which the foe has nothing to roll."""
    if not course.steps:
        return f"{outcomes.outcome_name(ending.key)}. {outcomes.obstacle(ending.key, rules)}"
    first, face = course.steps[0]
    if first.roll and first.key == "parry":
        return _of_parry(first.roll, face, rules)
    has_dice = any(step.throw.effect for step in course.steps) or ending.key in outcomes.BLOWS
    name = f"{outcomes.outcome_name(ending.key)}{outcomes.duration_phrase(course.effects)}."
    return name if has_dice or not effect else effect


def _of_parry(roll: Roll, face: int, rules: Rules) -> str:
    """Return the greatest bonus to hit that the parry turns aside, since the foe's bonus makes it harder."""
    best = best_ac_hit(roll, face, rules)
    if isinstance(best, str):
        return "You parry it." if best == "any" else "Not parried, with a natural 1."
    spare = roll.ac - best
    if spare < 0:
        return f"Parried only if the foe has {signed(spare)} to hit, or worse."
    return f"You parry it, unless the foe has {f'more than {signed(spare)}' if spare else 'a bonus'} to hit."
