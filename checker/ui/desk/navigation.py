"""The way from one page of an event to another, and which list or player a page has open."""

import secrets

import streamlit as st

from checker.event import RosterEntry
from checker.ui.browser import link
from checker.ui.desk.session import Desk
from checker.ui.memory import memory


def go_to(page: str, **query: object) -> None:
    """Switch to a page of `desk.PAGES`. It cannot be called from a widget's callback."""
    st.switch_page(memory()["desk pages"][page], query_params={name: str(value) for name, value in query.items()})


def go_to_register(desk: Desk, player: int) -> None:
    """Open Register with this player chosen. The random part lets js/capture.js ignore a reload."""
    memory().pop(desk.scope("imported"), None)  # or the page would open on its last import
    go_to("register", choose=f"{desk.key}-{player}-{secrets.token_hex(4)}")


def link_to(page: str, label: str) -> None:
    """Draw a link to a page of `desk.PAGES`."""
    st.page_link(memory()["desk pages"][page], label=label, icon=":material/arrow_forward:")


def open_list(desk: Desk) -> int | None:
    """The list that this tab has open under Review."""
    number: int | None = link.draft(desk.scope("open list", link.tab()[1]))
    return number


def set_open_list(desk: Desk, number: int | None) -> None:
    if number != open_list(desk):
        link.keep(desk.scope("open list", link.tab()[1]), number)


def go_to_list(desk: Desk, number: int) -> None:
    set_open_list(desk, desk.event.lists.get(number).number)
    go_to("review")


def open_player(desk: Desk) -> RosterEntry | None:
    """The player in the page's address, if they are on the roster. The address outlasts a reload."""
    number = st.query_params.get("player", "")
    entries = desk.event.roster.several([int(number)] if number.isdecimal() and len(number) < 10 else [])
    return entries[0] if entries else None


def set_open_player(number: int | None) -> None:
    """Put a player in the page's address, or with None take them out."""
    st.query_params.from_dict({"player": str(number)} if number else {})
