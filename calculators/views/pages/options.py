"""What should I try? Every manoeuvre of a rule set, for one attacker and one foe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from calculators.formats.inputs import CLASSIC, TACTICS, Group, shown_if, ticked
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for, trait_fields
from calculators.game.creature import BARE_HANDS, HELMET, UNAWARE, Creature, meeting
from calculators.game.damage import average_damage, possible_damage
from calculators.game.defence import parry_points, parrying_ac
from calculators.game.manoeuvres.catalogue import ATTACKS, CALLED_SHOT, DEFENCES, STRIKE
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.manoeuvres.shield import SHIELD_PUNCH
from calculators.game.manoeuvres.wrestling import WRESTLE
from calculators.game.modifiers import TO_BE_HIT, TO_HIT
from calculators.game.procedure import Outcome, Procedure, Throw, chance, odds
from calculators.game.rolls import FOE, YOU
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import figure, signed
from calculators.views.answer import Answer, Bar, Bars, Block, Facts, Line, Result
from calculators.views.calculator import Calculator
from calculators.views.damage import average_result
from calculators.views.forms.layout import SITUATION, about, folded_away, group, merge_groups, more_about
from calculators.views.forms.rolls import (
    CLASS,
    WIELDING,
    conditions,
    defending,
    fields_for_rolls,
    in_each_set,
    striking,
    without,
)
from calculators.views.manoeuvre import effect_of
from calculators.views.words import outcomes, throws

_ONLY_DAMAGE = (STRIKE, CALLED_SHOT, SHIELD_PUNCH, WRESTLE)


class Row(NamedTuple):
    tried: Manoeuvre
    procedure: Procedure
    chance: Fraction
    obstacle: str
    effect: str


def _rows(question: Question, rules: Rules) -> Iterator[Row]:
    # You are the same for all the manoeuvres that use the weapon in the same way.
    made = {(True, False): question.you}
    for tried in [each for each in (*ATTACKS, *DEFENCES) if each.exists(rules)]:
        if (use := (tried.strikes, tried.bare)) not in made:
            made[use] = tried.made_by(question.combatants[YOU], rules)
        yield _row(tried, made[use], question, rules)


def _row(tried: Manoeuvre, you: Creature, question: Question, rules: Rules) -> Row:
    # Only a foe's missile weapon makes it differ from one manoeuvre to the next.
    foe = tried.met_by(question.combatants[FOE], rules) if question.foe.weapon.missile else question.foe
    procedure = tried.tried(*meeting(you, foe), question.situation, rules)
    obstacle = procedure.key if isinstance(procedure, Outcome) else tried.obstacle(you, question.foe, rules)
    return Row(tried, procedure, chance(procedure), obstacle, effect_of(tried, you, procedure, rules))


def _bar(row: Row, rules: Rules) -> Bar:
    tried, delay = row.tried, total(row.tried.delay(rules))
    details = [
        row.effect,
        f"Initiative {signed(delay)}." if delay else "",
        "Draws a free attack." if tried.provokes and rules.tactics else "",
        tried.cost,
    ]
    return Bar(tried.title, row.chance, " ".join(filter(None, details)), tried.link)


def _working(options: Sequence[Row], you: Creature, rules: Rules) -> list[Block]:
    possible = [option for option in options if not option.obstacle]
    ranked = sorted(possible, key=lambda option: (option.tried is not STRIKE, -option.chance))
    defences = [_bar(option, rules) for option in possible if option.tried in DEFENCES]
    left_out = [Line(each.tried.title, outcomes.obstacle(each.obstacle, rules)) for each in options if each.obstacle]
    name, page = ("Parry", "parry") if rules.tactics else ("Defensive parry", "defensive-parry")
    better = total(parry_points(you, rules))
    parry = Line(name, f"AC {figure(parrying_ac(you, rules))}, {better} better, for your whole round.", page)
    return [
        Bars("On the attack", [_bar(option, rules) for option in ranked if option.tried in ATTACKS]),
        *([Bars("In defence", defences)] if defences else []),
        Facts("Without a roll", [parry]),
        *([Facts("Left out", left_out)] if left_out else []),
    ]


def answer(question: Question, rules: Rules) -> Answer:
    you = question.you
    # Each row's own page names the rulings behind it; here they would bury the chart.
    aside = rules.aside()
    options = list(_rows(question, aside))
    strike = next(each.procedure for each in options if each.tried is STRIKE)
    assert isinstance(strike, Throw) and strike.roll
    hit = strike.passed if isinstance(strike.passed, Throw) and strike.passed.effect else None
    average = average_damage(possible_damage(odds(strike)))
    blow = (
        "A hit"
        if you.weapon.damage or not you.weapon.key
        else f"A hit with your {rules.name('weapon', you.weapon.key).lower()}"
    )
    best = max(option.chance for option in options if option.tried in ATTACKS and option.tried not in _ONLY_DAMAGE)
    results = [
        *(Result(option.tried.key, "to hit" if option.tried is STRIKE else "", option.chance) for option in options),
        average_result(average),
        Result("chance", "", best),
    ]
    return Answer(
        f"Strike: {throws.needs(strike.roll)}",
        "A punch goes by its table. Weigh it against the rest."
        if you.weapon.key == BARE_HANDS
        else f"{blow} does {hit.dice}. Weigh that against the rest."
        if hit
        else "Its damage is not known.",
        results,
        ranking := _working(options, you, aside),
        modifiers=throws.modifiers(strike.roll),
        lead=STRIKE.key,
        unfolded=len(ranking),
    )


def form(book: Rulebook) -> tuple[Group, ...]:
    def of_every_manoeuvre(rules: Rules) -> list[Group]:
        return [
            each for tried in (*ATTACKS, *DEFENCES) if tried.exists(rules) for each in fields_for_rolls(tried, rules)
        ]

    rolls = folded_away(
        *without(
            ("dice.roll", "dice.target_roll", "dice.then", "foe.save_bonus"), in_each_set(book, of_every_manoeuvre)
        )
    )
    shield_magic = replace(trait_fields(book, YOU)["shield_magic"], when=((ticked("with_shield"),),))
    in_tactics = shown_if(TACTICS, *fields_for(book, FOE, "natural_ac", "many_legs", HELMET))
    return merge_groups(
        about(book, YOU, *CLASS, "attack_bonus"),
        about(book, FOE, *CLASS, "ac", "natural"),
        *striking(book, aimed=False),
        more_about(book, YOU, "strength_damage", "shield", shield_magic),
        *folded_away(*defending(book)),
        more_about(book, FOE, "size", "attack_bonus", *WIELDING, "save_bonus", "two_handed", *in_tactics),
        *conditions(book, FOE, TO_HIT, tested=False),
        *folded_away(*conditions(book, YOU, TO_BE_HIT)),
        more_about(book, FOE, *shown_if(CLASSIC, *fields_for(book, FOE, "horsemanship"))),
        *rolls,
        group(SITUATION, *fields_for(book, FOE, UNAWARE)),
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
    aloud=lambda *_: Answer("Give the foe's AC", "Every chance here depends on it. A guess will do."),
    weighs_everything=True,
)
