"""An event from start to end in real Chromium."""

import csv
import io
import re

from playwright.sync_api import expect

import checker
from checker import Document, Player
from checker.event import Event, Penalty
from tests.apps import ASH, PASSCODE, ROSTER
from tests.browser import (
    choose,
    download,
    expect_verdict,
    give,
    go,
    look,
    see,
    settle,
    shown,
    tap,
)
from tests.helpers import DAY, ODD_NAME, deck_of, handwritten_with_doubts, sample_text

FAULTY = "4 Dreepy TWM 128\n5 Iono\n1 Brand New Card\n50 Psychic Energy"


def expect_live(page, text):
    expect(page.locator(".dc-brand")).to_contain_text(text)


def open_line(page, name):
    if not page.get_by_role("table", name="Lines").is_visible():
        page.get_by_text(re.compile(r"All \d+ lines")).click()
    tap(page.get_by_role("table", name="Lines"), name)


def test_a_morning_at_the_desk(app, laptop, phone, tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    page, organiser = phone("register"), laptop("event")
    see(page, "No event is live")
    organiser.get_by_label("Event name").fill("Spring Cup")
    see(organiser, "The card catalogue is behind")
    look(organiser, "event-new")
    tap(organiser, "Create the event")
    see(organiser, "Import the roster")
    look(organiser, "event")
    for empty in ("Review", "Results", "Checks", "Penalties", "Roster"):
        go(organiser, empty)
        look(organiser, f"empty-{empty.lower()}")
    give(organiser, "Import players", tmp_path / "roster.csv")
    tap(organiser, "Import 3 players")
    see(organiser, ODD_NAME)
    look(organiser, "roster")

    expect_live(page, "Spring Cup")
    choose(page, "Player", ASH)
    assert page.get_by_text("Take a photo").first.bounding_box()["y"] < 780 / 3
    give(page, "Take a photo", ("list.jpg", handwritten_with_doubts()))
    tap(page, re.compile("review.*Ash Example"))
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
    page.get_by_text("History").click()
    see(page, re.compile(r"Judge Jo \(correction\).*9 Water Energy"))

    go(page, "Roster")
    expect(page.get_by_role("columnheader")).to_have_text(["Player", "ID", "Division", "Status"])
    look(page, "roster")
    tap(page, "Ash Example")
    see(page, "born 2012, Senior")
    look(page, "player")
    go(page, "Results")
    look(page, "results")
    rows = list(csv.DictReader(io.StringIO(download(page, "Export CSV").decode("utf-8-sig"))))
    assert [(row["Player"], row["Verdict"]) for row in rows] == [
        ("'=1+1", "missing"),
        ("Ash Example", "legal"),
        (ODD_NAME, "missing"),
    ]


def test_rulings_and_marking_a_list_as_seen(app, phone):
    event = app.event(p1234567=FAULTY)
    page = phone("review", color_scheme="dark")
    expect_verdict(page, "Illegal")
    look(page, "review-illegal-dark")
    tap(page, "Mark as seen")
    see(page, "Judge Jo has seen that this list is illegal.")
    assert event.lists.queue() == []
    tap(page, "Accept a finding")
    page.get_by_role("radio", name="Brand New Card").click()
    page.get_by_label("Reason").fill("Out last week")
    look(page, "accept-dark")
    tap(page, "Accept", exact=True)
    see(page, "Out last week (Judge Jo)")
    settle(page)
    # Another judge gets in first.
    event.lists.accept(seen := event.lists.open(1), seen.report.findings[0], "Judge Max", "By mistake")
    tap(page, "Undo")
    see(page, "Judge Max changed this list first")
    expect_verdict(page, "Legal")
    tap(page, "Undo")
    expect_verdict(page, "Illegal")
    tap(page, "Replace with basic Energy")
    page.get_by_role("radio", name="Fire", exact=True).click()
    tap(page, "Replace", exact=True)
    expect_verdict(page, "Legal")
    assert download(page, "Report, PDF").startswith(b"%PDF")
    tap(page, "Declare protectors")
    page.get_by_label("What the cards are in").select_option("Top loaders")
    event.lists.declare_protectors(event.lists.open(1), "sleeves", "Judge Max")
    tap(page, "Save")
    see(page, "Another judge changed the protectors first")
    tap(page, "Save")
    expect_verdict(page, "Review")
    assert event.lists.get(1).protectors == "top-loaders"


def test_a_typed_reason_works_on_the_first_tap_and_serves_one_change(app, phone):
    event = app.event(p1234567=deck_of(61))
    event.lists.lock("Organiser")
    page = phone("review")
    open_line(page, "Psychic Energy")
    page.get_by_label("Count").fill("48")
    tap(page, "Save")
    see(page, "The lists are locked")
    page.get_by_label("Reason", exact=True).fill("Miscounted")
    look(page, "reason")
    tap(page, "Make the change")
    expect_verdict(page, "Legal")
    for action in ("Undo", "Withdraw"):
        tap(page, action)
        expect(page.get_by_label("Reason", exact=True)).to_have_value("")
        tap(page, "Cancel")
        settle(page)
    assert [(change.kind, change.reason) for change in event.lists.history(1)[1:]] == [("amendment", "Miscounted")]
    go(page, "Event")
    see(page, "Organiser: Locked the lists.")
    look(page, "event")


def test_a_correction_in_hand_outlasts_another_judges_edit(app, phone):
    def other_judge_sets(index, count):
        seen = event.lists.open(1)
        event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, index, count=count), "Max")

    event = app.event(p1234567=deck_of(62))
    page = phone("review")
    open_line(page, "Arven")
    page.get_by_label("Count").fill("3")
    other_judge_sets(1, 3)
    tap(page, "Save")
    expect_verdict(page, "Legal")
    open_line(page, "Iono")
    page.get_by_label("Count").fill("1")
    other_judge_sets(1, 2)
    tap(page, "Save")
    see(page, "Max changed this list first")
    expect(page.get_by_label("Count")).to_have_value("1")
    assert [entry.count for entry in event.lists.open(1).report.entries] == [4, 2, 3, 50]
    tap(page, "Save")
    see(page, "The deck has 58 cards")


