"""The checkers that pages share."""

import secrets
from datetime import date
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import card_db
from checker import Checker, OwnFormat

_tokens: "WeakKeyDictionary[object, str]" = WeakKeyDictionary()
_by_token: "WeakValueDictionary[str, Checker]" = WeakValueDictionary()


def checker_for(source: str | OwnFormat, day: date, **options: Any) -> Checker:
    """A `Checker` with these arguments, shared by all sessions until a catalogue changes."""
    return _cached(source, day, tuple(card_db.stamp(game) for game in card_db.games()), **options)


@lru_cache(maxsize=16)
def _cached(source: str | OwnFormat, day: date, catalogues: object, **options: Any) -> Checker:
    """`catalogues` is only part of the cache's key, so that an update makes a new checker."""
    return Checker(source, day, **options)


def token_of(checker: Checker) -> str:
    """A name for all the checkers that read cards as this one does, by which the browser can ask for suggestions."""
    token = _tokens.setdefault(checker.names, secrets.token_hex(8))
    _by_token.setdefault(token, checker)
    return token


def with_token(token: str) -> Checker | None:
    return _by_token.get(token)
