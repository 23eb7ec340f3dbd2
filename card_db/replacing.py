"""Replace a game's stored catalogue, unless that looks like a mistake, and take the last change back."""

import logging
import os
from collections import Counter
from pathlib import Path

from card_db import storage
from card_db.catalogue import Catalogue
from card_db.errors import CatalogueError, Refused
from card_db.files import written_whole
from card_db.store import home, load, stored_or_built_in, stored_path

log = logging.getLogger(__name__)


def keep(catalogue: Catalogue, force: bool = False) -> None:
    """Store a catalogue. Without `force`, refuse one that lacks the old one's newest set, or many of its cards."""
    old = stored_or_built_in(catalogue.game)  # a file that cannot be opened is there to be replaced
    newest = old.newest_set
    if newest and not force and (newest.code not in catalogue.sets or _loses_cards(catalogue, old)):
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


def _loses_cards(new: Catalogue, old: Catalogue) -> bool:
    """Whether it has over 1% fewer cards, or less than half of some set that both have."""
    now, before = (Counter(r.get("set") for prints in own.records.values() for r in prints) for own in (new, old))
    return len(new) < 0.99 * len(old) or any(2 * now[code] < before[code] for code in new.sets)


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
