"""Each limit and each kind of bad file, in one batch, under a cap on memory and time."""

import io
import json
import os
import random
import struct
import sys
import zipfile
import zlib

import pytest
from PIL import Image, ImageFilter
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from checker import Checker, Document
from checker.vision import worker
from scripts.simulate import encoded
from tests.drawn_cards import pokemon_table
from tests.helpers import DAY, SAMPLES, SHARING_CORES, deck_of, deckcheck_process, zipped

MEMORY_CAP, CPU_SECONDS_CAP = 2 * 2**30, 120
PHOTO = (SAMPLES / "pokemon-legal.jpg").read_bytes()


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    real = encoded(Image.new("L", (8, 8)), "PNG")
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def pdf(pages=1, password=None):
    canvas = Canvas(buffer := io.BytesIO(), encrypt=password and StandardEncryption(password))
    for _ in range(pages):
        canvas.drawString(50, 700, "4 Iono")
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def zip_with(offset, value, members):
    """Every entry of the zip's directory gets this value at this offset."""
    head, *entries = zipped(members).split(b"PK\x01\x02")
    return b"PK\x01\x02".join(
        [head, *(entry[: offset - 4] + value + entry[offset - 4 + len(value) :] for entry in entries)]
    )


def bomb(name, megabytes):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive, archive.open(name, "w") as file:
        for _ in range(megabytes):
            file.write(b"4 Iono\n " * 2**17)
    return buffer.getvalue()


def landscape():
    clouds = Image.frombytes("RGB", (40, 30), random.Random(1).randbytes(3600))
    return encoded(clouds.resize((1600, 1200), Image.Resampling.BICUBIC).filter(ImageFilter.DETAIL))


ENTITIES = '<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><deck><section name="x">&b;</section></deck>'
# A number is the size of a file that is only its first bytes and then a hole.
CASES = {
    "huge.jpg": (lambda: (PHOTO[:100], 3 * 2**30), "100 MB"),
    "huge.txt": (lambda: (b"4 Iono\n" * 1000, 3 * 2**30), "1 MB"),
    "huge.pdf": (lambda: (b"%PDF-1.4\n", 3 * 2**30), "2 GB"),
    "pixels.png": (lambda: png_claiming(20_000, 13_000), "250 megapixels"),
    "more-pixels.png": (lambda: png_claiming(900_000, 900_000), "250 megapixels"),
    "lines.txt": (lambda: b"1 Iono\n" * 2001, "2,000 lines"),
    "long-line.txt": (lambda: b"4 " + b"Iono " * 50_000, "2,000 characters"),
    "pages.pdf": (lambda: pdf(5001), "5,000 pages"),
    "files.zip": (lambda: zipped({f"{at}.txt": "" for at in range(20_001)}), "20,000 files"),
    "claims.zip": (lambda: zip_with(24, b"\xf0\xff\xff\xff", {f"{at}.txt": "x" for at in range(6)}), "20 GB"),
    "bomb.zip": (lambda: bomb("list.txt", 150), "1 MB"),
    "bomb.xlsx": (lambda: bomb("xl/workbook.xml", 60), "50 MB"),
    "nested.zip": (lambda: zipped({"a.txt": deck_of(60), "b.zip": zipped({"c.txt": "x"})}), "nested archive"),
    "disguised.zip": (lambda: zipped({"b.txt": zipped({"c.txt": "x"})}), "nested archive"),
    "escape.zip": (lambda: zipped({"../../list.txt": deck_of(60)}), "leads out of the zip"),
    "locked.zip": (lambda: zip_with(8, b"\x01\x00", {"a.txt": deck_of(60)}), "password"),
    "cut.zip": (lambda: zipped({"a.txt": deck_of(60)})[:60], "cut off"),
    "empty.zip": (lambda: zipped({}), "no files"),
    "lists.7z": (lambda: b"7z\xbc\xaf\x27\x1c" + bytes(50), "Unpack"),
    "locked.pdf": (lambda: pdf(password="secret"), "password"),
    "cut.pdf": (lambda: pdf()[:300], "cut off"),
    "locked.xlsx": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "password"),
    "letter.docx": (lambda: zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Save it as"),
    "cut.jpg": (lambda: PHOTO[:5000], "cut off"),
    "cut.tif": (lambda: encoded(Image.new("L", (99, 99)), "TIFF")[:40], "cut off"),
    "empty.jpg": (lambda: b"", "no deck list found"),
    "program.png": (lambda: b"\x7fELF" + bytes(range(256)) * 9, "Give it a photo"),
    "landscape.jpg": (landscape, "no deck list found"),
    "a-card.jpg": (lambda: pokemon_table(["Drakloak TWM 129"]), "no deck list found"),
    "deep.json": (lambda: b'{"cards":' + b"[" * 200_000, "JSON"),
    "entities.o8d": (ENTITIES.encode, "entities"),
}


