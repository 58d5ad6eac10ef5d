"""A calculator's answer while no foe has been entered. It has no roll needed and no odds."""

from calculators.formats.links.question import Question
from calculators.game.attack import thac0
from calculators.game.effects import Damage
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Throw, one_of_each
from calculators.game.rolls import YOU, Roll
from calculators.game.terms import total
from calculators.rules.book import Rules
from calculators.text import figure, signed
from calculators.views import notes
from calculators.views.aloud import Aloud, Attempt, attack_of
from calculators.views.answer import Answer, Block, DicePad, Line, Result, Sum
from calculators.views.play import ThrowError, progress_of
from calculators.views.words import throws
from calculators.views.words.calls import ATTACKS
from calculators.views.words.terms import line


def answer_aloud(manoeuvre: Manoeuvre, question: Question, rules: Rules) -> Answer:
    attempt = Attempt(manoeuvre, question.you, question.foe, question.situation, question.knows_size)
    start, inputs = Aloud(attempt, (), rules), question.inputs
    opening = start.due if start.due is start.procedure else None
    first, later = inputs.texts.get("roll", "") if opening else "", list(filter(None, inputs["then"].split(",")))
    kind = throws.kind_of(opening) if opening else ""
    if later and opening and not first:
        raise ThrowError("Later throws follow the first die, which is missing.", kind, ())
    aloud = Aloud(attempt, [*filter(None, [first]), *later], rules) if first or later else start
    labels = aloud.labels[bool(first) :]
    if aloud.left_over:
        raise ThrowError(f"Later throws: {aloud.left_over[0]} does not fit what is due.", kind, labels)
    roll = attack_of(start.procedure)
    results = [
        *(
            [Result("thac0", "THAC0" * bool(roll and not first), thac0(question.you, rules).amount)]
            if start.procedure.key in ATTACKS
            else []
        ),
        *([] if aloud.hits_ac is None else [Result("hits_ac", "", aloud.hits_ac)]),
        *progress_of(aloud.course),
    ]
    pad = _pad(start, aloud, "roll" if opening else "then", first or "".join(later[:1]))
    said = aloud.said
    hint = "Tap its face for the AC that it hits. With the foe's AC, you get the odds." if roll else ""
    caption = hint * (not first) or (f"Next: {throws.mid_sentence_name(aloud.due, rules)}." if aloud.due else "")
    if roll and manoeuvre is not STRIKE and (added := total(throws.added_to(roll))):
        caption = f"{manoeuvre.title}, at {signed(added)} in all. {caption.partition(' With')[0]}".strip()
    return Answer(
        said or (f"Roll {throws.as_spoken(aloud.due.dice)}" if aloud.due else ""),
        caption,
        results,
        [*(attack_working(roll, int(first or 0), rules) if roll else ()), *_later_working(aloud, rules)],
        pad,
        modifiers=throws.modifiers(roll) if roll else {},
        thrown=labels,
        opening=kind,
        is_said=bool(said),
    )


def attack_working(roll: Roll, face: int, rules: Rules) -> list[Block]:
    """Return the sum that gives the AC that a face hits, or with no face yet, the roll needed against each AC."""
    base, terms = roll.terms[0], throws.added_to(roll)
    lines = [line(base, figure(base.amount), rules), *(line(each, signed(-each.amount), rules) for each in terms)]
    lines[1:] = [
        each._replace(label=f"{each.label} ({signed(term.amount)})")
        for each, term in zip(lines[1:], terms, strict=True)
    ]
    to_hit_zero = base.amount - total(terms)
    if face:
        return [
            Sum(
                "The AC that you hit", [*lines, Line("Your die", signed(-face))], Line("AC", figure(to_hit_zero - face))
            )
        ]
    return [
        Sum("Your attack", lines, Line("To hit AC 0", figure(to_hit_zero))),
        notes.against_each_ac("The roll needed against each AC", to_hit_zero),
    ]


def _later_working(aloud: Aloud, rules: Rules) -> list[Block]:
    """Return the working of the player's own throws whose figures do not depend on the foe."""
    actual = [step.throw for step in aloud.course.steps] + one_of_each(aloud.course.now)
    own: dict[str, Throw] = {}
    for each in actual:
        is_sized = each.key == "knockdown" and aloud.attempt.knows_size
        if each.who == YOU and (isinstance(each.effect, Damage) or is_sized or each.key in ("check", "opposed")):
            own.setdefault(each.key, each)
    return [throws.working(each, rules) for each in own.values()]


def _pad(start: Aloud, aloud: Aloud, first_key: str, first: str) -> DicePad | None:
    """Return the pad for what is due, or once all is thrown, for the first die of another attempt."""
    if aloud.due:
        return aloud.pad("then" if first else first_key)
    again = start.pad(first_key)
    return again and again._replace(prompt=f"Again? {again.prompt}", rolled=int(first))
