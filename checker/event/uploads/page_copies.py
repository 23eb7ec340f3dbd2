"""Copy a list to take a page off it, or to add one after the lock. The stored list's history refers to its pages."""

from checker.event.players.list_owners import attach_if_sure
from checker.event.records import StoredList
from checker.event.storage.database import Connection, now
from checker.event.storage.queries import choose_counting_list, find_list, log_action
from checker.pipeline.items import fingerprint

_STATE = "(SELECT count(*) FROM originals WHERE list = number) AS files, revision, written_player, files_read"
_STEPS = """
    INSERT INTO originals SELECT :copy, name, data FROM originals WHERE list = :list ORDER BY rowid LIMIT :files;
    INSERT INTO readings SELECT :copy, key, reading FROM readings WHERE list = :list;
    INSERT INTO revisions SELECT :copy, revision, kind, at, judge, summary, reason, deck, as_read, accepted
        FROM revisions WHERE list = :list AND revision <= :revision;
    INSERT INTO added_pages SELECT :copy, files, revision, written_player, files_read
        FROM added_pages WHERE list = :list AND files < :files;
    INSERT INTO list_contacts SELECT :copy, addresses, surname FROM list_contacts WHERE list = :list;
    INSERT INTO declarations (list, protectors)
        SELECT :copy, protectors FROM lists WHERE number = :list AND protectors != ''
"""


def note_new_page(db: Connection, number: int) -> None:
    """Record how the list stands, just before it gets another page."""
    db.execute(f"INSERT INTO added_pages SELECT number, {_STATE} FROM lists WHERE number = ?", [number])


def has_added_page(db: Connection, number: int) -> bool:
    return bool(db.execute("SELECT 1 FROM added_pages WHERE list = ?", [number]).fetchone())


def take_last_page_off(db: Connection, stored: StoredList, judge: str, reason: str | None = None) -> int:
    """Withdraw the list for a copy of it as it stood before its last page. Gives the copy's number."""
    lists = db.execute("SELECT count(*) FROM lists").fetchone()[0]
    number = copy(db, stored, judge, fingerprint("with a page fewer", stored.number, lists), without_last_page=True)
    db.execute("UPDATE lists SET withdrawn = 1 WHERE number = ?", [stored.number])
    choose_counting_list(db, stored.player)
    log_action(db, judge, f"Took the last page off. List {number} is the list without it.", stored.number, reason)
    log_action(db, judge, f"This is list {stored.number} as it stood before its last page.", number, reason)
    return number


def copy(db: Connection, stored: StoredList, judge: str, digest: str, without_last_page: bool) -> int:
    """Store the list again with its corrections, to be read anew. Gives the copy's number."""
    query = f"SELECT {_STATE} FROM lists WHERE number = ?"
    if without_last_page:
        query = "SELECT * FROM added_pages WHERE list = ? ORDER BY files DESC"
    values = dict(db.execute(query, [stored.number]).fetchone()) | {"list": stored.number}
    values["copy"] = db.execute(
        """INSERT INTO lists (fingerprint, source, member, page, written_player, player, added_at, added_by, rank, late,
                              from_picture, revision, files_read, protectors, locked_revision, held)
           SELECT :digest, source, member, page, :written_player, player, :now, :judge, rank, late,
                  from_picture, :revision, :files_read, protectors, min(locked_revision, :revision), held
           FROM lists WHERE number = :list""",
        values | {"digest": digest, "now": now(), "judge": judge},
    ).lastrowid
    for step in _STEPS.split(";"):
        db.execute(step, values)
    if values["revision"] and stored.player:
        attach_if_sure(db, [find_list(db, values["copy"])])  # which looks whether it names another player
    return int(values["copy"])
