"""When one acts: a segment in Classic, a phase in Tactics."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from calculators.formats.fields import Choice, Field, Flag, Menu, Number, modifier
from calculators.formats.inputs import CLASSIC, TACTICS, Group, Inputs, shown_if, unticked
from calculators.formats.links.question import Question
from calculators.formats.traits import condition_trait, fields_for
from calculators.game.conditions import speed
from calculators.game.creature import CHARGE, HASTED, SLOWED
from calculators.game.initiative import (
    A_ROUND,
    attack_phase,
    attack_phases,
    initiative_modifiers,
    initiative_odds,
    phase_roll_modifier,
    segments,
    spell_phase,
)
from calculators.game.manoeuvres.catalogue import ATTACKS, CALLED_SHOT, ON_THE_BODY, STRIKE
from calculators.game.modifiers import INITIATIVE
from calculators.game.rates import attack_rate
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.game.terms import Term, total
from calculators.rules.book import Rulebook, Rules
from calculators.text import from_to, listed, percent, signed
from calculators.views import notes
from calculators.views.answer import Answer, Block, DicePad, Line, Result, Sum, Tiles
from calculators.views.calculator import Calculator
from calculators.views.forms.circumstances import control
from calculators.views.forms.layout import about, die, of_the_attempt
from calculators.views.forms.rolls import CLASS, called_shot, conditions, half_move, usual_weapon
from calculators.views.words.terms import line, phase_name
from calculators.views.words.throws import amounts_by_input

_FOR_ONE_ROUND = ("higher_ground", "set_for_charge", "waiting")


def _span(numbers: Sequence[int]) -> str:
    return from_to(numbers[0], numbers[-1], " to ")


def _order(before: Fraction, together: Fraction, title: str) -> Sum:
    chances = {"You are first": before, "At the same time": together, "The foe is first": 1 - before - together}
    return Sum(title, [Line(label, percent(chance)) for label, chance in chances.items()])


def _with_verdict(answer: Answer) -> Answer:
    """Return the answer with who acts first said in words, if that is already certain."""
    before, together = answer.values["chance"], answer.values["together"]
    if before not in (0, 1) or together not in (0, 1):
        return answer
    verdict = "You act first." if before else "You act together." if together else "The foe acts first."
    results = [result._replace(label="") for result in answer.results]
    return answer._replace(caption=f"{verdict} {answer.caption}", results=results)


def _knows_foe(question: Question) -> bool:
    timing = [field for field in question.inputs.applied if field.key.startswith("target_")]
    return question.knows_foe or any(question.inputs[field.key] != field.default for field in timing)


def _without_odds(answer: Answer) -> Answer:
    """Return the answer without who acts first, which is the last block of its working."""
    results = [each for each in answer.results if each.key not in ("chance", "together")]
    return answer._replace(caption=answer.caption.partition(" Foe: ")[0], results=results, working=answer.working[:-1])


def _pad(inputs: Inputs, rules: Rules) -> DicePad | None:
    """Return the pad for the next die: yours, then the foe's, and once both are entered, yours again."""
    dice = [field for field in inputs.applied if field.control == "die"]
    due = next((field for field in dice if not inputs[field.key]), None)
    if not (field := due or next(iter(dice), None)):
        return None
    words = f"{'' if due else 'Again? '}{field.label}, for initiative"
    return DicePad(rules.number("classic.initiative.die"), frozenset(), inputs.optional(field.key), words, field.key)


def _announced_delay(question: Question, rules: Rules) -> tuple[Term, ...]:
    """Return the delay to initiative from the announced manoeuvre, or else from a called shot."""
    own = [term for each in ATTACKS if each.key == question.inputs["manoeuvre"] for term in each.delay(rules)]
    return tuple(own) or (CALLED_SHOT.delay(rules) if question.situation.called_shot != "none" else ())


def _rate(question: Question, rules: Rules) -> Fraction:
    typed = question.inputs["attacks"]
    return (
        Fraction(typed) * speed(question.you, rules)
        if typed
        else attack_rate(question.you, rules, question.inputs.on("half_move")).per_round
    )


