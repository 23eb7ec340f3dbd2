"""The photo of a list, and crops of its lines."""

import streamlit as st

from checker import Deck, Report
from checker.model import Line, Picture
from checker.ui import style
from checker.vision.drawing import ShownPicture

_SURE, _UNSURE, _FAULT, _STRUCK = "#0a9b3f", "#f07c00", "#e01414", "#555555"
CROP_ZOOM = 0.7


def _shown(picture: Picture) -> ShownPicture:
    """Decoded once for each session, and dropped with it."""
    documents, cache = st.session_state.get("shown_pictures", (None, {}))
    if documents is not st.session_state.get("documents"):
        cache = {}
    st.session_state.shown_pictures = (st.session_state.get("documents"), cache)
    if picture not in cache:
        cache[picture] = ShownPicture(picture)
    shown: ShownPicture = cache[picture]
    return shown


def show_crop(deck: Deck, line: Line) -> None:
    if line.box:
        crop = _shown(deck.pictures[line.picture]).crop(line.box)
        st.image(crop, width=round(crop.width * CROP_ZOOM))


def show_outlined(report: Report) -> None:
    deck = report.deck
    marks: list[tuple[Line, str, str]] = [(line, _UNSURE, "?") for line in deck.questions]
    marks += [(line, _STRUCK, "struck") for line in deck.struck]
    for at, entry in enumerate(deck.entries):
        colour = _UNSURE if not entry.sure else _FAULT if report.level_of(at) == "illegal" else _SURE
        marks.append((entry.line, colour, "" if colour == _SURE else f"line {at + 1}"))
    for number, picture in enumerate(deck.pictures):
        own = [(line.box, colour, label) for line, colour, label in marks if line.box and line.picture == number]
        st.image(_shown(picture).outlined(own), width="stretch", output_format="JPEG")
    if deck.pictures:
        st.caption(style.plain("Green: read for sure. Orange: in doubt. Red: breaks a rule. Grey: struck out."))
