"""How fast the fight's engine plays with no screen, beside a release and a bare loop. It can be run alone."""

import json
import sys
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from random import Random
from subprocess import check_output
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from zipfile import ZipFile

from calculators.core.dice import Dice
from calculators.game.fight.engine import apply, due
from calculators.game.fight.events import Attempted, Begin, Join, Thrown
from calculators.game.fight.rounds import unrolled
from calculators.game.fight.state import Fight
from calculators.game.procedure import Throw
from calculators.rules.book import Rules
from calculators.rules.files import standard_book
from calculators.tracker.joining import Entrant, arrivals

PARTY = [
    {"name": f"Fighter {level}", "level": str(level), "hp": "30", "ac": "4", "weapon1": "long-sword"}
    for level in range(2, 7)
]
FOES = {"name": "Gnolls", "group": "monster", "hd": "2", "hp": "12", "ac": "5", "routine": "2d4", "count": "9"}
_FIGHTS = 100
_RELEASE = "e937653"


def _total(dice: Dice, random: Random) -> int:
    return sum([int(random.random() * dice.sides) + 1 for _ in range(dice.count)])


def by_the_engine(rule_set: str) -> Callable[[Random], int]:
    """A function that plays five against nine to the end, each at the first foe standing, and counts the attacks."""
    rules = Rules(standard_book(), rule_set)
    entrants = [Entrant(card=card, source="", count="") for card in (*PARTY, FOES)]
    start, _ = apply(Fight(), Join(tuple(arrivals(Fight(), entrants, lambda _: 0, rules))), rules)

    def play(random: Random) -> int:
        fight, attacks = start, 0
        while True:
            now = due(fight, rules)
            if isinstance(now, Throw) and not fight.order:
                fight, _ = apply(fight, Begin(tuple([_total(now.dice, random) for _ in unrolled(fight, rules)])), rules)
            elif isinstance(now, Throw):
                fight, happened = apply(fight, Thrown(_total(now.dice, random)), rules)
                attacks += bool(happened) and isinstance(happened[0], Attempted)
            elif now.key == "target" and not now.events[1:]:
                return attacks
            else:
                fight, _ = apply(fight, now.events[0], rules)

    return play


def by_a_bare_loop(random: Random) -> int:
    """The same fight, with no rules but THAC0 and damage."""
    sides: list[list[list[Any]]] = [
        [[30, 21 - level, 4, Dice(1, 8)] for level in range(2, 7)],
        [[12, 19, 5, Dice(2, 4)] for _ in range(9)],
    ]
    attacks = 0
    while all(sides):
        for mine, theirs in (sides, sides[::-1]):
            for _, thac0, _, damage in mine:
                if theirs:
                    attacks += 1
                    if int(random.random() * 20) + 1 >= thac0 - theirs[0][2]:
                        theirs[0][0] -= _total(damage, random)
                        theirs[:1] = theirs[:1] if theirs[0][0] > 0 else []
    return attacks


def attacks_a_second(play: Callable[[Random], int]) -> float:
    """Of processor time."""
    random, start = Random(1), process_time()
    return sum(play(random) for _ in range(_FIGHTS)) / (process_time() - start)


def rows(runs: int) -> Iterator[tuple[str, str, str]]:
    """The best of each, since other work on the machine can only slow one. They are taken in turns."""
    script = Path(__file__).with_name("released_engine.py").read_text("utf-8")
    with TemporaryDirectory() as release:
        with ZipFile(BytesIO(check_output(["git", "archive", "--format=zip", _RELEASE, "calculators"]))) as archive:
            archive.extractall(release)
        for rule_set in ("classic", "tactics"):
            command = [sys.executable, "-c", script, json.dumps([*PARTY, FOES]), rule_set]
            turns = [
                (
                    *map(attacks_a_second, (by_the_engine(rule_set), by_a_bare_loop)),
                    *json.loads(check_output(command, cwd=release)),
                )
                for _ in range(runs)
            ]
            now, bare, by_die, at_once = map(max, zip(*turns, strict=True))
            yield (
                f"Attacks a second with no screen, in {rule_set.title()}, against {_RELEASE}",
                "10×",
                f"**{now / by_die:.1f}×**: {now:,.0f} against {by_die:,.0f}, or {now / at_once:.1f}× its {at_once:,.0f}"
                f" with all dice at once; a bare loop {bare:,.0f}",
            )


if __name__ == "__main__":
    for row in rows(7):
        print(*row, sep=" | ")
