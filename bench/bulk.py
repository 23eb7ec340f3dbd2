"""Long lines, long PDFs and the exports of a large event, each as a ratio of two figures from this one run.

    python -m bench.bulk [pdf] [export] [lines]

Times are CPU seconds. No OCR runs. The PDF of all lists is the one export whose memory grows much with the event,
since ReportLab holds every page until it is saved. For Linux and macOS.
"""

import argparse
import io
import random
import string
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bench.processes import command, in_new_process
from bench.speed import FORMAT, event_of
from bench.tables import Ratio, print_ratios
from checker import Checker
from checker.event import Event

LINEAR, FLAT = "4.5 or less", "1.5 or less"
LINES, WIDTH = 1999, 498
PAGES = 2000
FORMATS = (FORMAT, "veefriends", "eve-classic")


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 8)))


# What a long line is made of, piece by piece.
PIECES: dict[str, Callable[[random.Random, Sequence[str]], str]] = {
    "letters": lambda chance, _: _word(chance),
    "words": lambda chance, _: f"{_word(chance)} ",
    "names": lambda chance, names: f"{chance.choice(names)} ",
    "digits": lambda chance, _: str(chance.randrange(1000)),
    "punctuation": lambda chance, _: chance.choice(string.punctuation),
    "commas": lambda chance, _: f"{_word(chance)}, ",
    "brackets": lambda chance, _: f"({_word(chance)}) ",
    "cards": lambda chance, names: f"{chance.choice(names)}, {chance.randint(1, 4)} ",
}


def long_lines(kind: str, names: Sequence[str], lines: int) -> str:
    """Lines that all differ, so that no cache helps."""
    chance, rows = random.Random(lines), []
    for _ in range(lines):
        row = "1 "
        while len(row) < WIDTH:
            row += PIECES[kind](chance, names)
        rows.append(row[:WIDTH])
    return "\n".join(rows)


def line_rows(folder: Path, formats: Sequence[str], kinds: Sequence[str], most: int) -> Iterator[Ratio]:
    for format in formats:
        names = Checker(format).catalogue.names or [_word(random.Random(at)).title() for at in range(4000)]
        for kind in kinds:
            seconds = []
            for lines in (most, most // 4):
                (file := folder / "list.txt").write_text(long_lines(kind, names, lines), encoding="utf-8")
                seconds.append(command("check", "--json", "--format", format, file, statuses=range(4)).cpu_seconds)
            yield f"{most:,} lines of {kind} against {most // 4}, {format}", seconds[0], seconds[1], "s", LINEAR


def write_pdf(path: Path, pages: int, scanned: bool) -> None:
    """A list on each page. A scan is noise, which stands for 30 kB of JPEG."""
    from PIL import Image
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    canvas, chance = Canvas(str(path)), random.Random(0)
    for page in range(pages):
        if scanned:
            Image.frombytes("L", (200, 280), chance.randbytes(200 * 280)).save(jpeg := io.BytesIO(), "JPEG")
            canvas.drawImage(ImageReader(jpeg), 0, 0, 595, 842)
        else:
            for at, line in enumerate([f"Player: Number {page}", "4 Dreepy TWM 128", "56 Psychic Energy"]):
                canvas.drawString(72, 760 - 20 * at, line)
        canvas.showPage()
    canvas.save()


def storing_seconds(pdf: Path, event: Path) -> float:
    """The half of `event add` that comes before OCR: splitting, shrinking and storing."""
    uploads, started = Event.create(event, FORMAT).uploads, time.process_time()
    if not all(added.new for added in uploads.store([pdf])):
        raise SystemExit("A page was not stored.")
    return time.process_time() - started


def pdf_rows(folder: Path, most: int) -> Iterator[Ratio]:
    checks, adds, scans = [], [], []
    for pages in (most, most // 4):
        typed, scanned, event = (folder / f"{pages}{end}" for end in (".pdf", "-scan.pdf", ".sqlite"))
        in_new_process(write_pdf, typed, pages, False)
        in_new_process(write_pdf, scanned, pages, True)
        command("event", "new", event, "--format", FORMAT)
        checks.append(command("check", "--json", "--format", FORMAT, typed))
        adds.append(command("event", "add", event, typed))
        scans.append(in_new_process(storing_seconds, scanned, folder / f"{pages}-scan.sqlite"))
    sizes = f"{most:,} pages against {most // 4}"
    for what, (many, few) in (("`check`", checks), ("`event add`", adds)):
        yield f"{what} of a typed PDF: {sizes}", many.cpu_seconds, few.cpu_seconds, "s", LINEAR
        yield "The same, peak memory", many.megabytes, few.megabytes, "MB", FLAT
    yield f"Splitting and storing a scanned PDF: {sizes}", scans[0], scans[1], "s", LINEAR


def export_rows(folder: Path) -> Iterator[Ratio]:
    events = [folder / str(players) / "event" for players in (4000, 400)]
    for event in events:
        if not event.exists():
            in_new_process(event_of, event.parent, int(event.parent.name))
    for name in ("", "results.json", "results.csv", "results.xlsx", "lists.pdf"):
        options = ["--output", folder / name] if name else ["--json"]
        many, few = (command("event", "export", event, *options).megabytes for event in events)
        yield f"Peak memory to export 4,000 lists against 400: `{name or '--json'}`", many, few, "MB", FLAT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["pdf", "export", "lines"])
    parser.add_argument("--formats", nargs="+", default=FORMATS)
    parser.add_argument("--kinds", nargs="+", choices=PIECES, default=list(PIECES))
    parser.add_argument("--lines", type=int, default=LINES)
    parser.add_argument("--pages", type=int, default=PAGES)
    parser.add_argument("--events", type=Path, help="A folder in which to keep the events for the next run.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts = {
            "pdf": pdf_rows(Path(folder), given.pages),
            "export": export_rows(given.events or Path(folder)),
            "lines": line_rows(Path(folder), given.formats, given.kinds, given.lines),  # last: it loads catalogues here
        }
        if unknown := set(given.parts) - parts.keys():
            parser.error(f"There is no part {unknown.pop()!r}. Choose from: {', '.join(parts)}.")
        print_ratios(row for part in parts if part in given.parts for row in parts[part])


if __name__ == "__main__":
    main()
