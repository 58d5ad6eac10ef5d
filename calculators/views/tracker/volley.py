"""A volley: like creatures attacking in one go. It sends the same events as turn by turn, but as one step."""

from collections import Counter
from collections.abc import Mapping
from itertools import takewhile

from calculators.formats.fights.notes import Blow, Die, Notes, Volley
from calculators.game.conditions import rule_of
from calculators.game.creature import CHARGE, PINNED, PRONE
from calculators.game.fight import events
from calculators.game.fight.actions import COVER, HALF_MOVE
from calculators.game.fight.attempts import is_a_shot
from calculators.game.fight.engine import due
from calculators.game.fight.rounds import is_taken
from calculators.game.fight.standing import is_out, standing_against
from calculators.game.fight.state import Fight, Fighter, RefusalError
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.procedure import Outcome, Throw
from calculators.game.situation import Situation
from calculators.game.strike import POINT_BLANK
from calculators.rules.book import Rules
from calculators.text import capitalised, counted, signed
from calculators.views.tracker import log, words
from calculators.views.tracker.markup import button, form, radios, row, text, tick
from calculators.views.tracker.tracker import Tracker
from calculators.views.words import outcomes

_PLAIN = (STRIKE.key, CHARGE, HALF_MOVE, COVER)
_SHARED = ("range", "facing", "shieldless_side", "higher_ground", "charging", "clear_shot", "burning", "harms")
"""These switches of the first attacker hold for the whole group."""


def attackers(fight: Fight, rules: Rules) -> list[Fighter]:
    """Return who can attack together: the one who acts, and those of its kind whose turns follow.

    The run stops at the first who has anything to do but the same plain attack.
    """
    if not fight.order or fight.turn.attempt.is_under_way or fight.turn.attempt.by_hand or fight.pending.targets:
        return []
    leader = fight.fighters[fight.turn.who]
    coming = (
        fight.fighters[turn.who] if turn.left and not turn.kind else Fighter()
        for turn in fight.order[fight.at :]
        if is_taken(fight, turn, rules)
    )

    def joins_in(each: Fighter) -> bool:
        is_alike = (each.group_id, each.side, each.plan) == (leader.group_id, leader.side, leader.plan)
        has_own_mind = any(rule_of(key, rules.book).each_round for key in each.states)
        return is_alike and each.plan in _PLAIN and not (has_own_mind or each.states & {PRONE, PINNED})

    run = takewhile(joins_in, coming)
    return list({each.id: each for each in run}.values())


def target_form(fight: Fight, rules: Rules) -> str:
    """Return the form for choosing a volley's targets."""
    group = attackers(fight, rules)
    standing = [fight.fighters[who] for who in standing_against(fight, group[0].side, rules)]
    kept = {fight.turn.attempt.target, *(each.last_target for each in group)} & {each.id for each in standing}
    is_settled = kept and all(each.last_target for each in group)
    ticks = [tick(f"target_{each.id}", each.name, checked=each.id in kept or not is_settled) for each in standing]
    about = text("They attack all who are ticked. Each keeps its target, and the rest spread out evenly.")
    if is_a_shot(fight.turn, group[0], rules):
        ranges = {key: f"{name} range" for key, name in rules.book.names("range").items() if key != POINT_BLANK}
        about += radios("range", ranges, fight.turn.attempt.situation.range)
    return form("volley", row(ticks) + about + row([button("Roll them all", "volley", kind="primary")]))


