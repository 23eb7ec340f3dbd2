"""What a typed list says about itself as a whole, held against its cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

from checker.matching.accounting import Aside, Ledger
from checker.matching.card_names import CardNames
from checker.matching.headings import MAIN, Heading
from checker.matching.headings import heading as heading_on
from checker.matching.line_parsing import Parsed
from checker.matching.sorting import Section, Sorter, Total
from checker.model import Entry, Line, listed, plural


def with_leading_totals(sorter: Sorter, cards: Sequence[Parsed]) -> list[Section]:
    """The sorter's sections, with these settled `cards`, and with `12 Pokémon` as a heading if 12 cards are under it.

    Two such lines that each give the sum of a zone are totals. Any other may be 12 cards with no name.
    """
    names, settled, sections = sorter.names, iter(cards), []
    unknown = [item for item in cards if item.count and not item.is_known]
    headed = {id(item): found for item in unknown if (found := heading_on(item.text, names))}
    headed = {key: found for key, found in headed.items() if found.zone or names.catalogue}  # any words may be a name
    sums = Counter[str | None]()
    for item in cards if headed else ():
        if item.card.name_sure:
            sums[names.game.zone_of(item.card.cards) or item.card.rarity] += item.count or 1
    right = {
        id(own) for own in unknown if (found := headed.get(id(own))) and sums[found.zone or found.rarity] == own.count
    }
    for section in sorter.sections:
        own, later = [next(settled) for _ in section.cards], list[Section]()
        below, copies = list[Parsed](), 0  # from the foot up
        for item in reversed(own):
            found = headed.get(id(item))
            if found and item.count == copies:
                later.append(Section(replace(found, total=item.count), item.line, below[::-1]))
                sorter.other.append(item.line)
                below, copies = [], 0
            elif id(item) in right and len(right) > 1:
                sorter.other.append(item.line)
            else:
                is_in_doubt = found and (below or not item.line.evidence)
                below.append(replace(item, count_doubt="It may be a heading.") if is_in_doubt else item)
                copies += item.count or 1
        sections += [replace(section, cards=below[::-1]), *reversed(later)]
    return sections


def account_for_totals(sorter: Sorter, sections: Sequence[Section], entries: Sequence[Entry]) -> None:
    """Ask about each total that disagrees with the cards. While a line is in doubt, that question comes first."""
    names, ledger = sorter.names, sorter.ledger
    if all(entry.count_sure and entry.card.name_sure for entry in entries):
        typed = [total for total in sorter.totals if not total.line.evidence]
        sums = _Sums(sorter, sections, entries)
        faults = {total.line: why for total in typed if (why := sums.fault_of(total))}
        for line, why in faults.items() or _faults_of_headings(sections, sums, names):
            ledger.line(line, why=why)
    _account_for_rarities_below(sections, ledger)
    for section in sections:
        if section.line and section.heading.each and all(card.count is not None for card in section.cards):
            ledger.line(section.line, why="It may be the count of the card above it.", amends=True)


class _Sums:
    """What the cards add up to. Each sum is worked out once, however many totals the list states."""

    def __init__(self, sorter: Sorter, sections: Sequence[Section], entries: Sequence[Entry]) -> None:
        self.sorter, self.names, self.sections, self.entries = sorter, sorter.names, sections, entries
        self.copies = Counter[tuple[str | None, str | None]]()  # by zone and rarity
        for entry in entries:
            self.copies[entry.zone, entry.card.rarity] += entry.count
        self.totals_on = Counter(id(total.line) for total in sorter.totals)

    def cards(self, heading: Heading) -> list[int]:
        """What the heading's number may rightly be, going by the whole list. The first is the likeliest."""
        game, everything = self.names.game, list(self.copies.items())
        if heading.rarity:
            return [sum(count for (_, rarity), count in everything if rarity == heading.rarity)]
        if heading.zone not in (None, MAIN):
            return [sum(count for (zone, _), count in everything if zone == heading.zone)]
        played = [count for (zone, _), count in everything if not zone or zone != game.spare_zone]
        main = [count for (zone, _), count in everything if zone and game.zones[zone].main]
        return [sum(own) for own in (self.copies.values(), played, main) if own]

    def fault_of(self, total: Total) -> str | None:
        heading, costs = total.heading, self.names.rarity_points
        points = sum(
            count * costs.get(rarity or "", 0)
            for (_, rarity), count in self.copies.items()
            if heading.rarity in (None, rarity)
        )
        if costs and heading.points not in (None, points):
            return f"The cards add up to {plural(points, 'Rarity Point')}."
        if heading.total is None or (costs and heading.total == points):
            return None
        right = self.cards(heading) or [0]
        is_one_of_several = self.totals_on[id(total.line)] > 1 and not heading.zone
        is_a_part = is_one_of_several and heading.total in self._of_sections
        is_right = heading.total in right or is_a_part or self._is_a_subtotal(heading.total, total.cards_above)
        return None if is_right else f"The cards add up to {right[0]}."

    def _is_a_subtotal(self, number: int, end: int) -> bool:
        """Whether so many cards stand between an earlier total, or the start of a block, and the place `end`."""
        is_at_the_foot = end == len(self.sorter.cards) == self.sorter.totals[0].cards_above
        return not is_at_the_foot and self._first_start.get(self._above[end] - number, end) < end

    @cached_property
    def _above(self) -> list[int]:
        """The copies above each place among the cards."""
        counts = [entry.count for entry in self.entries] + [0] * (len(self.sorter.cards) - len(self.entries))
        return list(accumulate(counts, initial=0))

    @cached_property
    def _first_start(self) -> dict[int, int]:
        """The first place at which a subtotal may begin, by the copies above it."""
        cards = self.sorter.cards
        starts = {total.cards_above for total in self.sorter.totals}
        starts |= {at for at, card in enumerate(cards) if not at or card.block != cards[at - 1].block}
        return {self._above[start]: start for start in sorted(starts, reverse=True)}

    @cached_property
    def _of_sections(self) -> set[int]:
        return {_sum(own.cards) for own in self.sections}


