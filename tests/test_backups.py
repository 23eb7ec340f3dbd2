"""Backups and restored copies: while others write, and after a kill."""

import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing

import pytest

import checker.event
from checker import Document, EventError
from checker.event import Event
from tests.fake_ocr import picture
from tests.helpers import DATA, DAY, deck_of


@pytest.fixture
def event(tmp_path):
    event = Event.create(tmp_path / "events" / "cup.sqlite", "pokemon-standard", DAY)
    event.add([Document.from_text(f"Name: Ash\n{deck_of(60)}")])
    return event


def add_photos(event, count, size=2**20):
    list(event.uploads.store(picture(f"{os.urandom(8).hex()}{' ' * size}") for _ in range(count)))


def content(path):
    """All that a file holds, with the numbers of its rows."""
    with closing(sqlite3.connect(path)) as db:
        schema = sorted(db.execute("SELECT type, name, sql FROM sqlite_master"))
        rows = {name: sorted(db.execute(f"SELECT rowid, * FROM {name}")) for kind, name, _ in schema if kind == "table"}
        facts = [db.execute(f"PRAGMA {name}").fetchall() for name in ("user_version", "application_id", "quick_check")]
    return schema, rows, facts


def files(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_backup_holds_all_that_the_event_does(tmp_path):
    event = Event(shutil.copy(DATA / "event-v1.sqlite", tmp_path))
    event.backup(tmp_path / "copy")
    with event.backup_file() as file:
        (tmp_path / "download").write_bytes(file.read())
    assert content(event.path) == content(tmp_path / "copy") == content(tmp_path / "download")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "download", "event-v1.sqlite"]


def between_transactions(monkeypatch, write):
    """Have `write` called before each transaction of a backup."""
    connect = sqlite3.connect

    def traced(path, *arguments, **options):
        db = connect(path, *arguments, **options)
        if "cup.sqlite" not in str(path):
            db.set_trace_callback(lambda statement: statement == "BEGIN" and write())
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)


def test_a_backup_lets_writes_in_and_ends_though_they_keep_coming(event, tmp_path, monkeypatch):
    add_photos(event, 12)
    with closing(sqlite3.connect(event.path)) as db, db:
        db.execute("INSERT INTO readings VALUES (1, '0', x'00')")
    writes = []

    def write():
        add_photos(event, 1, 100)
        with closing(sqlite3.connect(event.path, timeout=0)) as db, db:
            db.execute("DELETE FROM readings")
            db.execute("INSERT INTO readings VALUES (1, ?, x'00')", [len(writes)])
        writes.append(True)

    with monkeypatch.context() as patch:
        between_transactions(patch, write)
        event.backup(tmp_path / "copy")
    assert len(writes) > 4 and content(tmp_path / "copy") == content(event.path)


def test_a_purge_during_a_backup_leaves_no_copy(event, tmp_path, monkeypatch):
    steps = iter([lambda: None, lambda: None, event.purge])
    between_transactions(monkeypatch, lambda: next(steps, lambda: None)())
    with pytest.raises(EventError, match="purged"):
        event.backup(tmp_path / "copy")
    assert files(tmp_path) == ["cup.sqlite"]


def test_a_backup_and_a_restore_stream(event, tmp_path):
    add_photos(event, 1, 20 * 2**20)
    tracemalloc.start()
    try:
        with event.backup_file() as file:
            copy = Event.restore(tmp_path / "copy", file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5 * 2**20 and copy.lists.originals(2) == event.lists.originals(2)


@pytest.mark.parametrize("given", [Document.from_path, str, lambda path: io.BytesIO(path.read_bytes())])
def test_a_restored_copy_is_told_from_its_event(event, tmp_path, given):
    before = event.path.read_bytes()
    copy = Event.restore(tmp_path / "copy", given(event.path))
    assert copy.details.id not in ("", event.details.id) and copy.details.copied_at
    assert (list(copy.lists), event.path.read_bytes()) == (list(event.lists), before)
    old = shutil.copy(DATA / "event-v1.sqlite", tmp_path / "v1")
    assert Event.restore(tmp_path / "old", given(old)).lists.open(2).report.total == 10


@pytest.mark.parametrize("given", [Document.from_path, str])
@pytest.mark.parametrize("size", [0, 10, 30_000])
def test_what_is_no_event_is_not_restored(event, tmp_path, given, size):
    (path := tmp_path / "cut.sqlite").write_bytes(event.path.read_bytes()[:size])
    with pytest.raises(EventError, match=r"^cut\.sqlite is damaged"):
        Event.restore(tmp_path / "copy", given(path))
    assert files(tmp_path) == ["cup.sqlite", "cut.sqlite"]


def killed(event, tmp_path, call, prelude=""):
    """Run the call in a process that dies when the copy is complete but not yet in its place."""
    code = f"""if True:
        import os, sys
        from checker import Document
        from checker.event import Event
        {prelude}
        event, target = sys.argv[1:]
        os.fsync = lambda _: os._exit(9)
        {call}"""
    assert subprocess.run([sys.executable, "-c", code, event.path, tmp_path / "copy"], check=False).returncode == 9


@pytest.mark.skipif(sys.platform != "linux", reason="needs files with no name")
@pytest.mark.parametrize(
    "call",
    [
        "Event(event).backup(target)",
        "Event.restore(target, Document.from_path(event))",
        "Event.create(target, 'veefriends')",
        "with Event(event).backup_file(): os._exit(9)",
    ],
)
def test_a_kill_leaves_no_copy(event, tmp_path, call):
    killed(event, tmp_path, call)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["cup.sqlite", "events"]


def test_where_files_need_names_a_kill_leaves_a_visible_one_until_the_next_backup(event, tmp_path):
    killed(event, tmp_path, "Event(event).backup(target)", "vars(os).pop('O_TMPFILE', None)")
    assert len(list(tmp_path.glob("deckcheck-unfinished-*/new"))) == 1
    event.backup(tmp_path / "copy")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "events"]


def test_a_purge_sweeps_up_what_a_kill_left_but_nothing_else(event):
    from card_db.files import written_whole

    folder = event.path.parent
    with written_whole(folder / "other", replace=False) as partial, partial.open("w") as in_use:
        for name in (".partial-abcd1234/new", ".partial-12345678/notes"):
            (folder / name).parent.mkdir()
            shutil.copy(event.path, folder / name)
        event.purge()
        in_use.write("still being written")
    assert files(folder) == ["cup.sqlite", "notes", "other"]


def test_details_are_read_without_changing_the_file(event, tmp_path):
    old = shutil.copy(DATA / "event-v1.sqlite", tmp_path / "old")
    details = checker.event.details_of(old)
    assert (details.name, details.id, old.read_bytes()) == ("Example Cup", "", (DATA / "event-v1.sqlite").read_bytes())
    assert checker.event.details_of(event.path) == event.details
    old.write_text(deck_of(60))
    for path, message in ((old, "no deckcheck event"), (tmp_path / "gone", "no event file")):
        with pytest.raises(EventError, match=message):
            checker.event.details_of(path)


def test_an_old_file_that_cannot_be_written_is_explained(tmp_path, monkeypatch):
    connect = sqlite3.connect  # root may write any file, so SQLite is told that it may not
    monkeypatch.setattr(sqlite3, "connect", lambda path, *a, **k: connect(path.replace("=rw", "=ro"), *a, **k))
    with pytest.raises(EventError, match=r"earlier deckcheck.*may not be written"):
        Event(shutil.copy(DATA / "event-v1.sqlite", tmp_path))
