"""An event through the library."""

import csv
import hashlib
import io
import json
import zipfile
import zlib

import openpyxl
import pypdfium2
import pytest

import checker
from card_db.pokemon.update import update
from checker import Conflict, Document, EventError, Player
from checker.event import Coverage, DeckCheck, Event, Penalty, results, summary, write_report, write_results
from tests.helpers import (
    DAY,
    ODD_NAME,
    cards,
    deck_of,
    deckcheck,
    handwritten_with_doubts,
    sample_text,
    zipped,
)

ROSTER = "Name,Player ID,Birth date\nAsh Example,1234567,05/22/2013\nBo Example,7654321,05/22/2012\nCy Other,,2008\n"


@pytest.fixture
def event(tmp_path):
    made = Event.create(tmp_path / "cup.sqlite", "pokemon-standard", DAY, tournament_id="25-04-000001")
    made.roster.import_file(Document("roster.csv", ROSTER.encode()))
    return made


def hand_in(event, text, name="list.txt", **options):
    return event.add([Document.from_text(text, name)], "Desk", **options)[0].list


def standing(event):
    return {entry.player.name: entry.status for entry in event.roster.search()}


def test_a_roster_keeps_the_year_only_and_derives_the_division(event):
    assert [entry.player.division for entry in event.roster.search()] == ["Junior", "Senior", "Masters"]
    assert b"05/22" not in event.path.read_bytes()
    autumn = Event.create(event.path.with_name("autumn"), "pokemon-standard", "2025-09-20")
    autumn.roster.import_file(Document("roster.csv", ROSTER.encode()))
    assert [entry.player.division for entry in autumn.roster.search()] == ["Senior", "Senior", "Masters"]


def test_a_tdf_merges_with_the_roster(event):
    player = "<player userid='{}'><firstname>{}</firstname><lastname>{}</lastname><birthdate>{}</birthdate></player>"
    players = player.format(555, "Cy", "Other", "02/27/2008") + player.format(9, "Dé", "New", "12/01/2015")
    tdf = f"<?xml version='1.0'?><tournament><players>{players}</players><pods><player userid='9'/></pods></tournament>"
    assert [event.roster.import_file(Document("a.tdf", tdf.encode())) for _ in range(2)] == [(1, 1), (0, 2)]
    assert [str(entry.player) for entry in event.roster.search("cy")] == ["Cy Other 555"]
    assert event.roster.one("de new").player.birth_year == 2015


@pytest.mark.parametrize(
    ("head", "file_name", "owner"),
    [
        ("Player ID: 1234567", "x.txt", "Ash Example"),
        ("Name: A. Exampel\nPlayer ID: 01234567", "x.txt", "Ash Example"),
        ("Name: EXAMPLE, bo", "x.txt", "Bo Example"),
        ("", "cy_other.txt", "Cy Other"),
        ("Name: Bo Example\nPlayer ID: 1234567", "x.txt", None),
        ("Name: Bo Example\nPlayer ID: 1111111", "x.txt", None),
        ("Name: Cy Othr", "x.txt", None),
    ],
)
def test_lists_attach_by_id_then_name_and_a_doubt_is_asked(event, head, file_name, owner):
    stored = event.lists.get(hand_in(event, f"{head}\n{deck_of(60)}", file_name))
    assert (stored.player_name, event.lists.queue() == []) == (owner, owner is not None)
    assert owner or event.roster.likely_for(stored)[0].player.name[:2] in head.replace("1234567", "As")


def test_with_no_roster_lists_make_one_and_a_later_roster_takes_waiting_lists(tmp_path):
    event = Event.create(tmp_path / "e", "pokemon-standard", DAY)
    hand_in(event, f"Name: Ash Example\n{deck_of(60)}")
    hand_in(event, deck_of(61), "7654321.txt")
    event.roster.import_file(Document("roster.csv", ROSTER.encode()))
    assert standing(event) == {"Ash Example": "legal", "Bo Example": "illegal", "Cy Other": "missing"}


def test_the_latest_list_counts_until_the_lock(event):
    first, second = (hand_in(event, f"Name: Ash Example\n{deck_of(size)}") for size in (60, 61))
    assert standing(event)["Ash Example"] == "illegal"
    assert event.roster.counts() | {"duplicated": 1, "missing": 2} == event.roster.counts()
    event.lists.lock("Organiser")
    late = hand_in(event, f"Name: Ash Example\n{deck_of(60)}\n# again")
    assert (event.roster.one("Ash").list, [stored.number for stored in event.lists.queue()]) == (second, [second, late])
    with pytest.raises(EventError, match="reason"):
        event.lists.make_count(first, "Jo")
    event.lists.make_count(late, "Jo", "The head judge allowed it")
    assert (event.roster.one("Ash").list, event.lists.queue()) == (late, [])
    assert "The head judge allowed it" in str(event.lists.history(late)[-1])


