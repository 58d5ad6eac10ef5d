"""What each tap on a card does. A tap is a few words, such as `save reflex` or `throw 12`."""

from collections.abc import Callable

from calculators.formats.fields import Number
from calculators.game.conditions import ACTIONS, SPELL, Condition
from calculators.game.creature import CASTING
from calculators.game.dice import Dice, read_dice
from calculators.game.fight import events, health, resting, uses
from calculators.game.fight.state import WEAK, Fight
from calculators.game.powers import SPELLS, caster_level
from calculators.text import counted, figure
from calculators.views.at_the_table import attacks, effects
from calculators.views.at_the_table.seat import Seat
from calculators.views.tracker import forms, words

_LEVEL_OR_ROUNDS = Number("points", "That", low=1, high=9999)


def apply_tap(seat: Seat, tap: str) -> None:
    """Carry out a tap. One that cannot be taken raises `RefusalError`."""
    seat.tracker.overruling = tap.startswith("overrule ")
    name, _, rest = tap.removeprefix("overrule ").partition(" ")
    # What was typed may have spaces in it.
    _HANDLERS[name](seat, *([rest] if name == "throw" else rest.split()))


def _open(seat: Seat, kind: str, key: str = "") -> None:
    """Open a die or a panel, or close it if it is open and has nothing in it."""
    doing = seat.doing
    if kind == "turning":
        seat.must_be_able(ACTIONS)
    is_idle = (doing.kind, doing.key) == (kind, key) and not doing.entered
    seat.doing = doing.opening("") if is_idle else doing.opening(kind, key)


def _throw(seat: Seat, total: str) -> None:
    doing = seat.doing
    match doing.kind:
        case "attack":
            attacks.enter(seat, total)
        case "damage" | "heal":
            _change_hit_points(seat, forms.points(forms.POINTS, {"points": total}) + cure_in_hand(seat).bonus)
        case "effect":
            seat.doing = doing._replace(
                entered=(*doing.entered, str(forms.points(_LEVEL_OR_ROUNDS, {"points": total})))
            )
            effects.put_on(seat, effect_in_hand(seat), list(map(int, seat.doing.entered)))
        case "initiative" | "save" | "turning" if total.isdigit():
            seat.doing = doing._replace(entered=(*doing.entered, total))
            if doing.kind == "initiative" and not doing.entered:
                effects.count_round(seat, 1)


def cure_in_hand(seat: Seat) -> Dice:
    """Return the dice of the card's own cure that is being thrown, or no dice if a plain number is wanted."""
    key = seat.doing.key
    return read_dice((key and uses.power_of(seat.fighter, key, seat.rules).heal) or "0")


def _change_hit_points(seat: Seat, points: int) -> None:
    was, is_damage = seat.fighter, seat.doing.kind == "damage"
    seat.tracker.send(events.Hurt(seat.who, points) if is_damage else events.Heal(seat.who, points))
    now = seat.fighter
    healed = was.wounds + was.temporary - now.wounds - now.temporary
    left = words.hit_points(now) if now.hit_points is None else f"{figure(now.hit_points)} hp left"
    said = [f"{left}.", f"{points} damage." if is_damage else f"{healed} healed."]
    if now.has(WEAK) and not was.has(WEAK):
        said.append("A cure at death's door does no more: you are too weak to fight for a day, and forget your spells.")
    seat.doing = seat.doing.opening("", said=" ".join(said))


def effect_in_hand(seat: Seat) -> effects.Effect:
    """Return the effect that is being put on: one from the list, or with a `slot`, one of the card's own powers."""
    doing = seat.doing
    if doing.slot:
        power = uses.power_of(seat.fighter, doing.key, seat.rules)
        # The caster's level is known, so it is not asked.
        dice = read_dice(power.rounds or "0")
        rounds = Dice(dice.count, dice.sides, dice.bonus + power.rounds_per_level * caster_level(seat.you, power))
        return effects.effect_of(power._replace(rounds=str(rounds), rounds_per_level=0), seat.rules.book)
    return effects.every_effect(seat.rules.book, seat.rules.set)[doing.key]


def _put_on(seat: Seat, key: str, own: str = "") -> None:
    seat.doing = seat.doing.opening("effect", key, own)
    effects.put_on(seat, effect_in_hand(seat), ())


