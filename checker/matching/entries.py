"""Decide which of the sorted lines are cards, and give each its count, its zone and its rarity."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from card_db.names import name_key
from checker.matching import non_cards
from checker.matching.accounting import Aside, Ledger, Place
from checker.matching.card_names import CardNames
from checker.matching.headings import MAIN, heading
from checker.matching.line_parsing import MAX_COUNT, Parsed
from checker.matching.parts import LARGEST_COUNT, Kind, Part, holds
from checker.matching.sorting import Section
from checker.model import NO_CARD, Entry, Identity, Level, Remark, RuleId, Sureness

LARGEST_DECK = 60
LONGER_THAN_CHANCE = 7  # letters
NEAR_A_NAME = 75  # a fuzz ratio
SENTENCE = 4  # words
WORDED_HABIT = 3  # lines; with no catalogue, "Seven Sisters" may be a name until others are counted in words too
NO_COUNT = "It has no count."
_MAY_BE_A_CARD = "It may be a card."
_SECOND_COUNT = re.compile(r"\s\d{1,2}[x×]?\s+[^\W\d]{3}")


class Placer:
    """Knows where the list's sure cards begin and end, and reads each other line by its place among them."""

    def __init__(self, sections: Sequence[Section], names: CardNames, ledger: Ledger) -> None:
        self.sections, self.names, self.game, self.ledger = sections, names, names.game, ledger
        self.placed = [(item, section) for section in sections for item in section.cards]
        self.items = [item for item, _ in self.placed]
        with_counts = sum(item.count is not None for item in self.items)
        self.counted = with_counts > 0 and (self.game.counted or with_counts > len(self.items) / 2)
        anchors = [at for at, (item, section) in enumerate(self.placed) if self.is_an_anchor(item, section)]
        self.first, self.last = (anchors[0], anchors[-1]) if anchors else (0, len(self.items))
        self.card_blocks = {self.items[at].block for at in anchors} or {item.block for item in self.items}
        inside = self.items[self.first : self.last + 1]
        uncounted = sum(item.count is None and self.is_known(item) for item in inside)
        self.omits_ones = uncounted > 0 and sum(item.count == 1 for item in inside) < uncounted

    def entries(self) -> list[Entry]:
        entries: list[Entry] = []
        for at, (item, section) in enumerate(self.placed):
            if item.line.evidence:
                kept = self.photographed(item, section, not any(map(self.is_surely_a_card, entries)))
            else:
                kept = self.typed(at, item, section)
            if kept:
                self.ledger.parts_of(kept.line, kept.asides)
                entries.append(self.entry(kept, section))
        return entries

    def is_known(self, item: Parsed) -> bool:
        return item.card.name_sure and bool(item.card.cards)

    def is_an_anchor(self, item: Parsed, section: Section) -> bool:
        """Whether the line is a card wherever it stands."""
        card, has_a_count = item.card, item.count is not None or bool(section.heading.each)
        if not self.names.catalogue:
            return (has_a_count and not self.is_a_sentence(item)) or (
                bool(section.heading.zone) and item is section.cards[0]
            )
        if self.is_known(item):
            return has_a_count or card.number_written or card.rarity_written or not self.counted
        return item.is_offered or (has_a_count and self.names.looks_like_a_card(item.text))

    def is_surely_a_card(self, entry: Entry) -> bool:
        if not self.names.catalogue:
            return entry.zone is not None or entry.line.count is not None or entry.line.text[:1].isdigit()
        parts = self.names.vocabulary.scan(entry.line.text)
        is_named = any(part.is_a(Kind.NAME) and not part.is_a(Kind.EVERYDAY) for part in parts)
        return (
            self.names.looks_like_a_card(entry.line.text)
            or entry.card.recognised
            or (is_named and not entry.line.evidence)
        )

    def parts(self, item: Parsed) -> tuple[Part, ...]:
        return self.names.vocabulary.scan(item.text)

    def typed(self, at: int, item: Parsed, section: Section) -> Parsed | None:
        """The item with any doubt about its count, or None if it went to the ledger."""
        if item.count is None and section.heading.each:
            is_parted = item.block != section.cards[0].block or any(own.count for own in section.cards)
            doubt = "It may not belong under that heading." if is_parted else None
            item = replace(item, count=section.heading.each, count_doubt=item.count_doubt or doubt)
        if (item.count or 0) > LARGEST_COUNT and not item.card.recognised and not self.first <= at <= self.last:
            return self.set_aside(item, Place.TITLE)  # a year or a house number
        if item.count is not None and not 1 <= item.count <= MAX_COUNT:
            return replace(item, count_doubt=item.count_doubt or f"A count of {item.count:,} cannot be right.")
        if not self.names.catalogue:
            return self.with_no_catalogue(at, item, section)
        if not self.is_known(item):
            return self.unknown(at, item)
        if item.count is None and self.counted:
            return self.uncounted(at, item, section)
        if item.count is None and self.game.counted and not self.game.headings_decide and not self.repeats_lines():
            return replace(item, count_doubt=item.count_doubt or NO_COUNT)
        is_bare = item.count is None and not item.card.rarity_written
        if is_bare and self.is_alone_at_an_end(at, item) and self.is_named_again(item):
            return self.set_aside(item, why="It may be a title, or one more card.")
        return item

    def is_named_again(self, item: Parsed) -> bool:
        return sum(own.card.name == item.card.name for own in self.items) > 1

    def is_alone_at_an_end(self, at: int, item: Parsed) -> bool:
        return at in (0, len(self.items) - 1) and sum(own.block == item.block for own in self.items) == 1 < len(
            self.items
        )

    def set_aside(self, item: Parsed, place: Place = Place.ALONE, why: str | None = None) -> Parsed | None:
        self.ledger.line(item.line, place, why)
        self.ledger.parts_of(item.line, [Aside(cell.text, place, cell.label) for cell in item.line.spare if not why])
        return None

    def unknown(self, at: int, item: Parsed) -> Parsed | None:
        """A line that matched no card. Its number is no sure count."""
        card, parts = item.card, self.names.vocabulary.scan(item.line.text)
        is_inside, is_set_off = self.first < at < self.last, item.block not in self.card_blocks
        is_named = card.recognised or any(remark.rule == RuleId.NAME_NUMBER_MISMATCH for remark in card.remarks)
        if card.rarity_written or self.names.looks_like_a_card(item.text) or is_named or item.is_offered:
            is_sure = is_named and item.count is not None and item.count <= LARGEST_DECK
            return item if is_sure else replace(item, count_doubt=item.count_doubt or NO_CARD)
        is_short = _is_short(card)
        is_near = self.names.speller.best_ratio(item.text) >= NEAR_A_NAME
        is_long = len(parts) >= SENTENCE and not is_near and not holds(parts[:1], Kind.NAME)
        is_prose = non_cards.is_chat(parts) or (not is_inside and (non_cards.is_title(parts) or is_long))
        place = Place.TITLE if at < self.first else Place.ALONE
        if item.count is not None:
            is_in_line = not is_set_off and (item.may_be_row_number or not is_prose)
            if is_inside or is_short or is_near or item.line.count is not None or is_in_line:
                return replace(item, count_doubt=item.count_doubt or NO_CARD)
            return self.set_aside(item, place)
        begins_a_block = not at or self.items[at - 1].block != item.block
        if is_prose or item.line.text.rstrip().endswith(":"):
            return self.set_aside(item, place)
        if not self.counted:
            is_a_stranger = is_set_off and not is_near
            return (
                self.set_aside(item, place) if is_a_stranger else replace(item, count_doubt=item.count_doubt or NO_CARD)
            )
        if is_inside:
            is_harmless = begins_a_block and not (is_near or is_short or self.omits_ones or item.line.fields)
        else:
            is_harmless = is_set_off or (at < self.first and not ((is_near or is_short) and self.omits_ones))
        return self.set_aside(item, place, None if is_harmless else _MAY_BE_A_CARD)

    def uncounted(self, at: int, item: Parsed, section: Section) -> Parsed | None:
        """A card with no count among counted ones. That is one copy, but outside the list it may be a title."""
        card, is_inside = item.card, self.first <= at <= self.last
        if item.count_doubt:
            return replace(item, card=_unconfirmed(card))
        if item.line.text.rstrip().endswith(":"):
            return self.set_aside(item, Place.TITLE)
        if (item.line.fields and not self.omits_ones) or (
            item.line.fields and sum(own.count is None for own in self.items) < 2
        ):
            return self.set_aside(item, why=NO_COUNT)
        if card.sureness is Sureness.LIKELY:
            return self.set_aside(item, why=_MAY_BE_A_CARD)
        if at < self.first and item.block not in self.card_blocks and not section.heading.zone:
            return self.set_aside(item, Place.TITLE)
        is_placed = section.heading.zone not in (None, MAIN) and item.block == section.cards[0].block
        follows_the_habit = self.omits_ones and item.block in self.card_blocks and at > self.last
        if not is_inside and (self.is_named_again(item) or not (is_placed or follows_the_habit)):
            return self.set_aside(item, why="It may be a card with no count, a title or the player's name.")
        if self.game.counted and not self.is_among_uncounted(section):
            item = replace(item, card=_with_one_assumed(item))
        return item if is_inside or self.is_among_uncounted(section) else _weak(item)

    def is_among_uncounted(self, section: Section) -> bool:
        """Whether it is a part of the deck in which nobody writes counts, such as the starbase."""
        return (
            self.game.headings_decide
            and bool(section.heading.zone)
            and all(own.count in (None, 1) for own in section.cards)
        )

    def repeats_lines(self) -> bool:
        """Whether the list gives each copy a line of its own."""
        return len({item.text for item in self.items}) < 0.8 * len(self.items)

    def is_a_sentence(self, item: Parsed) -> bool:
        """With no catalogue, only its shape tells a sentence from a name."""
        if sum(name_key(own.text) == name_key(item.text) for own in self.items) > 1:
            return False
        words = [word for word in item.text.split() if len(word) > 3]
        capitals = sum(own.text[:1].isupper() for own in self.items) > len(self.items) / 2
        is_lower = (capitals and any(word.islower() for word in words)) or (capitals and item.text.islower())
        return bool(is_lower or re.search(r"[!:]$|[.!,] \w.* \w", item.text) or holds(self.parts(item), Kind.FACT))

    def with_no_catalogue(self, at: int, item: Parsed, section: Section) -> Parsed | None:
        """Any words may be a name here, so the line's place and its shape are all that there is to go by."""
        parts, is_last = self.parts(item), at == len(self.items) - 1
        is_headed = bool(section.heading.zone or item.line.zone)
        block = [own for own in section.cards if own.block == item.block]
        is_a_footer = (
            is_headed and block[0] is not section.cards[0] and block[0].count is None and block[-1] is self.items[-1]
        )
        if item.count is not None:
            others = [own.count or 1 for own in section.cards if own is not item]
            most = max(others) if len(others) >= WORDED_HABIT else MAX_COUNT
            if self.is_a_sentence(item) or (is_a_footer and self.counted) or (is_last and item.count > 2 * most):
                return replace(item, count_doubt=item.count_doubt or "It may not be a card's line.")
            if _SECOND_COUNT.search(item.text):
                return replace(item, count_doubt=item.count_doubt or "It may be two lines run together.")
            worded = [own for own in self.items if own.count and not re.search(r"\d", own.line.written)]
            if item in worded and len(worded) < WORDED_HABIT:
                return replace(item, count_doubt="Its first word may be part of the name.", other_counts=(1,))
            return item
        is_first = is_headed and item is section.cards[0] and not item.text.endswith(":")
        is_chat = holds(parts, Kind.GREETING) or (non_cards.is_chat(parts) and self.is_a_sentence(item))
        if not is_first and (is_chat or item.line.text.rstrip().endswith(":")):
            return self.set_aside(item)
        if at < self.first and not is_headed and (self.counted or len(self.sections) > 1 or non_cards.is_title(parts)):
            return self.set_aside(item, Place.TITLE, None if self.has_every_zone() else _MAY_BE_A_CARD)
        if is_a_footer and self.counted and all(own.count is None for own in block):
            after_a_greeting = item.block > self.items[self.last].block + 1
            return self.set_aside(item, why=None if after_a_greeting else _MAY_BE_A_CARD)
        if self.is_a_sentence(item):
            return replace(item, count_doubt=item.count_doubt or "It may not be a card's line.")
        if self.game.counted and any(own.count not in (None, 1) for own in section.cards):
            # A heading that we do not know is mostly one word or holds a type, and begins its block.
            is_inside = at < self.last or (sum(own.count is None for own in block) > 1 and not holds(parts, Kind.TITLE))
            is_like_a_card = " " in item.text and not holds(parts, Kind.ZONE, Kind.GROUP, Kind.CARDS) and is_inside
            is_sure = is_like_a_card and (item is not block[0] or self.omits_a_few())
            return (
                _weak(replace(item, card=_with_one_assumed(item))) if is_sure else replace(item, count_doubt=NO_COUNT)
            )
        return _weak(item) if is_last else item

    def has_every_zone(self) -> bool:
        """Whether each part that a deck must have is under a heading."""
        written = {self.zone_of(item, section) for item, section in self.placed}
        return all(key in written for key, zone in self.game.zones.items() if not zone.spare)

    def omits_a_few(self) -> bool:
        counted = [section for section in self.sections if any(own.count not in (None, 1) for own in section.cards)]
        return sum(own.count is None for section in counted for own in section.cards) >= WORDED_HABIT

    def photographed(self, item: Parsed, section: Section, at_top: bool) -> Parsed | None:
        """The item with any doubt about its count, or None if it is no card. `at_top`: no card came yet."""
        card, parts = item.card, self.names.vocabulary.scan(item.line.text)
        if item.count is None and not (
            card.number_written or card.rarity_written or self.names.looks_like_a_card(item.line.text)
        ):
            if self.is_a_photographed_title(item, section, at_top):
                self.ledger.line(item.line, Place.TITLE if at_top else Place.ALONE)
                return None
            is_near_a_short_name = not card.name_sure and len(card.name or "") <= LONGER_THAN_CHANCE
            if not card.recognised or (self.counted and not item.count_doubt and (at_top or is_near_a_short_name)):
                self.ledger.unread(item.line)
                return None
        if item.count_doubt:
            return item
        if item.count is None:
            doubt = NO_COUNT if self.game.counted else None if card.name_sure or card.rarity_written else NO_CARD
        elif not 1 <= item.count <= MAX_COUNT:
            doubt = f"A count of {item.count:,} cannot be right."
        elif card.name_sure:
            doubt = None
        elif item.count > LARGEST_DECK:
            doubt = "That number may not be a count."
        elif _SECOND_COUNT.search(item.text):
            doubt = "It may be two lines run together."
        elif at_top and non_cards.is_title(parts):
            doubt = "It may be a title."
        else:
            doubt = None if card.recognised or _is_short(card) or self.names.looks_like_a_card(item.text) else NO_CARD
        return replace(item, count_doubt=doubt)

    def is_a_photographed_title(self, item: Parsed, section: Section, at_top: bool) -> bool:
        parts = self.names.vocabulary.scan(item.line.text)
        is_chat = non_cards.is_chat(parts) and not re.search(r"\d", item.line.text)
        if self.is_known(item):  # a deck is often named after a card in it
            is_above = (
                section is self.sections[0]
                and len(self.sections) > 1
                and all(own.count is None for own in section.cards)
            )
            return is_above and self.counted and not self.game.headings_decide
        if not self.names.catalogue and section.line:
            return is_chat and item is not section.cards[0]
        return not item.count_doubt and (is_chat or (at_top and non_cards.is_title(parts)))

    def entry(self, item: Parsed, section: Section) -> Entry:
        count = 1 if item.count is None else item.count
        return Entry(
            item.line,
            count if 0 <= count <= MAX_COUNT else 0,
            self.under_its_rarity(item, section) if section.heading.rarity else item.card,
            self.zone_of(item, section),
            item.count_doubt,
            item.other_counts,
            count_shape=item.count_shape,
            count_box=item.count_box,
        )

    def under_its_rarity(self, item: Parsed, section: Section) -> Identity:
        """The card with its heading's rarity. No fault rests on that where it is unclear how far the heading holds."""
        if item.card.rarity_written:
            return item.card
        card = self.names.offered_with_rarity(item.card, section.heading.rarity)
        is_open = section is self.sections[-1] and Counter(bool(own.heading.rarity) for own in self.sections)[True] == 1
        is_clear = section.heading.total == len(section.cards) or not (is_open or item.block != section.cards[0].block)
        is_last = section is self.sections[-1] and not is_open and section.heading.total is None
        is_doubted = not is_clear or (
            is_last and not any(own.heading.rarity == self.game.default_rarity for own in self.sections)
        )
        return _unconfirmed(card) if is_doubted and card.rarity != self.game.default_rarity else card

    def zone_of(self, item: Parsed, section: Section) -> str | None:
        by_type = self.game.zone_of(item.card.cards) if item.card.name_sure else None
        if by_type and not self.game.headings_decide:
            return by_type
        own = heading(item.line.zone, self.names) if item.line.zone else section.heading
        zones = [own.zone if own else None, item.zone]
        written = (
            self.game.spare_zone if self.game.spare_zone in zones and self.game.spare_zone else zones[0] or zones[1]
        )
        if written == MAIN:
            written = item.zone or by_type or self.main_zone()
        return written or by_type

    def main_zone(self) -> str | None:
        """The zone that a heading "Deck" means, if the list sets the other zones apart."""
        own = (heading(zone, self.names) for zone in {item.line.zone for item in self.items} if zone)
        written = {found.zone for found in (*own, *(section.heading for section in self.sections)) if found}
        written |= {item.zone for item in self.items}
        main = next((key for key, zone in self.game.zones.items() if zone.main), None)
        needed = {key for key, zone in self.game.zones.items() if zone.kinds and not zone.main and not zone.spare}
        return main if needed <= written else None


def _is_short(card: Identity) -> bool:
    return any(remark.rule == RuleId.AMBIGUOUS_CARD for remark in card.remarks)


def _unconfirmed(card: Identity) -> Identity:
    return replace(card, sureness=card.sureness.unconfirmed)


def _weak(item: Parsed) -> Parsed:
    """The item as one that passes, but that no fault may rest on."""
    return replace(item, card=_unconfirmed(item.card), other_counts=(*item.other_counts, 0))


def _with_one_assumed(item: Parsed) -> Identity:
    note = Remark(RuleId.ASSUMED_COUNT, Level.NOTE, "A line with no count was counted as 1.")
    return replace(item.card, remarks=(*item.card.remarks, note))
