"""The knockdown die, which follows a hit in Tactics."""

from calculators.game.attack import standing_bonus
from calculators.game.creature import Creature, sizes_larger
from calculators.game.procedure import Procedure, either
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.saves import save_roll
from calculators.game.terms import Term, ruled, total, without_zeros
from calculators.rules.book import Rules


def by_margin(rules: Rules) -> bool:
    """Say whether the knockdown die is raised by the attack roll's margin, and not by the attacker's bonus."""
    return rules.text("rulings.knockdown_step") == "margin"


def knockdown_roll(attacker: Creature, foe: Creature, rules: Rules, margin: int = 0) -> Roll | None:
    """Return the knockdown roll, or None if the weapon's die is not known.

    `margin` is how far the attack roll beat the number needed.
    """
    weapon = attacker.weapon
    if weapon.knockdown:
        die, start = weapon.knockdown, Term("die_given", 0, about=(weapon.knockdown,))
    elif weapon.key:
        die = rules.text(path := f"weapons.{weapon.key}.knockdown")
        start = Term("die_of_weapon", 0, path, (die, weapon.key))
    else:
        return None
    steps, ladder = _die_steps(attacker, margin, rules), list(rules.book.names("die"))
    sides = int(ladder[min(ladder.index(die) + total(steps), len(ladder) - 1)].removeprefix("d"))
    if foe.cannot_fall:
        needed = Term("cannot_fall", sides + 1, "published.knockdown")
    elif rules.has("published.knockdown.needed", foe.size):
        needed = ruled(rules, "knockdown_needed", f"published.knockdown.needed.{foe.size}", foe.size)
    else:
        needed = Term("knockdown_immune", sides + 1, "rulings.die_ladder", (foe.size,))
    if steps or needed.key == "knockdown_immune":
        rules.cite("rulings.die_ladder")
    faces = range(min(needed.amount, sides + 1), sides + 1)
    return Roll(YOU, "knockdown", needed.amount, faces, (start, *steps, needed), sides=sides)


def knocking_down(die: Roll | None, foe: Creature, rules: Rules, falls: Procedure, stands: Procedure) -> Procedure:
    """Return the knockdown die followed by the foe's save. A die that cannot reach its number is not thrown."""
    if not die or not die.faces:
        return stands
    save = save_roll(FOE, foe, rules.text("tactics.knockdown.save"), rules)
    return either(die, either(save, stands, falls), stands)


def _die_steps(attacker: Creature, margin: int, rules: Rules) -> tuple[Term, ...]:
    per_size, per_step = "published.knockdown.steps_per_size", "tactics.knockdown.bonus_per_step"
    sizes = max(sizes_larger(attacker.size, "medium", rules), 0) * rules.number(per_size)
    key, spare = ("margin_steps", margin) if by_margin(rules) else ("bonus_steps", standing_bonus(attacker, rules))
    steps = max(spare, 0) // rules.number(per_step)
    return without_zeros([Term("size_steps", sizes, per_size, (attacker.size,)), Term(key, steps, per_step)])
