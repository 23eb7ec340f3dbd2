"""A crowd hands in typed lists while a judge goes from page to page in Chromium. For Linux.

python -m bench.hand_ins [--players 100] [--seconds 55]

The players are HTTP clients, and the judge's window is 390 px wide. They share the computer's cores with the server.
"""

import argparse
import os
import random
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx
from playwright.sync_api import Page, sync_playwright

from checker import Document, Player
from checker.event import HAND_IN_PATH, Event
from checker.resources import bundled

PASSCODE = "bench-passcode"
PAGES = ("Review", "Roster", "Event")
IDLE_SECONDS, LISTS_BEFORE = 20, 10
_SCRIPTS = sorted(path.name for path in (Path(__file__).parents[1] / "checker/ui/browser/js").glob("hand_in*.js"))
_AT_REST = "[data-test-script-state=notRunning]"


def typed_list(seed: int) -> str:
    """The sample list in an order of its own, with a slip in two lines, so that no two are read alike."""
    chance, sample = random.Random(seed), (bundled("samples") / "pokemon-legal.txt").read_text(encoding="utf-8")
    lines = [line for line in sample.splitlines() if line[:1].isdigit()]
    chance.shuffle(lines)
    for at in (0, 1):
        cut = chance.randrange(3, 8)
        lines[at] = lines[at][:cut] + lines[at][cut + 1 :]
    return "\n".join(lines)


def player(number: int) -> Player:
    return Player(f"Player {number:03}", str(4_000_000 + number), 2010)


def hand_in(address: str, number: int, at: float) -> float:
    """What one phone asks, from an address of its own. Every fifth sends its list twice. Gives the seconds it took."""
    time.sleep(max(at - time.monotonic(), 0))
    started, who = time.monotonic(), player(number)
    transport = httpx.HTTPTransport(local_address=f"127.0.{1 + number // 200}.{1 + number % 200}")
    with httpx.Client(base_url=address, transport=transport, headers={"X-Deckcheck": "1"}, timeout=60) as phone:
        for path in (HAND_IN_PATH, *(f"/deckcheck/files/bench/{name}" for name in _SCRIPTS)):
            phone.get(path).raise_for_status()
        event = phone.get("/deckcheck/players").json()["event"]
        sent = {"text": typed_list(number), "name": who.name, "id": who.id, "year": "2010"}
        sent["action"] = secrets.token_hex(16)
        for step in ("check", "hand-in", "hand-in")[: 2 if number % 5 else 3]:
            while "reading" in phone.post(f"/deckcheck/players/{event}/{step}", json=sent).raise_for_status().json():
                pass
    return time.monotonic() - started


def page_times(page: Page, goes_on: Callable[[], bool]) -> dict[str, list[float]]:
    """The seconds from a tap on each page's link until that page is drawn."""
    times: dict[str, list[float]] = {name: [] for name in PAGES}
    while goes_on():
        for name in PAGES:
            started = time.perf_counter()
            page.locator(".st-key-desk-links").get_by_role("link", name=name).dispatch_event("click")
            drawn = f"document.querySelector('h1')?.innerText === '{name}' && document.querySelector('{_AT_REST}')"
            page.wait_for_function(drawn, polling=10)
            times[name].append(time.perf_counter() - started)
            page.wait_for_timeout(300)
    return times


@contextmanager
def serving(event: Event) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--port", str(port), "--no-browser", "--passcode", PASSCODE, "--event", str(event.path)]
    with subprocess.Popen([sys.executable, "-m", "checker", "ui", *options], stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not _is_listening(port):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def judges_page(address: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": 390, "height": 780})
        page.goto(f"{address}/event")
        page.get_by_label("Your name").fill("Bench")
        page.get_by_label("Staff passcode").fill(PASSCODE)
        page.get_by_role("button", name="Sign in").click()
        page.locator(".st-key-desk-links").wait_for()
        yield page


def for_seconds(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=55, help="over which the players arrive")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"DECKCHECK_HOME": home, "DECKCHECK_SOURCE": "none"}
        event = Event.create(Path(home, "cup.sqlite"), "pokemon-standard", "2025-04-26")
        numbers = [event.roster.add(player(number)) for number in range(options.players + LISTS_BEFORE)]
        for number in numbers[options.players :]:
            event.add([Document.from_text(f"{typed_list(number)}\n1 Iono")], player=number)
        event.submissions.open("Bench")
        with serving(event) as address, judges_page(address) as page, ThreadPoolExecutor(options.players) as crowd:
            page_times(page, for_seconds(5))  # warms both up
            idle, start = page_times(page, for_seconds(IDLE_SECONDS)), time.monotonic()
            arrivals = [start + random.Random(number).uniform(0, options.seconds) for number in range(options.players)]
            phones = [crowd.submit(hand_in, address, number, at) for number, at in enumerate(arrivals)]
            busy = page_times(page, lambda: not all(phone.done() for phone in phones))
            waits = [phone.result() for phone in phones]
        once = sum(event.roster.get(number).lists == 1 for number in numbers[: options.players])
        stored = len(list(event.lists)) - LISTS_BEFORE
    last = max(at + wait for at, wait in zip(arrivals, waits, strict=True)) - start
    print(f"{options.players} players in {last:.0f} s: {stored} lists stored, and {once} players have exactly one.")
    print(f"A phone's requests took {median(waits):.2f} s in all, and at most {max(waits):.2f} s.")
    for name in PAGES:
        usual, meanwhile = median(idle[name]), median(busy[name])
        ratios = f"{meanwhile / usual:.2f} times; the slowest of {len(busy[name])}, {max(busy[name]) / usual:.2f} times"
        print(f"{name}: {meanwhile:.2f} s against {usual:.2f} s idle, {ratios}.")


if __name__ == "__main__":
    main()
