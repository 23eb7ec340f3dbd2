"""What judges record about a player: their roster entry, deck checks and penalties."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import openpyxl
import pypdfium2
import pytest

from checker import Checker, Conflict, Document, EventError, Player
from checker.event import DeckCheck, Event, Penalty, results, summary, write_report, write_results
from checker.model import Scan, ScannedCard, SlabLabel
from tests.helpers import DAY, deck_of, deckcheck
from tests.test_event import everything_in

ROSTER = "Name,Player ID,Birth year\nAsh Example,1234567,2013\nDaniel Lee,7654321,2012\nCy Other,,2008\n"
ASH, DANIEL, CY = 1, 2, 3


@pytest.fixture
def event(tmp_path):
    """Ash has a legal list, and the others have none."""
    made = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY, name="Spring Cup")
    made.roster.import_file(Document.from_text(ROSTER, "roster.csv"))
    made.add([Document.from_text(deck_of(60))], "Desk", player=ASH)
    return made


def run(event, command, *arguments, status=0):
    done = deckcheck("event", command, event.path, *arguments)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def names(event, show=None):
    return [entry.player.name for entry in event.roster.search(show=show)]


@pytest.mark.parametrize(
    ("player", "holder"),
    [
        (Player("Zed Stranger", "1234567"), "Ash Example"),
        (Player("Amy Example", "01234567"), "Ash Example"),
        (Player("Cy Other", "1234567"), "Ash Example"),
        (Player("Daniela Lee", "7654321"), "Daniel Lee"),
        (Player("D. Lee", "7654321", 2016), "Daniel Lee"),
    ],
    ids=str,
)
def test_a_taken_id_is_refused(event, player, holder):
    before = event.roster.search()
    with pytest.raises(EventError, match=holder):
        event.roster.add(player)
    with pytest.raises(EventError, match=holder):
        event.roster.change(CY, player)
    assert event.roster.search() == before


def test_the_same_person_again_is_an_update(event):
    again = [Player("EXAMPLE, Ash", "1234567"), Player(id="1234567", birth_year=2014), Player("Daniel Lee", "7654321")]
    assert [event.roster.add(player) for player in [*again, Player("Cy Other", "42")]] == [ASH, ASH, DANIEL, CY]
    assert (names(event), event.roster.get(ASH).player.birth_year) == (["Cy Other", "Daniel Lee", "EXAMPLE, Ash"], 2014)


def test_an_import_keeps_both_holders_of_an_id(event):
    more = Document.from_text("Name,Player ID\nAmy Example,1234567\n", "more.csv")
    assert [event.roster.import_file(more) for _ in range(2)] == [(1, 0), (0, 1)]
    assert (names(event, "duplicated"), event.roster.get(ASH).list) == (["Amy Example", "Ash Example"], 1)
    assert event.roster.add(Player("Amy Example", "1234567", 2015)) == 4
    event.roster.change(4, Player("Amelia Example", "1234567"))
    assert names(event, "duplicated") == ["Amelia Example", "Ash Example"]


def test_a_removal_can_be_undone(event):
    event.lists.withdraw(1, "Jo")
    draw, before = event.deck_checks.draw(3, "Jo", "seed"), event.roster.get(ASH)
    event.roster.remove(ASH, "Jo")
    assert event.roster.removed() == {ASH: Player("Ash Example", "1234567", 2013)}
    assert set(event.deck_checks.draws()[0].players) == set(event.deck_checks.picked()) == {DANIEL, CY}
    assert "Ash" not in run(event, "draw") + run(event, "export")
    assert event.roster.add(Player("Dee New")) == 4
    for _ in range(2):
        event.roster.restore(ASH, "Jo")
    assert (event.roster.get(ASH), event.roster.removed(), event.deck_checks.draws()) == (before, {}, [draw])
    assert (event.lists.get(1).player, sorted(event.deck_checks.picked())) == (ASH, [ASH, DANIEL, CY])
    with pytest.raises(EventError, match="No such player"):
        event.roster.restore(10**30)


def test_nothing_is_recorded_for_a_removed_player(event):
    event.roster.remove(CY)
    for action, *arguments in [
        (event.deck_checks.record, DeckCheck(CY, "Jo", "legal")),
        (event.deck_checks.pick, CY, "Jo"),
        (event.penalties.add, Penalty(CY, 1, "9", "B", "Minor", "Warning")),
    ]:
        with pytest.raises(EventError, match="no longer on the roster"):
            action(*arguments)


def test_the_player_command_removes_and_restores(event):
    assert "whom to remove" in run(event, "player", "--remove", "--name", "Dee New", status=2)
    assert "#3" in run(event, "player", "cy", "--remove")
    assert "Cy Other" in run(event, "player", "--restore")
    assert "Removed: #3 Cy Other" in run(event, "player", "nobody", "--restore", status=2)
    run(event, "player", "cy other", "--restore")
    assert names(event) == ["Ash Example", "Cy Other", "Daniel Lee"]


def everywhere(event):
    """Ash's verdict, wherever it is shown."""
    book = openpyxl.load_workbook(io.BytesIO(write_results(event, "xlsx")))
    page = pypdfium2.PdfDocument(write_report(event, 1))[0].get_textpage().get_text_range()
    verdicts = ("legal", "review", "illegal")
    return {
        event.roster.get(ASH).status,
        *(verdict for verdict in verdicts if names(event, verdict) or event.roster.counts()[verdict]),
        *(verdict for verdict in verdicts if summary(event).verdicts[verdict]),
        *(verdict for verdict, count in book["Verdicts"].values if verdict in verdicts and count),
        book["Results"]["E2"].value,
        next(csv.DictReader(io.StringIO(write_results(event, "csv").decode("utf-8-sig"))))["Verdict"],
        json.loads(write_results(event, "json"))["lists"][0]["verdict"],
        json.loads(run(event, "roster", "--json", "--search", "ash"))["status"],
        page.split(":")[0].lower(),
    }


