"""The top of a publisher's sheet: who the player is, and which boxes are ticked."""

import re
from dataclasses import replace

import numpy as np

from checker.model import Player, text_pieces
from checker.model.sheet_template import PublisherSheet
from checker.vision.engines.base import Engine, Recognised
from checker.vision.layouts.player_fields import player_from
from checker.vision.page.region import Region
from checker.vision.page.writing import Run, Writing, find_writing, to_strip

TICK_INK = 0.11  # how much more ink a ticked box holds than the emptiest, in square capital heights


def read_header(region: Region, template: PublisherSheet, engine: Engine) -> tuple[Player, Region | None]:
    """The player, and the part of the region that holds the line of the player's fields, if that was found."""
    writing = find_writing(region.image, region.inside)
    size, pattern = writing.size, re.compile(template.fields_as_read, re.IGNORECASE)
    rows = text_pieces.rows([run for run in writing.runs if run.detected])
    # The player's line is the only one that runs from edge to edge.
    across = [row for row in rows if row[0].left < 0.2 * region.width and row[-1].right > 0.7 * region.width]
    for row in sorted(across, key=lambda row: row[0].left - row[-1].right)[:3]:  # the widest first
        if fields := pattern.search(engine.read([to_strip(writing.joined(row), size)])[0].text):
            break
    else:
        return Player(), None
    above = [other for other in rows if 0 < row[0].middle - other[0].middle < 6 * size][-1:]
    below = [run for run in writing.runs if run.middle > row[-1].middle + size and run.right > 0.65 * region.width]
    # Each division's label ends in "(born in ...)", which need not be read.
    divisions = [run.between(run.left, run.right - 10 * size) for run in below if run.right - run.left > 15 * size]
    above_runs = [run for other in above for run in other if run.right - run.left > 2 * size]
    name = " ".join(fields["name"].replace("_", " ").split())
    born = re.sub(r"(?i).*Y\W*", "", fields["birth_year"])  # its label ends in MM/DD/YYYY
    player = replace(
        player_from({"name": name, "id": fields["id"], "birth_year": born}),
        division=_ticked(template.divisions, divisions, writing, engine),
        format=_ticked(template.formats, above_runs, writing, engine),
    )
    middles = [run.middle for run in row]
    return player, region.part(-region.width, min(middles) - 1.5 * size, 2 * region.width, max(middles) + size)


def _ticked(choices: tuple[str, ...], runs: list[Run], writing: Writing, engine: Engine) -> str | None:
    """The choice whose box holds clearly more ink than the others, if just one does."""
    readings = engine.read([to_strip(writing.cut(run), writing.size) for run in runs])
    inks = {
        choice: _box_ink(run, reading, word, writing)
        for run, reading in zip(runs, readings, strict=True)
        for choice in choices
        if (word := re.search(f"(?i){choice[1:]}", reading.text)) and word.start() > 0
    }
    if len(inks) < len(choices):
        return None
    ticked = [choice for choice, ink in inks.items() if ink > min(inks.values()) + TICK_INK]
    return ticked[0] if len(ticked) == 1 else None


def _box_ink(run: Run, reading: Recognised, word: re.Match[str], writing: Writing) -> float:
    """The ink just left of the word. `word` starts at its second letter, since a tick may spoil the first."""
    size = writing.size
    first = run.left - 0.35 * size + reading.places[word.start() - 1] * (run.right - run.left + 0.7 * size)
    y = run.middle_at(first)
    window = writing.ink[
        max(round(y - 0.85 * size), 0) : round(y + 0.85 * size),
        max(round(first - 2.2 * size), 0) : round(first - 0.5 * size),
    ]
    return float(np.minimum(window, 1).sum()) / size**2
