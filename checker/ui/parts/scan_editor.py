"""One photo of cards: each outlined and named, and open to correction.

The photo's draft holds its corrections: the card, or None for no card, by the place of the words that were read.
"""

import secrets
from dataclasses import replace
from functools import partial

import streamlit as st

from checker import Checker, Identity, Scan, ScannedCard, UsageError, correct_card
from checker.output import plural
from checker.ui import edits, feedback, style
from checker.ui.browser import forms, link, tables
from checker.ui.browser.forms import Values
from checker.ui.parts import line_table, pictures
from checker.ui.parts.editor import OFFERED
from checker.vision.drawing import card_marks

_ADDED = "added"


def show(checker: Checker, as_read: Scan, scope: str) -> Scan:
    """Draw a scan with the controls that correct it, and give it as corrected. `scope` names the photo's drafts."""
    fixes: dict[str, str | None] = link.draft(f"{scope}/fixes") or {}
    cards, lost = _corrected(checker, as_read, fixes)
    scan = replace(as_read, cards=tuple(cards.values()))

    def change(place: str | None, card: str | None) -> None:
        _identified(checker, card)  # so that a mistake is refused now
        rest = {own: fix for own, fix in fixes.items() if own != place}
        place = f"{_ADDED} {secrets.token_hex(4)}" if place is None or place in lost else place
        link.keep(f"{scope}/fixes", rest | {place: card})

    def ask(place: str | None) -> None:
        forms.open_dialog(scope, "card", {"place": place})

    photo, names = st.columns([3, 2], gap="medium")
    with photo:
        for index, picture in enumerate(scan.pictures):
            pictures.show_marked(picture, card_marks(scan, index))
    with names:
        for number, (place, scanned) in enumerate(cards.items(), 1):
            if scanned.card.sure:
                continue
            with st.container(border=True):
                if scanned.box:
                    pictures.show_box(scan.pictures[scanned.picture], scanned.box)
                message = " ".join(remark.message for remark in scanned.card.remarks)
                style.box("review", message or "Your correction no longer fits. Is it here?", label=f"Card {number}")
                with st.container(horizontal=True, gap="xsmall"):
                    for card in scanned.card.candidates[:OFFERED]:
                        choose = partial(feedback.attempt, change, place, card)
                        st.button(style.plain(card), key=f"{scope}-{place}-{card}", on_click=choose)
                    st.button("Something else…", key=f"{scope}-{place}", on_click=ask, args=(place,))
        with st.expander(
            f"All {len(cards)} cards" if len(cards) > 1 else plural(len(cards), "card"), key=f"cards-{scope}"
        ):
            rows = [tables.row(at, f"{n}.", own.card.label or "?") for n, (at, own) in enumerate(cards.items(), 1)]
            tables.show(f"{scope}/cards", "Cards", ["", "Card (tap to correct)"], rows, ask, main=1)
        st.button("Add a card that was not found", key=f"{scope}-add", on_click=ask, args=(None,))
    if (about := forms.opened(scope, "card")) is not None:
        current = cards[about["place"]].card if about["place"] in cards else None

        def save(values: Values) -> None:
            change(about["place"], line_table.card_in(checker, values, current))

        buttons = {"Save": save} | ({"It is no card": lambda _: change(about["place"], None)} if current else {})
        forms.dialog(scope, "Which card is it?", line_table.card_fields(checker, current), buttons)
    return scan


def _corrected(checker: Checker, scan: Scan, fixes: dict[str, str | None]) -> tuple[dict[str, ScannedCard], set[str]]:
    """The cards by their places, with the fixes. Also the places of fixes that fit no card, which stand as doubts."""
    cards = {_place_of(scanned, fixes) or f"unplaced {at}": scanned for at, scanned in enumerate(scan.cards)}
    lost = {place for place, card in fixes.items() if card and place not in cards and not place.startswith(_ADDED)}
    for place, card in fixes.items():
        if card is None:
            cards.pop(place, None)
            continue
        try:
            identity = Identity(candidates=(card,)) if place in lost else _identified(checker, card)
        except UsageError:  # as after a change of game
            identity = Identity()
        cards[place] = replace(cards.get(place, ScannedCard(identity)), card=identity)
    return cards, lost


def _place_of(scanned: ScannedCard, fixes: dict[str, str | None]) -> str | None:
    """The place of the fix that is meant for this card, or else its own."""
    if not scanned.box:
        return None
    middle = edits.centre(scanned.box)
    for place in fixes:
        picture, _, point = place.partition(" ")
        if picture == str(scanned.picture) and abs(complex(point) - middle) < edits.height(scanned.box) / 2:
            return place
    return f"{scanned.picture} {middle:.0f}"


def _identified(checker: Checker, card: str | None) -> Identity:
    return correct_card(checker, Scan(()), None, card).cards[0].card if card else Identity()
