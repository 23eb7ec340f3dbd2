"""Look up a card: whether a print is legal on a date, why, and which legal print it counts as."""

import streamlit as st

from checker import CardAnswer, UsageError, look_up_card
from checker.ui import checkers, style
from checker.ui.browser import forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.parts import card_facts, format_choice, frame, updating

PRINTS_SHOWN = 30
_ASKED, _FORM = "card/asked", "card/form"


def show() -> None:
    st.title("Look up a card")
    verdict = frame.verdict_place()
    try:
        checker = format_choice.format_and_date("check")
        example = checker.format.game.example_card
        field = Field("card", "Card", "card", cards=checkers.token_of(checker), placeholder=example)
        forms.show(_FORM, [field], {"Look it up": _ask}, clear=False)
        answer = look_up_card(checker, asked) if (asked := link.draft(_ASKED)) else None
    except link.REFUSALS as error:
        with verdict:
            style.banner("error", "Could not look this up", style.sentence(str(error)))
        return
    if answer is None:
        updating.offer(checker)
        return
    with verdict:
        style.banner(
            answer.verdict, answer.verdict.title(), f"{answer.asked}, in {checker.format.name} on {answer.date}."
        )
    _explain(answer)


def _ask(values: Values) -> None:
    if not values["card"]:
        raise UsageError("Type the card first.")
    link.keep(_ASKED, values["card"])


def _ask_about(card: str) -> None:
    link.keep(_FORM, {"card": card})
    link.keep(_ASKED, card)


def _explain(answer: CardAnswer) -> None:
    style.box(answer.verdict, answer.reason, *map(style.sentence, answer.citations))
    if any(finding.needs_update for finding in answer.findings):
        updating.button()
    for finding in answer.other_findings:
        style.box(finding.level, finding.message, label=finding.level.title())
    card_facts.show(answer)
    prints = sorted(answer.prints, key=lambda item: item[1] == "illegal")
    others = {str(card): f"{card} ({verdict})" for card, verdict in prints[:PRINTS_SHOWN]}
    if others := others or {card: card for card in answer.card.candidates}:
        st.subheader("Prints" if answer.prints else "Did you mean", anchor=False)
        with st.container(horizontal=True, gap="xsmall"):
            for card, label in others.items():
                st.button(style.plain(label), f"print-{card}", on_click=_ask_about, args=(card,))