def play(tracker: Tracker, targets: tuple[int, ...], known: Mapping[str, int], reach: str = "") -> None:
    """Play the attacks of a volley, stopping early where the DM has something to decide.

    `known` holds, by key, the totals of dice that are not to be rolled, and `reach` is any range for them all.
    """
    group = attackers(tracker.fight, tracker.rules)
    if not (group and targets):
        raise RefusalError("no_targets" if group else "no_attempt")
    before, blows, waiting = tracker.fight, list[Blow](), [each.id for each in group]
    aims = Counter(each.last_target for each in group)
    first, usual = len(tracker.said), before.turn.attempt.situation
    usual = usual._replace(range=reach) if reach in tracker.rules.book.names("range") else usual
    shared = {key: value for key in _SHARED if (value := getattr(usual, key)) != getattr(Situation(), key)}
    shared |= {"range": usual.range} if reach else {}
    while waiting and tracker.fight.order:
        fight = tracker.fight
        if fight.turn.who != waiting[0] or not fight.turn.left or not is_taken(fight, fight.turn, tracker.rules):
            waiting = waiting[1:]
            if fight.turn.who not in waiting[:1] and waiting:
                tracker.send(events.Next())
            if waiting and not (tracker.fight.order and tracker.fight.turn.who in waiting):
                break
            continue
        if not (standing := [who for who in targets if not is_out(fight.fighters[who], tracker.rules)]):
            break
        if (target := fight.turn.attempt.target or fight.fighters[fight.turn.who].last_target) not in standing:
            aims[target := min(standing, key=lambda who: aims[who])] += 1
        if fight.turn.attempt.target != target:
            tracker.send(events.Aim(target))
        if shared and tracker.fight.turn.who == waiting[0]:
            is_first = not tracker.fight.fighters[waiting[0]].made_announced_attack
            switches = {key: value for key, value in shared.items() if is_first or key != "charging"}
            tracker.send(events.SetSituation(tracker.fight.turn.attempt.situation._replace(**switches)))
        if tracker.fight.turn.who != waiting[0] or _is_asking(tracker):
            break
        blows.append(_attack(tracker, known))
        if _is_asking(tracker) or (tracker.fight.order and tracker.fight.turn.attempt.by_hand):
            break
    if not blows:
        return
    hits = len([each for each in blows if each.hit])
    tracker.dice = tracker.said[first:] + tracker.dice
    title = f"{words.group_name(group)}: {counted(len(blows), 'attack')}, {counted(hits, 'hit')}."
    tracker.said[first:] = [title, *filter(None, (_changes_sentence(was, tracker) for was in before.present))]
    tracker.notes = tracker.notes._replace(volley=Volley(targets, tuple(blows), reach))


def replay_with_die(tracker: Tracker, volley: Volley, key: str, total: int) -> None:
    """Play a volley again with one die changed, and every other as it fell.

    `tracker` holds the fight as it was before the volley.
    """
    fallen = {die.key: die.total for blow in volley.blows for die in blow.faces}
    play(tracker, volley.targets, {**fallen, key: total}, volley.range)


def results(notes: Notes) -> str:
    """Return the HTML of the last volley's attacks, in which a tap on a die corrects it."""
    return row(
        [
            row(
                [
                    text(blow.aim, "aim"),
                    text(blow.result, "result"),
                    *(button(str(die.total), detail=die.name, view=f"fix {die.key}") for die in blow.faces),
                ],
                "hit" if blow.hit else "miss",
            )
            for blow in notes.volley.blows
        ],
        "volley",
    )


def _is_asking(tracker: Tracker) -> bool:
    return due(tracker.fight, tracker.rules).key == "question"


def _attack(tracker: Tracker, known: Mapping[str, int]) -> Blow:
    """Play one attack, with any save that follows it, and return how it went."""
    turn, faces = tracker.fight.turn, list[Die]()
    target, outcome, number = turn.attempt.target, None, tracker.fight.fighters[turn.who].spent
    while (not outcome or tracker.fight.pending.targets) and not _is_asking(tracker):
        now = due(tracker.fight, tracker.rules)
        event: events.Event = events.Resolve()
        if isinstance(now, Throw):
            key = f"{turn.who}.{number}.{len(faces)}.{now.key}"
            total = known[key] if known.get(key) in now.dice.totals else tracker.roll(now.dice)
            name = (
                "d20"
                if now.key == "attack"
                else now.key.replace("_", " ") + f" {signed(now.dice.bonus)}" * bool(now.dice.bonus)
            )
            faces.append(Die(key, name, total, now.dice.count, now.dice.sides))
            event = events.DiceThrown(total)
        for each in tracker.send(event):
            if isinstance(each, events.Attempted):
                outcome, target = each.course.now, each.fight.turn.attempt.target
    aim = f"{tracker.name(turn.who)} → {tracker.name(target)}"
    if not isinstance(outcome, Outcome):
        return Blow(aim, "To be rolled", False, tuple(faces))
    return Blow(aim, capitalised(outcomes.outcome_name(outcome.key)), outcome.success, tuple(faces))


def _changes_sentence(was: Fighter, tracker: Tracker) -> str:
    parts = log.changed(was, tracker.fight.fighters[was.id], tracker.fight.round, tracker.rules)
    return f"{was.name}: {'; '.join(parts)}." if parts else ""
