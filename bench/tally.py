"""Count the verdicts on legal lists, and on the same lists with one planted fault."""

from collections import Counter
from dataclasses import dataclass, field

from bench.faults.lists import DeckList, Fault
from bench.tables import print_table
from checker import Report

VERDICTS = ("illegal", "review", "legal")
NAMED, WRONG = "named", "wrong"


def marks_for(report: Report, fault: Fault | None) -> set[str]:
    """The verdict; NAMED if a finding names the planted fault's rule; and WRONG if the verdict is a wrong one.

    Review is never wrong. Illegal is wrong unless it rests on the planted fault alone.
    """
    objections = [finding for finding in report.findings if finding.level != "note"]
    broken = {finding.rule for finding in objections if finding.level == "illegal"}
    truly_broken = {fault.rule} if fault and fault.verdict == "illegal" else set()
    marks: set[str] = {report.verdict}
    if fault and any(finding.rule == fault.rule for finding in objections):
        marks.add(NAMED)
    if broken - truly_broken or (fault and report.verdict == "legal"):
        marks.add(WRONG)
    return marks


@dataclass
class Tally:
    show_misses: bool = False
    untouched: dict[str, Counter[str]] = field(default_factory=dict)  # by group
    faulted: dict[str, Counter[str]] = field(default_factory=dict)

    def add(self, group: str, deck: DeckList, fault: Fault | None, report: Report) -> None:
        marks = marks_for(report, fault)
        (self.faulted if fault else self.untouched).setdefault(group, Counter()).update(marks)
        if self.show_misses and marks != ({fault.verdict, NAMED} if fault else {"legal"}):
            print(f"== {group}, {deck.format} on {deck.day}: {', '.join(sorted(marks))}\n{deck}")
            print(*(f"-> {own.level} {own.rule}: {own.message}" for own in report.findings), sep="\n")

    @property
    def wrong_verdicts(self) -> int:
        return sum(own[WRONG] for own in (*self.untouched.values(), *self.faulted.values()))

    def show(self) -> None:
        head = ["Lists", "Illegal", "Review", "Legal", "Wrong verdicts"]
        print_table(["No planted fault", *head], [_row(group, own) for group, own in self.untouched.items()])
        faulted = dict(sorted(self.faulted.items())) | {"All": sum(self.faulted.values(), Counter[str]())}
        rows = [[*_row(group, own), f"{own[NAMED]:,}"] for group, own in faulted.items()]
        print_table(["Planted fault", *head, "Its rule was named"], rows)


def _row(group: str, marks: Counter[str]) -> list[str]:
    verdicts = [marks[verdict] for verdict in VERDICTS]
    return [group, *(f"{number:,}" for number in (sum(verdicts), *verdicts, marks[WRONG]))]
