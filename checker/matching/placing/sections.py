"""What a card takes from the heading above it: its zone, its rarity or its count."""

from dataclasses import replace

from checker.matching.accounting import Ledger
from checker.matching.headings import MAIN, heading
from checker.matching.line_parsing import Parsed
from checker.matching.placing.doubts import in_doubt
from checker.matching.placing.outline import Outline
from checker.matching.sorting import Section
from checker.model import Identity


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


def ask_about_a_missing_heading(outline: Outline, ledger: Ledger) -> None:
    """With no catalogue, the main deck runs on under the heading before it if it has none of its own."""
    main = {MAIN, *(key for key, zone in outline.game.zones.items() if zone.main)}
    line = next((own.line for own in outline.sections if own.heading.zone and own.has_counts), None)
    if line and len(main) > 1 and not outline.names.catalogue and main.isdisjoint(outline.written_zones):
        ledger.line(line, why="The main deck has no heading, and may begin under this one.", amends=True)


def has_every_zone(outline: Outline) -> bool:
    """Whether each part that a deck must have is under a heading."""
    written = outline.written_zones
    return all(
        key in written or zone.spare or (zone.main and MAIN in written) for key, zone in outline.game.zones.items()
    )
