"""What the printed page of one list says. `list_layout` draws it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A line of a list, or a heading among its lines."""

    text: str
    count: str = ""
    number: str = ""  # by which findings know the line
    mark: str = ""  # "!" for a fault and "?" for a doubt
    copies: int = 0  # how many are to be ticked off
    is_heading: bool = False


@dataclass(frozen=True)
class Remark:
    """A paragraph above the lines. A `grave` one is bold."""

    text: str
    grave: bool = False


@dataclass(frozen=True)
class ListPage:
    """One list on one page."""

    title: str
    about: tuple[str, ...]  # two short lines under the title
    stamp: str  # in the top right corner
    remarks: tuple[Remark, ...]  # the gravest first, since the last may find no room
    rows: tuple[Row, ...]
    foot: str
    is_alarming: bool = False  # the stamp is white on black
    photos: tuple[bytes, ...] = ()  # JPEG files
    for_deck_check: bool = False  # it has tick boxes, and blanks for the result
