"""The list in a form's answer: which columns hold it, and its text with whatever else the player wrote."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from card_db.names import name_key
from checker.intake.spreadsheet import Row
from checker.lists.columns import plain, role_of
from checker.lists.people import cells
from checker.lists.people.columns import SAMPLE, Columns, mostly
from checker.lists.people.headings import Heading
from checker.lists.people.tables import Table, cell_of
from checker.model.player import is_no_answer

SLOTS = 5  # so many columns such as "Card 1" and "Card 2" make a list
SMALLEST_DECK = 15
SAME_SIZE = 0.8  # a corrected list with this share of the first one's cards is a whole list
NOTE_WIDTH, NOTE_HEADING_WIDTH = 400, 60
_NOT_FOR_NOTES = ("name", "first", "last", "id", "birth", "division", "time")


def choose_lists(columns: Columns) -> None:
    """Take the columns that hold lists, or parts of lists. A table with a card in each row has none."""
    table, free = columns.table, columns.free()
    slots = [at for at in free if _slot(table.headings[at])]
    if sum("name" in _slot(table.headings[at]) for at in slots) >= SLOTS:
        columns.taken["list"] = slots
        return
    headed = [at for at in free if _asks_for_cards(table.headings[at])]
    found = [at for at in headed if any(cells.holds_cards(cell, True) for cell in table.cells(at)[:SAMPLE])]
    # With a card in each row, a column such as "Energy cost" may well count things.
    describes_cards = any(role_of(heading.text) in ("count", "rarity", "set") for heading in table.headings)
    if describes_cards and not any(_has_decks(table, at) for at in found):
        columns.taken["list"] = []
        return
    unheaded = [at for at in free if at not in headed and not table.headings[at].says("private")]
    unheaded = [at for at in unheaded if mostly(table.cells(at), lambda cell: cells.holds_cards(cell, False))]
    if found:
        has_sections = any(table.headings[at].section or table.headings[at].mentions("continued") for at in found)
        found = [at for at in headed if at in found or _is_short_part(table, at, has_sections)]
        if all(table.headings[at].section for at in found):
            found = sorted(found + [at for at in unheaded if not _invites_remarks(table.headings[at])])
    else:
        # A form that took only links still has an answer in each row, which is then reported as no list.
        found = unheaded or [at for at in headed if mostly(table.cells(at), cells.LINK.match)]
    columns.taken["list"] = found
    _doubt_rival_lists(columns)


def choose_notes(columns: Columns) -> None:
    """Take the columns left over in which a player may have said something about their cards."""
    table = columns.table
    unsaid = [at for at in columns.free() if not _is_private(table.headings[at]) and not _is_other_deck(table, at)]
    written = [at for at in unsaid if any(_is_a_note(table.headings[at], cell) for cell in table.cells(at))]
    columns.taken["note"] = [at for at in written if not _is_organisers_text(table, at)]


def text_in(columns: Columns, row: Row) -> str:
    """The answer's list. Its notes follow as comments, where the reader of lists will account for them."""
    table = columns.table
    filled = _filled(columns, row)
    notes = [at for at in columns.of("note") if _is_a_note(table.headings[at], cell_of(row, at))]
    for at in [at for at in filled if _is_correction(table.headings[at])]:
        earlier = [other for other in filled if other != at]
        if cells.size_of(row[at]) >= SAME_SIZE * sum(cells.size_of(row[other]) for other in earlier):
            filled = [at]
        elif at in filled:
            filled, notes = earlier, [at, *notes]
    if filled and all(_slot(table.headings[at]) for at in columns.of("list")) and columns.of("list")[SLOTS - 1 :]:
        parts = list(_slot_lines(table, row, filled))
    else:
        # Two columns that hold the same list are one list.
        unique = {row[at]: at for at in reversed(filled)}
        names = _section_names(columns)
        # What has no section comes first, or it would fall under the heading before it.
        in_order = sorted(unique.values(), key=lambda at: (at in names, at))
        parts = [_part(names[at], row[at]) if at in names else row[at] for at in in_order]
    remarks = [(table.headings[at].text, row[at]) for at in notes]
    remarks += [("Comment on the cell", text) for at, text in row.notes.items() if at in columns.of("list")]
    return "\n".join([*parts, *(line for remark in remarks for line in _comment(*remark))])


def _is_a_note(heading: Heading, cell: str) -> bool:
    """Whether it is free text, or a yes or a number in answer to a question about the cards."""
    if re.search(r"(?i)prox(y|ies)|how many cards|(total|number of) cards", heading.text):
        return not re.fullmatch(r"(?i)\W*(no\b.*|none|0|false|n/?a)?\W*", cell)
    return cells.is_free_text(cell)


def _has_decks(table: Table, at: int) -> bool:
    return any(cells.size_of(cell) >= SMALLEST_DECK for cell in table.cells(at)[:SAMPLE])


def _is_organisers_text(table: Table, at: int) -> bool:
    """Whether the column has the staff's names, or only options of the form that several players ticked."""
    heading, written = table.headings[at], table.cells(at)
    if _invites_remarks(heading):
        return False
    is_staff = re.fullmatch(r"(?i)(\w+ed( in)? by|(deck ?)?(judge|checker))\W*", heading.text)
    if is_staff and all(len(cell.split()) < 4 and not cells.has_digit(cell) for cell in written):
        return True
    offers_options = re.search(r"(?i)rules|agree|consent|terms|confirm|event|tournament|ticket", heading.text)
    return bool(offers_options) and min(Counter(written).values()) > 1


