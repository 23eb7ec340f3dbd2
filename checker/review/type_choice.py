"""Which type stays in a deck whose cards must all share one."""

from collections.abc import Sequence

from checker.api import Checker
from checker.model import Deck
from checker.rules import Case


class TypeChoice:
    """The types that the deck can be cut down to, if the entries in `keep` stay: the first before the second."""

    def __init__(self, checker: Checker, deck: Deck, keep: Sequence[int]) -> None:
        self._case = Case(deck, checker.format.game, checker.catalogue, checker.conditions, checker.legality)
        self.of_entries = {
            at: {kind for card in cards for kind in card.types}
            for at, cards in enumerate(self._case.cards)
            if cards and all(card.types for card in cards)
        }
        possible = set[str]().union(*self.of_entries.values())
        for at in keep:
            possible = possible & self.of_entries.get(at, possible) or possible
        staying = {kind: {at for at, own in self.of_entries.items() if kind in own} for kind in sorted(possible)}
        # A card's second type is no choice if its first keeps the same cards and more.
        self._staying = {kind: own for kind, own in staying.items() if not any(own < more for more in staying.values())}

    @property
    def leaving(self) -> list[int]:
        """The entries that go, if of the possible types the one with most cards stays."""
        return sorted(self.of_entries.keys() - max(self._staying.values(), key=self._case.copies, default=set()))

    @property
    def rivals(self) -> list[int]:
        """An entry to stand for each possible type. There are none if only one outcome is left."""
        names = self._case.names

        def vagueness(at: int) -> tuple[int, int, int]:
            # To keep one print of a name would also answer the question about its copies.
            return len(self.of_entries[at] & self._staying.keys()), names.count(names[at]), at

        outcomes = set(map(frozenset, self._staying.values()))
        return sorted({min(own, key=vagueness) for own in outcomes}) if len(outcomes) > 1 else []
