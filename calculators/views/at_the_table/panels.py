"""The stage for all that needs no die: hit points, effects, spells, rests and the round."""

from calculators.game.conditions import Condition
from calculators.game.creature import CASTING, Creature
from calculators.game.defence import ac_against
from calculators.game.fight import uses
from calculators.game.fight.creatures import figures_of
from calculators.game.fight.schedule import takes_a_die, turns_of
from calculators.game.fight.state import TOUCH_READY, Fighter
from calculators.game.fight.weapons import shot_key
from calculators.game.manoeuvres.catalogue import STRIKE
from calculators.game.powers import SPELLS, Power, caster_level
from calculators.game.situation import Situation
from calculators.text import figure
from calculators.views.answer import DicePad
from calculators.views.at_the_table import attacks, effects
from calculators.views.at_the_table.rolls import cost_of
from calculators.views.at_the_table.seat import Seat
from calculators.views.at_the_table.stage import Stage
from calculators.views.at_the_table.taps import cure_in_hand, effect_in_hand
from calculators.views.tracker import words
from calculators.views.tracker.markup import button, row
from calculators.views.words import throws
from calculators.views.words.powers import described

_ANY_NUMBER = DicePad(20, frozenset(), key="throw", is_a_total=True)
_ANOTHER_NUMBER = (
    '<form><input inputmode="numeric" aria-label="Another number" placeholder="Another number" autocomplete="off">'
    "<button>Apply</button></form>"
)
_QUESTIONS = {
    effects.LEVEL: "Tap the caster's level, to count it down.",
    effects.ROUNDS: "Tap how many rounds, to count it down.",
    effects.EXTRA_POINTS: "Tap the extra hit points.",
}


def hit_points(seat: Seat) -> Stage:
    if (cure := cure_in_hand(seat)).count:
        return Stage(
            "Heal", f"{cure}. Tap what the dice show.", DicePad(cure.sides, frozenset(), key="throw", dice=cure.count)
        )
    return Stage(seat.doing.kind.capitalize(), "Tap the points.", _ANY_NUMBER, [_ANOTHER_NUMBER])


def manoeuvres(seat: Seat) -> Stage:
    """Return the manoeuvres that the card's gear allows. The foe is taken to be armed, and mounted if it must be."""
    rules, found = seat.rules, []
    for each in [each for each in attacks.MANOEUVRES.values() if each.exists(rules) and each is not STRIKE]:
        you, foe = (
            each.made_by(seat.combatant, rules, attacks.slot_for(each, seat)),
            Creature(conditions=frozenset(each.assumes)),
        )
        if not each.obstacle(you, foe, rules):
            found.append(button(words.manoeuvre_name(each.key), f"manoeuvre {each.key}", cost_of(each, seat)))
    return Stage(controls=found)


def effect_list(seat: Seat) -> Stage:
    listed = effects.every_effect(seat.rules.book, seat.rules.set)
    return Stage(controls=[button(each.name, f"effect {key}") for key, each in listed.items()])


def effect(seat: Seat) -> Stage:
    chosen = effect_in_hand(seat)
    if not any(map(seat.fighter.has, chosen.conditions)):
        return Stage(f"{chosen.name} only undoes its opposite.")
    said = f"{chosen.name.partition(' (')[0]} is on."
    for key, dice in chosen.questions[len(seat.doing.entered) :]:
        if dice:
            pad = DicePad(dice.sides, frozenset(), key="throw", dice=dice.count)
            asked = _QUESTIONS[key] if key == effects.EXTRA_POINTS else "Tap the dice for how long it lasts."
            return Stage(said, f"{throws.without_bonus(dice)}. {asked}", pad)
        return Stage(said, _QUESTIONS[key], _ANY_NUMBER, [_ANOTHER_NUMBER])
    return Stage(said, chosen.power.note)


def _is_a_reminder(power: Power) -> bool:
    return not (power.level or power.has_figures or power.preset)