def _classic(question: Question, rules: Rules) -> Answer:
    inputs = question.inputs
    # A manoeuvre that costs no time is not announced, and so comes when the weapon's attack would.
    announced = ON_THE_BODY.get(inputs["manoeuvre"], STRIKE)
    you = announced.made_by(question.combatants[YOU], rules) if announced.delay(rules) else question.you
    rules.cite("rulings.segments")
    held = you.conditions.union(filter(inputs.on, _FOR_ONE_ROUND))
    terms = (
        ()
        if inputs.on("casting_time")
        else initiative_modifiers(you._replace(conditions=held), _announced_delay(question, rules), rules)
    )
    sides, added = rules.number("classic.initiative.die"), total(terms)
    mine = segments(inputs.optional("roll"), added, inputs.optional("casting_time"), rules)
    delay = inputs.number("target_modifier")
    delay += total(initiative_modifiers(question.foe, (), rules))
    theirs = segments(inputs.optional("target_roll"), delay, inputs.optional("target_casting_time"), rules)
    before, together = initiative_odds(mine, theirs)
    results = [Result("chance", "to act first", before), Result("together", "Same segment", together)]
    thrown = Line(f"Your d{sides}", inputs["roll"] or f"1 to {sides}", "initiative")
    lines = [Line("Casting time", inputs["casting_time"], "spells")] if inputs.on("casting_time") else [thrown]
    said = f"Roll d{sides}" + (f" {signed(added)}" if added else "")
    if len(mine) == 1:
        said = "Segment {segment}"
        results.append(Result("segment", "", mine[0]))
    lines += [line(term, signed(term.amount), rules) for term in terms]
    working = (Sum("Your segment", lines, Line("Segment", _span(mine))), _order(before, together, "Who acts first"))
    caption = f"Lower is sooner. You: {_span(mine)}. Foe: {_span(theirs)}."
    amounts = amounts_by_input(terms, YOU)
    return Answer(said, caption, [*results, Result("modifier", "", added)], working, modifiers=amounts)


def _phases(question: Question, rules: Rules) -> tuple[list[int], Sum]:
    inputs, you, how = question.inputs, question.you, question.situation
    if (casting := inputs.optional("casting_time")) is not None:
        spell = spell_phase(casting, rules)
        return [spell.amount], Sum("Your phase", [line(spell, phase_name(spell.amount, rules), rules)])
    first, terms = attack_phase(you, how, rules)
    lines = [line(term, phase_name(term.amount, rules), rules) for term in terms]
    if you.weapon.key and not (how.covering or how.charging):
        lines.append(Line("The later of you and the weapon counts", link="initiative#phases", origin="published"))
    step = Sum("Your phase", lines, Line("First attack", phase_name(first, rules)))
    return attack_phases(first, ceil(_rate(question, rules)), you, rules), step


def _foes_phase(question: Question, rules: Rules) -> int | None:
    """Return the phase that was chosen for the foe, or else that of its card, or None if it has no card."""
    if chosen := question.inputs["target_phase"]:
        return rules.rank("phase", chosen)
    phase, _ = attack_phase(question.foe, Situation(charging=question.foe.has(CHARGE)), rules.aside())
    return phase if question.combatants[FOE].sheet.scores_count else None


def _tactics(question: Question, rules: Rules) -> Answer:
    inputs, you = question.inputs, question.you
    phases, step = _phases(question, rules)
    sides, delay = rules.number("classic.initiative.die"), total(_announced_delay(question, rules))
    my_speed = 0 if inputs.on("casting_time") else phase_roll_modifier(you)
    ahead = phase_roll_modifier(question.foe) - my_speed
    mine = segments(inputs.optional("roll"), delay, None, rules)
    before, together = initiative_odds(mine, segments(inputs.optional("target_roll"), ahead, None, rules))
    title = f"Within a phase: the lower d{sides}" + (f", yours at {signed(delay)} for a called shot" if delay else "")
    title = "Within a phase the hasted are first, and the slowed last" if ahead else title
    if (foe_phase := _foes_phase(question, rules)) is not None and foe_phase != phases[0]:
        before, together, title = Fraction(phases[0] < foe_phase), Fraction(0), "The earlier phase acts first"
    names = [phase_name(phase, rules) for phase in phases]
    working: list[Block] = [step]
    caption = f"In each phase the lower d{sides} goes first."
    if you.weapon.key:
        caption = (
            f"With your {rules.name('weapon', you.weapon.key).lower()}; for a spell, give its casting time. {caption}"
        )
    if len(names) > 1:
        working.append(Tiles("Each attack", [Line(f"Attack {count}", name) for count, name in enumerate(names, 1)]))
        caption = f"Further attacks: {listed([name.lower() for name in names[1:]], 'and')}."
        if len(set(names)) == 1:
            caption = f"All {len(names)} attacks come in this phase."
    results = [
        Result("phase", "", list(rules.book.names("phase"))[phases[0]], names[0]),
        Result("phases", "", ", ".join(names)),
        Result("chance", "to act first", before),
        Result("together", "Same time", together),
    ]
    if changed := [] if inputs.on("casting_time") else notes.speed_lines(speed(you, rules)):
        working.append(Sum("Your move and attacks", changed))
    if not inputs.on("casting_time") and (rate := _rate(question, rules)).denominator > 1:
        caption += f" At {rate} a round, {'the last' if rate > 1 else 'it'} does not come every round."
    return Answer("{phase} phase", caption, results, [*working, _order(before, together, title)])


