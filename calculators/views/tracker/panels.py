"""What opens in place of the turn: one creature, the manoeuvres, an effect on many, and the rest of the tools."""

from calculators.game.creature import CASTING, SURPRISED
from calculators.game.fight import attempts
from calculators.game.fight.actions import ITEM, POWER, plan_of, plans
from calculators.game.fight.creatures import can_act, figures_of
from calculators.game.fight.events import Announce, ChooseManoeuvre, Defend
from calculators.game.fight.morale import checking
from calculators.game.fight.objections import objection
from calculators.game.fight.offers import offers
from calculators.game.fight.rounds import initiative_throw, sharing_a_die
from calculators.game.fight.schedule import has_a_casting_time
from calculators.game.fight.state import DEAD, PARTY, Fighter
from calculators.game.fight.turns import defending, free_attacks_allowed
from calculators.game.fight.uses import actions_of
from calculators.game.initiative import A_ROUND
from calculators.game.manoeuvres.catalogue import DEFENCES, ON_THE_BODY
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.procedure import Throw, chance
from calculators.game.saves import own_save
from calculators.text import figure, percent
from calculators.views.render import escape
from calculators.views.tracker import controls, forms, powers, volley, words
from calculators.views.tracker.markup import button, entry, fold, form, heading, menu, numbers, radios, row, text, tick
from calculators.views.tracker.roster import armour_class
from calculators.views.tracker.stage import Stage
from calculators.views.tracker.taps import tap_of
from calculators.views.tracker.tracker import Tracker
from calculators.views.words import throws

_CASTING_TIMES = range(1, A_ROUND + 1)
_USUAL_DICE = ("3d6", "4d6", "5d6", "6d6", "7d6", "8d6", "10d6")
_CHANGES = {"damage": "Damage", "heal": "Heal", "temporary": "Temporary", "set": "Set to", "maximum": "Max"}


def panel(tracker: Tracker) -> Stage | None:
    """Return the open panel, or None if none is open or what it was about has gone."""
    fight = tracker.fight
    match tracker.view.split():
        case ["creature" | "die" as kind, who] if (fighter := fight.fighters.get(int(who))) and not fighter.away:
            return _die(tracker, fighter) if kind == "die" else Stage(_creature(tracker, fighter))
        case ["together", who] if (fighter := fight.fighters.get(int(who))) and not fight.order:
            return Stage(_together(tracker, fighter))
        case ["power", who, key] if (user := fight.fighters.get(int(who))) and _has_power(user, key, tracker):
            return Stage(_title_bar(user.name, "Cancel") + powers.targeting(user, key, fight, tracker.rules))
        case ["manoeuvres"] if attempts.is_aimed(fight, tracker.rules):
            return Stage(_manoeuvres(tracker))
        case ["volley"] if group := volley.attackers(fight, tracker.rules):
            return Stage(
                _title_bar(f"{words.group_name(group)} attack", "Cancel") + volley.target_form(fight, tracker.rules)
            )
        case ["fix", key]:
            return _correction(tracker, key)
        case ["forecast"]:
            return Stage(_title_bar("Who wins?"))
        case ["surprise"]:
            return Stage(_surprise(tracker))
        case ["many"]:
            return Stage(_many_at_once(tracker))
        case ["more"]:
            return Stage(_more(tracker))
        case ["join"]:
            return Stage(_title_bar("Who joins", "Done") + _joining_buttons(tracker))
    return None


def _has_power(user: Fighter, key: str, tracker: Tracker) -> bool:
    return any(each.key == key for each in actions_of(user, tracker.fight, tracker.rules))


def _title_bar(title: str, leave: str = "Close") -> str:
    return row([f"<h2>{escape(title)}</h2>", button(leave, view="")], "title-bar")


def _joining_buttons(tracker: Tracker) -> str:
    """Return the switch by which foes join hidden, and a button to bring back each creature that has left.

    A saved member of the party gets none, since it is already listed among the saved cards.
    """
    gone = [each for each in tracker.fight.fighters.values() if each.away and not (each.source and each.side == PARTY)]
    hiding = button("Foes join hidden", "hide_arrivals", pressed=tracker.notes.hides_arrivals) * bool(
        tracker.fight.present
    )
    return row(
        [hiding, *(button(f"Bring back {each.name}", f"back {each.id}", words.hit_points(each)) for each in gone)]
    )


def _die(tracker: Tracker, fighter: Fighter) -> Stage:
    rules = tracker.rules
    others = len(sharing_a_die(tracker.fight, fighter, rules)) - 1
    name = words.SIDE_NAMES[fighter.side] if rules.tactics else fighter.name + (f" and {others} more" if others else "")
    due = initiative_throw(rules.book)
    return Stage(_title_bar(f"Initiative: {name}"), throws.pad(due, "", f"die {fighter.id}"))


