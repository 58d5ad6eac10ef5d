"""What a card's owner should know besides its figures: whatever is entered and does not count as might be expected."""

from collections.abc import Iterator

from calculators.formats.cards.fields import tests
from calculators.formats.cards.sheet import CHANGES, Texts
from calculators.game.armour import cloak_works
from calculators.game.attack import thac0
from calculators.game.combatant import Combatant, creature_of
from calculators.game.hands import Hands, can_use_shield, gripping, pair_of
from calculators.game.sheet import OwnModifier, Sheet
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.text import figure, listed, signed
from calculators.views.answer import Line


def remarks_on(sheet: Sheet, texts: Texts, rules: Rules) -> Iterator[Line]:
    aside = rules.aside()
    if (typed := sheet.body.thac0) is not None and texts.get("level") != "0":
        table = thac0(sheet.body._replace(thac0=None), aside).amount
        if table != typed:
            yield Line("THAC0", f"Kept as given. The house table would make it {figure(table)}.", "rulings#stat-blocks")
    yield from _weapons(sheet, aside)
    yield from _protection(sheet, aside)
    yield from (_modifier(each, sheet, aside) for each in sheet.modifiers.values())
    if "notes" in texts:
        yield Line("Notes", texts["notes"])


def _protection(sheet: Sheet, rules: Rules) -> Iterator[Line]:
    if rules.has("published.hardy.magic", sheet.body.race) and not sheet.body.score("con"):
        yield Line(
            rules.name("race", sheet.body.race), "Its bonus to saves needs a Constitution.", "saving-throw#hardy"
        )
    if sheet.ring and sheet.worn_magic:
        yield Line("Ring", "With magical armour it counts only for saves.", "abilities#protection")
    if sheet.cloak and not cloak_works(sheet):
        yield Line("Cloak", "It does nothing with a shield, or any armour but plain leather.", "abilities#protection")
    if sheet.ac is not None and (sheet.ring or sheet.cloak):
        yield Line("AC", "A typed AC is taken to hold the ring and cloak already.")


def _weapons(sheet: Sheet, rules: Rules) -> Iterator[Line]:
    if sheet.two_weapons and not pair_of(sheet, rules):
        yield Line("Two weapons", "That takes two one-handed melee weapons, so it is not counted.", "two-weapons")
    for slot, weapon in sheet.weapons.items():
        if not (weapon.key or weapon.of_routine):
            yield Line(weapon.name, "No longer in the weapons table. Choose another, or type its damage.", "weapons")
        elif weapon.to_hit is not None:
            untyped = sheet._replace(weapons={**sheet.weapons, slot: weapon._replace(to_hit=None)})
            holding = Combatant(untyped, gripping(untyped, Hands(), slot, rules))
            if (derived := total(creature_of(holding, rules).weapon.to_hit)) != weapon.to_hit:
                yield Line(weapon.name, f"Its bonus to hit is as typed. Cleared, it would be {signed(derived)}.")
    if sheet.body.defence.shield != "none":
        busy = [
            each.name.lower()
            for slot, each in sheet.weapons.items()
            if not can_use_shield(sheet, gripping(sheet, Hands(), slot, rules), rules)
        ]
        yield from [Line("Shield", f"It does not count with the {listed(busy)} in hand.", "shields")] if busy else []


def _modifier(modifier: OwnModifier, sheet: Sheet, rules: Rules) -> Line:
    saves = f"{listed([rules.name('save', each) for each in modifier.saves], 'and')} saves".strip()
    changes = [{"ac": "AC", "saves": saves}.get(key, key) for key in CHANGES if key in modifier.changes]
    if not changes:
        return Line(modifier.name, "It changes nothing yet.")
    held = sheet.weapons.get(modifier.slot)
    weapon = f" with the {held.name.lower()}" if held else modifier.slot and f" with weapon {modifier.slot}"
    when = "always" if modifier.always else "when you tap it"
    when = f"{tests(rules.book)[modifier.test].lower()} only, {when}" if modifier.test else when
    is_in_typed_ac = modifier.always and not modifier.test and "ac" in modifier.changes and sheet.ac is not None
    typed = " A typed AC is taken to hold it already." if is_in_typed_ac else ""
    return Line(modifier.name, f"{signed(modifier.amount)} to {listed(changes, 'and')}{weapon}, {when}.{typed}")
