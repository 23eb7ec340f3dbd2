"""The stored lists, and what judges do to them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from checker.errors import Conflict, EventError
from checker.event import differences
from checker.event.database import Connection, now
from checker.event.records import Change, OpenList, StoredList
from checker.event.revisions import add_revision, load_revision, save_result
from checker.event.store import (
    Store,
    choose_counting_list,
    find_list,
    find_lists,
    log_action,
    originals,
    read_details,
    require_reason_if_locked,
    required,
)
from checker.event.stored_decks import to_blob, unpacked
from checker.intake.documents import Document
from checker.model import Deck, Finding, Level
from checker.review.remedy import replace_with_energy

_TO_SETTLE = """NOT withdrawn AND status != 'reading'
    AND (late OR (counts AND (status != 'legal' OR (lists.player IS NULL AND EXISTS (SELECT 1 FROM players)))))"""
_LISTS_A_QUERY = 200


class Lists:
    """`event.lists`. Iterating gives every stored list, the oldest first. See `Event` for `judge` and `player`.

    - `number`: a list's number, as in `StoredList.number`.
    - `seen`: the list as the judge was shown it, from `open`. If it has changed since, `Conflict` is raised.
    - `reason`: why, for the history. Where it is optional, it is needed only to change a player's deck after the lock.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def __iter__(self) -> Iterator[StoredList]:
        after = 0
        while batch := self._find("lists.number > ? ORDER BY lists.number LIMIT ?", after, _LISTS_A_QUERY):
            yield from batch
            after = batch[-1].number

    def get(self, number: int) -> StoredList:
        """A list's record, without its deck."""
        with self._store.reading() as db:
            return find_list(db, number)

    def of_player(self, player: int) -> list[StoredList]:
        """All of a player's lists. The one that was sent, added or made to count last comes first."""
        return self._find("lists.player = ? ORDER BY rank DESC, lists.number DESC", player)

    def latest(self, limit: int) -> list[StoredList]:
        """The last `limit` lists to be added, the newest first."""
        return self._find("1 ORDER BY lists.number DESC LIMIT ?", limit)

    def withdrawn(self) -> list[StoredList]:
        """The withdrawn lists, the oldest first."""
        return self._find("withdrawn ORDER BY lists.number")

    def queue(self) -> list[StoredList]:
        """The lists that need a judge, the likely illegal first: those not legal, late or without a player."""
        return self._find(f"{_TO_SETTLE} ORDER BY urgency DESC, lists.number")

    def originals(self, number: int) -> tuple[Document, ...]:
        """The files of a list, as they were handed in."""
        with self._store.reading() as db:
            return originals(db, number)

    def result(self, number: int) -> dict[str, Any] | None:
        """The stored line of `check --json`; None until the list is read."""
        with self._store.reading() as db:
            row = db.execute("SELECT result FROM results WHERE list = ?", [number]).fetchone()
        return unpacked(row[0]) if row else None

    def history(self, number: int) -> list[Change]:
        """Everything that was done to a list, the oldest first."""
        query = """SELECT at, judge, kind, summary, reason FROM revisions WHERE list = ?1
                   UNION ALL SELECT at, judge, 'note', summary, reason FROM log WHERE list = ?1"""
        with self._store.reading() as db:
            return sorted((Change(*row) for row in db.execute(query, [number])), key=lambda change: change.at)

    def open(self, number: int) -> OpenList:
        """The list with its deck, judged by today's catalogue."""
        checker = self._store.checker
        with self._store.reading() as db:
            stored = find_list(db, number)
            if not stored.revision or read_details(db).purged_at:
                raise EventError(f"List {number} was purged, could not be read, or is still to be read.")
            deck, accepted = load_revision(db, number, stored.revision, checker.names)
        report = checker.judge(deck, stored.source, accepted=accepted)
        return OpenList(stored, replace(report, member=stored.member, page=stored.page, row=stored.row), accepted)

    def correct(self, seen: OpenList, deck: Deck, judge: str) -> None:
        """Put a misreading right: `deck` is what the player wrote.

        After the lock, a typed line that was read for sure can only be changed with `amend`.
        """
        with self._store.writing() as db:
            is_typed = not seen.stored.from_picture
            if read_details(db).locked_at and is_typed and differences.changes_what_was_sure(seen.report.deck, deck):
                raise EventError("The lists are locked, and that line was not misread. Make it an amendment.")
            self._revise(db, seen, "correction", judge, deck, seen.accepted)

    def amend(self, seen: OpenList, deck: Deck, judge: str, reason: str) -> None:
        """Change the deck itself to `deck`, as opposed to correcting how it was read."""
        with self._store.writing() as db:
            self._revise(db, seen, "amendment", judge, deck, seen.accepted, required(reason, "a reason"))

    def replace_with_energy(self, seen: OpenList, energy: str, judge: str) -> None:
        """Amend the deck by the rulebook's remedy: its faulty cards become basic Energy of the type `energy`."""
        deck = replace_with_energy(self._store.checker, seen.report.deck, energy, seen.accepted)
        remedy = self._store.checker.support.remedy
        assert remedy  # or that call would have been refused
        reason = f"The remedy of section {remedy.section}: {remedy.filler} of the player's choice."
        self.amend(seen, deck, judge, reason)

    def accept(self, seen: OpenList, finding: Finding, judge: str, reason: str) -> None:
        """Let a finding pass, for as long as its lines stay as they are."""
        if finding.level is Level.NOTE:
            raise EventError("That finding is only a note, and needs no accepting.")
        reason, deck = required(reason, "a reason"), seen.report.deck
        accepted = seen.accepted | {deck.key_of(finding): f"{reason} ({judge})"}
        with self._store.writing() as db:
            self._revise(db, seen, "acceptance", judge, deck, accepted, reason, f"Accepted: {finding.message}")

    def can_undo(self, number: int) -> bool:
        """Whether a judge's change has been made, and not taken back, since the list was last read."""
        with self._store.reading() as db:
            return _can_undo(_standing_revisions(db, number))

    def undo(self, seen: OpenList, judge: str, reason: str | None = None) -> None:
        """Take back the latest change that still stands. The history keeps both."""
        names = self._store.checker.names
        with self._store.writing() as db:
            standing = _standing_revisions(db, seen.stored.number)
            if not _can_undo(standing):
                raise EventError("There is nothing to undo since the list was last read.")
            if standing[-1][1] == "amendment":
                require_reason_if_locked(db, reason)
            deck, accepted = load_revision(db, seen.stored.number, standing[-2][0], names)
            self._revise(db, seen, "undo", judge, deck, accepted, reason, f"Took back revision {standing[-1][0]}.")

    def attach(self, seen: StoredList, player: int | None, judge: str, reason: str | None = None) -> None:
        """Give the list to a player, or with None to nobody. Here `seen` is a `StoredList`, as from `get`."""
        with self._store.writing() as db:
            if (stored := find_list(db, seen.number)).player not in (seen.player, player):
                raise Conflict(f"Another judge has just given this list to {stored.player_name or 'nobody'}.")
            if stored.player not in (None, player):
                require_reason_if_locked(db, reason)
            row = db.execute("SELECT name FROM players WHERE number = ?", [player]).fetchone()
            if player is not None and not row:
                raise EventError("That player is no longer on the roster.")
            db.execute("UPDATE lists SET player = ? WHERE number = ?", [player, seen.number])
            choose_counting_list(db, stored.player)
            choose_counting_list(db, player)
            log_action(db, judge, f"Gave the list to {row[0] if row else 'nobody'}.", seen.number, reason)

    def make_count(self, number: int, judge: str, reason: str | None = None) -> None:
        """Make an earlier, late or withdrawn list the one that counts."""
        change = "late = 0, withdrawn = 0, rank = (SELECT max(rank) + 1 FROM lists)"
        self._mark(number, change, judge, "Made this the list that counts.", reason, amends=True)

    def withdraw(self, number: int, judge: str, reason: str | None = None) -> None:
        """Stop a list from counting. It stays in the file."""
        stored = self.get(number)
        amends = stored.counts and stored.player is not None
        self._mark(number, "withdrawn = 1", judge, "Withdrew the list.", reason, amends)

    def lock(self, judge: str, locked: bool = True) -> None:
        """Lock the lists, or unlock them. A list that comes after the lock is late, and needs `make_count`."""
        with self._store.writing() as db:
            db.execute("UPDATE event SET locked_at = ?", [(read_details(db).locked_at or now()) if locked else None])
            summary = "Locked the lists." if locked else "Unlocked the lists."
            log_action(db, required(judge, "the judge's name"), summary)

    def _revise(
        self,
        db: Connection,
        seen: OpenList,
        kind: str,
        judge: str,
        deck: Deck,
        accepted: Mapping[str, str],
        reason: str | None = None,
        summary: str | None = None,
    ) -> None:
        """Store `deck` as the list's next revision, and judge it. `kind` is as in schema.sql."""
        judge, checker = required(judge, "the judge's name"), self._store.checker
        stored = find_list(db, seen.stored.number)
        if stored.revision != seen.stored.revision:
            query = "SELECT judge FROM revisions WHERE list = ? AND revision = ?"
            other = db.execute(query, [stored.number, stored.revision]).fetchone()[0] or "A re-check"
            raise Conflict(f"{other} changed this list first, so your change was not saved. Look at it again.")
        blob = to_blob(deck, [document.data for document in originals(db, stored.number)], checker.names)
        summary = summary or differences.describe_changes(seen.report.deck, deck)
        add_revision(db, stored, kind, judge, summary, blob, accepted, reason)
        save_result(db, stored, checker.judge(deck, accepted=accepted))

    def _mark(self, number: int, change: str, judge: str, summary: str, reason: str | None, amends: bool) -> None:
        """Apply the SQL assignments in `change` to a list. With `amends`, that needs a reason after the lock."""
        with self._store.writing() as db:
            stored = find_list(db, number)
            if amends:
                require_reason_if_locked(db, reason)
            db.execute(f"UPDATE lists SET {change} WHERE number = ?", [number])
            choose_counting_list(db, stored.player)
            log_action(db, required(judge, "the judge's name"), summary, number, reason)

    def _find(self, condition: str, *values: object) -> list[StoredList]:
        with self._store.reading() as db:
            return find_lists(db, condition, *values)


def _standing_revisions(db: Connection, number: int) -> list[tuple[int, str]]:
    """The revisions that have not been taken back, each with its kind."""
    standing: list[tuple[int, str]] = []
    for revision, kind in db.execute("SELECT revision, kind FROM revisions WHERE list = ? ORDER BY revision", [number]):
        standing = standing[:-1] if kind == "undo" else [*standing, (revision, kind)]
    return standing


def _can_undo(standing: list[tuple[int, str]]) -> bool:
    return len(standing) > 1 and standing[-1][1] != "recheck"
