"""When one acts: a segment in Classic, a phase in Tactics."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from calculators.combat import fields, notes, situation
from calculators.combat.circumstances import control
from calculators.combat.fields import CLASSIC, TACTICS, of_the_attempt
from calculators.combat.reading import creature
from calculators.core.answer import Answer, Block, Line, Result, Step, Strip, Tiles
from calculators.core.fields import ON, Choice, Field, Flag, Number
from calculators.core.form import Group, Inputs, shown_if
from calculators.core.text import from_to, listed, percent, signed
from calculators.declaration import Calculator
from calculators.game.conditions import speed
from calculators.game.creature import HASTED, SLOWED, Creature
from calculators.game.initiative import (
    A_ROUND,
    attack_phase,
    attack_phases,
    initiative_modifiers,
    race,
    segments,
    spell_phase,
)
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.words.terms import line, phase_name

_MANOEUVRES = {"": "None", "disarm": "Disarm", "expert_disarm": "Expert disarm", "grab": "Grab", "sap": "Sap"}
_FOR_ONE_ROUND = ("higher_ground", "set_for_charge", "waiting")


def _span(numbers: Sequence[int]) -> str:
    return from_to(numbers[0], numbers[-1], " to ")


def _order(before: Fraction, together: Fraction, title: str) -> Step:
    shares = {"You are first": before, "At the same time": together, "The foe is first": 1 - before - together}
    return Step(title, [Line(label, percent(share)) for label, share in shares.items()])


def _settled(answer: Answer) -> Answer:
    """Once the order is certain it is said in words."""
    before, together = answer.values["chance"], answer.values["together"]
    if before not in (0, 1) or together not in (0, 1):
        return answer
    verdict = "You act first." if before else "You act together." if together else "The foe acts first."
    results = [result._replace(label="") for result in answer.results]
    return answer._replace(caption=f"{verdict} {answer.caption}", results=results)


def _pad(inputs: Inputs, rules: Rules) -> Strip | None:
    """Your die, then the foe's, then yours again."""
    dice = [field for field in inputs.applied if field.control == "die"]
    due = next((field for field in dice if not inputs[field.key]), None)
    if not (field := due or next(iter(dice), None)):
        return None
    words = f"{'' if due else 'Again? '}{field.label}, for initiative"
    return Strip(rules.number("classic.initiative.die"), frozenset(), inputs.optional(field.key), words, field.key)


def _classic(inputs: Inputs, you: Creature, how: Situation, rules: Rules) -> Answer:
    rules.cite("rulings.segments")
    held = you.conditions.union(filter(inputs.on, _FOR_ONE_ROUND))
    you = you._replace(conditions=frozenset() if inputs.on("casting_time") else held)
    terms = initiative_modifiers(you, how, inputs["manoeuvre"], rules)
    sides, modifier = rules.number("classic.initiative.die"), total(terms)
    mine = segments(inputs.optional("roll"), modifier, inputs.optional("casting_time"), rules)
    delay = inputs.number("target_modifier")
    delay += total(initiative_modifiers(creature(inputs.facts(FOE)), Situation(), "", rules))
    theirs = segments(inputs.optional("target_roll"), delay, inputs.optional("target_casting_time"), rules)
    before, together = race(mine, theirs)
    results = [Result("chance", "to act first", before), Result("together", "Same segment", together)]
    die = Line(f"Your d{sides}", inputs["roll"] or f"1 to {sides}", "initiative")
    lines = [Line("Casting time", inputs["casting_time"], "spells")] if inputs.on("casting_time") else [die]
    said = f"Roll d{sides}" + (f" {signed(modifier)}" if modifier else "")
    if len(mine) == 1:
        said = "Segment {segment}"
        results.append(Result("segment", "", mine[0]))
    lines += [line(term, signed(term.amount), rules) for term in terms]
    working = (Step("Your segment", lines, Line("Segment", _span(mine))), _order(before, together, "Who acts first"))
    caption = f"Lower is sooner. You: {_span(mine)}. Foe: {_span(theirs)}."
    amounts = {term.key: term.amount for term in terms}
    return Answer(said, caption, [*results, Result("modifier", "", modifier)], working, modifiers=amounts)


def _rate(inputs: Inputs, you: Creature, rules: Rules) -> Fraction:
    return Fraction(inputs["attacks"]) * speed(you, rules)


def _phases(inputs: Inputs, you: Creature, how: Situation, rules: Rules) -> tuple[list[int], Step]:
    if (casting := inputs.optional("casting_time")) is not None:
        spell = spell_phase(casting, rules)
        return [spell.amount], Step("Your phase", [line(spell, phase_name(spell.amount, rules), rules)])
    first, terms = attack_phase(you, how, rules)
    lines = [line(term, phase_name(term.amount, rules), rules) for term in terms]
    if you.weapon.key and not how.covering:
        lines.append(Line("The later of you and the weapon counts", link="initiative#phases", origin="published"))
    step = Step("Your phase", lines, Line("First attack", phase_name(first, rules)))
    return attack_phases(first, ceil(_rate(inputs, you, rules)), you, rules), step


