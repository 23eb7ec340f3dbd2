"""Card catalogues: how current they are, and updating, adding to, importing and exporting them."""

import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

import card_db
from card_db import CatalogueError
from checker import DeckcheckError, add_cards, catalogue_status, support_for
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.parts import updating


def show() -> None:
    st.title("Card catalogues")
    for game in card_db.games():
        with st.container(border=True):
            st.subheader(style.plain(support_for(game).name), anchor=False)
            try:
                status = catalogue_status(game, date.today())
                if status.warning:
                    style.box("error", status.warning)
                style.box("review" if status.behind else "note", status.summary)
            except (CatalogueError, DeckcheckError) as error:
                style.box("error", str(error))
                status = None
            if support_for(game).is_downloaded:
                updating.button(primary=bool(status and status.behind))
            if status and status.cards:
                style.download("Export, for a laptop with no internet", f"catalogues/{game}")
                _add_form(game, status.added)
            _import_form(game)
            if card_db.can_undo(game):
                label = "Go back to the catalogue before this one"
                st.button(label, f"undo-{game}-{card_db.stamp(game)}", on_click=feedback.attempt, args=(_undo, game))


def _undo(game: str) -> None:
    card_db.undo(game)
    updating.recheck_live_event(game)
    feedback.tell("legal", f"{support_for(game).name} has its earlier catalogue again.")


def _add_form(game: str, added: int) -> None:
    with st.expander("Add new cards"), st.form(f"add-{game}", clear_on_submit=True, border=False):
        st.write("Added cards are used until the catalogue has them itself. The first row names the columns.")
        st.code(support_for(game).new_cards_example, language=None)
        files = st.file_uploader("A CSV of the cards", accept_multiple_files=True)
        if st.form_submit_button("Add the cards"):
            _take(game, files, lambda paths: f"Added {plural(add_cards(paths, game), 'card')}.")
    if added:
        label, key = f"Take off the {plural(added, 'added card')}", f"clear-{game}-{card_db.stamp(game)}"
        st.button(label, key, on_click=feedback.attempt, args=(_take_off_added, game))


def _take_off_added(game: str) -> None:
    card_db.remove_added_cards(game)
    updating.recheck_live_event(game)


def _import_form(game: str) -> None:
    card_lists = "" if support_for(game).is_downloaded else ", or CSV, LackeyCCG or OCTGN card lists"
    with st.expander("Import"), st.form(f"import-{game}", border=False):
        files = st.file_uploader(f"An exported catalogue{card_lists}", accept_multiple_files=True)
        force = st.checkbox("Even if it has fewer cards, or seems to be another game’s")
        if st.form_submit_button("Replace the catalogue"):
            _take(game, files, lambda paths: f"Imported {len(card_db.import_catalogue(paths, game, force)):,} cards.")


def _take(game: str, files: list[UploadedFile], store: Callable[[list[Path]], str]) -> None:
    """Hand the uploads to `store` as files, and tell what it says."""
    if not files:
        style.box("error", "Choose a file first.")
        return
    with tempfile.TemporaryDirectory() as folder:
        # Every OCTGN set file is called set.xml, so each gets a folder.
        paths = [Path(folder, str(index), Path(file.name).name) for index, file in enumerate(files)]
        for path, file in zip(paths, files, strict=True):
            path.parent.mkdir()
            path.write_bytes(file.getvalue())
        try:
            feedback.tell("legal", store(paths))
        except CatalogueError as error:
            message = str(error)
            for path in paths:
                message = message.replace(str(path), path.name)
            style.box("error", message)
            return
    updating.recheck_live_event(game)
    st.rerun()
