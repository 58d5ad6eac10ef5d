"""Flooring a foe with the weight of a blow."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from calculators.combat import fields
from calculators.combat.attack import attack
from calculators.combat.combatant import FOE, Combatant, both_sides
from calculators.combat.manoeuvre import Stakes, hit_and_then
from calculators.combat.rolls import Roll, Term, counting, total
from calculators.combat.saves import foe_save_extras, save_ability, saving_throw
from calculators.combat.situation import kind_of_strike, situation
from calculators.core.answer import Answer, Block, Grid, Line, Result, Step
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import counted, from_to, percent
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_STAKES = Stakes(
    "to knock down",
    "Normal damage, and the foe falls prone.",
    notes=(
        Line("Standing up", "Takes a half move or an attack.", "knockdown"),
        Line("Immune", "Oozes, fire elementals and swimmers.", "published#knockdown", "published"),
    ),
)


def stepped_die(die: str, steps: int, rules: Rules) -> int:
    """The sides of the die that lies `steps` up the ladder."""
    ladder = list(rules.book.names("die"))
    if steps:
        rules.cite("rulings.die_ladder")
    return int(ladder[min(ladder.index(die) + steps, len(ladder) - 1)].removeprefix("d"))


def reaches(sides: int, needed: int | None) -> Fraction:
    return Fraction(0 if needed is None else sum(face >= needed for face in range(1, sides + 1)), sides)


def _fixed_steps(you: Combatant, by_margin: bool) -> list[Term]:
    rules = you.rules
    sizes = max(you.size - rules.rank("size", "medium"), 0) * rules.number("published.knockdown.steps_per_size")
    bonus = 0 if by_margin else max(you.bonus().amount, 0) // rules.number("tactics.knockdown.bonus_per_step")
    return [
        Term(f"{rules.name('size', you['size'])} wielder", sizes, "knockdown#die", "published"),
        Term("Your bonus to hit", bonus, "knockdown#die"),
    ]


def _margin_steps(hit: Roll, face: int, rules: Rules) -> int:
    spare = 0 if hit.need is None else max(face - hit.need, 0)
    return spare // rules.number("tactics.knockdown.bonus_per_step")


def _threshold(foe: Combatant) -> int | None:
    if foe.rules.has("published.knockdown.needed", foe["size"]):
        return foe.rules.number(f"published.knockdown.needed.{foe['size']}")
    foe.rules.cite("rulings.die_ladder")
    return None


def _die_lines(foe: Combatant, base: str, steps: list[Term], needed: int | None) -> list[Line]:
    inputs, rules = foe.inputs, foe.rules
    lines = [Line("Die, as chosen" if inputs["die"] else rules.name("weapon", inputs["weapon"]), base, "weapons")]
    lines += [Line(term.label, f"+{counted(term.amount, 'step')}", term.link, term.origin) for term in counting(steps)]
    if total(steps) and (top := stepped_die(base, total(steps), rules)) == stepped_die(base, total(steps) - 1, rules):
        lines.append(Line("The die goes no higher than", f"d{top}", "rulings#die-ladder", "ruling"))
    size = rules.name("size", foe["size"])
    return [*lines, Line(f"Needed for a {size} foe", str(needed or "None"), "knockdown#needed", "published")]


def _by_attack_roll(dice: dict[int, int], needed: int | None) -> Grid:
    rows = []
    for sides in sorted(set(dice.values())):
        faces = sorted(face for face, each in dice.items() if each == sides)
        rows.append((from_to(faces[0], faces[-1]), f"d{sides}", percent(reaches(sides, needed))))
    return Grid("The die grows with the attack roll", ("Attack roll", "Die", "High enough"), rows)


def _caption(sides: int, needed: int | None, save: Roll, grows: bool) -> str:
    if needed is None:
        return "A foe of this size cannot be knocked down."
    if needed > sides and not grows:
        return f"A d{sides} cannot reach the {needed} that this foe takes."
    return f"Then {needed} or more on a d{sides}{' or better' * grows}. Foe's save: {save.said}."


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, foe = both_sides(inputs, rules)
    hit, needed, rolled = attack(you), _threshold(foe), inputs.optional("roll")
    save = saving_throw(foe, rules.text("tactics.knockdown.save"))
    by_margin = rules.text("rulings.knockdown_step") == "margin"
    base = inputs["die"] or rules.text(f"weapons.{inputs['weapon']}.knockdown")
    steps = _fixed_steps(you, by_margin)
    least = stepped_die(base, total(steps), rules)
    dice = dict.fromkeys(hit.faces, least)
    if by_margin:
        dice = {face: stepped_die(base, total(steps) + _margin_steps(hit, face, rules), rules) for face in dice}
    tally = Counter(dice.values()) or Counter([least])
    reached = sum((reaches(sides, needed) * count for sides, count in tally.items()), Fraction(0)) / tally.total()
    sides = dice.get(rolled or 0, least)
    outcome = Line(f"High enough: {percent(reached)}", f"d{least}")
    working: list[Block] = [Step("2. You roll the knockdown die", _die_lines(foe, base, steps, needed), outcome)]
    varies = set(dice.values()) - {least}
    if varies:
        working.append(_by_attack_roll(dice, needed))
    working.append(save.step(3))
    then = (
        f"The die is high enough ({percent(reached)}) and the save fails ({percent(save.fails)})",
        reached * save.fails,
    )
    caption = _caption(sides, needed, save, bool(varies) and rolled is None)
    called = rules.number("tactics.called_shot.initiative") if inputs["called_shot"] != "none" else 0
    results = [Result("die", "Die", sides, f"d{sides}")]
    first = hit._replace(title=f"1. {hit.title}")
    after_roll = reaches(sides, needed) * save.fails if rolled in hit.faces else None
    stakes = _STAKES._replace(initiative=called)
    found = hit_and_then(you, [first], then, stakes, caption, results, working, after_roll)
    return found if reached or rolled else found._replace(headline="Cannot knock down")


def form(book: Rulebook) -> tuple[Group, ...]:
    die = fields.choice(book, "die", "Knockdown die")
    die = replace(die, default="", options={"": "By weapon", **die.options})
    ability = fields.abilities(book, FOE, [save_ability(book, "tactics.knockdown.save")])
    weapon = shown_if({"die": ("",)}, fields.weapon(book))
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus(), die, *weapon)),
        Group("Foe", (fields.size(book, FOE), *fields.class_and_level(book, FOE), fields.armour_class(), fields.d20())),
        Group(
            "Your size, THAC0 and multi-class",
            (fields.size(book), fields.thac0(), *fields.further_classes(book)),
            folded=True,
        ),
        Group("The foe's save", (*ability, *foe_save_extras(book)), folded=True),
        Group("Missiles and called shots", kind_of_strike(book), folded=True),
        *situation(book),
    )


CALCULATOR = Calculator(
    "knockdown",
    "Knockdown",
    form,
    answer,
    only_in="tactics",
    examples={
        "A long sword +2 against an ogre": "rules=tactics&level=7&bonus=2&weapon=long-sword&target_ac=5"
        "&target_group=monster&target_hd=4%2B1&target_size=large",
        "The ogre hits back": "rules=tactics&group=monster&hd=4%2B1&size=large&weapon=morning-star&target_ac=3"
        "&target_level=7&target_con=16",
    },
)
