"""Penalties, as judges enter them."""

from functools import partial

import streamlit as st

from checker.event import Event, Penalty
from checker.ui import cookies, feedback, resets, style
from checker.ui.desk import session
from checker.ui.desk.session import Desk

SHOWN = 100


def show(desk: Desk) -> None:
    event, labels = desk.event, desk.event.roster.labels()
    if not labels:
        style.box("note", "Penalties are recorded against players, and the roster is empty.")
        session.link("roster", "Import the roster")
        return
    entered = event.penalties.entered()
    if player := session.choose_player(desk, "Enter a penalty for", f"penalised-{resets.count('penalty')}"):
        _enter(desk, player, [penalty for penalty in entered if penalty.player == player])
    st.subheader("Entered", anchor=False)
    if not entered:
        st.caption("None. deckcheck only suggests penalties; it never enters one.")
        return
    st.download_button("Penalty Summary CSV", partial(_summary, event), "penalty-summary.csv", on_click="ignore")
    if not event.details.tournament_id:
        style.box("review", "The summary needs the tournament ID. Give it on the Event page.")
    for penalty in entered[::-1][:SHOWN]:
        style.box("note", str(penalty), label=labels[penalty.player])
    with st.expander("Remove one that was entered by mistake"):
        by_number = {penalty.number: f"{labels[penalty.player]}: {penalty}" for penalty in entered}
        chosen = st.selectbox("Penalty to remove", by_number, None, by_number.__getitem__)
        if st.button("Remove it", disabled=not chosen):
            feedback.attempt_and_redraw(event.penalties.remove, chosen, desk.judge)


def _enter(desk: Desk, player: int, earlier: list[Penalty]) -> None:
    for penalty in earlier:
        style.box("review", str(penalty), label="Earlier")
    if not earlier:
        st.caption("No earlier penalty at this event.")
    form = desk.event.penalties.form
    with st.form("penalty"):
        left, right = st.columns(2)
        round_number = left.number_input("Round", 0, 99, None)
        judge_id = right.text_input("Your Player ID", cookies.recall("judge_id"))
        usual = list(form.categories).index(form.usual_category)
        category = st.selectbox("Category", form.categories, usual, lambda key: f"{key}: {form.categories[key]}")
        severity = st.segmented_control("Severity", form.severities, default=form.severities[0])
        given = st.selectbox("Penalty", form.penalties, form.penalties.index(form.usual_penalty))
        notes = st.text_input("Notes")

        def add() -> None:
            in_round = -1 if round_number is None else round_number  # the event refuses -1, and asks for the round
            desk.event.penalties.add(Penalty(player, in_round, judge_id, category, severity or "", given, notes))
            cookies.remember("judge_id", judge_id)
            resets.reset("penalty")

        if st.form_submit_button("Enter the penalty", type="primary"):
            feedback.attempt_and_redraw(add, done="Entered.")


def _summary(event: Event) -> bytes:
    with event.penalties.summary() as content:
        return content
