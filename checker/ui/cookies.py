"""Small things that outlast a reload, in the browser's cookies: who the judge is, and which event is open."""

import streamlit as st

DAYS = 7


def recall(name: str) -> str:
    """The value of this name, or "". Streamlit sees only the cookies of the page's load, so this session's win."""
    remembered: dict[str, str] = st.session_state.setdefault("remembered", {})
    cookie = st.context.cookies.get(f"deckcheck_{name}")
    try:
        return remembered[name] if name in remembered else bytes.fromhex(cookie or "").decode()
    except (TypeError, ValueError):
        return ""


def remember(name: str, value: str) -> None:
    """Keep a value for this session. `write_cookies` then stores it in the browser."""
    st.session_state.setdefault("remembered", {})[name] = value


def write_cookies() -> None:
    """Set the remembered values as cookies, by script, since Streamlit cannot. They go as hex, so none can be code."""
    ending = f"; path=/; max-age={DAYS * 86400}; samesite=strict"
    lines = [
        f'document.cookie = "deckcheck_{name}={value.encode().hex()}{ending}";'
        for name, value in st.session_state.get("remembered", {}).items()
    ]
    with st.container(key="cookies"):
        st.html(f"<script>{''.join(lines)}</script>", unsafe_allow_javascript=True)
