"""Cards as a format file names them: by name, and perhaps by print or number."""

from dataclasses import dataclass

from card_db import Card, Catalogue
from card_db.names import name_key


@dataclass(frozen=True)
class NamedCard:
    name: str
    """The card's name, which may have its print after it, as in "Snorlax PGO 55"."""
    prints: tuple[str, ...] = ()
    """The prints that are meant, such as "PGO 55" or "AB01-016". If it is empty, all are."""

    def cards(self, catalogue: Catalogue) -> list[Card]:
        """The prints that this covers."""
        names = catalogue.lookup(self.name)
        named = [card for name in ([self.name] if self.name in names else names) for card in catalogue.prints(name)]
        return [card for card in named if not self.prints or any(is_print(card, p, catalogue) for p in self.prints)]


def is_print(card: Card, written: str, catalogue: Catalogue) -> bool:
    """Whether `written`, a set and a number such as "PGO 55" or a full number such as "AB01-016", is this print."""
    code, _, number = written.strip().rpartition(" ")
    if not code:
        return bool(card.number) and name_key(number) == name_key(card.full_number)
    return any(item.code == card.set for item in catalogue.sets_called(code)) and catalogue.has(card, number)


def named_card(written: str, catalogue: Catalogue) -> NamedCard:
    """The card for a name, which may have its print after it. Anything else is taken for a name."""
    words = written.split()
    if not catalogue.lookup(written):
        for cut in range(len(words) - 1, 0, -1):
            if catalogue.lookup(name := " ".join(words[:cut])) and any(map(str.isdigit, words[-1])):
                return NamedCard(name, (" ".join(words[cut:]).strip("()"),))
    return NamedCard(written)
