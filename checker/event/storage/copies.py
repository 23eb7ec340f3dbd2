"""New event files, backups and restored copies. Each is built as a scratch file, of which a kill leaves nothing."""

import io
import os
import secrets
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from card_db.files import copy_whole, scratch_path
from checker.errors import EventError
from checker.event.storage import database, snapshots
from checker.event.storage.database import Connection, Database
from checker.event.storage.queries import read_details
from checker.intake.documents import Document

Backup = Document | str | os.PathLike[str] | IO[bytes]


def create(path: Path, fill: Callable[[Connection], None]) -> None:
    """Make a new event file, in which `fill` writes the first rows."""
    with _new_file(path, path.parent) as (db, _):
        database.set_up(db)
        fill(db)


def back_up(event: Database, path: Path) -> None:
    """Carry out `Event.backup`. The copy is made beside the event, so that a slow disk at `path` holds up nobody."""
    with _new_file(path, _writable_or(event.path.parent, path.parent)) as (db, _):
        snapshots.copy(event, db)


@contextmanager
def backup_file(event: Database) -> Iterator[IO[bytes]]:
    """Carry out `Event.backup_file`. The folder for temporary files comes second, since it may be held in memory."""
    with ExitStack() as stack:
        with _write_errors("the backup"):
            db, file = stack.enter_context(_scratch(_writable_or(event.path.parent, Path(tempfile.gettempdir()))))
            snapshots.copy(event, db)
        db.close()
        yield file


def restore(path: Path, backup: Backup) -> None:
    """Carry out `Event.restore`."""
    name = backup if isinstance(backup, str | os.PathLike) else getattr(backup, "name", None)
    name = Path(name).name if isinstance(name, str | os.PathLike) else "The backup"
    with _new_file(path, path.parent) as (db, file), database.explaining(name):
        if isinstance(backup, str | os.PathLike):
            # Through SQLite, since the file may be in use or have a journal beside it.
            with database.connected(database.existing(Path(backup))) as source:
                database.version_of(source, name)
                source.backup(db)
        else:
            shutil.copyfileobj(io.BytesIO(backup.data) if isinstance(backup, Document) else backup, file)
            file.flush()
        database.check_whole(db, name)
        database.migrate(db, name)
        read_details(db)  # raises if there are none
        db.execute("UPDATE event SET id = ?, copied_at = ?", [new_id(), database.now()])


def new_id() -> str:
    """An id that tells one event file from every other."""
    return secrets.token_hex(8)


@contextmanager
def _new_file(path: Path, folder: Path) -> Iterator[tuple[Connection, IO[bytes]]]:
    """A scratch database in `folder`, which becomes `path` when the block ends. An existing file is never replaced."""
    if os.path.lexists(path):
        raise EventError(f"{path} exists. Give another name.")
    with _write_errors(str(path)):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _scratch(folder) as (db, file):
            yield db, file
            db.close()
            file.seek(0)
            copy_whole(file, path)


@contextmanager
def _scratch(folder: Path) -> Iterator[tuple[Connection, IO[bytes]]]:
    """An empty database, and its file. Each statement outside a transaction is committed."""
    with (
        scratch_path(folder) as path,
        path.open("w+b") as file,
        closing(sqlite3.connect(path.absolute(), timeout=database.BUSY_SECONDS, isolation_level=None, uri=True)) as db,
    ):
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA main.journal_mode = MEMORY")
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA secure_delete = ON")
        if sys.platform == "linux":  # elsewhere an open database must keep its name, and is swept up after a kill
            shutil.rmtree(path.parent, ignore_errors=True)
        yield db, file


def _writable_or(folder: Path, other: Path) -> Path:
    return folder if os.access(folder, os.W_OK) else other


@contextmanager
def _write_errors(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise EventError(f"Could not write {what}: {getattr(error, 'strerror', None) or error}.") from error
