"""Check a deck: a list goes in, and the verdict follows every correction."""

import hashlib

import streamlit as st

from checker.event import HAND_IN_PATH
from checker.ui import open_events, style
from checker.ui.browser import link
from checker.ui.memory import memory
from checker.ui.parts import frame, list_input, report_display, updating
from checker.ui.parts.editor import Editor
from checker.ui.parts.list_input import CheckedList


def show() -> None:
    st.title("Check a deck")
    verdict = frame.verdict_place()
    with st.container():
        if open_events.taking_lists():
            style.link("To hand in your list for the event, tap here", HAND_IN_PATH)
    first_step = st.container()
    checker, checked = list_input.show(verdict)
    if checker and not checked:
        with first_step:
            updating.offer(checker)
    if checker and checked:
        report = checker.judge(checked.deck, ", ".join(document.name for document in checked.documents.values()))
        with verdict:
            report_display.show_verdict(report, checker)
        with first_step:
            report_display.show_need_for_update(report)
        if any(finding.needs_update for finding in report.findings):
            _scroll_up_once(checked)
        version = hashlib.sha256(repr((list(checked.documents), checked.steps)).encode()).hexdigest()[:8]
        undo = checked.undo if checked.steps else None
        report_display.show_body(Editor(checker, report, checked.save, undo, checked.scope, version))


def _scroll_up_once(checked: CheckedList) -> None:
    """The finding appears above the place where the list was given, which on a phone is out of sight."""
    if memory().get("scrolled up for") != list(checked.documents):
        memory()["scrolled up for"] = list(checked.documents)
        link.write("top", "")
