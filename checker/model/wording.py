"""Phrases that messages are built from."""

from collections.abc import Iterable


def listed(words: Iterable[str], joint: str = "and") -> str:
    """The words as a sentence lists them: "a, b and c". `joint` stands before the last."""
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def plural(count: int, noun: str) -> str:
    """The count with its noun: "1 card", "2 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def whereabouts(source: str, member: str | None, page: int | None, row: int | None) -> str:
    """Where a list came from: the file, then the file inside a zip, the page and a form's row, as far as they apply."""
    return ", ".join(filter(None, [source, member, f"page {page}" if page else "", f"row {row}" if row else ""]))
