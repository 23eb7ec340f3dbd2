"""The top cut as a worklist: who has had a deck check since the cut, and who has not."""

import streamlit as st

from checker.ui.browser import tables
from checker.ui.desk import controls, navigation
from checker.ui.desk.session import Desk


def show(desk: Desk, division: str | None) -> None:
    """Draw it, if there is a cut. A tap on a player begins their check."""
    cut = desk.event.tournament.top_cut(division)
    rows = []
    for place, own in enumerate(cut):
        entry = own.entry
        if entry.player.division != (cut[place - 1].entry.player.division if place else None):
            rows.append(tables.heading(entry.player.division or "No division", -place))
        facts = [desk.event.tournament.seat(entry.number), entry.dropped and "dropped"]
        marks = [tables.badge("note", str(fact)) for fact in facts if fact]
        check = controls.status_badge(own.deck_check) if own.deck_check else tables.badge("missing", "to check")
        rows.append(tables.row(entry.number, check, [str(entry.player), *marks]))
    if cut:
        st.subheader("Top cut", anchor=False)
        st.caption(f"{sum(bool(own.deck_check) for own in cut)} of {len(cut)} checked since the cut.")
    tables.show(
        desk.scope("top cut"), "Top cut", ["Check", "Player (tap to begin)"], rows, navigation.set_open_player, 1
    )
