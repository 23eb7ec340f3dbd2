"""Start the app, and use it in real Chromium. With $SCREENSHOTS set to a folder, `look` saves each page there."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.helpers import DAY

CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
# A phone reaches the laptop by plain HTTP, where a browser holds features back. 127.0.0.1 would count as secure.
PHONE_HOST = "desk.test"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET.append(f"--host-resolver-rules=MAP {PHONE_HOST} 127.0.0.1")
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 120_000))  # only a failure waits this long; a busy machine causes none
expect.set_options(timeout=PATIENCE_MS)
_last_tap = {"place": 0j, "at": 0}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(home, *options, port=None, program=(sys.executable, "-m", "checker"), **environment):
    port = port or free_port()
    command = [*program, "ui", "--port", str(port), "--no-browser", *options]
    environment = os.environ | {"DECKCHECK_HOME": str(home), "DECKCHECK_SOURCE": "none"} | environment
    with subprocess.Popen(command, env=environment, cwd=home) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if server.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@contextmanager
def visiting(browser, address, width=1280, path="", cookies=None, **options):
    """A page in a browser of its own. It must show no error, and ask nothing of any other address."""
    with browser.new_context(viewport={"width": width, "height": 780}, has_touch=width < 600, **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_cookies(
            [
                {"name": f"deckcheck_{key}", "value": own.encode().hex(), "url": address}
                for key, own in (cookies or {}).items()
            ]
        )
        page, requested, errors = context.new_page(), [], []
        page.on("request", lambda sent: requested.append(sent.url))
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        page.goto(f"{address}/{path}")
        try:
            yield page
        except BaseException:
            _save(page, "failure")
            raise
        assert page.get_by_test_id("stException").count() == 0
        assert [stack for stack in errors if "/deckcheck/" in stack] == []
        assert [url for url in requested if not url.startswith((address, "data:", "blob:"))] == []


def settle(page):
    page.wait_for_timeout(250)
    _wait_for_the_run(page)


def _wait_for_the_run(page):
    """With no connection, a run never ends."""
    at_rest = (
        "[data-test-script-state=notRunning], [data-test-connection-state]:not([data-test-connection-state=CONNECTED])"
    )
    page.locator(at_rest).wait_for(state="attached")


def look(page, name):
    """No error, no sideways scrolling, and nothing that belongs on a command line."""
    settle(page)
    assert page.get_by_test_id("stException").count() == 0
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert re.findall(r"`|--\w+|slabs:|copy-limit|deck-size|pokemon-standard|unknown-card", shown(page)) == []
    _save(page, name)


def _save(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        size = page.viewport_size
        height = page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")
        if not page.locator("dialog[open]").count():
            page.set_viewport_size(size | {"height": min(height, 2600)})
        page.wait_for_timeout(700)
        page.screenshot(path=Path(folder, f"{name}-{size['width']}.png"))
        page.set_viewport_size(size)


def shown(page):
    return page.get_by_test_id("stMain").inner_text().replace("\u2060", "")


def see(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def expect_verdict(page, verdict):
    expect(page.locator(".dc-banner strong")).to_have_text(verdict)
    settle(page)


def tap(within, name, **options):
    """A person's next tap in the same place comes later than the second of a double tap, which the app ignores."""
    button = within.get_by_role("button", name=name, **options)
    button.first.wait_for()  # until a run ends, a button that has moved is in its old place too
    _wait_for_the_run(button.page)
    button.evaluate("button => button.scrollIntoView({block: 'nearest'})")
    box = button.bounding_box() or {"x": 0, "y": 0, "width": 0, "height": 0}
    place = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    if abs(place - _last_tap["place"]) < 60:
        time.sleep(max(_last_tap["at"] + 0.7 - time.monotonic(), 0))
    button.click()
    _last_tap.update(place=place, at=time.monotonic())


def go(page, name):
    """To another page of the event."""
    page.locator(".st-key-desk-links").get_by_role("link", name=name).click()
    expect(page.locator("h1")).to_contain_text(name, ignore_case=True)
    settle(page)


def open_from_menu(page, name):
    tap(page, "Menu")
    page.get_by_test_id("stPopoverBody").get_by_role("link", name=name).click()
    settle(page)


def on_the_day(page):
    """On that day the catalogue is not behind. The notice that it is goes, and moves what a tap would aim at."""
    page.get_by_label("Event date").wait_for()
    settle(page)
    page.get_by_label("Event date").fill(DAY)
    expect(page.locator(".st-key-step-update")).to_have_count(0)
    return page


def paste(page, text):
    page.get_by_role("tab", name="Paste text").click()
    page.get_by_label("One card a line").fill(text)
    tap(page, "Check this list")


def choose(page, label, option):
    """From a box that is searched by typing."""
    page.get_by_role("combobox", name=re.compile(label)).fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def give(page, label, *files):
    """Files for one of our own controls, each a path, or a name and its content."""
    kinds = {".jpg": "image/jpeg", ".png": "image/png"}
    pairs = [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]
    payloads = [{"name": name, "mimeType": kinds.get(name[-4:], "text/plain"), "buffer": data} for name, data in pairs]
    page.locator(f"input[type=file][aria-label='{label}']").set_input_files(payloads)


def download(within, name):
    with getattr(within, "page", within).expect_download() as started:
        tap(within, name)
    return started.value.path().read_bytes()
