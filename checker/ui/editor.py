"""Settle doubts and correct lines in place."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

import checker as deckcheck
from checker import Checker, Deck, Finding, Level, Report
from checker.matching.counts import MAX_COUNT
from checker.model import Identity, Line
from checker.ui import pictures, style

OFFERED = 4
_ABOUT_A_LINE = {"unreadable", "unknown-card", "ambiguous-card", "name-number-mismatch"}
Change = Callable[[], Deck]


@dataclass
class Editor:
    checker: Checker
    history: list[Deck]

    @property
    def deck(self) -> Deck:
        return self.history[-1]

    def doubts(self, report: Report) -> dict[int, list[Finding]]:
        """The entries that a person has to settle, each with the reasons."""
        doubts: dict[int, list[Finding]] = {}
        for finding in report.findings:
            if finding.level is Level.REVIEW and finding.rule in _ABOUT_A_LINE and finding.entries:
                doubts.setdefault(finding.entries[0], []).append(finding)
        if not doubts:
            # A fault that rests on lines which were read for sure, but not beyond all doubt.
            resting = [at for item in report.findings if item.level is Level.REVIEW for at in item.entries]
            weak = Finding("unreadable", Level.REVIEW, "Confirm this line.")
            doubts = {at: [weak] for at in resting if (e := report.entries[at]).other_counts or not e.card.firm}
        return dict(sorted(doubts.items()))

    @staticmethod
    def shows(finding: Finding, doubts: dict[int, list[Finding]]) -> bool:
        """Whether the finding appears beside its line, and so need not appear above."""
        return finding.rule == "unreadable" or any(finding in reasons for reasons in doubts.values())

    def show_doubts(self, report: Report, doubts: dict[int, list[Finding]]) -> None:
        if doubts or self.deck.questions:
            st.subheader("To settle")
        for at, reasons in doubts.items():
            with st.container(border=True):
                self._doubt(at, reasons)
        for at, line in enumerate(self.deck.questions):
            with st.container(border=True):
                pictures.show_crop(self.deck, line)
                style.box("review", f"“{line.written}” was not counted." if line.written else "This was not counted.")
                with st.container(horizontal=True):
                    self._button("It is not a card", f"dismiss-{at}", partial(deckcheck.dismiss, self.deck, line))
                    self._open_button("It is a card…", f"question-{at}", line=line)
        in_doubt = self.deck.incomplete or (self.deck.reaches_edge and report.verdict == "review")
        if in_doubt:
            self._button("The picture shows the whole list", "whole", partial(deckcheck.confirm_whole, self.deck))

    def _doubt(self, at: int, reasons: list[Finding]) -> None:
        entry = self.deck.entries[at]
        correct = partial(deckcheck.correct_entry, self.checker, self.deck, at)
        pictures.show_crop(self.deck, entry.line)
        advice = next((f"{item.remedy} {item.suggestion or ''}" for item in reasons if item.rule != "unreadable"), None)
        style.box("review", " ".join(item.message for item in reasons), advice, label=f"Line {at + 1}")
        offers = [(entry.count, card) for finding in reasons for card in finding.candidates]
        if all(finding.rule == "unreadable" for finding in reasons) and entry.name:
            others = [
                (count, entry.card.label) for count in entry.other_counts[:2] if not entry.count_sure or entry.sure
            ]
            offers = [(entry.count, entry.card.label), *others, *offers]
        with st.container(horizontal=True):
            for place, (count, card) in enumerate(list(dict.fromkeys(offers))[:OFFERED] if entry.count else []):
                self._button(
                    f"{count} × {card}", f"offer-{at}-{place}", partial(correct, card, count), primary=not place
                )
            self._open_button("Something else…", f"else-{at}", index=at)

    def show_lines(self, report: Report) -> None:
        st.subheader("Lines")
        st.caption("Choose a line to correct it.")
        game, zone = self.checker.format.game, None
        with st.container(gap=None):
            for at, entry in enumerate(self.deck.entries):
                if entry.zone != zone and (zone := entry.zone):
                    st.markdown(f"**{style.plain(game.zone_name(zone))}**")
                level = report.level_of(at)
                mark = {Level.ILLEGAL: " :red-badge[illegal]", Level.REVIEW: " :orange-badge[review]", None: ""}[level]
                mark += " :gray-badge[corrected]" * entry.corrected
                label = f":gray[{at + 1}\\.] {style.plain(f'{entry.count} × {entry.title}')}{mark}"
                if st.button(label, key=self._key(f"line-{at}"), type="tertiary"):
                    _edit(self, at, None)
            for at, line in enumerate(self.deck.struck):
                label = f"~~{style.plain(line.written.strip() or 'A line')}~~ :gray-badge[struck out]"
                if st.button(label, key=self._key(f"struck-{at}"), type="tertiary"):
                    _edit(self, None, line)
        with st.container(horizontal=True):
            self._open_button("Add a line", "add")
            if len(self.history) > 1:
                st.button("Undo", on_click=self._undo)

    def _undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()

    def _key(self, name: str) -> str:
        """A tap that was meant for an earlier state of the deck must not land on this one."""
        return f"{name}-{id(self.deck)}"

    def _button(self, label: str, name: str, change: Change, primary: bool = False) -> None:
        st.button(
            style.plain(label),
            key=self._key(name),
            type="primary" if primary else "secondary",
            on_click=lambda: self.history.append(change()),
        )

    def _open_button(self, label: str, name: str, index: int | None = None, line: Line | None = None) -> None:
        if st.button(label, key=self._key(name)):
            _edit(self, index, line)


@st.dialog("Correct the list")
def _edit(editor: Editor, index: int | None, line: Line | None) -> None:
    """`index` is the entry to correct. With none, a card is added, for `line` if there is one."""
    checker, deck, game = editor.checker, editor.deck, editor.checker.format.game
    entry = None if index is None else deck.entries[index]
    if shown := entry.line if entry else line:
        pictures.show_crop(deck, shown)
        style.box("note", shown.written, label="Read as" if shown.evidence else "Written")
    count = st.number_input("Count", 1, MAX_COUNT, max(entry.count, 1) if entry else 1)
    card = choose_card(checker, entry.card if entry else None)
    zone = entry.zone if entry else None
    if game.zones and game.headings_decide:
        zones = list(game.zones)
        zone = st.selectbox("Part of the deck", zones, zones.index(zone) if zone else None, format_func=game.zone_name)
    with st.container(horizontal=True):
        save = st.button("Save", type="primary", disabled=not card)
        remove = index is not None and st.button("Strike out")
    if remove and index is not None:
        editor.history.append(deckcheck.remove_entry(deck, index))
    elif save and card and index is not None:
        editor.history.append(deckcheck.correct_entry(checker, deck, index, card, count, zone))
    elif save and card:
        editor.history.append(deckcheck.add_entry(checker, deck, card, count, zone, line))
    if save or remove:
        st.rerun()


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
