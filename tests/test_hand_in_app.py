"""Players hand in their own lists on a phone."""

import os
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser import PHONE_HOST, expect_verdict, give, go, look, see, shown, tap
from tests.helpers import deck_of, handwritten_with_doubts, sample_text
from tests.test_submissions import pass_the_deadline


def open_page(phone):
    page = phone("hand-in", judge=None)
    page.add_init_script(counting := "addEventListener('pointerdown', () => (window.taps = (window.taps ?? 0) + 1))")
    page.evaluate(counting)
    return page


def say_who(page, name, player_id, year):
    for label, text in (("first and last name", name), ("Player ID", player_id), ("Year you were born", year)):
        page.get_by_label(label).tap()
        page.keyboard.type(text)


def paste(page, text):
    page.get_by_label("Your list, one card a line").tap()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def expect_banner(page, text, name=None):
    expect(page.locator(".dc-banner strong")).to_have_text(text)
    expect(page.locator(".dc-stale")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if name and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


def send(page, label="Hand it in"):
    page.wait_for_timeout(650)  # a quicker tap in one place is the second of a double tap
    page.get_by_role("button", name=label, exact=True).tap()


def lose_the_answer(route):
    route.fetch(url=route.request.url.replace(PHONE_HOST, "127.0.0.1"))
    route.abort()


def test_a_pasted_list_its_replacements_and_a_second_visitor(app, phone):
    event = app.event()
    judge = phone("event")
    tap(judge, "Open submissions…")
    tap(judge.get_by_role("dialog"), "Open submissions")
    see(judge, "Submissions are open, with no deadline.")
    look(judge, "submissions-open")

    player = open_page(phone)
    say_who(player, "Ash Example", "1234567", "2012")
    paste(player, sample_text("pokemon-legal"))
    expect_banner(player, "Your list is OK", "hand-in-pasted")
    send(player)
    expect_banner(player, "Handed in", "hand-in-receipt")
    assert player.evaluate("taps") <= 5 and event.roster.one("Ash").status == "legal"
    code = player.get_by_label("Your private code").first.inner_text()

    other = open_page(phone)
    say_who(other, "Ash Example", "1234567", "2012")
    paste(other, deck_of(59))
    expect_banner(other, "Your list breaks a rule", "hand-in-illegal")
    send(other, "Hand it in anyway")
    expect_banner(other, "Waiting for a judge", "hand-in-held")
    assert "Drakloak" not in other.content() and code not in other.content() and event.roster.one("Ash").list == 1
    for path in ("review", "roster?player=1"):
        other.goto(urljoin(other.url, f"/{path}"))
        see(other, "Staff passcode")
        assert "Ash" not in shown(other)

    pass_the_deadline(event)
    player.reload()
    player.get_by_role("button", name="Change my list").tap()
    see(player, "The lists are locked")
    expect_banner(player, "Your list is OK")
    paste(player, deck_of(60))
    see(player, "48 ×")
    # The first answer is lost on its way, and the page is reloaded before the second.
    player.route("**/hand-in", lose_the_answer)
    send(player)
    see(player, "We cannot reach")
    player.unroute_all(behavior="wait")
    player.reload()
    expect_banner(player, "Handed in late", "hand-in-late")
    assert [(own.counts, own.held, own.late) for own in event.lists] == [
        (True, False, False),
        (False, True, False),
        (False, False, True),
    ]


def test_a_handwritten_list_needs_no_judge(app, phone):
    event = app.event()
    event.submissions.open("Jo")
    player = open_page(phone)
    say_who(player, "Ash Example", "1234567", "2012")
    player.get_by_role("radio", name="Photo").tap()
    give(player, "Take a photo", ("image.jpg", handwritten_with_doubts()))
    expect_banner(player, "We are not sure yet", "hand-in-doubts")
    player.reload()
    expect_banner(player, "We are not sure yet")
    questions = player.locator(".dc-question")
    while left := questions.count():
        expect(questions.first.get_by_role("img").first).to_be_visible()
        player.wait_for_timeout(650)
        questions.first.get_by_role("button").first.tap()
        expect(questions).not_to_have_count(left)
    expect_banner(player, "Your list is OK")
    send(player)
    expect_banner(player, "Handed in")
    assert event.roster.one("Ash").status == "legal" and event.lists.queue() == []

    judge = phone("register")
    judge.get_by_role("button", name="Ash Example").click()
    expect_verdict(judge, "Legal")
    see(judge, "They changed how it was read")
    see(judge, "Night Stretcher")
    look(judge, "handed-in-list")
    go(judge, "Event")


def test_one_phone_builds_lists_for_two_children(app, phone):
    event = app.event(roster="")
    event.submissions.open("Jo")
    parent = open_page(phone)
    say_who(parent, "Mira <b>Holt", "", "14")
    parent.get_by_role("radio", name="Build it").tap()
    for typed, card in (("dree", "Dreepy TWM 128"), ("psychic en", "Psychic Energy")):
        parent.get_by_label("Card", exact=True).fill(typed)
        parent.get_by_role("option", name=card, exact=True).tap()
    for _ in range(3):
        parent.get_by_role("button", name="One more Dreepy").tap()
    parent.get_by_label("Copies of Psychic Energy").fill("56")
    expect_banner(parent, "Your list is OK", "hand-in-built")
    send(parent)
    see(parent, "Please type the year you were born")
    parent.get_by_label("Year you were born").fill("2014")
    send(parent)
    expect_banner(parent, "Handed in")
    parent.get_by_role("button", name="Hand in another player’s list").tap()
    say_who(parent, "Leo Holt", "", "2016")
    paste(parent, deck_of(60))
    expect_banner(parent, "Your list is OK")
    send(parent)
    code = parent.get_by_label("Your private code").first.inner_text()
    parent.get_by_role("button", name="Hand in another player’s list").tap()
    parent.get_by_role("button", name="See Mira <b>Holt’s list").tap()
    see(parent, "56 ×")
    parent.on("dialog", lambda question: question.accept())
    for label in ("Change my list", "See Leo Holt’s list", "Hand in another player’s list"):
        parent.get_by_role("button", name=label).tap()
    expect(parent.get_by_label("first and last name")).to_be_visible()
    expect(parent.get_by_label("Your list, one card a line")).to_be_empty()
    assert [(entry.player.name, entry.status) for entry in event.roster.search()] == [
        ("Leo Holt", "legal"),
        ("Mira <b>Holt", "legal"),
    ]

    child = open_page(phone)
    child.get_by_text("I have a code").tap()
    child.get_by_label("Private code").fill(code.lower())
    child.keyboard.press("Enter")
    see(child, "48 ×")


def test_the_page_follows_the_event_and_an_answer_stays_with_its_list(app, phone):
    event = app.event()
    event.submissions.open("Jo")
    player = open_page(phone)
    say_who(player, "Ash Example", "1234567", "2012")
    paste(player, f"{deck_of(58)}\n2 Bos")
    player.get_by_role("button", name="2 × Boss's Orders", exact=True).tap()
    expect_banner(player, "Your list is OK")
    paste(player, f"2 Bos\n{deck_of(58)}")
    expect_banner(player, "We are not sure yet")
    paste(player, deck_of(60))
    expect_banner(player, "Your list is OK")
    event.change("Jo", format="pokemon-glc")
    player.evaluate(coming_back := "document.dispatchEvent(new Event('visibilitychange'))")
    expect_banner(player, "Your list breaks a rule")
    send(player, "Hand it in anyway")
    expect_banner(player, "Handed in")
    event.lists.withdraw(1, "Jo")
    player.evaluate(coming_back)
    expect_banner(player, "This list does not count")
