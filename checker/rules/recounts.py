"""The other ways in which the counts of a photographed list could be read.

A writer's misreadings repeat: where one 1 was taken for a 4, so may all that look like it have been.
"""

from collections import defaultdict
from collections.abc import Iterable

from checker.model import Deck

Recount = dict[int, int]  # the entries that would change, each with its other count


def by_shape(deck: Deck, entries: Iterable[int]) -> list[list[int]]:
    """The entries in groups whose counts look alike. One that is like no other is a group of its own."""
    groups: dict[object, list[int]] = defaultdict(list)
    for at in entries:
        entry = deck.entries[at]
        groups[at if entry.count_shape is None else (entry.line.picture, entry.count_shape, entry.count)].append(at)
    return list(groups.values())


def other_counts(deck: Deck, entries: Iterable[int]) -> list[int]:
    """What the counts of one shape could be instead, the likeliest first."""
    support: dict[int, float] = defaultdict(float)
    for at in entries:
        for place, other in enumerate(deck.entries[at].other_counts, 1):
            support[other] += 1 / place
    support.pop(0, None)  # that one line may be struck out says nothing of the others
    return sorted(support, key=lambda other: -support[other])


def recounts(deck: Deck) -> list[Recount]:
    """Each way in which one sure count, or all the sure counts of one shape, could have been misread."""
    sure = [at for at, entry in enumerate(deck.entries) if entry.count_sure]
    alone = [{at: other} for at in sure for other in deck.entries[at].other_counts]
    shapes = [group for group in by_shape(deck, sure) if len(group) > 1]
    return alone + [dict.fromkeys(group, other) for group in shapes for other in other_counts(deck, group)]
