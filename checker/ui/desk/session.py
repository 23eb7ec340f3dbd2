"""Which event is open in this browser, and who the judge is."""

import os
import re
import threading
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

import card_db
from checker import DeckcheckError
from checker.event import Event, RosterEntry, StoredList
from checker.ui import cookies, startup, style

ENDING = ".sqlite"
LOOK_AGAIN_SECONDS = 5


class Reader:
    """Reads an event's uploads in the background, whether or not anyone has a page open."""

    def __init__(self, event: Event) -> None:
        self.event, self.trouble = event, ""
        self._woken = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def _run(self) -> None:
        while self.event.path.exists():
            self._woken.clear()
            try:
                if not self.event.details.purged_at:
                    self.event.uploads.read_waiting()
                self.trouble = ""
            except (DeckcheckError, card_db.CatalogueError) as error:
                self.trouble = str(error)
            self._woken.wait(LOOK_AGAIN_SECONDS)


@dataclass(frozen=True)
class Desk:
    event: Event
    reader: Reader
    judge: str

    @property
    def heading(self) -> str:
        details = self.event.details
        facts = [details.name, self.event.checker.format.name, str(details.date), details.locked_at and "lists locked"]
        return " · ".join(filter(None, facts))


def folder() -> Path:
    return card_db.home() / "events"


def event_files() -> dict[str, Path]:
    """By the name that a browser remembers. A browser can open no other file."""
    files = {path.name: path for path in sorted(folder().glob(f"*{ENDING}"), key=lambda path: -path.stat().st_mtime)}
    given = os.environ.get(startup.EVENT)
    return ({f"{Path(given).name} (given)": Path(given)} if given else {}) | files


def free_path(name: str) -> Path:
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "event"
    paths = (folder() / f"{stem}{f'-{number}' * (number > 1)}{ENDING}" for number in range(1, 10_000))
    return next(path for path in paths if not path.exists())


def current() -> Desk | None:
    files = event_files()
    name = cookies.recall("event") if cookies.recall("event") in files else next(iter(files), None)
    if name is None:
        return None
    cookies.remember("event", name)  # or another judge's new event would take its place
    reader = _reader(files[name], files[name].stat().st_ino if files[name].exists() else 0)
    return Desk(reader.event, reader, cookies.recall("judge"))


@st.cache_resource(show_spinner="Opening the event…")
def _reader(path: Path, identity: int) -> Reader:
    """`identity` is here so that a file which was replaced is opened, and checked, anew."""
    return Reader(Event(path))


def ask_for_name() -> bool:
    with st.form("judge"):
        name = st.text_input("Your name", max_chars=80, placeholder="It is recorded with each change that you make")
        if st.form_submit_button("Go on", type="primary") and name.strip():
            cookies.remember("judge", name.strip())
            st.rerun()
    return False


def go_to(page: str, **state: object) -> None:
    st.session_state.update(state)
    st.switch_page(st.session_state.desk_pages[page])


def link(page: str, label: str) -> None:
    st.page_link(st.session_state.desk_pages[page], label=label, icon=":material/arrow_forward:")


def choose_player(desk: Desk, label: str, key: str, placeholder: str = "Type a name or an ID") -> int | None:
    labels = desk.event.roster.labels()
    return st.selectbox(label, labels, None, lambda number: labels.get(number, ""), key, placeholder=placeholder)


def player_label(entry: RosterEntry) -> str:
    marks = "".join(f" :gray-badge[{mark}]" for mark in entry.marks)
    return f"{style.badge(entry.status)} {style.plain(str(entry.player))}{marks}"


def list_label(stored: StoredList) -> str:
    marks = {
        "withdrawn": stored.withdrawn,
        "late": stored.late and not stored.withdrawn,
        "replaced": not (stored.counts or stored.late or stored.withdrawn),
        "no player": stored.player is None and stored.status != "reading",
    }
    badges = "".join(f" :gray-badge[{mark}]" for mark, holds in marks.items() if holds)
    return f"{style.badge(stored.status)} {style.plain(stored.title)}{badges}"
