"""Whole fights, played at random and held to what must be true after every event.

For a longer search: `FIGHTS=1000 pytest tests/rules/test_fight_invariants.py`.
"""

import json
import os
import re
from collections import Counter
from html import unescape
from random import Random

import pytest
from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from calculators.formats.fights import record
from calculators.game.conditions import Condition
from calculators.game.creature import PINNED, PINNING
from calculators.game.effects import Damage
from calculators.game.fight import attempts, events, uses
from calculators.game.fight.actions import ITEM, plans
from calculators.game.fight.engine import apply, due
from calculators.game.fight.offers import offers, upkeep
from calculators.game.fight.schedule import turns_of
from calculators.game.fight.state import DEAD, DEFENCE, DOWN, DYING, FREE, PendingEffect, RefusalError
from calculators.game.hands import BARE
from calculators.game.manoeuvres.catalogue import ON_THE_BODY
from calculators.game.manoeuvres.holds import BREAK_FREE
from calculators.game.procedure import Throw
from calculators.rules.book import Rules
from calculators.views.tracker import controls, log, words
from calculators.views.tracker.service import play
from tests.rules.dm import CARDS, Dm, card

FIGHTS = int(os.environ.get("FIGHTS", "20"))
PARTY = {name: CARDS[name] for name in ("Brann", "Wren", "Ilse", "Cora")} | {
    "Hob": "level=3&hp=24&worn=leather&weapon1=heavy-crossbow&weapon2=dagger",
    "Pike": "level=7&hp=45&worn=chain-mail&weapon1=halberd",
    "Greta": "level=9&hp=60&str=17&worn=chain-mail&weapon1=two-handed-sword",
    "Tam": "level=2&hp=18&worn=none",
    "Vesna": "group=mage&level=9&hp=25&power1=fireball&power2=sleep&power3=magic-missile&power4=chill-touch"
    "&power5=web&power6=confusion&power7=charm-person&power8=stinking-cloud&power9=invisibility",
    "Kit": "level=4&hp=30&worn=leather&weapon1=dagger&ammunition1=2&weapon2=long-bow&ammunition2=3",
    "Odo": "group=cleric&level=7&hp=40&weapon1=club&power1=prayer&power2=hold-person-priest&power3=potion-of-healing",
}
FOES = {name: CARDS[name] for name in ("Orcs", "Ogre", "Troll")} | {
    "Guard": "group=monster&hd=5&ac=5&hp=40&weapon1=long-sword&shield=small",
    "Shade": "group=monster&hd=3&ac=7&hp=30",
    "Ghouls": "group=monster&hd=2&hp=9&count=3&routine=1d3/1d3&power1=ghoul-touch&power2=poison-d&morale=11",
    "Wraith": "group=monster&hd=5&hp=24&routine=1d6&power1=energy-drain&hit_only_by=silver&magic_resistance=30",
    "Drake": "group=monster&hd=6&hp=20&routine=2d6&regeneration=3&morale=9&power1=Breath&power_damage1=3d6"
    "&power_save1=reflex&power_kind1=fire&power_wait1=2",
}
CAST = PARTY | FOES


def cast(names):
    return st.lists(st.sampled_from(list(names)), min_size=2, max_size=3, unique=True)


def stored(fight):
    return json.loads(json.dumps(record.write(fight)))


def taking(before, changes, side):
    merged = before | {key: values[side] for key, values in changes.items()}
    return {key: value for key, value in merged.items() if value is not None}


