"""A list that has gained a page since it was read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from checker.event.judging import differences
from checker.event.storage.database import Connection
from checker.event.storage.store import Store
from checker.matching.card_names import CardNames
from checker.model import Deck, Line

ADDED_PAGE = "Added page"  # begins the question about one that could not be read
_GROUPS = ("entries", "questions", "struck", "other")
_STILL_WAITING = """UPDATE lists SET status = 'reading' WHERE status != 'reading' AND files_read > 0 AND number IN (
    SELECT list FROM originals GROUP BY list
    HAVING count(*) > 1 AND count(*) > (SELECT files_read FROM lists WHERE number = list))"""


def keep_waiting(db: Connection, _: Store) -> None:
    """Set a list with an unread page back to "reading", should a change have judged it. Runs before each commit."""
    db.execute(_STILL_WAITING)


def with_corrections(first: Deck, corrected: Deck, fresh: Deck, names: CardNames) -> tuple[Deck, bool]:
    """As `differences.with_corrections`, where `fresh` has more pages. Also gives whether those pages hold any line.

    The new pages are taken as they were read, whatever a judge decided about the old ones.
    """
    lines = [_line(item) for group in _GROUPS for item in getattr(first, group)]
    typed = Counter(line.written for line in lines if not line.box)

    def is_new(line: Line) -> bool:
        if line.box:
            return line.picture >= len(first.pictures)
        typed[line.written] -= 1
        return typed[line.written] < 0

    old: dict[str, Any] = dict.fromkeys(_GROUPS, ())
    new = dict(old)
    for group in _GROUPS:
        for item in getattr(fresh, group):
            (new if is_new(_line(item)) else old)[group] += (item,)
    kept = differences.with_corrections(first, corrected, replace(fresh, **old), names)
    new_sheets = fresh.other_sheets[len(first.other_sheets) :]
    joined: dict[str, Any] = {group: getattr(kept, group) + new[group] for group in _GROUPS}
    sheets = (*kept.other_sheets[: len(first.other_sheets)], *new_sheets)
    deck = replace(fresh, **joined, other_sheets=sheets, outline=fresh.outline if sheets else None)
    return deck, bool(new["entries"] or new["questions"] or new_sheets)


def with_questions(deck: Deck, problems: Mapping[int, str]) -> Deck:
    """The deck with a question for each file, by its index, that gave nothing. It stays until a judge settles it."""
    lines = (Line(_label(at), why=f"It could not be read: {problem}", amends=True) for at, problem in problems.items())
    return replace(deck, questions=(*deck.questions, *lines))


def was_asked_about(deck: Deck, index: int) -> bool:
    return any(line.text == _label(index) for line in (*deck.questions, *deck.other))


def _label(index: int) -> str:
    return f"{ADDED_PAGE} {index + 1}"


def _line(item: Any) -> Line:
    line: Line = getattr(item, "line", item)
    return line
