"""The players' pools at a Limited event."""

from checker.event.store import Store

PURGE_STEPS: tuple[str, ...] = ()


class Pools:
    """`event.pools`."""

    def __init__(self, store: Store) -> None:
        self._store = store
