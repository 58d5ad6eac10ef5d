"""The middle of the fight's screen, which asks for what is due: before initiative, in a turn, or for an effect."""

from typing import NamedTuple

from calculators.game.creature import BARE_HANDS, CASTING, HELPLESS, PINNED, PINNING, SURPRISED
from calculators.game.damage import can_harm
from calculators.game.fight import attempts, saves_and_powers
from calculators.game.fight.actions import ITEM, action, plan_of
from calculators.game.fight.creatures import acting_fighter, figures_of
from calculators.game.fight.engine import due
from calculators.game.fight.events import Aim, Decision, Tell
from calculators.game.fight.interruptions import BEHAVIOUR, possible_targets
from calculators.game.fight.objections import WARDED_OFF, hindrance, unused_power
from calculators.game.fight.offers import offers
from calculators.game.fight.rounds import is_taken
from calculators.game.fight.standing import standing_against, why_out
from calculators.game.fight.state import BERSERK, DEAD, DEFENCE, FOES, MORALE, PARTY, SAVE, SPELL_LOST, Fighter
from calculators.game.fight.weapons import NO_AMMUNITION
from calculators.game.manoeuvres.catalogue import ON_THE_BODY
from calculators.game.procedure import Outcome, Throw, chance, one_of_each
from calculators.game.rolls import YOU
from calculators.text import capitalised, from_to, percent
from calculators.views.answer import DicePad
from calculators.views.render import escape, render_working
from calculators.views.tracker import forms, log, powers, volley, words
from calculators.views.tracker.controls import (
    circumstances,
    conditions,
    holds_a_weapon,
    modifiers,
    offered,
    rests,
    upkeep,
    weapons,
)
from calculators.views.tracker.markup import badge, button, fold, form, numbers, row, text
from calculators.views.tracker.roster import armour_class, badges, bar, identity, next_to_act
from calculators.views.tracker.taps import tap_of
from calculators.views.tracker.tracker import Tracker
from calculators.views.words import outcomes, throws

_RULE_PAGES = "../rules/"
_HINDRANCES = {
    WARDED_OFF: "Its target is warded, so a summoned creature cannot touch it.",
    "": "",
    PINNED: "It cannot use that weapon while it is pinned. Tap the holder to struggle.",
    NO_AMMUNITION: "It has none left to shoot or throw.",
    PINNING: "Its weapon is tied up in the pin.",
}


class Stage(NamedTuple):
    """The middle of the screen: two pieces of HTML, with the dice pad between them if there is one."""

    above: str
    pad: DicePad | None = None
    below: str = ""


def head(tracker: Tracker) -> str:
    """Return the HTML of the card that says who acts, on whom, and who is next."""
    fight, rules = tracker.fight, tracker.rules
    scene = [
        rules.name(family, key)
        for family, key in (("light", fight.light), ("weather", fight.weather))
        if key != "clear"
    ]
    if not (fight.order or tracker.notes.summary.title) or rules.set != tracker.chosen_rules:
        scene.append(f"{rules.name('rules', rules.set)} rules")
    if not fight.order:
        has_foes = any(each.side == FOES for each in fight.present)
        title = tracker.notes.summary.title or (f"Round {fight.round}" if has_foes else "Who is fighting?")
        return f'<div class="fresh"><h2>{escape(title)}</h2><p>{escape(" · ".join(scene))}</p></div>'
    turn, following = fight.turn, next_to_act(fight, rules)
    actor = fight.fighters[turn.who]
    when = " · ".join([f"Round {fight.round}", words.moment(turn, rules), *scene])
    then = f"Next: {tracker.name(following)}" if following else "Last this round"
    weapon = words.weapon_name(acting_fighter(fight, turn, rules), attempts.slot_due(fight, rules))
    count = f"attack {turn.made + 1} of {len(turn.attacks)}" if turn.attacks[1:] else ""
    doing = ", ".join(filter(None, [weapon * (not weapon.startswith("Attack")), count])) if turn.left else ""
    sides = _side(actor, "h2", capitalised(doing), tracker)
    if attempts.is_aimed(fight, rules):
        target = fight.fighters[turn.attempt.target]
        sides += f"<b>→</b>{_side(target, 'h3', armour_class(target, rules), tracker)}"
    return (
        f"<div {identity(actor)} data-acting{' data-next' * (following == actor.id)}>"
        f'<p><span>{escape(when)}</span> <span>{escape(then)}</span></p><div class="duel">{sides}</div></div>'
    )


