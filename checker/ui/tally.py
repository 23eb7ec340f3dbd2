"""Count a deck against its list with a tap for each card, so that a check in mid-round keeps the deck's order."""

import time
from dataclasses import dataclass, field

import streamlit as st

from checker import Checker, Deck, Identity, Scan, ScannedCard, correct_card
from checker.ui import scan_editor, style


@dataclass
class _Tally:
    deck: Deck
    check_key: str
    taps: list[tuple[int | None, Identity]] = field(default_factory=list)  # the line, if the card is on the list
    started: float | None = None
    ended: float | None = None

    def tap(self, line: int | None, card: Identity) -> None:
        self.started, self.ended = self.started or time.monotonic(), None
        self.taps.append((line, card))

    def last_title(self) -> str:
        line, card = self.taps[-1]
        return card.label if line is None else self.deck.entries[line].title

    def undo(self) -> None:
        self.taps, self.ended = self.taps[:-1], None

    def finish(self) -> None:
        self.ended = time.monotonic()


def show(checker: Checker, deck: Deck | None, check_key: str) -> Scan | None:
    """Draw the tally, and give the cards tapped so far, or None. A new `check_key` or deck begins another tally."""
    if deck is None:
        st.caption("A tally needs the list.")
        return None
    tally: _Tally = st.session_state.get("tally") or _Tally(deck, check_key)
    if (tally.deck, tally.check_key) != (deck, check_key):
        tally = _Tally(deck, check_key)
    st.session_state.tally = tally

    def tap_other(card: str | None) -> None:
        tally.tap(None, correct_card(checker, Scan(()), None, card).cards[0].card)

    _timer(tally)
    with st.container(horizontal=True):
        for index, entry in sorted(enumerate(deck.entries), key=lambda numbered: numbered[1].title):
            tapped = sum(line == index for line, _ in tally.taps)
            colour = "green" if tapped == entry.count else "red" if tapped > entry.count else "gray"
            label = f"{style.plain(entry.title)} :{colour}-badge[{tapped} of {entry.count}]"
            st.button(label, key=f"tap-{index}", on_click=tally.tap, args=(index, entry.card))
    with st.container(horizontal=True):
        if st.button("A card that is not on the list…"):
            scan_editor.edit(checker, None, tap_other)
        st.button("Undo the last tap", on_click=tally.undo, disabled=not tally.taps)
        st.button("That was the last card", on_click=tally.finish, type="primary", disabled=not tally.taps)
    cards = tuple(ScannedCard(card) for _, card in tally.taps)
    return Scan(cards, whole=tally.ended is not None) if cards else None


@st.fragment(run_every=1)
def _timer(tally: _Tally) -> None:
    minutes, seconds = divmod(int((tally.ended or time.monotonic()) - tally.started) if tally.started else 0, 60)
    last = f" Last: {tally.last_title()}." if tally.taps else " The first tap starts the timer."
    style.box("note", f"{len(tally.taps)} of {tally.deck.total} cards.{last}", label=f"{minutes}:{seconds:02}")
