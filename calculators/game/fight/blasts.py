"""One effect on many: the damage is thrown once, and each target saves."""

from typing import NamedTuple

from calculators.core.dice import read_dice
from calculators.game.effects import Damage
from calculators.game.fight import health
from calculators.game.fight.attempts import spared_if_down, wounded
from calculators.game.fight.bodies import creature_of
from calculators.game.fight.state import Blast, Fight
from calculators.game.procedure import Throw, amount
from calculators.game.rolls import FOE, YOU
from calculators.game.saves import SAVED, saving_throw
from calculators.game.terms import Term
from calculators.rules.book import Rules


class Fate(NamedTuple):
    who: int
    save: Throw | None
    face: int
    saved: bool
    points: int


def throws_of(fight: Fight, rules: Rules) -> list[tuple[int, Throw]]:
    """Every throw in order, each with the id of the one who saves, or 0 for the damage."""
    blast, damage = fight.blast, _damage(fight.blast)
    modifier = Term("blast", blast.modifier)
    saves = [
        (who, saving_throw(creature_of(fight.fighters[who], rules), blast.save, rules, modifier))
        for who in blast.targets
        if blast.save
    ]
    return [(0, amount(YOU, "damage", damage, SAVED)), *saves] if damage.dice.count else saves


def fates(fight: Fight, rules: Rules) -> list[Fate]:
    """Once every die is in."""
    blast = fight.blast
    thrown = {who: (throw, total) for (who, throw), total in zip(throws_of(fight, rules), blast.thrown, strict=True)}
    whole = _damage(blast).points_for(thrown[0][1] if 0 in thrown else 0)
    found = []
    for who in blast.targets:
        save, face = thrown.get(who, (None, 0))
        saved = save is not None and face in save.good
        found.append(Fate(who, save, face, saved, whole if not saved else whole // 2 if blast.halved else 0))
    return found


def suffered(fight: Fight, rules: Rules) -> Fight:
    for fate in fates(fight, rules):
        fight = spared_if_down(wounded(fight, fate.who, fate.points, rules), fate.who)
        for condition in fight.blast.conditions:
            if not (fate.saved or fight.fighters[fate.who].is_down):
                fight = fight.having(health.afflicted(fight.fighters[fate.who], condition))
    return health.without_broken_pins(fight._replace(blast=Blast()))


def _damage(blast: Blast) -> Damage:
    return Damage(FOE, read_dice(blast.damage or "0"), 0)