def _side(fighter: Fighter, heading: str, detail: str, tracker: Tracker) -> str:
    facts = escape(" · ".join(filter(None, [words.hit_points(fighter), detail])))
    marks = badges(fighter, tracker.fight.round, tracker.rules) + badge("◌", "Hidden") * (
        fighter.id in tracker.notes.hidden
    )
    return f"<div><{heading}>{escape(fighter.name)}</{heading}>{bar(fighter)}<small>{facts}</small> {marks}</div>"


def stage(tracker: Tracker) -> Stage:
    fight = tracker.fight
    if isinstance(now := due(fight, tracker.rules), Decision) and now.key == "question":
        return Stage(_question(tracker, now))
    if fight.pending.targets:
        return _pending_effect(tracker)
    shown = _in_a_turn(tracker, now) if fight.order else Stage(_before_initiative(tracker))
    if fight.order and fight.turn.left:
        shown = shown._replace(below=shown.below + volley.results(tracker.notes))
    if shown.pad:
        return shown._replace(below=upkeep(fight, tracker.rules) + shown.below)
    return shown._replace(above=upkeep(fight, tracker.rules) + shown.above)


def _question(tracker: Tracker, asked: Decision) -> str:
    answers = [each for each in asked.events if isinstance(each, Tell)]
    fighter, topic, rules = tracker.fight.fighters[answers[0].who], answers[0].topic, tracker.rules
    suggested = fighter.sheet.likely.get(topic)
    buttons = [
        button(words.answer(topic, each.answer, rules), tap_of(each), kind="primary" * (each.answer == suggested))
        for each in answers
    ]
    return text(words.question(fighter, topic), "prompt") + row(buttons, "targets") + text("This is asked only once.")


def _in_a_turn(tracker: Tracker, now: Throw | Decision) -> Stage:
    waits_for = now.key if isinstance(now, Decision) else ""
    if isinstance(now, Throw) and now.key == BEHAVIOUR:
        return _ask_for_throw(now, {YOU: f"{tracker.name(tracker.fight.turn.who)}'s"}, tracker, "", "")
    if waits_for in ("next", "power"):
        dice = volley.results(tracker.notes)
        return Stage(("" if dice else _no_attack(tracker)) + row(_offers(tracker)), below=dice)
    if waits_for == "target" and isinstance(now, Decision):
        return Stage(_targets(tracker, {each.target for each in now.events if isinstance(each, Aim)}))
    if waits_for == "damage":
        keys = form("damage", numbers("damage", forms.POINTS, button("Miss", "damage 0")))
        return Stage(row([text("The whole damage", "prompt"), button("Roll instead", "by_hand")], "dice-bar") + keys)
    return _dice(tracker, now)


def _before_initiative(tracker: Tracker) -> str:
    fight, rules = tracker.fight, tracker.rules
    sides = {each.side for each in fight.present}
    html = text("Tap someone to announce an action, or a die to enter it.") if FOES in sides else ""
    if sides == {FOES}:
        html += text("Everyone here is a foe. Bring in the party, or tap a creature to make it an ally.")
    if rules.set != tracker.chosen_rules:
        html += row([button(f"Go on in {rules.name('rules', tracker.chosen_rules)}", "switch_rules")])
    if fight.rules:
        return html + row([button("End fight", "end")] if _is_decided(tracker) else [])
    tools = [button("Who joins", view="join"), button("Surprise", view="surprise") * (FOES in sides)]
    party = [each for each in fight.present if each.side == PARTY and not each.has(DEAD)]
    is_hurt = any(each.wounds for each in party)
    is_timed = any(one.until or one.due for each in party for one in each.conditions if one.key != SURPRISED)
    rest, heal, wait, _ = rests()
    tools += [
        rest * (is_hurt or is_timed or any(each.used or why_out(each, rules) for each in party)),
        heal * is_hurt,
        wait * is_timed,
    ]
    return html + row(tools)


def _is_decided(tracker: Tracker) -> bool:
    """Say whether no foe is left standing, or there is a party and none of it is."""
    fight, rules = tracker.fight, tracker.rules
    has_party = any(each.side == PARTY for each in fight.present)
    return not standing_against(fight, PARTY, rules) or (has_party and not standing_against(fight, FOES, rules))


def _offers(tracker: Tracker) -> list[str]:
    ending = [button("End fight", "end")] if _is_decided(tracker) else []
    return [*offered(offers(tracker.fight, tracker.rules), tracker.fight, tracker.rules), *ending]


