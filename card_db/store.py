"""Which catalogue a game uses: the one in the user's data folder, else the built-in one."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from card_db import storage
from card_db.card_lists import read_card_lists
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError

BUILT_IN = Path(__file__).parent / "data"
GAMES = ("pokemon", "veefriends", "eve")
_SUFFIX = ".json.gz"


def home() -> Path:
    if folder := os.environ.get("DECKCHECK_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deckcheck", appauthor=False)


def stored_path(game: str) -> Path:
    if not storage.GAME_ID.fullmatch(game):
        raise CatalogueError(f"{game!r} cannot name a game. Use lower-case letters, digits and hyphens.")
    return home() / "catalogues" / f"{game}{_SUFFIX}"


def games() -> list[str]:
    """The built-in games, then any others that have a stored catalogue."""
    stored = sorted(path.name.removesuffix(_SUFFIX) for path in (home() / "catalogues").glob(f"*{_SUFFIX}"))
    return list(dict.fromkeys([*GAMES, *filter(storage.GAME_ID.fullmatch, stored)]))


def load(game: str) -> Catalogue:
    """The game's catalogue, which is empty if it has none. A changed file is read again."""
    state = stamp(game)
    return _read_stored(stored_path(game), state) if state else built_in(game)


def stamp(game: str) -> tuple[int, ...]:
    """Changes whenever the game's stored catalogue does. Empty if there is none."""
    try:
        state = stored_path(game).stat()
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return state.st_mtime_ns, state.st_size, state.st_ino


@lru_cache(maxsize=4)
def _read_stored(path: Path, _state: tuple[int, ...]) -> Catalogue:
    return storage.read(path)


@cache
def built_in(game: str) -> Catalogue:
    if (table := BUILT_IN / f"{game}{_SUFFIX}").exists():
        return storage.read(table)
    if (table := BUILT_IN / f"{game}.csv").exists():
        cards = read_card_lists(game, [table])
        return Catalogue(game, cards.records, aliases=cards.aliases)
    return Catalogue(game, {}, origin="none")


def export_catalogue(game: str, path: Path) -> Catalogue:
    catalogue = load(game)
    if not catalogue:
        raise CatalogueError(f"There is no {game} catalogue to export.")
    storage.save(catalogue, path)
    return catalogue


def import_catalogue(paths: Sequence[Path], game: str | None = None, force: bool = False) -> Catalogue:
    """Store an exported catalogue, or card lists, as the game's catalogue."""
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
    """Store a catalogue, unless it would take dated sets away from the user."""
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


def _is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"\x1f\x8b"
    except OSError as error:
        raise CatalogueError(f"Could not read {path}: {error.strerror}.") from error
