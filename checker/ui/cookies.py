"""Small things that outlast a reload, in the browser's cookies: who the judge is, and which event is open."""

import streamlit as st

DAYS = 7


def recall(name: str) -> str:
    own: dict[str, str] = st.session_state.setdefault("remembered", {})
    cookie = st.context.cookies.get(f"deckcheck_{name}")
    try:
        return own[name] if name in own else bytes.fromhex(cookie or "").decode()
    except (TypeError, ValueError):
        return ""


def remember(name: str, value: str) -> None:
    st.session_state.setdefault("remembered", {})[name] = value


def write_cookies() -> None:
    """Streamlit can read cookies, but only the page itself can set them. In hex, a value is never code."""
    ending = f"; path=/; max-age={DAYS * 86400}; samesite=strict"
    lines = [
        f'document.cookie = "deckcheck_{name}={value.encode().hex()}{ending}";'
        for name, value in st.session_state.get("remembered", {}).items()
    ]
    with st.container(key="cookies"):
        st.html(f"<script>{''.join(lines)}</script>", unsafe_allow_javascript=True)
