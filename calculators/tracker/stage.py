"""What is to be done now: before the roll, in a turn, or for an effect on many."""

from typing import NamedTuple

from calculators.core.answer import Strip
from calculators.core.render import escape, render_working
from calculators.core.text import capitalised, percent
from calculators.game.creature import CASTING, SURPRISED
from calculators.game.fight import attempts, blasts
from calculators.game.fight.order import plan_of
from calculators.game.fight.rounds import is_taken
from calculators.game.fight.state import DEAD, FOES, HELD, PARTING, PARTY, SPELL_LOST, Fighter
from calculators.game.procedure import Outcome, Throw, chance, one_of_each
from calculators.game.rolls import YOU
from calculators.tracker import forms, log, words
from calculators.tracker.controls import circumstances, conditions, holds_a_weapon, modifiers, weapons
from calculators.tracker.markup import button, fold, form, numbers, row, text
from calculators.tracker.roster import armour_class, identity
from calculators.tracker.table import Table
from calculators.words import outcomes, throws

TOPICS = "../rules/"
_HINDRANCES = {
    "pinned": "Its weapon is pinned. Tap the holder to struggle.",
    "pinning": "Its weapon is tied up in the pin.",
    "disarmed": "Disarmed: take up another weapon, or tap Disarmed once it is picked up.",
}


class Stage(NamedTuple):
    """The pad, if there is one, comes between the two pieces of HTML."""

    above: str
    pad: Strip | None = None
    below: str = ""


def head(table: Table) -> str:
    """The card that says whose turn it is."""
    fight, rules = table.fight, table.rules
    scene = [
        rules.name(family, key)
        for family, key in (("light", fight.light), ("weather", fight.weather))
        if key != "clear"
    ]
    now = [words.moment(fight.turn, rules)] if fight.order else []
    if not fight.order or rules.set != table.chosen_rules:
        now.append(f"{rules.name('rules', rules.set)} rules")
    when = f"<p><small>{escape(' · '.join([f'Round {fight.round}', *now, *scene]))}</small></p>"
    if not fight.order:
        return f"<div>{when}<h2>{'Announce, then roll' if fight.present else 'Who is fighting?'}</h2></div>"
    turn = fight.turn
    actor, aimed = fight.fighters[turn.who], turn.attempt.target and attempts.is_open(fight)
    target = f" → {fight.fighters[turn.attempt.target].name}" if aimed else ""
    count = f"{turn.made + 1} of {len(turn.attacks)}" if turn.attacks[1:] else ""
    doing = [words.weapon_name(actor, attempts.slot_due(fight)), count] if turn.has_attacks_left else []
    health = "" if actor.hit_points is None else f"{words.hit_points(actor)} hp"
    facts = " · ".join(filter(None, [*doing, health]))
    who = f"<h2>{escape(actor.name + target)}</h2><p>{escape(facts)}</p>"
    return f"<div {identity(actor)} data-acting>{when}{who}</div>"


def stage(table: Table) -> Stage:
    fight = table.fight
    if fight.blast.targets:
        return _blast(table)
    if not fight.order:
        return Stage(_before_the_roll(table))
    attempt = fight.turn.attempt
    if not attempts.is_open(fight):
        return Stage(_no_attack(table) + _waiting(table))
    if not attempt.target:
        return Stage(_targets(table) + _waiting(table))
    if attempt.by_hand:
        keys = form("damage", numbers("damage", forms.POINTS, button("Miss", "damage 0")))
        return Stage(row([text("The whole damage", "prompt"), button("Roll instead", "by_hand")], "dice-bar") + keys)
    return _dice(table)


def _before_the_roll(table: Table) -> str:
    fight, rules = table.fight, table.rules
    html = text("Tap a creature to announce a spell or a manoeuvre, or its die to enter a roll.")
    if rules.set != table.chosen_rules:
        html += row([button(f"Go on in {rules.name('rules', table.chosen_rules)}", "switch_rules")])
    tools = [button("Who joins", view="join")]
    if not fight.rules:
        caught = {each.camp for each in fight.present if each.has(SURPRISED)}
        tools.append(button("Roll surprise", "surprise"))
        tools += [
            button(f"{name} surprised", f"surprise {camp}", pressed=camp in caught)
            for camp, name in words.CAMPS.items()
        ]
        if any(each.wounds and not each.has(DEAD) for each in fight.present if each.camp == PARTY):
            tools.append(button("Rest", "rest"))
    elif _is_won(table):
        tools.append(button("End fight", "end"))
    return html + row(tools)


def _is_won(table: Table) -> bool:
    return not any(each.camp == FOES and not each.is_down for each in table.fight.present)


def _waiting(table: Table) -> str:
    fight = table.fight
    holding = dict.fromkeys(turn.who for turn in fight.order[fight.at + 1 :] if turn.kind == HELD)
    ready = [fight.fighters[who] for who in holding if who != fight.turn.who and fight.fighters[who].can_act]
    ending = [button("End fight", "end")] if _is_won(table) else []
    return row([*(button(f"{each.name} acts now", f"move {each.id}") for each in ready), *ending])


