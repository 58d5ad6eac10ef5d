"""The roll needed to hit, and what a hit does."""

from fractions import Fraction
from math import inf

from calculators.formats.cards.sheet import several
from calculators.formats.fields import Several
from calculators.formats.inputs import TACTICS, Group
from calculators.formats.links.question import Question
from calculators.game.attack import charge_table, thac0
from calculators.game.creature import Creature
from calculators.game.damage import can_harm, chance_to_drop, possible_damage
from calculators.game.defence import ac_changes
from calculators.game.effects import Damage
from calculators.game.knockdown import knockdown_roll
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.modifiers import MISSILE
from calculators.game.procedure import odds
from calculators.game.rolls import D20, FOE
from calculators.game.situation import Situation
from calculators.game.stray_shots import shares_of_the_die
from calculators.game.strike import (
    FOE_FALLS,
    POINT_BLANK,
    best_ac_hit,
    can_be_set,
    critical_faces,
    has_point_blank,
    strike,
)
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import figure, from_to, percent, signed
from calculators.views import notes
from calculators.views.answer import Answer, Facts, Line, Result, Sum
from calculators.views.calculator import Calculator
from calculators.views.damage import damage_figures
from calculators.views.forms.layout import (
    SPECIAL_ATTACKS,
    dice,
    folded_away,
    group,
    merge_groups,
    more_about,
    of_the_attempt,
    only_if,
)
from calculators.views.forms.rolls import ARMED, attacking, saving, striking
from calculators.views.play import Play
from calculators.views.unknown_foe import answer_aloud
from calculators.views.words import calls, outcomes, throws


def _remarks(you: Creature, foe: Creature, how: Situation, rules: Rules) -> list[Line]:
    lines = []
    armed = you.weapon.key or you.weapon.damage
    if not armed:
        lines.append(Line("Damage", "Choose a weapon above, and a hit goes on to its damage."))
    if how.charging and you.weapon.missile:
        lines.append(Line("Charging", "It adds nothing to a missile.", "charge"))
    elif how.charging:
        factor = rules.number(f"{charge_table(rules)}.damage_factor")
        lines.append(Line("Charging", f"Damage ×{factor} with a lance or other weapon made for it.", "charge"))
        if how.covering:
            lines.append(Line("Ask the DM", "A charge does not normally go with covering.", "actions"))
    if how.braced and not can_be_set(you.weapon, rules):
        lines.append(Line("Set against a charge", "Only a spear or a polearm can be.", "charge"))
    if how.range == POINT_BLANK and not has_point_blank(you.weapon, rules):
        lines.append(Line("Point blank", "Only a specialist in a bow or crossbow gains by it.", "missiles"))
    if how.free_attack and not armed:
        extra = signed(rules.number("tactics.free_attack.damage"))
        lines.append(Line("Free attack", f"{extra} to damage.", "attacks-of-opportunity"))
    if how.facing == "flank" and not rules.tactics:
        lines.append(Line("From the flank", "No bonus in Classic.", "facing"))
    if rules.tactics and armed:
        if not (die := knockdown_roll(you, foe, rules)):
            lines.append(Line("Knockdown", "Choose its die above, and a hit goes on to that too.", "knockdown"))
        elif not die.faces:
            whom = "this foe" if foe.cannot_fall else f"a {rules.name('size', foe.size)} foe"
            words = f"A d{die.sides} cannot floor {whom}, so it is not rolled."
            lines.append(Line("Knockdown", words, "knockdown"))
    return lines


def _critical_note(faces: range, rules: Rules) -> Line:
    factor = rules.number("published.critical.damage_factor")
    text = f"On {faces[0]} or more ({percent(Fraction(len(faces), D20))}): damage dice ×{factor}." if faces else ""
    return Line("Critical hit", text or "Out of reach against this AC.", "critical-hits", "published")


def _progress_caption(play: Play, best: int | str | None, foe: Creature) -> str:
    """Describe what the attack has done so far, and what is to be thrown next."""
    said, effects = [], play.course.effects
    if best is not None:
        assert play.opening and play.opening.roll and play.rolled
        said.append(calls.of_attack(play.opening.roll, play.rolled, None, play.rules))
    if play.due and play.due.effect and (drop_chance := chance_to_drop(foe, possible_damage(odds(play.due)))):
        said.append(f"{percent(drop_chance)} to drop the foe.")
    if any(isinstance(each, Damage) and each.points >= (foe.hit_points or inf) for each in effects):
        said.append("The foe drops.")
    if play.due:
        said.append(f"Next: {throws.mid_sentence_name(play.due, play.rules)}.")
    elif any(step.throw.key == "knockdown" for step in play.course.steps):
        said.append("The foe falls prone." if FOE_FALLS[0] in effects else "The foe stays up.")
    return " ".join(said)


