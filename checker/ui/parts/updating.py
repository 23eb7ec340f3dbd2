"""Getting the current cards. The download runs beside the pages, so a tap or a reload does not cut it off."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass, field

import streamlit as st

from card_db import Catalogue, CatalogueError
from checker import Checker, DeckcheckError, support_for, update_advice
from checker.ui import access, event_files, feedback, style
from checker.ui.browser import link
from checker.ui.memory import memory

STEP = "Get the current cards"


@dataclass
class _Download:
    result: "Future[Catalogue]" = field(default_factory=Future)
    share: float = 0
    step: str = "Asking for the list of sets…"

    def run(self) -> None:
        from card_db.pokemon.update import update

        def note(done: int, total: int, name: str) -> None:
            self.share, self.step = done / total, f"Getting the cards: {name}"

        try:
            catalogue = update(progress=note)
        except Exception as error:
            self.result.set_exception(error)
        else:
            try:
                recheck_live_event(catalogue.game)
            finally:
                self.result.set_result(catalogue)


_lock = threading.Lock()
_downloads: list[_Download] = []  # the last one, which all who tap while it runs share


def recheck_live_event(game: str) -> None:
    """Have the live event's lists judged with the game's cards as they are now. Corrections are kept."""
    try:
        live = event_files.live()
        if live and live.event.checker.format.game.id == game and not live.event.details.purged_at:
            live.reader.recheck()
    except DeckcheckError:
        pass  # the event's own pages say what is wrong with it


def _start(key: str) -> None:
    with _lock:
        if not _downloads or _downloads[0].result.done():
            _downloads[:] = [_Download()]
            threading.Thread(target=_downloads[0].run, daemon=True).start()
        memory()["download"] = key, _downloads[0]


def offer(checker: Checker, key: str = "update") -> None:
    """If the catalogue is damaged or behind the event's date, say so. Staff get the button, with the widget `key`."""
    if checker.catalogue.warning:
        style.box("error", checker.catalogue.warning)
    if advice := update_advice(checker):
        with st.container(border=True, key=f"step-{key}"):
            style.box("review", advice, label=STEP)
            button(key)


def button(key: str = "update", primary: bool = True) -> None:
    """Draw the button, and after a tap on it the download's progress or why it failed."""
    if _downloads and not (running := _downloads[0]).result.done():  # it may be from before a reload
        memory()["download"] = key, running
        memory()["download bar"] = st.progress(running.share, style.plain(running.step))
        return
    if not access.is_staff():
        st.caption("Ask the organiser to get the current cards.")
        return
    tapped, download = memory().get("download") or (key, None)
    st.button(STEP, key, type="primary" if primary else "secondary", on_click=feedback.attempt, args=(_start, key))
    if download and tapped == key and download.result.done() and (error := download.result.exception()):
        style.box("error", str(error) if isinstance(error, CatalogueError) else f"The update failed ({error!r}).")
    else:
        st.caption("It needs internet, and takes a few minutes the first time.")


def finish() -> None:
    """At the end of a page: follow this browser's download, and draw the page again when it ends."""
    _, download = memory().get("download") or ("", None)
    bar = memory().pop("download bar", None)
    if not download or (download.result.done() and download.result.exception() and not bar):
        return
    while not download.result.done():
        if bar:
            bar.progress(download.share, style.plain(download.step))
        link.pause(0.2)
    if not download.result.exception():
        del memory()["download"]
        catalogue = download.result.result()
        feedback.tell("legal", f"Updated: {len(catalogue):,} {support_for(catalogue.game).name} cards.")
    st.rerun()
