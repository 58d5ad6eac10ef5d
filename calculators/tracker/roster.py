"""The list of everyone in the fight."""

from functools import lru_cache

from calculators.core.render import escape
from calculators.core.text import figure
from calculators.game.creature import CASTING
from calculators.game.defence import ac_against
from calculators.game.fight.actions import plan_of
from calculators.game.fight.creatures import creature_of
from calculators.game.fight.schedule import LAST, takes_a_die
from calculators.game.fight.state import DEAD, HELD, Fight, Fighter, Turn
from calculators.game.situation import Situation
from calculators.rules.book import Rulebook, Rules
from calculators.tracker import words
from calculators.tracker.markup import button
from calculators.words.terms import phase_name


def identity(fighter: Fighter) -> str:
    """The attributes by which a creature is found on the page."""
    points = "" if fighter.hit_points is None else fighter.hit_points
    states = escape(" ".join(sorted(fighter.states)))
    return (
        f'data-creature="{fighter.id}" data-name="{escape(fighter.name)}" data-hp="{points}" data-conditions="{states}"'
    )


def armour_class(fighter: Fighter, rules: Rules) -> str:
    """Against melee from the front, as things stand."""
    return f"AC {figure(ac_against(creature_of(fighter, rules), Situation(), False, rules))}"


def roster(fight: Fight, rules: Rules) -> str:
    """In the order of each one's first turn, with the dead last. The card has the `identity` of whoever acts."""
    first: dict[int, Turn] = {}
    for turn in fight.order:
        if not turn.is_extra:
            first.setdefault(turn.who, turn)
    waiting = {turn.who for turn in fight.order[fight.at :]}
    listed = [fight.fighters[who] for who in first] + [each for each in fight.present if each.id not in first]
    acting = fight.turn.who if fight.order else 0
    rows = []
    for fighter in sorted(listed, key=lambda each: each.has(DEAD)):
        if not fighter.away:
            done = fighter.is_down or (bool(fight.order) and fighter.id not in waiting)
            known, summary = _drawn(fighter, fight.round, bool(fight.order), rules.book, rules.set)
            marks = 'aria-current="true"' if fighter.id == acting else known
            lead = _when(first.get(fighter.id), rules) if fight.order else _die(fighter, rules)
            kind = f"{fighter.camp}{' done' if done else ''}"
            rows.append(f'<li class="{kind}" {marks}>{lead}{summary}</li>')
    return f'<ol class="order">{"".join(rows)}</ol>' if rows else ""


def _when(turn: Turn | None, rules: Rules) -> str:
    if not turn or turn.kind == HELD:
        return f'<span class="when"><small>{"Held" if turn else "–"}</small></span>'
    if turn.when[0] >= LAST:
        return '<span class="when"><small>Last</small></span>'
    phase = f"<small>{phase_name(turn.when[0], rules)}</small>" if rules.tactics else ""
    return f'<span class="when">{phase}{figure(turn.when[1])}</span>'


def _die(fighter: Fighter, rules: Rules) -> str:
    if fighter.is_down or (not takes_a_die(fighter, rules)):
        return _when(None, rules)
    face = str(fighter.die or f"d{rules.number('classic.initiative.die')}")
    return button(face, kind="when", view=f"die {fighter.id}")


@lru_cache(maxsize=256)
def _drawn(fighter: Fighter, this_round: int, rolled: bool, book: Rulebook, rule_set: str) -> tuple[str, str]:
    return identity(fighter), _summary(fighter, this_round, rolled, Rules(book, rule_set))


def _summary(fighter: Fighter, this_round: int, rolled: bool, rules: Rules) -> str:
    notes = [words.badge(fighter, each, this_round, rules) for each in fighter.conditions]
    plan = plan_of(fighter, rules)
    if plan != "strike" and not (fighter.is_down or fighter.has(plan) or (rolled and plan == CASTING)):
        notes.insert(0, words.plan_name(fighter, rules))
    if fighter.temporary:
        notes.append(f"{fighter.temporary} temporary")
    if not fighter.is_down:
        notes.insert(0, armour_class(fighter, rules))
    return (
        f'<button type="button" data-view="creature {fighter.id}" style="--left:{fighter.share_left:.0%}">'
        f"<b>{escape(fighter.name)}</b> <span>{words.hit_points(fighter)}</span> "
        f"<small>{escape(' · '.join(notes))}</small></button>"
    )
