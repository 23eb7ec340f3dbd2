"""Bring the Pokémon catalogue up to date. This is the only part of deckcheck that uses the network."""

import os
from contextlib import suppress
from datetime import date

from card_db import replacing, store
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError
from card_db.pokemon import downloads, tcgdex
from card_db.pokemon.merge import merge

DEFAULT_SOURCE = "https://api.tcgdex.net/v2"
MIRRORS = tuple(f"https://api.{place}.tcgdex.net/v2" for place in ("eu1", "eu2", "eu3", "na1", "na2", "as1"))
_WRONG_SHAPE = (AttributeError, IndexError, KeyError, TypeError, ValueError)  # from JSON that is not as expected


def update(
    source: str | None = None, full: bool = False, force: bool = False, progress: tcgdex.Progress | None = None
) -> Catalogue:
    """Download, merge, store and return the catalogue. On any failure the stored one stays as it is.

    `source` is a TCGdex server's base address, by default DECKCHECK_SOURCE. No other host is then asked. With neither,
    it is the public server or one of its mirrors. `full` downloads unchanged sets too. `force` stores the result even
    if it has fewer cards than the old catalogue. `progress` is called with the steps done, the steps in all, and the
    name of the next.
    """
    chosen = os.environ.get("DECKCHECK_SOURCE") or None if source is None else source
    sources = [DEFAULT_SOURCE, *MIRRORS] if chosen is None else [chosen]
    try:
        snapshot = tcgdex.download(sources, full, progress or (lambda *_: None))
    except CatalogueError as error:
        going_on = "The next try goes on from where this one stopped."
        raise CatalogueError(f"{error} Your catalogue is unchanged. {going_on}") from error
    except _WRONG_SHAPE as error:
        raise _wrong_data(sources[0], error) from error
    try:
        catalogue = merge(store.built_in("pokemon"), snapshot, date.today())
    except (CatalogueError, *_WRONG_SHAPE) as error:
        raise _wrong_data(sources[0], error) from error
    _keep_translations(catalogue)
    replacing.keep(catalogue, force)
    return catalogue


def _keep_translations(new: Catalogue) -> None:
    """A language for which the server has sent no names keeps those that it had."""
    with suppress(CatalogueError):
        old = store.without_added("pokemon").aliases
        new.aliases = {
            language: table
            or {text: own for text, own in old.get(language, {}).items() if set(own) <= new.records.keys()}
            for language, table in new.aliases.items()
        }


def _wrong_data(source: str, error: BaseException) -> CatalogueError:
    downloads.discard()
    why = str(error) if isinstance(error, CatalogueError) else f"{source} did not answer as TCGdex does ({error!r})."
    return CatalogueError(f"{why} Your catalogue is unchanged.")