@pytest.mark.parametrize("verdict", ["illegal", "review"])
def test_a_deck_check_that_was_not_passed_shows_everywhere_until_one_is(event, verdict):
    event.deck_checks.record(DeckCheck(ASH, "Jo", verdict, findings=("One Iono too many.",)))
    assert everywhere(event) == {verdict}
    entry, result = event.roster.get(ASH), next(results(event))
    assert (entry.list_status, entry.deck_check, summary(event).faults) == ("legal", verdict, {"deck-check": 1})
    assert (result["list_verdict"], result["deck_checks"][0]["findings"]) == ("legal", ["One Iono too many."])
    assert "One Iono too many." in write_results(event, "csv").decode("utf-8-sig")
    assert f"Deck check {verdict}: #1 Ash" in run(event, "status") and f"status is {verdict}" in run(event, "show", 1)
    event.deck_checks.record(DeckCheck(ASH, "Jo", "legal"))
    assert (everywhere(event), summary(event).faults) == ({"legal"}, {})


def test_a_deck_check_never_makes_a_status_milder(event):
    event.add([Document.from_text(deck_of(61))], "Desk", player=ASH)
    seen = []
    for verdict in ("legal", "review", "illegal"):
        for player in (ASH, CY):
            event.deck_checks.record(DeckCheck(player, "Jo", verdict))
        seen.append([entry.status for entry in event.roster.several([ASH, CY])])
    assert seen == [["illegal", "missing"], ["illegal", "missing"], ["illegal", "illegal"]]
    exported = json.loads(write_results(event, "json"))
    assert [(item["verdict"], len(item["deck_checks"])) for item in exported["lists"]] == [("legal", 0), ("illegal", 3)]
    assert [len(item["deck_checks"]) for item in exported["missing"]] == [3, 0]


def test_a_corrected_check_keeps_its_place_and_its_history(event):
    checks = event.deck_checks
    first = checks.record(DeckCheck(ASH, "Jo", "legal", 1))
    later = checks.record(DeckCheck(ASH, "Jo", "illegal", 2))
    checks.pick(ASH, "Jo")
    corrected = checks.record(DeckCheck(ASH, "Max", "legal", 1, 14), replaces=first)
    assert [(check.number, check.table_number) for check in checks.done()] == [(corrected, 14), (later, None)]
    assert (event.roster.get(ASH).status, checks.picked()) == ("illegal", [ASH])
    with pytest.raises(Conflict, match="Max corrected"):
        checks.record(DeckCheck(ASH, "Kim", "review"), replaces=first)
    with pytest.raises(EventError, match="no deck check 99"):
        checks.record(DeckCheck(ASH, "Kim", "review"), replaces=99)
    assert [change.judge for change in checks.history(ASH)] == ["Max"]
    assert b"Max: Corrected the deck check of" in write_report(event, 1, "html")


def test_a_check_on_the_wrong_player_is_removed_or_moved(event):
    checks = event.deck_checks
    checks.draw(3, "Jo")
    wrong = checks.record(DeckCheck(ASH, "Jo", "illegal"))
    moved = checks.record(DeckCheck(CY, "Jo", "illegal"), replaces=wrong)
    assert (event.roster.get(ASH).status, sorted(checks.picked())) == ("legal", [ASH, DANIEL])
    checks.remove(moved, "Jo")
    assert (checks.coverage().checked, len(checks.picked()), len(checks.history())) == (0, 3, 2)
    assert checks.record(DeckCheck(DANIEL, "Jo", "legal")) not in (wrong, moved)
    with pytest.raises(Conflict, match="Jo removed"):
        checks.remove(moved, "Max")
    event.roster.remove(CY)


