"""The sentences of the log. They are stored as written, so that a change of rules cannot change what has happened."""

from collections.abc import Sequence

from calculators.game.creature import SURPRISED
from calculators.game.effects import Flung
from calculators.game.fight import events
from calculators.game.fight.actions import BRINGS_A_CONDITION
from calculators.game.fight.attempts import slot_due
from calculators.game.fight.creatures import acting_fighter, can_act
from calculators.game.fight.events import (
    Attempted,
    Changed,
    EffectResolved,
    Event,
    Happened,
    Noted,
    RoundBegan,
    TargetResult,
)
from calculators.game.fight.rounds import sharing_a_die
from calculators.game.fight.saves_and_powers import power_in_hand
from calculators.game.fight.schedule import modifiers_of, takes_a_die
from calculators.game.fight.state import (
    DEAD,
    DOWN,
    FREE,
    MORALE,
    RECHARGING,
    SPELL_LOST,
    STOOD_TO_CAST,
    WEAK,
    Fight,
    Fighter,
    RefusalError,
)
from calculators.game.kinds import TOPICS
from calculators.game.manoeuvres.holds import BROKE_FREE
from calculators.game.procedure import Course, Outcome, Step
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.terms import Term, total
from calculators.rules.book import Rules
from calculators.text import capitalised, counted, figure, listed, signed
from calculators.views.tracker import words
from calculators.views.words import outcomes, throws
from calculators.views.words.terms import line

_UNREMARKED = (*BRINGS_A_CONDITION, SPELL_LOST, STOOD_TO_CAST, RECHARGING, *DOWN)
"""The conditions whose ending is not worth a mention in the log."""


_RESULTS = {
    "saved": "saves",
    "failed": "fails",
    "resisted": "resists",
    "miss": "is missed",
    "immune": "is unaffected",
    "unreached": "is unaffected, as too few were reached",
    "holds": "holds",
    "withdrawing": "fails",
    "fleeing": "fails",
    "not_turned": "is not turned",
}
_ROLLS = {
    "resistance": "magic resistance {1}%, rolled {0}",
    "turning": "the priest rolled {}, needing {}",
    "attack": "the touch rolled {}, needing {}",
    "morale": "{}, needing {} or less",
}
_RESTS = {
    "turn": "A turn passes.",
    "rest": "The party rests for a day, and has its spells back.",
    "bed": "The party spends a day in bed, and has its spells back.",
    "full": "The party rests, is healed in full, and has its spells back.",
}
_NOTES = {
    "round_over": "Round {} is over.",
    "guard_first": "{} is on guard, and strikes before {} does.",
    "no_knockdown": "The knockdown die is not thrown.",
    "stray": "{} shoots into a melee: {} on d{} makes {} the target.",
    "waits": "{} waits.",
    "cannot_harm": "That weapon cannot harm {}.",
    "arrives_later": "{} arrives in the next phase.",
}


def sentences(event: Event, happened: Sequence[Happened], fight: Fight, rules: Rules) -> tuple[list[str], list[str]]:
    """Return two lists of sentences: what was done and what came of it for each fighter, and then the dice.

    `fight` is the fight after the event.
    """
    said, dice_lines, saves = list(filter(None, [_event_sentence(event, fight, rules)])), list[str](), dict[int, str]()
    for each in happened:
        match each:
            case Attempted():
                said.append(_attempt(each, rules))
                dice_lines += filter(None, [dice(each.fight, each.course, rules)])
            case EffectResolved():
                effect, target_results = _pending_effect(each, rules)
                said, saves = [*said, effect], saves | target_results
            case RoundBegan():
                said.append(f"Round {each.fight.round}.")
                dice_lines += _initiative(each.fight, rules)
            case Changed() if not isinstance(event, events.End | events.Surprise | events.SurpriseDice):
                for was, now in each.each:
                    parts = [
                        saves.pop(now.id, ""),
                        *changed(was, now, fight.round, rules, isinstance(event, events.Rest)),
                    ]
                    said += [f"{now.name}: {'; '.join(filter(None, parts))}."] if any(parts) else []
            case Noted():
                said.append(_noted(each, rules))
    return [*said, *(f"{fight.fighters[who].name}: {save}." for who, save in saves.items())], dice_lines


