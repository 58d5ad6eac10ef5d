"""What should I try? Every manoeuvre of a rule set, for one attacker and one foe."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from calculators.combat import fields, situation
from calculators.combat.blows import average_result
from calculators.combat.circumstances import control
from calculators.combat.fields import CLASSIC, TACTICS
from calculators.combat.reading import encounter
from calculators.combat.saves import KNOCKDOWN_SAVE, save_ability
from calculators.core.answer import Answer, Bar, Bars, Block, Facts, Line, Result
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import figure, signed
from calculators.declaration import Calculator
from calculators.game.creature import Creature
from calculators.game.damage import average_damage, blows
from calculators.game.defence import parry_points, parrying_ac
from calculators.game.manoeuvres.catalogue import ATTACKS, CALLED_SHOT, DEFENCES, STRIKE
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.shield import SHIELD_PUNCH
from calculators.game.procedure import Outcome, Throw, chance, odds
from calculators.game.rolls import FOE, YOU
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.words import outcomes, throws
from calculators.words.effects import NAMES, effect_of

_LINKS = {
    "strike": "to-hit?called_shot=none",
    "called_shot": "to-hit?called_shot=normal",
    "knockdown": "knockdown?called_shot=none",
    "disarm": "disarm?expert=0&defensive=0",
    "expert_disarm": "disarm?expert=1",
    "defensive_disarm": "disarm?defensive=1",
    "trip": "trip?method=save",
    "overbear": "overbear?method=contest",
}
"""Where a row needs more than its page. The page has the same creatures and situation already."""
_COSTS = {
    "shield_punch": "No shield until your next attack.",
    "shield_rush": "No shield for a time, and you may fall.",
    "parry": "Takes an attack.",
    "block": "Takes an attack.",
}
_ONLY_DAMAGE = (STRIKE, CALLED_SHOT, SHIELD_PUNCH)


class Option(NamedTuple):
    tried: Manoeuvre
    chance: Fraction
    obstacle: str


def link_to(tried: Manoeuvre) -> str:
    return _LINKS.get(tried.key, tried.key.replace("_", "-"))


def _bar(option: Option, you: Creature, rules: Rules) -> Bar:
    tried = option.tried
    delay = tried.delay(rules)
    details = [
        effect_of(tried, rules, you),
        f"Initiative {signed(delay)}." if delay else "",
        "Draws a free attack." if tried.provokes and rules.tactics else "",
        _COSTS.get(tried.key, ""),
    ]
    return Bar(NAMES[tried.key], option.chance, " ".join(filter(None, details)), link_to(tried))


def _working(options: Sequence[Option], you: Creature, rules: Rules) -> list[Block]:
    possible = [option for option in options if not option.obstacle]
    ranked = sorted(possible, key=lambda option: (option.tried is not STRIKE, -option.chance))
    defences = [_bar(option, you, rules) for option in possible if option.tried in DEFENCES]
    left_out = [Line(NAMES[tried.key], outcomes.obstacle(why, rules)) for tried, _, why in options if why]
    name, page = ("Parry", "parry") if rules.tactics else ("Defensive parry", "defensive-parry")
    better = total(parry_points(you, rules))
    parry = Line(name, f"AC {figure(parrying_ac(you, rules))}, {better} better, for your whole round.", page)
    return [
        Bars("On the attack", [_bar(option, you, rules) for option in ranked if option.tried in ATTACKS]),
        *([Bars("In defence", defences)] if defences else []),
        Facts("Without a roll", [parry]),
        *([Facts("Left out", left_out)] if left_out else []),
    ]


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    # Each row's own page names the rulings behind it; here they would bury the chart.
    aside = rules.aside()
    procedures = {tried: tried.attempt(you, foe, how, aside) for tried in (*ATTACKS, *DEFENCES) if tried.exists(rules)}
    options = [
        Option(tried, chance(each), each.key if isinstance(each, Outcome) else tried.obstacle(you, foe, aside))
        for tried, each in procedures.items()
    ]
    strike = procedures[STRIKE]
    assert isinstance(strike, Throw) and strike.roll and isinstance(strike.passed, Throw)
    average = average_damage(blows(odds(strike)))
    blow = "A hit" if you.weapon.damage else f"A hit with your {rules.name('weapon', you.weapon.key).lower()}"
    best = max(option.chance for option in options if option.tried in ATTACKS and option.tried not in _ONLY_DAMAGE)
    results = [
        *(Result(option.tried.key, "to hit" if option.tried is STRIKE else "", option.chance) for option in options),
        average_result(average),
        Result("chance", "", best),
    ]
    return Answer(
        f"Strike: {throws.needs(strike.roll)}",
        f"{blow} does {strike.passed.dice}. Weigh that against the rest.",
        results,
        _working(options, you, aside),
        modifiers=throws.modifiers(strike.roll),
        lead=STRIKE.key,
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    saves = [save_ability(book), save_ability(book, KNOCKDOWN_SAVE)]
    arms = (
        fields.weapon(book),
        *fields.wielding(book),
        fields.damage("In place of the weapon's"),
        fields.damage_large(),
        fields.damage_bonus(),
        *situation.melee_or_missile(book),
        *situation.special_strikes(book),
        *shown_if(TACTICS, fields.knockdown_die(book)),
    )
    you = (
        *fields.abilities(book, YOU, ["str", "dex"]),
        fields.armour_class(YOU),
        fields.strength_damage(),
        *shown_if(TACTICS, fields.size(book)),
        fields.shield_kind(book),
        *shown_if(CLASSIC, situation.with_shield(book)),
        *shown_if(fields.ticked("with_shield"), fields.shield_magic()),
        fields.thac0(),
        *fields.speed(),
        *fields.lost_if_slowed(book),
        *fields.further_classes(book),
    )
    foe = (
        fields.size(book, FOE),
        *fields.abilities(book, FOE, ["str", "dex", *saves]),
        fields.attack_bonus(FOE),
        *fields.wielding(book, FOE),
        fields.save_bonus(FOE, "save_bonus"),
        *fields.bonuses_to_one_save(book, FOE, map(book.find, ("rulings.paralysation", KNOCKDOWN_SAVE))),
        *shown_if(TACTICS, fields.natural_ac(book, "target_natural_ac"), fields.thac0(FOE), fields.many_legs(book)),
        *shown_if(CLASSIC, fields.horsemanship()),
        fields.two_handed(),
        *situation.HELMETED_FOE,
        *fields.mindless(FOE),
        *fields.further_classes(book, FOE),
        *situation.foes_defences(book),
    )
    unarmed = fields.flag_of(FOE, "natural", "target_natural", "Foe has no weapon", "No weapon")
    circumstances = (control(book, "motion"), situation.UNAWARE_FOE, *shown_if(TACTICS, control(book, "attackers")))
    return (
        fields.you(*fields.class_and_level(book), fields.attack_bonus()),
        fields.foe(*fields.class_and_level(book, FOE), fields.armour_class(), unarmed),
        Group("Weapon and damage", arms, folded=True),
        Group("More about you", you, folded=True),
        fields.more_about_the_foe(*foe),
        *situation.situation(book, *circumstances),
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
