"""A side board that only a blank line sets off. Players put blank lines between groups of the main deck too."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from checker.matching.line_parsing import Parsed
from checker.matching.placing.outline import Outline
from checker.model import Entry

NEAR_A_DECK = 0.05  # of its least size
Placed = tuple[Parsed, Entry]


@dataclass(frozen=True)
class _Group:
    """Lines that stand together. `entries` are their indexes."""

    entries: list[int]
    size: int
    kinds: frozenset[str]
    follows_a_blank: bool


def with_side_board(placed: Sequence[Placed], outline: Outline, after_blanks: Collection[int]) -> list[Entry]:
    """The entries, each in the main deck or the side board. One that may be in either has no zone, and is asked about.

    `after_blanks` are the blocks that a blank line begins.
    """
    game, entries = outline.game, [entry for _, entry in placed]
    main, side = game.main_zone, game.spare_zone
    assert main and side  # the format file was checked for them
    (least, _), (_, side_most) = (outline.names.zone_sizes.get(zone, (0, float("inf"))) for zone in (main, side))
    zones: dict[int, str | None] = {at: main for at, entry in enumerate(entries) if entry.zone in (None, main)}
    if side in outline.written_zones:
        # A heading decides, but a main deck with none of its own may follow the side board.
        groups = _groups(placed, [at for at, entry in enumerate(entries) if entry.zone == side], after_blanks)
        if sum(group.size for group in groups) > side_most and sum(entries[at].count for at in zones) < least:
            zones |= {at: None for group in groups[1:] for at in group.entries}
    elif any(entry.line.evidence or entry.line.fields or entry.line.count for entry in entries):
        zones |= dict.fromkeys(_past_a_deck(entries, list(zones), least))  # a photo or a table keeps no blank lines
    else:
        groups = _groups(placed, list(zones), after_blanks)
        apart, is_clear = _apart(groups, least, side_most)
        zones |= {at: side if is_clear else None for group in apart for at in group.entries}
    return [replace(entry, zone=zones.get(at, entry.zone)) for at, entry in enumerate(entries)]


def _groups(placed: Sequence[Placed], entries: list[int], after_blanks: Collection[int]) -> list[_Group]:
    groups = []
    for block, together in groupby(entries, lambda at: placed[at][0].block):
        own = {at: placed[at][1] for at in together}
        kinds = frozenset(card.kind for entry in own.values() for card in entry.card.cards)
        groups.append(_Group(list(own), sum(entry.count for entry in own.values()), kinds, block in after_blanks))
    return groups


def _apart(groups: list[_Group], least: int, side_most: float) -> tuple[list[_Group], bool]:
    """The groups that may be the side board, and whether they surely are."""
    if len(groups) < 2:
        return [], True
    *before, last = groups
    sums, slack = list(accumulate(group.size for group in groups)), int(least * NEAR_A_DECK)
    # A group with a type of its own, such as the lands, is likely a part of the main deck.
    shares_a_type = any(last.kinds & group.kinds for group in before)
    is_the_second_of_two = len(before) == 1 and shares_a_type and last.follows_a_blank
    full = next((at for at, total in enumerate(sums) if total >= least), len(before))
    if rest := groups[full + 1 :]:
        is_plain = len(rest) == 1 and last.follows_a_blank
        return rest, is_plain and (last.size <= side_most or is_the_second_of_two)
    if sums[-1] <= least + slack and not is_the_second_of_two:
        return [], True
    return [last], is_the_second_of_two and sums[-1] > least + slack and sums[-2] >= least - slack


def _past_a_deck(entries: Sequence[Entry], unplaced: list[int], least: int) -> list[int]:
    """The entries that go beyond a full main deck, if there are clearly more cards than that."""
    sums = list(accumulate(entries[at].count for at in unplaced))
    is_longer = bool(sums) and sums[-1] > least + int(least * NEAR_A_DECK)
    return [at for at, total in zip(unplaced, sums, strict=True) if is_longer and total > least]
