"""The live event as a whole: whether it can start, locking, re-checking, backing up and purging it, and phones."""

import os

import streamlit as st

from checker import EventError
from checker.output import plural
from checker.ui import access, cookies, event_files, feedback, startup, style, updating
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import all_events, event_setup, readiness, session, submissions
from checker.ui.desk.session import Desk
from checker.ui.event_files import EventFile
from checker.ui.memory import memory

CHANGES_SHOWN = 20
RULE_CHANGES_SHOWN = 3


def show(desk: Desk) -> None:
    event, details = desk.event, desk.event.details
    desk.redraw_on_change()
    with st.container():
        if details.purged_at:
            _after_the_purge(desk)
        else:
            readiness.show(desk)
    with st.container():
        _show_recheck(desk)
    with st.container():
        if not details.purged_at:
            submissions.show_controls(desk)
    with st.container():
        opened = f", with {details.card_set}" if details.card_set else ""
        changes = map(str, event.changes()[-RULE_CHANGES_SHOWN:])
        style.box("note", f"{event.checker.format.name}{opened}.", *changes, label=event_files.label_of(details))
        if not details.purged_at:
            updating.offer(event.checker)
            _next_steps(desk)
    with st.container(horizontal=True, gap="xsmall"):
        style.download("Back up", desk.path("backup"), primary=True)
        if not details.purged_at:
            label = "Unlock the lists" if details.locked_at else "Lock the lists"
            st.button(label, on_click=feedback.attempt, args=(event.lists.lock, desk.judge, not details.locked_at))
            st.button("Re-check every list", on_click=feedback.attempt, args=(_recheck, desk))
            st.button("Repeat this event…", on_click=forms.open_dialog, args=(desk.scope(), "repeat"))
            st.button("Purge personal data…", on_click=forms.open_dialog, args=(desk.scope(), "purge"))
    with st.container():
        for change in event.lists.locks()[-1:]:
            style.box("note", str(change))
    with st.container(key="dialogs"):
        if forms.opened(desk.scope(), "purge"):
            _purge(desk)
        event_setup.show_repeat_dialog(desk)
    _invitation()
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
            all_events.show_new()
        all_events.show_dialogs()
    else:
        st.caption("The live event is chosen on the laptop.")


def _next_steps(desk: Desk) -> None:
    players, waiting = desk.event.roster.count(), len(desk.event.lists.queue())
    with st.container(gap=None):
        session.link_to("roster", f"Roster: {plural(players, 'player')}" if players else "Import the roster")
        session.link_to("register", "Take in lists")
        if waiting:
            session.link_to("review", f"Review {plural(waiting, 'list')}")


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


def _recheck(desk: Desk) -> None:
    if memory().get(desk.scope("verdicts")) is None:
        memory()[desk.scope("verdicts")] = desk.event.lists.statuses()
    desk.reader.recheck()


def _show_recheck(desk: Desk) -> None:
    if desk.reader.trouble:
        style.box("error", desk.reader.trouble)
    if left := desk.event.to_recheck():
        style.box("reading", f"Re-checking: {plural(left, 'list')} to go. You can leave this page.")
    elif (before := memory().get(desk.scope("verdicts"))) is not None:
        changed = desk.event.lists.changed_since(before)
        style.box("note", f"Re-checked, with every correction kept. {plural(len(changed), 'verdict')} changed.")
        session.show_lists(desk, "changed", changed[:CHANGES_SHOWN])


def _other_copies(desk: Desk) -> list[EventFile]:
    """The other files that seem to be of this event, and are not purged."""
    own = desk.event.details
    return [
        file
        for file in event_files.listed()
        if (other := file.details) and file.path != desk.event.path and not other.purged_at
        if other.first_id == own.first_id or (other.name, other.date, other.format) == (own.name, own.date, own.format)
    ]


def _purge(desk: Desk) -> None:
    event, copies, waiting = desk.event, _other_copies(desk), desk.event.penalties.unexported()
    label = event_files.label_of(event.details)

    def purge(values: Values) -> None:
        chosen = [file.path for file in copies if values[str(file.path)]]
        events = [event, *(event_files.opened(path).event for path in chosen)]
        if not values.get("despite") and (left := max(own.penalties.unexported() for own in events)):
            raise EventError(f"Penalties not yet exported: {left}. Nothing was purged.")
        for own in events:
            own.purge(values.get("despite", False))
        feedback.tell("legal", f"Purged {label}.")

    texts = ["This removes every photo, text, name, ID, birth year and penalty for good. Verdicts and cards stay."]
    texts.append("Backups and exports that you downloaded are not touched.")
    texts += [f"Penalties not yet exported: {waiting}. Download them on the Penalties page first."] if waiting else []
    fields = [Field(str(file.path), f"Also purge {file.label}", "check") for file in copies]
    fields += [Field("despite", "Purge penalties that were not exported, too", "check")] if waiting or copies else []
    forms.dialog(desk.scope(), f"Purge {label}?", fields, {"Purge for good": purge}, texts, grave=True)


def _after_the_purge(desk: Desk) -> None:
    style.box("note", "This event was purged. Only its results are left.")
    for file in _other_copies(desk):
        style.box("review", f"{file.label} still holds personal data.", "Delete it under “Events and backups”.")


def _invitation() -> None:
    addresses = os.environ.get(startup.ADDRESSES, "").split()
    with st.expander("Phones", expanded=bool(addresses) and access.is_laptop()):
        if not addresses:
            st.write(
                "Phones cannot reach deckcheck at the moment. Join a network, and start it again for phones, as the "
                "manual for judges says under “Phones”."
            )
            return
        import segno

        address = st.radio("Address", addresses, format_func=style.plain) if len(addresses) > 1 else addresses[0]
        st.image(segno.make(address, micro=False).png_data_uri(scale=6))
        style.box("note", address, "Players can check a deck there. Staff sign in with the passcode.")