def test_the_commands_correct_and_remove_a_check(event):
    run(event, "deck-check", "ash", "--result", "legal", "--round", 2, "--extension", 3, "--notes", "Bent")
    run(event, "deck-check", "ash", "--replaces", 1, "--result", "illegal", "--extension", 0)
    (check,) = event.deck_checks.done()
    assert (check.verdict, check.round, check.extension_minutes, check.notes) == ("illegal", 2, 0, "Bent")
    assert "No deck check 1 counts" in run(event, "deck-check", "ash", "--replaces", 1, status=2)
    assert "not that of Cy Other" in run(event, "deck-check", "cy", "--remove", 2, status=2)
    assert "Removed the deck check" in run(event, "deck-check", "ash", "--remove", 2)


def test_photos_that_show_no_card_give_no_result(event, monkeypatch):
    monkeypatch.setattr(Checker, "scan", lambda *_: Scan((), labels=(SlabLabel("PSA", ()),)))
    assert "no card" in run(event, "deck-check", "ash", "--deck", "labels.jpg", status=2)
    assert event.deck_checks.done() == []


def test_the_deck_check_command_uses_the_protectors(event, monkeypatch):
    entries = event.lists.open(1).report.entries
    scan = Scan(tuple(ScannedCard(entry.card) for entry in entries for _ in range(entry.count)))
    monkeypatch.setattr(Checker, "scan", lambda *_: scan)
    for protectors in ("sleeves", "sleeves=59,none=1"):
        run(event, "protectors", 1, protectors)
        run(event, "deck-check", "ash", "--deck", "cards.jpg", "--whole")
    assert [check.verdict for check in event.deck_checks.done()] == ["legal", "illegal"]


def test_a_repeated_action_gives_its_first_result(event):
    checks, penalty = event.deck_checks, Penalty(ASH, 1, "9", "B", "Minor", "Warning")
    assert checks.draw(3, "Jo", action="a") == checks.draw(3, "Jo", action="a") == checks.draws()[0]
    assert [checks.record(DeckCheck(ASH, "Jo", "legal"), action="a") for _ in range(2)] == [1, 1]
    assert [checks.record(DeckCheck(ASH, "Jo", "review"), action="b", replaces=1) for _ in range(2)] == [2, 2]
    assert [event.penalties.add(penalty, action=action) for action in ("a", "a", None, None)] == [1, 1, 2, 3]
    assert (len(checks.draws()), len(checks.done()), len(event.penalties.entered())) == (1, 1, 3)


def test_picking_twice_is_one_pick(event):
    for _ in range(2):
        event.deck_checks.pick(ASH, "Jo")
    with closing(sqlite3.connect(event.path)) as db:
        assert db.execute("SELECT count(*) FROM picks").fetchone() == (1,)


def test_a_penalty_names_a_player_who_has_no_id(event):
    for player in (ASH, CY):
        event.penalties.add(Penalty(player, 1, "9", "B", "Minor", "Warning", "Late"))
    with event.penalties.summary() as content:
        assert content.decode("utf-8-sig").splitlines()[1:] == [
            ",1,9,1234567,B,Minor,Warning,Late",
            ",1,9,,B,Minor,Warning,Player: Cy Other (no Player ID). Late",
        ]
    assert [penalty.player for penalty in event.penalties.without_id()] == [CY]
    assert "Cy Other has no Player ID" in run(event, "penalties")
    event.roster.change(CY, Player("Cy Other", "42"))
    assert event.penalties.without_id() == []


def test_the_purge_names_the_event(event):
    asked = deckcheck("event", "purge", event.path, stdin=b"n\n")
    assert f"“Spring Cup” of {DAY}" in asked.stdout and not event.details.purged_at
    assert "Spring Cup" in run(event, "purge", "--yes")


def test_the_purge_reaches_every_record_of_a_judge(event):
    lists, checks = event.lists, event.deck_checks
    lists.declare_protectors(lists.open(1), "sleeves=59,none=1", "Privy A")
    lists.mark_seen(lists.open(1), "Privy B")
    event.roster.remove(event.roster.add(Player("Privy Child", "8080808")), "Privy C")
    wrong = checks.record(DeckCheck(ASH, "Privy D", "legal", notes="privy note"), action="privy action")
    checks.record(DeckCheck(ASH, "Privy E", "illegal"), replaces=wrong)
    lists.lock("Privy F")
    event.purge()
    assert [word for word in (b"privy", b"8080808", b"example") if word in everything_in(event.path)] == []
    assert (event.details.locked_by, event.roster.removed(), event.roster.get(ASH).status) == (None, {}, "illegal")
