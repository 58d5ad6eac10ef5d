"""The parts of a card that are always there: its health and effects, its weapons and saves, and its spells."""

from functools import lru_cache

from calculators.game.combatant import Combatant, creature_of
from calculators.game.conditions import all_modifiers, terms_for
from calculators.game.creature import Creature
from calculators.game.defence import ac_against
from calculators.game.fight import uses
from calculators.game.fight.state import DOWN, DYING
from calculators.game.fight.weapons import shots_left
from calculators.game.hands import BARE
from calculators.game.initiative import attack_phase
from calculators.game.knockdown import knockdown_roll
from calculators.game.modifiers import MELEE, SAVES, TO_BE_HIT
from calculators.game.powers import Power
from calculators.game.saves import own_save
from calculators.game.sheet import turning_level
from calculators.game.situation import Situation
from calculators.game.terms import total
from calculators.rules.book import Rulebook, Rules
from calculators.text import counted, figure, signed
from calculators.views.at_the_table import effects
from calculators.views.at_the_table.panels import moment_of
from calculators.views.at_the_table.seat import Seat
from calculators.views.card.figures import attacks_of, figures_of_attack
from calculators.views.render import escape
from calculators.views.tracker import words
from calculators.views.tracker.markup import button, row, text
from calculators.views.words.terms import phase_name

_MOST_PIPS = 5


def status(seat: Seat) -> str:
    """Return the hit points, the round, and everything that is in force."""
    fighter = seat.fighter
    count = len([slot for turn in seat.turns() for slot in turn.attacks])
    attacks = counted(count, "attack") if count else "reloading" if seat.doing.ready_in > seat.round else "no attack"
    tools = [_opener("Initiative", seat, "initiative")]
    if not seat.is_kept:
        return row(tools, "line")
    tools += [
        _opener(f"Round {max(seat.round, 1)}", seat, "round", detail=attacks),
        _opener("+ Effect", seat, "effects"),
    ]
    bar = f'<b data-points style="--left:{fighter.fraction_left:.0%}">{escape(words.hit_points(fighter))}</b>'
    chips = [
        f"<em>{escape(label)}</em>" if each.key in DOWN else button(f"{label} ×", f"end {place}")
        for place, each in enumerate(fighter.conditions)
        if (label := effects.label_of(each, seat))
    ]
    return (
        row([bar, _opener("Damage", seat, "damage"), _opener("Heal", seat, "heal")], "line")
        + row(tools, "line")
        + row([*chips, button("Bind wounds", "bind") * fighter.has(DYING)], "line effects")
        + text(_only_sometimes(seat.combatant, seat.rules.book, seat.rules.set))
    )


def _opener(label: str, seat: Seat, kind: str, key: str = "", detail: str = "") -> str:
    return button(label, f"open {kind} {key}".strip(), detail, (seat.doing.kind, seat.doing.key) == (kind, key))


@lru_cache(maxsize=16)
def _only_sometimes(combatant: Combatant, book: Rulebook, rule_set: str) -> str:
    """Return what the AC and the saves do not show: what counts on a foe's die, or only against some foes."""
    rules = Rules(book, rule_set)
    you, said = creature_of(combatant, rules), []

    def figures(kind: str) -> list[int]:
        facing = you._replace(against=frozenset([kind]))
        to_be_hit, saves = (total(terms_for(facing, each, rules, MELEE, "front")) for each in (TO_BE_HIT, SAVES))
        return [ac_against(facing, Situation(), False, rules), to_be_hit, saves]

    usual = figures("")
    said += [f"Foes have {signed(usual[1])} to hit you."] * bool(usual[1])
    for kind in [kind for kind in book.names("kind") if any(kind in each.test for each in all_modifiers(you, rules))]:
        ac, to_be_hit, saves = (now - was for now, was in zip(figures(kind), usual, strict=True))
        parts = [
            f"AC {figure(usual[0] + ac + to_be_hit)}" * bool(ac or to_be_hit),
            f"saves {signed(saves)}" * bool(saves),
        ]
        said += [f"Against {kind}: {', '.join(filter(None, parts))}."] * any(parts)
    return " ".join(said)


def actions(seat: Seat) -> str:
    """Return a button for each weapon, for the manoeuvres, for turning and for each save."""
    fighter, doing, rules = seat.fighter, seat.doing, seat.rules
    found = []
    for slot, name, details in _weapons(seat.combatant, rules.book, rules.set):
        left = "" if (count := shots_left(fighter, slot)) is None else f" · {count} left"
        is_open = (doing.kind, doing.key, doing.slot) == ("attack", "strike", slot)
        found.append(button(name, f"weapon {slot}", details + left, is_open, "weapon"))
    found.append(_opener("Manoeuvres", seat, "manoeuvres", detail="Sap, disarm…"))
    found += [_opener("Turn undead", seat, "turning")] * bool(turning_level(fighter.sheet, rules))
    needs = _saves(seat.combatant, rules.book, rules.set)
    saves = [_opener(name, seat, "save", key, needs[key]) for key, name in rules.book.names("save").items()]
    return row(found, "actions") + row(saves, "saves")


@lru_cache(maxsize=16)
def _saves(combatant: Combatant, book: Rulebook, rule_set: str) -> dict[str, str]:
    you = creature_of(combatant, rules := Rules(book, rule_set))
    return {save: figure(own_save(you, save, rules).need or 0) for save in book.names("save")}


@lru_cache(maxsize=16)
def _weapons(combatant: Combatant, book: Rulebook, rule_set: str) -> list[tuple[str, str, str]]:
    """Return the slot, name and figures of each weapon. In Tactics those include its phase and knockdown die."""
    rules, found = Rules(book, rule_set), []
    ac = ac_against(creature_of(combatant, rules), Situation(), False, rules)
    for attack in [each for each in attacks_of(combatant, rules) if not each.thrown]:
        details = figures_of_attack(attack, ac, rules)
        if rules.tactics:
            die = knockdown_roll(attack.you, Creature(), rules)
            details += [phase_name(attack_phase(attack.you, Situation(), rules)[0], rules).lower()]
            details += [f"knockdown d{die.sides}"] if die else []
        found.append((attack.slot, attack.name, " · ".join(details)))
    return found or [(BARE, "Attack", "No weapon yet")]


def spells(seat: Seat) -> str:
    """Return a button for each spell, potion and other power that takes an action, and one to rest."""
    powers = [each for each in seat.fighter.sheet.powers if each.when == "action"]
    found = [button(each.name.partition(" (")[0], f"use {each.key}", _left_and_when(each, seat)) for each in powers]
    return row([*found, button("Rest", "rest rest") * seat.is_kept], "spells")


def _left_and_when(power: Power, seat: Seat) -> str:
    left = uses.uses_left(seat.fighter, power)
    pips = "" if left is None else f"{left} left" if power.uses > _MOST_PIPS else "●" * left + "○" * (power.uses - left)
    return " ".join(
        filter(None, [pips, "spent" if left == 0 else moment_of(power, seat).lower().removesuffix(" phase")])
    )
