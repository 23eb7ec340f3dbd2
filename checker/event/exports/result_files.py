"""An event's results, as JSON, CSV and XLSX."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from checker.errors import EventError, UsageError
from checker.event.event import Event
from checker.event.judging import declarations
from checker.event.records import DeckCheck, RosterEntry, StoredList
from checker.model import Failure, Player
from checker.output import to_dict
from checker.output.table_files import CSV_ENCODING, Row, add_sheet, csv_text, new_workbook, workbook_file

RESULT_KINDS = ("csv", "xlsx", "json")
STATUSES = ("legal", "review", "illegal", "error", "reading", "missing")
_COLUMNS = ["Player", "Player ID", "Birth year", "Division", "Verdict", "Cards", "Findings", "Accepted"]
_COLUMNS += ["Deck checked", "List", "Lists handed in", "Source", "List verdict", "Deck check", "Protectors"]
_BYTES_IN_MEMORY = 2**22
_DECK_CHECK = "deck-check"  # stands among the rules, for a deck check that was not passed


@dataclass(frozen=True)
class Summary:
    """Totals over the lists that count. A player with no list is counted as "missing", or "dropped".

    A deck check that was not passed counts as in `RosterEntry.status`, and as the fault "deck-check".
    """

    verdicts: dict[str, int]
    faults: dict[str, int]  # how many lists have each rule against them, the commonest first


def results(event: Event) -> Iterator[dict[str, Any]]:
    """For each stored list, the object that `check --json` prints, with the roster's player.

    For a player's list that counts, `verdict` takes in their latest deck check. `list_verdict` never does.
    """
    checks = _checks_by_player(event)
    for stored in event.lists:
        result = _result(event, stored)
        entry = next(iter(event.roster.several([stored.player])), None) if stored.player else None
        player = entry.player if entry else Player(**result["player"])
        own = checks.get(stored.player or 0, []) if stored.counts else []
        # An error's object has no cards, and programs tell that by its verdict.
        verdict = entry.status if entry and own and result["verdict"] != "error" else result["verdict"]
        yield result | {
            "verdict": verdict,
            "player": vars(player) | {"number": stored.player},
            "list": stored.number,
            "revision": stored.revision,
            "counts": stored.counts,
            "list_verdict": result["verdict"],
            "protectors": stored.protectors,
            "deck_checks": list(map(_check_dict, own)),
        }


def summary(event: Event) -> Summary:
    """How many lists have each verdict, and each rule against them."""
    verdicts, faults = Counter(dict.fromkeys(STATUSES, 0)), Counter[str]()
    for entry, stored in _entrants(event):
        verdicts[_status(entry, stored)] += 1
        if stored and stored.status in ("illegal", "review"):
            faults.update({f["rule"] for f in _result(event, stored)["findings"] if f["level"] != "note"})
        if entry and entry.deck_check in ("illegal", "review"):
            faults[_DECK_CHECK] += 1
    return Summary(dict(verdicts), dict(sorted(faults.items(), key=lambda fault: (-fault[1], fault[0]))))


def write_results(event: Event, kind: str) -> bytes:
    """The content of a results file. `kind` is csv, xlsx or json, as `RESULT_KINDS` lists them."""
    return b"".join(_pieces(event, kind))


@contextmanager
def results_file(event: Event, kind: str) -> Iterator[IO[bytes]]:
    """The content of `write_results` as an open file, which is gone after the block. It need not fit in memory."""
    with SpooledTemporaryFile(_BYTES_IN_MEMORY) as file:
        try:
            for piece in _pieces(event, kind):
                file.write(piece)
            file.seek(0)
        except OSError as error:
            raise EventError(f"The results could not be put together: {error.strerror}.") from error
        yield file


def _pieces(event: Event, kind: str) -> Iterable[bytes]:
    if kind == "json":
        return map(str.encode, _json(event))
    if kind == "csv":
        return [csv_text(_rows(event)).encode(CSV_ENCODING)]
    if kind == "xlsx":
        return [_workbook(event)]
    raise UsageError(f"Results can be written as {', '.join(RESULT_KINDS)}, not {kind!r}.")


def _json(event: Event) -> Iterator[str]:
    """What `json.dumps` would give for all of it with an indent of 1, a list at a time."""

    def indented(value: object, depth: int) -> str:
        return json.dumps(value, default=str, indent=1).replace("\n", "\n" + " " * depth)

    yield f'{{\n "event": {indented(vars(event.details), 1)},\n "lists": ['
    separator = ""
    for result in results(event):
        yield f"{separator}\n  {indented(result, 2)}"
        separator = ","
    yield "\n ]" if separator else "]"
    checks = _checks_by_player(event)
    missing = [
        vars(entry.player)
        | {"number": entry.number, "deck_checks": list(map(_check_dict, checks.get(entry.number, [])))}
        for entry in event.roster.search(show="missing")
    ]
    yield f',\n "missing": {indented(missing, 1)}\n}}'


def _result(event: Event, stored: StoredList) -> dict[str, Any]:
    if stored.status != "reading" and (result := event.lists.result(stored.number)):
        return result
    details, message = event.details, "It is stored but not yet read."
    place = (stored.page, stored.member, stored.row)
    return to_dict(Failure(stored.source, details.format, details.date, message, *place, stored.written_player))


def _status(entry: RosterEntry | None, stored: StoredList | None) -> str:
    return entry.shown_status if entry else stored.status if stored else "missing"


def _checks_by_player(event: Event) -> dict[int, list[DeckCheck]]:
    checks: dict[int, list[DeckCheck]] = {}
    for check in event.deck_checks.done():
        checks.setdefault(check.player, []).append(check)
    return checks


def _check_dict(check: DeckCheck) -> dict[str, Any]:
    return {key: value for key, value in vars(check).items() if key != "player"} | {"findings": list(check.findings)}


def _entrants(event: Event) -> Iterator[tuple[RosterEntry | None, StoredList | None]]:
    """Each player with the list that counts, then the lists that have no player."""
    counting = {stored.number: stored for stored in event.lists if stored.counts}
    for entry in event.roster.search():
        yield entry, counting.pop(entry.list or 0, None)
    yield from ((None, stored) for stored in counting.values())


def _rows(event: Event) -> Iterator[Row]:
    yield _COLUMNS
    checks = _checks_by_player(event)
    for entry, stored in _entrants(event):
        player = entry.player if entry else stored.written_player if stored else Player()
        result = _result(event, stored) if stored else {}
        findings = result.get("findings", [])
        against = [f"{finding['rule']}: {finding['message']}" for finding in findings if finding["level"] != "note"]
        against += [result["message"]] if "message" in result else []
        for check in checks.get(entry.number, [])[-1:] if entry else []:
            if check.verdict != "legal":
                found = filter(None, [f"The deck check ended as {check.verdict}.", *check.findings, check.notes])
                against.append(f"{_DECK_CHECK}: {' '.join(found)}")
        accepted = [f"{finding['rule']}: {finding['accepted']}" for finding in findings if finding["accepted"]]
        yield [
            *(player.name, player.id, player.birth_year, player.division),
            *(_status(entry, stored), result.get("total")),
            *("\n".join(against) or None, "\n".join(accepted)),
            "yes" if entry and entry.deck_checked else "no",
            *(stored and stored.number, entry.lists if entry else 1, stored and stored.origin),
            *(stored.status if stored else "missing", entry and entry.deck_check),
            declarations.in_words(stored.protectors) if stored and stored.protectors else None,
        ]


def _deck_check_rows(event: Event) -> Iterator[Row]:
    yield ["Player", "Player ID", "Round", "Table", "Result", "Extra minutes", "Proxy", "Findings", "Judge", "Time"]
    for check in event.deck_checks.done():
        player = event.roster.get(check.player).player
        findings = "\n".join(filter(None, [*check.findings, check.notes]))
        yield [
            *(player.name, player.id, check.round, check.table_number, check.verdict),
            *(check.extension_minutes, check.proxy, findings, check.judge, check.at),
        ]


def _workbook(event: Event) -> bytes:
    from openpyxl.chart import BarChart, Reference

    totals, book = summary(event), new_workbook()
    tables = {
        "Results": _rows(event),
        "Deck checks": _deck_check_rows(event),
        "Verdicts": [("Verdict", "Lists"), *totals.verdicts.items()],
        "Faults": [("Rule", "Lists"), *totals.faults.items()],
    }
    for title, rows in tables.items():
        sheet = add_sheet(book, title, rows)
        if sheet.max_column == 2 and sheet.max_row > 1:  # the two tables of totals get a chart
            chart = BarChart()
            chart.title, chart.legend, chart.x_axis.delete, chart.y_axis.delete = title, None, False, False
            chart.add_data(Reference(sheet, 2, 2, 2, sheet.max_row))
            chart.set_categories(Reference(sheet, 1, 2, 1, sheet.max_row))
            sheet.add_chart(chart, "D2")
    return workbook_file(book)
