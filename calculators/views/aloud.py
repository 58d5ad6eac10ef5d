"""An attempt against a foe that nobody has entered: the player's own dice, and the words for the DM.

The foe's throws are never asked for. Each is put into words, and the attempt goes on as if the foe had failed it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from calculators.formats.fields import CRITICAL, MISSED
from calculators.game.creature import Creature
from calculators.game.dice import Dice
from calculators.game.effects import Damage
from calculators.game.knockdown import by_margin
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.procedure import Course, Procedure, Step, Throw
from calculators.game.rolls import FOE, YOU, Roll
from calculators.game.situation import Situation
from calculators.game.strike import MISS, ac_hit, best_ac_hit, critical_faces
from calculators.rules.book import Rules
from calculators.views.answer import DicePad, ThrowLabel
from calculators.views.words import calls, provisos, throws

_VERDICT = ThrowLabel("The DM", "verdict")


class Attempt(NamedTuple):
    manoeuvre: Manoeuvre
    you: Creature
    foe: Creature
    """As much as is known of the foe, such as its size."""
    situation: Situation
    knows_size: bool = False

    def against(self, ac: int, rules: Rules) -> Procedure:
        """Return the procedure against a stand-in with this AC.

        A stand-in of unknown size is the smallest for a strike, so that any knockdown die is thrown.
        """
        foe = self.foe._replace(
            defence=self.foe.defence._replace(ac=ac, unarmoured=ac),
            size=next(iter(rules.book.names("size")))
            if self.manoeuvre.strikes and not self.knows_size
            else self.foe.size,
            scores=(),
            modifiers=(),
        )
        return self.manoeuvre.tried(self.you, foe, self.situation, rules)


class Aloud:
    """An attempt, followed through what has been `entered`: the player's totals, and the DM's word on an attack."""

    def __init__(self, attempt: Attempt, entered: Sequence[str], rules: Rules) -> None:
        self.attempt, self.rules, self.left_over = attempt, rules, list(entered)
        self.procedure = attempt.against(calls.WORST_AC, rules)
        self.hits_ac: int | None = None
        self.critical_ac: int | None = None
        self.labels: list[ThrowLabel] = []
        """The label of each entry that has been taken."""
        self.is_critical = CRITICAL in entered
        self.is_unconfirmed = False
        """Whether the last entry was an attack die that may have hit."""
        self.course = self._followed(self._fitted_to_the_die(self.procedure))
        self.due = self.course.now if isinstance(self.course.now, Throw) else None

    @property
    def said(self) -> str:
        """Return what to tell the DM, or a blank if there is nothing to tell yet."""
        (manoeuvre, you, foe, situation, _), rules = self.attempt, self.rules
        effect = manoeuvre.effect(you, rules) if callable(manoeuvre.effect) else manoeuvre.effect
        rest = calls.of_course(self.course, effect, rules)
        if calls.demands_of(self.course):
            rest = f"{rest} {provisos.of_the_foes_roll(manoeuvre.key, foe, situation, rules)}".strip()
        if not self.is_unconfirmed:
            return rest or "Critical hit." * self.is_critical
        throw, face = next(step for step in reversed(self.course.steps) if step.throw.key in calls.ATTACKS)
        assert throw.roll
        first = calls.of_attack(throw.roll, face, self.critical_ac, rules)
        if isinstance(best := best_ac_hit(throw.roll, face, rules), int):
            first = f"{first} {provisos.of_the_attack(manoeuvre.key, foe, best, rules)}".strip()
        return f"{first} If that hits: {rest[0].lower()}{rest[1:]}" if rest and rest != "Hit." else first

    def pad(self, key: str) -> DicePad | None:
        """Return the pad for the throw that is due. It marks no face whose success depends on the foe."""
        if not (due := self.due):
            return None
        is_open = due.key in (*calls.ATTACKS, "parry") or (due.key == "knockdown" and not self.attempt.knows_size)
        prompt = f"{throws.throw_name(due, self.rules)}: {throws.as_spoken(due.dice)}"
        pad = throws.pad(due, prompt if is_open else throws.prompt(due, self.rules), key)
        verdicts = [("Missed", MISSED), *([("Critical", CRITICAL)] if self.critical_ac is not None else [])]
        return pad._replace(faces=frozenset() if is_open else pad.faces, choices=verdicts * self.is_unconfirmed)

    def _fitted_to_the_die(self, procedure: Procedure) -> Procedure:
        """Return the procedure against the best AC that the attack die hits, or hits critically if the DM says so."""
        roll, (first, *later) = attack_of(procedure), self.left_over or [""]
        if not (roll and first.isdigit() and 1 <= (face := int(first)) <= roll.sides):
            return procedure
        self.hits_ac, attempt, rules = ac_hit(roll, face), self.attempt, self.rules
        easier = self.hits_ac + rules.book.find("published.critical.margin")
        if attempt.manoeuvre.strikes and rules.tactics and easier <= calls.WORST_AC:
            against_easier = attempt.against(easier, rules)
            if face in critical_faces(attack_of(against_easier) or roll, attempt.you, attempt.situation, rules):
                self.critical_ac = easier
                if later[:1] == [CRITICAL]:
                    return against_easier
        return attempt.against(self.hits_ac, rules)

    def _followed(self, now: Procedure) -> Course:
        steps: list[Step] = []
        while isinstance(now, Throw):
            if now.dice.count and now.who == FOE:
                steps.append(Step(now, 0))
                now = now.failed or now.then(now.dice.totals[-1])
            elif now.dice.count and self._is_left_to_the_dm(now, steps):
                steps += [Step(now, 0)] if now.roll else []
                now = now.failed or now.then(now.dice.totals[0])
            elif (total := self._next_total(now)) is None:
                break
            else:
                steps.append(Step(now, total))
                now = self._after(now, total)
        return Course(tuple(steps), now)

    def _is_left_to_the_dm(self, throw: Throw, steps: Sequence[Step]) -> bool:
        """Say whether a throw of the player's waits on something that only the DM knows."""
        if throw.key == "knockdown":
            return by_margin(self.rules)
        is_conditional = any(step.throw.who == FOE for step in steps)
        return is_conditional and throw.effect is not None and not isinstance(throw.effect, Damage)

    def _next_total(self, throw: Throw) -> int | None:
        if not throw.dice.count:
            return 0
        if not (self.left_over and self.left_over[0].isdigit() and int(self.left_over[0]) in throw.dice.totals):
            return None
        self.labels.append(ThrowLabel(throws.throw_tag(throw), throws.kind_of(throw)))
        self.is_unconfirmed = False
        return int(self.left_over.pop(0))

    def _after(self, throw: Throw, total: int) -> Procedure:
        if not (roll := attack_of(throw)):
            return throw.then(total)
        assert throw.passed and throw.failed
        if not calls.can_hit(best_ac_hit(roll, total, self.rules)):
            return throw.failed
        verdict = self.left_over[0] if self.left_over else ""
        self.is_unconfirmed = verdict != MISSED and not (verdict == CRITICAL and self.critical_ac is not None)
        if not self.is_unconfirmed:
            self.labels.append(_VERDICT)
            self.left_over.pop(0)
        if verdict == MISSED:
            return Throw(YOU, MISS.key, Dice(0, 1), lambda _: throw.failed or MISS)
        return throw.then(total) if total in roll.faces else throw.passed


def attack_of(procedure: Procedure) -> Roll | None:
    """Return the roll against the foe's AC that the procedure opens with, unless it has none or that needs no die."""
    is_rolled = isinstance(procedure, Throw) and procedure.key in calls.ATTACKS and procedure.dice.count
    return procedure.roll if isinstance(procedure, Throw) and is_rolled else None
