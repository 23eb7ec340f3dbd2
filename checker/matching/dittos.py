"""Ditto marks, which stand for the words above them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from checker.matching import line_parsing
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed
from checker.model import Cell, Line

_SIGN = r"""-?(?:["”“„〃″]{1,2}|''|’’|,,|\^+)-?"""
_MARK = rf"(?:{_SIGN}|(?i:ditto(?!\s+{_SIGN})|same(?: as above)?|as above))"  # before a sign, Ditto is the Pokémon
_MARKS = re.compile(rf"(?<!\S){_MARK}(?:\s+{_MARK})*(?!\S)")
MOST_WORDS = 10  # of the line above
MOST_CHARACTERS = 6_000  # in all the ways to fill one line in. A card's line needs some hundreds


def has_marks(line: Line) -> bool:
    return any(_MARKS.search(text) for text in (line.text, *(cell.text for cell in line.spare)))


def resolved(item: Parsed, above: Parsed | None, names: CardNames) -> Parsed:
    """The item as if the words `above` stood in place of its marks. If they make no card, it stays in doubt."""
    if above is None or (item.card.cards and item.card.is_exact and not item.asides and _is_a_word(item.text)):
        return item  # Ditto is a Pokémon too
    most = MOST_CHARACTERS // max(len(item.line.written), 1)
    ways = list(islice(_readings(item.line, above), most + 1))
    readings = (line_parsing.parse(line, names) for line in (ways if len(ways) <= most else ()))
    whole = [own for own in readings if own.card.sure and (not own.card.remarks or own.card.name == above.card.name)]
    best = max(whole, key=lambda own: (-len(own.asides), own.card.is_exact), default=None)
    if best is None:
        return replace(item, count_doubt="It is not clear what its ditto marks stand for.", firm_doubt=True)
    # The line keeps its text as written, and takes the fields that the next row's marks will need.
    return replace(best, line=replace(item.line, fields=best.line.fields, spare=best.line.spare))


def _is_a_word(text: str) -> bool:
    return all(found[0].isalpha() for found in _MARKS.finditer(text)) and bool(re.search("(?i)ditto", text))


def _readings(line: Line, above: Parsed) -> Iterator[Line]:
    """The ways to fill the marks in, the likeliest first."""
    cells = {cell.label: cell.text for cell in above.line.spare}
    spare = tuple(Cell(c.label, cells.get(c.label, "")) if _MARKS.fullmatch(c.text) else c for c in line.spare)
    if line.fields and above.line.fields:
        own = {
            key: getattr(above.line.fields, key) for key, text in vars(line.fields).items() if _MARKS.fullmatch(text)
        }
        fields = replace(line.fields, **own)
        for name in _filled(fields.name, above.line.fields.name.split()):
            yield replace(line, fields=replace(fields, name=name), spare=spare)
        return
    rarity = above.card.rarity if above.card.rarity_written and above.card.rarity else ""
    words = [*above.text.split(), *(rarity.split() if rarity not in above.text else [])]
    for text in _filled(line.text, [word for word in words if word.strip("-–—,")][:MOST_WORDS]):
        yield replace(line, text=text, spare=spare)


def _filled(text: str, words: list[str], runs_left: int = 2) -> Iterator[str]:
    """The text with each run of marks replaced by a run of the words, the longest first."""
    found = _MARKS.search(text)
    if not found or not runs_left:
        yield text
        return
    before, after = text[: found.start()], text[found.end() :]
    is_first = not any(map(str.isalpha, re.sub(r"(?i)\d\s?x|x\s?\d", "", before)))
    for size in range(len(words), 0, -1):
        for start in [0] if is_first else range(1, len(words) - size + 1):
            for rest in _filled(after, words[start + size - 1 :], runs_left - 1):
                yield before + " ".join(words[start : start + size]) + rest
