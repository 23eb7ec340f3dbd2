"""Importing a .tdf file on the Roster page: a question before a doubtful one, and the warnings after any."""

import streamlit as st

from checker import Document
from checker.event import Imported
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import link
from checker.ui.desk.session import Desk
from checker.ui.memory import memory


def receive(desk: Desk, document: Document) -> None:
    """Import the file, unless it may be the wrong one. Then `show` asks first."""
    memory().pop(desk.scope("tdf warnings"), None)
    if doubts := desk.event.tournament.doubts(document):
        memory()[desk.scope("tdf in doubt")] = document, doubts
        link.write("top", "")  # the question is far above the button that chose the file
    else:
        _discard(desk)
        _import(desk, document, force=False)


def show(desk: Desk) -> None:
    """Draw the question about a file that waits, or else where the tournament stands."""
    if held := memory().get(desk.scope("tdf in doubt")):
        document, doubts = held
        style.box(
            "review", " ".join(doubts), "Nothing has been imported yet.", label=f"{document.name} may be the wrong file"
        )
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Leave it", type="primary", on_click=feedback.attempt, args=(_discard, desk))
            st.button("Import it all the same", on_click=feedback.attempt, args=(_confirm, desk))
        return
    for warning in memory().get(desk.scope("tdf warnings"), ()):
        style.box("review", warning)
    if standing := desk.event.tournament.summary():
        at = desk.event.tournament.imported_at()
        st.caption(style.plain(f"{standing} Last import: {style.minute(at)}." if at else standing))


def _discard(desk: Desk) -> None:
    memory().pop(desk.scope("tdf in doubt"), None)


def _confirm(desk: Desk) -> None:
    if held := memory().pop(desk.scope("tdf in doubt"), None):  # a second tap finds it gone
        _import(desk, held[0], force=True)


def _import(desk: Desk, document: Document, force: bool) -> None:
    tell(desk, desk.event.roster.take_in(document, desk.judge, force=force))


def tell(desk: Desk, imported: Imported) -> None:
    """Say what the import of any roster did, and keep its warnings in view."""
    memory()[desk.scope("tdf warnings")] = imported.warnings
    if imported.warnings:
        link.write("top", "")
    known = f" Already on the roster: {imported.known}." if imported.known else ""
    feedback.tell("legal", f"Imported {plural(imported.new, 'new player')}.{known}")
