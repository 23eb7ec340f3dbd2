"""When each answer to a form was sent, and so which of a player's answers is the latest."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import pairwise

from card_db.names import name_key
from checker.lists.answers import Answer
from checker.lists.people.columns import Columns, mostly
from checker.lists.people.headings import WEAK
from checker.lists.people.tables import cell_of

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([-./]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_DATE_AND_CLOCK = re.compile(r"\d+[-./] ?\d+[-./] ?\d+\D{1,4}\d\d?:\d\d")
_CLOCK = re.compile(r"(?i)\d\d?[:h]\d\d(:\d\d)?( ?[ap]\.? ?m\.?)?")
_HALF_DAYS = {"AM": r"a\. ?m\.|vorm\.|午前|오전", "PM": r"p\. ?m\.|nachm\.|午後|오후"}
# dateutil knows only English months. These are how they begin in the other languages of the cards.
_MONTHS = {
    "Jan": "ene gen jan", "Feb": "feb fev", "Mar": "mar mrt", "Apr": "abr apr avr", "May": "mag mai may mei",
    "Jun": "giu juin jun", "Jul": "juil jul lug", "Aug": "ago aou aug", "Sep": "sep set", "Oct": "oct okt ott out",
    "Nov": "nov", "Dec": "dec dez dic",
}  # fmt: skip


@dataclass(frozen=True)
class Order:
    """A form's answers, the oldest first. With a `doubt`, the order of some player's answers is unknown."""

    answers: list[Answer]
    doubt: str = ""
    note: str = ""


def choose_times(columns: Columns) -> None:
    """Take the columns that say when an answer was sent or last changed."""
    table = columns.table
    fits: dict[int, float] = {}
    for at in columns.free():
        heading, written = table.headings[at], table.cells(at)[:20]
        if fit := heading.fit("time"):
            is_time = mostly(written, lambda cell: _parsed(cell, True))
            fits[at] = fit if is_time or (fit > WEAK and mostly(written, re.compile(r"20\d\d").search)) else 0
        elif heading.main == {"?"} and at < 3 and mostly(written, _DATE_AND_CLOCK.match):
            fits[at] = 0.5
    taken = [at for at, fit in fits.items() if fit == max(fits.values()) > 0]
    # The time of day may have a column of its own, right after the date.
    clocks = [at for at in fits if at - 1 in taken and mostly(table.cells(at), _CLOCK.fullmatch)]
    columns.taken["time"] = sorted({*taken, *clocks})


def stamps_in(columns: Columns, row: Sequence[str]) -> list[str]:
    """The answer's times as written. A time of day is joined to the date before it."""
    stamps: list[str] = []
    for cell in (cell_of(row, at) for at in sorted(columns.of("time"))):
        if stamps and _CLOCK.fullmatch(cell):
            stamps[-1] = f"{stamps[-1].removesuffix(' 00:00:00')} {cell}"  # a workbook's dates are at midnight
        else:
            stamps.append(cell)
    return stamps


def oldest_first(answers: Sequence[Answer], stamps: Sequence[Sequence[str]], heading: str) -> Order:
    """`stamps` has each answer's times as written, under `heading`. Without any, the rows' own order stands."""
    readings = [_times(stamps, day_first) for day_first in _day_orders(stamps, heading)]
    orders = [_sorted(times) for times in readings]
    times, places = readings[0], [{at: place for place, at in enumerate(order)} for order in orders]
    doubt = note = ""
    for own in _rivals(answers) if any(map(any, stamps)) else ():
        rows = f"Rows {', '.join(str(answers[at].row) for at in own)} are from one player"
        latest = {answers[max(own, key=place.__getitem__)].text for place in places}
        if unread := [next(filter(None, stamps[at])) for at in own if any(stamps[at]) and not times[at]]:
            doubt = doubt or f"{rows}, and “{unread[0]}” is no time that deckcheck can read."
        elif len(latest) > 1:
            doubt = doubt or f"{rows}, and the dates do not show whether the day or the month comes first."
        elif len({times[at] for at in own} - {None}) < len(own):
            last = answers[max(own, key=places[0].__getitem__)].row
            note += f" {rows}, and their times do not say which is the latest. Row {last} is taken for it."
    # Only a time that is certain, and finer than a day, can be compared with those of another file.
    is_exact = all(other == times for other in readings) and any(time and (time.hour or time.minute) for time in times)
    return Order([replace(answers[at], sent=times[at] if is_exact else None) for at in orders[0]], doubt, note.strip())


