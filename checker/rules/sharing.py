"""Share out a pool's copies among a deck's lines, where a line of either may stand for several cards."""

from collections import Counter
from collections.abc import Collection, Mapping


def short_groups(
    wanted: Mapping[int, int], held: Mapping[int, int], fits: Mapping[int, Collection[int]]
) -> list[list[int]]:
    """The groups of deck lines that want more copies than the pool lines that fit them hold, however those are shared.

    `wanted` has the count of each deck line, `held` that of each pool line, and `fits` the pool lines for each deck
    line. One copy fewer on any line of a group makes that group's shortage one less.
    """
    given = {source: Counter[int]() for source in held}  # by pool line, the copies that each deck line has of it
    groups: list[set[int]] = []
    for line, count in wanted.items():
        for _ in range(count):
            if rivals := _give_one(line, held, fits, given):
                joined = [group for group in groups if group & rivals]
                groups = [*(group for group in groups if group not in joined), rivals.union(*joined)]
                break
    return sorted(map(sorted, groups))


def _give_one(
    line: int, held: Mapping[int, int], fits: Mapping[int, Collection[int]], given: dict[int, Counter[int]]
) -> set[int]:
    """Give the line a copy, for which others may change theirs. If none is left, gives all that compete for it."""
    # For each line that is asked to find another copy: the pool line that it would give up, and to whom.
    gives_up: dict[int, tuple[int, int]] = {}
    asked = [line]
    for taker in asked:
        for source in (own for own in fits[taker] if own in held):
            if given[source].total() < held[source]:
                given[source][taker] += 1
                while taker != line:
                    freed, heir = gives_up[taker]
                    given[freed].update({taker: -1, heir: 1})
                    taker = heir
                return set()
            for holder in +given[source]:
                if holder != line and holder not in gives_up:
                    gives_up[holder] = source, taker
                    asked.append(holder)
    return set(asked)
