"""A character's card: what to roll, and how each figure follows from the sheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from calculators.formats.cards.fields import fields_by_key
from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.cards.standing import as_it_stands
from calculators.formats.inputs import InputError
from calculators.formats.links.page_state import KeptSide
from calculators.formats.links.question import level_zero
from calculators.formats.links.sides import Side, combatant_on
from calculators.formats.stored import DamagedError
from calculators.game.armour import armour_terms
from calculators.game.attack import attack_roll, thac0
from calculators.game.combatant import Combatant, creature_of
from calculators.game.conditions import speed
from calculators.game.creature import BARE_HANDS, Creature, LevelZeroError
from calculators.game.damage import damage_bonuses, harm, weapon_dice
from calculators.game.defence import ac_against, ac_changes
from calculators.game.hands import can_throw, gripping, pair_of
from calculators.game.powers import Power, caster_level
from calculators.game.rates import Rate, attack_rate
from calculators.game.rolls import YOU
from calculators.game.saves import own_save
from calculators.game.sheet import Sheet, SheetWeapon
from calculators.game.situation import Situation
from calculators.game.terms import Term, total
from calculators.game.weakening import as_weakened
from calculators.game.wielding import LIGHT_ARMOUR, lacks_rangers_armour
from calculators.rules.book import Rulebook, Rules
from calculators.text import better_or_worse, decimal, figure, signed
from calculators.views.answer import Answer, Block, Facts, Grid, Line, Result, Sum, Tiles
from calculators.views.card.remarks import remarks_on
from calculators.views.notes import against_each_ac, rate_lines
from calculators.views.words import terms
from calculators.views.words.powers import described
from calculators.views.words.terms import class_names
from calculators.views.words.throws import added_to

_SIZES = ("medium", "large")
_SPECIALS = dict.fromkeys(("hp_each", "hp_dice", "morale", "xp", "hit_only_by", "immune", "half_from", "kinds"), "{}")
_SPECIALS |= {"magic_resistance": "{}%", "regeneration": "{} a round"}


class Attack(NamedTuple):
    slot: str
    name: str
    listed: SheetWeapon
    you: Creature
    to_hit: Sequence[Term] | None
    """The bonuses to hit, or None while they depend on a question that the card has yet to ask."""
    rate: Rate
    bonuses: Sequence[Term]
    """The bonuses to damage."""
    damage: Sequence[str]
    """The damage against a Medium and a Large foe, or nothing if the dice are not known."""
    thrown: bool
    in_second_hand: bool
    is_dropped: bool


def attacks_of(combatant: Combatant, rules: Rules) -> Iterator[Attack]:
    sheet = combatant.sheet
    for slot, listed in sheet.weapons.items():
        for thrown in (False, True) if can_throw(sheet, slot, rules) else (False,):
            you = creature_of(combatant._replace(hands=gripping(sheet, combatant.hands, slot, rules, thrown)), rules)
            bonuses, to_hit = (
                damage_bonuses(you, rules),
                added_to(attack_roll(you, Creature(), Situation(), rules, missile=you.weapon.missile)),
            )
            dice = filter(None, (weapon_dice(you.weapon, size, rules) for size in _SIZES))
            name = f"{listed.name} {signed(listed.magic)}" if listed.magic else listed.name
            may_need_armour = you.weapon.paired and listed.to_hit is None and lacks_rangers_armour(sheet, rules)
            yield Attack(
                slot=slot,
                name=f"{name}, thrown" if thrown else name,
                listed=listed,
                you=you,
                to_hit=None if may_need_armour and LIGHT_ARMOUR not in combatant.active else to_hit,
                rate=attack_rate(you, rules),
                bonuses=bonuses,
                damage=[str(harm(each, bonuses, rules).damage.dice) for each in dice],
                thrown=thrown,
                is_dropped=slot in combatant.hands.dropped,
                in_second_hand=you.weapon.paired and slot == pair_of(sheet, rules)[1],
            )


def _line(term: Term, amount: str, rules: Rules) -> Line:
    """Return a term as a line of working, with no mark of its origin.

    Nearly every figure of a card is a published one, so the sources are listed at its foot instead.
    """
    return terms.line(term, amount, rules)._replace(origin="")


def _bonus(amount: int) -> str:
    """Write a bonus with its sign, even if it is 0, since a bare 0 would read as the roll needed."""
    return signed(amount) if amount else "+0"


def figures_of_attack(attack: Attack, ac: int, rules: Rules) -> list[str]:
    """Return a weapon's figures. They give the AC too, where taking that weapon in hand would change it from `ac`."""
    if attack.is_dropped:
        return ["Dropped"]
    has_a_bonus = attack.to_hit is not None and (attack.to_hit or not attack.listed.of_routine)
    details = [_bonus(total(attack.to_hit or ()))] if has_a_bonus else []
    if attack.listed.key == BARE_HANDS and not attack.listed.damage:
        details.append(f"punch {_bonus(total(attack.bonuses))}")
    else:
        details += attack.damage[:1]
    ac_with_weapon = ac_against(attack.you, Situation(), False, rules)
    return details + [f"AC {figure(ac_with_weapon)}"] * (ac_with_weapon != ac)


