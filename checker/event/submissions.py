"""Lists that players hand in themselves."""

from checker.event.store import Store

PURGE_STEPS: tuple[str, ...] = ()


class Submissions:
    """`event.submissions`."""

    def __init__(self, store: Store) -> None:
        self._store = store
