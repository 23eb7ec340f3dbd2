"""What a judge has decided about one card, for every list of an event."""

from dataclasses import dataclass
from enum import StrEnum


class RulingKind(StrEnum):
    """What a ruling says of its subject. Event files store these values."""

    MEANING = "meaning"  # these words stand for that card
    NEW_CARD = "new-card"  # the catalogue lacks this card, and it is legal
    LEGAL_PRINT = "legal-print"  # this print was in doubt, as a reprint say, and is legal
    ILLEGAL_PRINT = "illegal-print"


@dataclass(frozen=True)
class EventRuling:
    """A ruling for every list. The event fills in `number`, `judge` and `at` once it is made."""

    kind: RulingKind
    subject: str  # the words as a list has them, or a print
    meaning: str = ""  # the card that the words stand for
    rule: str = ""  # whose doubt about a print it settles
    reason: str = ""
    number: int = 0
    judge: str = ""
    at: str = ""
    taken_back_by: str | None = None
    taken_back_at: str | None = None
    taken_back_reason: str | None = None

    def __str__(self) -> str:
        return {
            RulingKind.MEANING: f"“{self.subject}” means {self.meaning}.",
            RulingKind.NEW_CARD: f"“{self.subject}” is a legal card.",
            RulingKind.LEGAL_PRINT: f"{self.subject} is legal.",
            RulingKind.ILLEGAL_PRINT: f"{self.subject} is not legal.",
        }[self.kind]

    @property
    def origin(self) -> str:
        """Who made it, when and why."""
        return f"By {self.judge}, {to_the_minute(self.at)}. Reason: {self.reason}"

    @property
    def ending(self) -> str:
        """Who took it back, when and why. It is empty while the ruling holds."""
        reason = f" Reason: {self.taken_back_reason}" if self.taken_back_reason else ""
        return (
            f"Taken back by {self.taken_back_by}, {to_the_minute(self.taken_back_at)}.{reason}"
            if self.taken_back_at
            else ""
        )

    @property
    def in_full(self) -> str:
        """What each list that it touches says of it."""
        return f"Ruling {self.number} of this event: {self} {self.origin}"


def to_the_minute(time: str) -> str:
    """A stored ISO time as people are shown it."""
    return time[:16].replace("T", " ")
