"""Stored event files of each format version, with what versions 2 to 4 added."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from checker import Player
from checker.event import DeckCheck, Event, ReasonNeeded, results
from checker.event.storage.database import format_version
from tests import full_event
from tests.helpers import DATA
from tests.test_event import everything_in

CODE = "SQRQ-YYZ6-DKZD"  # of list 1 in the file of version 4


def stored(version, folder):
    return shutil.copy(DATA / f"event-v{version}.sqlite", folder)


def layout(path):
    with closing(sqlite3.connect(path)) as db:
        tables = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: db.execute(f"PRAGMA table_info({table})").fetchall() for table in tables}


def filled(event):
    with closing(sqlite3.connect(event.path)) as db:
        return {table for table in layout(event.path) if db.execute(f"SELECT 1 FROM {table}").fetchone()}


def test_an_event_of_format_version_2_opens_whole(tmp_path):
    event = Event(stored(2, tmp_path))
    details, lists, checks = event.details, event.lists, event.deck_checks
    assert (details.name, details.locked_by, len(details.id)) == ("Example Cup", "Judge A", 16) and details.copied_at
    assert [(str(entry.player), entry.list_status, entry.status) for entry in event.roster.search()] == [
        ("Player Five 1000005", "missing", "missing"),
        ("Player One 1000001", "legal", "illegal"),
        ("Player Three", "legal", "legal"),
        ("Player Two 1000002", "illegal", "illegal"),
    ]
    photo, typed = lists.open(1), lists.open(2)
    assert photo.report.deck.pictures and photo.report.entries[0].line.box and event.uploads.list_of("photo-1") == 1
    assert [(entry.count, entry.name, entry.corrected) for entry in typed.report.entries] == [
        (3, "Example Knight", False),
        (7, "Example Field", True),
    ]
    assert (typed.stored.protectors, typed.stored.seen_by) == ("slabs:PSA=9,slabs:CGC=1", "Judge B")
    assert (typed.report.verdict, list(typed.accepted.values())) == ("illegal", ["House exception (Judge A)"])
    assert [(own.number, own.names_another, own.late) for own in lists.queue()] == [(5, False, True), (3, True, False)]
    assert [item["verdict"] for item in results(event)] == ["illegal", "illegal", "legal", "legal", "error"]
    assert [(check.number, check.findings) for check in checks.done()] == [(2, ("One card is missing.",))]
    assert [change.summary.split()[0] for change in checks.history()] == ["Corrected", "Removed"]
    assert checks.record(DeckCheck(1, "Judge A", "legal"), action="check-1") == 1
    assert [penalty.player for penalty in event.penalties.without_id()] == [3]
    assert event.roster.removed() == {4: Player("Player Four", "1000004")}
    event.roster.restore(4)
    assert (lists.get(4).player, sorted(checks.picked())) == (4, [2, 3, 4, 5])
    with pytest.raises(ReasonNeeded):
        lists.undo(typed, "Judge A")


def test_an_event_of_format_version_3_has_its_set(tmp_path):
    event = Event(stored(3, tmp_path))
    assert (event.details.format, event.details.card_set, event.checker.set) == ("pokemon-prerelease", "JTG", "JTG")
    assert [event.lists.open(number).report.verdict for number in (1, 2)] == ["legal", "illegal"]
    assert [Event(stored(version, tmp_path)).details.card_set for version in (1, 2)] == [None, None]


def test_an_event_of_format_version_4_opens_whole(tmp_path):
    event = Event(stored(4, tmp_path))
    assert event.details.submissions_open and event.details.deadline.startswith("2099-01-01")
    assert [(own.status, own.held) for own in event.lists] == [
        ("illegal", False),
        ("legal", True),
        *[("legal", False)] * 2,
    ]
    assert [event.lists.open(own.number).report.verdict for own in event.lists] == [own.status for own in event.lists]
    receipt = event.submissions.receipt(CODE)
    assert (receipt.player.name, receipt.latest.list, receipt.latest.needs_judge) == ("Łukasz Żak", 1, True)
    assert [(own.subject, own.meaning) for own in event.rulings] == [("Zard", "Charizard ex OBF 125")]
    assert event.pools.get(1).deck.total == 6 and event.deck_checks.draws()[0].tables[0].players == (1, 3)
    assert [(entry.number, entry.dropped, entry.top_cut) for entry in event.roster.several([1, 5])] == [
        (1, False, True),
        (5, True, False),
    ]
    addresses = {player: own.addresses for player, own in event.contacts.of_players().items() if own.addresses}
    assert addresses == {2: ("zoe@example.org",), 6: ("kit@example.org",)}


def kept_of(old, today):
    """Today's value, without the fields that it has gained since the `old` one."""
    if isinstance(old, dict) and isinstance(today, dict):
        return {key: kept_of(old[key], today[key]) for key in old if key in today}
    if isinstance(old, list) and isinstance(today, list) and len(old) == len(today):
        return [kept_of(*pair) for pair in zip(old, today, strict=True)]
    return today


