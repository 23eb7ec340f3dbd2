"""A consistent copy of an event, made while others write to it.

SQLite's own backup either keeps writers out until it ends, or starts again at each write. But nearly all of an event is
photos and their readings, and those rows are added or deleted, never changed. So they are copied first, a few in each
transaction. One last, short transaction brings them up to date and copies all the rest.
"""

import shutil
from collections import deque

from checker.errors import EventError
from checker.event.storage import database
from checker.event.storage.database import Connection, Database

# Each bulky table, with the column that names a row of a list, and the one that holds the bulk.
_BULKY = {"originals": ("name", "data"), "readings": ("key", "reading")}
_STEP_BYTES, _STEP_ROWS = 4 * 2**20, 200
_PASSES = 3  # each copies what came during the one before
_PURGED_AT = "SELECT purged_at FROM live.event"


def copy(event: Database, db: Connection) -> None:
    """Fill the empty database `db` with the event."""
    with database.explaining(event.path.name):
        db.execute("ATTACH ? AS live", [database.address(database.existing(event.path))])
        db.execute("BEGIN")
        before = _state(db)
        schema = db.execute("SELECT type, name, sql FROM live.sqlite_master WHERE sql NOT NULL").fetchall()
        tables = {name: sql for kind, name, sql in schema if kind == "table" and not name.startswith("sqlite_")}
        for sql in tables.values():
            db.execute(sql)
        db.execute("COMMIT")
        for table in [*_BULKY] * _PASSES:
            _copy_in_steps(db, table)
        db.execute("BEGIN")
        if _state(db) != before:
            raise EventError("The event was purged or upgraded while it was being copied. Back it up again.")
        for table in tables:
            if table in _BULKY:
                _catch_up(db, table)
            else:
                _copy_rows(db, table)
        db.execute("DELETE FROM main.sqlite_sequence")
        _copy_rows(db, "sqlite_sequence")
        db.execute("COMMIT")
        db.execute("DETACH live")
        for kind, _, sql in schema:
            if kind != "table":
                db.execute(sql)
        db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {before[0]}")


def _state(db: Connection) -> tuple[object, ...]:
    """What must not change during a copy."""
    return tuple(db.execute(query).fetchone()[0] for query in ("PRAGMA live.user_version", _PURGED_AT))


def _copy_in_steps(db: Connection, table: str) -> None:
    """Copy the rows that the table has gained, leaving those that come meanwhile."""
    done, last = (_last_row(db, f"{schema}.{table}") for schema in ("main", "live"))
    query = f"SELECT rowid FROM live.{table} WHERE rowid > ? AND rowid <= ? ORDER BY rowid LIMIT {_STEP_ROWS}"
    while done < last:
        db.execute("BEGIN")
        rows, size = deque(row for (row,) in db.execute(query, [done, last])), 0
        done = done if rows else last
        while rows and size < _STEP_BYTES:
            size += _copy_bulky_row(db, table, done := rows.popleft())
        db.execute("COMMIT")


def _last_row(db: Connection, table: str) -> int:
    return int(db.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchall()[0][0])


def _catch_up(db: Connection, table: str) -> None:
    name, bulk = _BULKY[table]
    copied, live = (
        set(map(tuple, db.execute(f"SELECT rowid, list, {name}, length({bulk}) FROM {schema}.{table}")))
        for schema in ("main", "live")
    )
    db.executemany(f"DELETE FROM main.{table} WHERE rowid = ?", [row[:1] for row in copied - live])
    for row in sorted(live - copied):
        _copy_bulky_row(db, table, row[0])


def _copy_bulky_row(db: Connection, table: str, row: int) -> int:
    """Copy a row without holding its bulk in memory, since a PDF may be huge. Gives the bulk's size."""
    name, bulk = _BULKY[table]
    with db.blobopen(table, bulk, row, readonly=True, name="live") as source:
        values = db.execute(f"SELECT rowid, list, {name} FROM live.{table} WHERE rowid = ?", [row]).fetchall()[0]
        insert = f"INSERT INTO main.{table} (rowid, list, {name}, {bulk}) VALUES (?, ?, ?, zeroblob(?))"
        db.execute(insert, [*values, len(source)])
        with db.blobopen(table, bulk, row) as target:
            shutil.copyfileobj(source, target)
        return len(source)


def _copy_rows(db: Connection, table: str) -> None:
    columns = ", ".join(["rowid", *(f'"{row["name"]}"' for row in db.execute(f'PRAGMA live.table_info("{table}")'))])
    db.execute(f'INSERT INTO main."{table}" ({columns}) SELECT {columns} FROM live."{table}"')
