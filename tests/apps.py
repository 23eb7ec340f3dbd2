"""One running app that the browser tests share, and the devices that use it. conftest.py takes these fixtures up."""

import json
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

from checker import Document
from checker.event import Event
from checker.ui import gate
from tests.browser import PHONE_HOST, serving, visiting
from tests.helpers import DAY, ODD_NAME, FakeTcgdex

PASSCODE = "open-sesame"
ROSTER = f'Name,Player ID,Date of birth\nAsh Example,1234567,05/22/2012\n"{ODD_NAME}",7654321,1/2/1999\n=1+1,5550001,\n'
ASH, ZED = "Ash Example 1234567", f"{ODD_NAME} 7654321"
_numbers = count(1)


def signed_in(home, judge="Judge Jo"):
    """The cookies of a judge who has given the passcode."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_HOME", str(home))
        patch.setenv(gate.PASSCODE, PASSCODE)
        return {"staff": gate.enter("test", PASSCODE, 0)[0], "judge": judge}


def live_event(home, name="Secret Cup", roster=ROSTER, format="pokemon-standard", **lists):
    """A new event, made live. Each of `lists` is a typed list, under "p" and its player's ID."""
    event = Event.create(home / "events" / f"cup-{next(_numbers)}.sqlite", format, DAY, name=name)
    if roster:
        event.roster.import_file(Document("roster.csv", roster.encode()))
    for player_id, text in lists.items():
        event.add([Document.from_text(text)], player=event.roster.one(player_id[1:]).number)
    (home / "live-event.json").write_text(json.dumps({"file": event.path.name}))
    return event


@dataclass
class App:
    home: Path
    address: str

    def event(self, **options):
        return live_event(self.home, **options)


@pytest.fixture(scope="session")
def running_app(tmp_path_factory):
    home = tmp_path_factory.mktemp("app")
    with FakeTcgdex() as cards, serving(home, "--passcode", PASSCODE, DECKCHECK_SOURCE=cards.url) as address:
        yield App(home, address)


@pytest.fixture
def app(running_app):
    """The app, with no event and the built-in catalogues."""
    (running_app.home / "live-event.json").write_text('{"file": null}')
    for folder in ("events", "catalogues", "added-cards", "cache"):
        shutil.rmtree(running_app.home / folder, ignore_errors=True)
    return running_app


@pytest.fixture
def phone(app, browser):
    """`phone(path)` opens a page on a phone of its own. With no `judge`, it is a visitor's."""

    def opened(path="", judge="Judge Jo", **options):
        address, cookies = app.address.replace("127.0.0.1", PHONE_HOST), judge and signed_in(app.home, judge)
        return stack.enter_context(visiting(browser, address, 390, path, cookies, **options))

    with ExitStack() as stack:
        yield opened


@pytest.fixture
def laptop(app, browser):
    """`laptop(path)` opens a page on the computer that runs the app."""

    def opened(path="", width=1280, **options):
        return stack.enter_context(visiting(browser, app.address, width, path, signed_in(app.home), **options))

    with ExitStack() as stack:
        yield opened
