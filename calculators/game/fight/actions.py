"""What can be announced for a round."""

from typing import NamedTuple

from calculators.game.creature import CASTING, CHARGE, HURRIED, PARRYING, RUN, SPRINT
from calculators.game.fight.state import Fighter
from calculators.game.manoeuvres.catalogue import ATTACKS, STRIKE, UNARMED
from calculators.game.terms import total
from calculators.rules.book import Rules

COVER, GUARD, ITEM, PSIONICS = "cover", "guard", "item", "psionics"
POWER = "power"
"""The action of using a breath or the like, which is announced by the power's own name."""
HALF_MOVE, MOVE, FLEE = "half_move", "move", "flee"


class Action(NamedTuple):
    only_in: str = ""
    attacks: bool = True
    once: bool = False
    """Whether it is for this round only, and is not kept for the next."""
    provokes: bool = False
    """Whether a foe who is in reach gets a free attack."""
    has_effect: bool = False
    """Whether a spell, item or power takes effect in its turn."""


_ACTIONS = {
    STRIKE.key: Action(),
    CASTING: Action(attacks=False, has_effect=True),
    ITEM: Action(attacks=False, once=True, has_effect=True),
    POWER: Action(attacks=False, once=True, has_effect=True),
    PSIONICS: Action("tactics", attacks=False, has_effect=True),
    PARRYING: Action(attacks=False),
    UNARMED.key: Action(),
    GUARD: Action("tactics"),
    COVER: Action("tactics"),
    HALF_MOVE: Action(),
    CHARGE: Action(once=True, provokes=True),
    "withdraw": Action(attacks=False, once=True),
    MOVE: Action(attacks=False, once=True, provokes=True),
    FLEE: Action(attacks=False, once=True, provokes=True),
    RUN: Action("tactics", attacks=False, provokes=True),
    SPRINT: Action("tactics", attacks=False, provokes=True),
}
NO_MOVE = (CASTING, ITEM, PARRYING, COVER)
BRINGS_A_CONDITION = (CASTING, PARRYING, *HURRIED)
"""Each of these is also the key of a condition, which lasts for the round."""


def plans(rules: Rules) -> list[str]:
    """Return all that can be announced: this rule set's actions, then the manoeuvres that have to be announced."""
    return [*(key for key, each in _ACTIONS.items() if each.only_in in ("", rules.set)), *announced_manoeuvres(rules)]


def announced_manoeuvres(rules: Rules) -> list[str]:
    return [each.key for each in ATTACKS if each.exists(rules) and (each.called or total(each.delay(rules)))]


def plan_of(fighter: Fighter, rules: Rules) -> str:
    """Return what the fighter has announced, or a plain attack if the rule set has changed to one that lacks it."""
    return fighter.plan if fighter.plan == STRIKE.key or fighter.plan in plans(rules) else STRIKE.key


def action(plan: str) -> Action:
    return _ACTIONS.get(plan, _ACTIONS[STRIKE.key])
