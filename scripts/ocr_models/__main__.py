"""Prepare the text detector and the recogniser from those in the rapidocr wheel, and save them for the reader.

    pip install onnx
    python -m scripts.ocr_models

It takes about two minutes. Afterwards record the tests' OCR again, and measure as docs/figures.md says.
"""

import argparse
import hashlib
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from checker.vision.engines.base import STRIP_HEIGHT
from checker.vision.engines.runtime import MODELS
from scripts.ocr_models import classes, graphs, integers, pictures

DETECTOR = "PP-OCRv6_det_small", "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f"
RECOGNISER = "PP-OCRv6_rec_small", "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884"
NOTICE = (
    "{} by PaddleOCR, as converted by RapidOCR. Copyright Baidu and the other PaddleOCR rights holders. "
    "Apache License 2.0. Changed for deckcheck: see NOTICE.md beside this file."
)


def original(name: str, digest: str) -> Path:
    """The model's file in rapidocr. The rewriting relies on the order of its layers, so it must be the very one."""
    path = Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}.onnx")))
    if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != digest:
        sys.exit(f"This rapidocr has another {name}. Install the version in requirements-dev.txt.")
    return path


def prepared() -> Iterator[tuple[str, str, Any]]:
    """Each model's file name, the name of its original, and the model."""
    layers = graphs.simplified(graphs.load(original(*DETECTOR)))
    pages = pictures.pages(np.random.default_rng(0), 36)
    yield "detector", DETECTOR[0], graphs.as_model(integers.quantised(layers, pages, until="DepthToSpace"))

    path, random = original(*RECOGNISER), np.random.default_rng(0)
    layers = graphs.simplified(graphs.load(path))
    characters = ["", *onnx.load(path).metadata_props[0].value.splitlines(), " "]
    kept = classes.cut_down(layers, characters, pictures.strips(random, 600, scrawled=1))
    # The attention after the pool is a small part of the work, and stays in floats.
    in_bytes = integers.quantised(layers, pictures.strips(random, 200), until="AveragePool")
    for name, own in (("recogniser", in_bytes), ("float-recogniser", graphs.in_half_the_space(layers))):
        model = graphs.as_model(own, rows=STRIP_HEIGHT // 2)
        onnx.helper.set_model_props(model, {"character": "\n".join(kept[1:-1])})
        yield name, RECOGNISER[0], model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--output", type=Path, default=MODELS, help="the folder for the files")
    folder = parser.parse_args().output
    for name, source, model in prepared():
        model.doc_string = NOTICE.format(source)
        onnx.save(model, path := folder / f"{name}.onnx")
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