def _at_a_glance(answer: Answer, combatant: Combatant, rules: Rules) -> list[Block]:
    """Return the attacks and saves for a card that is being edited. A saved one has buttons in their place."""
    values, lines = answer.values, []
    for attack in attacks_of(combatant, rules):
        rate, second = attack.rate, attack.rate.second_weapon * attack.rate.speed
        figures = figures_of_attack(attack, int(values["ac"]), rules)
        if len({*attack.damage}) > 1:
            figures.append(f"Large {attack.damage[-1]}")
        figures += [f"{second if attack.in_second_hand else rate.per_round - second} a round"] * (
            not attack.listed.of_routine
        )
        figures += ["The bonus to hit needs this ranger's armour"] * (attack.to_hit is None)
        lines.append(Line(attack.name, " · ".join(figures)))
    saves = [Line(name, figure(int(values[key]))) for key, name in rules.book.names("save").items()]
    return [*([Facts("Attacks", lines)] if lines else []), Tiles("Saves", saves)]


def _working(attack: Attack, base: int, rules: Rules) -> Iterator[Block]:
    lines = [_line(term, f"{signed(term.amount)} to hit", rules) for term in attack.to_hit or ()]
    if dice := weapon_dice(attack.you.weapon, _SIZES[0], rules):
        lines.append(_line(dice, f"{dice.about[0]} damage", rules))
    lines += [_line(term, f"{signed(term.amount)} damage", rules) for term in attack.bonuses]
    lines += [each._replace(amount=f"{each.amount} a round", origin="") for each in rate_lines(attack.rate, rules)]
    yield Sum(attack.name, lines)
    if not attack.thrown and attack.to_hit is not None:
        bonus = total(attack.to_hit)
        yield against_each_ac(f"Roll needed: {attack.name} ({_bonus(bonus)})", base - bonus)


def _armour_class(sheet: Sheet, you: Creature, rules: Rules) -> tuple[list[Result], list[Block]]:
    facings, kinds = rules.book.names("facing"), rules.book.names("attack")
    table = {
        facing: [ac_against(you, Situation(facing=facing), kind == "missile", rules) for kind in kinds]
        for facing in facings
    }
    (front, missile), rear = table["front"], table["rear"][0]
    first, *rest = armour_terms(sheet, rules)
    if shield_lost := you.defence.ac - total([first, *rest]):
        rest.append(Term("shield_lost", shield_lost, "rulings.losing_defences", ("busy_hands",)))
        rules.cite("rulings.losing_defences")
    rest += ac_changes(you, Situation(), False, rules)
    results = [Result("ac", "AC", front), Result("ac_missile", "Missiles", missile), Result("ac_rear", "Rear", rear)]
    lines = [
        _line(first, figure(first.amount), rules),
        *(_line(term, better_or_worse(term.amount), rules) for term in rest),
    ]
    rows = [(facings[facing], *map(figure, row)) for facing, row in table.items()]
    return results, [
        Sum("Armour class", lines, Line("AC", figure(front))),
        Grid("AC from every side", ("From", *kinds.values()), rows),
    ]


def _without_figures(power: Power) -> str:
    return f"A level {power.level} {power.source} spell" if power.level else "No figures: it is only a reminder"


def _power(power: Power, you: Creature, rules: Rules) -> Line:
    words = described(power.as_delivered, rules, caster_level(you, power)) or _without_figures(power)
    after = "After a hit. " * (power.when == "hit")
    return Line(power.name, f"{after}{words}.")


