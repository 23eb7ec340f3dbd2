"""A pool's cards, as the event file keeps them and as the rules may rely on them."""

import base64
from dataclasses import replace

from checker.event.stored_decks import from_blob, to_blob
from checker.matching.card_names import CardNames
from checker.model import Deck, Player

UNREAD = Deck((), incomplete=True)  # it may hold any card, so every card of a deck is in doubt


def to_text(pool: Deck, names: CardNames) -> str:
    """The pool as stored, without its pictures. It is text, so that a `StoredList` holds only plain values."""
    bare = replace(pool, pictures=(), other=(), left_out=(), player=Player())
    return base64.b64encode(to_blob(bare, (), names)).decode()


def from_text(text: str, names: CardNames) -> Deck:
    """The pool that `to_text` stored."""
    return from_blob(base64.b64decode(text), (), names)


def to_judge_by(text: str, names: CardNames) -> Deck:
    """The stored pool, with its doubts in the form that the pool rule heeds."""
    pool = from_text(text, names)
    if not all(entry.card.firm for entry in pool.entries):
        pool = replace(pool, incomplete=True)  # a name that is only likely may be the very card that a deck lacks
    if any(line.amends for line in pool.questions):
        doubt = "Writing that was set aside may change it."
        entries = tuple(replace(entry, count_doubt=entry.count_doubt or doubt) for entry in pool.entries)
        pool = replace(pool, entries=entries)
    return pool
