"""Sureness, the thresholds that decide it, and the reasons that `--debug` gives."""

import tomllib

import pytest
from PIL import Image

from checker.model import Identity, Sureness
from checker.model.calibration import CountFit, NameFit
from checker.vision.engines import ENGINES
from checker.vision.engines.base import THRESHOLDS, load_calibration
from tests.helpers import DAY, SAMPLES, deckcheck, handwritten_with_doubts, zipped


@pytest.mark.parametrize(
    ("sureness", "flags"),
    [
        (Sureness.UNKNOWN, ""),
        (Sureness.RECOGNISED, "recognised"),
        (Sureness.NAME_LIKELY, "recognised name_sure"),
        (Sureness.LIKELY, "recognised name_sure sure"),
    ],
)
def test_the_released_flags_stay_readable(sureness, flags):
    card = Identity(sureness=sureness)
    assert [flag for flag in ("recognised", "name_sure", "sure") if getattr(card, flag)] == flags.split()
    assert Identity(sureness=sureness.confirmed).firm and not Identity(sureness=Sureness.FIRM.unconfirmed).firm


@pytest.mark.parametrize("engine", ENGINES)
def test_each_threshold_names_the_data_that_set_it(engine):
    thresholds = tomllib.loads((THRESHOLDS / f"{engine}.toml").read_text(encoding="utf-8"))
    assert thresholds and [name for name, threshold in thresholds.items() if not threshold["data"]] == []


@pytest.mark.parametrize(
    ("fit", "reason"),
    [(NameFit(2, 0, 30), "too short"), (NameFit(9, 25, 30), "misfit"), (NameFit(9, 0, 1), "leads by")],
)
def test_a_name_must_fit_the_ink_and_beat_the_next(fit, reason):
    limits = load_calibration("ppocr")
    (doubt,) = limits.name_doubts(fit)
    assert reason in doubt and limits.name_doubts(NameFit(9, 0, 30)) == []


@pytest.mark.parametrize(
    ("fit", "reason"),
    [
        (CountFit(30, 30, 30), "misfit"),
        (CountFit(0, -30, 30), "the count leads"),
        (CountFit(0, 30, 0), "shape leads"),
        (CountFit(0, 30, 30, altered=1), "written over"),
    ],
)
def test_a_count_must_fit_the_ink_beat_the_next_and_be_written_once(fit, reason):
    limits = load_calibration("ppocr")
    (doubt,) = limits.count_doubts(fit)
    assert reason in doubt and limits.count_doubts(CountFit(0, 30, 30)) == []


@pytest.mark.slow
def test_debug_writes_each_stage_and_each_reason(tmp_path):
    (tmp_path / "lists.zip").write_bytes(zipped({"scans/a b.jpg": handwritten_with_doubts(), "empty.txt": "hello"}))
    inputs = (tmp_path / "lists.zip", SAMPLES / "pokemon-legal.txt")
    deckcheck("check", "-f", "pokemon-standard", "--date", DAY, "--debug", tmp_path / "out", *inputs)
    photo, empty, text = (next((tmp_path / "out").glob(f"*{name}*")) for name in ("b.jpg", "empty", "legal"))
    pictures = sorted(photo.glob("*.jpg"))
    assert [path.stem.rpartition("-")[2] for path in pictures] == ["paper", "upright", "ink", "rows", "outlined"]
    assert all(min(Image.open(path).size) > 200 for path in pictures)
    lines = (photo / "lines.txt").read_text(encoding="utf-8").splitlines()
    unsure = [at for at, line in enumerate(lines) if ", unsure: " in line]
    assert unsure and all(lines[at + 1].startswith("    ") for at in unsure)
    assert (empty / "lines.txt").read_text(encoding="utf-8").startswith("error: ")
    assert [path.name for path in text.iterdir()] == ["lines.txt"]


def test_debug_into_a_file_is_a_clear_error():
    done = deckcheck("check", "-f", "veefriends", "--debug", __file__, SAMPLES / "veefriends-legal.txt")
    assert done.returncode == 2 and "Could not write to" in done.stderr
