"""The taps that set a fight up and run its rounds, and those by which the DM overrules it."""

from calculators.core.text import listed
from calculators.game.creature import CASTING, DISARMED, PARRYING, SURPRISED
from calculators.game.fight import attempts, health, order, rounds
from calculators.game.fight.bodies import slot_in_hand
from calculators.game.fight.state import FOES, PARTY, Blast, RefusalError
from calculators.rules.book import Rules
from calculators.tracker import forms, log, words
from calculators.tracker.joining import joined
from calculators.tracker.table import Table


def join(table: Table) -> None:
    fight, arrivals = joined(table.fight, table.entrants, table.roll, table.rules)
    if not arrivals:
        raise RefusalError("said", "They are in the fight already.")
    names = [f"{each.name} ({words.hit_points(each)})" for each in map(fight.fighters.__getitem__, arrivals)]
    table.becomes(fight, f"In the fight: {listed(names, 'and')}.")
    if not table.entrants[0]["source"] and {each.camp for each in fight.present} == {PARTY, FOES}:
        table.view = ""


def leave(table: Table, who: str) -> None:
    fight = table.fight.changing(int(who), away=True)
    fight = fight._replace(blast=Blast()) if int(who) in fight.blast.targets else fight
    fight = attempts.without_target(fight, int(who))
    table.becomes(rounds.settled(fight, table.rules) if fight.order else fight, f"{table.name(int(who))} leaves.")
    table.view = ""


def change_sides(table: Table, who: str) -> None:
    camp = FOES if table.fight.fighters[int(who)].camp == PARTY else PARTY
    table.becomes(
        table.fight.changing(int(who), camp=camp), f"{table.name(int(who))} joins the {words.CAMPS[camp].lower()}."
    )


def announce(table: Table, who: str, plan: str, casting_time: str = "0") -> None:
    fight = rounds.announced(table.fight, int(who), plan, int(casting_time), table.rules)
    said = words.plan_name(fight.fighters[int(who)], table.rules).lower()
    table.becomes(fight, f"{table.name(int(who))} announces: {said}.")
    table.view = ""


def take_up(table: Table, who: str, slot: str, thrown: str = "") -> None:
    fighter = table.fight.fighters[int(who)]
    fighter = fighter if slot == slot_in_hand(fighter) else fighter.losing(DISARMED)
    fight = table.fight.having(fighter._replace(slot=slot, thrown=bool(thrown)))
    table.becomes(attempts.rearmed(order.rescheduled(fight, fighter.id, table.rules), fighter.id))


def arm(table: Table, who: str) -> None:
    """A stat block seldom says whether its damage is from a weapon. This holds for all of its kind."""
    fighter = table.fight.fighters[int(who)]
    alike = [each for each in table.fight.present if each.batch == fighter.batch]
    table.fight = table.fight.having(*(each._replace(armed=not fighter.armed) for each in alike))


def modifier(table: Table, who: str, key: str) -> None:
    fighter = table.fight.fighters[int(who)]
    table.fight = table.fight.changing(fighter.id, active=tuple(sorted({*fighter.active} ^ {key})))


def die(table: Table, who: str, face: str) -> None:
    """Before the roll, the pad goes on to the next of the party who has a die to enter."""
    fight, rules = table.fight, table.rules
    if int(face) not in (dice := rounds.initiative_die(rules)).totals:
        raise RefusalError("no_such_face", str(dice), face)
    table.becomes(rounds.with_die(fight, int(who), int(face), rules))
    rolling = [each for each in table.fight.present if order.plan_of(each, rules) not in (CASTING, PARRYING)]
    waiting = [each.id for each in rolling if each.camp == PARTY and each.can_act and not each.die]
    goes_on = waiting and not fight.order and fight.fighters[int(who)].camp == PARTY
    table.view = f"die {waiting[0]}" if goes_on else ""


def share(table: Table) -> None:
    table.fight = table.fight._replace(shared=not table.fight.shared)


