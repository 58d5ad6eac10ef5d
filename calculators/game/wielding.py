"""What Strength, Dexterity, skill and a second weapon add to an attack."""

from collections.abc import Collection

from calculators.game.creature import MONSTER
from calculators.game.hands import pair_of
from calculators.game.rates import SPECIALISED
from calculators.game.sheet import BRACERS, Sheet, SheetWeapon, dexterity_terms, strength_terms
from calculators.game.terms import Term, ruled, total
from calculators.rules.book import Rules

LIGHT_ARMOUR = "light_armour"
"""The key of the switch by which a ranger whose armour is not known says that it is light."""


def body_terms(sheet: Sheet, listed: SheetWeapon, missile: bool, column: str, rules: Rules) -> list[Term]:
    """Return what Strength, Dexterity and skill add to `hit` or to `damage`."""
    if listed.of_routine:
        return []
    kind = rules.book.find(f"weapons.{listed.key}.kind") if listed.key and missile else "melee"
    takes_strength = not (listed.key and missile) or rules.book.find(f"weapons.{listed.key}.strength")
    terms = strength_terms(sheet, column, rules) if sheet.scores_count and takes_strength else []
    if kind == "bow" and not listed.strength_bow:
        terms = [term for term in terms if term.amount < 0]
    if missile and column == "hit":
        terms += dexterity_terms(sheet, "missile", rules)
    if listed.skill == "non-proficient" and sheet.body.classes[1:]:
        rules.cite("rulings.typed_ac")
    terms += _race_terms(sheet, listed, missile, rules) if column == "hit" and sheet.scores_count else []
    return [*terms, *_skill_terms(sheet, listed.skill, missile, column, rules)]


def _race_terms(sheet: Sheet, listed: SheetWeapon, missile: bool, rules: Rules) -> list[Term]:
    kind = rules.book.find(f"weapons.{listed.key}.kind") if listed.key else ""
    is_favoured = (kind == "bow" and missile) or listed.key in ("short-sword", "long-sword")
    table = "bows_and_swords" if is_favoured else "hurled" if missile and not kind.endswith("bow") else ""
    has_one = table and not sheet.body.is_monster and rules.has(f"published.races.{table}", sheet.body.race)
    return [ruled(rules, "race_bonus", f"published.races.{table}.{sheet.body.race}")] if has_one else []


def two_weapon_terms(sheet: Sheet, slot: str, active: Collection[str], rules: Rules) -> list[Term]:
    """Return the penalty for this hand, and how far Dexterity eases it."""
    is_light = LIGHT_ARMOUR in active if lacks_rangers_armour(sheet, rules) else _wears_light_armour(sheet, rules)
    if not sheet.scores_count or (sheet.ranger and is_light):
        return []
    hand = "main" if slot == pair_of(sheet, rules)[0] else "second"
    penalty = ruled(rules, f"{hand}_hand", f"published.two_weapons.{hand}")
    eased = min(penalty.amount + total(dexterity_terms(sheet, "reaction", rules)), max(penalty.amount, 0))
    return [penalty, Term("reaction", eased - penalty.amount, "published.dexterity")]


def lacks_rangers_armour(sheet: Sheet, rules: Rules) -> bool:
    """Say whether a ranger's penalty for two weapons depends on armour of which only the AC is known."""
    return sheet.ranger and has_a_typed_ac(sheet) and not sheet.worn and bool(pair_of(sheet, rules))


def has_a_typed_ac(sheet: Sheet) -> bool:
    return sheet.ac is not None or sheet.armour is not None


def _wears_light_armour(sheet: Sheet, rules: Rules) -> bool:
    heaviest = rules.book.find("published.two_weapons.ranger_armour")
    return sheet.worn in ("", BRACERS) or rules.rank("armour", sheet.worn) <= rules.rank("armour", heaviest)


def _skill_terms(sheet: Sheet, skill: str, missile: bool, column: str, rules: Rules) -> list[Term]:
    if skill in SPECIALISED and not missile:
        return [ruled(rules, "skill", f"published.weapon_skill.specialist.{column}", skill)]
    if skill != "non-proficient" or column != "hit":
        return []
    groups = ["fighter" if each.group == MONSTER else each.group for each in sheet.body.classes]
    penalties = [ruled(rules, "skill", f"published.weapon_skill.non_proficient.{group}", skill) for group in groups]
    return [max(penalties, key=lambda term: term.amount)]
