"""The view that serves every manoeuvre: its throws, how it can end, its effect and its cost."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from calculators.formats.inputs import Group, Inputs
from calculators.formats.links.question import Question
from calculators.game.creature import Creature
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Outcome, Procedure, Throw, odds, one_of_each
from calculators.game.rolls import FOE, YOU
from calculators.game.strike import free_attack_table
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import signed
from calculators.views.answer import Answer, Block, Facts, Line, Result
from calculators.views.calculator import Calculator
from calculators.views.forms.layout import SITUATION, group, merge_groups
from calculators.views.forms.rolls import HAS_HIT, form_of
from calculators.views.play import Play
from calculators.views.unknown_foe import answer_aloud
from calculators.views.words import outcomes

_WHO_WINS = {
    "check": "If both pass, the higher die wins.",
    "opposed": "If both hit, the lower die wins.",
}


def calculator_of(
    manoeuvre: Manoeuvre,
    groups: Callable[[Rulebook], Sequence[Group]] | None = None,
    answer: Callable[[Question, Rules], Answer] | None = None,
    examples: Mapping[str, str] | None = None,
    title: str = "",
    aloud: Callable[[Question, Rules], Answer] | None = None,
) -> Calculator:
    """Return a manoeuvre's calculator. All that is not given follows from its record."""
    usual = {"A veteran": f"rules={manoeuvre.only_in}&" * bool(manoeuvre.only_in) + "level=7&target_ac=5"}
    return Calculator(
        manoeuvre.topic,
        title or manoeuvre.title,
        lambda book: _with_has_hit(manoeuvre, groups(book) if groups else merge_groups(*form_of(manoeuvre, book))),
        answer or (lambda question, rules: ManoeuvrePlay(manoeuvre, question, rules).full_answer()),
        examples or dict(manoeuvre.examples) or usual,
        manoeuvre.only_in,
        manoeuvre,
        aloud=aloud or partial(manoeuvre_aloud, manoeuvre),
    )


def _with_has_hit(manoeuvre: Manoeuvre, groups: Sequence[Group]) -> Sequence[Group]:
    """Return the groups with a flag for a hit that is known, wherever they ask for the foe's AC.

    A wrestler's result is read from the die, so that is always thrown.
    """
    fields = {field.key: field for each in groups for field in each.fields}
    if "has_hit" in fields or "target_ac" not in fields or manoeuvre.unarmed:
        return groups
    return merge_groups(*groups, group(SITUATION, replace(HAS_HIT, when=fields["target_ac"].when)))


def manoeuvre_aloud(manoeuvre: Manoeuvre, question: Question, rules: Rules) -> Answer:
    """Return the answer against a foe that nobody has entered, with the manoeuvre's effect and cost."""
    found = answer_aloud(manoeuvre, question, rules)
    play = ManoeuvrePlay(manoeuvre, question._replace(inputs=_with_no_dice(question.inputs)), rules.aside())
    return found._replace(
        caption=f"{play.obstacle()} {found.caption}".strip(),
        results=[*found.results, *play.costs(play.effect)],
        working=[*found.working, play.consequences(())],
    )


def _with_no_dice(inputs: Inputs) -> Inputs:
    return replace(inputs, texts={**inputs.texts, "roll": "", "target_roll": "", "then": ""})


def effect_of(manoeuvre: Manoeuvre, attacker: Creature, procedure: Procedure, rules: Rules) -> str:
    """Return what a success does, in the record's words or else in those of its outcome."""
    if callable(manoeuvre.effect):
        return manoeuvre.effect(attacker, rules)
    successes = (f"{outcomes.outcome_name(each.key)}." for each in odds(procedure) if each.success)
    return manoeuvre.effect or next(successes, "")


