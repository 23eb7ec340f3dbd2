"""The facts of a print, as a table."""

from html import escape

import streamlit as st

from checker import CardAnswer
from checker.ui import style


def show(answer: CardAnswer) -> None:
    """Draw all that is known of the print, beside the one that it is compared with. Rows that differ stand out."""
    if not answer.columns:
        return
    head = "".join(f'<th scope="col">{escape(str(card))}</th>' for card in answer.columns)
    rows = "".join(
        f'<tr class="{"dc-differs" if len(set(values)) > 1 else ""}"><th scope="row">{escape(label)}</th>'
        + "".join(f"<td>{escape(value or '–')}</td>" for value in values)
        + "</tr>"
        for label, *values in answer.facts
    )
    st.html(f'<table class="dc-facts"><tr><td></td>{head}</tr>{rows}</table>')
    if answer.lacks_text:
        st.caption(style.plain(answer.lacks_text))