@pytest.mark.parametrize("path", sorted(DATA.glob("full-event-v*.sqlite")), ids=lambda path: path.stem)
def test_a_released_event_with_everything_in_it_says_what_it_said_then(path, tmp_path):
    then = json.loads(path.with_suffix(".json").read_bytes())
    today = full_event.described(Event(shutil.copy(path, tmp_path)), then.pop("code"))
    for part, value in then.items():
        assert kept_of(value, today[part]) == value, part


def test_todays_format_has_a_stored_event_that_fills_every_table(tmp_path):
    event = Event(shutil.copy(DATA / f"full-event-v{format_version()}.sqlite", tmp_path))
    assert filled(event) == layout(event.path).keys()
    assert layout(event.path) == layout(Event.create(tmp_path / "new.sqlite", "veefriends").path)


def test_a_purge_of_format_version_4_leaves_no_code_address_or_name(tmp_path):
    event = Event(stored(4, tmp_path))
    assert filled(event) | filled(Event(stored(2, tmp_path))) == layout(event.path).keys()
    digest = hashlib.sha256(CODE.replace("-", "").encode()).hexdigest()
    personal = [
        own.encode() for own in (digest, "ukasz", "renamed", "hara", "young", "800000", "example.org", "judge a")
    ]
    assert [text for text in personal if text not in everything_in(event.path)] == []
    event.purge()
    assert filled(event) == {"event", "players", "lists", "results", "entrants", "sqlite_sequence"}
    assert [text for text in personal if text in everything_in(event.path)] == []


def test_every_stored_file_ends_with_the_tables_of_a_new_one(tmp_path):
    new = layout(Event.create(tmp_path / "new.sqlite", "veefriends").path)
    assert [layout(Event(stored(version, tmp_path)).path) for version in (1, 2, 3, 4)] == [new] * 4


def test_a_purge_of_format_version_2_keeps_only_these_tables(tmp_path):
    event = Event(stored(2, tmp_path))
    event.purge(despite_penalties=True)
    assert filled(event) == {"event", "format_files", "players", "lists", "results", "deck_checks", "sqlite_sequence"}
    personal = [
        b"judge a",
        b"judge b",
        b"player one",
        b"player four",
        b"100000",
        b"2026-12-20",
        b"form.csv",
        b"is miss",
    ]
    assert [text for text in personal if text in everything_in(event.path)] == []


def test_format_version_1_is_migrated_with_its_lock(tmp_path):
    with closing(sqlite3.connect(path := stored(1, tmp_path))) as db, db:
        db.execute("INSERT INTO log SELECT locked_at, 'Judge B', NULL, 'Locked the lists.', NULL FROM event")
    event = Event(path)
    assert (event.details.locked_by, event.lists.locks()[0].judge) == ("Judge A", "Judge A")
    seen = event.lists.open(2)
    event.lists.undo(seen, "Judge A", "No exception after all")
    with pytest.raises(ReasonNeeded):  # the correction is from before the lock
        event.lists.undo(event.lists.open(2), "Judge A")
    event.deck_checks.record(DeckCheck(1, "Judge B", "illegal"), replaces=event.deck_checks.done()[0].number)
    assert event.roster.get(1).status == "illegal"
