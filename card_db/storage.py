"""The catalogue file: gzipped JSON with a format version. Built-in, stored and exported catalogues all use it."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from card_db.catalogue import Catalogue, Record
from card_db.errors import CatalogueError, Damaged
from card_db.files import written_whole
from card_db.model import Card, CardSet

FORMAT_VERSION = 1
MAX_UNPACKED_MEGABYTES = 200
_AFTER_NAME, _END = b":\t", b"}}"  # JSON has no raw tab inside a string
GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


class _LazyRecords(Mapping[str, Sequence[Record]]):
    """Each name's prints, parsed when they are first asked for. A list needs some twenty of the thousands."""

    def __init__(self, lines: list[bytes]) -> None:
        names, _, prints = zip(*(line.partition(_AFTER_NAME) for line in lines), strict=True)
        self._texts = dict(zip(json.loads(b"[%b]" % b",".join(names)), prints, strict=True))
        self._parsed: dict[str, Sequence[Record]] = {}

    def __getitem__(self, name: str) -> Sequence[Record]:
        if name not in self._parsed:
            self._parsed[name] = self.skim(name)
        return self._parsed[name]

    def skim(self, name: str) -> Sequence[Record]:
        try:
            records: Sequence[Record] = json.loads(self._texts[name].removesuffix(b","))
        except ValueError as error:  # only in a file that was edited, since gzip's checksum holds
            raise Damaged("The stored catalogue is damaged. Update or import it again.") from error
        return records

    def __contains__(self, name: object) -> bool:
        return name in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def write_json(path: Path, content: Any) -> None:
    """Write gzipped JSON. A failure leaves the old file as it was."""
    _write(path, _json(content))


def _json(content: Any) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def _write(path: Path, text: bytes) -> None:
    try:
        with written_whole(path, replace=True) as partial_file:
            partial_file.write_bytes(gzip.compress(text, 6, mtime=0))
    except OSError as error:
        raise CatalogueError(f"Could not write {path}: {error.strerror}.") from error


def read_json(path: Path, parse: Callable[[bytes], Any] = json.loads) -> Any:
    """Read gzipped JSON with `parse`. What is past the size limit is cut off, so such a file counts as damaged."""
    try:
        with gzip.open(path) as file:
            # A megabyte at a time, since one read of the whole limit would allocate all of it.
            text = b"".join(islice(iter(partial(file.read, 2**20), b""), MAX_UNPACKED_MEGABYTES))
        return parse(text)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise _damaged(path) from error
    except OSError as error:
        raise CatalogueError(f"Could not read {path}: {error.strerror}.") from error


def save(catalogue: Catalogue, path: Path, added: Catalogue | None = None) -> None:
    """Write a catalogue as JSON with a line for each name, so that it can be read without parsing every card.

    An export carries the `added` cards apart, so that they stay on top where it is imported.
    """
    head = _head(catalogue)
    if added:
        head["added"] = _head(added) | {"cards": added.records}
    head["cards"] = {}
    cards = b",\n".join(_json(name) + _AFTER_NAME + _json(prints) for name, prints in catalogue.records.items())
    _write(path, b"\n".join([_json(head).removesuffix(_END), cards, _END]))


def _head(catalogue: Catalogue) -> dict[str, Any]:
    return {
        "deckcheck_catalogue": FORMAT_VERSION,
        "game": catalogue.game,
        "origin": catalogue.origin,
        "updated": _iso(catalogue.updated),
        "sets": [asdict(card_set) | {"released": _iso(card_set.released)} for card_set in catalogue.sets.values()],
        "aliases": catalogue.aliases,
    }


def _parse_lazily(text: bytes) -> Any:
    """Parse a catalogue, leaving its cards for later if it is laid out as `save` does it."""
    head, *lines = text.split(b"\n")
    if not head.endswith(b'"cards":{') or lines[-1:] != [_END] or not lines[0]:
        return json.loads(text)
    return json.loads(head + _END) | {"cards": _LazyRecords(lines[:-1])}


def read(path: Path, lazily: bool = True) -> Catalogue:
    """Read a catalogue file. With `lazily`, a name's prints are parsed only when they are asked for."""
    return _catalogue(read_json(path, _parse_lazily if lazily else json.loads), path)


def _catalogue(content: Any, path: Path) -> Catalogue:
    try:
        if content["deckcheck_catalogue"] > FORMAT_VERSION:
            raise CatalogueError(f"{path} comes from a newer deckcheck. Upgrade deckcheck to open it.")
        sets = [
            CardSet(**s | {"released": _date(s["released"]), "aliases": tuple(s["aliases"])}) for s in content["sets"]
        ]
        updated = _date(content["updated"])
        if not all(isinstance(content[key], Mapping) for key in ("cards", "aliases")):
            raise _damaged(path)
        return Catalogue(content["game"], content["cards"], sets, content["aliases"], updated, content["origin"])
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(path) from error


def read_export(path: Path) -> tuple[Catalogue, Catalogue | None]:
    """A catalogue from elsewhere, and any added cards that came with it."""
    content = read_json(path)
    catalogue = _tried_out(_catalogue(content, path), path)
    return catalogue, _tried_out(_catalogue(content["added"], path), path) if "added" in content else None


def _tried_out(catalogue: Catalogue, path: Path) -> Catalogue:
    """Build every card and index now, so that a fault shows before the file is stored."""
    blank = Card("")
    try:
        indexes = (catalogue.english_index, catalogue.foreign_index)
        sound = (
            GAME_ID.fullmatch(catalogue.game)
            and len(catalogue)
            and all(type(getattr(card, f)) is type(getattr(blank, f)) for card in catalogue for f in Card.__slots__)
            and all(not card.set or card.set in catalogue.sets for card in catalogue)
            and all(catalogue.sets_called(code) for code in catalogue.sets)
            and all(name in catalogue.records for index in indexes for names in index.values() for name in names)
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise _damaged(path) from error
    if not sound:
        raise _damaged(path)
    return catalogue


def _damaged(path: Path) -> Damaged:
    return Damaged(f"{path} is damaged or is not a deckcheck catalogue. Update or import the catalogue again.")


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
