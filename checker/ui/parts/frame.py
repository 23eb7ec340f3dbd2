"""What stands around every page: the name and mark, the live event, the menu, and the place of the verdict."""

from collections.abc import Sequence
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import StreamlitPage

from checker import DeckcheckError
from checker.ui import browser, cookies, event_files, gate


def top_bar(menu: Sequence[StreamlitPage], current: StreamlitPage, is_staff: bool) -> None:
    """Draw the bar at the top. Only staff learn of the event."""
    heading, key, is_purged = _live_event() if is_staff else ("", "", False)
    words = f"<div><b>deckcheck</b><small>{escape(heading)}</small></div>"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="bar"):
        st.html(f'<div class="dc-brand"><img src="{browser.MARK}" alt="">{words}</div>')
        browser.mount("statusLine", "main", staff=is_staff, event=key, purged=is_purged)
        with st.popover("Menu", key=f"menu-{current.url_path}"):
            for page in menu:
                st.page_link(
                    page, label="Run an event" if page.title == "Event" else page.title, icon=page.icon or None
                )
            if is_staff and gate.passcode():
                st.button("Sign out", on_click=lambda: gate.leave(cookies.recall("staff")))


def _live_event() -> tuple[str, str, bool]:
    """What the bar says of the live event, its key, and whether it is purged."""
    try:
        if (live := event_files.live()) is None:
            return "", "", False
        details = live.event.details
    except DeckcheckError:
        return "The live event cannot be opened", "", False
    return event_files.label_of(details), live.key, bool(details.purged_at)


def tabs(pages: Sequence[StreamlitPage], current: str) -> None:
    """Draw the links between an event's pages: under the bar on a laptop, and at the foot of a phone."""
    with st.container(horizontal=True, gap=None, key="desk-links"):
        for page in pages:
            with st.container(width="content", key=f"{'here' if page.url_path == current else 'to'}-{page.url_path}"):
                st.page_link(page, label="Checks" if page.url_path == "checks" else page.title)


def verdict_place() -> DeltaGenerator:
    """A place for a banner, which stays in view while the page scrolls."""
    return st.container(key="verdict").empty()
