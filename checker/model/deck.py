"""A list whose lines are matched to cards. Event files store these fields by name, so a rename needs a migration."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from card_db import Card
from card_db.names import name_key
from checker.model.evidence import Box
from checker.model.findings import Finding, Level, Remark, RuleId
from checker.model.player import Player
from checker.model.reading import Line, Picture
from checker.model.rulings import EventRuling

WHICH_SHEET = "It may be on another player's sheet."  # the doubt of every count, while `other_sheets` is open
NO_CARD = "It may not be a card."  # the doubt of a count whose line matched no card
_IN_DOUBT, _NEEDS_UPDATE = "\nin doubt", "needs update"  # parts of the keys that event files store
_ILLEGAL = "ruled illegal: "  # begins the key of a doubt that was made a fault


class Sureness(IntEnum):
    """How well a line's card is known.

    A likely card passes without a look. Only a firm one is known well enough to call a deck illegal because of it.
    """

    UNKNOWN = 0  # its name, if it has one, is only the nearest
    RECOGNISED = 1  # a card's name stands here, but the card is in doubt
    NAME_LIKELY = 2  # the name is sure, but not the print or the rarity
    NAME_FIRM = 3
    LIKELY = 4  # the name and all else are sure
    FIRM = 5

    @property
    def of_name_alone(self) -> "Sureness":
        """The same, once the print or the rarity is in doubt."""
        return {Sureness.LIKELY: Sureness.NAME_LIKELY, Sureness.FIRM: Sureness.NAME_FIRM}.get(self, self)

    @property
    def confirmed(self) -> "Sureness":
        """The same, once a person has vouched for what was only likely."""
        return {Sureness.NAME_LIKELY: Sureness.NAME_FIRM, Sureness.LIKELY: Sureness.FIRM}.get(self, self)

    @property
    def unconfirmed(self) -> "Sureness":
        return {Sureness.NAME_FIRM: Sureness.NAME_LIKELY, Sureness.FIRM: Sureness.LIKELY}.get(self, self)


@dataclass(frozen=True)
class Identity:
    """Which card a line stands for."""

    name: str | None = None
    cards: tuple[Card, ...] = field(default=(), repr=False)  # every print that fits
    set: str | None = None
    number: str | None = None
    rarity: str | None = None
    language: str | None = None
    sureness: Sureness = Sureness.UNKNOWN
    number_written: bool = False
    rarity_written: bool = False
    candidates: tuple[str, ...] = ()  # other readings, best first, each as a line without its count
    remarks: tuple[Remark, ...] = ()
    may_be_short: bool = False  # of a print that the catalogue lacks: its real name may have an "ex" or the like more

    @property
    def recognised(self) -> bool:
        """Whether the line is some card of the catalogue, even if it is not known which."""
        return self.sureness >= Sureness.RECOGNISED

    @property
    def name_sure(self) -> bool:
        """Whether the name is known, even if the print is not."""
        return self.sureness >= Sureness.NAME_LIKELY

    @property
    def sure(self) -> bool:
        """The true card is one of `cards`."""
        return self.sureness >= Sureness.LIKELY

    @property
    def is_exact(self) -> bool:
        """Whether it was read with no doubt, and with nothing forgiven."""
        return self.sure and not self.remarks

    @property
    def needs_update(self) -> bool:
        """Whether it may be a card that only a newer catalogue has. Any name, set and number are then as written."""
        return any(remark.rule == RuleId.STALE_CATALOGUE for remark in self.remarks)

    @property
    def firm(self) -> bool:
        """Whether what is known of the card is certain enough to call a deck illegal by."""
        return self.sureness is self.sureness.confirmed

    @property
    def unconfirmed(self) -> "Identity":
        """The same card, which still passes, but which no fault may rest on."""
        return replace(self, sureness=self.sureness.unconfirmed)

    @property
    def face(self) -> str:
        """A key that two readings of one physical card share, whether or not each saw its print."""
        return name_key(self.cards[0].deck_name if self.cards else self.name or "")

    @property
    def print_label(self) -> str:
        """The name, set and number, as far as they are known."""
        return " ".join(filter(None, [self.name, self.set, self.number]))

    @property
    def label(self) -> str:
        """The card as a clean list would write it."""
        words = self.print_label + (f" - {self.rarity}" if self.rarity else "")
        return words + (f" [{self.language.upper()}]" if self.language else "")


@dataclass(frozen=True)
class Entry:
    """One line of the list that is a card, with its count."""

    line: Line
    count: int
    card: Identity
    zone: str | None = None  # the part of the deck, as a key of `Game.zones`
    count_doubt: str | None = None  # why the count is not sure
    other_counts: tuple[int, ...] = ()  # what a count from a picture could be instead, even a sure one; 0 if struck out
    corrected: bool = False
    entered: str | None = None  # the card as a judge typed or chose it
    count_shape: int | None = None  # the same for all the counts of a picture that look alike
    count_box: Box = ()  # around the count in the picture
    rulings: tuple[EventRuling, ...] = ()  # those of the event that say what it is. Neither this nor the next is stored
    unruled: "Entry | None" = field(default=None, repr=False)  # as it is without them
    per_photo: tuple[int, ...] = ()  # its copies in each photo of cards, where some may be the same card seen twice

    @property
    def may_be_seen_twice(self) -> bool:
        """Whether its count is a sum over photos that may overlap. One that a person has changed is not."""
        return bool(self.per_photo) and sum(self.per_photo) == self.count

    @property
    def count_sure(self) -> bool:
        """Whether the count needs no look."""
        return self.count_doubt is None

    @property
    def sure(self) -> bool:
        """Whether neither the count nor the card needs a look."""
        return self.count_sure and self.card.sure

    @property
    def name(self) -> str | None:
        """The card's name in the catalogue: the best guess if it is unsure, and None if nothing is close."""
        return self.card.name

    @property
    def title(self) -> str:
        """What a message calls this entry. The nearest name to an unknown card is not what it is called."""
        return self.card.label if self.name and self.card.recognised else self.title_if_unknown

    @property
    def title_if_unknown(self) -> str:
        """The card as it was written or entered, in quotation marks."""
        written = self.line.written.removeprefix(f"{self.count} ")
        if self.corrected and written == self.line.written:  # the count that was written is no longer its count
            written = re.sub(r"^\d{1,2}[x×]? ", "", written)
        return f"“{self.entered or written}”"


