"""The app in real Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import SAMPLES, FakeTcgdex, sample_text

CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH, or its path in $CHROMIUM")
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with FakeTcgdex() as cards:
        environment = os.environ | {
            "DECKCHECK_HOME": str(tmp_path_factory.mktemp("app")),
            "DECKCHECK_SOURCE": cards.url,
        }
        command = [sys.executable, "-m", "checker", "ui", "--port", str(port), "--no-browser"]
        with subprocess.Popen(command, env=environment) as server:
            try:
                for _ in range(600):
                    with socket.socket() as probe:
                        if server.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                            break
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.kill()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(app, browser, request):
    with browser.new_context(viewport={"width": getattr(request, "param", 1280), "height": 900}) as context:
        page, requested = context.new_page(), []
        page.on("request", lambda sent: requested.append(sent.url))
        page.goto(app)
        expect(page.get_by_role("heading", name="Check a deck")).to_be_visible()
        yield page
        assert page.get_by_test_id("stException").count() == 0
        assert [url for url in requested if not url.startswith((app, "data:", "blob:"))] == []


def expect_verdict(page, verdict):
    expect(page.locator(".dc-banner strong")).to_have_text(verdict)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def paste(page, text):
    page.get_by_role("tab", name="Paste text").click()
    page.get_by_label("One card a line").fill(text)
    page.get_by_role("button", name="Check this list").click()


def choose(page, within, label, option):
    within.get_by_role("combobox", name=re.compile(label)).fill(option)
    page.get_by_role("option", name=option, exact=True).click()


@pytest.mark.parametrize("page", [1280, 390], indirect=True)
def test_an_uploaded_photo_gets_its_verdict(page):
    page.locator("input[type=file]").first.set_input_files(SAMPLES / "pokemon-illegal.jpg")
    expect_verdict(page, "Illegal")
    expect(page.get_by_text("5 copies of Crispin; at most 4 allowed.")).to_be_visible()
    expect(page.get_by_test_id("stImage").locator("img")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_sample_is_one_click_and_the_verdict_follows_corrections(page):
    page.get_by_role("tab", name="Samples").click()
    page.get_by_role("button", name="VeeFriends text, illegal").click()
    expect_verdict(page, "Illegal")
    expect(page.get_by_text("Rarity Points: 16 of 15")).to_be_visible()
    for line, label, option in [("Kind Kudu", "Rarity", "Rare"), ("Wise Wasp - Core", "Card", "Yolo Yak")]:
        page.get_by_role("button", name=line).first.click()
        choose(page, page.get_by_role("dialog"), label, option)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect_verdict(page, "Legal")
    page.get_by_role("button", name="Undo").click()
    expect_verdict(page, "Illegal")


def test_a_doubt_is_settled_in_one_tap_and_text_stays_text(page):
    odd = "Zed's *Odd* <Card> & [Co](x) :smile: $x$ -> y"
    paste(
        page,
        sample_text("pokemon-legal").replace("Carmine TWM 145", odd).replace("Night Stretcher SFA 61", "Stretcher"),
    )
    expect_verdict(page, "Review")
    expect(page.get_by_text(f"“{odd}” is not in the catalogue.")).to_be_visible()
    assert odd in page.get_by_role("button", name="Zed").inner_text().replace("\u2060", "")
    page.get_by_role("button", name="4 × Night Stretcher", exact=True).click()
    expect(page.get_by_text("1 point to settle")).to_be_visible()


def test_no_list(page):
    paste(page, "hello world")
    expect(page.locator(".dc-banner")).to_contain_text("No deck list found")


def test_a_sheet_can_be_downloaded(page):
    page.get_by_role("link", name="Print a sheet").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_catalogue_that_is_behind_is_updated_in_one_click(page):
    paste(page, "4 Dreepy TWM 128\n1 Test Whistle\n55 Psychic Energy")
    expect_verdict(page, "Review")
    expect(page.get_by_text("The card catalogue is behind")).to_be_visible()
    page.get_by_role("button", name="Update the catalogue").click()
    expect(page.get_by_role("button", name="1 × Test Whistle")).to_be_visible()
    page.get_by_role("link", name="Card catalogues").click()
    expect(page.get_by_text("newest set Test Set")).to_be_visible()
