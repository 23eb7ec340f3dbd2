"""Who is using this page."""

import streamlit as st

from checker.ui import cookies, gate


def is_staff() -> bool:
    """Whether this browser may see the staff's pages, at this moment."""
    return gate.admits(cookies.recall("staff"))


def is_laptop() -> bool:
    """Whether this browser is on the computer that runs the app."""
    return gate.is_laptop(st.context.ip_address is None, st.context.headers.get("Host", ""))
