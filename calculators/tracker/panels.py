"""What opens in place of the turn: one creature, the manoeuvres, an effect on many, and the rest of the tools."""

from calculators.core.render import escape
from calculators.core.text import percent
from calculators.game.creature import CASTING
from calculators.game.fight import attempts
from calculators.game.fight.order import plan_of, plans
from calculators.game.fight.rounds import initiative_die, sharing_a_die
from calculators.game.fight.state import DEAD, PARTY, Fighter
from calculators.game.initiative import A_ROUND
from calculators.game.manoeuvres.catalogue import ATTACKS, DEFENCES
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Outcome, Throw, chance
from calculators.game.rolls import YOU
from calculators.tracker import controls, forms, words
from calculators.tracker.markup import button, entry, fold, form, heading, numbers, radios, row, text, tick
from calculators.tracker.roster import armour_class
from calculators.tracker.stage import Stage
from calculators.tracker.table import Table
from calculators.words import outcomes, throws
from calculators.words.effects import effect_of

_CASTING_TIMES = range(1, A_ROUND + 1)
_USUAL_DICE = ("3d6", "4d6", "5d6", "6d6", "7d6", "8d6", "10d6")
_CHANGES = {"damage": "Damage", "heal": "Heal", "temporary": "Temporary", "set": "Set to"}


def panel(table: Table) -> Stage | None:
    """None if no panel is open, or if what it was about has gone."""
    fight = table.fight
    match table.view.split():
        case ["creature" | "die" as kind, who] if (fighter := fight.fighters.get(int(who))) and not fighter.away:
            return _die(table, fighter) if kind == "die" else Stage(_creature(table, fighter))
        case ["ways"] if fight.order and fight.turn.attempt.target and attempts.is_open(fight):
            return Stage(_ways(table))
        case ["blast"]:
            return Stage(_blast(table))
        case ["more"]:
            return Stage(_more(table))
        case ["join"]:
            return Stage(_titled("Who joins", "Done"))
    return None


def _titled(title: str, leave: str = "Close") -> str:
    return row([f"<h2>{escape(title)}</h2>", button(leave, view="")], "title-bar")


def _die(table: Table, fighter: Fighter) -> Stage:
    rules = table.rules
    others = len(sharing_a_die(table.fight, fighter, rules)) - 1
    name = words.CAMPS[fighter.camp] if rules.tactics else fighter.name + (f" and {others} more" if others else "")
    due = Throw(YOU, "initiative", initiative_die(rules), lambda _: Outcome("", True))
    return Stage(_titled(f"Initiative: {name}"), throws.pad(due, "", f"die {fighter.id}"))


def _creature(table: Table, fighter: Fighter) -> str:
    fight, rules, who = table.fight, table.rules, fighter.id
    change = f"hit_points {who}"
    points = form(change, radios("how", _CHANGES, "damage" if fighter.full else "set") + numbers(change, forms.POINTS))
    afflict = form(f"afflict {who}", controls.condition_fields(rules) + row([button("Give it", f"afflict {who}")]))
    gear = row([*controls.weapons(fighter, rules), *controls.holds_a_weapon(fighter), *controls.modifiers(fighter)])
    plan = _plans(table, fighter) + gear
    other_side = "Make it a foe" if fighter.camp == PARTY else "Make it an ally"
    return (
        _titled(f"{fighter.name}: {words.hit_points(fighter)}, {armour_class(fighter, rules)}")
        + text(fighter.card.get("notes", ""))
        + row(controls.conditions(fighter, fight, rules))
        + (
            points + _order(table, fighter) + fold("Action and weapon", plan)
            if fight.order or not fighter.can_act
            else plan + fold("Hit points", points)
        )
        + fold("A condition", afflict)
        + row([button(other_side, f"change_sides {who}"), button("Leave the fight", f"leave {who}")])
    )


def _plans(table: Table, fighter: Fighter) -> str:
    rules, now = table.rules, plan_of(fighter, table.rules)
    others = [
        button(
            words.plan_name(fighter._replace(plan=plan), rules), f"announce {fighter.id} {plan}", pressed=plan == now
        )
        for plan in plans(rules)
        if plan != CASTING
    ]
    times = [
        button(
            str(time), f"announce {fighter.id} {CASTING} {time}", pressed=(now, fighter.casting_time) == (CASTING, time)
        )
        for time in _CASTING_TIMES
    ]
    return row(others) + heading(f"A spell: its casting time ({A_ROUND} is a round)") + row(times, "times")


