"""A report on the page: verdict, totals, findings, the photo and the lines."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from checker import Checker, Finding, Level, Report, RuleId, Verdict, doubts_in, look_up_card, new_cards_in
from checker.output import Style, list_file, plural
from checker.ui import feedback, style
from checker.ui.browser import forms
from checker.ui.parts import card_facts, line_table, pictures, updating
from checker.ui.parts.editor import Editor

_DOWNLOADS: dict[Style, tuple[str, str]] = {"text": ("Text", "txt"), "csv": ("CSV", "csv"), "json": ("JSON", "json")}
NOTES_UNFOLDED = 3


def show_verdict(report: Report, checker: Checker, whose: str = "") -> None:
    """Draw the verdict's banner. It names `whose` list it is, or without that the format, date and source."""
    levels = [finding.level for finding in report.findings]
    accepted = sum(bool(finding.accepted) for finding in report.findings)
    what = {
        Verdict.LEGAL: f"{plural(accepted, 'finding')} accepted" if accepted else "No fault found",
        Verdict.ILLEGAL: f"{plural(levels.count(Level.ILLEGAL), 'fault')} found",
        Verdict.REVIEW: f"{plural(levels.count(Level.REVIEW), 'point')} to settle",
    }[report.verdict]
    unnamed = f"{what} for {checker.format.name} on {report.date}. {str(report.deck.player) or report.source}"
    style.banner(report.verdict, report.verdict.title(), f"{whose}: {what.lower()}." if whose else unnamed)


def show_need_for_update(report: Report) -> None:
    """Draw the finding that only the current cards can settle, if there is one. It belongs beside the verdict."""
    for finding in report.findings:
        if finding.needs_update and not finding.accepted:
            with st.container(border=True, key="needs-update"):
                # The first sentence says what to do. The lines, which may be thirty, come after the button.
                cause, *rest = finding.message.split(". ", 1) if len(finding.entries) > 1 else [finding.message]
                style.box(finding.level, f"{cause}." if rest else cause)
                updating.button()
                style.box("note", "", *rest, _where(finding))


def show_body(editor: Editor, folded: bool = False, rulings: Callable[[], None] | None = None) -> None:
    """Draw all that is below the verdict: totals, findings, doubts, lines and photos.

    `folded` puts the notes and lines in expanders and leaves out the downloads. `rulings` draws what a judge can do
    about the findings.
    """
    report, checker = editor.report, editor.checker
    with st.container(key="dialogs"):
        line_table.show_dialog(editor)
    _totals(report)
    main, side = st.columns([3, 2], gap="medium") if report.deck.pictures else (st.container(), st.container())
    with main:
        doubts = doubts_in(report)
        beside_a_line = [reason for doubt in doubts for reason in doubt.reasons]
        # The editor shows the others, each beside the buttons that settle it.
        rest = [f for f in report.findings if f.accepted or (f.rule != RuleId.UNREADABLE and f not in beside_a_line)]
        rest = [finding for finding in rest if finding.rule != RuleId.SEVERAL_SHEETS or finding.accepted]
        rest = [finding for finding in rest if not finding.needs_update or finding.accepted]
        for finding in rest:
            if finding.level is Level.ILLEGAL or (finding.rule == RuleId.RETAKE and not finding.accepted):
                show_finding(finding)
        for finding in filter(_is_a_rulings_note, rest):
            style.box("note", finding.message, _where(finding))
        rest = [finding for finding in rest if not _is_a_rulings_note(finding)]
        editor.show_doubts(doubts)
        if (new_cards := new_cards_in(report)) and st.toggle("Correct a line that is not in the catalogue"):
            editor.show_each(new_cards)
        for finding in rest:
            if (finding.level is Level.REVIEW and finding.rule != RuleId.RETAKE) or finding.accepted:
                show_finding(finding)
                _comparison(finding, report, checker)
        if rulings:
            rulings()
        notes = [finding for finding in rest if finding.level is Level.NOTE and not finding.accepted]
        unfolded = len(notes) <= (0 if folded else NOTES_UNFOLDED)
        with st.container() if unfolded else st.expander(plural(len(notes), "note")):
            for finding in notes:
                show_finding(finding)
        line_table.show(editor, folded)
        if not folded:
            _downloads(report, checker)
    with side:
        pictures.show_outlined(report)


def _is_a_rulings_note(finding: Finding) -> bool:
    """Whether it says what a judge ruled, which explains the verdict and so is never folded away."""
    return finding.level is Level.NOTE and not finding.accepted and bool(finding.ruling or finding.ruled_illegal)


def _comparison(finding: Finding, report: Report, checker: Checker) -> None:
    if finding.rule == RuleId.NOT_IN_FORMAT and finding.level is Level.REVIEW and len(finding.entries) == 1:
        card = report.entries[finding.entries[0]].card
        if card.sure and (answer := look_up_card(checker, card.label)).compare_with:
            with st.expander("The two cards side by side"):
                card_facts.show(answer)


def _totals(report: Report) -> None:
    parts = [f"<span><b>{total}</b> {escape(name)}</span>" for name, total in report.sections]
    for meter in report.meters:
        kind = "illegal" if meter.value > meter.limit else "note"
        parts.append(
            f'<span class="dc-meter dc-is-{kind}">{escape(meter.label)}: <b>{meter.value}</b> of {meter.limit}'
            f'<div><div style="width:{min(meter.value / max(meter.limit, 1), 1):.0%}"></div></div></span>'
        )
    st.html(f'<div class="dc-totals">{"".join(parts)}</div>')


def show_finding(finding: Finding) -> None:
    """Draw a finding with its remedy, its lines and its rule."""
    advice = " ".join(filter(None, (finding.remedy, finding.suggestion, finding.accepted)))
    label = "Accepted" if finding.accepted else finding.level.title()
    style.box(finding.level, finding.message, advice, _where(finding), label=label)


def _where(finding: Finding) -> str:
    noun = "Lines" if len(finding.entries) > 1 else "Line"
    lines = ", ".join(str(index + 1) for index in finding.entries[:12]) + ("…" if len(finding.entries) > 12 else "")
    parts = [lines and f"{noun} {lines}", finding.citation and style.sentence(finding.citation), finding.title]
    return " · ".join(filter(None, parts))


def _downloads(report: Report, checker: Checker) -> None:
    from checker.sheets import PAPERS, make_sheet

    def save(name: str, make: Callable[[], bytes]) -> None:
        forms.save_file(name, make())

    files = {
        label: (f"deck.{ending}", partial(list_file, report, checker.format.game, kind))
        for kind, (label, ending) in _DOWNLOADS.items()
    }
    for paper in PAPERS:
        sheet = partial(make_sheet, checker.format, paper, report.deck)
        files[f"Filled sheet, {paper.title()}"] = ("deck-sheet.pdf", sheet)
    st.subheader("Save the list", anchor=False)
    with st.container(horizontal=True, gap="xsmall"):
        for label, (name, make) in files.items():
            st.button(label, on_click=feedback.attempt, args=(save, name, make))
