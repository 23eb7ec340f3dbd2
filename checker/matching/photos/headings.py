"""Headings and labels, as OCR misreads them."""

import re
from dataclasses import replace

from rapidfuzz import fuzz

from card_db.names import name_key
from checker.matching import non_cards
from checker.model import Game, Line
from checker.model.lattice import Scorer

HEADING_MISFIT_PER_LETTER = 1.3
ONE_WRONG_LETTER = 9.5
LIKE_A_LABEL = 75  # a fuzz ratio
_LABELS = ("Name", "Player name", "Player ID", "Player", "Date of birth", "Deck name")


def is_a_label(text: str) -> bool:
    return any(fuzz.ratio(name_key(text), name_key(label)) >= LIKE_A_LABEL for label in _LABELS)


def _allowed(key: str, whole_line: bool) -> float:
    misfit = HEADING_MISFIT_PER_LETTER * (len(key) - 2)
    return max(misfit, ONE_WRONG_LETTER) if whole_line and len(key) > 5 else misfit


def tidy_heading(line: Line, game: Game) -> Line:
    """Spell a misread heading or label right, so that it is known for one."""
    evidence = line.evidence
    if not evidence or not evidence.lattices or non_cards.heading(line.text, game) or re.match(r"\W*\d", line.text):
        return line
    scorer = Scorer(evidence.lattices)
    headings = [text for zone in game.zones.values() for text in (zone.name, f"{zone.name}s", *zone.headings)]
    total = re.search(r"[\s:(-]+(\d{1,2})\)?$", line.text)
    for texts, rest, suffix in (
        ([*headings, "Total"], 0.001, f" {total[1]}" if total else ""),
        (_LABELS, 0.9, ""),
    ):
        keys = [name_key(text + suffix) for text in texts]
        scores = scorer.scores(scorer.skip(scorer.extend(scorer.start(), keys), rest))
        fitting = [at for at, key in enumerate(keys) if -scores[at] <= _allowed(key, whole_line=texts is not _LABELS)]
        if fitting and texts is _LABELS:
            label = max((texts[at] for at in fitting), key=len)
            words = re.split(r"[\s:]+", line.text, maxsplit=len(label.split()))
            if line.text.lower().startswith(label.lower()):
                return replace(line, text=f"{label}: {line.text[len(label) :].lstrip(': ')}")
            # A card's name may begin like a label, but a label is a word of its own.
            if abs(len(name_key("".join(words[:-1]))) - len(name_key(label))) <= 1:
                return replace(line, text=f"{label}: {words[-1]}")
        elif fitting:
            return replace(line, text=texts[max(fitting, key=lambda at: scores[at])] + suffix)
    return line