def surprise(table: Table, camp: str = "") -> None:
    """Of one side on the DM's word, or rolled for both."""
    fight = table.fight
    if camp:
        was = any(each.has(SURPRISED) for each in fight.present if each.camp == camp)
        table.fight, rolled = rounds.surprised(fight, camp, not was), ""
    else:
        table.fight, dice = rounds.surprise_rolled(fight, table.roll, table.rules)
        rolled = f"Surprise: the party rolls {dice[PARTY]} and the foes {dice[FOES]}. "
    caught = {each.camp for each in table.fight.present if each.has(SURPRISED)}
    names = [words.CAMPS[each].lower() for each in sorted(caught)]
    table.said.append(
        rolled + (f"Surprised: the {listed(names, 'and the')}." if names else "Neither side is caught out.")
    )


def initiative(table: Table) -> None:
    ready = rounds.with_dice(table.fight, table.roll, table.rules)
    table.becomes(rounds.ordered(ready, table.rules), *log.initiative(ready, table.rules))
    table.view = ""


def move(table: Table, who: str, by: str = "") -> None:
    fight = order.moved(table.fight, int(who), int(by) if by else None)
    said = "acts now" if not by else "goes sooner" if int(by) < 0 else "goes later"
    table.becomes(rounds.settled(fight, table.rules), f"{table.name(int(who))} {said}.")
    table.view = table.view if by else ""


def free_attack(table: Table, who: str) -> None:
    table.fight, table.view = attempts.out_of_turn(table.fight, int(who), table.rules), ""


def hit_points(table: Table, who: str, tapped: str = "") -> None:
    fighter, rules, how = table.fight.fighters[int(who)], table.rules, table.form.get("how", "damage")
    points = int(tapped) if tapped else forms.points(forms.NEW_TOTAL if how == "set" else forms.POINTS, table.form)
    if how in ("heal", "set"):
        fighter = (health.healed if how == "heal" else health.set_to)(fighter, points, rules)
    else:
        fighter = health.hurt(fighter, points, rules, temporary=points if how == "temporary" else 0)
    table.becomes(attempts.spared_if_down(table.fight.having(fighter), fighter.id))
    table.view = ""


def bind(table: Table, who: str) -> None:
    fight = table.fight
    table.becomes(fight.having(health.bound(fight.fighters[int(who)])), f"{table.name(int(who))}'s wounds are bound.")
    table.view = ""


def afflict(table: Table, who: str) -> None:
    fighter = table.fight.fighters[int(who)]
    if not (given := forms.conditions(table.form, table.fight)):
        raise RefusalError("unnamed")
    for condition in given:
        fighter = health.afflicted(fighter, condition)
    table.becomes(rounds.with_conditions(table.fight, fighter, table.rules))
    table.view = ""


def relieve(table: Table, who: str, place: str) -> None:
    fighter = table.fight.fighters[int(who)]
    fighter = health.relieved(fighter, *fighter.conditions[int(place) : int(place) + 1])
    table.becomes(rounds.with_conditions(attempts.let_go(table.fight, fighter), fighter, table.rules))


def scene(table: Table, family: str, key: str) -> None:
    fight = table.fight._replace(light=key) if family == "light" else table.fight._replace(weather=key)
    table.becomes(fight, f"{family.capitalize()}: {table.rules.name(family, key).lower()}.")


def switch_rules(table: Table) -> None:
    if table.fight.order:
        raise RefusalError("already_rolled")
    table.rules = Rules(table.rules.book, table.chosen_rules)
    fight = table.fight.having(*(each._replace(die=0) for each in table.fight.present))
    table.becomes(fight._replace(rules=table.rules.set), f"From here on: {table.rules.name('rules', table.rules.set)}.")


def end(table: Table) -> None:
    table.fight, table.view = rounds.ended(table.fight, table.rules), ""
    table.rules = Rules(table.rules.book, table.chosen_rules)
    table.said.append("The fight is over. The party keeps its wounds until it rests.")


def rest(table: Table) -> None:
    table.becomes(rounds.rested(table.fight), "The party rests.")
    table.view = ""
