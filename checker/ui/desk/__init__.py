"""The pages for running an event."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from checker import DeckcheckError
from checker.ui import feedback, style
from checker.ui.desk import checks, events, penalties, register, results, review, roster, session
from checker.ui.desk.session import Desk

PAGES: dict[str, tuple[str, Callable[[Desk], None]]] = {
    "event": ("Event", events.show),
    "register": ("Register", register.show),
    "review": ("Review", review.show),
    "roster": ("Roster", roster.show),
    "checks": ("Deck checks", checks.show),
    "penalties": ("Penalties", penalties.show),
    "results": ("Results", results.show),
}


def pages() -> list[StreamlitPage]:
    """The event's pages for the menu. They are also kept in the session, for links between them."""
    by_path = {path: st.Page(partial(_show, path), title=title, url_path=path) for path, (title, _) in PAGES.items()}
    st.session_state.desk_pages = by_path
    return list(by_path.values())


def _show(path: str) -> None:
    title, show = PAGES[path]
    try:
        desk = session.current()
    except DeckcheckError as error:
        feedback.tell("error", str(error))
        desk = None
    if desk is None:
        st.title("Event", anchor=False)
        feedback.show()
        events.start()
        return
    with st.container(horizontal=True, gap="xsmall", key="desk-links"):
        for page in st.session_state.desk_pages.values():
            st.page_link(page)
    st.title(title, anchor=False)
    st.caption(style.plain(desk.heading))
    feedback.show()
    try:
        if desk.event.details.purged_at and path not in ("event", "results"):
            style.box("note", "This event was purged. Only its results are left.")
        elif desk.judge:
            show(desk)
        else:
            session.ask_for_name()
    except DeckcheckError as error:
        style.box("error", str(error))
