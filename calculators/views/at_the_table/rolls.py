"""The stage for each die that a card opens: an attack, a save, initiative and turning."""

from collections.abc import Sequence
from dataclasses import replace

from calculators.game.combatant import switches
from calculators.game.conditions import all_modifiers
from calculators.game.creature import Creature
from calculators.game.fight.rounds import initiative_die
from calculators.game.fight.schedule import modifiers_of
from calculators.game.fight.weapons import shot_key, shots_left
from calculators.game.hands import can_throw
from calculators.game.initiative import phase_roll_modifier
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.manoeuvres.manoeuvre import Manoeuvre
from calculators.game.modifiers import DAMAGE, SAVES, TO_HIT
from calculators.game.procedure import Outcome, either, follow
from calculators.game.rolls import D20, Roll
from calculators.game.saves import FAILED, MAGIC, SAVED, own_save, resisting
from calculators.game.sheet import turning_level
from calculators.game.strike import POINT_BLANK, has_point_blank
from calculators.game.terms import Term, total
from calculators.game.turning import DESTROYS_MORE, TURNED, turning
from calculators.game.weakening import as_weakened
from calculators.game.wielding import LIGHT_ARMOUR, lacks_rangers_armour
from calculators.text import capitalised, counted, figure, listed, signed
from calculators.views.aloud import Aloud, attack_of
from calculators.views.answer import DicePad
from calculators.views.at_the_table import attacks
from calculators.views.at_the_table.seat import Seat
from calculators.views.at_the_table.stage import Stage
from calculators.views.tracker import words
from calculators.views.tracker.markup import button
from calculators.views.words import throws
from calculators.views.words.terms import line


def attack(seat: Seat) -> Stage:
    fighter, rules, manoeuvre = seat.fighter, seat.rules, attacks.MANOEUVRES[seat.doing.key]
    aloud, slot = attacks.attack_so_far(seat), seat.doing.slot or fighter.hands.main
    if (
        aloud.attempt.you.weapon.paired
        and lacks_rangers_armour(fighter.sheet, rules)
        and LIGHT_ARMOUR not in fighter.active
    ):
        choices = [button(name, f"armour {key}") for key, name in rules.book.names("armour").items()]
        return Stage("Which armour?", "A ranger's two weapons are free only in light armour.", controls=choices)
    name = words.weapon_name(fighter, slot) if manoeuvre is STRIKE else manoeuvre.title
    left, made = seat.attacks_left(), len(seat.doing.made)
    count = f"attack {made + 1} of {made + len(left)}"
    if aloud.due:
        pad = aloud.pad("throw")
        assert pad
        hint = f"{pad.prompt}." if seat.doing.entered else _before_the_die(aloud, seat, count * bool(made or left[1:]))
        return Stage(aloud.said or name or "Attack", hint, pad, _attack_switches(aloud, slot, seat))
    if not seat.doing.entered:
        return Stage(aloud.said, controls=[button("Large foe", "set large", pressed=True)] * seat.doing.large)
    if not left or (aloud.attempt.you.weapon.missile and shots_left(fighter, left[0]) == 0):
        return Stage(aloud.said, "None left to shoot or throw." * bool(left))
    following = f"Next is {count}: {words.weapon_name(fighter, left[0]).lower() or 'attack'}, d{D20}."
    coming = replace(seat, doing=seat.doing.opening("attack", STRIKE.key, left[0]))
    controls = _attack_switches(attacks.attack_so_far(coming), left[0], coming)
    return Stage(aloud.said, following, DicePad(D20, frozenset(), key="throw"), controls)


def _before_the_die(aloud: Aloud, seat: Seat, count: str) -> str:
    """Return what the player should know before throwing: all that is added to the die, and what the attempt costs."""
    manoeuvre, you, rules = aloud.attempt.manoeuvre, aloud.attempt.you, seat.rules
    assert aloud.due
    roll = attack_of(aloud.procedure)
    added = signed(by) if roll and (by := total(throws.added_to(roll))) else ""
    die = f"d{D20}{added}" if roll else throws.prompt(aloud.due, rules)
    is_empty = you.weapon.missile and shots_left(seat.fighter, seat.doing.slot) == 0
    return " ".join(
        filter(
            None,
            [
                f"{capitalised(count)}: {die}." if count else f"{die}.",
                cost_of(manoeuvre, seat),
                "None left." * is_empty,
            ],
        )
    )


