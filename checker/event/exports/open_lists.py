"""The top cut's open deck lists, which opponents see, and the key that tells staff whose each is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from card_db import Catalogue
from checker.errors import EventError
from checker.event.event import Event
from checker.event.exports.print_order import Participant, in_print_order
from checker.event.players.person_names import words_of
from checker.event.records import RosterEntry, StoredList
from checker.lists.people.cells import LINK, PHONE
from checker.model import Entry, Game, Report, plural
from checker.output.list_pages import ListPage, Remark, Row
from checker.output.table_files import table_file

_FOOT = "Show this list to your opponent while you set up. Take no notes, and give it back before you draw."
_SHORTEST_NAME = 3  # letters


@dataclass(frozen=True)
class OpenListOwner:
    """A player in the top cut. Their page bears the number `list`; they have none if that is None."""

    list: int | None
    entry: RosterEntry
    warning: str  # what staff have to see to before they hand the page over


def write_open_lists(event: Event, division: str | None = None, paper: str = "a4") -> bytes:
    """A PDF with a page for each list of the top cut. It holds only settled cards, and the list's number.

    Raises `EventError` if nobody is in the top cut, or none of them has a list.
    """
    from checker.output import list_layout
    from checker.output.pdf_pages import Pages

    pages = Pages("Open deck lists", paper)
    with_lists = [(own.stored, own) for own in _top_cut(event, division) if own.stored]
    if not with_lists:
        raise EventError("Nobody in the top cut has a list that counts.")
    # In the order of surnames, the pages would tell whose they are.
    for stored, participant in sorted(with_lists, key=lambda pair: pair[0].number):
        list_layout.draw(pages, _page(event, participant, stored))
    return pages.content()


def open_list_key(event: Event, division: str | None = None) -> list[OpenListOwner]:
    """Whose each page of `write_open_lists` is, by division and surname."""
    return [
        OpenListOwner(own.stored.number if own.stored else None, own.entry, " ".join(_warnings(event, own)))
        for own in _top_cut(event, division)
        if own.entry
    ]


def write_open_list_key(event: Event, kind: str = "csv", division: str | None = None) -> bytes:
    """Whose each page of `write_open_lists` is, as the content of a csv or xlsx file."""
    rows = [
        [own.list, own.entry.player.name, own.entry.player.id, own.entry.player.division, own.warning]
        for own in open_list_key(event, division)
    ]
    return table_file("Key", [["List", "Name", "Player ID", "Division", "Warning"], *rows], kind)


def _top_cut(event: Event, division: str | None) -> list[Participant]:
    if found := [own for own in in_print_order(event, division) if own.entry and own.entry.top_cut]:
        return found
    where = f" of the division {division}" if division else ""
    raise EventError(f"Nobody is in the top cut{where}. Import the tournament's file again, or set the cut by hand.")


def _warnings(event: Event, participant: Participant) -> Iterator[str]:
    if not participant.stored or not participant.entry:
        yield "No list counts, so there is no page."
        return
    if participant.stored.names_another:
        yield "The list names somebody else."
    if participant.entry.status in ("illegal", "review"):
        yield f"The verdict is {participant.entry.status}."
    yield from (remark.text for remark in _page(event, participant, participant.stored).remarks if remark.grave)


def _page(event: Event, participant: Participant, stored: StoredList) -> ListPage:
    rules = event.checker.format
    rows: list[Row] = []
    remarks, total = [Remark("This list has not been read, so no card is shown.", grave=True)], ""
    if stored.revision and stored.status not in ("reading", "error"):
        report = event.lists.open(stored.number).report
        catalogue = event.lists.checker_of(stored).catalogue
        rows = list(_rows(report, rules.game, catalogue, _private_words(participant, stored)))
        remarks = list(_gaps(report, rows))
        total = plural(report.total, "card") + (", not all settled" if remarks else "")
    # The event's name is left out, since it is free text too.
    about = (total, f"{rules.name} · {event.details.date}")
    return ListPage("Open deck list", about, f"List {stored.number}", tuple(remarks), tuple(rows), _FOOT)


def _gaps(report: Report, rows: list[Row]) -> Iterator[Remark]:
    if unsettled := sum(bool(row.mark) for row in rows):
        yield Remark(f"This list is not complete. A judge has to fill in {plural(unsettled, 'line')} marked ?.", True)
    if report.deck.questions:
        left_out = plural(len(report.deck.questions), "line")
        yield Remark(f"Left out: {left_out} of other writing, which may add or change cards.", grave=True)
    elif report.deck.may_hold_more:
        yield Remark("Part of the list may be missing from its photo.", grave=True)


def _rows(report: Report, game: Game, catalogue: Catalogue, private: set[str]) -> Iterator[Row]:
    accepted = {at for own in report.findings if own.accepted for at in own.entries if not report.level_of(at)}
    for zone in [*game.zones, None]:
        if entries := {at: entry for at, entry in enumerate(report.entries) if entry.zone == zone}:
            yield Row(f"{game.zone_name(zone)}: {sum(entry.count for entry in entries.values())}", is_heading=True)
            yield from (_row(entry, at in accepted, catalogue, private) for at, entry in entries.items())


def _row(entry: Entry, is_accepted: bool, catalogue: Catalogue, private: set[str]) -> Row:
    card, count = entry.card, str(entry.count) if entry.count_sure else "?"
    # A name that is in no catalogue is the player's own writing.
    if not card.name_sure or (card.name not in catalogue.records and _may_be_personal(card.label, private)):
        return Row("(card not settled)", count, mark="?")
    if not (card.sure or (is_accepted and card.needs_update)):  # a judge vouches for a card newer than the catalogue
        return Row(f"{card.name} (version not settled)", count, mark="?")
    return Row(card.label, count, mark="" if entry.count_sure else "?")


def _private_words(participant: Participant, stored: StoredList) -> set[str]:
    """The words of the owner's name, their ID and their year of birth, as the roster and the list give them."""
    details = [f"{player} {player.birth_year or ''}" for player in (participant.player, stored.written_player)]
    return {word for text in details for word in words_of(text) if len(word) >= _SHORTEST_NAME or not word.isascii()}


def _may_be_personal(text: str, private: set[str]) -> bool:
    words = words_of(re.sub(r"['’]s\b|\W", " ", text))
    return "@" in text or bool(PHONE.search(text) or LINK.search(text) or private & {*words, *words_of(text)})
