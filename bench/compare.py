"""Accuracy and speed of deckcheck beside stock RapidOCR and Tesseract, on the same photos in one run.

    python -m bench.compare FOLDER

FOLDER holds photos of lists and their truth.jsonl. Each reader has a process of its own, and first reads one photo
untimed, to load its models. They then take turns, photo by photo. A time runs from the file to the entries.
"""

import argparse
import re
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from bench import baselines
from bench.corpora import load_cases
from bench.memory import peaks
from card_db.names import name_key, number_key
from checker import Checker, InputError, Report, accept_guesses, doubts_in, to_dict
from checker.review.doubts import number_of_questions

Json = dict[str, Any]
READERS = ("deckcheck", "RapidOCR", "Tesseract")
_rules = cache(Checker)


def read(reader: str, photo: Path, case: Json) -> Json:
    rules, started = _rules(case["format"], case["date"]), time.perf_counter()
    if reader != "deckcheck":
        chained = "other_items" not in case  # on the real pages it would join columns, and RapidOCR does better without
        lines = baselines.rapidocr_lines(photo, chained) if reader == "RapidOCR" else baselines.tesseract_lines(photo)
        return {"entries": list(baselines.entries(lines, rules)), "seconds": time.perf_counter() - started}
    try:
        report = rules.check(photo)
    except InputError:
        return {"entries": [], "verdict": "error", "seconds": time.perf_counter() - started}
    seconds = time.perf_counter() - started
    return to_dict(report) | {"seconds": seconds, "taps": _taps(rules, report), "asked": number_of_questions(report)}


def _taps(rules: Checker, report: Report) -> int:
    """How often all guesses must be accepted until none is left. Gives up at 9."""
    for taps in range(9):
        if not report.deck.questions and not any(doubt.guess for doubt in doubts_in(report)):
            return taps
        report = rules.judge(accept_guesses(rules, report))
    return 9


def score(case: Json, result: Json) -> Counter[str]:
    found = sorted(result["entries"], key=lambda entry: not entry.get("sure"))
    tally = Counter(photos=1, lines=len(case["entries"]), milliseconds=round(1000 * result["seconds"]))
    missed = []
    for wanted in sorted(case["entries"], key=lambda entry: (entry["name"] is None, -len(entry))):
        match = _take(found, wanted, nulls_pass=False)
        tally.update(right=bool(match), sure=bool(match and match.get("sure")))
        if match is None:
            missed.append(wanted)
    for wanted in missed:
        _take(found, wanted, nulls_pass=True)
    unscored = set(map(plain, case.get("other_items", ())))
    tally["silent"] = sum(bool(entry.get("sure")) and plain(entry["name"]) not in unscored for entry in found)
    tally["silent"] += len(result.get("struck", ())) if "other_items" in case else 0  # the real pages have none
    tally["wrong"] = int(result.get("verdict") not in case["verdicts"])
    if not missed and not found and result.get("taps"):
        tally.update(guessed=1, settled=result["taps"] <= 2)
    return tally


def _take(found: list[Json], wanted: Json, nulls_pass: bool) -> Json | None:
    def agrees(entry: Json) -> bool:
        if wanted["name"] is None:  # a made-up card: any guess will do, but not a sure one
            return bool(entry["count"] == wanted["count"] and not (entry.get("sure") and entry["name"]))
        fields = [field for field in wanted if not (nulls_pass and entry.get(field) is None)]
        return all(plain(entry.get(field)) == plain(wanted[field]) for field in fields)

    match = next(filter(agrees, found), None)
    return found.pop(found.index(match)) if match else None


def plain(value: object) -> str:
    return number_key(name_key(re.sub(r"\s*\(.*\)$|^Basic (?=\w+ Energy$)", "", str(value))))


def show(tallies: dict[str, dict[str, Counter[str]]], readers: list[str]) -> None:
    others = readers[1:]
    head = ["Group", "Lines", "Right", "Sure", "Sure but wrong", "Wrong verdicts", *(f"{r}, right" for r in others)]
    head += ["Seconds", *(f"Time against {reader}" for reader in others)]
    print(f"| {' | '.join(head)} |\n{'|---' * len(head)}|")
    for group, own in tallies.items():
        ours = own["deckcheck"]
        row = [group, ours["lines"], *(f"{ours[key] / ours['lines']:.1%}" for key in ("right", "sure"))]
        row += [ours["silent"], ours["wrong"], *(f"{own[r]['right'] / ours['lines']:.1%}" for r in others)]
        row += [f"{ours['milliseconds'] / 1000 / ours['photos']:.2f}"]
        row += [f"{ours['milliseconds'] / own[reader]['milliseconds']:.2f}" for reader in others]
        print(f"| {' | '.join(map(str, row))} |")
    total = sum((own["deckcheck"] for own in tallies.values()), Counter[str]())
    print(f"\nLists in doubt whose guesses were all right: {total['guessed']}; settled in two taps: {total['settled']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the groups to run")
    parser.add_argument("--readers", type=int, choices=(1, 2, 3), default=3, help=f"the first of {', '.join(READERS)}")
    arguments = parser.parse_args()
    readers = [reader for reader in READERS if reader != "Tesseract" or shutil.which("tesseract")]
    readers = readers[: arguments.readers]
    asked: dict[str, list[int]] = defaultdict(list)
    tallies: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    with ExitStack() as stack:
        cases = load_cases(arguments.folder, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        cases = [case for case in cases if re.search(arguments.only, case["group"])]
        pools = {reader: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for reader in readers}
        for at, case in enumerate([cases[0], *cases]):
            for reader, pool in pools.items():
                result = pool.submit(read, reader, case["photo"], case).result()
                if at:
                    tallies[case["group"]][reader].update(score(case, result))
                    asked[case["group"]] += [result["asked"]] if "asked" in result else []
        own_memory, worker_memory = pools["deckcheck"].submit(peaks).result()
    show(tallies, readers)
    for group, numbers in [*asked.items(), ("all", [number for own in asked.values() for number in own])]:
        print(f"Median questions a list, {group}: {median(numbers or [0]):g}")
    print(f"deckcheck's peak memory: {worker_memory:.0f} MB in its OCR worker, and {own_memory:.0f} MB in the caller")
    if len(readers) < arguments.readers:
        print("Tesseract is not installed, and was left out.")


if __name__ == "__main__":
    main()
