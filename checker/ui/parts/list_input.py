"""The controls that take a format and a list outside an event. Only the browser keeps what is entered."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from checker import Checker, Deck, Document, UsageError
from checker.output import listed
from checker.ui import background, edits, style
from checker.ui.browser import files, forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.edits import Edit
from checker.ui.parts import format_choice
from checker.ui.samples import Sample, samples

PLAYER = "check/player"  # the drafts that "Clear" removes
_FILES, _PASTED = f"{PLAYER}/files", f"{PLAYER}/pasted"
_SAMPLE = "check/sample"  # a sample has drafts of its own, so that it neither gets nor spoils the user's


@dataclass(frozen=True)
class CheckedList:
    """The list in hand, with its corrections. `scope` is the start of its drafts' names."""

    checker: Checker
    documents: dict[str, Document]  # by id
    deck: Deck
    scope: str
    steps: list[object]  # the edits of each tap, as JSON

    def save(self, step: Sequence[Edit], reason: str) -> None:
        edits.applied(self.checker, self.deck, step)  # so that a mistake is refused now
        link.keep(f"{self.scope}/edits", [*self.steps, edits.to_json(step)])

    def undo(self) -> None:
        link.keep(f"{self.scope}/edits", self.steps[:-1])


def show(verdict: DeltaGenerator) -> tuple[Checker | None, CheckedList | None]:
    """Draw the controls that take a format and a list. What is wrong with either is shown in the `verdict`'s place."""
    shown = link.draft(_SAMPLE) or {}
    sample = next((own for own in samples() if [own.title, files.ids(_FILES)] == shown.get("beside")), None)
    question, settings, inputs, details = (st.container() for _ in range(4))
    checker = None
    try:
        try:
            with settings:
                checker = format_choice.format_and_date("check", sample)
        finally:
            with inputs:
                _inputs(checker, sample)
        with details:
            detailed = format_choice.with_details("check", _SAMPLE if sample else PLAYER, checker)
        with question:
            documents = _documents(checker, sample, verdict)
            if documents and not sample and _may_be_anothers(documents, verdict):
                return None, None
        return detailed, _read(checker, documents, _SAMPLE if sample else PLAYER) if documents else None
    except link.REFUSALS as error:
        with verdict:
            style.banner("error", "Could not check this", style.sentence(str(error)))
        return None, None


def _inputs(checker: Checker | None, sample: Sample | None) -> None:
    upload, paste, examples = st.tabs(["Photo or file", "Paste text", "Samples"], key="inputs")
    with upload:
        hint = "A photo, PDF, text file or spreadsheet. Several photos make one list."
        files.choose(_FILES, "The list", hint, camera=True, shrink=True)
    with paste:
        text = Field("text", "One card a line", "lines", placeholder=checker.format.game.example if checker else "")
        forms.show(f"{PLAYER}/paste", [text], {"Check this list": _use_pasted}, clear=False)
    with examples.container(horizontal=True, gap="xsmall"):
        for own in samples():
            st.button(own.title, on_click=_use_sample, args=(own,))
    if sample:
        st.button("Close the sample", on_click=link.forget, args=(_SAMPLE,))
    elif link.draft(_PASTED) or files.ids(_FILES):
        st.button("Clear, for the next list", on_click=link.forget, args=(PLAYER,))


def _use_pasted(values: Values) -> None:
    if not values["text"]:
        raise UsageError("Paste or type the list first.")
    link.forget(_SAMPLE)
    link.forget(_FILES)
    link.keep(_PASTED, values["text"])


def _use_sample(sample: Sample) -> None:
    """Show a sample, for as long as the user's files stay as they are."""
    link.forget(_SAMPLE)
    link.keep(_SAMPLE, {"beside": [sample.title, files.ids(_FILES)]})
    format_choice.begin_sample("check", sample)


def _documents(checker: Checker, sample: Sample | None, verdict: DeltaGenerator) -> dict[str, Document]:
    """The sample, or else the user's files, or else what they pasted."""
    documents = {}
    if sample:
        documents = {sample.title: Document(sample.path.name, sample.path.read_bytes())}
    elif link.draft(_PASTED) and not files.ids(_FILES):
        pasted = Document.from_text(link.draft(_PASTED), "Pasted list")
        documents = {_digest(pasted): pasted}
    ids = list(documents) or files.ids(_FILES)
    if ids and not background.is_done("list", ids, checker):
        with verdict:
            style.banner("reading", "Reading…", "A photo takes a few seconds.")
    return documents or files.documents(_FILES)


def _may_be_anothers(documents: dict[str, Document], verdict: DeltaGenerator) -> bool:
    """Ask, and give True, if this list has replaced one that had corrections or a deck check.

    Dropping that work could hide a fault, and keeping it could pass the next player's deck unchecked.
    """

    def go_on(is_same_deck: bool) -> None:
        for name in () if is_same_deck else ("edits", "deck", "dialog", "protectors", "languages", "pool"):
            link.forget(f"{PLAYER}/{name}")
        link.keep(f"{PLAYER}/of", sorted(digests | before if is_same_deck else digests))

    digests, before = set(map(_digest, documents.values())), set(link.draft(f"{PLAYER}/of") or ())
    work = ["corrections"] if link.draft(f"{PLAYER}/edits") else []
    work += ["a deck check"] if link.drafts_under(f"{PLAYER}/deck/") else []
    if before and not before & digests and work:
        with verdict:
            style.banner("review", "The same deck?", f"The list before this one had {listed(work)}.")
        with st.container(horizontal=True, gap="xsmall"):
            st.button("The same deck: keep that", on_click=go_on, args=(True,))
            st.button("Another deck: start afresh", on_click=go_on, args=(False,))
        return True
    if not digests <= before or (before != digests and not work):
        link.keep(f"{PLAYER}/of", sorted(digests | before if work else digests))
    return False


def _digest(document: Document) -> str:
    return hashlib.sha256(document.data).hexdigest()


def _read(checker: Checker, documents: dict[str, Document], scope: str) -> CheckedList:
    steps = link.draft(f"{scope}/edits") or []
    all_edits = (edit for step in steps for edit in edits.from_json(step))
    deck = edits.replayed(checker, background.read_list(documents, checker), all_edits)
    return CheckedList(checker, documents, deck, scope, steps)
