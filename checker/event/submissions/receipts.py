"""The private code that a player gets for their list, and what it lets them see."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, field
from typing import Literal

from checker.api import Checker
from checker.errors import EventError
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import find_lists, originals
from checker.event.storage.revisions import load_revision
from checker.model import Deck, Game, Player, Report

Standing = Literal["counts", "late", "held", "replaced", "withdrawn"]
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike
_GROUPS, _GROUP_LENGTH = 3, 4  # 59 bits


class WrongCode(EventError):
    """No list of the event has this code."""


@dataclass(frozen=True)
class HandedIn:
    """A list as its player may see it. `report` knows nothing of the pool or the protectors that staff recorded."""

    list: int
    at: str
    standing: Standing
    report: Report
    needs_judge: bool  # it counts, and fares worse by what staff recorded than by `report`
    text: str  # for the player to change, and hand in again


@dataclass(frozen=True)
class Receipt:
    """What a code gives. `player` is as it was typed, and never comes from the roster."""

    code: str = field(repr=False)
    player: Player
    latest: HandedIn
    counting: HandedIn | None  # this code's list that counts, which may be the latest


def issue(db: Connection, action: str) -> tuple[int, str]:
    """A new receipt's number and code."""
    code = _code(salt := secrets.token_hex(16), action)
    number = db.execute("INSERT INTO receipts VALUES (NULL, ?, ?)", [_digest(code), salt]).lastrowid
    assert number
    return number, code


def issued_for(db: Connection, receipt: int, action: str) -> str:
    """The code that `issue` gave. Only the phone that made up the `action` can get it again."""
    return _code(db.execute("SELECT salt FROM receipts WHERE number = ?", [receipt]).fetchone()[0], action)


def find(db: Connection, code: str) -> int:
    """The number of the receipt with this code, however it is spaced or capitalised. Raises `WrongCode`."""
    row = db.execute("SELECT number FROM receipts WHERE code_digest = ?", [_digest(code)]).fetchone()
    if row is None:
        raise WrongCode("No list has this code. Check each letter, or ask a judge.")
    return int(row[0])


def lists_of(db: Connection, receipt: int) -> list[StoredList]:
    """The lists that were handed in with a receipt, the oldest first."""
    return find_lists(db, "lists.number IN (SELECT list FROM hand_ins WHERE receipt = ?) ORDER BY 1", receipt)


def of_one_player(lists: list[StoredList]) -> list[StoredList]:
    """A receipt's lists, without any that a judge gave to another player than the first."""
    first = next((stored.player for stored in lists if stored.player and not stored.withdrawn), None)
    return [stored for stored in lists if first is None or stored.player in (None, first)]


def read(db: Connection, code: str, checker: Checker) -> Receipt:
    """The receipt of this code, with its lists judged by the event's `checker`."""
    lists = of_one_player(lists_of(db, find(db, code)))
    counting = next((stored for stored in reversed(lists) if stored.counts), None)
    latest = _handed_in(db, lists[-1], checker)
    earlier = latest if counting is lists[-1] else _handed_in(db, counting, checker) if counting else None
    written = lists[0].written_player
    return Receipt(_grouped(_bare(code)), Player(written.name, written.id, written.birth_year), latest, earlier)


def _handed_in(db: Connection, stored: StoredList, checker: Checker) -> HandedIn:
    deck, accepted = load_revision(db, stored.number, stored.revision, checker.names)
    report = checker.judge(deck, stored.source, accepted=accepted)
    is_worse = stored.status not in ("legal", "reading", report.verdict) and not stored.to_recheck
    text = _as_typed(db, stored) or _written_out(report.deck, checker.format.game)
    return HandedIn(stored.number, stored.added_at, _standing(stored), report, stored.counts and is_worse, text)


def _as_typed(db: Connection, stored: StoredList) -> str | None:
    """The list's own text, if it is one text and nobody has changed its cards."""
    query = "SELECT 1 FROM revisions WHERE list = ? AND kind IN ('correction', 'amendment')"
    [first, *more] = originals(db, stored.number)
    is_plain = not more and first.kind() == "text" and not db.execute(query, [stored.number]).fetchone()
    return first.text() if is_plain else None


def _written_out(deck: Deck, game: Game) -> str:
    """The cards as they stand, with no total to go stale. Writing in doubt becomes a comment, which counts nothing."""
    lines, zone = [], None
    for entry in deck.entries:
        if game.headings_decide and entry.zone and entry.zone != zone:
            lines.append(game.zone_name(zone := entry.zone))
        is_as_written = not (entry.sure or entry.corrected or entry.line.box)
        lines.append(entry.line.written if is_as_written else f"{entry.count} {entry.title.strip('“”')}")
    return "\n".join([*lines, *(f"# {line.written}" for line in deck.questions if line.written)])


def _standing(stored: StoredList) -> Standing:
    if stored.counts:
        return "counts"
    return "withdrawn" if stored.withdrawn else "late" if stored.late else "held" if stored.held else "replaced"


def _code(salt: str, action: str) -> str:
    number = int.from_bytes(hmac.digest(salt.encode(), ascii(action).encode(), "sha256"))
    places = range(_GROUPS * _GROUP_LENGTH)
    return _grouped("".join(_LETTERS[number // len(_LETTERS) ** place % len(_LETTERS)] for place in places))


def _grouped(letters: str) -> str:
    return "-".join(letters[at : at + _GROUP_LENGTH] for at in range(0, len(letters), _GROUP_LENGTH))


def _bare(code: str) -> str:
    return re.sub("[^A-Z0-9]", "", code.upper())


def _digest(code: str) -> str:
    return hashlib.sha256(_bare(code).encode()).hexdigest()
