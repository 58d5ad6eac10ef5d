"""What a card's owner should know besides its figures: whatever is entered and does not count as might be expected."""

from collections.abc import Iterator

from calculators.core.answer import Line
from calculators.core.form import Inputs
from calculators.core.text import figure, listed, signed
from calculators.game.attack import thac0
from calculators.game.defence import beyond_armour
from calculators.game.saves import MAGIC, hardiness
from calculators.game.sheet import OwnModifier, Sheet, cloak_works, equipped, pair_of, takes_two_hands
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.sheets.fields import CHANGES


def remarks_on(sheet: Sheet, inputs: Inputs, rules: Rules) -> Iterator[Line]:
    aside = rules.aside()
    if (typed := sheet.body.thac0) is not None and inputs["level"] != "0":
        table = thac0(sheet.body._replace(thac0=None), aside).amount
        if table != typed:
            yield Line("THAC0", f"Kept as given. The house table would make it {figure(table)}.", "rulings#stat-blocks")
    if sheet.has_usual_ac and beyond_armour(equipped(sheet._replace(ac=0), "", aside).defence, aside):
        yield Line("AC", "Dexterity and a shield count once armour is chosen. For no armour, choose None.")
    yield from _weapons(sheet, aside)
    yield from _protection(sheet, aside)
    yield from (_modifier(each, sheet, aside) for each in sheet.modifiers.values())
    if inputs["notes"]:
        yield Line("Notes", inputs["notes"])


def _protection(sheet: Sheet, rules: Rules) -> Iterator[Line]:
    if race := sheet.body.race:
        bonus = signed(total(hardiness(sheet.body, MAGIC, rules)))
        words = f"Its {bonus} is in the saves above. Add it to Reflex and Resist against a spell or a wand."
        known = sheet.body.score("con")
        yield Line(
            rules.name("race", race), words if known else "Its bonus needs a Constitution.", "saving-throw#hardy"
        )
    if sheet.ring and sheet.worn_magic:
        yield Line("Ring", "With magical armour it counts only for saves.", "abilities#protection")
    if sheet.cloak and not cloak_works(sheet):
        yield Line("Cloak", "It does nothing with a shield, or any armour but plain leather.", "abilities#protection")
    if sheet.ac is not None and (sheet.ring or sheet.cloak):
        yield Line("AC", "A typed AC is taken to hold the ring and cloak already.")


def _weapons(sheet: Sheet, rules: Rules) -> Iterator[Line]:
    if sheet.two_weapons and not pair_of(sheet, rules):
        yield Line("Two weapons", "That takes two for melee, so it is not counted.", "two-weapons")
    for slot, arm in sheet.arms.items():
        if not (arm.key or arm.of_routine):
            yield Line(arm.name, "No longer in the weapons table. Choose another, or type its damage.", "weapons")
        elif arm.to_hit is not None:
            untyped = sheet._replace(arms={**sheet.arms, slot: arm._replace(to_hit=None)})
            if (derived := total(equipped(untyped, slot, rules).weapon.to_hit)) != arm.to_hit:
                yield Line(arm.name, f"Its bonus to hit is as typed. Cleared, it would be {signed(derived)}.")
        if sheet.body.defence.shield != "none" and takes_two_hands(sheet, arm, rules):
            yield Line(arm.name, "It takes both hands, but the AC here still counts the shield.")


def _modifier(modifier: OwnModifier, sheet: Sheet, rules: Rules) -> Line:
    saves = f"{listed([rules.name('save', each) for each in modifier.saves], 'and')} saves".strip()
    changes = [{"ac": "AC", "saves": saves}.get(key, key) for key in CHANGES if key in modifier.changes]
    if not changes:
        return Line(modifier.name, "It changes nothing yet.")
    arm = sheet.arms.get(modifier.slot)
    weapon = f" with the {arm.name.lower()}" if arm else modifier.slot and f" with weapon {modifier.slot}"
    when = "always" if modifier.always else "when you tap it"
    held = modifier.always and "ac" in modifier.changes and sheet.ac is not None
    typed = " A typed AC is taken to hold it already." if held else ""
    return Line(modifier.name, f"{signed(modifier.amount)} to {listed(changes, 'and')}{weapon}, {when}.{typed}")
