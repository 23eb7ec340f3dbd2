"""Which catalogue a game uses: the one in the user's data folder, else the built-in one, with any added cards."""

import logging
import os
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache, partial
from pathlib import Path

from card_db import storage
from card_db.card_lists import read_card_lists
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError, Damaged
from card_db.overlay import joined, with_added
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


def added_path(game: str) -> Path:
    """Where the cards are kept that an organiser added on top of the game's catalogue."""
    return home() / "added-cards" / stored_path(game).name


def games() -> list[str]:
    """The built-in games, then any others that have a stored catalogue."""
    stored = sorted(path.name.removesuffix(_SUFFIX) for path in (home() / "catalogues").glob(f"*{_SUFFIX}"))
    return list(dict.fromkeys([*GAMES, *filter(storage.GAME_ID.fullmatch, stored)]))


def load(game: str) -> Catalogue:
    """The catalogue of the game with this id, which is empty if it has none. A changed file is read again.

    A damaged one gives way to the built-in one, with a `warning`.
    """
    state = _state(added_path(game))
    return _with_added(without_added(game), added_path(game), state) if state else without_added(game)


def without_added(game: str) -> Catalogue:
    """As `load`, but without the cards that an organiser added."""
    state = _state(stored_path(game))
    return _read_stored(game, stored_path(game), state) if state else built_in(game)


def stamp(game: str) -> tuple[int, ...]:
    """A value that changes whenever the game's stored cards do, for use in a cache key. Empty if it has none."""
    return _state(stored_path(game)) + _state(added_path(game))


def _state(path: Path) -> tuple[int, ...]:
    try:
        state = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return state.st_mtime_ns, state.st_size, state.st_ino


@lru_cache(maxsize=4)
def _read_stored(game: str, path: Path, _state: tuple[int, ...]) -> Catalogue:
    """`_state` is only part of the cache's key."""
    try:
        catalogue = storage.read(path)
    except Damaged:
        instead = "the built-in one is used" if built_in(game) else "card names are not checked"
        return _warning(built_in(game), f"The stored {game} catalogue is damaged, so {instead}. Update or import it.")
    if catalogue.game == "pokemon":
        catalogue.records = CompletedRecords(catalogue.records, partial(built_in, "pokemon"))
    log.debug("Loaded the stored %s catalogue, dated %s", catalogue.game, catalogue.updated)
    return catalogue


@lru_cache(maxsize=4)
def _with_added(catalogue: Catalogue, path: Path, _state: tuple[int, ...]) -> Catalogue:
    try:
        return with_added(catalogue, storage.read(path, lazily=False))
    except Damaged:
        return _warning(catalogue, f"The added {catalogue.game} cards are damaged, and are left out. Add them again.")


def _warning(catalogue: Catalogue, text: str) -> Catalogue:
    log.warning(text)
    stand_in = copy(catalogue)
    stand_in.warning = " ".join(filter(None, [catalogue.warning, text]))
    return stand_in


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


def added_cards(game: str) -> Catalogue:
    """All the cards that were added to the game, even those that its catalogue has gained since."""
    with suppress(Damaged):  # `load` warns of it, and adding again mends it
        if added_path(game).is_file():
            return storage.read(added_path(game), lazily=False)
    return Catalogue(game, {}, origin="none")


def keep_added(game: str, new: Catalogue) -> None:
    storage.save(joined(added_cards(game), new), added_path(game))


def stored_or_built_in(game: str) -> Catalogue:
    """The game's catalogue without its added cards; the built-in one if any of the stored one cannot be read."""
    try:
        catalogue = without_added(game)
        len(catalogue)  # which reads every card
    except CatalogueError:
        return built_in(game)
    return catalogue
