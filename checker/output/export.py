"""A report as JSON, and its list written back clean."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from card_db.pokemon.naming import ENERGY_TYPES
from checker.errors import UsageError
from checker.model import Box, Deck, Entry, Failure, Line, Report
from checker.model.game import Game
from checker.model.inspection import Back, Scan

Style = Literal["text", "csv", "json"]
_LIVE_ENERGY = {f"{kind} Energy": f"Basic {{{letter}}} Energy" for letter, kind in ENERGY_TYPES.items()}
CSV_ENCODING = "utf-8-sig"  # Excel takes a CSV file for UTF-8 only if it begins with the mark
_CSV_COLUMNS = ("count", "name", "set", "number", "rarity", "language", "section")


def to_dict(result: Report | Failure) -> dict[str, Any]:
    """The object that `deckcheck check --json` prints."""
    head: dict[str, Any] = {"source": result.source, "format": result.format, "date": result.date.isoformat()}
    head |= {key: place for key in ("member", "page", "row") if (place := getattr(result, key)) is not None}
    if isinstance(result, Failure):
        return head | {"verdict": "error", "message": result.message, "player": dict(vars(result.player))}
    deck = result.deck
    return head | {
        "verdict": result.verdict.value,
        "total": result.total,
        "player": dict(vars(deck.player)),
        "sections": dict(result.sections),
        "meters": [dict(vars(meter)) for meter in result.meters],
        "entries": [_entry(entry) for entry in deck.entries],
        "questions": [_line(line) for line in deck.questions],
        "struck": [_line(line) for line in deck.struck],
        "other": [_line(line) for line in deck.other],
        "left_out": [_line(line) for line in deck.left_out],
        "other_sheets": [_sheet(sheet) for sheet in deck.other_sheets],
        "findings": [
            vars(item) | {"level": item.level.value, "entries": [*item.entries], "candidates": [*item.candidates]}
            for item in result.findings
        ],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    card = entry.card
    return {
        "count": entry.count,
        "name": card.name,
        "set": card.set,
        "number": card.number,
        "rarity": card.rarity,
        "sure": entry.sure,
        "zone": entry.zone,
        "language": card.language,
        "candidates": list(card.candidates),
        "other_counts": list(entry.other_counts),
    } | _line(entry.line)


def _sheet(sheet: Deck) -> dict[str, Any]:
    outline = sheet.outline or Line("")
    return {"total": sheet.total} | _place(outline.box, outline.picture)


def _line(line: Line) -> dict[str, Any]:
    return {"text": line.written} | _place(line.box, line.picture)


def _place(box: Box, picture: int) -> dict[str, Any]:
    return {"box": [[round(x), round(y)] for x, y in box], "picture": picture if box else None}


def scan_to_dict(scan: Scan) -> dict[str, Any]:
    fields = ("name", "set", "number", "rarity", "sure", "language", "candidates")
    return {
        "cards": [
            {key: getattr(item.card, key) for key in fields} | _place(item.box, item.picture) for item in scan.cards
        ],
        "slabs": [{"grader": label.grader} | _place(label.box, label.picture) for label in scan.labels],
    }


def backs_to_dict(backs: Sequence[Back]) -> dict[str, Any]:
    return {
        "backs": [
            {"odd": back.odd, "reason": back.reason, "art_to_edge": back.art_to_edge} | _place(back.box, back.picture)
            for back in backs
        ]
    }


def write_list(report: Report, game: Game, style: Style = "text") -> str:
    """The list, clean. A line in doubt is given as it was written, so that no guess passes for a fact."""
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
    return write_list(report, game, style).encode(CSV_ENCODING if style == "csv" else "utf-8")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_as_text, row) for row in rows)
    return buffer.getvalue()


def _in_doubt(line: Line) -> str:
    return f"{line.written or 'unread line'} [check]"


def _cells(entry: Entry, game: Game) -> dict[str, Any]:
    section = game.zone_name(entry.zone) if entry.zone else None
    if not entry.sure:
        return dict.fromkeys(_CSV_COLUMNS) | {"name": _in_doubt(entry.line), "section": section}
    card = entry.card
    values = (entry.count, card.name, card.set, card.number, card.rarity, card.language, section)
    return dict(zip(_CSV_COLUMNS, values, strict=True))


def _as_text(value: object) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _text(report: Report, game: Game) -> str:
    blocks = []
    for zone in [None, *game.zones]:
        entries = [entry for entry in report.entries if entry.zone == zone]
        # As in Pokémon TCG Live, a heading counts lines.
        stated = len(entries) if game.id == "pokemon" else sum(entry.count for entry in entries)
        heading = [f"{game.zone_name(zone)}: {stated}"] if zone else []
        if entries:
            blocks.append("\n".join([*heading, *(_text_line(entry, game) for entry in entries)]))
    blocks += map(_in_doubt, report.deck.questions)
    return "\n\n".join([*blocks, f"Total Cards: {report.total}"]) + "\n"


def _text_line(entry: Entry, game: Game) -> str:
    if not entry.sure:
        return _in_doubt(entry.line)
    label, name = entry.card.label, entry.name or ""
    if name in _LIVE_ENERGY and any("basic-energy" in card.classes for card in entry.card.cards):
        label = label.replace(name, _LIVE_ENERGY[name])
    return f"{entry.count} {label}" if game.counted or entry.count != 1 else label
