"""What each hand holds."""

from calculators.game.fight.state import BARE, Fighter, Hands
from calculators.game.rates import only_shoots
from calculators.game.sheet import Sheet, pair_of
from calculators.rules.book import Rules


def gripping(fighter: Fighter, slot: str, rules: Rules, thrown: bool = False) -> Fighter:
    """With that weapon in hand, picked up if need be, and the other of its pair. One that it lacks means its first."""
    sheet = fighter.sheet
    dropped = tuple([each for each in fighter.hands.dropped if each in sheet.arms and each not in _with(slot, fighter)])
    if slot != BARE and slot not in sheet.arms:
        slot, thrown = next((each for each in sheet.arms if each not in dropped), BARE), False
    pair = [] if thrown else [each for each in pair_of(sheet, rules) if each not in dropped]
    off = next((each for each in pair if each != slot), "") if slot in pair else ""
    return fighter._replace(hands=Hands(slot, off, thrown, dropped))


def dropping(fighter: Fighter) -> Fighter:
    """One weapon goes, and a second stays."""
    main, off, _, dropped, _ = fighter.hands
    return fighter._replace(hands=Hands(off or BARE, dropped=(*dropped, *_with(main, fighter))))


def picking_up(fighter: Fighter, rules: Rules) -> Fighter:
    """All that it has dropped, with the last of them in hand."""
    dropped = fighter.hands.dropped
    return gripping(fighter._replace(hands=Hands()), _with(dropped[-1], fighter)[0], rules) if dropped else fighter


def for_melee(fighter: Fighter, rules: Rules) -> str:
    """The slot in hand, unless that only shoots."""
    arms, hands = fighter.sheet.arms, fighter.hands
    usable = [slot for slot, arm in arms.items() if not (arm.key and only_shoots(rules.book, arm.key))]
    return next((slot for slot in (hands.main, *usable) if slot in (BARE, *usable) and slot not in hands.dropped), BARE)


def routine_of(sheet: Sheet) -> tuple[str, ...]:
    return tuple([slot for slot, arm in sheet.arms.items() if arm.of_routine])


def _with(slot: str, fighter: Fighter) -> tuple[str, ...]:
    """The attacks of a routine come and go together."""
    routine = routine_of(fighter.sheet)
    return routine if slot in routine else (slot,) if slot in fighter.sheet.arms else ()
