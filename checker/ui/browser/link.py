"""The page's line to the browser, whose end is js/link.js.

The browser holds the drafts, and sends them all whenever the page needs them. It also sends actions, each with an id,
until they are answered. What the page changes goes back as numbered writes, which the browser applies once each.
"""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from card_db import CatalogueError
from checker import DeckcheckError
from checker.ui import browser
from checker.ui.memory import memory

REFUSALS = (DeckcheckError, CatalogueError)
_SECONDS_TO_ANSWER = 60


@dataclass(frozen=True)
class Action:
    """A tap on the control called `name`. `verb` is the button, and `values` is what the control showed."""

    id: str
    name: str
    verb: str
    values: Any


@dataclass
class _Link:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    heard: int = 0  # the number of the browser's last message
    tab: tuple[str, str] = ("", "")
    drafts: dict[str, Any] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # by an action's id: why it was refused, or ""
    writes: list[list[Any]] = field(default_factory=list)  # those that the browser has not confirmed
    written: int = 0
    has_unsent_writes: bool = False

    def apply(self, kind: str, name: str, *value: Any) -> None:
        if kind == "keep":
            self.drafts[name] = value[0]
        elif kind == "forget":
            self.drafts = {own: kept for own, kept in self.drafts.items() if not f"{own}/".startswith(f"{name}/")}


def _link() -> _Link:
    link: _Link = memory().setdefault("link", _Link())
    return link


def connect() -> None:
    """Take the browser's latest message, and send ours. Every run begins with this."""
    link, state = _link(), (st.session_state.get("link-main") or {}).get("state") or {}
    # After a restart, the browser first repeats its last message to the old server.
    if state.get("session") == link.session and state["number"] != link.heard:
        link.heard, link.drafts = state["number"], dict(state["drafts"])
        link.tab = (str(state["device"]), str(state["id"]))
        link.actions = [Action(**action) for action in state["actions"]]
        link.answers = {action.id: link.answers[action.id] for action in link.actions if action.id in link.answers}
        link.writes = [own for own in link.writes if own[0] > state["applied"]]
        for _, *change in link.writes:
            link.apply(*change)
    with st.container(key="unseen"):
        browser.mount("link", "main", session=link.session, heard=link.heard, writes=link.writes, answers=link.answers)
    link.has_unsent_writes = False


def finish() -> None:
    """Refuse the actions that no control took, and run again if the browser has something to learn."""
    link = _link()
    for action in link.actions:
        if action.id not in link.answers:
            link.answers[action.id] = ""  # its control is gone, and could show no refusal
            write("tell", "error", "The page changed before your tap arrived, so nothing was done.")
    if link.has_unsent_writes:
        st.rerun()


def on(name: str, handle: Callable[[Action], object]) -> None:
    """If the control of this name was tapped, call `handle` once and draw the page again. It may raise a refusal."""
    link = _link()
    for action in link.actions:
        if action.name == name and action.id not in link.answers:
            link.answers[action.id] = ""
            try:
                handle(action)
            except REFUSALS as error:
                link.answers[action.id] = str(error)
            except Exception:
                link.answers[action.id] = "deckcheck failed on this. Please report it."
                raise
            st.rerun()


def write(kind: str, *values: Any) -> None:
    """Have the browser do one of the `WRITES` of js/link.js."""
    link = _link()
    link.written += 1
    link.writes.append([link.written, kind, *values])
    link.apply(kind, *values)
    link.has_unsent_writes = True


def draft(name: str) -> Any:
    """The draft of this name, or None."""
    return _heard().drafts.get(name)


def drafts_under(prefix: str) -> list[str]:
    """The rest of the name of each draft whose name begins so."""
    return [name.removeprefix(prefix) for name in _heard().drafts if name.startswith(prefix)]


def keep(name: str, value: Any) -> None:
    write("keep", name, value)


def forget(name: str) -> None:
    """Remove the draft of this name, and all whose names go on from it after a slash."""
    write("forget", name)


def tab() -> tuple[str, str]:
    """Random names of this browser and of this tab in it. They outlast a reload, and a restart of the server."""
    return _heard().tab


def pause(seconds: float) -> None:
    """Wait a moment. The run ends here if the browser has sent something new, or has gone."""
    time.sleep(seconds)
    st.session_state.get("memory")


def _heard() -> _Link:
    """The link, once the browser has sent its drafts. Until then the page stays as it is."""
    link, started = _link(), time.monotonic()
    while not link.heard:
        if time.monotonic() - started > _SECONDS_TO_ANSWER:
            st.stop()
        pause(0.02)
    return link
