"""What a judge rules on a list's findings: accepting one, the remedy, the protectors, and marking it as seen."""

import streamlit as st

from checker import DeckcheckError, EventError, Finding, Level, Verdict, remedy_may_help, replace_with_energy
from checker.event import OpenList, describe_changes
from checker.ui import feedback, protectors, style
from checker.ui.browser import forms
from checker.ui.browser.forms import Field, Values
from checker.ui.desk.list_changes import ListChanges


def show_buttons(changes: ListChanges, opened: OpenList) -> None:
    desk, stored, report = changes.desk, opened.stored, opened.report

    def opens(label: str, kind: str, **about: object) -> None:
        st.button(label, f"{kind}-{stored.number}", on_click=changes.open, args=(kind,), kwargs=about)

    if stored.seen_by:
        style.box("note", f"{stored.seen_by} has seen that this list is illegal.")
    with st.container(horizontal=True, gap="xsmall"):
        if report.objections:
            opens("Accept a finding…", "accept", findings=list(_acceptable(opened)))
        if remedy_may_help(desk.event.checker, report):
            opens("Replace with basic Energy…", "remedy")
        if report.verdict is Verdict.ILLEGAL and not stored.seen_by:
            arguments = (desk.event.lists.mark_seen, opened, desk.judge)
            st.button("Mark as seen", f"seen-{stored.number}", on_click=feedback.attempt, args=arguments)
        opens("Change the protectors…" if stored.protectors else "Declare protectors…", "protectors")


def show_dialogs(changes: ListChanges, opened: OpenList) -> None:
    for kind, show in (("accept", _accept), ("remedy", _remedy), ("protectors", _protectors)):
        if forms.opened(changes.scope, kind):
            show(changes, opened)


def _acceptable(opened: OpenList) -> dict[str, Finding]:
    """The findings by their keys and not their places, which another judge's change may move."""
    return {opened.report.deck.key_of(own): own for own in opened.report.findings if own.level is not Level.NOTE}


def _accept(changes: ListChanges, opened: OpenList) -> None:
    findings, title = _acceptable(opened), "Accept a finding"
    if not findings:
        forms.dialog(changes.scope, title, [], {}, ["The list has changed, and has no finding left to accept."])
        return

    def accept(values: Values) -> None:
        if values["finding"] is None:
            raise EventError("Choose the finding.")
        changes.desk.event.lists.accept(opened, findings[values["finding"]], changes.desk.judge, values["reason"])

    # A finding that has turned up since the dialog was opened is never chosen for the judge.
    at_first = (forms.opened(changes.scope, "accept") or {}).get("findings", [])
    only = at_first[0] if len(at_first) == 1 else None
    texts = [] if set(at_first) == set(findings) else ["The list has changed, and so have its findings."]
    fields = [Field("finding", "Let this pass", "choice", only, {key: own.message for key, own in findings.items()})]
    fields.append(Field("reason", "Reason", placeholder="A new card, a language exception…"))
    forms.dialog(changes.scope, title, fields, {"Accept": accept}, texts)


def _remedy(changes: ListChanges, opened: OpenList) -> None:
    event, deck, title = changes.desk.event, opened.report.deck, "Replace with basic Energy"
    remedy = event.checker.support.remedy
    assert remedy  # the button is there only where the game has one
    any_choice = next(iter(remedy.choices.values()))
    try:
        example = replace_with_energy(event.checker, deck, any_choice, opened.accepted)
    except DeckcheckError as error:
        forms.dialog(changes.scope, title, [], {}, [str(error)])
        return

    def apply(values: Values) -> None:
        if values["shown"] != outcome:
            raise EventError("The list has just changed, and so has what would go. Look at it again.")
        if values["energy"] is None:
            raise EventError("Choose the Energy.")
        event.lists.replace_with_energy(opened, values["energy"], changes.desk.judge)

    outcome = describe_changes(deck, example).replace(f"{any_choice}.", f"{remedy.filler}.")
    fields = [
        Field("energy", "The player’s choice", "choice", None, {card: word for word, card in remedy.choices.items()})
    ]
    cited = event.checker.format.cite(remedy.section, event.checker.date)
    texts = [outcome, f"This is the remedy of {cited}. It is recorded as an amendment."]
    forms.dialog(changes.scope, title, [*fields, Field("shown", "", "shown", outcome)], {"Replace": apply}, texts)


def _protectors(changes: ListChanges, opened: OpenList) -> None:
    def save(values: Values) -> None:
        changes.make_from_dialog("protectors", {"do": "protectors", "protectors": protectors.declared(values)})

    forms.dialog(changes.scope, "Protectors", protectors.fields(opened.stored.protectors, live=False), {"Save": save})
