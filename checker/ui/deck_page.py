"""Deck check: the physical deck against its list, by photo or by tally."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from checker import Checker, Deck, DeckcheckError, Document, InputError, Level
from checker.model import Identity
from checker.physical import Back, Inspection, Scan
from checker.ui import check_page, event_form, pictures, report_view, scan_editor, style, tally
from checker.vision.drawing import back_marks

T = TypeVar("T")
_ANSWERS = {"Yes": True, "No": False}


def show() -> None:
    st.title("Deck check")
    try:
        checker = event_form.choose_checker()
    except DeckcheckError as error:
        style.box("error", str(error))
        return
    if checker is None:
        return
    st.subheader("1. The list")
    deck = _list(checker)
    st.subheader("2. The cards")
    by_tally = (
        st.segmented_control("How", ["Photos", "Tally by hand"], default="Photos", label_visibility="collapsed")
        == "Tally by hand"
    )
    scan = tally.show(checker, deck) if by_tally else _faces(checker)
    st.subheader("3. Backs and protectors")
    backs = None if by_tally else _backs(checker)
    if deck is None and scan is not None:
        deck, labels, scan = checker.deck_from(scan), scan.labels, None
    else:
        labels = ()
    inspection = Inspection(scan, backs, labels, _checklist(checker), _marked(deck))
    st.subheader("4. The result")
    if deck is None:
        st.caption("Add a list, photos of the cards, or both.")
        return
    report = checker.judge(deck, "", inspection)
    report_view.show_verdict(report, checker)
    for finding in report.findings:
        if finding.level is not Level.NOTE or finding.rule not in ("list-only", "assumed-rarity", "reprint"):
            report_view.show_finding(finding)


def _list(checker: Checker) -> Deck | None:
    """The list is the one on "Check a deck", with its corrections."""
    history = check_page.choose_list(checker)
    if history is None:
        st.caption("With no list, the cards in the photos are judged as the deck.")
        return None
    deck = history[-1]
    doubts = len(deck.questions) + sum(not entry.sure for entry in deck.entries)
    style.box(
        "review" if doubts else "note",
        f"{deck.total} cards on the list." + " Settle its doubts on “Check a deck”." * bool(doubts),
    )
    return deck


def _read_once(name: str, label: str, checker: Checker, read: Callable[[Document], T]) -> list[tuple[str, T]]:
    """Each uploaded photo's id and what was found in it. A photo is read once, so corrections to it last."""
    files = st.file_uploader(label, accept_multiple_files=True, key=f"{name}-{st.session_state.get('lists_begun', 0)}")
    known, kept = st.session_state.get(f"{name}-read", {}), {}
    for file in files:
        key = f"{file.file_id}-{checker.format.game.id}"
        try:
            with st.spinner(style.plain(f"Reading {file.name}…")):
                kept[key] = known[key] if key in known else read(Document(file.name, file.getvalue()))
        except DeckcheckError as error:
            kept[key] = InputError(f"{file.name}: {error}")
        if isinstance(kept[key], InputError):
            style.box("error", str(kept[key]))
    st.session_state[f"{name}-read"] = kept
    return [(key, found) for key, found in kept.items() if not isinstance(found, InputError)]


def _faces(checker: Checker) -> Scan | None:
    scans = _read_once("faces", "Photos of the cards, face up. Each card in one photo only.", checker, checker.scan)
    for key, scan in scans:
        scan_editor.show(checker, scan, key, st.session_state["faces-read"])
    if not scans:
        return None
    return Scan(
        tuple(card for _, scan in scans for card in scan.cards),
        tuple(picture for _, scan in scans for picture in scan.pictures),
        tuple(label for _, scan in scans for label in scan.labels),
        whole=st.checkbox("The deck holds no other card"),
    )


def _backs(checker: Checker) -> tuple[Back, ...] | None:
    label = "Photos of the deck face down, with a gap between the cards"
    found = _read_once("backs", label, checker, lambda photo: (checker.pictures(photo), checker.scan_backs(photo)))
    every: list[Back] = []
    for _, (own_pictures, backs) in found:
        for at, picture in enumerate(own_pictures):
            pictures.show_marked(picture, back_marks(backs, at, first=len(every) + 1))
        every += backs
    return tuple(every) if found else None


def _checklist(checker: Checker) -> dict[str, bool]:
    answers = {}
    for key, item in checker.checklist.items():
        label = style.plain(f"{item.question} ({item.section})")
        answer = st.segmented_control(
            label, list(_ANSWERS), key=f"answer-{key}-{st.session_state.get('lists_begun', 0)}"
        )
        if answer:
            answers[key] = _ANSWERS[answer]
    return answers


def _marked(deck: Deck | None) -> tuple[Identity, ...]:
    copies = {
        entry.card.label + f" (copy {copy + 1})" * (entry.count > 1) + "\u2060" * at: entry.card
        for at, entry in enumerate(deck.entries if deck else ())
        for copy in range(entry.count)
        if entry.name
    }
    return tuple(copies[label] for label in st.multiselect("Cards that you found marked", list(copies)))
