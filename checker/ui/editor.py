"""Settle doubts and correct lines in place."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

import checker as deckcheck
from checker import MAX_COUNT, Checker, CountDoubt, Deck, Doubt, Entry, Identity, Level, Line, Report, RuleId
from checker.output import listed, plural
from checker.ui import feedback, pictures, style

OFFERED = 4  # the most suggestions to show for one doubt


@dataclass
class Editor:
    """The controls that change a report's deck. Each change goes to `save`. `undo` is None with nothing to undo."""

    checker: Checker
    report: Report
    save: Callable[[Deck], None]
    undo: Callable[[], None] | None
    version: str  # goes into every widget's key, so that a tap meant for an earlier deck cannot change this one

    @property
    def deck(self) -> Deck:
        return self.report.deck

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
        for doubt in deckcheck.doubts_beside(self.report, asked_together):
            with st.container(border=True):
                self._doubt(doubt)
        for index, line in enumerate(questions):
            with st.container(border=True):
                self._question(index, line)
        # Under the crops, so that the judge has passed each on the way here.
        if (guesses := sum(bool(doubt.guess) for doubt in doubts) + sum(not line.why for line in questions)) > 1:
            label = f"I have looked: accept all {guesses} guesses"
            self._button(label, "all", partial(deckcheck.accept_guesses, self.checker, self.report), primary=True)
        if self.deck.incomplete or (self.deck.reaches_edge and self.report.verdict == "review"):
            self._button("The picture shows the whole list", "whole", partial(deckcheck.confirm_whole, self.deck))

    def _is_open(self, rule: str) -> bool:
        """Whether a finding of this rule still waits for review."""
        return any(finding.level is Level.REVIEW and finding.rule == rule for finding in self.report.findings)

    def _sheets(self) -> None:
        sheets = (self.deck, *self.deck.other_sheets)
        st.subheader("To settle", anchor=False)
        with st.container(border=True):
            style.box("review", f"The photo shows {len(sheets)} whole sheets. Which is this player's list?")
            for index, sheet in enumerate(sheets):
                start = ", ".join(f"{entry.count} {entry.title}" for entry in sheet.entries[:2])
                label = f"Only sheet {index + 1}: {sheet.player.name + ', ' if sheet.player.name else ''}{start}…"
                self._button(label, f"sheet-{index}", partial(deckcheck.choose_sheets, self.deck, [index]))
            self._button("They are one list", "sheets", partial(deckcheck.choose_sheets, self.deck, range(len(sheets))))

    def _alike_counts(self, alike: CountDoubt) -> bool:
        """Ask about counts that look alike all at once. Gives False if the judge wants them one by one instead."""
        name, counts = f"shape-{alike.entries[0]}", alike.counts[:OFFERED]
        pictures.show_counts(self.deck, alike.entries)
        likeliest = listed(map(str, counts[:2]), "or")
        style.box("review", f"These {len(alike.entries)} counts look alike. Are they {likeliest}?")
        with st.container(horizontal=True, vertical_alignment="center"):
            for count in counts:
                change = partial(deckcheck.correct_counts, self.deck, alike.entries, count)
                self._button(f"All are {count}", f"{name}-{count}", change, primary=count == counts[0])
            return not st.toggle("One by one", key=self._key(name))

    def _doubt(self, doubt: Doubt) -> None:
        index, entry = doubt.entry, self.deck.entries[doubt.entry]
        pictures.show_crop(self.deck, entry.line)
        remedies = (f"{f.remedy} {f.suggestion or ''}" for f in doubt.reasons if f.rule != RuleId.UNREADABLE)
        message = " ".join(finding.message for finding in doubt.reasons)
        style.box("review", message, next(remedies, None), label=f"Line {index + 1}")

        def correct(count: int, card: str) -> Deck:
            return deckcheck.correct_entry(self.checker, self.deck, index, card, count)

        with st.container(horizontal=True):
            self._offers(list(doubt.offers[:OFFERED]), f"offer-{index}", correct, guessed=bool(doubt.guess))
            self._button("Strike out", f"strike-{index}", partial(deckcheck.remove_entry, self.deck, index))
        self._search(f"line {index + 1}", entry, correct)

    def _question(self, index: int, line: Line) -> None:
        pictures.show_crop(self.deck, line)
        what = f"“{line.written}”" if line.written else "This"
        if line.why:
            style.box("review", f"{what} was set aside. {line.why}", "If it changes the list, correct the lines first.")
        else:
            style.box("review", f"{what} was not counted.")
        label = "The lines are right" if line.why else "It is not a card"
        self._button(label, f"dismiss-{index}", partial(deckcheck.dismiss, self.deck, line), primary=True)

        def add(count: int, card: str) -> Deck:
            return deckcheck.add_entry(self.checker, self.deck, card, count, line=line)

        self._search(f"writing {index + 1}", None, add)

    def _search(self, what: str, entry: Entry | None, change: Callable[[int, str], Deck]) -> None:
        text = st.text_input(
            f"Search for {what}",
            key=self._key(f"search-{what}"),
            placeholder="Or type a count, a card, or both",
            label_visibility="collapsed",
            icon=":material/search:",
            live="400ms",
            max_chars=100,
        )
        if text.strip():
            with st.container(horizontal=True):
                offers = deckcheck.search_cards(self.checker, text, entry)
                self._offers(offers, f"found-{what}", change, guessed=False)
                if not offers:
                    st.caption("No card fits.")

    def _offers(
        self, offers: list[tuple[int, str]], name: str, change: Callable[[int, str], Deck], guessed: bool
    ) -> None:
        """Draw a button for each count and card. With `guessed`, the first is the best guess, and stands out."""
        for place, (count, card) in enumerate(offers):
            primary = guessed and place == 0
            self._button(f"{count} × {card}", f"{name}-{count}-{card}", partial(change, count, card), primary)

    def show_lines(self, folded: bool = False) -> None:
        """Draw every line as a button that opens its correction. With `folded`, they are inside an expander."""
        if not folded:
            st.subheader("Lines", anchor=False)
        title = f"All {plural(len(self.deck.entries), 'line')}"
        with st.expander(title) if folded else st.container():
            st.caption("Choose a line to correct it.")
            with st.container(gap=None):
                self._lines()
        if aside := self.deck.set_aside:
            with st.expander(f"Set aside: {plural(len(aside), 'line')}"):
                st.text("\n".join(aside))
        with st.container(horizontal=True):
            if st.button("Add a line", key=self._key("add")):
                _edit(self, None, None)
            if self.undo:
                st.button("Undo", key=self._key("undo"), on_click=feedback.attempt, args=(self.undo,))

    def _lines(self) -> None:
        game, zone = self.checker.format.game, None
        for index, entry in enumerate(self.deck.entries):
            if entry.zone and entry.zone != zone:
                st.markdown(f"**{style.plain(game.zone_name(entry.zone))}**")
            zone = entry.zone
            level = self.report.level_of(index)
            mark = f" {style.badge(level)}" if level else ""
            mark += " :gray-badge[corrected]" if entry.corrected else ""
            label = f":gray[{index + 1}\\.] {style.plain(f'{entry.count} × {entry.title}')}{mark}"
            if st.button(label, key=self._key(f"line-{index}"), type="tertiary"):
                _edit(self, index, None)
        for index, line in enumerate(self.deck.struck):
            label = f"~~{style.plain(line.written.strip() or 'A line')}~~ :gray-badge[not counted]"
            if st.button(label, key=self._key(f"struck-{index}"), type="tertiary"):
                _edit(self, None, line)

    def _key(self, name: str) -> str:
        return f"{name}-{self.version}"

    def _button(self, label: str, name: str, change: Callable[[], Deck], primary: bool = False) -> None:
        st.button(
            style.plain(label),
            key=self._key(name),
            type="primary" if primary else "secondary",
            on_click=feedback.attempt,
            args=(lambda: self.save(change()),),
        )


