"""Tell which cards a photo shows, from the words printed on them."""

from collections.abc import Callable

from checker.matching.card_names import CardNames
from checker.matching.faces import slabs
from checker.matching.faces.frames import Look
from checker.model import PrintedLine, ScannedCard, SlabLabel

FaceReader = Callable[[list[PrintedLine], CardNames, Look], list[ScannedCard]]  # one game's


def find_cards(
    words: list[PrintedLine], names: CardNames, look: Look, read_faces: FaceReader
) -> tuple[list[ScannedCard], list[SlabLabel]]:
    """The cards in reading order, and the labels of any slabs."""
    labels, on_cards = slabs.take_labels(words, look)
    cards = read_faces(on_cards, names, look)
    return _in_reading_order(cards), labels


def _in_reading_order(cards: list[ScannedCard]) -> list[ScannedCard]:
    lines = {id(card): PrintedLine(card.box) for card in cards}
    direction = sum((line.along for line in lines.values()), 0j) or 1
    rows: list[list[ScannedCard]] = []
    for card in sorted(cards, key=lambda card: (lines[id(card)].start / direction).imag):
        line = lines[id(card)]
        drop = ((line.start - lines[id(rows[-1][-1])].start) / direction).imag * abs(direction) if rows else 0
        if rows and drop < 1.2 * line.height:
            rows[-1].append(card)
        else:
            rows.append([card])
    return [card for row in rows for card in sorted(row, key=lambda card: (lines[id(card)].start / direction).real)]
