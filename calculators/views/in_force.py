"""What a calculator shows around its answer: who is fighting, and everything that is in force."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from calculators.formats.cards.reading import read_card
from calculators.formats.cards.sheet import Texts
from calculators.formats.fields import ON, UNKNOWN, Choice, Field
from calculators.formats.inputs import Inputs, applies, read_given, usual_value
from calculators.formats.links.question import Asked, Form, Question
from calculators.formats.links.sides import Side, bonuses_of, combatant_on, figures_on
from calculators.formats.traits import BONUSES, NAMING, OF_ONE_WEAPON, condition_trait, trait_fields
from calculators.game.combatant import switches
from calculators.game.conditions import all_modifiers, condition_rules
from calculators.game.creature import Creature
from calculators.game.defence import ac_against, ac_changes
from calculators.game.modifiers import AC, DAMAGE, MELEE, MISSILE, SAVES, TO_BE_HIT, TO_HIT
from calculators.game.rates import only_shoots
from calculators.game.rolls import FOE, YOU
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import figure, signed
from calculators.views.answer import Answer
from calculators.views.words.terms import class_names

_OF_THE_WEAPON_IN_HAND = ("weapon", "weapon_magic", "skill", *OF_ONE_WEAPON)
_TRAITS_OF = {
    TO_HIT: ["attack_bonus"],
    DAMAGE: ["damage_bonus"],
    SAVES: ["save_bonus"],
    **dict.fromkeys((AC, TO_BE_HIT), ("ac", "armour", "natural_ac")),
}
"""For each figure that a modifier can change, the traits by which a form shows that it uses that figure."""
_DEFAULT_NAMES = {YOU: "You", FOE: "Foe"}


class Chip(TypedDict, total=False):
    """See `Chip` in the site's `types.d.ts`."""

    text: str
    label: str
    name: str
    kind: str
    pressed: bool
    tap: Sequence[object]
    """The name of one of the page's actions, followed by its arguments."""


class SideView(TypedDict):
    """See `SideView` in the site's `types.d.ts`."""

    title: list[str]
    line: str
    loadouts: list[Chip]
    figures: Texts


