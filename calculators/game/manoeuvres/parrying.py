"""Meeting a blow with a roll of one's own."""

from calculators.game.attack import attack_roll, contest_bonus, opposed_roll, roll_against, standing_bonus
from calculators.game.contests import lowest_hit
from calculators.game.creature import Creature
from calculators.game.manoeuvres.manoeuvre import Manoeuvre, Option, melee_weapon
from calculators.game.procedure import Outcome, Procedure, Throw, either
from calculators.game.rates import only_shoots
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.situation import Situation
from calculators.game.terms import Term, ruled
from calculators.rules.book import Rules


def parry(defender: Creature, foe: Creature, situation: Situation, rules: Rules) -> Throw:
    rules.cite("rulings.opposed_bonuses", "rulings.opposed_bonuses")
    base = rules.number("classic.parry.ac")
    ac = Term("parry_ac", base - standing_bonus(foe, rules), "classic.parry.ac", (base,))
    modifiers = contest_bonus(defender, rules)
    if situation.with_shield:
        shield = ruled(rules, "with_shield", "classic.parry.shield")
        modifiers += [shield, Term("shield_magic", defender.defence.shield_magic)]
    roll = roll_against(YOU, defender, ac, modifiers, rules)._replace(key="parry")
    return either(roll, Outcome("parried", True), Outcome("not_parried", False))


def block(defender: Creature, foe: Creature, situation: Situation, rules: Rules) -> Procedure:
    return blocking(blow_to_block(defender, foe, rules), defender, rules)


def blocking(blow: Roll, defender: Creature, rules: Rules) -> Procedure:
    """Return a block against this attack roll. It succeeds if the defender goes unhurt, by the block or by a miss."""
    rules.cite("rulings.block")
    if blow.need is None:
        return Outcome("not_blocked", False)
    mine = opposed_roll(YOU, defender, ruled(rules, "against_ac", "tactics.block.ac"), rules)
    theirs, lands = blow._replace(who=FOE, key="opposed"), Outcome("not_blocked", False)
    return lowest_hit(mine, theirs, Outcome("blocked", True), lands, either(theirs, lands, Outcome("foe_misses", True)))


def blow_to_block(defender: Creature, foe: Creature, rules: Rules) -> Roll:
    """Return the foe's own roll to hit the defender, from the front."""
    roll = attack_roll(foe, defender, Situation(), rules)
    return roll._replace(
        terms=tuple([each._replace(key="ac") if each.key == "target_ac" else each for each in roll.terms])
    )


def _needs_weapon_or_shield(defender: Creature, foe: Creature, rules: Rules) -> str:
    return melee_weapon(defender, foe, rules) if defender.defence.shield == "none" else ""


def _needs_foe_not_shooting(defender: Creature, foe: Creature, rules: Rules) -> str:
    return "foe_shoots" if foe.weapon.key and only_shoots(rules.book, foe.weapon.key) else ""


PARRY = Manoeuvre(
    "parry",
    parry,
    (_needs_weapon_or_shield, _needs_foe_not_shooting),
    "classic",
    options=(Option("with_shield"),),
    goal="to parry",
    effect="One melee or hurled attack is turned aside.",
    cost="One of your attacks. Announce it before the foe rolls.",
)
BLOCK = Manoeuvre(
    "block",
    block,
    (_needs_weapon_or_shield, _needs_foe_not_shooting),
    "tactics",
    goal="to go unhurt",
    effect="One blow does not land.",
    cost="One of your attacks.",
)
