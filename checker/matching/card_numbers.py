"""Find card numbers such as "AB01-016" in a line, so that their digits are never taken for a count."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from card_db import Card, Catalogue
from card_db.names import number_key
from checker.matching.parts import Kind, Part, Vocabulary
from checker.model import Game

Span = tuple[int, int]
_WORD = re.compile(r"(?:\d{1,3}[xX×](?=[^\W\d]))?(?P<word>[^\s()\[\],;:|#?]+)")  # "4xAB01-016" begins with its count
_LIKE_A_NUMBER = re.compile(r"[A-Za-z]\w{0,5}-[A-Za-z]{0,2}\d{1,4}\w{0,3}")
_ART = re.compile(r"(?i)[_-][pr]\d{1,2}$")


class CardNumbers:
    """The cards of a catalogue by their full numbers."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._cards = defaultdict(list)
        for card in catalogue:
            if card.number:
                self._cards[_key(card.full_number)].append(card)

    def cards(self, number: str) -> list[Card]:
        """Every art of the number. An x that is left of "4x" does no harm."""
        return self._cards.get(_key(number)) or self._cards.get(_key(number).removeprefix("X"), [])

    def spans(self, text: str) -> list[Span]:
        """Where the text has a known number, or a word in the shape of one."""
        words = [found.span("word") for found in _WORD.finditer(text) if any(map(str.isalnum, found["word"]))]
        spaced = [(start, end) for (start, gap), (after, end) in pairwise(words) if text[gap:after] == " "]
        spans: list[Span] = []
        for start, end in sorted([*words, *spaced], key=lambda span: (span[0], -span[1])):
            is_a_number = self.cards(text[start:end]) or _LIKE_A_NUMBER.fullmatch(text[start:end])
            if is_a_number and not (spans and start < spans[-1][1]):
                spans.append((start, end))
        return spans


class NumberedVocabulary(Vocabulary):
    """The words of a game in which a card number is one part of a line."""

    def __init__(
        self, game: Game, catalogue: Catalogue, is_a_name: Callable[[str], bool], keys: list[str], numbers: CardNumbers
    ) -> None:
        super().__init__(game, catalogue, is_a_name, catalogue.has_set, [*keys, *catalogue.set_keys])
        self.numbers = numbers

    def _scan(self, text: str) -> tuple[Part, ...]:
        names = [part for part in super()._scan(text) if part.is_a(Kind.NAME)]
        parts, done = list[Part](), 0
        for start, end in self.numbers.spans(text):
            is_in_a_name = any(name.start <= start and end <= name.end for name in names)
            if not is_in_a_name and not text[start:end].isdecimal():  # bare digits may be a count
                parts += self._between(text, done, start)
                parts.append(Part(frozenset({Kind.SET, Kind.WORD}), text[start:end], start, end))
                done = end
        return (*parts, *self._between(text, done, len(text)))

    def _between(self, text: str, start: int, end: int) -> list[Part]:
        parts = super()._scan(text[start:end])
        return [replace(part, start=part.start + start, end=part.end + start) for part in parts]


def _key(number: str) -> str:
    """The same for "AB01-016", "ab01 016" and "AB01-016_p1". The parts stay apart, since "1-12" is not "11-2"."""
    return "-".join(re.findall(r"[^\W\d_]+|\d+", number_key(_ART.sub("", number))))
