"""A deadline, as an organiser types it and as players read it. Times are this computer's."""

import datetime
import re

from checker.errors import EventError

# A date must be written year first, since 01/02 means two days. A bare "9" may be morning or evening.
_AM_OR_PM = r" ?[ap]\.?m\.?"
_TIME = rf"\d\d?([:.h]\d\d(:\d\d)?({_AM_OR_PM})?|h|{_AM_OR_PM})"
_WRITTEN = re.compile(rf"(?i)(?:(?P<day>\d{{4}}-\d\d-\d\d)[ T]\s*)?(?P<time>{_TIME})")


def as_time(deadline: datetime.datetime | str, day: datetime.date) -> datetime.datetime:
    """The deadline with its offset. A time of day alone is on the event's `day`."""
    if isinstance(deadline, datetime.datetime):
        return deadline.astimezone()
    from dateutil import parser

    try:
        if not (found := _WRITTEN.fullmatch(deadline.strip())):
            raise ValueError(deadline)
        start = datetime.datetime.fromisoformat(found["day"] or day.isoformat())
        time: datetime.datetime = parser.parse(re.sub(r"^(\d+)\.", r"\1:", found["time"]), default=start)
        return time.astimezone()
    except (ValueError, OverflowError, OSError) as error:
        raise EventError(f"“{deadline}” is no time. Write it as 9:30, as 6 pm, or as {day} 18:00.") from error


def time_in_words(time: str) -> str:
    """A stored time for players, such as "Saturday 26 April, 09:30"."""
    moment = datetime.datetime.fromisoformat(time)
    return f"{moment:%A} {moment.day} {moment:%B, %H:%M}"
