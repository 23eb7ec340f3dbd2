"""The organiser's side of lists that players hand in themselves."""

from dataclasses import replace

import streamlit as st

from checker import EventError
from checker.event import StoredList, hand_in_link, time_in_words, write_poster
from checker.output import plural
from checker.ui import addresses, feedback, style
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import controls, phones
from checker.ui.desk.session import Desk


def show_controls(desk: Desk) -> None:
    """Draw the controls that open and close submissions, and give the poster."""
    details, scope = desk.event.details, desk.scope("submissions")
    st.subheader("Players hand in their own lists", anchor=False)
    with st.container():
        if details.submissions_open:
            until = f"until {time_in_words(details.deadline)}" if details.deadline else "with no deadline"
            count = f"Players have handed in {plural(desk.event.submissions.count(), 'list')}."
            late = "The lists are locked, so a new one is late." if details.locked_at else None
            style.box("review" if late else "legal", f"Submissions are open, {until}.", late, count)
    with st.container(horizontal=True, gap="xsmall"):
        label = "Deadline…" if details.submissions_open else "Open submissions…"
        st.button(label, on_click=forms.open_dialog, args=(scope, "open"))
        if details.submissions_open:
            st.button("Poster…", on_click=forms.open_dialog, args=(scope, "poster"))
            st.button("Close submissions", on_click=feedback.attempt, args=(desk.event.submissions.close, desk.judge))
    with st.container(key="dialogs-submissions"):
        for kind, show in (("open", _open), ("poster", _poster)):
            if forms.opened(scope, kind):
                show(desk, scope)


def _open(desk: Desk, scope: str) -> None:
    def open_them(values: Values) -> None:
        if values["time"] and not values["day"]:
            raise EventError("Give the deadline’s day too.")
        if not values["time"] and values["day"] not in ("", day):
            raise EventError("Give the deadline’s time too.")
        desk.event.submissions.open(desk.judge, values["time"] and f"{values['day']} {values['time']}")

    details = desk.event.details
    day, time = (details.deadline[:10], details.deadline[11:16]) if details.deadline else (str(details.date), "")
    fields = [Field("day", "Deadline’s day", "date", day, narrow=True)]
    fields.append(Field("time", "Deadline’s time", value=time, placeholder="None, or 9:30", narrow=True))
    text = "At the deadline, by the laptop’s clock, the lists lock. With no time, you lock them yourself."
    label = "Save" if details.submissions_open else "Open submissions"
    forms.dialog(scope, "Players hand in their own lists", fields, {label: open_them}, [text])


def _poster(desk: Desk, scope: str) -> None:
    def save(values: Values) -> None:
        forms.save_file("poster.pdf", write_poster(desk.event, values["address"], values["note"]))

    if not (served := addresses.served()):
        forms.dialog(scope, "Poster", [], {}, ["A poster needs an address.", phones.UNREACHABLE])
        return
    address = Field("address", "Address", "select", served[0], {own: own for own in served})
    fields = [address if len(served) > 1 else replace(address, kind="shown")]
    fields.append(Field("note", "A line of your own", placeholder="First join the Wi-Fi “Card Shop”."))
    links = [f"Players’ link: {hand_in_link(desk.event, own)}" for own in served]
    forms.dialog(scope, "Poster", fields, {"Download the poster": save}, links)


def show_origin(desk: Desk, stored: StoredList) -> None:
    """If a player handed this list in, say so, and what they changed."""
    if (changes := desk.event.submissions.changes_by_player(stored.number)) is None:
        return
    text = "They changed how it was read:" if changes else "They changed nothing in how it was read."
    named = [
        own.summary for own in desk.event.lists.history(stored.number) if own.summary.startswith("The list itself")
    ]
    who = f"{stored.written_player}{f', born {year}' if (year := stored.written_player.birth_year) else ''}"
    style.box("note", text, *(change.summary for change in changes), *named, label=f"Handed in by {who}")
    if not stored.player:
        return
    if (on_roster := desk.event.roster.get(stored.player).player.birth_year) and year not in (None, on_roster):
        style.box("review", f"The roster says that this player was born in {on_roster}.")
    if stored.held and (others := [own for own in desk.event.lists.of_player(stored.player) if own != stored]):
        st.caption("The player’s other lists. Tap one to compare.")
        controls.show_lists(desk, "other lists", others)
