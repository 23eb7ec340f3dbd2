"""Check a deck: a list goes in, and the verdict follows every correction. Nothing is stored."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from checker import Checker, Deck, Document, InputError
from checker.ui import catalogue_page, event_form, feedback, report_display, resets, style
from checker.ui.editor import Editor
from checker.ui.samples import Sample, samples


@dataclass
class _Work:
    """The list being checked, kept from one run of the page to the next."""

    read_with: tuple[object, ...]  # the files, game and catalogue; a change in any means reading again
    history: list[Deck]  # as read, then after each correction
    problem: str = ""


def show() -> None:
    st.title("Check a deck")
    checker = event_form.choose_checker()
    if checker is None:
        return
    history = choose_list(checker)
    if history is None:
        catalogue_page.offer_update(checker)
    else:
        report = checker.judge(history[-1], ", ".join(document.name for document in st.session_state.documents))
        report_display.show_verdict(report, checker)
        feedback.show()
        undo = partial(_undo, history) if len(history) > 1 else None
        report_display.show_body(Editor(checker, report, history.append, undo, str(id(history[-1]))))


def _undo(history: list[Deck]) -> None:
    if len(history) > 1:
        history.pop()


def choose_list(checker: Checker) -> list[Deck] | None:
    """Draw the controls that take a list. Gives its deck as read and after each correction, or None for no list."""
    _inputs(checker)
    documents: tuple[Document, ...] = st.session_state.get("documents", ())
    work = _work(checker, documents) if documents else None
    if work and work.problem:
        style.banner("error", "Could not check this", work.problem[0].upper() + work.problem[1:])
    return work.history if work and not work.problem else None


def _inputs(checker: Checker) -> None:
    upload, paste, examples = st.tabs(["Photo or file", "Paste text", "Samples"])
    key = f"files-{resets.count('list')}"
    upload.file_uploader(
        "A photo, PDF, text file or spreadsheet. Several photos make one list.",
        accept_multiple_files=True,
        key=key,
        on_change=lambda: _use(*(Document(file.name, file.getvalue()) for file in st.session_state[key])),
    )
    with paste.form("paste", border=False):
        st.text_area("One card a line", height=200, placeholder=checker.format.game.example, key="pasted")
        st.form_submit_button(
            "Check this list",
            type="primary",
            on_click=lambda: _begin(Document.from_text(st.session_state.pasted, "Pasted list")),
        )
    with examples.container(horizontal=True):
        for sample in samples():
            st.button(sample.title, on_click=_load_sample, args=(sample,))
    if st.session_state.get("documents"):
        st.button("Clear, for the next list", on_click=_begin)


def _use(*documents: Document) -> None:
    st.session_state.documents = documents


def _begin(*documents: Document) -> None:
    """Start on another list, with an empty uploader."""
    resets.reset("list")
    _use(*documents)


def _load_sample(sample: Sample) -> None:
    st.session_state.format, st.session_state.date = sample.format, sample.date
    _begin(Document(sample.path.name, sample.path.read_bytes()))


def _work(checker: Checker, documents: tuple[Document, ...]) -> _Work:
    """Read the list, unless that is done. Another date or format of the same game keeps the corrections."""
    read_with = (documents, checker.format.game, checker.catalogue.updated, len(checker.catalogue))
    work: _Work | None = st.session_state.get("work")
    if work is None or work.read_with != read_with:
        try:
            with st.spinner("Reading the list…"):
                work = _Work(read_with, [checker.read(*documents)])
        except InputError as error:
            work = _Work(read_with, [], str(error))
        st.session_state.work = work
    return work
