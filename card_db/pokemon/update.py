"""Bring the Pokémon catalogue up to date. This is the only part of deckcheck that uses the network."""

import os
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from card_db import storage, store
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError
from card_db.pokemon import tcgdex
from card_db.pokemon.merge import merge

DEFAULT_SOURCE = "https://api.tcgdex.net/v2"
# A corrected mark or text does not change a set's reply, so only a full download finds it.
FULL_DOWNLOAD_EVERY = timedelta(days=30)
_WRONG_SHAPE = (AttributeError, IndexError, KeyError, TypeError, ValueError)  # from JSON that is not as expected


def update(
    source: str | None = None, full: bool = False, force: bool = False, progress: tcgdex.Progress | None = None
) -> Catalogue:
    """Download, merge, store and return the catalogue. On any failure the stored one stays as it is.

    `source` is a TCGdex server's base address, by default DECKCHECK_SOURCE or the public one. `full` downloads
    unchanged sets too. `force` stores the result even if it has fewer cards than the old catalogue. `progress` is
    called with the steps done, the steps in all, and the name of the next.
    """
    source = source or os.environ.get("DECKCHECK_SOURCE") or DEFAULT_SOURCE
    today, cache = date.today(), store.home() / "cache" / "tcgdex.json.gz"
    last, last_full = (None if full else _last_download(cache, source, today)) or (tcgdex.Snapshot(), today)
    try:
        try:
            snapshot = tcgdex.download(source, last, progress or (lambda *_: None))
            catalogue = merge(store.built_in("pokemon"), snapshot, today)
        except _WRONG_SHAPE as error:
            raise CatalogueError(f"{source} did not answer as TCGdex does ({error!r}).") from error
    except CatalogueError as error:
        raise CatalogueError(f"{error} Your catalogue is unchanged.") from error
    store.keep(catalogue, force)
    with suppress(CatalogueError):  # without the cache, the next update is only slower
        storage.write_json(cache, {"source": source, "full": last_full.isoformat(), "snapshot": vars(snapshot)})
    return catalogue


def _last_download(cache: Path, source: str, today: date) -> tuple[tcgdex.Snapshot, date] | None:
    """The cached snapshot and the day of the last full download, unless it is from another source or too old."""
    with suppress(CatalogueError, *_WRONG_SHAPE):
        content = storage.read_json(cache)
        last_full = date.fromisoformat(content["full"])
        if content["source"] == source and today - last_full < FULL_DOWNLOAD_EVERY:
            return tcgdex.Snapshot(**content["snapshot"]), last_full
    return None
