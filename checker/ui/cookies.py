"""Who is signed in, and the judge's name. They are cookies, since our routes need them too."""

from collections.abc import Mapping

import streamlit as st

from checker.ui.browser import link
from checker.ui.memory import memory

DAYS = 7


def value_in(cookies: Mapping[str, str], name: str) -> str:
    """The value of this name among a request's cookies, or ""."""
    try:
        return bytes.fromhex(cookies.get(f"deckcheck_{name}", "")).decode()
    except (TypeError, ValueError):
        return ""


def recall(name: str) -> str:
    """The value of this name, or "". Streamlit sees only the cookies of the page's load, so this session's win."""
    return str(memory().get(("cookie", name), value_in(st.context.cookies, name)))


def remember(name: str, value: str) -> None:
    memory()["cookie", name] = value
    limits = f"path=/; max-age={DAYS * 86400}; samesite=strict"
    limits += "; secure" if (st.context.url or "").startswith("https:") else ""
    link.write("cookie", f"deckcheck_{name}={value.encode().hex()}; {limits}")
