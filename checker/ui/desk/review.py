"""The review queue: one list at a time, the likely illegal first."""

from functools import partial

import streamlit as st

from checker.output import listed, plural
from checker.ui import feedback, style
from checker.ui.browser import link
from checker.ui.desk import claims, controls, every_list, navigation, one_list
from checker.ui.desk.session import Desk
from checker.ui.memory import memory
from checker.ui.parts import frame

QUEUE_SHOWN = 30


def show(desk: Desk) -> None:
    tab, queue = link.tab(), desk.event.lists.queue()
    number = navigation.open_list(desk) or _next(desk, None)
    memory()[desk.scope("reviewing")] = tab
    verdict = frame.verdict_place()
    others = [stored for stored in queue if stored.number != number]
    with st.container(horizontal=True, gap="xsmall"):
        is_settled = len(others) == len(queue)
        if number and (others or is_settled):
            label = f"Next list ({len(others)} more)" if others else "Done"
            go_on = partial(feedback.attempt, _next, desk, number)
            st.button(label, f"next-{number}", type="primary" if is_settled else "secondary", on_click=go_on)
        if others:
            with st.popover("Queue", key=f"queue-{number}"):
                controls.show_lists(desk, "queue", others[:QUEUE_SHOWN])
    taken = claims.of_others(desk.key, tab)
    if number is None:
        with verdict:
            _nothing_to_review(desk, sorted({taken[stored.number] for stored in queue if stored.number in taken}))
        desk.redraw_on_change()
        navigation.link_to("register", "Take in lists")
        every_list.show(desk)
        return
    claims.claim(desk.key, tab, desk.judge, number)
    with st.container():
        if number in taken:
            style.box("note", f"{taken[number]} has this list open too.")
    one_list.show(desk, desk.event.lists.get(number), verdict)
    every_list.show(desk)


def leave(desk: Desk) -> None:
    """Let other judges have the list that this page had open."""
    if tab := memory().pop(desk.scope("reviewing"), None):
        claims.claim(desk.key, tab, desk.judge, None)


def _next(desk: Desk, after: int | None) -> int | None:
    """Open the next list that no other judge has open. Those that this judge has passed over come last."""
    passed: list[int] = memory().setdefault(desk.scope("passed"), [])
    if after:
        passed[:] = [*(number for number in passed if number != after), after]
    waiting = [stored.number for stored in desk.event.lists.queue()]
    waiting.sort(key=lambda number: passed.index(number) if number in passed else -1)
    navigation.set_open_list(desk, number := claims.claim_first_free(desk.key, link.tab(), desk.judge, waiting))
    if number and number == after:
        feedback.tell("note", "Other judges have the rest of the queue open.")
    return number


def _nothing_to_review(desk: Desk, busy: list[str]) -> None:
    waiting = len(desk.event.uploads.waiting())
    text = f"{plural(waiting, 'list')} still to be read." if waiting else "Lists that need a judge will show here."
    style.banner("note", "Nothing to review", f"The rest of the queue is with {listed(busy)}." if busy else text)
