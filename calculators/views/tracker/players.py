"""The fight as the players may see it. What they may not know is not on the page at all."""

from calculators.formats.fights import record
from calculators.formats.stored import DamagedError, Record
from calculators.game.fight.standing import why_out
from calculators.game.fight.state import PARTY
from calculators.rules.book import Rulebook, Rules
from calculators.views.render import escape
from calculators.views.tracker import words
from calculators.views.tracker.roster import badges, bar, identity, in_order, next_to_act


def spectate(book: Rulebook, stored: Record, rules: str) -> dict[str, object] | None:
    """Return the round and the HTML of the players' view, or None if the stored fight is damaged."""
    try:
        fight, notes = record.read(stored, book), record.read_notes(stored, book)
    except DamagedError:
        return None
    in_force, hidden, rows = Rules(book, fight.rules or rules), notes.hidden, []
    acting, following = fight.turn.who if fight.order else 0, next_to_act(fight, in_force)
    for fighter in [each for each, _ in in_order(fight) if each.id not in hidden]:
        if fighter.side == PARTY:
            attributes = identity(fighter)
            health = f"<span>{words.hit_points(fighter)}</span>{bar(fighter)}{badges(fighter, fight.round, in_force)}"
        else:
            attributes, state = (
                f'data-creature="{fighter.id}" data-name="{escape(fighter.name)}"',
                words.health(fighter, in_force),
            )
            health = f'<span class="state {state.split()[0]}">{state}</span>'
        attributes += ' data-acting aria-current="true"' * (fighter.id == acting) + " data-next" * (
            fighter.id == following
        )
        kind = fighter.side + " down" * bool(why_out(fighter, in_force))
        rows.append(f'<li class="{kind}" {attributes}><b>{escape(fighter.name)}</b> {health}</li>')
    now = (
        "The DM's turn" if acting in hidden else f"{fight.fighters[acting].name} acts" if acting else "What do you do?"
    )
    then = f"<span>Next: {escape(fight.fighters[following].name)}</span>" if following not in (0, *hidden) else ""
    top = f"<p><span>Round {fight.round}</span> {then}</p><h2>{escape(now)}</h2>" if rows else "<h2>No fight yet</h2>"
    top = f"<h2>{escape(notes.summary.title)}</h2>" if notes.summary.title else top
    return {"round": fight.round, "html": f'<div class="fight-card">{top}</div><ol class="seen">{"".join(rows)}</ol>'}
