"""A reading as a deck: its entries, its open questions, its struck-out lines and the rest."""

import re
from collections.abc import Sequence
from dataclasses import replace

from checker.errors import NoListFound
from checker.matching import numbering, totals
from checker.matching.accounting import Ledger
from checker.matching.card_names import CardNames
from checker.matching.parts import Kind, holds
from checker.matching.placing import entries_of
from checker.matching.placing.outline import Outline, is_surely_a_card
from checker.matching.placing.photographed import LONGER_THAN_CHANCE
from checker.matching.sorting import Section, Sorter
from checker.model import CUT_OFF, WHICH_SHEET, Deck, Entry, LeftOut, Line, Reading

LIST_LIKE_SHARE = 0.15
FEWEST_COUNTED, LIKELY_DIGIT = 4, -0.7  # lines, and a log probability
_NO_LIST = "If the picture shows cards, use the deck check. If it shows a list, take it again, or type it."


def build_deck(reading: Reading, names: CardNames) -> Deck:
    """The deck that a reading holds, matched by a game's `names`. Raises `NoListFound` if it holds none.

    Of several sheets in a picture, the first that holds a list is the list. Any other that does is a question.
    """
    decks, blank, refusal = [], [], None
    for sheet in (reading, *reading.other_sheets):
        try:
            deck = _deck_of(sheet, names)
        except NoListFound as error:
            deck, refusal = None, refusal or error
        if deck and (sheet is reading or _has_lines_of_a_list(deck)):
            decks.append(deck)
        elif sheet.outline:
            blank.append(replace(sheet.outline, text=LeftOut.OTHER_PAPER.value))
    if not decks:
        assert refusal
        raise refusal
    first, *others = decks
    left_out = (*dict.fromkeys([*reading.left_out, *first.left_out]), *blank)
    if others:
        first = replace(
            first, entries=tuple(replace(e, count_doubt=e.count_doubt or WHICH_SHEET) for e in first.entries)
        )
    return replace(first, pictures=reading.pictures, left_out=left_out, other_sheets=tuple(others))


def _has_lines_of_a_list(deck: Deck) -> bool:
    """Whether it is a list, and not just a card that lies beside one and shows its name."""
    named = [entry for entry in deck.entries if entry.card.recognised]
    return len(named) >= 3 or any(entry.card.name_sure and entry.count_sure for entry in named)


def _deck_of(reading: Reading, names: CardNames) -> Deck:
    ledger = Ledger(names)
    sorter = Sorter(reading, names, ledger)
    sections = totals.with_leading_totals(sorter, numbering.settle(sorter.cards, names))
    outline = Outline(sections, names)
    entries = entries_of(outline, ledger, sorter.after_blanks)
    totals.account_for_totals(sorter, sections, entries)
    totals.account_for_grades(outline.items, ledger)
    questions, harmless = ledger.settle(entries)
    is_something_else = _shows_something_else(entries, questions, names)
    has_a_list = any(_is_no_chance(entry, names) for entry in entries) or _has_counted_cards(entries)
    is_chance = is_something_else and not has_a_list
    if is_chance or not any(is_surely_a_card(entry, names) for entry in entries):
        typed = not any(line.evidence for line in reading.lines)
        hint = f"Write one card a line, as in “{names.game.example}”." if typed or not entries else _NO_LIST
        if typed and any(holds(names.vocabulary.scan(line.text), Kind.LINK) for line in reading.lines):
            hint = f"deckcheck opens no links, so paste the list itself. {hint}"
        raise NoListFound(" ".join(reading.advice) or hint)
    photographed = [entry.line.evidence for entry in entries if entry.line.evidence]
    missing = _missing_lines(sorter, sections, entries) if photographed and not questions else []
    if any(evidence.cut_off for evidence in photographed):
        missing.append(CUT_OFF)
    hidden = any(line.text in (LeftOut.PARTIAL_SHEET, LeftOut.COVER) for line in reading.left_out)
    return Deck(
        tuple(entries),
        tuple(questions),
        tuple(sorter.struck),
        (*sorter.other, *harmless),
        sorter.player,
        reading.pictures,
        tuple(dict.fromkeys([*reading.advice, *missing, *([_NO_LIST] if is_something_else else [])])),
        reading.incomplete or bool(missing),
        reading.reaches_edge or hidden or any(evidence.near_the_edge for evidence in photographed),
        (*reading.left_out, *sorter.specks),
        outline=reading.outline,
    )


def _is_no_chance(entry: Entry, names: CardNames) -> bool:
    """Any texture or small print gives a few lines near some short name."""
    card = entry.card
    is_long = entry.count_sure and card.recognised and len(entry.line.text) > LONGER_THAN_CHANCE
    is_a_card_face = holds(names.vocabulary.scan(entry.line.text), Kind.FACT)  # with its HP beside its name
    return ((card.name_sure and bool(card.cards)) or is_long) and not is_a_card_face


def _has_counted_cards(entries: Sequence[Entry]) -> bool:
    """Whether several lines each begin with a digit and are like a card's name, however badly the rest is written."""
    marks = [entry.line.evidence.marks for entry in entries if entry.card.recognised and entry.line.evidence]
    return sum(any(mark.is_digit(LIKELY_DIGIT) for mark in own[:1]) for own in marks) >= FEWEST_COUNTED


def _shows_something_else(entries: Sequence[Entry], questions: Sequence[Line], names: CardNames) -> bool:
    """Whether too few lines of a picture look like those of a list."""

    def is_list_like(entry: Entry) -> bool:
        card, line = entry.card, entry.line
        has_count = bool(re.match(r"\W*\d{1,2}(?!\d)|.*[x×]\s?\d", line.written)) or line.count is not None
        if not names.catalogue:
            return has_count or entry.zone is not None
        is_named = card.name_sure or (card.recognised and len(line.text) > LONGER_THAN_CHANCE)
        return is_named and (has_count or entry.count_sure or not names.game.counted or card.number_written)

    is_picture = all(entry.line.evidence for entry in entries)
    return is_picture and sum(map(is_list_like, entries)) < LIST_LIKE_SHARE * (len(entries) + len(questions))


def _missing_lines(sorter: Sorter, sections: Sequence[Section], entries: Sequence[Entry]) -> list[str]:
    """Advice, if a picture's own totals are higher than what was read."""
    by_headings = sum(section.heading.total or 0 for section in sections if not section.heading.is_a_type)
    stated = (
        max((total.heading.total or 0 for total in sorter.totals if not total.heading.zone), default=0) or by_headings
    )
    total = sum(entry.count for entry in entries)
    if stated > total:
        return [f"The list says that it has {stated} cards, and {total} were read. See whether a line is missing."]
    return []
