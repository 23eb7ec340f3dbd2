"""Deck checks at an event: the draw, the check itself, and its record."""

import streamlit as st

from checker import Report, Verdict
from checker.event import DeckCheck, RosterEntry
from checker.ui import deck_page, event_form, feedback, resets, style
from checker.ui.desk import session
from checker.ui.desk.session import Desk

DONE_SHOWN = 50


def show(desk: Desk) -> None:
    if entry := session.open_player(desk, "checking"):
        _check(desk, entry)
        return
    checks, roster = desk.event.deck_checks, desk.event.roster
    coverage = checks.coverage()
    if not coverage.players:
        style.box("note", "Deck checks are recorded against players, and the roster is empty.")
        session.link("roster", "Import the roster")
        return
    st.progress(min(coverage.checked / coverage.expected, 1.0), style.plain(str(coverage)))
    st.subheader("Waiting", anchor=False)
    waiting = roster.several(checks.picked())
    with st.container(gap=None):
        for entry in waiting:
            label = session.player_label(entry)
            st.button(label, f"waiting-{entry.number}", on_click=_open, args=(entry.number,), type="tertiary")
    st.caption("Choose a player to begin." if waiting else "Nobody. Draw some players, or pick one.")
    with st.form("draw"):
        with st.container(horizontal=True):
            size = st.number_input("How many", 1, None, max(coverage.expected - coverage.checked - len(waiting), 1))
            seed = st.text_input("Seed", placeholder="A random one")
        if st.form_submit_button("Draw at random", type="primary"):
            feedback.attempt_and_redraw(checks.draw, size, desk.judge, seed)
    if picked := session.choose_player(desk, "Or pick a player", f"pick-{resets.count('pick')}"):
        resets.reset("pick")
        feedback.attempt_and_redraw(checks.pick, picked, desk.judge)
    _past(desk)


def _past(desk: Desk) -> None:
    checks, labels = desk.event.deck_checks, desk.event.roster.labels()
    if done := checks.done():
        st.subheader("Done", anchor=False)
    for check in done[::-1][:DONE_SHOWN]:
        style.box(check.verdict, str(check), label=labels[check.player])
    if draws := checks.draws():
        with st.expander("Draws"):
            for draw in draws:
                drawn = "; ".join(labels[player] for player in draw.players)
                style.box("note", drawn, f"By {draw.judge}", label=f"Seed {draw.seed}")


def _open(number: int | None) -> None:
    st.session_state.checking = number
    resets.reset("deck-check")


def _check(desk: Desk, entry: RosterEntry) -> None:
    with st.container(horizontal=True):
        st.button("Back", on_click=_open, args=(None,), icon=":material/arrow_back:")
        if entry.number in desk.event.deck_checks.picked() and st.button("Skip this player"):
            _open(None)
            feedback.attempt_and_redraw(desk.event.deck_checks.drop_pick, entry.number, desk.judge)
    stored = desk.event.lists.get(entry.list) if entry.list else None
    opened = desk.event.lists.open(stored.number) if stored and stored.revision else None
    about = f"The list is {entry.status}, with {opened.report.total} cards." if opened else "There is no list to go by."
    style.box(entry.status, about, label=str(entry.player))
    key = f"event-{entry.number}-{resets.count('deck-check')}"
    checker = desk.event.checker.with_protectors(event_form.protectors(key))
    deck, accepted = (opened.report.deck, opened.accepted) if opened else (None, None)
    _record(desk, entry, deck_page.inspect(checker, deck, key, accepted))


def _record(desk: Desk, entry: RosterEntry, report: Report | None) -> None:
    """Draw the form that records the check. `report` is None until some cards have been looked at here."""
    st.subheader("Record it", anchor=False)
    result = st.segmented_control("Result", list(Verdict), default=report and report.verdict, format_func=str.title)
    with st.container(horizontal=True):
        round_number = st.number_input("Round", 0, 99, None, key="check-round", persist_state="session", width=160)
        table = st.number_input("Table", 1, 99_999, None, width=160)
        extension = st.number_input("Extra minutes", 0, 120, 0, width=160)
    proxy, notes = st.text_input("Proxy issued for", placeholder="No card"), st.text_input("Notes")

    def record() -> None:
        faults = report.objections if report else ()
        check = DeckCheck(entry.number, desk.judge, result or "", round_number, table, extension, proxy, notes, faults)
        desk.event.deck_checks.record(check)
        _open(None)

    if st.button("Record the deck check", type="primary"):
        feedback.attempt_and_redraw(record, done=f"Recorded for {entry.player}.")
