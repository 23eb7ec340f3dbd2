"""Deck check: the physical deck against its list, by photo or by tally."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from checker import (
    Back,
    Checker,
    Deck,
    DeckcheckError,
    Document,
    Identity,
    InputError,
    Inspection,
    Level,
    Report,
    RuleId,
    Scan,
    SlabLabel,
)
from checker.ui import check_page, event_form, pictures, report_display, resets, scan_editor, style, tally
from checker.vision.drawing import back_marks

T = TypeVar("T")
_WAYS = ("Photos", "Tally by hand")
_ANSWERS = {"Yes": True, "No": False}
_HIDDEN_NOTES = (RuleId.LIST_ONLY, RuleId.ASSUMED_RARITY, RuleId.REPRINT)  # about the list, not the cards in hand


def show() -> None:
    st.title("Deck check")
    checker = event_form.choose_checker()
    if checker is None:
        return
    st.subheader("The list", anchor=False)
    inspect(checker, _list(checker), f"own-{resets.count('list')}")


def inspect(checker: Checker, deck: Deck | None, key: str, accepted: dict[str, str] | None = None) -> Report | None:
    """Draw a deck check's controls, and give its report once anything has been looked at.

    With no `deck`, the photographed cards are the deck. A new `key` begins another check. `accepted` is passed on to
    `Checker.judge`.
    """
    st.subheader("The cards", anchor=False)
    how = st.segmented_control(
        "How", _WAYS, default=_WAYS[0], key="check-by", label_visibility="collapsed", persist_state="session"
    )
    by_tally = how == _WAYS[1]
    scan = tally.show(checker, deck, key) if by_tally else _faces(checker, key)
    st.subheader("Backs and protectors", anchor=False)
    backs = None if by_tally else _backs(checker, key)
    labels: tuple[SlabLabel, ...] = ()
    has_cards = scan is not None
    if deck is None and scan is not None:
        deck, labels, scan = checker.deck_from(scan), scan.labels, None
    inspection = Inspection(scan, backs, labels, _checklist(checker, key), _marked(deck, key))
    st.subheader("The result", anchor=False)
    if deck is None or not (has_cards or backs or inspection.answers or inspection.marked):
        st.caption("Add photos of the cards, or tally them.")
        return None
    report = checker.judge(deck, "", inspection, accepted)
    report_display.show_verdict(report, checker)
    if not has_cards:
        style.box("review", "The cards have not been compared with the list.")
    for finding in report.findings:
        if finding.level is not Level.NOTE or finding.rule not in _HIDDEN_NOTES:
            report_display.show_finding(finding)
    return report


def _list(checker: Checker) -> Deck | None:
    """The list from "Check a deck", with its corrections. It can also be given here."""
    history = check_page.choose_list(checker)
    if history is None:
        st.caption("With no list, the cards in the photos are judged as the deck.")
        return None
    deck = history[-1]
    doubts = len(deck.questions) + sum(not entry.sure for entry in deck.entries)
    advice = " Settle its doubts on “Check a deck”." if doubts else ""
    style.box("review" if doubts else "note", f"{deck.total} cards on the list.{advice}")
    return deck


def _read_once(
    name: str, label: str, checker: Checker, check_key: str, read: Callable[[Document], T]
) -> list[tuple[str, T]]:
    """Draw an uploader, and give each photo's id and what `read` found. It is read once, so corrections last."""
    files = st.file_uploader(label, accept_multiple_files=True, key=f"{name}-{check_key}")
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
    return [(key, result) for key, result in kept.items() if not isinstance(result, InputError)]


def _faces(checker: Checker, check_key: str) -> Scan | None:
    label = "Photos of the cards, face up. Each card in one photo only."
    scans = _read_once("faces", label, checker, check_key, checker.scan)
    for key, scan in scans:
        scan_editor.show(checker, scan, key, st.session_state["faces-read"])
    if not scans:
        return None
    return Scan(
        tuple(card for _, scan in scans for card in scan.cards),
        tuple(picture for _, scan in scans for picture in scan.pictures),
        tuple(label for _, scan in scans for label in scan.labels),
        whole=st.checkbox("The deck holds no other card", key=f"whole-{check_key}"),
    )


def _backs(checker: Checker, check_key: str) -> tuple[Back, ...] | None:
    label = "Photos of the deck face down, with a gap between the cards"
    photos = _read_once("backs", label, checker, check_key, lambda f: (checker.pictures(f), checker.scan_backs(f)))
    all_backs: list[Back] = []
    for _, (pages, backs) in photos:
        for index, picture in enumerate(pages):
            pictures.show_marked(picture, back_marks(backs, index, first=len(all_backs) + 1))
        all_backs += backs
    return tuple(all_backs) if photos else None


def _checklist(checker: Checker, check_key: str) -> dict[str, bool]:
    answers = {}
    for key, question in checker.checklist.items():
        label = style.plain(f"{question.question} ({question.section})")
        answer = st.segmented_control(label, list(_ANSWERS), key=f"answer-{key}-{check_key}")
        if answer:
            answers[key] = _ANSWERS[answer]
    return answers


def _marked(deck: Deck | None, check_key: str) -> tuple[Identity, ...]:
    entries = deck.entries if deck else ()
    copies = [(index, copy) for index, entry in enumerate(entries) for copy in range(1, entry.count + 1) if entry.name]

    def label(choice: tuple[int, int]) -> str:
        index, copy = choice
        return f"{entries[index].title} (line {index + 1}, copy {copy})"

    chosen = st.multiselect("Cards that you found marked", copies, format_func=label, key=f"marked-{check_key}")
    return tuple(entries[index].card for index, _ in chosen)
