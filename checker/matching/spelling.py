"""Names that are close to what was typed. This is the one place that decides when a typo is clear."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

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

    @cached_property
    def _all_keys(self) -> str:
        return "\n".join(["", *self.keys, ""])

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self.keys), default=0)

    def clear_typo(self, text: str) -> Sequence[str]:
        """The names under the one key that is a slip or two away, with no other nearly as close."""
        key = name_key(text)
        allowed = (len(key) >= LETTERS_FOR_ONE_SLIP) + (len(key) >= LETTERS_FOR_TWO_SLIPS)
        reach = allowed + SLIPS_TO_RUNNER_UP - 1
        if not self._may_be_near(key, allowed):
            return ()
        near = process.extract(key, self.keys, scorer=OSA.distance, score_cutoff=reach, limit=10)
        if not near or near[0][1] > allowed or not same_numbers(text, near[0][0]):
            return ()
        best, slips, _ = near[0]
        names = self.index[best]
        rivals = [k for k, far, _ in near if far < slips + SLIPS_TO_RUNNER_UP and not set(self.index[k]) & set(names)]
        return () if rivals else names

    def _may_be_near(self, key: str, slips: int) -> bool:
        """A quick test. Cut in one piece more than it has slips, with a letter between, a key keeps one piece whole."""
        text = f"\n{key}\n"
        cuts = [(len(text) + 1) * at // (slips + 1) for at in range(slips + 2)]
        return any(text[start : end - 1] in self._all_keys for start, end in pairwise(cuts))

    def longer_names(self, text: str) -> list[str]:
        """The names that the text is short for."""
        written = _words(text)
        if not SHORTEST_WORD <= sum(map(len, written)) <= self._longest:
            return []
        names = dict.fromkeys(name for key in self.keys if written[0] in key for name in self.index[key])
        return [name for name in names if _begin_words_of(written, name)]

    def best_ratio(self, text: str) -> float:
        """How like the nearest name the text is, from 0 to 100."""
        best = process.extractOne(name_key(text), self.keys, scorer=fuzz.ratio)
        return best[1] if best else 0

    def is_near_a_name(self, text: str, ratio: float) -> bool:
        """Whether its `best_ratio` reaches this one, which is quicker to say."""
        return bool(process.extractOne(name_key(text), self.keys, scorer=fuzz.ratio, score_cutoff=ratio))

    def nearest(self, text: str, limit: int = CANDIDATES) -> list[str]:
        if len(key := name_key(text)) > self._longest * (200 / CLOSE_RATIO - 1):  # its length alone keeps it too far
            return []
        near = process.extract(key, self.keys, scorer=fuzz.ratio, score_cutoff=CLOSE_RATIO, limit=2 * limit)
        return list(dict.fromkeys(name for key, _, _ in near for name in self.index[key]))[:limit]


def is_short_for(text: str, name: str) -> bool:
    """Whether each written word begins a word of the name, in order: "Boss", "Prof Research", "Patient P."."""
    written = _words(text)
    return len("".join(written)) >= SHORTEST_WORD and _begin_words_of(written, name)


def _begin_words_of(written: Sequence[str], name: str) -> bool:
    words = iter(_words_of_name(name))
    return all(any(word.startswith(part) for word in words) for part in written)


@lru_cache(maxsize=20_000)
def _words_of_name(name: str) -> Sequence[str]:
    return _words(name)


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
