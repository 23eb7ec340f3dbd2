"""One photo of cards: each outlined and named, and open to correction."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from checker import Checker, Identity, Scan, UsageError, correct_card
from checker.ui import pictures, style
from checker.ui.editor import OFFERED, choose_card
from checker.vision.drawing import card_marks

Change = Callable[[int | None, str | None], None]


def show(checker: Checker, scan: Scan, key: str, scans: dict[str, Scan]) -> None:
    """A correction replaces `scans[key]`."""

    def change(at: int | None, card: str | None) -> None:
        scans[key] = correct_card(checker, scan, at, card)

    prefix = f"{key}-{id(scan)}"
    photo, names = st.columns([3, 2], gap="medium")
    with photo:
        for at, picture in enumerate(scan.pictures):
            pictures.show_marked(picture, card_marks(scan, at))
    with names:
        for at, item in enumerate(scan.cards):
            if not item.card.sure:
                with st.container(border=True):
                    pictures.show_box(scan.pictures[item.picture], item.box)
                    style.box(
                        "review", " ".join(remark.message for remark in item.card.remarks), label=f"Card {at + 1}"
                    )
                    with st.container(horizontal=True):
                        for card in item.card.candidates[:OFFERED]:
                            st.button(style.plain(card), key=f"{prefix}-{at}-{card}", on_click=change, args=(at, card))
                        if st.button("Something else…", key=f"{prefix}-else-{at}"):
                            edit(checker, item.card, partial(change, at))
        with st.expander(f"All {len(scan.cards)} cards"), st.container(gap=None):
            for at, item in enumerate(scan.cards):
                if st.button(style.plain(f"{at + 1}. {item.card.label or '?'}"), key=f"{prefix}-{at}", type="tertiary"):
                    edit(checker, item.card, partial(change, at))
        if st.button("Add a card that was not found", key=f"{prefix}-add"):
            edit(checker, None, partial(change, None))


@st.dialog("Which card is it?")
def edit(checker: Checker, current: Identity | None, change: Callable[[str | None], None]) -> None:
    card = choose_card(checker, current)
    with st.container(horizontal=True):
        save = st.button("Save", type="primary", disabled=not card)
        remove = current is not None and st.button("It is no card")
    if save or remove:
        try:
            change(card if save else None)
        except UsageError as error:
            style.box("error", str(error))
        else:
            st.rerun()
