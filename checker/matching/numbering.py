"""What only a whole list shows about its numbers: that they number the rows, or that the counts come last."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from checker.matching import phrases
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed, with_two_counts
from checker.model import Game

HABIT = 0.6  # the share of the lines that must be written one way, for the rest to be read that way too
USUAL_COUNT = 4  # a larger number after a name is as likely a collector number
HIGHEST_PRICE = 5  # in Rarity Points
_LAST_NUMBER = re.compile(r"(.*[^\s,:=–—-])[\s,:=–—-]+(\d{1,2})")


def settle(lines: Sequence[Parsed], names: CardNames) -> list[Parsed]:
    """The lines, each with the count that the list's habits give it."""
    if _are_numbered(lines) or _are_row_numbers(lines, names.game):
        lines = [_without_row_number(item) if item.may_be_row_number else item for item in lines]
    else:
        blocks = (list(block) for _, block in groupby(map(_with_first_number, lines), lambda item: item.block))
        lines = [item for block in blocks for item in _unless_numbered_alone(block, names)]
    return _with_counts_last(lines, names)


def _unless_numbered_alone(block: Sequence[Parsed], names: CardNames) -> Sequence[Parsed]:
    """The lines under one heading, which may be numbered 1, 2, 3 though the rest of the list is not."""
    if len(block) < 2 or not all(item.may_be_row_number and item.count == at for at, item in enumerate(block, 1)):
        return block
    if all(item.punctuated for item in block):
        return (
            [_without_row_number(item) for item in block] if block[2:] else [with_two_counts(item, 1) for item in block]
        )
    doubted = [replace(item, count_doubt="That number may only number the row.", other_counts=(1,)) for item in block]
    return doubted if block[2:] and not names.catalogue else block


def _are_numbered(lines: Sequence[Parsed]) -> bool:
    """Whether the first numbers rise one by one, on lines that mostly have a count as well."""
    if sum(item.first_number is not None for item in lines) < 2:
        return False
    numbers = [item.count if item.may_be_row_number else item.first_number for item in lines]
    steps = list(pairwise(number for number in numbers if number is not None))
    rising = sum(later == earlier + 1 for earlier, later in steps)
    restarts = sum(later == 1 for _, later in steps)
    return rising > restarts and rising + restarts >= 0.8 * len(steps)


def _are_row_numbers(all_lines: Sequence[Parsed], game: Game) -> bool:
    """Whether the lines' only numbers are those of their rows, and not their counts."""
    lines = [item for item in all_lines if item.may_be_row_number]
    numbers = [item.count or 0 for item in lines]
    if game.counted and not all(item.punctuated for item in lines):
        return len(numbers) >= 12 and numbers == list(range(1, len(numbers) + 1))
    # A skipped or repeated number does not make the rest into counts.
    enough = 6 if game.counted else 3
    different = len({number for number in numbers if number <= len(numbers) + 5})
    rising = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    are_few = not game.counted and 2 * len(lines) < sum(item.is_known for item in all_lines)
    if are_few and numbers[:1] != [1] and not any(item.line.evidence for item in lines):
        # On a few lines, "5", "4" and "2" are counts or Rarity Points, but "16", "17" and "18" number rows.
        return len(numbers) >= enough and rising >= 0.7 * (len(numbers) - 1) and max(numbers) > HIGHEST_PRICE
    return len(numbers) >= enough and max(different, rising) >= 0.7 * len(numbers)


def _without_row_number(item: Parsed) -> Parsed:
    return replace(
        item,
        count=1 if item.line.evidence else None,
        other_counts=(),
        count_shape=None,
        count_doubt=item.count_doubt if item.firm_doubt else None,
    )


def _with_first_number(item: Parsed) -> Parsed:
    if item.first_number is None or item.first_number == item.count or item.punctuated or item.line.evidence:
        return item
    return with_two_counts(item, item.first_number)


def _with_counts_last(lines: Sequence[Parsed], names: CardNames) -> list[Parsed]:
    """The lines, where a bare number after the name is the count: `Ultra Ball 4`, but not `Budew PRE 4`."""
    counted = [None if item.count is not None else _with_last_number(item, names) for item in lines]
    if not any(counted):
        return list(lines)
    in_a_column = [own.count for own in counted if own and own.line.fields]
    if not names.game.counted and in_a_column.count(1) < HABIT * len(in_a_column):
        return list(lines)  # where a deck has one of each card, a column of other numbers holds no counts
    cards = [item for item, own in zip(lines, counted, strict=True) if own or item.card.recognised]
    is_the_habit = sum(bool(own) for own in counted) > HABIT * sum(item.count is None for item in cards) and (
        sum(item.may_be_row_number and item.count is not None for item in cards) < (1 - HABIT) * len(cards)
    )
    settled = []
    for item, own in zip(lines, counted, strict=True):
        if is_the_habit and not own and item.count is None and _LAST_NUMBER.fullmatch(item.text):
            item = replace(item, count_doubt="Its last number may be its count or its collector number.")
        elif own and is_the_habit and (names.catalogue or sum(map(bool, counted)) > HABIT * len(cards)):
            item = own
        elif own and own.card.sure and names.catalogue:
            is_plain = item.card.cards == own.card.cards if item.card.sure else (own.count or 0) <= USUAL_COUNT
            item = own if is_plain else replace(own, count_doubt="That number may not be a count.", other_counts=(1,))
        settled.append(item)
    return settled


def _with_last_number(item: Parsed, names: CardNames) -> Parsed | None:
    found = _LAST_NUMBER.fullmatch(item.text)
    if not found or item.card.number_written or item.line.evidence:
        return None
    if fields := item.line.fields:  # a number column with no count beside it holds the counts
        last = fields.number == found[2] and replace(fields, number="")
        return replace(item, text=str(last), card=names.identify_fields(last), count=int(found[2])) if last else None
    phrase = phrases.read(found[1], names)
    card = replace(phrase.card, language=phrase.card.language or item.card.language)
    card = names.offered_with_rarity(card, item.card.rarity) if item.card.rarity_written else card
    return replace(item, text=phrase.text, card=card, count=int(found[2]), asides=(*item.asides, *phrase.asides))
