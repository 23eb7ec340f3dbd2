"""The Streamlit app."""

import streamlit as st

from checker.ui import catalogue_page, check_page, sheet_page, style


def main() -> None:
    st.set_page_config("deckcheck", "🃏", layout="wide")
    style.install()
    pages = [
        st.Page(check_page.show, title="Check a deck", url_path="check", default=True),
        st.Page(sheet_page.show, title="Print a sheet", url_path="sheet"),
        st.Page(catalogue_page.show, title="Card catalogues", url_path="catalogues"),
    ]
    st.navigation(pages, position="top").run()
