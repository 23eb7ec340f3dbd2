"""When sets come out and become legal, and whether the catalogue has kept up."""

from calendar import FRIDAY
from dataclasses import dataclass, field
from datetime import date, timedelta

from card_db import Catalogue
from checker.model import listed


@dataclass(frozen=True)
class SetDates:
    released: date | None = None
    """The day on which the set came out."""
    legal: date | None = None
    """The day from which it may be played. Without one, it is the second Friday after its release."""


@dataclass(frozen=True, kw_only=True)
class Calendar:
    """The keys of a format file that date its sets. A set's `code` is the catalogue's."""

    sets: dict[str, SetDates] = field(default_factory=dict)
    """Known dates, under each set's code. They win over the catalogue's, and a catalogue that lacks such a set is
    behind once the set is out."""
    side_sets: tuple[str, ...] = ()
    """Real codes, of promos or Energy, that a current catalogue need not have."""
    stale_after_days: int = 120
    """The catalogue is behind if its newest set is more than this many days older than the event."""

    def released(self, code: str, catalogue: Catalogue) -> date:
        """The day that the set came out; the earliest possible day if that is unknown."""
        known, listed_set = self.sets.get(code, SetDates()), catalogue.sets.get(code)
        return known.released or (listed_set and listed_set.released) or known.legal or date.min

    def legal_from(self, code: str, catalogue: Catalogue) -> date:
        """The set's own date, or else the second Friday after its release (handbook 5.4.1.2)."""
        return self.sets.get(code, SetDates()).legal or second_friday_after(self.released(code, catalogue))

    def lacking(self, catalogue: Catalogue) -> list[str]:
        """The codes of the known sets that the catalogue lacks, wholly or in part."""
        codes = dict.fromkeys([*self.sets, *catalogue.sets])
        return [code for code in codes if not catalogue.has_all_of(code)]

    def behind(self, catalogue: Catalogue, day: date) -> str | None:
        """Why the catalogue may lack cards that were out by this day, if it may."""
        missing = [code for code in self.lacking(catalogue) if self.released(code, catalogue) <= day]
        if missing:
            return f"it lacks {listed(missing if len(missing) < 4 else [*missing[:2], 'later sets'])}"
        newest = catalogue.newest_set
        age = (day - self.released(newest.code, catalogue)).days if newest else 0
        return f"its newest set is {age} days older than the event" if age > self.stale_after_days else None


def second_friday_after(day: date) -> date:
    return day + timedelta((FRIDAY - day.weekday() - 1) % 7 + 8)
