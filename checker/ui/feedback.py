"""What came of a tap. A callback runs before the page is drawn, so its outcome waits here."""

from collections.abc import Callable

import streamlit as st

from card_db import CatalogueError
from checker import DeckcheckError
from checker.ui import style

_REFUSALS = (DeckcheckError, CatalogueError)


def tell(kind: str, text: str) -> None:
    st.session_state.setdefault("news", []).append((kind, text))


def attempt(action: Callable[..., object], *arguments: object) -> None:
    """Do it, or tell why not."""
    try:
        action(*arguments)
    except _REFUSALS as error:
        tell("error", str(error))


def attempt_and_redraw(action: Callable[..., object], *arguments: object, done: str = "") -> None:
    """For a form or a dialog: a refusal shows in place, so that what was typed stays."""
    try:
        action(*arguments)
    except _REFUSALS as error:
        style.box("error", str(error))
        return
    if done:
        tell("legal", done)
    st.rerun()


def show() -> None:
    with st.container():
        for kind, text in st.session_state.pop("news", []):
            style.box(kind, text)
            if kind == "error":  # the tap may have been far down the page
                st.toast(style.plain(text), duration="long")
