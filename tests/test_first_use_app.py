"""What a newcomer in a hurry meets, in real Chromium."""

import re

from playwright.sync_api import expect

from checker import Document
from tests.apps import PASSCODE
from tests.browser import PHONE_HOST, expect_verdict, give, look, on_the_day, paste, see, settle, shown, tap
from tests.drawn_cards import pokemon_table
from tests.helpers import deck_of, sample_text

HOUSE_RULES = ("house.toml", b'name = "House"\nextends = "pokemon-unlimited"')


def test_typing_goes_on_while_a_format_file_arrives(phone):
    page, uploads = phone(judge=None), []
    page.route("**/deckcheck/drafts/*", lambda route: uploads.append(route))
    page.get_by_label("Format").select_option(label="Your own format file")
    give(page, "Format file", HOUSE_RULES)
    see(page, "Sending 1 file")
    page.get_by_role("tab", name="Paste text").click()
    text = page.get_by_label("One card a line")
    text.click()
    page.keyboard.type("4 Dreepy TWM 128\n")
    uploads[0].fulfill(response=uploads[0].fetch(url=uploads[0].request.url.replace(PHONE_HOST, "127.0.0.1")))
    expect(text).to_have_attribute("placeholder", re.compile("Dreepy"))
    settle(page)
    page.keyboard.type("56 Psychic Energy")
    expect(text).to_have_value("4 Dreepy TWM 128\n56 Psychic Energy")
    tap(page, "Check this list")
    expect_verdict(page, "Legal")


def test_a_judge_is_told_what_is_missing_on_the_way_in(app, phone):
    app.event()
    page = phone("register", judge=None)
    see(page, "deckcheck prints it when it starts")
    page.get_by_label("Staff passcode").fill(PASSCODE)
    tap(page, "Sign in")
    tap(page, "Go on")
    see(page, "Give your name.")
    page.get_by_label("Your name").fill("Jo")
    tap(page, "Go on")
    see(page, "for the player named on the list")


def test_a_catalogue_form_with_no_file_says_so(laptop):
    page = laptop("catalogues")
    page.get_by_text("Import", exact=True).first.click()
    tap(page.get_by_test_id("stForm").locator("visible=true"), "Replace the catalogue")
    see(page, "Choose a file first.")


def test_a_wrong_tournament_file_says_how_to_go_on(laptop):
    page = laptop("event")
    give(page, "Tournament file", ("roster.csv", b"Name\nAsh Example"))
    see(page, "Remove the file to go on without it.")
    tap(page, "Remove roster.csv")
    see(page, "Create the event")


def test_the_suggestions_make_way_for_the_answer(phone):
    page = on_the_day(phone("card", judge=None))
    page.get_by_label("Card", exact=True).fill("rare candy")
    suggestions = page.locator(".dc-offers button")
    suggestions.first.wait_for()
    tap(page, "Look it up")
    expect_verdict(page, "Legal")
    expect(suggestions).to_have_count(0)


def test_a_finding_names_its_lines(phone):
    page = on_the_day(phone(judge=None))
    paste(page, "3 Dreepy TWM 128\n2 Dreepy PRE 71\n5 Iono\n50 Psychic Energy")
    see(page, "Lines 1, 2 ·")
    see(page, "Line 3 ·")


def test_a_deck_check_with_no_list_speaks_of_no_lines_and_no_tally(phone):
    page = phone("deck")
    see(page, "Photograph the cards, or give a list to tally them against.")
    give(page, "Photos of the cards", ("cards.jpg", pokemon_table(["Dreepy TWM 128"] * 5)))
    see(page, "5 copies of Dreepy")
    see(page, "Photograph the other cards")
    look(page, "deck-check-no-list")
    assert re.findall(r"Lines? \d|whole list|Or photograph", shown(page)) == []


def test_a_deck_check_leads_to_the_doubts_of_its_list(app, phone):
    app.event(p1234567="4 Dreepy TWM 128\n4 Crspn\n52 Psychic Energy")
    page = phone("checks?player=1")
    see(page, "The list is in review, with 60 cards.")
    tap(page, "Open the list")
    tap(page, "4 × Crispin")
    expect_verdict(page, "Legal")


def test_a_list_with_no_likely_player_asks_for_one(app, phone):
    app.event().add([Document.from_text(deck_of(60))])
    page = phone("review")
    see(page, "Whose list is this? It names nobody.")
    tap(page, "Choose the player…")
    see(page, "On the roster")


def test_a_purge_takes_the_names_off_a_page_that_is_open_elsewhere(app, phone):
    event = app.event()
    page = phone("roster?player=1")
    see(page, "Player ID 1234567")
    settle(page)
    event.purge()
    see(page, "This event was purged.")
    expect(page.get_by_text("Ash Example")).to_have_count(0)


def test_a_player_sees_the_parts_of_the_deck_and_is_taken_to_an_empty_field(app, phone):
    app.event(format="eve-classic").submissions.open("Jo")
    page = phone("hand-in", judge=None)
    page.get_by_label("Your list, one card a line").fill(sample_text("eve-legal"))
    parts = page.get_by_role("table", name="Your cards").locator("th")
    expect(parts).to_have_text(["Starbase", "Outer regions", "Market"])
    page.get_by_role("button", name="Hand it in", exact=True).tap()
    see(page, "Please type your first and last name.")
    expect(page.get_by_label("Your first and last name")).to_be_focused()
    expect(page.get_by_label("Your first and last name")).to_be_in_viewport()
