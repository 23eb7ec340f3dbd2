"""The part of Results that goes on paper or into e-mails. A download is offered only if it has something in it."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from checker import UsageError
from checker.event import Participant, divisions_of, in_print_order, open_list_key
from checker.output import plural
from checker.ui import style
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import controls
from checker.ui.desk.session import Desk
from checker.ui.parts.fields import PAPER

Offer = Callable[..., None]  # draws a download, given its label, its file and any further query
_ALL = "all divisions"


def show(desk: Desk) -> None:
    st.subheader("Paper and e-mail", anchor=False)
    divisions = {_ALL: "All"} | {name: name for name in divisions_of(desk.event)}
    fields = [Field("division", "Division", "choice", _ALL, divisions, live=True)] if len(divisions) > 2 else []
    chosen = forms.show(desk.scope("printouts"), [*fields, PAPER])
    division = None if chosen.get("division") == _ALL else chosen.get("division")

    def offer(label: str, file: str, primary: bool = False, **more: object) -> None:
        query = {"division": division, "paper": chosen["paper"]} | more
        path = desk.path(f"{file}?{urlencode({key: value for key, value in query.items() if value})}")
        style.download(label, path, primary)

    everyone = in_print_order(desk.event, division)
    playing = [own for own in everyone if own.entry and not own.entry.dropped]
    packet, top_cut, sheets, email = st.tabs(["Packet", "Top cut", "Sheets", "E-mail"])
    with packet:
        _packet(everyone, offer)
    with top_cut:
        _top_cut(desk, everyone, division, offer)
    with sheets:
        _sheets(desk, playing, offer)
    with email:
        _email(desk, playing, offer)


def _packet(everyone: list[Participant], offer: Offer) -> None:
    if not (count := sum(bool(own.stored) for own in everyone)):
        st.caption("No list counts yet.")
        return
    st.caption("Every list that counts, a page each, with tick boxes. Print it in case the laptop fails.")
    offer(f"Packet of {plural(count, 'list')}", "lists.pdf", primary=True)


def _top_cut(desk: Desk, everyone: list[Participant], division: str | None, offer: Offer) -> None:
    if not any(own.entry and own.entry.top_cut for own in everyone):
        st.caption("Nobody is in the top cut yet. Import the tournament’s file again, or set the cut by hand.")
        return
    key = open_list_key(desk.event, division)
    st.caption("Open deck lists, with a number and no personal data. Hand them out by the key, and keep it to staff.")
    with st.container(horizontal=True, gap="xsmall"):
        if count := sum(bool(owner.list) for owner in key):
            offer(plural(count, "open list"), "open-lists.pdf", primary=True)
        offer("Key", "open-lists-key.csv")
    for owner in key:
        whose = ", ".join(filter(None, [str(owner.entry.player), owner.entry.player.division]))
        label = f"List {owner.list}" if owner.list else "No page"
        style.box("review" if owner.warning else "note", whose, owner.warning, label=label)


def _sheets(desk: Desk, playing: list[Participant], offer: Offer) -> None:
    if not playing:
        st.caption("Nobody is playing yet. Import a roster first.")
        return
    st.caption("Empty deck list sheets, each with a player’s name and ID.")
    with st.container(horizontal=True, gap="xsmall"):
        offer(f"For all {len(playing)}", "sheets.pdf")
        if count := sum(not own.stored for own in playing):
            offer(f"For {count} with no list", "sheets.pdf", missing=1)
    field = controls.player_field(desk, "For one player", live=True)
    if player := forms.show(desk.scope("sheet for"), [field])["player"]:
        offer(f"Sheet for {field.options[player]}", "sheets.pdf", player=player, division=None)


def _email(desk: Desk, playing: list[Participant], offer: Offer) -> None:
    known = sum(bool(own.contact.addresses) for own in playing)
    st.caption(
        "A ready reply for each player, for a mail merge: deckcheck sends nothing itself. "
        f"Addresses are known for {known} of {plural(len(playing), 'player')}."
    )
    with st.container():
        if warning := desk.event.contacts.warning():
            style.box("review", warning, "They wait in Review.")
    for label, file in (("Replies", "replies"), ("Who is missing", "missing")):
        with st.container(horizontal=True, gap="xsmall"):
            for kind in ("csv", "xlsx"):
                offer(f"{label}, {kind.upper()}", f"{file}.{kind}")
    if playing:
        _address_form(desk)


def _address_form(desk: Desk) -> None:
    field = controls.player_field(desk, "Change a player’s address", live=True)
    if not (player := forms.show(desk.scope("address of"), [field])["player"]):
        return
    contact = desk.event.contacts.of_players().get(int(player))
    current = ", ".join(contact.addresses if contact else ())

    def save(values: Values) -> None:
        if not values["address"]:
            raise UsageError("Give the new address.")
        desk.event.contacts.set_address(int(player), values["address"], desk.judge)

    buttons: dict[str, Callable[[Values], object]] = {"Save the address": save}
    if current:
        buttons["Remove it"] = lambda values: desk.event.contacts.set_address(int(player), "", desk.judge)
    style.box("note", current or "none", label=f"Address of {field.options[player]}")
    forms.show(desk.scope("address", player), [Field("address", "New address")], buttons)
