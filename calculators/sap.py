"""Knocking a foe out."""

from fractions import Fraction
from typing import NamedTuple

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, both_sides
from calculators.combat.manoeuvre import Stakes, hit_and_then, impossible
from calculators.combat.rates import column_of
from calculators.combat.rolls import Term
from calculators.combat.situation import situation
from calculators.core.answer import Answer, Grid, Line, Result, Step
from calculators.core.dice import Dice, read_dice
from calculators.core.fields import Flag
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import decimal, exactly, from_to, percent
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_MOST_ROWS = 40


class SapRule(NamedTuple):
    per_point: int
    cap: int
    least_damage: int

    def points(self, rolled: int) -> int:
        return max(rolled, self.least_damage)

    def percent_for(self, rolled: int) -> int:
        return min(self.points(rolled) * self.per_point, self.cap)


def knockout_chance(damage: Dice, rule: SapRule) -> Fraction:
    """The chance that a sap which has hit knocks its target out."""
    return damage.mean(rule.percent_for) / 100


def temporary_part(points: int, rules: Rules) -> int:
    """The real part is rounded down, so the odd point is temporary."""
    return points - points * (100 - rules.number("classic.sap.temporary")) // 100


def _rule(damage: Dice, helpless: bool, rules: Rules) -> SapRule:
    least = rules.book.find("rulings.least_damage")
    if damage.count + damage.bonus < least:
        rules.cite("rulings.least_damage")
    per_point = rules.number(f"{rules.set}.sap.per_point")
    if helpless:
        factor = rules.number("classic.sap.helpless_factor")
        return SapRule(per_point * factor, rules.number("classic.sap.helpless_cap"), least)
    return SapRule(per_point, rules.number(f"{rules.set}.sap.cap"), least)


def _by_damage(damage: Dice, rule: SapRule, rules: Rules) -> Grid:
    rules.cite("rulings.temporary_damage")
    ways: dict[int, int] = {}
    for rolled, count in damage.ways().items():
        ways[rule.points(rolled)] = ways.get(rule.points(rolled), 0) + count
    outcomes, values, rows = sum(ways.values()), list(ways), []
    for points in values[:_MOST_ROWS]:
        temporary = temporary_part(points, rules)
        odds = percent(Fraction(ways[points], outcomes))
        rows.append((str(points), odds, f"{rule.percent_for(points)}%", str(points - temporary), str(temporary)))
    if rest := values[_MOST_ROWS:]:
        odds = percent(Fraction(sum(ways[points] for points in rest), outcomes))
        knockout = from_to(rule.percent_for(rest[0]), rule.percent_for(rest[-1]))
        rows.append((f"{rest[0]}–{rest[-1]}", odds, f"{knockout}%", "…", "…"))
    return Grid(f"At each damage of {damage}", ("Damage", "Rolled", "Knockout", "Real", "Temp."), rows)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    rules.cite("rulings.sap")
    initiative = rules.number("tactics.called_shot.initiative" if rules.tactics else "classic.sap.initiative")
    stakes = Stakes("to knock out", f"The foe is out for {rules.text('published.sap.rounds')} rounds.", initiative)
    smallest, largest = rules.text("classic.sap.smallest"), rules.text("classic.sap.largest")
    if not rules.rank("size", smallest) <= foe.size <= rules.rank("size", largest):
        sizes = f"Only foes from {rules.name('size', smallest)} to {rules.name('size', largest)} can be sapped."
        return impossible("Cannot be sapped", sizes, stakes, Line("Size", sizes, "sap"))
    if column_of(rules, inputs["weapon"], thrown=False) != "melee":
        needs = "A sap takes a melee weapon or bare hands."
        return impossible("Not with that weapon", needs, stakes, Line("Weapon", needs, "sap"))
    damage = read_dice(inputs["damage"] or rules.text(f"weapons.{inputs['weapon']}.damage"))
    rule = _rule(damage, inputs.on("helpless"), rules)
    on_hit = knockout_chance(damage, rule)
    if inputs.on("helmet"):
        penalty = Term("Sap against a helmet", rules.number("tactics.sap.helmet"), "sap")
    else:
        penalty = Term("Sap", rules.number(f"{rules.set}.sap.attack"), "sap")
    lines = [
        Line(
            f"Damage, {damage}", f"{decimal(damage.mean(rule.points), 1)} on average" if damage.count else str(damage)
        ),
        Line("For each point", f"{rule.per_point}%", "sap"),
        Line("At most, on any one roll", f"{rule.cap}%", "sap"),
    ]
    results = []
    caption = f"Then roll {damage}: {rule.per_point}% a point, at most {rule.cap}%."
    if not damage.count:
        points = rule.points(damage.bonus)
        temporary = temporary_part(points, rules)
        results = [Result("real", "", points - temporary), Result("temporary", "", temporary)]
        split = f"{points - temporary} real, {temporary} temporary"
        caption = f"Then {rule.percent_for(points)} or less on d100. Damage: {split}."
    working = (Step("The knockout", lines, Line("Once hit", exactly(on_hit))), _by_damage(damage, rule, rules))
    return hit_and_then(you, [attack(you, penalty)], ("The blow knocks out", on_hit), stakes, caption, results, working)


def form(book: Rulebook) -> tuple[Group, ...]:
    damage = fields.damage("Dice or total; no magic")
    weapon = shown_if({"damage": ("",)}, fields.weapon(book))
    helmet = shown_if(fields.TACTICS, Flag("helmet", "Foe wears a helmet"))
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus(), damage, *weapon)),
        Group("Foe", (fields.armour_class(), fields.d20(), *helmet)),
        *situation(book, fields.size(book, FOE)),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "sap",
    "Sap",
    form,
    answer,
    examples={
        "A thief behind a guard": "group=rogue&level=5&damage=1d6&target_ac=5&facing=rear",
        "The guard is asleep": "group=rogue&level=5&damage=1d6&helpless=1",
        "The damage was 4": "group=rogue&level=5&damage=4&target_ac=5&facing=rear",
    },
)
