"""What a catalogue is known to lack."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gaps:
    behind: str | None = None  # why it may lack cards that were out by the event's day, if it may
    sets: frozenset[str] = frozenset()  # the codes of real sets that it lacks, whenever they come out
