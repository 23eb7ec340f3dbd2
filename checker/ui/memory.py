"""What the server remembers of one open page."""

import threading
from typing import Any

import streamlit as st

_of_thread = threading.local()


def memory() -> dict[Any, Any]:
    """The session's own dictionary.

    Streamlit may end a run at any use of `st.session_state`, which would leave an action half done. A thread serves
    one session, so it is asked only once.
    """
    if not hasattr(_of_thread, "memory"):
        _of_thread.memory = st.session_state.setdefault("memory", {})
    own: dict[Any, Any] = _of_thread.memory
    return own
