"""Tables whose rows can be tapped."""

from collections.abc import Callable, Sequence
from typing import Any

from checker.ui import browser
from checker.ui.browser import link

Badge = dict[str, str]
Cell = str | int | Badge | Sequence[str | Badge] | None
Row = dict[str, Any]


def badge(kind: str, text: str) -> Badge:
    """A coloured label for a cell. `kind` is as in style.py."""
    return {"kind": kind, "text": text}


def row(key: object, *cells: Cell, struck: bool = False) -> Row:
    """A row that hands its `key` back when it is tapped, so that a tap means the row that was on the screen."""
    return {"key": key, "cells": cells, "struck": struck}


def heading(text: str, place: int) -> Row:
    """A row that heads those below it. `place` tells it from others with the same text."""
    return {"heading": text, "key": place}


def show(
    name: str, label: str, columns: Sequence[str], rows: Sequence[Row], tapped: Callable[[Any], object], main: int = 0
) -> None:
    """Draw a table, unless it has no rows. The column with the index `main` takes the spare width."""
    link.on(name, lambda action: tapped(action.values))
    if rows:
        browser.mount("table", name, label=label, columns=list(columns), rows=list(rows), main=main)
