"""Headings and labels, as OCR misreads them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from card_db.names import name_key
from checker.matching.card_names import CardNames
from checker.matching.headings import heading
from checker.model import Line
from checker.model.lattice import Scorer

HEADING_MISFIT_PER_LETTER = 1.3
ONE_WRONG_LETTER = 9.5  # a misfit
LIKE_A_LABEL = 75  # a fuzz ratio
_LABELS = ("Name", "Player name", "Player ID", "Player", "Date of birth", "Deck name")


def is_a_label(text: str) -> bool:
    """Whether the text is like the label of a player's field, such as "Name"."""
    return any(fuzz.ratio(name_key(text), name_key(label)) >= LIKE_A_LABEL for label in _LABELS)


def _label_misfit(key: str) -> float:
    """The most by which a label with this key may misfit."""
    return HEADING_MISFIT_PER_LETTER * (len(key) - 2)


def _heading_misfit(key: str) -> float:
    """A heading fills its line, so a longer one may always have one letter wrong."""
    return max(_label_misfit(key), ONE_WRONG_LETTER) if len(key) > 5 else _label_misfit(key)


def _fitting(scorer: Scorer, texts: Sequence[str], rest: float, misfit: Callable[[str], float]) -> dict[str, float]:
    """The texts that the line may begin with, and their scores. `rest` is the probability of each later character."""
    keys = [name_key(text) for text in texts]
    scores = scorer.scores(scorer.skip(scorer.extend(scorer.start(), keys), rest))
    return {text: score for text, key, score in zip(texts, keys, scores, strict=True) if -score <= misfit(key)}


def tidy_heading(line: Line, names: CardNames) -> Line:
    """The line with a misread heading or label spelt right; any other line as it is."""
    evidence = line.evidence
    if not evidence or not evidence.lattices or heading(line.text, names) or re.match(r"\W*\d", line.text):
        return line
    scorer = Scorer(evidence.lattices)
    headings = [text for zone in names.game.zones.values() for text in (zone.name, f"{zone.name}s", *zone.headings)]
    total = re.search(r"[\s:(-]+(\d{1,2})\)?$", line.text)
    suffix = f" {total[1]}" if total else ""
    if fitting := _fitting(scorer, [text + suffix for text in [*headings, "Total"]], 0.001, _heading_misfit):
        return replace(line, text=max(fitting, key=lambda text: fitting[text]))
    if fitting := _fitting(scorer, _LABELS, 0.9, _label_misfit):
        label = max(fitting, key=len)
        words = re.split(r"[\s:]+", line.text, maxsplit=len(label.split()))
        if line.text.lower().startswith(label.lower()):
            return replace(line, text=f"{label}: {line.text[len(label) :].lstrip(': ')}")
        # A card's name may begin like a label, but a label is a word of its own.
        if abs(len(name_key("".join(words[:-1]))) - len(name_key(label))) <= 1:
            return replace(line, text=f"{label}: {words[-1]}")
    return line
