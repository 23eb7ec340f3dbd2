"""Reports for a person at a terminal. Users' text goes in as `Text`, never as markup."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from checker import CardAnswer, Checker, Failure, Finding, Report
from checker.output import whereabouts

COLOURS = {"legal": "green", "illegal": "red", "review": "yellow", "note": "cyan", "error": "magenta"}


def show(result: Report | Failure, checker: Checker) -> None:
    """Print a report's verdict, lines, totals and findings. A failure goes to standard error."""
    source = whereabouts(result.source, result.member, result.page, result.row)
    if isinstance(result, Failure):
        Console(stderr=True, soft_wrap=True).print(Text.assemble(_badge("error"), f" {source}: {result.message}"))
        return
    console = Console(highlight=False)
    console.print(Text.assemble(_badge(result.verdict), (f" {source}", "bold")), soft_wrap=True)
    player = str(result.deck.player)
    console.print(Text(", ".join(filter(None, (checker.format.name, str(result.date), player))), "dim"))
    console.print(_entries(result))
    if aside := result.deck.set_aside:
        console.print(Text(f"Set aside: {' | '.join(aside)}", "dim"))
    totals = [f"{name} {total}" for name, total in result.sections]
    totals += [f"{meter.label} {meter.value} of {meter.limit}" for meter in result.meters]
    console.print(Text(" | ".join(totals), "bold"))
    findings = Table.grid(padding=(0, 1))
    for number, finding in enumerate(result.findings, 1):
        findings.add_row(Text(f"{number}. {finding.level}", f"bold {COLOURS[finding.level]}"), _finding(finding))
    console.print(findings, "")


def in_one_line(result: Report | Failure) -> str:
    """The verdict, the source and the player, for the summary of a batch."""
    player = result.player if isinstance(result, Failure) else result.deck.player
    return f"{result.verdict:<9}{whereabouts(result.source, result.member, result.page, result.row)}  {player}".rstrip()


def show_card(answer: CardAnswer, checker: Checker) -> None:
    """Print whether a card is legal and why, with the facts of its print beside those of the one it counts as."""
    console = Console(highlight=False)
    console.print(Text.assemble(_badge(answer.verdict), (f" {answer.asked}", "bold")), soft_wrap=True)
    console.print(Text(f"{checker.format.name}, {answer.date}", "dim"))
    cited = [(f" ({citation})", "dim") for citation in answer.citations]
    console.print(Text.assemble(answer.reason, *cited), soft_wrap=True)
    lines = [own.message for own in answer.other_findings]
    lines += [f"Nearest: {'; '.join(answer.card.candidates)}"] if answer.card.candidates else []
    for verdict in dict.fromkeys(verdict for _, verdict in answer.prints):
        codes = ", ".join(card.print_code for card, own in answer.prints if own is verdict)
        lines.append(f"{verdict.title()}: {codes}")
    for line in lines:
        console.print(Text(line), soft_wrap=True)
    if answer.columns:
        table = Table(box=None)
        for heading in ("", *answer.columns):
            table.add_column(Text(str(heading)), overflow="fold")
        for label, *values in answer.facts:
            table.add_row(Text(label, "dim"), *map(Text, values), style="yellow" if len(set(values)) > 1 else None)
        console.print("", table)
    if answer.lacks_text:
        console.print(Text(answer.lacks_text, "dim"), soft_wrap=True)


def _badge(verdict: str) -> Text:
    return Text(f" {verdict.upper()} ", f"bold reverse {COLOURS[verdict]}")


def _entries(report: Report) -> Table:
    table = Table(box=None, header_style="dim")
    for heading in ("Line", "Count"):
        table.add_column(heading, justify="right")
    table.add_column("Card")
    table.add_column("")
    for index, entry in enumerate(report.entries):
        level = report.level_of(index)
        remark = "" if entry.sure else f"unsure: {entry.line.written}" if entry.card.recognised else "unknown"
        cells = (str(index + 1), str(entry.count), entry.title, remark or level or "")
        table.add_row(*map(Text, cells), style=COLOURS[level] if level else None)
    for line in report.deck.struck:
        table.add_row("", "", Text(line.written, "strike"), "not counted", style="dim")
    for line in report.deck.questions:
        table.add_row("", "", Text(line.written or "?"), "to settle", style=COLOURS["review"])
    return table


def _finding(finding: Finding) -> Text:
    lines = ", ".join(str(index + 1) for index in finding.entries)
    where = [finding.rule, finding.citation, lines and f"line {lines}"]
    text = Text.assemble(finding.message, (f" ({'; '.join(filter(None, where))})", "dim"))
    if finding.candidates:
        text.append(f"\nNearest: {'; '.join(finding.candidates)}")
    if finding.accepted:
        text.append(f"\nAccepted: {finding.accepted}")
    if finding.remedy:
        text.append(f"\n{finding.remedy}", "dim")
    if finding.suggestion:
        text.append(f"\n{finding.suggestion}", "dim")
    return text
