"""Reports and scans as the objects that `--json` prints."""

from collections.abc import Sequence
from typing import Any

from checker.model import Back, Box, Deck, Entry, Failure, Finding, Line, Report, Scan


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
        "questions": [_line(line) | {"why": line.why} for line in deck.questions],
        "struck": [_line(line) for line in deck.struck],
        "other": [_line(line) for line in deck.other],
        "left_out": [_line(line) for line in deck.left_out],
        "other_sheets": [_sheet(sheet) for sheet in deck.other_sheets],
        "findings": [finding_to_dict(finding) for finding in result.findings],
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


def finding_to_dict(finding: Finding) -> dict[str, Any]:
    plain = {"rule": str(finding.rule), "level": str(finding.level)}
    return vars(finding) | plain | {"entries": list(finding.entries), "candidates": list(finding.candidates)}


def _sheet(sheet: Deck) -> dict[str, Any]:
    outline = sheet.outline or Line("")
    return {"total": sheet.total} | _place(outline.box, outline.picture)


def _line(line: Line) -> dict[str, Any]:
    return {"text": line.written} | _place(line.box, line.picture)


def _place(box: Box, picture: int) -> dict[str, Any]:
    return {"box": [[round(x), round(y)] for x, y in box], "picture": picture if box else None}


def scan_to_dict(scan: Scan) -> dict[str, Any]:
    """The fields that `deckcheck cards --json` prints."""
    fields = ("name", "set", "number", "rarity", "sure", "language", "candidates")
    return {
        "cards": [
            {key: getattr(item.card, key) for key in fields} | _place(item.box, item.picture) for item in scan.cards
        ],
        "slabs": [{"grader": label.grader} | _place(label.box, label.picture) for label in scan.labels],
    }


def backs_to_dict(backs: Sequence[Back]) -> dict[str, Any]:
    """The fields that `deckcheck backs --json` prints."""
    return {
        "backs": [
            {"odd": back.odd, "reason": back.reason, "art_to_edge": back.art_to_edge} | _place(back.box, back.picture)
            for back in backs
        ]
    }
