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
_NONSENSE = (AttributeError, IndexError, KeyError, TypeError, ValueError)


def update(
    source: str | None = None, full: bool = False, force: bool = False, progress: tcgdex.Progress | None = None
) -> Catalogue:
    """Download, merge and store the catalogue. On any failure the stored one stays as it is."""
    source = source or os.environ.get("DECKCHECK_SOURCE") or DEFAULT_SOURCE
    today, cache = date.today(), store.home() / "cache" / "tcgdex.json.gz"
    last, last_full = (None if full else _last_download(cache, source, today)) or (tcgdex.Snapshot(), today)
    try:
        try:
            snapshot = tcgdex.download(source, last, progress or (lambda *_: None))
            catalogue = merge(store.built_in("pokemon"), snapshot, today)
        except _NONSENSE as error:
            raise CatalogueError(f"{source} did not answer as TCGdex does ({error!r}).") from error
    except CatalogueError as error:
        raise CatalogueError(f"{error} Your catalogue is unchanged.") from error
    store.keep(catalogue, force)
    with suppress(CatalogueError):  # without the cache, the next update is only slower
        storage.write_json(cache, {"source": source, "full": last_full.isoformat(), "snapshot": vars(snapshot)})
    return catalogue


def _last_download(cache: Path, source: str, today: date) -> tuple[tcgdex.Snapshot, date] | None:
    with suppress(CatalogueError, *_NONSENSE):
        content = storage.read_json(cache)
        last_full = date.fromisoformat(content["full"])
        if content["source"] == source and today - last_full < FULL_DOWNLOAD_EVERY:
            return tcgdex.Snapshot(**content["snapshot"]), last_full
    return None
