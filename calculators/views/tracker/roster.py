"""The list of everyone in the fight, with their health. Foes of one kind are grouped in one row."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from calculators.game.creature import CASTING
from calculators.game.defence import ac_against
from calculators.game.fight.actions import plan_of
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.rounds import is_taken
from calculators.game.fight.schedule import LAST, takes_a_die
from calculators.game.fight.standing import is_out
from calculators.game.fight.state import DEAD, FOES, HELD, Fight, Fighter, Turn
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook, Rules
from calculators.text import figure
from calculators.views.render import escape
from calculators.views.tracker import words
from calculators.views.tracker.markup import badge, button
from calculators.views.words.terms import phase_name


def identity(fighter: Fighter) -> str:
    """Return the HTML attributes by which a creature is found on the page."""
    points = "" if fighter.hit_points is None else fighter.hit_points
    states = escape(" ".join(sorted(fighter.states)))
    return (
        f'data-creature="{fighter.id}" data-name="{escape(fighter.name)}" data-hp="{points}" data-conditions="{states}"'
    )


def armour_class(fighter: Fighter, rules: Rules) -> str:
    """Write the fighter's present AC against melee from the front, such as `AC 5`."""
    return f"AC {figure(ac_against(figures_of(fighter, rules), Situation(), False, rules))}"


def bar(fighter: Fighter) -> str:
    fraction = fighter.fraction_left if fighter.max_hit_points else 1
    kind = "" if fraction > 2 / 3 else " hurt" if fraction > 1 / 3 else " badly"
    return f'<span class="bar{kind}" style="--left:{fraction:.0%}"></span>'


def badges(fighter: Fighter, this_round: int, rules: Rules) -> str:
    return "".join([badge(*words.brief_badge(fighter, each, this_round, rules)) for each in fighter.conditions])


def next_to_act(fight: Fight, rules: Rules) -> int:
    """Return the id of whoever acts next, or 0 if the round has nobody left."""
    return next((turn.who for turn in fight.order[fight.at + 1 :] if is_taken(fight, turn, rules)), 0)


def in_order(fight: Fight) -> list[tuple[Fighter, Turn | None]]:
    """Return the fighters in order of play, each with its first turn, and the dead last."""
    first: dict[int, Turn] = {}
    for turn in fight.order:
        if not turn.is_extra:
            first.setdefault(turn.who, turn)
    listed = [fight.fighters[who] for who in first] + [each for each in fight.present if each.id not in first]
    return [(each, first.get(each.id)) for each in sorted(listed, key=lambda each: each.has(DEAD)) if not each.away]


def roster(fight: Fight, rules: Rules, opened: str, struck: Collection[int], hidden: Collection[int]) -> str:
    """Return the HTML of the list of fighters.

    `opened` is the view that is open, and `struck` holds those whom the last tap wounded. The one who acts has its
    `identity` attributes on the card at the head of the screen, and not here.
    """
    acting, following = fight.turn.who if fight.order else 0, next_to_act(fight, rules)
    rolled, groups = bool(fight.order), dict[int, list[tuple[Fighter, Turn | None]]]()
    for fighter, turn in in_order(fight):
        is_one_of_many = fighter.side == FOES and (rolled or fight.shared or rules.tactics)
        groups.setdefault(-fighter.group_id if is_one_of_many else fighter.id, []).append((fighter, turn))

    def marks(fighter: Fighter, attributes: str, kind: str) -> str:
        kind += " down" * fighter.is_down + " struck" * (fighter.id in struck) + " unseen" * (fighter.id in hidden)
        found = 'aria-current="true"' if fighter.id == acting else attributes + " data-next" * (fighter.id == following)
        return f'class="{kind}" {found}'

    def first_cell(fighter: Fighter, turn: Turn | None) -> str:
        return _when(turn, rules) if rolled else _die(fighter, rules)

    rows = []
    for key, members in groups.items():
        view, is_open = f"group {-key}", not members[1:] or opened == f"group {-key}"
        drawn = {each.id: _fighter_markup(each, fight.round, rolled, rules.book, rules.set) for each, _ in members}
        if members[1:]:
            group = sorted([each for each, _ in members], key=lambda each: each.id)
            pips = [f"<span {marks(each, drawn[each.id][0], 'pip')}>{drawn[each.id][2]}</span>" for each in group]
            up = [each for each in group if not is_out(each, rules)]
            shown = _group_badges(group, fight.round, rules)
            rows.append(
                f'<li class="foe many{" down" * (not up)}">{first_cell(*members[0])}'
                f'<button type="button" data-view="{view}" aria-expanded="{str(is_open).lower()}">'
                f"<span><b>{escape(words.group_name(group))}</b> {len(up)} of {len(group)} {shown}</span>"
                f'<span class="pips">{"" if is_open else "".join(pips)}</span></button></li>'
            )
            if is_open and not rolled and up[1:]:
                together = button(f"All {len(up)}", detail="announce together", view=f"together {up[0].id}")
                rows.append(f'<li class="foe">{together}</li>')
        for fighter, turn in members if is_open else ():
            attributes, tile, _ = drawn[fighter.id]
            rows.append(f"<li {marks(fighter, attributes, fighter.side)}>{first_cell(fighter, turn)}{tile}</li>")
    return f'<ol class="order{" rolled" * rolled}">{"".join(rows)}</ol>' if rows else ""


