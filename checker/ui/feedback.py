"""Messages about what a tap did. A callback runs before the page is drawn, so they wait here for `show`."""

from collections.abc import Callable

import streamlit as st

from card_db import CatalogueError
from checker import DeckcheckError
from checker.ui import style

_REFUSALS = (DeckcheckError, CatalogueError)


def tell(kind: str, text: str) -> None:
    """Keep a message for the next `show`. `kind` is a key of `style.COLOURS`: "legal" for a success."""
    st.session_state.setdefault("feedback", []).append((kind, text))


def attempt(action: Callable[..., object], *arguments: object) -> None:
    """Call `action` with the arguments, and `tell` why if it is refused. For a widget's callback."""
    try:
        action(*arguments)
    except _REFUSALS as error:
        tell("error", str(error))


def attempt_and_redraw(action: Callable[..., object], *arguments: object, done: str = "") -> None:
    """Call `action` with the arguments, then redraw the page with the message `done`. For a form or a dialog.

    A refusal is shown in place with no redraw, so that what was typed stays.
    """
    try:
        action(*arguments)
    except _REFUSALS as error:
        style.box("error", str(error))
        return
    if done:
        tell("legal", done)
    st.rerun()


def show() -> None:
    """Draw the waiting messages, once."""
    with st.container():
        for kind, text in st.session_state.pop("feedback", []):
            style.box(kind, text)
            if kind == "error":  # the tap may have been far down the page
                st.toast(style.plain(text), duration="long")
