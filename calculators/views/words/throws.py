"""The wording of one throw: what it is called, what it needs, and its working."""

from collections.abc import Iterable, Mapping

from calculators.game.dice import Dice
from calculators.game.effects import Damage
from calculators.game.modifiers import AC, TO_BE_HIT, modifier_of
from calculators.game.procedure import Throw
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.terms import Term
from calculators.rules.book import Rules
from calculators.text import capitalised, counted, decimal, figure, percent, signed, spelt_out
from calculators.views.answer import DicePad, Line, Sum
from calculators.views.words.terms import added_up, line, score_name

WHOSE: Mapping[str, str] = {YOU: "Your", FOE: "Foe's"}
_NOUNS = {
    "attack": "attack",
    "attempt": "attack {0} of {1}",
    "opposed": "roll to hit",
    "parry": "parry",
    "save": "{0} save",
    "paralysation": "{0} save (Paralysation)",
    "item_save": "item's save",
    "check": "{0} check",
    "balance": "{0} check to stay up",
    "stumble": "{0} check after a miss",
    "knockdown": "knockdown die",
    "knockout": "knockout roll",
    "damage": "damage",
    "rounds": "roll for how many rounds",
    **{unit: f"roll for how many {unit}" for unit in ("minutes", "turns", "hours", "days")},
    "stun": "roll to stun",
    "extra": "chance to be {0}",
    "stray": "roll for who is shot at",
    "behaviour": "roll for what it does",
    "surprise": "surprise roll",
    "distance": "roll for distance",
    "resistance": "magic resistance",
    "morale": "morale check",
    "turning": "roll to turn",
    "number": "roll for how many",
    "healing": "healing",
    "extra_points": "extra hit points",
    "hit_dice": "roll for Hit Dice",
    "onset": "roll for the onset",
}
_SHORT_NOUNS = {
    "damage": "Damage dice",
    "attempt": "Attack",
    "opposed": "Roll",
    "paralysation": "Save",
    "item_save": "Save",
}
_SHORT_NOUNS |= dict.fromkeys(("balance", "stumble"), "Check")
_AGAINST_AC = ("attack", "attempt", "opposed", "parry")


def throw_name(throw: Throw, rules: Rules, whose: Mapping[str, str] = WHOSE) -> str:
    """Return a throw's full name, such as `Foe's Resist save`."""
    about = throw.roll.about if throw.roll else ()
    saves = rules.book.names("save")
    names = [saves.get(each) or score_name(each, rules) if isinstance(each, str) else each for each in about]
    names = [rules.name("condition", str(*about)).lower()] if throw.key == "extra" else names
    noun = _NOUNS.get(throw.key) or spelt_out(throw.key).lower()
    return f"{whose[throw.who]} {noun.format(*names)}"


def mid_sentence_name(throw: Throw, rules: Rules) -> str:
    """Return a throw's name for the middle of a sentence, such as `the foe's Resist save`."""
    return throw_name(throw, rules, {YOU: "your", FOE: "the foe's"})


def throw_tag(throw: Throw) -> str:
    """Return a throw's shortest name, such as `Foe's save`."""
    noun = _SHORT_NOUNS.get(throw.key, throw.key.capitalize())
    return noun if throw.who == YOU else f"{WHOSE[FOE]} {noun.lower()}"


def kind_of(throw: Throw) -> str:
    """Return a key that two throws have in common only if one number can stand for both.

    That is so when they differ only in a modifier.
    """
    return " ".join(
        map(str, (throw.who, throw.key, without_bonus(throw.dice), *(throw.roll.about if throw.roll else ())))
    )


def without_bonus(dice: Dice) -> str:
    """Write dice without their bonus, such as `2d4`."""
    return f"{dice.count}d{dice.sides}"


def as_spoken(dice: Dice) -> str:
    """Write dice as a player says them, such as `d20` or `2d4+1`."""
    return str(dice).removeprefix("1") if dice.count == 1 else str(dice)


def needs(roll: Roll, faces: range | None = None) -> str:
    """Say what the die must show, such as `12 or more`.

    In a contest only some of the roll's own faces will do, and `faces` gives those.
    """
    faces = roll.faces if faces is None else faces
    if roll.need is None:
        return "automatic"
    if not faces or len(faces) == (len(roll.dice.totals) if roll.dice else roll.sides):
        return "cannot fail" if faces else "cannot win" if roll.faces else "cannot succeed"
    first, last = faces[0], faces[-1]
    if faces == roll.faces and not roll.low and first != roll.need:
        return "anything but a 1" if first > roll.need else f"only a natural {last}"
    if first == last:
        return f"only a {first}" if faces == roll.faces else f"exactly {first}"
    if last == roll.sides:
        return f"{first} or more"
    return f"{last} or less" if first == 1 or roll.dice else f"{first} to {last}"