class Table(RuleBasedStateMachine):
    """Hypothesis picks the cast and what happens next. A seed settles the particulars, which is far quicker."""

    def __init__(self, rule_set):
        super().__init__()
        self.rule_set = rule_set
        self.new_round()

    def new_round(self):
        self.made, self.allowed, self.struggled = Counter(), Counter(), set()

    @initialize(party=cast(PARTY), foes=cast(FOES), seed=st.integers(0, 2**32))
    def meet(self, party, foes, seed):
        dm = Dm(rules=self.rule_set).brings(*[card(name, CAST[name]) for name in party + foes])
        assert not dm.refusal
        self.book, self.rules, self.random = dm.book, Rules(dm.book, self.rule_set), Random(seed)
        self.fight, self.stored = dm.fight, dm.stored
        note(str({each.id: each.name for each in self.fight.present}))

    @rule(steps=st.integers(1, 12))
    def play_on(self, steps):
        for _ in range(steps):
            self.step()

    @rule(steps=st.integers(1, 12))
    def play_with_tricks(self, steps):
        for _ in range(steps):
            if not self.fight.order:
                self.attempt(self.announcement())
            elif attempts.is_aimed(self.fight, self.rules) and not self.fight.turn.attempt.thrown:
                self.attempt(self.manoeuvre())
                if self.random.random() < 0.4:
                    self.attempt(self.circumstance())
            self.step()

    @rule(times=st.integers(1, 3))
    def step_in(self, times):
        kinds = [self.announcement, self.draw, self.give, self.relieve, self.hurt, self.heal, self.unleash]
        kinds += [self.edit, self.come_or_go, self.reorder, self.initiative, self.manoeuvre, self.circumstance]
        kinds += [self.ready, self.use, self.use, self.tell]
        for _ in range(times):
            self.attempt(self.random.choice(kinds)())
            self.step()

    def step(self):
        """Whatever is due or offered is never refused."""
        now, offered = due(self.fight, self.rules), offers(self.fight, self.rules) + upkeep(self.fight, self.rules)
        if offered and self.random.random() < 0.2:
            self.send(self.random.choice(offered))
        elif isinstance(now, Throw):
            self.send(events.DiceThrown(self.face(now)))
        elif now.events:
            self.send(
                self.random.choice(now.events[:-1] if now.events[1:] and self.random.random() < 0.9 else now.events)
            )

    def face(self, throw):
        good = [face for face in throw.good if face in throw.dice.totals]
        return self.random.choice(good if good and self.random.random() < 0.6 else throw.dice.totals)

    def attempt(self, event):
        """The DM's own events may be refused, but in no other way may they fail."""
        try:
            if event:
                self.send(event)
        except RefusalError as refusal:
            note("  refused")
            assert words.refusal(refusal, self.rules)

    def send(self, event):
        before = self.fight
        turn = before.order and before.turn
        acting = (
            f"{turn.who} {turn.kind} {turn.made}/{len(turn.attacks)} {turn.attempt.manoeuvre}"
            if turn
            else "between rounds"
        )
        note(f"[{acting}] {re.sub(', side=.*', ' …', repr(event))}")
        self.fight, happened = apply(before, event, self.rules)
        log.sentences(event, happened, self.fight, self.rules)
        hash(self.fight)
        self.holds_together(before, happened)
        self.typed_damage_is_as_thrown(before, event)
        # These two take several times as long as all the rest.
        if self.random.random() < 0.25:
            self.a_step_is_stored_and_undone(before)
            self.the_screen_is_drawn()

    # The DM's events

    def anyone(self):
        """Most often one of the two whom the turn is about."""
        turn = self.fight.order and self.fight.turn
        near = [each for each in self.fight.present if turn and each.id in (turn.who, turn.attempt.target)]
        return self.random.choice(self.fight.present + near * 2)

    def announcement(self):
        plan = self.random.choice(plans(self.rules))
        items = self.book.find(f"published.items.{'phase' if self.rules.tactics else 'initiative'}")
        item = self.random.choice(list(items)) if plan == ITEM else ""
        return events.Announce(self.anyone().id, plan, self.random.choice([1, 3, 9, 10]), item)

    def ready(self):
        had = [
            (each.id, one.key) for each in self.fight.present for one in uses.actions_of(each, self.fight, self.rules)
        ]
        return had and events.Ready(*self.random.choice(had))

    def use(self):
        ready = self.ready()
        return ready and events.Use(ready.who, ready.power, tuple(sorted({self.anyone().id for _ in range(2)})))

    def tell(self):
        return events.Tell(self.anyone().id, "evil", self.random.choice(["yes", "no"]))

    def manoeuvre(self):
        keys = [key for key, manoeuvre in ON_THE_BODY.items() if manoeuvre.exists(self.rules)]
        is_open = attempts.is_aimed(self.fight, self.rules) and self.fight.turn.kind != DEFENCE
        return is_open and events.ChooseManoeuvre(self.random.choice(keys))

    def circumstance(self):
        """One of those that the screen shows."""
        if not attempts.is_aimed(self.fight, self.rules):
            return None
        shown = unescape("".join(controls.circumstances(self.fight, self.rules)))
        if not (switches := re.findall(r'"circumstance (\w+) ?([^"]*)"', shown)):
            return None
        key, text = self.random.choice(switches)
        situation = self.fight.turn.attempt.situation
        now = getattr(situation, key)
        return events.SetSituation(situation._replace(**{key: not now if isinstance(now, bool) else type(now)(text)}))

    def draw(self):
        fighter = self.anyone()
        return events.Draw(fighter.id, self.random.choice([*fighter.sheet.weapons, BARE]))

    def condition(self):
        key = self.random.choice(list(words.conditions_by_hand(self.rules)))
        return self.fight.timed(Condition(key), self.random.randint(0, 2))

    def give(self):
        return events.Give(self.anyone().id, (self.condition(),))

    def relieve(self):
        had = [(each.id, one) for each in self.fight.present for one in each.conditions if one.key not in DOWN]
        return had and events.Relieve(*self.random.choice(had))

    def hurt(self):
        fighter = self.anyone()
        points = self.random.choice([1, 5, max(fighter.hit_points, 1), max(fighter.hit_points + 9, 1)])
        return events.Hurt(fighter.id, points, self.random.random() < 0.3)

    def heal(self):
        return events.Heal(self.random.choice(self.fight.present).id, self.random.choice([1, 8, 50]))

    def unleash(self):
        targets = tuple(sorted({self.anyone().id for _ in range(3)}))
        save, conditions = self.random.choice(["", *self.book.names("save")]), (self.condition(),)
        halved, afflicts = self.random.random() < 0.5, self.random.random() < 0.5
        return events.StartEffect(PendingEffect(targets, save, 0, "2d6", halved, conditions if afflicts else ()))

    def edit(self):
        fighter = self.anyone()
        other = card(
            fighter.name, self.random.choice(list((FOES if fighter.sheet.body.is_monster else PARTY).values()))
        )
        note(f"  {other}")
        return events.EditCard(record.with_sheet(fighter._replace(card=other), self.book))

    def come_or_go(self):
        if away := [each for each in self.fight.fighters.values() if each.away]:
            die = self.random.randint(1, 10) if self.fight.order else 0
            return events.Join((self.random.choice(away)._replace(die=die),))
        return events.Leave(self.anyone().id)

    def reorder(self):
        return self.fight.order and events.Reorder(self.anyone().id, self.random.choice([None, -1, 1]))

    def initiative(self):
        return events.Initiative(self.anyone().id, self.random.randint(1, 10))

    # What must hold

    def holds_together(self, before, happened):
        self.the_dead_stay_dead(before)
        self.nobody_has_extra_attacks(before, happened)
        self.a_hold_has_two_ends()
        self.no_power_is_used_too_often()
        self.down_states_match_hit_points()

    def the_dead_stay_dead(self, before):
        for who, was in before.fighters.items():
            assert self.fight.fighters[who].has(DEAD) or not was.has(DEAD), was.name

    def nobody_has_extra_attacks(self, before, happened):
        """What is reported, against the most that its weapons, plan and speed have given it at any time this round."""
        for fight in (before, self.fight):
            for each in fight.present if fight.order else ():
                has = sum(len(turn.attacks) for turn in turns_of(each, fight.round, self.rules))
                self.allowed[each.id] = max(self.allowed[each.id], has)
        for each in happened:
            if isinstance(each, events.Attempted) and not attempts.lacks_damage(each.course):
                self.count(each.fight.turn, each.helpers)
                if each.course.now.success and (stopped := attempts.attack_being_met(each.fight)):
                    self.count(stopped.turn)
        for who, made in self.made.items():
            assert made <= self.allowed[who], f"{before.fighters[who].name} has made {made} attacks"
        if not self.fight.order:
            self.new_round()

    def count(self, turn, helpers=()):
        """A free attack costs none, and nor does the first struggle against a pin."""
        self.made.update(helpers)
        if turn.attempt.manoeuvre == BREAK_FREE.key and turn.kind != FREE and turn.who not in self.struggled:
            self.struggled.add(turn.who)
        elif turn.kind != FREE:
            self.made[turn.who] += 1

    def a_hold_has_two_ends(self):
        fighters = self.fight.fighters.values()
        held = {who for each in fighters for who in each.holds}
        for each in fighters:
            assert each.has(PINNING) == bool(each.holds), f"{each.name} holds {each.holds}"
            assert each.has(PINNED) == (each.id in held), f"{each.name}, when {held} are held"
            assert each.id not in each.holds
            assert not ((each.holds or each.id in held) and (each.away or each.is_down)), f"{each.name} is out of it"

    def no_power_is_used_too_often(self):
        for each in self.fight.fighters.values():
            assert all(each.used.count(power.key) <= power.uses for power in each.sheet.powers), each.name

    def down_states_match_hit_points(self):
        for each in self.fight.fighters.values():
            down, real = each.states & {*DOWN}, each.max_hit_points - each.wounds
            assert len(down) <= 1, each.name
            if DEAD not in down:
                assert bool(down) == (each.hit_points <= 0), f"{each.name} has {each.hit_points}"
                least = 0 if each.sheet.body.is_monster else -10
                assert real > least or each.sheet.body.regeneration, f"{each.name} should be dead"
                assert DYING not in down or real <= 0, f"{each.name} should not be dying"

    def typed_damage_is_as_thrown(self, before, event):
        """Both ways are played to the end of the attempt, with the same faces for any dice that follow."""
        if not isinstance(event, events.DiceThrown) or before.pending.targets or not before.order:
            return
        throw, attempt = due(before, self.rules), before.turn.attempt
        if not (isinstance(throw, Throw) and isinstance(throw.effect, Damage)) or len(attempt.thrown) != 1:
            return
        course = attempts.course_of(before, self.rules)
        if not attempts.roll_to_hit(course.steps[0].throw):
            return
        damage = next(each for each in course.after(event.total).effects if isinstance(each, Damage))
        if damage.points != event.total + throw.dice.bonus or damage.points < 1:
            return
        typed = self.finished(apply(before, events.ByHand(), self.rules)[0], events.Dealt(damage.points))
        assert typed == self.finished(before, event), f"{damage.points} points by {attempt.manoeuvre}"

    def finished(self, fight, event):
        while True:
            fight, happened = apply(fight, event, self.rules)
            if any(isinstance(each, events.Attempted) for each in happened):
                return fight
            event = events.DiceThrown(
                Random(len(due(fight, self.rules).key)).choice(due(fight, self.rules).dice.totals)
            )

    def a_step_is_stored_and_undone(self, before):
        was, self.stored = stored(before), stored(self.fight)
        changes = record.changes(was, self.stored)
        assert record.read(taking(was, changes, 1), self.book) == self.fight
        assert taking(self.stored, changes, 0) == was

    def the_screen_is_drawn(self):
        view = self.random.choice(["", "", "", "manoeuvres", "many", "more", "join", f"creature {self.anyone().id}"])
        assert isinstance(play(self.book, self.stored, self.rule_set, view=view), dict)


@pytest.mark.parametrize("rule_set", ["classic", "tactics"])
def test_whatever_is_played_the_fight_holds_together(rule_set):
    limits = settings(max_examples=FIGHTS, stateful_step_count=30, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Table(rule_set), settings=limits)
