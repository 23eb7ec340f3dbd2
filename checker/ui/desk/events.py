"""Make, open, lock, re-check, back up and purge events."""

import os
import tempfile
from datetime import date
from functools import partial
from pathlib import Path

import streamlit as st

from checker import DeckcheckError, Document, EventError, OwnFormat
from checker.event import Event
from checker.output import plural
from checker.ui import access, catalogue_page, cookies, event_form, feedback, startup, style
from checker.ui.desk import session
from checker.ui.desk.session import Desk


def start() -> None:
    """Draw what every event page shows while no event is open."""
    st.write("An event keeps its players, lists, photos, corrections and penalties in one file on this computer.")
    _switch()
    _create()
    with st.expander("Open a backup"):
        _restore()


def show(desk: Desk) -> None:
    event, details = desk.event, desk.event.details
    if not details.purged_at:
        catalogue_page.offer_update(event.checker)
        _next_steps(desk)
    with st.container(horizontal=True):
        name = f"{event.path.stem}-backup{session.ENDING}"
        st.download_button("Back up", partial(_backup, event), name, type="primary", on_click="ignore")
        if not details.purged_at:
            label = "Unlock the lists" if details.locked_at else "Lock the lists"
            st.button(label, on_click=feedback.attempt, args=(event.lists.lock, desk.judge, not details.locked_at))
            recheck = st.button("Re-check every list")
            if st.button("Purge personal data…"):
                _purge(event)
    if not details.purged_at and recheck:
        _recheck(event)
    _invitation()
    with st.expander("Names"), st.form("names", border=False):
        judge = st.text_input("Your name", desk.judge, max_chars=80)
        title = st.text_input("The event’s name", details.name, max_chars=120)
        tournament = st.text_input("The tournament ID", details.tournament_id or "", max_chars=40)
        if st.form_submit_button("Save"):
            cookies.remember("judge", judge.strip())
            feedback.attempt_and_redraw(event.rename, title, tournament)
    with st.expander("Another event"):
        st.caption(style.plain(f"This one is stored in {event.path}"))
        _switch()
        _create()
        _restore()
    access.offer_sign_out()


def _next_steps(desk: Desk) -> None:
    players, waiting = desk.event.roster.count(), len(desk.event.lists.queue())
    session.link("roster", f"Roster: {plural(players, 'player')}" if players else "Import the roster")
    session.link("register", "Take in lists")
    if waiting:
        session.link("review", f"Review {plural(waiting, 'list')}")


def _switch() -> None:
    files, current = list(session.event_files()), cookies.recall("event")
    if len(files) > 1:
        chosen = st.selectbox("Open", files, files.index(current) if current in files else None, key=f"open-{current}")
        if chosen and chosen != current:
            _open(chosen)
            st.rerun()


def _open(name: str) -> None:
    cookies.remember("event", name)
    for key in ("open_list", "open_player", "checking"):
        st.session_state.pop(key, None)


def _create() -> None:
    st.subheader("A new event", anchor=False)
    left, right = st.columns(2)
    name = left.text_input("Event name", max_chars=120)
    judge = cookies.recall("judge") or right.text_input("Your name", max_chars=80)
    try:
        source, day = event_form.format_and_date()
        if source is None:
            return
        tournament = st.text_input("Tournament ID, if it has one", max_chars=40)
        checker = event_form.checker_for(source, day)
        place = event_form.place(checker)
        catalogue_page.offer_update(checker, key="update-new")
    except DeckcheckError as error:
        style.box("error", str(error))
        return
    if st.button("Create the event", type="primary"):
        feedback.attempt_and_redraw(_make, name.strip(), judge.strip(), source, day, tournament.strip(), place)


def _make(name: str, judge: str, source: str | OwnFormat, day: date, tournament: str, place: dict[str, str]) -> None:
    if not name or not judge:
        raise EventError("Give the event’s name, and your own.")
    path = session.free_path(f"{day} {name}")
    Event.create(path, source, day, name=name, tournament_id=tournament, **place)
    cookies.remember("judge", judge)
    _open(path.name)


def _restore() -> None:
    with st.form("restore", clear_on_submit=True, border=False):
        file = st.file_uploader("A backup, or an event from another laptop")
        if st.form_submit_button("Open it as a new event") and file:
            feedback.attempt_and_redraw(_copy_in, Path(file.name).stem, file.getvalue())


def _copy_in(name: str, content: bytes) -> None:
    _open(Event.restore(session.free_path(name), Document(name, content)).path.name)


def _backup(event: Event) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        event.backup(copy := Path(folder, "backup"))
        return copy.read_bytes()


def _recheck(event: Event) -> None:
    bar = st.progress(0.0, "Re-checking…")

    def show_progress(done: int, total: int) -> None:
        bar.progress(done / total, f"Re-checked {done} of {total}")

    changed = event.recheck(progress=show_progress)
    bar.empty()
    titles = "; ".join(f"{stored.title}: {stored.status}" for stored in changed[:20])
    style.box("note", f"Re-checked, with every correction kept. {plural(len(changed), 'verdict')} changed.", titles)


@st.dialog("Purge personal data")
def _purge(event: Event) -> None:
    st.write("This removes every photo, text, name, ID, birth year and penalty for good. Verdicts and cards stay.")
    st.caption("Backups and exports are not touched.")
    waiting = event.penalties.unexported()
    if waiting:
        style.box("review", f"Penalties not yet exported: {waiting}. Download the Penalty Summary first.")
    despite = bool(waiting) and st.checkbox("Purge those too")
    if st.button("Purge for good", type="primary", disabled=bool(waiting) and not despite):
        feedback.attempt_and_redraw(event.purge, despite, done="Purged.")


def _invitation() -> None:
    addresses = os.environ.get(startup.ADDRESSES, "").split()
    with st.expander("Phones", expanded=bool(addresses)):
        if not addresses:
            st.write("To let phones in, join a network and start the app with `deckcheck ui --lan`.")
            return
        import segno

        address = st.radio("Address", addresses, format_func=style.plain) if len(addresses) > 1 else addresses[0]
        st.image(segno.make(address, micro=False).png_data_uri(scale=6))
        style.box("note", address, "Players can check a deck there. Staff sign in with the passcode.")
