"""The desk follows a tournament, in real Chromium."""

import re

from playwright.sync_api import expect

from checker import Document
from checker.event import Event
from tests.browser import give, go, look, see, settle, shown, tap
from tests.helpers import DAY, deck_of
from tests.tdf_files import ID, cup


def give_tdf(page, label, document):
    give(page, label, (document.name, document.data))


def test_an_event_from_a_file_that_is_imported_again(app, laptop):
    page = laptop("event", width=390)
    give_tdf(page, "Tournament file", cup(1))
    expect(page.get_by_label("Event date")).to_have_value(DAY)
    expect(page.get_by_label("Event name")).to_have_value("Harbour Cup")
    look(page, "tdf-new-event")
    tap(page, "Create the event")
    see(page, "Created Harbour Cup")
    event = Event(next((app.home / "events").glob("*.sqlite")))
    assert (event.details.tournament_id, event.details.tier, event.roster.count()) == (ID, "cup", 9)
    go(page, "Roster")
    give_tdf(page, "Import players", cup(2, id="25-04-999999"))
    expect(page.get_by_text("may be the wrong file")).to_be_in_viewport()
    look(page, "tdf-in-doubt")
    tap(page, "Leave it")
    see(page, "Round 1 is paired")
    give_tdf(page, "Import players", cup(3, dropped=[2]))
    see(page, "1 player dropped. 2 players in the top cut.")
    page.get_by_label("Division").select_option("Junior")
    expect(page.get_by_role("table", name="Roster").locator("tbody tr")).to_have_count(2)
    look(page, "tdf-roster")
    tap(page, "Kit Young")
    tap(page, "Put in the top cut")
    see(page, "In the top cut. Round 2, table 1, against Pia Young")
    settle(page)
    page.get_by_role("button", name="Drop", exact=True).dblclick(delay=100)
    see(page, "Dropped from the tournament")
    look(page, "tdf-player")
    assert event.roster.get(6).marks == ("dropped", "top cut")


def test_a_drawn_table_to_its_penalty(app, phone):
    event = app.event(roster="")
    event.roster.import_file(cup(3))
    event.add([Document.from_text(deck_of(59))], player=1)
    page = phone("checks")
    page.get_by_label("Division").select_option("Masters")
    see(page, "0 of 5 decks checked")
    page.get_by_role("button", name="Draw a table").dblclick()
    waiting = page.get_by_role("table", name="Waiting")
    expect(waiting.get_by_text("Round 3, table 1")).to_have_count(2)
    look(page, "table-drawn")
    tap(waiting, "Łukasz")
    expect(page.get_by_label("Round", exact=True)).to_have_value("3")
    expect(page.get_by_label("Table", exact=True)).to_have_value("1")
    tap(page, "Record the deck check")
    see(page, "The deck check failed")
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value(re.compile("at table 1.*59"))
    look(page, "penalty-offered")
    assert event.penalties.entered() == []
    page.get_by_label("Your Player ID").fill("999")
    page.get_by_role("button", name="Enter the penalty").dblclick()
    see(page, "Penalty Summary CSV")
    assert [str(own).partition(" Failed")[0] for own in event.penalties.entered(1)] == [
        "Round 3: Game Loss (B, Severe), by judge 999."
    ]
    page.get_by_role("link", name="To the deck checks that wait").click()
    see(page, "1 of 2 checked since the cut")
    assert (len(event.deck_checks.draws()), event.deck_checks.picked()) == (1, [3])


def test_a_penalty_of_another_game(app, phone):
    event = app.event(roster="Name\nÞóra Łęcka\nAna Souza\n", format="veefriends")
    page = phone("penalties")
    page.get_by_role("combobox", name="Enter a penalty for").fill("thora lecka")
    page.get_by_role("option", name="Þóra Łęcka").click()
    page.get_by_label("Round").fill("2")
    tap(page, "Enter the penalty")
    see(page, "Penalties CSV")
    look(page, "penalty-veefriends")
    assert re.findall("Player ID|Category|Severity|Prize|Summary|tournament ID", shown(page)) == []
    assert [(own.player, own.judge_id, own.penalty) for own in event.penalties.entered()] == [
        (1, "Judge Jo", "Warning")
    ]


def test_a_drawn_table_outlasts_the_next_import(app, phone):
    event = app.event(roster="")
    event.roster.import_file(cup(1))
    event.deck_checks.draw_tables(2, "Jo", division="Masters")
    event.roster.import_file(cup(2))
    event.add([Document.from_text(f"Name: Ana Souza\nPlayer ID: 77\n{deck_of(60)}")])
    page = phone("checks")
    waiting = page.get_by_role("table", name="Waiting")
    expect(waiting.get_by_text("Round 1, table 3")).to_have_count(2)
    look(page, "table-moved")
    tap(waiting, "Zoë")
    see(page, "Drawn at round 1, table 3. Now: round 2, table 4.")
    expect(page.get_by_label("Round", exact=True)).to_have_value("1")
    expect(page.get_by_label("Table", exact=True)).to_have_value("3")
    look(page, "check-moved")
    go(page, "Results")
    page.get_by_role("tab", name="E-mail").click()
    see(page, "1 list has no player yet")
    look(page, "email-warning")
