"""One stored list: whose it is, its doubts, its findings and its history."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from checker import DeckcheckError, EventError, Picture, Player
from checker.event import StoredList
from checker.ui import feedback, list_rows, style
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import controls, navigation, recheck, rulings, submissions
from checker.ui.desk.list_changes import ListChanges
from checker.ui.desk.session import Desk
from checker.ui.parts import pictures, report_display
from checker.ui.parts.editor import Editor

TEXT_SHOWN = 5_000  # characters of a typed original


def show(desk: Desk, stored: StoredList, verdict: DeltaGenerator) -> None:
    """Draw a list with all that a judge can do to it, and in the `verdict`'s place its banner."""
    if stored.status == "reading":
        with verdict:
            style.banner("reading", "Being read", desk.reader.trouble or stored.title)
        desk.reader.hurry(stored.number)
        desk.redraw_on_change()
        return
    event, changes = desk.event, ListChanges(desk, stored)
    opened = event.lists.open(stored.number) if stored.revision else None
    with verdict:
        if opened and stored.status != "error":
            report_display.show_verdict(opened.report, event.checker, stored.title)
        else:
            problem = (event.lists.result(stored.number) or {}).get("message", "")
            style.banner("error", "Could not be read", f"{stored.title}: {problem}")
    with st.container(key="dialogs-list"):
        changes.show_dialog()
        _owner_dialog(changes)
        if forms.opened(changes.scope, "page"):
            text = "The list goes back to how it stood before that page, without any corrections made since."
            take_off = {"Take it off": lambda _: changes.make({"do": "page"})}
            forms.dialog(changes.scope, "Take the last page off?", [], take_off, [text])
        if opened:
            rulings.show_dialogs(changes, opened)
    with st.container():
        recheck.follow(desk, stored)
        if opened and not stored.to_recheck:
            report_display.show_need_for_update(opened.report)
        _standing(changes)
        submissions.show_origin(desk, stored)
    if opened:
        undo = partial(changes.make, {"do": "undo"}) if event.lists.can_undo(stored.number) else None
        version, is_locked = f"{stored.number}-{stored.revision}", bool(event.details.locked_at)
        editor = Editor(event.checker, opened.report, changes.edit, undo, changes.scope, version, is_locked)
        report_display.show_body(editor, folded=True, rulings=partial(rulings.show_buttons, changes, opened))
    else:
        navigation.link_to("register", "Take another photo, or type the list")
    _footer(changes)


def _button(changes: ListChanges, label: str, **change: object) -> None:
    key = f"{changes.shown.number}-{changes.shown.player}-{change}"
    st.button(style.plain(label), key, on_click=feedback.attempt, args=(changes.make, change))


def _standing(changes: ListChanges) -> None:
    """If the list's player is in doubt, or it does not count or its deck failed a check, say so."""
    stored, roster = changes.shown, changes.desk.event.roster
    if (stored.player is None or stored.names_another) and not stored.withdrawn:
        written = f"The list says: {stored.written_player}." if str(stored.written_player) else "It names nobody."
        style.box("review", list_rows.names_another(stored) or written, label="Whose list is this?")
        with st.container(horizontal=True, gap="xsmall"):
            likely = [entry for entry in roster.likely_for(stored) if entry.number != stored.player]
            for entry in likely:
                _button(changes, str(entry.player), do="attach", player=entry.number)
            if stored.player:
                _button(changes, f"It is {stored.player_name}’s", do="attach", player=stored.player)
            label = "Somebody else…" if likely or stored.player else "Choose the player…"
            st.button(label, on_click=changes.open, args=("owner",))
    if why := list_rows.why_it_does_not_count(stored):
        style.box("review", why)
        _button(changes, "Make it the list that counts", do="count")
    if stored.player and (check := roster.get(stored.player).deck_check) in ("illegal", "review"):
        style.box(check, f"This player’s deck check ended as {check}. The verdict above is the list’s alone.")


def _owner_dialog(changes: ListChanges) -> None:
    if not forms.opened(changes.scope, "owner"):
        return
    desk, written = changes.desk, changes.shown.written_player

    def give(values: Values) -> None:
        if values["who"] == "new":
            player = Player(values["name"], values["id"] or None, written.birth_year)
            changes.make_from_dialog("owner", {"do": "attach", "player": desk.event.roster.add(player, desk.judge)})
        elif values["player"]:
            changes.make_from_dialog("owner", {"do": "attach", "player": int(values["player"])})
        else:
            raise EventError("Choose one player.")

    kinds, is_new = {"listed": "On the roster", "new": "A new player"}, ("who", ["new"])
    fields = [
        Field("who", "The player is", "choice", "listed" if desk.event.roster.count() else "new", kinds),
        controls.player_field(desk, "Player", when=("who", ["listed"])),
        Field("name", "Name", value=written.name, when=is_new),
        Field("id", "Player ID", value=written.id, when=is_new),
    ]
    forms.dialog(changes.scope, "Whose list is this?", fields, {"Give it to this player": give})


def _footer(changes: ListChanges) -> None:
    desk, stored = changes.desk, changes.shown
    with st.container(horizontal=True, gap="xsmall"):
        for kind in ("pdf", "html") if stored.revision else ():
            style.download(f"Report, {kind.upper()}", desk.path(f"lists/{stored.number}/report.{kind}"))
        if stored.player is not None:
            st.button("It is another player’s list…", on_click=changes.open, args=("owner",))
        if desk.event.uploads.has_added_page(stored.number):
            st.button("Take the last page off…", on_click=changes.open, args=("page",))
        if not stored.withdrawn:
            _button(changes, "Withdraw", do="withdraw")
    with st.expander("History"):
        style.box("note", f"{style.minute(stored.added_at)}, {stored.added_by}: Added {stored.origin}.")
        for change in desk.event.lists.history(stored.number):
            style.box("note", str(change))
    with st.expander("The original", expanded=not stored.revision):
        _original(desk, stored)


def _original(desk: Desk, stored: StoredList) -> None:
    for at, document in enumerate(desk.event.lists.originals(stored.number)):
        try:
            if not document.is_picture_or_pdf:
                st.code(document.text()[:TEXT_SHOWN], language=None, wrap_lines=True)
            elif stored.status == "error":  # a list that was read shows its photo above
                pictures.show_marked(Picture(document.data, 1 if document.kind() == "pdf" else None), [])
        except DeckcheckError:
            st.caption("It cannot be shown here.")
        style.download("Download it", desk.path(f"lists/{stored.number}/originals/{at}"))
