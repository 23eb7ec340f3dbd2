"""Penalties that judges enter, and the publisher's Penalty Summary. No finding ever becomes a penalty by itself."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from sqlite3 import Row

from checker.errors import EventError
from checker.event.records import DeckCheck, Penalty
from checker.event.storage import actions
from checker.event.storage.database import Connection, now
from checker.event.storage.guards import required
from checker.event.storage.queries import bounded, find_player, log_action, read_details
from checker.event.storage.store import Store
from checker.games.support import PenaltyForm, first_penalty_form
from checker.model import Finding, Level
from checker.output.table_files import CSV_ENCODING, csv_text


def count_unexported(db: Connection, form: PenaltyForm) -> int:
    """No export takes a penalty that the summary leaves out, so that one is not counted."""
    rows = db.execute("SELECT penalty FROM penalties WHERE exported_at IS NULL")
    return sum(penalty not in form.unreported for (penalty,) in rows)


class Penalties:
    """`event.penalties`. See `Event` for the arguments `player` and `judge`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def form(self) -> PenaltyForm:
        """The categories, severities and penalties that `add` takes, which depend on the event's date."""
        return self._store.checker.support.penalty_form_on(self._store.checker.date)

    def suggest(self, check: DeckCheck, findings: Iterable[Finding] = ()) -> Penalty:
        """The penalty to offer after a failed check, with no `judge_id`. Nothing is entered.

        Severity and penalty are the gravest that the check's `findings` suggest, and are "" if they suggest none.
        """
        form, findings = self.form, list(findings)
        has_sure_fault = any(own.level is Level.ILLEGAL for own in findings)
        graded = [
            (own.severity or "", own.penalty or "")
            for own in findings
            if own.level is not Level.NOTE
            and own.severity in form.severities
            and own.penalty in form.penalties
            # What is only in doubt must not make a sure fault's penalty graver.
            and (own.level is Level.ILLEGAL or not has_sure_fault)
        ]
        severity, penalty = max(graded, key=lambda own: form.penalties.index(own[1]), default=("", ""))
        where = f" at table {check.table_number}" if check.table_number else ""
        doubts = {own.message for own in findings if has_sure_fault and own.level is Level.REVIEW}
        faults = [message for message in check.findings if message not in doubts]
        notes = " ".join(" ".join([f"Failed a deck check{where}.", *faults, check.notes]).split())
        return Penalty(check.player, check.round or 0, "", form.usual_category, severity, penalty, notes)

    def add(self, penalty: Penalty, *, action: str | None = None) -> int:
        """Enter a penalty, and give its number. A repeat of the same `action`, an id, gives the first one's.

        Its category, severity and penalty must be among those of `form`, in any letter case. Where the form has
        `any_category`, another category is kept as it is written. Where it is `by_name`, `judge_id` is the judge's
        name, and the category and the severity are "".
        """
        if not 0 <= penalty.round < 1000:
            raise EventError("Give the round. 0 stands for before the first.")
        form = self.form
        judge = required(penalty.judge_id, "the judge's name" if form.by_name else "the judge's Player ID")
        if not form.severities and (penalty.category or penalty.severity):
            form = self._first_form
            penalty = replace(penalty, category=penalty.category or form.usual_category)
        category = _category(penalty.category, form) if form.categories else ""
        severity = _one_of(penalty.severity, form.severities, "severity") if form.severities else ""
        given = _one_of(penalty.penalty, form.penalties, "penalty")
        values = [penalty.player, now(), penalty.round, judge, category, severity, given, penalty.notes.strip()]
        action = action and f"penalty {action}"
        with self._store.writing() as db:
            if (known := actions.result_of(db, action)) is not None:
                return known
            find_player(db, penalty.player)
            query = "INSERT INTO penalties VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)"
            number = db.execute(query, values).lastrowid or 0
            actions.note_done(db, action, number)
        return number

    def remove(self, number: int, judge: str) -> None:
        """Remove a penalty that was entered by mistake, by its `Penalty.number`. The event's log keeps it."""
        with self._store.writing() as db:
            row = db.execute("SELECT * FROM penalties WHERE number = ?", [bounded(number)]).fetchone()
            if not row:
                raise EventError(f"The event has no penalty {number}.")
            db.execute("DELETE FROM penalties WHERE number = ?", [number])
            summary = f"Removed the {row['penalty']} of player #{row['player']} in round {row['round']}."
            log_action(db, required(judge, "the judge's name"), summary)

    def entered(self, player: int | None = None) -> list[Penalty]:
        """The penalties of one player or of all, the oldest first."""
        with self._store.reading() as db:
            rows = db.execute("SELECT * FROM penalties WHERE ?1 IS NULL OR player = ?1 ORDER BY number", [player])
            return [Penalty(**dict(row)) for row in rows]

    def without_id(self) -> list[Penalty]:
        """The penalties of players who have no Player ID, if the summary identifies them by it."""
        if self._summary_form(self.entered()).by_name:
            return []
        query = """SELECT penalties.* FROM penalties JOIN players ON players.number = player
                   WHERE id_key IS NULL ORDER BY penalties.number"""
        unreported = self.form.unreported
        with self._store.reading() as db:
            return [Penalty(**dict(row)) for row in db.execute(query) if row["penalty"] not in unreported]

    def unexported(self) -> int:
        """How many penalties that belong in a Penalty Summary have not been in one yet."""
        form = self.form
        with self._store.reading() as db:
            return count_unexported(db, form)

    @contextmanager
    def summary(self) -> Iterator[bytes]:
        """Give the Penalty Summary as CSV. Its penalties count as exported if the block ends without an error.

        Where the form has no column for a name, that of a player with no ID begins the notes.
        """
        query = """SELECT penalties.*, name, player_id, id_key FROM penalties JOIN players ON players.number = player
                   ORDER BY round, penalties.number"""
        with self._store.reading() as db:
            tournament, rows = read_details(db).tournament_id, db.execute(query).fetchall()
        form = self._summary_form(self.entered())
        rows = [row for row in rows if row["penalty"] not in self.form.unreported]
        lines = [_line_by_name(row) if form.by_name else _line_by_id(row, tournament) for row in rows]
        yield csv_text([form.columns, *lines]).encode(CSV_ENCODING)
        with self._store.database.writing() as db:
            db.executemany("UPDATE penalties SET exported_at = ? WHERE number = ?", [(now(), row[0]) for row in rows])

    def _summary_form(self, entered: list[Penalty]) -> PenaltyForm:
        """Pokémon's form if every penalty has a severity: the first release asked for one in every game."""
        is_as_first = self.form.by_name and entered and all(own.severity for own in entered)
        return self._first_form if is_as_first else self.form

    @property
    def _first_form(self) -> PenaltyForm:
        return first_penalty_form(self._store.checker.date)


def _line_by_id(row: Row, tournament: str | None) -> list[object]:
    notes = row["notes"] if row["id_key"] else f"Player: {row['name']} (no Player ID). {row['notes']}".strip()
    columns = ("round", "judge_id", "player_id", "category", "severity", "penalty")
    return [tournament, *(row[column] for column in columns), notes]


def _line_by_name(row: Row) -> list[object]:
    notes = f"{row['notes']} ({row['category']}, {row['severity']})".strip() if row["severity"] else row["notes"]
    return [*(row[column] for column in ("round", "judge_id", "name", "player_id", "penalty")), notes]


def _category(text: str, form: PenaltyForm) -> str:
    if not form.any_category:
        return _one_of(text, form.categories, "category")
    written = required(text, "the category")
    return next((known for known in form.categories if known.lower() == written.lower()), written)


def _one_of(text: str, choices: Iterable[str], what: str) -> str:
    for choice in choices:
        if choice.lower() == text.strip().lower().replace("-", " "):
            return choice
    raise EventError(f"There is no {what} {text!r}. Choose from: {', '.join(choices)}.")
