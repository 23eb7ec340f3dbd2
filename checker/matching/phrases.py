"""All that a line says about its card: the name, and the print, rarity, language, grade and remarks around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from checker.matching.accounting import Aside
from checker.matching.card_names import CardNames
from checker.matching.concerns import Place, place_of
from checker.matching.parts import WARNINGS, Kind, Part, are_all, holds, without
from checker.matching.remarks import HARD_MARKS, SOFT_MARKS, Remarks, is_a_mark
from checker.matching.remembering import remembered
from checker.matching.stretches import COMMENT, CORRECTED_INITIALS, SYMBOLS, Stretches, stretches_of
from checker.model import CardFields, Cell, Identity

# A name's key drops these, though they may mean something: a doubt, a ditto mark, a count at the end.
_SIGNS = re.compile(r"[?+~]|\w\*+$|(?<!\S)[^\w\s&-]{1,2}(?!\S)|[(\[:=]\s*\d+[)\]]?$|[x×]\s?\d+\W*$")
_NUMBER_COLUMN = re.compile("(?i)num|no|nr|id|#|code")


@dataclass(frozen=True)
class Phrase:
    """What was made of a line without its leading count."""

    text: str  # the words that give the card
    card: Identity
    counts: tuple[int, ...] = ()  # that stand after the name
    of_a_finish: int = 0  # the copies in a breakdown such as "(3 normal, 1 gold)"
    grader: str = ""
    zone: str | None = None  # written on the line itself
    asides: tuple[Aside, ...] = ()


def plain_card(text: str, names: CardNames) -> Identity | None:
    """The card, if the text is that and nothing else."""
    if names.catalogue:
        has_a_symbol = not text.isascii() and (SYMBOLS.search(text) or CORRECTED_INITIALS.search(text))
        return None if has_a_symbol or _SIGNS.search(text) else names.exactly(text)
    is_a_name = text.replace(" ", "").isalpha() and not re.search("(?i:foil)| SB$", text) and not names.game.rarities
    return names.identify(text) if is_a_name else None


def read(text: str, names: CardNames, cells: Sequence[Cell] = (), fields: CardFields | None = None) -> Phrase:
    """The phrase in `text`, with the spare `cells` of its row. Of a row in `fields`, `text` is the name."""
    return _Reader(names, fields).read(text, cells) if cells or fields else _read_typed(text, names)


@remembered
def _read_typed(text: str, names: CardNames) -> Phrase:
    card = plain_card(text, names)
    return Phrase(text, card) if card else _Reader(names).read(text)


def _outside_a_new_name(card: Identity, parts: Sequence[Part], marks: list[Part]) -> list[Part]:
    """The marks that are no part of a name that the catalogue may lack: "Special Red Card" is not a Red Card."""
    names = [part.end for part in parts if part.is_a(Kind.NAME) and card.cards]
    sets = [part.start for part in parts if part.text.upper() == card.set]
    set_begins = sets[-1] if sets else parts[-1].end if parts else 0  # it may be in a cell or a bracket of its own
    name_ends = min([*names[:1], set_begins])
    return [
        mark
        for mark in marks
        if mark.is_a(Kind.COUNT, Kind.LINK) or mark.start >= (set_begins if mark.is_a(Kind.ZONE) else name_ends)
    ]


class _Reader:
    def __init__(self, names: CardNames, fields: CardFields | None = None) -> None:
        self.names, self.fields, self.remarks = names, fields, Remarks(names)

    def read(self, text: str, cells: Sequence[Cell] = ()) -> Phrase:
        remarks = self.remarks
        is_whole = self.fields and self.names.catalogue and plain_card(text, self.names)
        stretches = Stretches(text) if is_whole else stretches_of(text, self.names)
        remarks.asides += [Aside(own, why="It is struck out.", amends=True) for own in stretches.struck]
        for remark in stretches.remarks:
            remarks.take(remark)
        if self.fields:
            self.take_fields(self.fields)
        for cell in cells:
            remarks.take_cell(cell)
        written, (text, card) = text, self.identify(stretches.main)
        if not card.recognised and not self.fields:  # an unknown line is quoted whole
            quoted = (replace(own, message=own.message.replace(f"“{text}”", f"“{written}”")) for own in card.remarks)
            card = replace(card, remarks=tuple(quoted))
        card = remarks.with_rarity(remarks.with_language(self.with_print_cells(card)))
        card = remarks.with_rarity_in_doubt(card)
        is_in_a_slab = any(re.search("(?i)graded|slab", aside.text) for aside in remarks.asides)
        grader = next((part.value for part in remarks.marks if part.is_a(Kind.GRADER)), "slab" if is_in_a_slab else "")
        return Phrase(
            text, card, remarks.counts(), remarks.of_a_finish, grader, remarks.zone, remarks.left_over(card, written)
        )

    def take_fields(self, fields: CardFields) -> None:
        number, *comments = COMMENT.split(fields.number, maxsplit=1)
        self.fields = replace(fields, number=number.strip(), rarity="", language="")
        for comment in comments:
            self.remarks.take(comment)
        self.remarks.take_field(fields.rarity, Kind.RARITY)
        self.remarks.take_field(fields.language, Kind.LANGUAGE)
        if not self.names.catalogue:  # nothing else will look at them
            self.remarks.asides += [Aside(text, Place.DETAIL, "Print") for text in (fields.set, number) if text]
        if fields.set or fields.number:
            self.remarks.asides += [Aside(text) for text in self.remarks.prints]
            self.remarks.prints = []

    def card_of(self, name: str) -> tuple[str, Identity]:
        text = " ".join([name, *self.remarks.prints]).strip()
        if not self.fields:
            return text, self.names.identify(text)
        fields = replace(self.fields, name=text)
        return str(fields), self.names.identify_fields(fields)

    def identify(self, main: str) -> tuple[str, Identity]:
        """The words that give the card, and the card."""
        remarks = self.remarks
        parts = remarks.scan(main)
        has_a_set = any(holds(remarks.scan(text), Kind.SET) for text in (main, *remarks.prints))
        has_a_number = any(re.search(r"\d", text) for text in (main, *remarks.prints))
        if remarks.numbers and has_a_set and not has_a_number and not remarks.numbers[0].label:  # "Dreepy, TWM, 12"
            remarks.prints.append(remarks.numbers.pop(0).text)
        if self.names.rarity_points and len(parts) > 1 and parts[-1].is_a(Kind.NUMBER):
            remarks.take(parts[-1].text)
            main = main[: parts[-1].start].strip()
            parts = remarks.scan(main)
        if self.names.catalogue:
            return self.least_forgiving(main, parts)
        marks = [part for part in parts if part.is_a(Kind.COUNT, Kind.LINK)]
        marks += [last for last in parts[1:][-1:] if re.search(r"(?i:foil)|\?|^SB$", last.text) and last not in marks]
        remarks.take_marks(marks)
        return self.card_of(without(main, marks) if marks else main)

    def least_forgiving(self, main: str, parts: Sequence[Part]) -> tuple[str, Identity]:
        """The card by the best reading of the words that may be marks, and may be part of its name."""
        remarks = self.remarks
        hard = [part for part in parts if is_a_mark(part, (*HARD_MARKS, *WARNINGS, Kind.LINK))]
        soft = [part for part in parts if is_a_mark(part, (*SOFT_MARKS, Kind.ZONE)) and part not in hard]
        soft += [part for part in parts if part.kinds == {Kind.FILLER} and holds(parts, Kind.NAME)]
        soft = [part for part in soft if part.start or not part.is_a(Kind.GREETING)]  # "Hi Judge" is no card
        may_be_whole = (hard or soft) and "?" not in main and not holds(hard, Kind.COUNT) and self.names.exactly(main)
        if may_be_whole and (whole := self.card_of(main))[1].is_exact:
            return whole
        text, card = self.card_of(without(main, hard + soft) or main)
        if card.needs_update and card.set:
            marks = _outside_a_new_name(card, parts, hard + soft)
            if (whole := self.card_of(without(main, marks)))[1].needs_update:
                remarks.take_marks(marks)
                return whole
        if (
            card.name_sure
            and self.names.gaps.behind
            and not card.number_written
            and self.may_be_new(card, main, hard, soft)
        ):
            remarks.take_marks(hard)
            return self.card_of(without(main, hard))
        if not card.is_exact and holds(soft, Kind.ZONE):  # "Ice Energy" is not short for Jumbo Ice Cream
            soft = [part for part in soft if not part.is_a(Kind.ZONE)]
            text, card = self.card_of(without(main, hard + soft) or main)
        if (soft and not card.number_written) or not card.is_exact:
            # A misspelt name may hold any word: "Rare Cnady", "Energy Recycle".
            never_a_slip = [part for part in hard if not part.is_a(Kind.RARITY, *WARNINGS) or part.text == "?"]
            words = [
                own
                for own in remarks.asides
                if not (own.label or own.why) and are_all(remarks.scan(own.text), Kind.WORD)
            ]
            for marks, added in ((hard, []), (never_a_slip, []), (hard, words)):
                longer = self.card_of(" ".join([without(main, marks), *(aside.text for aside in added)]))
                if longer[1].sure and (not card.sure or (longer[1].name != card.name and not added)):
                    remarks.asides = [aside for aside in remarks.asides if aside not in added]
                    remarks.take_marks(marks)
                    return longer
        if not card.recognised and (beside := self.beside_a_name(without(main, hard))) and not holds(hard, Kind.RARITY):
            name, rest = beside
            remarks.take_marks(hard)
            remarks.asides.append(Aside(rest))
            return self.card_of(name)
        if not card.recognised and not card.cards:
            hard, soft = [part for part in hard if part.is_a(*HARD_MARKS, Kind.LINK)], []
            text, card = self.card_of(without(main, hard) or main)
        remarks.take_marks(hard + soft)
        return text, card

    def beside_a_name(self, text: str) -> tuple[str, str] | None:
        """A whole name and the word or two after it, which may be a rarity that is misspelt or unknown to us."""
        parts = self.names.vocabulary.scan(text)
        if not (self.names.game.rarities and len(parts) in (2, 3) and parts[0].is_a(Kind.NAME)):
            return None
        name, *rest = parts
        is_open = not holds(self.remarks.marks, Kind.RARITY) and are_all(rest, Kind.WORD, Kind.LOOK)
        return (name.text, text[rest[0].start :]) if is_open and not holds(rest, Kind.NAME) else None

    def may_be_new(self, card: Identity, main: str, hard: list[Part], soft: list[Part]) -> bool:
        """Whether a word before an old card's name may make it a new card's."""
        is_old = self.names.in_format and not self.names.in_format(card.cards)
        return bool(is_old and soft and not soft[0].start and self.card_of(without(main, hard))[1].needs_update)

    def with_print_cells(self, card: Identity) -> Identity:
        """The card at the print that spare cells give, whatever their heading. One that disagrees is asked about."""
        remarks, cells = self.remarks, self.remarks.print_cells
        sets = [cell for cell in cells if holds(self.names.vocabulary.scan(cell.text), Kind.SET)]
        numbers = [aside for aside in remarks.numbers if _NUMBER_COLUMN.search(aside.label)]
        if (cells or numbers) and not card.number_written and card.name and card.name_sure:
            own = [self.fields.set, self.fields.number] if self.fields else [card.set or ""]
            more = [cell.text for cell in cells if cell not in sets] + [aside.text for aside in numbers]
            pairs = [(cell.text, other) for cell in sets for other in ("", *own, *more)]
            pairs += [(own[0], other) for other in more if own[0] or cells]
            found = (self.names.exactly(" ".join([card.name, *pair]).strip()) for pair in pairs)
            if best := max(filter(None, found), key=lambda other: other.number_written, default=None):
                card = replace(best, remarks=card.remarks if card.sure else (), language=card.language)
                used = [aside for aside in numbers if aside.text.lstrip("0") == card.number]
                remarks.numbers = [aside for aside in remarks.numbers if aside not in used]
        for cell in cells:
            other = self.names.identify(f"{card.name} {cell.text}")
            if not (other.sure and set(other.cards) & set(card.cards)):
                is_an_id = cell not in sets and place_of(cell.label) is Place.DETAIL
                why = None if is_an_id or not card.sure else "It may be another print."
                remarks.asides.append(Aside(cell.text, Place.DETAIL, cell.label, why, amends=bool(why)))
        return card