def _correction(tracker: Tracker, key: str) -> Stage | None:
    for blow in tracker.notes.volley.blows:
        for die in blow.faces:
            if die.key == key:
                pad = throws.pad(initiative_throw(tracker.rules.book), "", f"correct {key}")
                title = _title_bar(f"{blow.aim}: {die.name}, now {die.total}", "Cancel")
                return Stage(title, pad._replace(dice=die.dice, sides=die.sides))
    return None


def _surprise(tracker: Tracker) -> str:
    caught = {each.side for each in tracker.fight.present if each.has(SURPRISED)}
    sides = [
        button(f"{name} surprised", f"surprise {side}", pressed=side in caught)
        for side, name in words.SIDE_NAMES.items()
    ]
    dice = row([entry(each, "Roll it for me") for each in forms.SURPRISE_DICE], "entries")
    about = text("Type a real die with any modifier of your own. Each creature's Dexterity is added for you.")
    roll = form("surprise", row([button("Roll surprise", "surprise", kind="primary")]) + dice + about)
    return _title_bar("Surprise") + roll + row(sides)


def _together(tracker: Tracker, fighter: Fighter) -> str:
    """Return the actions and weapons of a group, each of which a tap gives to all of it."""
    gear = row(controls.weapons(fighter, tracker.rules, prefix="all "))
    return _title_bar(f"{words.group_name([fighter])}: all together") + gear + _plans(tracker, fighter, "all ")


def _creature(tracker: Tracker, fighter: Fighter) -> str:
    fight, rules, who = tracker.fight, tracker.rules, fighter.id
    change = f"hit_points {who}"
    kinds = _CHANGES | ({"burning": "Fire or acid"} if fighter.sheet.body.regeneration else {})
    points = form(
        change, radios("how", kinds, "damage" if fighter.max_hit_points else "set") + numbers(change, forms.POINTS)
    )
    afflict = form(f"afflict {who}", controls.condition_fields(rules) + row([button("Give it", f"afflict {who}")]))
    gear = row(
        [
            *controls.weapons(fighter, rules, bare=True),
            *controls.holds_a_weapon(fighter),
            *controls.modifiers(fighter, tracker.rules),
        ]
    )
    plan = _plans(tracker, fighter) + gear
    creature = figures_of(fighter, rules)
    saves = [
        button(name, f"save {who} {key}", figure(own_save(creature, key, rules).need or 0))
        for key, name in rules.book.names("save").items()
    ]
    endings = [button("Check its group's morale", f"morale {who}")] * bool(checking(fight, fighter, rules))
    endings += [button("Finish off", f"finish {who}")] * (fighter.is_down and not fighter.has(DEAD))
    endings += [button("Hidden from players", f"hide {who}", pressed=who in tracker.notes.hidden)] * (
        fighter.side != PARTY or who in tracker.notes.hidden
    )
    other_side = "Make it a foe" if fighter.side == PARTY else "Make it an ally"
    return (
        _title_bar(f"{fighter.name}: {words.hit_points(fighter)}, {armour_class(fighter, rules)}")
        + text(fighter.card.get("notes", ""))
        + row(controls.conditions(fighter, fight, rules))
        + row(powers.choices(fighter, fight, rules) if can_act(fighter, rules) else [])
        + row(saves, "saves")
        + (
            points + _turn_order_buttons(tracker, fighter) + fold("Action and weapon", plan)
            if fight.order or not can_act(fighter, rules)
            else plan + fold("Hit points", points)
        )
        + fold("A condition", afflict)
        + controls.kinds(fighter, rules)
        + row([*endings, button(other_side, f"change_sides {who}"), button("Leave the fight", f"leave {who}")])
    )


def _plans(tracker: Tracker, fighter: Fighter, prefix: str = "") -> str:
    rules, now = tracker.rules, (plan_of(fighter, tracker.rules), fighter.casting_time, fighter.item)

    def announce(plan: str, time: int = 0, item: str = "", label: str = "") -> str:
        name = label or words.plan_name(fighter._replace(plan=plan, item=item, power=""), rules)
        is_chosen = (plan, time, item) == now and not fighter.power
        return button(name, prefix + tap_of(Announce(fighter.id, plan, time, item)), pressed=is_chosen)

    def times(plan: str, item: str = "") -> str:
        return row([announce(plan, time, item, str(time)) for time in _CASTING_TIMES], "times")

    items = list(rules.book.names("magical_item"))
    timed = [] if rules.tactics else [each for each in items if has_a_casting_time(each, rules)]
    using = row([announce(ITEM, item=each) for each in items if each not in timed])
    using += "".join(
        heading(f"{rules.name('magical_item', each)}: its casting time") + times(ITEM, each) for each in timed
    )
    return (
        row([announce(plan) for plan in plans(rules) if plan not in (CASTING, ITEM, POWER)])
        + heading(f"A spell: its casting time ({A_ROUND} is a round)")
        + times(CASTING)
        + fold("A potion or magical item", using)
    )


