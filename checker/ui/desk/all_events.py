"""The events on the laptop: opening a backup, choosing the live one, and deleting one."""

import streamlit as st

from checker import DeckcheckError
from checker.output import plural
from checker.ui import access, browser, event_files, feedback, style
from checker.ui.browser import forms, tables
from checker.ui.browser.forms import Values
from checker.ui.desk import new_event
from checker.ui.event_files import EventFile

_SCOPE = "event-files"


def show_alone(problem: str = "") -> None:
    """Draw what every event page shows while no event is live, or its file has a `problem`."""
    st.title("Event", anchor=False)
    if problem:
        style.box("error", problem, "This page goes on by itself once the file is back.")
    elif access.is_laptop():
        st.write("An event keeps its players, lists, photos, corrections and penalties in one file on this computer.")
    else:
        style.box("note", "No event is live. Make or choose one on the laptop, and this page goes on by itself.")
    if access.is_laptop():
        show_files()
        show_dialogs()
        st.subheader("A new event", anchor=False)
        new_event.show()


def show_files() -> None:
    """Draw the events, each of which can be made live or deleted, and the way to open a backup."""
    listed, live = {str(own.path): own for own in event_files.listed()}, event_files.live_path()
    rows = []
    for key, own in listed.items():
        marks = [tables.badge("legal", "live")] if own.path == live else []
        marks += [tables.badge("note", "purged")] if own.details and own.details.purged_at else []
        rows.append(tables.row(key, [own.label, *marks]))

    def ask(key: str) -> None:
        forms.open_dialog(_SCOPE, "event", {"file": key})

    with st.container():
        tables.show(f"{_SCOPE}/files", "Events", ["Events on this computer (tap to choose)"], rows, ask)
    browser.mount("restorer", "main")


def show_dialogs() -> None:
    """Draw the dialog of `show_files`, if one is open. Inside a closed expander it would block the page unseen."""
    listed = {str(own.path): own for own in event_files.listed()}
    with st.container(key="dialogs-files"):
        for kind, show in (("event", _choose), ("delete", _confirm_deleting)):
            if (about := forms.opened(_SCOPE, kind)) and about["file"] in listed:
                show(listed[about["file"]])


def _choose(file: EventFile) -> None:
    def make_live(_: Values) -> None:
        event_files.make_live(file.path)
        feedback.tell("legal", f"{file.label} is now live on every device.")

    is_live = file.path == event_files.live_path()
    buttons: forms.Buttons = {} if is_live or not file.details else {"Make it the live event": make_live}
    delete = {"Delete…": lambda _: forms.open_dialog(_SCOPE, "delete", {"file": str(file.path)})}
    texts = [_content(file), f"It is stored in {file.path}."]
    texts.append("It is live." if is_live else "Every page and phone works on the live event.")
    forms.dialog(_SCOPE, file.label, [], {**buttons, **delete}, texts)


def _confirm_deleting(file: EventFile) -> None:
    def delete(_: Values) -> None:
        event_files.delete(file.path)
        feedback.tell("legal", f"Deleted {file.label}.")

    texts = [_content(file), "This removes its file for good, with every list, photo and record."]
    texts += ["It is the live event, so no phone can go on with it."] if file.path == event_files.live_path() else []
    forms.dialog(_SCOPE, f"Delete {file.label}?", [], {"Delete for good": delete}, texts, grave=True)


def _content(file: EventFile) -> str:
    try:
        event = event_files.opened(file.path).event
    except DeckcheckError as error:
        return str(error)
    content = f"It holds {plural(event.roster.count(), 'player')} and {plural(len(list(event.lists)), 'list')}."
    waiting = event.penalties.unexported()
    return f"{content} Penalties not yet exported: {waiting}." if waiting else content
