"""The rolls that stand between a power and one target: a touch, magic resistance and a save."""

from calculators.game.attack import attack_roll, own_bonus, roll_against
from calculators.game.creature import Creature, meeting
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.standing import is_in_melee
from calculators.game.fight.state import MASSIVE_DAMAGE, Fight, Fighter
from calculators.game.hands import BARE
from calculators.game.kinds import racial_resistance
from calculators.game.modifiers import MELEE
from calculators.game.powers import Power
from calculators.game.procedure import Outcome, Procedure, either
from calculators.game.rolls import YOU
from calculators.game.saves import FAILED, MAGIC, SAVED, own_save, resisting
from calculators.game.situation import Situation
from calculators.game.strike import MISS
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules

AFFECTED = Outcome("affected", True)


def rolls_against(fight: Fight, power: Power, user: Fighter, target: Fighter, reached: int, rules: Rules) -> Procedure:
    """Return one target's rolls, where `reached` is how many the power has reached. An ally lowers its resistance."""
    you, foe = meeting(figures_of(user, rules, BARE), figures_of(target, rules))
    is_willing = power.allies and user.side == target.side
    procedure = _save(fight, power, foe, target.fresh_wounds, reached, rules)
    if not is_willing:
        procedure = resisting(racial_resistance(foe, power, rules), procedure, rules)
        procedure = resisting(target.sheet.magic_resistance * power.is_magic, procedure, rules)
    if not power.touch:
        return procedure
    if not is_willing:
        return either(attack_roll(you, foe, Situation(fight.light, fight.weather), rules), procedure, MISS)
    if user.id == target.id or not is_in_melee(fight, target, rules):
        return procedure
    ac = ruled(rules, "against_ac", "published.spells.touch_ac")
    return either(roll_against(YOU, you, ac, own_bonus(you, rules, MELEE), rules), procedure, MISS)


def _save(fight: Fight, power: Power, target: Creature, wounds: int, reached: int, rules: Rules) -> Procedure:
    if not power.save:
        return AFFECTED
    amount = power.save_modifier + {1: power.save_one, 2: power.save_two}.get(reached, 0)
    modifiers = (
        Term("power" if power.name else "effect", amount, about=(power.name,)),
        Term("fresh_wounds", wounds * power.save_per_wound),
    )
    is_known = power.is_magic or power.kind or fight.pending.check == MASSIVE_DAMAGE
    against = {MAGIC * power.is_magic, power.kind} if is_known else None
    return either(own_save(target, power.save, rules, *modifiers, against=against), SAVED, FAILED)
