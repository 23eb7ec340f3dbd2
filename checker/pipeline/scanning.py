"""Photos of cards: their faces, their backs and their slabs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

from checker.errors import InputError, UsageError
from checker.games.support import GameSupport
from checker.matching.card_names import CardNames
from checker.model import Back, Box, Deck, Entry, Game, Line, Picture, PrintedLine, Scan, ScannedCard, SlabLabel
from checker.vision import worker
from checker.vision.worker import Job


def scan_cards(pictures: Sequence[Picture], names: CardNames, support: GameSupport, seconds: float) -> Scan:
    """The cards and slab labels in the pictures. Each picture may take `seconds`."""
    from checker.matching import faces  # it needs numpy, which a typed list does without

    if not names.catalogue:
        raise UsageError(f"Cards are known by their names, and {names.game.name} has no card list. Import one first.")
    cards: list[ScannedCard] = []
    labels: list[SlabLabel] = []
    for at, picture in enumerate(pictures):
        with worker.one_sitting():
            words = worker.run(Job.FIND_WORDS, picture, (support.names_in_bars,), seconds)
            own_cards, own_labels = faces.find_cards(
                words, names, partial(_look, picture, seconds), resolve_name(support.face_reader)
            )
        cards += [replace(card, picture=at) for card in own_cards]
        labels += [replace(label, picture=at) for label in own_labels]
    if not cards and not labels:
        raise InputError("no cards found. Photograph them face up, close enough for their names to be read.")
    return Scan(tuple(cards), tuple(pictures), tuple(labels))


def _look(picture: Picture, seconds: float, boxes: Sequence[Box]) -> list[PrintedLine]:
    return worker.run(Job.LOOK_AT, picture, (boxes,), seconds) if boxes else []


def scan_backs(pictures: Sequence[Picture], seconds: float) -> tuple[Back, ...]:
    """The backs in the pictures. Each is compared only within its photo, since the light differs between them."""
    found = [
        (at, back) for at, picture in enumerate(pictures) for back in worker.run(Job.FIND_BACKS, picture, (), seconds)
    ]
    if not found:
        raise InputError("no backs found. Lay the cards face down with gaps between, on a table of another colour.")
    return tuple(replace(back, picture=at) for at, back in found)


def as_deck(scan: Scan, game: Game) -> Deck:
    """The cards as a list. A photo may have missed one, so it may hold more unless a person has said it is whole."""
    entries, twice = [], scan.maybe_twice
    photos = sorted({item.picture for item in scan.cards})
    for item, places in scan.grouped():
        line = Line(item.card.label or "a card", str(len(places)), box=item.box, picture=item.picture)
        doubt = None if item.card.name_sure else "It may not be a card."
        shown_in = [scan.cards[at].picture for at in places]
        per_photo = tuple(map(shown_in.count, photos)) if item.card.face in twice else ()
        entries.append(Entry(line, len(places), item.card, game.zone_of(item.card.cards), doubt, per_photo=per_photo))
    return Deck(tuple(entries), pictures=scan.pictures, reaches_edge=not scan.whole)
