"""Deck checks at an event, in real Chromium."""

import re
import time

from playwright.sync_api import expect

import checker
from checker import Document
from checker.event import DeckCheck
from tests.apps import ASH
from tests.browser import choose, expect_verdict, give, go, look, see, settle, tap
from tests.drawn_cards import pokemon_table
from tests.helpers import SAMPLES, deck_of, sample_text


def counted(page):
    return page.get_by_label("Cards counted")


def keep_busy(event, photos):
    """The same photo, with other bytes after its end, so that each is read."""
    for at in range(photos):
        event.uploads.store_as_one([Document("busy.jpg", (SAMPLES / "pokemon-legal.jpg").read_bytes() + bytes(at))])


def test_200_quick_taps_count_200_across_a_reload_and_nothing_moves(app, phone):
    event = app.event(p1234567=sample_text("pokemon-legal"))
    keep_busy(event, 3)
    page = phone("checks?player=1")
    tap(page, "Tally card by card")
    tiles = [page.locator(".dc-tiles button", has_text=name) for name in ("Dreepy", "Crispin")]
    places = [tile.bounding_box() for tile in tiles]
    for done in (100, 200):
        started = time.monotonic()
        for at in range(100):
            time.sleep(max(started + at / 10 - time.monotonic(), 0))
            page.touchscreen.tap(places[at % 3 % 2]["x"] + 20, places[at % 3 % 2]["y"] + 20)
        page.reload()
        expect(counted(page)).to_have_text(f"{done} of 60")
        assert [tile.bounding_box() for tile in tiles] == places
    expect(tiles[0]).to_contain_text("134 of 4")
    for always_shown in (counted(page), page.get_by_label("Time")):
        expect(always_shown).to_be_in_viewport(ratio=1)
    assert page.get_by_label("Time").inner_text() >= "0:19"
    look(page, "tally")
    tap(page, "That was the last card")
    see(page, "the deck has 134 Dreepy")


def test_a_sorted_deck_takes_a_tap_a_line(app, phone):
    event = app.event(p1234567=sample_text("pokemon-legal"))
    page = phone("checks?player=1")
    tap(page, "Tally a sorted deck")
    expect(page.locator(".dc-current")).to_contain_text(re.compile("4 × Dreepy TWM 128.*70 HP · Petty Grudge · Bite"))
    look(page, "tally-sorted")
    place = page.get_by_role("button", name="4 cards here").bounding_box()
    for _ in event.lists.open(1).report.entries:
        page.touchscreen.tap(place["x"] + 50, place["y"] + 50)
    expect(counted(page)).to_have_text("60 of 60")
    tap(page, "Close")
    expect_verdict(page, "Legal")
    page.get_by_role("radio", name="Legal", exact=True).click()  # the suggestion, which a tap must not clear
    settle(page)
    tap(page, "Record the deck check")
    see(page, "1 of 3 decks checked")
    assert event.deck_checks.done()[0].verdict == "legal"


def test_a_deck_check_outlasts_a_reload_another_page_and_another_judges_edit(app, phone):
    event = app.event(p1234567=deck_of(60))
    page = phone("checks?player=1")
    tap(page, "Tally a sorted deck")
    tap(page, "Other print")
    look(page, "tally-other-print")
    tap(page, "Dreepy SIT 87")
    for name in ("3 cards here", "One more", "5 cards here", "One fewer", "3 cards here", "48 cards here", "Close"):
        tap(page, name)
    expect_verdict(page, "Illegal")
    page.get_by_role("radio", name="Yes").first.click()
    page.get_by_label("What the cards are in").select_option("Sleeves")
    for label, text in (("Extra minutes", "4"), ("Proxy issued for", "Iono"), ("Notes", "Told the head judge")):
        page.get_by_label(label).fill(text)
    seen = event.lists.open(1)
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, 2, count=3), "Judge Max")
    page.reload()
    go(page, "Roster")
    go(page, "Checks")
    tap(page, re.compile("Ash Example.*begun"))
    see(page, "the deck has 5 Iono, and the list 4")
    see(page, "the list has Dreepy TWM 128, and the deck 1 Dreepy SIT 87")
    expect(page.get_by_role("radio", name="Yes").first).to_be_checked()
    look(page, "check-draft")
    tap(page, "Record the deck check")
    tap(page, "No penalty")
    see(page, "Enter a penalty for")
    (check,) = event.deck_checks.done()
    assert event.penalties.entered() == []
    assert (check.verdict, check.extension_minutes, check.proxy, check.notes) == (
        "illegal",
        4,
        "Iono",
        "Told the head judge",
    )
    assert (event.lists.get(1).protectors, any("Arven" in finding for finding in check.findings)) == ("sleeves", False)


