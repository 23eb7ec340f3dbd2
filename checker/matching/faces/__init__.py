"""Tell which cards a photo shows, from the words printed on them."""

from collections.abc import Callable

from checker.matching.card_names import CardNames
from checker.matching.faces import slabs
from checker.matching.faces.frames import BoxReader
from checker.model import PrintedLine, ScannedCard, SlabLabel

FaceReader = Callable[[list[PrintedLine], CardNames, BoxReader], list[ScannedCard]]  # finds one game's cards


def find_cards(
    lines: list[PrintedLine], names: CardNames, read_boxes: BoxReader, read_faces: FaceReader
) -> tuple[list[ScannedCard], list[SlabLabel]]:
    """The cards in reading order, and the labels of any slabs, from the lines of print in one photo."""
    labels, on_cards = slabs.take_labels(lines, read_boxes)
    cards = read_faces(on_cards, names, read_boxes)
    return _in_reading_order(cards), labels


def _in_reading_order(cards: list[ScannedCard]) -> list[ScannedCard]:
    """Row by row, whichever way the cards lie in the photo."""
    placed = [(PrintedLine(card.box), card) for card in cards]
    direction = sum((line.along for line, _ in placed), 0j) or 1
    rows: list[list[tuple[PrintedLine, ScannedCard]]] = []
    for line, card in sorted(placed, key=lambda pair: (pair[0].start / direction).imag):
        drop = ((line.start - rows[-1][-1][0].start) / direction).imag * abs(direction) if rows else 0
        if rows and drop < 1.2 * line.height:
            rows[-1].append((line, card))
        else:
            rows.append([(line, card)])
    return [card for row in rows for _, card in sorted(row, key=lambda pair: (pair[0].start / direction).real)]
