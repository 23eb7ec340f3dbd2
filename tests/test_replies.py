"""E-mail addresses from rosters and forms, the replies, and the list of who is missing."""

import csv
import io
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress

import openpyxl
import pytest

from checker import Document, EventError, Player
from checker.event import Event, write_results
from checker.event.exports.missing import write_missing
from checker.event.exports.replies import player_replies, write_replies
from checker.lists.people.addresses import addresses_in
from tests.helpers import DATA, DAY, deck_of, deckcheck

GOOD, BAD = deck_of(60), deck_of(61)
HEADER = ("Timestamp", "Email Address", "Player name", "Player ID", "Deck list")
ANN = ("2025-04-20 10:00:00", "ann@example.org", "Ann Lee", "4000001", GOOD)
BOB = ("2025-04-20 11:00:00", "pat.o'neil+bob@example.co.uk", "Bob O'Neil", "4000002", BAD)


@pytest.fixture
def event(tmp_path):
    return Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY, name="Spring Cup")


def table(*rows, name="form.csv"):
    csv.writer(buffer := io.StringIO()).writerows(rows)
    return Document(name, buffer.getvalue().encode())


def addresses(event):
    known = event.contacts.of_players()
    return {e.player.name: ", ".join(known[e.number].addresses) for e in event.roster.search() if e.number in known}


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def run_sql(event, statement):
    with closing(sqlite3.connect(event.path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("cell", "found"),
    [
        (" Ann@Example.org. ", ["Ann@Example.org"]),
        ("o’neil@example.org", ["o'neil@example.org"]),
        ("Lee, Pat <pat@example.org>", ["pat@example.org"]),
        ("mailto:zoë@exämple.de", ["zoë@exämple.de"]),
        ("pat@example.org (mum), sam@example.org (dad)", ["pat@example.org", "sam@example.org"]),
        ("pat@example.org and sam@example.org", ["pat@example.org", "sam@example.org"]),
        ("pat@example.org sam@example.org", ["pat@example.org", "sam@example.org"]),
        ("ann lee@example.org", []),
        ("ann,lee@example.org", []),
        ("ann@example,org", []),
        ("ann@example", []),
        ("@ann", []),
        ("=1+1@example.org", []),
        ("ann@example.org\nBcc: all@example.org", []),
        ("anonymous", []),
    ],
)
def test_only_a_whole_address_is_taken(cell, found):
    assert list(addresses_in(cell)) == found


@pytest.mark.parametrize(
    "heading",
    [
        "Email",
        "E-Mail-Adresse",
        "Adresse e-mail",
        "Courriel",
        "Dirección de correo electrónico",
        "Endereço de e-mail",
        "メールアドレス",
        "Username",
        "Parent or guardian's e-mail",
        "Where can we reach you?",
    ],
)
def test_a_forms_column_of_addresses_is_known(event, heading):
    (added, _) = event.add([table((HEADER[0], heading, *HEADER[2:]), ANN, BOB)])
    assert added.preview.taken["email"] == (heading,)
    assert addresses(event) == {"Ann Lee": ANN[1], "Bob O'Neil": BOB[1]}


def test_microsoft_forms_with_anonymous_senders_and_a_parents_address(event):
    header = ("ID", "Start time", "Email", "Name", "Player name", "Parent's email", "Judge's email", "Deck list")
    rows = [
        ("1", "2025-04-20 10:00", "anonymous", "", "Ann Lee", "pat@example.org", "jo@example.org", GOOD),
        ("2", "2025-04-20 10:05", "bob@example.org", "Bob", "Bob Ray", "sam@example.org", "jo@example.org", GOOD),
        ("3", "2025-04-20 10:10", "anonym", "", "Cy Orr", "N/A", "jo@example.org", GOOD),
        ("4", "2025-04-20 10:15", "anonymous", "", "Di Fox", "di fox@example.org", "jo@example.org", GOOD),
    ]
    preview = event.add([table(header, *rows)])[0].preview
    assert addresses(event) == {"Ann Lee": "pat@example.org", "Bob Ray": "bob@example.org"}
    assert preview.notes == ("Taken without an e-mail address, since what is written is not one: row 5.",)


def test_choosing_the_column_or_adding_it_later_stores_no_list_twice(event):
    header, row = (*HEADER, "Other"), (*ANN, "write to pat@example.org please")
    event.add([table(*((own[0], *own[2:]) for own in (header, row)))])
    assert addresses(event) == {}
    for columns in ({"email": ""}, {"email": "Other"}, None):
        assert addresses(event) == {}
        assert [added.new for added in event.add([table(header, row)], columns=columns)] == [False]
    assert addresses(event) == {"Ann Lee": ANN[1]} and len(list(event.lists)) == 1


def test_no_address_is_in_the_results(event, tmp_path):
    (form := tmp_path / "form.csv").write_bytes(table(HEADER, ANN, BOB).data)
    event.add([form])
    checked = deckcheck("check", "--format", "pokemon-standard", "--date", DAY, "--json", form).stdout
    for output in (checked, write_results(event, "json").decode(), write_results(event, "csv").decode()):
        assert "Ann Lee" in output and "@example" not in output


def test_the_children_in_one_row_of_a_roster_share_its_address(event):
    header = ("Parent name", "Email", "Child 1 name", "Child 1 Player ID", "Child 2 name", "Child 2 Player ID")
    rows = [("Pat Lee", "pat@example.org", "Ann Lee", "4000001", "Bo Lee", "4000002")]
    event.roster.import_file(table(header, *rows, ("Sam Orr", "sam@example.org", "Cy Orr", "4000003", "", "")))
    assert addresses(event) == {"Ann Lee": "pat@example.org", "Bo Lee": "pat@example.org", "Cy Orr": "sam@example.org"}


def test_which_address_counts(event):
    roster = table(("Name", "Player ID", "E-mail"), ("Ann Lee", "4000001", "roster@example.org"))
    event.roster.import_file(roster)
    event.roster.import_file(table(("Name", "Player ID"), ("Ann Lee", "4000001")))
    event.roster.remove(1)
    assert addresses(event) == {}
    event.roster.restore(1)
    assert addresses(event) == {"Ann Lee": "roster@example.org"}
    event.add([table(HEADER, ("2025-04-21 10:00:00", "new@example.org", *ANN[2:]), ANN)])
    assert addresses(event) == {"Ann Lee": "new@example.org"}
    for address in ("judge@example.org", ""):
        event.contacts.set_address(1, address)
        event.roster.import_file(roster)
        assert addresses(event) == {"Ann Lee": address}
    with pytest.raises(EventError, match="not an e-mail address"):
        event.contacts.set_address(1, "ann at example.org")


def test_the_sender_of_a_late_or_withdrawn_list_hears_nothing_of_the_one_that_counts(event):
    event.add([Document.from_text(f"Name: Ann Lee\n{BAD}")])
    event.lists.lock("Jo")
    (late,) = event.add([table(HEADER, ANN)])
    (reply,) = player_replies(event)
    assert (reply.address, reply.status) == ("", "illegal")
    assert "after the lists were locked" in reply.body and "talk to a judge" in reply.body
    event.lists.withdraw(late.list, "Jo")
    assert [reply.address for reply in player_replies(event)] == [""]
    event.lists.make_count(late.list, "Jo", "It is hers")
    assert [(reply.address, reply.status) for reply in player_replies(event)] == [(ANN[1], "legal")]


def test_each_reply_says_what_to_do_and_by_when(event):
    players = [("Ann Lee", ""), ("Bob O'Neil", ""), ("Cy Orr", "cy@example.org; pat@example.org"), ("Al Abel", "")]
    event.roster.import_file(table(("Name", "Email"), *players, ("Di Fox", ""), ("Ed Wu", "")))
    unsure = (ANN[0], "di@example.org", "Di Fox", "", GOOD.replace("Arven", "Blorpmon"))
    link = (ANN[0], "ed@example.org", "Ed Wu", "", "https://example.org/deck")
    event.add([table(HEADER, ANN, BOB, unsure, link, (ANN[0], "who@example.org", "", "", GOOD))])
    run_sql(event, "UPDATE event SET deadline = '2099-01-02T18:00:00+01:00'")
    found = {row["Address"]: row for row in rows_of(write_replies(event))}
    assert [(address, row["Status"]) for address, row in found.items()] == [
        ("di@example.org", "review"),
        (ANN[1], "legal"),
        (BOB[1], "illegal"),
        ("cy@example.org", "missing"),
        ("pat@example.org", "missing"),
        ("ed@example.org", "error"),
        ("who@example.org", "legal"),
        ("", "missing"),
    ]
    assert found[BOB[1]]["Subject"] == "Your list breaks a rule: Bob O'Neil, Spring Cup"
    assert "- Your deck has the wrong number of cards. The deck has 61 cards" in found[BOB[1]]["Body"]
    assert found[BOB[1]]["Body"].endswith("Please hand in a corrected list by Friday 2099-01-02 at 18:00 (UTC+01:00).")
    assert "You can change your list until Friday" in found[ANN[1]]["Body"]
    assert "Blorpmon" in found["di@example.org"]["Body"]
    assert "Please hand in your list by Friday" in found["cy@example.org"]["Body"]
    assert "Please tell us your name" in found["who@example.org"]["Body"]


def test_a_reply_follows_a_correction_and_tells_nothing_of_anothers_list(event):
    event.add([table(HEADER, BOB)])
    event.lists.correct(event.lists.open(1), event.checker.check_text(GOOD).deck, "Jo")
    assert [reply.status for reply in player_replies(event)] == ["legal"]
    event.add([Document.from_text(f"Name: Cy Orr\n{GOOD.replace('4 Iono', '5 Iono')}")], player=1)
    (reply,) = player_replies(event)
    assert reply.status == "review" and "Iono" not in reply.body and "Cy" not in reply.body


def test_the_missing_by_division_with_no_formula(event, tmp_path):
    header = ("Name", "Player ID", "Born", "Email")
    rows = [("Ann Lee", "4000001", "1990", ""), ("=SUM(A1) Abel", "", "1990", ""), ("Cy Orr", "", "2016", "c@x.org")]
    event.roster.import_file(table(header, *rows))
    event.add([table(HEADER, ANN)])
    printed = deckcheck("event", "missing", event.path).stdout
    assert printed == "Name,Player ID,Division,Address,Note\nCy Orr,,Junior,c@x.org,\n'=SUM(A1) Abel,,Masters,,\n"
    assert [row["Name"] for row in rows_of(write_missing(event, division="juniors"))] == ["Cy Orr"]
    for command in ("missing", "replies"):
        assert deckcheck("event", command, event.path, "-o", tmp_path / "out.xlsx").returncode == 0
        cells = [cell for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active for cell in row]
        assert [cell.data_type for cell in cells if cell.value == "=SUM(A1) Abel"] == ["s"]
        refused = deckcheck("event", command, event.path, "-o", tmp_path / "out.pdf")
        assert refused.returncode == 2 and "csv or xlsx" in refused.stderr and not (tmp_path / "out.pdf").exists()


def test_the_command_line_shows_and_sets_an_address(event):
    event.roster.add(Player("Ann Lee"))
    assert deckcheck("event", "email", event.path, "ann").stdout == "Ann Lee: no address\n"
    assert deckcheck("event", "email", event.path, "ann", ANN[1]).stdout == f"Ann Lee: {ANN[1]}\n"


def all_bytes(event):
    """The file, and whatever is compressed in it."""
    content = event.path.read_bytes()
    with closing(sqlite3.connect(event.path)) as db:
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for value in (value for row in db.execute(f"SELECT * FROM {name}") for value in row):
                with suppress(zlib.error, TypeError):
                    content += zlib.decompress(value)
    return content.lower()


def test_the_purge_leaves_no_address_and_no_surname(event):
    rows = [("Ann", "Zweistein", "roster@secret.org"), ("Gone", "Quibble", "gone@secret.org")]
    event.roster.import_file(table(("First name", "Last name", "Email"), *rows))
    event.roster.remove(2)
    answer = ("Ann", "Zweistein", "form@secret.org", f"Email: inside@secret.org\n{GOOD}")
    event.add([table(("First name", "Last name", "Email", "Deck list"), answer)])
    event.contacts.set_address(event.roster.add(Player("Bo Ray")), "hand@secret.org", "Jo")
    secrets = [
        b"zweistein",
        b"quibble",
        *(own + b"@secret" for own in (b"roster", b"gone", b"form", b"inside", b"hand")),
    ]
    assert all(secret in all_bytes(event) for secret in secrets)
    event.purge()
    assert [secret for secret in secrets if secret in all_bytes(event)] == []
    with pytest.raises(EventError, match="purged"):
        write_replies(event)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_event_of_an_earlier_version_keeps_addresses(tmp_path, version):
    event = Event(shutil.copy(DATA / f"event-v{version}.sqlite", tmp_path))
    event.roster.import_file(table(("Name", "Email"), ("New Comer", "new@example.org")))
    event.backup(tmp_path / "backup.sqlite")
    found = player_replies(Event(tmp_path / "backup.sqlite"))
    assert (found[0].address, found[0].status, len(found)) == ("new@example.org", "missing", event.roster.count())
