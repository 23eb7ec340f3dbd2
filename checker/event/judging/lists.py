"""The stored lists, and what judges do to them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from sqlite3 import Row
from typing import Any

from checker.api import Checker
from checker.errors import Conflict, EventError
from checker.event.judging import declarations, differences, locking
from checker.event.judging.minor_notes import MinorNotes, minor_notes
from checker.event.records import Change, OpenList, StoredList
from checker.event.storage.database import Connection
from checker.event.storage.guards import require_reason_if_locked, required, required_reason
from checker.event.storage.queries import (
    choose_counting_list,
    find_list,
    find_lists,
    find_player,
    log_action,
    originals,
    rank_of_hand_in,
    read_details,
)
from checker.event.storage.revisions import (
    add_revision,
    checker_of,
    judge_again,
    judged,
    load_revision,
    save_result,
    standing_revisions,
)
from checker.event.storage.store import Store
from checker.event.storage.stored_decks import to_blob, unpacked
from checker.intake.documents import Document
from checker.model import Deck, Finding, Level, Report, Verdict
from checker.review.doubts import legality_doubts_in
from checker.review.remedy import remedied
from checker.rules.ruled import each_line

_TO_SETTLE = """NOT withdrawn AND status != 'reading' AND (late OR held OR names_another OR (counts AND (
    (status != 'legal' AND seen_by IS NULL) OR (lists.player IS NULL AND EXISTS (SELECT 1 FROM players)))))"""
_LISTS_A_QUERY = 200


class Lists:
    """`event.lists`. Iterating gives every stored list, the oldest first. See `Event` for `judge` and `player`.

    - `number`: a list's number, as in `StoredList.number`.
    - `seen`: the list as the judge was shown it, from `open`. If it has changed since, `Conflict` is raised.
    - `reason`: why, for the history. Where it is optional, it is needed only to change a player's deck after the lock.
      If one is needed and not given, `ReasonNeeded` is raised.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        store.before_commit.append(declarations.carry_over)

    def __iter__(self) -> Iterator[StoredList]:
        after = 0
        while batch := self._find("lists.number > ? ORDER BY lists.number LIMIT ?", after, _LISTS_A_QUERY):
            yield from batch
            after = batch[-1].number

    def get(self, number: int) -> StoredList:
        """A list's record, without its deck."""
        with self._store.reading() as db:
            return find_list(db, number)

    def statuses(self) -> dict[int, str]:
        """Each list's status by its number, for `changed_since`."""
        return {stored.number: stored.status for stored in self}

    def changed_since(self, statuses: Mapping[int, str]) -> list[StoredList]:
        """The lists whose status is no longer what `statuses` gave. Those added since are left out."""
        return [stored for stored in self if statuses.get(stored.number, stored.status) != stored.status]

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
        """The lists that need a judge, the likely illegal first.

        They are those that are late or held, have no player, name another, or are neither legal nor marked as seen.
        """
        return self._find(f"{_TO_SETTLE} ORDER BY urgency DESC, lists.number")

    def minor_notes(self) -> list[MinorNotes]:
        """The lists that count and whose notes name a Minor infraction, in the order of their players' names."""
        with self._store.reading() as db:
            return minor_notes(db, self._store.checker)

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
        """The list with its deck, judged by today's catalogue and with its protectors."""
        checker = self._store.checker
        with self._store.reading() as db:
            stored = find_list(db, number)
            if read_details(db).purged_at:
                raise EventError(f"List {number} was purged. Only its verdict and its cards are left, in the results.")
            if not stored.revision:
                raise EventError(_why_no_deck(db, stored))
            deck, accepted = load_revision(db, number, stored.revision, checker.names)
        report = judged(checker, stored, deck, accepted)
        return OpenList(stored, replace(report, member=stored.member, page=stored.page, row=stored.row), accepted)

    def checker_of(self, stored: StoredList) -> Checker:
        """The event's checker, with what holds for this list's player alone: their protectors and their pool."""
        return checker_of(self._store.checker, stored)

    def correct(self, seen: OpenList, deck: Deck, judge: str, reason: str | None = None) -> None:
        """Put a misreading right: `deck` is what the player wrote.

        After the lock, changing a typed line that was read for sure, or its zone, needs a reason and is an amendment.
        """
        game, kind = self._store.checker.format.game, "correction"
        with self._store.writing() as db:
            stored = _unchanged(db, seen)
            is_fixed = read_details(db).locked_at and not stored.from_picture
            if is_fixed and differences.changes_what_was_sure(seen.report.deck, deck, game):
                require_reason_if_locked(db, reason, "changing a line that was not misread is an amendment")
                kind = "amendment"
            self._revise(db, seen, kind, judge, deck, seen.accepted, reason)

    def amend(self, seen: OpenList, deck: Deck, judge: str, reason: str) -> None:
        """Change the deck itself to `deck`, as opposed to correcting how it was read."""
        with self._store.writing() as db:
            self._revise(db, seen, "amendment", judge, deck, seen.accepted, required_reason(reason))

    def replace_with_energy(self, seen: OpenList, energy: str, judge: str, keep: Sequence[int] = ()) -> None:
        """Amend the deck by the rulebook's remedy: its faulty cards become basic Energy of the type `energy`.

        `keep` has the indexes of the entries that stay where `remedy_choices` finds a choice. By default the first do.
        """
        checker = self.checker_of(seen.stored)
        today = checker.judge(seen.report.deck, accepted=seen.accepted)
        if {own.ruling for own in today.findings} - {None} != {own.ruling for own in seen.report.findings} - {None}:
            raise Conflict("A ruling has just changed this list. Look at it again.")
        deck, accepted = remedied(checker, seen.report.deck, energy, seen.accepted, keep)
        remedy = checker.support.remedy
        assert remedy  # or that call would have been refused
        cited = checker.format.cite(remedy.section, checker.date)
        reason = f"The remedy of {cited}: {remedy.filler} of the player's choice."
        with self._store.writing() as db:
            self._revise(db, seen, "amendment", judge, deck, accepted, reason)

    def accept(self, seen: OpenList, finding: Finding, judge: str, reason: str) -> None:
        """Let a finding pass, for as long as its lines stay as they are."""
        if finding.level is Level.NOTE:
            raise EventError("That finding is only a note, and needs no accepting.")
        reason, deck = required_reason(reason), seen.report.deck
        accepted = seen.accepted | {deck.key_of(finding): f"{reason} ({judge})"}
        with self._store.writing() as db:
            self._revise(db, seen, "acceptance", judge, deck, accepted, reason, f"Accepted: {finding.message}")

    def rule_illegal(self, seen: OpenList, finding: Finding, judge: str, reason: str) -> None:
        """Make a fault of a review `finding` from `legality_doubts_in`, for as long as its lines stay as they are."""
        if finding not in legality_doubts_in(seen.report):
            raise EventError(_why_not_illegal(finding, seen.report))
        reason, deck = required_reason(reason), seen.report.deck
        accepted = seen.accepted | {deck.illegal_key_of(finding): f"{reason} ({judge})"}
        with self._store.writing() as db:
            findings = judged(self._store.checker, _unchanged(db, seen), deck, accepted).findings
            if not any(own.ruled_illegal and own.entries == finding.entries for own in findings):
                raise Conflict("That finding is gone, or is no doubt about those lines. Look at the list again.")
            self._revise(db, seen, "ruling", judge, deck, accepted, reason, f"Ruled illegal: {finding.message}")

    def declare_protectors(self, seen: OpenList, protectors: str, judge: str, reason: str | None = None) -> None:
        """Say what the cards are kept in, as `Checker` takes it; "" clears that. It holds for all the player's lists.

        After the lock, changing a declaration needs a reason. Only another judge's declaration is a `Conflict`.
        """
        judge, protectors, checker = required(judge, "the judge's name"), protectors.strip(), self._store.checker
        declared = checker.with_protectors(protectors).conditions.protectors
        with self._store.writing() as db:
            stored = find_list(db, seen.stored.number)
            if Counter(declared) == Counter(checker.with_protectors(stored.protectors).conditions.protectors):
                return
            if stored.protectors != seen.stored.protectors:
                now_declared = declarations.in_words(stored.protectors)
                raise Conflict(f"Another judge changed the protectors first, so yours were not saved: {now_declared}.")
            if stored.protectors:
                require_reason_if_locked(db, reason, "changing the declared protectors is an amendment")
            declarations.declare(db, self._store, stored, protectors if declared else "", judge, reason)

    def mark_seen(self, seen: OpenList, judge: str) -> None:
        """Take an illegal list out of the queue. It stays illegal, and comes back if its deck or findings change."""
        judge, checker = required(judge, "the judge's name"), self._store.checker
        with self._store.writing() as db:
            stored = _unchanged(db, seen)
            report = judged(checker, stored, seen.report.deck, seen.accepted)
            if report.findings != seen.report.findings or stored.status == "reading":
                raise Conflict("This list has just changed. Look at it again.")
            if report.verdict is not Verdict.ILLEGAL:
                raise EventError("Only an illegal list can be marked as seen.")
            save_result(db, stored, report)  # the stored result may be from an older catalogue
            query = "UPDATE lists SET seen_by = ? WHERE number = ? AND seen_by IS NULL"
            if db.execute(query, [judge, stored.number]).rowcount:
                log_action(db, judge, "Marked the list as seen. It stays illegal.", stored.number)

    def can_undo(self, number: int) -> bool:
        """Whether a judge's change has been made, and not taken back, since the list was last read."""
        with self._store.reading() as db:
            return _can_undo(standing_revisions(db, number))

    def undo(self, seen: OpenList, judge: str, reason: str | None = None) -> None:
        """Take back the latest change that still stands. The history keeps both.

        After the lock that needs a reason, unless `judge` corrected the reading or accepted the doubt since the lock.
        """
        checker = self._store.checker
        with self._store.writing() as db:
            stored = _unchanged(db, seen)
            standing = standing_revisions(db, stored.number)
            if not _can_undo(standing):
                raise EventError("There is nothing to undo since the list was last read.")
            *_, earlier, latest = standing
            deck, accepted = load_revision(db, stored.number, earlier["revision"], checker.names)
            if not locking.is_own_settling(db, latest, judge, seen.report, judged(checker, stored, deck, accepted)):
                require_reason_if_locked(db, reason, "taking this back is an amendment")
            summary = f"Took back revision {latest['revision']}."
            self._revise(db, seen, "undo", judge, deck, accepted, reason, summary)

    def attach(self, seen: StoredList, player: int | None, judge: str, reason: str | None = None) -> None:
        """Give the list to a player, or with None to nobody. Here `seen` is a `StoredList`, as from `get`.

        Giving it to the player who has it confirms that it is theirs, whomever it names.
        """
        judge = required(judge, "the judge's name")
        with self._store.writing() as db:
            if (stored := find_list(db, seen.number)).player not in (seen.player, player):
                raise Conflict(f"Another judge has just given this list to {stored.player_name or 'nobody'}.")
            row = None if player is None else find_player(db, player)
            if stored.player not in (None, player):
                require_reason_if_locked(db, reason)
            db.execute("UPDATE lists SET player = ?, names_another = 0 WHERE number = ?", [player, seen.number])
            choose_counting_list(db, stored.player)
            choose_counting_list(db, player)
            if row and row["list"] not in (None, find_player(db, row["number"])["list"]):
                require_reason_if_locked(db, reason, "replacing the list that counts is an amendment")
            name = (row["name"] or row["player_id"]) if row else "nobody"
            did = "Confirmed that the list belongs to" if row and stored.player == player else "Gave the list to"
            log_action(db, judge, f"{did} {name}.", seen.number, reason)

    def make_count(self, number: int, judge: str, reason: str | None = None) -> None:
        """Make an earlier, late, held or withdrawn list the one that counts."""
        with self._store.reading() as db:
            change = f"late = 0, held = 0, withdrawn = 0, rank = {rank_of_hand_in(db)}"
        self._mark(number, change, judge, "Made this the list that counts.", reason, amends=True)

    def withdraw(self, number: int, judge: str, reason: str | None = None) -> None:
        """Stop a list from counting. It stays in the file."""
        stored = self.get(number)
        amends = stored.counts and stored.player is not None
        self._mark(number, "withdrawn = 1", judge, "Withdrew the list.", reason, amends)

    def lock(self, judge: str, locked: bool = True) -> None:
        """Lock the lists, or unlock them. A list that comes after the lock is late, and needs `make_count`."""
        with self._store.writing() as db:
            locking.set_lock(db, required(judge, "the judge's name"), locked)

    def locks(self) -> list[Change]:
        """Who locked and unlocked the lists, and when, the oldest first."""
        with self._store.reading() as db:
            return locking.locks(db)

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
        """Store `deck` as the list's next revision, and judge it. `kind` is as in schema.sql, or "ruling"."""
        judge, checker = required(judge, "the judge's name"), self._store.checker
        stored = _unchanged(db, seen)
        blob = to_blob(deck, [document.data for document in originals(db, stored.number)], checker.names)
        summary = summary or differences.describe_changes(seen.report.deck, deck, checker.format.game)
        add_revision(db, stored, kind, judge, summary, blob, accepted, reason)
        judge_again(db, checker, stored, deck, accepted)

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


