"""The phases of a Tactics round, counted from 0 for the earliest."""

from calculators.core.answer import Line
from calculators.core.form import Inputs
from calculators.core.text import counted
from calculators.rules.book import Rules

_TOPIC = "initiative#phases"


def phase_name(phase: int, rules: Rules) -> str:
    names = list(rules.book.names("phase").values())
    return names[phase] if phase < len(names) else "End of round"


def first_attack_phase(inputs: Inputs, rules: Rules) -> tuple[int, list[Line]]:
    """The phase of the first attack, and the working."""
    if inputs.on("covering"):
        phase = rules.rank(
            "phase", rules.text(f"tactics.cover.{'specialist_phase' if inputs.on('specialist') else 'phase'}")
        )
        return phase, [Line("Covering the foe", phase_name(phase, rules), "cover")]
    base, lines = _base_phase(inputs, rules)
    if inputs.on("natural"):
        return base, lines
    weapon = rules.rank("phase", rules.text(f"weapons.{inputs['weapon']}.phase"))
    lines.append(Line(rules.name("weapon", inputs["weapon"]), phase_name(weapon, rules), "weapons", "published"))
    plus = inputs.number("weapon_magic")
    if gain := rules.number(rules.row("published.phases.magic", plus)):
        weapon = _shifted(weapon, -gain, rules)
        lines.append(
            Line(f"Weapon +{plus}, {counted(gain, 'phase')} sooner", phase_name(weapon, rules), _TOPIC, "published")
        )
    return max(base, weapon), [*lines, Line("The later of you and the weapon counts", link=_TOPIC, origin="published")]


def attack_phases(first: int, inputs: Inputs, rules: Rules) -> list[int]:
    """A monster's attacks come together. Others come in turn, or in pairs with two weapons."""
    attacks = inputs.number("attacks")
    if inputs.on("natural") or inputs["group"] == "monster" or attacks == 1:
        return [first] * attacks
    rules.cite("rulings.phases")
    together, gap = 2 if inputs.on("two_weapons") else 1, rules.number("tactics.further_attacks.phases_later")
    return [first + attack // together * gap for attack in range(attacks)]


def _base_phase(inputs: Inputs, rules: Rules) -> tuple[int, list[Line]]:
    base, move = rules.rank("phase", rules.text(f"published.phases.base.{inputs['size']}")), inputs.number("move")
    lines = [Line(f"{rules.name('size', inputs['size'])} size", phase_name(base, rules), _TOPIC, "published")]
    shift = (move <= rules.number("published.phases.slow_move")) - (move >= rules.number("published.phases.quick_move"))
    if shift:
        base = _shifted(base, shift, rules)
        lines.append(
            Line(
                f"Move {move}, a phase {'later' if shift > 0 else 'sooner'}",
                phase_name(base, rules),
                _TOPIC,
                "published",
            )
        )
    return base, lines


def _shifted(phase: int, shift: int, rules: Rules) -> int:
    within = min(max(phase + shift, 0), len(rules.book.names("phase")) - 1)
    if within != phase + shift:
        rules.cite("rulings.phases")
    return within