def test_next_list_never_hands_two_judges_the_same_list(app, phone):
    def whose(page):
        return page.locator(".dc-banner span").inner_text().partition(":")[0]

    event = app.event(p1234567=deck_of(61), p7654321=deck_of(62), p5550001=deck_of(63))
    event.add([Document.from_text(deck_of(64))], player=event.roster.add(Player("Fourth Player")))
    pages = []
    for _ in range(2):  # who have given the same name
        pages.append(phone("review"))
        expect_verdict(pages[-1], "Illegal")
    first = list(map(whose, pages))
    for page in pages:
        tap(page, "Next list")
    for page, before in zip(pages, first, strict=True):
        expect(page.locator(".dc-banner")).not_to_contain_text(before)
    second = list(map(whose, pages))
    assert len(set(first)) == len(set(second)) == 2
    pages[1].reload()
    expect(pages[1].locator(".dc-banner")).to_contain_text(second[1])


def test_a_removed_player_comes_back_and_a_taken_id_is_refused(app, phone):
    event = app.event()
    page = phone("roster")
    page.get_by_text("Add one player").click()
    page.get_by_label("Name", exact=True).fill("Misty Waters")
    page.get_by_label("Player ID").fill("1234567")
    tap(page, "Add the player")
    expect(page.get_by_role("alert")).to_contain_text("Ash Example")
    tap(page, "Ash Example")
    tap(page, "Remove from the roster")
    see(page, f"Removed {ASH}.")
    tap(page, "Undo")
    expect(page.get_by_role("row", name="Ash Example")).to_be_visible()
    assert event.roster.one("1234567").player.name == "Ash Example"


