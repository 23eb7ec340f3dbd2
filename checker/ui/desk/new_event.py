"""The form that makes an event."""

from dataclasses import replace
from functools import partial

import streamlit as st

from checker import Checker, Document, EventError, InputError
from checker.event import Event, TournamentFile, create_from_tdf, read_tournament
from checker.output import plural
from checker.ui import cookies, event_files, feedback, style
from checker.ui.browser import files, forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.parts import format_choice, updating


def show() -> None:
    scope = format_choice.NEW_EVENT
    try:
        with st.container():
            document, file = _tournament_file(scope)
        checker = format_choice.format_and_date(scope)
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
    for field in format_choice.place_fields(checker):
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
    try:
        file = read_tournament(document)
    except InputError as error:
        raise InputError(f"{error} Remove the file to go on without it.") from error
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
    path, place = event_files.free_path(f"{checker.date} {name}"), format_choice.place_in(values)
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
