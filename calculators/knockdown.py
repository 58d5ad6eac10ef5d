"""Flooring a foe with the weight of a blow."""

from calculators.combat import fields, situation
from calculators.combat.play import Play
from calculators.combat.reading import encounter
from calculators.combat.saves import KNOCKDOWN_SAVE, foes_save
from calculators.combat.stakes import manoeuvre_answer, stakes_of
from calculators.core.answer import Answer, Block, Grid, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import from_to, percent
from calculators.declaration import Calculator
from calculators.game.knockdown import by_margin, knockdown_roll
from calculators.game.manoeuvres.catalogue import CALLED_SHOT, KNOCKDOWN
from calculators.game.procedure import rolled
from calculators.game.rolls import FOE, Roll
from calculators.game.strike import knockdown
from calculators.rules.book import Rulebook, Rules
from calculators.words import throws

_NOTES = (
    Line("Standing up", "Takes a half move or an attack.", "knockdown"),
    Line("Immune", "Oozes, fire elementals and swimmers.", "published#knockdown", "published"),
)


def _by_attack_roll(dice: dict[int, Roll]) -> Grid:
    rows = []
    for sides, share in sorted({(die.sides, die.chance) for die in dice.values()}):
        faces = [face for face, die in dice.items() if die.sides == sides]
        rows.append((from_to(faces[0], faces[-1]), f"d{sides}", percent(share)))
    return Grid("The die grows with the attack roll", ("Attack roll", "Die", "High enough"), rows)


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe, how = encounter(inputs)
    play = Play(opening := knockdown(you, foe, how, rules), inputs, rules)
    hit, least = opening.roll, knockdown_roll(you, foe, rules)
    assert hit and least
    dice = {}
    if hit.need is not None and by_margin(rules):
        dice = {face: knockdown_roll(you, foe, rules, face - hit.need) or least for face in hit.faces}
    die = dice.get(play.rolled or 0, least)
    working: list[Block] = [] if least.faces else [throws.working(rolled(least, opening.then), rules)]
    if any(each.sides > least.sides for each in dice.values()):
        working.append(_by_attack_roll(dice))
    stakes = stakes_of(KNOCKDOWN, rules, "to knock down", *_NOTES)
    if how.called_shot != "none":
        stakes = stakes._replace(initiative=CALLED_SHOT.delay(rules))
    results = [Result("die", "Die", die.sides, f"d{die.sides}"), *play.factors()]
    if any(each.faces for each in (least, *dice.values())):
        return manoeuvre_answer(play, stakes, "", results, working)
    caption = f"A d{least.sides} cannot floor a {rules.name('size', foe.size)} foe."
    found = manoeuvre_answer(play, stakes, caption, results, working)
    return found if play.begun else found._replace(headline="Cannot knock down")


def form(book: Rulebook) -> tuple[Group, ...]:
    blow = (
        *fields.wielding(book),
        fields.knockdown_die(book),
        fields.size(book),
        fields.damage(),
        fields.damage_large(),
        fields.damage_bonus(),
    )
    return (
        fields.you(*fields.class_and_level(book), fields.attack_bonus(), fields.weapon(book)),
        fields.foe(fields.size(book, FOE), *fields.class_and_level(book, FOE), fields.armour_class()),
        fields.dice(),
        Group("Weapon and damage", blow, folded=True),
        situation.kind_of_strike(book),
        *situation.situation(book),
        fields.more_about_the_foe(*foes_save(book, KNOCKDOWN_SAVE), *situation.foes_defences(book)),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "knockdown",
    "Knockdown",
    form,
    answer,
    only_in="tactics",
    examples={
        "A long sword +2 against an ogre": "rules=tactics&level=7&bonus=2&weapon_magic=2&weapon=long-sword"
        "&target_ac=5&target_group=monster&target_hd=4%2B1&target_size=large",
        "The ogre hits back": "rules=tactics&group=monster&hd=4%2B1&size=large&weapon=morning-star&target_ac=3"
        "&target_level=7&target_con=16",
    },
)
