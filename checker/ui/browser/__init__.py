"""Our own controls, for all that a tap, a reload or a lost connection must not lose. Their scripts are in js/."""

import base64
import zlib
from pathlib import Path
from string import Template
from typing import Any

import streamlit as st

FOLDER = Path(__file__).parent
SCRIPTS = {path.name: path.read_bytes() for path in sorted((FOLDER / "js").glob("*.js"))}
MARK = f"data:image/svg+xml;base64,{base64.b64encode((FOLDER / 'mark.svg').read_bytes()).decode()}"
_VERSION = f"{zlib.crc32(b''.join(SCRIPTS.values())):x}"  # part of the scripts' address, so that they can be cached
_CSS = (FOLDER / "style.css").read_text(encoding="utf-8")


def page_for_players() -> str:
    """The page on which players hand in their lists. It is plain HTML, so a crowd costs no Streamlit sessions."""
    css = _CSS + (FOLDER / "hand_in.css").read_text(encoding="utf-8")
    return Template((FOLDER / "hand_in.html").read_text(encoding="utf-8")).substitute(
        css=css, mark=MARK, version=_VERSION
    )


def install_style() -> None:
    st.html(f"<style>{_CSS}</style>")


def mount(kind: str, name: str, **data: Any) -> None:
    """Draw a control of a `kind` that js/main.js knows. `name` tells it from the others of its kind."""
    key = f"{kind}-{name}"
    component = st.components.v2.component("deckcheck", js=SCRIPTS["loader.js"].decode(), isolate_styles=False)
    data |= {"kind": kind, "key": key, "name": name, "version": _VERSION}
    width: Any = "content" if kind == "statusLine" else "stretch"
    component(key=key, data=data, width=width, on_state_change=lambda: None)
