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

CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE_MS = 120_000  # only a failure waits this long; a busy machine must not cause one
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(home, *options, program=(sys.executable, "-m", "checker"), **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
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
def visiting(browser, address, width=1280, path=""):
    with browser.new_context(viewport={"width": width, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, requested = context.new_page(), []
        page.on("request", lambda sent: requested.append(sent.url))
        page.goto(f"{address}/{path}")
        try:
            yield page
        except Exception:
            _save(page, "failure")
            raise
        assert page.get_by_test_id("stException").count() == 0
        assert [url for url in requested if not url.startswith((address, "data:", "blob:"))] == []


def settle(page):
    page.wait_for_timeout(250)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def look(page, name):
    """No error, and no sideways scrolling."""
    settle(page)
    assert page.get_by_test_id("stException").count() == 0
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    _save(page, name)


def _save(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        size = page.viewport_size
        height = page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")
        page.set_viewport_size(size | {"height": min(height, 2600)})
        page.wait_for_timeout(700)
        page.screenshot(path=Path(folder, f"{name}-{size['width']}.png"))
        page.set_viewport_size(size)


def expect_verdict(page, verdict):
    expect(page.locator(".dc-banner strong")).to_have_text(verdict)
    settle(page)


def choose(page, within, label, option):
    within.get_by_role("combobox", name=re.compile(label)).fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def upload(page, label, *files):
    settle(page)  # while the page is redrawn, the old uploader stands beside the new
    page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input[type=file]").set_input_files(files)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()
