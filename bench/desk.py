"""The desk under load: a judge among visitors, the size of an event of photos, and its backup. For Linux.

python -m bench.desk [--visitors 60] [--photos 500] [--read 10] [--rounds 5]

The photos are simulated: one list in a handwriting font, in four scenes. While a judge's photo is read, two visitors
keep their photos waiting, with a thread for each. Real handwriting makes larger stored readings than a font does:
150 kB for a real page of 35 lines, against 65 kB for the Pokémon samples. So a real event's file is somewhat larger.
"""

import argparse
import re
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import count, cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from bench.tables import print_ratios
from checker import Document
from checker.event import BackgroundReader, Event
from checker.resources import bundled
from scripts import simulate

FORMAT = "pokemon-standard"
MEGABYTE = 10**6
PHOTO_BYTES, LONG_SIDE, SCENES = 3 * MEGABYTE, 4000, 4
_FILL = """
    INSERT INTO readings SELECT :to, key, reading FROM readings WHERE list = :own;
    INSERT INTO results SELECT :to, result FROM results WHERE list = :own;
    INSERT INTO revisions SELECT :to, revision, kind, at, judge, summary, reason, deck, as_read, accepted
        FROM revisions WHERE list = :own
"""


def phone_photos() -> Iterator[Document]:
    """Photos of a handwritten list, of 12 megapixels and at least 3 MB. Each has grain of its own."""
    lines = (bundled("samples") / "pokemon-legal.txt").read_text(encoding="utf-8").splitlines()
    page = simulate.draw_list(lines, simulate.SLANTED_HAND, ruled=True, colours=(simulate.PEN, "#fafafa"))
    scenes = [np.asarray(simulate.photograph(page, seed, long_side=LONG_SIDE)) for seed in range(SCENES)]
    chance, quality = np.random.default_rng(0), 85
    for at, scene in enumerate(cycle(scenes)):
        grain = chance.integers(-5, 6, (*scene.shape[:2], 1), np.int16)
        image = Image.fromarray((scene + grain).clip(0, 255).astype(np.uint8))
        while len(data := simulate.encoded(image, quality=quality)) < PHOTO_BYTES and quality < 100:
            quality += 1
        yield Document(f"photo-{at}.jpg", data)


def judge_among_visitors(event: Event, photos: Iterator[Document], visitors: int, rounds: int) -> tuple[float, float]:
    """The median seconds from a stored photo to its verdict: with visitors' photos waiting, and with none."""
    reader, gone = BackgroundReader(event), threading.Event()

    def seconds_for_one() -> float:
        number = event.uploads.store_as_one([next(photos)], "Bench").list
        assert number
        started = time.perf_counter()
        reader.wake()
        while (status := event.lists.get(number).status) == "reading":
            time.sleep(0.05)
        if status == "error":
            raise SystemExit(f"A judge's photo could not be read: {event.lists.result(number)}")
        return time.perf_counter() - started

    def visit(photo: Document, name: str) -> None:
        visitor = event.checker.for_visitor(lambda: not gone.is_set(), name)
        while True:  # it is sent again, so that as many wait throughout
            visitor.read(photo)

    seconds_for_one()  # loads the models
    idle = median(seconds_for_one() for _ in range(rounds))
    theirs = list(islice(photos, visitors))
    with ThreadPoolExecutor(visitors) as threads:
        try:
            visits = [threads.submit(visit, photo, f"visitor {at % 2}") for at, photo in enumerate(theirs)]
            time.sleep(idle)  # until the visitors' worker is at work
            busy = median(seconds_for_one() for _ in range(rounds))
            if ended := [own.exception() for own in visits if own.done()]:
                raise SystemExit(f"A visitor's photo did not wait: {ended[0]}")
        finally:
            gone.set()
            reader.stop()
    return busy, idle


def fill(event: Event, photos: Iterator[Document], stored: int, read: int) -> float:
    """Store photos, and read a few. The others get copies of what reading stored. Gives the megabytes handed in."""
    given = 0
    for photo in islice(photos, stored):
        event.uploads.store_as_one([photo], "Bench")
        given += len(photo.data)
    sample, others = (numbers := event.uploads.waiting())[:read], numbers[read:]
    event.uploads.read_waiting(sample)
    with closing(sqlite3.connect(event.path)) as db, db:
        for statement in _FILL.split(";"):
            db.executemany(statement, [{"to": to, "own": own} for to, own in zip(others, cycle(sample), strict=False)])
    return given / MEGABYTE


def memory_of_a_backup(path: Path) -> float:
    """The megabytes by which a backup raises this process above what it held before."""

    def megabytes(field: str) -> float:
        found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
        assert found
        return int(found[1]) * 1024 / MEGABYTE

    event = Event(path)
    before = megabytes("VmRSS")
    event.backup(path.with_name("backup"))
    return megabytes("VmHWM") - before


def backup_among_writes(event: Event) -> tuple[float, float, float]:
    """A backup's memory, and the seconds of the slowest hand-in: during it, and in as many hand-ins after it."""
    photo, serial = event.lists.originals(1)[0], count()

    def hand_in() -> float:
        time.sleep(0.05)
        started = time.perf_counter()
        event.uploads.store_as_one([Document(photo.name, photo.data + str(next(serial)).encode())], "Bench")
        return time.perf_counter() - started

    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        backup, during = fresh.submit(memory_of_a_backup, event.path), [hand_in()]
        while not backup.done():
            during.append(hand_in())
    return backup.result(), max(during), max(hand_in() for _ in during)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--visitors", type=int, default=60, help="visitors' photos that wait")
    parser.add_argument("--photos", type=int, default=500, help="photos in the event")
    parser.add_argument("--read", type=int, default=10, help="how many of those go through OCR")
    parser.add_argument("--rounds", type=int, default=5, help="judges' photos to time, idle and again busy")
    arguments, photos = parser.parse_args(), phone_photos()
    with tempfile.TemporaryDirectory(dir=".", prefix="bench-") as folder:  # /tmp may be held in memory
        desk, event = (Event.create(Path(folder, name), FORMAT) for name in ("desk", "event"))
        busy, idle = judge_among_visitors(desk, photos, arguments.visitors, arguments.rounds)
        given = fill(event, photos, arguments.photos, arguments.read)
        size = event.path.stat().st_size / MEGABYTE
        memory, slowest, slowest_idle = backup_among_writes(event)
    of_photos = f"An event of {arguments.photos} photos ({given:,.0f} MB as taken)"
    rows = [
        (f"A judge's photo: {arguments.visitors} visitors' photos waiting against none", busy, idle, "s", "3 or less"),
        (f"{of_photos} against 0.8 MB a photo", size, 0.8 * arguments.photos, "MB", "1 or less"),
        ("The memory that its backup adds against 100 MB", memory, 100, "MB", "1 or less"),
        ("The slowest hand-in: during the backup against after it", 1000 * slowest, 1000 * slowest_idle, "ms", "none"),
    ]
    print_ratios(rows)


if __name__ == "__main__":
    main()
