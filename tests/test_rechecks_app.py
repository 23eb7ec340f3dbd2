"""What judges have open at an event while its catalogue changes."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from checker import Document, Player
from checker.event import Event
from tests.browser import expect_verdict, look, see, tap
from tests.fake_ocr import until
from tests.helpers import NEW_LIST

STEP = "Get the current cards"
TWO_ACE_SPECS = NEW_LIST.replace("1 Test", "2 Test").replace("53", "52")
NEW_CARDS = b"Name,Set,Number,Type,Stage,Mark,Released\nTestmon ex,ZZA,1,Pokemon,Basic,H,2025-04-04\n"
NEW_CARDS += b"Test Whistle,ZZA,2,Item,,H,\n"


def event_with(app, text, lists_before=0):
    event = Event.create(app.home / "events" / "new-cards.sqlite", "pokemon-standard", "2026-06-12")
    player = event.roster.add(Player("Ash Example", "1234567"), "Judge Jo")
    if others := [f"4 Dreepy TWM 128\n56 Psychic Energy\nName: Player {number}" for number in range(lists_before)]:
        event.add([Document.from_text(other) for other in others])
    event.add([Document.from_text(text)], player=player)
    (app.home / "live-event.json").write_text(json.dumps({"file": event.path.name}))
    return event


@pytest.mark.parametrize(("path", "outcome"), [("review", "no fault found"), ("checks?player=1", "The list is legal")])
def test_a_judges_tap_rechecks_the_event_and_the_open_list_follows(app, phone, path, outcome):
    event = event_with(app, NEW_LIST, lists_before=300)  # so the page is drawn before the re-check has reached it
    judge = phone(path)
    see(judge, "2 lines cannot be decided")
    look(judge, f"{path[:6]}-needs-update")
    tap(judge, STEP)
    see(judge, outcome)
    assert event.roster.get(1).list_status == "legal"
    expect(judge.get_by_text(re.compile("cannot be decided|being re-checked"))).to_have_count(0)


def test_a_finding_that_turns_up_in_an_open_dialog_is_not_accepted_unseen(app, phone, laptop):
    event = event_with(app, TWO_ACE_SPECS)
    judge = phone("review")
    tap(judge, "Accept a finding")
    expect(judge.get_by_role("radio", name="cannot be decided")).to_be_checked()
    judge.get_by_label("Reason").fill("New cards")
    tap(organiser := laptop("catalogues"), STEP)
    expect(judge.get_by_role("radio", name="ACE SPEC")).to_have_attribute("aria-checked", "false")
    see(judge, "The list has changed")
    look(judge, "accept-changed")
    tap(judge, "Accept", exact=True)
    see(judge, "Choose the finding")
    assert event.lists.get(1).status == "illegal"
    tap(judge, "Cancel")
    tap(organiser, "Go back to the catalogue before")
    expect_verdict(judge, "Review")
    until(lambda: event.lists.get(1).status == "review")


def test_a_tally_keeps_its_counts_as_cards_are_added_and_taken_off(app, phone, laptop):
    def expect_counts(*counts):
        expect(judge.locator(".dc-tiles button b")).to_have_text(counts)

    event = event_with(app, NEW_LIST.replace("Testmon ex ZZA 1", "testmon ex zza 001"))
    judge, organiser = phone("checks?player=1"), laptop("catalogues")
    tap(judge, "Tally card by card")
    for name in ("Dreepy", "testmon", "testmon"):
        tap(judge, name)
    organiser.get_by_text("Add new cards").first.click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": NEW_CARDS}
    organiser.locator("input[type=file]").first.set_input_files(file)
    see(organiser, "new.csv")
    tap(organiser, "Add the cards")
    see(judge, "Testmon ex ZZA 1")
    expect_counts("1 of 4", "0 of 53", "0 of 1", "2 of 2")
    expect(organiser.get_by_text("new.csv")).to_have_count(0)
    tap(judge, "Close")
    tap(judge, "Tally a sorted deck")
    for name in ("One more", "One more", "One more", "4 cards here", "2 cards here", "1 card here", "53 cards here"):
        tap(judge, name)
    tap(judge, "Close")
    expect_verdict(judge, "Legal")
    tap(organiser, "Take off the 2 added cards")
    see(judge, "The list is in review")
    assert event.lists.get(1).status == "review"
    tap(judge, "Tally card by card")
    expect(judge.locator(".dc-tiles button", has_text="Test Whistle").locator("b")).to_have_text(["1 of 1"])


def test_no_deck_check_is_recorded_while_its_list_waits_for_a_recheck(app, phone):
    event = event_with(app, NEW_LIST)
    with closing(sqlite3.connect(event.path)) as db:
        hold = "BEFORE UPDATE OF to_recheck ON lists WHEN NOT NEW.to_recheck"
        db.execute(f"CREATE TRIGGER hold {hold} BEGIN SELECT RAISE(ABORT, 'held'); END")
    event.start_recheck()
    judge = phone("checks?player=1")
    see(judge, "This list is being re-checked")
    judge.get_by_role("radio", name="Review").click()
    tap(judge, "Record the deck check")
    see(judge, "Look at the result, and tap again")
    assert not event.deck_checks.done()
