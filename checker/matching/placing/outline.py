"""The shape of a list: where its sure cards begin and end, and how it is written."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from card_db.names import name_key
from checker.matching.card_names import CardNames
from checker.matching.headings import heading
from checker.matching.line_parsing import Parsed
from checker.matching.numbering import USUAL_COUNT
from checker.matching.parts import Kind, holds
from checker.matching.sorting import Section
from checker.model import Entry, Sureness


class Outline:
    """`first` and `last` are the places in `items` of the outermost lines that are cards wherever they stand."""

    def __init__(self, sections: Sequence[Section], names: CardNames) -> None:
        self.sections, self.names, self.game = sections, names, names.game
        self.placed = [(item, section) for section in sections for item in section.cards]
        self.items = [item for item, _ in self.placed]
        with_counts = sum(item.count is not None for item in self.items)
        self.is_counted = with_counts > 0 and (self.game.counted or with_counts > len(self.items) / 2)
        anchors = [at for at, (item, section) in enumerate(self.placed) if self._is_an_anchor(item, section)]
        self.first, self.last = (anchors[0], anchors[-1]) if anchors else (0, len(self.items))
        self.card_blocks = {self.items[at].block for at in anchors} or {item.block for item in self.items}

    def _is_an_anchor(self, item: Parsed, section: Section) -> bool:
        card, has_a_count = item.card, item.count is not None or bool(section.heading.each)
        if not self.names.catalogue:
            is_under_a_heading = bool(section.heading.zone) and item is section.cards[0]
            return is_under_a_heading or (has_a_count and not self.is_a_sentence(item))
        if not item.line.evidence and (item.card.sureness is Sureness.LIKELY or self.may_be_the_player(item)):
            return False  # it is one word, which may be there by chance
        if item.is_known:
            return has_a_count or card.number_written or card.rarity_written or not self.is_counted
        return item.is_offered or (has_a_count and self.names.looks_like_a_card(item.text))

    def may_be_the_player(self, item: Parsed) -> bool:
        """Whether it reads as a name and an age, and is not written as the list's other lines are."""
        if item.may_be_row_number or item.count is None or not item.may_be_name_and_age:
            return False
        return self.counts_lead or (item is self.items[0] and item.count > USUAL_COUNT)

    @cached_property
    def counts_lead(self) -> bool:
        return sum(item.may_be_row_number for item in self.items) > len(self.items) / 2

    @cached_property
    def counts_may_be_points(self) -> bool:
        """Whether only some lines have a number, and each is the price of a rarity that its card may have."""
        costs, counted = self.names.rarity_points, [item for item in self.items if item.is_known and item.count]
        return (
            not (self.game.counted or self.is_counted)
            and all(item.count in costs.values() for item in counted)
            and all(item.count == costs.get(item.card.rarity or "") for item in counted if item.card.rarity_written)
        )

    @cached_property
    def names_without_rarity(self) -> set[str | None]:
        """The cards that neither their line nor a heading gives a rarity."""
        return {
            own.card.name for own, section in self.placed if not (section.heading.rarity or own.card.rarity_written)
        }

    def is_broken_down(self, at: int) -> bool:
        """Whether the next lines give prints of the same card, and add up to this line's count."""
        item, copies = self.items[at], 0
        for lines, own in enumerate(self.items[at + 1 : at + 1 + USUAL_COUNT], 1):
            if own.card.name != item.card.name or not own.card.number_written:
                break
            if (copies := copies + (own.count or 1)) == item.count:
                return lines > 1 or item.line.text.endswith(":")
        return False

    def is_inside(self, at: int) -> bool:
        return self.first <= at <= self.last

    def is_set_off(self, item: Parsed) -> bool:
        """Whether a blank line or other writing parts it from every sure card."""
        return item.block not in self.card_blocks

    def begins_a_block(self, at: int) -> bool:
        return not at or self.items[at - 1].block != self.items[at].block

    @cached_property
    def blocks(self) -> dict[int, list[Parsed]]:
        blocks: dict[int, list[Parsed]] = {}
        for item in self.items:
            blocks.setdefault(item.block, []).append(item)
        return blocks

    @cached_property
    def written_zones(self) -> set[str | None]:
        """The zones that a heading, a cell or a card's own line names."""
        in_cells = (heading(zone, self.names) for zone in {item.line.zone for item in self.items} if zone)
        headings = filter(None, (*in_cells, *(section.heading for section in self.sections)))
        return {found.zone for found in headings} | {item.zone for item in self.items}

    @cached_property
    def written_rarities(self) -> set[str | None]:
        """The rarities that headings name."""
        return {section.heading.rarity for section in self.sections}

    @cached_property
    def uncounted_in(self) -> Counter[int]:
        """How many lines of each block have no count."""
        return Counter(item.block for item in self.items if item.count is None)

    @cached_property
    def lines_without_count(self) -> int:
        return sum(item.count is None and item.is_known for item in self.items[self.first : self.last + 1])

    @cached_property
    def omits_ones(self) -> bool:
        """Whether this writer gives single cards no count."""
        return sum(item.count == 1 for item in self.items) < self.lines_without_count

    @cached_property
    def repeats_lines(self) -> bool:
        """Whether the list gives each copy a line of its own."""
        return len({item.text for item in self.items}) < 0.8 * len(self.items)

    @cached_property
    def lines_counted_in_words(self) -> int:
        return sum(item.is_counted_in_words for item in self.items)

    @cached_property
    def translated_lines(self) -> int:
        return sum(self.is_translated(item) for item in self.items)

    def is_translated(self, item: Parsed) -> bool:
        """Whether it gives its card by a name in another language."""
        index, key = self.names.catalogue.english_index, name_key(item.text)
        return item.card.is_exact and key not in index and key in self.names.catalogue.foreign_index

    @cached_property
    def _lines_by_name(self) -> Counter[str]:
        return Counter(name_key(item.card.name or "") for item in self.items)

    def is_named_again(self, item: Parsed) -> bool:
        return self._lines_by_name[name_key(item.card.name or "")] > 1

    @cached_property
    def _uses_capitals(self) -> bool:
        return sum(item.text[:1].isupper() for item in self.items) > len(self.items) / 2

    def is_a_sentence(self, item: Parsed) -> bool:
        """With no catalogue, only its shape tells a sentence from a name."""
        text = item.text
        is_lower = text.islower() or any(word.islower() and len(word) > 3 for word in text.split())
        is_prose = (is_lower and self._uses_capitals) or re.search(r"!$|:|[.!,] \w.* \w|^[^(\[]*[)\]]", text)
        return bool(is_prose or holds(self.names.vocabulary.scan(text), Kind.FACT)) and not self.is_named_again(item)


def is_surely_a_card(entry: Entry, names: CardNames) -> bool:
    """Whether the entry shows that there is a list at all."""
    line = entry.line
    if not names.catalogue:
        return entry.zone is not None or line.count is not None or line.text[:1].isdigit()
    if entry.card.recognised or names.looks_like_a_card(line.text):
        return True
    parts = () if line.evidence else names.vocabulary.scan(line.text)
    return any(part.is_a(Kind.NAME) and not part.is_a(Kind.EVERYDAY) for part in parts)
