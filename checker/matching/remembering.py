"""A cache for what a text means, since an event's lists repeat their lines."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from checker.matching.card_names import CardNames

MOST_REMEMBERED = 20_000
Meaning = TypeVar("Meaning")


def remembered(read: Callable[[str, CardNames], Meaning]) -> Callable[[str, CardNames], Meaning]:
    """Unlike `lru_cache`, it lets the catalogue go once no checker uses it."""
    by_names: WeakKeyDictionary[CardNames, dict[str, Meaning]] = WeakKeyDictionary()

    @wraps(read)
    def remembering(text: str, names: CardNames) -> Meaning:
        known = by_names.setdefault(names, {})
        try:
            return known[text]
        except KeyError:
            if len(known) > MOST_REMEMBERED:
                known.clear()
            return known.setdefault(text, read(text, names))

    return remembering
