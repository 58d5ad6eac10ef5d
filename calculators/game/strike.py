"""The ordinary attack, in melee or with a missile."""

from collections.abc import Callable

from calculators.game.attack import attack_roll, called_shot, charge_table
from calculators.game.creature import BARE_HANDS, PRONE, Creature, Weapon
from calculators.game.damage import (
    NO_HARM,
    Harm,
    against,
    can_harm,
    damage_bonuses,
    damage_throw,
    damage_throw_or_drop,
    harm,
    weapon_dice,
)
from calculators.game.dice import Dice
from calculators.game.effects import Gain
from calculators.game.knockdown import by_margin, knockdown_roll, knocking_down
from calculators.game.procedure import Outcome, Procedure, Throw, roll_throw, succeeds
from calculators.game.rates import SPECIALISED
from calculators.game.rolls import D20, FOE, Roll
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled
from calculators.game.unarmed import punch_dice, stunning, table_row
from calculators.rules.book import Rules

MISS = Outcome("miss", False)
POINT_BLANK = "point-blank"
FOE_FALLS = (Gain(FOE, PRONE),)


def strike(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Throw:
    """Return an ordinary attack: the attack roll, the damage, and in Tactics the knockdown. It succeeds if it hits."""

    def after_hit(blow: Harm | None, critical: bool, die: Roll | None, row: str) -> Procedure:
        hit = Outcome("critical" if critical else "hit", True)
        return damage_throw_or_drop(
            blow, foe, stunning(row, knocking_down(die, foe, rules, hit._replace(effects=FOE_FALLS), hit), rules), hit
        )

    return _attack_throw(attacker, foe, situation, rules, after_hit)


def knockdown(attacker: Creature, foe: Creature, situation: Situation, rules: Rules) -> Throw:
    """Return a strike that is made to floor the foe. The knockdown is settled first, and the damage thrown after."""

    def after_hit(blow: Harm | None, critical: bool, die: Roll | None, row: str) -> Procedure:
        falls, stands = Outcome("knocked_down", True, FOE_FALLS), Outcome("stays_up", False)
        return knocking_down(
            die, foe, rules, *(damage_throw(blow, stunning(row, each, rules)) for each in (falls, stands))
        )

    return _attack_throw(attacker, foe, situation, rules, after_hit)


def critical_faces(roll: Roll, attacker: Creature, situation: Situation, rules: Rules) -> range:
    """Return the faces that score a critical: they hit, are high enough in themselves, and have enough to spare."""
    if not rules.tactics or roll.need is None:
        return range(0)
    by_hand = situation.covering and not attacker.weapon.missile
    if not (by_hand or rules.switch("rulings.critical_hits")):
        return range(0)
    natural = rules.number("tactics.cover.critical_from" if by_hand else "published.critical.natural")
    return range(max(natural, roll.need + rules.number("published.critical.margin"), roll.faces.start), D20 + 1)


def best_ac_hit(roll: Roll, face: int, rules: Rules) -> int | str:
    """Return the best AC that this face would have hit, or else `any` or `none`."""
    if face in (1, D20):
        rules.cite("rulings.attack_naturals")
        if rules.book.find("rulings.attack_naturals"):
            return "any" if face == D20 else "none"
    return ac_hit(roll, face)


def ac_hit(roll: Roll, face: int) -> int:
    """Return the best AC that this face reaches with all its modifiers, whatever a natural 1 or 20 does."""
    assert roll.need is not None
    return roll.need + roll.ac - face


def free_attack_table(rules: Rules) -> str:
    return "tactics.free_attack" if rules.tactics else "published.unarmed.free_attack"


def can_be_set(weapon: Weapon, rules: Rules) -> bool:
    """Say whether the weapon can be set against a charge. One that is not named is taken at its wielder's word."""
    return not (weapon.missile or weapon.natural) and (not weapon.key or rules.switch(f"weapons.{weapon.key}.spear"))


def has_point_blank(weapon: Weapon, rules: Rules) -> bool:
    """Say whether this is a specialist's bow or crossbow. One that is not named is taken at its wielder's word."""
    return not weapon.key or (
        weapon.skill in SPECIALISED and rules.book.find(f"weapons.{weapon.key}.kind").endswith("bow")
    )


def _attack_throw(
    attacker: Creature,
    foe: Creature,
    situation: Situation,
    rules: Rules,
    after_hit: Callable[[Harm | None, bool, Roll | None, str], Procedure],
) -> Throw:
    situation = _allowed_situation(attacker, situation, rules)
    missile = attacker.weapon.missile
    roll = attack_roll(attacker, foe, situation, rules, *_aim_terms(attacker, situation, rules), missile=missile)
    criticals = critical_faces(roll, attacker, situation, rules)
    base_die = knockdown_roll(attacker, foe, rules) if rules.tactics else None
    uses_margin = base_die and by_margin(rules)
    is_a_punch = attacker.weapon.key == BARE_HANDS and (situation.harms or can_harm(attacker, foe, rules))
    built: dict[tuple[bool, int, str], Procedure] = {}

    def hit(critical: bool, margin: int, row: str = "") -> Procedure:
        """Return what follows a hit. `row` is a punch's row of its table."""
        if (critical, margin, row) not in built:
            die = knockdown_roll(attacker, foe, rules, margin) if margin else base_die
            blow = _harm_of_hit(attacker, foe, situation, critical, row, rules)
            built[critical, margin, row] = after_hit(blow, critical, die, row)
        return built[critical, margin, row]

    def then(face: int) -> Procedure:
        margin = face - roll.need if uses_margin and roll.need is not None else 0
        row = table_row(roll, face, foe, situation, rules) if is_a_punch else ""
        return hit(face in criticals, margin, row) if succeeds(roll, face) else MISS

    throw = roll_throw(roll, then, roll.faces if uses_margin or is_a_punch else [criticals.start])
    throw.passed, throw.failed = hit(False, 0), MISS
    return throw


def _allowed_situation(attacker: Creature, situation: Situation, rules: Rules) -> Situation:
    """Return the situation without anything that this attacker, this weapon or this rule set cannot do."""
    missile, tactics = attacker.weapon.missile, rules.tactics
    return situation._replace(
        range=situation.range if missile else "short",
        called_shot="normal" if situation.called_shot == "difficult" and not tactics else situation.called_shot,
        charging=situation.charging and not missile,
        braced=situation.braced and can_be_set(attacker.weapon, rules),
        covering=situation.covering and tactics,
        free_attack=situation.free_attack and not missile,
        backstab=situation.backstab and attacker.level_as("rogue") > 0 and not missile,
    )


def _aim_terms(attacker: Creature, situation: Situation, rules: Rules) -> list[Term]:
    terms = []
    if situation.range == POINT_BLANK and has_point_blank(attacker.weapon, rules):
        terms.append(ruled(rules, "range", "published.weapon_skill.point_blank", situation.range))
    if rules.has("classic.range", situation.range):
        terms.append(ruled(rules, "range", f"classic.range.{situation.range}", situation.range))
    if situation.called_shot == "normal":
        terms.append(called_shot(rules))
    elif situation.called_shot == "difficult":
        terms.append(ruled(rules, "difficult_shot", "tactics.called_shot.difficult"))
    if situation.covering:
        rules.cite("rulings.cover")
        terms.append(ruled(rules, "covering", "tactics.cover.attack"))
    if situation.free_attack:
        terms.append(ruled(rules, "free_attack", f"{free_attack_table(rules)}.attack"))
    return terms


def _harm_of_hit(
    attacker: Creature, foe: Creature, situation: Situation, critical: bool, row: str, rules: Rules
) -> Harm | None:
    weapon = attacker.weapon
    if not (situation.harms or can_harm(attacker, foe, rules)):
        return NO_HARM
    punch = punch_dice(row, weapon, situation, rules) if weapon.key == BARE_HANDS else None
    if not (dice := punch or weapon_dice(weapon, foe.size, rules)):
        return None
    multipliers = []
    if critical:
        multipliers.append(ruled(rules, "critical_factor", "published.critical.damage_factor"))
    if situation.charging and weapon.key:
        rules.cite("rulings.multipliers")
        if rules.switch(f"weapons.{weapon.key}.charge"):
            multipliers.append(ruled(rules, "charge_factor", f"{charge_table(rules)}.damage_factor"))
    if situation.braced:
        multipliers.append(ruled(rules, "braced_factor", "published.charge.damage_factor"))
    if situation.backstab:
        level = attacker.level_as("rogue")
        multipliers.append(ruled(rules, "backstab_factor", rules.row("published.backstab.multiplier", level), level))
    bonuses = list(damage_bonuses(attacker, rules))
    if situation.free_attack:
        bonuses.append(ruled(rules, "free_attack", f"{free_attack_table(rules)}.damage"))
    blow = against(foe, weapon, harm(dice, bonuses, rules, multipliers), rules)
    if weapon.key != BARE_HANDS:
        return blow
    least = blow.damage.least if dice.about != (Dice(0, 1),) else 0
    temporary = rules.number("published.unarmed.temporary")
    return blow._replace(damage=blow.damage._replace(least=least, temporary_percent=temporary))
