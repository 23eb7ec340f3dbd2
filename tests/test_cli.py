import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import DAY, SAMPLES, deckcheck, deckcheck_process, sample_text

CHECK = ("check", "--format", "pokemon-standard", "--date", DAY)
LEGAL, ILLEGAL = SAMPLES / "pokemon-legal.txt", SAMPLES / "pokemon-illegal.txt"
REVIEW = sample_text("pokemon-legal").replace("Carmine TWM 145", "[bold]Zzqqx[/]").encode()


def results(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("inputs", "status", "verdicts"),
    [
        ([LEGAL], 0, ["legal"]),
        ([LEGAL, "-"], 3, ["legal", "review"]),
        (["-", ILLEGAL], 1, ["review", "illegal"]),
        (["absent.txt", ILLEGAL], 2, ["error", "illegal"]),
    ],
)
def test_a_line_of_json_for_each_input_and_the_exit_status(inputs, status, verdicts):
    done = deckcheck(*CHECK, "--json", "--jobs", 2, *inputs, stdin=REVIEW)
    assert [(r["source"], r["verdict"]) for r in results(done)] == list(zip(map(str, inputs), verdicts, strict=True))
    assert done.returncode == status


def test_the_fields_of_the_contract():
    (result,) = results(deckcheck(*CHECK, "--json", ILLEGAL))
    assert {"format": "pokemon-standard", "date": DAY, "total": 61}.items() <= result.items()
    entry = {"count": 4, "name": "Dreepy", "set": "TWM", "number": "128", "rarity": None, "sure": True}
    assert (entry | {"text": "4 Dreepy TWM 128"}).items() <= result["entries"][0].items()
    assert {"rule": "copy-limit", "level": "illegal", "section": "5.4", "entries": [9]}.items() <= result["findings"][
        1
    ].items()


def test_readable_output_is_coloured_and_keeps_text_as_text():
    done = deckcheck_process(
        *CHECK, "-", stdin=REVIEW, env=os.environ | {"FORCE_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    )
    assert "REVIEW" in done.stdout and "[bold]Zzqqx[/]" in done.stdout and "\x1b[" in done.stdout


@pytest.mark.parametrize("text", [b"", b"hello world"])
def test_no_list(text):
    done = deckcheck(*CHECK, "-", stdin=text)
    assert done.returncode == 2 and "no deck list found" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("--format", "chess"), "chess"), (("-f", "veefriends", "--date", "26/04/2025"), "YYYY-MM-DD"), ((), "--format")],
)
def test_bad_usage(arguments, message):
    done = deckcheck("check", *arguments, "--json", LEGAL)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


def test_a_folder_is_many_lists_or_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = sample_text("pokemon-legal").splitlines()
    (tmp_path / "lists" / "more").mkdir(parents=True)
    (tmp_path / "lists" / "a.txt").write_text("\n".join(lines[:12]), encoding="utf-8")
    (tmp_path / "lists" / "more" / "b.txt").write_text("\n".join(lines[12:]), encoding="utf-8")
    (tmp_path / "lists" / ".DS_Store").write_bytes(b"\0")
    each = results(deckcheck(*CHECK, "--json", "lists"))
    assert [Path(result["source"]).as_posix() for result in each] == ["lists/a.txt", "lists/more/b.txt"]
    assert deckcheck(*CHECK, "--one-list", "lists").returncode == 0


def test_writing_a_list_back_replaces_no_file(tmp_path):
    assert deckcheck(*CHECK, LEGAL, "--write", tmp_path / "clean.txt").returncode == 0
    assert deckcheck(*CHECK, ILLEGAL, "--write", tmp_path / "clean.txt").returncode == 2
    assert "Energy: 3\n5 Basic {P} Energy SVE 5" in (tmp_path / "clean.txt").read_text(encoding="utf-8")


def test_the_db_commands(server, tmp_path, home, small_table):
    assert "Journey Together" in deckcheck("db", "status").stdout
    assert "Test Set" in deckcheck("db", "update", "--source", server.url).stdout
    assert deckcheck("db", "export", tmp_path / "cards").returncode == 0
    shutil.rmtree(home)
    assert "Test Set" in deckcheck("db", "import", tmp_path / "cards").stdout
    assert results(deckcheck("db", "status", "--json"))[0]["cards"] == len(small_table) + 3
    assert deckcheck("db", "import", LEGAL, "--game", "eve").returncode == 2


def test_the_sheet_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert deckcheck("sheet", "-f", "veefriends", "--paper", "letter").returncode == 0
    assert (tmp_path / "veefriends-sheet.pdf").read_bytes().startswith(b"%PDF")


def test_typed_text_loads_no_heavy_library():
    code = f"import sys, checker.cli; checker.check({str(LEGAL)!r}, 'pokemon-standard'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "rapidfuzz" in loaded and not {"cv2", "onnxruntime", "streamlit", "httpx", "numpy"} & set(loaded)
