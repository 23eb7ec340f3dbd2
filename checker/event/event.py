"""`Event`, the way in to an event file and all its parts."""

import datetime
import os
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import IO

from card_db.files import sweep
from checker.api import Checker, as_date
from checker.errors import UsageError
from checker.event import added_pages, copies, database, locking, purging, rechecks, saving
from checker.event.contacts import Contacts
from checker.event.copies import Backup
from checker.event.database import Connection, Database
from checker.event.deck_checks import DeckChecks
from checker.event.lists import Lists
from checker.event.penalties import Penalties
from checker.event.pools import Pools
from checker.event.reading import Progress, read_lists
from checker.event.records import Added, Details, StoredList
from checker.event.roster import Roster
from checker.event.rulings import Rulings
from checker.event.store import Store, checker_for, read_details, required
from checker.event.submissions import Submissions
from checker.event.tournament import Tournament
from checker.event.uploads import Uploads
from checker.intake.documents import Source
from checker.lists.people_preview import ColumnChoice
from checker.pipeline.format_files import FormatSource, OwnFormat, detached
from checker.rules import FromSet


class Event:
    """Opens an event file. Any number of threads and processes may have it open.

    A refusal raises `EventError` and changes nothing. Here and in the parts (`roster`, `uploads`, `lists`,
    `deck_checks`, `penalties`), these arguments have one meaning:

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
        `zone`, `country` and `set` are those of `Checker`. A prerelease must have its set, which cannot be added later.
        Look at `event.checker.catalogue_behind` while there is internet.
        """
        source = detached(format)
        details = Details(name or Path(path).stem, "", as_date(date), tournament_id or None, tier, zone, country)
        checker, own_id = checker_for(source, replace(details, card_set=set)), copies.new_id()
        if (from_set := checker.format.rule(FromSet)) and from_set.needed and not from_set.sets:
            raise UsageError(f"{checker.format.name} needs the event's set. Give its code or its name.")
        details = replace(details, format=checker.format.id, id=own_id, first_id=own_id, card_set=checker.set)

        def fill(db: Connection) -> None:
            values = vars(details) | {"date": details.date.isoformat()}
            db.execute(f"INSERT INTO event ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)
            if isinstance(source, OwnFormat):
                files = [(PureWindowsPath(file.name).name, file.data) for file in source.files]
                db.executemany("INSERT INTO format_files VALUES (?, ?)", files)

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
            rechecks.mark(self._store, unless_under_way=True)
        return self.continue_recheck(jobs, executor, progress)

    def start_recheck(self) -> None:
        """Mark every list for a re-check, which `continue_recheck` or a `BackgroundReader` then carries out."""
        rechecks.mark(self._store)

    def to_recheck(self) -> int:
        """How many lists the re-check has still to reach."""
        return len(rechecks.marked(self._store))

    def continue_recheck(
        self, jobs: int | None = None, executor: Executor | None = None, progress: Progress | None = None
    ) -> list[StoredList]:
        """`recheck`, for only the lists that are marked."""
        before = {stored.number: stored.status for stored in self.lists}
        numbers = rechecks.marked(self._store)
        read_lists(self._store, numbers, saving.is_waiting_or_marked, saving.save, jobs, executor, progress)
        return [stored for stored in self.lists if before.get(stored.number, stored.status) != stored.status]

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