def _event_sentence(event: Event, fight: Fight, rules: Rules) -> str:
    fighter = fight.fighters.get(getattr(event, "who", 0), Fighter())
    match event:
        case events.Join():
            names = [f"{each.name} ({words.hit_points(each)})" for each in event.fighters]
            return f"In the fight: {listed(names, 'and')}."
        case events.Leave():
            return f"{fighter.name} leaves."
        case events.ChangeSides():
            return f"{fighter.name} joins the {words.SIDE_NAMES[fighter.side].lower()}."
        case events.Announce() | events.Ready():
            return f"{fighter.name} announces: {words.plan_name(fighter, rules).lower()}."
        case events.Draw() if fight.rules:
            takes = f", which takes {counted(fighter.delay, 'segment')}" if fighter.delay and not rules.tactics else ""
            return f"{fighter.name} takes up: {words.weapon_name(fighter, event.slot).lower() or 'its weapon'}{takes}."
        case events.Tell() if event.topic in TOPICS:
            return f"{words.question(fighter, event.topic)} {words.answer(event.topic, event.answer, rules)}."
        case events.Tell():
            return f"{fighter.name} has more to throw."
        case events.Reorder():
            return (
                f"{fighter.name} {'acts now' if event.by is None else 'goes sooner' if event.by < 0 else 'goes later'}."
            )
        case events.PoisonWorks():
            return "The poison works."
        case events.Finish():
            return f"{fighter.name} is finished off."
        case events.Bind():
            by = f", which takes {fight.fighters[event.by].name}'s round" if event.by else ""
            return f"{fighter.name}'s wounds are bound{by}."
        case events.Surprise() | events.SurpriseDice():
            return _surprise(event, fight)
        case events.Scene():
            return f"{rules.name('light', event.light)}; weather: {rules.name('weather', event.weather).lower()}."
        case events.SwitchRules():
            return f"From here on: {rules.name('rules', event.to)}."
        case events.End():
            return "The fight is over, and any bleeding is stopped. The party keeps its wounds until it rests."
        case events.Rest():
            return _RESTS[event.how]
    return ""


def _surprise(event: Event, fight: Fight) -> str:
    was_rolled = isinstance(event, events.SurpriseDice) and event
    rolled = f"Surprise: the party rolls {was_rolled.party} and the foes {was_rolled.foes}. " if was_rolled else ""
    sides = {each.side for each in fight.present if each.has(SURPRISED)}
    names = sorted([words.SIDE_NAMES[side].lower() for side in sides])
    alert = [each.name for each in fight.present if each.side in sides and not (each.has(SURPRISED) or each.is_down)]
    but = f", but not {listed(alert)}" if alert else ""
    return rolled + (f"Surprised: the {listed(names, 'and the')}{but}." if names else "Neither side is caught out.")


def _noted(note: Noted, rules: Rules) -> str:
    if note.overruled:
        return f"Overruled: {words.refusal(RefusalError(note.key, *note.about), rules)}"
    match note.key, *note.about:
        case "unused", name, int(count):
            return f"{name} leaves {counted(count, 'attack')} unused."
        case "did", Fighter() as fighter:
            return words.describe_action(fighter, rules)
        case "stands", Fighter() as fighter, half_move:
            return f"{fighter.name} stands up, which takes {words.cost_of_standing(fighter, bool(half_move), rules)}."
        case "picks_up", name:
            return f"Picking it up takes one of {name}'s attacks."
        case "behaviour", name, face, gives:
            return f"{name} rolls {face} for what it does{'.' if gives else ', and acts freely.'}"
    return _NOTES[note.key].format(*note.about)


def whose(fight: Fight) -> dict[str, str]:
    """Return the possessive names, such as `Brann's`, of the one who acts and of its target."""
    turn = fight.turn
    return {YOU: f"{fight.fighters[turn.who].name}'s", FOE: f"{fight.fighters[turn.attempt.target].name}'s"}


def modifiers(roll: Roll, rules: Rules) -> list[str]:
    return _terms(throws.added_to(roll), rules) if roll.key != "knockdown" else []


def _attempt(attempted: Attempted, rules: Rules) -> str:
    """Describe a finished attempt, as in `Brann → Ogre, long sword: Hit.`"""
    fight, course, helpers = attempted
    assert isinstance(course.now, Outcome)
    turn, manoeuvre = fight.turn, fight.turn.attempt.manoeuvre
    how = (
        words.weapon_name(acting_fighter(fight, turn, rules), slot_due(fight, rules))
        if manoeuvre == "strike"
        else words.manoeuvre_name(manoeuvre)
    )
    actors = listed([fight.fighters[who].name for who in (turn.who, *helpers)], "and")
    aim = f"{actors} → {fight.fighters[turn.attempt.target].name}" + (
        f", {how.lower()}" if how not in ("", "Attack") else ""
    )
    aim += ", free attack" * (turn.kind == FREE) + ", set against the charge" * turn.attempt.situation.braced
    entered = "" if turn.attempt.entered is None else ", as entered"
    more = [outcomes.sentence(effect) for effect in course.effects if isinstance(effect, Flung)]
    more += (
        [f"The struggle costs {fight.fighters[turn.attempt.target].name} an attack."]
        if course.now == BROKE_FREE
        else []
    )
    return " ".join(
        [f"{aim}: {outcomes.outcome_name(course.now.key)}{outcomes.duration_phrase(course.effects)}{entered}.", *more]
    )


def dice(fight: Fight, course: Course, rules: Rules) -> str:
    return " ".join([_thrown(step, whose(fight), rules) for step in course.thrown])


def _thrown(step: Step, owners: dict[str, str], rules: Rules) -> str:
    """Describe one throw, as in `Brann's attack: 14, needing 12 or more (Twilight −1).`"""
    throw, total = step
    name = throws.throw_name(throw, rules, owners)
    if not throw.roll:
        return (
            f"{name}: {total}{signed(throw.dice.bonus) if throw.dice.bonus else ''} on {throws.as_spoken(throw.dice)}."
        )
    parts = modifiers(throw.roll, rules)
    return f"{name}: {total}, {throws.needing(throw.roll, throw.good)}" + (f" ({', '.join(parts)})." if parts else ".")


