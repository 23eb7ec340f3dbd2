"""The catalogue file: gzipped JSON with a format version. Built-in, stored and exported catalogues all use it."""

import gc
import gzip
import json
import os
import re
import tempfile
import zlib
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError
from card_db.model import Card, CardSet

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 200 * 2**20
GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


def write_json(path: Path, content: Any) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one."""
    packed = gzip.compress(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(), 6, mtime=0)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
            partial = Path(folder) / "new"
            with partial.open("wb") as file:
                file.write(packed)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise CatalogueError(f"Could not write {path}: {error.strerror}.") from error


def read_json(path: Path) -> Any:
    collecting = gc.isenabled()
    gc.disable()  # its passes over the growing tree would double the time
    try:
        with gzip.open(path) as file:
            return json.loads(file.read(MAX_UNPACKED_BYTES))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise _damaged(path) from error
    except OSError as error:
        raise CatalogueError(f"Could not read {path}: {error.strerror}.") from error
    finally:
        if collecting:
            gc.enable()


def save(catalogue: Catalogue, path: Path) -> None:
    sets = [asdict(item) | {"released": _iso(item.released)} for item in catalogue.sets.values()]
    write_json(
        path,
        {
            "deckcheck_catalogue": FORMAT_VERSION,
            "game": catalogue.game,
            "origin": catalogue.origin,
            "updated": _iso(catalogue.updated),
            "sets": sets,
            "aliases": catalogue.aliases,
            "cards": catalogue.records,
        },
    )


def read(path: Path) -> Catalogue:
    content = read_json(path)
    try:
        if content["deckcheck_catalogue"] > FORMAT_VERSION:
            raise CatalogueError(f"{path} comes from a newer deckcheck. Upgrade deckcheck to open it.")
        sets = [
            CardSet(**item | {"released": _date(item["released"]), "aliases": tuple(item["aliases"])})
            for item in content["sets"]
        ]
        return Catalogue(
            content["game"], content["cards"], sets, content["aliases"], _date(content["updated"]), content["origin"]
        )
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(path) from error


def read_thoroughly(path: Path) -> Catalogue:
    """Read a file from elsewhere, building every card and index now, so that a fault shows before it is stored."""
    catalogue = read(path)
    blank = Card("")
    try:
        sound = (
            GAME_ID.fullmatch(catalogue.game)
            and len(catalogue)
            and all(
                type(getattr(card, field)) is type(getattr(blank, field))
                for card in catalogue
                for field in Card.__slots__
            )
            and all(not card.set or card.set in catalogue.sets for card in catalogue)
            and all(catalogue.sets_called(code) for code in catalogue.sets)
            and all(
                name in catalogue.records
                for index in (catalogue.english_index, catalogue.foreign_index)
                for names in index.values()
                for name in names
            )
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise _damaged(path) from error
    if not sound:
        raise _damaged(path)
    return catalogue


def _damaged(path: Path) -> CatalogueError:
    return CatalogueError(f"{path} is damaged or is not a deckcheck catalogue. Update or import the catalogue again.")


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
