"""The verdicts, the commonest faults, and the exports."""

from functools import partial

import streamlit as st

from checker.event import RESULT_KINDS, summary, write_results
from checker.ui import style
from checker.ui.desk import session
from checker.ui.desk.session import Desk

FAULTS_SHOWN = 8


def show(desk: Desk) -> None:
    totals = summary(desk.event)
    if not any(totals.verdicts.values()):
        style.box("note", "No players and no lists yet.")
        session.link("register", "Take in lists")
        return
    with st.container(horizontal=True):
        for kind in RESULT_KINDS:
            content, name = partial(write_results, desk.event, kind), f"{desk.event.path.stem}-results.{kind}"
            st.download_button(f"Export {kind.upper()}", content, name, on_click="ignore")
    verdicts, faults = st.columns(2, gap="large")
    with verdicts:
        st.subheader("Verdicts", anchor=False)
        style.bars([(status, status, count) for status, count in totals.verdicts.items() if count])
    with faults:
        st.subheader("Commonest faults", anchor=False)
        style.bars([("note", rule, count) for rule, count in totals.faults.items()][:FAULTS_SHOWN])
        st.caption("Lists with each finding against them." if totals.faults else "No list has a finding against it.")
    st.caption(style.plain(str(desk.event.deck_checks.coverage())))
