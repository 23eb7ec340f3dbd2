"""One player of the roster: their lists, checks, penalties and details."""

import streamlit as st

from checker.event import RosterEntry
from checker.ui import feedback, style
from checker.ui.browser import forms
from checker.ui.browser.forms import Values
from checker.ui.desk import controls, navigation, pools, standing
from checker.ui.desk.session import Desk
from checker.ui.memory import memory
from checker.ui.parts.fields import of_player, player_in


def show(desk: Desk, entry: RosterEntry) -> None:
    event, player = desk.event, entry.player

    def remove() -> None:
        event.roster.remove(entry.number, desk.judge)
        memory()[desk.scope("removed")] = entry.number
        navigation.set_open_player(None)

    def change(values: Values) -> None:
        event.roster.change(entry.number, player_in(values), desk.judge)
        feedback.tell("legal", "Saved.")

    st.button("Back to the roster", on_click=navigation.set_open_player, args=(None,), icon=":material/arrow_back:")
    facts = [player.id and f"Player ID {player.id}", player.birth_year and f"born {player.birth_year}", player.division]
    status = "dropped" if entry.shown_status == "dropped" else style.status_name(entry.status)
    about = ", ".join(str(fact) for fact in [status.title(), *facts] if fact)
    style.banner(entry.status, str(player.name or player.id), about)
    with st.container():
        standing.show_seat(desk, entry)
        if entry.has_twin:
            style.box("review", "Another entry has the same ID or name. Correct or remove one of them.")
        controls.show_lists(desk, "lists", event.lists.of_player(entry.number))
        if not entry.lists:
            st.caption("No list has been handed in.")
        for check in event.deck_checks.done(entry.number):
            style.box(check.verdict, str(check), label="Deck check")
        for penalty in event.penalties.entered(entry.number):
            style.box("note", str(penalty), label="Penalty")
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("Deck check"):
            navigation.go_to("checks", player=entry.number)
        standing.show_buttons(desk, entry)
        st.button("Remove from the roster", f"remove-{entry.number}", on_click=feedback.attempt, args=(remove,))
    pools.show(desk, entry)
    with st.expander("Change the details"):
        forms.show(desk.scope("player", entry.number), of_player(player), {"Save": change})
