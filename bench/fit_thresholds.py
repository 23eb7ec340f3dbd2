"""Fit the built-in engine's thresholds for a sure name and a sure count again, holding out whole writers.

    python -m bench.fit_thresholds SHARED WORK [--seeds 1 8 ...] [--write]

SHARED is the folder of corpora and simulators. WORK keeps the simulated photos between runs. The writers are dealt into
five groups. Each group is scored with thresholds that were fitted on the other four, which is the figure to trust.
The values offered are the strictest of the five fits; --write puts them in the engine's file.

Each page is also matched against a catalogue that lacks its cards. Any name that is sure there is wrong.
Names that read cleanly need no threshold, and are not counted. The thresholds in use were fitted with PP-OCRv6 as
rapidocr ships it, without quantisation. With that model and --seeds 301 319, held-out writers had 1,394 of 1,428 right
names sure, 2,096 of 2,158 right counts, and no wrong one; 30 lines whose card was taken out were sure of another.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from bench.corpora import Case, checker_for, load_cases
from bench.scoring import plain
from card_db import Catalogue
from checker import NoListFound
from checker.matching import build_deck
from checker.matching.card_names import CardNames
from checker.model import Entry, Picture, Reading
from checker.model.calibration import Calibration
from checker.vision.engines.base import THRESHOLDS, load_calibration
from checker.vision.worker import read_picture

FOLDS = 5
SIMULATED_WRITERS = 39  # make_messy_photos.py takes them in turn, beginning with its seed
# In lines that would have needed no look. A card that the catalogue lacks is rare, so it weighs less.
COST_OF_A_WRONG_LINE, COST_OF_AN_ABSENT_CARD = 300, 3
# Each threshold's values, from the strictest. The loosest still leave a margin, since errors are too rare to fit on.
NAME_GRID = {"name_gap": [8, 7, 6, 5, 4, 3.5], "name_misfit": [0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4]}
COUNT_GRID = {
    "count_shape_gap": [6, 5, 4, 3.5],
    "count_lone_gap": [7, 6, 5],
    "count_mistakable_gap": [12, 10, 9],
    "count_own_gap": [2, 1, 0.5],
    "count_misfit": [5, 7],
}


@dataclass(frozen=True)
class Sample:
    writer: str
    fit: Any
    kind: str  # right, wrong or absent


Doubts = Callable[[Calibration, Any], list[str]]


def simulated(shared: Path, work: Path, seed: int) -> list[Case]:
    folder = work / f"messy-{seed}"
    if not (folder / "truth.jsonl").exists():
        subprocess.run([sys.executable, shared / "tools/make_messy_photos.py", folder, "--seed", str(seed)], check=True)
    return [
        case | {"writer": f"sim-{(seed + at) % SIMULATED_WRITERS}"} for at, case in enumerate(load_cases(folder, work))
    ]


def read(case: Case) -> Reading:
    guide = checker_for(case["format"], case["date"])._page_guide
    return read_picture(Picture(case["photo"].read_bytes()), "ppocr", guide, 120)


def samples(case: Case, reading: Reading) -> tuple[list[Sample], list[Sample]]:
    """Those of names, and those of counts."""
    rules, writer, names, counts = checker_for(case["format"], case["date"]), case["writer"], [], []
    truth = {(plain(entry["name"]), entry["count"]) for entry in case["entries"] if entry["name"]}
    scored, unscored = {name for name, _ in truth}, set(map(plain, case.get("other_items", ())))
    for entry in _entries(reading, rules.names):
        evidence, name = entry.line.evidence, plain(entry.name)
        if evidence and evidence.name_fit and entry.card.name_sure:
            names.append(Sample(writer, evidence.name_fit, "right" if name in scored | unscored else "wrong"))
        if evidence and evidence.count_fit and name in scored - unscored and entry.card.name_sure and entry.count_box:
            counts.append(Sample(writer, evidence.count_fit, "right" if (name, entry.count) in truth else "wrong"))
    records = {name: own for name, own in rules.catalogue.records.items() if plain(name) not in scored | unscored}
    lacking = Catalogue(rules.catalogue.game, records, rules.catalogue.sets.values())
    for entry in _entries(reading, rules.support.card_names(rules.format.game, lacking)):
        if entry.line.evidence and entry.line.evidence.name_fit and entry.card.name_sure:
            names.append(Sample(writer, entry.line.evidence.name_fit, "absent"))
    return names, counts


def _entries(reading: Reading, names: CardNames) -> Sequence[Entry]:
    """With the loosest thresholds for a name, so that they are all the lines that any choice could make sure."""
    loosest = replace(load_calibration("ppocr"), **{key: values[-1] for key, values in NAME_GRID.items()})
    lines = [
        replace(line, evidence=line.evidence and replace(line.evidence, calibration=loosest)) for line in reading.lines
    ]
    try:
        return build_deck(replace(reading, lines=tuple(lines)), names).entries
    except NoListFound:
        return ()


def fit(what: str, own: Sequence[Sample], grid: dict[str, Any], doubts: Doubts) -> dict[str, float]:
    current = load_calibration("ppocr")
    choices = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    sure = np.array([[not doubts(limits, item.fit) for item in own] for limits in _with_each(current, choices)])
    worth = np.array(
        [{"right": 1, "wrong": -COST_OF_A_WRONG_LINE, "absent": -COST_OF_AN_ABSENT_CARD}[s.kind] for s in own]
    )
    writers = sorted({item.writer for item in own})
    folds = np.array([writers.index(item.writer) % FOLDS for item in own])
    best = [int((sure @ (worth * (folds != fold))).argmax()) for fold in range(FOLDS)]
    strictest = {key: min((choices[at][key] for at in best), key=grid[key].index) for key in grid}
    print(f"\n{what}: {len(own):,} samples of {len(writers)} writers")
    _show("held out", own, [sure[best[fold], at] for at, fold in enumerate(folds)])
    _show(f"offered {strictest}", own, sure[choices.index(strictest)])
    _show(f"in use { {key: getattr(current, key) for key in grid} }", own, [not doubts(current, s.fit) for s in own])
    return strictest


def _with_each(limits: Calibration, choices: list[dict[str, float]]) -> Iterator[Calibration]:
    return (replace(limits, **choice) for choice in choices)


def _show(title: str, own: Sequence[Sample], sure: Any) -> None:
    total, passed = Counter(s.kind for s in own), Counter(s.kind for s, ok in zip(own, sure, strict=True) if ok)
    print(f"  {title}\n    sure: " + ", ".join(f"{passed[kind]:,} of {total[kind]:,} {kind}" for kind in sorted(total)))


def write(values: dict[str, float], data: str) -> None:
    path = THRESHOLDS / "ppocr.toml"
    text = path.read_text(encoding="utf-8")
    for key, value in values.items():
        text = re.sub(rf"(?m)^{key} = .*", f'{key} = {{ value = {float(value)}, data = "{data}" }}', text)
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 8, 14, 20, 33])
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    names: list[Sample] = []
    counts: list[Sample] = []
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as threads:
        cases = load_cases(arguments.shared / "corpus/real-pages", Path(scratch))
        cases += [case for seed in arguments.seeds for case in simulated(arguments.shared, arguments.work, seed)]
        for own_names, own_counts in map(samples, cases, threads.map(read, cases)):
            names += own_names
            counts += own_counts
    values = fit("Names", names, NAME_GRID, Calibration.name_doubts)
    values |= fit("Counts", counts, COUNT_GRID, Calibration.count_doubts)
    if arguments.write:
        seeds = ", ".join(map(str, arguments.seeds))
        write(values, f"Fitted on the {len(cases)} pages of real-pages and make_messy_photos.py, seeds {seeds}")


if __name__ == "__main__":
    main()
