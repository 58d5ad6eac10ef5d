"""Pieces of an answer that several calculators give."""

from fractions import Fraction

from calculators.combat.reading import encounter
from calculators.core.answer import Answer, Facts, Line, Result, Step, Tiles
from calculators.core.form import Inputs
from calculators.core.text import figure
from calculators.game.defence import parry_points, parrying_ac
from calculators.game.rates import Rate
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.words.terms import added_up

_USUAL_ACS = range(10, -11, -1)
_AC_LABELS = {ac: f"AC {figure(ac)}" for ac in _USUAL_ACS}
HIGHER_WINS = "If both pass, the higher die wins."
LOWER_WINS = "If both hit, the lower die wins; light and position do not count."
SHIELD_ATTACK = (
    Line("Your bonuses to hit", "None count, not even Strength or magic.", "rulings#shield-attacks"),
    Line("Your AC", "The shield gives nothing until your next attack.", "armour-class?shield_attack=1"),
)


def against_each_ac(title: str, need_for_zero: int, current: int | None = None) -> Tiles:
    lines = [Line(label, figure(need_for_zero - ac)) for ac, label in _AC_LABELS.items()]
    return Tiles(title, lines, _USUAL_ACS.index(current) if current is not None and current in _USUAL_ACS else None)


def rate_lines(rate: Rate, rules: Rules) -> list[Line]:
    row = (f"fighter {rate.level}" if rate.level else "first row") + (
        ", a row on for a specialist" if rate.specialist else ""
    )
    lines = [
        Line(
            f"{rules.name('rate', rate.column)}, {row}" if rate.column else "As given", str(rate.base), "attacks#rates"
        )
    ]
    if rate.share != 1:
        lines.append(Line("After a half move", f"× {rate.share}", "missiles"))
    if rate.second_weapon:
        lines.append(Line("A second weapon", f"+{rate.second_weapon}", "two-weapons", "published"))
    return [*lines, *speed_lines(rate.speed)]


def speed_lines(factor: Fraction) -> list[Line]:
    return [Line("Hasted" if factor > 1 else "Slowed", f"× {factor}", "attacks#haste", "published")] * (factor != 1)


def defensive_parry(inputs: Inputs, rules: Rules, *notes: Line) -> Answer:
    """Classic's Defensive Parry, which Tactics calls Parry."""
    you = encounter(inputs).you
    terms = parry_points(you, rules)
    better = total(terms)
    facts = [
        Line("Cost", "All your attacks and movement this round."),
        Line("Initiative", "No change.", "initiative"),
        Line("Free attack", "Draws none."),
        Line("Your whole AC", "With armour, shield and Dexterity.", "armour-class?parrying=1"),
        *notes,
    ]
    return Answer(
        "AC better by {better}",
        "Against melee attacks from the front, for this round. No roll.",
        [Result("better", "", better), Result("ac", "Your AC", parrying_ac(you, rules))],
        [Step("Points better", added_up(terms, rules), Line("Total", str(better))), Facts("Effect and cost", facts)],
    )