class InForce:
    """The titles and chips that go with one answer.

    A change in `asked` that has no field on the form is taken to affect the answer, so the caller removes any others.
    """

    def __init__(self, form: Form, asked: Asked, question: Question, answer: Answer, rules: Rules) -> None:
        self.form, self.asked, self.question, self.answer, self.rules = form, asked, question, answer, rules
        self.inputs = question.inputs
        self._applied = {
            owner: {field.fact: field for field in self.inputs.applied if field.owner == owner} for owner in (YOU, FOE)
        }
        """For each side, the fields that apply, by trait."""

    def side(self, owner: str) -> SideView:
        shown = self.question.figures[owner]
        figures = {
            field.fact: shown[field.fact] for field in self.form.fields if field.owner == owner and field.fact in shown
        }
        return SideView(
            title=self._title(owner), line=self._line(owner), loadouts=self._loadouts(owner), figures=figures
        )

    def chips(self) -> list[Chip]:
        """Return a chip for each input that is not at its usual value, unless a title or the caption says it."""
        found = [chip for owner in self.form.sides for chip in self._card_chips(owner)]
        for field in self.inputs.applied:
            text = self.inputs[field.key]
            if field.owner in self.form.sides:
                found += self._change_chips(field) if field.fact in self.asked.sides[field.owner].changes else []
            elif (
                field.owner != "dice"
                and field.key != "rules"
                and not field.in_title
                and text != usual_value(field, self.inputs.texts)
            ):
                label = self._label(field, text)
                if field.trait or field.control != "chips" or label.lower() not in self.answer.caption.lower():
                    found.append(_removable_chip(label, field))
        for owner, side in self.asked.sides.items():
            fields, shown = trait_fields(self.rules.book, owner), self._applied[owner]
            found += [
                chip
                for trait in side.changes
                if trait in fields and trait not in shown
                for chip in self._change_chips(fields[trait])
            ]
        return found

    def throws(self) -> list[Chip]:
        """Return a chip for each throw that has been entered. Taking one back takes those after it too."""
        first = [each for each in self.inputs.applied if each.control == "die" and self.inputs[each.key]]
        found = [_throw_chip(each.label, self.inputs[each.key], ("set", "dice", each.fact, None)) for each in first]
        kinds = [self.answer.opening, *(each.kind for each in self.answer.thrown)]
        for count, each in enumerate(self.answer.thrown, 1):
            found.append(
                _throw_chip(each.label, self.inputs["then"].split(",")[count - 1], ("keepThrows", kinds[:count]))
            )
        return found

    def _creature(self, owner: str) -> Creature:
        return self.question.you if owner == YOU else self.question.foe

    def _weapon_matters(self, owner: str) -> bool:
        """Return whether the weapon in hand affects this answer."""
        if owner == YOU and self.form.manoeuvre and self.form.manoeuvre.unarmed:
            return False
        return not {*self._applied[owner], *self.asked.sides[owner].changes}.isdisjoint(
            (*_OF_THE_WEAPON_IN_HAND, "attack_bonus")
        )

    def _title(self, owner: str) -> list[str]:
        """Return the parts of a side's title: who it is, its weapon, and for a foe its AC."""
        side, applied, you, rules = self.asked.sides[owner], self._applied[owner], self._creature(owner), self.rules
        combatant = self.question.combatants[owner]
        is_unknown = owner == FOE and not self.question.knows_foe
        is_named = side.card or not {*(() if is_unknown else applied), *side.changes}.isdisjoint(NAMING)
        name = combatant.sheet.name or (class_names(you, rules) if is_named else _DEFAULT_NAMES[owner])
        held = combatant.sheet.weapons.get(combatant.hands.main)
        weapon = (
            held.name.lower()
            if held and self._weapon_matters(owner) and (held.key or not held.name.startswith("Attack"))
            else ""
        )
        if "ac" not in applied or owner == YOU:
            return list(filter(None, [name, weapon]))
        ac = ac_against(you, Situation(), False, rules.aside()) if side.card else you.defence.ac
        return list(filter(None, [name, weapon, f"AC {'?' if is_unknown else figure(ac)}"]))

    def _line(self, owner: str) -> str:
        """Return the few words that stand for a card's fields while they are folded away."""
        if not self.asked.sides[owner].card:
            return ""
        bonuses, parts = bonuses_of(self._creature(owner)), []
        for trait, field in self._applied[owner].items():
            text = str(bonuses[trait].whole) if trait in bonuses else self.inputs[field.key]
            if field.key in self.form.in_view and (text != field.default or trait in (*NAMING, "ac", "armour")):
                is_changed = trait == "ac" and ac_changes(self._creature(owner), Situation(), False, self.rules)
                parts.append(("Usual " if is_changed else "") + field.named(text))
        return ": ".join(filter(None, [self._title(owner)[0], " · ".join(parts)]))

    def _bears_on_this_form(self, owner: str, figure: str) -> bool:
        return not self._applied[owner].keys().isdisjoint(_TRAITS_OF.get(figure, ()))

    def _switches(self, owner: str) -> list[Chip]:
        combatant = self.question.combatants[owner]
        return [
            Chip(
                text=f"{each.name} {signed(each.amount)}" if each.amount else each.name,
                kind="offer",
                pressed=is_on,
                tap=("set", owner, key, "" if is_on else ON),
            )
            for key, each in switches(combatant.sheet, self.rules).items()
            if (is_on := key in combatant.active)
            or any(self._bears_on_this_form(owner, modifier.to) for modifier in each.modifiers())
        ]

    def _kinds_to_ask(self, owner: str) -> list[Chip]:
        """Return a switch such as "Against evil" for each kind that matters, unless the other side says what it is."""
        said = self.question.combatants[owner].sheet.body.against
        modifiers = all_modifiers(self._creature(owner), self.rules)
        tests = {test for each in modifiers if self._bears_on_this_form(owner, each.to) for test in each.test}
        other = self.question.combatants.get(FOE if owner == YOU else YOU)
        kinds = [kind for kind in self.rules.book.names("kind") if not other or kind in other.sheet.unknown]
        return [
            Chip(
                text=f"Against {kind}",
                kind="offer",
                pressed=kind in said,
                tap=("set", owner, "against", ",".join(sorted(said ^ {kind})) or None),
            )
            for kind in (*kinds, *self.rules.book.names("element"))
            if kind in tests
        ]

    def _loadouts(self, owner: str) -> list[Chip]:
        side, combatant = self.asked.sides[owner], self.question.combatants[owner]
        weapons = read_card(side.card, self.rules.book).sheet.weapons if side.card else {}
        held = [
            Chip(
                text=each.name,
                pressed=slot == combatant.hands.main,
                tap=("takeUp", owner, slot, _OF_THE_WEAPON_IN_HAND),
            )
            for slot, each in weapons.items()
            if slot not in combatant.hands.dropped
        ]
        # Which weapon is held decides whether a shield counts.
        matters = self._weapon_matters(owner) or (
            owner == YOU and combatant.sheet.body.defence.shield != "none" and "shield" in self._applied[owner]
        )
        return [*(held if held[1:] and matters else []), *self._switches(owner), *self._kinds_to_ask(owner)]

    def _card_chips(self, owner: str) -> Iterator[Chip]:
        side, combatant, prefix = self.asked.sides[owner], self.question.combatants[owner], _prefix(owner)
        if not side.card:
            return
        you = self._creature(owner)
        # What was typed or switched on has a chip of its own.
        own = total(self.form.creature(owner, combatant._replace(active=()), self.rules).weapon.to_hit)
        own -= int(side.changes.get("attack_bonus", 0)) + sum(
            [each.amount for each in combatant.conditions if "hit" in each.changes]
        )
        if own and "attack_bonus" in self._applied[owner]:
            yield Chip(text=f"{prefix}{signed(own)} to hit")
        for own_modifier in combatant.sheet.modifiers.values():
            bears = any(self._bears_on_this_form(owner, each.to) for each in own_modifier.modifiers())
            if bears and own_modifier.always and own_modifier.test in (*you.against, *self._truths()):
                yield Chip(text=f"{prefix}{own_modifier.name} {signed(own_modifier.amount)}")
        for each in combatant.conditions:
            field = trait_fields(self.rules.book, owner).get(condition_trait(each.key))
            if not field:
                yield Chip(text=f"{prefix}{each.name} {signed(each.amount)}")
            elif field.fact not in side.changes:
                yield _removable_chip(prefix + self._label(field, ON), field, "")
        if combatant.wounds and "hp" in self._applied[owner]:
            yield Chip(text=f"{prefix}{figure(self._creature(owner).hit_points or 0)} hp")
        for chip in self._switches(owner):
            if chip["pressed"]:
                yield Chip(text=prefix + chip["text"], name=f"Remove {prefix}{chip['text']}", tap=chip["tap"])

    def _change_chips(self, field: Field) -> list[Chip]:
        side = self.asked.sides[field.owner]
        text = side.changes[field.fact]
        if field.fact in BONUSES or not side.card:
            is_in_title = field.in_title and (field.fact != "ac" or "ac" in self._applied[field.owner])
            is_usual = (
                is_in_title
                or text in (field.in_links or None, UNKNOWN)
                or text == (MISSILE if field.fact == "attack" and self._shoots(field.owner) else field.default)
            )
        else:
            card = Side(side.card, side.slot)
            is_usual = text == figures_on(card, combatant_on(card, self.rules), self.rules).get(
                field.fact, field.default
            )
            # A condition that is both typed and on the card still needs its chip.
            is_usual = is_usual and not (field.control == "flag" and text and _condition_of(field, self.rules))
        chip = _removable_chip(_prefix(field.owner) + self._label(field, text), field)
        return [] if is_usual else [{**chip, "kind": "changed"} if side.card and field.control != "flag" else chip]

    def _truths(self) -> tuple[str, str]:
        """Return the modifier tests that the attack meets, apart from those of kind."""
        return MISSILE if self.question.you.weapon.missile else MELEE, self.question.situation.facing

    def _shoots(self, owner: str) -> bool:
        key = self._creature(owner).weapon.key
        return bool(key) and only_shoots(self.rules.book, key)

    def _label(self, field: Field, text: str) -> str:
        """Return an input's label, followed by what it adds to the roll unless the input is that number itself."""
        condition, amounts = _condition_of(field, self.rules), self.answer.modifiers
        own = amounts.get(field.key) if not condition and field.control in ("flag", "chips") else 0
        amount = (
            amounts.get(f"{field.owner}.{condition}")
            or amounts.get(f"{YOU}.{field.key}" * (field.owner == "attempt"))
            or own
        )
        return field.named(text) + (f" {signed(amount)}" if amount else "")


