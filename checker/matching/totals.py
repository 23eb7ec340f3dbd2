"""What a typed list says about itself as a whole, held against its cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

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
        for at in reversed(range(len(own))):
            item, below = own[at], own[at + 1 :]
            found = headed.get(id(item))
            if found and item.count == sum(card.count or 1 for card in below):
                later.insert(0, Section(replace(found, total=item.count), item.line, below))
                sorter.other.append(item.line)
                del own[at:]
            elif id(item) in right and len(right) > 1:
                sorter.other.append(own.pop(at).line)
            elif found and (below or not item.line.evidence):
                own[at] = replace(item, count_doubt="It may be a heading.")
        sections += [replace(section, cards=own), *later]
    return sections


def account_for_totals(sorter: Sorter, sections: Sequence[Section], entries: Sequence[Entry]) -> None:
    """Ask about each total that disagrees with the cards. While a line is in doubt, that question comes first."""
    names, ledger = sorter.names, sorter.ledger
    if all(entry.count_sure and entry.card.name_sure for entry in entries):
        typed = [total for total in sorter.totals if not total.line.evidence]
        faults = {total.line: why for total in typed if (why := _fault_of(total, sorter, sections, entries))}
        for line, why in faults.items() or _faults_of_headings(sections, entries, names):
            ledger.line(line, why=why)
    _account_for_rarities_below(sections, ledger)
    for section in sections:
        if section.line and section.heading.each and all(card.count is not None for card in section.cards):
            ledger.line(section.line, why="It may be the count of the card above it.", amends=True)


def _cards(heading: Heading, entries: Sequence[Entry], names: CardNames) -> list[int]:
    """What the heading's number may rightly be, going by the whole list. The first is the likeliest."""
    if heading.rarity:
        return [sum(entry.count for entry in entries if entry.card.rarity == heading.rarity)]
    if heading.zone not in (None, MAIN):
        return [sum(entry.count for entry in entries if entry.zone == heading.zone)]
    played = [entry for entry in entries if not entry.zone or entry.zone != names.game.spare_zone]
    main = [entry for entry in entries if entry.zone and names.game.zones[entry.zone].main]
    return [sum(entry.count for entry in own) for own in (entries, played, main) if own]


def _fault_of(total: Total, sorter: Sorter, sections: Sequence[Section], entries: Sequence[Entry]) -> str | None:
    heading, names = total.heading, sorter.names
    own = [entry for entry in entries if heading.rarity in (None, entry.card.rarity)]
    points = sum(entry.count * names.rarity_points.get(entry.card.rarity or "", 0) for entry in own)
    if names.rarity_points and heading.points not in (None, points):
        return f"The cards add up to {plural(points, 'Rarity Point')}."
    if heading.total is None or (names.rarity_points and heading.total == points):
        return None
    right = _cards(heading, entries, names) or [0]
    starts = {other.cards_above for other in sorter.totals if other.cards_above < total.cards_above}
    starts |= {at for at, card in enumerate(sorter.cards) if not at or card.block != sorter.cards[at - 1].block}
    counts = [entry.count for entry in entries]
    subtotals = [sum(counts[start : total.cards_above]) for start in starts if start < total.cards_above]
    is_at_the_foot = total.cards_above == len(sorter.cards) and not any(
        start < total.cards_above for start in (other.cards_above for other in sorter.totals)
    )
    is_one_of_several = sum(other.line is total.line for other in sorter.totals) > 1 and not heading.zone
    parts = [sum(card.count or 1 for card in own.cards) for own in sections] if is_one_of_several else []
    is_right = heading.total in (*right, *parts, *([] if is_at_the_foot else subtotals))
    return None if is_right else f"The list gives {plural(right[0], 'card')} there."


def _faults_of_headings(
    sections: Sequence[Section], entries: Sequence[Entry], names: CardNames
) -> Iterator[tuple[Line, str]]:
    stating = [own for own in sections if own.heading.total is not None and own.line and not own.line.evidence]
    stating = [own for own in stating if not own.heading.is_apart]
    if any(own.heading.total == len(own.cards) != _sum(own.cards) for own in stating):
        return  # these count lines, as TCG Live's do, and players edit the lines without them
    for own in stating:
        heading = own.heading
        price = names.rarity_points.get(heading.rarity or "")
        is_right = heading.total in (_sum(own.cards), price, *_cards(heading, entries, names))
        if own.line and not is_right:
            yield (
                own.line,
                f"The list gives {plural(_sum(own.cards) or _cards(heading, entries, names)[0], 'card')} there.",
            )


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
