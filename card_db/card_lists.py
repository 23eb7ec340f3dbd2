"""Card lists that fans and organisers keep: CSV, LackeyCCG carddata.txt and OCTGN set.xml."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from card_db import textfiles
from card_db.catalogue import ENGLISH, Catalogue, to_records
from card_db.errors import CatalogueError, UnreadableText
from card_db.model import Card, CardSet
from card_db.names import name_key

MAX_BYTES = 50 * 2**20
_COLUMNS = {
    "name": ("name", "cardname", "card", "title", "cardtitle", "character"),
    "set": ("set", "setcode", "setname", "expansion", "edition"),
    "number": ("number", "no", "nr", "cardnumber", "collectornumber"),
    "kind": ("type", "cardtype", "kind", "category"),
    "aliases": ("aliases", "alias"),
    "classes": ("classes", "class", "tags"),
}
_FIELD_OF = {spelling: field for field, spellings in _COLUMNS.items() for spelling in spellings}
_STATS = ("aura", "skill", "stamina", "score")
Row = dict[str, str]


def read_card_lists(game: str, paths: Iterable[Path]) -> Catalogue:
    """A catalogue of the cards in these files."""
    return from_contents(game, ((path, content_of(path)) for path in paths))


def content_of(path: Path) -> bytes:
    """The bytes of a card list. Raises `CatalogueError` if it is unreadable or too large."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CatalogueError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB for a card list.")
        return path.read_bytes()
    except OSError as error:
        raise CatalogueError(f"Could not read {path}: {error.strerror}.") from error


def from_contents(game: str, files: Iterable[tuple[Path, bytes]]) -> Catalogue:
    """A catalogue of the cards in these files, each given as its path and its content."""
    if game == "pokemon":
        raise CatalogueError(
            "A card list lacks the marks and dates that Pokémon rules need. "
            "Update the catalogue over the internet, or import one that deckcheck exported."
        )
    cards: dict[Card, None] = {}  # a set that keeps its order
    aliases = defaultdict(list)
    origins = []
    for path, content in files:
        origins.append(path.name)
        for row in _rows(path, content):
            card = _card(row)
            cards[card] = None
            for alias in _parts(row.get("aliases", "")):
                aliases[alias].append(card.name)
    sets = [CardSet(code, code) for code in dict.fromkeys(card.set for card in cards) if code]
    return Catalogue(game, to_records(cards), sets, {ENGLISH: dict(aliases)}, date.today(), ", ".join(origins))


def _card(row: Row) -> Card:
    return Card(
        name=" ".join(row["name"].split()),
        set=row.get("set", "") if name_key(row.get("set", "")) else "",
        number=row.get("number", ""),
        kind=row.get("kind", "").lower(),
        classes=tuple(_parts(re.sub("[,;]", "|", row.get("classes", "").lower()))),
        stats=tuple((stat, int(row[stat])) for stat in _STATS if row.get(stat, "").isdecimal()),
    )


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]


def _rows(path: Path, content: bytes) -> list[Row]:
    try:
        text = textfiles.decode(content)
        rows = _octgn_rows(text) if text.lstrip().startswith("<") else _table_rows(text)
        named = [row for row in rows if name_key(row.get("name", ""))]
    except UnreadableText as error:
        raise CatalogueError(f"{path}: {error}") from error
    if not named:
        raise CatalogueError(f"No cards found in {path}. A card list needs a header row with a Name column.")
    return named


def _field(heading: str) -> str:
    return _FIELD_OF.get(name_key(heading), name_key(heading))


def _octgn_rows(text: str) -> Iterator[Row]:
    root = textfiles.parse_xml(text)
    for card in root.findall("cards/card"):
        properties = {_field(tag.get("name", "")): tag.get("value", "") for tag in card.findall("property")}
        yield properties | {"name": card.get("name", ""), "set": root.get("name", "")}


def _table_rows(text: str) -> Iterator[Row]:
    tables = [_split(text, separator) for separator in [*textfiles.likely_separators(text), "\t"]]
    headers = [
        (sum(name_key(cell) in _FIELD_OF for cell in row), len(row), at, table)
        for table in tables
        for at, row in enumerate(table[:30])
        if "name" in map(_field, row)
    ]
    if not headers:
        return
    *_, at, table = max(headers, key=lambda header: header[:2])
    fields = [_field(cell) for cell in table[at]]
    for row in table[at + 1 :]:
        if row != table[at]:
            # Reversed, so that the first of two columns with one meaning wins.
            yield dict(reversed(list(zip(fields, row, strict=False))))


def _split(text: str, separator: str) -> list[list[str]]:
    if separator == "\t" and "imagefile" in text.partition("\n")[0].lower():
        # LackeyCCG does not quote, and a quotation mark in card text would swallow the rows below it.
        return [[cell.strip() for cell in line.split("\t")] for line in text.split("\n")]
    return textfiles.split_table(text, separator)
