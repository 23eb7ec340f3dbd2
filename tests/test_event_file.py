"""The event file through kills, a full disk, several writers, damage and other versions."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import card_db
import checker
from checker import Conflict, Document, EventError
from checker.event import Event, results
from checker.event.storage import database
from tests.helpers import DATA, DAY, deck_of, deckcheck, deckcheck_process

LISTS = 400


@pytest.fixture
def path(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY).path


def folder_of_lists(folder, count=LISTS):
    folder.mkdir()
    for at in range(count):
        (folder / f"{at}.txt").write_text(f"Name: {folder.name} {at}\n{deck_of(60)}")
    return folder


def adding(path, folder, **options):
    command = [sys.executable, "-m", "checker", "event", "add", path, folder]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)


def ask(path, query):
    with closing(sqlite3.connect(path, timeout=60)) as db:
        return db.execute(query).fetchone()[0]


def assert_whole(path):
    assert (ask(path, "PRAGMA integrity_check"), ask(path, "SELECT count(*) FROM pragma_foreign_key_check")) == (
        "ok",
        0,
    )
    assert ask(path, "SELECT count(*) FROM lists") == ask(path, "SELECT count(*) FROM originals")
    assert ask(path, "SELECT count(*) FROM lists WHERE status != 'reading'") == ask(
        path, "SELECT count(*) FROM revisions"
    )


def assert_each_once(path, count=LISTS):
    assert_whole(path)
    found = list(results(Event(path)))
    assert (len(found), len({item["player"]["name"] for item in found})) == (count, count)
    assert {item["verdict"] for item in found} == {"legal"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_killed_import_leaves_a_whole_file_and_resumes(path, tmp_path, seed):
    folder, chance = folder_of_lists(tmp_path / "lists"), random.Random(seed)
    steps_done = "SELECT count(*) + total(status != 'reading') FROM lists"
    cut_short = 0
    for moment in sorted(chance.sample(range(1, 2 * LISTS - 100), 4)):
        with adding(path, folder) as process:
            while process.poll() is None and ask(path, steps_done) < moment:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
        Event(path)
        assert_whole(path)
        cut_short += ask(path, steps_done) < 2 * LISTS
    assert cut_short
    assert deckcheck("event", "add", path, folder).returncode == 0
    assert_each_once(path)


@pytest.mark.slow
def test_a_kill_in_the_middle_of_a_transaction_is_rolled_back(path):
    code = """if True:
        import os, sys, pathlib
        from checker.event.storage.database import Database
        with Database(pathlib.Path(sys.argv[1])).writing() as db:
            db.execute("UPDATE event SET name = 'half'")
            db.execute("INSERT INTO format_files VALUES ('large', zeroblob(20000000))")
            os._exit(9)"""
    size = path.stat().st_size
    subprocess.run([sys.executable, "-c", code, path], check=False)
    assert path.stat().st_size > size
    assert (Event(path).details.name, path.stat().st_size) == ("cup", size)


@pytest.mark.slow
@pytest.mark.parametrize("room", [20_000, 120_000, 500_000])
def test_a_full_disk_leaves_a_whole_file_and_resumes(path, tmp_path, room):
    resource = pytest.importorskip("resource", reason="needs a limit on file size, which Windows lacks")
    folder, limit = folder_of_lists(tmp_path / "lists"), path.stat().st_size + room
    done = deckcheck_process(
        "event", "add", path, folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert (done.returncode, "Free some space" in done.stderr) == (2, True)
    assert_whole(path)
    assert deckcheck("event", "add", path, folder).returncode == 0
    assert_each_once(path)


@pytest.mark.slow
def test_four_importers_at_once_lose_nothing(path, tmp_path):
    folders = [folder_of_lists(tmp_path / name, 100) for name in "abc"]
    assert [process.wait() for process in [adding(path, folder) for folder in (*folders, folders[0])]] == [0] * 4
    assert_each_once(path, 300)


def test_four_judges_at_once_lose_no_correction(path):
    number = Event(path).add([Document.from_text(deck_of(60))])[0].list

    def add_five_lines(judge):
        event, added = Event(path), 0
        while added < 5:
            seen = event.lists.open(number)
            try:
                event.lists.correct(seen, checker.add_entry(event.checker, seen.report.deck, "Fire Energy"), judge)
                added += 1
            except Conflict:
                continue

    with ThreadPoolExecutor(4) as judges:
        list(judges.map(add_five_lines, "ABCD"))
    assert Event(path).lists.open(number).report.total == 80


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {database.format_version() + 1}")


def another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE other (x)")


def scribbled(path):
    content = path.read_bytes()
    path.write_bytes(content[:20_480] + b"\xa5" * 4096 + content[24_576:])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "newer deckcheck"),
        (another_database, "no deckcheck event"),
        (scribbled, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text(deck_of(60) * 9), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(EventError, match=message):
        Event(path)
    assert (path.read_bytes(), list(path.parent.glob("cup*"))) == (before, [path])


def test_a_migration_is_all_or_nothing(path, monkeypatch):
    def add_a_column(db):
        db.execute("ALTER TABLE players ADD COLUMN club TEXT")

    steps = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*steps, add_a_column, lambda db: db.execute("no such statement")])
    before = path.read_bytes()
    with pytest.raises(EventError):
        Event(path)
    assert path.read_bytes() == before
    monkeypatch.setattr(database, "MIGRATIONS", [*steps, add_a_column])
    for file in (Event(path).path, Event.create(path.with_name("new"), "veefriends").path):
        assert (ask(file, "PRAGMA user_version"), ask(file, "SELECT count(club) FROM players")) == (len(steps) + 2, 0)


def test_a_path_may_hold_any_letter(tmp_path):
    assert Event.create(tmp_path / "Pokémon 100% #1 & co.sqlite", "veefriends").details.name == "Pokémon 100% #1 & co"


def test_a_catalogue_of_format_version_1_opens(home):
    (home / "catalogues").mkdir(parents=True)
    shutil.copy(DATA / "catalogue-v1.json.gz", home / "catalogues" / "example.json.gz")
    catalogue = card_db.load("example")
    knight = catalogue.prints(catalogue.lookup("Ritter")[0])[0]
    assert (len(catalogue), str(knight), knight.kind, knight.classes) == (3, "Example Knight EXA 1", "unit", ("hero",))


def test_an_event_of_format_version_1_opens_whole(tmp_path):
    event = Event(shutil.copy(DATA / "event-v1.sqlite", tmp_path))
    assert (event.details.name, event.details.tournament_id, bool(event.details.locked_at)) == (
        "Example Cup",
        "X-1",
        True,
    )
    assert [(str(entry.player), entry.player.birth_year, entry.status) for entry in event.roster.search()] == [
        ("Player One 1000001", 2012, "legal"),
        ("Player Three 1000003", None, "missing"),
        ("Player Two 1000002", 1999, "legal"),
    ]
    photo, typed = event.lists.open(1), event.lists.open(2)
    assert photo.report.deck.pictures[0].data.startswith(b"\x89PNG") and photo.report.entries[0].line.box
    assert [(entry.count, entry.name, entry.corrected) for entry in typed.report.entries] == [
        (3, "Example Knight", False),
        (7, "Example Field", True),
    ]
    assert typed.report.findings[0].accepted == "House exception (Judge A)"
    assert [change.kind for change in event.lists.history(2)] == ["read", "correction", "acceptance"]
    assert [(item["verdict"], item["counts"]) for item in results(event)] == [("legal", True)] * 2 + [("error", False)]
    assert (event.deck_checks.done()[0].proxy, event.deck_checks.draws()[0].seed) == ("Example Knight", "example")
    assert str(event.penalties.entered()[0]) == "Round 1: Warning (B, Minor), by judge 2000001."


@pytest.mark.slow
def test_a_recheck_changes_nothing_in_an_event_of_format_version_1(tmp_path):
    assert Event(shutil.copy(DATA / "event-v1.sqlite", tmp_path)).recheck() == []
