"""Take the count off a line, and tell counts from row numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from checker.matching.card_names import CardNames
from checker.model import Box, Game, Identity, Line

MAX_COUNT = 999
_BULLETS = re.compile(r"^(?:[\s*•·●○◦▪■‣⁃∙>+✓✔☐☑–—]|-(?!\d)|\[[ xX]\])+")
_ROW_NUMBER = re.compile(r"#?\d{1,3}[.):]?\s+(?=[x×]?\d{1,3}\s*[x×]?\s+\S)", re.IGNORECASE)
_LEADING = re.compile(
    r"(?:[(\[]?[x×](?P<after>\d+)[)\]]?\s+"
    r"|[(\[]?(?P<times>\d+)\s*(?:[x×][)\]]?[\s:-]+|×|(?-i:x(?=[A-Z])))"
    r"|(?P<hash>#\s*)?[(\[]?(?P<plain>-?\d+)(?:[.,]0)?(?P<mark>[.)\]:]\s*(?!\d)|[.):]\s+|\s*[,;|–—-]\s+|\s+|[,;|]))",
    re.IGNORECASE,
)
_TRAILING = re.compile(
    r"[\s,:–—-]+[(\[]?(?:[x×*]\s?(\d{1,3})|(\d{1,3})\s?[x×])[)\]]?$|×(\d{1,3})$|\s*\((\d{1,2})\)$|:\s*(\d{1,2})$",
    re.IGNORECASE,
)
_LAST_NUMBER = re.compile(r"(.*[^\s,:–—-])[\s,:–—-]+(\d{1,2})")
_NEXT_CARD = re.compile(r"\s*[,;]\s*(?=\d{1,2}\s*[x×]?\s+[^\W\d])")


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


def without_markup(text: str) -> str:
    """The text without bullets, Markdown and a trailing comment."""
    text = re.sub(r"\s+(//|#\s).*", "", _BULLETS.sub("", text)).replace("**", "").strip("`")
    return text.strip().rstrip(",;")


def one_card_each(line: Line) -> list[Line]:
    """The line, cut where it holds several cards: `4 Iono, 2 Arven` is two lines."""
    if line.count or line.fields or line.evidence or not _LEADING.match(without_markup(line.text)):
        return [line]
    return [replace(line, text=text) for text in _NEXT_CARD.split(line.text)]


def parse(line: Line, names: CardNames) -> Parsed:
    """The line's count and card. Of a line in fields, only the name can hold a count."""
    if not line.fields:
        return _parse(line, without_markup(line.text), names)
    parsed = _parse(line, without_markup(line.fields.name), names)
    number, rarity = map(without_markup, (line.fields.number, line.fields.rarity))
    fields = replace(line.fields, name=parsed.text, number=number, rarity=rarity)
    return replace(parsed, text=str(fields), card=names.identify_fields(fields))


def _parse(line: Line, text: str, names: CardNames) -> Parsed:
    if line.count is not None:
        number = re.fullmatch(r"(?i)[x×]?\s*(-?\d{1,12})\s*[x×]?", line.count)
        doubt = None if number else f"“{line.count}” is not a count."
        return Parsed(line, text, names.identify(text), int(number[1]) if number else 1, count_doubt=doubt)
    # A name may begin with a number: 5555 Fan.
    if not text or _is_whole_name(text, names):
        return Parsed(line, text, names.identify(text))
    if row_number := _ROW_NUMBER.match(text):
        text = text[row_number.end() :]
    leading, count = _LEADING.match(text), None
    if leading and text[leading.end() :].strip():
        text = text[leading.end() :].strip()
        count = int((leading["after"] or leading["times"] or leading["plain"])[:12])
    plain = bool(leading and leading["plain"] and not row_number)
    punctuated = bool(plain and leading and (leading["hash"] or leading["mark"][0] in ".)"))
    trailing = _TRAILING.search(text)
    if trailing and (count is None or plain) and not (count and text.endswith(")") and not punctuated):
        text, count = text[: trailing.start()], int(next(filter(None, trailing.groups())))
        plain = punctuated = False
    return Parsed(line, text, names.identify(text), count, plain, punctuated)


def _is_whole_name(text: str, names: CardNames) -> bool:
    return text.split()[0] in names.leading_numbers and names.identify(text).sure


def settle(lines: Sequence[Parsed], names: CardNames) -> list[Parsed]:
    """The lines, with what only the whole list shows: that numbers are row numbers, or that counts come last."""
    if _are_row_numbers([item for item in lines if item.may_be_row_number], names.game):
        return [
            replace(
                item,
                count=1,
                other_counts=(),
                count_shape=None,
                count_doubt=item.count_doubt if item.firm_doubt else None,
            )
            if item.may_be_row_number
            else item
            for item in lines
        ]
    if any(item.count is not None for item in lines):
        return list(lines)
    trailing = [_with_last_number(item, names) for item in lines]
    if sum(item is not None for item in trailing) > 0.7 * len(lines):
        return [counted or item for counted, item in zip(trailing, lines, strict=True)]
    return list(lines)


def _are_row_numbers(lines: Sequence[Parsed], game: Game) -> bool:
    numbers = [item.count or 0 for item in lines]
    if game.counted and not all(item.punctuated for item in lines):
        return len(numbers) >= 12 and numbers == list(range(1, len(numbers) + 1))
    # A skipped or repeated number does not make the rest into counts.
    enough = 6 if game.counted else 3
    return len(numbers) >= enough and len({n for n in numbers if n <= len(numbers) + 5}) >= 0.7 * len(numbers)


def _with_last_number(item: Parsed, names: CardNames) -> Parsed | None:
    """The line with its last number as its count, if it can be one: `Ultra Ball 4`, but not `Budew PRE 4`."""
    found = _LAST_NUMBER.fullmatch(item.text)
    if not found or item.card.number_written or item.line.evidence:
        return None
    if fields := item.line.fields:  # a number column with no count beside it holds the counts
        last = fields.number == found[2] and replace(fields, number="")
        return replace(item, text=str(last), card=names.identify_fields(last), count=int(found[2])) if last else None
    card = names.identify(found[1])
    return replace(item, text=found[1], card=card, count=int(found[2]))