def _turn_order_buttons(tracker: Tracker, fighter: Fighter) -> str:
    fight, who = tracker.fight, fighter.id
    if not (fight.order and can_act(fighter, tracker.rules)):
        return ""
    allowed = free_attacks_allowed(fighter, tracker.rules)
    used = "" if allowed is None else f"{len(fighter.free_attacks)} of {allowed} used"
    moves = [("Act now", ""), ("Sooner", " -1"), ("Later", " 1")] if fight.turns_to_come(who) else []
    die = button("Initiative", detail=str(fighter.die), view=f"die {who}")
    return row(
        [
            button("Free attack", f"free_attack {who}", used),
            die,
            *(button(label, f"move {who}{by}") for label, by in moves),
        ]
    )


def _manoeuvres(tracker: Tracker) -> str:
    fight, rules = tracker.fight, tracker.rules
    turn = fight.turn
    target = fight.fighters[turn.attempt.target]
    possible, doubtful = list[str](), list[str]()
    for manoeuvre in [*([BREAK_FREE] if turn.who in target.holds else []), *ON_THE_BODY.values()]:
        tried = (
            attempts.procedure_of(fight.with_attempt(fight.turn.attempt._replace(manoeuvre=manoeuvre.key)), rules)
            if manoeuvre.exists(rules)
            else None
        )
        if isinstance(tried, Throw):
            reason = objection(fight, ChooseManoeuvre(manoeuvre.key), rules)
            is_late = reason and reason.key == "not_announced"
            note = "Not announced" if is_late else words.refusal(reason, rules) if reason else ""
            label = f"{words.manoeuvre_name(manoeuvre.key)} {percent(chance(tried))}"
            group = doubtful if reason and not is_late else possible
            group.append(button(label, f"manoeuvre {manoeuvre.key}", note, manoeuvre.key == turn.attempt.manoeuvre))

    def defence(event: Defend) -> str:
        odds = chance(attempts.procedure_of(defending(fight, event.who, event.manoeuvre, rules), rules))
        reason = objection(fight, event, rules)
        label = f"{words.manoeuvre_name(event.manoeuvre)} {percent(odds)}"
        if reason:
            return button(label, f"overrule {tap_of(event)}", words.refusal(reason, rules))
        return button(label, tap_of(event), f"by {tracker.name(event.who)}")

    allowed = [each for each in offers(fight, rules) if isinstance(each, Defend)]
    usual = [
        Defend(target.id, manoeuvre.key) for manoeuvre in DEFENCES if manoeuvre.exists(rules) and can_act(target, rules)
    ]
    return (
        _title_bar("How?")
        + row(possible, "manoeuvres")
        + (heading("Defend, at the cost of an attack") + row(map(defence, allowed), "manoeuvres") if allowed else "")
        + fold("Not with this gear", row(doubtful, "manoeuvres"))
        + fold("Defend against the rules", row([defence(each) for each in usual if each not in allowed], "manoeuvres"))
    )


def _many_at_once(tracker: Tracker) -> str:
    rules = tracker.rules
    living = sorted([each for each in tracker.fight.present if not each.has(DEAD)], key=lambda each: each.side == PARTY)
    sides = [button(f"All {name.lower()}", ticks=side) for side, name in reversed(words.SIDE_NAMES.items())]
    fields = (
        row([*(tick(f"target_{each.id}", each.name, group=each.side) for each in living), *sides])
        + heading("Save")
        + radios("save", {**rules.book.names("save"), "": "None"}, "reflex")
        + row([button(dice, fills=f"damage {dice}") for dice in _USUAL_DICE], "times")
        + row([entry(forms.DAMAGE, "Dice or total"), button("Go", "many", kind="primary")], "entries")
        + radios("saved", {"half": "A save halves it", "none": "A save stops it"}, "half")
        + row(
            [entry(forms.SAVE_MODIFIER, "0"), menu("kind", "Kind", {"": "Any", **rules.book.names("element")})],
            "entries",
        )
        + row([tick("magic", "Magic resistance counts")])
        + heading("On those who do not save")
        + controls.condition_fields(rules)
    )
    return _title_bar("Many at once") + form("many", fields)


def _more(tracker: Tracker) -> str:
    fight, rules = tracker.fight, tracker.rules
    tools = [button("Many at once", view="many"), button("Who joins", view="join")]
    tools += [
        *([button("Who wins?", view="forecast")] if fight.present else []),
        *([button("End fight", "end")] if fight.present else []),
        *(controls.rests() if fight.present and not fight.rules else []),
        '<a href="?view=players" target="_blank">Players\' view</a>',
        button("Export", own="export"),
        button("Redo", own="redo"),
        '<a href="../manual/fight/">How to run a fight</a>',
    ]
    html = _title_bar("More") + row(tools, "manoeuvres")
    if not rules.tactics:
        html += row([button("Like foes share their initiative", "share", pressed=fight.shared)])
    for family, now in (("light", fight.light), ("weather", fight.weather)):
        names = rules.book.names(family).items()
        html += heading(family.capitalize()) + row(
            [button(name, f"scene {family} {key}", pressed=key == now) for key, name in names]
        )
    return html
