"""A correction as data. It names its line by what is written where, so it can be laid over any reading of the list."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import cattrs

import checker as deckcheck
from checker import Box, Checker, Conflict, Deck, Line, UsageError

Kind = Literal["set", "count", "strike", "add", "dismiss", "whole", "sheets"]
Group = Literal["entries", "questions", "struck", "other"]
_NOT_PLACED = "You corrected this line, which is gone or reads differently now, so the correction was not applied."


@dataclass(frozen=True)
class Mark:
    """A line as a person saw it."""

    written: str
    was: str  # what it counted as
    nth: int = 0  # among the lines with the same words
    picture: str = ""
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Edit:
    """One change. "set" settles a line as `count` of `card`, and None confirms what was read. "count" does no more."""

    kind: Kind
    mark: Mark | None = None
    count: int | None = None
    card: str | None = None
    zone: str | None = None
    sheets: tuple[int, ...] = ()
    pictures: tuple[str, ...] = ()  # those that "whole" and "sheets" were said of


def to_json(value: Mark | Sequence[Edit]) -> Any:
    return cattrs.unstructure(value)


def from_json(content: Any) -> list[Edit]:
    return cattrs.structure(content, list[Edit])


def centre(box: Box) -> complex:
    return sum((complex(*point) for point in box), 0j) / len(box)


def height(box: Box) -> float:
    return abs(complex(*box[3]) - complex(*box[0]))


@dataclass(frozen=True)
class Lines:
    """All the lines of a deck, whatever became of them."""

    deck: Deck

    @cached_property
    def pictures(self) -> tuple[str, ...]:
        return tuple(f"{zlib.crc32(picture.data):x}-{picture.page}" for picture in self.deck.pictures)

    @cached_property
    def _lines(self) -> dict[tuple[Group, int], Line]:
        deck = self.deck
        groups: dict[Group, Sequence[Line]] = {"entries": [entry.line for entry in deck.entries]}
        groups |= {"questions": deck.questions, "struck": deck.struck, "other": deck.other}
        return {(group, index): line for group, lines in groups.items() for index, line in enumerate(lines)}

    def line(self, group: Group, index: int) -> Line:
        return self._lines[group, index]

    def mark(self, group: Group, index: int) -> Mark:
        line = self._lines[group, index]
        entry = self.deck.entries[index] if group == "entries" else None
        mark = Mark(line.written, f"{entry.count} × {entry.title}" if entry else "not counted")
        if line.box:
            middle = centre(line.box)
            mark = replace(mark, picture=self.pictures[line.picture], x=round(middle.real), y=round(middle.imag))
        return replace(mark, nth=self._fitting(mark).index((group, index)))

    def find(self, mark: Mark) -> tuple[Group, int] | None:
        fitting = self._fitting(mark)
        return fitting[mark.nth] if mark.nth < len(fitting) else None

    def _fitting(self, mark: Mark) -> list[tuple[Group, int]]:
        """A typed line goes by its words. A photographed one goes by its place, since it may be read otherwise."""
        if not mark.picture:
            return [place for place, line in self._lines.items() if not line.box and line.written == mark.written]
        near = [
            place
            for place, line in self._lines.items()
            if line.box
            and self.pictures[line.picture] == mark.picture
            and abs(centre(line.box) - complex(mark.x, mark.y)) <= height(line.box) / 2 + 1
        ]
        return [place for place in near if self._lines[place].written == mark.written] or near


def applied(checker: Checker, deck: Deck, edits: Iterable[Edit], other_judge: str = "") -> Deck:
    """The deck with these edits. Raises `Conflict`, naming the `other_judge`, if a line is not as the person saw it."""
    for edit in edits:
        lines = Lines(deck)
        place = lines.find(edit.mark) if edit.mark else None
        now = lines.mark(*place).was if place else "gone"
        if (edit.mark and now != edit.mark.was) or edit.pictures not in ((), lines.pictures):
            what = f"“{edit.mark.written}” is now {now}" if edit.mark else "It has another photo now"
            raise Conflict(f"{other_judge or 'A re-check'} changed this list first, so yours was not saved. {what}.")
        deck = _apply(checker, deck, edit, place)
    return deck


def replayed(checker: Checker, deck: Deck, edits: Iterable[Edit], without_lost: bool = False) -> Deck:
    """A new reading with the edits that were made to an earlier one. An edit that no longer fits becomes a question.

    `without_lost` drops an edit whose typed line or whole photo is gone, for a person who has just removed that.
    """
    for edit in edits:
        lines, mark = Lines(deck), edit.mark
        place = lines.find(mark) if mark else None
        is_of_other_photos = edit.pictures not in ((), lines.pictures)
        is_removed = without_lost and mark and mark.picture not in lines.pictures
        is_gone = not place and (edit.kind == "dismiss" or is_removed)
        if is_of_other_photos or is_gone:
            continue
        try:
            if mark and not place:
                raise UsageError(_NOT_PLACED)
            deck = _apply(checker, deck, edit, place)
        except UsageError:
            change = "struck out" if edit.kind in ("strike", "dismiss") else f"{edit.count} {edit.card or ''}".strip()
            question = Line(f"{mark.written if mark else 'Added'} → {change}", why=_NOT_PLACED, amends=True)
            deck = replace(deck, questions=(*deck.questions, question))
    return deck


def _apply(checker: Checker, deck: Deck, edit: Edit, place: tuple[Group, int] | None) -> Deck:
    group, index = place or (None, 0)
    line = Lines(deck).line(group, index) if group else None
    match edit.kind, group:
        case "whole", _:
            return deckcheck.confirm_whole(deck)
        case "sheets", _:
            return deckcheck.choose_sheets(deck, edit.sheets)
        case "set", "entries":
            return deckcheck.correct_entry(checker, deck, index, edit.card, edit.count, edit.zone)
        case "count", "entries":
            return deckcheck.correct_counts(deck, [index], edit.count or 0)
        case "strike", "entries":
            return deckcheck.remove_entry(deck, index)
        case "strike" | "dismiss", "questions" if line:
            return deckcheck.dismiss(deck, line)
        case "strike" | "dismiss", "struck" | "other":
            return deck
        case "set" | "add", _ if edit.card:
            return deckcheck.add_entry(checker, deck, edit.card, edit.count or 0, edit.zone, line)
    raise UsageError("That line now reads differently. Look at it again.")
