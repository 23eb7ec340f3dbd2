"""Card catalogues: how current they are, and updating, importing and exporting them."""

import tempfile
from datetime import date
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

import card_db
from card_db import CatalogueError
from checker import Checker, DeckcheckError, catalogue_status, support_for
from checker.ui import access, feedback, style


def show() -> None:
    st.title("Card catalogues")
    for game in card_db.games():
        with st.container(border=True):
            st.subheader(style.plain(support_for(game).name), anchor=False)
            try:
                status = catalogue_status(game, date.today())
                style.box("review" if status.behind else "note", status.summary)
            except (CatalogueError, DeckcheckError) as error:
                style.box("error", str(error))
                status = None
            if support_for(game).is_downloaded:
                _update_button()
            if status and status.cards:
                style.download("Export, for a laptop with no internet", f"catalogues/{game}")
            _import_form(game)
            if card_db.can_undo(game):
                label = "Go back to the catalogue before this one"
                st.button(label, f"undo-{game}-{card_db.stamp(game)}", on_click=feedback.attempt, args=(_undo, game))


def _undo(game: str) -> None:
    card_db.undo(game)
    feedback.tell("legal", f"{support_for(game).name} has its earlier catalogue again.")


def offer_update(checker: Checker, key: str = "update") -> None:
    """If the catalogue is behind the event's date, say so, and give staff an update button with the widget `key`."""
    if checker.catalogue_behind and checker.support.is_downloaded:
        text = f"The card catalogue is behind: {checker.catalogue_behind}. New and rotated cards go to review."
        style.box("review", text)
        if access.is_staff():
            _update_button(key)


def _update_button(key: str = "update") -> None:
    if not st.button("Update the catalogue (needs internet)", key):
        return
    from card_db.pokemon.update import update

    bar = st.progress(0.0, "Asking for the list of sets…")

    def show_progress(done: int, total: int, name: str) -> None:
        bar.progress(done / total, style.plain(name))

    try:
        catalogue = update(progress=show_progress)
        feedback.tell("legal", f"Updated: {len(catalogue):,} {support_for(catalogue.game).name} cards.")
    except CatalogueError as error:
        bar.empty()
        style.box("error", str(error))
    else:
        st.rerun()


def _import_form(game: str) -> None:
    card_lists = "" if support_for(game).is_downloaded else ", or CSV, LackeyCCG or OCTGN card lists"
    with st.expander("Import"), st.form(f"import-{game}", border=False):
        files = st.file_uploader(f"An exported catalogue{card_lists}", accept_multiple_files=True)
        force = st.checkbox("Even if it has fewer cards, or seems to be another game’s")
        if st.form_submit_button("Replace the catalogue") and files:
            _import(game, files, force)


def _import(game: str, files: list[UploadedFile], force: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Every OCTGN set file is called set.xml, so each gets a folder.
        paths = [Path(folder, str(index), Path(file.name).name) for index, file in enumerate(files)]
        for path, file in zip(paths, files, strict=True):
            path.parent.mkdir()
            path.write_bytes(file.getvalue())
        try:
            feedback.tell("legal", f"Imported {len(card_db.import_catalogue(paths, game, force)):,} cards.")
        except CatalogueError as error:
            message = str(error)
            for path in paths:
                message = message.replace(str(path), path.name)
            style.box("error", message)
            return
    st.rerun()
