"""An event's reading: stored readings, re-checks, bad lists, added pages and the background reader."""

import json
import sqlite3
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from multiprocessing import get_context

import pytest

import checker
import checker.event
from card_db.pokemon.update import update
from checker import Document
from checker.event import Event
from checker.pipeline import parallel
from checker.vision import worker
from tests.fake_ocr import FakeOcr, picture, until
from tests.helpers import DAY, deck_of, handwritten_with_doubts, zipped
from tests.test_visitors import pdf_of, photo_of


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)


@pytest.fixture
def ocr(monkeypatch, no_ocr_in_quick_tests):
    monkeypatch.setattr(worker, "run", (fake := FakeOcr()).run)
    yield fake
    fake.released.set()


def sql(event, query, *values):
    with closing(sqlite3.connect(event.path, timeout=60)) as db, db:
        return db.execute(query, values).fetchall()


def statuses(event):
    return [stored.status for stored in event.lists]


def typed(count):
    return [Document.from_text(f"Name: Player {at}\n{deck_of(60)}") for at in range(count)]


def test_a_recheck_reuses_a_compact_reading_which_gives_the_same_deck(event, replayed_photo, monkeypatch):
    photo = Document("list.jpg", replayed_photo(handwritten_with_doubts))
    fresh = event.checker.read(photo)
    event.add([photo])
    monkeypatch.setattr(worker, "run", lambda *_: pytest.fail("The picture was read again."))
    assert (event.recheck(), event.lists.get(1).revision) == ([], 1)
    ((key, blob),) = sql(event, "SELECT key, reading FROM readings")
    from checker.pipeline.packing import packed, unpacked

    assert event.checker.read(photo, readings={key: unpacked(blob)}) == fresh
    assert len(blob) < 100_000 and packed(unpacked(blob)) == blob


@pytest.mark.parametrize(
    "damage", ["reading = substr(reading, 1, length(reading) - 9)", "reading = 'text'", "reading = x''", "key = 'old'"]
)
def test_a_damaged_or_outdated_reading_is_made_again(event, ocr, damage):
    event.add([photo_of("Ash")])
    sound = sql(event, "SELECT * FROM readings")
    sql(event, f"UPDATE readings SET {damage}")
    assert (event.recheck(), event.recheck(), len(ocr.read)) == ([], [], 2)
    assert sql(event, "SELECT * FROM readings") == sound


def test_a_catalogue_update_needs_no_ocr(small_table, event, ocr, server):
    event.add([picture(f"{deck_of(59)}\n1 Test Whistle")])
    update(server.url)
    event.recheck()
    whistle = event.lists.result(1)["entries"][-1]
    assert (whistle["name"], whistle["sure"], event.lists.get(1).revision, len(ocr.read)) == (
        "Test Whistle",
        True,
        2,
        1,
    )


def cut_off_recheck(event):
    def cut(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        event.recheck(progress=cut)


def totals_of_a_recheck(event):
    totals = set()
    Event(event.path).recheck(progress=lambda done, total: totals.add(total))
    return totals


def test_a_recheck_that_was_cut_off_goes_on(event):
    event.add(typed(55))
    cut_off_recheck(event)
    (left,) = totals_of_a_recheck(event)
    assert 0 < left < 55
    assert (event.to_recheck(), totals_of_a_recheck(event)) == (0, {55})


def test_a_recheck_starts_again_after_another_update(small_table, event, server):
    event.add(typed(55))
    cut_off_recheck(event)
    update(server.url)
    assert totals_of_a_recheck(event) == {55}


def test_starting_a_recheck_only_marks_the_lists(event):
    event.add(typed(3))
    sql(event, "UPDATE lists SET status = 'review' WHERE number = 2")
    event.start_recheck()
    assert (event.to_recheck(), statuses(event)) == (3, ["legal", "review", "legal"])
    assert all(stored.to_recheck for stored in event.lists)
    assert ([stored.number for stored in event.continue_recheck()], event.to_recheck()) == ([2], 0)
    assert not any(stored.to_recheck for stored in event.lists)


@pytest.mark.slow
def test_lists_may_be_read_in_other_processes(event):
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        event.add(typed(2), executor=executor)
    assert statuses(event) == ["legal"] * 2


def test_an_event_that_holds_a_whole_zip_with_a_pdf_recovers(event):
    list(event.uploads.store(typed(2)))
    pdf = pdf_of(1, 1).data
    sql(event, "UPDATE originals SET data = ? WHERE list = 1", zipped({"a.txt": deck_of(56), "b.pdf": pdf}))
    event.uploads.read_waiting()
    assert (statuses(event), event.recheck()) == (["illegal", "legal"], [])
    assert event.lists.open(1).report.deck.pictures[0].data == pdf


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM originals WHERE list = 2",
        "UPDATE lists SET written_player = '{' WHERE number = 2",
        "UPDATE originals SET data = 'not bytes' WHERE list = 2",
        "INSERT INTO revisions VALUES (2, 1, 'read', '', '', '', NULL, x'', NULL, '{}')",
    ],
)
def test_a_list_that_cannot_be_loaded_or_saved_is_an_error_and_blocks_no_other(event, damage):
    list(event.uploads.store(typed(3)))
    sql(event, damage)
    event.uploads.read_waiting()
    assert statuses(event) == ["legal", "error", "legal"] and event.lists.result(2)["message"]


