"""The pages for running an event."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from checker.ui import style
from checker.ui.browser import link
from checker.ui.desk import all_events, checks, live_event, penalties, register, results, review, roster, session
from checker.ui.desk.session import Desk
from checker.ui.memory import memory
from checker.ui.parts import frame

PAGES: dict[str, tuple[str, str, Callable[[Desk], None]]] = {  # by address: the title, the icon and the page
    "event": ("Event", "flag", live_event.show),
    "register": ("Register", "photo_camera", register.show),
    "review": ("Review", "rule", review.show),
    "roster": ("Roster", "group", roster.show),
    "checks": ("Deck checks", "style", checks.show),
    "penalties": ("Penalties", "gavel", penalties.show),
    "results": ("Results", "bar_chart", results.show),
}


def pages() -> list[StreamlitPage]:
    """The event's pages. They are also kept in the session, for links between them."""
    by_path = {
        path: st.Page(partial(_show, path), title=title, icon=f":material/{icon}:", url_path=path)
        for path, (title, icon, _) in PAGES.items()
    }
    memory()["desk pages"] = by_path
    return list(by_path.values())


def _show(path: str) -> None:
    title, _, show = PAGES[path]
    try:
        desk = session.current()
    except link.REFUSALS as error:
        all_events.show_alone(str(error))
        return
    if desk is None:
        all_events.show_alone()
        return
    frame.tabs(list(memory()["desk pages"].values()), path)
    st.title(title, anchor=False)
    if path != "review":
        review.leave(desk)
    try:
        if desk.event.details.purged_at and path not in ("event", "results"):
            style.box("note", "This event was purged. Only its results are left.")
        elif desk.judge:
            show(desk)
        else:
            session.ask_for_name()
    except link.REFUSALS as error:
        style.box("error", str(error))
