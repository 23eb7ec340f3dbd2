"""Names that are close to what was typed. This is the one place that decides when a typo is clear."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from card_db.names import name_key

Index = Mapping[str, Sequence[str]]
LETTERS_FOR_ONE_SLIP = 5
LETTERS_FOR_TWO_SLIPS = 12
SLIPS_TO_RUNNER_UP = 2
CLOSE_RATIO = 60
CANDIDATES = 5
SHORTEST_WORD = 3  # letters, of a short name


class Speller:
    """Finds near spellings. Its `index` has the names that each key stands for."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.keys = list(index)

    def clear_typo(self, text: str) -> Sequence[str]:
        """The names under the one key that is a slip or two away, with no other nearly as close."""
        key = name_key(text)
        allowed = (len(key) >= LETTERS_FOR_ONE_SLIP) + (len(key) >= LETTERS_FOR_TWO_SLIPS)
        reach = allowed + SLIPS_TO_RUNNER_UP - 1
        near = process.extract(key, self.keys, scorer=OSA.distance, score_cutoff=reach, limit=10)
        if not near or near[0][1] > allowed or not same_numbers(text, near[0][0]):
            return ()
        best, slips, _ = near[0]
        names = self.index[best]
        rivals = [k for k, far, _ in near if far < slips + SLIPS_TO_RUNNER_UP and not set(self.index[k]) & set(names)]
        return () if rivals else names

    def longer_names(self, text: str) -> list[str]:
        """The names that the text is short for."""
        first = next(iter(_words(text)), "")
        names = dict.fromkeys(name for key in self.keys if first in key for name in self.index[key])
        return [name for name in names if is_short_for(text, name)]

    def best_ratio(self, text: str) -> float:
        """How like the nearest name the text is, from 0 to 100."""
        best = process.extractOne(name_key(text), self.keys, scorer=fuzz.ratio)
        return best[1] if best else 0

    def nearest(self, text: str, limit: int = CANDIDATES) -> list[str]:
        near = process.extract(name_key(text), self.keys, scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO, limit=2 * limit)
        return list(dict.fromkeys(name for key, _, _ in near for name in self.index[key]))[:limit]


def is_short_for(text: str, name: str) -> bool:
    """Whether each written word begins a word of the name, in order: "Boss", "Prof Research", "Patient P."."""
    words = iter(_words(name))
    written = _words(text)
    return len("".join(written)) >= SHORTEST_WORD and all(
        any(word.startswith(part) for word in words) for part in written
    )


def singulars(key: str) -> list[str]:
    """The keys that this one may be the plural of."""
    endings = (("ies", "y"), ("es", ""), ("s", ""))
    return [
        key.removesuffix(end) + own for end, own in endings if key.endswith(end) and len(key) > len(end) + SHORTEST_WORD
    ]


def same_numbers(text: str, name: str) -> bool:
    """Whether the text has no number but the name's own. One at either end of a word may be a count, and is no slip."""
    return all(number in name for number in re.findall(r"(?<![^\W\d])\d+|\d+(?![^\W\d])", text))


def same_short_words(text: str, name: str) -> bool:
    """Whether both have the same short words. One letter tells Charizard X from Y, so it is never a slip."""
    written, own = ([word for word in _words(words)[1:] if len(word) <= 2] for words in (text, name))
    return written == own


def _words(text: str) -> list[str]:
    return [key for word in re.split(r"[\s\-/]+", text) if (key := name_key(word))]