def _end_effect(seat: Seat, place: str) -> None:
    for condition in seat.fighter.conditions[int(place) :][:1]:
        seat.tracker.overruling = True
        seat.tracker.send(events.Relieve(seat.who, condition))
        seat.doing = seat.doing.opening("", said=f"Ended: {words.condition_name(condition, seat.rules).lower()}.")


def _use(seat: Seat, key: str) -> None:
    """Tick off a use of a power. In Classic a spell takes the place of initiative, and so begins a round."""
    power = uses.power_of(seat.fighter, key, seat.rules)
    if uses.uses_left(seat.fighter, power) == 0:
        seat.doing = seat.doing.opening("spent", key)
        return
    seat.must_be_able(ACTIONS, *[SPELL] * (power.source in SPELLS))
    seat.doing = seat.doing.opening("power", key)
    if power.source in SPELLS and not seat.rules.tactics:
        effects.count_round(seat, 1)
        casting = seat.fighter.gaining(Condition(CASTING, seat.tracker.fight.round))
        seat.becomes(health.done_casting(casting, seat.rules))
    seat.becomes(health.spending(seat.fighter, key * bool(power.uses)))


def _give_back(seat: Seat, key: str, every: str = "") -> None:
    """Give back one use or one shot that was spent, or with `every`, all of them."""
    used = list(seat.fighter.used)
    for _ in range(used.count(key) if every else min(used.count(key), 1)):
        used.remove(key)
    seat.becomes(seat.fighter._replace(used=tuple(used)))
    if seat.doing.kind == "spent":
        seat.doing = seat.doing.opening("", said="Given back.")


def _rest(seat: Seat, how: str) -> None:
    was, fight = seat.fighter, seat.tracker.fight
    # An effect that was never given a length does not last the night.
    kept = [each for each in was.conditions if each.until or resting.outlasts(each, 0, seat.rules)]
    alone = Fight(round=fight.round).with_fighters(health.recovered(was._replace(conditions=tuple(kept)), seat.rules))
    seat.becomes(resting.rested(alone, how, seat.rules).fighters[seat.who]._replace(own_round=0))
    healed, has_spells_back = max(was.wounds - seat.fighter.wounds, 0), len(seat.fighter.used) < len(was.used)
    said = f"Rested. {counted(healed, 'hit point')} healed" + ", and spells are back" * has_spells_back
    seat.doing = seat.doing.opening("rest", said=f"{said}.").afresh()


def _correct_round(seat: Seat, step: str) -> None:
    if int(step):
        effects.count_round(seat, int(step))
        seat.doing = seat.doing.opening("round", said=seat.doing.said)
        return None
    seat.doing = seat.doing.opening("").afresh()
    return seat.becomes(seat.fighter.losing(*effects.UNTIL_NEXT_ROUND)._replace(own_round=0))


def _set(seat: Seat, name: str, value: str = "") -> None:
    """Change one of the switches beside the die. The die stays, and any later throw that no longer fits goes."""
    if seat.doing.kind == "attack":
        attacks.go_on(seat)
    doing = seat.doing
    match name:
        case "bonus":
            seat.doing = doing._replace(bonus=doing.bonus + int(value))
        case "against":
            seat.doing = doing._replace(against=tuple(sorted({*doing.against} ^ {value})))
        case "range":
            seat.doing = doing._replace(range=value)
        case "large":
            seat.doing = doing._replace(large=not doing.large, entered=doing.entered[:1])
        case "backstab":
            seat.doing = doing._replace(backstab=not doing.backstab, entered=doing.entered[:1])
        case _:
            seat.tracker.send(events.Switch(seat.who, name))
    if doing.kind == "attack":
        attacks.without_misfits(seat)


def _bind(seat: Seat) -> None:
    seat.tracker.overruling = True
    seat.tracker.send(events.Bind(seat.who))


_HANDLERS: dict[str, Callable[..., object]] = {
    "open": _open,
    "weapon": lambda seat, slot, thrown="": attacks.take_up(seat, slot, bool(thrown)),
    "manoeuvre": attacks.begin,
    "throw": _throw,
    "effect": _put_on,
    "end": _end_effect,
    "use": _use,
    "give_back": _give_back,
    "rest": _rest,
    "round": _correct_round,
    "set": _set,
    "bind": _bind,
    "armour": lambda seat, worn: seat.sets.update(worn=worn),
}
