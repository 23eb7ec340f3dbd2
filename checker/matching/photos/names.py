"""Find the catalogue's name, and the print or rarity after it, that best explain a photographed line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker.matching.card_names import CardNames, Ending
from checker.model.calibration import Calibration, NameFit
from checker.model.lattice import Floats, Scorer

NEAREST_FOR_EACH_LENGTH = 14
WIDE_SEARCH = 150
FINALISTS = 6
# What it costs to leave the end of a line unexplained: once, and for each character.
OPEN_ENDING = 3.0
OPEN_CHARACTER = 0.03
_ENDING_LENGTHS = (0, 2, 4, 5, 6, 7, 8, 11, 15)


@dataclass(frozen=True)
class Candidate:
    key: str
    names: Sequence[str]
    state: Floats  # after the name
    name_score: float  # whatever follows
    letters_score: float  # less a cost for each character that follows
    endings: Sequence[Ending]
    ending_scores: Floats

    @property
    def ending(self) -> Ending:
        return self.endings[int(self.ending_scores.argmax())]

    @property
    def is_open(self) -> bool:
        """Whether what follows the name is none of the things that can follow it."""
        return bool(self.letters_score - OPEN_ENDING > self.ending_scores.max())

    @property
    def score(self) -> float:
        return max(float(self.ending_scores.max()), self.letters_score - OPEN_ENDING)


def best_names(
    scorer: Scorer, start: Floats, read: Sequence[str], names: CardNames, limits: Calibration
) -> tuple[list[Candidate], NameFit]:
    """`start` is the state before the name, and `read` the recogniser's own keys for the line."""
    candidates = _ranked(scorer, start, _nearest(read, names, NEAREST_FOR_EACH_LENGTH), names)
    if limits.name_doubts(_fit(candidates)):
        candidates = _ranked(scorer, start, _nearest(read, names, WIDE_SEARCH // 3), names)
    return candidates, _fit(candidates)


def _nearest(read: Sequence[str], names: CardNames, each: int) -> list[str]:
    keys = names.speller.keys
    bare = {re.sub(r"^x?\d{1,3}x?", "", key) for key in read}
    queries = sorted({key[: max(len(key) - cut, 3)] for key in bare for cut in _ENDING_LENGTHS})
    likeness = process.cdist(queries, keys, scorer=fuzz.ratio, dtype=np.uint8)
    nearest = np.argsort(255 - likeness, axis=1, kind="stable")[:, :each]
    return [keys[at] for at in np.unique(nearest)]


def _ranked(scorer: Scorer, start: Floats, keys: list[str], names: CardNames) -> list[Candidate]:
    states = scorer.extend(start, keys)
    scores = scorer.scores(scorer.skip(states, OPEN_CHARACTER))
    # A name whose ending is known may yet win from a little behind, so the finalists are judged by both.
    finalists = np.argsort(-scores, kind="stable")[:FINALISTS]
    endings = [names.endings(keys[at]) for at in finalists]
    owners = np.repeat(finalists, [len(own) for own in endings])
    ended = scorer.extend(states[:, owners], [ending.key for own in endings for ending in own])
    ending_scores = scorer.scores(scorer.skip(ended, 0.003))
    candidates = [
        Candidate(
            keys[at],
            names.speller.index[keys[at]],
            states[:, [at]],
            alone,
            scores[at],
            own,
            ending_scores[owners == at],
        )
        for at, own, alone in zip(finalists, endings, scorer.scores(scorer.skip(states[:, finalists], 1)), strict=True)
    ]
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _fit(candidates: Sequence[Candidate]) -> NameFit:
    best = candidates[0]
    rivals = [other for other in candidates if not set(other.names) & set(best.names)]
    ending = "" if best.is_open else best.ending.key
    return NameFit(
        letters=len(best.key) + len(ending),
        misfit=-best.name_score if best.is_open else -best.score,
        gap=best.score - max((other.score for other in rivals), default=-np.inf),
        outvoted=max((other.letters_score for other in rivals), default=-np.inf) - best.letters_score if ending else 0,
    )


def rarity_gap(candidate: Candidate) -> float:
    best = candidate.ending
    others = [
        s for ending, s in zip(candidate.endings, candidate.ending_scores, strict=True) if ending.rarity != best.rarity
    ]
    return float(candidate.ending_scores.max() - max(others, default=-np.inf))


def printed_as(scorer: Scorer, candidate: Candidate, names: CardNames) -> tuple[str, float, float]:
    """The set and number that the ink shows if the name is ignored, and by how much the card's own beat all others."""
    own = candidate.ending
    assert own.card
    prefix = re.sub(r"\d.*", "", own.number)
    numbers = [own.number, *(n for n in (f"{prefix}{n}" for n in range(1, 400)) if n != own.number)]
    rest = own.key[len(own.set) + len(own.number) :]
    after_set = scorer.extend(candidate.state, [own.set])
    by_number = scorer.scores(scorer.skip(scorer.extend(after_set, [number + rest for number in numbers]), 0.003))
    codes = [
        own.card.set,
        *(code for code in names.catalogue.sets if code != own.card.set and name_key(code) != own.set),
    ]
    keys = [key + own.number + rest for key in [own.set, *map(name_key, codes[1:])]]
    by_set = scorer.scores(scorer.skip(scorer.extend(candidate.state, keys), 0.003))
    written = f"{codes[int(by_set.argmax())]} {numbers[int(by_number.argmax())].upper()}"
    return written, float(by_set[0] - by_set[1:].max()), float(by_number[0] - by_number[1:].max())