def _rivals(answers: Sequence[Answer]) -> list[list[int]]:
    """The indexes of each player's answers, for those who sent different lists."""
    by_player: dict[object, list[int]] = defaultdict(list)
    for at, answer in enumerate(answers):
        name = frozenset(map(name_key, (answer.player.name or "").split()))
        for key in filter(None, (name, answer.player.id)):
            by_player[key].append(at)
    groups = dict.fromkeys(map(tuple, by_player.values()))
    return [list(own) for own in groups if len({answers[at].text for at in own}) > 1]


def _day_orders(stamps: Sequence[Sequence[str]], heading: str) -> list[bool]:
    """Whether the day comes before the month: one answer if the column settles it, and both if not."""
    dates = [found for own in stamps for stamp in own if (found := _DAY_AND_MONTH.search(stamp))]
    shown = {int(found[1]) > 12 for found in dates if max(int(found[1]), int(found[3])) > 12}
    if len(shown) == 1:
        return list(shown)
    if said := re.search(r"(?i)\b(?:(dd?|tt|jj)\W?mm?|mm?\W?dd?)\W?[yja]", heading):
        return [bool(said[1])]
    return [True] if all(found[2] == "." for found in dates) else [True, False]


def _times(stamps: Sequence[Sequence[str]], day_first: bool) -> list[datetime | None]:
    """Each answer's latest time, by the clock of the form's first."""
    parsed = [[time for stamp in own if (time := _parsed(stamp, day_first))] for own in stamps]
    zone = next((time.tzinfo for own in parsed for time in own if time.tzinfo), None)
    local = ([(time.astimezone(zone) if time.tzinfo else time).replace(tzinfo=None) for time in own] for own in parsed)
    return [max(own, default=None) for own in local]


def _sorted(times: Sequence[datetime | None]) -> list[int]:
    """The indexes in order of time. Equal times follow the table's direction, and a row with none was added last."""
    known = [time for time in times if time]
    steps = sum((later > earlier) - (later < earlier) for earlier, later in pairwise(known))
    return sorted(range(len(times)), key=lambda at: (times[at] or datetime.max, -at if steps < 0 else at))


def _parsed(stamp: str, day_first: bool) -> datetime | None:
    from dateutil import parser

    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", stamp):  # Excel's count of days
        return datetime(1899, 12, 30) + timedelta(float(stamp.replace(",", ".")))
    if re.fullmatch(r"1\d{9}(\d{3})?", stamp):  # Unix time
        return datetime(1970, 1, 1) + timedelta(seconds=int(stamp[:10]))
    if len(stamp) > 60 or not re.search(r"20\d\d|\d[-./]\d\d?[-./]\d", stamp):
        return None
    try:
        time: datetime = parser.parse(_in_english(stamp), dayfirst=day_first and bool(_DAY_AND_MONTH.search(stamp)))
        time.utcoffset()  # raises for an offset that no place has
    except (ValueError, OverflowError):
        return None
    return time if 2000 <= time.year < 2100 else None


def _in_english(stamp: str) -> str:
    """The time without the words that dateutil would refuse or misread."""
    halves = [half for half, written in _HALF_DAYS.items() if re.search(written, stamp, re.IGNORECASE)]
    stamp = re.sub("|".join(_HALF_DAYS.values()), " ", stamp, flags=re.IGNORECASE)
    stamp = re.sub(r"(?<=\d)h(?=\d\d)", ":", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", stamp))
    stamp = re.sub(r"(?<=\d{4} )(\d\d?)\.(\d\d)\.(\d\d)\b", r"\1:\2:\3", stamp)
    stamp, offset = re.fullmatch(r"(?s)(.*?)(?:(?:GMT|UTC) ?([+-][\d:]+))?", stamp).groups("")  # type: ignore[union-attr]

    def translated(word: re.Match[str]) -> str:
        key = name_key(word[0])
        month = next((month for month, starts in _MONTHS.items() if key.startswith(tuple(starts.split()))), " ")
        return word[0] if key in ("am", "pm", "t", "z") else month

    return " ".join([re.sub(r"[^\W\d]+\.?", translated, stamp), *halves, offset]).strip()
