"""Try the thresholds for a sure name on real handwritten words.

    python -m bench.word_thresholds FOLDER

FOLDER holds pictures of single words, and a labels.jsonl with `file` and `text`. The lexicon is every Pokémon card name
and every one of those words. Each word is read twice: with the whole lexicon, and with its own word taken out, where
any sure answer is wrong. A word that fits no name well is given none.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from card_db import Catalogue, store
from card_db.names import name_key
from checker.matching.card_names import CardNames
from checker.matching.photos.cards import name_line
from checker.model import Game, Line
from checker.vision.engines import engine_named
from checker.vision.page import ink as inks
from checker.vision.page.region import Region
from checker.vision.page.rows import Row, read_rows
from checker.vision.page.writing import SIZE, Run, Writing


def read_word(path: Path) -> Line:
    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    assert image is not None, path
    scale = 1.8 * SIZE / len(image)
    small = np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    region = Region(small, lambda points: points, small.shape[1], small.shape[0])
    ink = inks.find_ink(small, np.ones(small.shape, bool), SIZE)
    run = Run("", 2, 0, region.width - 3, region.height, (1,))
    writing = Writing(ink, (ink > inks.FAINT).astype(np.int32), (run,), SIZE, small)
    return read_rows([Row([run], count=())], writing, region, engine_named("ppocr"))[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    words = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    lexicon = {name_key(name): name for name in [*store.built_in("pokemon").names, *(word["text"] for word in words)]}

    def names_without(absent: str) -> CardNames:
        return CardNames(
            Game("words", counted=False),
            Catalogue("words", {name: [{}] for key, name in lexicon.items() if key != absent}),
        )

    whole, tally = names_without(""), Counter[str]()
    for word in words:
        line, truth = read_word(folder / word["file"]), name_key(word["text"])
        card, stranger = name_line(line, whole).card, name_line(line, names_without(truth)).card
        right = name_key(card.name or "") == truth
        if right:
            tally["right"] += 1
        if card.sure:
            tally["sure and right" if right else "sure but wrong"] += 1
        if stranger.sure:
            tally["sure though absent"] += 1
        for guess in [stranger] if right else [card, stranger]:
            if guess.sure:
                print(f"{word['file']}: {word['text']!r}, read as {line.text!r}, was taken for {guess.name!r}")
    print(f"{len(words)} words, a lexicon of {len(lexicon):,}")
    for label in ("right", "sure and right", "sure but wrong", "sure though absent"):
        print(f"{label:<20}{tally[label]:4} {tally[label] / len(words):6.1%}")


if __name__ == "__main__":
    main()
