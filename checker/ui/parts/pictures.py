"""The photo of a list, and crops of its lines. They go inside the page, since an address could be opened by anyone."""

import base64
import io
from collections.abc import Sequence

import streamlit as st
from cachetools import LRUCache
from PIL import Image

from checker import Box, Deck, Line, Picture, Report
from checker.ui import style
from checker.ui.memory import memory
from checker.vision.drawing import LEGEND, Outline, ShownPicture, list_marks

PICTURES_KEPT, OUTLINED_KEPT = 2, 16
CROP_ZOOM = 0.7
LONGEST_SIDE = 1600


def address(image: Image.Image) -> str:
    """The image as a data address."""
    image = image.copy()
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(buffer := io.BytesIO(), "JPEG", quality=75)
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def _shown(picture: Picture) -> ShownPicture:
    """The picture, decoded. Each session keeps the few that it used last."""
    kept: LRUCache[Picture, ShownPicture] = memory().setdefault("pictures", LRUCache(PICTURES_KEPT))
    if picture not in kept:
        kept[picture] = ShownPicture(picture)
    return kept[picture]


def crop_address(picture: Picture, box: Box) -> str:
    return address(_shown(picture).crop(box))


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
            st.image(address(crop), f"Line {index + 1}", width=crop.width)


def show_box(picture: Picture, box: Box) -> None:
    """Draw the part of a picture inside `box`."""
    crop = _shown(picture).crop(box)
    st.image(address(crop), width=round(crop.width * CROP_ZOOM))


def show_marked(picture: Picture, marks: list[Outline], below: bool = True) -> None:
    """Draw a whole picture with these outlines. Their labels go `below` them, or else to their right."""
    kept: LRUCache[object, str] = memory().setdefault("outlined", LRUCache(OUTLINED_KEPT))
    if (key := (hash(picture), *marks)) not in kept:
        kept[key] = address(_shown(picture).outlined(marks, below))
    st.image(kept[key], width="stretch")


def show_outlined(report: Report) -> None:
    """Draw a list's photos with each line outlined by how it fared, and the legend."""
    deck = report.deck
    for number, picture in enumerate(deck.pictures):
        show_marked(picture, list_marks(report, number), below=False)
    if deck.pictures:
        st.caption(style.plain(LEGEND))