@pytest.fixture(scope="module")
def bad_batch(tmp_path_factory):
    resource = pytest.importorskip("resource", reason="needs limits on a process, which Windows lacks")
    folder = tmp_path_factory.mktemp("bad")
    for name, (make, _) in CASES.items():
        content, size = made if isinstance(made := make(), tuple) else (made, len(made))
        with (folder / name).open("wb") as file:
            file.write(content)
            file.truncate(size)
    (folder / "zz-a-photo.txt").write_bytes(PHOTO)
    (folder / "zz-text.jpg").write_text(deck_of(60))

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))

    # The caps must hold with a user's threads and allocator.
    as_a_user = {name: value for name, value in os.environ.items() if name not in SHARING_CORES}
    command = ("check", "--format", "pokemon-standard", "--date", DAY, "--json", folder)
    done = deckcheck_process(*command, preexec_fn=cap, env=as_a_user)
    assert done.returncode == 2
    return {line["source"].removeprefix(f"{folder}/"): line for line in map(json.loads, done.stdout.splitlines())}


@pytest.mark.parametrize("name", CASES)
def test_a_refusal_says_what_is_wrong(bad_batch, name):
    assert bad_batch[name]["verdict"] == "error" and CASES[name][1] in bad_batch[name]["message"]


def test_the_batch_goes_on_and_mislabelled_files_are_read(bad_batch):
    assert [bad_batch[name]["verdict"] for name in ("zz-a-photo.txt", "zz-text.jpg")] == ["legal", "legal"]


@pytest.mark.parametrize("count", ["1000000000", "9" * 400])
def test_an_impossible_count_is_asked_about(count):
    report = Checker("pokemon-standard", DAY).check_text(f"{deck_of(60)}\n{count} Crispin")
    assert report.verdict == "review" and report.total in (60, 61)


@pytest.mark.slow
@pytest.mark.parametrize("behaviour", ["import time; time.sleep(60)", "import os; os._exit(9)"])
def test_a_batch_goes_on_when_the_engine_hangs_or_dies(behaviour, monkeypatch):
    worker.stop_workers()
    monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", behaviour])
    sources = [Document("photo", PHOTO), Document.from_text(deck_of(60))] * 2
    results = list(Checker("pokemon-standard", DAY, ocr_seconds=0.5).check_each(sources))
    assert [result.verdict for result in results] == ["error", "legal"] * 2
    assert all("type the list" in result.message for result in results[::2])


WATCH = """
import os, sys
def note(event, arguments):
    if event.startswith("socket.") and event != "socket.gethostname":
        with open(os.environ["SOCKET_LOG"], "a") as log:
            print(event, file=log)
        raise OSError("no network in this test")
with open(os.environ["SOCKET_LOG"], "a") as log:
    print("watching", file=log)
sys.addaudithook(note)
"""


@pytest.mark.slow
def test_checking_opens_no_network_connection(tmp_path, monkeypatch, server):
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("SOCKET_LOG", str(log := tmp_path / "log"))
    inputs = [SAMPLES / "pokemon-legal.jpg", SAMPLES / "pokemon-legal.txt"]
    assert deckcheck_process("check", "--format", "pokemon-standard", "--date", DAY, *inputs).returncode == 0
    assert log.read_text().split() == ["watching"] * 2  # the command, and its OCR worker
    deckcheck_process("db", "update", "--source", server.url)
    assert "socket." in log.read_text()