def test_an_unreadable_latest_list_is_not_covered_by_an_earlier_one(event):
    ash = event.roster.one("Ash").number
    hand_in(event, deck_of(60), player=ash)
    blurred = hand_in(event, "hello world", player=ash)
    assert standing(event)["Ash Example"] == "error"
    event.lists.withdraw(blurred, "Jo")
    assert standing(event)["Ash Example"] == "legal"


def test_after_the_lock_a_misreading_is_corrected_and_a_change_is_an_amendment(event):
    number = hand_in(event, "4 Dreepy TWM 128\n2 Bos\n54 Psychic Energy")
    event.lists.lock("Organiser")
    seen = event.lists.open(number)
    event.lists.correct(seen, checker.accept_guesses(event.checker, seen.report), "Jo")
    seen = event.lists.open(number)
    assert seen.report.verdict == "legal"
    deck = seen.report.deck
    changes = [
        checker.correct_entry(event.checker, deck, 2, "Water Energy"),
        checker.correct_entry(event.checker, deck, 1, count=3),
        checker.add_entry(event.checker, deck, "Iono"),
        checker.remove_entry(deck, 1),
    ]
    for changed in changes:
        with pytest.raises(EventError, match="amendment"):
            event.lists.correct(seen, changed, "Jo")
    event.lists.amend(seen, changes[0], "Jo", "Wrote the wrong Energy")
    assert [(change.kind, change.judge) for change in event.lists.history(number)][1:] == [
        ("correction", "Jo"),
        ("amendment", "Jo"),
    ]


def test_one_judge_never_overwrites_another(event):
    number = hand_in(event, deck_of(61))
    other = Event(event.path)
    mine, theirs = event.lists.open(number), other.lists.open(number)
    other.lists.correct(theirs, checker.remove_entry(theirs.report.deck, 0), "Max")
    with pytest.raises(Conflict, match="Max changed this list first"):
        event.lists.correct(mine, checker.remove_entry(mine.report.deck, 1), "Jo")
    other.lists.attach(theirs.stored, 1, "Max")
    with pytest.raises(Conflict, match="Ash Example"):
        event.lists.attach(mine.stored, 2, "Jo")


def test_the_queue_puts_likely_illegal_lists_first(event):
    lines = ["4 Night Stret", "4 Brand New Card", "5 Iono"]
    numbers = [
        hand_in(event, f"4 Dreepy TWM 128\n{line}\n{56 - int(line[0])} Fire Energy", player=at)
        for at, line in enumerate(lines, 1)
    ]
    assert [stored.number for stored in event.lists.queue()] == numbers[::-1]


def test_a_recheck_learns_new_cards_and_keeps_corrections_and_acceptances(small_table, event, server):
    text = "4 Dreepy TWM 128\n1 Test Whistle\n2 Bos\n5 Iono\n1 Crispin\n1 Zzqqx Prize\n46 Psychic Energy"
    number = hand_in(event, text)
    seen = event.lists.open(number)
    deck = checker.correct_entry(event.checker, seen.report.deck, 2, "Boss's Orders")
    deck = checker.add_entry(event.checker, checker.remove_entry(deck, 4), "Testmon ex ZZA 1")
    event.lists.correct(seen, deck, "Jo")
    for words in ("5 copies", "Zzqqx Prize"):
        seen = event.lists.open(number)
        event.lists.accept(seen, next(item for item in seen.report.findings if words in item.message), "Jo", "Allowed")
    assert event.lists.get(number).status == "review"
    update(server.url)
    assert [stored.status for stored in event.recheck()] == ["legal"]
    assert event.recheck() == []
    seen = event.lists.open(number)
    assert [label for _, label in cards(seen.report)][1:4] == ["Test Whistle", "Boss's Orders", "Iono"]
    assert [line.text for line in seen.report.deck.struck] == ["1 Crispin"]
    # Another fault on the same line is not covered.
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, 3, count=6), "Jo")
    assert "6 copies" in " ".join(event.lists.open(number).report.objections)


def test_a_photo_keeps_its_crops_and_its_corrections_through_a_recheck(event, photo):
    picture = photo(handwritten_with_doubts)
    number = event.add([Document("list.jpg", picture)])[0].list
    seen = Event(event.path).lists.open(number)
    assert seen.report.deck.pictures[0].data == picture and all(entry.line.box for entry in seen.report.entries)
    event.lists.correct(seen, checker.accept_guesses(event.checker, seen.report), "Jo")
    assert (event.recheck(), event.lists.get(number).status) == ([], "legal")


def test_undo_goes_back_step_by_step(event):
    number = hand_in(event, deck_of(60))
    for count in (1, 2):
        seen = event.lists.open(number)
        event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, 0, count=count), "Jo")
    for count in (1, 4):
        event.lists.undo(event.lists.open(number), "Jo")
        assert event.lists.open(number).report.entries[0].count == count
    assert not event.lists.can_undo(number)


