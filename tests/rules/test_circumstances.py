"""The one table of circumstances, as a fight reads it."""

import pytest

from calculators.game.creature import Class, Creature, Defence, Weapon
from calculators.game.fight.attempts import MANOEUVRES
from calculators.game.manoeuvres.catalogue import ON_THE_BODY
from calculators.game.situation import Situation
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.views.forms.circumstances import CIRCUMSTANCES, Occasion, switches_for

THIEF = Creature((Class("rogue", 3),), defence=Defence(shield="small"))
ARCHER = THIEF._replace(weapon=Weapon("long-bow", missile=True))


@pytest.mark.parametrize(
    ("rule_set", "manoeuvre", "you", "expected"),
    [
        ("classic", "strike", THIEF, "facing=rear backstab= higher_ground= charging="),
        ("classic", "unarmed", THIEF, "facing=rear backstab= higher_ground= charging="),
        ("classic", "strike", ARCHER, "range=medium range=long facing=rear higher_ground="),
        ("classic", "trip", THIEF, "facing=rear higher_ground= charging= motion=still"),
        ("classic", "parry", THIEF, "with_shield="),
        ("tactics", "block", THIEF, ""),
        ("tactics", "overbear", ARCHER, "facing=flank facing=rear higher_ground= method=save attackers=2 attackers=3"),
    ],
)
def test_what_is_offered(rule_set, manoeuvre, you, expected):
    occasion = Occasion(MANOEUVRES[manoeuvre], Situation(), you, THIEF, Rules(standard_book(), rule_set), False, False)
    found = list(switches_for(occasion, manoeuvre in ON_THE_BODY, most_attackers=3))
    assert " ".join(f"{key}={value}" for _, key, value in found) == expected
    assert all(label and "{" not in label for label, _, _ in found)


def test_each_is_a_field_of_the_situation():
    assert CIRCUMSTANCES.keys() <= set(Situation._fields)
