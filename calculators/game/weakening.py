"""Conditions that change the sheet itself: drained levels, lost Strength and a weakening poison."""

from collections.abc import Iterable, Sequence

from calculators.game.attack import thac0
from calculators.game.conditions import Condition
from calculators.game.creature import MONSTER, Class, Creature
from calculators.game.modifiers import TO_HIT, Modifier
from calculators.game.sheet import Sheet
from calculators.rules.book import Rules

DRAINED, CHILLED, WEAKENED = WEAKENING = ("drained", "chill-touched", "weakened")


def points_lost(conditions: Iterable[Condition], key: str) -> int:
    """Return how many levels, or points of Strength, the conditions with this key have taken."""
    return sum([each.points or 1 for each in conditions if each.key == key])


def levels_of(creature: Creature) -> int:
    return sum([each.level for each in creature.classes])


def drained_hit_points(full: int, creature: Creature, conditions: Iterable[Condition]) -> int:
    """Return the maximum that is left once each drained level has taken its share. The last share is never taken."""
    levels = max(levels_of(creature), 1)
    return full - full * min(points_lost(conditions, DRAINED), levels - 1) // levels


def as_weakened(sheet: Sheet, conditions: Sequence[Condition], rules: Rules) -> Sheet:
    """Return the sheet as these conditions leave it. The card itself keeps its figures, so that they can come back."""
    if levels := points_lost(conditions, DRAINED):
        rules.cite("published.drain", "rulings.onset")
        sheet = sheet._replace(body=_drained(sheet.body, levels, conditions, rules))
    if points := points_lost(conditions, CHILLED):
        sheet = _with_less_strength(sheet, points, rules)
    if points_lost(conditions, WEAKENED):
        body, factor = sheet.body, rules.fraction("published.poison.weakened")
        scores = tuple([(key, max(int(score * factor), 1)) for key, score in body.scores])
        sheet = sheet._replace(percentile=0, body=body._replace(scores=scores, move=int(body.movement_rate * factor)))
    return sheet


def _drained(body: Creature, levels: int, conditions: Iterable[Condition], rules: Rules) -> Creature:
    """Take the levels, each from the highest class. A character with none left is an ordinary person of level 0."""
    classes = list(body.classes)
    for _ in range(levels):
        highest = max(classes, key=lambda each: each.level)
        classes[classes.index(highest)] = highest._replace(level=max(highest.level - 1, 0))
    left = tuple([each for each in classes if each.level]) or (Class(MONSTER if body.is_monster else "fighter", 0),)
    points = body.hit_points and drained_hit_points(body.hit_points, body, conditions)
    now = body._replace(classes=left, hit_points=points)
    if body.thac0 is None:
        return now
    before, after = (thac0(each._replace(thac0=None), rules).amount for each in (body, now))
    return now._replace(thac0=body.thac0 + after - before)


def _with_less_strength(sheet: Sheet, points: int, rules: Rules) -> Sheet:
    """Take the points from its Strength or, if it has no score, from its attack rolls."""
    body = sheet.body
    if body.score("str") is None:
        path = "published.drain.strength_per_attack"
        penalty = Modifier(TO_HIT, -(points // rules.number(path)), name=rules.name("condition", CHILLED), source=path)
        return sheet._replace(body=body._replace(modifiers=(*body.modifiers, penalty)))
    scores = tuple([(key, max(score - points, 1) if key == "str" else score) for key, score in body.scores])
    return sheet._replace(percentile=0, body=body._replace(scores=scores))
