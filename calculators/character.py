"""A character's card. Its form is also the format in which characters and foes are saved."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.notes import against_each_ac, rate_lines
from calculators.combat.reading import creature
from calculators.combat.terms import class_name, line
from calculators.core.answer import Answer, Block, Grid, Line, Result, Step, Tiles
from calculators.core.fields import FILLED, Field
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import capitalised, figure, signed
from calculators.declaration import Calculator
from calculators.game.attack import thac0
from calculators.game.creature import Creature, Weapon
from calculators.game.rates import attack_rate
from calculators.game.rolls import YOU
from calculators.game.saves import save_roll
from calculators.rules.book import Rulebook, Rules

_SLOTS = ("1", "2", "3", "4")


def _weapons(you: Creature, inputs: Inputs, thac0: int, rules: Rules) -> list[Block]:
    rows: list[tuple[str, ...]] = []
    tables: list[Block] = []
    for slot in _SLOTS:
        if weapon := inputs[f"weapon{slot}"]:
            name, bonus = rules.name("weapon", weapon), inputs.number(f"bonus{slot}")
            rate = attack_rate(you._replace(weapon=Weapon(weapon)), rules).per_round
            damage = inputs[f"damage{slot}"] or rules.text(f"weapons.{weapon}.damage")
            rows.append((name, signed(bonus), damage, str(rate)))
            tables.append(against_each_ac(f"Roll needed: {name} ({signed(bonus)})", thac0 - bonus))
    if not rows:
        return [against_each_ac("Roll needed, before bonuses", thac0)]
    return [Grid("Weapons", ("Weapon", "To hit", "Damage", "Attacks"), rows), *tables]


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, names = creature(inputs.facts(YOU)), rules.book.names("save")
    base, rate = thac0(you, rules), attack_rate(you, rules)
    saves = {save: save_roll(YOU, you, save, rules).need or 0 for save in names}
    classes = " / ".join(class_name(each, rules) for each in you.classes)
    return Answer(
        "{name}",
        f"{capitalised(classes)}, {rules.name('size', you.size).lower()} size.",
        [
            Result("name", "", inputs["name"] or "Unnamed"),
            Result("thac0", "THAC0", base.amount),
            Result("ac", "AC", you.defence.ac),
            Result("rate", "Melee attacks", rate.per_round, str(rate.per_round)),
            *(Result(save, "", need) for save, need in saves.items()),
        ],
        [
            Tiles("Saves", [Line(names[save], figure(need)) for save, need in saves.items()]),
            *_weapons(you, inputs, base.amount, rules),
            Step("From the tables", [line(base, figure(base.amount), rules), *rate_lines(rate, rules)]),
        ],
    )


def _slot(book: Rulebook, slot: str) -> tuple[Field, ...]:
    """One weapon. A trait that ends in `#2` holds while the second weapon is the one in hand."""

    def numbered(field: Field) -> Field:
        label = f"Weapon {slot}" if field.key == "weapon" else f"{field.label} ({slot})"
        return replace(field, key=field.key + slot, label=label, trait=f"{field.trait}#{slot}")

    weapon = numbered(fields.weapon(book, ""))
    details = (fields.attack_bonus(), fields.damage("Without magic"), fields.weapon_magic())
    return (weapon, *shown_if({weapon.key: (FILLED,)}, *map(numbered, details)))


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("Who", (Field("name", "Name"), *fields.class_and_level(book), fields.armour_class(YOU))),
        Group("Weapons", tuple(field for slot in _SLOTS for field in _slot(book, slot))),
        Group(
            "Abilities",
            (*fields.abilities(book, YOU, book.names("ability")), fields.strength_damage(), fields.elfsight()),
            folded=True,
        ),
        Group("Shield and armour", (*fields.shield(book), fields.armour(), fields.dex_adjustment()), folded=True),
        Group(
            "Size, move and saves",
            (fields.size(book), fields.move(), fields.save_bonus(), *fields.mindless()),
            folded=True,
        ),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "character",
    "Character",
    form,
    answer,
    examples={
        "A fighter": "name=Fighter&level=7&ac=3&str=17&shield=medium&weapon1=long-sword&bonus1=2&damage1=1d8%2B1",
        "An ogre": "name=Ogre&group=monster&hd=4%2B1&ac=5&size=large&weapon1=great-club",
    },
)
