"""Whether a sheet, a key or a table is a part of one list, or a list of its own.

Readers do not know the game, so they go by the words that all games use. Matching decides which zone a word means.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from card_db.names import name_key
from checker.errors import InputError
from checker.model import Line

_WHOLE = re.compile(r"(my|the)?(main(deck|board)?|deck(list)?|(deck)?cards|list|battledeck|entries|contents?|data)")
_OUTSIDE = re.compile(r"side(board|deck)?(cards)?|sb|maybe(board|s)?|considering|wish(list)?|extras?|spares?|cuts?")
_SECTION = re.compile(
    r"(pokemon|monster|trainer|dresseur|entrenador(es)?|allenatori|treinador(es)?|supporter|item|(pokemon)?tool|stadium"
    r"|acespec|(basic|special)?energ(y|ie|ien|ia)|(home)?starbase|(outer)?region|market(deck)?|ship|location"
    r"|(starbase)?structure|news)s?(cards?|karten)?"
)
_RARITY = re.compile(r"(core|common|uncommon|(very)?rare|epic|spectacular)s?(cards?)?")
_COUNT_AT_AN_END = re.compile(r"\W*x?(\d{1,2})\s*x?\s+\S.*|.*\s[x×]\s?(\d{1,2})", re.IGNORECASE)
SMALLEST_DECK, SMALLEST_COUNTED_DECK = 20, 40


@lru_cache(maxsize=1024)
def _key(words: str) -> str:
    return name_key(re.sub(r"[(\[]\d+[)\]]|[\s:-]\d+$", "", words))


@lru_cache(maxsize=1024)
def means_the_deck(words: str) -> bool:
    return bool(_WHOLE.fullmatch(name_key(words)))


def is_outside_the_deck(words: str) -> bool:
    return bool(_OUTSIDE.fullmatch(_key(words)))


def is_section(words: str) -> bool:
    return bool(_SECTION.fullmatch(_key(words)))


def is_part(words: str) -> bool:
    """Whether the words name a part of a list: a section, a side deck, or its cards of one rarity."""
    return is_section(words) or is_outside_the_deck(words) or bool(_RARITY.fullmatch(_key(words)))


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
