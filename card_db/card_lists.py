"""Card lists that fans and organisers keep: CSV, LackeyCCG carddata.txt and OCTGN set.xml."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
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
_BETWEEN_VALUES = re.compile(r"[|/,;]")
Cells = list[tuple[str, str]]  # those of one row, each after its heading
Row = dict[str, str]  # the same, by what each heading means
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def as_paths(given: Paths) -> list[Path]:
    """The one or several files that a caller gave. With none, an import would leave the catalogue empty."""
    paths = [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))
    if not paths:
        raise CatalogueError("Give at least one file of cards.")
    return paths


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
        for row in filter(_has_name, _rows(path, content)):
            card = _card(row)
            cards[card] = None
            for alias in _parts(_fields(row).get("aliases", "")):
                aliases[alias].append(card.name)
    sets = [CardSet(code, code) for code in dict.fromkeys(card.set for card in cards) if code]
    return Catalogue(game, to_records(cards), sets, {ENGLISH: dict(aliases)}, date.today(), ", ".join(origins))


def values_of(card: Card, attribute: str) -> list[str]:
    """What the card has under a column's heading. `|`, `/`, a comma or a semicolon parts several values."""
    key = name_key(attribute)
    cells = [cell for heading, cell in card.attributes if name_key(heading) == key]
    if not cells:
        known = {"set": [card.set], "number": [card.full_number], "kind": [card.kind], "classes": card.classes}
        known |= {"stage": [card.stage], "mark": [card.mark]} | {stat: [str(value)] for stat, value in card.stats}
        # A card list's Type is the card's kind. A catalogue with fingerprints has types of its own, such as Fire.
        cells = list(card.types if key == "type" and card.fingerprint else known.get(_field(attribute), ()))
    cells = [cell for cell in cells if cell.strip().upper() != "N/A"]  # like a dash, it stands for no value
    return [value.strip() for cell in cells for value in _BETWEEN_VALUES.split(cell) if name_key(value)]


def attributes_of(catalogue: Catalogue) -> list[str]:
    """The headings under which some card has a value."""
    headings = dict.fromkeys(heading for card in catalogue for heading, _ in card.attributes)
    known = ("type", "kind", "set", "number", "class", "stage", "mark", *_STATS)
    return [*headings, *(name for name in known if any(values_of(card, name) for card in catalogue))]


def _fields(row: Cells) -> Row:
    # Reversed, so that the first of two columns with one meaning wins.
    return {_field(heading): cell for heading, cell in reversed(row)}


def _attributes(row: Cells, stats: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The cells that no field of the card has taken."""
    fields = {*_COLUMNS, *stats}
    for heading, cell in row:
        if _field(heading) in fields:
            fields.remove(_field(heading))
        elif name_key(heading) and cell.strip():
            yield heading.strip(), cell.strip()


def _card(cells: Cells) -> Card:
    row = _fields(cells)
    stats = {stat: int(row[stat]) for stat in _STATS if row.get(stat, "").isdecimal()}
    return Card(
        name=" ".join(row["name"].split()),
        set=row.get("set", "") if name_key(row.get("set", "")) else "",
        number=row.get("number", ""),
        kind=row.get("kind", "").lower(),
        classes=tuple(_parts(re.sub("[,;]", "|", row.get("classes", "").lower()))),
        stats=tuple(stats.items()),
        attributes=tuple(_attributes(cells, stats)),
    )


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]


def rows_of(path: Path, content: bytes) -> list[Row]:
    """The rows of a card list that name a card. A print with no name is refused, as its card would be lost."""
    rows = _rows(path, content)
    for row in (_fields(cells) for cells in rows if not _has_name(cells)):
        if row.get("set") and row.get("number"):
            raise CatalogueError(f"{path}: {row['set']} {row['number']}: give its name in a column called Name.")
    return [_fields(cells) for cells in filter(_has_name, rows)]


def _has_name(row: Cells) -> bool:
    return bool(name_key(_fields(row).get("name", "")))


def _rows(path: Path, content: bytes) -> list[Cells]:
    try:
        text = textfiles.decode(content)
        rows = list(_octgn_rows(text) if text.lstrip().startswith("<") else _table_rows(text))
    except UnreadableText as error:
        raise CatalogueError(f"{path}: {error}") from error
    if not any(map(_has_name, rows)):
        raise CatalogueError(f"No cards found in {path}. A card list needs a header row with a Name column.")
    return rows


@lru_cache(maxsize=256)
def _field(heading: str) -> str:
    return _FIELD_OF.get(name_key(heading), name_key(heading))


def _octgn_rows(text: str) -> Iterator[Cells]:
    root = textfiles.parse_xml(text)
    for card in root.findall("cards/card"):
        properties = [(tag.get("name", ""), tag.get("value", "")) for tag in card.findall("property")]
        yield [("name", card.get("name", "")), ("set", root.get("name", "")), *properties]


def _table_rows(text: str) -> Iterator[Cells]:
    tables = [_split(text, separator) for separator in [*textfiles.likely_separators(text), "\t"]]
    headers = [
        (sum(name_key(cell) in _FIELD_OF for cell in row), len(row), at, table)
        for table in tables
        for at, row in enumerate(table[:30])
        if _may_be_the_header(row)
    ]
    if not headers:
        return
    *_, at, table = max(headers, key=lambda header: header[:2])
    for row in table[at + 1 :]:
        if row != table[at]:
            yield list(zip(table[at], row, strict=False))


def _may_be_the_header(row: list[str]) -> bool:
    """Whether it heads the names. A card's own row may say "Character" too, as its type, beside its number."""
    known = [key for key in map(name_key, row) if key in _FIELD_OF]
    is_a_cards_row = known == ["character"] and any(re.search(r"\d\d|^\d", cell) for cell in row)
    return "name" in map(_field, row) and not is_a_cards_row


def _split(text: str, separator: str) -> list[list[str]]:
    if separator == "\t" and "imagefile" in text.partition("\n")[0].lower():
        # LackeyCCG does not quote, and a quotation mark in card text would swallow the rows below it.
        return [[cell.strip() for cell in line.split("\t")] for line in text.split("\n")]
    return textfiles.split_table(text, separator)
