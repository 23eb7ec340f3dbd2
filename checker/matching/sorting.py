"""Sort a list's lines into sections of cards. Whatever is no card goes to the ledger."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from card_db.names import name_key
from checker.matching import dittos, evolutions, line_parsing, non_cards, pastes, splitting
from checker.matching.accounting import Aside, Ledger
from checker.matching.card_names import CardNames
from checker.matching.concerns import Place, place_of, spaced
from checker.matching.headings import MAIN, Heading, heading, headings
from checker.matching.line_parsing import Parsed, without_markup
from checker.matching.parts import Kind, are_all
from checker.matching.remarks import is_a_print
from checker.model import Cell, LeftOut, Line, Player, Reading

_COMMENT = re.compile(r"#+(?!\d)|//|--(?=\s*\w)|<!--|/\*|;|\([^)]*\)$|\[[^\]]*\]$")
_STRUCK = re.compile(r"(?:\d+x? )?~~?[^~]+~~?|<(s|del|strike)>.*</\1>")
_OUTLINE_MARK = re.compile(r"^(?:\d\d?|[A-Za-z]|[IVX]+)[.)]\s+(?=\D)")  # "3. Side deck", "b) Ships"
_PLACES = {"note": Place.ALONE, "title": Place.TITLE, "event": Place.DETAIL}  # the strictest first
_SECOND_LIST = "A second list may begin here. Put one list in a file."


@dataclass
class Section:
    """The cards under one heading, which stands on `line`."""

    heading: Heading = field(default_factory=Heading)
    line: Line | None = None
    cards: list[Parsed] = field(default_factory=list)

    @cached_property
    def has_counts(self) -> bool:
        """Whether some line gives more than one copy. It is asked only once the section is whole."""
        return any(item.count not in (None, 1) for item in self.cards)


@dataclass(frozen=True)
class Total:
    """A total that the list states, below so many of its cards."""

    heading: Heading
    line: Line
    cards_above: int


class Sorter:
    """Goes through a reading once. It decides what it can from each line and those above it."""

    def __init__(self, reading: Reading, names: CardNames, ledger: Ledger) -> None:
        self.names, self.game, self.ledger = names, names.game, ledger
        self.player: Player = reading.player
        self.sections = [Section()]
        self.totals: list[Total] = []
        self.other: list[Line] = []  # headings, totals and furniture, which are used whole
        self.specks: list[Line] = []
        self.struck: list[Line] = []
        self.cards: list[Parsed] = []
        self.is_above_the_cards = True  # no line so far has a count or a known card
        self.zones_with_cards: set[str | None] = set()
        self.zone_headings: list[str] = []  # the key of each heading that gives a zone, without its numbers
        self.block = 0
        self.after_blanks: set[int] = set()  # the blocks that a blank line begins
        self.written_name = ""
        self.comment: Line | None = None  # the line just above, if it is one
        for (_, is_typed), own in groupby(reading.lines, lambda line: (line.picture, line.evidence is None)):
            if is_typed:
                self.sort_typed(list(own))
            else:
                self.sort_photographed(list(own))

    def sort_typed(self, lines: Sequence[Line]) -> None:
        for line in splitting.with_counts_joined(pastes.without_prefixes(lines, self.ledger), self.names):
            if line.zone or line.spare:
                line = self.with_its_headings(line)
            if line.struck or line.apart:
                self.take_apart(line, line.apart or "struck out")
            elif item := line_parsing.clean(line, self.names, self.block):
                self.take_card(item)
            else:
                self.take_typed(line)

    def sort_photographed(self, lines: list[Line]) -> None:
        from checker.matching.photos import lines as photos  # typed lists do without numpy

        for item in photos.read_lines(lines, self.names):
            line = item.line
            if line.struck and not photos.is_a_blot(line):
                self.struck.append(line)
            elif line.struck or photos.is_a_speck(item):
                self.specks.append(replace(line, text=LeftOut.SPECK.value, evidence=None))
            elif not self.take_non_card(line):
                for own in photos.as_if_typed(item, self.understood(line)):
                    self.take_card(own)

    def with_its_headings(self, line: Line) -> Line:
        """The row of a table, set apart if its zone or a cell says that it is not in the deck."""
        for text in (line.zone or "", *(cell.text for cell in line.spare)):
            if (found := heading(text, self.names)) and found.is_apart and line.text:
                return replace(line, apart=line.apart or f"under “{text}”")
        own = heading(line.zone, self.names) if line.zone else None
        is_used = not line.zone or (own and not own.rarity)
        return line if is_used else replace(line, zone=None, spare=(*line.spare, Cell("", line.zone or "")))

    def take_typed(self, line: Line) -> None:
        text = line.text.strip()
        if line.player:
            self.take_details(line, {key: str(value) for key, value in vars(line.player).items() if value})
        elif not line.written.strip() and not line.fields:
            self.block += 1
            self.after_blanks.add(self.block)
            self.comment = None
            self.take_cells(line)
            if self.sections[-1].heading.is_apart and not self.cards:  # the deck itself is still to come
                self.sections.append(Section())
        elif _STRUCK.fullmatch(without_markup(text)):
            self.take_apart(line, "struck out")
        elif not self.take_non_card(line, before_splitting=True):
            stages = evolutions.stages(line, self.names)
            for item in stages:
                self.take_card(item)
            if not stages:
                self.take_pieces(line)

    def take_pieces(self, line: Line) -> None:
        before, above = len(self.cards), self.sections[-1]
        for piece in splitting.pieces(line, self.names, self.sections[-1].heading.zone):
            if not self.take_non_card(piece):
                for item in self.understood(piece):
                    self.take_card(item)
        if self.sections[-1].heading.is_apart and not above.heading.is_apart:  # "Spare: 1 Judge" ends with its line
            self.sections.append(Section(replace(above.heading, total=None)))
        has_rarity = [item.card.rarity_written for item in self.cards[before:]]
        if len(has_rarity) > 1 and sum(has_rarity) == 1 and (has_rarity[0] or has_rarity[-1]):
            self.ledger.line(line, why="Its rarity may hold for every card on it.")

    def understood(self, line: Line) -> list[Parsed]:
        """The cards that the line gives, with the help of the line above it."""
        if stages := evolutions.stages(line, self.names):
            return stages
        item = line_parsing.parse(line, self.names)
        above = self.cards[-1] if self.cards else None
        return [dittos.resolved(item, above, self.names) if dittos.has_marks(line) else item]

    def take_card(self, item: Parsed) -> None:
        section, line = self.sections[-1], item.line
        may_be_details = not item.card.name_sure and item.count is None and self.is_above_the_cards
        if may_be_details and (given := non_cards.details(line.text, bare_labels=True)):
            return self.take_details(line, given)
        if section.heading.is_apart and section.line and not line.zone and not line.evidence:
            return self.take_apart(line, f"under “{section.line.text.strip(' #/*:')}”")
        if item.count == 0 and not line.evidence and not item.count_doubt and item.first_number is None:
            self.struck.append(replace(line, struck=True))
            doubt = (
                [Aside("0", why="It may be Rarity Points, and no count.", amends=True)]
                if self.names.rarity_points
                else []
            )
            return self.ledger.parts_of(line, [*item.asides, *doubt])
        if self.comment:
            self.ledger.over_cards(self.comment)
            self.comment = None
        if item.card.number_written and item.text[:3].isupper() and self.take_lone_print(item):
            return None
        item = replace(item, block=self.block) if item.block != self.block else item
        section.cards.append(item)
        self.cards.append(item)
        self.zones_with_cards.add(section.heading.zone)
        self.note_if_a_card(item)
        return None

    def take_lone_print(self, item: Parsed) -> bool:
        """File a set and number that may belong to the name above them, and say whether they were that."""
        cards = self.sections[-1].cards
        if item.line.fields or not is_a_print(self.names.vocabulary.scan(item.text), self.names):
            return False
        above = next((own for own in reversed(cards) if own.card.name == item.card.name), None)
        is_its_print = bool(above and not above.card.number_written)
        if (
            above
            and is_its_print
            and above is cards[-1]
            and None in (above.count, item.count)
            and not item.line.evidence
        ):
            line = replace(above.line, text=f"{above.line.text} {item.line.text}")
            card, asides = replace(item.card, language=above.card.language), (*above.asides, *item.asides)
            cards[-1] = self.cards[-1] = replace(
                above, line=line, card=card, count=above.count or item.count, asides=asides
            )
            self.note_if_a_card(cards[-1])
        elif is_its_print or item.count is None:
            self.ledger.line(item.line, why="It may be the print of a card above it, or one more card.")
        else:
            return False
        return True

    def note_if_a_card(self, item: Parsed) -> None:
        if item.count or item.is_known:
            self.is_above_the_cards = False

    def take_apart(self, line: Line, where: str) -> None:
        """Show the line and leave it uncounted. A card on it is asked about, once for all that are in this place."""
        if not line.written.strip():
            return self.take_cells(line)
        item = line_parsing.parse(replace(line, text=line.text.replace("~", "")), self.names)
        self.struck.append(replace(line, struck=True))
        if item.count is not None or item.card.recognised:
            return self.ledger.uncounted(line, where)
        return self.ledger.parts_of(line, [Aside(line.written, Place.ALONE), *item.asides])

    def take_non_card(self, line: Line, before_splitting: bool = False) -> bool:
        """File the line if it is a heading, a comment, a label or page furniture, and say whether it was."""
        text = line.text.strip()
        if (line.evidence and not text) or (line.fields and not line.fields.name) or self.is_a_name(text):
            return False
        is_a_comment = line.count is None and _COMMENT.match(text)
        is_furniture = non_cards.is_furniture(text) or (
            "=" in text and non_cards.is_a_legend(self.names.vocabulary.scan(text))
        )
        is_furniture = is_furniture and line.count is None and not dittos.has_marks(line)
        if is_furniture or self.take_headings(line, bool(is_a_comment)):
            self.other.append(line)
        elif line.count is not None or (before_splitting and not is_a_comment):
            return False
        elif given := non_cards.details(text):
            self.take_details(line, given)
            return True
        elif (is_a_comment and not line.evidence) or self.is_only_facts(line):
            self.ledger.line(line, Place.ALONE if self.cards else Place.TITLE)
            self.comment = line if is_a_comment and self.cards else None
        else:
            return False
        self.take_cells(line)
        self.block += 1
        return True

    def is_only_facts(self, line: Line) -> bool:
        """A scrawl may read as a price or a time, so a photographed line must be clear."""
        is_clear = not line.evidence or line.evidence.confidence >= line.evidence.calibration.clean_confidence
        return is_clear and non_cards.is_only_facts(self.names.vocabulary.scan(line.text))

    def is_a_name(self, text: str) -> bool:
        return text in self.names.catalogue.records and name_key(text) not in self.game.zone_of_heading

    def take_headings(self, line: Line, is_a_comment: bool) -> bool:
        text = _OUTLINE_MARK.sub("", line.text) if self.game.headings_decide else line.text
        found = headings(f"{text} {line.count}" if line.count else text, self.names)
        if not found or (line.evidence and not heading(line.text, self.names)):
            return False
        first = found[0]
        if first.is_apart and first.total == 0:
            return True
        if first.is_total:
            self.totals += [Total(own, line, len(self.cards)) for own in found]
        elif line.count is not None or (first.number_leads and not (is_a_comment or first.each or first.rarity)):
            return False  # the cards below it will show whether it is a heading
        else:
            self.sections.append(Section(self.under_the_last(first), line))
            if self.sections[-1].heading.zone:
                self.zone_headings.append(name_key(re.sub(r"\d", "", line.text)))
            self.ask_if_a_second_list()
        return True

    def under_the_last(self, own: Heading) -> Heading:
        """The heading, with what it takes over from the one before: "Ships" under "Side deck" are side-deck cards."""
        last, earlier = self.sections[-1], self.zones_with_cards
        if last.heading.is_apart and own.zone != MAIN and (own.zone is None or own.zone in earlier):
            return replace(own, is_apart=True)
        has_a_main_deck = bool(earlier & {MAIN, own.zone})
        is_in_side = last.heading.zone == self.game.spare_zone and (
            has_a_main_deck or last.heading.is_a_type or not last.cards
        )
        if (own.is_a_type and is_in_side and last.heading.zone) or (own.zone is None and not own.is_apart):
            return replace(own, zone=last.heading.zone, is_a_type=True)
        return own

    def ask_if_a_second_list(self) -> None:
        """Ask if the last two headings repeat the first two."""
        keys, line, side = self.zone_headings, self.sections[-2].line, self.game.spare_zone
        is_on_each_line = side and all(own.heading.zone == side for own in self.sections[-2:])  # "SB: 2 Name"
        if (
            len(keys) >= 4
            and keys[:2] == keys[-2:]
            and not is_on_each_line
            and line
            and not line.evidence
            and not self.sections[-1].heading.is_a_type
        ):
            self.ledger.line(line, why=_SECOND_LIST, amends=True)

    def take_details(self, line: Line, given: dict[str, str]) -> None:
        name = name_key(given.get("name", ""))
        is_another = name and self.written_name not in ("", name) and self.cards and not line.evidence
        self.written_name = self.written_name or name
        self.player = non_cards.with_details(self.player, given)
        place = next((place for label, place in _PLACES.items() if label in given), Place.PERSON)
        self.ledger.line(line, place, _SECOND_LIST if is_another else None, amends=bool(is_another))
        self.take_cells(line)
        self.block += 1

    def take_cells(self, line: Line) -> None:
        """Set aside the cells of a row that has no card."""
        for cell in line.spare:
            words = [*spaced(cell.label).split(), cell.text] if cell.text.isdecimal() else []
            endings = (heading(" ".join(words[start:]), self.names) for start in range(len(words) - 1))
            if (found := next(filter(None, endings), None)) and (found.is_total or found.zone not in (None, MAIN)):
                self.totals.append(Total(found, Line(str(cell)), len(self.cards)))
            self.ledger.parts_of(line, [Aside(cell.text, self.place_of(cell), cell.label)])

    def place_of(self, cell: Cell) -> Place:
        parts = self.names.vocabulary.scan(cell.text)
        is_a_number = are_all(parts, Kind.NUMBER, Kind.FACT, Kind.ZONE, Kind.MAIN)
        if is_a_number or place_of(cell.label) is Place.DETAIL:
            return Place.DETAIL
        return Place.ALONE if re.search("(?i)note|comment|remark|change", cell.label) else Place.TITLE
