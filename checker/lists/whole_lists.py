"""Whether some of a file's lines make a list of their own, and what becomes of those that may not belong."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from checker.errors import InputError
from checker.model import Line

_COUNT_AT_AN_END = re.compile(r"\W*x?(\d{1,2})\s*x?\s+\S.*|.*\s[x×]\s?(\d{1,2})", re.IGNORECASE)
SMALLEST_DECK, SMALLEST_COUNTED_DECK = 20, 40


def counts(lines: Iterable[Line]) -> list[int | None]:
    """What each line with text seems to give as its count. It tells lists from notes, and decides no verdict."""
    shown = (line for line in lines if line.text and not (line.player or line.struck or line.apart))
    return [
        int(found[1] or found[2]) if (found := _COUNT_AT_AN_END.fullmatch(line.written)) else None for line in shown
    ]


def is_whole(lines: Sequence[Line]) -> bool:
    """Whether these are enough cards for a deck."""
    given = counts(lines)
    total = sum(filter(None, given))
    if total >= SMALLEST_COUNTED_DECK:
        return True
    singles = total if total > len(given) / 2 else len(given)
    return set(given) <= {1, None} and abs(singles - SMALLEST_DECK) <= 3


def in_doubt(lines: Iterable[Line], why: str) -> list[Line]:
    return [replace(line, count_doubt=line.count_doubt or why) if line.text else line for line in lines]


def set_apart(lines: Iterable[Line], where: str) -> list[Line]:
    return [line if line.player else replace(line, apart=line.apart or where) for line in lines]


def several_lists(number: int) -> InputError:
    return InputError(f"This holds {number:,} players' lists. Check it in bulk, or add it to an event.")
