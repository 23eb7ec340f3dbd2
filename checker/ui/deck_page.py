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
from checker.ui import check_page, event_form, pictures, report_display, scan_editor, style, tally
from checker.vision.drawing import back_marks

T = TypeVar("T")
_WAYS = ("Photos", "Tally by hand")
_ANSWERS = {"Yes": True, "No": False}


def show() -> None:
    st.title("Deck check")
    checker = event_form.choose_checker()
    if checker is None:
        return
    st.subheader("The list", anchor=False)
    inspect(checker, _list(checker), f"own-{st.session_state.get('lists_begun', 0)}")


def inspect(checker: Checker, deck: Deck | None, key: str, accepted: dict[str, str] | None = None) -> Report | None:
    """The result, once any card has been looked at. A new `key` begins another check."""
    st.subheader("The cards", anchor=False)
    how = st.segmented_control(
        "How", _WAYS, default=_WAYS[0], key="check-by", label_visibility="collapsed", persist_state="session"
    )
    by_tally = how == _WAYS[1]
    scan = tally.show(checker, deck, key) if by_tally else _faces(checker, key)
    st.subheader("Backs and protectors", anchor=False)
    backs = None if by_tally else _backs(checker, key)
    labels: tuple[SlabLabel, ...] = ()
    if deck is None and scan is not None:
        deck, labels, scan, has_cards = checker.deck_from(scan), scan.labels, None, True
    else:
        has_cards = scan is not None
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
        if finding.level is not Level.NOTE or finding.rule not in (
            RuleId.LIST_ONLY,
            RuleId.ASSUMED_RARITY,
            RuleId.REPRINT,
        ):
            report_display.show_finding(finding)
    return report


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


def _read_once(
    name: str, label: str, checker: Checker, check: str, read: Callable[[Document], T]
) -> list[tuple[str, T]]:
    """Each uploaded photo's id and what was found in it. A photo is read once, so corrections to it last."""
    files = st.file_uploader(label, accept_multiple_files=True, key=f"{name}-{check}")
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


def _faces(checker: Checker, check: str) -> Scan | None:
    scans = _read_once(
        "faces", "Photos of the cards, face up. Each card in one photo only.", checker, check, checker.scan
    )
    for key, scan in scans:
        scan_editor.show(checker, scan, key, st.session_state["faces-read"])
    if not scans:
        return None
    return Scan(
        tuple(card for _, scan in scans for card in scan.cards),
        tuple(picture for _, scan in scans for picture in scan.pictures),
        tuple(label for _, scan in scans for label in scan.labels),
        whole=st.checkbox("The deck holds no other card", key=f"whole-{check}"),
    )


def _backs(checker: Checker, check: str) -> tuple[Back, ...] | None:
    label = "Photos of the deck face down, with a gap between the cards"
    found = _read_once(
        "backs", label, checker, check, lambda photo: (checker.pictures(photo), checker.scan_backs(photo))
    )
    every: list[Back] = []
    for _, (own_pictures, backs) in found:
        for at, picture in enumerate(own_pictures):
            pictures.show_marked(picture, back_marks(backs, at, first=len(every) + 1))
        every += backs
    return tuple(every) if found else None


def _checklist(checker: Checker, check: str) -> dict[str, bool]:
    answers = {}
    for key, item in checker.checklist.items():
        label = style.plain(f"{item.question} ({item.section})")
        answer = st.segmented_control(label, list(_ANSWERS), key=f"answer-{key}-{check}")
        if answer:
            answers[key] = _ANSWERS[answer]
    return answers


def _marked(deck: Deck | None, check: str) -> tuple[Identity, ...]:
    entries = deck.entries if deck else ()
    copies = [(at, copy) for at, entry in enumerate(entries) for copy in range(1, entry.count + 1) if entry.name]

    def label(item: tuple[int, int]) -> str:
        return f"{entries[item[0]].title} (line {item[0] + 1}, copy {item[1]})"

    chosen = st.multiselect("Cards that you found marked", copies, format_func=label, key=f"marked-{check}")
    return tuple(entries[at].card for at, _ in chosen)