def _order(table: Table, fighter: Fighter) -> str:
    fight, who = table.fight, fighter.id
    if not (fight.order and fighter.can_act):
        return ""
    allowed = attempts.free_attacks_allowed(fight, who, table.rules)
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


def _ways(table: Table) -> str:
    fight, rules = table.fight, table.rules
    turn = fight.turn
    actor, target = fight.fighters[turn.who], fight.fighters[turn.attempt.target]
    you, foe, situation = attempts.sides(fight, rules)
    announced, unannounced = plan_of(actor, rules), plans(rules)[1:]
    possible, doubtful = [], []
    for way in [*([attempts.BREAK_FREE] if actor.holder == target.id else []), *ATTACKS]:
        if not way.exists(rules) or isinstance(tried := way.attempt(you, foe, situation, rules), Outcome):
            continue
        label, do = f"{words.WAYS[way.key]} {percent(chance(tried))}", f"way {way.key}"
        if obstacle := way.obstacle(you, foe, rules):
            doubtful.append(button(label, do, outcomes.obstacle(obstacle, rules), way.key == turn.attempt.way))
        else:
            late = "Not announced" if way.key in unannounced and way.key != announced else ""
            possible.append(button(label, do, late, pressed=way.key == turn.attempt.way))

    def answer(way: Manoeuvre) -> str:
        odds = chance(attempts.procedure_of(attempts.answered(fight, way.key, rules), rules))
        return button(f"{words.WAYS[way.key]} {percent(odds)}", f"answer {way.key}", effect_of(way, rules, foe))

    answers = [
        answer(way) for way in DEFENCES if way.exists(rules) and target.can_act and not way.obstacle(foe, you, rules)
    ]
    spare = any(fight.order[place].has_attacks_left for place in fight.turns_to_come(target.id))
    cost = "at the cost of an attack" if spare else "though it has no attack left"
    return (
        _titled("How?")
        + row(possible, "ways")
        + (heading(f"{target.name} meets the blow, {cost}") + row(answers, "ways") if answers else "")
        + fold("Not with this gear", row(doubtful, "ways"))
    )


def _blast(table: Table) -> str:
    rules = table.rules
    living = sorted([each for each in table.fight.present if not each.has(DEAD)], key=lambda each: each.camp == PARTY)
    camps = [button(f"All {name.lower()}", ticks=camp) for camp, name in reversed(words.CAMPS.items())]
    fields = (
        row([*(tick(f"target_{each.id}", each.name, group=each.camp) for each in living), *camps])
        + heading("Save")
        + radios("save", {**rules.book.names("save"), "": "None"}, "reflex")
        + row([button(dice, fills=f"damage {dice}") for dice in _USUAL_DICE], "times")
        + row([entry(forms.DAMAGE, "Dice or total"), button("Go", "blast", kind="primary")], "entries")
        + radios("saved", {"half": "A save halves it", "none": "A save stops it"}, "half")
        + row([entry(forms.SAVE_MODIFIER, "0")], "entries")
        + heading("On those who do not save")
        + controls.condition_fields(rules)
    )
    return _titled("Many at once") + form("blast", fields)


def _more(table: Table) -> str:
    fight, rules = table.fight, table.rules
    tools = [button("Many at once", view="blast"), button("Who joins", view="join")]
    tools += [
        button("End fight", "end"),
        *([] if fight.rules else [button("Rest", "rest")]),
        button("Export", own="export"),
    ]
    html = _titled("More") + row(tools, "ways")
    if not rules.tactics:
        html += row([button("Like foes share their initiative", "share", pressed=fight.shared)])
    for family, now in (("light", fight.light), ("weather", fight.weather)):
        names = rules.book.names(family).items()
        html += heading(family.capitalize()) + row(
            [button(name, f"scene {family} {key}", pressed=key == now) for key, name in names]
        )
    return html
