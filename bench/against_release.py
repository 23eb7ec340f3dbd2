"""Time whole `deckcheck` commands on photos, here and at an earlier commit, turn by turn in one run.

    python -m bench.against_release MESSY TABLES

MESSY is a folder from make_messy_photos.py, and TABLES one from make_table_photos.py. Both versions use this Python
and the same catalogue. On a computer that others share, the ratios move by about 0.05 from run to run. For Linux and
macOS.
"""

import argparse
import io
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "a01c535"
TARGET = 0.55
_CHECK = ("check", "--format", "pokemon-standard")


def checkout_of(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit], cwd=HERE, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def seconds(checkout: Path, command: tuple[str, ...], photos: list[Path]) -> float:
    """From the start of the process to its end. A photo that it cannot read ends the benchmark."""
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "checker", *command, "--json", *photos], cwd=checkout, capture_output=True, text=True
    )
    took = time.perf_counter() - started
    if sum(json.loads(line).get("verdict") != "error" for line in done.stdout.splitlines()) != len(photos):
        sys.exit(f"{checkout} did not read every photo.\n{done.stderr}")
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("messy", type=Path)
    parser.add_argument("tables", type=Path)
    parser.add_argument("--commit", default=FIRST_RELEASE)
    parser.add_argument("--rounds", type=int, default=3, help="the median of so many is taken")
    arguments = parser.parse_args()
    batches = [
        (arguments.messy, "tidy-sheet", 6, _CHECK),
        (arguments.messy, "tidy-page", 6, _CHECK),
        (arguments.tables, "pokemon-60", 3, ("cards", "--game", "pokemon")),
    ]
    print(f"| Photos | Here | At {arguments.commit} | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        checkouts = HERE, checkout_of(arguments.commit, Path(scratch))
        for checkout in checkouts:  # so that neither pays for compiling
            seconds(checkout, _CHECK, [HERE / "samples" / "pokemon-legal.jpg"])
        for folder, group, number, command in batches:
            photos = sorted(folder.resolve().glob(f"{group}-[0-9]*"))[:number]
            if len(photos) < number:
                sys.exit(f"{folder} has fewer than {number} photos of the group {group}.")
            rounds = [[seconds(checkout, command, photos) for checkout in checkouts] for _ in range(arguments.rounds)]
            here, there = map(median, zip(*rounds, strict=True))
            print(f"| {number} of {group} | {here:.1f} s | {there:.1f} s | {here / there:.2f} | {TARGET} or less |")


if __name__ == "__main__":
    main()
