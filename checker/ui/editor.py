"""Settle doubts and correct lines in place."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

import checker as deckcheck
from checker import MAX_COUNT, Checker, CountDoubt, Deck, Doubt, Entry, Identity, Level, Line, Report, RuleId
from checker.output import listed, plural
from checker.ui import feedback, pictures, style

OFFERED = 4
Change = Callable[[], Deck]


@dataclass
class Editor:
    checker: Checker
    report: Report
    save: Callable[[Deck], None]
    undo: Callable[[], None] | None
    version: str  # a tap that was meant for an earlier state of the deck must not land on this one

    @property
    def deck(self) -> Deck:
        return self.report.deck

    def show_doubts(self, own: list[Doubt]) -> None:
        if self.deck.other_sheets and self._is_open(RuleId.SEVERAL_SHEETS):
            self._sheets()  # first, since the other doubts may be those of somebody else's list
            return
        # A judge may have accepted them as they are.
        questions = self.deck.questions if self._is_open(RuleId.UNREADABLE) else ()
        if own or questions:
            st.subheader("To settle", anchor=False)
        shapes = []
        for shape in deckcheck.count_doubts_in(self.report):
            with st.container(border=True):
                shapes += [shape] if self._shape(shape) else []
        for doubt in deckcheck.doubts_beside(self.report, shapes):
            with st.container(border=True):
                self._doubt(doubt)
        for at, line in enumerate(questions):
            with st.container(border=True):
                self._question(at, line)
        # Under the crops, so that the judge has passed each on the way here.
        if (guesses := sum(bool(doubt.guess) for doubt in own) + len(questions)) > 1:
            label = f"I have looked: accept all {guesses} guesses"
            self._button(label, "all", partial(deckcheck.accept_guesses, self.checker, self.report), primary=True)
        if self.deck.incomplete or (self.deck.reaches_edge and self.report.verdict == "review"):
            self._button("The picture shows the whole list", "whole", partial(deckcheck.confirm_whole, self.deck))

    def _is_open(self, rule: str) -> bool:
        return any(item.level is Level.REVIEW and item.rule == rule for item in self.report.findings)

    def _sheets(self) -> None:
        sheets = (self.deck, *self.deck.other_sheets)
        st.subheader("To settle", anchor=False)
        with st.container(border=True):
            style.box("review", f"The photo shows {len(sheets)} whole sheets. Which is this player's list?")
            for at, sheet in enumerate(sheets):
                start = ", ".join(f"{entry.count} {entry.title}" for entry in sheet.entries[:2])
                label = f"Only sheet {at + 1}: {sheet.player.name + ', ' if sheet.player.name else ''}{start}…"
                self._button(label, f"sheet-{at}", partial(deckcheck.choose_sheets, self.deck, [at]))
            self._button("They are one list", "sheets", partial(deckcheck.choose_sheets, self.deck, range(len(sheets))))

    def _shape(self, shape: CountDoubt) -> bool:
        """Whether the counts are asked about together. A judge who sees that they differ gets them one by one."""
        name, counts = f"shape-{shape.entries[0]}", shape.counts[:OFFERED]
        pictures.show_counts(self.deck, shape.entries)
        style.box(
            "review", f"These {len(shape.entries)} counts look alike. Are they {listed(map(str, counts[:2]), 'or')}?"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            for count in counts:
                change = partial(deckcheck.correct_counts, self.deck, shape.entries, count)
                self._button(f"All are {count}", f"{name}-{count}", change, primary=count == counts[0])
            return not st.toggle("One by one", key=self._key(name))

    def _doubt(self, doubt: Doubt) -> None:
        at, entry = doubt.entry, self.deck.entries[doubt.entry]
        pictures.show_crop(self.deck, entry.line)
        faults = (f"{item.remedy} {item.suggestion or ''}" for item in doubt.reasons if item.rule != RuleId.UNREADABLE)
        style.box(
            "review", " ".join(item.message for item in doubt.reasons), next(faults, None), label=f"Line {at + 1}"
        )

        def correct(count: int, card: str) -> Deck:
            return deckcheck.correct_entry(self.checker, self.deck, at, card, count)

        with st.container(horizontal=True):
            self._offers(list(doubt.offers[:OFFERED]), f"offer-{at}", correct, guessed=bool(doubt.guess))
            self._button("Strike out", f"strike-{at}", partial(deckcheck.remove_entry, self.deck, at))
        self._search(f"line {at + 1}", entry, correct)

    def _question(self, at: int, line: Line) -> None:
        pictures.show_crop(self.deck, line)
        style.box("review", f"“{line.written}” was not counted." if line.written else "This was not counted.")
        self._button("It is not a card", f"dismiss-{at}", partial(deckcheck.dismiss, self.deck, line), primary=True)
        self._search(
            f"writing {at + 1}",
            None,
            lambda count, card: deckcheck.add_entry(self.checker, self.deck, card, count, line=line),
        )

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
                found = deckcheck.search_cards(self.checker, text, entry)
                self._offers(found, f"found-{what}", change, guessed=False)
                if not found:
                    st.caption("No card fits.")

    def _offers(
        self, offers: list[tuple[int, str]], name: str, change: Callable[[int, str], Deck], guessed: bool
    ) -> None:
        for place, (count, card) in enumerate(offers):
            self._button(
                f"{count} × {card}", f"{name}-{count}-{card}", partial(change, count, card), guessed and not place
            )

    def show_lines(self, folded: bool = False) -> None:
        if not folded:
            st.subheader("Lines", anchor=False)
        title = f"All {plural(len(self.deck.entries), 'line')}"
        with st.expander(title) if folded else st.container():
            st.caption("Choose a line to correct it.")
            with st.container(gap=None):
                self._lines()
        with st.container(horizontal=True):
            if st.button("Add a line", key=self._key("add")):
                _edit(self, None, None)
            if self.undo:
                st.button("Undo", key=self._key("undo"), on_click=feedback.attempt, args=(self.undo,))

    def _lines(self) -> None:
        game, zone = self.checker.format.game, None
        for at, entry in enumerate(self.deck.entries):
            if entry.zone != zone and (zone := entry.zone):
                st.markdown(f"**{style.plain(game.zone_name(zone))}**")
            level = self.report.level_of(at)
            mark = f" {style.badge(level)}" if level else ""
            mark += " :gray-badge[corrected]" * entry.corrected
            label = f":gray[{at + 1}\\.] {style.plain(f'{entry.count} × {entry.title}')}{mark}"
            if st.button(label, key=self._key(f"line-{at}"), type="tertiary"):
                _edit(self, at, None)
        for at, line in enumerate(self.deck.struck):
            label = f"~~{style.plain(line.written.strip() or 'A line')}~~ :gray-badge[struck out]"
            if st.button(label, key=self._key(f"struck-{at}"), type="tertiary"):
                _edit(self, None, line)

    def _key(self, name: str) -> str:
        return f"{name}-{self.version}"

    def _button(self, label: str, name: str, change: Change, primary: bool = False) -> None:
        st.button(
            style.plain(label),
            key=self._key(name),
            type="primary" if primary else "secondary",
            on_click=feedback.attempt,
            args=(lambda: self.save(change()),),
        )


@st.dialog("Correct the list")
def _edit(editor: Editor, index: int | None, line: Line | None) -> None:
    """`index` is the entry to correct. With none, a card is added, for `line` if there is one."""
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
    game = checker.format.game
    if not checker.catalogue:
        card = st.text_input("Card", (current and current.name) or "").strip()
    else:
        own = [current.print_label] if current and current.name else []
        labels = list(dict.fromkeys([*own, *checker.names.labels]))
        card = st.selectbox("Card (type to search)", labels, 0 if own else None, accept_new_options=True) or ""
    if game.rarities:
        rarities = list(game.rarities)
        rarity = (current and current.rarity) or game.default_rarity or rarities[0]
        card = card and f"{card} - {st.selectbox('Rarity', rarities, rarities.index(rarity))}"
    if card and current and current.language:
        card += f" [{current.language}]"
    return card or None