def test_a_list_with_a_damaged_deck_does_not_end_a_recheck(event):
    event.add(typed(3))
    sql(event, "UPDATE revisions SET deck = x'00' WHERE list = 2")
    assert [(stored.number, stored.status) for stored in event.recheck()] == [(2, "error")]
    assert "damaged" in event.lists.result(2)["message"] and event.to_recheck() == 0


def with_a_correction(event, make):
    """Half a list, in which a judge has made 3 Iono into 4."""
    event.add([make("4 Dreepy TWM 128\n3 Iono\n4 Arven\n20 Psychic Energy")])
    seen = event.lists.open(1)
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, 1, count=4), "Jo")


@pytest.mark.parametrize("first", [picture, Document.from_text])
@pytest.mark.parametrize("second", [picture, Document.from_text])
def test_an_added_page_is_read_and_the_corrections_stay(event, ocr, first, second):
    with_a_correction(event, first)
    event.uploads.add_page(1, second("Name: Ash\n28 Fire Energy"), "Jo")
    event.uploads.read_waiting()
    assert (event.recheck(), len(ocr.read)) == ([], [first, second].count(picture))
    seen = event.lists.open(1)
    assert [entry.count for entry in seen.report.entries] == [4, 4, 4, 20, 28]
    assert (seen.stored.status, seen.stored.player_name) == ("legal", "Ash")


def test_an_added_page_counts_even_where_the_old_deck_has_to_be_kept(event, ocr, monkeypatch):
    with_a_correction(event, picture)
    sql(event, "DELETE FROM readings")

    def shifted(*arguments):
        reading = ocr.run(*arguments)
        return reading.with_each_line(lambda line: replace(line, box=tuple((x + 5, y) for x, y in line.box)))

    monkeypatch.setattr(worker, "run", shifted)
    event.uploads.add_page(1, picture("28 Fire Energy"), "Jo")
    event.uploads.read_waiting()
    deck = event.lists.open(1).report.deck
    assert ([entry.count for entry in deck.entries], len(deck.pictures)) == ([4, 4, 4, 20, 28], 2)


def test_a_page_that_is_added_during_the_reading_is_not_missed(event, ocr):
    ocr.hook = lambda first: first == "Name: Ash" and event.uploads.add_page(1, picture("1 Crispin"), "Jo")
    event.add([photo_of("Ash")])
    assert (event.lists.open(1).report.total, ocr.read) == (61, ["Name: Ash", "1 Crispin"])


def test_a_change_to_a_list_does_not_make_it_forget_an_unread_page(event, ocr):
    event.add([photo_of("Ash")])
    event.uploads.add_page(1, picture("1 Crispin"), "Jo")
    with event._store.writing() as db:  # as whatever judges the old deck again does
        db.execute("UPDATE lists SET status = 'legal'")
    event.uploads.read_waiting()
    assert event.lists.open(1).report.total == 61


@pytest.mark.parametrize("page", ["damaged", ""])
def test_an_added_page_that_gives_nothing_is_a_question_until_a_judge_settles_it(event, ocr, page):
    event.add([photo_of("Ash")])
    event.uploads.add_page(1, picture(page), "Jo")
    event.uploads.read_waiting()
    assert (event.recheck(), statuses(event)) == ([], ["review"])
    assert "Added page 2" in json.dumps(event.lists.result(1)["findings"])
    seen = event.lists.open(1)
    event.lists.correct(seen, checker.dismiss(seen.report.deck, *seen.report.deck.questions), "Jo")
    assert (event.recheck(), statuses(event)) == ([], ["legal"])
    event.uploads.add_page(1, picture("1 Crispin"), "Jo")
    event.uploads.read_waiting()
    assert (statuses(event), event.lists.open(1).report.total) == (["illegal"], 61)