class ManoeuvrePlay(Play):
    """A manoeuvre between the two sides of a form, followed through the dice entered so far."""

    def __init__(self, manoeuvre: Manoeuvre, question: Question, rules: Rules) -> None:
        super().__init__(manoeuvre.tried(question.you, question.foe, question.situation, rules), question.inputs, rules)
        self.manoeuvre, self.question = manoeuvre, question
        self.effect = effect_of(manoeuvre, question.you, self.procedure, rules)

    def full_answer(
        self,
        caption: str = "",
        results: Sequence[Result] = (),
        working: Sequence[Block] = (),
        notes: Sequence[Line] = (),
        with_factors: bool = True,
    ) -> Answer:
        """Return the answer. By default its caption names the rolls that a success leads to."""
        rules, goal = self.rules, self.manoeuvre.goal
        if isinstance(self.procedure, Outcome):
            reason = outcomes.obstacle(self.procedure.key, rules)
            why = Facts("Why not", [Line(outcomes.outcome_name(self.procedure.key), reason)])
            return self.answer(goal, reason, self.costs(reason), [why])
        if not (self.opening or self.has_hit) and self.chance < 1:
            rules.cite("rulings.helpless")
        rolls = [each for each in one_of_each(self.procedure) if each.roll]
        factors = self.factors() if rolls[1:] and rolls[0].key == "attack" and with_factors else []
        need = self.need() if self.first == "roll" else self.need("target_need", "")
        blocks = [*working, self.endings(goal), self.consequences(notes)]
        caption = f"{self.obstacle()} {caption or self._later_rolls_caption(rolls)}".strip()
        return self.answer(goal, caption, [*need, *results, *factors, *self.costs(self.effect)], blocks)

    def _later_rolls_caption(self, rolls: Sequence[Throw]) -> str:
        kinds = [each.key for each in rolls]
        contests = [words for kind, words in _WHO_WINS.items() if kinds.count(kind) > 1]
        usual = "A called shot: a hit is enough." if self.manoeuvre.called else ""
        return " ".join([self.ahead() or usual, *contests])

    def obstacle(self) -> str:
        """Return why the gear rules the manoeuvre out, or blank.

        Missing gear counts only for a creature with a card, since otherwise it has often just not been entered.
        """
        question = self.question
        key = self.manoeuvre.obstacle(question.you, question.foe, self.rules.aside())
        owner = question.combatants.get(FOE if key.startswith("foe_") else YOU)
        is_known = key == "missile_weapon" or (owner and owner.sheet.scores_count and key not in ("", "foe_on_foot"))
        return outcomes.obstacle(key, self.rules) if is_known else ""

    @property
    def _delay(self) -> int:
        is_aimed = self.manoeuvre.strikes and self.question.situation.called_shot != "none"
        return total(self.manoeuvre._replace(called=self.manoeuvre.called or is_aimed).delay(self.rules))

    def costs(self, effect: str) -> list[Result]:
        draws = "yes" if self.manoeuvre.provokes and (self.rules.tactics or self.manoeuvre.unarmed) else "no"
        return [Result("effect", "", effect), Result("initiative", "", self._delay), Result("free_attack", "", draws)]

    def consequences(self, notes: Sequence[Line]) -> Facts:
        manoeuvre, rules = self.manoeuvre, self.rules
        initiative = f"{signed(self._delay)}; announce it before initiative." if self._delay else "No change."
        cost = [Line("Cost", manoeuvre.cost)] if manoeuvre.cost else []
        lines = [Line("Effect", self.effect), *notes, *cost, Line("Initiative", initiative, "initiative")]
        if rules.tactics or manoeuvre.unarmed:
            drawn = "Draws one." if manoeuvre.provokes else "Draws none."
            if manoeuvre.exposes:
                to_hit, damage = (
                    signed(rules.number(f"{free_attack_table(rules)}.{key}")) for key in ("attack", "damage")
                )
                drawn = f"Draws one, at {to_hit} to hit and {damage} damage."
            lines.append(Line("Free attack", drawn, "attacks-of-opportunity"))
        return Facts("Effect and cost", lines)
