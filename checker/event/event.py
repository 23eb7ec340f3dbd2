"""`Event`, the way in to an event file and all its parts."""

import datetime
import os
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import IO

from card_db.files import sweep
from checker.api import Checker, as_date
from checker.event import purging, repeating, rule_changes
from checker.event.checks.deck_checks import DeckChecks
from checker.event.checks.penalties import Penalties
from checker.event.judging import locking
from checker.event.judging.lists import Lists
from checker.event.judging.rulings import Rulings
from checker.event.players.contacts import Contacts
from checker.event.players.roster import Roster
from checker.event.pools import pool_reading
from checker.event.pools.pools import Pools
from checker.event.readiness import Readiness, readiness
from checker.event.reading import added_pages, rechecks, saving
from checker.event.reading.reader import Progress, read_lists
from checker.event.records import Added, Change, Details, StoredList
from checker.event.rule_changes import RuleChange
from checker.event.storage import copies, database
from checker.event.storage.copies import Backup
from checker.event.storage.database import Connection, Database
from checker.event.storage.guards import required
from checker.event.storage.queries import insert_row, read_details
from checker.event.storage.store import Store
from checker.event.submissions.submissions import Submissions
from checker.event.tournament.tournament import Tournament
from checker.event.uploads.uploads import Uploads
from checker.intake.documents import Source
from checker.lists.people.previews import ColumnChoice
from checker.pipeline.format_files import FormatSource, detached