def moment_of(power: Power, seat: Seat) -> str:
    """Return when in the round a power goes off, or a blank if that is not known or depends on a die."""
    if power.other_time:
        return f"Casting time: {power.other_time}"
    if _is_a_reminder(power):
        return ""
    announcing = uses.announcing(seat.fighter.losing(TOUCH_READY)._replace(die=0, delay=0), power, seat.rules)
    if not seat.rules.tactics and takes_a_die(announcing, seat.rules):
        return ""
    return words.moment(turns_of(announcing, 1, seat.rules)[0], seat.rules)


def power_used(seat: Seat) -> Stage:
    used = uses.power_of(seat.fighter, seat.doing.key, seat.rules)
    about = described(used.as_delivered, seat.rules, caster_level(seat.you, used))
    name = used.name.partition(" (")[0]
    said = ". ".join(filter(None, [moment_of(used, seat), f"{name}: {about[0].lower()}{about[1:]}" if about else name]))
    is_for_me = used.allies or used.targets == "self"
    controls = [
        button("On me", f"effect {used.key} own") * bool(is_for_me and (used.condition or used.bonus)),
        button("Heal me", f"open heal {used.key}") * bool(used.heal or used.heal_all),
    ]
    controls += [button("Same round", "round -1")] * (bool(seat.doing.said) and seat.round > 1)
    return Stage(
        f"{said}.",
        " ".join(filter(None, [used.note, _what_is_left_out(used), _ac_while_casting(used, seat), seat.doing.said])),
        controls=list(filter(None, controls)) * seat.is_kept,
    )


def _what_is_left_out(power: Power) -> str:
    if _is_a_reminder(power):
        return "No spell has this name, so it is only a reminder."
    return "" if power.has_figures or power.preset else "The card does not apply its effect."


def _ac_while_casting(power: Power, seat: Seat) -> str:
    """Return a sentence with the AC during the casting of a spell, or a blank if the card shows that AC already."""
    if power.source not in SPELLS:
        return ""
    casting = figures_of(seat.fighter.gaining(Condition(CASTING)), seat.rules)
    while_cast, shown = (ac_against(each, Situation(), False, seat.rules) for each in (casting, seat.you))
    return "" if while_cast == shown else f"Until it goes off, your AC is {figure(while_cast)}."


def power_spent(seat: Seat) -> Stage:
    spent = uses.power_of(seat.fighter, seat.doing.key, seat.rules)
    return Stage(f"None left. {spent.name} is spent.", controls=[button("Give one back", f"give_back {spent.key}")])


def rest(seat: Seat) -> Stage:
    """Return what a rest has done, with buttons for longer ones and for restocking what a rest does not bring back."""
    longer = [button("A day in bed", "rest bed"), button("Heal all", "rest full")] * (seat.fighter.wounds > 0)
    return Stage(seat.doing.said, controls=[*longer, *_restocking(seat.fighter)])


def _restocking(fighter: Fighter) -> list[str]:
    controls = []
    stocks = {each.key: each.name for each in fighter.sheet.powers if each.source == "potion"}
    stocks |= {shot_key(slot): each.name for slot, each in fighter.sheet.weapons.items()}
    for key in [key for key in stocks if key in fighter.used]:
        spent = f"{stocks[key]}: {fighter.used.count(key)} spent"
        pair = [button("One back", f"give_back {key}", spent), button("All back", f"give_back {key} every", spent)]
        controls.append(row(pair, "line"))
    return controls


def round_count(seat: Seat) -> Stage:
    if seat.is_in_a_fight:
        return Stage(f"Round {seat.round}", "The fight on this device counts the rounds.")
    controls = [button("Previous round", "round -1"), button("Next round", "round 1"), button("New fight", "round 0")]
    hint = "A roll for initiative begins a round" + ("." if seat.rules.tactics else ", and so does a spell.")
    hint = seat.doing.said.partition(". ")[2] or hint
    return Stage(
        f"Round {seat.round}" if seat.round else "Round 1 has not begun",
        hint,
        controls=[*(controls if seat.round else controls[1:2]), *_restocking(seat.fighter)],
    )
