"""Saving throws and ability checks."""

from calculators.combat import fields
from calculators.combat.combatant import FOE, Combatant
from calculators.combat.rolls import Roll, Term, added_up, counting, roll_high, roll_low, total
from calculators.core.fields import Field
from calculators.rules.book import Rulebook


def saving_throw(who: Combatant, save: str, *modifiers: Term, title: str = "") -> Roll:
    """The save, with its ability, the combatant's own bonus and any further modifiers."""
    rules = who.rules
    rules.cite("published.saves")
    base = _base(who, save)
    terms = [*_ability(who, save), who.bonus(), *modifiers]
    lines = [base.start(), *(term.subtracted() for term in counting(terms))]
    title = title or f"{'The foe saves' if who.side else 'You save'} against {rules.name('save', save)}"
    return roll_high(title, base.amount - total(terms), lines, "rulings.save_naturals", rules)


def paralysation_save(who: Combatant, *modifiers: Term) -> Roll:
    save = who.rules.text("rulings.paralysation")
    title = f"The foe saves against Paralysation ({who.rules.name('save', save)})"
    return saving_throw(who, save, *modifiers, title=title)


def check(who: Combatant, score: Term, *modifiers: Term, name: str = "") -> Roll:
    """A roll at or under a score."""
    who.rules.cite("published.ability_checks")
    title = f"{'The foe checks' if who.side else 'You check'} {name or score.label.partition(',')[0]}"
    return roll_low(title, score.amount + total(modifiers), added_up(score, *modifiers))


def save_ability(book: Rulebook, path: str = "rulings.paralysation") -> str:
    """The ability behind the save that is named at `path`, or `none`."""
    return str(book.find(f"classic.save_abilities.{book.find(path)}"))


def foe_save_extras(book: Rulebook) -> tuple[Field, ...]:
    """The rarer fields of a foe who has to save."""
    return (fields.save_bonus(FOE), *fields.mindless(FOE), *fields.further_classes(book, FOE))


def _base(who: Combatant, save: str) -> Term:
    rules = who.rules

    def cell(group: str, level: int) -> int:
        return rules.number(f"{rules.row(f'classic.saves.{group}', level)}.{save}")

    if who.is_monster:
        level = _monster_level(who, save)
        label = f"{who.hit_dice} Hit Dice, saving as fighter {level}"
        return Term(label, cell("fighter", level), "saving-throw#monsters", "published")
    classes = who.classes
    best = min(classes, key=lambda each: cell(*each))
    among = ", the best class" if len(classes) > 1 else ""
    return Term(f"Save of {who.named(*best)}{among}", cell(*best), "saving-throw#table")


def _monster_level(who: Combatant, save: str) -> int:
    rules, dice = who.rules, who.hit_dice
    if dice.under_one_die:
        return rules.number("published.monster_saves.under_one_die_level")
    level = dice.dice + _divide_up(max(dice.bonus, 0), rules.number("published.monster_saves.bonus_per_level"))
    if who.on("mindless") and save != "death":
        return _divide_up(level, rules.number("published.monster_saves.mindless_divisor"))
    return level


def _divide_up(number: int, by: int) -> int:
    return -(-number // by)


def _ability(who: Combatant, save: str) -> list[Term]:
    rules = who.rules
    ability = rules.text(f"classic.save_abilities.{save}")
    if (score := who.optional(ability)) is None:
        return []
    over = score - rules.number("classic.save_modifier.bonus_over")
    under = rules.number("classic.save_modifier.penalty_under") - score
    amount = max(over, 0) * rules.number("classic.save_modifier.bonus_per_point")
    amount += max(under, 0) * rules.number("classic.save_modifier.penalty_per_point")
    return [Term(f"{rules.name('ability', ability)} {score}", amount, "saving-throw#abilities")]
