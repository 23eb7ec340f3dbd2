"""Penalties, as judges enter them."""

import streamlit as st

from checker import EventError
from checker.event import Penalty
from checker.output import listed
from checker.ui import cookies, feedback, style
from checker.ui.browser import forms, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import session
from checker.ui.desk.session import Desk

SHOWN = 200


def show(desk: Desk) -> None:
    event, labels = desk.event, desk.event.roster.labels()
    if not labels:
        style.box("note", "Penalties are recorded against players, and the roster is empty.")
        session.link_to("roster", "Import the roster")
        return
    player = _enter(desk)
    with st.container():
        earlier = event.penalties.entered(player) if player else []
        for penalty in earlier:
            style.box("review", str(penalty), label="Earlier")
        if player and not earlier:
            st.caption("No earlier penalty at this event.")
    st.subheader("Entered", anchor=False)
    if not (entered := {penalty.number: penalty for penalty in event.penalties.entered()[::-1]}):
        st.caption("None. deckcheck only suggests penalties; it never enters one.")
        return
    style.download("Penalty Summary CSV", desk.path("penalties.csv"))
    with st.container():
        if not event.details.tournament_id:
            style.box("review", "The summary needs the tournament ID. Give it on the Event page.")
        for left_out in event.penalties.form.unreported:
            st.caption(f"The summary leaves out each {left_out}, as the publisher asks.")
        if without_id := dict.fromkeys(labels[penalty.player] for penalty in event.penalties.without_id()):
            advice = "Add it on the roster. Until then, the summary gives the name in its notes."
            style.box("review", f"There is no Player ID for {listed(without_id)}.", advice)
    _entered(desk, entered, labels)


def _enter(desk: Desk) -> int | None:
    """Draw the form, and give the player who is chosen in it."""

    def add(values: Values) -> None:
        round_number = values.number("round")
        if not values["player"] or round_number is None:
            raise EventError("Choose one player, and give the round. 0 stands for before the first.")
        given = [values[name] for name in ("judge", "category", "severity", "penalty", "notes")]
        desk.event.penalties.add(Penalty(int(values["player"]), round_number, *given), action=values.action)
        cookies.remember("judge_id", values["judge"])
        feedback.tell("legal", "Entered.")

    form = desk.event.penalties.form
    categories = {key: f"{key}: {words}" for key, words in form.categories.items()}
    category = Field("category", "Category", "select", form.usual_category, categories)
    fields = [
        session.player_field(desk, "Enter a penalty for", live=True),
        Field("round", "Round", "number", narrow=True),
        Field("judge", "Your Player ID", value=cookies.recall("judge_id"), narrow=True),
        Field("category", "Category", value=form.usual_category) if form.any_category else category,
        Field("severity", "Severity", "choice", form.severities[0], {own: own for own in form.severities}),
        Field("penalty", "Penalty", "select", form.usual_penalty, {own: own for own in form.penalties}),
        Field("notes", "Notes"),
    ]
    player = forms.show(desk.scope("penalty"), fields, {"Enter the penalty": add})["player"]
    return int(player) if player else None


def _entered(desk: Desk, entered: dict[int, Penalty], labels: dict[int, str]) -> None:
    scope = desk.scope("penalties")

    def ask(number: int) -> None:
        forms.open_dialog(scope, "penalty", {"number": number})

    rows = [tables.row(own.number, own.round, labels[own.player], own.penalty) for own in entered.values()]
    tables.show(f"{scope}/rows", "Penalties", ["Round", "Player (tap for more)", "Penalty"], rows[:SHOWN], ask, 1)
    with st.container(key="dialogs"):
        if (about := forms.opened(scope, "penalty")) and (penalty := entered.get(about["number"])):
            remove = {"Remove it, as a mistake": lambda _: desk.event.penalties.remove(penalty.number, desk.judge)}
            forms.dialog(scope, labels[penalty.player], [], remove, [str(penalty)], grave=True)
