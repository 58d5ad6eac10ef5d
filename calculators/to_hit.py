"""The roll needed to hit."""

from fractions import Fraction

from calculators.combat import fields
from calculators.combat.attack import against_each_ac, attack
from calculators.combat.combatant import Combatant
from calculators.combat.rolls import SIDES, Roll, headline
from calculators.combat.situation import kind_of_strike, situation
from calculators.core.answer import Answer, Block, Facts, Line, Result
from calculators.core.form import Group, Inputs
from calculators.core.text import figure, percent, signed
from calculators.declaration import Calculator
from calculators.rules.book import Rulebook, Rules

_MODIFIERS_NAMED = 2


def critical_faces(need: int, inputs: Inputs, rules: Rules) -> range:
    """The faces that are high enough in themselves, and also hit with enough to spare."""
    hand_held_cover = inputs.on("covering") and inputs["attack"] == "melee"
    natural = rules.number("tactics.cover.critical_from" if hand_held_cover else "published.critical.natural")
    return range(max(natural, need + rules.number("published.critical.margin")), SIDES + 1)


def best_ac_hit(rolled: int, need_for_zero: int, rules: Rules) -> int | str:
    if rolled in (1, SIDES):
        rules.cite("rulings.attack_naturals")
        if rules.book.find("rulings.attack_naturals"):
            return "any" if rolled == SIDES else "none"
    return need_for_zero - rolled


def _damage_notes(inputs: Inputs, rules: Rules) -> list[Line]:
    notes = []
    if inputs.on("charging"):
        factor = rules.number("tactics.charge.damage_factor")
        notes.append(Line("Charging", f"Damage ×{factor} with a lance or other weapon made for it.", "charge"))
        if inputs.on("covering") or inputs["attack"] == "missile":
            notes.append(Line("Ask the DM", "A charge does not normally go with covering or a missile.", "actions"))
    if inputs.on("free_attack"):
        extra = signed(rules.number("tactics.free_attack.damage"))
        notes.append(Line("Free attack", f"{extra} to damage.", "attacks-of-opportunity"))
    if inputs["facing"] == "flank" and not rules.tactics:
        notes.append(Line("From the flank", "No bonus in Classic.", "facing"))
    if inputs["facing"] != "front" and rules.tactics:
        lost = "shield or Dexterity" if inputs["facing"] == "rear" else "shield, on the shieldless side"
        notes.append(Line("The foe's AC", f"Enter it without {lost}.", "facing"))
    return notes


def _critical_note(faces: range, rules: Rules) -> Line:
    factor = rules.number("published.critical.damage_factor")
    text = f"On {faces[0]} or more ({percent(Fraction(len(faces), SIDES))}): damage dice ×{factor}." if faces else ""
    return Line("Critical hit", text or "Out of reach against this AC.", "critical-hits", "published")


def _counting(roll: Roll, target_ac: int) -> str:
    """Names the modifiers, since some are folded away or were carried here from another page."""
    _thac0, _ac, *modifiers = (line.label for line in roll.lines)
    if len(modifiers) > _MODIFIERS_NAMED:
        return f"To hit AC {figure(target_ac)}, with {len(modifiers)} modifiers."
    return " ".join([f"To hit AC {figure(target_ac)}.", *(f"{modifier}." for modifier in modifiers)])


def _as_it_fell(roll: Roll, rolled: int, best: int | str, critical: bool) -> tuple[str, str, list[Result]]:
    hit = rolled in roll.faces
    outcome = "critical" if hit and critical else "hit" if hit else "miss"
    reach = {"any": "any AC", "none": "nothing"}[best] if isinstance(best, str) else f"AC {figure(best)} or worse"
    said = "Critical hit" if outcome == "critical" else headline(roll, rolled)
    return said, f"Your {rolled} hits {reach}.", [Result("outcome", "", outcome), Result("best_ac", "", best)]


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, target_ac, rolled = Combatant(inputs, rules), inputs.number("target_ac"), inputs.optional("roll")
    roll, notes = attack(you), _damage_notes(inputs, rules)
    results = [Result("thac0", "THAC0", you.thac0().amount), Result("chance", "to hit", roll.chance)]
    working: list[Block] = [roll.step()]
    said, caption = headline(roll, None), "The foe is asleep or held."
    if roll.need is not None:
        caption = _counting(roll, target_ac)
        results.append(Result("need", "Needs", roll.need))
        working.append(against_each_ac("The roll needed against each AC", roll.need + target_ac, target_ac))
        criticals = range(0)
        if rules.tactics:
            criticals = critical_faces(roll.need, inputs, rules)
            results.append(Result("critical", "Critical", Fraction(len(roll.faces.intersection(criticals)), SIDES)))
            notes.insert(0, _critical_note(criticals, rules))
        if rolled is not None:
            best = best_ac_hit(rolled, roll.need + target_ac, rules)
            said, caption, outcome = _as_it_fell(roll, rolled, best, rolled in criticals)
            results += outcome
    return Answer(said, caption, results, working + [Facts("Also", notes)] * bool(notes), roll.strip(rolled))


def form(book: Rulebook) -> tuple[Group, ...]:
    return (
        Group("You", (*fields.class_and_level(book), fields.attack_bonus())),
        Group("Foe", (fields.armour_class(), fields.d20())),
        Group("Missiles and called shots", kind_of_strike(book), folded=True),
        *situation(book),
        fields.more_about_you(book),
    )


CALCULATOR = Calculator(
    "to-hit",
    "To hit",
    form,
    answer,
    examples={
        "A fighter on a moonless night": "group=fighter&level=7&bonus=2&target_ac=5&light=no-moon",
        "An ogre swings": "group=monster&hd=4%2B1&target_ac=3",
        "An archer in fog": "level=5&bonus=3&target_ac=6&attack=missile&range=medium&weather=moderate-fog",
    },
)
