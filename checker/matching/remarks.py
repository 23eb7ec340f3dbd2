"""The brackets, comments and cells beside a card's name. Each is used if its meaning is plain, or set aside."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from card_db.names import name_key
from checker.matching.accounting import Aside
from checker.matching.card_names import CardNames
from checker.matching.concerns import Place, concern, place_of, spaced
from checker.matching.parts import WARNINGS, Kind, Part, are_all, holds, key_of, without, words
from checker.matching.spelling import CLOSE_RATIO
from checker.model import Cell, Identity, Level, Remark, RuleId

# What may stand among the words of a name and be no part of it. A hard mark means something, and a soft one nothing.
HARD_MARKS = (Kind.RARITY, Kind.LANGUAGE, Kind.COUNT, Kind.POINTS, Kind.GRADER)
SOFT_MARKS = (Kind.FINISH, Kind.FACT, Kind.GRADE, Kind.CARDS, Kind.GREETING, Kind.LINK)
_PRINT_IN_A_LINK = re.compile(r"/([\w.]+)/([A-Z]*\d+)(?:[_./]\w*)*$")
LONGEST_TAG = 3  # words; more make a remark to the reader
_CODE = re.compile(r"[A-Z][A-Z0-9-]{1,5}|[A-Za-z]{1,5}\d[\w.-]*|[D-J]")


def is_a_mark(part: Part, kinds: Sequence[Kind] = (*SOFT_MARKS, *HARD_MARKS)) -> bool:
    is_a_code = part.is_a(Kind.SET) and part.text.isupper() and not part.is_a(Kind.FINISH)
    return part.is_a(*kinds) and not part.is_a(Kind.NAME) and not is_a_code


def is_a_print(parts: Sequence[Part], names: CardNames) -> bool:
    """Whether it is all set, number and regulation mark. A set that we lack is known by its shape."""

    def fits(part: Part) -> bool:
        return part.is_a(Kind.SET, Kind.NUMBER) or (
            part.is_a(Kind.WORD, Kind.FINISH) and bool(_CODE.fullmatch(part.text))
        )

    if not parts or not names.has_prints or not all(map(fits, parts)):
        return False
    is_a_lone_count = len(parts) == 1 and parts[0].may_be_a_count
    return holds(parts, Kind.SET) or (not is_a_lone_count and any(re.search(r"\d", part.text) for part in parts))


def _is_a_breakdown(parts: Sequence[Part]) -> bool:
    """Whether it says how many of the copies have which finish. "And 1 gold" may be one more."""
    rest = [part for part in parts if not part.may_be_a_count]
    is_added = parts[0].text.lower() in ("and", "&")
    return (
        holds(rest, Kind.FINISH)
        and are_all(rest, Kind.FINISH, Kind.FILLER)
        and not (holds(rest, Kind.RARITY) or is_added)
    )


@dataclass
class Remarks:
    """What the remarks of one line add up to."""

    names: CardNames
    prints: list[str] = field(default_factory=list)
    print_cells: list[Cell] = field(default_factory=list)
    marks: list[Part] = field(default_factory=list)  # those of the HARD_MARKS
    numbers: list[Aside] = field(default_factory=list)  # that stand alone, and may be a count, points or a print's
    asides: list[Aside] = field(default_factory=list)
    of_a_finish: int = 0
    zone: str | None = None

    def scan(self, text: str) -> Sequence[Part]:
        """The text's parts, where a lone letter at either end is the rarity that begins with it."""
        parts, initials = self.names.vocabulary.scan(text), self.names.rarity_of_initial
        ends = [part for part in (*parts[:1], *parts[-1:]) if part.text.upper() in initials]
        rarities = {end: replace(end, kinds=frozenset({Kind.RARITY}), value=initials[end.text.upper()]) for end in ends}
        return [rarities.get(part, part) for part in parts] if ends else parts

    def take_marks(self, parts: Sequence[Part]) -> None:
        self.marks += [part for part in parts if part.is_a(*HARD_MARKS)]
        self._take_links(parts)
        self.asides += [
            Aside(part.text) for part in parts if not part.is_a(*HARD_MARKS) and part.kinds != {Kind.FILLER}
        ]

    def _take_links(self, parts: Sequence[Part]) -> None:
        """A link to a card's page or picture may end in its set and number."""
        for found in filter(None, (_PRINT_IN_A_LINK.search(part.text) for part in parts if part.is_a(Kind.LINK))):
            if self.names.catalogue.sets_called(found[1]):
                self.print_cells.append(Cell("Link", f"{found[1]} {found[2]}"))

    def take(self, text: str, label: str = "", place: Place = Place.ON_A_CARD) -> None:
        parts = self.scan(text)
        marks = [part for part in parts if is_a_mark(part)]
        rest = [part for part in parts if part not in marks and not part.is_a(Kind.FILLER)]
        self._take_links(marks)
        spare_zone = self.names.game.spare_zone
        is_side = bool(spare_zone) and any(part.is_a(Kind.SIDE) or part.value == spare_zone for part in rest)
        if not parts:
            if text.strip(" -–—_.,;:✓✔✅☑"):  # a star or an emoji
                self.asides.append(Aside(text, place, label))
        elif not rest and not holds(parts, *WARNINGS) and not (len(parts) > 1 and holds(parts, Kind.COUNT)):
            self.marks += [part for part in marks if part.is_a(*HARD_MARKS)]
            if not are_all(parts, *HARD_MARKS):
                self.asides.append(Aside(text, Place.PERSON, label))
        elif len(parts) == 1 and parts[0].may_be_a_count:
            self.numbers.append(Aside(text, place, label))
        elif rest == [parts[-1]] and rest[0].is_a(Kind.NUMBER) and holds(marks, Kind.RARITY):  # "Epic 4"
            self.take(text[: rest[0].start], label, place)
            self.take(rest[0].text)
        elif _is_a_breakdown(parts):
            self.of_a_finish += sum(part.number or 0 for part in parts if part.may_be_a_count)
            self.asides.append(Aside(text, Place.PERSON, label))
        elif is_a_print(rest, self.names) and not label:
            self.prints.append(without(text, [part for part in parts if part not in rest]))
            self.take_marks(marks)
        elif rest and are_all(rest, Kind.ZONE, Kind.MAIN, Kind.GROUP, *([Kind.SIDE] if is_side else [])):
            self.zone = spare_zone if is_side else self.zone or next((part.value for part in rest if part.value), None)
            self.take_marks(marks)
        elif (
            "," in text and holds(marks, Kind.RARITY, Kind.GRADER) and not holds(parts, *WARNINGS, Kind.TURN, Kind.NAME)
        ):
            for clause in text.split(","):
                self.take(clause.strip(), label, place)
        else:
            self.asides.append(Aside(text, place, label))

    def take_field(self, text: str, kind: Kind) -> None:
        """Use the cell of a rarity or a language. One that we do not know is asked about, if the game has any."""
        label = kind.name.title()
        text = text.upper() if kind is Kind.LANGUAGE and len(text) <= 3 else text
        if not text.strip(" -–—") or key_of(text) in words("labels", "no"):
            return
        if not holds(self.scan(text), kind) and (kind is Kind.LANGUAGE or self.names.game.rarities):
            self.asides.append(Aside(text, label=label, why=f"It is no {label.lower()} that we know."))
        else:
            self.take(text, label)

    def take_cell(self, cell: Cell) -> None:
        key, heading = key_of(cell.text), self.scan(spaced(cell.label))
        place = place_of(cell.label)
        if self.names.rarity_points and cell.text.isdecimal() and re.search("(?i)cost|value", cell.label):
            place = Place.ON_A_CARD  # it may be Rarity Points
        is_a_box = holds(heading, Kind.RARITY, Kind.FINISH, Kind.LANGUAGE, Kind.GRADE, *WARNINGS)
        is_a_box = is_a_box and not are_all(heading, Kind.WORD, Kind.CARDS, Kind.DOUBT)  # "Real card?"
        is_the_usual = any(part.is_a(Kind.RARITY) and part.value == self.names.game.default_rarity for part in heading)
        if not key or key in words("labels", "no"):
            if concern(cell.label, Place.PERSON, self.names):
                self.asides.append(Aside(cell.label))
            elif key in ("no", "false", "nein", "non") and (is_the_usual or not is_a_box) and place is Place.ON_A_CARD:
                self.asides.append(Aside(cell.text, label=cell.label, why="It may change the list.", amends=True))
        elif key in words("labels", "yes") and is_a_box:
            self.take(spaced(cell.label))
        elif holds(heading, Kind.POINTS) and cell.text.isdecimal():
            self.take(f"{cell.text} RP")
        elif place is Place.DETAIL and holds(self.scan(cell.text), Kind.COUNT):  # a Weakness of ×2
            self.asides.append(Aside(cell.text, place, cell.label))
        elif is_a_print(self.names.vocabulary.scan(cell.text), self.names):
            self.print_cells.append(cell)
        else:
            self.take(cell.text, cell.label or "Under", place)

    def with_language(self, card: Identity) -> Identity:
        written = {part.value: part.text for part in self.marks if part.is_a(Kind.LANGUAGE)}
        if len({*written, *filter(None, [card.language])}) > 1:
            self.asides.append(Aside(", ".join(written.values()), why="The line gives two languages."))
            return card
        return replace(card, language=next(iter(written))) if written else card

    def with_rarity(self, card: Identity) -> Identity:
        """The card with its rarity, which may stand as a word or as Rarity Points."""
        costs = self.names.rarity_points
        written = {part.value: part.text for part in self.marks if part.is_a(Kind.RARITY)}
        written |= {card.rarity: card.rarity} if card.rarity and card.rarity_written else {}
        points = {part.text: part.number for part in self.marks if part.is_a(Kind.POINTS) and part.number is not None}
        for aside in [
            own for own in self.numbers if costs and not own.label and own.text.isdecimal() and own.text != "1"
        ]:
            self.numbers.remove(aside)
            points[aside.text] = int(aside.text)
            if int(aside.text) and int(aside.text) in costs.values() and not written:
                self.asides.append(replace(aside, why="It may be a count, or Rarity Points.", amends=True))
        for text, number in points.items():
            fitting = [rarity for rarity, cost in costs.items() if cost == number]
            if len(fitting) == 1:
                written.setdefault(fitting[0], text)
            elif not set(fitting) & set(written):
                self.asides.append(Aside(text, why="No rarity has that many points.", amends=True))
        if len(written) > 1:
            self.asides.append(Aside(", ".join(written.values()), why="The line gives two rarities.", amends=True))
        if card.rarity_written or not written:
            return card
        return self.names.offered_with_rarity(card, next(iter(written)))

    def counts(self) -> tuple[int, ...]:
        """Each number that is written as a count, or that stands alone and outside any column."""
        alone = [self.scan(aside.text)[0] for aside in self.numbers if not aside.label]
        return tuple(part.number or 0 for part in (*self.marks, *alone) if part.may_be_a_count)

    def left_over(self, card: Identity, written: str) -> tuple[Aside, ...]:
        """What is set aside beside this card, whose line was so `written`."""
        in_columns = [aside for aside in self.numbers if aside.label]
        asides = (self._with_doubt_of(card, aside) for aside in (*self.asides, *in_columns))
        return tuple(
            replace(aside, why="It is not clear what it says of the card.")
            if self._is_an_odd_tag(aside, card, written)
            else aside
            for aside in asides
        )

    def _is_an_odd_tag(self, aside: Aside, card: Identity, written: str) -> bool:
        """Whether it is a word or two in brackets that neither we nor the card's own text explain."""
        parts, key = self.scan(aside.text), name_key(aside.text)
        if aside.why or not card.sure or not re.search(rf"[(\[]\s*{re.escape(aside.text)}\s*[)\]]", written):
            return False
        facts = (
            text for own in card.cards for text in (*own.abilities, *own.types, *(name for name, _ in own.attacks))
        )
        is_explained = (
            holds(parts, Kind.GROUP) or aside.text.lower().startswith(("for ", "from ")) or key in map(name_key, facts)
        )
        return (
            len(parts) <= LONGEST_TAG
            and holds(parts, Kind.WORD)
            and not (is_explained or concern(aside.text, aside.place, self.names))
        )

    def _with_doubt_of(self, card: Identity, aside: Aside) -> Aside:
        """The aside as a question, if words that look harmless could make it another card or rarity."""
        if aside.why or not card.sure or aside.place is Place.DETAIL:
            return aside
        is_short = len(aside.text.split()) <= LONGEST_TAG and aside.place is Place.ON_A_CARD
        if is_short and self.names.lacks_its_print(card) and holds(self.scan(aside.text), Kind.WORD):
            return replace(aside, why="It may say which print the card is.")
        if other := self.names.other_card_with(card, aside.text):
            return replace(aside, why=f"With it, the line may mean {other}.", amends=True)
        return replace(aside, why="It may stand for a rarity.") if self._may_be_a_rarity(aside, card) else aside

    def _may_be_a_rarity(self, aside: Aside, card: Identity) -> bool:
        if not self.names.game.rarities or card.rarity_written or aside.why or aside.place is not Place.ON_A_CARD:
            return False
        parts = self.names.vocabulary.scan(aside.text)
        return not parts or (len(parts) <= 2 and holds(parts, Kind.WORD, Kind.LOOK, Kind.NUMBER))

    def with_rarity_in_doubt(self, card: Identity) -> Identity:
        """The card with each rarity on offer, if its own line has a word or a sign that may be one."""
        odd = [own for own in self.asides if not own.label and self._may_be_a_rarity(own, card)]
        odd = [own for own in odd if not concern(own.text, own.place, self.names)]
        if not odd or not card.sure:
            return card
        self.asides = [aside for aside in self.asides if aside not in odd]
        written = " ".join(aside.text for aside in odd)
        spellings = self.names.game.rarity_of_spelling
        nearest_first = sorted(spellings, key=lambda key: -fuzz.ratio(key, name_key(written), score_cutoff=CLOSE_RATIO))
        rarities = dict.fromkeys(spellings[key] for key in nearest_first)
        remark = Remark(RuleId.UNKNOWN_CARD, Level.REVIEW, f"“{written}” beside {card.name} may stand for a rarity.")
        offered = tuple(f"{card.name} - {rarity}" for rarity in rarities)
        return replace(card, sureness=card.sureness.of_name_alone, candidates=offered, remarks=(*card.remarks, remark))
