"""Turning the tap that a button sends, such as `aim 4`, into the engine's events."""

from collections.abc import Callable
from dataclasses import astuple, fields
from typing import Any

from calculators.formats.fields import ON
from calculators.formats.fights.joining import Entrant, arrivals, check_room
from calculators.formats.fights.notes import Notes, Summary
from calculators.formats.links.question import with_circumstance
from calculators.game.creature import PRONE, SURPRISED
from calculators.game.fight import events
from calculators.game.fight.creatures import can_act
from calculators.game.fight.engine import due
from calculators.game.fight.interruptions import BEHAVIOUR
from calculators.game.fight.rounds import initiative_die, surprise_die, unrolled
from calculators.game.fight.schedule import takes_a_die
from calculators.game.fight.standing import foes_by_group, group_of
from calculators.game.fight.state import BERSERK, FOES, PARTY, SAVE, Fighter, PendingEffect, RefusalError
from calculators.game.fight.uses import reason_unready
from calculators.game.hands import BARE
from calculators.game.powers import SPELLS
from calculators.game.procedure import Throw
from calculators.game.situation import Situation
from calculators.views.tracker import forms, summary, volley
from calculators.views.tracker.tracker import Tracker

_EVENTS: dict[str, Any] = {
    "again": events.Again,
    "aim": events.Aim,
    "announce": events.Announce,
    "defend": events.Defend,
    "arm": events.ToggleArmed,
    "arrive_later": events.ArriveLater,
    "bind": events.Bind,
    "by_hand": events.ByHand,
    "change_sides": events.ChangeSides,
    "finish": events.Finish,
    "morale": events.CheckMorale,
    "ready": events.Ready,
    "suffer": events.PoisonWorks,
    "free_attack": events.FreeAttack,
    "heal": events.Heal,
    "hold": events.Hold,
    "leave": events.Leave,
    "modifier": events.Switch,
    "move": events.Reorder,
    "next_turn": events.Next,
    "rest": events.Rest,
    "set": events.SetHitPoints,
    "stand": events.StandUp,
    "step_out": events.StepOut,
    "tell": events.Tell,
    "take_up": events.Draw,
    "throw": events.DiceThrown,
    "manoeuvre": events.ChooseManoeuvre,
}
"""The taps that map straight to an event. Such a tap is its name here, followed by the event's fields."""
_NAMES = {kind: name for name, kind in _EVENTS.items()}
_READ: dict[object, Callable[[str], object]] = {str: str, bool: lambda text: text != "0"}
_ALWAYS_OVERRULING = ("manoeuvre", "again", "relieve")
"""The taps that always overrule, because their buttons already say what the rules have against them."""
_KEEP_THE_PANEL = (
    "arm",
    "change_sides",
    "modifier",
    "move",
    "take_up",
    "relieve",
    "scene",
    "share",
    "join",
    "back",
    "hide",
    "hide_arrivals",
    "tell",
)


def apply_tap(tracker: Tracker, tap: str) -> None:
    """Carry out a tap on the tracker's fight. One that is not allowed raises `RefusalError`."""
    name, *words = tap.split()
    tracker.overruling = name in ("overrule", *_ALWAYS_OVERRULING)
    if name == "overrule":
        name, *words = words
    if name == "all":
        return _for_the_group(tracker, *words)
    if name not in _KEEP_THE_PANEL or (name == "move" and not words[1:]):
        tracker.view = ""
    if kind := _EVENTS.get(name):
        tracker.send(kind(*(_READ.get(each.type, int)(word) for each, word in zip(fields(kind), words, strict=False))))
    else:
        _HANDLERS[name](tracker, *words)
    if name in ("next_turn", "initiative"):
        _keep_target(tracker)
    return None


def _for_the_group(tracker: Tracker, name: str, who: str, *words: str) -> None:
    """Carry out a tap that names one fighter for each of its group who can act, and say so once."""
    fight, first, overrule = tracker.fight, len(tracker.said), ["overrule"] * tracker.overruling
    group = [each for each in group_of(fight, fight.fighters[int(who)]) if can_act(each, tracker.rules)]
    for each in group:
        try:
            apply_tap(tracker, " ".join([*overrule, name, str(each.id), *words]))
        finally:
            tracker.sent = None
    if said := tracker.said[first:]:
        tracker.said[first:] = [f"{said[0]} So {'do' if group[2:] else 'does'} {len(group) - 1} more."]


def tap_of(event: Any) -> str:
    """Return the tap that stands for an event, or blank if the event needs a form."""
    if type(event) not in (*_NAMES, events.Use):
        return ""
    if isinstance(event, events.Use):
        return " ".join(map(str, ("use", event.who, event.power, *event.targets)))
    words = [str(int(each) if isinstance(each, bool) else each) for each in astuple(event) if each not in (None, "")]
    return " ".join([_NAMES[type(event)], *words])


