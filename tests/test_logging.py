"""`--verbose`, and what is said when the OCR worker cannot run."""

import logging
import subprocess
import sys

import pytest

from checker import Checker, Document, EngineError
from checker.event import Event
from checker.vision import worker
from tests.helpers import DAY, SAMPLES, deck_of

PRIVATE = ["Zelda", "7654321", "2011", "Dreepy", "Iono", "Zzqqx"]
LIST = f"Name: Zelda Example\nPlayer ID: 7654321\nBorn: 2011\n{deck_of(60)}\n1 Zzqqx"
MISSING = "libexample.so.1: cannot open shared object file"


@pytest.mark.parametrize("place", [0, 1, None])
def test_verbose_logs_to_standard_error_wherever_it_stands(place):
    arguments = ["check", "-f", "veefriends", "--json", SAMPLES / "veefriends-legal.txt"]
    if place is not None:
        arguments.insert(place, "--verbose")
    done = subprocess.run([sys.executable, "-m", "checker", *arguments], capture_output=True, text=True, check=True)
    assert len(done.stdout.splitlines()) == 1
    assert "Read 20 entries" in done.stderr if place is not None else done.stderr == ""


def test_the_log_holds_no_data_of_a_player(caplog, tmp_path, monkeypatch):
    caplog.set_level(logging.DEBUG)
    (path := tmp_path / "Zelda Example.txt").write_text(LIST)
    event = Event.create(tmp_path / "event.sqlite", "pokemon-standard", DAY)
    event.add([path, tmp_path / "Zelda's other.txt"], "Desk")
    monkeypatch.setattr(Checker, "read", lambda self, file: {}[file.text()])
    assert next(event.checker.check_each([path])).verdict == "error"
    logged = "\n".join(record.getMessage() for record in caplog.records).replace(str(tmp_path), "")
    assert "unknown-card" in logged and "KeyError" in logged
    assert [word for word in PRIVATE if word in logged] == []


@pytest.fixture
def photo_for_a_new_worker():
    worker.stop_workers()
    yield Document.from_path(SAMPLES / "veefriends-legal.jpg")
    worker.stop_workers()


@pytest.mark.slow
@pytest.mark.parametrize(
    "broken",
    [f"raise ImportError({MISSING!r})", f"import os; os.write(2, b{MISSING!r}); os._exit(127)"],
    ids=["raises", "dies"],
)
def test_a_missing_system_library_is_named(broken, photo_for_a_new_worker, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    (tmp_path / "cv2.py").write_text(broken)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(EngineError, match=MISSING) as refusal:
        Checker("veefriends").check(photo_for_a_new_worker)
    assert "another photo" not in str(refusal.value)
    worker.stop_workers()
    assert MISSING in caplog.text