def cost_of(manoeuvre: Manoeuvre, seat: Seat) -> str:
    delay, rules = total(manoeuvre.delay(seat.rules)), seat.rules
    provokes = manoeuvre.unarmed or (manoeuvre.provokes and rules.tactics)
    shoots = rules.tactics and manoeuvre.strikes and not manoeuvre.bare and seat.you.weapon.missile
    costs = [f"Initiative {signed(delay)}." * bool(delay), "Draws a free attack." * provokes]
    return " ".join(filter(None, [*costs, "In melee it draws a free attack." * shoots]))


def _attack_switches(aloud: Aloud, slot: str, seat: Seat) -> list[str]:
    doing, fighter, you, manoeuvre = seat.doing, seat.fighter, aloud.attempt.you, aloud.attempt.manoeuvre
    if not attack_of(aloud.procedure) or doing.entered[1:]:
        return []
    found = [button("Large foe", "set large", pressed=doing.large), _plus_or_minus(seat)]
    if you.weapon.missile:
        found.append(_range(you, seat))
        found += [button("Restock", f"give_back {shot_key(slot)} every")] * (shots_left(fighter, slot) == 0)
    elif manoeuvre is STRIKE and you.level_as("rogue"):
        found.append(button("Backstab", "set backstab", pressed=doing.backstab))
    if (
        manoeuvre is STRIKE
        and not doing.entered
        and slot in fighter.sheet.weapons
        and can_throw(fighter.sheet, slot, seat.rules)
    ):
        found.append(
            button("Throw", f"weapon {slot}" + " thrown" * (not you.weapon.missile), pressed=you.weapon.missile)
        )
    return [*found, *_own_switches(you, seat, TO_HIT, DAMAGE)]


def _range(you: Creature, seat: Seat) -> str:
    """Return a button that names the range, and goes on to the next."""
    ranges = ["short", "medium", "long", *[POINT_BLANK] * has_point_blank(you.weapon, seat.rules)]
    now = seat.doing.range if seat.doing.range in ranges else ranges[0]
    following = ranges[(ranges.index(now) + 1) % len(ranges)]
    return button(f"{seat.rules.name('range', now)} ▸", f"set range {following}", "range", step="1")


def _plus_or_minus(seat: Seat) -> str:
    less, more = (
        f'<button type="button" data-do="set bonus {step}" data-step="{step}" aria-label="{name}">{sign}</button>'
        for step, sign, name in ((-1, "−", "One less on the die"), (1, "+", "One more on the die"))
    )
    return (
        f'<span class="plus-minus">{less}<b>{signed(seat.doing.bonus) if seat.doing.bonus else "±0"}</b>{more}</span>'
    )


def _own_switches(you: Creature, seat: Seat, *figures: str) -> list[str]:
    """Return a switch for each modifier that waits for a tap, and for each kind of foe that a modifier tests."""
    fighter, book = seat.fighter, seat.rules.book
    found = [
        button(f"{each.name} {signed(each.amount)}", f"set {key}", pressed=key in fighter.active)
        for key, each in switches(fighter.sheet, seat.rules).items()
        if any(modifier.to in figures for modifier in each.modifiers())
    ]
    tests = {test for each in all_modifiers(you, seat.rules) if each.to in figures for test in each.test}
    kinds = [kind for kind in (*book.names("kind"), *book.names("element")) if kind in tests]
    return found + [_against(kind, seat) for kind in kinds]


def _against(kind: str, seat: Seat) -> str:
    return button(f"Against {kind}", f"set against {kind}", pressed=kind in seat.doing.against)


