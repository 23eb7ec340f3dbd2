"""Decide which of the sorted lines are cards, by where each stands among the sure ones, and make entries of them."""

from collections.abc import Collection

from checker.matching.accounting import Ledger
from checker.matching.line_parsing import MAX_COUNT, Parsed
from checker.matching.placing import doubts, named, photographed, sections, side_board, unnamed
from checker.matching.placing.outline import Outline, is_surely_a_card
from checker.matching.sorting import Section
from checker.model import Entry


def entries_of(outline: Outline, ledger: Ledger, after_blanks: Collection[int]) -> list[Entry]:
    """The list's entries. Each other line goes to the ledger, as does what an entry leaves over.

    `after_blanks` are the blocks that a blank line begins.
    """
    items: list[Parsed] = []
    entries: list[Entry] = []
    is_at_the_top = True
    for at, (item, section) in enumerate(outline.placed):
        if item.line.evidence:
            kept = photographed.place(item, section, is_at_the_top, outline, ledger)
        elif (item.count or 0) < 0:
            kept = doubts.set_aside(item, ledger, why="It may take cards off the list.")
        else:
            item = sections.with_count_of_heading(item, section)
            kept = (named if outline.names.catalogue else unnamed).place(at, item, outline, ledger)
        if kept:
            ledger.parts_of(kept.line, kept.asides)
            items.append(kept)
            entries.append(_entry(kept, section, outline))
            is_at_the_top = is_at_the_top and not is_surely_a_card(entries[-1], outline.names)
    sections.ask_about_a_missing_heading(outline, entries, ledger)
    if any(zone.after_blank_line for zone in outline.game.zones.values()):
        return side_board.with_side_board(list(zip(items, entries, strict=True)), outline, after_blanks)
    return entries


def _entry(item: Parsed, section: Section, outline: Outline) -> Entry:
    count = 1 if item.count is None else item.count
    doubt = item.count_doubt or (None if 1 <= count <= MAX_COUNT else f"A count of {count:,} cannot be right.")
    return Entry(
        item.line,
        count if 0 <= count <= MAX_COUNT else 0,
        sections.with_rarity_of_heading(item, section, outline) if section.heading.rarity else item.card,
        sections.zone_of(item, section, outline),
        doubt,
        item.other_counts,
        count_shape=item.count_shape,
        count_box=item.count_box,
    )
