"""What skill with a weapon adds."""

from collections.abc import Iterable

from calculators.game.creature import MONSTER, Weapon
from calculators.game.rates import is_specialist
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules


def skill_terms(weapon: Weapon, groups: Iterable[str], column: str, rules: Rules) -> list[Term]:
    """To `hit` or to `damage`, for a wielder of these classes."""
    if is_specialist(weapon) and not weapon.missile:
        return [ruled(rules, "specialist", f"published.weapon_skill.specialist.{column}")]
    if weapon.skill != "non-proficient" or column != "hit":
        return []
    rows = [f"published.weapon_skill.non_proficient.{'fighter' if group == MONSTER else group}" for group in groups]
    return [max([ruled(rules, "unskilled", row) for row in rows], key=lambda term: term.amount)]
