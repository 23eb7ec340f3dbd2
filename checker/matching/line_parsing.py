"""Take the count off a line, and read its card."""

import re
from dataclasses import dataclass, replace

from checker.matching import phrases
from checker.matching.accounting import Aside
from checker.matching.card_names import CardNames
from checker.matching.parts import Kind
from checker.matching.phrases import Phrase
from checker.model import Box, Identity, Line

MAX_COUNT = 999
MOST_ROW_NUMBERS = 4  # before one card. Each has the rest of the line read again
_BULLETS = re.compile(
    r"^(?:[\s*•·●○◦▪■‣⁃∙>+✓✔✅☐☑–—→➤►]|-(?!\d)|\[[ xX]\]|[a-z]\) |o (?=\d)"
    r"|(?i:just|only) (?=one |a |\d)|(?i:card|slot) ?\d\d?[:.)] )+"
)
_CLEAN = re.compile(r"(?:\* )?([1-9]\d?) ([^\W\d].*)")
_ROW_NUMBER = re.compile(r"(?i)#?(\d{1,3})([.):]|\s[-–])?\s+(?=[x×]?\d{1,3}(?:\s*[x×])?\s+\S)")
_LEADING = re.compile(
    r"(?:[(\[]?[x×]\s?(?P<after>\d+)[)\]]?[\s:-]+"
    r"|(?P<sum>\d\d?(?:\s?\+\s?\d\d?)+)x?\s+"
    r"|[(\[]?(?P<times>\d+)\s*(?:[x×*][)\]]?[\s:-]+|[×*]|(?-i:x(?=[A-Z])))"
    r"|(?P<hash>#\s*)?[(\[]?(?P<plain>-?\d+)(?:[.,]0)?"
    r"(?P<mark>[.)\]:]\s*(?!\d)|[.):]\s+|\s*[,;|=–—-]\s+|\s+|[,;|]|/(?=[^\W\d])|\s*[=–—-](?=[^\W\d])|(?=[^\W\d]{3})))",
    re.IGNORECASE,
)
_TRAILING = re.compile(r"(?i)(?<!\s)\s+(?:[x×]\s?\d\d?|\d\d?[x×])$")
_TALLY = re.compile(r"^(?P<first>[I|/]{1,4})\s+|(?<!\s)\s+(?P<last>[I|/]{2,9}|\|)$")


@dataclass(frozen=True)
class Parsed:
    """A line that may be a card."""

    line: Line
    text: str  # without its count
    card: Identity
    count: int | None = None
    may_be_row_number: bool = False
    punctuated: bool = False  # "3." or "3)"
    count_doubt: str | None = None
    other_counts: tuple[int, ...] = ()
    firm_doubt: bool = False  # `count_doubt` stays even if the number turns out to be a row number
    count_shape: int | None = None
    count_box: Box = ()
    first_number: int | None = None  # of a line with two; only the whole list shows whether it numbers the row
    asides: tuple[Aside, ...] = ()
    grader: str = ""
    zone: str | None = None  # written on the line itself
    is_offered: bool = False  # the line stands for this card without naming it
    block: int = 0  # the same for lines that no blank line or other writing parts

    @property
    def is_known(self) -> bool:
        """Whether it names a card of the catalogue beyond doubt."""
        return self.card.name_sure and bool(self.card.cards)

    @property
    def may_be_name_and_age(self) -> bool:
        """Whether it is one word and a bare number, as "Kieran (10)" is."""
        return self.line.count is None and bool(re.fullmatch(r"\W*[^\W\d]{2,}[\s,:(–—-]+\d\d?\W*", self.line.text))

    @property
    def is_counted_in_words(self) -> bool:
        return bool(self.count) and not re.search(r"\d", self.line.written.replace(self.text, ""))


def without_markup(text: str) -> str:
    """The text without bullets, Markdown, the frame of an emoji digit, and quotes around it all."""
    if "**" in text.rstrip("*"):  # alone at the end, they may stand for a rarity
        text = text.replace("**", "")
    text = _BULLETS.sub("", text).replace("\u20e3", "").strip("`").strip().rstrip(",;")
    return text[1:-1] if re.fullmatch(r"[\"“'][^\"“”]*\w[^\"“”]*[\"”']", text) else text


def clean(line: Line, names: CardNames, block: int) -> Parsed | None:
    """The line, if it is a count and a known card with nothing left over. Most are, and need no other step."""
    found = _CLEAN.fullmatch(line.text) if line.count is None and not (line.fields or line.spare) else None
    if not found or not names.catalogue or found[1] in names.leading_numbers:
        return None
    card = phrases.plain_card(found[2], names)
    return (
        Parsed(line, found[2], card, int(found[1]), True, count_doubt=line.count_doubt, block=block) if card else None
    )


def parse(line: Line, names: CardNames) -> Parsed:
    """The line's count and card. Of a line in fields, only the name can hold a count."""
    text = without_markup(line.fields.name if line.fields else line.text)
    if line.count is None:
        lead = _leading(Parsed(line, text, Identity()), names)
    else:
        count = count_in(line.count, names)
        doubt = f"“{line.count}” is not a count." if count is None else None
        lead = Parsed(line, text, Identity(), 1 if count is None else count, count_doubt=doubt)
    fields = line.fields and replace(line.fields, number=without_markup(line.fields.number))
    return _with_phrase(lead, phrases.read(lead.text, names, line.spare, fields))


