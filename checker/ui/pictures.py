"""The photo of a list, and crops of its lines."""

from collections.abc import Sequence

import streamlit as st

from checker import Box, Deck, Line, Picture, Report
from checker.ui import style
from checker.vision.drawing import LEGEND, Outline, ShownPicture, list_marks

PICTURES_KEPT = 8
CROP_ZOOM = 0.7


def _shown(picture: Picture) -> ShownPicture:
    """The picture, decoded. Each session keeps the PICTURES_KEPT that it used last."""
    cache: dict[Picture, ShownPicture] = st.session_state.setdefault("shown_pictures", {})
    cache[picture] = cache.pop(picture) if picture in cache else ShownPicture(picture)
    if len(cache) > PICTURES_KEPT:
        del cache[next(iter(cache))]
    return cache[picture]


def show_crop(deck: Deck, line: Line) -> None:
    """Draw the part of the photo where a line is written. A typed line has none."""
    if line.box:
        show_box(deck.pictures[line.picture], line.box)


def show_counts(deck: Deck, entries: Sequence[int]) -> None:
    """Draw the written counts of the entries with these indexes side by side, each over its line's number."""
    with st.container(horizontal=True):
        for index in entries:
            entry = deck.entries[index]
            crop = _shown(deck.pictures[entry.line.picture]).crop(entry.count_box or entry.line.box)
            st.image(crop, f"Line {index + 1}", width=crop.width)


def show_box(picture: Picture, box: Box) -> None:
    """Draw the part of a picture inside `box`."""
    crop = _shown(picture).crop(box)
    st.image(crop, width=round(crop.width * CROP_ZOOM))


def show_marked(picture: Picture, marks: list[Outline]) -> None:
    """Draw a whole picture with these outlines."""
    st.image(_shown(picture).outlined(marks, below=True), width="stretch", output_format="JPEG")


def show_outlined(report: Report) -> None:
    """Draw a list's photos with each line outlined by how it fared, and the legend."""
    deck = report.deck
    for number, picture in enumerate(deck.pictures):
        st.image(_shown(picture).outlined(list_marks(report, number)), width="stretch", output_format="JPEG")
    if deck.pictures:
        st.caption(style.plain(LEGEND))