def test_the_remedy_replaces_only_what_is_at_fault(event):
    lines = (
        "4 Dreepy TWM 128\n6 Iono\n1 Prime Catcher\n1 Unfair Stamp\n2 Battle VIP Pass\n1 Brand New Card\n40 Fire Energy"
    )
    number = hand_in(event, lines)
    event.lists.replace_with_energy(event.lists.open(number), "water", "Jo")
    report = event.lists.open(number).report
    assert (report.verdict, event.lists.history(number)[-1].kind) == ("legal", "amendment")
    assert cards(report)[1:] == [(4, "Iono"), (1, "Prime Catcher"), (40, "Fire Energy"), (11, "Water Energy")]


def test_nothing_is_added_twice_but_two_players_may_share_a_list(event, tmp_path):
    (folder := tmp_path / "lists").mkdir()
    files = {"Ash Example.txt": deck_of(60), "Bo Example.txt": deck_of(60), "c.txt": f"Name: Cy Other\n{deck_of(60)}"}
    for name, text in files.items():
        (folder / name).write_text(text)
    (tmp_path / "lists.zip").write_bytes(zipped(files))
    for source, new in [(folder, True), (folder, False), (tmp_path / "lists.zip", False)]:
        assert [item.new for item in event.add([source])] == [new] * 3
    assert set(standing(event).values()) == {"legal"}


def test_an_organisers_format_travels_in_the_file(tmp_path):
    (tmp_path / "cards.csv").write_text("Name\nExample Knight\n")
    (tmp_path / "base.toml").write_text('[game]\nid = "own"\ncards = "cards.csv"\n[rules.deck-size]\nexactly = 3')
    (tmp_path / "own.toml").write_text('extends = "base.toml"\n[rules.copy-limit]\nmax = 2')
    Event.create(tmp_path / "e", tmp_path / "own.toml")
    for name in ("cards.csv", "base.toml", "own.toml"):
        (tmp_path / name).unlink()
    event = Event(tmp_path / "e")
    assert event.lists.open(hand_in(event, "3 Example Knight")).report.findings[0].rule == "copy-limit"


def test_a_draw_can_be_repeated_from_its_seed_and_skips_the_checked(event):
    for at in range(27):
        event.roster.add(Player(f"Extra {at}"))
    order = sorted(range(1, 31), key=lambda number: hashlib.sha256(f"seed:{number}".encode()).digest())
    event.deck_checks.record(DeckCheck(order[0], "Jo", "legal", 1, 12, 3, "Iono"))
    assert event.deck_checks.draw(2, "Jo", "seed").players == tuple(order[1:3])
    event.deck_checks.pick(order[0], "Jo")
    assert not set(event.deck_checks.draw(99, "Jo").players) & set(order[:3])
    assert [len(draw.players) for draw in Event(event.path).deck_checks.draws()] == [2, 27]
    assert (event.deck_checks.coverage().expected, event.roster.counts()["deck-checked"]) == (3, 1)
    assert str(event.deck_checks.coverage()).endswith("To reach 10%, check 2 more.")
    assert str(Coverage(1, 3)) == "1 of 3 decks checked (33%)."


def test_the_penalty_summary_holds_only_what_judges_entered(event):
    hand_in(event, f"Name: Ash Example\n{deck_of(61)}")
    event.penalties.add(Penalty(2, 3, "999", "b", "minor", "game-loss", "=1+1"))
    with pytest.raises(EventError, match="Player ID"):
        event.penalties.add(Penalty(2, 3, " ", "B", "Minor", "Warning"))
    with pytest.raises(OSError, match="full"), event.penalties.summary():
        raise OSError("full")
    assert event.penalties.unexported() == 1
    with event.penalties.summary() as content:
        assert content.decode("utf-8-sig").splitlines() == [
            "Tournament ID,Round of Issue,Judge Player ID,Player Player ID,Category,Severity,Penalty,Notes",
            "25-04-000001,3,999,7654321,B,Minor,Game Loss,'=1+1",
        ]
    assert event.penalties.unexported() == 0


