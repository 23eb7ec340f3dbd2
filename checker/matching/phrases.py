"""All that a line says about its card: the name, and the print, rarity, language, grade and remarks around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from card_db.names import name_key
from checker.matching.accounting import Aside, Place
from checker.matching.card_names import CardNames
from checker.matching.parts import Kind, Part, are_all, holds, key_of, words
from checker.model import CardFields, Cell, Identity

MOST_REMEMBERED = 20_000
_COMMENT = re.compile(r"(?<!:)//|\s#(?=\s|[^\W\d]{3})|\s<-+")
_BRACKETED = re.compile(r"~~.+?~~|\((?![^\W\d]\)\S)[^()]*\)|\[[^\[\]]*\]|\{[^{}]{2,}\}|<[^<>]+>")
_SEPARATOR = re.compile(r"\s[-–—/]+\s|[–—,;\t|]|[.!]\s|(?P<reason>\s)(?=(?:for|to|because|since|but|as)\s)")
_CODE = re.compile(r"[A-Z][A-Z0-9-]{1,5}|[A-Za-z]{1,5}\d[\w.-]*|[D-J]")
# What may stand among the words of a name and be no part of it. Those of the second kind are never a slip of the pen.
_SOFT_MARKS = (Kind.FINISH, Kind.FACT, Kind.GRADE, Kind.CARDS, Kind.GREETING)
_HARD_MARKS = (Kind.RARITY, Kind.LANGUAGE, Kind.COUNT, Kind.POINTS, Kind.GRADER, Kind.LINK)
_WARNINGS = (Kind.PROXY, Kind.CHANGE, Kind.DOUBT, Kind.SIDE, Kind.APART)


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


_KNOWN: WeakKeyDictionary[CardNames, dict[str, Phrase]] = WeakKeyDictionary()  # an event's lists repeat their lines


def is_exact(card: Identity) -> bool:
    """Whether the card was read with no doubt, and with nothing forgiven."""
    return card.sure and not card.remarks


def read(text: str, names: CardNames, cells: Sequence[Cell] = (), fields: CardFields | None = None) -> Phrase:
    """The phrase in `text`, with the spare `cells` of its row. Of a row in `fields`, `text` is the name."""
    if cells or fields:
        return _Reader(names, fields).read(text, cells)
    known = _KNOWN.setdefault(names, {})
    if phrase := known.get(text):
        return phrase
    if len(known) > MOST_REMEMBERED:
        known.clear()
    known[text] = phrase = (
        Phrase(text, names.identify(text)) if is_plain(text, names) else _Reader(names, None).read(text, ())
    )
    return phrase


def is_a_print(parts: Sequence[Part], names: CardNames) -> bool:
    """Whether it is all set, number and regulation mark. A set that we lack is known by its shape."""
    if not parts or not names.has_prints or any(part.is_a(Kind.NAME) and not part.is_a(Kind.SET) for part in parts):
        return False
    if not all(
        p.is_a(Kind.SET, Kind.NUMBER) or (p.is_a(Kind.WORD, Kind.FINISH) and _CODE.fullmatch(p.text)) for p in parts
    ):
        return False
    has_digits = any(re.search(r"\d", part.text) and not (len(parts) == 1 and part.may_be_a_count) for part in parts)
    return holds(parts, Kind.SET) or has_digits


def is_plain(text: str, names: CardNames) -> bool:
    """Whether the text is a card and nothing else."""
    if names.catalogue:
        return not re.search(
            r"[?+~]|(?<!\S)[^\w\s&-]{1,2}(?!\S)|[(\[:=]\s*\d+[)\]]?$|[x×]\s?\d+\W*$", text
        ) and is_exact(names.identify(text))
    return text.replace(" ", "").isalpha() and "foil" not in text.lower() and not names.game.rarities


@dataclass
class _Reader:
    """Takes a line apart. Each bracket, comment and cell is a remark, which is used or set aside."""

    names: CardNames
    fields: CardFields | None
    prints: list[str] = field(default_factory=list)
    marks: list[Part] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    numbers: list[Aside] = field(default_factory=list)  # that stand alone, and may be a count, points or a print's
    of_a_finish: int = 0
    zone: str | None = None

    def read(self, text: str, cells: Sequence[Cell]) -> Phrase:
        main, remarks = self.main_and_remarks(text)
        for remark in remarks:
            self.take_remark(remark)
        if self.fields:
            self.take_fields(self.fields)
        print_cells = [cell for cell in cells if not self.take_cell(cell)]
        text, card = self.identify(main)
        card = self.with_print_cells(text, card, print_cells)
        counts = [part.number or 0 for part in self.marks if part.is_a(Kind.COUNT)]
        card = self.with_rarity(self.with_language(card), counts)
        self.asides += [Aside(part.text) for part in self.marks if not part.is_a(*_HARD_MARKS) or part.is_a(Kind.LINK)]
        grader = next((part.value for part in self.marks if part.is_a(Kind.GRADER)), "")
        asides = tuple(self.with_doubt_of_the_card(aside, card) for aside in self.asides)
        return Phrase(text, card, tuple(counts), self.of_a_finish, grader, self.zone, asides)

    def scan(self, text: str) -> tuple[Part, ...]:
        return self.names.vocabulary.scan(text)

    def main_and_remarks(self, text: str) -> tuple[str, list[str]]:
        """The stretch that holds the name, and the others."""
        if self.fields and self.names.catalogue and is_plain(text, self.names):
            return text, []
        text, *remarks = _COMMENT.split(text, maxsplit=1)
        if last := re.search(r"(?:[:=]|\.\.+)\s*(\d{1,2})\s*$", text):
            text, remarks = text[: last.start()], [f"x{last[1]}", *remarks]

        def cut_out(found: re.Match[str]) -> str:
            inside = found[0].strip("()[]{}<>~ ")
            if found[0].startswith("~~"):
                self.asides.append(Aside(inside, why="It is struck out.", amends=True))
            elif self.is_part_of_the_name(inside):
                return found[0]
            else:
                remarks.append(inside)
            return " "

        stretches = list(self.stretches(_BRACKETED.sub(cut_out, text)))
        main = next(
            (own for kinds in ((Kind.NAME,), (Kind.WORD,)) for own in stretches if holds(self.scan(own), *kinds)), None
        )
        if main is None or not self.names.catalogue:
            kept = [own for at, own in enumerate(stretches) if not at or main is None or self.is_part_of_the_name(own)]
            return " - ".join(kept), [*(own for own in stretches if own not in kept), *remarks]
        stretches.remove(main)
        return main, [*stretches, *remarks]

    def is_part_of_the_name(self, remark: str) -> bool:
        """A letter may be a type or an Unown's. With no catalogue, any unknown words may tell two cards apart."""
        if self.names.catalogue:
            return len(remark) == 1 and not remark.isdigit() and remark != "?" and not self.names.game.rarities
        parts = self.scan(remark)
        has_count = any(part.may_be_a_count for part in parts)
        return holds(parts, Kind.WORD) and not has_count and not holds(parts, *_WARNINGS, Kind.TURN)

    def stretches(self, text: str) -> Iterator[str]:
        """The text between commas and dashes. A name may hold those too."""
        start, parts = 0, self.scan(text)
        for found in _SEPARATOR.finditer(text):
            inside = any(part.start < found.end() and found.start() < part.end for part in parts)
            ends_a_word = found[0][0] == "." and any(
                p.end == found.start() and p.is_a(Kind.WORD, Kind.EVERYDAY) for p in parts
            )
            in_brackets = text.count("(", 0, found.start()) > text.count(")", 0, found.start())
            inside = inside or bool(found["reason"] and not self.names.catalogue)
            if not inside and not ends_a_word and not in_brackets:
                yield from filter(None, [text[start : found.start()].strip()])
                start = found.end()
        yield from filter(None, [text[start:].strip()])

    def take_remark(self, text: str, label: str = "", place: Place = Place.ON_A_CARD) -> None:
        parts = self.with_initials(self.scan(text))
        rest = [part for part in parts if not self.is_a_mark(part) and not part.is_a(Kind.FILLER)]
        spare_zone = self.names.game.spare_zone
        if not parts:
            if text.strip(" -–—_.,;:"):  # a star or an emoji
                self.asides.append(Aside(text, place, label))
        elif not rest and not holds(parts, *_WARNINGS) and not (len(parts) > 1 and holds(parts, Kind.COUNT)):
            self.marks += [part for part in parts if part.is_a(*_HARD_MARKS) and not part.is_a(Kind.LINK)]
            if not are_all(parts, *_HARD_MARKS) or holds(parts, Kind.LINK):
                self.asides.append(Aside(text, Place.PERSON, label))
        elif len(parts) == 1 and parts[0].may_be_a_count:
            self.numbers.append(Aside(text, place, label))
        elif len(rest) == 1 and rest[0].is_a(Kind.NUMBER) and rest[0] is parts[-1] and holds(parts, Kind.RARITY):
            self.take_remark(text[: rest[0].start], label, place)
            self.take_remark(rest[0].text)
        elif self.is_a_breakdown(parts):
            self.of_a_finish += sum(part.number or 0 for part in parts if part.may_be_a_count)
            self.asides.append(Aside(text, Place.PERSON, label))
        elif is_a_print(rest, self.names) and not label:
            self.prints.append(self.without(text, [part for part in parts if part not in rest]))
            self.marks += [part for part in parts if self.is_a_mark(part)]
        elif (rest and are_all(rest, Kind.ZONE, Kind.MAIN, Kind.GROUP)) or (
            spare_zone and rest and are_all(rest, Kind.SIDE)
        ):
            is_spare = holds(rest, Kind.SIDE) or any(part.value == spare_zone for part in rest)
            self.zone = spare_zone if is_spare else self.zone or next((p.value for p in rest if p.value), None)
            self.marks += [part for part in parts if part not in rest and part.is_a(*_HARD_MARKS)]
        else:
            self.asides.append(Aside(text, place, label))

    def take_fields(self, fields: CardFields) -> None:
        """Use the cells that say what they hold. A rarity or a language that we do not know is asked about."""
        number, *remarks = _COMMENT.split(fields.number, maxsplit=1)
        self.fields = replace(fields, number=number.strip(), rarity="", language="")
        for remark in remarks:
            self.take_remark(remark)
        needed = {"Language": Kind.LANGUAGE} | ({"Rarity": Kind.RARITY} if self.names.game.rarities else {})
        for label, text in (("Rarity", fields.rarity), ("Language", fields.language)):
            text = text.upper() if label == "Language" and len(text) <= 3 else text
            if not name_key(text) or key_of(text) in words("labels", "no"):
                continue
            if label in needed and not holds(self.with_initials(self.scan(text)), needed[label]):
                self.asides.append(Aside(text, label=label, why=f"It is no {label.lower()} that we know."))
            else:
                self.take_remark(text, label)

    def take_cell(self, cell: Cell) -> bool:
        """Use a spare cell or set it aside. False if it may be the print, which waits for the name."""
        key, heading = key_of(cell.text), self.scan(cell.label)
        if key in words("labels", "no") or not key:
            return True
        is_a_box = bool(heading) and holds(heading, Kind.RARITY, Kind.FINISH, Kind.LANGUAGE, Kind.GRADE, *_WARNINGS)
        if key in words("labels", "yes") and is_a_box:
            self.take_remark(cell.label)
        elif holds(heading, Kind.POINTS) and cell.text.isdecimal():
            self.take_remark(f"{cell.text} RP")
        elif is_a_print(self.scan(cell.text), self.names):
            return False
        else:
            self.take_remark(cell.text, cell.label or "Under", place_of(cell.label))
        return True

    def with_initials(self, parts: Sequence[Part]) -> Sequence[Part]:
        """The parts, where a lone letter at either end is the rarity that begins with it."""
        initials = self.names.rarity_of_initial
        ends = [part for part in (*parts[:1], *parts[-1:]) if part.text.upper() in initials]
        as_rarity = {p: replace(p, kinds=frozenset({Kind.RARITY}), value=initials[p.text.upper()]) for p in ends}
        return [as_rarity.get(part, part) for part in parts] if ends else parts

    @staticmethod
    def is_a_mark(part: Part, kinds: Sequence[Kind] = (*_SOFT_MARKS, *_HARD_MARKS)) -> bool:
        is_a_code = part.is_a(Kind.SET) and part.text.isupper() and not part.is_a(Kind.FINISH)
        return part.is_a(*kinds) and not part.is_a(Kind.NAME) and not is_a_code

    @staticmethod
    def is_a_breakdown(parts: Sequence[Part]) -> bool:
        rest = [part for part in parts if not part.may_be_a_count]
        return holds(rest, Kind.FINISH) and are_all(rest, Kind.FINISH, Kind.FILLER) and not holds(rest, Kind.RARITY)

    @staticmethod
    def without(text: str, parts: Sequence[Part]) -> str:
        for part in sorted(parts, key=lambda part: -part.start):
            text = f"{text[: part.start]} {text[part.end :]}"
        return " ".join(text.split()).strip(" :-–—")

    def card_of(self, name: str) -> tuple[str, Identity]:
        if self.fields and (self.fields.set or self.fields.number):
            self.asides += [Aside(text) for text in self.prints]
            self.prints = []
        text = " ".join([name, *self.prints]).strip()
        if not self.fields:
            return text, self.names.identify(text)
        fields = replace(self.fields, name=text)
        return str(fields), self.names.identify_fields(fields)

    def identify(self, main: str) -> tuple[str, Identity]:
        """The card, by the reading of the main stretch that needs the least forgiven."""
        parts = self.with_initials(self.scan(main))
        has_a_set = holds(parts, Kind.SET) or any(holds(self.scan(text), Kind.SET) for text in self.prints)
        has_a_number = any(re.search(r"\d", text) for text in (main, *self.prints))
        if self.numbers and has_a_set and not has_a_number and not self.numbers[0].label:
            self.prints.append(self.numbers.pop(0).text)
        if self.names.rarity_points and len(parts) > 1 and parts[-1].is_a(Kind.NUMBER):
            self.take_remark(parts[-1].text)
            main, parts = main[: parts[-1].start].strip(), self.with_initials(parts[:-1])
        if not self.names.catalogue:
            last = parts[-1] if len(parts) > 1 else None
            marks = [
                p for p in parts if p.is_a(Kind.COUNT, Kind.LINK) or (p is last and re.search(r"(?i)foil|\?", p.text))
            ]
            self.marks += marks
            return self.card_of(self.without(main, marks) if marks else main)
        hard = [part for part in parts if self.is_a_mark(part, (*_HARD_MARKS, *_WARNINGS))]
        soft = [part for part in parts if self.is_a_mark(part, (*_SOFT_MARKS, Kind.ZONE)) and part not in hard]
        soft += [part for part in parts if part.kinds == {Kind.FILLER} and holds(parts, Kind.NAME)]
        soft = [part for part in soft if part.start or not part.is_a(Kind.GREETING)]  # "Hi Judge" is no card
        unknown = [
            aside
            for aside in self.asides
            if not aside.label and not aside.why and are_all(self.scan(aside.text), Kind.WORD)
        ]
        if (
            (hard or soft)
            and "?" not in main
            and is_exact((whole := self.card_of(main))[1])
            and not holds(hard, Kind.COUNT)
        ):
            return whole
        bare = self.card_of(self.without(main, hard + soft) or main)
        if soft or not is_exact(bare[1]):
            # A misspelt name may hold any word: "Rare Cnady", "Specail Charge".
            sure_marks = [part for part in hard if not part.is_a(Kind.RARITY, *_WARNINGS) or part.text == "?"]
            for taken, added in ((hard, []), (sure_marks, []), (hard, unknown)):
                longer = self.card_of(" ".join([self.without(main, taken), *(aside.text for aside in added)]))
                if longer[1].sure and (not bare[1].sure or (longer[1].name != bare[1].name and not added)):
                    self.marks += taken
                    self.asides = [aside for aside in self.asides if aside not in added]
                    return longer
        if not bare[1].recognised and not bare[1].cards:
            hard, soft = [part for part in hard if part.is_a(*_HARD_MARKS)], []
            bare = self.card_of(self.without(main, hard) or main)
        self.marks += hard + soft
        return bare

    def with_print_cells(self, text: str, card: Identity, cells: Sequence[Cell]) -> Identity:
        """The card at the print that spare cells give, whatever their heading. One that disagrees is asked about."""
        numbers = [aside for aside in self.numbers if aside.label and re.search("(?i)num|no|nr|id|#|code", aside.label)]
        if not cells:
            return card
        has_a_set = [cell for cell in cells if holds(self.scan(cell.text), Kind.SET)]
        if not card.number_written and card.name and card.name_sure:
            own = [self.fields.set, self.fields.number] if self.fields else [card.set or ""]
            more = [cell.text for cell in cells if cell not in has_a_set] + [aside.text for aside in numbers]
            tries = [(cell.text, other) for cell in has_a_set for other in ("", *own, *more)]
            tries += [(own[0], other) for other in more]
            found = [self.names.identify(" ".join([card.name, *pair]).strip()) for pair in tries]
            if best := max(filter(is_exact, found), key=lambda other: other.number_written, default=None):
                card = replace(best, remarks=card.remarks if card.sure else (), language=card.language)
                self.numbers = [a for a in self.numbers if a not in numbers or a.text.lstrip("0") != card.number]
        for cell in cells:
            other = self.names.identify(f"{card.name} {cell.text}")
            if not (other.sure and set(other.cards) & set(card.cards)):
                is_an_id = cell not in has_a_set and place_of(cell.label) is Place.DETAIL
                why = None if is_an_id or not card.sure else "It may be another print."
                self.asides.append(Aside(cell.text, Place.DETAIL, cell.label, why, amends=bool(why)))
        return card

    def with_language(self, card: Identity) -> Identity:
        written = {part.value: part.text for part in self.marks if part.is_a(Kind.LANGUAGE)}
        if len({*written, *filter(None, [card.language])}) > 1:
            self.asides.append(Aside(", ".join(written.values()), why="The line gives two languages."))
            return card
        return replace(card, language=next(iter(written))) if written else card

    def with_rarity(self, card: Identity, counts: list[int]) -> Identity:
        """The card with its rarity, which may stand as a word or as Rarity Points. Other lone numbers join `counts`."""
        costs = self.names.rarity_points
        written = {part.value: part.text for part in self.marks if part.is_a(Kind.RARITY)}
        written |= {card.rarity: card.rarity} if card.rarity and card.rarity_written else {}
        points = [part for part in self.marks if part.is_a(Kind.POINTS) and part.number is not None]
        for aside in self.numbers:
            number = self.scan(aside.text)[0]
            if aside.label:
                self.asides.append(aside)
            elif costs and number.number != 1 and number.is_a(Kind.NUMBER):
                points.append(number)
                if number.number and not written:
                    self.asides.append(Aside(aside.text, why="It may be a count, or Rarity Points.", amends=True))
            else:
                counts.append(number.number or 0)
        for part in points:
            fitting = [rarity for rarity, cost in costs.items() if cost == part.number]
            if len(fitting) == 1:
                written.setdefault(fitting[0], part.text)
            elif not set(fitting) & set(written):
                self.asides.append(Aside(part.text, why="No rarity has that many points.", amends=True))
        if len(written) > 1:
            self.asides.append(Aside(", ".join(written.values()), why="The line gives two rarities.", amends=True))
        return (
            self.names.offered_with_rarity(card, next(iter(written))) if written and not card.rarity_written else card
        )

    def with_doubt_of_the_card(self, aside: Aside, card: Identity) -> Aside:
        """The aside as a question, if words that look harmless could make it another card or rarity."""
        parts = self.scan(aside.text)
        if aside.why or not card.sure or aside.place is Place.DETAIL:
            return aside
        if other := self.names.other_card_with(card, aside.text):
            return replace(aside, why=f"With it, the line may mean {other}.", amends=True)
        is_odd = (0 < len(parts) <= 2 and holds(parts, Kind.WORD, Kind.LOOK, Kind.NUMBER)) or not parts
        if self.names.game.rarities and not card.rarity_written and is_odd and aside.place is Place.ON_A_CARD:
            return replace(aside, why="It may stand for a rarity.")
        return aside


def place_of(label: str) -> Place:
    """How strictly the cells under this heading or key are read."""
    harmless, spaced = words("labels", "harmless"), re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
    keys = [name_key(label), *map(name_key, re.split(r"[\W_]+", spaced))]
    return Place.DETAIL if any(key in harmless for key in keys) else Place.ON_A_CARD
