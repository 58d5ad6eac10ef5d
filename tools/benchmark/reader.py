"""Whether the time that the reader of stat blocks takes grows in step with the text. It can be run alone."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random
from time import process_time

from calculators import InputError, read_stat_blocks
from calculators.formats.stat_blocks import LONGEST_TEXT

_MARKS = (" ", "\n", "\t", "1", "a", "A", "(", ")", "[", ",", ";", ".", "-", "/", "*", "_", "|", '"', ">", ":")
_WORDS = ("AC 1", "HD 1", "hp ", "Dmg ", "SA ", "S 9 ", "1-4", "1d4", " or ", "orc ", "two ", "F1/", "leader ")
_STARTS = ("", "Orc: AC 1; HD 1; Dmg ", "Orc: AC 1; HD 1; SD ", "AC: 1\t2\nHD: 1\t2\nMV: ", "Name,AC,HD\nOrc,1,")
_GROWTH = 4


def _seconds(start: str, piece: str, length: int) -> float:
    text = (start + piece * length)[: length - 20] + "\nRat: AC 1; HD 1"
    began = process_time()
    with suppress(InputError):
        read_stat_blocks(text)
    return process_time() - began


def rows() -> Iterator[tuple[str, str, str]]:
    """Yield the row for the reader's worst case, from long runs of every piece and of a seeded sample of pairs.

    The patterns that are slowest at a short length are then timed at the full length.
    """
    random = Random(1)
    pieces = [*_MARKS, *_WORDS, *random.sample([a + b for a, b in product(_MARKS + _WORDS, repeat=2)], 60)]
    times = {(start, piece): _seconds(start, piece, LONGEST_TEXT // 10) for start in _STARTS for piece in pieces}
    slowest = sorted(times, key=lambda each: times[each])[-12:]
    lengths = (LONGEST_TEXT, LONGEST_TEXT // _GROWTH)
    pairs = [[min(_seconds(*each, length) for _ in range(2)) for length in lengths] for each in slowest]
    ratio, longest = max(whole / part for whole, part in pairs), max(pairs)[0]
    measure = f"The reader in CPython, worst of {len(times)} patterns at its limit, against a quarter of the length"
    yield measure, f"about {_GROWTH}×", f"**{ratio:.1f}×**; the slowest takes {longest * 1000:.0f} ms"


if __name__ == "__main__":
    for row in rows():
        print(*row, sep=" | ")
