"""One deck's report for printing, as HTML or PDF. Both say the same, and users' text is escaped in each."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from checker.errors import UsageError
from checker.event.event import Event
from checker.event.judging import declarations
from checker.model import Finding, Verdict

_CSS = """body { font: 11pt sans-serif; max-width: 48rem; margin: 1.5rem auto; padding: 0 1rem; }
h1 { margin-bottom: .2rem; } h2 { font-size: 12pt; border-bottom: 1px solid #888; margin: 1rem 0 .3rem; }
p { margin: .15rem 0; overflow-wrap: anywhere; break-inside: avoid; } .cards { columns: 2; }"""


@dataclass(frozen=True)
class _Section:
    heading: str
    lines: list[str]
    in_columns: bool = False


def write_report(event: Event, number: int, kind: str = "pdf") -> bytes:
    """The printable report of list `number`: its findings, cards, deck checks and history. `kind` is pdf or html."""
    if kind not in ("pdf", "html"):
        raise UsageError(f"A report can be written as pdf or html, not {kind!r}.")
    title, *sections = (section for section in _sections(event, number) if section.lines)
    return _html(title, sections) if kind == "html" else _pdf(title, sections)


def describe(finding: Finding) -> str:
    """The finding in one paragraph, with its lines, its section and its remedy."""
    lines = ", ".join(str(index + 1) for index in finding.entries)
    where = "; ".join(filter(None, [finding.citation, lines and f"line {lines}"]))
    parts = [finding.message, where and f"({where})", finding.remedy, finding.suggestion]
    if finding.accepted:
        return " ".join(filter(None, ["Accepted:", *parts, f"Reason: {finding.accepted}"]))
    return " ".join(filter(None, [f"{finding.level.title()}:", *parts]))


def _sections(event: Event, number: int) -> Iterator[_Section]:
    opened, details, rules = event.lists.open(number), event.details, event.checker.format
    stored, report = opened.stored, opened.report
    owner = event.roster.get(stored.player) if stored.player else None
    player = owner.player if owner else stored.written_player
    about = [
        " · ".join(filter(None, [details.name, rules.name, str(details.date), details.tournament_id])),
        " · ".join(filter(None, [player.id and f"Player ID {player.id}", player.division, f"{report.total} cards"])),
        f"List {number}, revision {stored.revision}." + ("" if stored.counts else " It is not the list that counts."),
    ]
    verdict = report.verdict
    if owner and stored.counts and owner.deck_check in (Verdict.ILLEGAL, Verdict.REVIEW):
        about.append(f"The list alone: {verdict}. The latest deck check: {owner.deck_check}.")
        verdict = verdict if verdict is Verdict.ILLEGAL else Verdict(owner.deck_check)
    if stored.protectors:
        about.append(f"Protectors: {declarations.in_words(stored.protectors)}.")
    if stored.names_another:
        about.append(f"The list names {stored.written_player}. No judge has confirmed whose it is.")
    yield _Section(f"{verdict.title()}: {player.name or stored.title}", about)
    yield _Section("Findings", list(map(describe, report.findings)))
    for zone in [None, *rules.game.zones]:
        lines = [
            f"{line}. " + (f"{entry.count} × {entry.title}" if entry.sure else f"{entry.line.written} (not settled)")
            for line, entry in enumerate(report.entries, 1)
            if entry.zone == zone
        ]
        total = sum(entry.count for entry in report.entries if entry.zone == zone)
        yield _Section(f"{rules.game.zone_name(zone)}: {total}", lines, in_columns=True)
    yield _Section("Not counted", [line.written for line in (*report.deck.questions, *report.deck.struck)])
    yield _Section("Set aside", [" | ".join(aside)] if (aside := report.deck.set_aside) else [])
    checks = [*event.deck_checks.done(owner.number), *event.deck_checks.history(owner.number)] if owner else []
    yield _Section("Deck checks", list(map(str, checks)))
    yield _Section("History", list(map(str, event.lists.history(number))))


def _html(title: _Section, sections: list[_Section]) -> bytes:
    def block(section: _Section, tag: str) -> str:
        lines = "".join(f"<p>{escape(line)}</p>" for line in section.lines)
        css_class = "cards" if section.in_columns else ""
        return f'<{tag}>{escape(section.heading)}</{tag}><div class="{css_class}">{lines}</div>'

    head = f'<!doctype html><meta charset="utf-8"><title>{escape(title.heading)}</title><style>{_CSS}</style>'
    return "\n".join([head, block(title, "h1"), *(block(section, "h2") for section in sections)]).encode()


def _pdf(title: _Section, sections: list[_Section]) -> bytes:
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

    from checker.output.pdf_text import SAVING, as_markup

    def paragraph(text: str, size: float = 9.5, before: float = 2) -> Paragraph:
        style = ParagraphStyle("text", fontSize=size, leading=1.25 * size, spaceBefore=before, keepWithNext=size > 10)
        return Paragraph(as_markup(text, bold=size > 10), style)

    story = [paragraph(title.heading, 18), *map(paragraph, title.lines)]
    for section in sections:
        story.append(paragraph(section.heading, 11.5, 10))
        lines = [paragraph(line) for line in section.lines]
        if section.in_columns:
            half = math.ceil(len(lines) / 2)
            rows = list(zip_longest(lines[:half], lines[half:], fillvalue=""))
            padding = [(f"{side}PADDING", (0, 0), (-1, -1), 0.5) for side in ("TOP", "BOTTOM", "LEFT")]
            lines = [Table(rows, ["50%", "50%"], style=padding)]
        story += lines
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin"), 45) | {"bottomMargin": 65}  # fits Letter too
    with SAVING:
        SimpleDocTemplate(buffer := io.BytesIO(), title=title.heading, **margins).build(story)
    return buffer.getvalue()
