import importlib.util
import shutil
import threading

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from card_db.pokemon import tcgdex
from card_db.pokemon.update import update
from tests.browser import CHROMIUM, QUIET
from tests.helpers import SHARED, FakeTcgdex

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder, and an update with no source given goes nowhere."""
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DECKCHECK_SOURCE", "none")
    return tmp_path / "home"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(tcgdex, "ATTEMPTS", 3)
    monkeypatch.setattr(tcgdex, "FIRST_WAIT_SECONDS", 0.005)
    with FakeTcgdex() as fake:
        yield fake


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def tesseract():
    if not shutil.which("tesseract"):
        pytest.skip("needs the Tesseract program")


@pytest.fixture(scope="session")
def updated_home(tmp_path_factory):
    script = SHARED / "tools" / "tcgdex_replay.py"
    if not script.exists():
        pytest.skip("needs the recorded TCGdex replies in ../shared")
    spec = importlib.util.spec_from_file_location("tcgdex_replay", script)
    replay = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(replay)
    folder = tmp_path_factory.mktemp("updated")
    with replay.make_server() as recorded, pytest.MonkeyPatch.context() as patch:
        threading.Thread(target=recorded.serve_forever, daemon=True).start()
        patch.setenv("DECKCHECK_HOME", str(folder))
        update(f"http://127.0.0.1:{recorded.server_port}/v2")
        recorded.shutdown()
    return folder


@pytest.fixture
def updated(home, updated_home, monkeypatch):
    """The catalogue after an update from the recorded replies."""
    monkeypatch.setenv("DECKCHECK_HOME", str(updated_home))
