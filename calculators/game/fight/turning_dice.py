"""The dice of an attempt to turn undead."""

from calculators.game.conditions import Condition
from calculators.game.dice import read_dice
from calculators.game.fight.creatures import sheet_of
from calculators.game.fight.events import TargetResult
from calculators.game.fight.state import CHARMED, DEAD, TURNED, Fight
from calculators.game.fight.throwing import IMMUNE, UNREACHED, DueThrow, Throwing, throw_total
from calculators.game.kinds import EVIL, hit_dice
from calculators.game.procedure import Outcome, Step, Throw
from calculators.game.sheet import turning_level
from calculators.game.turning import DESTROYS_MORE, row_of_undead, turning
from calculators.game.turning import TURNED as GIVES_WAY
from calculators.rules.book import Rules


def turning_throws(fight: Fight, rules: Rules) -> Throwing[list[TargetResult]]:
    """Yield each throw for turning undead, and return the result for each target.

    One d20 serves for every kind of undead. Those with the fewest Hit Dice are affected first. An evil priest commands
    them instead.
    """
    priest = fight.fighters[fight.pending.by]
    undead = sorted(
        [each for who in fight.pending.targets if (each := fight.fighters[who]).sheet.undead],
        key=lambda each: hit_dice(each.sheet.body),
    )
    rows = {each.id: row_of_undead(each.sheet.undead, each.sheet.body, rules) for each in undead}
    tries = {row: turning(turning_level(sheet_of(priest, rules), rules), row, rules) for row in rows.values()}
    rolled = [each for each in tries.values() if isinstance(each, Throw)]
    face = (yield DueThrow(priest.id, max(rolled, key=lambda each: len(each.good)))) if rolled else 0
    ends = {row: each.then(face) if isinstance(each, Throw) else each for row, each in tries.items()}
    turnable = [each for each in undead if isinstance(end := ends[rows[each.id]], Outcome) and end.success]
    dice = {key: read_dice(rules.text(f"published.turning.{key}")) for key in ("number", "more")}
    number = (yield from throw_total("number", dice["number"], priest.id)) if turnable else 0
    reached, beyond = turnable[:number], turnable[number:]
    for row in dict.fromkeys(rows[each.id] for each in beyond if ends[rows[each.id]] is DESTROYS_MORE):
        more = yield from throw_total("number", dice["more"], priest.id)
        reached += [each for each in beyond if rows[each.id] == row][:more]
    commands = EVIL in priest.sheet.body.kinds
    reached = reached[: rules.number("published.turning.commanded")] if commands else reached
    results = {who: TargetResult(who, IMMUNE) for who in fight.pending.targets}
    for each in undead:
        tried, end = tries[rows[each.id]], ends[rows[each.id]]
        steps = (Step(tried, face),) if isinstance(tried, Throw) else ()
        gained = Condition(CHARMED, name="Commanded") if commands else Condition(TURNED if end is GIVES_WAY else DEAD)
        brought = (gained,) if each in reached else ()
        result = UNREACHED if each in turnable and not brought else end.key
        results[each.id] = TargetResult(each.id, result, steps, conditions=brought)
    return list(results.values())