def test_a_page_that_fails_only_in_a_recheck_keeps_its_cards(event, ocr):
    event.uploads.store_as_one([Document.from_text(deck_of(59)), picture("1 Crispin")])
    event.uploads.read_waiting()
    sql(event, "DELETE FROM readings")
    ocr.hook = lambda _: 1 / 0
    assert (event.recheck(), event.lists.open(1).report.total) == ([], 60)


@contextmanager
def reading_in_background(event):
    reader = checker.event.BackgroundReader(event)
    try:
        yield reader
    finally:
        reader.stop()


def test_the_background_reads_what_waits_and_then_rechecks(event, ocr):
    event.add([photo_of("Old")])
    sql(event, "DELETE FROM readings")
    event.start_recheck()
    list(event.uploads.store([*typed(60), *(photo_of(at) for at in range(parallel.default_jobs() + 1))]))
    with reading_in_background(event) as reader:
        until(lambda: not event.to_recheck() and not event.uploads.waiting())
    assert (set(statuses(event)), reader.trouble, ocr.read.count("Name: Old")) == ({"legal"}, "", 2)


def test_a_hurried_list_is_rechecked_while_those_before_it_are_stuck(event, ocr, monkeypatch):
    monkeypatch.setattr("checker.event.reading.background.default_jobs", lambda: 2)
    event.add([*(photo_of(at) for at in range(4)), *typed(1)], jobs=1)
    sql(event, "DELETE FROM readings")
    ocr.hook = lambda _: ocr.released.wait()
    event.start_recheck()
    with reading_in_background(event) as reader:
        reader.hurry(5)
        until(lambda: not event.lists.get(5).to_recheck)
        assert event.to_recheck() == 4


@pytest.mark.parametrize("action", [None, "tap"])
def test_a_photo_from_the_desk_is_read_and_saved_while_an_import_is_stuck(event, ocr, action, monkeypatch):
    monkeypatch.setattr("checker.event.reading.background.default_jobs", lambda: 2)
    ocr.hook = lambda first: first == "Name: Desk" or ocr.released.wait()
    list(event.uploads.store([photo_of(at) for at in range(20)]))
    with reading_in_background(event) as reader:
        until(lambda: len(ocr.read) == 2)
        number = event.uploads.store_as_one([photo_of("Desk")], action=action).list
        if action:
            list(event.uploads.store([photo_of(at) for at in range(20, 40)]))
        reader.wake()
        until(lambda: event.lists.get(number).status == "legal")
    assert statuses(event).count("legal") == 1


def test_the_background_outlives_any_error_a_missing_file_and_a_purge(event, ocr, monkeypatch):
    ocr.hook = lambda first: ocr.released.wait()
    event.uploads.store_as_one([photo_of("Ash")])
    with reading_in_background(event) as reader:
        until(lambda: ocr.read)
        away = event.path.rename(event.path.with_name("away"))
        ocr.released.set()
        until(lambda: "no event file" in reader.trouble)
        other = Event.create(event.path, "veefriends")
        reader.wake()
        until(lambda: "another event" in reader.trouble)
        with monkeypatch.context() as patch:
            patch.setattr("checker.event.reading.saving.is_waiting_or_marked", lambda *_: 1 / 0)
            away.replace(other.path)
            reader.wake()
            until(lambda: "ZeroDivisionError" in reader.trouble)
        reader.wake()
        until(lambda: statuses(event) == ["legal"] and not reader.trouble)
        assert ocr.read == ["Name: Ash"]
        ocr.hook = lambda first: event.purge()
        event.uploads.store_as_one([photo_of("Misty")])
        reader.wake()
        until(lambda: event.details.purged_at and not reader._in_hand and not reader.trouble)
        assert sql(event, "SELECT * FROM readings") == []
        assert any(thread.name == "deckcheck reader" for thread in threading.enumerate())


def test_a_stopped_reader_leaves_its_lists_waiting_and_the_file_alone(event, ocr):
    ocr.hook = lambda first: ocr.released.wait()
    event.uploads.store_as_one([photo_of("Ash")])
    before = set(threading.enumerate())
    with reading_in_background(event):
        until(lambda: ocr.read)
    content = event.path.read_bytes()
    ocr.released.set()
    until(lambda: set(threading.enumerate()) <= before)
    assert (event.path.read_bytes(), statuses(event)) == (content, ["reading"])