def _warning(tracker: Tracker) -> str:
    return _HINDRANCES.get(hindrance(tracker.fight, tracker.rules), "It cannot use its weapon.")


def _no_attack(tracker: Tracker) -> str:
    fight, rules = tracker.fight, tracker.rules
    turn = fight.turn
    actor, plan = fight.fighters[turn.who], plan_of(fight.fighters[turn.who], rules)
    if not is_taken(fight, turn, rules):
        return text(f"{actor.name} cannot act.") + row(conditions(actor, fight, rules))
    if turn.is_extra:
        return ""
    if actor.has(SPELL_LOST):
        return text("Struck before it went off, so the spell is lost.", "warning")
    if power := unused_power(fight, rules):
        return powers.targeting(actor, power.key, fight, rules) + row(
            [button("Call it off", f"announce {actor.id} strike")]
        )
    if actor.power:
        return ""
    if action(plan).attacks or turn.attacks:
        lost = "Its attacks for this turn are already spent." if turn.lost else ""
        return text(lost if turn.attacks else "No attack this round.") + row([button("One more attack", "again")])
    if plan == CASTING and not actor.has(CASTING):
        return ""
    effect = [button("Targets, save and damage", view="many", kind="primary"), button("Roll to hit", "again")]
    effect += [button("Hit points", view=f"creature {actor.id}")] if plan == ITEM else []
    deed = "The spell goes off." if plan == CASTING else words.describe_action(actor, rules)
    return text(deed) + row(effect if action(plan).has_effect else [])


def _targets(tracker: Tracker, likely: set[int]) -> str:
    fight, rules = tracker.fight, tracker.rules
    turn = fight.turn
    actor = fight.fighters[turn.who]

    def target(each: Fighter) -> str:
        kind = "likely" if each.id in (fight.holders(actor.id) or [actor.last_target]) else ""
        useless = [] if can_harm(figures_of(actor, rules), each.sheet.body, rules) else ["cannot harm"]
        details = [words.hit_points(each), *useless, *_latest_condition(each, tracker)]
        return button(each.name, f"aim {each.id}", " · ".join(details), kind=kind)

    others = [each for each in fight.present if each.id != actor.id and not each.has(DEAD)]
    # The helpless are out of the fight, and never a kept target, but are still in plain view.
    shown = likely | {each.id for each in others if each.side != actor.side and why_out(each, rules) == HELPLESS}
    warning = "Hit at the same moment, so it still gets its turn." if turn.simultaneous else _warning(tracker)
    if actor.has(BERSERK):
        shown, warning = {each.id for each in others}, "It attacks whoever is nearest, friend or foe. The DM says who."
    return (
        text(warning, "warning")
        + row([_volley_button(tracker)])
        + row(
            [target(each) for each in sorted(others, key=lambda each: each.id not in likely) if each.id in shown],
            "targets",
        )
        + row(
            [
                *_power_buttons(actor, tracker),
                *weapons(actor, rules),
                *conditions(actor, fight, rules, in_turn=True),
                *_offers(tracker),
            ]
        )
        + powers.reminder(actor)
        + fold("Other targets", row([target(each) for each in others if each.id not in shown], "targets"))
    )


def _volley_button(tracker: Tracker) -> str:
    count = len(volley.attackers(tracker.fight, tracker.rules))
    has_a_foe = standing_against(tracker.fight, tracker.fight.fighters[tracker.fight.turn.who].side, tracker.rules)
    return button(f"All {count} attack", view="volley", kind="primary") if count > 1 and has_a_foe else ""


def _power_buttons(actor: Fighter, tracker: Tracker) -> list[str]:
    is_free = not (actor.spent or actor.made_announced_attack or tracker.fight.turn.is_extra)
    return powers.choices(actor, tracker.fight, tracker.rules, only_ready=True) if is_free else []


def _latest_condition(fighter: Fighter, tracker: Tracker) -> list[str]:
    return [words.condition_name(each, tracker.rules).lower() for each in fighter.conditions[-1:]]


