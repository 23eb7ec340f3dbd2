"""Deck check, outside an event."""

import streamlit as st

from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import link
from checker.ui.parts import frame, inspection, list_input


def show() -> None:
    st.title("Deck check")
    verdict = frame.verdict_place()
    st.subheader("The list", anchor=False)
    checker, checked = list_input.show(verdict)
    if checker is None:
        return
    if checked:
        deck = checked.deck
        doubts = len(deck.questions) + sum(not entry.sure for entry in deck.entries)
        advice = " Settle its doubts on “Check a deck”." if doubts else ""
        style.box("review" if doubts else "note", f"{plural(deck.total, 'card')} on the list.{advice}")
    else:
        style.box("note", "With no list, the cards in the photos are judged as the deck.")
    scope = f"{checked.scope if checked else list_input.PLAYER}/deck"
    inspection.show(checker, checked.deck if checked else None, scope, verdict)
    if link.drafts_under(scope):
        st.button("Clear the cards and answers", on_click=feedback.attempt, args=(link.forget, scope))
