"""The pages of the app, and who may see each."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from checker.ui import access, browser, desk
from checker.ui.browser import link
from checker.ui.memory import memory
from checker.ui.pages import card_page, catalogue_page, check_page, deck_page, house_page, sheet_page, sign_in
from checker.ui.parts import frame, updating


def main() -> None:
    """Draw the page that the browser asked for. Streamlit calls this again after every interaction."""
    st.set_page_config("deckcheck", browser.MARK, layout="wide")
    browser.install_style()
    is_staff = access.is_staff()
    menu, others = _pages(is_staff)
    page = st.navigation([*menu, *others], position="hidden")
    if not st.runtime.exists():  # only the addresses were asked for
        return
    memory()["drawn for staff"] = is_staff
    link.connect()
    frame.top_bar(menu, page, is_staff)
    page.run()
    link.finish()
    updating.finish()


def _pages(is_staff: bool) -> tuple[list[StreamlitPage], list[StreamlitPage]]:
    """The pages of the menu, and the others. A page that is not among them cannot be reached, whatever the address."""
    public = st.Page(check_page.show, title="Check a deck", icon=":material/checklist:", url_path="check", default=True)
    look_up = st.Page(card_page.show, title="Look up a card", icon=":material/search:", url_path="card")
    if not is_staff:
        # Every staff address leads to the sign-in, and on to its page afterwards.
        paths = [*desk.PAGES, "deck", "sheet", "catalogues", "house-rules"]
        first, *others = (
            st.Page(sign_in.show, title="Staff", icon=":material/login:", url_path=path) for path in paths
        )
        return [public, look_up, first], others
    first, *others = desk.pages()
    menu = [
        public,
        look_up,
        st.Page(deck_page.show, title="Deck check", icon=":material/style:", url_path="deck"),
        first,
        st.Page(house_page.show, title="House rules", icon=":material/tune:", url_path="house-rules"),
        st.Page(sheet_page.show, title="Print a sheet", icon=":material/print:", url_path="sheet"),
        st.Page(catalogue_page.show, title="Card catalogues", icon=":material/database:", url_path="catalogues"),
    ]
    return menu, others