@dataclass(frozen=True)
class Deck:
    """A list, matched to cards. Every written line ends in one of the first four fields."""

    entries: tuple[Entry, ...]
    questions: tuple[Line, ...] = ()  # writing that may be a card, or may change one
    struck: tuple[Line, ...] = ()
    other: tuple[Line, ...] = ()  # headings, totals, titles, player details and harmless remarks
    player: Player = Player()
    pictures: tuple[Picture, ...] = ()
    advice: tuple[str, ...] = ()
    incomplete: bool = False  # this and the fields around it are as in `Reading`
    reaches_edge: bool = False
    left_out: tuple[Line, ...] = ()
    other_sheets: "tuple[Deck, ...]" = ()  # until a person says whether they are part of this list
    outline: Line | None = None  # of its sheet, where a picture shows several

    @property
    def total(self) -> int:
        """How many cards the deck has, in all its zones."""
        return sum(entry.count for entry in self.entries)

    @property
    def unruled(self) -> "Deck":
        """The deck without what an event's rulings have made of its lines."""
        if not any(entry.unruled for entry in self.entries):
            return self
        return replace(self, entries=tuple(entry.unruled or entry for entry in self.entries))

    @property
    def set_aside(self) -> tuple[str, ...]:
        """The writing that is no card and raises no question, each text once."""
        return tuple(dict.fromkeys(line.written for line in self.other if any(map(str.isalnum, line.written))))

    def key_of(self, finding: Finding) -> str:
        """A key for accepting the finding. It holds while the same rule fails on the same lines, however worded.

        The key of a doubt does not cover a fault that the same rule finds for certain.
        """
        if finding.needs_update:
            return "\n".join([_NEEDS_UPDATE, *self._cards(finding)])
        return self._lines_key(finding) + (_IN_DOUBT if finding.level is Level.REVIEW else "")

    def reason_for(self, finding: Finding, accepted: Mapping[str, str]) -> str | None:
        """Why the finding is let pass, if its key is among the `accepted`. An accepted fault may turn into a doubt."""
        key = self._lines_key(finding)
        reason = (accepted.get(key + _IN_DOUBT) if finding.level is Level.REVIEW else None) or accepted.get(key)
        if reason or not finding.needs_update:
            return reason
        # Such lines are accepted together, and each stays so when another of them is corrected.
        lines = {_NEEDS_UPDATE, *self._cards(finding)}
        return next((reason for key, reason in accepted.items() if lines <= set(key.split("\n"))), None)

    def illegal_key_of(self, finding: Finding) -> str:
        """A key for ruling a doubt illegal. It goes among the accepted, and holds for as long as theirs do."""
        return _ILLEGAL + self.key_of(finding)

    def why_illegal(self, finding: Finding, accepted: Mapping[str, str]) -> str | None:
        """Why the doubt was ruled illegal, if its key is among the `accepted`."""
        return accepted.get(self.illegal_key_of(finding)) if finding.level is Level.REVIEW else None

    def _lines_key(self, finding: Finding) -> str:
        lines = sorted(_in_a_key(self.entries[at]) for at in finding.entries)
        return "\n".join([finding.rule, *(lines or [finding.message])])

    def _cards(self, finding: Finding) -> list[str]:
        return sorted(_as_a_new_card(self.entries[at]) for at in finding.entries)

    @property
    def may_hold_more(self) -> bool:
        """Whether the list may have cards beyond its entries."""
        return bool(self.questions or self.other_sheets) or self.incomplete or self.reaches_edge


def carried_over(accepted: Mapping[str, str], old: Entry, new: Entry | None) -> dict[str, str]:
    """What judges decided, with keys added under which it holds once an entry has fewer copies, or none."""
    carried = dict(accepted)
    for key, reason in accepted.items():
        head, *lines = key.removesuffix(_IN_DOUBT).split("\n")
        spelt = _as_a_new_card if head.endswith(_NEEDS_UPDATE) else _in_a_key
        if spelt(old) in lines:
            lines.remove(spelt(old))
            lines += [spelt(new)] if new else []
            ending = _IN_DOUBT if key.endswith(_IN_DOUBT) else ""
            if lines:
                carried.setdefault("\n".join([head, *sorted(lines)]) + ending, reason)
    return carried


def _as_a_new_card(entry: Entry) -> str:
    return f"{entry.count} {entry.title}"


def _in_a_key(entry: Entry) -> str:
    return f"{entry.count} {entry.card.label if entry.card.sure else entry.line.written}"