def _why_no_deck(db: Connection, stored: StoredList) -> str:
    row = db.execute("SELECT result FROM results WHERE list = ?", [stored.number]).fetchone()
    if stored.status == "reading" or not row:
        return f"List {stored.number} is still to be read."
    return f"List {stored.number}, from {stored.origin}, could not be read: {unpacked(row[0])['message']}"


def _why_not_illegal(finding: Finding, report: Report) -> str:
    if finding.level is not Level.REVIEW:
        return "Only a finding that is in review can be ruled illegal."
    if len(each_line(finding, report.deck)) > 1:
        return "That finding names several cards. Rule on one line at a time."
    return "That finding rests on how the list was read. Settle the lines that are in doubt first."


def _unchanged(db: Connection, seen: OpenList) -> StoredList:
    """The list's record as it is now. Raises `Conflict` if its deck is no longer the one that was shown."""
    stored = find_list(db, seen.stored.number)
    if stored.revision != seen.stored.revision:
        query = "SELECT judge FROM revisions WHERE list = ? AND revision = ?"
        other = db.execute(query, [stored.number, stored.revision]).fetchone()[0] or "A re-check"
        raise Conflict(f"{other} changed this list first, so your change was not saved. Look at it again.")
    return stored


def _can_undo(standing: list[Row]) -> bool:
    return len(standing) > 1 and standing[-1]["kind"] != "recheck"
