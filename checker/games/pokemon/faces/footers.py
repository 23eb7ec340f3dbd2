"""The foot of a Pokémon card: set code, language, number and printed set size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from card_db import Card, Catalogue
from card_db.names import name_key
from checker.matching.faces.frames import BoxReader, Frame, anywhere_in
from checker.model import PrintedLine
from checker.model.lattice import Floats

_DIGITS = str.maketrans("OoQDIl", "000011")
_NUMBER = re.compile(r"([\dOoIl]{1,3})\s?[/|]\s?([A-Z]{0,2}[\dOoIl]{2,3})")
_WITHOUT_SIZE = re.compile(r"(?i)(sv[pe]|me[pe])\W*(en|fr|de|it|es|pt)?\W*\d{3}|\b(SWSH|SM|XY|BW)\d{2,3}\b")
# The two halves of a foot with no set size, which the detector often parts at the edge of the code's badge.
_CODE_ALONE = re.compile(r"[a-z]?(sv[pe]|me[pe])(en|fr|de|it|es|pt)?")
_NUMBER_ALONE = re.compile(r"(en|fr|de|it|es|pt)?[0o][\do]\d")
BADGE_WIDTH, NUMBER_WIDTH = 3.4, 2.8  # in heights of their line
LANGUAGES = ("en", "fr", "de", "it", "es", "pt")
CODE_PRINTED_FROM = "G"  # the first regulation mark of sets that print their code
CODE_WIDTH = 4.2  # in heights of the number


@dataclass(frozen=True)
class Footer:
    """The line with a card's number, and each reading of it."""

    line: PrintedLine
    readings: tuple[PrintedLine, ...]  # the line, and the line again with what stands left of it

    def numbers(self) -> set[tuple[int, int]]:
        """Each number and set size that the readings give."""
        matches = (match for line in self.readings for match in _NUMBER.finditer(line.text))
        return {(int(m[1].translate(_DIGITS)), int(re.sub(r"\D", "", m[2][-3:].translate(_DIGITS)))) for m in matches}

    def number_scores(self, cards: Sequence[Card]) -> Floats:
        """For each card, the log likelihood that the footer shows its number and set size."""
        forms = [_printed_numbers(card) for card in cards]
        each = [anywhere_in([line], [key for keys in forms for key in keys]) for line in self.readings]
        scores = 0.75 * np.max(each, axis=0) + 0.25 * np.maximum(np.median(each, axis=0), -16)
        best = np.maximum.reduceat(scores, np.cumsum([0, *map(len, forms)])[:-1])
        # 1/102 fits inside 61/102, so a number must also be the whole of what was read.
        read = self.numbers()
        return best - [8 if _is_only_part(card, read) else 0 for card in cards]

    def code_scores(self, cards: Sequence[Card]) -> Floats:
        """For each card, 0 if its set code shows; less if it does not, or if the card prints none."""
        scores = anywhere_in(self.readings, [name_key(card.set) for card in cards])
        return np.where([_prints_code(card) for card in cards], np.maximum(scores / 2, -8), -6)

    def language(self, card: Card) -> str | None:
        """The language code after the card's set code, if it is clear."""
        if not _prints_code(card):
            return None
        scores = anywhere_in(self.readings, [name_key(card.set) + language for language in LANGUAGES])
        best, second = np.argsort(-scores)[:2]
        return LANGUAGES[best] if scores[best] > -3 and scores[best] - scores[second] > 4 else None


def _prints_code(card: Card) -> bool:
    return card.mark >= CODE_PRINTED_FROM or card.set in ("SVE", "MEE")


def _printed_numbers(card: Card) -> list[str]:
    """The keys that the card's number may read as. The slash reads as nothing, or as a 1 or 7."""
    number, prefix = name_key(card.number), re.sub(r"\d.*", "", name_key(card.number))
    if _prints_code(card) and (not card.set_size or not card.mark):
        return [f"{name_key(card.set)}{language}{number.zfill(3)}" for language in ("", *LANGUAGES)]
    if not card.set_size:
        return [number]
    padded = number.isdigit() and bool(card.mark)
    number, size = (number.zfill(3), f"{card.set_size:03}") if padded else (number, f"{prefix}{card.set_size}")
    return [f"{number}{slash}{size}" for slash in ("", "1", "7")]


def _is_only_part(card: Card, read: set[tuple[int, int]]) -> bool:
    """Whether the card's number and set size are only a part of a longer pair that was read."""
    if not card.number.isdigit() or card.mark or (int(card.number), card.set_size) in read:
        return False
    if read and all(len(f"{number}{size}") > len(f"{card.number}{card.set_size}") + 1 for number, size in read):
        return True  # 1/30 fits inside 133/146, since the slash may go unread
    return any(str(number).endswith(card.number) and str(size).startswith(str(card.set_size)) for number, size in read)


def is_footer(line: PrintedLine) -> bool:
    """Whether the line has a number with its set size, or a promo's number."""
    number = _NUMBER.search(line.text)
    return bool((number and sum(map(str.isdigit, number[0])) >= 3) or _WITHOUT_SIZE.search(line.text))


def joined_footers(lines: Sequence[PrintedLine], read_boxes: BoxReader) -> list[PrintedLine]:
    """The feet that show only as a set code or only as a number, each read again with room for its other half."""
    numbers = [line for line in lines if _NUMBER_ALONE.fullmatch(line.key)]
    boxes = [Frame.of(line).box(-BADGE_WIDTH, -0.55, line.length, 0.55) for line in numbers]
    boxes += [
        Frame.of(line).box(0, -0.6, line.length + NUMBER_WIDTH, 0.6)
        for line in lines
        if _CODE_ALONE.fullmatch(line.key)
    ]
    return [line for line in read_boxes(boxes) if is_footer(line)]


def read_footers(lines: Sequence[PrintedLine], read_boxes: BoxReader) -> list[Footer]:
    """A Footer for each line, read again with room at its left: the detector often misses the set code's badge."""
    boxes = []
    for line in lines:
        frame, length = Frame.of(line), line.length
        left = min(length - 4.5 - CODE_WIDTH, 0) if length < 14 else length - 7
        boxes += [
            frame.box(left, -0.5, length, 0.5),
            frame.box(left, -0.62, max(left + CODE_WIDTH + 1.5, length - 3), 0.62),
        ]
    again = read_boxes(boxes)
    return [Footer(line, (line, *again[2 * index : 2 * index + 2])) for index, line in enumerate(lines)]


def cards_numbered(footer: Footer, catalogue: Catalogue) -> list[Card]:
    """The cards that the footer may belong to: in sets of its size, those of its number or one digit off."""
    cards = []
    for line in footer.readings:
        if promo := _WITHOUT_SIZE.search(line.text):
            digits = re.sub(r"\D", "", promo[0])
            codes = [promo[1].upper()] if promo[1] else [promo_set.code for promo_set in catalogue.sets_called("PR")]
            cards += [card for code in codes for card in catalogue.at(code, (promo[3] or "").upper() + digits)]
    for number, size in footer.numbers():
        cards += [card for card in catalogue.of_set_size(size) if _slips(card.number, number) <= 1]
    return list(dict.fromkeys(cards))


def _slips(printed: str, read: int) -> int:
    """In how many digits the two numbers differ."""
    digits = re.sub(r"\D", "", printed).zfill(3)
    return sum(one != other for one, other in zip(digits, f"{read:03}", strict=False))
