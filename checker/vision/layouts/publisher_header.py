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


def read_header(region: Region, template: PublisherSheet, engine: Engine) -> tuple[Player, list[Region]]:
    """The player, and the parts of the region that are explained: the player's fields and the lines with boxes."""
    writing = find_writing(region.image, region.inside)
    size, pattern = writing.size, re.compile(template.fields_as_read, re.IGNORECASE)
    rows = text_pieces.rows([run for run in writing.runs if run.detected])
    # The player's line is the only one that runs from edge to edge.
    across = [row for row in rows if row[0].left < 0.2 * region.width and row[-1].right > 0.7 * region.width]
    for row in sorted(across, key=lambda row: row[0].left - row[-1].right)[:3]:  # the widest first
        if fields := pattern.search(engine.read([to_strip(writing.joined(row), size)])[0].text):
            break
    else:
        return Player(), []
    above = [other for other in rows if 0 < row[0].middle - other[0].middle < 6 * size][-1:]
    below = [run for run in writing.runs if run.middle > row[-1].middle + size and run.right > 0.65 * region.width]
    # Each division's label ends in "(born in ...)", which need not be read.
    below = [run for run in below if run.right - run.left > 15 * size]
    starts = [run.between(run.left, run.right - 10 * size) for run in below]
    above_runs = [run for other in above for run in other if run.right - run.left > 2 * size]
    division, with_divisions = _ticked(template.divisions, starts, writing, engine)
    format, with_formats = _ticked(template.formats, above_runs, writing, engine)
    name = " ".join(fields["name"].replace("_", " ").split())
    born = re.sub(r"(?i).*Y\W*", "", fields["birth_year"])  # its label ends in MM/DD/YYYY
    player = player_from({"name": name, "id": fields["id"], "birth_year": born})
    middles = [run.middle for run in row]
    explained = [region.part(-region.width, min(middles) - 1.5 * size, 2 * region.width, max(middles) + size)]
    for run in [*(below[index] for index in with_divisions), *(above_runs[index] for index in with_formats)]:
        explained.append(region.part(run.left, run.middle - 0.6 * size, run.right, run.middle + 0.6 * size))
    return replace(player, division=division, format=format), explained


def _ticked(choices: tuple[str, ...], runs: list[Run], writing: Writing, engine: Engine) -> tuple[str | None, set[int]]:
    """The choice whose box holds clearly more ink than the others, if just one does; and which runs hold a choice."""
    readings = engine.read([to_strip(writing.cut(run), writing.size) for run in runs])
    found = {
        choice: (index, word)
        for index, reading in enumerate(readings)
        for choice in choices
        if (word := re.search(f"(?i){choice[1:]}", reading.text)) and word.start() > 0
    }
    inks = {choice: _box_ink(runs[at], readings[at], word, writing) for choice, (at, word) in found.items()}
    ticked = [choice for choice, ink in inks.items() if ink > min(inks.values()) + TICK_INK]
    is_clear = len(inks) == len(choices) and len(ticked) == 1
    return ticked[0] if is_clear else None, {index for index, _ in found.values()}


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
