"""A stored fight leaves out what is as usual, so a change to what is usual would change fights on DMs' phones."""

from dataclasses import FrozenInstanceError

import pytest

from calculators.formats.fights import record
from calculators.game.conditions import Condition
from calculators.game.fight import events
from calculators.game.fight.engine import apply
from calculators.game.fight.state import Attempt, Fight, Fighter, PendingEffect, Turn
from calculators.game.hands import Hands
from calculators.game.situation import Situation
from tests.rules.cast import meet, rules_of


@pytest.mark.parametrize(
    ("kind", "set_already"),
    [
        (Condition, {}),
        (Hands, {}),
        (Fighter, {}),
        (Attempt, {}),
        (Turn, {}),
        (Situation, {"foe_number": 1, "attackers": 1}),
        (PendingEffect, {"halved": True}),
        (Fight, {"round": 1, "shared": True}),
    ],
)
def test_a_number_that_is_left_out_is_zero_and_a_switch_is_off(kind, set_already):
    assert {key: usual for key, usual in kind()._asdict().items() if isinstance(usual, int) and usual} == set_already


def test_a_turn_at_segment_zero_is_stored_without_its_moment():
    dm = meet("Brann", Brann="weapon_magic1=1").rolls(Brann=1)
    assert dm.order == [("Brann", 0, 0, 1)] and "when" not in record.write(dm.fight)["turn.0"]


def test_an_event_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        events.Aim(1).target = 2


def test_a_wound_is_real_unless_it_is_said_to_be_temporary():
    dm = meet("Brann")
    fight, (changed,) = apply(dm.fight, events.Hurt(1, 5), rules_of(dm))
    ((was, now),) = changed.each
    assert (was.wounds, now.wounds, now.temporary, fight.present) == (0, 5, 0, [now])
