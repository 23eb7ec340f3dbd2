"""Check a deck: a list goes in, and the verdict follows every correction. Only the browser keeps any of it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from checker import Checker, Deck, Document, UsageError
from checker.ui import background, catalogue_page, edits, event_form, feedback, frame, report_display, style
from checker.ui.browser import files, forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.editor import Editor
from checker.ui.edits import Edit
from checker.ui.samples import Sample, samples

PLAYER = "check/player"  # the drafts that "Clear" removes
_FILES, _GIVEN, _EDITS = (f"{PLAYER}/{name}" for name in ("files", "given", "edits"))


@dataclass(frozen=True)
class CheckedList:
    """The list in hand, with its corrections."""

    checker: Checker
    documents: dict[str, Document]  # by id
    deck: Deck
    steps: list[object]  # the edits of each tap, as JSON

    def save(self, step: Sequence[Edit], reason: str) -> None:
        edits.applied(self.checker, self.deck, step)  # so that a mistake is refused now
        self._keep([*self.steps, edits.to_json(step)])

    def undo(self) -> None:
        self._keep(self.steps[:-1])

    def _keep(self, steps: list[object]) -> None:
        link.keep(_EDITS, {"sources": list(self.documents), "steps": steps})


def show() -> None:
    st.title("Check a deck")
    verdict = frame.verdict_place()
    checker, checked = choose_list(verdict)
    if checker and not checked:
        catalogue_page.offer_update(checker)
    if checker and checked:
        report = checker.judge(checked.deck, ", ".join(document.name for document in checked.documents.values()))
        with verdict:
            report_display.show_verdict(report, checker)
        version = hashlib.sha256(repr((list(checked.documents), checked.steps)).encode()).hexdigest()[:8]
        undo = checked.undo if checked.steps else None
        report_display.show_body(Editor(checker, report, checked.save, undo, PLAYER, version))


def choose_list(verdict: DeltaGenerator) -> tuple[Checker | None, CheckedList | None]:
    """Draw the controls that take a format and a list. What is wrong with either is shown in the `verdict`'s place."""
    given = {} if files.ids(_FILES) else link.draft(_GIVEN) or {}
    sample = next((own for own in samples() if own.title == given.get("sample")), None)
    settings, inputs, details = st.container(), st.container(), st.container()
    checker, problem = None, None
    try:
        with settings:
            checker = event_form.format_and_date("check", sample.date if sample else None)
    except link.REFUSALS as error:
        problem = error
    with inputs:
        _inputs(checker, has_list=bool(given or files.ids(_FILES)))
    try:
        if checker is None:
            raise problem or UsageError()
        with details, st.expander("Sleeves and event details", key="details"):
            detailed = event_form.with_details(PLAYER, checker)
        with inputs:
            return detailed, _read(checker, given, sample, verdict)
    except link.REFUSALS as error:
        with verdict:
            style.banner("error", "Could not check this", str(error)[:1].upper() + str(error)[1:])
        return None, None


def _inputs(checker: Checker | None, has_list: bool) -> None:
    upload, paste, examples = st.tabs(["Photo or file", "Paste text", "Samples"], key="inputs")
    with upload:
        hint = "A photo, PDF, text file or spreadsheet. Several photos make one list."
        files.choose(_FILES, "The list", hint, camera=True, shrink=True)
    with paste:
        text = Field("text", "One card a line", "lines", placeholder=checker.format.game.example if checker else "")
        forms.show(f"{PLAYER}/paste", [text], {"Check this list": _use_pasted}, clear=False)
    with examples.container(horizontal=True, gap="xsmall"):
        for sample in samples():
            st.button(sample.title, on_click=_use_sample, args=(sample,))
    if has_list:
        st.button("Clear, for the next list", on_click=feedback.attempt, args=(link.forget, PLAYER))


def _use_pasted(values: Values) -> None:
    if not values["text"]:
        raise UsageError("Paste or type the list first.")
    link.forget(_FILES)
    link.keep(_GIVEN, {"text": values["text"]})


def _use_sample(sample: Sample) -> None:
    link.forget(_FILES)
    link.forget(_EDITS)
    link.keep(_GIVEN, {"sample": sample.title})
    settings = {name: value for name, value in (link.draft("check/format") or {}).items() if name != "sample date"}
    link.keep("check/format", settings | {"format": sample.format})


def _read(
    checker: Checker, given: dict[str, str], sample: Sample | None, verdict: DeltaGenerator
) -> CheckedList | None:
    documents = {}
    if sample:
        documents = {sample.title: Document(sample.path.name, sample.path.read_bytes())}
    elif "text" in given:
        pasted = Document.from_text(given["text"], "Pasted list")
        documents = {hashlib.sha256(pasted.data).hexdigest(): pasted}
    if not (ids := list(documents) or files.ids(_FILES)):
        return None
    if not background.is_done("list", ids, checker):
        with verdict:
            style.banner("reading", "Reading…", "A photo takes a few seconds.")
    documents = documents or files.documents(_FILES)
    kept = link.draft(_EDITS) or {}
    steps = kept["steps"] if set(kept.get("sources", ())) & set(documents) else []
    all_edits = (edit for step in steps for edit in edits.from_json(step))
    deck = edits.replayed(checker, background.read_list(documents, checker), all_edits)
    return CheckedList(checker, documents, deck, steps)
