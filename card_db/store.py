"""Which catalogue a game uses: the one in the user's data folder, else the built-in one, with any added cards."""

import logging
import os
from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache, partial
from pathlib import Path

from card_db import storage
from card_db.added_cards import with_added
from card_db.card_lists import read_card_lists
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError, Damaged, GameNeeded, Refused
from card_db.files import written_whole
from card_db.names import name_key
from card_db.overwriting import refusal_to_replace
from card_db.pokemon.older_catalogues import CompletedRecords

log = logging.getLogger(__name__)
BUILT_IN = Path(__file__).parent / "data"
GAMES = ("pokemon", "veefriends", "eve")
_SUFFIX = ".json.gz"
# Games share a name here and there. So many of a card list's names, and such a share of them, are no chance.
ANOTHER_GAMES_NAMES, ANOTHER_GAMES_SHARE = 3, 0.5
UNRELATED_NAMES = 10  # so many, with not one of the game's known cards among them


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


def export_catalogue(game: str, path: Path) -> Catalogue:
    """Write the game's catalogue to a file that `import_catalogue` takes, and return the catalogue."""
    catalogue = load(game)
    if catalogue.warning or not catalogue:
        raise CatalogueError(catalogue.warning or f"There is no {game} catalogue to export.")
    if refusal := refusal_to_replace(path):
        raise CatalogueError(refusal)
    storage.save(catalogue, path)
    return catalogue


def import_catalogue(paths: Sequence[Path], game: str | None = None, force: bool = False) -> Catalogue:
    """Store one exported catalogue, or any number of card lists, as the game's catalogue, and return it.

    Card lists need `game`. With `force`, it replaces even a catalogue that has more cards or a newer set, and takes
    cards that seem to be another game's. `undo` takes it back.
    """
    if not any(map(_is_export, paths)):
        if game is None:
            raise GameNeeded("Say which game these cards belong to.")
        catalogue = read_card_lists(game, paths)
        if not force:
            _refuse_another_games(catalogue)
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
    old = _load_or_built_in(catalogue.game)  # a file that cannot be opened is there to be replaced
    newest = old.newest_set
    if newest and not force and (newest.code not in catalogue.sets or len(catalogue) < 0.99 * len(old)):
        raise Refused(
            f"The new catalogue has {len(catalogue):,} cards and lacks some of the {len(old):,} that you have, "
            f"up to {newest.name}. Yours was kept."
        )
    path = stored_path(catalogue.game)
    try:
        with written_whole(path, replace=True) as new:
            storage.save(catalogue, new)
            before = path.read_bytes() if path.exists() else b""
            # Neither the same import twice nor a damaged file may use up the way back.
            if before != new.read_bytes() and not old.warning:
                with written_whole(_previous_path(catalogue.game), replace=True) as previous:
                    previous.write_bytes(before)
    except OSError as error:
        raise CatalogueError(f"Could not write {path}: {error.strerror}.") from error
    log.debug("Stored the %s catalogue: %d cards", catalogue.game, len(catalogue))


def can_undo(game: str) -> bool:
    """Whether the game has an import or an update that `undo` can take back."""
    return os.path.isfile(_previous_path(game))  # noqa: PTH113 - it never raises


def undo(game: str) -> Catalogue:
    """Go back to the catalogue before the last import or update, which may be the built-in one or none. Returns it."""
    if not can_undo(game):
        raise CatalogueError(f"The {game} catalogue has no import or update to take back.")
    path, previous = stored_path(game), _previous_path(game)
    try:
        if previous.stat().st_size:
            storage.read(previous)  # raises if it is damaged
            previous.replace(path)
        else:
            path.unlink(missing_ok=True)
            previous.unlink()
    except OSError as error:
        raise CatalogueError(f"Could not write {path}: {error.strerror}.") from error
    return load(game)


def _previous_path(game: str) -> Path:
    """A copy of what was stored before the last change. It is empty if nothing was."""
    return home() / "previous-catalogues" / stored_path(game).name


def _load_or_built_in(game: str) -> Catalogue:
    try:
        return without_added(game)
    except CatalogueError:
        return built_in(game)


def _refuse_another_games(catalogue: Catalogue) -> None:
    """Raise `Refused` if most of the names are another game's, or if none is known to a game with built-in cards."""
    names = set(map(name_key, catalogue.records))

    def known_to(game: str) -> int:
        return len(
            names & {name_key(name) for own in (_load_or_built_in(game), built_in(game)) for name in own.records}
        )

    known = {game: known_to(game) for game in dict.fromkeys([catalogue.game, *games()])}
    likeliest = max(known, key=known.__getitem__)
    if likeliest != catalogue.game and known[likeliest] >= max(ANOTHER_GAMES_NAMES, ANOTHER_GAMES_SHARE * len(names)):
        raise Refused(
            f"These look like {likeliest} cards: {known[likeliest]:,} of the {len(names):,} names are in that game's "
            f"catalogue. The {catalogue.game} catalogue was kept."
        )
    if built_in(catalogue.game) and len(names) >= UNRELATED_NAMES and not known[catalogue.game]:
        raise Refused(
            f"None of these {len(names):,} names is in the {catalogue.game} catalogue, which they would replace. "
            "It was kept. If they are a new set, import them together with the older cards."
        )


def _is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"\x1f\x8b"  # gzip
    except OSError as error:
        raise CatalogueError(f"Could not read {path}: {error.strerror}.") from error
