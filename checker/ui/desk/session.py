"""Which event is open in this browser, and who the judge is."""

import logging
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

log = logging.getLogger(__name__)
ENDING = ".sqlite"
LOOK_AGAIN_SECONDS = 5


class Reader:
    """Reads an event's uploads in the background, whether or not anyone has a page open."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.trouble = ""  # why the last try failed, for the pages to show
        self._woken = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        """Look for waiting lists now, not at the next turn."""
        self._woken.set()

    def _run(self) -> None:
        while self.event.path.exists():
            self._woken.clear()
            try:
                if not self.event.details.purged_at:
                    self.event.uploads.read_waiting()
                self.trouble = ""
            except (DeckcheckError, card_db.CatalogueError) as error:
                # Only the type, since the message may name the event or a file.
                log.debug("The background reader failed: %s", type(error).__name__)
                self.trouble = str(error)
            self._woken.wait(LOOK_AGAIN_SECONDS)


@dataclass(frozen=True)
class Desk:
    """What every event page is given: the open event, its background reader, and the judge's name."""

    event: Event
    reader: Reader
    judge: str

    @property
    def heading(self) -> str:
        details = self.event.details
        facts = [details.name, self.event.checker.format.name, str(details.date), details.locked_at and "lists locked"]
        return " · ".join(filter(None, facts))


def _folder() -> Path:
    return card_db.home() / "events"


def event_files() -> dict[str, Path]:
    """The events that a browser may open, by the name that its cookie holds: that of --event, then the newest first."""
    files = {path.name: path for path in sorted(_folder().glob(f"*{ENDING}"), key=lambda path: -path.stat().st_mtime)}
    given = os.environ.get(startup.EVENT)
    return ({f"{Path(given).name} (given)": Path(given)} if given else {}) | files


def free_path(name: str) -> Path:
    """A path in the events folder that is named after `name` and not yet taken."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "event"
    stems = (f"{stem}-{number}" if number > 1 else stem for number in range(1, 10_000))
    paths = (_folder() / f"{stem}{ENDING}" for stem in stems)
    return next(path for path in paths if not path.exists())


def current() -> Desk | None:
    """The desk of the event that this browser had open, or else of the first on offer. None if there is no event."""
    files = event_files()
    name = cookies.recall("event") if cookies.recall("event") in files else next(iter(files), None)
    if name is None:
        return None
    cookies.remember("event", name)  # or another judge's new event would take its place
    reader = _reader(files[name], files[name].stat().st_ino if files[name].exists() else 0)
    return Desk(reader.event, reader, cookies.recall("judge"))


@st.cache_resource(show_spinner="Opening the event…")
def _reader(path: Path, inode: int) -> Reader:
    """One reader for each file. `inode` is only part of the cache's key, so that a replaced file is opened anew."""
    return Reader(Event(path))


def ask_for_name() -> None:
    """Draw the form that asks for the judge's name, and remember it."""
    with st.form("judge"):
        name = st.text_input("Your name", max_chars=80, placeholder="It is recorded with each change that you make")
        if st.form_submit_button("Go on", type="primary") and name.strip():
            cookies.remember("judge", name.strip())
            st.rerun()


def go_to(page: str, **state: object) -> None:
    """Switch to a page of `desk.PAGES`, after putting `state` in the session."""
    st.session_state.update(state)
    st.switch_page(st.session_state.desk_pages[page])


def link(page: str, label: str) -> None:
    """Draw a link to a page of `desk.PAGES`."""
    st.page_link(st.session_state.desk_pages[page], label=label, icon=":material/arrow_forward:")


def open_player(desk: Desk, state_key: str) -> RosterEntry | None:
    """The player whose number the session holds under `state_key`, if they are still on the roster."""
    number = st.session_state.get(state_key)
    entries = desk.event.roster.several([number] if number else [])
    return entries[0] if entries else None


def choose_player(desk: Desk, label: str, key: str, placeholder: str = "Type a name or an ID") -> int | None:
    """Draw a search box of the roster, and give the chosen player's number."""
    labels = desk.event.roster.labels()
    return st.selectbox(label, labels, None, lambda number: labels.get(number, ""), key, placeholder=placeholder)


def player_label(entry: RosterEntry) -> str:
    """Markdown for a player's button: status, name and marks."""
    marks = "".join(f" :gray-badge[{mark}]" for mark in entry.marks)
    return f"{style.badge(entry.status)} {style.plain(str(entry.player))}{marks}"


def list_label(stored: StoredList) -> str:
    """Markdown for a list's button: status, title, and why it does not count or has no player."""
    marks = {
        "withdrawn": stored.withdrawn,
        "late": stored.late and not stored.withdrawn,
        "replaced": not (stored.counts or stored.late or stored.withdrawn),
        "no player": stored.player is None and stored.status != "reading",
    }
    badges = "".join(f" :gray-badge[{mark}]" for mark, holds in marks.items() if holds)
    return f"{style.badge(stored.status)} {style.plain(stored.title)}{badges}"
