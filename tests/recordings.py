"""What the OCR worker answered for the tests' pictures, so that matching can be tested without OCR.

Record them again, after a change to a picture or to checker/vision: python run.py test --record-ocr [-k NAME]
Delete tests/data/recordings first to drop those that no test uses. Never record a picture that draws on ../shared.

A recording is an .npz file: JSON that gives each record by class and field, and the numbers of all its arrays.
"""

import dataclasses
import json
import pickle
import re
from functools import cache

import numpy as np
import pytest
from PIL import Image

from checker.model import Back, Line, Player, PrintedLine, Reading
from checker.model.calibration import Calibration
from checker.model.evidence import Crossing, Evidence, Mark
from checker.model.lattice import Lattice
from checker.model.reading import CardFields
from checker.vision.engines import DEFAULT_ENGINE
from checker.vision.engines.base import load_calibration
from checker.vision.worker import Job
from scripts.simulate import encoded
from tests.helpers import DATA, SAMPLES

FOLDER = DATA / "recordings"
RECORDS = {
    record.__name__: record
    for record in (Reading, Line, CardFields, Player, Evidence, Mark, Crossing, Lattice, PrintedLine, Back)
}
NEGLIGIBLE = 5e-6  # far enough under the scorer's floor to change no score, and zeros compress well
LOOK_STEP = 1 / 64  # a mark's `look` would be most of a file; this moves a likeness by about 0.006
SAME_PLACE = 2  # pixels
RECORD_AGAIN = "Record it with `python run.py test --record-ocr -k NAME`, where NAME is a test that takes `photo`."
calibration = cache(lambda: load_calibration(DEFAULT_ENGINE))


class Photos:
    """Hands a test its pictures, which the real OCR worker reads."""

    def __init__(self, test_name):
        self.test_name = test_name
        self.names = {}  # of each picture, by its bytes

    def __call__(self, draw):
        """The file of what `draw()` gives. It is recorded under the function's name, or for a lambda the test's."""
        return self._file(self.test_name if draw.__name__ == "<lambda>" else draw.__name__, draw)

    def sample(self, file_name):
        """The file of a photo in samples/."""
        return self._file(f"sample {file_name}", (SAMPLES / file_name).read_bytes)

    def _file(self, name, draw):
        name = "-".join(re.findall("[a-z0-9]+", name.lower()))
        assert name not in self.names.values(), f"Two pictures are named {name}. Draw each in a function of its own."
        content = self._content(name, draw)
        self.names[content] = name
        return content

    def _content(self, name, draw):
        picture = draw()
        return picture if isinstance(picture, bytes) else encoded(picture)


def asking_once(real_run):
    """In place of `worker.run`, so that a test which gives one picture to several commands has it read once."""
    answers = {}

    def run(job, picture, arguments, seconds):
        if (question := (job, picture, pickle.dumps(arguments))) not in answers:
            answers[question] = pickle.dumps(real_run(job, picture, arguments, seconds))
        return pickle.loads(answers[question])  # a copy, as the worker's would be

    return run


def only_replayed_in_ci():
    """The ids of the tests that `--less-ocr` leaves out."""
    lines = (DATA / "less-ocr.txt").read_text(encoding="utf-8").splitlines()
    return {f"tests/{line}" for line in lines if line and not line.startswith("#")}


class Recorder(Photos):
    """Its `run` goes around `worker.run`, and saves each answer."""

    def __init__(self, test_name, real_run):
        super().__init__(test_name)
        self.real_run, self.calls = real_run, {}

    def run(self, job, picture, arguments, seconds):
        answer = self.real_run(job, picture, arguments, seconds)
        calls = self.calls.setdefault(name := self.names[picture.data], {})
        calls[job, str(_boxes(job, arguments))] = (job.name, _boxes(job, arguments), answer)
        save(FOLDER / f"{name}.npz", list(calls.values()))
        return answer


class Replayer(Photos):
    """Draws nothing: each file is a blank that carries its name. Its `run` stands in for `worker.run`."""

    def _content(self, name, draw):
        return blank_picture() + name.encode()

    def run(self, job, picture, arguments, seconds):
        if picture.data not in self.names:
            pytest.fail("This picture did not come from the `photo` fixture, so it has no recording.")
        path, boxes = FOLDER / f"{self.names[picture.data]}.npz", _boxes(job, arguments)
        for job_name, recorded, answer in load(path) if path.exists() else ():
            if (job_name, len(recorded)) == (job.name, len(boxes)) and np.allclose(recorded, boxes, atol=SAME_PLACE):
                return answer if isinstance(answer, Reading) else list(answer)
        pytest.fail(f"{path.name} is missing, or has no answer to this {job.name}. {RECORD_AGAIN}")


@cache
def blank_picture():
    """Large enough for the recorded boxes to be drawn on it."""
    return encoded(Image.new("1", (3200, 3200), 1), "PNG")


def _boxes(job, arguments):
    """Matching chooses where to look again, so an answer holds only for the same places."""
    return list(arguments[0]) if job is Job.LOOK_AT else []


def save(path, content):
    arrays = []

    def plain(value):
        if isinstance(value, Calibration):
            return {"calibration": "current"}  # so that a change of thresholds is tested too
        if isinstance(value, np.ndarray):
            start = sum(map(len, arrays))
            arrays.append(np.where(abs(value) < NEGLIGIBLE, 0, value).astype(np.float16).ravel())
            return {"start": start, "shape": value.shape}
        if isinstance(value, Mark) and value.look is not None:
            value = dataclasses.replace(value, look=np.round(value.look / LOOK_STEP) * LOOK_STEP)
        if dataclasses.is_dataclass(value):
            values = {field: getattr(value, field.name) for field in dataclasses.fields(value)}
            fields = {field.name: plain(own) for field, own in values.items() if own is not field.default}
            return {"record": type(value).__name__, "fields": fields}
        if isinstance(value, tuple | list):
            return [plain(part) for part in value]
        value = value.item() if isinstance(value, np.generic) else value
        return float(f"{value:.5g}") if isinstance(value, float) else value

    text = json.dumps(plain(content), separators=(",", ":")).encode()
    path.parent.mkdir(exist_ok=True)
    np.savez_compressed(path, json=np.frombuffer(text, np.uint8), numbers=np.concatenate([np.float16([]), *arrays]))


def load(path):
    with np.load(path) as file:
        text, numbers = file["json"].tobytes(), file["numbers"].astype(np.float32)

    def built(value):
        if isinstance(value, list):
            return tuple(map(built, value))
        if not isinstance(value, dict):
            return value
        if "calibration" in value:
            return calibration()
        if "shape" in value:
            return numbers[value["start"] :][: np.prod(value["shape"])].reshape(value["shape"])
        return RECORDS[value["record"]](**{name: built(own) for name, own in value["fields"].items()})

    try:
        return built(json.loads(text))
    except (KeyError, TypeError) as error:
        pytest.fail(f"{path.name} no longer fits the records of checker.model: {error}. {RECORD_AGAIN}")
