"""Know a form's answer when it comes again in another layout, where its fingerprint no longer fits."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from checker.event.players.list_owners import attach_if_sure
from checker.event.players.person_names import id_key, person_key
from checker.event.storage.database import Connection
from checker.event.storage.queries import find_list, log_action, originals
from checker.lists.answers import cards_in, notes_in
from checker.model import Player
from checker.pipeline.items import Item

SAME_TIME = timedelta(minutes=1)  # a spreadsheet may drop the seconds


@dataclass(frozen=True)
class _Stored:
    number: int
    row: int
    player: int | None
    keys: tuple[str | None, str | None]
    sent: datetime | None
    notes: frozenset[str]


class StoredAnswers:
    """The answers in an event, for one import to look its own up in. Each stands for one row of a file."""

    def __init__(self) -> None:
        self._by_clue: dict[object, list[_Stored]] = defaultdict(list)
        self._last_number = 0
        self._taken: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        self._found: dict[object, int] = {}

    def begin_form(self) -> None:
        self._taken.clear()
        self._found.clear()

    def take(self, item: Item, number: int) -> bool:
        """Note that this list is the item's. Gives whether an earlier row of the same file had it too."""
        taken = self._taken[item.source, item.member]
        was_taken = number in taken
        taken.add(number)
        return was_taken

    def find(self, db: Connection, item: Item, player: int | None) -> int | None:
        """The list that has the same sender, time and cards, as far as both give them."""
        if not self._taken[item.source, item.member] or self._by_clue:  # a first form has only its own rows to find
            self._catch_up(db)
        if not self._by_clue:
            return None
        text, keys = item.documents[0].text(), _keys(item.player)
        cards, taken = hash(cards_in(text)), self._taken[item.source, item.member]
        answer = (item.source, item.member, cards, keys, item.sent)
        clues = _clues(cards, keys, item.row, item.sent)
        candidates = {stored for clue in clues for stored in self._by_clue.get(clue, ())}
        for stored in sorted(candidates, key=lambda stored: stored.number):
            is_free = stored.number not in taken and player in (None, stored.player)
            if not (is_free and _is_same_sending(stored, item, keys)):
                continue
            if not item.as_chosen or (stored.keys, stored.notes) == (keys, frozenset(notes_in(text))):
                self._found[answer] = stored.number
                return stored.number
        # Two equal rows were stored as one, and a new column may now tell them apart.
        return self._found.get(answer) if any(keys) else None

    def _catch_up(self, db: Connection) -> None:
        query = """SELECT number, row, player, written_player, sent, data FROM lists JOIN originals ON list = number
                   WHERE number > ? AND row NOT NULL ORDER BY number, originals.rowid"""
        for number, row, player, written, sent, data in db.execute(query, [self._last_number]):
            if number > self._last_number:  # any further original is a page that a judge added
                text, keys = data.decode("utf-8", "replace"), _keys(Player(**json.loads(written)))
                time = datetime.fromisoformat(sent) if sent else None
                stored = _Stored(number, row, player, keys, time, frozenset(notes_in(text)))
                for clue in _clues(hash(cards_in(text)), keys, row, time):
                    self._by_clue[clue].append(stored)
                self._last_number = number


def keep_what_is_new(db: Connection, number: int, item: Item, judge: str, locked: bool) -> None:
    """Give a stored answer the notes and the player's details that new columns bring. Its rank stays."""
    stored, text = find_list(db, number), originals(db, number)[0].data.decode("utf-8", "replace")
    if (written := stored.written_player.over(item.player)) != stored.written_player:
        db.execute("UPDATE lists SET written_player = ? WHERE number = ?", [json.dumps(vars(written)), number])
        if stored.player is None and stored.status != "reading" and not _was_placed(db, number):
            attach_if_sure(db, [replace(stored, written_player=written)])
    known = notes_in(text)
    if not (notes := [line for words, line in notes_in(item.documents[0].text()).items() if words not in known]):
        return
    if locked and not stored.late:
        summary = f"The form came again after the lock, with a note that was not read: {' '.join(notes)}"
        if not db.execute("SELECT 1 FROM log WHERE list = ? AND summary = ?", [number, summary]).fetchone():
            log_action(db, judge, summary, number)
        return
    first = "SELECT min(rowid) FROM originals WHERE list = ?"
    db.execute(f"UPDATE originals SET data = ? WHERE rowid = ({first})", ["\n".join([text, *notes]).encode(), number])
    db.execute("UPDATE lists SET status = 'reading' WHERE number = ?", [number])


def _was_placed(db: Connection, number: int) -> bool:
    """Whether a judge has dealt with the list, who may have taken it from a player."""
    return bool(db.execute("SELECT 1 FROM log WHERE list = ?", [number]).fetchone())


def _keys(player: Player) -> tuple[str | None, str | None]:
    return person_key(player.name) or None, id_key(player.id)


def _clues(cards: int, keys: tuple[str | None, str | None], row: int | None, sent: datetime | None) -> list[object]:
    """What to look an answer up by. Its cards alone would give everybody who plays that deck."""
    return [(cards, clue) for clue in (*keys, row, sent and sent.replace(second=0, microsecond=0)) if clue]


def _is_same_sending(stored: _Stored, item: Item, keys: tuple[str | None, str | None]) -> bool:
    agree = [old == new for old, new in zip(stored.keys, keys, strict=True) if old and new]
    if stored.sent and item.sent:
        return all(agree) and abs(stored.sent - item.sent) < SAME_TIME
    # Many players copy the same deck, so with no name and no time only its place tells whose it is.
    return all(agree) if agree else stored.row == item.row
