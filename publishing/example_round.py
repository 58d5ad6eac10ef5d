"""The example round. The fight's own rules play it with fixed dice, so a DM's changes show in it."""

from collections.abc import Iterator
from typing import NamedTuple

from calculators.formats.fights.joining import Entrant
from calculators.game.attack import thac0
from calculators.game.dice import Dice
from calculators.game.effects import Damage
from calculators.game.fight import attempts
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.engine import due
from calculators.game.fight.events import DiceThrown, EffectResolved
from calculators.game.fight.state import Fight, Fighter
from calculators.game.knockdown import knockdown_roll
from calculators.game.procedure import Throw
from calculators.game.rolls import FOE, YOU
from calculators.rules.book import Rulebook, Rules
from calculators.text import capitalised, figure, signed
from calculators.views.tracker import log, words
from calculators.views.tracker.taps import apply_tap
from calculators.views.tracker.tracker import Tracker
from calculators.views.words import throws
from calculators.views.words.terms import line, phase_name

_FIGHTER, _MAGE, _OGRE = "1", "2", "3"
_CARDS = (
    {"name": "fighter", "level": "5", "hp": "34", "str": "17", "worn": "chain-mail", "weapon1": "long-sword"},
    {"name": "mage", "group": "mage", "level": "3", "hp": "8", "worn": "none"},
    {"name": "ogre", "group": "monster", "hd": "4+1", "hp": "26", "ac": "5", "size": "large", "routine": "1d10"},
)
_SPELL = {"save": "reflex", "damage": "2d6", f"target_{_OGRE}": "1"}
_CASTING_TIME = 3


class Moment(NamedTuple):
    who: str
    column: int
    when: str
    sentences: list[str]


class Figures(NamedTuple):
    name: str
    rank: str
    hit_points: int | None
    ac: int
    thac0: int
    attack: str


class ExampleRound(NamedTuple):
    cast: list[Figures]
    dice: list[str]
    columns: list[str]
    """The names of the segments or the phases."""
    moments: list[Moment]
    left: list[Fighter]


