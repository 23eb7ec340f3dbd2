"""What is known of the cards themselves, from photos of them or from a judge who has them in hand."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from card_db.names import name_key
from checker.model.deck import Identity
from checker.model.evidence import Box
from checker.model.reading import Picture

if TYPE_CHECKING:
    from checker.model.lattice import Lattice


@dataclass(frozen=True)
class PrintedLine:
    """One line of print somewhere in a photo."""

    box: Box
    text: str = ""
    confidence: float = 0  # the mean of its characters; 0 if it was not read
    lattice: "Lattice | None" = field(default=None, repr=False, compare=False)
    colour: tuple[int, int, int] = (0, 0, 0)  # of the ground behind it

    @cached_property
    def key(self) -> str:
        return name_key(self.text)

    @cached_property
    def start(self) -> complex:
        """The middle of its left end."""
        return (complex(*self.box[0]) + complex(*self.box[3])) / 2

    @cached_property
    def along(self) -> complex:
        return complex(*self.box[1]) - complex(*self.box[0])

    @cached_property
    def centre(self) -> complex:
        return self.start + self.along / 2

    @cached_property
    def height(self) -> float:
        return abs(complex(*self.box[3]) - complex(*self.box[0]))

    @property
    def length(self) -> float:
        """In heights."""
        return abs(self.along) / self.height


@dataclass(frozen=True)
class ScannedCard:
    """One card that a photo shows, or that a judge counted by hand."""

    card: Identity
    box: Box = ()  # around the words that identify it
    picture: int = 0


@dataclass(frozen=True)
class SlabLabel:
    """The label of a graded card's slab, in a photo."""

    grader: str | None  # None if the label shows, but not whose it is
    box: Box
    picture: int = 0


@dataclass(frozen=True)
class Scan:
    """The cards that photos show, with one entry for each copy."""

    cards: tuple[ScannedCard, ...]
    pictures: tuple[Picture, ...] = ()
    labels: tuple[SlabLabel, ...] = ()
    whole: bool = False  # a person has said that the deck holds no other card
    no_overlap: bool = False  # a person has said that no card is in two photos

    @property
    def maybe_twice(self) -> set[str]:
        """The `Identity.face` of each card that may be counted twice, since more than one photo shows its name."""
        shown = {(item.card.face, item.picture) for item in self.cards if item.card.name_sure}
        photos = Counter(face for face, _ in shown)
        return set() if self.no_overlap else {face for face, count in photos.items() if count > 1}

    def grouped(self) -> list[tuple[ScannedCard, list[int]]]:
        """Each sure card once, with the indexes of its copies; each unsure card on its own."""
        groups: dict[object, list[int]] = {}
        for at, item in enumerate(self.cards):
            groups.setdefault((item.card.label, item.card.cards) if item.card.sure else at, []).append(at)
        return [(self.cards[places[0]], places) for places in groups.values()]


@dataclass(frozen=True)
class Back:
    """The back of one card in a photo."""

    box: Box
    reason: str | None = None  # how it differs from the others
    art_to_edge: bool = False
    picture: int = 0

    @property
    def odd(self) -> bool:
        """Whether it differs from the other backs."""
        return self.reason is not None


@dataclass(frozen=True)
class Inspection:
    """All that a deck check adds to the list. Any part may be absent."""

    scan: Scan | None = None
    backs: tuple[Back, ...] | None = None
    labels: tuple[SlabLabel, ...] = ()
    answers: dict[str, bool] = field(default_factory=dict)  # by checklist item: whether it is in order
    marked: tuple[Identity, ...] = ()  # one for each card that the judge found marked
