"""The registration desk: a photo is stored at once, and read while the judge goes on."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from checker import ColumnChoice, Document, InputError
from checker.event import Added
from checker.output import plural
from checker.ui import feedback, resets, style
from checker.ui.desk import column_preview, session
from checker.ui.desk.session import Desk

RECENT = 8
PROBLEMS_SHOWN = 10


def show(desk: Desk) -> None:
    turn = resets.count("register")
    if desk.event.details.locked_at:
        style.box("review", "The lists are locked. A new one is stored, and counts only once a judge gives a reason.")
    if column_preview.waiting(desk, "list"):
        column_preview.show(desk, "list", desk.event.uploads.preview, _store_form)
        return
    player_key = f"register-player-{turn}"
    if desk.event.roster.count():
        session.choose_player(desk, "Player", player_key, "As written on the list, or choose")
    photo, paste, many = st.tabs(["Photo or file", "Paste text", "Many at once"])

    def take(key: str, as_one: bool) -> None:
        given = st.session_state[key]
        if isinstance(given, str):
            documents = [Document.from_text(given, "Pasted list")] if given.strip() else []
        else:
            documents = [Document(file.name, file.getvalue()) for file in given]
        if documents:
            feedback.attempt(_store, desk, documents, st.session_state.get(player_key) if as_one else None, as_one)

    def uploader(label: str, name: str, as_one: bool) -> None:
        key = f"{name}-{turn}"
        several: Literal["directory", True] = "directory" if name == "folder" else True
        st.file_uploader(label, accept_multiple_files=several, key=key, on_change=take, args=(key, as_one))

    with photo:
        uploader("Take a photo, or choose a file. Several chosen together make one list.", "one", as_one=True)
    with paste.form(f"paste-{turn}", border=False):
        example = desk.event.checker.format.game.example
        st.text_area("One card a line", height=200, placeholder=example, key=f"text-{turn}")
        st.form_submit_button("Add this list", type="primary", on_click=take, args=(f"text-{turn}", True))
    with many:
        uploader("Photos, zips, a scanner’s PDF (a list a page) or a form’s spreadsheet (a list a row)", "many", False)
        uploader("A whole folder", "folder", as_one=False)
    _recent(desk)


def _store(desk: Desk, documents: Sequence[Document], player: int | None, as_one: bool) -> None:
    uploads = desk.event.uploads
    # A single file with no player chosen may well be a zip or a form.
    if as_one and (player or len(documents) > 1):
        added = [uploads.store_as_one(documents, desk.judge, player)]
    else:
        added = list(uploads.store([one for one in documents if not _hold_if_form(desk, one)], desk.judge))
    resets.reset("register")
    desk.reader.wake()
    _tell(added)
    for upload in added:
        if upload.preview:  # of a form inside a zip, which has had none
            feedback.tell(
                "note",
                " ".join([f"Columns of {upload.preview.source}.", upload.preview.summary, *upload.preview.notes]),
            )


def _hold_if_form(desk: Desk, document: Document) -> bool:
    """Keep a form back until the organiser has seen its columns."""
    try:
        preview = desk.event.uploads.preview(document)
    except InputError:
        return False  # storing it reports the cause
    if preview:
        column_preview.waiting(desk, "list").append(column_preview.Held(document, preview))
    return bool(preview)


def _store_form(desk: Desk, document: Document, columns: ColumnChoice) -> None:
    added = list(desk.event.uploads.store([document], desk.judge, columns=columns))
    desk.reader.wake()
    _tell(added)


def _tell(added: list[Added]) -> None:
    new = sum(upload.new for upload in added)
    known = sum(upload.list is not None for upload in added) - new
    if new:
        feedback.tell("legal", f"Stored {plural(new, 'list')}. Go on to the next player.")
    if known:
        feedback.tell("note", f"{plural(known, 'list')} had been stored before.")
    problems = [f"{upload.origin}: {upload.problem}" for upload in added if upload.problem]
    for problem in problems[:PROBLEMS_SHOWN]:
        feedback.tell("error", problem)
    if len(problems) > PROBLEMS_SHOWN:
        feedback.tell("error", f"{len(problems) - PROBLEMS_SHOWN} more files could not be stored.")


@st.fragment(run_every=2)
def _recent(desk: Desk) -> None:
    st.subheader("Latest", anchor=False)
    latest, waiting = desk.event.lists.latest(RECENT), len(desk.event.uploads.waiting())
    if not latest:
        st.caption("No list yet. Each one shows here with its verdict, a few seconds after you add it.")
        return
    if desk.reader.trouble:
        style.box("error", desk.reader.trouble)
    # The bar measures against the most that have waited since none did.
    most = st.session_state.most_waiting = max(waiting, st.session_state.get("most_waiting", 0)) if waiting else 0
    if waiting:
        st.progress(1 - waiting / most, f"{plural(waiting, 'list')} still to be read")
    with st.container(gap=None):
        for stored in latest:
            if st.button(session.list_label(stored), key=f"recent-{stored.number}", type="tertiary"):
                session.go_to("review", open_list=stored.number)