class Event:
    """Opens an event file. Any number of threads and processes may have it open.

    A refusal raises `EventError` and changes nothing. Here and in the parts, such as `roster` and `lists`,
    these arguments have one meaning:

    - `judge`: the name of whoever makes the change. It is recorded with it.
    - `player`: a roster number, as in `RosterEntry.number`. It is not the Player ID.
    - `columns`: which heading of a roster or a form has which role, as for `Checker.check_each`.
    - `jobs`: how many pictures to read at once, by default one a core. An `executor` gets all the work instead.
    - `progress`: called now and then with the number of lists done, and the number in all.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._store = Store(Database(self.path))
        self._store.before_change.append(locking.record_deadline)
        self.roster = Roster(self._store)
        self.uploads = Uploads(self._store)
        self.lists = Lists(self._store)
        self.deck_checks = DeckChecks(self._store)
        self.penalties = Penalties(self._store)
        self.rulings = Rulings(self._store)
        self.tournament = Tournament(self._store)
        self.pools = Pools(self._store)
        self.submissions = Submissions(self._store)
        self.contacts = Contacts(self._store)
        self._store.before_commit.append(added_pages.keep_waiting)  # last, since the other steps may judge a list
        self._id = self.details.id
        sweep(self.path.parent)

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        format: FormatSource,
        date: datetime.date | str | None = None,
        *,
        name: str | None = None,
        tournament_id: str | None = None,
        tier: str | None = None,
        zone: str | None = None,
        country: str | None = None,
        set: str | None = None,
    ) -> "Event":
        """Make a new event file and open it. An organiser's own format file is copied into it.

        `date` is today by default, and `name` is the file's. `tournament_id` goes on the Penalty Summary. `tier`,
        `zone`, `country` and `set` are those of `Checker`. A prerelease must have its set.
        Look at `event.checker.catalogue_behind` while there is internet.
        """
        source = detached(format)
        details = Details(name or Path(path).stem, "", as_date(date), tournament_id or None, tier, zone, country)
        checker, own_id = rule_changes.validated(source, replace(details, card_set=set)), copies.new_id()
        details = replace(details, format=checker.format.id, id=own_id, first_id=own_id, card_set=checker.set)

        def fill(db: Connection) -> None:
            insert_row(db, "event", vars(details) | {"date": details.date.isoformat()})
            rule_changes.store_format(db, source)

        copies.create(Path(path), fill)
        return cls(path)

    @classmethod
    def restore(cls, path: str | os.PathLike[str], backup: Backup) -> "Event":
        """Make a new file at `path` from a `backup`: a `Document`, a path or an open binary file.

        It is refused if it is no event. The copy has a `details.id` of its own, and `details.copied_at`.
        """
        copies.restore(Path(path), backup)
        return cls(path)

    @property
    def details(self) -> Details:
        """The event's name, format, date and state, as they are now."""
        return self._store.details

    @property
    def checker(self) -> Checker:
        """The checker that the lists are judged by, with today's catalogue."""
        return self._store.checker

    def rename(self, name: str, tournament_id: str | None) -> None:
        """Set the event's name and its tournament ID. None or "" clears the ID."""
        values = [required(name, "the event's name"), (tournament_id or "").strip() or None]
        with self._store.writing() as db:
            db.execute("UPDATE event SET name = ?, tournament_id = ?", values)

    def readiness(self) -> Readiness:
        """Whether the event can start, and who or what stands in the way."""
        return readiness(self._store, self.roster)

    def repeat(
        self,
        path: str | os.PathLike[str],
        date: datetime.date | str | None = None,
        *,
        name: str | None = None,
        judge: str = "",
    ) -> "Event":
        """Make a new event file with this one's format, set, place and roster, and open it.

        By default its `date` is a week later, and its `name` is the same. An existing file is never replaced.
        """
        repeating.repeat(self._store, Path(path), as_date(date) if date else None, name, judge)
        return Event(path)

    def change(
        self,
        judge: str,
        *,
        format: FormatSource | None = None,
        date: datetime.date | str | None = None,
        set: str | None = None,
        tier: str | None = None,
        zone: str | None = None,
        country: str | None = None,
        reason: str | None = None,
        recheck: bool = True,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> RuleChange:
        """Change what the lists are judged by, and re-check them all. After the lock that needs a `reason`.

        The keywords are those of `create`. None leaves one as it is, and "" clears a set, tier, zone or country.
        Corrections stay, and so does an acceptance whose finding is the same word for word. Each list has the status
        "reading" until its turn. With `recheck` false, that is left to `continue_recheck` or a `BackgroundReader`.
        """
        texts = {"card_set": set, "tier": tier, "zone": zone, "country": country}
        given: dict[str, object] = {name: text.strip() or None for name, text in texts.items() if text is not None}
        given |= {} if date is None else {"date": as_date(date)}
        source, judge = None if format is None else detached(format), required(judge, "the judge's name")
        before = self.lists.statuses()
        done = rule_changes.change(self._store, source, given, judge, reason)
        if not recheck:
            return done
        self.continue_recheck(jobs, progress=progress)
        return replace(done, changed=tuple(self.lists.changed_since(before)))

    def changes(self) -> list[Change]:
        """Who changed the format, the date or what goes with them, and when, the oldest first."""
        with self._store.reading() as db:
            return rule_changes.history(db)

    def add(
        self,
        sources: Iterable[Source],
        judge: str = "",
        *,
        player: int | None = None,
        columns: ColumnChoice | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> list[Added]:
        """Store every list in `sources`, then read all that wait. After a crash, the same call goes on where it ended.

        With `player`, the lists are that player's. Otherwise each goes to the player that it names, if that is sure.
        """
        added = list(self.uploads.store(sources, judge, player, columns=columns))
        ours = {upload.list for upload in added}
        # Ours come first, since another writer is probably reading the rest.
        self.uploads.read_waiting(sorted(self.uploads.waiting(), key=lambda n: n not in ours), jobs, executor, progress)
        return added

    def recheck(
        self, jobs: int | None = None, executor: Executor | None = None, progress: Progress | None = None
    ) -> list[StoredList]:
        """Read and judge every list with today's catalogue, keeping corrections. Gives those whose status changed.

        Pictures are not put through OCR again. A re-check that was cut off goes on with the lists that it had not
        reached, unless the catalogue has changed since.
        """
        if not self.details.purged_at:
            pool_reading.mark_all(self._store)
            rechecks.mark(self._store, unless_under_way=True)
        return self.continue_recheck(jobs, executor, progress)

    def start_recheck(self) -> None:
        """Mark every list for a re-check, which `continue_recheck` or a `BackgroundReader` then carries out."""
        pool_reading.mark_all(self._store)
        rechecks.mark(self._store)

    def to_recheck(self) -> int:
        """How many lists the re-check has still to reach."""
        return len(rechecks.marked(self._store))

    def continue_recheck(
        self, jobs: int | None = None, executor: Executor | None = None, progress: Progress | None = None
    ) -> list[StoredList]:
        """Re-check only the lists that are marked for it. Gives those whose status changed."""
        before = self.lists.statuses()
        numbers = rechecks.marked(self._store)
        read_lists(self._store, numbers, saving.is_waiting_or_marked, saving.save, jobs, executor, progress)
        return self.lists.changed_since(before)

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Copy the event to a new file, while others go on working. It needs as much room again beside the event."""
        copies.back_up(self._store.database, Path(path))

    def backup_file(self) -> AbstractContextManager[IO[bytes]]:
        """A backup as a binary file that is open at its start, and is gone after the `with` block."""
        return copies.backup_file(self._store.database)

    def purge(self, despite_penalties: bool = False) -> None:
        """Remove photos, texts, names, IDs, birth years, notes and penalties, for good.

        It is refused while any penalty has not been exported, unless `despite_penalties` is set.
        """
        purging.purge(self._store, despite_penalties)
        sweep(self._store.database.path.parent)


def details_of(path: str | os.PathLike[str]) -> Details:
    """An event's details, without the check of the whole file that opening it makes. Raises `EventError`.

    The file is not migrated, so `id` is empty for one that only an earlier release has opened.
    """
    with database.connected(Path(path)) as db:
        database.version_of(db, Path(path).name)
        return read_details(db)