def without_count(line: Line, names: CardNames) -> tuple[str, bool]:
    """All else that the line says, and whether it has a count that was plain to take off."""
    text = without_markup(line.text)
    if line.count is not None:
        return text, True
    lead = _leading(Parsed(line, text, Identity()), names)
    if lead.count is not None:
        return lead.text, True
    return _TRAILING.sub("", text), bool(_TRAILING.search(text))


def count_in(text: str, names: CardNames) -> int | None:
    """The count, if the text is nothing else: "4", "x4", "four", "4 copies"."""
    if number := re.fullmatch(r"(?i)[x×]?\s*(-?\d{1,12})\s*[x×]?", text):
        return int(number[1])
    parts = names.vocabulary.scan(text)
    return parts[0].number if len(parts) == 1 and parts[0].is_a(Kind.COUNT, Kind.NUMBER_WORD) else None


def _leading(item: Parsed, names: CardNames, row_numbers: int = 0) -> Parsed:
    """The item with the count at the start of its text taken off."""
    text = item.text
    # A name may begin with a number: 5555 Fan.
    if not text or (text.split()[0] in names.leading_numbers and phrases.read(text, names).card.sure):
        return item
    if row_numbers < MOST_ROW_NUMBERS and (row := _ROW_NUMBER.match(text)):
        after = _leading(replace(item, text=text[row.end() :]), names, row_numbers + 1)
        if after.count is not None and after.first_number is None:
            return replace(
                after,
                first_number=int(row[1]),
                punctuated=bool(row[2]) and row[2].strip() not in "-–",
                may_be_row_number=False,
            )
    if (joined := re.fullmatch(r"(.*[a-z])x(\d\d?)", text)) and names.exactly(joined[1]) and names.catalogue:
        return replace(item, text=joined[1], count=int(joined[2]))
    if worded := _in_words(item, names):
        return worded
    found = _LEADING.match(text)
    rest = text[found.end() :].strip() if found else ""
    if not found or not rest or (names.vocabulary.scan(text)[0].is_a(Kind.FACT) and not _is_a_card(rest, names)):
        return item
    if found["sum"]:  # "2+1" may also be two cards, and one that is still in question
        terms = [int(term) for term in found["sum"].split("+")]
        return replace(item, text=rest, count=sum(terms), other_counts=(terms[0],))
    count = int((found["after"] or found["times"] or found["plain"])[:12])
    punctuated = bool(found["plain"] and (found["hash"] or found["mark"][:1] in (".", ")")))
    if punctuated and (worded := _in_words(replace(item, text=rest), names)):
        return replace(worded, first_number=count, punctuated=True)
    rest = rest[3:] if rest.lower().startswith("of ") and names.catalogue else rest
    return replace(item, text=rest, count=count, may_be_row_number=bool(found["plain"]), punctuated=punctuated)


def _in_words(item: Parsed, names: CardNames) -> Parsed | None:
    """The item, if its count is "four", "4 copies of", "a" or a tally."""
    text, parts = item.text, names.vocabulary.scan(item.text)
    if (tally := _TALLY.search(text)) and names.exactly(rest := _TALLY.sub("", text, count=1)) and names.catalogue:
        return None if item.line.evidence else replace(item, text=rest, count=len(tally["first"] or tally["last"]))
    if len(parts) < 2 or (text[0].isdigit() and not parts[0].is_a(Kind.COUNT)) or names.exactly(text):
        return None
    first, last = parts[0], parts[-1]
    rest = re.sub(r"(?i)^[\s:x×–—-]*\s(of\s+)?", "", text[first.end :])
    if first.is_a(Kind.COUNT) and not re.fullmatch(r"(?i)[\d\sx×*]+", first.text):
        return replace(item, text=rest, count=first.number)
    if first.is_a(Kind.NUMBER_WORD) and rest != text[first.end :] and (_is_a_card(rest, names) or not names.catalogue):
        return replace(item, text=rest, count=first.number)
    if first.text.lower() in ("a", "an") and _is_a_card(rest, names):
        return replace(item, text=rest, count=1)
    if last.is_a(Kind.NUMBER_WORD) and not first.may_be_a_count and _is_a_card(rest := text[: last.start], names):
        return replace(item, text=rest.rstrip(" :,–—-("), count=last.number)
    return None


def _is_a_card(text: str, names: CardNames) -> bool:
    card = phrases.read(text, names).card
    return bool(card.cards) and (card.recognised or bool(names.speller.longer_names(text)))


def _with_phrase(lead: Parsed, phrase: Phrase) -> Parsed:
    """The line with its card, and with one count out of all that it gives."""
    item = replace(
        lead, text=phrase.text, card=phrase.card, asides=phrase.asides, grader=phrase.grader, zone=phrase.zone
    )
    counts = phrase.counts
    if counts and item.count is None:
        item = replace(item, count=counts[0])
    elif counts and item.may_be_row_number:
        item = replace(item, count=counts[0], first_number=item.count, may_be_row_number=False)
    if others := tuple(count for count in counts if count != item.count):
        item = with_two_counts(item, others[0])
    elif phrase.of_a_finish > (item.count or 1):
        item = replace(
            item, count_doubt="Its finishes add up to more than its count.", other_counts=(phrase.of_a_finish,)
        )
    return replace(item, count_doubt=item.count_doubt or item.line.count_doubt)


def with_two_counts(item: Parsed, other: int) -> Parsed:
    """The item in doubt, since the `other` number on its line may be its count too."""
    return replace(item, count_doubt="The line has two counts.", other_counts=(other,), firm_doubt=True)
