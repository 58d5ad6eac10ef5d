"""What a creature is, and so which powers can touch it. Whatever its card leaves open, the DM is asked."""

from typing import NamedTuple

from calculators.game.creature import Creature, sizes_larger
from calculators.game.powers import TURNING, Power
from calculators.game.sheet import Sheet
from calculators.game.turning import BY_HIT_DICE
from calculators.rules.book import Rulebook, Rules

PERSON, ANIMAL, UNDEAD, OTHER_MONSTER = BODIES = ("person", "animal", "undead", "monster")
"""To be one of these settles that a creature is none of the others."""
EVIL, RACE, SUMMONED = "evil", "race", "summoned"
TOPICS = (PERSON, UNDEAD, ANIMAL, OTHER_MONSTER, EVIL, RACE)
"""These are all that can be unknown about a creature, in the order in which they are asked."""
YES, NO = "yes", "no"
_CERTAIN = 100


class HitDice(NamedTuple):
    number: int
    plus: int


def hit_dice(creature: Creature) -> HitDice:
    """Return the creature's Hit Dice. A character's are its highest level."""
    return max([HitDice(each.level, each.bonus) for each in creature.classes])


def answers_to(sheet: Sheet, topic: str, book: Rulebook) -> list[str]:
    """Return the answers to choose from. To say that it is undead, one gives its row of the turning table."""
    if topic == RACE:
        return [*book.find("published.elves.resist"), NO]
    return [sheet.likely.get(UNDEAD, BY_HIT_DICE) if topic == UNDEAD else YES, NO]


def answered(sheet: Sheet, topic: str, answer: str) -> Sheet:
    """Return the sheet as it is once the DM has answered about one of the `TOPICS`."""
    body, is_so = sheet.body, answer != NO
    if topic == RACE:
        return sheet._replace(body=body._replace(race=answer * is_so), unknown=sheet.unknown - {RACE})
    return sheet._replace(
        body=body._replace(kinds=body.kinds | {topic} if is_so else body.kinds - {topic}),
        unknown=sheet.unknown.difference(BODIES if is_so and topic in BODIES else [topic]),
        undead=answer * is_so if topic == UNDEAD else sheet.undead,
    )


def immunities(sheet: Sheet, book: Rulebook) -> frozenset[str]:
    """Return the kinds of power and the conditions that it is immune to, by its card or by being undead."""
    if not sheet.undead:
        return sheet.immune
    kinds = {**book.find("published.powers.undead"), "cold": book.find("published.powers.cold").get(sheet.undead)}
    if book.find("published.powers.like_the_living").get(sheet.undead):
        kinds |= dict.fromkeys(("hold", "fear", "poison", "paralysis"), False)
    return sheet.immune.union([kind for kind, is_immune in kinds.items() if is_immune])


def racial_resistance(creature: Creature, power: Power, rules: Rules) -> int:
    """Return the chance in a hundred that the power does nothing to one of this race."""
    table = "published.elves.resist"
    is_listed = rules.has(table, creature.race) and rules.has(f"{table}.{creature.race}", power.kind)
    return rules.number(f"{table}.{creature.race}.{power.kind}") if is_listed else 0


def is_spared(sheet: Sheet, power: Power, rules: Rules) -> bool:
    """Say whether the power's main effect passes this creature by. What is still unknown does not spare it."""
    body = sheet.body
    if power.key == TURNING:
        return "turned" in sheet.immune or not (sheet.undead or UNDEAD in sheet.unknown)
    has_no_other_effect = not (power.damage or power.damage_step or power.bonus)
    kinds = (power.kind, power.condition * has_no_other_effect, "paralysis" * (power.kind == "ghoul"))
    return bool(
        (power.only and power.only not in body.kinds | sheet.unknown)
        or (power.largest and sizes_larger(body.size, power.largest, rules) > 0)
        or (power.spares_dice and hit_dice(body) >= (power.spares_dice, power.spares_plus))
        or not immunities(sheet, rules.book).isdisjoint(kinds)
        or racial_resistance(body, power, rules) >= _CERTAIN
    )


def is_immune(sheet: Sheet, power: Power, rules: Rules) -> bool:
    """Say whether the power does nothing at all to this creature."""
    return is_spared(sheet, power, rules) and not any(each.only in sheet.body.kinds for each in power.also)


def topics_for(sheet: Sheet, power: Power, rules: Rules) -> list[str]:
    """Return what must be known about this creature before the power can be worked out."""

    def effect(told: Sheet) -> object:
        extras = tuple([each.only in told.body.kinds for each in power.also])
        is_touched = not is_immune(told, power, rules)
        return is_touched and (is_spared(told, power, rules), racial_resistance(told.body, power, rules), extras)

    def matters(topic: str) -> bool:
        return len({effect(answered(sheet, topic, each)) for each in answers_to(sheet, topic, rules.book)}) > 1

    return [topic for topic in (power.only, UNDEAD, RACE) if topic in sheet.unknown and matters(topic)]