def _faults_of_headings(sections: Sequence[Section], sums: _Sums, names: CardNames) -> Iterator[tuple[Line, str]]:
    stating = [own for own in sections if own.heading.total is not None and own.line and not own.line.evidence]
    stating = [own for own in stating if not own.heading.is_apart]
    if any(own.heading.total == len(own.cards) != _sum(own.cards) for own in stating):
        return  # these count lines, as TCG Live's do, and players edit the lines without them
    costs = names.rarity_points
    priced = sum(own.heading.total == costs.get(own.heading.rarity or "") for own in stating)
    for own in stating:
        heading = own.heading
        # "Epic (4)" may give an Epic's price. Alone and over no card, as "4 Epics" below a list, it counts them.
        may_be_a_price = own.cards or (priced > 1 and not heading.number_leads)
        price = costs.get(heading.rarity or "") if may_be_a_price else None
        is_right = heading.total in (_sum(own.cards), price, *sums.cards(heading))
        if own.line and not is_right:
            which = "The cards under it" if own.cards else "The list's cards of that kind"
            yield own.line, f"{which} add up to {_sum(own.cards) or sums.cards(heading)[0]}."


def _sum(cards: Sequence[Parsed]) -> int:
    return sum(card.count or 1 for card in cards)


def _account_for_rarities_below(sections: Sequence[Section], ledger: Ledger) -> None:
    """A rarity with no card under it, in a list that begins with a card, may belong to the card above."""
    last = sections[-1]
    is_the_usual = last.heading.rarity == ledger.names.game.default_rarity and len(sections) == 2  # "The rest are Core"
    is_empty = not last.cards and last.heading.total is None
    if last.heading.rarity and last.line and sections[0].cards and is_empty and not is_the_usual:
        ledger.line(last.line, why="It may be the rarity of the card above it.", amends=True)


def account_for_grades(cards: Sequence[Parsed], ledger: Ledger) -> None:
    """Grades say that the cards are in slabs. That is harmless only if all of them are, and from one grader."""
    graded = [card for card in cards if card.grader]
    graders = list(dict.fromkeys(card.grader for card in graded))
    why = None
    if len(graders) > 1:
        why = "The slabs may be from more than one grading service."
    elif len(graded) < sum(card.card.recognised for card in cards):
        why = "Only some of the cards may be in slabs."
    for card in graded:
        ledger.parts_of(card.line, [Aside(listed(graders), label="Graded", why=why)])
