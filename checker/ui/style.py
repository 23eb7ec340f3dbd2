"""Boxes, banners and links, which escape users' text. browser/style.css gives each `kind` its colour.

A kind is a list's status or a finding's level.
"""

import re
from html import escape

import streamlit as st


def banner(kind: str, title: str, text: str) -> None:
    """Draw a large, filled box, as for a verdict."""
    content = f"<strong>{escape(title)}</strong><span>{escape(text)}</span>"
    st.html(f'<div class="dc-banner dc-is-{kind}" role="status">{content}</div>')


def box(kind: str, text: str, *small_print: str | None, label: str = "") -> None:
    """Draw a tinted box: a bold `label`, the text, and below it each line of `small_print` that is not empty."""
    lead = f"<b>{escape(label)}{'' if label.endswith('?') else ':'}</b> " if label else ""
    small = "".join(f"<small>{escape(line)}</small>" for line in small_print if line)
    st.html(f'<div class="dc-box dc-is-{kind}">{lead}{escape(text)}{small}</div>')


def bars(rows: list[tuple[str, str, int]]) -> None:
    """A bar chart. Each row is a kind, which gives the colour, a label and a count."""
    most = max((count for _, _, count in rows), default=1)
    cells = "".join(
        f'<span>{escape(label)}</span><div class="dc-is-{kind}" style="width:{count / most:.1%}"></div><b>{count}</b>'
        for kind, label, count in rows
    )
    st.html(f'<div class="dc-bars">{cells}</div>')


def download(label: str, path: str, primary: bool = False) -> None:
    """Draw a button for one of server/downloads.py's routes, which make the file at the moment of the tap."""
    look = "dc-download dc-once" + (" dc-primary" if primary else "")
    st.html(f'<a class="{look}" role="button" href="/deckcheck/{path}" download>{escape(label)}</a>', width="content")


def link(label: str, path: str) -> None:
    """Draw a button that leads to a page of ours which is not Streamlit's."""
    st.html(f'<a class="dc-download dc-primary" href="{escape(path)}">{escape(label)}</a>', width="content")


def status_name(status: str) -> str:
    """What the app calls a list's status."""
    return "unreadable" if status == "error" else status


def sentence(message: str) -> str:
    """The message with a capital, unless it begins with a file's name."""
    return message[:1].upper() + message[1:] if message.partition(" ")[0].isalpha() else message


def minute(time: str) -> str:
    """A stored time, as it is shown."""
    return time[:16].replace("T", " ")


def plain(text: str) -> str:
    """The text, escaped for a label or a caption, which Streamlit reads as Markdown."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
    # Streamlit finds emoji codes, arrows and addresses even when they are escaped. An invisible character stops that.
    return re.sub(r"(\\[:@<]|\\-(?=\\[->])|\\>(?=\\=)|www)", "\\1\u2060", escaped)
