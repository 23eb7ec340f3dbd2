"""What a card takes from the heading above it: its zone, its rarity or its count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from checker.matching.accounting import Ledger
from checker.matching.headings import MAIN, heading
from checker.matching.line_parsing import Parsed
from checker.matching.placing.doubts import in_doubt
from checker.matching.placing.outline import Outline
from checker.matching.sorting import Section
from checker.model import Entry, Identity


def with_count_of_heading(item: Parsed, section: Section) -> Parsed:
    """The item, counted by a heading such as "4 of each"."""
    if item.count is not None or not section.heading.each:
        return item
    is_parted = item.block != section.cards[0].block or section.has_counts
    return in_doubt(
        replace(item, count=section.heading.each), "It may not be under that heading." if is_parted else None
    )


def with_rarity_of_heading(item: Parsed, section: Section, outline: Outline) -> Identity:
    """The card with its heading's rarity. No fault rests on that where it is unclear how far the heading holds."""
    if item.card.rarity_written:
        return item.card
    card, default = outline.names.offered_with_rarity(item.card, section.heading.rarity), outline.game.default_rarity
    # A writer who gives the plain cards no heading may have run on into them.
    may_run_on = section is outline.sections[-1] and default not in outline.written_rarities
    is_clear = section.heading.total == len(section.cards) or not (may_run_on or item.block != section.cards[0].block)
    return card if is_clear or card.rarity == default else card.unconfirmed


def zone_of(item: Parsed, section: Section, outline: Outline) -> str | None:
    game = outline.game
    by_type = game.zone_of(item.card.cards) if item.card.name_sure else None
    if by_type and not game.headings_decide:
        return by_type
    written = _written_zone(item, section, outline)
    return (by_type or _main_zone(outline)) if written == MAIN else (written or by_type)


def _written_zone(item: Parsed, section: Section, outline: Outline) -> str | None:
    """The zone by the heading, the row's cell or the line's own words. A side deck outranks a type."""
    in_its_cell = heading(item.line.zone, outline.names) if item.line.zone else None
    zones = [zone for zone in (in_its_cell and in_its_cell.zone, item.zone, section.heading.zone) if zone]
    return min(zones, key=lambda zone: (zone != outline.game.spare_zone, zone == MAIN), default=None)


def _main_zone(outline: Outline) -> str | None:
    """The zone that a heading "Deck" means, if the list sets the other zones apart."""
    zones = outline.game.zones
    is_whole = all(
        key in outline.written_zones for key, zone in zones.items() if zone.kinds and not (zone.main or zone.spare)
    )
    return next((key for key, zone in zones.items() if zone.main and is_whole), None)


def ask_about_a_missing_heading(outline: Outline, entries: Sequence[Entry], ledger: Ledger) -> None:
    """With no catalogue, a zone whose heading is missing or unknown to us runs on under the heading before it."""
    if outline.names.catalogue:
        return
    missing = zones_without_heading(outline)
    headed = [own for own in outline.sections if own.heading.zone and own.line]
    if not (missing and headed):
        return
    if outline.game.main_zone in missing:
        what, under = "The main deck has no heading, and", next((own for own in headed if own.has_counts), None)
    else:
        what = f"There is no heading “{outline.game.zone_name(missing[0])}”. That part"
        under = _section_that_may_hold_more(headed, entries, outline)
    if under and under.line:
        ledger.line(under.line, why=f"{what} may begin under this one.", amends=True)


def _section_that_may_hold_more(
    headed: Sequence[Section], entries: Sequence[Entry], outline: Outline
) -> Section | None:
    """The first that has too many cards, or a line that may be a heading, or that may be no side deck after all."""
    if headed[0].heading.zone == outline.game.spare_zone:  # at the top, "SB" may be short for Starbase
        return headed[0]
    copies = Counter[str | None]()
    for entry in entries:
        copies[entry.zone] += entry.count
    zones: set[str | None] = {zone for zone, (_, most) in outline.names.zone_sizes.items() if copies[zone] > most}
    zones |= {entry.zone for entry in entries if not (entry.count_sure and entry.card.firm)}
    return next((own for own in headed if own.heading.zone in zones), None)


def zones_without_heading(outline: Outline) -> list[str]:
    """The parts that a deck must have, and that the list does not name."""
    written, zones = outline.written_zones, outline.game.zones
    return [key for key, zone in zones.items() if not (key in written or zone.spare or (zone.main and MAIN in written))]
