"""A checked list, written back as text, CSV or JSON."""

import json
from typing import Any, Literal

from checker.errors import UsageError
from checker.games import support_for
from checker.games.support import GameSupport
from checker.model import TO_CHECK, Entry, Game, Line, Report
from checker.output.table_files import CSV_ENCODING, csv_text

Style = Literal["text", "csv", "json"]
_CSV_COLUMNS = ("count", "name", "set", "number", "rarity", "language", "section")


def write_list(report: Report, game: Game, style: Style = "text") -> str:
    """The report's list as `text`, `csv` or `json`, with the headings of the `game`.

    A line in doubt is given as it was written, so that no guess passes for a fact.
    """
    if style == "text":
        return _text(report, game)
    rows = [_cells(entry, game) for entry in report.entries]
    rows += [dict.fromkeys(_CSV_COLUMNS) | {"name": _in_doubt(line)} for line in report.deck.questions]
    if style == "json":
        player = {"name": report.deck.player.name, "id": report.deck.player.id}
        cards = [{key: value for key, value in row.items() if value is not None} for row in rows]
        return (
            json.dumps({"format": report.format, "player": player, "cards": cards}, ensure_ascii=False, indent=1) + "\n"
        )
    if style != "csv":
        raise UsageError(f"A list can be written as text, csv or json, not {style!r}.")
    return csv_text(
        [[column.title() for column in _CSV_COLUMNS], *([row[key] for key in _CSV_COLUMNS] for row in rows)]
    )


def list_file(report: Report, game: Game, style: Style) -> bytes:
    """The report's list as the content of a file, in a `style` of `write_list`."""
    return write_list(report, game, style).encode(CSV_ENCODING if style == "csv" else "utf-8")


def _in_doubt(line: Line) -> str:
    return f"{line.written or 'unread line'} {TO_CHECK}"


def _cells(entry: Entry, game: Game) -> dict[str, Any]:
    section = game.zone_name(entry.zone) if entry.zone else None
    if not entry.sure:
        return dict.fromkeys(_CSV_COLUMNS) | {"name": _in_doubt(entry.line), "section": section}
    card = entry.card
    values = (entry.count, card.name, card.set, card.number, card.rarity, card.language, section)
    return dict(zip(_CSV_COLUMNS, values, strict=True))


def _text(report: Report, game: Game) -> str:
    blocks, support = [], support_for(game.id)
    for zone in [None, *game.zones]:
        entries = [entry for entry in report.entries if entry.zone == zone]
        stated = len(entries) if support.headings_count_lines else sum(entry.count for entry in entries)
        heading = [f"{game.zone_name(zone)}: {stated}"] if zone else []
        if entries:
            blocks.append("\n".join([*heading, *(_text_line(entry, game, support) for entry in entries)]))
    blocks += map(_in_doubt, report.deck.questions)
    return "\n\n".join([*blocks, f"Total Cards: {report.total}"]) + "\n"


def _text_line(entry: Entry, game: Game, support: GameSupport) -> str:
    if not entry.sure:
        return _in_doubt(entry.line)
    card = support.write_card(entry)
    return f"{entry.count} {card}" if game.counted or entry.count != 1 else card
