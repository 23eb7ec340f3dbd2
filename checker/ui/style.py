"""Coloured boxes, which escape users' text. A `kind` is a key of `COLOURS`."""

import re
from html import escape

import streamlit as st

COLOURS = {
    "legal": "#177a3b",
    "illegal": "#c62828",
    "review": "#a85f00",
    "note": "#5b6675",
    "error": "#7b2d9b",
    "missing": "#5b6675",
    "reading": "#1d5fc4",
}
_BADGES = {"legal": "green", "illegal": "red", "review": "orange", "error": "violet", "reading": "blue"}
_CSS = """
.block-container { padding-top: 4.5rem; max-width: 75rem; }
.dc-banner { background: var(--dc); color: white; border-radius: .5rem; padding: .8rem 1rem; overflow-wrap: anywhere; }
.dc-banner strong { display: block; font-size: 1.7rem; line-height: 1.2; }
.dc-box { border-left: .35rem solid var(--dc); border-radius: .25rem; padding: .45rem .75rem; overflow-wrap: anywhere;
          background: color-mix(in srgb, var(--dc) 10%, transparent); }
.dc-box small { display: block; opacity: .8; margin-top: .15rem; }
.dc-totals { display: flex; flex-wrap: wrap; gap: .4rem 1.5rem; }
.dc-totals b { font-size: 1.3rem; }
.dc-meter { flex: 1 1 100%; }
.dc-meter div { height: .6rem; border-radius: .3rem; background: #8884; overflow: hidden; }
.dc-meter div div { background: var(--dc); }
.dc-bars { display: grid; grid-template-columns: auto 1fr auto; gap: .5rem .7rem; align-items: center; }
.dc-bars div { height: 1.3rem; min-width: .2rem; border-radius: .2rem; background: var(--dc); }
.stButton button, .stDownloadButton button, .stFormSubmitButton button, .stPopover button, .stPageLink a,
.stButtonGroup button { min-height: 2.75rem; }
.stButton button[kind=tertiary] { text-align: left; }
.st-key-desk-links .stPageLink a { background: #8882; margin-bottom: .5rem; }
.st-key-cookies { display: none; }
h1 { font-size: 2rem !important; padding: .3rem 0 0 !important; }
"""


def install() -> None:
    """Add our CSS to the page."""
    st.html(f"<style>{_CSS}</style>")


def banner(kind: str, title: str, text: str) -> None:
    """Draw a large, filled box, as for a verdict."""
    content = f"<strong>{escape(title)}</strong>{escape(text)}"
    st.html(f'<div class="dc-banner" role="status" style="--dc:{COLOURS[kind]}">{content}</div>')


def box(kind: str, text: str, *small_print: str | None, label: str = "") -> None:
    """Draw a tinted box: a bold `label`, the text, and below it each line of `small_print` that is not empty."""
    lead = f"<b>{escape(label)}:</b> " if label else ""
    small = "".join(f"<small>{escape(line)}</small>" for line in small_print if line)
    st.html(f'<div class="dc-box" style="--dc:{COLOURS[kind]}">{lead}{escape(text)}{small}</div>')


def bars(rows: list[tuple[str, str, int]]) -> None:
    """A bar chart. Each row is a kind, which gives the colour, a label and a count."""
    most = max((count for _, _, count in rows), default=1)
    cells = "".join(
        f'<span>{escape(label)}</span><div style="--dc:{COLOURS[kind]};width:{count / most:.1%}"></div><b>{count}</b>'
        for kind, label, count in rows
    )
    st.html(f'<div class="dc-bars">{cells}</div>')


def badge(status: str) -> str:
    """Markdown for a coloured badge that names a list's status or a finding's level."""
    return f":{_BADGES.get(status, 'gray')}-badge[{'unreadable' if status == 'error' else status}]"


def plain(text: str) -> str:
    """The text, escaped for a label or a caption, which Streamlit reads as Markdown."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
    # Streamlit finds emoji codes, arrows and addresses even when they are escaped. An invisible character stops that.
    return re.sub(r"(\\[:@<]|\\-(?=\\[->])|\\>(?=\\=)|www)", "\\1\u2060", escaped)
