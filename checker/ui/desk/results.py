"""The verdicts, the commonest faults, the exports and the printouts."""

import streamlit as st

from checker import rule_title
from checker.event import RESULT_KINDS, summary
from checker.ui import style
from checker.ui.desk import navigation, printouts
from checker.ui.desk.session import Desk

FAULTS_SHOWN = 8


def show(desk: Desk) -> None:
    totals = summary(desk.event)
    if not any(totals.verdicts.values()):
        style.box("note", "No players and no lists yet.")
        navigation.link_to("register", "Take in lists")
        return
    with st.container(horizontal=True, gap="xsmall"):
        for kind in RESULT_KINDS:
            style.download(f"Export {kind.upper()}", desk.path(f"results.{kind}"))
    verdicts, faults = st.columns(2, gap="large")
    with verdicts:
        st.subheader("Verdicts", anchor=False)
        style.bars([(status, style.status_name(status), count) for status, count in totals.verdicts.items() if count])
    with faults:
        st.subheader("Commonest faults", anchor=False)
        style.bars([("note", rule_title(rule), count) for rule, count in totals.faults.items()][:FAULTS_SHOWN])
        st.caption("The number of lists with each." if totals.faults else "No list has a finding against it.")
    st.caption(style.plain(str(desk.event.deck_checks.coverage())))
    if not desk.event.details.purged_at:
        printouts.show(desk)
