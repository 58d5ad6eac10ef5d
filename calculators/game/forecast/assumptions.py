"""What a forecast takes a creature to be, where a fight would ask the DM."""

from calculators.game.fight.events import Tell
from calculators.game.fight.questions import about_attack, about_power, with_answer
from calculators.game.fight.state import DEAD, FOES, Fight, Fighter
from calculators.game.fight.uses import actions_of
from calculators.game.kinds import ANIMAL, EVIL, NO, PERSON, TOPICS, YES
from calculators.rules.book import Rules


def assumed_answers(fighter: Fighter) -> dict[str, str]:
    """Return an answer for all that is unknown about the fighter.

    Its name's suggestion is taken. Failing that it is a person if it is armed and no more than Medium, and is evil if
    it is a foe.
    """
    sheet = fighter.sheet
    is_armed = sheet.armed or any(each.key for each in sheet.weapons.values())
    guesses = {PERSON: YES} if is_armed and sheet.body.size in ("tiny", "small", "medium") else {}
    guesses = dict(sheet.likely) or guesses
    guesses |= {EVIL: YES} if fighter.side == FOES and ANIMAL not in guesses else {}
    return {topic: guesses.get(topic, NO) for topic in TOPICS if topic in sheet.unknown}


def with_assumptions(fight: Fight) -> Fight:
    def told(fighter: Fighter) -> Fighter:
        for topic, answer in assumed_answers(fighter).items():
            fighter = with_answer(fighter, topic, answer)
        return fighter

    return fight.with_fighters(*map(told, fight.fighters.values()))


def assumptions_that_matter(fight: Fight, rules: Rules) -> list[Tell]:
    """Return each assumption that some attack or harmful power in this fight turns on, once for each kind."""
    kinds = list({(each.group_id, each.conditions): each for each in fight.present if not each.has(DEAD)}.values())
    doubts = []
    for one, other in [(one, other) for one in kinds for other in kinds if one.side != other.side]:
        doubts += about_attack(one, other, rules)
        for power in [each for each in (*one.sheet.powers, *actions_of(one, fight, rules)) if not each.allies]:
            doubts += about_power(power, one, other, rules)
    return [Tell(who, topic, assumed_answers(fight.fighters[who])[topic]) for who, topic in dict.fromkeys(doubts)]
