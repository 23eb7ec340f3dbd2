"""What the server remembers of one open page."""

from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


class _Memory(dict[Any, Any]):
    """A plain dictionary takes no weak reference."""


_by_session: "WeakValueDictionary[str, _Memory]" = WeakValueDictionary()


def memory() -> dict[Any, Any]:
    """The session's own dictionary.

    Streamlit may end a run at any use of `st.session_state`, which would lose a tap or leave it half done. So that is
    used only once, to make the dictionary last as long as its session.
    """
    if (context := get_script_run_ctx()) is None:  # the script was run with no server
        return {}
    if (own := _by_session.get(context.session_id)) is None:
        own = _by_session[context.session_id] = st.session_state.setdefault("memory", _Memory())
    return own