def test_a_check_with_no_card_seen_does_not_pass(app, phone):
    event = app.event(p1234567=deck_of(60))
    page = phone("checks?player=1")
    page.get_by_role("radio", name="Yes").first.click()
    expect_verdict(page, "Not checked yet")
    tap(page, "Record the deck check")
    see(page, "Choose the result.")
    page.get_by_role("radio", name="Legal", exact=True).click()
    tap(page, "Record the deck check")
    see(page, "No card has been seen.")
    assert event.deck_checks.done() == []
    page.get_by_label("I compared every card").check()
    tap(page, "Record the deck check")
    see(page, "1 of 3 decks checked")


def test_a_double_tap_draws_once_and_a_recorded_check_can_be_corrected(app, phone):
    event = app.event(p1234567=deck_of(60))
    event.deck_checks.record(DeckCheck(1, "Judge Max", "illegal", round=1))
    page = phone("checks")
    page.get_by_role("button", name="Draw at random").wait_for()
    place = page.get_by_role("button", name="Draw at random").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        page.wait_for_timeout(150)
    see(page, "Draws")
    choose(page, "Or pick", ASH)
    tap(page, "Pick", exact=True)
    expect(page.get_by_role("table", name="Waiting").locator("tbody tr")).to_have_count(2)
    assert len(event.deck_checks.draws()) == 1
    look(page, "checks")
    go(page, "Roster")
    expect(page.get_by_role("row", name="Ash Example")).to_contain_text(re.compile("failed deck check.*illegal"))
    go(page, "Checks")
    tap(page.get_by_role("table", name="Done"), "Ash Example")
    page.get_by_role("radio", name="Legal", exact=True).click()
    tap(page, "Save")
    see(page, "Corrected and removed checks")
    assert [(check.verdict, check.round, check.judge) for check in event.deck_checks.done()] == [
        ("legal", 1, "Judge Jo")
    ]


def test_the_sorted_way_keeps_a_card_from_another_pile_and_a_line_that_is_corrected_later(app, phone):
    event = app.event(p1234567="2 Dreepy TWM 128\n2 Dreepy PRE 71\n56 Psychic Energy")
    page = phone("checks?player=1")
    for name in ("Tally a sorted deck", "One more", "Other print", "Dreepy PRE 71", "2 cards here", "2 cards here"):
        tap(page, name)
    seen = event.lists.open(1)
    event.lists.correct(seen, checker.correct_entry(event.checker, seen.report.deck, 0, "Budew PRE 4"), "Judge Max")
    page.reload()
    tap(page, "56 cards here")
    expect(counted(page)).to_have_text("61 of 60")
    tap(page, "Close")
    expect_verdict(page, "Illegal")


def test_legal_is_recorded_over_a_fault_or_a_failed_check_only_on_purpose(app, phone):
    event = app.event(p1234567=deck_of(60))
    page = phone("checks?player=1")
    page.get_by_role("radio", name="Legal", exact=True).click()
    page.get_by_label("I compared every card").check()
    page.get_by_label("Notes").fill("Started late")
    page.get_by_role("radiogroup", name="alike").get_by_role("radio", name="No").click()
    page.get_by_label("What the cards are in").select_option("No protectors")  # which asks no such question
    expect_verdict(page, "Illegal")
    page.get_by_label("It is legal despite the findings above").check()
    event.deck_checks.record(DeckCheck(1, "Judge Max", "illegal", notes="A counterfeit"))
    tap(page, "Record the deck check")
    see(page, "To record Legal despite the findings above and the check that is already recorded")
    see(page, "A counterfeit")
    assert event.roster.get(1).status == "illegal"


def test_a_tally_does_not_hide_what_the_photos_show_nor_a_card_in_the_wrong_part(app, phone):
    app.event(p1234567=deck_of(60))
    page = phone("checks?player=1")
    for name in ("Tally a sorted deck", *["4 cards here"] * 3, "48 cards here", "Close"):
        tap(page, name)
    expect_verdict(page, "Legal")
    give(page, "Photos of the cards", ("cards.jpg", pokemon_table(["Drakloak TWM 129"])))
    see(page, "Extra: the deck has 1 Drakloak")
    expect_verdict(page, "Illegal")
    app.event(format="eve-classic", p1234567="Market\n3 Test Frigate\nSide deck\n1 Test Frigate")
    page = phone("checks?player=1")
    for name in ("Tally a sorted deck", "One more", "4 cards here", "One fewer", "0 cards here", "Close"):
        tap(page, name)
    see(page, "Market: 4 Test Frigate, where the list has 3.")