def save(seat: Seat) -> Stage:
    doing, you, rules = seat.doing, seat.you, seat.rules
    resistance = seat.fighter.sheet.magic_resistance

    def roll_against(kinds: Sequence[str]) -> Roll:
        return own_save(you, doing.key, rules, Term("bonus", doing.bonus), against=[MAGIC] if MAGIC in kinds else None)

    roll = roll_against(doing.against)
    procedure = either(roll, SAVED, resisting(resistance * (MAGIC in doing.against), FAILED, rules))
    course, name = follow(procedure, list(map(int, doing.entered))), rules.name("save", doing.key)
    controls = [_plus_or_minus(seat), *_own_switches(you, seat, SAVES)]
    controls += [_against(MAGIC, seat)] * bool(resistance or roll_against([MAGIC]).need != roll_against([]).need)
    thrown = f"{name} save: {doing.entered[0]}, {throws.needing(roll, roll.faces)}." if doing.entered else ""
    if isinstance(now := course.now, Outcome):
        return Stage({SAVED.key: "Saved.", FAILED.key: "Failed."}.get(now.key, "Resisted."), thrown, controls=controls)
    pad = throws.pad(now, throws.prompt(now, rules), "throw")
    return Stage(
        "Failed." if thrown else f"{name}: {throws.needs(roll)}", f"{thrown} {pad.prompt}.".strip(), pad, controls
    )


def initiative(seat: Seat) -> Stage:
    doing, rules, die = seat.doing, seat.rules, initiative_die(seat.rules)
    own = modifiers_of(seat.fighter._replace(plan=STRIKE.key), rules)
    terms = [f"{signed(each.amount)} for {line(each, '', rules).label.lower()}" for each in own]
    terms += [f"{signed(doing.bonus)} besides"] * bool(doing.bonus)
    added = f" ({', '.join(terms)})" * bool(terms)
    if not doing.entered:
        whose = "Your side's" if rules.tactics else "Your"
        pad = DicePad(die.sides, frozenset(), key="throw")
        return Stage("Initiative", f"{whose} d{die.sides}{added}. It begins a round.", pad, [_plus_or_minus(seat)])
    face = int(doing.entered[0])
    first, *later = seat.turns(face + doing.bonus)
    if rules.tactics:
        phases = [
            f"{counted(len(each.attacks), 'attack')} in the {words.moment(each, rules).lower()}" for each in later
        ]
        then = f" Then {listed(phases, 'and')}." if later else ""
    else:
        then = f" {counted(len(later), 'further attack')} after everyone's first." * bool(later)
    by_speed = phase_roll_modifier(seat.you)
    within = (
        ", first" if by_speed < 0 else ", last" if by_speed else f", on {figure(face + doing.bonus)}"
    ) * rules.tactics
    return Stage(
        f"{words.moment(first, rules)}{within}.",
        f"Rolled {face}{added}.{then} {doing.said}",
        controls=[_plus_or_minus(seat)],
    )


def turning_undead(seat: Seat) -> Stage:
    rules, entered = seat.rules, list(map(int, seat.doing.entered[:1]))
    level = turning_level(as_weakened(seat.fighter.sheet, seat.fighter.conditions, rules), rules)
    if not entered:
        return Stage("Turn undead", f"d{D20}, as a priest of level {level}.", DicePad(D20, frozenset(), key="throw"))
    ends = {name: follow(turning(level, key, rules), entered).now for key, name in rules.book.names("undead").items()}
    moved = [name for name, end in ends.items() if isinstance(end, Outcome) and end.success]
    destroyed = [name for name in moved if ends[name] is not TURNED]
    if not moved:
        return Stage("You turn nothing.", f"Rolled {entered[0]}.")
    also = f" {destroyed[-1]} or weaker is destroyed." if destroyed else ""
    number, extra = (rules.text(f"published.turning.{key}") for key in ("number", "more"))
    most = [name for name in moved if ends[name] is DESTROYS_MORE]
    more = f", and {extra} more of {most[-1].lower()} or weaker" if most else ""
    return Stage(f"{moved[-1]} or weaker is turned.{also}", f"Rolled {entered[0]}. Roll {number} for how many{more}.")
