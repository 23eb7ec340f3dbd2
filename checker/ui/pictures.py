"""The photo of a list, and crops of its lines."""

import streamlit as st

from checker import Deck, Report
from checker.model import Box, Line, Picture
from checker.ui import style
from checker.vision.drawing import FAULT, NEUTRAL, SURE, UNSURE, Mark, ShownPicture

PICTURES_KEPT = 8
CROP_ZOOM = 0.7


def _shown(picture: Picture) -> ShownPicture:
    """Decoded once for each session, and dropped with it."""
    cache: dict[Picture, ShownPicture] = st.session_state.setdefault("shown_pictures", {})
    cache[picture] = cache.pop(picture) if picture in cache else ShownPicture(picture)
    if len(cache) > PICTURES_KEPT:
        del cache[next(iter(cache))]
    return cache[picture]


def show_crop(deck: Deck, line: Line) -> None:
    if line.box:
        show_box(deck.pictures[line.picture], line.box)


def show_box(picture: Picture, box: Box) -> None:
    crop = _shown(picture).crop(box)
    st.image(crop, width=round(crop.width * CROP_ZOOM))


def show_marked(picture: Picture, marks: list[Mark]) -> None:
    st.image(_shown(picture).outlined(marks, below=True), width="stretch", output_format="JPEG")


def show_outlined(report: Report) -> None:
    deck = report.deck
    marks: list[tuple[Line, str, str]] = [(line, UNSURE, "?") for line in deck.questions]
    marks += [(line, NEUTRAL, "struck") for line in deck.struck]
    for at, entry in enumerate(deck.entries):
        colour = UNSURE if not entry.sure else FAULT if report.level_of(at) == "illegal" else SURE
        marks.append((entry.line, colour, "" if colour == SURE else f"line {at + 1}"))
    for number, picture in enumerate(deck.pictures):
        own = [(line.box, colour, label) for line, colour, label in marks if line.box and line.picture == number]
        st.image(_shown(picture).outlined(own), width="stretch", output_format="JPEG")
    if deck.pictures:
        st.caption(style.plain("Green: read for sure. Orange: in doubt. Red: breaks a rule. Grey: struck out."))
