"""Time deckcheck beside stock RapidOCR on the same photos, in one run.

    python -m bench.sheet_speed PHOTO...

Each side first reads one photo untimed, so that its models are loaded. The two then take turns, photo by photo.
deckcheck's time runs from the file to the verdict; RapidOCR's from the file to its strings.
"""

import argparse
import os
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

TIME_TARGET = 0.5
MEMORY_TARGET_MB = 1024


@cache
def _reader(name: str) -> Callable[[Path], object]:
    if name == "deckcheck":
        from checker import Checker

        return Checker("pokemon-standard").check
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    models = Path(rapidocr.__file__).parent / "models"
    # Its own default models, given by path so that it looks for nothing online.
    files = {"Det": "PP-OCRv6_det_small", "Rec": "PP-OCRv6_rec_small", "Cls": "ch_ppocr_mobile_v2.0_cls_mobile"}
    paths = {f"{part}.model_path": str(models / f"{file}.onnx") for part, file in files.items()}
    return rapidocr.RapidOCR(params=paths | {"Global.log_level": "error"})


def seconds(name: str, photo: Path) -> float:
    read = _reader(name)
    started = time.perf_counter()
    read(photo)
    return time.perf_counter() - started


def peak_megabytes() -> float:
    """This process's peak and its OCR worker's, added up."""
    from checker.vision.worker import stop_workers

    stop_workers()
    peaks = sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peaks / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photos", type=Path, nargs="+")
    photos = parser.parse_args().photos
    spawn = get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as stock:
        sides = {"deckcheck": ours, "RapidOCR": stock}
        times = [
            [side.submit(seconds, name, photo).result() for name, side in sides.items()]
            for photo in [photos[0], *photos]
        ][1:]
        memory = ours.submit(peak_megabytes).result()
    for photo, (own, other) in zip(photos, times, strict=True):
        print(f"{photo.name:<24}{own:6.2f} s {other:6.2f} s {own / other:6.2f}")
    own, other = map(statistics.mean, zip(*times, strict=True))
    print(f"deckcheck {own:.2f} s, stock RapidOCR {other:.2f} s: ratio {own / other:.2f} (target {TIME_TARGET})")
    print(f"deckcheck's peak memory {memory:.0f} MB (target {MEMORY_TARGET_MB})")


if __name__ == "__main__":
    main()