def _no_attack(table: Table) -> str:
    fight, rules = table.fight, table.rules
    turn = fight.turn
    actor = fight.fighters[turn.who]
    if not is_taken(fight, turn):
        return text(f"{actor.name} cannot act.") + row(conditions(actor, fight, rules))
    if actor.has(SPELL_LOST) and not turn.is_extra:
        return text("Hurt before it went off, so the spell is lost.", "warning")
    if actor.has(CASTING) and not (turn.is_extra or turn.attacks):
        effect = button("Targets, save and damage", view="blast", kind="primary")
        return text("The spell goes off.") + row([effect, button("Roll to hit", "again")])
    if turn.is_extra or (plan_of(actor, rules) == CASTING and not turn.attacks):
        return ""
    lost = "An attack went on meeting a blow, or on breaking a pin." if turn.lost else ""
    return text(lost if turn.attacks else "No attack this round.") + row([button("One more attack", "again")])


def _targets(table: Table) -> str:
    fight, rules = table.fight, table.rules
    turn = fight.turn
    actor = fight.fighters[turn.who]

    def target(each: Fighter) -> str:
        kind = "likely" if each.id == (actor.holder or actor.last_target) else ""
        return button(
            each.name, f"aim {each.id}", " · ".join([words.hit_points(each), *_marks(each, table)]), kind=kind
        )

    others = [each for each in fight.present if each.id != actor.id and not each.has(DEAD)]
    likely = {each.id for each in others if each.camp != actor.camp and not each.is_down}
    may_wait = not turn.kind and any(each.who != actor.id for each in fight.order[fight.at :])
    waits = [button("Guard" if rules.tactics else "Hold", "hold")] if may_wait else []
    warning = "Falls in this very moment, and still strikes." if turn.kind == PARTING else ""
    return (
        text(warning or _HINDRANCES.get(attempts.hindrance(fight), ""), "warning")
        + row([target(each) for each in others if each.id in likely], "targets")
        + row([*weapons(actor, rules), *conditions(actor, fight, rules), *waits])
        + fold("Other targets", row([target(each) for each in others if each.id not in likely], "targets"))
    )


def _marks(fighter: Fighter, table: Table) -> list[str]:
    return [words.condition_name(each, table.rules).lower() for each in fighter.conditions[-1:]]


def _dice(table: Table) -> Stage:
    fight, rules = table.fight, table.rules
    attempt, owners = fight.turn.attempt, log.whose(fight)
    way, course = attempts.WAYS[attempt.way], attempts.course_of(fight, rules)
    target, now = fight.fighters[attempt.target], course.now
    you, foe, _ = attempts.sides(fight, rules)
    if course.thrown:
        above = text(log.dice(fight, course, rules))
        below = ""
    else:
        choices = [
            button(f"{words.WAYS[way.key]} ▾", detail=percent(chance(now)), view="ways"),
            button("Damage only", "by_hand"),
            button("Target ▾", "aim 0", f"{words.hit_points(target)} · {armour_class(target, rules)}"),
        ]
        obstacle = way.obstacle(you, foe, rules)
        hindrance = "" if way is attempts.BREAK_FREE else attempts.hindrance(fight)
        above = row(choices, "targets") + text(
            outcomes.obstacle(obstacle, rules) if obstacle else _HINDRANCES.get(hindrance, ""), "warning"
        )
        drawn = [button(f"{target.name}'s free attack", "provoked")] if way.provokes and rules.tactics else []
        drawn += holds_a_weapon(target) if obstacle == "foe_unarmed" else []
        drawn += conditions(fight.fighters[fight.turn.who], fight, rules) if hindrance else []
        below = row([*drawn, *circumstances(fight, you, foe, rules), *modifiers(fight.fighters[fight.turn.who])])
    if isinstance(now, Outcome):
        said = text(f"No die is needed: {outcomes.WORDS[now.key].lower()}.", "prompt")
        return Stage(above + row([said, button("Apply", "roll_all", kind="primary")], "dice-bar"), None, below)
    later = [each for each in one_of_each(now) if (each.roll or each.terms) and each.key != "knockout"]
    working = [throws.working(each, rules, whose=owners) for each in later]
    parts = text(", ".join(log.modifiers(now.roll, rules)) if now.roll else "")
    return _asking(now, owners, table, above, parts + below + _working(render_working(working, TOPICS)))


def _blast(table: Table) -> Stage:
    fight, rules = table.fight, table.rules
    who, due = blasts.throws_of(fight, rules)[len(fight.blast.thrown)]
    owners = {YOU: f"{table.name(who)}'s" if who else "The"}
    working = render_working([throws.working(due, rules, whose=owners)] if who else [], TOPICS)
    return _asking(due, owners, table, "", row([button("Cancel", "no_blast")]) + _working(working))


def _asking(due: Throw, owners: dict[str, str], table: Table, above: str, below: str) -> Stage:
    said = capitalised(throws.prompt(due, table.rules, owners))
    bar = row([text(said, "prompt"), button("Roll all", "roll_all", kind="primary")], "dice-bar")
    return Stage(above + bar, throws.pad(due, said, "throw"), below)


def _working(html: str) -> str:
    return fold("The working", html and f'<div class="working">{html}</div>')