def test_penalties_and_the_purge(app, phone):
    event = app.event(p1234567=deck_of(60))
    event.penalties.add(Penalty(event.roster.add(Player("Nadia Nobody")), 1, "999", "B", "Minor", "Warning"))
    page = phone("penalties")
    for earlier in ("No earlier penalty", "Earlier: Round 2: Warning"):
        choose(page, "Enter a penalty for", ASH)
        see(page, earlier)
        page.get_by_label("Round").fill("2")
        page.get_by_label("Your Player ID").fill("999")
        look(page, "penalties")
        page.get_by_role("button", name="Enter the penalty").dblclick()
        expect(page.get_by_label("Round")).to_have_value("")
    see(page, "There is no Player ID for Nadia Nobody.")
    go(page, "Event")
    tap(page, "Purge personal data")
    see(page, f"Purge Secret Cup · {DAY}?")
    tap(page, "Purge for good")
    expect(page.get_by_role("alert")).to_contain_text("Penalties not yet exported: 3")
    tap(page, "Cancel")
    go(page, "Penalties")
    assert download(page, "Penalty Summary CSV").decode("utf-8-sig").count("2,999,1234567,B,Minor,Warning") == 2
    go(page, "Event")
    tap(page, "Purge personal data")
    tap(page, "Purge for good")
    see(page, "This event was purged.")
    assert b"Example" not in event.path.read_bytes()


def test_a_restored_backup_is_a_labelled_copy_that_does_not_take_over(app, laptop, phone, tmp_path):
    event = app.event(p1234567=deck_of(60))
    page = laptop("event")
    (tmp_path / "first").write_bytes(download(page, "Back up"))
    event.roster.add(Player("Late Comer"))
    (tmp_path / "second.sqlite").write_bytes(download(page, "Back up"))
    assert [Event(tmp_path / name).roster.count() for name in ("first", "second.sqlite")] == [3, 4]
    page.get_by_text("Events and backups").click()
    give(page, "Open a backup", tmp_path / "second.sqlite")
    tap(page, "Copy of Secret Cup")
    judge = phone("event")  # a new phone, and the copy is the file that was written last
    see(judge, "The live event is chosen on the laptop.")
    expect(judge.locator(".dc-brand small")).to_have_text(f"Secret Cup · {DAY}")
    look(page, "choose-event")
    page.reload()
    tap(page, "Make it the live event")
    for device in (judge, page):
        expect_live(device, "Copy of Secret Cup")
    tap(page, "Purge personal data")
    see(page, "Purge Copy of Secret Cup")
    see(page, "Also purge Secret Cup")
    tap(page, "Purge for good")
    see(page, f"Secret Cup · {DAY} still holds personal data.")
    look(page, "purged")
    page.get_by_text("Events and backups", exact=True).click()
    tap(page, re.compile("^Secret Cup"))
    tap(page, "Delete…")
    tap(page, "Delete for good")
    see(page, "Deleted Secret Cup")
    assert [b"Example" in file.read_bytes() for file in (app.home / "events").iterdir()] == [False]


def test_while_the_live_file_is_away_no_list_goes_to_another_event(app, phone):
    last_week, event = app.event(name="Last Week"), app.event()
    page = phone("register")
    choose(page, "Player", ASH)
    away = event.path.rename(app.home / "away")
    see(page, "cannot be found at the moment")
    away.rename(event.path)
    see(page, f"for {ASH}")
    give(page, "Choose files", ("list.txt", deck_of(60).encode()))
    see(page, "legal")
    assert (len(list(event.lists)), len(list(last_week.lists))) == (1, 0)


def test_a_recheck_goes_on_in_the_background(app, phone):
    app.event(p1234567=deck_of(60), p7654321=deck_of(61))
    page = phone("event")
    tap(page, "Re-check every list")
    see(page, "Re-checked, with every correction kept. 0 verdicts changed.")


