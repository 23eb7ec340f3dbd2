"""Catalogues as files that people carry: exports, and the card lists that fans keep."""

import os
from pathlib import Path

from card_db import replacing, storage, store
from card_db.card_lists import Paths, as_paths, read_card_lists
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError, GameNeeded, Refused
from card_db.names import name_key
from card_db.overlay import with_added
from card_db.overwriting import refusal_to_replace

# Games share a name here and there. So many of a card list's names, and such a share of them, are no chance.
ANOTHER_GAMES_NAMES, ANOTHER_GAMES_SHARE = 3, 0.5
UNRELATED_NAMES = 10  # so many, with not one of the game's known cards among them


def export_catalogue(game: str, path: str | os.PathLike[str]) -> Catalogue:
    """Write the game's catalogue to a file that `import_catalogue` takes, and return the catalogue."""
    catalogue, path = store.load(game), Path(path)
    if catalogue.warning or not catalogue:
        raise CatalogueError(catalogue.warning or f"There is no {game} catalogue to export.")
    if refusal := refusal_to_replace(path):
        raise CatalogueError(refusal)
    storage.save(store.without_added(game), path, store.added_cards(game))
    return catalogue


def import_catalogue(paths: Paths, game: str | None = None, force: bool = False) -> Catalogue:
    """Store one exported catalogue, or any number of card lists, as the game's catalogue, and return it.

    Card lists need `game`. With `force`, it replaces even a catalogue that has more cards or a newer set, and takes
    cards that seem to be another game's. `undo` takes it back.
    """
    paths, added = as_paths(paths), None
    if not any(map(_is_export, paths)):
        if game is None:
            raise GameNeeded("Say which game these cards belong to.")
        catalogue = read_card_lists(game, paths)
        if not force:
            _refuse_another_games(catalogue)
    elif len(paths) > 1:
        raise CatalogueError("Import an exported catalogue on its own.")
    else:
        catalogue, added = storage.read_export(paths[0])
        if game not in (None, catalogue.game):
            raise CatalogueError(f"{paths[0]} is a catalogue for {catalogue.game}, not for {game}.")
    replacing.keep(catalogue, force)
    if added:
        store.keep_added(catalogue.game, added)
    return with_added(catalogue, added) if added else catalogue


def _refuse_another_games(catalogue: Catalogue) -> None:
    """Raise `Refused` if most of the names are another game's, or if none is known to a game with built-in cards."""
    names = set(map(name_key, catalogue.records))

    def known_to(game: str) -> int:
        return len(
            names
            & {name_key(name) for own in (store.stored_or_built_in(game), store.built_in(game)) for name in own.records}
        )

    known = {game: known_to(game) for game in dict.fromkeys([catalogue.game, *store.games()])}
    likeliest = max(known, key=known.__getitem__)
    if likeliest != catalogue.game and known[likeliest] >= max(ANOTHER_GAMES_NAMES, ANOTHER_GAMES_SHARE * len(names)):
        raise Refused(
            f"These look like {likeliest} cards: {known[likeliest]:,} of the {len(names):,} names are in that game's "
            f"catalogue. The {catalogue.game} catalogue was kept."
        )
    if store.built_in(catalogue.game) and len(names) >= UNRELATED_NAMES and not known[catalogue.game]:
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
