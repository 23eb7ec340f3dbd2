"""Time `deckcheck check` on a folder of typed lists, here and in another checkout, turn by turn in one run.

python -m bench.typed_bulk OTHER_CHECKOUT CORPUS.jsonl.gz [CORPUS ...]
"""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mode

HERE = Path(__file__).resolve().parent.parent
ROUNDS = 7  # the quickest of each is taken, since other work on the machine only ever adds time


def write_lists(corpus: Path, folder: Path) -> list[str]:
    """Put each list of the corpus's commonest format in a file, and give the options that check them."""
    with (gzip.open if corpus.suffix == ".gz" else open)(corpus, "rt", encoding="utf-8") as lines:
        cases = list(map(json.loads, lines))
    format = mode(case["format"] for case in cases)
    cases = [case for case in cases if case["format"] == format]
    for number, case in enumerate(cases):
        (folder / f"{number}.txt").write_text(case["text"], encoding="utf-8")
    return ["--format", format, "--date", max(case["date"] for case in cases), "--json", str(folder)]


def seconds(checkout: Path, options: list[str]) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "checker", "check", *options], cwd=checkout, capture_output=True)
    if not done.stdout:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    arguments = parser.parse_args()
    print("| Corpus | Lists | Here | There | Ratio |\n|---|---|---|---|---|")
    for corpus in arguments.corpora:
        with tempfile.TemporaryDirectory() as folder:
            options = write_lists(corpus, Path(folder))
            rounds = [[seconds(checkout, options) for checkout in (HERE, arguments.other)] for _ in range(ROUNDS)]
            here, there = map(min, zip(*rounds, strict=True))
            lists = len(list(Path(folder).iterdir()))
        print(f"| {corpus.name} | {lists:,} | {here:.1f} s | {there:.1f} s | {here / there:.2f} |")


if __name__ == "__main__":
    main()
