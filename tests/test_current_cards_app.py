"""A newcomer's first minutes in the app, and the page that looks up a card."""

import gzip
import json

from playwright.sync_api import expect

from tests.browser import expect_verdict, look, open_from_menu, paste, see, serving, shown, tap, visiting
from tests.helpers import DAY, NEW_LIST, replay_server

STEP = "Get the current cards"


def is_on_the_first_screen(page):
    box = page.get_by_role("button", name=STEP).bounding_box()
    return 150 < box["y"] < page.viewport_size["height"] / 2  # the bar and the verdict cover what is higher


def test_from_an_empty_data_folder_a_list_of_2026_is_legal_in_one_tap(browser, shared, tmp_path):
    with gzip.open(shared / "corpus" / "tournament-decks.jsonl.gz", "rt", encoding="utf-8") as lines:
        deck = next(deck for deck in map(json.loads, lines) if deck["date"] >= "2026")
    with (
        replay_server(shared) as source,
        serving(tmp_path, DECKCHECK_SOURCE=source) as address,
        visiting(browser, address, 390) as page,
    ):
        see(page, "The card catalogue is behind")
        look(page, "first-step")
        assert is_on_the_first_screen(page)
        page.get_by_label("Event date").fill(deck["date"])
        paste(page, "\n".join("{count} {name} {set} {number}".format(**line) for line in deck["lines"]))
        expect_verdict(page, "Review")
        look(page, "needs-update")
        assert is_on_the_first_screen(page) and "Game Loss" not in shown(page) and not (tmp_path / "cache").exists()
        tap(page, STEP)
        expect_verdict(page, "Legal")
        look(page, "after-update")


def test_a_visitor_is_told_whom_to_ask(phone):
    visitor = phone(judge=None)
    paste(visitor, NEW_LIST)
    see(visitor, "Ask the organiser")
    assert visitor.get_by_role("button", name=STEP).count() == 0


def test_looking_up_a_card(phone):
    page = phone(judge=None)
    open_from_menu(page, "Look up a card")
    page.get_by_label("Event date").fill(DAY)
    page.get_by_label("Card", exact=True).fill("Switch BS 95")
    tap(page, "Look it up")
    expect_verdict(page, "Review")
    expect(page.locator(".dc-facts tr").first).to_contain_text("Switch BS 95")
    look(page, "look-up")
    page.get_by_label("Card", exact=True).fill("Dreepy")
    page.keyboard.press("Enter")
    tap(page, "Dreepy TWM 128 (legal)")
    see(page, "it has regulation mark H")
    expect_verdict(page, "Legal")
