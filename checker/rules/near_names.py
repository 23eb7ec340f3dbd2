"""Which of a list's names may be one card. They are found through indexes, since a list may have many thousands."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain, pairwise
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

LETTERS_FOR_TWO_SLIPS = 12
_REMARK = re.compile(r"\s[-–—(\[]")  # after a name, it may give a set or a finish
_NO_PART_OF_A_NAME = ("the", "foil", "shiny", "gold", "holo", "reverse")
Pair = tuple[str, str]
Trait = TypeVar("Trait", bound=Hashable)


def families(titles: Mapping[str, str], prints: Mapping[str, set[str]]) -> list[tuple[str, ...]]:
    """The keys that may be one card, in sorted groups of two or more. Each key has a title, and any ruled prints."""
    words = {key: plain_words(title) for key, title in titles.items()}
    same_words = _by_trait((tuple(sorted(own)), key) for key, own in words.items())
    same_print = _by_trait((code, key) for key, codes in prints.items() for code in codes)
    alike = (pair for keys in (*same_words.values(), *same_print.values()) for pair in pairwise(keys))
    family_of = {key: [key] for key in titles}
    for one, other in chain(alike, _slips_apart(titles), _cut_short(words)):
        if family_of[one] is not family_of[other]:
            smaller, larger = sorted((family_of[one], family_of[other]), key=len)
            larger += smaller
            family_of |= dict.fromkeys(smaller, larger)
    return sorted(tuple(sorted(family)) for key, family in family_of.items() if key == family[0] and len(family) > 1)


def plain_words(name: str) -> list[str]:
    """A name's words, without those that may give its set or its finish. One that is cut short keeps its full stop."""
    plain = _REMARK.split(name)[0]
    words = re.findall(r"\w+\.?", (plain if " " in plain or "(" in name or "[" in name else name).casefold())
    return [word for word in words if word not in _NO_PART_OF_A_NAME]


def _by_trait(traits: Iterable[tuple[Trait, str]]) -> dict[Trait, list[str]]:
    keys = defaultdict(list)
    for trait, key in traits:
        keys[trait].append(key)
    return keys


def _slips_apart(keys: Iterable[str]) -> Iterator[Pair]:
    """The keys that are one slip apart, or two if both are long. The starts of such keys have a remnant in common."""
    by_start = _by_trait((key[:LETTERS_FOR_TWO_SLIPS], key) for key in keys)
    starts_with: dict[str, list[str]] = defaultdict(list)
    for start, own in by_start.items():
        near = {start}
        for remnant in _remnants(start):
            near.update(starts_with[remnant])
            starts_with[remnant].append(start)
        others = [key for other in near for key in by_start[other]]
        for key in own if others[1:] else ():
            for other, slips, _ in process.extract(key, others, scorer=OSA.distance, score_cutoff=2, limit=None):
                if slips == 1 or (slips and min(len(key), len(other)) >= LETTERS_FOR_TWO_SLIPS):
                    yield key, other


def _remnants(start: str) -> set[str]:
    """What is left of it with a letter dropped for each slip that its key may have."""
    left = {start}
    for _ in range(1 + (len(start) == LETTERS_FOR_TWO_SLIPS)):
        left |= {text[:at] + text[at + 1 :] for text in left for at in range(len(text))}
    return left


def _cut_short(words: Mapping[str, list[str]]) -> Iterator[Pair]:
    """The keys of which one is the other with its end cut short, or with more words added."""
    key_of = {" ".join(own): key for key, own in words.items() if own}
    texts = sorted(key_of)
    for text, key in key_of.items():
        start = text[:-1] if text.endswith(".") else f"{text} "
        at = bisect_left(texts, start)
        while at < len(texts) and texts[at].startswith(start):
            yield key, key_of[texts[at]]
            at += 1
