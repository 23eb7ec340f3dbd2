"""Where one player stands in the tournament: their division, their table, their drop and the cut."""

import streamlit as st

from checker.event import RosterEntry
from checker.ui import feedback, style
from checker.ui.browser.forms import Field
from checker.ui.desk.session import Desk


def division_field(divisions: list[str]) -> Field | None:
    """A filter whose value is one of the divisions, or "" for all. None if there is nothing to choose."""
    options = {"": "All divisions"} | {name: name for name in divisions}
    return Field("division", "Division", "select", "", options, live=True) if len(divisions) > 1 else None


def show_seat(desk: Desk, entry: RosterEntry) -> None:
    """Say where the player is to be found, as far as that is known."""
    facts = ["Dropped from the tournament." if entry.dropped else "", "In the top cut." if entry.top_cut else ""]
    if seat := desk.event.tournament.seat(entry.number):
        opponents = desk.event.roster.several([seat.opponent] if seat.opponent else [])
        facts.append(f"{seat}, against {opponents[0].player}." if opponents else f"{seat}.")
    if any(facts):
        style.box("note", " ".join(filter(None, facts)))


def show_buttons(desk: Desk, entry: RosterEntry) -> None:
    """Draw the buttons that set the drop and the cut by hand."""
    tournament = desk.event.tournament
    changes = [
        ("Undo the drop" if entry.dropped else "Drop", tournament.drop, not entry.dropped),
        (
            "Take out of the top cut" if entry.top_cut else "Put in the top cut",
            tournament.set_top_cut,
            not entry.top_cut,
        ),
    ]
    for label, change, holds in changes:
        arguments = (change, [entry.number], desk.judge, holds)
        st.button(label, f"{label}-{entry.number}", on_click=feedback.attempt, args=arguments)
