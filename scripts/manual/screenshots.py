"""Retake the manual's pictures, by following its walk-throughs in Chromium: python -m scripts.manual.screenshots."""

import io
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tests.apps import PASSCODE, signed_in
from tests.browser import (
    CHROMIUM,
    PHONE_HOST,
    QUIET,
    choose,
    expect_verdict,
    give,
    go,
    see,
    serving,
    settle,
    tap,
    visiting,
)
from tests.helpers import DAY, ROOT, SAMPLES

FOLDER = ROOT / "docs" / "pictures"
_PHONE_WIDTH, _LAPTOP_WIDTH, _HEIGHT, _GAP = 390, 1280, 780, 24
_PHOTO = SAMPLES / "pokemon-review-handwritten.jpg"
_ANSWER = "4 × Night Stretcher"
_Picture = tuple[str, list[Image.Image]]


def retake(browser: Browser, folder: Path) -> None:
    """A step that no longer works as the manual says raises, and leaves the old pictures alone."""
    with tempfile.TemporaryDirectory() as scratch, serving(home := Path(scratch), "--passcode", PASSCODE) as address:
        on_phones = address.replace("127.0.0.1", PHONE_HOST)
        with (
            visiting(browser, address, _LAPTOP_WIDTH, "event", signed_in(home, "Organiser")) as laptop,
            visiting(browser, on_phones, _PHONE_WIDTH) as player,
            visiting(browser, on_phones, _PHONE_WIDTH, "register", signed_in(home, "Judge")) as judge,
        ):
            _make_the_event(laptop)
            pictures = [
                *_checking(player),
                *_handing_in(player, on_phones),
                *_registering(judge),
                *_starting(laptop),
                *_checking_a_deck(judge),
            ]
    for name, screens in pictures:
        _side_by_side(screens).quantize(dither=Image.Dither.NONE).save(folder / f"{name}.png", optimize=True)


def _checking(page: Page) -> Iterator[_Picture]:
    page.get_by_role("tab", name="Samples").click()
    samples = _screen(page)
    tap(page, "Pokémon handwritten, review")
    expect_verdict(page, "Review")
    _scroll_to(page.get_by_role("button", name=_ANSWER, exact=True))
    doubt = _screen(page)
    tap(page, _ANSWER, exact=True)
    expect_verdict(page, "Legal")
    _scroll_to(page.get_by_text("struck out or outside the deck"))
    yield "player-check", [samples, doubt, _screen(page)]


def _make_the_event(page: Page) -> None:
    page.get_by_label("Event name").fill("Sample Cup")
    settle(page)
    page.get_by_label("Event date").fill(DAY)
    settle(page)
    tap(page, "Create the event")
    see(page, "Import the roster")
    go(page, "Roster")
    give(page, "Import players", SAMPLES / "roster.csv")
    tap(page, "Import 3 players")
    see(page, "Third Sample")
    go(page, "Event")
    tap(page, "Open submissions…")
    tap(page.get_by_role("dialog"), "Open submissions")
    see(page, "Submissions are open")


def _handing_in(page: Page, address: str) -> Iterator[_Picture]:
    page.goto(f"{address}/hand-in")
    for label, text in (("first and last name", "Sample Player"), ("Player ID", "1000001"), ("were born", "2012")):
        page.get_by_label(label).fill(text)
    who = _shot(page)
    page.get_by_label("Your list, one card a line").fill((SAMPLES / "pokemon-legal.txt").read_text(encoding="utf-8"))
    see(page, "Your list is OK")
    _scroll_to(page.locator(".dc-banner"))
    checked = _shot(page)
    page.get_by_role("button", name="Hand it in", exact=True).tap()
    see(page, "Your private code")
    yield "player-hand-in", [who, checked, _shot(page)]


def _registering(page: Page) -> Iterator[_Picture]:
    choose(page, "Player", "Second Sample 1000002")
    give(page, "Take a photo", _PHOTO)
    row = re.compile("review.*Second Sample")
    page.get_by_role("button", name=row).wait_for()
    registered = _screen(page)
    tap(page, row)
    expect_verdict(page, "Review")
    doubt = _screen(page)
    page.set_viewport_size({"width": _LAPTOP_WIDTH, "height": _HEIGHT})
    yield "app", [_screen(page, height=610)]
    page.set_viewport_size({"width": _PHONE_WIDTH, "height": _HEIGHT})
    tap(page, _ANSWER, exact=True)
    expect_verdict(page, "Legal")
    yield "judge-register", [registered, doubt, _screen(page)]


def _checking_a_deck(page: Page) -> Iterator[_Picture]:
    go(page, "Checks")
    choose(page, "Or pick", "Second Sample 1000002")
    tap(page, "Pick", exact=True)
    page.get_by_role("button", name=re.compile("Second Sample")).wait_for()
    picked = _screen(page)
    tap(page, re.compile("Second Sample"))
    tap(page, "Tally a sorted deck")
    tally = _screen(page)
    while (confirm := page.get_by_role("button", name=re.compile("cards? here"))).is_visible():
        confirm.tap()
    tap(page, "Close")
    expect_verdict(page, "Legal")
    yield "judge-check", [picked, tally, _screen(page)]
    tap(page, "Record the deck check")
    see(page, "1 of 3 decks checked")


def _starting(page: Page) -> Iterator[_Picture]:
    go(page, "Event")
    see(page, "No list")
    yield "judge-ready", [_screen(page, height=380)]


def _scroll_to(target: Locator) -> None:
    target.evaluate("target => target.scrollIntoView({block: 'center'})")


def _screen(page: Page, height: int | None = None) -> Image.Image:
    """The top of a Streamlit page, once it is at rest."""
    settle(page)
    shot = _shot(page)
    return shot.crop((0, 0, shot.width, height or shot.height))


def _shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # for pictures and scrolling
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    framed = [ImageOps.expand(screen, 1, "#999999") for screen in screens]
    step = framed[0].width + _GAP
    strip = Image.new("RGB", (step * len(framed) - _GAP, framed[0].height), "white")
    for place, screen in enumerate(framed):
        strip.paste(screen, (place * step, 0))
    return strip


def main() -> None:
    with sync_playwright() as playwright:
        retake(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), FOLDER)


if __name__ == "__main__":
    main()
