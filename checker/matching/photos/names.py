"""Find the catalogue's name, and the print or rarity after it, that best explain a photographed line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker.matching.card_names import CardNames, Ending
from checker.model.calibration import Calibration, NameFit
from checker.model.lattice import Floats, Scorer

NARROW_SEARCH, WIDE_SEARCH = 14, 50  # names tried for each guess at where the name ends
FINALISTS = 6
# What it costs to leave the end of a line unexplained: log odds once, and a probability for each character.
OPEN_ENDING = 3.0
OPEN_CHARACTER = 0.03
AFTER_AN_ENDING = 0.003  # the probability of each stray character after a print or a rarity
_ENDING_LENGTHS = (0, 2, 4, 5, 6, 7, 8, 11, 15)  # characters that may follow the name


@dataclass(frozen=True)
class Candidate:
    """A catalogue name, scored against a line. Scores are log likelihoods, and an ending is a print or a rarity."""

    key: str
    names: Sequence[str]  # all that have this key
    state: Floats  # the scorer's, after the name
    name_score: float  # of the name alone, whatever follows it
    letters_score: float  # the same, less a cost for each character that follows
    endings: Sequence[Ending]
    ending_scores: Floats

    @property
    def ending(self) -> Ending:
        return self.endings[int(self.ending_scores.argmax())]

    @property
    def is_open(self) -> bool:
        """Whether other writing follows the name, which none of its endings explains."""
        return bool(self.letters_score - OPEN_ENDING > self.ending_scores.max())

    @property
    def score(self) -> float:
        return max(float(self.ending_scores.max()), self.letters_score - OPEN_ENDING)


def best_names(
    scorer: Scorer, start: Floats, read: Sequence[str], names: CardNames, limits: Calibration
) -> tuple[list[Candidate], NameFit]:
    """The likeliest names, best first, and how well the best fits. A doubtful result widens the search.

    `start` is the scorer's state before the name, and `read` holds the recogniser's own keys for the line.
    """
    nearest = _nearest(read, names)
    for each in (NARROW_SEARCH, WIDE_SEARCH):
        candidates = _ranked(scorer, start, [names.speller.keys[at] for at in np.unique(nearest[:, :each])], names)
        if not limits.name_doubts(_fit(candidates)):
            break
    return candidates, _fit(candidates)


def _nearest(read: Sequence[str], names: CardNames) -> NDArray[np.intp]:
    """For each length of ending, the indexes of the catalogue's keys, those spelt most like what was read first."""
    keys = names.speller.keys
    bare = {re.sub(r"^x?\d{1,3}x?", "", key) for key in read}
    queries = sorted({key[: max(len(key) - cut, 3)] for key in bare for cut in _ENDING_LENGTHS})
    likeness = process.cdist(queries, keys, scorer=fuzz.ratio, dtype=np.uint8)
    return np.argsort(255 - likeness, axis=1, kind="stable")


def _ranked(scorer: Scorer, start: Floats, keys: list[str], names: CardNames) -> list[Candidate]:
    states = scorer.extend(start, keys)
    scores = scorer.scores(scorer.skip(states, OPEN_CHARACTER))
    # A name that trails a little may still win by its ending, so the best few are scored with their endings.
    finalists = np.argsort(-scores, kind="stable")[:FINALISTS]
    endings = [names.endings(keys[index]) for index in finalists]
    owners = np.repeat(finalists, [len(options) for options in endings])
    ended = scorer.extend(states[:, owners], [ending.key for options in endings for ending in options])
    ending_scores = scorer.scores(scorer.skip(ended, AFTER_AN_ENDING))
    name_scores = scorer.scores(scorer.skip(states[:, finalists], 1))
    candidates = []
    for index, options, name_score in zip(finalists, endings, name_scores, strict=True):
        key, state, with_endings = keys[index], states[:, [index]], ending_scores[owners == index]
        spelt = names.speller.index[key]
        candidates.append(Candidate(key, spelt, state, name_score, scores[index], options, with_endings))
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
    """By how much the best ending beats the best one of another rarity."""
    rarity, scored = candidate.ending.rarity, zip(candidate.endings, candidate.ending_scores, strict=True)
    others = [score for ending, score in scored if ending.rarity != rarity]
    return float(candidate.ending_scores.max() - max(others, default=-np.inf))


def printed_as(scorer: Scorer, candidate: Candidate, names: CardNames) -> tuple[str, float, float]:
    """The set and number that the ink shows, whatever the card; and how far its own set and own number lead."""
    ending = candidate.ending
    assert ending.card
    prefix = re.sub(r"\d.*", "", ending.number)
    numbers = [ending.number, *(n for n in (f"{prefix}{n}" for n in range(1, 400)) if n != ending.number)]
    rest = ending.key[len(ending.set) + len(ending.number) :]
    after_set = scorer.extend(candidate.state, [ending.set])
    after_number = scorer.extend(after_set, [number + rest for number in numbers])
    by_number = scorer.scores(scorer.skip(after_number, AFTER_AN_ENDING))
    other_sets = [code for code in names.catalogue.sets if code != ending.card.set and name_key(code) != ending.set]
    codes = [ending.card.set, *other_sets]
    keys = [key + ending.number + rest for key in [ending.set, *map(name_key, other_sets)]]
    by_set = scorer.scores(scorer.skip(scorer.extend(candidate.state, keys), AFTER_AN_ENDING))
    written = f"{codes[int(by_set.argmax())]} {numbers[int(by_number.argmax())].upper()}"
    return written, float(by_set[0] - by_set[1:].max()), float(by_number[0] - by_number[1:].max())
