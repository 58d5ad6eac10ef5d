"""A power in a few words: for the card, the fight and the page that lists them."""

from calculators.game.creature import HELPLESS
from calculators.game.dice import Dice, read_dice
from calculators.game.powers import Extra, Power
from calculators.rules.book import Rules
from calculators.text import better_or_worse, capitalised, counted, listed, signed

HELPLESS_FROM = {"sleep": "Asleep", "hold": "Held", **dict.fromkeys(("paralysis", "ghoul", "poison"), "Paralysed")}
"""What a helpless creature is called, by the kind of power that has made it so."""


def described(power: Power, rules: Rules, level: int = 0) -> str:
    """Describe a power in a few words, at a caster's level. With no `level`, say how its figures grow."""
    parts = [
        _targets(power, rules, level),
        _touch(power, level),
        _save(power, rules),
        _damage(power, rules, level),
    ]
    parts += [f"{power.saved_damage} if saved" * bool(power.saved_damage)]
    parts += ["heals all" * power.heal_all or f"heals {power.heal}" * bool(power.heal)]
    parts += [f"{power.extra_points} extra hit points" * bool(power.extra_points)]
    parts += [f"{_condition_and_bonus(power, rules)}{_duration(power, power.lasts_in or power.unit, level)}"]
    parts += ["counted from leaving the area" * bool(power.area_per_level), "a wound wakes one" * power.wakes]
    parts += [f"Strength {power.breaks_at} breaks out in a round" * bool(power.breaks_at)]
    parts += [f"one who is {rules.name('condition', power.dispels).lower()} only loses that" if power.dispels else ""]
    parts += [_extra(each, rules, level) for each in power.also]
    parts += [f"works after {_so_many(power.onset, power.unit)}" * bool(power.onset)]
    parts += [f"then waits {counted(power.wait, 'round')}" * bool(power.wait)]
    parts += [f"only after attack {power.attack}" * bool(power.attack)]
    return capitalised("; ".join(filter(None, parts)))


def _so_many(amount: str, units: str) -> str:
    return f"{amount} {units.removesuffix('s') if amount == '1' else units}"


def _touch(power: Power, level: int) -> str:
    lasts = _duration(Extra(rounds=str(power.touch_rounds), rounds_per_level=power.touch_per_level), "rounds", level)
    return "by touch" * power.touch + f", kept ready{lasts}" * bool(lasts) + " or until it lands" * power.discharges


def _extra(extra: Extra, rules: Rules, level: int) -> str:
    who = f"{rules.name('kind', extra.only).lower()}: " if extra.only else "saved or not, " * extra.always
    chance = f" {extra.chance}% of the time" * bool(extra.chance)
    chance += f", {signed(extra.chance_per_die)}% for each further Hit Die" * bool(extra.chance_per_die)
    return f"{who}{rules.name('condition', extra.condition).lower()}{chance}{_duration(extra, 'rounds', level)}"


def _targets(power: Power, rules: Rules, level: int) -> str:
    if power.hit_dice:
        return f"{power.hit_dice} Hit Dice of creatures under {power.spares_dice}{power.spares_plus:+}"
    size = f"{rules.name('size', power.largest)} or smaller" if power.largest else ""
    size = " ".join(
        filter(None, [size, f"{power.only}s" * bool(power.only), "not those in melee" * power.not_in_melee])
    )
    if power.targets != "many" or not (power.most or power.most_per_level):
        return size
    growing = [str(power.most)] * bool(power.most) + [f"{power.most_per_level} a level"] * bool(power.most_per_level)
    if power.most_dice:
        more = power.most_per_level * level if level else " + ".join(growing[1:])
        return f"{power.most_dice}{f' + {more}' * bool(more)} {size or 'creatures'}"
    return f"up to {power.most_targets(level) if level else ' + '.join(growing)} {size or 'creatures'}"


def _save(power: Power, rules: Rules) -> str:
    if not power.save:
        return ""
    few = [f"{signed(by)} for {many}" for by, many in ((power.save_one, "one"), (power.save_two, "two")) if by]
    at = f" at {signed(power.save_modifier)}" * bool(power.save_modifier) + f" ({', '.join(few)})" * bool(few)
    at += f", {signed(power.save_per_wound)} for each point of damage this round" * bool(power.save_per_wound)
    return f"{rules.name('save', power.save)} save{at}{' for half' * power.half}"


def _damage(power: Power, rules: Rules, level: int) -> str:
    kind = f"{rules.name('element', power.kind).lower()} " if power.kind else ""
    if level or not power.damage_step:
        dice = power.dice(power.steps(level))
        return f"{dice} {kind}damage" if dice.count or dice.bonus else ""
    each = "a level" if power.every == 1 else f"every {power.every} levels"
    step = f"{power.damage_step} {each}{f' after level {power.after}' * bool(power.after)}"
    most = f", at most {power.dice(power.most_steps)}" * bool(power.most_steps)
    return f"{kind}damage {', and '.join(filter(None, [power.damage, step]))}{most}"


def _condition_and_bonus(power: Power, rules: Rules) -> str:
    named = rules.name("condition", power.condition).lower() if power.condition else ""
    named = HELPLESS_FROM.get(power.kind, named).lower() if power.condition == HELPLESS else named
    named += f" of {counted(power.levels, 'level')}" * bool(power.levels)
    rolls = [each for each in power.changes if each != "ac"]
    changes = [f"{signed(power.bonus)} to {listed(rolls, 'and')}"] if rolls else []
    changes += [f"AC {better_or_worse(-power.bonus)}"] * ("ac" in power.changes)
    bonus = " and ".join(changes) * bool(power.bonus) + f" against {power.against}" * bool(power.against)
    opposite = f", and {signed(-power.bonus)} for foes," * power.foes_opposite
    return " and ".join(filter(None, [named, bonus])) + opposite


def _duration(effect: Power | Extra, unit: str, level: int) -> str:
    dice = read_dice(effect.rounds or "0")
    whole = Dice(dice.count, dice.sides, dice.bonus + effect.rounds_per_level * level)
    if level or not effect.rounds_per_level:
        return f" for {whole} {unit.removesuffix('s' * (whole == Dice(0, 1, 1)))}" if whole.count or whole.bonus else ""
    if dice.count or dice.bonus:
        return f" for {_so_many(effect.rounds, unit)}, and {effect.rounds_per_level} a level"
    return f" for {counted(effect.rounds_per_level, unit.removesuffix('s'))} a level"
