"""The Event page in real Chromium: “can we start?”, pools, a change of format and a repeat."""

import re

from playwright.sync_api import expect

from checker import Document
from checker.event import details_of
from tests.apps import ASH, ROSTER
from tests.browser import expect_verdict, give, go, look, see, settle, tap
from tests.helpers import ODD_NAME, deck_of
from tests.test_pools import DECK, POOL, SHORT


def to_settle(page):
    return page.get_by_role("table", name="To settle")


def test_each_player_in_the_way_is_a_tap_from_their_fix(app, phone):
    many = "".join(f"Late Comer {chr(65 + n)},{8000000 + n},1/2/{1990 + n}\n" for n in range(26))
    event = app.event(roster=ROSTER + many, p7654321=deck_of(59))
    page = phone("event")
    expect_verdict(page, "Can we start? Not yet")
    look(page, "ready-not-yet")
    tap(to_settle(page), ODD_NAME)
    expect_verdict(page, "Illegal")
    go(page, "Event")
    tap(to_settle(page), "And 23 more")
    page.get_by_label("Division").select_option("Senior")
    see(page, "No list (5)")
    look(page, "ready-group")
    tap(to_settle(page), "Ash Example")
    see(page, f"for {ASH}")
    give(page, "Choose files", ("list.txt", deck_of(60).encode()))
    expect(page.get_by_role("button", name=re.compile("legal.*Ash Example"))).to_be_visible()
    page.reload()
    see(page, "for the player named on the list")  # or Ash would get the next list too
    go(page, "Event")
    for entry in event.roster.search(show="missing"):
        event.roster.remove(entry.number)
    event.add([Document.from_text(deck_of(60).replace("Psychic", "Fire"))], player=event.roster.one("7654321").number)
    expect_verdict(page, "Can we start? Yes")
    look(page, "ready-yes")


def test_a_wrong_format_is_changed_a_pool_is_given_and_the_event_is_repeated(app, laptop):
    event = app.event(p1234567=DECK)
    event.lists.lock("Judge Al")
    page = laptop("event", width=390)
    see(page, "Illegal (1)")
    page.get_by_text("Change the format or date").click()
    page.get_by_label("Format").first.select_option("pokemon-sealed")
    page.get_by_label("Set", exact=True).wait_for()
    page.get_by_label("Reason, since").fill("Wrong menu")
    look(page, "change-format")
    tap(page, "Change and re-check")
    see(page, "1 verdict changed")
    see(page, "Players ready: 1 of 3")  # the top of the page may be drawn a moment before the re-check ends
    look(page, "changed-format")
    tap(to_settle(page).get_by_role("row", name="Ash Example"), "Ash Example")
    page.get_by_label("One card a line").fill(SHORT)
    tap(page, "Save the pool")
    see(page, "Give a reason")
    page.get_by_label("Reason, since").first.fill("Registered late")
    look(page, "pool-new")
    tap(page, "Save the pool")
    expect(page.locator(".dc-banner span")).to_contain_text("Illegal")
    page.get_by_text("Correct or replace the pool").click()
    page.get_by_role("tab", name="Photo or file").click()
    give(page, "Pool", ("pool.txt", POOL.encode()))
    settle(page)
    page.get_by_label("Reason, since").last.fill("Miscounted")
    tap(page, "Read the pool")
    expect(page.locator(".dc-banner span")).to_contain_text("Legal")
    page.get_by_text("The pool’s cards").first.click()
    look(page, "pool")
    go(page, "Event")
    for answer in ("Made Secret Cup · 2025-05-03", "on 2025-05-03 already"):
        tap(page, "Repeat this event")
        tap(page, "Make the new event")
        see(page, answer)
        page.wait_for_timeout(1000)  # a form takes the same button within a second for a double tap
    look(page, "repeat")
    made = sorted((str(own.date), own.format) for own in map(details_of, event.path.parent.glob("*.sqlite")))
    assert made == [("2025-04-26", "pokemon-sealed"), ("2025-05-03", "pokemon-sealed")]
