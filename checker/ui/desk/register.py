"""The registration desk: a list is kept on the phone at once, and stored and read while the judge goes on."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from checker import ColumnChoice, Document, InputError
from checker.event import Added
from checker.output import plural
from checker.ui import browser, list_rows, style
from checker.ui.browser import files, link
from checker.ui.desk import column_preview, navigation
from checker.ui.desk.session import Desk
from checker.ui.memory import memory

PROBLEMS_SHOWN = 50


def show(desk: Desk) -> None:
    event, stamp, details = desk.event, list_rows.desk_stamp(desk.event), desk.event.details
    link.on("open-list", lambda action: navigation.go_to_list(desk, action.values))
    with st.container():
        if details.locked_at:
            advice = "A new list is stored, and counts only once a judge gives a reason."
            style.box("review", f"{details.locked_by or 'A judge'} has locked the lists.", advice)
    if column_preview.waiting(desk, "list"):
        column_preview.show(desk, "list", event.uploads.preview, _store_form)
        return
    one, many = st.tabs(["One player", "Many at once"], default="Many at once" if _imported(desk) else None)
    with one:
        browser.mount(
            "capture",
            desk.scope("capture"),
            event=desk.key,
            eventName=details.name,
            judge=desk.judge,
            desk=stamp,
            players=[[str(number), label] for number, label in event.roster.labels().items()],
            latest=list_rows.latest(event),
            example=event.checker.format.game.example,
            limits=files.PHOTO_LIMITS,
        )
    with many:
        hint = "Photos, zips, a scanner’s PDF (a list a page) or a form’s spreadsheet (a list a row)."
        files.offer_import(desk.scope("import", "list"), "Many at once", hint, several=True)
        with st.container():
            _show_imported(desk)
    column_preview.take_batches(desk, "list", partial(_take, desk))


def _imported(desk: Desk) -> list[Added]:
    """What became of each list that this page has imported."""
    added: list[Added] = memory().setdefault(desk.scope("imported"), [])
    return added


def _take(desk: Desk, documents: list[Document], refused: dict[str, str]) -> None:
    _imported(desk)[:] = [Added(name, problem=problem) for name, problem in refused.items()]
    _store(desk, [one for one in documents if not _hold_if_form(desk, one)])


def _hold_if_form(desk: Desk, document: Document) -> bool:
    """Keep a form back until the organiser has seen its columns."""
    try:
        preview = desk.event.uploads.preview(document)
    except InputError:
        return False  # storing it reports the cause
    if preview:
        column_preview.waiting(desk, "list").append(column_preview.Held(document, preview))
    return bool(preview)


def _store_form(desk: Desk, document: Document, columns: ColumnChoice) -> None:
    _store(desk, [document], columns)


def _store(desk: Desk, documents: Sequence[Document], columns: ColumnChoice | None = None) -> None:
    for added in desk.event.uploads.store(documents, desk.judge, columns=columns, as_import=True):
        _imported(desk).append(added)
        desk.reader.wake()


def _show_imported(desk: Desk) -> None:
    """Say what became of the files. It is green only once every one of them has been read as a list."""
    if not (added := _imported(desk)):
        return
    stored = {own.number: own for own in desk.event.lists}
    problems = [f"{own.origin}: {own.problem}" for own in added if own.list is None]
    for own in added:
        if own.list and stored[own.list].status == "error":
            problems.append(f"{own.origin}: {(desk.event.lists.result(own.list) or {}).get('message')}")
    fine = [own for own in added if own.list and stored[own.list].status != "error"]
    waiting = sum(stored[own.list or 0].status == "reading" for own in fine)
    known = [own for own in fine if not own.new]
    idle = [own.origin for own in known if not own.counts]
    sentences = [
        f"Stored {plural(len(fine) - len(known), 'list')}.",
        f"Still to be read: {waiting}." if waiting else "",
        f"Stored before: {len(known)}." if known else "",
        f"Could not be read: {len(problems)}." if problems else "",
    ]
    more = f"And {len(problems) - PROBLEMS_SHOWN} more." if len(problems) > PROBLEMS_SHOWN else None
    kind = "review" if problems else "reading" if waiting else "legal"
    style.box(kind, " ".join(filter(None, sentences)), *problems[:PROBLEMS_SHOWN], more)
    if idle:
        style.box("note", "These were stored before, and do not count:", *idle[:PROBLEMS_SHOWN])
    for preview in (own.preview for own in added if own.preview):
        style.box("note", f"Columns of {preview.source}. {preview.summary}", *preview.notes)
    if waiting:
        desk.redraw_on_change()
