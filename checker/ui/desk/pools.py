"""A player's pool at a Limited event."""

from collections.abc import Sequence

import streamlit as st

from checker import Conflict, DeckcheckError, Document, InputError
from checker.event import Pool, RosterEntry
from checker.output import plural
from checker.ui import feedback, style
from checker.ui.browser import files, forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import controls
from checker.ui.desk.session import Desk
from checker.ui.parts import pictures

DOUBTS_SHOWN = 20


def show(desk: Desk, entry: RosterEntry) -> None:
    """Draw the player's pool and the controls that set it, if the format has pools."""
    if not desk.event.pools.in_use:
        return
    pool, scope = desk.event.pools.get(entry.number), desk.scope("pool", entry.number)
    with st.container():
        if pool:
            _show_pool(desk, pool, scope)
        else:
            style.box("note", "None was given, so this player’s deck is not compared with one.", label="Pool")
    with st.expander("Correct or replace the pool" if pool else "Give the pool", expanded=not pool):
        _show_forms(desk, entry, pool, scope)
    with st.container(key="dialogs-pool"):
        if pool and forms.opened(scope, "remove"):
            _confirm_removing(desk, pool, scope)


def _show_pool(desk: Desk, pool: Pool, scope: str) -> None:
    about = f"{plural(pool.deck.total, 'card')}, given by {pool.judge} at {style.minute(pool.at)}."
    more = len(pool.doubts) - DOUBTS_SHOWN
    doubts = [*pool.doubts[:DOUBTS_SHOWN], f"And {more} more." if more > 0 else None]
    style.box("review" if pool.doubts else "note", about, *doubts, label="Pool")
    with st.expander("The pool’s cards"):
        st.code(pool.text, language=None, wrap_lines=True)
        _show_photos(desk, pool)
        for change in desk.event.pools.history(pool.player):
            style.box("note", str(change))
        st.button("Remove the pool…", on_click=forms.open_dialog, args=(scope, "remove", {"pool": pool.number}))


def _show_photos(desk: Desk, pool: Pool) -> None:
    for document in desk.event.pools.originals(pool.player):
        try:
            for picture in desk.event.checker.pictures(document) if document.is_picture_or_pdf else ():
                pictures.show_marked(picture, [])
        except DeckcheckError:
            st.caption("Its file cannot be shown here.")


def _show_forms(desk: Desk, entry: RosterEntry, pool: Pool | None, scope: str) -> None:
    number = str(pool.number) if pool else ""

    def save(documents: Sequence[Document], values: Values) -> None:
        if values["pool"] != number:
            raise Conflict("Another judge has just changed this pool. Look at it, and tap again to replace it.")
        given = desk.event.pools.set(entry.number, *documents, judge=desk.judge, reason=values.get("reason"))
        link.forget(scope)
        doubts = f", with {plural(len(given.doubts), 'doubt')}" if given.doubts else ""
        feedback.tell("review" if doubts else "legal", f"Saved a pool of {plural(given.deck.total, 'card')}{doubts}.")

    def save_text(values: Values) -> None:
        if not values["text"]:
            raise InputError("Paste or type the pool first.")
        save([Document("Typed pool", values["text"].encode())], values)

    common = [*controls.reason_field(desk), Field("pool", "", "shown", number)]
    typed, photographed = st.tabs(["Text", "Photo or file"])
    with typed:
        label = "One card a line. A question mark keeps a line in doubt" if pool and pool.doubts else "One card a line"
        text = Field("text", label, "lines", pool and pool.text, placeholder=desk.event.checker.format.game.example)
        forms.show(f"{scope}/text", [text, *common], {"Save the pool": save_text})
    with photographed:
        name = f"{scope}/files"
        files.choose(name, "Pool", "A list of the pool’s cards. All files together are one pool.", True, shrink=True)
        with st.container():
            try:
                documents = list(files.documents(name).values())
            except InputError as error:
                style.box("error", str(error))
                return
        forms.show(f"{scope}/read", common, {"Read the pool": lambda values: save(documents, values)})


def _confirm_removing(desk: Desk, pool: Pool, scope: str) -> None:
    def remove(values: Values) -> None:
        if (forms.opened(scope, "remove") or {}).get("pool") != pool.number:
            raise Conflict("Another judge has just changed this pool. Cancel, and look at it again.")
        desk.event.pools.remove(pool.player, desk.judge, values.get("reason"))

    text = "This player’s lists will no longer be compared with a pool."
    forms.dialog(scope, "Remove the pool?", controls.reason_field(desk), {"Remove it": remove}, [text], grave=True)