def _dice(tracker: Tracker, asked: Throw | Decision) -> Stage:
    fight, rules = tracker.fight, tracker.rules
    attempt, owners = fight.turn.attempt, log.whose(fight)
    manoeuvre, course = attempts.MANOEUVRES[attempt.manoeuvre], attempts.course_of(fight, rules)
    target, now = fight.fighters[attempt.target], course.now
    you, foe, _ = attempts.sides(fight, rules)
    shares = possible_targets(fight, rules)
    if course.thrown or attempt.entered is not None:
        above = text(log.dice(fight, course, rules))
        below = ""
    else:
        # A punch or a hold is read from the attack die, so its damage is not entered alone.
        has_own_damage = manoeuvre.key in ON_THE_BODY and not (
            manoeuvre.unarmed or (manoeuvre.strikes and you.weapon.key == BARE_HANDS)
        )
        choices = [
            button(f"{words.manoeuvre_name(manoeuvre.key)} ▾", detail=percent(chance(now)), view="manoeuvres"),
            button("Damage only", "by_hand") * (has_own_damage and not shares),
            button("Target ▾", "aim 0"),
            _volley_button(tracker),
        ]
        if fight.turn.kind == DEFENCE:
            choices = [
                text(f"{words.manoeuvre_name(manoeuvre.key)} {percent(chance(now))}", "prompt"),
                button("Cancel", "aim 0"),
            ]
        obstacle = manoeuvre.obstacle(you, foe, rules)
        actor, warning = fight.fighters[fight.turn.who], _warning(tracker)
        warning = warning if attempt.situation.harms or can_harm(you, foe, rules) else powers.useless_blow(target)
        above = row(choices, "aimed") + text(outcomes.obstacle(obstacle, rules) if obstacle else warning, "warning")
        buttons = [*_power_buttons(actor, tracker), *offered(offers(fight, rules), fight, rules)]
        buttons += holds_a_weapon(target) if obstacle == "foe_unarmed" else []
        buttons += conditions(actor, fight, rules, in_turn=True) if warning else []
        below = row([*buttons, *circumstances(fight, rules), *modifiers(actor, rules)])
        below += powers.reminder(actor) + powers.reminder(target)
    if shares and isinstance(asked, Throw):
        faces = [f"{from_to(faces[0], faces[-1]) if faces[1:] else faces[0]} is {each.name}" for each, faces in shares]
        into = row(
            [text(f"Into a melee: {', '.join(faces)}."), button("Clear shot", "circumstance clear_shot")], "dice-bar"
        )
        return _ask_for_throw(asked, owners, tracker, above + into, below)
    if isinstance(now, Outcome):
        said = text(f"No die is needed: {outcomes.outcome_name(now.key).lower()}.", "prompt")
        return Stage(above + row([said, button("Apply", "roll_all", kind="primary")], "dice-bar"), None, below)
    later = [each for each in one_of_each(now) if (each.roll or each.terms) and each.key != "knockout"]
    working = [throws.working(each, rules, whose=owners) for each in later]
    parts = text(", ".join(log.modifiers(now.roll, rules)) if now.roll else "")
    return _ask_for_throw(now, owners, tracker, above, parts + below + _working(render_working(working, _RULE_PAGES)))


def _pending_effect(tracker: Tracker) -> Stage:
    fight, rules = tracker.fight, tracker.rules
    if isinstance(course := saves_and_powers.course_of(fight, rules), list):
        return Stage(row([button("Apply", "roll_all", kind="primary")]))
    (who, now), check = course, fight.pending.check
    owners = {YOU: f"{tracker.name(who)}'s" if who else "The"}
    working = render_working([throws.working(now, rules, whose=owners)] if now.roll else [], _RULE_PAGES)
    is_for_a_group = check == MORALE and fight.pending.targets[1:]
    about = (
        f"One throw for all the {words.group_name([fight.fighters[who]]).lower()}."
        if is_for_a_group
        else saves_and_powers.power_in_hand(fight, rules).name
    )
    steps = [button(label, f"adjust {by}") for label, by in (("Easier", 1), ("Harder", -1)) if check]
    if check == SAVE:
        steps.append(button("Against magic", "against_magic", pressed=fight.pending.magic))
    parts = text(", ".join(log.modifiers(now.roll, rules)) if now.roll else "")
    parts += text("Tap Easier or Harder for its alignment, its home or a hated foe." * (check == MORALE))
    below = parts + row([*steps, button("Cancel", "cancel")]) + _working(working)
    return _ask_for_throw(now, owners, tracker, text(about, "prompt"), below)


def _ask_for_throw(now: Throw, owners: dict[str, str], tracker: Tracker, above: str, below: str) -> Stage:
    said = capitalised(throws.prompt(now, tracker.rules, owners))
    asked = row([text(said, "prompt"), button("Roll all", "roll_all", kind="primary")], "dice-bar")
    return Stage(above + asked, throws.pad(now, said, "throw"), below)


def _working(html: str) -> str:
    return fold("The working", html and f'<div class="working">{html}</div>')
