"""Who is using this page, and signing in and out."""

import time

import streamlit as st

from checker.ui import cookies, gate, style


def is_staff() -> bool:
    """Whether this browser may see the staff's pages, at this moment."""
    return gate.admits(cookies.recall("staff"))


def is_laptop() -> bool:
    """Whether this browser is on the computer that runs the app."""
    return gate.is_laptop(st.context.ip_address is None, st.context.headers.get("Host", ""))


def sign_in() -> None:
    """Draw the sign-in page."""
    st.title("Staff")
    st.write("Events are for judges and organisers. Players can use “Check a deck”, which stores nothing.")
    with st.form("sign-in"):
        judge = st.text_input("Your name", cookies.recall("judge"), max_chars=80)
        given = st.text_input("Staff passcode", type="password", max_chars=200)
        if not st.form_submit_button("Sign in", type="primary"):
            return
    token, wait = gate.enter(str(st.context.ip_address), given, time.monotonic())
    if token is None:
        style.box("error", f"Not signed in. Check the passcode, and try again in {wait} s.")
        return
    cookies.remember("staff", token)
    cookies.remember("judge", judge.strip())
    st.rerun()


def offer_sign_out() -> None:
    """Draw a sign-out button, if there is a passcode."""
    if gate.passcode():
        st.button("Sign out", on_click=lambda: gate.leave(cookies.recall("staff")))
