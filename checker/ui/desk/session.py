"""What the pages of an event share: the live event, the judge, and the way from one page to another."""

import secrets
from dataclasses import dataclass

import streamlit as st

from checker.event import BackgroundReader, Event, RosterEntry, StoredList
from checker.ui import browser, cookies, event_files, list_rows, style
from checker.ui.browser import link, tables
from checker.ui.browser.forms import Field
from checker.ui.memory import memory


@dataclass(frozen=True)
class Desk:
    """What every event page is given: the live event, its background reader and its key, and the judge's name."""

    event: Event
    reader: BackgroundReader
    key: str
    judge: str
    stamp: str  # of the event, from before the page read anything in it
    rechecks: int  # how many the reader had begun by then

    def scope(self, *parts: object) -> str:
        """The name of a draft or a control. It holds the event, so that nothing meant for one can reach another."""
        return "/".join([f"event-{self.key}", *map(str, parts)])

    def path(self, rest: str) -> str:
        """The path of one of the event's routes."""
        return f"events/{self.key}/{rest}"

    def redraw_on_change(self) -> None:
        """Have this page drawn again as soon as the event changes."""
        browser.mount("watch", "main", field="stamp", value=self.stamp)

    def redraw_on_recheck(self) -> None:
        """Have this page drawn again once a re-check begins. Other judges' work leaves it still."""
        browser.mount("watch", "main", field="rechecks", value=self.rechecks)


def current() -> Desk | None:
    """The desk of the live event, if there is one."""
    if (live := event_files.live()) is None:
        return None
    if memory().setdefault("live", live.key) != live.key:
        memory()["live"] = live.key
        st.query_params.clear()  # its numbers are the other event's
    judge, stamp = cookies.recall("judge"), list_rows.stamp(live.event)
    return Desk(live.event, live.reader, live.key, judge, stamp, live.reader.rechecks)


def ask_for_name() -> None:
    """Draw the form that asks for the judge's name, and remember it."""
    with st.form("judge"):
        name = st.text_input("Your name", max_chars=80, placeholder="It is recorded with each change that you make")
        if st.form_submit_button("Go on", type="primary") and name.strip():
            cookies.remember("judge", name.strip())
            st.rerun()


def go_to(page: str, **query: object) -> None:
    """Switch to a page of `desk.PAGES`. It cannot be called from a widget's callback."""
    st.switch_page(memory()["desk pages"][page], query_params={name: str(value) for name, value in query.items()})


def go_to_register(desk: Desk, player: int) -> None:
    """Open Register with this player chosen. js/capture.js heeds each such address once, so a reload does not."""
    memory().pop(desk.scope("imported"), None)  # or the page would open on its last import
    go_to("register", choose=f"{desk.key}-{player}-{secrets.token_hex(4)}")


def open_list(desk: Desk) -> int | None:
    """The list that this tab has open under Review."""
    number: int | None = link.draft(desk.scope("open list", link.tab()[1]))
    return number


def set_open_list(desk: Desk, number: int | None) -> None:
    if number != open_list(desk):
        link.keep(desk.scope("open list", link.tab()[1]), number)


def go_to_list(desk: Desk, number: int) -> None:
    set_open_list(desk, desk.event.lists.get(number).number)
    go_to("review")


def follow_recheck(desk: Desk, stored: StoredList) -> None:
    """Keep the page in step with the list's re-checks. While it waits for one, say so, and put it first."""
    if not stored.to_recheck:
        desk.redraw_on_recheck()
        return
    desk.redraw_on_change()
    desk.reader.hurry(stored.number)
    text = desk.reader.trouble or "Its verdict may change. This page will show the result."
    style.box("reading", text, label="This list is being re-checked")


def link_to(page: str, label: str) -> None:
    """Draw a link to a page of `desk.PAGES`."""
    st.page_link(memory()["desk pages"][page], label=label, icon=":material/arrow_forward:")


def open_player(desk: Desk) -> RosterEntry | None:
    """The player in the page's address, if they are on the roster. The address outlasts a reload."""
    number = st.query_params.get("player", "")
    entries = desk.event.roster.several([int(number)] if number.isdecimal() and len(number) < 10 else [])
    return entries[0] if entries else None


def show_player(number: int | None) -> None:
    """Put a player in the page's address, or with None take them out."""
    st.query_params.from_dict({"player": str(number)} if number else {})


def player_field(desk: Desk, label: str, live: bool = False, when: tuple[str, list[str]] | None = None) -> Field:
    """A search box of the roster, called "player". Its value is the number, as text."""
    options = {str(number): name for number, name in desk.event.roster.labels().items()}
    return Field("player", label, "pick", None, options, "Type a name or an ID", live, when=when)


def status_badge(status: str) -> tables.Badge:
    return tables.badge(status, style.status_name(status))


def player_cell(entry: RosterEntry) -> tables.Cell:
    """A player's name and marks."""
    return [entry.player.name or "No name", *(tables.badge("note", mark) for mark in entry.marks)]


def show_lists(desk: Desk, name: str, lists: list[StoredList]) -> None:
    """Draw a table of lists, each of which opens on a tap."""
    rows = [tables.row(own.number, status_badge(own.status), _list_cell(own), own.added_at[11:16]) for own in lists]
    tables.show(desk.scope(name), "Lists", ["Verdict", "List", "Added"], rows, lambda own: go_to_list(desk, own), 1)


def _list_cell(stored: StoredList) -> tables.Cell:
    marks = {
        "withdrawn": stored.withdrawn,
        "late": stored.late and not stored.withdrawn,
        "no code": stored.held and not stored.withdrawn,
        "replaced": not (stored.counts or stored.late or stored.held or stored.withdrawn),
        "no player": stored.player is None and stored.status != "reading",
        "names another": stored.names_another,
        "seen": stored.seen_by,
    }
    return [stored.title, *(tables.badge("note", mark) for mark, holds in marks.items() if holds)]
