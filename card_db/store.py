"""Which catalogue a game uses: the one in the user's data folder, else the built-in one."""

import logging
import os
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

from card_db import storage
from card_db.card_lists import read_card_lists
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError
from card_db.pokemon.older_catalogues import CompletedRecords

log = logging.getLogger(__name__)
BUILT_IN = Path(__file__).parent / "data"
GAMES = ("pokemon", "veefriends", "eve")
_SUFFIX = ".json.gz"


def home() -> Path:
    """The user's data folder, which holds catalogues and the app's events. DECKCHECK_HOME overrides it."""
    if folder := os.environ.get("DECKCHECK_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deckcheck", appauthor=False)


def stored_path(game: str) -> Path:
    """Where the game's downloaded or imported catalogue is kept, whether or not there is one."""
    if not storage.GAME_ID.fullmatch(game):
        raise CatalogueError(f"{game!r} cannot name a game. Use lower-case letters, digits and hyphens.")
    return home() / "catalogues" / f"{game}{_SUFFIX}"


def games() -> list[str]:
    """The built-in games, then any others that have a stored catalogue."""
    stored = sorted(path.name.removesuffix(_SUFFIX) for path in (home() / "catalogues").glob(f"*{_SUFFIX}"))
    return list(dict.fromkeys([*GAMES, *filter(storage.GAME_ID.fullmatch, stored)]))


def load(game: str) -> Catalogue:
    """The catalogue of the game with this id, which is empty if it has none. A changed file is read again."""
    state = stamp(game)
    return _read_stored(stored_path(game), state) if state else built_in(game)


def stamp(game: str) -> tuple[int, ...]:
    """A value that changes whenever the game's stored catalogue does, for use in a cache key. Empty if it has none."""
    try:
        state = stored_path(game).stat()
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return state.st_mtime_ns, state.st_size, state.st_ino


@lru_cache(maxsize=4)
def _read_stored(path: Path, _state: tuple[int, ...]) -> Catalogue:
    """`_state` is only part of the cache's key."""
    catalogue = storage.read(path)
    if catalogue.game == "pokemon":
        catalogue.records = CompletedRecords(catalogue.records, partial(built_in, "pokemon"))
    log.debug("Loaded the stored %s catalogue, dated %s", catalogue.game, catalogue.updated)
    return catalogue


@cache
def built_in(game: str) -> Catalogue:
    """The catalogue that ships with deckcheck, which is empty for a game that has none."""
    log.debug("Loading the built-in %s catalogue", game)
    if (table := BUILT_IN / f"{game}{_SUFFIX}").exists():
        return storage.read(table)
    if (table := BUILT_IN / f"{game}.csv").exists():
        cards = read_card_lists(game, [table])
        return Catalogue(game, cards.records, aliases=cards.aliases)
    return Catalogue(game, {}, origin="none")


def export_catalogue(game: str, path: Path) -> Catalogue:
    """Write the game's catalogue to a file that `import_catalogue` takes, and return the catalogue."""
    catalogue = load(game)
    if not catalogue:
        raise CatalogueError(f"There is no {game} catalogue to export.")
    storage.save(catalogue, path)
    return catalogue


def import_catalogue(paths: Sequence[Path], game: str | None = None, force: bool = False) -> Catalogue:
    """Store one exported catalogue, or any number of card lists, as the game's catalogue, and return it.

    Card lists need `game`. With `force`, it replaces even a catalogue that has more cards or a newer set.
    """
    if not any(map(_is_export, paths)):
        if game is None:
            raise CatalogueError("Say which game these cards belong to, for example with --game eve.")
        catalogue = read_card_lists(game, paths)
    elif len(paths) > 1:
        raise CatalogueError("Import an exported catalogue on its own.")
    else:
        catalogue = storage.read_thoroughly(paths[0])
        if game not in (None, catalogue.game):
            raise CatalogueError(f"{paths[0]} is a catalogue for {catalogue.game}, not for {game}.")
    keep(catalogue, force)
    return catalogue


def keep(catalogue: Catalogue, force: bool = False) -> None:
    """Store a catalogue. Without `force`, refuse one that lacks the old one's newest set, or over 1% of its cards."""
    try:
        old = load(catalogue.game)
    except CatalogueError:
        old = built_in(catalogue.game)  # a damaged file is there to be replaced
    newest = old.newest_set
    if newest and not force and (newest.code not in catalogue.sets or len(catalogue) < 0.99 * len(old)):
        raise CatalogueError(
            f"The new catalogue has {len(catalogue):,} cards and lacks some of the {len(old):,} that you have, "
            f"up to {newest.name}. Yours was kept. Use --force to replace it all the same."
        )
    storage.save(catalogue, stored_path(catalogue.game))
    log.debug("Stored the %s catalogue: %d cards", catalogue.game, len(catalogue))


def _is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"\x1f\x8b"  # gzip
    except OSError as error:
        raise CatalogueError(f"Could not read {path}: {error.strerror}.") from error
