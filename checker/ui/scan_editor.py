"""One photo of cards: each outlined and named, and open to correction."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from checker import Checker, Identity, Scan, correct_card
from checker.ui import feedback, pictures, style
from checker.ui.editor import OFFERED, choose_card
from checker.vision.drawing import card_marks


def show(checker: Checker, scan: Scan, key: str, scans: dict[str, Scan]) -> None:
    """Draw a scan with the controls that correct it. A correction replaces `scans[key]`."""

    def change(index: int | None, card: str | None) -> None:
        scans[key] = correct_card(checker, scan, index, card)

    prefix = f"{key}-{id(scan)}"
    photo, names = st.columns([3, 2], gap="medium")
    with photo:
        for index, picture in enumerate(scan.pictures):
            pictures.show_marked(picture, card_marks(scan, index))
    with names:
        for index, scanned in enumerate(scan.cards):
            if not scanned.card.sure:
                with st.container(border=True):
                    pictures.show_box(scan.pictures[scanned.picture], scanned.box)
                    message = " ".join(remark.message for remark in scanned.card.remarks)
                    style.box("review", message, label=f"Card {index + 1}")
                    with st.container(horizontal=True):
                        for card in scanned.card.candidates[:OFFERED]:
                            choose = partial(change, index, card)
                            st.button(style.plain(card), key=f"{prefix}-{index}-{card}", on_click=choose)
                        if st.button("Something else…", key=f"{prefix}-else-{index}"):
                            edit(checker, scanned.card, partial(change, index))
        with st.expander(f"All {len(scan.cards)} cards"), st.container(gap=None):
            for index, scanned in enumerate(scan.cards):
                label = style.plain(f"{index + 1}. {scanned.card.label or '?'}")
                if st.button(label, key=f"{prefix}-{index}", type="tertiary"):
                    edit(checker, scanned.card, partial(change, index))
        if st.button("Add a card that was not found", key=f"{prefix}-add"):
            edit(checker, None, partial(change, None))


@st.dialog("Which card is it?")
def edit(checker: Checker, current: Identity | None, change: Callable[[str | None], None]) -> None:
    """The dialog that names a card. `change` is called with the new card, or with None if it is no card."""
    card = choose_card(checker, current)
    with st.container(horizontal=True):
        save = st.button("Save", type="primary", disabled=not card)
        remove = current is not None and st.button("It is no card")
    if save or remove:
        feedback.attempt_and_redraw(change, card if save else None)