def _who_is_shot_at(foe: Creature, others: list[str], rules: Rules) -> tuple[Fraction, Sum]:
    """Return the chance that a shot into a melee goes to the foe, and the faces that stand for each creature."""
    shares = shares_of_the_die([foe.size, *others], rules)
    names = ["Your foe", *(f"Another, {rules.name('size', size)}" for size in others)]
    lines = [
        Line(name, from_to(faces[0], faces[-1]) if faces[1:] else str(faces[0]))
        for name, faces in zip(names, shares, strict=True)
    ]
    sides = shares[-1][-1]
    return Fraction(len(shares[0]), sides), Sum(f"Roll d{sides} for the target", lines)


def answer(question: Question, rules: Rules) -> Answer:
    you, foe, how, inputs = question.you, question.foe, question.situation, question.inputs
    play = Play(opening := strike(you, foe, how, rules), inputs, rules)
    roll, remarks = opening.roll, _remarks(you, foe, how, rules)
    assert roll
    damage, chart = damage_figures(play, foe)
    results = [Result("thac0", "THAC0", thac0(you, rules).amount), *play.need()]
    working, caption, best = list(chart), "The foe is helpless.", None
    cannot_harm = (
        "" if can_harm(you, foe, rules) else f" It takes {outcomes.weapon_needed(foe.hit_only_by)} to do harm."
    )
    if roll.need is not None:
        ac = foe.defence.ac
        effective_ac = ac + total(ac_changes(foe, how, you.weapon.missile, rules))
        caption = f"To hit AC {figure(ac)}" + (
            "." if effective_ac == ac else f", which is {figure(effective_ac)} against this attack."
        )
        working.append(notes.against_each_ac("The roll needed against each AC", roll.need + ac, ac))
        criticals = critical_faces(roll, you, how, rules)
        if rules.tactics:
            results.append(Result("critical", "Critical", Fraction(len(criticals), D20)))
            remarks.insert(0, _critical_note(criticals, rules))
        if play.rolled is not None:
            best = best_ac_hit(roll, play.rolled, rules)
            outcome = next(iter(odds(play.course.now))).key
            results += [Result("outcome", "", outcome), Result("best_ac", "", best)]
    if others := several(inputs.texts, "in_melee"):
        on_target, shares = _who_is_shot_at(foe, others, rules)
        results.append(Result("on_target", "On your foe", on_target))
        caption, working = f"{shares.title} first. {caption}", [shares, *working]
    found = play.answer(
        "to hit", caption + cannot_harm, [*results, *damage], [*working, *([Facts("Also", remarks)] if remarks else [])]
    )
    return found._replace(caption=_progress_caption(play, best, foe) or caption) if play.begun else found


def aloud(question: Question, rules: Rules) -> Answer:
    found, remarks = (
        answer_aloud(STRIKE, question, rules),
        _remarks(question.you, question.foe, question.situation, rules),
    )
    remarks = [each for each in remarks if each.label != "Knockdown" or question.knows_size]
    others = several(question.inputs.texts, "in_melee")
    shares = [_who_is_shot_at(question.foe, others, rules)[1]] if others else []
    return found._replace(working=[*shares, *found.working, *([Facts("Also", remarks)] if remarks else [])])


def form(book: Rulebook) -> tuple[Group, ...]:
    save = only_if(TACTICS, *folded_away(*saving(book, FOE, book.find("tactics.knockdown.save"))))
    struck = only_if(ARMED, *save, more_about(book, FOE, "size", "hp"))
    sizes = Several(
        "in_melee",
        "Others in the foe's melee",
        hint="Their sizes",
        blank="Such as M, M, L",
        brief="Into a melee: {}",
        options=book.names("size"),
        aliases=book.aliases("size"),
        may_repeat=True,
    )
    crowd = only_if({"attack": (MISSILE,)}, group(SPECIAL_ATTACKS, of_the_attempt(sizes)))
    crowd += only_if({"attack": (MISSILE,)}, more_about(book, FOE, "size"))
    return merge_groups(
        *struck, more_about(book, FOE, "hit_only_by"), *attacking(book), dice(), *striking(book, weapon=""), *crowd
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
    aloud=aloud,
)
