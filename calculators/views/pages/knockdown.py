"""Flooring a foe with the weight of a blow."""

from calculators.formats.inputs import Group, InputError
from calculators.formats.links.question import Question
from calculators.formats.traits import fields_for
from calculators.game.knockdown import by_margin, knockdown_roll
from calculators.game.manoeuvres.catalogue import KNOCKDOWN
from calculators.game.procedure import Throw, roll_throw
from calculators.game.rolls import FOE, YOU, Roll
from calculators.rules.book import Rulebook, Rules
from calculators.text import from_to, percent
from calculators.views.answer import Answer, Block, Grid, Line, Result
from calculators.views.forms.layout import THE_ATTEMPT, about, dice, folded_away, group, merge_groups
from calculators.views.forms.rolls import CLASS, WIELDING, attacking, from_the_hit, saving, striking, usual_weapon
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of, manoeuvre_aloud
from calculators.views.words import throws

_NOTES = (
    Line("Standing up", "Takes a half move or an attack.", "knockdown"),
    Line("Immune", "Oozes, fire elementals and swimmers.", "published#knockdown", "published"),
)


def _by_attack_roll(by_face: dict[int, Roll]) -> Grid:
    rows = []
    for sides, chance in sorted({(die.sides, die.chance) for die in by_face.values()}):
        faces = [face for face, die in by_face.items() if die.sides == sides]
        rows.append((from_to(faces[0], faces[-1]), f"d{sides}", percent(chance)))
    return Grid("The die grows with the attack roll", ("Attack roll", "Die", "High enough"), rows)


def _die(question: Question, rules: Rules) -> Roll:
    if not (die := knockdown_roll(question.you, question.foe, rules)):
        raise InputError({"die": "Choose a knockdown die, since this weapon has none of its own."})
    return die


def _from_the_hit(found: Answer, question: Question, die: Roll, rules: Rules) -> Answer:
    """Return the answer with the die and its number as the headline, if the hit is known and nothing is thrown."""
    if not question.inputs.on("has_hit") or question.inputs["then"]:
        return found
    size, save = rules.name("size", question.foe.size), rules.name("save", rules.text("tactics.knockdown.save"))
    if not die.faces:
        return found._replace(
            headline="Cannot knock down", caption=f"A d{die.sides} cannot floor a {size} foe.", strip=None
        )
    return found._replace(
        headline=f"d{die.sides}, {throws.needs(die)}", caption=f"Then a {size} foe saves against {save}, or falls."
    )


def aloud(question: Question, rules: Rules) -> Answer:
    die, found = _die(question, rules), manoeuvre_aloud(KNOCKDOWN, question, rules)
    found = found._replace(results=[*found.results, Result("die", "", die.sides, f"d{die.sides}")])
    return _from_the_hit(found, question, die, rules)


def answer(question: Question, rules: Rules) -> Answer:
    you, foe, play = question.you, question.foe, ManoeuvrePlay(KNOCKDOWN, question, rules)
    opening = play.procedure
    assert isinstance(opening, Throw)
    hit, least = opening.roll, _die(question, rules)
    assert hit
    by_face: dict[int, Roll] = {}
    if hit.need is not None and by_margin(rules):
        by_face = {face: knockdown_roll(you, foe, rules, face - hit.need) or least for face in hit.faces}
    die = by_face.get(play.rolled or 0, least)
    working: list[Block] = [] if least.faces else [throws.working(roll_throw(least, opening.then), rules)]
    if any(each.sides > least.sides for each in by_face.values()):
        working.append(_by_attack_roll(by_face))
    results = [Result("die", "Die", die.sides, f"d{die.sides}"), *play.factors()]
    if any(each.faces for each in (least, *by_face.values())):
        return _from_the_hit(play.full_answer("", results, working, _NOTES), question, least, rules)
    caption = f"A d{least.sides} cannot floor a {rules.name('size', foe.size)} foe."
    found = play.full_answer(caption, results, working, _NOTES)
    return found if play.begun else found._replace(headline="Cannot knock down")


def form(book: Rulebook) -> tuple[Group, ...]:
    save = saving(book, FOE, book.find("tactics.knockdown.save"))
    first = (
        about(book, YOU, *CLASS, "attack_bonus", usual_weapon(book)),
        group(THE_ATTEMPT, *fields_for(book, FOE, "size")),
    )
    whole = merge_groups(*first, *folded_away(*save), *attacking(book), dice(), *striking(book))
    if book.find("rulings.knockdown_step") == "margin":
        # The die then depends on the attack roll.
        return whole
    own = [f"you.{trait}" for trait in ("attack_bonus", "weapon", *WIELDING, "die", "size")]
    return from_the_hit(whole, *own, "foe.size", *(field.trait for each in save for field in each.fields))


CALCULATOR = calculator_of(
    KNOCKDOWN,
    form,
    answer,
    {
        "A long sword +2 against an ogre": "rules=tactics&level=7&bonus=2&weapon_magic=2&weapon=long-sword"
        "&target_ac=5&target_group=monster&target_hd=4%2B1&target_size=large",
        "The ogre hits back": "rules=tactics&group=monster&hd=4%2B1&size=large&weapon=morning-star&target_ac=3"
        "&target_level=7&target_con=16",
    },
    "Knockdown",
    aloud,
)