def _pending_effect(resolved: EffectResolved, rules: Rules) -> tuple[str, dict[int, str]]:
    """Return a sentence that says what an effect was, and the result for each target, by id."""
    fight, user, results = resolved
    pending, power = fight.pending, power_in_hand(fight, rules)
    parts = [power.save and f"{rules.name('save', power.save)} save", pending.damage and f"{pending.damage} damage"]
    parts += [words.condition_name(each, rules) for each in pending.conditions]
    parts = parts[:1] if pending.check else parts
    what = "Morale check" if pending.check == MORALE else ", ".join(filter(None, [power.name, *parts]))
    if user and not power.has_figures and power.name:
        what += ". The DM decides what it does, and no figure changes"
    whose = f"{fight.fighters[user].name}" + (": " if power.name else "'s spell: ") if user else ""
    return f"{whose}{capitalised(what)}.", {result.who: said for result in results if (said := _result(result))}


def _result(result: TargetResult) -> str:
    rolls = [
        _ROLLS.get(throw.key, "{}, needing {}").format(total, figure(throw.roll.need))
        for throw, total in result.steps
        if throw.roll and throw.roll.need is not None
    ]
    return (
        f"{_RESULTS.get(result.result, 'is affected')} ({'; '.join(rolls)})"
        if rolls
        else _RESULTS.get(result.result, "")
    )


def _initiative(fight: Fight, rules: Rules) -> list[str]:
    said: dict[int, str] = {}
    for fighter in fight.present:
        first, *others = sharing_a_die(fight, fighter, rules)
        if can_act(fighter, rules) and first.id not in said:
            name = words.SIDE_NAMES[fighter.side] if rules.tactics else fighter.sheet.name if others else fighter.name
            said[first.id] = (
                f"{name or fighter.name} {fighter.die if rules.tactics else _initiative_roll(fighter, rules)}"
            )
    return [f"Initiative: {'; '.join(said.values())}."] if said else []


def _terms(terms: tuple[Term, ...], rules: Rules) -> list[str]:
    return [f"{line(term, '', rules, 'Own').label} {signed(term.amount)}" for term in terms]


def _initiative_roll(fighter: Fighter, rules: Rules) -> str:
    if not takes_a_die(fighter, rules):
        return f"({words.plan_name(fighter, rules).lower()})"
    parts = _terms(modifiers_of(fighter, rules), rules)
    segment = figure(fighter.die + total(modifiers_of(fighter, rules)) + fighter.delay)
    parts += [f"drawing {signed(fighter.delay)}"] * bool(fighter.delay)
    return segment + (f" (rolled {fighter.die}; {', '.join(parts)})" if parts else "")


def changed(was: Fighter, now: Fighter, this_round: int, rules: Rules, after_time: bool = False) -> list[str]:
    """Return a phrase for each change in a fighter's hit points and conditions.

    With `after_time`, a condition that only has less time left is no news.
    """
    parts, temporary = [], now.temporary - was.temporary
    extras = {each.key: each.extra_points for each in was.conditions}
    absorbed = sum([max(extras.get(each.key, 0) - each.extra_points, 0) for each in now.conditions])
    lost = now.wounds - was.wounds + temporary + absorbed
    left = "" if now.hit_points is None else f", {figure(now.hit_points)} hp left"
    left = left if now.max_hit_points == was.max_hit_points else f", and with the drain {words.hit_points(now)} hp"
    if now.max_hit_points != was.max_hit_points and not lost:
        parts.append(f"{words.hit_points(now)} hp")
    elif lost > 0:
        parts.append(f"{lost} damage{f' ({temporary} temporary)' if temporary > 0 else ''}{left}")
    elif lost < 0:
        parts.append(f"regains {-lost}, now {words.hit_points(now)}" + ", and is still dead" * now.has(DEAD))
    gained = [
        each
        for each in now.conditions
        if each not in was.conditions and each.key not in (*BRINGS_A_CONDITION, STOOD_TO_CAST)
    ]
    gained = [each for each in gained if not ((after_time or absorbed) and was.has(each.key))]
    kept = {words.condition_name(each._replace(due=0, points=0), rules) for each in now.conditions}
    ended = [
        each
        for each in was.conditions
        if words.condition_name(each._replace(due=0, points=0), rules) not in kept and each.key not in _UNREMARKED
    ]
    parts += [_mid_sentence(words.condition_with_duration(each, this_round, rules), each.name) for each in gained]
    if now.has(WEAK) and now.used != was.used:
        parts.append("has forgotten every spell")
    if not now.has(DEAD):
        parts += [f"no longer {_mid_sentence(words.condition_name(each, rules), each.name)}" for each in ended]
    return parts


def _mid_sentence(name: str, own: str) -> str:
    return name if own else name.lower()
