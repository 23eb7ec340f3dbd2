"""Rulings that hold for every list of an event."""

from checker.event.store import Store

PURGE_STEPS: tuple[str, ...] = ()


class Rulings:
    """`event.rulings`."""

    def __init__(self, store: Store) -> None:
        self._store = store
