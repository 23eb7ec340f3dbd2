"""The pages of the app, and who may see each."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from checker.ui import access, catalogue_page, check_page, cookies, deck_page, desk, sheet_page, style


def main() -> None:
    """Draw the page that the browser asked for. Streamlit calls this again after every interaction."""
    st.set_page_config("deckcheck", "🃏", layout="wide")
    style.install()
    st.navigation(_pages(), position="top").run()
    cookies.write_cookies()


def _pages() -> dict[str, list[StreamlitPage]]:
    """The menu, by section. A page that is not listed here cannot be reached, whatever the address."""
    public = st.Page(check_page.show, title="Check a deck", url_path="check", default=True)
    if not access.is_staff():
        # Every staff address leads to the sign-in, and on to its page afterwards.
        paths = [*desk.PAGES, "deck", "sheet", "catalogues"]
        sign_ins = [
            st.Page(access.sign_in, title="Staff", url_path=path, visibility="visible" if path == "event" else "hidden")
            for path in paths
        ]
        return {"": [public, *sign_ins]}
    return {
        "": [public, st.Page(deck_page.show, title="Deck check", url_path="deck")],
        "Run an event": desk.pages(),
        "Tools": [
            st.Page(sheet_page.show, title="Print a sheet", url_path="sheet"),
            st.Page(catalogue_page.show, title="Card catalogues", url_path="catalogues"),
        ],
    }