def answer(question: Question, rules: Rules) -> Answer:
    inputs, you = question.inputs, question.you
    found = (_tactics if rules.tactics else _classic)(question, rules)
    if inputs.on("casting_time") and (you.has(HASTED) or you.has(SLOWED)):
        found = found._replace(
            caption=f"{'Haste' if you.has(HASTED) else 'Slow'} does not change a spell. {found.caption}"
        )
    found = _with_verdict(found) if _knows_foe(question) else _without_odds(found)
    return found._replace(strip=_pad(inputs, rules), opening="initiative", is_said="segment" in found.values)


def _casting_time(key: str, label: str) -> Field:
    hint = f"For a spell; {A_ROUND} is a round"
    return of_the_attempt(Number(key, label, hint=hint, blank="–", low=0, high=99, start=1))


def form(book: Rulebook) -> tuple[Group, ...]:
    armed, fighting, foe_rolls = unticked("natural"), unticked("casting_time"), unticked("target_casting_time")
    sides, classic = book.find("classic.initiative.die"), Rules(book, "classic")
    body = (*fields_for(book, YOU, *CLASS, "size", "move", "attacks", "natural"), *shown_if(armed, usual_weapon(book)))
    you = (*shown_if(TACTICS, *body), *shown_if(armed, *fields_for(book, YOU, "weapon_magic")))
    announced = {each.key: each.title for each in ATTACKS if each.exists(classic) and each is not STRIKE}
    manoeuvre = of_the_attempt(Menu("manoeuvre", "Manoeuvre", brief="{}", options={"": "None", **announced}))
    for_one_round = [of_the_attempt(Flag(key, book.names("condition")[key])) for key in _FOR_ONE_ROUND]
    speeds = _flags(book, YOU, "speed")
    lasting = [each for each in _flags(book, YOU, INITIATIVE) if each not in speeds]
    in_tactics = (
        *shown_if(armed, *fields_for(book, YOU, "two_weapons", "skill"), control(book, "covering")),
        control(book, "charging"),
        half_move(book),
    )
    modifiers = (
        called_shot(book),
        *shown_if(CLASSIC, manoeuvre, *for_one_round, *lasting),
        *shown_if(TACTICS, *in_tactics),
    )
    phase = Choice("target_phase", "Foe's phase", options={"": "By its card, or as yours", **book.names("phase")})
    others = of_the_attempt(modifier("target_modifier", "Foe's other modifiers"))
    foes_modifiers = (*fields_for(book, FOE, "weapon_magic"), *_flags(book, FOE, INITIATIVE, "speed"), others)
    foe = (
        *shown_if(
            CLASSIC, _casting_time("target_casting_time", "Foe's casting time"), *shown_if(foe_rolls, *foes_modifiers)
        ),
        *shown_if(TACTICS, of_the_attempt(phase), *_flags(book, FOE, "speed")),
    )
    dice = (
        *shown_if({**TACTICS, **fighting}, die("roll", "Your", sides)),
        *shown_if({**TACTICS, **foe_rolls}, die("target_roll", "Foe's", sides)),
    )
    return (
        Group("A spell", (_casting_time("casting_time", "Casting time"),)),
        about(book, YOU, *shown_if(fighting, *you)),
        Group("Dice", dice),
        Group("Modifiers", (*speeds, *shown_if(fighting, *modifiers)), folded=True),
        Group("The foe's timing", foe, folded=True),
    )


def _flags(book: Rulebook, side: str, *figures: str) -> list[Field]:
    """Return the flags of the conditions that change these figures, except those that last only a round."""
    left_out = [condition_trait(key) for key in _FOR_ONE_ROUND]
    return [field for each in conditions(book, side, *figures) for field in each.fields if field.fact not in left_out]


CALCULATOR = Calculator(
    "initiative",
    "Initiative",
    form,
    answer,
    examples={
        "Hasted, with a sword +2": "rules=classic&roll=6&hasted=1&weapon_magic=2",
        "Beating a fireball": "rules=classic&target_casting_time=3",
        "Two blows of a long sword": "rules=tactics&level=13&weapon=long-sword",
    },
)