def test_players_text_stays_text_in_every_export(event):
    for name in (ODD_NAME, "=1+1"):
        number = hand_in(event, f"{deck_of(60)}\n1 Judge\n1 {ODD_NAME}", player=event.roster.add(Player(name)))
    sheet = openpyxl.load_workbook(io.BytesIO(write_results(event, "xlsx")))["Results"]
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["A6"].value) == ("=1+1", "s", ODD_NAME)
    with zipfile.ZipFile(io.BytesIO(write_results(event, "xlsx"))) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml") and "xl/charts/chart2.xml" in book.namelist()
    assert list(csv.reader(io.StringIO(write_results(event, "csv").decode("utf-8-sig"))))[1][0] == "'=1+1"
    assert len(json.loads(write_results(event, "json"))["missing"]) == 3
    assert b"Zed&#x27;s *Odd* &lt;Card&gt; &amp; [Co]" in write_report(event, number, "html")
    text = pypdfium2.PdfDocument(write_report(event, number))[0].get_textpage().get_text_range()
    assert ODD_NAME in text and "Illegal: =1+1" in text
    assert (summary(event).verdicts["illegal"], summary(event).faults) == (2, {"deck-size": 2, "unknown-card": 2})


def everything_in(path):
    """The file's bytes, and all that unpacks from them."""
    content = path.read_bytes()
    found = [content]
    for at in (at for at in range(len(content) - 1) if content[at : at + 2] == b"\x78\x5e"):
        try:
            found.append(zlib.decompressobj().decompress(content[at : at + 4096]))
        except zlib.error:
            continue
    return b"".join(found).lower()


def test_a_purge_leaves_nothing_personal(event, replayed_photo):
    photo = replayed_photo.sample("pokemon-legal.jpg")
    event.add([Document("privy-photo.jpg", photo)], "Judge Privy", player=2)
    number = hand_in(
        event, f"Name: Ash Example\nPlayer ID: 1234567\n{deck_of(60)}\n1 Judge\n1 Privy Person", "privy.txt"
    )
    seen = event.lists.open(number)
    event.lists.accept(seen, seen.report.findings[1], "Judge Privy", "privy reason")
    event.deck_checks.record(DeckCheck(1, "Judge Privy", "legal", notes="privy note"))
    event.penalties.add(Penalty(1, 1, "9090909", "B", "Minor", "Warning", "privy"))
    secrets = [b"privy", b"example", b"1234567", b"9090909", b"sample player", photo[-40:].lower()]
    assert all(secret in everything_in(event.path) for secret in secrets)
    with pytest.raises(EventError, match="not yet exported"):
        event.purge()
    event.purge(despite_penalties=True)
    assert [secret for secret in secrets if secret in everything_in(event.path)] == []
    assert [path.name for path in event.path.parent.glob("cup*")] == ["cup.sqlite"]
    assert [(item["verdict"], item["total"]) for item in results(event)] == [("legal", 60), ("illegal", 62)]
    assert write_results(event, "xlsx")
    with pytest.raises(EventError, match="purged"):
        hand_in(event, deck_of(60))


def test_the_commands(tmp_path):
    file, listed = tmp_path / "cup", tmp_path / "list.txt"
    listed.write_text(sample_text("pokemon-illegal"), encoding="utf-8")
    (tmp_path / "roster.csv").write_text(ROSTER)

    def run(command, *arguments, status=0):
        done = deckcheck("event", command, file, *arguments)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    assert "catalogue is behind" in deckcheck("event", "new", tmp_path / "later", "-f", "pokemon-standard").stderr
    assert "behind" not in run("new", "--format", "pokemon-standard", "--date", DAY)
    assert "exists" in run("new", "--format", "veefriends", status=2)
    assert "3 new" in run("roster", tmp_path / "roster.csv")
    assert "could not be opened" in run("add", tmp_path / "absent.txt", listed, status=2)
    assert "0 new, 1 there already" in run("add", listed, status=1)
    assert "no player" in run("queue")
    run("attach", 1, "ash")
    exported = json.loads(run("export", "--json"))
    checked = json.loads(deckcheck("check", "-f", "pokemon-standard", "--date", DAY, "--json", listed).stdout)
    assert exported.pop("player")["id"] == "1234567" and checked.pop("player") and checked.items() <= exported.items()
    assert "Accepted: Allowed (Jo)" in run("accept", 1, 2, "--reason", "Allowed", "--judge", "Jo")
    assert "no line 99" in run("correct", 1, "--line", 99, status=2)
    assert "LEGAL" in run("remedy", 1, "water").split()
    assert "Seed: abc" in run("draw", 1, "--seed", "abc")
    assert "1 of 3" in run("deck-check", "#1", "--result", "legal", "--round", 2)
    run("penalty", "ash", "warning", "--round", 2, "--judge-id", 9, "--severity", "minor")
    assert "not yet exported" in run("purge", "--yes", status=2)
    assert "was not replaced" in run("penalties", "-o", file, status=2)
    for command, *arguments in [("penalties", "-o", "p.csv"), ("export", "-o", "r.xlsx"), ("show", 1, "-o", "r.pdf")]:
        run(command, *arguments[:-1], tmp_path / arguments[-1])
    run("backup", tmp_path / "copy")
    run("purge", "--yes")
    assert "purged" in run("status") and Event(tmp_path / "copy").roster.one("ash").deck_checked
