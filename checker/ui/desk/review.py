"""The review queue: one list at a time, the likely illegal first."""

import time
from pathlib import Path

import streamlit as st

from checker.event import StoredList
from checker.output import plural
from checker.ui import style
from checker.ui.desk import one_list, session
from checker.ui.desk.session import Desk

QUEUE_SHOWN = 30
CLAIM_SECONDS = 120
# Which judge last looked at which list, so that two are not handed the same one. Only a hint: either may still open it.
_claims: dict[tuple[Path, int], tuple[str, float]] = {}


def show(desk: Desk) -> None:
    queue = desk.event.lists.queue()
    number = st.session_state.get("open_list") or _next(desk, queue, None)
    if number is None:
        _empty(desk)
        return
    st.session_state.open_list = number
    _claims[desk.event.path, number] = (desk.judge, time.monotonic())
    others = [stored for stored in queue if stored.number != number]
    with st.container(horizontal=True):
        label = f"Next list ({len(others)} more)" if others else "Done"
        settled = len(others) == len(queue)
        if others or settled:
            following = _next(desk, queue, number)
            st.button(label, type="primary" if settled else "secondary", on_click=_open, args=(following,))
        if others:
            with st.popover("Queue", key=f"queue-{number}"), st.container(gap=None):
                for stored in others[:QUEUE_SHOWN]:
                    key = f"queued-{stored.number}"
                    st.button(session.list_label(stored), key, on_click=_open, args=(stored.number,), type="tertiary")
    one_list.show(desk, desk.event.lists.get(number))


def _open(number: int | None) -> None:
    st.session_state.open_list = number


def _next(desk: Desk, queue: list[StoredList], after: int | None) -> int | None:
    """The list to show `after` this one. Those that this judge has passed over, or that another has open, come last."""
    passed: list[int] = st.session_state.setdefault(f"passed-{desk.event.path}", [])
    if after and passed[-1:] != [after]:
        passed[:] = [*(number for number in passed if number != after), after]

    def turn(number: int) -> tuple[int, bool]:
        judge, since = _claims.get((desk.event.path, number), (desk.judge, 0.0))
        taken = judge != desk.judge and time.monotonic() - since < CLAIM_SECONDS
        return passed.index(number) if number in passed else -1, taken

    return min((stored.number for stored in queue if stored.number != after), key=turn, default=None)


@st.fragment(run_every=2)
def _empty(desk: Desk) -> None:
    if desk.event.lists.queue():
        st.rerun()
    waiting = len(desk.event.uploads.waiting())
    text = f"{plural(waiting, 'list')} still to be read." if waiting else "Lists that need a judge will show here."
    style.banner("note", "Nothing to review", text)
    session.link("register", "Take in lists")
