"""A character's card. Its form is also the format in which characters and foes are saved."""

from dataclasses import replace

from calculators.combat import fields
from calculators.combat.attack import against_each_ac
from calculators.combat.combatant import YOU, Combatant
from calculators.combat.rates import attack_rate, column_of
from calculators.combat.saves import saving_throw
from calculators.combat.shield_attack import STRENGTH_DAMAGE
from calculators.core.answer import Answer, Block, Grid, Line, Result, Step, Tiles
from calculators.core.fields import FILLED, Field
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import figure, signed
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_SLOTS = ("1", "2", "3", "4")


def _weapons(you: Combatant, thac0: int) -> list[Block]:
    rules = you.rules
    rows: list[tuple[str, ...]] = []
    tables: list[Block] = []
    for slot in _SLOTS:
        if weapon := you[f"weapon{slot}"]:
            name, bonus = rules.name("weapon", weapon), int(you[f"bonus{slot}"])
            rate, _ = attack_rate(you, column_of(rules, weapon, thrown=False))
            rows.append(
                (name, signed(bonus), you[f"damage{slot}"] or rules.text(f"weapons.{weapon}.damage"), str(rate))
            )
            tables.append(against_each_ac(f"Roll needed: {name} ({signed(bonus)})", thac0 - bonus))
    if not rows:
        return [against_each_ac("Roll needed, before bonuses", thac0)]
    return [Grid("Weapons", ("Weapon", "To hit", "Damage", "Attacks"), rows), *tables]


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you = Combatant(inputs, rules)
    thac0, names = you.thac0(), rules.book.names("save")
    saves = {save: saving_throw(you, save).need or 0 for save in names}
    rate, rate_line = attack_rate(you, "melee")
    classes = " / ".join(you.named(*each) for each in you.classes)
    return Answer(
        "{name}",
        f"{classes[0].upper()}{classes[1:]}, {rules.name('size', you['size']).lower()} size.",
        [
            Result("name", "", inputs["name"] or "Unnamed"),
            Result("thac0", "THAC0", thac0.amount),
            Result("ac", "AC", inputs.number("ac")),
            Result("rate", "Melee attacks", rate, str(rate)),
            *(Result(save, "", need) for save, need in saves.items()),
        ],
        [
            Tiles("Saves", [Line(names[save], figure(need)) for save, need in saves.items()]),
            *_weapons(you, thac0.amount),
            Step("From the tables", [thac0.start(), rate_line]),
        ],
    )


def _slot(book: Rulebook, slot: str) -> tuple[Field, ...]:
    """One weapon. A trait that ends in `#2` holds while the second weapon is the one in hand."""

    def numbered(field: Field) -> Field:
        label = f"Weapon {slot}" if field.key == "weapon" else f"{field.label} ({slot})"
        return replace(field, key=field.key + slot, label=label, trait=f"{field.trait}#{slot}")

    menu = fields.weapon(book)
    weapon = numbered(replace(menu, default="", options={"": "None", **menu.options}))
    details = (fields.attack_bonus(), fields.damage("Without magic"), fields.weapon_magic())
    return (weapon, *shown_if({weapon.key: (FILLED,)}, *map(numbered, details)))


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("Who", (Field("name", "Name"), *fields.class_and_level(book), fields.armour_class(YOU))),
        Group("Weapons", tuple(field for slot in _SLOTS for field in _slot(book, slot))),
        Group(
            "Abilities",
            (*fields.abilities(book, YOU, book.names("ability")), STRENGTH_DAMAGE, fields.elfsight()),
            folded=True,
        ),
        Group("Shield and armour", (*fields.shield(book), *fields.armour()), folded=True),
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