def _group_badges(group: list[Fighter], this_round: int, rules: Rules) -> str:
    """Return a badge for each condition in a group, with how many have it unless all who are up do."""
    up = [each for each in group if not each.is_down]
    counts = Counter(
        [one for each in up for one in {words.brief_badge(each, one, this_round, rules): 0 for one in each.conditions}]
    )
    return "".join(
        [
            badge(icon, name if count == len(up) else f"{count} {name.lower()}", left)
            for (icon, name, left), count in counts.items()
        ]
    )


def _when(turn: Turn | None, rules: Rules) -> str:
    if not turn or turn.kind == HELD:
        return f'<span class="when">{"Held" if turn else "–"}</span>'
    if turn.when.stage >= LAST:
        return '<span class="when">Last</span>'
    return (
        f'<span class="when">{phase_name(turn.when.stage, rules) if rules.tactics else figure(turn.when.roll)}</span>'
    )


def _die(fighter: Fighter, rules: Rules) -> str:
    if fighter.is_down or (not takes_a_die(fighter, rules)):
        return _when(None, rules)
    face = str(fighter.die or f"d{rules.number('classic.initiative.die')}")
    name = escape(f"{face}, initiative")
    return f'<button type="button" class="when" data-view="die {fighter.id}" aria-label="{name}">{face}</button>'


@lru_cache(maxsize=256)
def _fighter_markup(
    fighter: Fighter, this_round: int, rolled: bool, book: Rulebook, rule_set: str
) -> tuple[str, str, str]:
    """Return a fighter's identity attributes, its tile, and the pip that stands for it in its group's row."""
    rules = Rules(book, rule_set)
    notes, plan = badges(fighter, this_round, rules), plan_of(fighter, rules)
    if plan != "strike" and not (fighter.is_down or fighter.has(plan) or (rolled and plan == CASTING)):
        notes = badge("»", words.plan_name(fighter, rules)) + notes
    notes += badge("~", f"{fighter.temporary} temporary") if fighter.temporary else ""
    facts = words.hit_points(fighter) + ("" if fighter.is_down else f" <small>{armour_class(fighter, rules)}</small>")
    tile = (
        f'<button type="button" data-view="creature {fighter.id}">'
        f"<b>{escape(fighter.name)}</b> <span>{facts}</span>{bar(fighter)}{notes}</button>"
    )
    last_word = fighter.name.rpartition(" ")[2]
    number = "✕" if fighter.is_down else last_word if last_word.isdecimal() else "1"
    return identity(fighter), tile, escape(number) + "•" * bool(notes and not fighter.is_down) + bar(fighter)
