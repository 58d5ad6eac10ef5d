"""A forecast of one against one, between the two sides of the page "What should I try?"."""

from collections.abc import Mapping
from typing import TypedDict

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.fields import ON
from calculators.formats.inputs import InputError
from calculators.formats.links.question import question_of
from calculators.formats.links.reading import bears_on_an_answer, read_link
from calculators.game.combatant import Combatant, creature_of, starting_combatant
from calculators.game.creature import hit_point_dice
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.state import FOES, PARTY, Fight, Fighter, RefusalError
from calculators.game.forecast.start import Start
from calculators.game.manoeuvres.catalogue import ATTACKS, STRIKE
from calculators.game.procedure import Throw
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.views.catalogue import find
from calculators.views.forecast.setup import validated


class Duel(TypedDict):
    link: Texts
    """The query of the page's address."""
    cards: Mapping[str, Texts]
    """The whole saved card of each side that has one, since an address leaves out spells and the like."""
    typed: Texts
    """What was typed for the forecast: each side's hit points, and the foe's `routine`."""


def duel(asked: Duel, rules: Rules) -> Start:
    """Return the start of a fight between the two combatants that the page's own figures are for."""
    keys_not_in_link = {
        f"{side}.{key}": text
        for side, card in asked["cards"].items()
        for key, text in card.items()
        if not bears_on_an_answer(key)
    }
    form = find("options").form(rules.book)
    try:
        read = read_link(form, {**keys_not_in_link, **asked["link"]}, rules.book)
        combatants = question_of(form, read, rules).combatants
    except InputError:
        raise RefusalError("said", "Mend the form above first.") from None
    fighters = [_fighter(side, combatants[side], read.sides[side].card, asked["typed"], rules) for side in (YOU, FOE)]
    unrolled = [
        (each.id, hit_point_dice(each.sheet.body, rules))
        for each in fighters
        if each.max_hit_points is None and each.sheet.body.is_monster
    ]
    stand_ins = [each._replace(full_hit_points=1) if each.id in dict(unrolled) else each for each in fighters]
    return validated(Start(Fight().with_fighters(*stand_ins), tuple(unrolled)), rules)


def _fighter(side: str, combatant: Combatant, card: Texts, typed: Texts, rules: Rules) -> Fighter:
    sheet, hands = combatant.sheet, combatant.hands
    keys = {"hp": typed.get(side, ""), "routine": typed.get("routine", "") if side == FOE and not card else ""}
    given = read_card({**keys, "armed": "" if creature_of(combatant, rules).weapon.natural else ON}, rules.book)
    if given.errors:
        raise RefusalError("said", " ".join(given.errors.values()))
    if side == FOE and not card:
        if not given.sheet.weapons:
            raise RefusalError("said", "Give the foe's damage, such as 1d8, or 1d4/1d4/1d8 for several attacks.")
        bonus = total(creature_of(combatant, rules).weapon.to_hit)
        sheet = sheet._replace(weapons=given.sheet.weapons, bonus_to_hit=bonus)
        hands = starting_combatant(sheet, rules).hands
    number, name = (1, "your creature") if side == YOU else (2, "the foe")
    return Fighter(
        id=number,
        group_id=number,
        name=sheet.name or name,
        side=PARTY if side == YOU else FOES,
        full_hit_points=given.sheet.body.hit_points or sheet.body.hit_points,
        wounds=0 if given.sheet.body.hit_points else combatant.wounds,
        conditions=combatant.conditions,
        sheet=sheet,
        hands=hands,
        active=combatant.active,
        armed=combatant.armed,
    )


def openings(start: Start, rules: Rules) -> list[str]:
    """Return the keys of the manoeuvres that you could open with, given the rule set and both sides' gear."""
    you, foe = (figures_of(each, rules) for each in start.fight.present)
    return [
        manoeuvre.key
        for manoeuvre in ATTACKS
        if manoeuvre is STRIKE
        or (
            manoeuvre.exists(rules)
            and not manoeuvre.obstacle(you, foe, rules)
            and isinstance(manoeuvre.attempt(you, foe, Situation(), rules), Throw)
        )
    ]
