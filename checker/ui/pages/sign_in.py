"""The page on which staff sign in."""

import time

import streamlit as st

from checker.ui import cookies, gate, style


def show() -> None:
    st.title("Staff")
    st.write("Events are for judges and organisers. Players can use “Check a deck”, which stores nothing.")
    with st.form("sign-in"):
        judge = st.text_input("Your name", cookies.recall("judge"), max_chars=80)
        given = st.text_input("Staff passcode", type="password", max_chars=200)
        st.caption("The organiser has the passcode: deckcheck prints it when it starts.")
        if not st.form_submit_button("Sign in", type="primary"):
            return
    token, wait = gate.enter(str(st.context.ip_address), given, time.monotonic())
    if token is None:
        style.box("error", f"Not signed in. Check the passcode, and try again in {wait} s.")
        return
    cookies.remember("staff", token)
    cookies.remember("judge", judge.strip())
    st.rerun()
