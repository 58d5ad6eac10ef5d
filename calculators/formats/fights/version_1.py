"""Reading a record of version 1, which had one weapon slot and one holder, and did not count attacks spent."""

from typing import Any, NamedTuple

from calculators.game.creature import DISARMED
from calculators.game.fight.state import DOWN, Fight
from calculators.game.hands import Hands, dropping, gripping
from calculators.rules.book import Rulebook, Rules


class Former(NamedTuple):
    """The fields of a fighter that only version 1 had."""

    slot: str
    thrown: bool
    holder: Any


def taken_out(fighters: dict[int, dict[str, Any]]) -> dict[int, Former]:
    """Remove the fields that only version 1 had from each stored fighter, and return them by the fighter's id."""
    return {
        who: Former(str(each.pop("slot", "")), bool(each.pop("thrown", False)), each.pop("holder", 0))
        for who, each in fighters.items()
    }


def brought_up_to_date(fight: Fight, former: dict[int, Former], book: Rulebook) -> Fight:
    rules = Rules(book, fight.rules or book.default_rules)
    for who, (slot, thrown, _) in former.items():
        fighter = fight.fighters[who]
        hands = gripping(fighter.sheet, Hands(), slot, rules, thrown)
        own = [(place, turn) for place, turn in enumerate(fight.order) if turn.who == who and not turn.is_extra]
        fighter = fighter._replace(
            hands=dropping(fighter.sheet, hands) if fighter.has(DISARMED) else hands,
            holds=tuple([held for held, each in former.items() if each.holder == who]),
            spent=sum([len(turn.attacks) if place < fight.at else turn.made for place, turn in own]),
            made_announced_attack=any(turn.made > turn.lost for _, turn in own),
        )
        fight = fight.with_fighters(fighter)
    for place, turn in enumerate(fight.order):
        attacks = tuple([slot or fight.fighters[turn.who].hands.main for slot in turn.attacks])
        turn = turn._replace(kind="", simultaneous=DOWN) if turn.kind == "parting" else turn
        fight = fight.with_turn(place, turn._replace(attacks=attacks, made=min(turn.made, len(attacks))))
    return fight
