"""Attacks and Abilities, together called moves. They help to name a card whose title is unclear."""

from collections import defaultdict
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from card_db import Card, Catalogue
from card_db.names import name_key
from checker.games.pokemon.faces.heads import Face

NAME_UNREAD = 6.0  # in log odds: a name that only a move suggests starts this far behind the best name
MOVE_RATIO = 84  # the fuzz ratio from which a line shows a move


@lru_cache(maxsize=2)
def _move_index(catalogue: Catalogue) -> dict[str, set[str]]:
    """The key of each longer move, with the names of the cards that have it.

    It reads the stored records, since making a Card of every print would take far longer.
    """
    index = defaultdict(set)
    for name, records in catalogue.records.items():
        for record in records:
            for move in [*record.get("abilities", ()), *dict(record.get("attacks", ()))]:
                index[name_key(move)].add(name)
    return {key: names for key, names in index.items() if len(key) > 5}


def add_names_by_moves(face: Face, catalogue: Catalogue) -> set[str]:
    """Where the title is unclear, add the names of cards that have the moves under it. Return those names."""
    if not face.title or face.title.is_clear:
        return set()
    index, floor = _move_index(catalogue), max(face.names.values(), default=0) - NAME_UNREAD
    texts = {line.key.rstrip("0123456789") for line in face.lines}
    moves = [process.extractOne(text, index.keys(), scorer=fuzz.ratio, score_cutoff=90) for text in texts]
    added = {name for move in moves if move for name in index[move[0]] if face.names.get(name, -np.inf) < floor}
    face.names |= dict.fromkeys(sorted(added), floor)
    return added


def moves_shown(face: Face, cards: list[Card]) -> NDArray[np.intp]:
    """For each card, how many of its moves can be read on the face."""
    texts = [line.key for line in face.lines if 2 < len(line.key) < 34]

    @cache
    def shows(move: str) -> bool:
        key = name_key(move)
        scorer = fuzz.partial_ratio if len(key) > 6 else fuzz.ratio
        return any(
            len(text) >= len(key) - 1 and scorer(key, text.rstrip("0123456789x")) >= MOVE_RATIO for text in texts
        )

    return np.array([sum(map(shows, [*card.abilities, *dict(card.attacks)])) for card in cards])