def _abilities_and_specials(texts: Texts, rules: Rules) -> Iterator[Block]:
    if scores := [Line(name[:3], texts[key]) for key, name in rules.book.names("ability").items() if key in texts]:
        yield Tiles("Abilities", scores)
    fields = [fields_by_key(rules.book)[key] for key in texts if key in _SPECIALS]
    specials = [(field, field.shown(texts[field.key]).replace(", ", ",").replace(",", ", ")) for field in fields]
    if specials:
        yield Sum(
            "Also", [Line(field.label.partition(",")[0], _SPECIALS[field.key].format(text)) for field, text in specials]
        )


def card_answer(side: Side, rules: Rules) -> Answer:
    """Return a card's figures as its owner is now. A key that cannot be read raises `InputError`."""
    texts, _, errors = read_card(side.card, rules.book)
    if errors:
        raise InputError(errors)
    try:
        answer = figures_of_card(combatant := combatant_on(side, rules), texts, rules)
        glance = _at_a_glance(answer, combatant, rules)
        return answer._replace(working=[*glance, *answer.working], unfolded=len(glance) + answer.unfolded)
    except LevelZeroError:
        raise level_zero(YOU) from None


def figures_of_card(combatant: Combatant, texts: Texts, rules: Rules) -> Answer:
    sheet, you = combatant.sheet, creature_of(combatant, rules)
    base, attacks, rate = thac0(you, rules), list(attacks_of(combatant, rules)), attack_rate(you, rules)
    acs, ac_working = _armour_class(as_weakened(sheet, combatant.conditions, rules), you, rules)
    weapons = [attack for attack in attacks if not attack.listed.of_routine]
    results = [
        Result("name", "", sheet.name or "Unnamed"),
        Result("thac0", "THAC0", base.amount),
        *acs,
        Result("rate", "Attacks", rate.per_round, str(rate.per_round)),
        Result("move", "Move", move := you.movement_rate * speed(you, rules), decimal(move, 1)),
        *([] if you.hit_points is None else [Result("hp", "HP", you.hit_points)]),
        *(Result(save, "", own_save(you, save, rules).need or 0) for save in rules.book.names("save")),
        *(result for attack in weapons if not attack.thrown for result in _results(attack)),
    ]
    remarks = list(remarks_on(sheet, texts, rules))
    working = [
        *([Facts("Spells and powers", [_power(each, you, rules) for each in sheet.powers])] if sheet.powers else []),
        *_abilities_and_specials(texts, rules),
        *([Facts("To remember", remarks)] if remarks else []),
    ]
    sums = [
        *(block for attack in weapons for block in _working(attack, base.amount, rules)),
        *([] if weapons else [against_each_ac("Roll needed, before bonuses", base.amount)]),
        *ac_working,
        Sum(
            "From the tables", [_line(base, figure(base.amount), rules), *([] if weapons else rate_lines(rate, rules))]
        ),
    ]
    size = f", {rules.name('size', you.size).lower()} size" * (you.size != "medium")
    caption = f"{class_names(you, rules)}{size}" + (f", {texts['count']} appear" if "count" in texts else "")
    return Answer("{name}", caption, results, [*working, *sums], unfolded=len(working))


def _results(attack: Attack) -> Iterator[Result]:
    if attack.to_hit is not None:
        yield Result(f"hit{attack.slot}", "", total(attack.to_hit))
    yield Result(f"rate{attack.slot}", "", attack.rate.per_round)
    for key, dice in zip(("damage", "damage_large"), attack.damage, strict=False):
        yield Result(key + attack.slot, "", dice)


def listed_figures(book: Rulebook, rules: str, sides: Sequence[KeptSide]) -> list[str]:
    """Return the present AC and hit points of each saved card, for the list of characters."""
    in_force, found = Rules(book, rules), []
    for kept in sides:
        card: Texts = {"group": "", **kept["card"]}
        with suppress(DamagedError):
            card = as_it_stands(card, kept["stored"], in_force) if kept.get("stored") else card
        try:
            combatant = combatant_on(Side(card), in_force)
            you = creature_of(combatant, in_force)
            ac = ac_against(you, Situation(), False, in_force)
        except (InputError, LevelZeroError):
            found.append("")
            continue
        out_of = f"/{(you.hit_points or 0) + combatant.wounds}" if combatant.wounds else ""
        found.append(f"AC {figure(ac)}" + ("" if you.hit_points is None else f" · {figure(you.hit_points)}{out_of} hp"))
    return found
