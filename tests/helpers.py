import importlib.util
import io
import json
import subprocess
import sys
import threading
import zipfile
import zlib
from contextlib import contextmanager
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock
from urllib.parse import unquote

import pytest

import card_db
import checker
import checker.cli
from scripts import simulate

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
SAMPLES = ROOT / "samples"
DATA = ROOT / "tests" / "data"
# The built-in Pokémon table holds every set that was out by this day.
DAY = "2025-04-26"
ODD_NAME = "Zed's *Odd* <Card> & [Co]"
# For processes that run side by side. With no core free, more threads only spin. And glibc would hand each large
# array back to the system, to have it cleared again for the next.
SHARING_CORES = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=1000000000",
}


def shared_checker(format, date=DAY, **options):
    """One for all tests with the same catalogues, since a new checker spends most of a check on its indexes."""
    return _checker_with(tuple(map(card_db.load, card_db.store.GAMES)), format, date, **options)


@lru_cache(maxsize=32)
def _checker_with(_catalogues, format, date, **options):
    return checker.Checker(format, date, **options)


def sample_text(name):
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8")


def deck_of(size):
    """Legal at 60."""
    return f"4 Dreepy TWM 128\n4 Iono\n4 Arven\n{size - 12} Psychic Energy"


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def handwritten_with_doubts():
    """A legal list, from any date on. Two of its names are cut short."""
    lines = ["4 N's Zorua JTG 97", "4 Dreepy TWM 128", "3 Crispin", "4 Night Stret", "2 Carmine", "16 Grass Energy"]
    lines += ["9 Fire Energy", "9 Metal Energy", "9 Psychic Ene"]
    page = simulate.draw_list(lines, simulate.SLANTED_HAND, ruled=True, colours=(simulate.PEN, "#fafafa"))
    return simulate.encoded(simulate.photograph(page, seed=3))


def pokemon(*lines, format="pokemon-standard", date=DAY, size=60, basic="4 Dreepy TWM 128", **options):
    """These lines, with a Basic Pokémon and enough basic Energy to make a full deck."""
    lines = [*filter(None, [basic]), *lines]
    filler = size - sum(int(line.split()[0]) for line in lines if line.split()[0].isdigit())
    return checker.check_text("\n".join([*lines, f"{filler} Psychic Energy"]), format, date=date, **options)


def faults(report):
    return {(finding.rule, finding.level) for finding in report.findings if finding.level != "note"}


def finding(report, rule):
    return next(item for item in report.findings if item.rule == rule)


def cards(report):
    return [(entry.count, entry.card.label) for entry in report.entries]


def deckcheck(*arguments, stdin=b""):
    """Run the command line in this process. The result has `returncode`, `stdout` and `stderr`."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
    streams = mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(stdin), "utf-8"), stdout=out, stderr=err)
    with streams, pytest.raises(SystemExit) as end:
        checker.cli.run(list(map(str, arguments)))
    printed = [stream.buffer.getvalue().decode() for stream in (out, err)]
    return subprocess.CompletedProcess(arguments, end.value.code or 0, *printed)


def deckcheck_process(*arguments, stdin=b"", **options):
    """As `deckcheck`, where the process is the point: its streams, its limits or its environment."""
    command = [sys.executable, "-m", "checker", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=300, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


@contextmanager
def replay_server(shared, order=""):
    """The address of a server of the recorded TCGdex replies. With an `order`, it has three later sets too."""
    spec = importlib.util.spec_from_file_location("tcgdex_replay", shared / "tools" / "tcgdex_replay.py")
    replay = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(replay)
    with replay.make_server(0, order) as recorded:
        threading.Thread(target=recorded.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{recorded.server_port}/v2"
        finally:
            recorded.shutdown()


def made_up_card(number, name, category="Trainer", **fields):
    card = {"id": f"zz1-{number:03}", "localId": f"{number:03}", "name": name, "category": category}
    return card | {"regulationMark": "J"} | fields


NEW_LIST = "4 Dreepy TWM 128\n2 Testmon ex ZZA 1\n1 Test Whistle ZZA 2\n53 Psychic Energy"  # legal with ZZA


class FakeTcgdex(ThreadingHTTPServer):
    """One made-up set, ZZA. `troubles` maps a path to the replies that it gives before the right one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v2"
        self.requests, self.troubles = [], {}
        self.released = "2025-04-04"
        self.cards = [
            made_up_card(1, "Testmon ex", "Pokemon", hp=200, types=["Fire"], attacks=[{"name": "Try", "damage": 10}]),
            made_up_card(2, "Test Whistle", rarity="ACE SPEC Rare"),
            made_up_card(3, "Test Fire Energy", "Energy", energyType="Normal", effect="It is made up."),
        ]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def reply(self, path):
        details = {
            "id": "zz1",
            "name": "Test Set",
            "releaseDate": self.released,
            "abbreviation": {"official": "ZZA"},
            "cardCount": {"official": len(self.cards)},
            "cards": [{"id": card["id"], "name": card["name"]} for card in self.cards],
        }
        replies = {
            "en/sets": [{"id": "zz1", "name": "Test Set"}, {"id": "A1", "name": "Pocket Set"}],
            "en/series/tcgp": {"sets": [{"id": "A1"}]},
            "en/sets/zz1": details,
            "graphql": {"data": {"cards": self.cards}},
            "fr/cards": [{"id": "zz1-002", "name": "Sifflet d'Essai"}, {"id": "A1-001", "name": "Poche"}],
        }
        replies |= {f"{language}/cards": [] for language in ("de", "it", "es", "pt")}
        return (replies | {f"en/cards/{card['id']}": card for card in self.cards}).get(path)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def do_GET(self):
        path = unquote(self.path).removeprefix("/v2/")
        reply = self.server.reply(path)
        status, body = (404, b"{}") if reply is None else (200, json.dumps(reply).encode())
        length, etag = len(body), f'"{zlib.crc32(body)}"'
        trouble = self.server.troubles[path].pop(0) if self.server.troubles.get(path) else None
        if trouble == "hang":
            threading.Event().wait(0.5)
            return
        if trouble == "cut":
            body = body[: length // 2]
        elif isinstance(trouble, int):
            status = trouble
        elif trouble is not None:
            body, length = trouble, len(trouble)
        elif self.headers["If-None-Match"] == etag:
            status, body, length = 304, b"", 0
        self.server.requests.append((path, status))
        self.send_response(status)
        self.send_header("ETag", etag)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
