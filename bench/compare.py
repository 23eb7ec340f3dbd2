"""Accuracy and speed of deckcheck beside stock RapidOCR and Tesseract, on the same photos in one run.

    python -m bench.compare FOLDER

FOLDER holds photos of lists and their truth.jsonl. Each reader has a process of its own, and first reads one photo
untimed, to load its models. They then take turns, photo by photo. A time runs from the file to the entries, and
deckcheck's includes the verdict.

Many real lines are close to a threshold. Resizing the real pages by 3 to 6% moves the share that is right by up to a
point, and the share that is sure by two or three. Six simulated photos can be several points from a group's average.
"""

import argparse
import re
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from bench import baselines
from bench.corpora import checker_for, load_cases
from bench.processes import peaks
from bench.scoring import Json, score
from bench.tables import print_table
from checker import Checker, InputError, Report, accept_guesses, doubts_in, to_dict
from checker.review.doubts import number_of_questions

READERS = ("deckcheck", "RapidOCR", "Tesseract")


def read(reader: str, photo: Path, case: Json) -> Json:
    rules, started = checker_for(case["format"], case["date"]), time.perf_counter()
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


def show(tallies: dict[str, dict[str, Counter[str]]], readers: list[str]) -> None:
    others = readers[1:]
    head = ["Group", "Lines", "Right", "Sure", "Sure but wrong", "Wrong verdicts", *(f"{r}, right" for r in others)]
    head += ["Seconds", *(f"Time against {reader}" for reader in others)]
    rows = []
    for group, own in tallies.items():
        ours = own["deckcheck"]
        row = [group, ours["lines"], *(f"{ours[key] / ours['lines']:.1%}" for key in ("right", "sure"))]
        row += [ours["silent"], ours["wrong"], *(f"{own[r]['right'] / ours['lines']:.1%}" for r in others)]
        row += [f"{ours['milliseconds'] / 1000 / ours['photos']:.2f}"]
        row += [f"{ours['milliseconds'] / own[reader]['milliseconds']:.2f}" for reader in others]
        rows.append(row)
    print_table(head, rows)
    total = sum((own["deckcheck"] for own in tallies.values()), Counter[str]())
    print(f"Lists in doubt whose guesses were all right: {total['guessed']}; settled in two taps: {total['settled']}")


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
