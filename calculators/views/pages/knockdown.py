"""Flooring a foe with the weight of a blow."""

from calculators.formats.inputs import Group, InputError
from calculators.formats.links.question import Question
from calculators.game.knockdown import by_margin, knockdown_roll
from calculators.game.manoeuvres.catalogue import KNOCKDOWN
from calculators.game.procedure import Throw, roll_throw
from calculators.game.rolls import FOE, YOU, Roll
from calculators.rules.book import Rulebook, Rules
from calculators.text import from_to, percent
from calculators.views.answer import Answer, Block, Grid, Line, Result
from calculators.views.forms.layout import about, dice, merge_groups
from calculators.views.forms.rolls import CLASS, attacking, saving, striking, usual_weapon
from calculators.views.manoeuvre import ManoeuvrePlay, calculator_of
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


def answer(question: Question, rules: Rules) -> Answer:
    you, foe, play = question.you, question.foe, ManoeuvrePlay(KNOCKDOWN, question, rules)
    opening = play.procedure
    assert isinstance(opening, Throw)
    hit, least = opening.roll, knockdown_roll(you, foe, rules)
    assert hit
    if not least:
        raise InputError({"die": "Choose a knockdown die, since this weapon has none of its own."})
    by_face: dict[int, Roll] = {}
    if hit.need is not None and by_margin(rules):
        by_face = {face: knockdown_roll(you, foe, rules, face - hit.need) or least for face in hit.faces}
    die = by_face.get(play.rolled or 0, least)
    working: list[Block] = [] if least.faces else [throws.working(roll_throw(least, opening.then), rules)]
    if any(each.sides > least.sides for each in by_face.values()):
        working.append(_by_attack_roll(by_face))
    results = [Result("die", "Die", die.sides, f"d{die.sides}"), *play.factors()]
    if any(each.faces for each in (least, *by_face.values())):
        return play.full_answer("", results, working, _NOTES)
    caption = f"A d{least.sides} cannot floor a {rules.name('size', foe.size)} foe."
    found = play.full_answer(caption, results, working, _NOTES)
    return found if play.begun else found._replace(headline="Cannot knock down")


def form(book: Rulebook) -> tuple[Group, ...]:
    save = saving(book, FOE, book.find("tactics.knockdown.save"))
    first = (about(book, YOU, *CLASS, "attack_bonus", usual_weapon(book)), about(book, FOE, "size"))
    return merge_groups(*first, *save, *attacking(book), dice(), *striking(book))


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
)
