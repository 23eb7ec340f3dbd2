"""Cut a card's line into the stretch that holds its name, and the brackets, comments and clauses around that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from checker.matching.card_names import CardNames
from checker.matching.parts import WARNINGS, Kind, holds, places_in

COMMENT = re.compile(r"(?<!:)//|\s#(?=\s|[^\W\d]{3})|\s<-+")
# Emoji and the like, but for those in names.
SYMBOLS = re.compile(r"(?:(?![♀♂☆★♢])[\u2190-\u21ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff])+")
CORRECTED_INITIALS = re.compile(r"®|(?<!\d)(?<!\d )€(?! ?\d)")  # what autocorrect makes of "(r)" and "(e)"
_STRUCK = re.compile(r"~~(.+?)~~")
_BRACKETED = re.compile(r"\((?![^\W\d]\)\S)[^()]*\)|\[[^\[\]]*\]|\{[^{}]{2,}\}|<[^<>]+>")
_SEPARATOR = re.compile(r"\s[-–—/]+\s|[–—,;\t|]|[.!]\s|(?P<reason>\s)(?=(?:for|to|because|since|but|as)\s)")
_LAST_COUNT = re.compile(r"(?!(?<=\d):\d\d)(?:[:=]|(?<!\.)\.\.+)\s*(\d{1,2})\s*$")  # but no time of day


@dataclass(frozen=True)
class Stretches:
    main: str
    remarks: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()


def stretches_of(text: str, names: CardNames) -> Stretches:
    struck = tuple(_STRUCK.findall(text))
    text, *remarks = COMMENT.split(_STRUCK.sub(" ", text), maxsplit=1)
    # A star at the end may stand for a rarity. In a game without rarities, it may be part of the name.
    signs = f"{SYMBOLS.pattern}|{CORRECTED_INITIALS.pattern}|\\*+$" if names.game.rarities else SYMBOLS.pattern
    text = text if names.game.rarities else text.removesuffix("**")  # the end of bold type over several lines
    remarks += re.findall(signs, text)
    text = re.sub(signs, " ", text)
    if last := _LAST_COUNT.search(text):
        text, remarks = text[: last.start()], [f"x{last[1]}", *remarks]

    def cut_out(found: re.Match[str]) -> str:
        inside = found[0][1:-1].strip()
        if _is_part_of_the_name(inside, names):
            return found[0]
        remarks.append(inside)
        return " "

    clauses, scan = list(_clauses(_BRACKETED.sub(cut_out, text), names)), names.vocabulary.scan
    main = next(
        (at for kind in (Kind.NAME, Kind.WORD) for at, own in enumerate(clauses) if holds(scan(own), kind)), None
    )
    if main is None:
        kept = list(range(len(clauses)))
    elif names.catalogue:
        kept = [main]
    else:
        kept = [at for at, own in enumerate(clauses) if not at or _is_part_of_the_name(own, names)]
    others = (own for at, own in enumerate(clauses) if at not in kept)
    return Stretches(" - ".join(clauses[at] for at in kept), (*others, *map(str.strip, remarks)), struck)


def _is_part_of_the_name(remark: str, names: CardNames) -> bool:
    """A letter may be a type or an Unown's. With no catalogue, any unknown words may tell two cards apart."""
    if names.catalogue:
        return len(remark) == 1 and not remark.isdigit() and remark != "?" and not names.game.rarities
    parts = names.vocabulary.scan(remark)
    has_count = any(part.may_be_a_count for part in parts)
    return holds(parts, Kind.WORD) and not has_count and not holds(parts, *WARNINGS, Kind.TURN)


def _clauses(text: str, names: CardNames) -> Iterator[str]:
    """The text between commas and dashes. A name may hold those too, and an abbreviation a full stop."""
    start, parts = 0, names.vocabulary.scan(text)
    word_ends = {part.end for part in parts if part.is_a(Kind.WORD, Kind.EVERYDAY)}
    in_parts = places_in((part.start, part.end) for part in parts)
    for found in _SEPARATOR.finditer(text):
        at = found.start()
        in_a_part = not in_parts.isdisjoint(range(*found.span()))
        in_brackets = text.count("(", 0, at) > text.count(")", 0, at)
        may_be_in_a_name = (found[0][0] == "." and at in word_ends) or (found["reason"] and not names.catalogue)
        if not (in_a_part or in_brackets or may_be_in_a_name):
            yield from filter(None, [text[start:at].strip()])
            start = found.end()
    yield from filter(None, [text[start:].strip()])