def added_to(roll: Roll) -> tuple[Term, ...]:
    """Return the terms that are added to the die, as opposed to the numbers that it is rolled against."""
    return roll.terms[2 if roll.key in _AGAINST_AC else 1 :]


def modifiers(roll: Roll) -> dict[str, int]:
    return amounts_by_input(added_to(roll), roll.who)


def amounts_by_input(terms: Iterable[Term], who: str) -> dict[str, int]:
    """Return what each input adds to the roll of `who`. A condition goes by its owner and key: `foe.prone`."""
    found: dict[str, int] = {}
    for term in terms:
        key = "called_shot" if term.key == "difficult_shot" else term.key
        if (modifier := modifier_of(term)) and modifier.condition:
            key = f"{FOE if modifier.to in (AC, TO_BE_HIT) else who}.{modifier.condition}"
        found[key] = found.get(key, 0) + term.amount
    return found


def needing(roll: Roll, faces: range) -> str:
    """Say what the die needed, in words to follow the number thrown, such as `needing 12 or more`."""
    said = needs(roll, faces)
    return f"needing {said.removeprefix('only ')}" if 0 < len(faces) < roll.sides else said


def is_plain(roll: Roll) -> bool:
    """Return whether the roll succeeds on just its needed number or more, with no special case."""
    return not roll.low and len(roll.faces) > 1 and roll.faces[0] == roll.need != 1


def prompt(throw: Throw, rules: Rules, whose: Mapping[str, str] = WHOSE) -> str:
    """Return the prompt for a throw, such as `Foe's Resist save: d20, 14 or more`."""
    wanted = f", {needs(throw.roll, throw.good)}" if throw.roll and (throw.good or not throw.tie) else ""
    wanted += f"; {throw.tie} ties" if throw.tie else ""
    return f"{throw_name(throw, rules, whose)}: {as_spoken(throw.dice)}{wanted}"


def pad(throw: Throw, words: str, key: str, rolled: int | None = None) -> DicePad:
    more = any(isinstance(following, Throw) for _, following in throw.branches)
    return DicePad(throw.dice.sides, frozenset(throw.good), rolled, words, key, throw.dice.count, more, kind_of(throw))


def working(throw: Throw, rules: Rules, number: int = 0, whose: Mapping[str, str] = WHOSE) -> Sum:
    title, owner = f"{f'{number}. ' if number else ''}{throw_name(throw, rules, whose)}", whose[throw.who]
    if isinstance(throw.effect, Damage):
        return Sum(title, _damage_lines(throw, rules, owner), _damage_total(throw.effect))
    if not (roll := throw.roll):
        return Sum(title, [Line("Dice", str(throw.dice))])
    outcome = f"{capitalised(needs(roll))}: {percent(roll.chance)}"
    if roll.need is None:
        return Sum(title, [line(roll.terms[0], "", rules)], Line(outcome, "No roll"))
    if roll.key == "knockdown":
        return Sum(title, _knockdown_lines(roll, rules, owner), Line(outcome, f"d{roll.sides}"))
    lines = added_up(roll.terms, rules, owner) if roll.low else _needed_lines(roll, rules, owner)
    return Sum(title, lines, Line(outcome, figure(roll.need)))


def _needed_lines(roll: Roll, rules: Rules, whose: str) -> list[Line]:
    """Return the lines that lead to the number needed.

    A bonus to the die lowers that number, so each line shows both the modifier and its effect.
    """
    start, *terms = roll.terms
    lines = [line(start, figure(start.amount), rules, whose)]
    for place, term in enumerate(terms):
        label, *rest = line(term, signed(-term.amount), rules, whose)
        is_ac = place == 0 and roll.key in _AGAINST_AC
        lines.append(Line(f"{label} {figure(term.amount)}" if is_ac else f"{label} ({signed(term.amount)})", *rest))
    return lines


def _knockdown_lines(roll: Roll, rules: Rules, whose: str) -> list[Line]:
    die, *steps, needed = roll.terms
    return [
        line(die, str(die.about[0]), rules),
        *(line(term, f"+{counted(term.amount, 'step')}", rules, whose) for term in steps),
        line(needed, str(needed.amount) if needed.key == "knockdown_needed" else "", rules),
    ]


def _damage_lines(throw: Throw, rules: Rules, whose: str) -> list[Line]:
    dice, *terms = throw.terms
    return [
        line(dice, str(dice.about[0]), rules),
        *(
            line(term, f"× {term.amount or '½'}" if term.key.endswith("_factor") else signed(term.amount), rules, whose)
            for term in terms
        ),
    ]


def _damage_total(damage: Damage) -> Line:
    dice = damage.dice
    if not dice.count:
        return Line("Damage", str(damage.points))
    least = f", and at least {damage.least}" if dice.count + dice.bonus < damage.least else ""
    return Line(f"{decimal(damage.average, 1)} on average{least}", str(dice))
