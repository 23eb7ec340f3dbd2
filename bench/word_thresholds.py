"""Try the thresholds for a sure name on real handwritten words.

    python -m bench.word_thresholds FOLDER

FOLDER holds pictures of single words, and a labels.jsonl with `file` and `text`. The lexicon is every Pokémon card name
and every one of those words. Each word is read twice: with the whole lexicon, and with its own word taken out, where
any sure answer is wrong.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from card_db import Catalogue, store
from card_db.names import name_key
from checker.game import Game
from checker.games.plain import PlainNames
from checker.matching.photos import lines as seen
from checker.model import Evidence, Line
from checker.vision.engines import engine_named
from checker.vision.page import ink as inks
from checker.vision.page.rows import SECOND_READING_BELOW
from checker.vision.page.writing import SIZE, to_strip


def read_word(path: Path) -> Line:
    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    assert image is not None, path
    scale = 1.8 * SIZE / len(image)
    small = np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    ink, engine = inks.find_ink(small, np.ones(small.shape, bool), SIZE), engine_named("ppocr")
    readings = engine.read([to_strip(ink, SIZE)])
    if readings[0].mean_confidence < SECOND_READING_BELOW:
        readings += engine.read([to_strip(ink, SIZE, padding=0.22, stretch=1.2)])
    lattices = tuple(reading.lattice for reading in readings if reading.lattice)
    return Line(readings[0].text, evidence=Evidence(readings[0].confidence, lattices, count_missing=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    words = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    lexicon = {name_key(name): name for name in [*store.built_in("pokemon").names, *(word["text"] for word in words)]}

    def names_without(absent: str) -> PlainNames:
        return PlainNames(
            Game("words"), Catalogue("words", {name: [{}] for key, name in lexicon.items() if key != absent})
        )

    whole, tally = names_without(""), Counter[str]()
    for word in words:
        line, truth = read_word(folder / word["file"]), name_key(word["text"])
        card, stranger = seen.parse(line, whole).card, seen.parse(line, names_without(truth)).card
        right = name_key(card.name or "") == truth
        tally.update(["right"] * right + ["sure and right" if right else "sure but wrong"] * card.sure)
        tally.update(["sure though absent"] * stranger.sure)
        for wrong in [card] * (card.sure and not right) + [stranger] * stranger.sure:
            print(f"{word['file']}: {word['text']!r}, read as {line.text!r}, was taken for {wrong.name!r}")
    print(f"{len(words)} words, a lexicon of {len(lexicon):,}")
    for label in ("right", "sure and right", "sure but wrong", "sure though absent"):
        print(f"{label:<20}{tally[label]:4} {tally[label] / len(words):6.1%}")


if __name__ == "__main__":
    main()
