"""Spells and powers on the fight's screen: choosing one, choosing its targets, and reminders of the rest."""

from calculators.game.fight import events, uses
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.standing import is_in_melee, is_out, standing_against
from calculators.game.fight.state import DEAD, PARTY, Fight, Fighter
from calculators.game.powers import TURNING, Power, caster_level
from calculators.rules.book import Rules
from calculators.views.render import escape
from calculators.views.tracker import words
from calculators.views.tracker.markup import button, form, row, text, tick
from calculators.views.tracker.taps import tap_of
from calculators.views.words.outcomes import weapon_needed
from calculators.views.words.powers import described

_LONGEST_REMINDER = 250


def choices(fighter: Fighter, fight: Fight, rules: Rules, only_ready: bool = False) -> list[str]:
    """Return a button for each of the fighter's spells and powers.

    A tap usually announces the power, so that it comes at its proper time. It uses the power at once outside a fight,
    or in the fighter's own turn if the power costs it no attack.
    """
    is_acting = bool(fight.order) and fight.turn.who == fighter.id
    is_outside_a_fight = not (fight.order or standing_against(fight, fighter.side, rules))
    found = []
    for power in uses.actions_of(fighter, fight, rules):
        left, why = uses.uses_left(fighter, power), uses.reason_unready(fighter, power, rules)
        detail = {"spent": "spent", "recharging": "not ready", "drained": "forgotten"}.get(
            why, f"{left} left" if left and power.uses > 1 else ""
        )
        detail = "touch ready" if uses.is_ready_to_touch(fighter, power) else detail
        if why and only_ready:
            continue
        if is_outside_a_fight or (is_acting and power.keeps_attacks):
            found.append(button(power.name, detail=detail, view=f"power {fighter.id} {power.key}"))
        else:
            found.append(
                button(power.name, tap_of(events.Ready(fighter.id, power.key)), detail, fighter.power == power.key)
            )
    return found


def targeting(user: Fighter, key: str, fight: Fight, rules: Rules) -> str:
    power = uses.power_of(user, key, rules)
    level, use = caster_level(figures_of(user, rules), power), f"{user.id} {key}"
    about = text(
        " ".join(filter(None, [f"{power.name}.", (said := described(power, rules, level)) and f"{said}.", power.note]))
    )
    if not power.has_figures and not power.save:
        time = f" Its casting time is {power.other_time}, so it may not be ready yet." * bool(power.other_time)
        said = text(f"It has no figures here, so the DM decides what it does.{time}", "warning")
        return about + said + row([button("Use it", f"cast {use} {user.id}", kind="primary")])
    if power.targets == "self":
        return about + row(
            [button("Roll it", f"cast {use} {user.id}", kind="primary"), *_enter_dice_button(power, f"{use} {user.id}")]
        )
    living = [each for each in fight.present if not each.has(DEAD) and (power.allies or each.id != user.id)]
    living.sort(key=lambda each: (each.side == user.side) != power.allies)

    def label(each: Fighter) -> str:
        why = " (in melee)" if power.not_in_melee and is_in_melee(fight, each, rules) else " (no effect)"
        return each.name + why * uses.is_left_out(fight, each, power, rules)

    if power.targets == "one":
        return about + row(
            [button(label(each), f"use {use} {each.id}", words.hit_points(each)) for each in living], "targets"
        )
    living = [each for each in living if key != TURNING or (uses.may_be_undead(each) and not is_out(each, rules))]
    everyone = key == TURNING or power.foes_opposite
    allies = [
        each
        for each in living
        if each.side == user.side and power.allies and not uses.is_left_out(fight, each, power, rules)
    ][: power.most_targets(level) or None]
    ticks = [
        tick(f"target_{each.id}", label(each), checked=everyone or each in allies, group=each.side) for each in living
    ]
    sides = sorted({each.side for each in living}, key=lambda side: side == PARTY)
    side_buttons = [
        button(f"All {words.SIDE_NAMES[side].lower()}", ticks=side)
        for side in sides
        if not (everyone or power.allies or power.most_targets(level))
    ]
    go = row([button("Roll it", f"cast {use}", kind="primary"), *_enter_dice_button(power, use), *side_buttons])
    return about + form(f"cast {use}", go + row(ticks))


def _enter_dice_button(power: Power, use: str) -> list[str]:
    has_dice = (
        power.save
        or power.key == TURNING
        or "d" in f"{power.damage}{power.damage_step}{power.heal}{power.rounds}{power.hit_dice}"
    )
    return [button("Enter dice", f"use {use}")] if has_dice else []


def reminder(fighter: Fighter) -> str:
    """Return a reminder of what the fighter's card says that the fight does not apply by itself. A long one folds."""
    notes = words.special_notes(fighter)
    if len(notes) <= _LONGEST_REMINDER:
        return text(notes and f"{fighter.name}: {notes}", "reminder")
    summary = f"<summary>{escape(fighter.name)}: what the DM applies</summary>"
    return f'<details class="group" id="reminder-{fighter.id}">{summary}{text(notes, "reminder")}</details>'


def useless_blow(target: Fighter) -> str:
    return f"It takes {weapon_needed(target.sheet.body.hit_only_by)} to harm {target.name}."