def _is_other_deck(table: Table, at: int) -> bool:
    """Whether the column has whole lists that the organiser passed over. A correction is never passed over."""
    heading = table.headings[at]
    return _asks_for_cards(heading) and not _is_correction(heading) and _has_decks(table, at)


def _filled(columns: Columns, row: Sequence[str]) -> list[int]:
    return [at for at in columns.of("list") if cell_of(row, at) and ("\n" in row[at] or not is_no_answer(row[at]))]


def _asks_for_cards(heading: Heading) -> bool:
    if heading.section:
        return not heading.says("id", "name", "handle", "thing")
    is_remark = re.search(r"(?i)comment|note|question|anything|changes?\b|describe|strategy|\bwhy\b", heading.text)
    return heading.says("list") and not heading.says("name") and not (is_remark and "?" in heading.main)


def _is_short_part(table: Table, at: int, has_sections: bool) -> bool:
    """Whether a column of single lines, such as "26 Psychic Energy", belongs to a list in other columns."""
    heading = table.headings[at]
    is_part = bool(heading.section) or heading.mentions("continued")
    written = [cell for cell in table.cells(at) if cells.is_free_text(cell)]
    # "Starbase" is plainly a section. "Trainer" may be the player.
    is_plain = has_sections or (heading.main == {"?"} and heading.section == heading.text)
    return is_part and bool(written) and (is_plain or mostly(written, cells.counts_in))


def _is_correction(heading: Heading) -> bool:
    return heading.says("corrected", "sent") or heading.aside[:1] in (("corrected",), ("sent",))


def _doubt_rival_lists(columns: Columns) -> None:
    """Two whole lists in one answer cannot be added up, and only the organiser knows which is played."""
    headings = columns.table.headings
    for row in columns.table.rows.values():
        filled = [at for at in _filled(columns, row) if not _is_correction(headings[at])]
        for one, other in combinations([at for at in filled if not headings[at].mentions("continued")], 2):
            if row[one] != row[other] and _are_rivals((headings[at].section, row[at]) for at in (one, other)):
                columns.doubt("list", "the list", [one], [other])
                return


def _are_rivals(pair: Iterable[tuple[str, str]]) -> bool:
    """Whether two cells, each with its section, are versions of the same cards and not parts of one list."""
    (section, cell), (other_section, other) = sorted(pair)
    if section or not other_section:
        return section == other_section
    # "Deck list" may stand beside "Market", but not beside a section that it holds already, or that is as large.
    is_repeated = all(name_key(line) in name_key(cell) for line in other.split("\n")) and "\n" in other
    return is_repeated or SAME_SIZE <= cells.size_of(other) / cells.size_of(cell) <= 1 / SAME_SIZE


def _section_names(columns: Columns) -> dict[int, str]:
    """What to head each part of a list with. Beside known sections, "Extra deck" is one too, in its own words."""
    headings = {at: columns.table.headings[at] for at in columns.of("list")}
    if len(headings) < 2 or not any(own.section for own in headings.values()):
        return {}
    unknown = {at: own.text for at, own in headings.items() if "?" in own.main and len(own.text.split()) < 3}
    return unknown | {at: own.section for at, own in headings.items() if own.section}


def _part(section: str, cell: str) -> str:
    """The cell under its section's name, which may give its cards' zone or rarity."""
    has_own = name_key(cell.split("\n")[0]).rstrip("0123456789s") == name_key(section).rstrip("s")
    return f"{section}:\n{cell}" if not has_own else cell


def _slot(heading: Heading) -> tuple[int, str] | tuple[()]:
    """For a heading such as "Card 3" or "Card 3 rarity": the card's number, and what the column says of it."""
    numbers = re.findall(r"\d{1,3}", heading.text)
    words = re.sub(r"[\d#]+", " ", heading.text)
    role = role_of(words) or role_of(re.sub(r"(?i)card|character", "", words))
    return (int(numbers[0]), role) if len(numbers) == 1 and role in ("count", "name", "set", "number", "rarity") else ()


def _slot_lines(table: Table, row: Sequence[str], filled: Sequence[int]) -> Iterator[str]:
    cards: dict[int, dict[str, str]] = {}
    for at in filled:
        if slot := _slot(table.headings[at]):
            cards.setdefault(slot[0], {})[slot[1]] = plain(row[at])
    for card in cards.values():
        rarity = f"({card['rarity']})" if "rarity" in card else ""
        yield " ".join(filter(None, [*(card.get(role) for role in ("count", "name", "set", "number")), rarity]))


def _is_private(heading: Heading) -> bool:
    """Whether the column is about a person, or only gives the deck a title, which would read as one more card."""
    if heading.whose == "other" or heading.says("private", "handle", "birth") or any(map(heading.fit, _NOT_FOR_NOTES)):
        return not _invites_remarks(heading)
    is_title = heading.says("name") or re.search(r"(?i)archetype|favou?rite|title|(what|which) deck", heading.text)
    return bool(is_title) or heading.main in ({"list"}, {"thing"})


def _invites_remarks(heading: Heading) -> bool:
    asks = re.search(r"(?i)anything|comment|note|remark|message|question|change", heading.text)
    return bool(asks) and not heading.says("private") and not re.search(r"(?i)parent|guardian", heading.text)


def _comment(heading: str, cell: str) -> Iterator[str]:
    label = " ".join(heading.split())[:NOTE_HEADING_WIDTH].rstrip(": ") or "Note"
    without_contacts = cells.PHONE.sub("…", cells.EMAIL.sub("…", cell))
    for written in without_contacts.split("\n"):
        yield from (f"// {label}: {line}" for line in textwrap.wrap(written, NOTE_WIDTH))
