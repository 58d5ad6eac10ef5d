"""Working out a sheet's AC from its armour, shield, Dexterity and protective magic."""

from calculators.game.creature import Defence
from calculators.game.defence import beyond_armour, shield_terms, unarmoured_ac
from calculators.game.modifiers import AC, Modifier, bonus_to
from calculators.game.sheet import BRACERS, Sheet, dexterity_terms
from calculators.game.terms import Term, ruled, total, without_zeros
from calculators.rules.book import Rules


def armour_terms(sheet: Sheet, rules: Rules) -> tuple[Term, ...]:
    """Return the parts of the AC against melee from the front, with its shield and with no condition."""
    beyond = beyond_armour(_defence_with_dexterity(sheet, rules), rules)
    if sheet.ac is not None:
        rules.cite(*["rulings.typed_ac"] if beyond else [])
        return (Term("ac_given", sheet.ac),)
    if sheet.armour is not None:
        worn, plus = Term("armour_given", sheet.armour), 0
    elif sheet.worn == BRACERS:
        worn, plus = Term(BRACERS, sheet.bracers_ac, "published.protection"), 0
    else:
        kind = sheet.worn or "none"
        worn, plus = ruled(rules, "worn", f"published.armour.ac.{kind}", kind), sheet.worn_magic
    return (worn, *without_zeros([Term("worn_magic", -plus), *beyond, *_protection_terms(sheet, rules)]))


def defence_of(sheet: Sheet, can_use_shield: bool, rules: Rules) -> Defence:
    defence = _defence_with_dexterity(sheet, rules)
    magic = total(_protection_terms(sheet, rules)) - sheet.worn_magic
    magic += sheet.bracers_ac - Defence().ac if sheet.worn == BRACERS else 0
    defence = defence._replace(
        ac=total(armour_terms(sheet, rules)),
        unarmoured=unarmoured_ac(defence, rules.aside()) + (magic if defence.unarmoured is None else 0),
    )
    if can_use_shield or defence.shield == "none":
        return defence
    shield = total(shield_terms(defence, rules))
    # An AC that was typed for missiles includes the shield's bonus against them, so it is dropped too.
    return defence._replace(ac=defence.ac - shield, missile=None, shield="none", shield_magic=0)


def protection(sheet: Sheet, figure: str, rules: Rules) -> list[Modifier]:
    """Return the modifiers that a ring and a cloak of protection give to `figure`, which is `AC` or `SAVES`."""
    found = []
    if sheet.ring and not (figure == AC and sheet.worn_magic):
        path = f"published.protection.ring.{sheet.ring}.{figure}"
        found += bonus_to([figure], rules.number(path), Modifier("", 0, name="Ring of protection", source=path))
    if cloak_works(sheet):
        cloak = Modifier("", 0, name="Cloak of protection", source="published.protection")
        found += bonus_to([figure], sheet.cloak, cloak)
    return found


def cloak_works(sheet: Sheet) -> bool:
    is_light = sheet.worn in ("", "none", "leather", BRACERS) and not sheet.worn_magic and sheet.armour is None
    return bool(sheet.cloak) and is_light and sheet.body.defence.shield == "none"


def _protection_terms(sheet: Sheet, rules: Rules) -> list[Term]:
    """Return the AC terms of everything that is always worn, other than armour and a shield."""
    own = [each for named in sheet.modifiers.values() if named.always for each in named.modifiers()]
    return [each.term for each in (*protection(sheet, AC, rules), *own) if each.to == AC and not each.test]


def _defence_with_dexterity(sheet: Sheet, rules: Rules) -> Defence:
    given = sheet.dex_adjustment
    dexterity = total(dexterity_terms(sheet, "defensive", rules)) if given is None else given
    return sheet.body.defence._replace(dexterity=dexterity)
