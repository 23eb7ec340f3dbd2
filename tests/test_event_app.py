"""An event from start to end in real Chromium."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from checker import Document, Player
from checker.event import Event
from checker.ui.access import Gate
from tests.browser import choose, download, expect_verdict, look, serving, settle, upload, visiting
from tests.helpers import DAY, ODD_NAME, deck_of, handwritten_with_doubts, sample_text

ROSTER = f'Name,Player ID,Date of birth\nAsh Example,1234567,05/22/2012\n"{ODD_NAME}",7654321,1/2/1999\n=1+1,5550001,\n'


def go(page, name):
    page.locator(".st-key-desk-links").get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    settle(page)


def tap(page, name, **options):
    page.get_by_role("button", name=name, **options).click()


def shown(page):
    return page.get_by_test_id("stMain").inner_text().replace("\u2060", "")


def made_event(home, **lists):
    event = Event.create(home / "events" / "cup.sqlite", "pokemon-standard", DAY, name="Secret Cup")
    event.roster.import_file(Document("roster.csv", ROSTER.encode()))
    for player_id, text in lists.items():
        event.add([Document.from_text(text)], player=event.roster.one(player_id[1:]).number)
    return event


@pytest.mark.parametrize("width", [390, 1280])
def test_a_morning_at_the_desk(browser, tmp_path, width):
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (tmp_path / "list.jpg").write_bytes(handwritten_with_doubts())
    with serving(tmp_path) as app, visiting(browser, app, width, "event") as page:
        page.get_by_label("Event name").fill("Spring Cup")
        page.get_by_label("Your name").fill("Judge Jo")
        expect(page.get_by_text("The card catalogue is behind")).to_be_visible()
        look(page, "event-new")
        tap(page, "Create the event")
        expect(page.get_by_role("link", name="Import the roster")).to_be_visible()
        look(page, "event")
        for empty in ("Review", "Results", "Deck checks", "Penalties", "Roster"):
            go(page, empty)
            look(page, f"empty-{empty.lower()}")
        upload(page, "Import players", tmp_path / "roster.csv")
        tap(page, "Import 3 players")
        expect(page.get_by_text("Imported 3 new players")).to_be_visible()
        settle(page)
        assert ODD_NAME in shown(page)

        go(page, "Register")
        choose(page, page, "Player", "Ash Example 1234567")
        settle(page)
        upload(page, "Take a photo", tmp_path / "list.jpg")
        expect(page.get_by_text("Stored 1 list.")).to_be_visible()
        expect(page.get_by_role("button", name=re.compile("review.*Ash Example"))).to_be_visible()
        look(page, "register")

        go(page, "Review")
        expect_verdict(page, "Review")
        look(page, "review")
        tap(page, "accept all")  # the one tap that a list of right guesses takes
        expect_verdict(page, "Legal")
        tap(page, "Undo")
        expect_verdict(page, "Review")
        # A wrong guess: a tap on the search, and one on the card.
        page.get_by_placeholder("Or type a count").last.fill("9 water en")
        tap(page, "9 × Water Energy", exact=True)
        expect(page.get_by_role("button", name="9 × Psychic Energy", exact=True)).to_have_count(0)
        settle(page)
        tap(page, "4 × Night Stretcher", exact=True)
        expect_verdict(page, "Legal")
        look(page, "review-settled")

        page.reload()
        go(page, "Roster")
        look(page, "roster")
        tap(page, re.compile("legal.*Ash Example"))
        expect(page.get_by_text("born 2012, Senior")).to_be_visible()
        look(page, "player")
        tap(page, re.compile("legal.*Ash Example"))
        page.get_by_text("History").click()
        expect(page.get_by_text(re.compile(r"Judge Jo \(correction\).*9 Water Energy"))).to_be_visible()

        go(page, "Results")
        look(page, "results")
        rows = list(csv.DictReader(io.StringIO(download(page, "Export CSV").decode("utf-8-sig"))))
        assert [(row["Player"], row["Verdict"]) for row in rows] == [
            ("'=1+1", "missing"),
            ("Ash Example", "legal"),
            (ODD_NAME, "missing"),
        ]
        go(page, "Event")
        (tmp_path / "backup").write_bytes(download(page, "Back up"))
        assert Event(tmp_path / "backup").roster.one("Ash").status == "legal"


def test_rulings_deck_checks_penalties_and_the_purge(browser, tmp_path):
    faulty = "4 Dreepy TWM 128\n5 Iono\n1 Brand New Card\n50 Psychic Energy"
    event = made_event(tmp_path, p1234567=faulty, p7654321="1 Dreepy TWM 128\n59 Psychic Energy")
    event.lists.lock("Organiser")
    with serving(tmp_path) as app, visiting(browser, app, 390, "review") as page:
        page.get_by_label("Your name").fill("Judge Jo")
        tap(page, "Go on")
        expect_verdict(page, "Illegal")
        look(page, "review-illegal")
        tap(page, "Accept a finding")
        page.get_by_role("dialog").get_by_text("Brand New Card").click()
        page.get_by_role("dialog").get_by_label("Reason").fill("Out last week")
        tap(page, "Accept", exact=True)
        expect(page.get_by_text("Out last week (Judge Jo)")).to_be_visible()
        settle(page)
        # Another judge gets in first.
        event.lists.accept(seen := event.lists.open(1), seen.report.findings[0], "Judge Max", "By mistake")
        tap(page, "Undo")
        expect(page.locator(".dc-box", has_text="Judge Max changed this list first")).to_be_visible()
        settle(page)
        tap(page, "Undo")
        expect_verdict(page, "Illegal")
        tap(page, "Replace with basic Energy")
        look(page, "remedy")
        tap(page, "Fire", exact=True)
        expect_verdict(page, "Legal")
        assert download(page, "Report, PDF").startswith(b"%PDF")

        go(page, "Deck checks")
        choose(page, page, "Or pick", "Ash Example 1234567")
        expect(page.get_by_text("Choose a player to begin")).to_be_visible()
        tap(page, "Draw at random")
        expect(page.get_by_text("Draws", exact=True)).to_be_visible()
        look(page, "checks")
        tap(page, re.compile("legal.*Ash Example"))
        page.get_by_role("radio", name="Tally by hand").click()
        expect(page.get_by_role("button", name="“Brand New Card” 0 of 1")).to_be_visible()
        tap(page, re.compile("^Dreepy"))
        expect(page.get_by_text("1 of 60 cards. Last: Dreepy")).to_be_visible()
        tap(page, "That was the last card")
        expect(page.get_by_text("Missing: the list has 4 Dreepy TWM 128, and the deck 1.")).to_be_visible()
        look(page, "check-tally")
        page.get_by_label("Extra minutes").fill("4")
        page.get_by_label("Proxy issued for").fill("Iono")
        page.get_by_label("Notes").click()
        settle(page)
        tap(page, "Record the deck check")
        expect(page.get_by_text("1 of 3 decks checked")).to_be_visible()
        assert (event.deck_checks.done()[0].extension_minutes, event.deck_checks.done()[0].proxy) == (4, "Iono")

        go(page, "Penalties")
        for earlier in ("No earlier penalty", "Earlier: Round 2: Warning"):
            choose(page, page, "Enter a penalty for", "Ash Example 1234567")
            expect(page.get_by_text(earlier)).to_be_visible()
            page.get_by_label("Round").fill("2")
            page.get_by_label("Your Player ID").fill("999")
            look(page, "penalties")
            tap(page, "Enter the penalty")
            expect(page.get_by_text("Entered.")).to_be_visible()
            settle(page)
        go(page, "Event")
        tap(page, "Purge personal data")
        expect(page.get_by_text("Penalties not yet exported: 2")).to_be_visible()
        page.keyboard.press("Escape")
        go(page, "Penalties")
        assert download(page, "Penalty Summary CSV").decode("utf-8-sig").count("2,999,1234567,B,Minor,Warning") == 2
        go(page, "Event")
        tap(page, "Purge personal data")
        tap(page, "Purge for good")
        expect(page.get_by_text("Purged.")).to_be_visible()
    assert b"Example" not in event.path.read_bytes()


def test_a_visitor_without_the_passcode_gets_no_event_data(browser, tmp_path):
    made_event(tmp_path, p1234567=sample_text("pokemon-illegal")).roster.add(Player("Hidden Child", "424242"))
    with serving(tmp_path, "--lan", "--passcode", "open-sesame") as app, visiting(browser, app, 390) as page:
        received = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
        page.context.add_cookies([{"name": "deckcheck_staff", "value": b"guess".hex(), "url": app}])
        for path in ("event", "roster", "review", "results", "catalogues"):
            page.goto(f"{app}/{path}")
            expect(page.get_by_label("Staff passcode", exact=True)).to_be_visible()
        page.goto(f"{app}/roster")
        page.get_by_label("Your name").fill("Judge Jo")
        page.get_by_label("Staff passcode", exact=True).fill("wrong")
        tap(page, "Sign in")
        expect(page.get_by_text("Not signed in")).to_be_visible()
        look(page, "sign-in")
        traffic = b"".join(frame for frame in received if isinstance(frame, bytes))
        assert b"Staff passcode" in traffic
        assert not re.search(rb"Secret Cup|Example|Hidden|424242|open-sesame", traffic)

        page.wait_for_timeout(1100)
        page.get_by_label("Staff passcode", exact=True).fill("open-sesame")
        tap(page, "Sign in")
        expect(page.get_by_text("Hidden Child")).to_be_visible()
        settle(page)
        page.reload()
        expect(page.get_by_text("Hidden Child")).to_be_visible()
        go(page, "Event")
        look(page, "event-lan")
        tap(page, "Sign out")
        expect(page.get_by_label("Staff passcode", exact=True)).to_be_visible()


def test_wrong_passcodes_are_slowed():
    gate = Gate()
    assert [gate.enter("a", "no", "secret", now)[1] for now in (0, 1, 3, 7)] == [1, 2, 4, 8]
    assert gate.enter("a", "secret", "secret", 10) == (None, 5)
    assert gate.enter("b", "secret", "secret", 10)[0] in gate.tokens
    assert gate.enter("a", "SECRET ", "secret", 15)[0] in gate.tokens


def test_the_organiser_sees_the_columns_and_changes_them(browser, tmp_path):
    event = Event.create(tmp_path / "events" / "cup.sqlite", "pokemon-standard", DAY)
    roster = (
        f'Name,Your name,"{ODD_NAME}",Player ID,Born\nPat Holt,Mira Holt,x,4012345,2011\nPat Holt,Theo Holt,,N/A,2016'
    )
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    header = "Timestamp,Player name,Standard deck list,Expanded deck list,Anything else?"
    form = f'{header}\n2025-04-20 10:00,Mira Holt,"{deck_of(60)}","{deck_of(61)}",Thanks for hosting'
    (tmp_path / "form.csv").write_text(form, encoding="utf-8")
    with serving(tmp_path) as app, visiting(browser, app, 390, "roster") as page:
        page.get_by_label("Your name").fill("Judge Jo")
        tap(page, "Go on")
        upload(page, "Import players", tmp_path / "roster.csv")
        expect(page.get_by_text("Either “Name” or “Your name” could be")).to_be_visible()
        expect(page.get_by_role("button", name="Import 2 players")).to_be_disabled()
        look(page, "roster-columns-in-doubt")
        choose(page, page, r"(^|\. )Name$", "Your name")
        expect(page.get_by_text("Theo Holt, born 2016")).to_be_visible()
        look(page, "roster-columns")
        assert event.roster.count() == 0
        tap(page, "Import 2 players")
        expect(page.get_by_text("Imported 2 new players")).to_be_visible()

        go(page, "Register")
        for last_tap in ("Cancel", "Import 1 list"):
            upload(page, "Take a photo", tmp_path / "form.csv")
            page.get_by_text("could be the list").scroll_into_view_if_needed()  # scrolling closes an open menu
            settle(page)
            choose(page, page, "Deck list$", "Expanded deck list")
            expect(page.get_by_role("button", name="Import 1 list")).to_be_enabled()
            look(page, "form-columns")
            assert list(event.lists) == []
            tap(page, last_tap)
        expect(page.get_by_role("button", name=re.compile("illegal.*Mira Holt"))).to_be_visible()
    assert [str(entry.player) for entry in event.roster.search()] == ["Mira Holt 4012345", "Theo Holt"]
