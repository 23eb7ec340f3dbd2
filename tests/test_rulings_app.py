"""Rulings, the remedy's question and the minor notes, on a phone."""

from tests.browser import expect_verdict, look, see, tap
from tests.helpers import ODD_NAME, cards
from tests.test_rulings import deck, statuses


def test_a_short_name_is_ruled_with_one_tap_and_taken_back(app, phone):
    event = app.event(p1234567=deck("2 Pult ex"), p7654321=deck("3 pult ex", "1 Munkidori"))
    page = phone("review")
    page.get_by_label("Search for line 2").fill("dragapult ex twm 130")
    tap(page, "2 × Dragapult ex TWM 130")
    see(page, "It would apply to 1 other list now")
    page.reload()
    see(page, "“Pult ex” means Dragapult ex TWM 130.")
    look(page, "ruling-offer")
    tap(page, "Apply to every list")
    see(page, "For every list: “Pult ex”")
    assert statuses(event) == ["legal", "legal"]
    page.get_by_text("Minor notes").click()
    row = page.get_by_text("Munkidori lacks a set or number")
    row.wait_for()
    look(page, "minor-notes")
    row.click()
    see(page, f"{ODD_NAME}: no fault found")
    see(page, "Ruling 1 of this event")
    page.get_by_text("Rulings for every list").click()
    see(page, "Take it back")
    look(page, "rulings")
    tap(page, "Take it back")
    page.get_by_label("Reason").fill("Ask each player")
    look(page, "ruling-take-back")
    tap(page, "Take it back", exact=True)
    expect_verdict(page, "Review")
    see(page, "Taken back by Judge Jo")
    assert statuses(event) == ["legal", "review"]


def test_a_print_is_ruled_illegal_and_the_remedy_asks_which_card_stays(app, phone):
    event = app.event(
        p1234567=deck("1 Potion BS 94", "1 Prime Catcher", "1 Unfair Stamp"), p7654321=deck("2 Potion BS 94")
    )
    page = phone("review")
    tap(page, "Rule illegal")
    page.get_by_label("Reason").fill("It heals less")
    look(page, "rule-illegal")
    tap(page, "Rule it illegal")
    see(page, "Ruled illegal: It heals less (Judge Jo)")
    look(page, "ruled-illegal")
    tap(page, "Apply to every list")
    see(page, "For every list: Potion BS 94 is not legal.")
    assert statuses(event) == ["illegal", "illegal"]
    tap(page, "Replace with basic Energy")
    page.get_by_role("radio", name="Water", exact=True).click()
    tap(page, "Replace", exact=True)
    see(page, "Choose which card stays")
    page.get_by_role("radio", name="Unfair Stamp").click()
    see(page, "Out: 1 Potion BS 94; 1 Prime Catcher.")
    look(page, "remedy-choice")
    tap(page, "Replace", exact=True)
    expect_verdict(page, "Legal")
    assert {(1, "Unfair Stamp"), (2, "Water Energy")} < set(cards(event.lists.open(1).report))