def someone_new(owner: str, name: str, brought: Texts, book: Rulebook) -> list[Chip]:
    """Return the chips that offer a fresh creature after a change of class, and say what that would clear.

    It would clear the card, and the typed traits that were `brought` over from the old class.
    """
    fields = trait_fields(book, YOU)
    read = {
        trait: read_given([fields[trait]], {fields[trait].key: text})[0].get(fields[trait].key)
        for trait, text in brought.items()
        if trait in fields
    }
    cleared = [
        *([f"{name}'s card"] if name else []),
        *(fields[trait].named(text) for trait, text in read.items() if text and text != fields[trait].default),
    ]
    whose = " the foe's" if owner == FOE else ""
    offer = Chip(text="Someone new", kind="undo", tap=("someoneNew", owner))
    return [offer, Chip(text=f"Clears{whose}: {' · '.join(cleared)}", kind="clears")] if cleared else []


def left_out(form: Form, asked: Asked, inputs: Inputs, rules: Rules) -> list[Chip]:
    """Return a remark on any inputs that have been set but count only in the other rule set."""
    other, labels = next(name for name in rules.book.names("rules") if name != rules.set), []
    texts = {**inputs.texts, **asked.facts, "rules": other}
    for field in form.fields:
        side = asked.sides.get(field.owner)
        text = (
            side.changes.get(field.fact)
            if side and field.control == "flag"
            else asked.facts.get(field.key)
            if field.owner == "attempt"
            else ""
        )
        if not text or text == field.default:
            continue
        is_dropped = inputs[field.key] != text or not any(each is field for each in inputs.applied)
        if is_dropped and applies(field, texts) and _depends_on_rule_set(field):
            labels.append(field.label if field.control == "flag" else f"{field.label}: {field.shown(text)}")
    return [Chip(text=f"Left out, as only {rules.name('rules', other)} has it: {'; '.join(labels)}.")] if labels else []


def _depends_on_rule_set(field: Field) -> bool:
    has_a_case = all(any(clause.keys() == {"rules"} for clause in case) for case in field.when)
    return has_a_case or (isinstance(field, Choice) and bool(field.offered_if))


def _condition_of(field: Field, rules: Rules) -> str:
    key = field.fact.removeprefix("is_")
    return key if field.owner in _DEFAULT_NAMES and key in condition_rules(rules.book) else ""


def _prefix(owner: str) -> str:
    return "Foe: " if owner == FOE else ""


def _removable_chip(text: str, field: Field, instead: str | None = None) -> Chip:
    return Chip(text=text, name=f"Remove {text}", tap=("set", field.owner or "page", field.fact, instead))


def _throw_chip(label: str, text: str, tap: Sequence[object]) -> Chip:
    return Chip(label=label, text=text, name=f"Take back {label}: {text}", tap=tap)
