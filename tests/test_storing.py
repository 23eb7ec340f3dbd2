"""What becomes of a list that is handed in, handed in again, or given one more page."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest
from openpyxl import Workbook
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from checker import Document, InputError, Player
from checker.event import Event
from tests.helpers import DAY, deck_of, deckcheck, zipped

GOOD, BAD, SHORT = deck_of(60), deck_of(61), deck_of(59)
HEADINGS = ["Timestamp", "Name", "Deck list"]
ROWS = [["2025-04-20 09:15:07", "Ann Lee", BAD], ["2025-04-21 10:30:41", "Bo Day", BAD]]


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY)


def typed(text, name="Ann Lee"):
    return Document.from_text(f"Player: {name}\n{text}", "list.txt")


def counting(event, name="Ann Lee"):
    return event.roster.one(name).list


def hand_in(event, document, **options):
    added = event.uploads.store_as_one([document], "Jo", **options)
    event.uploads.read_waiting()
    return added


def as_csv(rows):
    csv.writer(buffer := io.StringIO()).writerows(rows)
    return Document.from_text(buffer.getvalue(), "form.csv")


def as_xlsx(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return Document("form.xlsx", buffer.getvalue())


def typed_pdf(text):
    canvas = Canvas(buffer := io.BytesIO())
    for at, line in enumerate(text.split("\n")):
        canvas.drawString(72, 720 - 20 * at, line)
    canvas.save()
    return buffer.getvalue()


def picture(shade):
    Image.new("L", (40, 30), shade).save(buffer := io.BytesIO(), "PNG")
    return Document("page.png", buffer.getvalue())


WAYS_IN = {"add": lambda event, document: event.add([document], "Jo")[0], "as one": hand_in}


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_list_that_is_handed_in_again_counts_again(event, way, withdrawn):
    first, _ = (WAYS_IN[way](event, typed(text)) for text in (GOOD, BAD))
    if withdrawn:
        event.lists.withdraw(first.list, "Jo")
    again = WAYS_IN[way](event, typed(GOOD))
    assert counting(event) == first.list == again.list
    assert (again.new, again.counts, len(list(event.lists))) == (False, True, 2)
    assert "counts again" in event.lists.history(first.list)[-1].summary


def test_the_order_holds_for_lists_that_are_not_read_yet(event):
    numbers = [event.uploads.store_as_one([typed(text)]).list for text in (GOOD, BAD, GOOD)]
    event.uploads.read_waiting()
    assert counting(event) == numbers[0]


def test_one_import_that_holds_the_first_list_again_ends_with_it(event):
    first, *_ = event.add([typed(GOOD), typed(BAD), typed(GOOD)])
    assert counting(event) == first.list


def test_after_the_lock_a_repeated_list_is_late(event):
    first, second = (hand_in(event, typed(text)) for text in (GOOD, BAD))
    event.lists.lock("Jo")
    again = [hand_in(event, typed(text)) for text in (GOOD, BAD)]
    assert [stored.late for stored in event.lists] == [True, False] and counting(event) == second.list
    assert [(added.list, added.counts) for added in again] == [(first.list, False), (second.list, True)]


@pytest.mark.parametrize("kind", ["folder", "zip", "files"])
def test_an_import_that_is_run_again_displaces_nothing_and_says_so(event, tmp_path, kind):
    (folder := tmp_path / "lists").mkdir()
    (folder / "ann.txt").write_bytes(typed(BAD).data)
    (tmp_path / "bo.txt").write_bytes(typed(GOOD, "Bo Day").data)
    (tmp_path / "lists.zip").write_bytes(zipped({"ann.txt": typed(BAD).data}))
    inputs = {"folder": [folder], "zip": [tmp_path / "lists.zip"], "files": [folder / "ann.txt", tmp_path / "bo.txt"]}
    event.add(inputs[kind])
    later = hand_in(event, typed(GOOD))
    done = deckcheck("event", "add", event.path, *inputs[kind])
    assert counting(event) == later.list and "List 1 was replaced by a later one, and does not count" in done.stderr
    assert not event.add(inputs[kind])[0].counts


def test_a_copied_deck_that_names_nobody_leaves_another_players_lists_alone(event):
    ann, paste = event.roster.add(Player("Ann Lee")), Document.from_text(GOOD)
    event.lists.attach(event.lists.get(hand_in(event, paste).list), ann, "Jo")
    later = hand_in(event, Document.from_text(BAD), player=ann)
    assert hand_in(event, paste).new and counting(event) == later.list


def test_a_list_that_was_moved_to_another_player_is_stored_anew_for_the_first(event):
    ann, bo = (event.roster.add(Player(name)) for name in ("Ann Lee", "Bo Day"))
    first = hand_in(event, Document.from_text(GOOD), player=ann)
    event.lists.attach(event.lists.get(first.list), bo, "Jo")
    again = hand_in(event, Document.from_text(GOOD), player=ann)
    assert (counting(event), counting(event, "Bo Day")) == (again.list, first.list)


LAYOUTS = {
    "one more column": lambda rows: as_csv([[*row, "yes" if at else "Paid"] for at, row in enumerate(rows)]),
    "an ID column": lambda rows: as_csv([[*row, f"400000{at}" if at else "Player ID"] for at, row in enumerate(rows)]),
    "a note": lambda rows: as_csv([[*row, "see you there" if at else "Comments"] for at, row in enumerate(rows)]),
    "reordered": lambda rows: as_csv([row[::-1] for row in rows]),
    "renamed": lambda rows: as_csv([["No", "Submitted at", "Full name", "Your deck"], *(["1", *r] for r in rows[1:])]),
    "xlsx with no seconds": lambda rows: as_xlsx([rows[0], *([row[0][:-3], *row[1:]] for row in rows[1:])]),
    "no time": lambda rows: as_csv([row[1:] for row in rows]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("by_the_release", [False, True])
def test_a_form_in_another_layout_is_not_stored_again(event, layout, by_the_release):
    event.add([as_csv([HEADINGS, *ROWS])])
    if by_the_release:  # it kept no time, and ranked by arrival
        with closing(sqlite3.connect(event.path)) as db, db:
            db.execute("UPDATE lists SET rank = number")
            if "sent" in [column[1] for column in db.execute("PRAGMA table_info(lists)")]:
                db.execute("UPDATE lists SET sent = NULL")
    later = hand_in(event, typed(GOOD))
    added = event.add([LAYOUTS[layout]([HEADINGS, *ROWS, ["2025-04-22 08:00:00", "Cy Orr", BAD]])])
    assert [upload.new for upload in added] == [False, False, True] and counting(event) == later.list
    assert [upload.counts for upload in added[:2]] == [False, True]


def test_a_list_in_several_columns_is_known_in_any_order(event):
    rows = [
        ["Name", "Pokémon", "Trainers", "Energy"],
        ["Ann Lee", "4 Dreepy TWM 128", "4 Iono\n4 Arven", "48 Fire Energy"],
    ]
    event.add([as_csv(rows)])
    assert not event.add([as_csv([row[::-1] for row in rows])])[0].new


def test_an_answer_that_was_really_sent_again_is_new(event):
    event.add([as_csv([HEADINGS, ROWS[0], ["2025-04-21 09:00:00", "Ann Lee", GOOD]])])
    (third,) = event.add([LAYOUTS["one more column"]([HEADINGS, ["2025-04-22 09:15:07", "Ann Lee", BAD]])])
    assert third.new and counting(event) == third.list


@pytest.mark.parametrize("locked", [False, True])
def test_a_note_in_a_new_column_is_not_lost(event, locked):
    event.add([as_csv([HEADINGS, [*ROWS[0][:2], GOOD]])])
    if locked:
        event.lists.lock("Jo")
    for _ in range(2):
        event.add([as_csv([[*HEADINGS, "Comments"], [*ROWS[0][:2], GOOD, "swap 1 Iono for 1 Crispin"]])])
    assert [stored.status for stored in event.lists] == ["legal" if locked else "review"]
    kept = str(event.lists.history(1)) if locked else event.lists.originals(1)[0].text()
    assert kept.count("swap 1 Iono") == 1


def test_a_repeated_action_changes_nothing(event):
    assert event.uploads.list_of("a1") is None
    first, second = hand_in(event, typed(GOOD), action="a1"), hand_in(event, typed(BAD), action="a2")
    again = hand_in(event, typed(GOOD), action="a1", replaces=second.list)
    assert (again.list, again.new, again.counts, counting(event)) == (first.list, False, False, second.list)
    assert event.uploads.list_of("a1") == first.list


@pytest.mark.parametrize("locked", [False, True])
def test_taking_it_again_withdraws_the_first_unless_it_is_locked_in(event, locked):
    ann = event.roster.add(Player("Ann Lee"))
    first = hand_in(event, Document.from_text(BAD), player=ann)
    if locked:
        event.lists.lock("Jo")
    second = hand_in(event, Document.from_text(SHORT), replaces=first.list)
    third = hand_in(event, Document.from_text(GOOD), replaces=second.list)
    assert hand_in(event, Document.from_text(GOOD), replaces=third.list).list == third.list
    assert [(stored.player, stored.withdrawn) for stored in event.lists] == [
        (ann, not locked),
        (ann, True),
        (ann, False),
    ]
    assert counting(event) == (first if locked else third).list


def test_a_photo_for_a_removed_player_is_kept(event):
    event.roster.remove(ann := event.roster.add(Player("Ann Lee")))
    added = event.uploads.store_as_one([picture(0)], "Jo", ann)
    assert event.lists.get(added.list).player is None and event.lists.originals(added.list) == (picture(0),)


def test_a_page_is_added_once_and_the_list_is_read_again(event):
    number, more = hand_in(event, typed(SHORT)).list, Document.from_text("1 Crispin")
    added = [event.uploads.add_page(number, more, "Jo", action=action) for action in ("p1", "p1", "p2")]
    assert [(own.list, own.new) for own in added] == [(number, True), (number, False), (number, False)]
    assert event.uploads.waiting() == [number] and event.uploads.list_of("p2") == number
    event.uploads.read_waiting()
    assert event.lists.get(number).status == "legal"
    assert [change.summary for change in event.lists.history(number)].count("Added a page.") == 1


def test_pages_after_the_lock_go_to_one_late_list(event):
    number = hand_in(event, typed(GOOD)).list
    event.lists.lock("Jo")
    added = [event.uploads.add_page(number, picture(shade), "Jo") for shade in (1, 2, 1)]
    assert [(own.list, own.new, own.counts) for own in added] == [(2, True, False), (2, True, False), (2, False, False)]
    assert (event.lists.get(number).status, counting(event), event.lists.get(2).late) == ("legal", number, True)
    assert [len(event.lists.originals(own)) for own in (number, 2)] == [1, 3]


def test_a_zip_that_holds_a_pdf_is_one_list(event, tmp_path):
    (path := tmp_path / "list.zip").write_bytes(zipped({"1.pdf": typed_pdf(SHORT), "2.txt": "1 Crispin"}))
    assert deckcheck("event", "add", event.path, path, "--one-list").returncode == 0
    assert [file.name for file in event.lists.originals(1)] == ["1.pdf", "2.txt"]
    assert event.lists.open(1).report.total == 60


def test_a_zip_that_was_stored_whole_is_mended_by_adding_it_again(event):
    whole = Document("list.zip", zipped({"1.pdf": typed_pdf(GOOD)}))
    event.uploads.store_as_one([whole])
    with closing(sqlite3.connect(event.path)) as db, db:
        db.execute("UPDATE originals SET data = ?", [whole.data])
    assert event.lists.get(hand_in(event, whole).list).status == "legal" and len(list(event.lists)) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("junk.bin", bytes(range(256)), "^junk.bin: "),
        ("empty.jpg", b"", "^empty.jpg: The file is empty"),
        ("a.zip", zipped({"ok.txt": GOOD, "old.rtf": r"{\rtf1 x}"}), "^a.zip: old.rtf: This is rich text"),
        ("b.zip", zipped({f"{at}.txt": "1 Iono" for at in range(201)}), "^b.zip: This is over the limit of 200 files"),
    ],
    ids=lambda value: value if isinstance(value, str) and "^" not in value else "",
)
def test_a_file_that_cannot_be_part_of_a_list_is_refused_by_name(event, name, content, message):
    with pytest.raises(InputError, match=message):
        event.uploads.store_as_one([typed(GOOD), Document(name, content)])
    assert list(event.lists) == []


def test_the_summary_does_not_count_unreadable_files_as_new(event, tmp_path):
    (folder := tmp_path / "lists").mkdir()
    for name, content in {"ann.txt": GOOD.encode(), "letter.txt": b"Dear all", "junk.bin": bytes(range(256))}.items():
        (folder / name).write_bytes(content)
    done = deckcheck("event", "add", event.path, folder)
    assert done.stdout == "3 lists: 2 error, 1 legal. 1 new, 0 there already, 2 not read.\n"
    assert "letter.txt: no deck list" in done.stderr and "junk.bin: " in done.stderr
