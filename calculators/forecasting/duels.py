"""One against one, from the two sides of What to try."""

from collections.abc import Mapping

from calculators.catalogue import find
from calculators.core.form import InputError
from calculators.forecasting.setup import Start, from_cards
from calculators.game.fight.creatures import creature_of
from calculators.game.fight.state import RefusalError
from calculators.game.manoeuvres.catalogue import ATTACKS, STRIKE
from calculators.game.procedure import Throw
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.rules.book import Rules
from calculators.sheets.fields import all_fields

Texts = Mapping[str, str]
_ON_A_CARD = {
    **{trait: f"{trait}1" for trait in ("weapon", "weapon_magic", "skill", "damage", "damage_large", "damage_bonus")},
    **{"attack_bonus": "bonus1", "save_bonus": "bonus"},
}


def duel(inputs: Texts, cards: Mapping[str, Texts], typed: Texts, rules: Rules) -> Start:
    """A side with a saved card fights as that card, and any other as the form has it, with what is `typed`."""
    try:
        read = find("options").read(inputs, rules.book)
    except InputError:
        raise RefusalError("said", "Mend the form above first.") from None
    keys, sides = {field.key for field in all_fields(rules.book)}, []
    for side, name in ((YOU, "your creature"), (FOE, "the foe")):
        facts = read.facts(side)
        card = {key: text for trait, text in facts.items() if (key := _ON_A_CARD.get(trait, trait)) in keys}
        if side in cards:
            card = dict(cards[side])
        elif side == FOE:
            if not typed.get("routine", "").strip():
                raise RefusalError("said", "Give the foe's damage, such as 1d8, or 1d4/1d4/1d8 for several attacks.")
            card = {key: text for key, text in card.items() if not key.endswith("1")}
            card |= {"routine": typed["routine"], "armed": "" if "natural" in facts else "1"}
            card |= _bonus_to_hit(facts)
        points = {"hp": typed[side], "hp_each": ""} if typed.get(side, "").strip() else {}
        sides.append([{"name": name, **card, **points, "count": "1"}])
    return from_cards(sides[0], sides[1], rules)


def _bonus_to_hit(facts: Texts) -> dict[str, str]:
    if facts.get("attack_bonus", "0") == "0":
        return {}
    return {"modifier1": "Bonus", "modifier_amount1": facts["attack_bonus"], "modifier_hit1": "1"}


def openings(start: Start, rules: Rules) -> list[str]:
    """The manoeuvres that the rule set and the gear allow."""
    you, foe = (creature_of(each, rules) for each in start.fight.present)
    return [
        way.key
        for way in ATTACKS
        if way is STRIKE
        or (
            way.exists(rules)
            and not way.obstacle(you, foe, rules)
            and isinstance(way.attempt(you, foe, Situation(), rules), Throw)
        )
    ]
