"""What every page of an event is given: the live event and the judge."""

from dataclasses import dataclass

import streamlit as st

from checker.event import BackgroundReader, Event
from checker.ui import browser, cookies, event_files, list_rows, style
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
        if not st.form_submit_button("Go on", type="primary"):
            return
    if not name.strip():
        style.box("error", "Give your name.")
        return
    cookies.remember("judge", name.strip())
    st.rerun()
