"""What the screen remembers beside the fight. No rule reads it. Like the fight's, these names are the stored format."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calculators.game.fight import events
from calculators.game.fight.state import FOES, WEAK, Fight
from calculators.game.frozen import FrozenDict
from calculators.game.powers import SPELLS


class Tally(NamedTuple):
    dealt: int = 0
    taken: int = 0
    spells: tuple[str, ...] = ()


class Die(NamedTuple):
    key: str = ""
    """A key that says whose die it is, in which attack, and what it is for."""
    name: str = ""
    total: int = 0
    dice: int = 1
    sides: int = 1


class Blow(NamedTuple):
    aim: str = ""
    result: str = ""
    hit: bool = False
    faces: tuple[Die, ...] = ()


class Volley(NamedTuple):
    """The attacks of a group, if they were the last step."""

    targets: tuple[int, ...] = ()
    blows: tuple[Blow, ...] = ()
    range: str = ""
    """The range that was chosen for them all, if one was."""


class Participant(NamedTuple):
    name: str = ""
    side: str = FOES
    tally: Tally = Tally()


class Summary(NamedTuple):
    """The summary of the fight that has ended, which is kept until the next is made ready."""

    title: str = ""
    lines: tuple[str, ...] = ()
    shares: tuple[Participant, ...] = ()
    xp: int = 0


class Notes(NamedTuple):
    tallies: Mapping[int, Tally] = FrozenDict()
    hidden: tuple[int, ...] = ()
    """Those whom the players' view leaves out."""
    hides_arrivals: bool = False
    volley: Volley = Volley()
    summary: Summary = Summary()


def tallied(tallies: Mapping[int, Tally], happened: Sequence[events.Happened], fight: Fight) -> Mapping[int, Tally]:
    """Return the tallies with the wounds and spells of one event added.

    Damage that the DM enters on a creature is dealt by nobody.
    """
    if not any(each.side == FOES for each in fight.fighters.values()):
        return tallies
    dealer, found = 0, dict(tallies)
    for each in happened:
        if isinstance(each, events.Attempted | events.EffectResolved):
            dealer = dealer or (each.caster if isinstance(each, events.EffectResolved) else each.fight.turn.who)
        for was, now in each.each if isinstance(each, events.Changed) else ():
            lost = max(now.wounds + now.temporary - was.wounds - was.temporary, 0) * (
                was.full_hit_points == now.full_hit_points
            )
            names = {
                power.key: power.name for power in now.sheet.powers if power.source in SPELLS and not now.has(WEAK)
            }
            if (spells := [names[key] for key in now.used[len(was.used) :] if key in names]) or lost:
                own = found.get(now.id, Tally())
                found[now.id] = own._replace(taken=own.taken + lost, spells=(*own.spells, *spells))
            if lost and dealer not in (0, now.id):
                own = found.get(dealer, Tally())
                found[dealer] = own._replace(dealt=own.dealt + lost)
    return found
