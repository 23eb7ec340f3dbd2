"""Deck checks at an event: who is drawn, who waits, and what has been recorded."""

import streamlit as st

from checker import EventError
from checker.ui import feedback, style
from checker.ui.browser import forms, link, tables
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import one_check, session
from checker.ui.desk.session import Desk

DONE_SHOWN = 100


def show(desk: Desk) -> None:
    if entry := session.open_player(desk):
        one_check.show(desk, entry)
        return
    checks = desk.event.deck_checks
    coverage = checks.coverage()
    if not coverage.players:
        style.box("note", "Deck checks are recorded against players, and the roster is empty.")
        session.link_to("roster", "Import the roster")
        return
    st.progress(min(coverage.checked / coverage.expected, 1.0), style.plain(str(coverage)))
    with st.container():
        waiting = _waiting(desk)

    def draw(values: Values) -> None:
        drawn = checks.draw(values.number("size") or 0, desk.judge, values["seed"], action=values.action)
        feedback.tell("legal", f"Drawn: {len(drawn.players)}.")

    def pick(values: Values) -> None:
        if not values["player"]:
            raise EventError("Choose one player.")
        checks.pick(int(values["player"]), desk.judge)

    size = Field("size", "How many", "number", max(coverage.expected - coverage.checked - waiting, 1), narrow=True)
    seed = Field("seed", "Seed", placeholder="A random one", narrow=True)
    forms.show(desk.scope("draw"), [size, seed], {"Draw at random": draw})
    forms.show(desk.scope("pick"), [session.player_field(desk, "Or pick a player")], {"Pick": pick})
    _past(desk)


def _waiting(desk: Desk) -> int:
    """Draw the players who wait, after those whose check has begun on this device. Gives how many there are."""
    begun = dict.fromkeys(int(name.partition("/")[0]) for name in link.drafts_under(desk.scope("check", "")))
    entries = desk.event.roster.several(dict.fromkeys([*begun, *desk.event.deck_checks.picked()]))
    rows = [
        tables.row(
            entry.number,
            session.status_badge(entry.status),
            [str(entry.player), *([tables.badge("reading", "begun")] if entry.number in begun else [])],
        )
        for entry in entries
    ]
    st.subheader("Waiting", anchor=False)
    tables.show(desk.scope("waiting"), "Waiting", ["Status", "Player (tap to begin)"], rows, session.show_player, 1)
    if not rows:
        st.caption("Nobody. Draw some players, or pick one.")
    return len(rows)


def _past(desk: Desk) -> None:
    checks, scope = desk.event.deck_checks, desk.scope("recorded")
    labels = desk.event.roster.labels() | {number: str(own) for number, own in desk.event.roster.removed().items()}
    done = {check.number: check for check in checks.done()[::-1]}

    def correct(number: int) -> None:
        forms.open_dialog(scope, "check", {"number": number})

    with st.container(key="dialogs"):
        if (about := forms.opened(scope, "check")) and (check := done.get(about["number"])):
            one_check.show_correction(desk, scope, check, labels[check.player])
    with st.container():
        if done:
            st.subheader("Done", anchor=False)
        rows = [
            tables.row(own.number, session.status_badge(own.verdict), labels[own.player], own.round, own.at[11:16])
            for own in list(done.values())[:DONE_SHOWN]
        ]
        tables.show(f"{scope}/rows", "Done", ["Result", "Player (tap to correct)", "Round", "At"], rows, correct, 1)
    if draws := checks.draws():
        with st.expander("Draws"):
            for draw in draws:
                drawn = "; ".join(labels.get(player, "a removed player") for player in draw.players)
                style.box("note", drawn, f"By {draw.judge}", label=f"Seed {draw.seed}")
    if history := checks.history():
        with st.expander("Corrected and removed checks"):
            for change in history:
                style.box("note", str(change))