def test_a_visitor_gets_no_event_data_and_signing_out_ends_every_tab(app, phone):
    event = app.event(p1234567=sample_text("pokemon-illegal"))
    event.roster.add(Player("Hidden Child", "424242"))
    page, received = phone(judge=None), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    address = page.url.rstrip("/")
    page.context.add_cookies([{"name": "deckcheck_staff", "value": b"guess".hex(), "url": address}])
    for path in ("event", "catalogues", "roster"):
        page.goto(f"{address}/{path}")
        expect(page.get_by_label("Staff passcode", exact=True)).to_be_visible()
    page.get_by_label("Your name").fill("Judge Jo")
    page.get_by_label("Staff passcode", exact=True).fill("wrong")
    tap(page, "Sign in")
    see(page, "Not signed in")
    look(page, "sign-in")
    traffic = b"".join(frame for frame in received if isinstance(frame, bytes))
    assert b"Staff passcode" in traffic
    assert not re.search(rb"Secret Cup|Example|Hidden|424242|open-sesame", traffic)

    page.wait_for_timeout(1100)
    page.get_by_label("Staff passcode", exact=True).fill(PASSCODE)
    tap(page, "Sign in")
    see(page, "Hidden Child")
    settle(page)
    second = page.context.new_page()
    second.route("**/deckcheck/status*", lambda request: request.abort())  # or it would soon notice by itself
    second.goto(f"{address}/event")
    backup = second.get_by_role("button", name="Back up").get_attribute("href")
    settle(second)
    tap(page, "Menu")
    tap(page, "Sign out")
    expect(page.get_by_label("Staff passcode", exact=True)).to_be_visible()
    assert second.evaluate("address => fetch(address).then(answer => answer.status)", backup) == 401
    tap(second, "Lock the lists")
    see(second, "You are signed out, so nothing was changed.")
    assert event.details.locked_at is None and "Secret Cup" not in shown(page)


def test_the_organiser_sees_the_columns_and_changes_them(app, phone, tmp_path):
    event = app.event(roster="")
    roster = (
        f'Name,Your name,"{ODD_NAME}",Player ID,Born\nPat Holt,Mira Holt,x,4012345,2011\nPat Holt,Theo Holt,,N/A,2016'
    )
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    header = "Timestamp,Player name,Standard deck list,Expanded deck list,Anything else?"
    form = f'{header}\n2025-04-20 10:00,Mira Holt,"{deck_of(60)}","{deck_of(61)}",Thanks for hosting'
    (tmp_path / "form.csv").write_text(form, encoding="utf-8")
    page = phone("roster")
    give(page, "Import players", tmp_path / "roster.csv")
    see(page, "Either “Name” or “Your name” could be")
    expect(page.get_by_role("button", name="Import 2 players")).to_be_disabled()
    look(page, "roster-columns-in-doubt")
    page.reload()
    choose(page, r"(^|\. )Name$", "Your name")
    see(page, "Theo Holt, born 2016")
    settle(page)
    page.reload()
    see(page, "Theo Holt, born 2016")
    assert event.roster.count() == 0
    tap(page, "Import 2 players")
    see(page, "Imported 2 new players")

    go(page, "Register")
    for last_tap in ("Cancel", "Import 1 list"):
        page.get_by_role("tab", name="Many at once").click()
        give(page, "Many at once", tmp_path / "form.csv")
        page.get_by_text("could be the list").scroll_into_view_if_needed()  # scrolling closes an open menu
        settle(page)
        choose(page, "Deck list$", "Expanded deck list")
        expect(page.get_by_role("button", name="Import 1 list")).to_be_enabled()
        look(page, "form-columns")
        assert list(event.lists) == []
        tap(page, last_tap)
    see(page, re.compile(r"^Stored 1 list\.$"))
    assert [(str(own.player), own.status) for own in event.roster.search()] == [
        ("Mira Holt 4012345", "illegal"),
        ("Theo Holt", "missing"),
    ]


def test_no_unasked_redraw_follows_a_tap_so_closely_that_streamlit_drops_the_tap(app, laptop):
    app.event()
    page = laptop("event")
    see(page, "Purge personal data")
    settle(page)
    is_idle = page.get_by_role("button", name="Purge personal data").evaluate(
        """async (button) => {
            const scripts = performance.getEntriesByType("resource").map(({ name }) => name);
            const link = await import(scripts.find((name) => name.endsWith("/link.js")));
            while (!link.isIdle()) await new Promise(requestAnimationFrame);
            button.click();
            return link.isIdle();
        }"""
    )
    assert is_idle is False
    see(page, "Purge for good")