def _tactics(inputs: Inputs, you: Creature, how: Situation, rules: Rules) -> Answer:
    if not inputs.on("unhasted"):
        you = you._replace(conditions=you.conditions - {HASTED, SLOWED})
    phases, step = _phases(inputs, you, how, rules)
    sides, delay = rules.number("classic.initiative.die"), total(initiative_modifiers(you, how, "", rules))
    mine = segments(inputs.optional("roll"), delay, None, rules)
    before, together = race(mine, segments(inputs.optional("target_roll"), 0, None, rules))
    title = f"Within a phase: the lower d{sides}" + (f", yours at {signed(delay)} for a called shot" if delay else "")
    if inputs["target_phase"] and (foe_phase := rules.rank("phase", inputs["target_phase"])) != phases[0]:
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
        working.append(Step("Your move and attacks", changed))
    if not inputs.on("casting_time") and (rate := _rate(inputs, you, rules)).denominator > 1:
        caption += f" At {rate} a round, {'the last' if rate > 1 else 'it'} does not come every round."
    return Answer("{phase} phase", caption, results, [*working, _order(before, together, title)])


def answer(inputs: Inputs, rules: Rules) -> Answer:
    you, how = creature(inputs.facts(YOU)), Situation(called_shot=inputs["called_shot"], covering=inputs.on("covering"))
    found = (_tactics if rules.tactics else _classic)(inputs, you, how, rules)
    if inputs.on("casting_time") and (you.has(HASTED) or you.has(SLOWED)):
        found = found._replace(
            caption=f"{'Haste' if you.has(HASTED) else 'Slow'} does not change a spell. {found.caption}"
        )
    dice = " ".join(field.key for field in inputs.applied if field.control == "die")
    return _settled(found)._replace(strip=_pad(inputs, rules), opening=dice)


def _casting_time(key: str, label: str) -> Field:
    hint = f"For a spell; {A_ROUND} is a round"
    return of_the_attempt(Number(key, label, hint=hint, blank="–", low=0, high=99, start=1))


def form(book: Rulebook) -> tuple[Group, ...]:
    armed, fighting = fields.unticked("natural"), fields.unticked("casting_time")
    foe_rolls, sides = fields.unticked("target_casting_time"), book.find("classic.initiative.die")
    count = replace(fields.attack_rate(), key="attacks", default="1", blank="", hint="Without haste or slow")
    attacks = fields.of(YOU, count)
    body = (fields.class_and_level(book)[0], fields.size(book), fields.move(), attacks, fields.natural())
    you = (*shown_if(TACTICS, *body, *shown_if(armed, fields.weapon(book))), *shown_if(armed, fields.weapon_magic()))
    flags = {
        key: situation.attempt_flag(key, label) if key in _FOR_ONE_ROUND else fields.of(YOU, Flag(key, label))
        for key, label in book.names("initiative_modifiers").items()
        if key not in (HASTED, SLOWED)
    }
    # Without it, a link's move and attacks hold the haste already.
    unhasted = Flag("unhasted", "Move and attacks as usual", follows={HASTED: (ON,), SLOWED: (ON,)})
    classic = (of_the_attempt(Choice("manoeuvre", "Manoeuvre", brief="{}", options=_MANOEUVRES)), *flags.values())
    tactics = (
        *shown_if(armed, fields.two_weapons()),
        *shown_if(armed, control(book, "covering")),
        *shown_if(fields.ticked("covering"), fields.skill(book), fields.specialist()),
    )
    modifiers = (
        *fields.speed(moving=True),
        *shown_if(TACTICS, unhasted),
        *shown_if(fighting, situation.called_shot(book), *shown_if(CLASSIC, *classic), *shown_if(TACTICS, *tactics)),
    )
    phase = Choice("target_phase", "Foe's phase", options={"": "Same as yours", **book.names("phase")})
    others = of_the_attempt(fields.modifier("target_modifier", "Foe's other modifiers"))
    foe = (
        *shown_if(CLASSIC, _casting_time("target_casting_time", "Foe's casting time")),
        *shown_if(CLASSIC, *shown_if(foe_rolls, fields.weapon_magic(FOE), *fields.speed(FOE, moving=True), others)),
        *shown_if(TACTICS, of_the_attempt(phase)),
    )
    dice = (
        *shown_if({**TACTICS, **fighting}, fields.die("roll", "Your", sides)),
        *shown_if({**TACTICS, **foe_rolls}, fields.die("target_roll", "Foe's", sides)),
    )
    return (
        Group("A spell", (_casting_time("casting_time", "Casting time"),)),
        fields.you(*shown_if(fighting, *you)),
        Group("Dice", dice),
        Group("Modifiers", modifiers, folded=True),
        Group("The foe's timing", foe, folded=True),
    )


CALCULATOR = Calculator(
    "initiative",
    "Initiative",
    form,
    answer,
    examples={
        "Hasted, with a sword +2": "rules=classic&roll=6&hasted=1&weapon_magic=2",
        "Beating a fireball": "rules=classic&target_casting_time=3",
        "Two blows of a long sword": "rules=tactics&weapon=long-sword&attacks=2",
    },
)
