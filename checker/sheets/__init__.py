"""Our printable deck list sheet, blank or filled in."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reportlab.pdfgen.canvas import Canvas

from checker.errors import UsageError
from checker.games import ANY_GAME, support_for
from checker.model import Deck, Entry, Game, Player
from checker.model.sheet_template import OwnSheet, Table
from checker.output.pdf_pages import PAPERS, paper_size
from checker.output.pdf_text import SAVING
from checker.rules import Format
from checker.sheets.page import FilledRow, Page

__all__ = ["PAPERS", "make_named_sheets", "make_sheet"]


def make_sheet(format: Format, paper: str = "a4", deck: Deck | None = None, notice: str = "") -> bytes:
    """The format's sheet as a PDF for `paper`, a4 or letter, with the organiser's `notice` at its foot.

    It is blank, or filled in from a `deck` on as many pages as that needs.
    """
    if deck is None:
        return make_named_sheets(format, [Player()], paper, notice)
    if deck.questions or not all(entry.sure for entry in deck.entries):
        raise UsageError(
            "Some lines of the list are in doubt. Settle them first, so that no guess is printed as a fact."
        )
    fillings = list(_pages(_template_for(format.game), deck, format.game))
    endings = [f", page {at} of {len(fillings)}" if fillings[1:] else "" for at in range(1, len(fillings) + 1)]
    player = replace(deck.player, division=None)  # the list's own word for it was never checked
    return _pdf(format, paper, notice, [(player, *page) for page in zip(endings, fillings, strict=True)])


def make_named_sheets(format: Format, players: Iterable[Player], paper: str = "a4", notice: str = "") -> bytes:
    """A PDF with an empty sheet for each of the `players`, which has their details filled in."""
    empty: list[list[FilledRow]] = [[] for _ in _template_for(format.game).tables]
    return _pdf(format, paper, notice, ((player, "", empty) for player in players))


def _pdf(format: Format, paper: str, notice: str, pages: Iterable[tuple[Player, str, list[list[FilledRow]]]]) -> bytes:
    """Each page is given as its player, the end of its title, and the rows of each table."""
    template, size = _template_for(format.game), paper_size(paper)
    canvas = Canvas(buffer := io.BytesIO(), pagesize=size, invariant=True)
    canvas.setTitle(f"{format.name} deck list")
    for player, which_page, filling in pages:
        page = Page(canvas, size)
        page.markers(template)
        page.header(f"{format.name} deck list{which_page}", player)
        for table, rows in zip(template.tables, filling, strict=True):
            page.table(table, format.game.zone_name(table.zone) if table.zone else "Card name")
            page.fill(table, rows)
        page.notice(notice)
        canvas.showPage()
    with SAVING:
        canvas.save()
    return buffer.getvalue()


def _template_for(game: Game) -> OwnSheet:
    template = support_for(game.id).sheet
    fits = all(
        table.zone in (None, *game.zones) and set(table.ticks) <= game.rarities.keys() for table in template.tables
    )
    return template if fits else ANY_GAME.sheet


def _pages(template: OwnSheet, deck: Deck, game: Game) -> Iterator[list[list[FilledRow]]]:
    """For each page, the rows of each of the template's tables."""
    waiting: dict[str | None, list[FilledRow]] = {table.zone: [] for table in template.tables}
    heading = None
    for entry in deck.entries:
        table = next((table for table in template.tables if table.zone in (None, entry.zone)), None)
        if table is None:
            raise UsageError(f"{entry.title} is under no heading, so it has no place on the sheet.")
        if table.zone is None and entry.zone != heading:
            heading = entry.zone
            waiting[None].append(FilledRow("", game.zone_name(heading)))
        waiting[table.zone] += [_written(entry, table)] * (1 if table.counted else entry.count)
    while any(waiting.values()):
        filling = []
        for table in template.tables:
            filling.append(waiting[table.zone][: table.rows])
            del waiting[table.zone][: table.rows]
        yield filling


def _written(entry: Entry, table: Table) -> FilledRow:
    card, count = entry.card, str(entry.count) if table.counted else ""
    if table.columns:
        return FilledRow(count, card.name or "", (card.set or "", card.number or ""))
    if card.rarity in table.ticks:
        return FilledRow(count, card.name or "", rarity=card.rarity)
    return FilledRow(count, card.label)