def example_round(book: Rulebook, rule_set: str) -> ExampleRound:
    rules = Rules(book, rule_set)
    tracker = Tracker(Fight(), rules, _fixed_roll, rule_set, form=_SPELL)
    tracker.entrants = [Entrant(card=card, source="", count="") for card in _CARDS]
    apply_tap(tracker, "join")
    apply_tap(tracker, f"announce {_MAGE} casting {_CASTING_TIME}")
    sides = book.find("classic.initiative.die")
    faces = {_FIGHTER: (sides + 1) // 2, _OGRE: sides * 4 // 5 or 1}
    for who, face in faces.items():
        apply_tap(tracker, f"die {who} {face}")
    cast = [_figures(each, rules) for each in tracker.fight.present]
    apply_tap(tracker, "initiative")
    place = 0 if rules.tactics else 1
    whens = [turn.when[place] for turn in tracker.fight.order]
    span = (
        range(max(len(book.names("phase")), *(when + 1 for when in whens)))
        if rules.tactics
        else range(min(1, *whens), max(sides, *whens) + 1)
    )
    moments = []
    while tracker.fight.order:
        turn = tracker.fight.turn
        when = words.moment(turn, rules)
        moments.append(Moment(tracker.name(turn.who), span.index(turn.when[place]), when, list(_turn(tracker))))
        apply_tap(tracker, "next_turn")
    columns = [phase_name(each, rules) if rules.tactics else figure(each) for each in span]
    return ExampleRound(cast, list(map(str, faces.values())), columns, moments, tracker.fight.present)


def _figures(fighter: Fighter, rules: Rules) -> Figures:
    creature, card = figures_of(fighter, rules), fighter.card
    if creature.is_monster:
        rank, attack = f"{rules.name('size', creature.size)}, {card['hd']} Hit Dice", f"One blow for {card['routine']}"
    elif fighter.sheet.weapons:
        rank, attack = f"level {card['level']}", f"{rules.name('weapon', creature.weapon.key)}, Strength {card['str']}"
    else:
        rank, attack = f"level {card['level']}", f"Spell, casting time {_CASTING_TIME}"
    return Figures(
        fighter.name, rank, fighter.max_hit_points, creature.defence.ac, thac0(creature, rules).amount, attack
    )


def _fixed_roll(dice: Dice) -> int:
    """Return a fixed total for the dice, two-thirds of the way from their lowest to their highest."""
    return dice.totals[len(dice.totals) * 2 // 3]


def _turn(tracker: Tracker) -> Iterator[str]:
    actor = tracker.fight.fighters[tracker.fight.turn.who]
    if actor.has("spell_lost"):
        yield "The mage has been hurt, and the spell is lost."
    elif actor.has("casting"):
        yield from _spell(tracker)
    while tracker.fight.turn.left:
        target = _FIGHTER if actor.id == int(_OGRE) else _OGRE
        if tracker.fight.fighters[int(target)].is_down:
            return
        apply_tap(tracker, f"aim {target}")
        yield from _attack(tracker)


def _spell(tracker: Tracker) -> Iterator[str]:
    apply_tap(tracker, "many")
    thrown = []
    while tracker.fight.pending.targets and isinstance(now := due(tracker.fight, tracker.rules), Throw):
        thrown.append((now, _fixed_roll(now.dice)))
        happened = tracker.send(DiceThrown(thrown[-1][1]))
    (damage, points), (save, face) = thrown
    (result,) = next(each.results for each in happened if isinstance(each, EffectResolved))
    assert save.roll
    verb = "saves" if result.result == "saved" else "fails"
    yield f"The mage's spell goes off, for {damage.dice} damage, or half with a save. The dice show {points}."
    yield f"The ogre's Reflex save needs {throws.needs(save.roll)}."
    yield f"It rolls {face}, {verb}, and takes {result.points} damage."


def _attack(tracker: Tracker) -> Iterator[str]:
    owners = {side: f"the {name}" for side, name in log.whose(tracker.fight).items()}
    actor, target = (owners[side].removesuffix("'s") for side in (YOU, FOE))
    yield f"{capitalised(actor)} attacks {target}."
    course = attempts.course_of(tracker.fight, tracker.rules)
    while isinstance(now := course.now, Throw):
        total = _fixed_roll(now.dice)
        yield _throw(now, total, owners, tracker.rules)
        course = attempts.ending_if_dropped(tracker.fight, course.after(total))
    you, foe, _ = attempts.sides(tracker.fight, tracker.rules)
    if tracker.rules.tactics and now.success and (die := knockdown_roll(you, foe, tracker.rules)) and not die.faces:
        yield f"A knockdown would need {die.need}, which a d{die.sides} cannot reach."
    if now.effects:
        yield f"{capitalised(target)} is knocked down."
    apply_tap(tracker, "roll_all")


def _throw(throw: Throw, total: int, owners: dict[str, str], rules: Rules) -> str:
    if isinstance(throw.effect, Damage):
        large = "Against a Large foe the sword's" if throw.terms[0].key == "damage_large" else "The"
        bonus = f", and {signed(throw.dice.bonus)} makes" if throw.dice.bonus else ", for"
        dice = throws.as_spoken(Dice(throw.dice.count, throw.dice.sides))
        return f"{large} {dice} shows {total}{bonus} {throw.effect.points_for(total)} damage."
    assert throw.roll
    wanted, works = throws.needs(throw.roll), total in throw.good
    if throw.key != "attack":
        name = capitalised(throws.throw_name(throw, rules, owners))
        verdict = "enough" if works else "not enough"
        return f"{name} needs {wanted}. The d{throw.dice.sides} shows {total}, which is {verdict}."
    thac0, ac, *modifiers = throw.roll.terms
    parts = [f"THAC0 {figure(thac0.amount)}", f"less AC {figure(ac.amount)}"]
    parts += [f"less {figure(each.amount)} for {line(each, '', rules).label}" for each in modifiers]
    return f"The roll needed is {wanted}: {', '.join(parts)}. The d20 shows {total}, a {'hit' if works else 'miss'}."
