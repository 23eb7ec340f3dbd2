"""What concerns every list: the offer to make a decision a ruling, the event's rulings, and the minor notes."""

from collections.abc import Sequence

import streamlit as st

from checker import EventRuling
from checker.event import RulingOffer
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import forms, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import navigation
from checker.ui.desk.session import Desk


def show_offers(desk: Desk, number: int) -> None:
    """Offer to apply what judges decided on this list to all the others."""
    offers = desk.event.rulings.offers(number)

    def button(label: str, chosen: Sequence[RulingOffer]) -> None:
        # The key holds the rulings, so that a tap cannot land on another that has taken their place.
        key = f"rule-{number}-{'|'.join(str(offer.ruling) for offer in chosen)}"
        st.button(label, key, on_click=feedback.attempt, args=(_make, desk, chosen))

    for offer in offers:
        with st.container(border=True):
            style.box("note", str(offer.ruling), f"It would apply to {offer.reach}.", label="Make it a ruling")
            button("Apply to every list", [offer])
    if len(offers) > 1:
        button(f"Apply all {len(offers)} to every list", offers)


def _make(desk: Desk, offers: Sequence[RulingOffer]) -> None:
    made = [desk.event.rulings.make(offer, desk.judge) for offer in offers]
    feedback.tell("legal", f"For every list: {made[0] if len(made) == 1 else plural(len(made), 'ruling') + '.'}")


def show(desk: Desk) -> None:
    """Draw the switches that list the event's rulings and its minor notes."""
    rulings, scope = list(desk.event.rulings), desk.scope("rulings")
    with st.container(key="dialogs-rulings"):
        if about := forms.opened(scope, "take back"):
            _take_back(desk, next((own for own in rulings if own.number == about["number"]), None))
    with st.container():
        if st.toggle("Rulings for every list", key=f"{scope}/shown"):
            _rulings(desk, rulings)
    with st.container():
        if "minor" in desk.event.checker.format.penalties and st.toggle("Minor notes", key=desk.scope("minor shown")):
            _minor_notes(desk)


def _rulings(desk: Desk, rulings: list[EventRuling]) -> None:
    if not rulings:
        st.caption("No ruling is in force. One is offered when you settle a short name, a new card or an old print.")
    for ruling in rulings:
        with st.container(border=True):
            style.box("note", str(ruling), ruling.origin, label=f"Ruling {ruling.number}")
            arguments = (desk.scope("rulings"), "take back", {"number": ruling.number})
            st.button("Take it back…", f"take-back-{ruling.number}", on_click=forms.open_dialog, args=arguments)
    for ruling in desk.event.rulings.taken_back():
        style.box("missing", str(ruling), ruling.origin, ruling.ending, label=f"No longer ruling {ruling.number}")


def _take_back(desk: Desk, ruling: EventRuling | None) -> None:
    scope, title = desk.scope("rulings"), "Take the ruling back?"
    if ruling is None:
        forms.dialog(scope, title, [], {}, ["It has been taken back already."])
        return

    def take_back(values: Values) -> None:
        desk.event.rulings.take_back(ruling.number, desk.judge, values["reason"])
        feedback.tell("legal", f"Ruling {ruling.number} is taken back.")

    texts = [str(ruling), "The doubt comes back on each list where no judge decided it."]
    field = Field("reason", "Reason" if desk.event.details.locked_at else "Reason, if you like")
    forms.dialog(scope, title, [field], {"Take it back": take_back}, texts)


def _minor_notes(desk: Desk) -> None:
    found = desk.event.lists.minor_notes()
    if found:
        summary = f"{plural(len(found), 'list')} with a Minor infraction. The handbook suggests: {found[0].penalty}."
        st.caption(style.plain(f"{summary} The judge decides."))
    else:
        st.caption("No list has a note that names a Minor infraction.")
    rows = [tables.row(own.stored.number, own.stored.title, " ".join(own.notes)) for own in found]
    name = desk.scope("minor notes")
    tables.show(name, "Minor notes", ["Player", "Notes"], rows, lambda own: navigation.go_to_list(desk, own), 1)
