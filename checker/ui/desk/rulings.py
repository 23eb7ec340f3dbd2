"""What a judge rules on a list's findings: accepting one or ruling it illegal, the remedy, and the protectors."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from checker import (
    Checker,
    DeckcheckError,
    EventError,
    Finding,
    Level,
    Verdict,
    legality_doubts_in,
    remedy_choices,
    remedy_may_help,
    replace_with_energy,
)
from checker.event import OpenList, describe_changes
from checker.ui import feedback, style
from checker.ui.browser import forms, link
from checker.ui.browser.forms import Field, Values
from checker.ui.desk import every_list
from checker.ui.desk.list_changes import ListChanges
from checker.ui.parts import protectors


class _Words(NamedTuple):
    """What a dialog about one finding says."""

    title: str
    choice: str
    example_reason: str
    button: str


def show_buttons(changes: ListChanges, opened: OpenList) -> None:
    desk, stored, report = changes.desk, opened.stored, opened.report

    def opens(label: str, kind: str, **about: object) -> None:
        st.button(label, f"{kind}-{stored.number}", on_click=changes.open, args=(kind,), kwargs=about)

    with st.container():
        every_list.show_offers(desk, stored.number)
    if stored.seen_by:
        style.box("note", f"{stored.seen_by} has seen that this list is illegal.")
    with st.container(horizontal=True, gap="xsmall"):
        if report.objections:
            opens("Accept a finding…", "accept", findings=list(_acceptable(opened)))
        if doubts := _doubts(opened):
            opens("Rule illegal…", "illegal", findings=list(doubts))
        if remedy_may_help(desk.event.checker, report):
            opens("Replace with basic Energy…", "remedy")
        if report.verdict is Verdict.ILLEGAL and not stored.seen_by:
            arguments = (desk.event.lists.mark_seen, opened, desk.judge)
            st.button("Mark as seen", f"seen-{stored.number}", on_click=feedback.attempt, args=arguments)
        opens("Change the protectors…" if stored.protectors else "Declare protectors…", "protectors")


def show_dialogs(changes: ListChanges, opened: OpenList) -> None:
    dialogs = {"accept": _accept, "illegal": _rule_illegal, "remedy": _remedy, "protectors": _protectors}
    for kind, show in dialogs.items():
        if forms.opened(changes.scope, kind):
            show(changes, opened)


def _acceptable(opened: OpenList) -> dict[str, Finding]:
    """The findings by their keys and not their places, which another judge's change may move."""
    return {opened.report.deck.key_of(own): own for own in opened.report.findings if own.level is not Level.NOTE}


def _doubts(opened: OpenList) -> dict[str, Finding]:
    return {opened.report.deck.key_of(own): own for own in legality_doubts_in(opened.report)}


def _accept(changes: ListChanges, opened: OpenList) -> None:
    words = _Words("Accept a finding", "Let this pass", "A new card, a language exception…", "Accept")
    _decide(changes, "accept", words, _acceptable(opened), partial(changes.desk.event.lists.accept, opened))


def _rule_illegal(changes: ListChanges, opened: OpenList) -> None:
    words = _Words("Rule illegal", "This is illegal", "Its text differs from today’s card…", "Rule it illegal")
    _decide(changes, "illegal", words, _doubts(opened), partial(changes.desk.event.lists.rule_illegal, opened))


def _decide(
    changes: ListChanges,
    kind: str,
    words: _Words,
    findings: Mapping[str, Finding],
    record: Callable[[Finding, str, str], object],
) -> None:
    """Draw a dialog that takes one of the findings and a reason, and gives them to `record` with the judge's name."""
    if not findings:
        forms.dialog(changes.scope, words.title, [], {}, ["The list has changed, and has no such finding left."])
        return

    def decide(values: Values) -> None:
        if values["finding"] is None:
            raise EventError("Choose the finding.")
        record(findings[values["finding"]], changes.desk.judge, values["reason"])

    # A finding that has turned up since the dialog opened is never chosen unasked.
    at_first = (forms.opened(changes.scope, kind) or {}).get("findings", [])
    only, options = at_first[0] if len(at_first) == 1 else None, {key: own.message for key, own in findings.items()}
    fields = [Field("finding", words.choice, "choice", only, options)]
    fields.append(Field("reason", "Reason", placeholder=words.example_reason))
    texts = [] if set(at_first) == set(findings) else ["The list has changed, and so have its findings."]
    forms.dialog(changes.scope, words.title, fields, {words.button: decide}, texts)


def _remedy(changes: ListChanges, opened: OpenList) -> None:
    event, deck, title = changes.desk.event, opened.report.deck, "Replace with basic Energy"
    checker = event.lists.checker_of(opened.stored)
    remedy = checker.support.remedy
    assert remedy  # the button is there only where the game has one
    any_choice = next(iter(remedy.choices.values()))
    try:
        questions, keep = _which_stay(checker, opened, link.draft(f"{changes.scope}/dialog/form") or {})
        example = replace_with_energy(checker, deck, any_choice, opened.accepted, keep)
    except DeckcheckError as error:
        forms.dialog(changes.scope, title, [], {}, [str(error)])
        return

    def apply(values: Values) -> None:
        asked, kept = _which_stay(checker, opened, values)
        if len(kept) < len(asked):
            raise EventError("Choose which card stays.")
        if kept == keep and values["shown"] not in (outcome, ""):
            raise EventError("The list has just changed, and so has what would go. Look at it again.")
        if kept != keep or not values["shown"]:
            raise EventError("Look at what would go, and tap again.")
        if values["energy"] is None:
            raise EventError("Choose the Energy.")
        event.lists.replace_with_energy(opened, values["energy"], changes.desk.judge, kept)

    is_chosen = len(keep) == len(questions)
    outcome = describe_changes(deck, example).replace(f"{any_choice}.", f"{remedy.filler}.") if is_chosen else ""
    energies = {card: word for word, card in remedy.choices.items()}
    fields = [*questions, Field("energy", "The player’s choice", "choice", None, energies)]
    cited = checker.format.cite(remedy.section, checker.date)
    texts = [
        outcome or "First say which card stays.",
        f"This is the remedy of {cited}. It is recorded as an amendment.",
    ]
    forms.dialog(changes.scope, title, [*fields, Field("shown", "", "shown", outcome)], {"Replace": apply}, texts)


def _which_stay(checker: Checker, opened: OpenList, answers: Mapping[str, Any]) -> tuple[list[Field], list[int]]:
    """The remedy's questions up to the first that is open, and the entries that the `answers` keep."""
    deck, questions, keep = opened.report.deck, list[Field](), list[int]()
    while choices := remedy_choices(checker, deck, opened.accepted, keep):
        # An answer names its card, so that it cannot fall on another line once the list has changed.
        lines = {f"{at} {deck.entries[at].title}": at for at in choices[0].entries}
        options = {key: f"{deck.entries[at].count} × {deck.entries[at].title}" for key, at in lines.items()}
        label = f"{choices[0].fault} Which card stays?"
        questions.append(question := Field(f"keep-{len(keep)}", label, "choice", None, options, live=True))
        if (answer := question.read(answers.get(question.name))) is None:
            break
        keep.append(lines[answer])
    return questions, keep


def _protectors(changes: ListChanges, opened: OpenList) -> None:
    def save(values: Values) -> None:
        changes.make_from_dialog("protectors", {"do": "protectors", "protectors": protectors.declared(values)})

    forms.dialog(changes.scope, "Protectors", protectors.fields(opened.stored.protectors, live=False), {"Save": save})
