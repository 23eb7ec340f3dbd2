"""A report on the page: verdict, totals, findings, the photo and the lines."""

from html import escape

import streamlit as st

from checker import Checker, Finding, Level, Report, UsageError, Verdict, write_list
from checker.export import Style
from checker.rules.base import plural
from checker.ui import catalogue_page, pictures, style
from checker.ui.editor import Editor

_DOWNLOADS: dict[Style, tuple[str, str]] = {"text": ("Text", "txt"), "csv": ("CSV", "csv"), "json": ("JSON", "json")}
NOTES_IN_VIEW = 3
_LABELS = {Level.ILLEGAL: "Illegal", Level.REVIEW: "Review", Level.NOTE: "Note"}


def show(report: Report, checker: Checker, editor: Editor) -> None:
    show_verdict(report, checker)
    _totals(report)
    main, side = st.columns([3, 2], gap="medium") if report.deck.pictures else (st.container(), st.container())
    with main:
        doubts = editor.doubts(report)
        rest = [finding for finding in report.findings if not editor.shows(finding, doubts)]
        for finding in rest:
            if finding.level is Level.ILLEGAL or finding.rule == "retake":
                show_finding(finding)
        editor.show_doubts(report, doubts)
        if any(finding.rule in ("stale-catalogue", "unknown-card") for finding in report.findings):
            catalogue_page.offer_update(checker)
        for finding in rest:
            if finding.level is Level.REVIEW and finding.rule != "retake":
                show_finding(finding)
        notes = [finding for finding in rest if finding.level is Level.NOTE]
        with st.expander(plural(len(notes), "note")) if len(notes) > NOTES_IN_VIEW else st.container():
            for finding in notes:
                show_finding(finding)
        editor.show_lines(report)
        _downloads(report, checker)
    with side:
        pictures.show_outlined(report)


def show_verdict(report: Report, checker: Checker) -> None:
    style.banner(report.verdict, report.verdict.title(), _summary(report, checker))


def _summary(report: Report, checker: Checker) -> str:
    faults, doubts = (sum(item.level is level for item in report.findings) for level in (Level.ILLEGAL, Level.REVIEW))
    what = {
        Verdict.LEGAL: "No fault found",
        Verdict.ILLEGAL: f"{plural(faults, 'fault')} found",
        Verdict.REVIEW: f"{plural(doubts, 'point')} to settle",
    }[report.verdict]
    player = " ".join(filter(None, (report.deck.player.name, report.deck.player.id)))
    return f"{what} for {checker.format.name} on {report.date}. {player or report.source}"


def _totals(report: Report) -> None:
    parts = [f"<span><b>{total}</b> {escape(name)}</span>" for name, total in report.sections]
    for meter in report.meters:
        colour = style.COLOURS["illegal" if meter.value > meter.limit else "note"]
        parts.append(
            f'<span class="dc-meter" style="--dc:{colour}">{escape(meter.label)}: <b>{meter.value}</b> of {meter.limit}'
            f'<div><div style="width:{min(meter.value / max(meter.limit, 1), 1):.0%}"></div></div></span>'
        )
    st.html(f'<div class="dc-totals">{"".join(parts)}</div>')


def show_finding(finding: Finding) -> None:
    lines = ", ".join(str(at + 1) for at in finding.entries[:12]) + ("…" if len(finding.entries) > 12 else "")
    where = [lines and f"Line {lines}", finding.section and f"Section {finding.section}", finding.rule]
    advice = " ".join(filter(None, (finding.remedy, finding.suggestion)))
    style.box(finding.level, finding.message, advice, " · ".join(filter(None, where)), label=_LABELS[finding.level])


def _downloads(report: Report, checker: Checker) -> None:
    from checker.sheets import PAPERS, make_sheet

    st.subheader("Save the list")
    with st.container(horizontal=True):
        for kind, (label, ending) in _DOWNLOADS.items():
            content = write_list(report, checker.format.game, kind).encode("utf-8-sig" if kind == "csv" else "utf-8")
            st.download_button(label, content, f"deck.{ending}", on_click="ignore")
        for paper in PAPERS:
            try:
                sheet = make_sheet(checker.format, paper, report.deck)
            except UsageError as error:
                st.caption(style.plain(f"No filled sheet yet. {error}"))
                break
            st.download_button(f"Filled sheet, {paper.title()}", sheet, "deck-sheet.pdf", on_click="ignore")
