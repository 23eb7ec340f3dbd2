"""The events on the laptop: making one, opening a backup, choosing the live one, and deleting one."""

from dataclasses import replace
from functools import partial

import streamlit as st

from checker import Checker, DeckcheckError, Document, EventError
from checker.event import Event, TournamentFile, create_from_tdf, read_tournament
from checker.output import plural
from checker.ui import access, browser, cookies, event_files, event_form, feedback, style, updating
from checker.ui.browser import files, forms, link, tables
from checker.ui.browser.forms import Field, Values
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
        show_new()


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


def show_new() -> None:
    """Draw the form that makes an event."""
    scope = event_form.NEW_EVENT
    try:
        with st.container():
            document, file = _tournament_file(scope)
        checker = event_form.format_and_date(scope)
    except link.REFUSALS as error:
        style.box("error", str(error))
        return
    with st.container():
        for warning in file.misfits(checker) if file else ():
            style.box("review", warning)
    fields = [
        Field("name", "Event name", value=file and file.name),
        Field("tournament", "Tournament ID, if it has one", value=file and file.id),
    ]
    fields += [] if cookies.recall("judge") else [Field("judge", "Your name")]
    for field in event_form.place_fields(checker):
        fields.append(replace(field, value=file.tier) if file and file.tier in field.options else field)
    fields += [Field("live", "Make it the live event", "check", True)] if event_files.live_path() else []
    forms.show(f"{scope}/details", fields, {"Create the event": partial(_make, checker, scope, document)})
    updating.offer(checker, key="update-new")


def _tournament_file(scope: str) -> tuple[Document | None, TournamentFile | None]:
    """Draw the choice of a .tdf file, and give the one added last. A new one sets the format and the date, once."""
    hint = "If you use Tournament Operations Manager: its .tdf file gives the name, date, ID and players."
    files.choose(f"{scope}/tdf", "Tournament file", hint)
    documents = files.documents(f"{scope}/tdf")
    if not documents:
        return None, None
    file_id, document = list(documents.items())[-1]
    file = read_tournament(document)
    if link.draft(f"{scope}/tdf taken") != file_id:
        link.keep(f"{scope}/tdf taken", file_id)
        chosen = link.draft(f"{scope}/format") or {}
        # The file names no format, so one that was chosen stays.
        suggested = {"format": file.format} if file.format else {}
        link.keep(f"{scope}/format", suggested | chosen | ({"date": str(file.date)} if file.date else {}))
    advice = "It names no format, so see that the one below is right."
    style.box("note", f"{plural(len(file.entrants), 'player')}. {advice}", label=file.name)
    return document, file


def _make(checker: Checker, scope: str, document: Document | None, values: Values) -> None:
    name, judge = values["name"], values.get("judge", cookies.recall("judge"))
    if not name or not judge:
        raise EventError("Give the event’s name, and your own.")
    event_files.keep_choice()
    path, place = event_files.free_path(f"{checker.date} {name}"), event_form.place_in(values)
    options = {"name": name, "tournament_id": values["tournament"], "set": checker.set, **place}
    if document:
        imported = create_from_tdf(path, document, checker.format_source, checker.date, judge=judge, **options)[1]
        for warning in imported.warnings:
            feedback.tell("review", warning)
    else:
        Event.create(path, checker.format_source, checker.date, **options)
    cookies.remember("judge", judge)
    if values.get("live", True):
        event_files.make_live(path)
    link.forget(scope)
    feedback.tell("legal", f"Created {name}.")
