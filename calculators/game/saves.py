"""Saving throws and ability checks."""

from collections.abc import Collection, Iterable

from calculators.game.conditions import DODGE, OTHER_DEXTERITY, is_helpless, taken_by, terms_for
from calculators.game.creature import Class, Creature, classes_of
from calculators.game.modifiers import SAVES, only_save
from calculators.game.procedure import Outcome, Procedure, either
from calculators.game.rolls import FOE, YOU, Roll, at_least, at_most
from calculators.game.terms import Term, ruled
from calculators.rules.book import DASH, Rules

SAVED = Outcome("saved", True)
FAILED = Outcome("failed", False)
RESISTED = Outcome("resisted", True)
MAGIC, POISON = "magic", "poison"
_AGAINST = {"death": POISON, "magic": MAGIC, "illusion": MAGIC, "willpower": MAGIC}


def save_roll(
    who: str, creature: Creature, save: str, rules: Rules, *modifiers: Term, against: Iterable[str] = ()
) -> Roll:
    """Return the save, with its ability, the creature's own modifiers and any further ones.

    One who cannot dodge makes a Resist save in place of a Reflex save.
    """
    rules.cite("published.saves")
    if save == "reflex" and taken_by(creature.conditions, DODGE, rules):
        rules.cite("rulings.helpless")
        save = "resist"
    terms = [
        *_ability_terms(creature, save, rules),
        *terms_for(creature, SAVES, rules, only_save(save), *against),
        *modifiers,
    ]
    return at_least(who, "save", _base_save(creature, save, rules), terms, "rulings.save_naturals", rules)._replace(
        about=(save,)
    )


def own_save(
    creature: Creature, save: str, rules: Rules, *modifiers: Term, against: Collection[str] | None = None
) -> Roll:
    """Return a save that is not against a blow or a trip. `against` defaults to what that save is usually for."""
    against = {_AGAINST.get(save, ""), *creature.against} if against is None else against
    hardy = constitution_bonus(creature, next((each for each in (MAGIC, POISON) if each in against), ""), rules)
    return save_roll(YOU, creature, save, rules, *hardy, *modifiers, against=against)


def resisting(percent: int, otherwise: Procedure, rules: Rules) -> Procedure:
    """Return a roll for magic resistance of this percentage, which goes on to `otherwise` if it fails."""
    if not percent:
        return otherwise
    rules.cite("published.magic_resistance")
    chance = Term("resistance", percent, "published.magic_resistance")
    return either(at_most(YOU, "resistance", chance, sides=100), RESISTED, otherwise)


def constitution_bonus(creature: Creature, against: str, rules: Rules) -> list[Term]:
    """Return what a dwarf's, gnome's or halfling's Constitution adds to a save against `MAGIC` or `POISON`."""
    score = creature.score("con")
    table = f"published.hardy.{against}"
    if not (against and score and rules.has(table, creature.race) and rules.switch(f"{table}.{creature.race}")):
        return []
    rules.cite("rulings.hardy")
    return [ruled(rules, "hardy", rules.row("published.hardy.bonus", score), creature.race, score)]


def paralysation_save(foe: Creature, rules: Rules, *modifiers: Term) -> Roll:
    return save_roll(FOE, foe, rules.text("rulings.paralysation"), rules, *modifiers)._replace(key="paralysation")


def item_save(item: str, hazard: str, bonus: int, rules: Rules) -> Procedure:
    rules.cite("published.item_saves")
    cell = f"classic.item_saves.{item}.{hazard}"
    if rules.text(cell) == DASH:
        rules.cite("rulings.item_dash")
        return Outcome("unharmed", True)
    base, magic = ruled(rules, "item", cell, item, hazard), Term("item_bonus", bonus, "published.item_saves")
    roll = at_least(YOU, "item_save", base, [magic], "rulings.save_naturals", rules)
    return either(roll._replace(about=(item, hazard)), SAVED, FAILED)


def score(creature: Creature, ability: str, rules: Rules) -> Term:
    """Return the score for a check. A monster that has none goes by its size and Hit Dice, or by its move."""
    if (known := creature.score(ability)) is not None:
        return Term("score", known, about=(ability,))
    if creature.is_monster and ability == "dex" and creature.move is not None:
        rules.cite("rulings.average_ability")
        return Term("monster_dexterity", creature.move, "rulings.average_ability", (ability,))
    if not (creature.is_monster and ability == "str"):
        return ruled(rules, "average_score", "rulings.average_ability", ability)
    listed = rules.has("tactics.monster_strength", creature.size)
    path = f"tactics.monster_strength.{creature.size}" if listed else "rulings.gargantuan_strength"
    base, dice = rules.number(path), classes_of(creature, rules)[0].level
    return Term("monster_strength", base + dice, path, (ability, base, dice))


def victims_score(victim: Creature, ability: str, rules: Rules) -> Term:
    """Return the score with which a creature withstands a manoeuvre. One who is helpless has none."""
    if is_helpless(victim, rules):
        rules.cite("rulings.helpless")
        return Term("helpless_score", 0, "rulings.helpless", (ability,))
    return score(victim, ability, rules)


def check(who: str, start: Term, rules: Rules, *modifiers: Term) -> Roll:
    """Return an ability check, which is a roll at or under a score."""
    rules.cite("published.ability_checks")
    ability, *_ = start.about
    return at_most(who, "check", start, modifiers)._replace(about=(ability,))


def _base_save(creature: Creature, save: str, rules: Rules) -> Term:
    def cell(key: str, class_: Class, *about: object) -> Term:
        return ruled(rules, key, f"{rules.row(f'classic.saves.{class_.group}', class_.level)}.{save}", *about, class_)

    classes = classes_of(creature, rules)
    if creature.is_monster:
        as_fighter = cell("monster_save", Class("fighter", _monster_level(creature, save, rules)), classes[0])
        return as_fighter._replace(source="published.monster_saves")
    key = "save_best" if len(classes) > 1 else "save_table"
    return min([cell(key, each) for each in classes], key=lambda term: term.amount)


def _monster_level(monster: Creature, save: str, rules: Rules) -> int:
    dice = monster.classes[0]
    if dice.under_one_die:
        return rules.number("published.monster_saves.under_one_die_level")
    level = dice.level + _divide_up(max(dice.bonus, 0), rules.number("published.monster_saves.bonus_per_level"))
    if monster.mindless and save != "death":
        return _divide_up(level, rules.number("published.monster_saves.mindless_divisor"))
    return level


def _divide_up(number: int, by: int) -> int:
    return -(-number // by)


def _ability_terms(creature: Creature, save: str, rules: Rules) -> list[Term]:
    ability = rules.text(f"classic.save_abilities.{save}")
    if (known := creature.score(ability)) is None:
        return []
    over = known - rules.number("classic.save_modifier.bonus_over")
    under = rules.number("classic.save_modifier.penalty_under") - known
    amount = max(over, 0) * rules.number("classic.save_modifier.bonus_per_point")
    amount += max(under, 0) * rules.number("classic.save_modifier.penalty_per_point")
    cause = ability == "dex" and amount > 0 and taken_by(creature.conditions, OTHER_DEXTERITY, rules)
    lost = [Term("dexterity_lost", -amount, f"conditions.{cause}.loses", (cause,))] if cause else []
    return [Term("ability", amount, "classic.save_modifier", (ability, known)), *lost]
