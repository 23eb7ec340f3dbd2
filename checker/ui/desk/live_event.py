"""The Event page: whether the live event can start, and what can be done to it as a whole."""

import streamlit as st

from checker import EventError
from checker.output import plural
from checker.ui import access, cookies, event_files, feedback, style
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import (
    all_events,
    event_setup,
    navigation,
    new_event,
    phones,
    purge,
    readiness,
    recheck,
    submissions,
)
from checker.ui.desk.session import Desk
from checker.ui.parts import updating

RULE_CHANGES_SHOWN = 3


def show(desk: Desk) -> None:
    event, details = desk.event, desk.event.details
    desk.redraw_on_change()
    with st.container():
        if details.purged_at:
            purge.show_aftermath(desk)
        else:
            readiness.show(desk)
    with st.container():
        recheck.show(desk)
    with st.container():
        opened = f", with {details.card_set}" if details.card_set else ""
        changes = map(str, event.changes()[-RULE_CHANGES_SHOWN:])
        style.box("note", f"{event.checker.format.name}{opened}.", *changes, label=event_files.label_of(details))
        if not details.purged_at:
            updating.offer(event.checker)
            _next_steps(desk)
    with st.container():
        if not details.purged_at:
            submissions.show_controls(desk)
    st.subheader("The whole event", anchor=False)
    with st.container(horizontal=True, gap="xsmall"):
        style.download("Back up", desk.path("backup"), primary=True)
        if not details.purged_at:
            label = "Unlock the lists" if details.locked_at else "Lock the lists"
            st.button(label, on_click=feedback.attempt, args=(event.lists.lock, desk.judge, not details.locked_at))
            st.button("Re-check every list", on_click=feedback.attempt, args=(recheck.start, desk))
            st.button("Repeat this event…", on_click=forms.open_dialog, args=(desk.scope(), "repeat"))
            st.button("Purge personal data…", on_click=forms.open_dialog, args=(desk.scope(), "purge"))
    with st.container():
        for change in event.lists.locks()[-1:]:
            style.box("note", str(change))
    with st.container(key="dialogs"):
        purge.show_dialog(desk)
        event_setup.show_repeat_dialog(desk)
    phones.show()
    with st.container():
        if not details.purged_at:
            with st.expander("Change the format or date"):
                event_setup.show_change(desk)
    with st.expander("Names"):
        _names(desk)
    if access.is_laptop():
        with st.expander("Events and backups"):
            all_events.show_files()
        with st.expander("A new event"):
            new_event.show()
        all_events.show_dialogs()
    else:
        st.caption("The live event is chosen on the laptop.")


def _next_steps(desk: Desk) -> None:
    players, waiting = desk.event.roster.count(), len(desk.event.lists.queue())
    with st.container(gap=None):
        navigation.link_to("roster", f"Roster: {plural(players, 'player')}" if players else "Import the roster")
        navigation.link_to("register", "Take in lists")
        if waiting:
            navigation.link_to("review", f"Review {plural(waiting, 'list')}")


def _names(desk: Desk) -> None:
    def save(values: Values) -> None:
        if not values["judge"]:
            raise EventError("Give your name.")
        cookies.remember("judge", values["judge"])
        if (values["name"], values["tournament"]) != (details.name, details.tournament_id or ""):
            desk.event.rename(values["name"], values["tournament"])
        feedback.tell("legal", "Saved.")

    details = desk.event.details
    fields = [Field("judge", "Your name", value=desk.judge), Field("name", "The event’s name", value=details.name)]
    fields.append(Field("tournament", "The tournament ID", value=details.tournament_id))
    forms.show(desk.scope("names"), fields, {"Save": save})
