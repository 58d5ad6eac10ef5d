"""One effect on many: the damage is thrown once, and each target saves."""

from typing import NamedTuple

from calculators.core.dice import read_dice
from calculators.game.creature import CASTING
from calculators.game.effects import Damage
from calculators.game.fight import health
from calculators.game.fight.changes import changed
from calculators.game.fight.creatures import creature_of
from calculators.game.fight.events import Blasted, Happened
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


def still_due(fight: Fight, rules: Rules) -> list[tuple[int, Throw]]:
    return throws_of(fight, rules)[len(fight.blast.thrown) :]


def carried_on(fight: Fight, rules: Rules, told: list[Happened]) -> Fight:
    """Once every die is in, it takes effect. If it is a spell, that has gone off before anyone is hurt."""
    if still_due(fight, rules):
        return fight
    caster = fight.turn.who if fight.order and fight.fighters[fight.turn.who].has(CASTING) else 0
    told.append(Blasted(fight, caster))
    suffered = fates(fight, rules)
    fight = fight.having(fight.fighters[caster].losing(CASTING)) if caster else fight
    for fate in suffered:
        fighter = health.hurt(fight.fighters[fate.who], fate.points, rules)
        fighter = health.interrupted(fighter) if fate.save and not fate.saved else fighter
        for condition in () if fate.saved or fighter.is_down else fight.blast.conditions:
            fighter = health.afflicted(fighter, condition, rules)
        fight = changed(fight, fighter, rules)
    return fight._replace(blast=Blast())


def _damage(blast: Blast) -> Damage:
    return Damage(FOE, read_dice(blast.damage or "0"), 0)
