"""Drops, tables and the top cut."""

from checker.event.store import Store

PURGE_STEPS: tuple[str, ...] = ()


class Tournament:
    """`event.tournament`."""

    def __init__(self, store: Store) -> None:
        self._store = store
