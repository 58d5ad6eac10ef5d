"""What should I try? Every manoeuvre of a rule set, for one attacker and one foe."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from calculators.catalogue import find
from calculators.combat import fields
from calculators.combat.combatant import FOE, YOU
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.saves import save_ability
from calculators.combat.shield_attack import STRENGTH_DAMAGE
from calculators.combat.situation import situation
from calculators.core.answer import Answer, Bar, Bars, Facts, Line, Result, Value
from calculators.core.fields import Flag
from calculators.core.form import Group, Inputs, applies, shown_if
from calculators.core.text import signed
from calculators.declaration import Calculator
from calculators.overbear import natural_ac
from calculators.rules.book import Rulebook, Rules


class Option(NamedTuple):
    key: str
    label: str
    calculator: str
    only_in: str = ""
    fixed: Mapping[str, str] = {}
    effect: str = ""
    """For a calculator that does not state one."""
    cost: str = ""
    """Besides initiative and free attacks."""


_ATTACKS = (
    Option("strike", "Strike", "to-hit", effect="Normal damage."),
    Option("called_shot", "Called shot", "to-hit", fixed={"called_shot": "normal"}, effect="Hits the spot you name."),
    Option("knockdown", "Strike and knock down", "knockdown", "tactics"),
    Option("disarm", "Disarm", "disarm"),
    Option("expert_disarm", "Expert disarm", "disarm", "classic", {"expert": "1"}),
    Option("grab", "Grab", "grab"),
    Option("pin", "Pin", "pin"),
    Option("trip", "Pull or trip", "trip"),
    Option("sap", "Sap", "sap"),
    Option("shield_punch", "Shield-punch", "shield-punch", cost="No shield until your next attack."),
    Option("shield_rush", "Shield-rush", "shield-rush", cost="No shield for a time, and you may fall."),
    Option("overbear", "Overbear", "overbear", "tactics"),
    Option("overrun", "Overrun", "overrun", "tactics"),
    Option("unhorse", "Unhorse a rider", "unhorse", "tactics"),
)
_DEFENCES = (
    Option("parry", "Parry", "parry", "classic", cost="Takes an attack."),
    Option("block", "Block", "block", "tactics", cost="Takes an attack."),
    Option("defensive_disarm", "Defensive disarm", "disarm", "tactics", {"defensive": "1"}),
)


def _ask(option: Option, known: Mapping[str, str], rules: Rules) -> tuple[Mapping[str, Value], str]:
    """Another calculator's results for the traits and keys that are `known`, and the link that asks it the same."""
    calculator, known = find(option.calculator), {**known, **option.fixed}
    texts, query = dict(calculator.defaults(rules.book)), {"rules": rules.set}
    for field in calculator.fields(rules.book):
        if (text := known.get(field.trait or field.key)) is not None and applies(field, texts):
            texts[field.key] = query[field.key] = text
    link = f"{option.calculator}?" + "&".join(f"{key}={text.replace('+', '%2B')}" for key, text in query.items())
    return calculator.answer(Inputs(texts), rules).values, link


def _bar(option: Option, known: Mapping[str, str], rules: Rules) -> Bar:
    values, link = _ask(option, known, rules)
    called = rules.number(f"{rules.set}.called_shot.initiative") if "called_shot" in option.fixed else 0
    delay = int(values.get("initiative", called))
    costs = [
        f"Initiative {signed(delay)}." if delay else "",
        "Draws a free attack." if values.get("free_attack") == "yes" else "",
        option.cost,
    ]
    detail = " ".join(filter(None, [str(values.get("effect", option.effect)), *costs]))
    return Bar(option.label, Fraction(values["chance"]), detail, link)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    known = {field.trait or field.key: text for field in inputs.applied if (text := inputs[field.key]) != field.default}
    # Each row's own page names the rulings behind it; here they would bury the chart.
    aside = rules.aside()
    attacks, defences = (
        {option.key: _bar(option, known, aside) for option in options if option.only_in in ("", rules.set)}
        for options in (_ATTACKS, _DEFENCES)
    )
    covering_up, link = _ask(Option("", "", "parry" if rules.tactics else "defensive-parry"), known, aside)
    ranked = sorted(attacks.values(), key=lambda bar: -bar.chance)
    best = next(
        bar for bar in ranked if bar not in (attacks["strike"], attacks["called_shot"], attacks["shield_punch"])
    )
    results = [Result(key, "Plain strike" * (key == "strike"), bar.chance) for key, bar in (attacks | defences).items()]
    parry = Line(
        "Parry" if rules.tactics else "Defensive parry",
        f"AC {covering_up['better']} better, for your whole round.",
        link,
    )
    return Answer(
        best.label,
        "The likeliest manoeuvre that does more than damage.",
        [*results, Result("chance", "to work", best.chance)],
        [Bars("On the attack", ranked), Bars("In defence", list(defences.values())), Facts("Without a roll", [parry])],
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    saves = [save_ability(book), save_ability(book, "tactics.knockdown.save")]
    you = (
        *fields.abilities(book, YOU, ["str", "dex"]),
        fields.armour_class(YOU),
        STRENGTH_DAMAGE,
        fields.weapon(book),
        fields.damage("For a sap; no magic"),
        *shown_if(TACTICS, fields.size(book)),
        *shown_if(CLASSIC, Flag("with_shield", "Parrying with a shield")),
        *shown_if(fields.ticked("with_shield"), fields.shield_magic()),
        fields.thac0(),
        *fields.further_classes(book),
    )
    foe = (
        fields.size(book, FOE),
        *fields.abilities(book, FOE, ["str", "dex", *saves]),
        fields.attack_bonus(FOE),
        fields.of(FOE, fields.modifier("save_bonus", "Bonus to save")),
        *shown_if(TACTICS, natural_ac(book, "target_natural_ac"), fields.thac0(FOE)),
        fields.choice(book, "motion", "Foe's motion"),
        Flag("unaware", "Foe unaware"),
        Flag("two_handed", "Foe's weapon is two-handed"),
        *shown_if(TACTICS, Flag("helmet", "Foe wears a helmet")),
        *fields.mindless(FOE),
        *fields.further_classes(book, FOE),
    )
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus())),
        Group("Foe", (*fields.class_and_level(book, FOE), fields.armour_class())),
        Group("More about you", you, folded=True),
        Group("More about the foe", foe, folded=True),
        *situation(book),
    )


CALCULATOR = Calculator(
    "options",
    "What should I try?",
    form,
    answer,
    examples={
        "A fighter and an ogre": "level=7&bonus=2&str=17&ac=3&target_group=monster&target_hd=4%2B1&target_ac=5"
        "&target_size=large",
        "A thief behind a guard": "group=rogue&level=5&weapon=club&target_level=2&target_ac=5&facing=rear&unaware=1",
    },
)