def _keep_target(tracker: Tracker) -> None:
    """Aim a plain attack at the fighter's last target, unless the fighter has something else to choose from."""
    fight, now = tracker.fight, due(tracker.fight, tracker.rules)
    if fight.order and isinstance(now, events.Decision):
        actor = fight.fighters[fight.turn.who]
        others = [each for each in actor.sheet.powers if each.when == "action" and each.source not in SPELLS]
        is_plain = actor.plan == "strike" and not (fight.turn.kind or fight.holders(actor.id) or actor.has(PRONE))
        is_plain = is_plain and not (actor.has(BERSERK) or (actor.hands.dropped and actor.hands.main == BARE))
        if (
            is_plain
            and events.Aim(actor.last_target) in now.events
            and all(reason_unready(actor, each, tracker.rules) for each in others)
        ):
            tracker.send(events.Aim(actor.last_target))


def _end(tracker: Tracker) -> None:
    has_foes = any(each.side == FOES for each in tracker.fight.fighters.values())
    said = (
        summary.summarise(tracker.fight, tracker.notes, tracker.rules) if has_foes or tracker.fight.rules else Summary()
    )
    tracker.send(events.End())
    tracker.said += said.lines
    tracker.notes = Notes(summary=said)


def _dismiss(tracker: Tracker) -> None:
    tracker.notes = tracker.notes._replace(summary=Summary())


def _hide(tracker: Tracker, who: str) -> None:
    tracker.notes = tracker.notes._replace(hidden=tuple(sorted({*tracker.notes.hidden} ^ {int(who)})))


def _hide_arrivals(tracker: Tracker) -> None:
    tracker.notes = tracker.notes._replace(hides_arrivals=not tracker.notes.hides_arrivals)


def _recount(tracker: Tracker, *counts: str) -> None:
    """Start any encounter, and make the last groups of foes as large as a forecast had them."""
    if tracker.entrants:
        _join(tracker)
    for group, count in zip(reversed(foes_by_group(tracker.fight, tracker.rules)), reversed(counts), strict=False):
        for each in group[int(count) :]:
            tracker.send(events.Leave(each.id))
        if (more := int(count) - len(group)) > 0:
            entrant = Entrant(card=dict(group[0].card), source=group[0].source, count=str(more))
            _bring(tracker, arrivals(tracker.fight, [entrant], tracker.roll, tracker.rules))


def _join(tracker: Tracker) -> None:
    if not (coming := arrivals(tracker.fight, tracker.entrants, tracker.roll, tracker.rules)):
        raise RefusalError("said", "They are in the fight already.")
    _bring(tracker, coming)
    if not tracker.entrants[0]["source"] and {each.side for each in tracker.fight.present} == {PARTY, FOES}:
        tracker.view = ""


def _back(tracker: Tracker, who: str) -> None:
    check_room(tracker.fight, 1)
    _bring(tracker, [tracker.fight.fighters[int(who)]])


def _bring(tracker: Tracker, coming: list[Fighter]) -> None:
    if tracker.fight.order:
        coming = [each._replace(die=each.die or tracker.roll(initiative_die(tracker.rules))) for each in coming]
    tracker.send(events.Join(tuple(coming)))
    hidden = [each.id for each in coming if each.side == FOES and tracker.notes.hides_arrivals]
    tracker.notes = tracker.notes._replace(hidden=tuple(sorted({*tracker.notes.hidden, *hidden})))


def _die(tracker: Tracker, who: str, face: str) -> None:
    """Enter an initiative die. Before the round begins, move the pad on to the next of the party who needs one."""
    tracker.send(events.Initiative(int(who), int(face)))
    fight, rules = tracker.fight, tracker.rules
    party = [each for each in fight.present if each.side == PARTY and can_act(each, rules)]
    waiting = [each.id for each in party if takes_a_die(each, rules) and not each.die]
    if waiting and not fight.order and fight.fighters[int(who)].side == PARTY:
        tracker.view = f"die {waiting[0]}"


def _initiative(tracker: Tracker) -> None:
    die = initiative_die(tracker.rules)
    tracker.send(events.Begin(tuple([tracker.roll(die) for _ in unrolled(tracker.fight, tracker.rules)])))


def _roll_all(tracker: Tracker) -> None:
    """Roll each throw that is due, until an attempt or an effect has been resolved."""
    is_resolved = False
    while not is_resolved and (now := due(tracker.fight, tracker.rules)).key != "question":
        happened = tracker.send(
            events.DiceThrown(tracker.roll(now.dice)) if isinstance(now, Throw) else events.Resolve()
        )
        is_resolved = now.key == BEHAVIOUR or any(
            isinstance(each, events.Attempted | events.EffectResolved) for each in happened
        )