@st.dialog("Correct the list")
def _edit(editor: Editor, index: int | None, line: Line | None) -> None:
    """The dialog that corrects the entry at `index`. With none it adds a card, for `line` if there is one."""
    checker, deck, game = editor.checker, editor.deck, editor.checker.format.game
    entry = None if index is None else deck.entries[index]
    if shown := entry.line if entry else line:
        pictures.show_crop(deck, shown)
        style.box("note", shown.written, label="Read as" if shown.box else "Written")
    start = entry or (deckcheck.as_written(checker, line) if line else None)
    count = st.number_input("Count", 1, MAX_COUNT, max(start.count, 1) if start else 1)
    card = choose_card(checker, start.card if start else None)
    zone = entry.zone if entry else None
    if game.zones and game.headings_decide:
        zones = list(game.zones)
        zone = st.selectbox("Part of the deck", zones, zones.index(zone) if zone else None, format_func=game.zone_name)
    with st.container(horizontal=True):
        save = st.button("Save", type="primary", disabled=not card)
        remove = index is not None and st.button("Strike out")

    def change() -> Deck:
        if index is None:
            return deckcheck.add_entry(checker, deck, card or "", count, zone, line)
        if remove:
            return deckcheck.remove_entry(deck, index)
        return deckcheck.correct_entry(checker, deck, index, card, count, zone)

    if save or remove:
        feedback.attempt_and_redraw(lambda: editor.save(change()))


def choose_card(checker: Checker, current: Identity | None) -> str | None:
    """Draw the controls that name a card, starting from `current`. Gives it as a list would have it, with no count."""
    game = checker.format.game
    if not checker.catalogue:
        card = st.text_input("Card", (current and current.name) or "").strip()
    else:
        preset = [current.print_label] if current and current.name else []
        labels = list(dict.fromkeys([*preset, *checker.names.labels]))
        card = st.selectbox("Card (type to search)", labels, 0 if preset else None, accept_new_options=True) or ""
    if game.rarities:
        rarities = list(game.rarities)
        rarity = (current and current.rarity) or game.default_rarity or rarities[0]
        card = card and f"{card} - {st.selectbox('Rarity', rarities, rarities.index(rarity))}"
    if card and current and current.language:
        card += f" [{current.language}]"
    return card or None
