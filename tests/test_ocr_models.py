"""The prepared OCR models, against the originals in rapidocr."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from checker.vision.engines import engine_named, runtime
from checker.vision.engines.detector import text_cores
from checker.vision.page.rows import HARD_BELOW
from tests.drawn_cards import printed_strip
from tests.helpers import ROOT, SAMPLES

onnx = pytest.importorskip("onnx", reason="onnx is a development tool on x86-64 Linux only")

from scripts.ocr_models import __main__ as script  # noqa: E402
from scripts.ocr_models import graphs, integers, pictures  # noqa: E402


def by_the_original(source, image):
    import onnxruntime

    planes = np.repeat((image.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    return onnxruntime.InferenceSession(script.original(*source)).run(None, {"x": planes})[0][0]


def run(layers, image):
    import onnxruntime

    return runtime.run_ppocr(onnxruntime.InferenceSession(graphs.as_model(layers).SerializeToString()), image)


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


@pytest.fixture(scope="module")
def page():
    return np.asarray(Image.open(SAMPLES / "pokemon-legal-handwritten.jpg").convert("L").resize((576, 768)))


@pytest.mark.parametrize("name", ["detector", "recogniser"])
def test_no_two_weights_can_overflow_on_a_processor_without_vnni(name):
    graph = onnx.load(runtime.MODELS / f"{name}.onnx").graph
    weights = [onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer]
    mixing = [own.astype(int) for own in weights if own.dtype == np.int8 and own.ndim == 4 and own.shape[1] > 1]
    assert len(mixing) > 30
    assert max(np.abs(own[:, ::2] + own[:, 1::2]).max() for own in mixing) * 255 < 2**15


def test_the_detector_marks_what_its_original_does(page):
    assert overlap(text_cores(page, 1), by_the_original(script.DETECTOR, page)[0] > 0.3) > 0.93


@pytest.mark.slow
def test_the_script_rewrites_a_model_exactly_and_quantises_it_closely(page):
    expected = by_the_original(script.DETECTOR, page)[0] > 0.3
    layers = graphs.simplified(graphs.load(script.original(*script.DETECTOR)))
    assert overlap(run(layers, page)[0] > 0.3, expected) > 0.99
    in_bytes = integers.quantised(layers, pictures.pages(np.random.default_rng(0), 5), until="DepthToSpace")
    assert overlap(run(in_bytes, page)[0] > 0.3, expected) > 0.9


@pytest.mark.parametrize("way", ["read", "read_closely"])
def test_accents_are_read_and_other_scripts_do_not_pass_for_latin(way):
    read = getattr(engine_named("ppocr"), way)
    assert read([printed_strip("4 Pokégear 3.0 SVI 186", 440)])[0].text == "4 Pokégear 3.0 SVI 186"
    # Square knots of strokes, as Chinese characters are.
    random, knots = np.random.default_rng(0), np.full((48, 320), 245, np.uint8)
    for left in range(10, 290, 42):
        for _ in range(4):
            y, x = random.integers(8, 40), left + random.integers(2, 32)
            knots[y : y + 2, left : left + 34] = knots[7:41, x : x + 2] = 20
    assert read([knots])[0].mean_confidence < HARD_BELOW / 2


@pytest.mark.slow
def test_a_photo_is_read_without_rapidocr_or_what_only_it_needs(tmp_path):
    for name in ("rapidocr", "onnx", "shapely", "pyclipper", "omegaconf", "colorlog", "tqdm", "yaml"):
        (tmp_path / f"{name}.py").write_text("raise ImportError")
    check = ["check", "--format", "veefriends", SAMPLES / "veefriends-legal.jpg"]
    environment = {"PYTHONPATH": f"{tmp_path}:{ROOT}", "DECKCHECK_HOME": str(tmp_path)}
    assert subprocess.run([sys.executable, "-m", "checker", *check], env=environment).returncode == 0
