"""A character's card: what to roll, and how each figure follows from the sheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from calculators.combat.notes import against_each_ac, rate_lines
from calculators.core.answer import Answer, Block, Button, Buttons, Facts, Grid, Line, Result, Step, Tiles
from calculators.core.form import Inputs
from calculators.core.text import better_or_worse, capitalised, figure, signed
from calculators.declaration import Calculator
from calculators.game.attack import thac0
from calculators.game.creature import Creature, Weapon
from calculators.game.damage import damage_bonuses, harm, weapon_dice
from calculators.game.defence import ac_against
from calculators.game.powers import Power, caster_level
from calculators.game.rates import Rate, attack_rate
from calculators.game.saves import own_save
from calculators.game.sheet import Arm, Sheet, armour_terms, can_throw, equipped, pair_of
from calculators.game.situation import Situation
from calculators.game.terms import Term, total
from calculators.rules.book import Rulebook, Rules
from calculators.sheets.fields import form
from calculators.sheets.reading import read_card, read_sheet
from calculators.sheets.remarks import remarks_on
from calculators.words import terms
from calculators.words.powers import described

_SIZES = ("medium", "large")
_SPECIALS = dict.fromkeys(("hp_each", "hp_dice", "morale", "xp", "hit_only_by", "immune"), "{}")
_SPECIALS |= {"magic_resistance": "{}%", "regeneration": "{} a round"}


class Attack(NamedTuple):
    slot: str
    name: str
    weapon: Weapon
    rate: Rate
    bonuses: Sequence[Term]
    """To damage."""
    damage: Sequence[str]
    """Against each of the two sizes. Empty if the dice are not known."""
    thrown: bool
    in_second_hand: bool


def _attacks(sheet: Sheet, rules: Rules) -> Iterator[Attack]:
    for slot, arm in sheet.arms.items():
        for thrown in (False, True) if can_throw(sheet, slot, rules) else (False,):
            you = equipped(sheet, slot, rules, thrown)
            weapon, bonuses = you.weapon, damage_bonuses(you, rules)
            dice = filter(None, (weapon_dice(weapon, size, rules) for size in _SIZES))
            damage = [str(harm(each, bonuses, rules).damage.dice) for each in dice]
            name = f"{arm.name} +{arm.magic}" if arm.magic else arm.name
            name, second = f"{name}, thrown" if thrown else name, weapon.paired and slot == pair_of(sheet, rules)[1]
            yield Attack(slot, name, weapon, attack_rate(you, rules), bonuses, damage, thrown, second)


def _line(term: Term, amount: str, rules: Rules) -> Line:
    """Nearly every figure of a card is a published one, so none is marked. They are listed at its foot."""
    return terms.line(term, amount, rules)._replace(origin="")


def _bonus(amount: int) -> str:
    """A bare 0 would read as the roll needed."""
    return signed(amount) if amount else "+0"


def _button(attack: Attack, arm: Arm) -> Button:
    details = [f"{_bonus(total(attack.weapon.to_hit))} to hit"] if attack.weapon.to_hit or not arm.of_routine else []
    if attack.damage:
        usual, large = attack.damage[0], attack.damage[-1]
        details.append(usual if usual == large else f"{usual} (Large {large})")
    if attack.in_second_hand:
        details.append(f"{attack.rate.second_weapon} a round")
    elif not arm.of_routine:
        details.append(f"{attack.rate.per_round - attack.rate.second_weapon} a round")
    link = f"to-hit?slot={attack.slot}" + ("&attack=missile" if attack.thrown else "")
    return Button(attack.name, " · ".join(details), link)


def _working(attack: Attack, base: int, rules: Rules) -> Iterator[Block]:
    weapon, bonus = attack.weapon, total(attack.weapon.to_hit)
    lines = [_line(term, f"{signed(term.amount)} to hit", rules) for term in weapon.to_hit]
    if dice := weapon_dice(weapon, _SIZES[0], rules):
        lines.append(_line(dice, f"{dice.about[0]} damage", rules))
    lines += [_line(term, f"{signed(term.amount)} damage", rules) for term in attack.bonuses]
    rates = rate_lines(attack.rate, rules)
    if attack.rate.second_weapon:
        rates = rates[-1:] if attack.in_second_hand else rates[:-1]
    lines += [each._replace(amount=f"{each.amount} a round", origin="") for each in rates]
    yield Step(attack.name, lines)
    if not attack.thrown:
        yield against_each_ac(f"Roll needed: {attack.name} ({_bonus(bonus)})", base - bonus)


def _armour_class(sheet: Sheet, you: Creature, rules: Rules) -> tuple[list[Result], list[Block]]:
    facings, kinds = rules.book.names("facing"), rules.book.names("attack")
    table = {
        facing: [ac_against(you, Situation(facing=facing), kind == "missile", rules) for kind in kinds]
        for facing in facings
    }
    (front, missile), rear = table["front"], table["rear"][0]
    first, *rest = armour_terms(sheet, rules)
    results = [Result("ac", "AC", front), Result("ac_missile", "Missiles", missile), Result("ac_rear", "Rear", rear)]
    lines = [
        _line(first, figure(first.amount), rules),
        *(_line(term, better_or_worse(term.amount), rules) for term in rest),
    ]
    rows = [(facings[facing], *map(figure, row)) for facing, row in table.items()]
    return results, [
        Step("Armour class", lines, Line("AC", figure(front))),
        Grid("AC from every side", ("From", *kinds.values()), rows),
    ]


def _who(you: Creature, rules: Rules) -> str:
    return capitalised(" / ".join(terms.class_name(each, rules) for each in you.classes))


def _power(power: Power, you: Creature, rules: Rules) -> Line:
    words = described(power, rules, caster_level(you, power)) or "No figures: it is only a reminder"
    after = "After a hit. " * (power.when == "hit")
    return Line(power.name + f" ×{power.uses}" * (power.uses > 1), f"{after}{words}.")


def _as_entered(inputs: Inputs, rules: Rules) -> Iterator[Block]:
    abilities = rules.book.names("ability")
    if scores := [Line(name[:3], inputs[key]) for key, name in abilities.items() if inputs[key]]:
        yield Tiles("Abilities", scores)
    entered = [field for field in inputs.applied if field.key in _SPECIALS and inputs[field.key] != field.default]
    said = [(field, field.shown(inputs[field.key]).replace(", ", ",").replace(",", ", ")) for field in entered]
    if said:
        yield Step(
            "Also", [Line(field.label.partition(",")[0], _SPECIALS[field.key].format(text)) for field, text in said]
        )


def answer(inputs: Inputs, rules: Rules) -> Answer:
    sheet = read_sheet(inputs, rules.book)
    you, names = equipped(sheet, "", rules), rules.book.names("save")
    base, attacks = thac0(you, rules), list(_attacks(sheet, rules))
    saves = {save: own_save(you, save, rules).need or 0 for save in names}
    rate = next((attack.rate for attack in attacks if not attack.weapon.missile), None) or attack_rate(you, rules)
    acs, ac_working = _armour_class(sheet, you, rules)
    results = [
        Result("name", "", sheet.name or "Unnamed"),
        Result("thac0", "THAC0", base.amount),
        *acs,
        Result("rate", "Attacks", rate.per_round, str(rate.per_round)),
        *([Result("hp", "HP", you.hit_points)] if you.hit_points else []),
        *(Result(save, "", need) for save, need in saves.items()),
    ]
    weapons = [attack for attack in attacks if not sheet.arms[attack.slot].of_routine]
    for attack in weapons:
        if not attack.thrown:
            results.append(Result(f"hit{attack.slot}", "", total(attack.weapon.to_hit)))
            results.append(Result(f"rate{attack.slot}", "", attack.rate.per_round))
            keys = (f"damage{attack.slot}", f"damage_large{attack.slot}")
            results += [Result(key, "", dice) for key, dice in zip(keys, attack.damage, strict=False)]
    buttons = [_button(attack, sheet.arms[attack.slot]) for attack in attacks] or [
        Button("Attack", "No weapon yet", "to-hit?slot=")
    ]
    remarks = list(remarks_on(sheet, inputs, rules))
    working = [
        Buttons("Attacks", buttons),
        Buttons(
            "Saves",
            [Button(figure(need), names[save], f"saving-throw?save={save}") for save, need in saves.items()],
            True,
        ),
        *([Facts("Spells and powers", [_power(each, you, rules) for each in sheet.powers])] if sheet.powers else []),
        *_as_entered(inputs, rules),
        *([Facts("To remember", remarks)] if remarks else []),
        *(block for attack in weapons for block in _working(attack, base.amount, rules)),
        *([] if weapons else [against_each_ac("Roll needed, before bonuses", base.amount)]),
        *ac_working,
        Step(
            "From the tables", [_line(base, figure(base.amount), rules), *([] if weapons else rate_lines(rate, rules))]
        ),
    ]
    count = f" {inputs['count']} appear." if inputs["count"] not in ("", "1") else ""
    caption = f"{_who(you, rules)}, {rules.name('size', you.size).lower()} size, move {you.move}.{count}"
    return Answer("{name}", caption, results, working)


def armour_classes(book: Rulebook, cards: Sequence[Mapping[str, str]]) -> list[str]:
    """For the list of saved cards."""
    rules = Rules(book, book.default_rules)
    return [figure(total(armour_terms(read_card(card, book)[0], rules))) for card in cards]


CALCULATOR = Calculator(
    "character",
    "Character",
    form,
    answer,
    examples={
        "A fighter": "name=Sample fighter&level=7&hp=52&str=18/76&dex=15&con=16&worn=chain-mail&shield=medium"
        "&weapon1=long-sword&weapon_magic1=1&skill1=specialised&weapon2=long-bow",
        "A thief": "name=Sample thief&group=rogue&level=5&hp=21&str=11&dex=17&worn=leather&weapon1=short-sword"
        "&weapon2=dagger&modifier1=Bless&modifier_hit1=1&modifier_offered1=1",
        "A beast": "name=Sample beast&group=monster&hd=4%2B2&hp=22&ac=6&size=large&routine=1d4/1d4/1d8"
        "&routine_names=claw/claw/bite",
    },
    takes_conditions=False,
)
