"""Penalties, as judges enter them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import streamlit as st

from checker import EventError, Finding
from checker.event import DeckCheck, Penalty
from checker.output import listed
from checker.ui import cookies, feedback, style
from checker.ui.browser import forms, link, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import controls, navigation
from checker.ui.desk.session import Desk
from checker.ui.memory import memory

SHOWN = 200


def offer(desk: Desk, check: DeckCheck, findings: Iterable[Finding]) -> None:
    """Fill in the penalty of a failed check. It is a draft on this device until it is entered or declined."""
    suggested = desk.event.penalties.suggest(check, findings)
    link.keep(desk.scope("offered", check.number), vars(suggested) | {"round": check.round})
    memory()[desk.scope("just failed")] = True


def open_if_just_failed(desk: Desk) -> None:
    """Go to the penalty that was just offered. The form's button cannot, since its tap must be answered first."""
    if memory().pop(desk.scope("just failed"), False):
        navigation.go_to("penalties")


def show(desk: Desk) -> None:
    event, labels = desk.event, desk.event.roster.labels()
    if not labels:
        style.box("note", "Penalties are recorded against players, and the roster is empty.")
        navigation.link_to("roster", "Import the roster")
        return
    form, offered = event.penalties.form, _offered(desk)
    with st.container():
        player = _enter_offered(desk, offered, labels) if offered else _enter(desk)
    with st.container():
        earlier = event.penalties.entered(player) if player else []
        for penalty in earlier:
            style.box("review", str(penalty), label="Earlier")
        if player and not earlier:
            st.caption("No earlier penalty at this event.")
    with st.container():
        if event.deck_checks.picked():
            navigation.link_to("checks", "To the deck checks that wait")
    st.subheader("Entered", anchor=False)
    if not (entered := {penalty.number: penalty for penalty in event.penalties.entered()[::-1]}):
        st.caption("None. deckcheck only suggests penalties; it never enters one.")
        return
    style.download(f"{form.title} CSV", desk.path("penalties.csv"))
    with st.container():
        if not (form.by_name or event.details.tournament_id):
            style.box("review", "The summary needs the tournament ID. Give it on the Event page.")
        for left_out in form.unreported:
            st.caption(f"The summary leaves out each {left_out}, as the publisher asks.")
        if without_id := dict.fromkeys(labels[penalty.player] for penalty in event.penalties.without_id()):
            advice = "Add it on the roster. Until then, the summary gives the name in its notes."
            style.box("review", f"There is no Player ID for {listed(without_id)}.", advice)
    _entered(desk, entered, labels)


def _offered(desk: Desk) -> DeckCheck | None:
    """The latest failed check of this device whose penalty is still open, unless it was corrected or removed."""
    numbers = link.drafts_under(desk.scope("offered", ""))
    return next((check for check in desk.event.deck_checks.done()[::-1] if str(check.number) in numbers), None)


def _enter(desk: Desk) -> int | None:
    """Draw the form, and give the player who is chosen in it."""
    form = desk.event.penalties.form
    usual = {"round": None, "category": form.usual_category, "penalty": form.usual_penalty, "notes": ""}
    fields = _fields(desk, usual | {"severity": next(iter(form.severities), "")})

    def add(values: Values) -> None:
        if not values["player"]:
            raise EventError("Choose one player.")
        _add(desk, int(values["player"]), values)

    chooser = controls.player_field(desk, "Enter a penalty for", live=True)
    player = forms.show(desk.scope("penalty"), [chooser, *fields], {"Enter the penalty": add})["player"]
    return int(player) if player else None


def _enter_offered(desk: Desk, check: DeckCheck, labels: dict[int, str]) -> int:
    """Draw the form that a failed check has filled in, and give its player."""
    scope = desk.scope("offered", check.number)
    suggested = link.draft(scope)

    def add(values: Values) -> None:
        _add(desk, check.player, values)
        link.forget(scope)

    advice = "The penalty below is only a suggestion." if suggested["penalty"] else "The penalty is for you to choose."
    style.box("illegal", f"The deck check failed. {advice} Nothing is entered yet.", label=labels[check.player])
    fields = [replace(own, kind="lines") if own.name == "notes" else own for own in _fields(desk, suggested)]
    forms.show(f"{scope}/form", fields, {"Enter the penalty": add, "No penalty": lambda _: link.forget(scope)})
    return check.player


def _fields(desk: Desk, start: dict[str, Any]) -> list[Field]:
    """The fields that the game's form has, with their values to `start` from."""
    form = desk.event.penalties.form
    fields = [Field("round", "Round", "number", start["round"], narrow=True)]
    if not form.by_name:
        fields.append(Field("judge", "Your Player ID", value=cookies.recall("judge_id"), narrow=True))
    if form.any_category:
        fields.append(Field("category", "Category", value=start["category"]))
    elif form.categories:
        categories = {key: f"{key}: {words}" for key, words in form.categories.items()}
        fields.append(Field("category", "Category", "select", start["category"], categories))
    if form.severities:
        fields.append(Field("severity", "Severity", "choice", start["severity"], {own: own for own in form.severities}))
    penalties = ({} if start["penalty"] else {"": "Choose one"}) | {own: own for own in form.penalties}
    fields.append(Field("penalty", "Penalty", "select", start["penalty"], penalties))
    return [*fields, Field("notes", "Notes", value=start["notes"])]


def _add(desk: Desk, player: int, values: Values) -> None:
    round_number = values.number("round")
    if round_number is None:
        raise EventError("Give the round, or 0 before the first round.")
    for name in ("severity", "penalty"):
        if not values.get(name, True):
            raise EventError(f"Choose the {name}.")
    given = [values.get(name, "") for name in ("category", "severity", "penalty", "notes")]
    penalty = Penalty(player, round_number, values.get("judge", desk.judge), *given)
    desk.event.penalties.add(penalty, action=values.action)
    if "judge" in values:
        cookies.remember("judge_id", values["judge"])
    feedback.tell("legal", "The penalty is entered.")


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
