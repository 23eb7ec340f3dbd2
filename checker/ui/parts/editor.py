"""Settle a list's doubts in place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import streamlit as st

import checker as deckcheck
from checker import Checker, CountDoubt, Deck, Doubt, Entry, Level, Line, Report, RuleId
from checker.output import listed
from checker.ui import feedback, style
from checker.ui.edits import Edit, Lines
from checker.ui.parts import pictures

OFFERED = 4  # the most suggestions to show for one doubt


@dataclass
class Editor:
    """The controls that change a report's deck.

    Each change goes to `save`, with a reason if one was given. `undo` is None with nothing to undo.
    """

    checker: Checker
    report: Report
    save: Callable[[Sequence[Edit], str], None]
    undo: Callable[[], None] | None
    scope: str  # of the list's drafts
    version: str  # goes into every widget's key, so that a tap meant for an earlier deck cannot change this one
    is_locked: bool = False

    @property
    def deck(self) -> Deck:
        return self.report.deck

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.deck)

    def show_doubts(self, doubts: list[Doubt]) -> None:
        """Draw each doubt and open question with the buttons that settle it. `doubts` comes from `doubts_in`."""
        if self.deck.other_sheets and self._is_open(RuleId.SEVERAL_SHEETS):
            self._sheets()  # first, since the other doubts may be those of somebody else's list
            return
        # The questions are not asked once a judge has accepted their finding.
        questions = self.deck.questions if self._is_open(RuleId.UNREADABLE) else ()
        if doubts or questions:
            st.subheader("To settle", anchor=False)
        asked_together = []
        for alike in deckcheck.count_doubts_in(self.report):
            with st.container(border=True):
                if self._alike_counts(alike):
                    asked_together.append(alike)
        self.show_each(deckcheck.doubts_in(self.report, asked_together))
        for index, line in enumerate(questions):
            with st.container(border=True):
                self._question(index, line)
        # Under the crops, so that the judge has passed each on the way here.
        if len(guesses := self._guesses(doubts, questions)) > 1:
            self._button(f"I have looked: accept all {len(guesses)} guesses", "all", *guesses, primary=True)
        if self.deck.incomplete or (self.deck.reaches_edge and self.report.verdict == "review"):
            self._button("The picture shows the whole list", "whole", Edit("whole", pictures=self.lines.pictures))

    def show_each(self, doubts: list[Doubt]) -> None:
        for doubt in doubts:
            with st.container(border=True):
                self._doubt(doubt)

    def key(self, name: str) -> str:
        return f"{name}-{self.version}"

    def _guesses(self, doubts: list[Doubt], questions: Sequence[Line]) -> list[Edit]:
        """Take every guess, and dismiss all unread writing: the last first, so that the others keep their places."""
        mark = self.lines.mark
        taken = [Edit("set", mark("entries", doubt.entry), *doubt.guess) for doubt in doubts if doubt.guess]
        unread = [Edit("dismiss", mark("questions", index)) for index, line in enumerate(questions) if not line.why]
        return [*taken, *reversed(unread)]

    def _is_open(self, rule: str) -> bool:
        """Whether a finding of this rule still waits for review."""
        return any(finding.level is Level.REVIEW and finding.rule == rule for finding in self.report.findings)

    def _sheets(self) -> None:
        sheets = (self.deck, *self.deck.other_sheets)

        def chosen(*indexes: int) -> Edit:
            return Edit("sheets", sheets=indexes, pictures=self.lines.pictures)

        st.subheader("To settle", anchor=False)
        with st.container(border=True):
            style.box("review", f"The photo shows {len(sheets)} whole sheets. Which is this player's list?")
            for index, sheet in enumerate(sheets):
                start = ", ".join(f"{entry.count} {entry.title}" for entry in sheet.entries[:2])
                label = f"Only sheet {index + 1}: {sheet.player.name + ', ' if sheet.player.name else ''}{start}…"
                self._button(label, f"sheet-{index}", chosen(index))
            self._button("They are one list", "sheets", chosen(*range(len(sheets))))

    def _alike_counts(self, alike: CountDoubt) -> bool:
        """Ask about counts that look alike all at once. Gives False if the judge wants them one by one instead."""
        name, counts = f"shape-{alike.entries[0]}", alike.counts[:OFFERED]
        pictures.show_counts(self.deck, alike.entries)
        likeliest = listed(map(str, counts[:2]), "or")
        style.box("review", f"These {len(alike.entries)} counts look alike. Are they {likeliest}?")
        with st.container(horizontal=True, vertical_alignment="center"):
            for count in counts:
                edits = [Edit("count", self.lines.mark("entries", index), count) for index in alike.entries]
                self._button(f"All are {count}", f"{name}-{count}", *edits, primary=count == counts[0])
            return not st.toggle("One by one", key=self.key(name))

    def _doubt(self, doubt: Doubt) -> None:
        index, entry = doubt.entry, self.deck.entries[doubt.entry]
        pictures.show_crop(self.deck, entry.line)
        remedies = (f"{f.remedy} {f.suggestion or ''}" for f in doubt.reasons if f.rule != RuleId.UNREADABLE)
        message = " ".join(finding.message for finding in doubt.reasons)
        style.box("review", message, next(remedies, None), label=f"Line {index + 1}")
        mark = self.lines.mark("entries", index)

        def correct(count: int, card: str) -> Edit:
            return Edit("set", mark, count, card)

        with st.container(horizontal=True, gap="xsmall"):
            self._offers(list(doubt.offers[:OFFERED]), f"offer-{index}", correct, guessed=bool(doubt.guess))
            self._button("Strike out", f"strike-{index}", Edit("strike", mark))
        self._search(f"line {index + 1}", entry, correct)

    def _question(self, index: int, line: Line) -> None:
        pictures.show_crop(self.deck, line)
        what = f"“{line.written}”" if line.written else "This"
        if line.why:
            style.box("review", f"{what} was set aside. {line.why}", "If it changes the list, make that change first.")
        else:
            style.box("review", f"{what} was not counted.")
        label = "The list is right without it" if line.why else "It is not a card"
        mark = self.lines.mark("questions", index)
        self._button(label, f"dismiss-{index}", Edit("dismiss", mark), primary=True)
        self._search(f"writing {index + 1}", None, lambda count, card: Edit("set", mark, count, card))

    def _search(self, what: str, entry: Entry | None, change: Callable[[int, str], Edit]) -> None:
        text = st.text_input(
            f"Search for {what}",
            key=self.key(f"search-{what}"),
            placeholder="Or type a count, a card, or both",
            label_visibility="collapsed",
            icon=":material/search:",
            live="400ms",
            max_chars=100,
        )
        if text.strip():
            with st.container(horizontal=True, gap="xsmall"):
                offers = deckcheck.search_cards(self.checker, text, entry)
                self._offers(offers, f"found-{what}", change, guessed=False)
                if not offers:
                    st.caption("No card fits.")

    def _offers(
        self, offers: list[tuple[int, str]], name: str, change: Callable[[int, str], Edit], guessed: bool
    ) -> None:
        """Draw a button for each count and card. With `guessed`, the first is the best guess, and stands out."""
        for place, (count, card) in enumerate(offers):
            primary = guessed and place == 0
            self._button(f"{count} × {card}", f"{name}-{count}-{card}", change(count, card), primary=primary)

    def _button(self, label: str, name: str, *edits: Edit, primary: bool = False) -> None:
        st.button(
            style.plain(label),
            key=self.key(name),
            type="primary" if primary else "secondary",
            on_click=feedback.attempt,
            args=(self.save, edits, ""),
        )
