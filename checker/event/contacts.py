"""The players' e-mail addresses."""

from checker.event.store import Store

PURGE_STEPS: tuple[str, ...] = ()


class Contacts:
    """`event.contacts`."""

    def __init__(self, store: Store) -> None:
        self._store = store