def _use(tracker: Tracker, who: str, power: str, *targets: str) -> None:
    tracker.send(events.Use(int(who), power, tuple(map(int, targets)) or forms.targets(tracker.form, tracker.fight)))


def _cast(tracker: Tracker, *words: str) -> None:
    """Use a power, and roll all of its dice."""
    _use(tracker, *words)
    if tracker.fight.pending.targets:
        _roll_all(tracker)


def _save(tracker: Tracker, who: str, save: str) -> None:
    tracker.send(events.StartEffect(PendingEffect((int(who),), save, check=SAVE)))


def _adjust(tracker: Tracker, by: str) -> None:
    """Add to the modifier of the save or morale check that is due."""
    pending = tracker.fight.pending
    tracker.send(events.StartEffect(pending._replace(modifier=pending.modifier + int(by))))


def _surprise(tracker: Tracker, side: str = "") -> None:
    """Switch surprise on or off for the side that the DM names, or with no side, roll it for both."""
    if side:
        was = any(each.has(SURPRISED) for each in tracker.fight.present if each.side == side)
        tracker.send(events.Surprise(side, not was))
    else:
        typed = [forms.typed(each, tracker.form) for each in forms.SURPRISE_DICE]
        tracker.send(events.SurpriseDice(*(int(each or tracker.roll(surprise_die(tracker.rules))) for each in typed)))


def _circumstance(tracker: Tracker, key: str, text: str = ON) -> None:
    """Switch a circumstance on, or off if it is on already."""
    was = tracker.fight.turn.attempt.situation
    now = with_circumstance(was, key, text)
    tracker.send(events.SetSituation(now._replace(**{key: Situation._field_defaults[key]}) if now == was else now))


def _against_magic(tracker: Tracker) -> None:
    pending = tracker.fight.pending
    tracker.send(events.StartEffect(pending._replace(magic=not pending.magic, thrown=())))


def _damage(tracker: Tracker, points: str = "") -> None:
    tracker.send(events.Dealt(int(points) if points else forms.points(forms.POINTS, tracker.form)))


def _hit_points(tracker: Tracker, who: str, tapped: str = "") -> None:
    how = tracker.form.get("how", "damage")
    points = int(tapped) if tapped else forms.points(forms.TOTALS.get(how, forms.POINTS), tracker.form)
    if how in forms.TOTALS:
        tracker.send(events.SetHitPoints(int(who), points, maximum=how == "maximum"))
    else:
        tracker.send(
            events.Heal(int(who), points)
            if how == "heal"
            else events.Hurt(int(who), points, how == "temporary", how == "burning")
        )


def _afflict(tracker: Tracker, who: str) -> None:
    if not (given := forms.conditions(tracker.form, tracker.fight)):
        raise RefusalError("unnamed")
    tracker.send(events.Give(int(who), given))


def _relieve(tracker: Tracker, who: str, place: str) -> None:
    for condition in tracker.fight.fighters[int(who)].conditions[int(place) :][:1]:
        tracker.send(events.Relieve(int(who), condition))


def _scene(tracker: Tracker, family: str = "", key: str = "") -> None:
    """Set the light or the weather, or with no family, switch whether like foes roll one initiative die."""
    fight = tracker.fight
    scene = {"light": fight.light, "weather": fight.weather, family: key}
    tracker.send(events.Scene(scene["light"], scene["weather"], fight.shared == bool(family)))


_HANDLERS: dict[str, Callable[..., object]] = {
    "adjust": _adjust,
    "against_magic": _against_magic,
    "afflict": _afflict,
    "cast": _cast,
    "save": _save,
    "use": _use,
    "back": _back,
    "many": lambda tracker: tracker.send(events.StartEffect(forms.pending(tracker.form, tracker.fight))),
    "circumstance": _circumstance,
    "damage": _damage,
    "die": _die,
    "dismiss": _dismiss,
    "end": _end,
    "hide": _hide,
    "hide_arrivals": _hide_arrivals,
    "recount": _recount,
    "start": _join,
    "volley": lambda tracker: volley.play(
        tracker, forms.targets(tracker.form, tracker.fight), {}, tracker.form.get("range", "")
    ),
    "hit_points": _hit_points,
    "initiative": _initiative,
    "join": _join,
    "cancel": lambda tracker: tracker.send(events.StartEffect(PendingEffect())),
    "relieve": _relieve,
    "roll_all": _roll_all,
    "scene": _scene,
    "share": _scene,
    "surprise": _surprise,
    "switch_rules": lambda tracker: tracker.send(events.SwitchRules(tracker.chosen_rules)),
}
