"""The Streamlit app."""

import streamlit as st

from checker.ui import catalogue_page, check_page, deck_page, sheet_page, style


def main() -> None:
    st.set_page_config("deckcheck", "🃏", layout="wide")
    style.install()
    # Streamlit forgets a control when its page is left, unless its value is set again.
    for key in {"format", "date"} & st.session_state.keys():
        st.session_state[key] = st.session_state[key]
    pages = [
        st.Page(check_page.show, title="Check a deck", url_path="check", default=True),
        st.Page(deck_page.show, title="Deck check", url_path="deck"),
        st.Page(sheet_page.show, title="Print a sheet", url_path="sheet"),
        st.Page(catalogue_page.show, title="Card catalogues", url_path="catalogues"),
    ]
    st.navigation(pages, position="top").run()
