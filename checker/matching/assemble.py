"""Sort a Reading's lines into entries, open questions, struck-out lines and the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from checker.errors import NoListFound
from checker.matching import line_parsing, non_cards
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed
from checker.matching.non_cards import Heading
from checker.model import CUT_OFF, WHICH_SHEET, Deck, Entry, LeftOut, Line, Player, Reading

LARGEST_DECK = 60
LIST_LIKE_SHARE, LONGER_THAN_CHANCE = 0.15, 7
_NO_LIST = "If the picture shows cards, use the deck check. If it shows a list, take it again, or type it."
_SECOND_COUNT = re.compile(r"\s\d{1,2}[x×]?\s+[^\W\d]{3}")


@dataclass
class _Section:
    """The lines under one heading."""

    heading: Heading | None = None
    cards: list[Parsed] = field(default_factory=list)


def build_deck(reading: Reading, names: CardNames) -> Deck:
    """The deck that a reading holds, matched by a game's `names`. Raises `NoListFound` if it holds none.

    Of several sheets in a picture, the first that holds a list is the list. Any other that does is a question.
    """
    decks, blank, refusal = [], [], None
    for sheet in (reading, *reading.other_sheets):
        try:
            deck = _Assembly(sheet, names).deck()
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


def _may_be_other_words(item: Parsed, at_top: bool) -> bool:
    """Whether a photographed line with no count may be the title, or just a word that is near a short name."""
    is_near_a_short_name = not item.card.name_sure and len(item.card.name or "") <= LONGER_THAN_CHANCE
    return bool(item.line.evidence) and not item.count_doubt and (at_top or is_near_a_short_name)


class _Assembly:
    def __init__(self, reading: Reading, names: CardNames) -> None:
        self.reading, self.names, self.game = reading, names, names.game
        self.player: Player = reading.player
        self.sections = [_Section()]
        self.other: list[Line] = []
        self.questions: list[Line] = []
        self.struck: list[Line] = []
        self.specks: list[Line] = []
        self.stated_total = 0

    def deck(self) -> Deck:
        for (_, is_typed), own in groupby(self.reading.lines, lambda line: (line.picture, line.evidence is None)):
            if is_typed:
                self.sort_typed(own)
            else:
                self.sort_photographed(list(own))
        self.take_headings_with_leading_totals()
        entries = self.entries()
        if not any(map(self.is_surely_a_card, entries)) or self.is_chance(entries):
            typed = not any(line.evidence for line in self.reading.lines)
            hint = f"Write one card a line, as in “{self.game.example}”." if typed or not entries else _NO_LIST
            raise NoListFound(" ".join(self.reading.advice) or hint)
        photographed = [entry.line.evidence for entry in entries if entry.line.evidence]
        missing = self.missing_lines(entries)
        if any(evidence.cut_off for evidence in photographed):
            missing.append(CUT_OFF)
        advice = [*self.reading.advice, *missing]
        if self.shows_something_else(entries):
            advice.append(_NO_LIST)
        hidden = any(line.text in (LeftOut.PARTIAL_SHEET, LeftOut.COVER) for line in self.reading.left_out)
        return Deck(
            tuple(entries),
            tuple(self.questions),
            tuple(self.struck),
            tuple(self.other),
            self.player,
            self.reading.pictures,
            tuple(dict.fromkeys(advice)),
            self.reading.incomplete or bool(missing),
            self.reading.reaches_edge or hidden or any(evidence.near_the_edge for evidence in photographed),
            (*self.reading.left_out, *self.specks),
            outline=self.reading.outline,
        )

    def sort_typed(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.struck:
                self.struck.append(line)
            elif line.player:
                self.take_details(self.player.over(line.player), line)
            elif line.written.strip():
                for part in line_parsing.one_card_each(line):
                    if not self.take_non_card(part):
                        self.take_card(line_parsing.parse(part, self.names))

    def sort_photographed(self, lines: list[Line]) -> None:
        from checker.matching.photos.lines import is_a_speck, read_lines  # typed lists do without numpy

        for item in read_lines(lines, self.names):
            if item.line.struck:
                self.struck.append(item.line)
            elif is_a_speck(item):
                self.specks.append(replace(item.line, text=LeftOut.SPECK.value, evidence=None))
            elif not self.take_non_card(item.line):
                self.take_card(item)

    def take_card(self, item: Parsed) -> None:
        if not self.is_known(item) and item.count is None:
            player = non_cards.with_details(self.player, item.line.text, bare_labels=True)
            if player is not None and self.is_above_the_cards():
                self.take_details(player, item.line)
                return
        self.sections[-1].cards.append(item)

    def take_non_card(self, line: Line) -> bool:
        """File the line if it is a heading, a label or page furniture, and say whether it was."""
        text = line.text.strip()
        if line.count is not None:
            total = non_cards.heading(text, self.game)
            if not total or total.zone:
                return False
        elif self.names.catalogue.english_index and self.is_a_name(text):
            return False
        elif heading := non_cards.heading(text, self.game):
            if heading.zone:
                self.sections.append(_Section(heading))
            else:
                self.stated_total = heading.total or self.stated_total
        elif self.take_cards_beside_heading(line):
            return True
        elif (player := non_cards.with_details(self.player, text)) is not None:
            self.take_details(player, line)
            return True
        elif not (non_cards.is_furniture(text) or non_cards.is_date(text)) or (line.evidence and not text):
            return False
        self.other.append(line)
        return True

    def take_details(self, player: Player, line: Line) -> None:
        self.player = player
        self.other.append(replace(line, text=non_cards.without_birth_date(line.text)))

    def is_a_name(self, text: str) -> bool:
        return text in self.names.catalogue.records and not non_cards.zone_called(text, self.game)

    def take_cards_beside_heading(self, line: Line) -> bool:
        """File a line such as `Outer regions: Amber Reach, Far Drift`, and say whether it was one."""
        label, colon, rest = line.text.partition(":")
        zone = non_cards.zone_called(label, self.game) if colon and rest.strip() else None
        if zone in (None, non_cards.MAIN) or line.evidence or (rest.strip()[0] in "(0123456789" and len(rest) < 12):
            return False
        parts = [rest] if self.names.catalogue.lookup(rest) else re.split("[,;]", rest)
        cards = [line_parsing.parse(replace(line, text=part.strip()), self.names) for part in parts if part.strip()]
        if not self.game.headings_decide and not all(card.count for card in cards):
            return False  # "Trainer: Ash" gives the player's name
        self.sections.append(_Section(Heading(zone), cards))
        return True

    def take_headings_with_leading_totals(self) -> None:
        """`12 Pokémon` is a heading if the lines under it add up to 12. If not, it may be 12 unnamed cards."""
        sections = []
        for section in self.sections:
            later: list[_Section] = []
            for at in reversed(range(len(section.cards))):
                item, below = section.cards[at], section.cards[at + 1 :]
                zone = non_cards.zone_called(item.text, self.game) if item.count and not self.is_known(item) else None
                if zone and item.count == sum(card.count or 1 for card in below):
                    later.insert(0, _Section(Heading(zone, item.count), below))
                    self.other.append(item.line)
                    del section.cards[at:]
                elif zone and below:
                    section.cards[at] = replace(item, count_doubt="It may be a heading.")
            sections += [section, *later]
        self.sections = sections

    def entries(self) -> list[Entry]:
        cards = [item for section in self.sections for item in section.cards]
        cards = line_parsing.settle(cards, self.names)
        settled = iter(cards)
        for section in self.sections:
            section.cards = [next(settled) for _ in section.cards]
        with_counts = sum(item.count is not None for item in cards)
        counted = with_counts > 0 and (self.game.counted or with_counts > len(cards) / 2)
        entries: list[Entry] = []
        for section in self.sections:
            for item in section.cards:
                at_top = not any(map(self.is_surely_a_card, entries))
                if item.count is None and self.is_not_a_card(item, section, at_top, counted):
                    continue
                zone = self.zone_of(item, section)
                entries.append(self.entry(item, zone, self.count_doubt(item, section, counted, at_top)))
        return entries

    def is_not_a_card(self, item: Parsed, section: _Section, at_top: bool, counted: bool) -> bool:
        """File a line with no count as a title or an open question if it is one, and say whether it was."""
        text, card = item.line.text, item.card
        if card.number_written or card.rarity_written or self.names.looks_like_a_card(text):
            return False
        above_headings = section is self.sections[0] and len(self.sections) > 1 and not section.heading
        is_title_block = above_headings and all(other.count is None for other in section.cards)
        if self.is_known(item):
            # A deck is often named after a card in it.
            is_title = is_title_block and counted and not self.game.headings_decide
        elif not self.names.catalogue and section.heading:
            is_title = non_cards.is_chat(text)
        elif item.count_doubt:
            is_title = False
        else:
            in_title = at_top and section.heading is None and (counted or is_title_block or non_cards.is_title(text))
            is_title = (
                (in_title and not item.line.evidence)
                or non_cards.is_chat(text)
                or (at_top and non_cards.is_title(text))
            )
        if is_title:
            self.other.append(item.line)
        elif ((counted or item.line.evidence) and not card.recognised) or (
            counted and _may_be_other_words(item, at_top)
        ):
            self.questions.append(item.line)
        else:
            return False
        return True

    def count_doubt(self, item: Parsed, section: _Section, counted: bool, at_top: bool) -> str | None:
        """Why the line's count is not sure. `counted`: this list gives counts. `at_top`: no card came yet."""
        if item.count_doubt:
            return item.count_doubt
        if item.count is None:
            beside_counts = any(other.count not in (None, 1) for other in section.cards)
            if self.game.counted and (
                beside_counts or item.line.evidence or (counted and not self.game.headings_decide)
            ):
                return "It has no count."
            if self.game.counted and not counted and not self.game.headings_decide and not self.repeats_lines():
                return "It has no count."
            return None if item.card.name_sure or item.card.rarity_written else "It may not be a card."
        if not 1 <= item.count <= line_parsing.MAX_COUNT:
            return f"A count of {item.count:,} cannot be right."
        if not item.card.name_sure and item.count > LARGEST_DECK:
            return "That number may not be a count."
        if not item.card.name_sure and _SECOND_COUNT.search(item.text):
            return "It may be two lines run together."
        if not item.card.name_sure and at_top and non_cards.is_title(item.text):
            return "It may be a title."
        return None

    def repeats_lines(self) -> bool:
        """Whether the list gives each copy a line of its own."""
        texts = [item.text for section in self.sections for item in section.cards]
        return len(set(texts)) < 0.8 * len(texts)

    @staticmethod
    def entry(item: Parsed, zone: str | None, count_doubt: str | None) -> Entry:
        count = 1 if item.count is None else item.count
        count = count if 0 <= count <= line_parsing.MAX_COUNT else 0
        shape, box = item.count_shape, item.count_box
        return Entry(
            item.line, count, item.card, zone, count_doubt, item.other_counts, count_shape=shape, count_box=box
        )

    def zone_of(self, item: Parsed, section: _Section) -> str | None:
        written = non_cards.zone_called(item.line.zone, self.game) if item.line.zone else None
        written = written or (section.heading.zone if section.heading and not item.line.zone else None)
        by_type = self.game.zone_of(item.card.cards) if item.card.name_sure else None
        if written == non_cards.MAIN:
            return by_type or self.main_zone()
        return (written or by_type) if self.game.headings_decide else (by_type or written)

    def main_zone(self) -> str | None:
        """The zone that a heading "Deck" means, if the list sets the other zones apart."""
        written = {section.heading.zone for section in self.sections if section.heading}
        written |= {non_cards.zone_called(line.zone, self.game) for line in self.reading.lines if line.zone}
        main = next((key for key, zone in self.game.zones.items() if zone.main), None)
        needed = {key for key, zone in self.game.zones.items() if zone.kinds and not zone.main and not zone.spare}
        return main if needed <= written else None

    def is_known(self, item: Parsed) -> bool:
        return item.card.name_sure and bool(item.card.cards)

    def is_above_the_cards(self) -> bool:
        return not any(item.count or self.is_known(item) for section in self.sections for item in section.cards)

    def is_surely_a_card(self, entry: Entry) -> bool:
        if not self.names.catalogue:
            return entry.zone is not None or entry.line.count is not None or entry.line.text[:1].isdigit()
        return entry.card.name_sure or self.names.looks_like_a_card(entry.line.text) or entry.card.recognised

    def is_chance(self, entries: list[Entry]) -> bool:
        """Whether the entries are only chance: any texture or small print gives a few lines near some short name."""
        known = any(
            (entry.card.name_sure and entry.card.cards)
            or (entry.count_sure and entry.card.recognised and len(entry.line.text) > LONGER_THAN_CHANCE)
            for entry in entries
        )
        return not known and self.shows_something_else(entries)

    def shows_something_else(self, entries: list[Entry]) -> bool:
        """Whether too few lines of a picture look like those of a list."""

        def is_list_like(entry: Entry) -> bool:
            card, line = entry.card, entry.line
            has_count = bool(re.match(r"\W*\d{1,2}(?!\d)|.*[x×]\s?\d", line.written)) or line.count is not None
            if not self.names.catalogue:
                return has_count or entry.zone is not None
            is_named = card.name_sure or (card.recognised and len(line.text) > LONGER_THAN_CHANCE)
            return is_named and (has_count or entry.count_sure or not self.game.counted or card.number_written)

        is_picture = all(entry.line.evidence for entry in entries)
        return is_picture and sum(map(is_list_like, entries)) < LIST_LIKE_SHARE * (len(entries) + len(self.questions))

    def missing_lines(self, entries: list[Entry]) -> list[str]:
        """Advice, if a picture's own totals are higher than what was read."""
        by_headings = sum(section.heading.total or 0 for section in self.sections if section.heading)
        stated, total = self.stated_total or by_headings, sum(entry.count for entry in entries)
        if stated > total and any(entry.line.evidence for entry in entries) and not self.questions:
            return [f"The list says that it has {stated} cards, and {total} were read. See whether a line is missing."]
        return []
