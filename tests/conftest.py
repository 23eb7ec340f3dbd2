"""Shared fixtures, and the split into quick tests and slow ones, which run only with --all."""

import gc
import os
import shutil

import pytest
from hypothesis import settings

from card_db import Catalogue, store
from card_db.catalogue import to_records
from card_db.pokemon import servers
from card_db.pokemon.update import update
from checker.vision import worker
from tests.apps import app, laptop, phone, running_app  # noqa: F401 - fixtures
from tests.helpers import SHARED, SHARING_CORES, FakeTcgdex, replay_server
from tests.recordings import Photos, Recorder, Replayer, asking_once, only_replayed_in_ci

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as the command line does: collecting garbage among the cards is slow

SLOW_FIXTURES = {"browser", "tesseract", "updated", "shared", "installed", "bad_batch"}
# Each of these takes long to set up, so the tests that share one go to the same process.
SHARED_FIXTURES = ("updated", "installed", "bad_batch")
OCR_COMMAND = worker.COMMAND
SLOW_LEFT_OUT = pytest.StashKey[int]()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow tests: OCR, browsers, corpora, wheels, kills")
    parser.addoption("--less-ocr", action="store_true", help="with --all: leave out those in tests/data/less-ocr.txt")
    parser.addoption("--record-ocr", action="store_true", help="write tests/data/recordings again, with real OCR")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """The processes that run the tests inherit these, as do those that they start."""
    os.environ.update(SHARING_CORES | os.environ)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for test in items:
        if SLOW_FIXTURES.intersection(test.fixturenames):
            test.add_marker("slow")
        if group := next((name for name in SHARED_FIXTURES if name in test.fixturenames), None):
            test.add_marker(pytest.mark.xdist_group(group))
    yield  # -k and -m choose here
    if config.getoption("--record-ocr"):
        wanted = [test for test in items if is_also_replayed(test)]
    else:
        wanted = [test for test in items if config.getoption("--all") or not test.get_closest_marker("slow")]
        config.stash[SLOW_LEFT_OUT] = len(items) - len(wanted)
        getattr(config, "workeroutput", {})["slow_left_out"] = len(items) - len(wanted)
        if config.getoption("--less-ocr"):
            left_out = only_replayed_in_ci()
            wanted = [test for test in wanted if not (is_also_replayed(test) and test.nodeid in left_out)]
    config.hook.pytest_deselected(items=list(set(items) - set(wanted)))
    items[:] = wanted
    gc.freeze()  # the modules and the tests stay to the end


def is_also_replayed(test):
    """Whether this is the run through real OCR of a test that takes `photo`."""
    return hasattr(test, "callspec") and test.callspec.params.get("photo") == "ocr"


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """With several processes, the one that prints the summary has collected nothing itself."""
    node.config.stash[SLOW_LEFT_OUT] = getattr(node, "workeroutput", {}).get("slow_left_out", 0)


def pytest_terminal_summary(terminalreporter, config):
    if count := config.stash.get(SLOW_LEFT_OUT, 0):
        terminalreporter.write_line(f"Slow tests left out: {count}. Add --all to run them.", yellow=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder and a plain terminal, and an update with no source given goes nowhere."""
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DECKCHECK_SOURCE", "none")
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_ocr_in_quick_tests(request, monkeypatch):
    """A test may still put a program of its own in `worker.COMMAND`."""
    real_run = worker.run

    def run(*arguments, **options):
        if worker.COMMAND == OCR_COMMAND:
            # Unlike an AssertionError, this is not caught where the product turns errors into results.
            pytest.fail("A quick test asked the OCR worker. Use the `photo` fixture, or mark the test slow.")
        return real_run(*arguments, **options)

    if not request.node.get_closest_marker("slow") and "quick_ocr" not in request.fixturenames:
        monkeypatch.setattr(worker, "run", run)


@pytest.fixture
def quick_ocr():
    """Lets the one quick test that reads a real photo do so."""


@pytest.fixture(params=["replayed", pytest.param("ocr", marks=pytest.mark.slow)])
def photo(request, monkeypatch):
    """`photo(draw)` gives a picture's file. The test runs twice: on a recording, and with --all through real OCR."""
    if request.param == "replayed":
        return request.getfixturevalue("replayed_photo")
    if not request.config.getoption("--record-ocr"):
        monkeypatch.setattr(worker, "run", asking_once(worker.run))
        return Photos(name_of_test(request))
    recorder = Recorder(name_of_test(request), worker.run)
    monkeypatch.setattr(worker, "run", recorder.run)
    return recorder


@pytest.fixture
def replayed_photo(request, monkeypatch, no_ocr_in_quick_tests):
    """As `photo`, but only replayed: for a picture that another test records."""
    replayer = Replayer(name_of_test(request))
    monkeypatch.setattr(worker, "run", replayer.run)
    return replayer


def name_of_test(request):
    """With its parameters, but the same for both runs of a test that takes `photo`."""
    parameters = request.node.name.partition("[")[2].removesuffix("]").split("-")
    own = [part for part in parameters if part not in ("replayed", "ocr")]
    return " ".join([request.node.originalname.removeprefix("test_"), *own])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(servers, "ATTEMPTS", 3)
    monkeypatch.setattr(servers, "FIRST_WAIT_SECONDS", 0.005)
    with FakeTcgdex() as fake:
        yield fake


@pytest.fixture
def small_table(monkeypatch):
    """The built-in Pokémon table cut to a few sets, which is many times quicker to update."""
    built_in, whole = store.built_in, store.built_in("pokemon")
    codes = ("SVE", "PAL", "TEF", "TWM", "SCR", "JTG")
    records = to_records(card for card in whole if card.set in codes)
    small = Catalogue("pokemon", records, [whole.sets[code] for code in codes])
    monkeypatch.setattr(store, "built_in", lambda game: small if game == "pokemon" else built_in(game))
    return small


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.browser import CHROMIUM, QUIET

    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH, or its path in $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def tesseract():
    if not shutil.which("tesseract"):
        pytest.skip("needs the Tesseract program")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's lists, photos and recorded replies, which may not be committed."""
    if not SHARED.exists():
        pytest.skip("needs the ../shared folder")
    return SHARED


@pytest.fixture(scope="session")
def updated_home(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("updated")
    with replay_server(shared) as source, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_HOME", str(folder))
        update(source)
    return folder


@pytest.fixture
def updated(home, updated_home, monkeypatch):
    """The catalogue after an update from the recorded replies."""
    monkeypatch.setenv("DECKCHECK_HOME", str(updated_home))
