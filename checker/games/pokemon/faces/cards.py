"""Pokémon cards: name, HP, attack names, set code, number and printed set size, weighed together."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from rapidfuzz import fuzz, process

from card_db import Card, Catalogue
from card_db.catalogue import ENGLISH
from card_db.names import name_key
from checker.games.pokemon.faces import energy, footers
from checker.games.pokemon.faces.energy import is_energy
from checker.games.pokemon.faces.footers import Footer
from checker.games.pokemon.faces.heads import Face, face_above, overlooked_faces, titled_faces
from checker.matching.card_names import CardNames
from checker.matching.faces import thresholds
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import BoxReader, Frame
from checker.model import Identity, PrintedLine, ScannedCard, Sureness
from checker.model.lattice import Floats

# In log odds. A move is an attack or an Ability.
HP_AGREES, MOVE_AGREES = 7.0, 5.0
NAME_UNREAD = 6.0  # how far behind the best name one starts that only a move suggests
NUMBER_UNREAD = -14.0  # the lowest score for a card's number
MOVE_RATIO = 84  # the fuzz ratio from which a line shows a move


def find_cards(lines: list[PrintedLine], names: CardNames, read_boxes: BoxReader) -> list[ScannedCard]:
    """The cards that the lines of print in one photo show. Each begins as a title, or as a footer with none."""
    catalogue = names.catalogue
    faces = titled_faces(lines, catalogue)
    faces += overlooked_faces(faces, lines, catalogue, read_boxes)
    for line in lines:
        if face := face_above(line, faces):
            face.lines.append(line)
    for face in faces:
        if face.title and not face.title.is_clear:
            face.lines += read_boxes([line.box for line in face.lines if not line.lattice and _may_be_move(line, face)])
    unread = [line for face in faces for line in face.lines if not line.lattice and _may_be_footer(line, face)]
    read = [*lines, *read_boxes([line.box for line in unread])]
    feet = [*filter(footers.is_footer, read), *footers.joined_footers(read, read_boxes)]
    _give_footers(footers.read_footers(feet, read_boxes), faces, lines, catalogue)
    _look_for_footers([face for face in faces if face.title and not face.footer])
    cards = [_identify(face, names, read_boxes) for face in faces]
    return [card for card in cards if card]


def _may_be_move(line: PrintedLine, face: Face) -> bool:
    return 0.5 < face.frame.place(line.start).imag < 1.3 and 2.5 < line.length < 14


def _may_be_footer(line: PrintedLine, face: Face) -> bool:
    place = face.frame.place(line.start)
    return place.imag > 0.8 and 2 < line.length < 11 and abs(face.frame.unit) > thresholds.FOOTER_CARD_PIXELS


def _give_footers(found: list[Footer], faces: list[Face], lines: list[PrintedLine], catalogue: Catalogue) -> None:
    """Attach each footer to a face above it: first where its number fits the name, and then the nearest.

    A footer that is left over adds a face, for a card that shows only its foot.
    """
    offers = [
        (not _fits(footer, face, catalogue), far, footer, face)
        for footer in found
        for face in faces
        if face.names and (far := _from_the_foot(footer.line, face)) is not None
    ]
    for *_, footer, face in sorted(offers, key=lambda offer: offer[:2]):
        if not face.footer and not _is_given(footer, faces):
            face.footer = footer
    for footer in found:
        if not _is_given(footer, faces):
            frame = Frame.of(footer.line, 28)
            above = [line for line in lines if -0.3 < (at := frame.place(line.start)).real < 0.8 and -0.7 < at.imag < 0]
            bare = [face for face in faces if face.names and not face.footer]
            may_repeat = any(_fits(footer, face, catalogue) for face in bare)  # such as one that lies upside down
            faces.append(Face(None, frame, lines=above, footer=footer, may_repeat=may_repeat))


def _fits(footer: Footer, face: Face, catalogue: Catalogue) -> bool:
    return bool(footer.number_scores(_prints(face, catalogue)).max() > -thresholds.FOOTER_MISFIT)


def _from_the_foot(line: PrintedLine, face: Face) -> float | None:
    """How far the line is from the face's foot, in card widths. None if it cannot be on that card."""
    place = face.frame.place(line.centre)
    feet = energy.foot_places(face.title) if face.title and is_energy(face.title) else (1.25j,)
    is_below = min(-0.4, *(foot.real - 0.2 for foot in feet)) < place.real < 1.2 and 0.75 < place.imag < 2.3
    return min(abs(place - foot) for foot in feet) if is_below else None


def _is_given(footer: Footer, faces: list[Face]) -> bool:
    """Whether a face has this footer, or another reading of the same print."""
    given = [Frame.of(face.footer.line, origin=face.footer.line.centre) for face in faces if face.footer]
    return any(abs((at := frame.place(footer.line.centre)).real) < 2.5 and abs(at.imag) < 0.8 for frame in given)


def _look_for_footers(faces: list[Face]) -> None:
    """Give each face a line of digits at its foot as its footer. It may fit a number though it read as none."""
    for face in faces:
        lines = [line for line in face.lines if _may_be_footer(line, face) and re.search(r"\d{4}", line.key)]
        if lines:
            face.footer = Footer(lines[0], tuple(lines))


def _prints(face: Face, catalogue: Catalogue) -> list[Card]:
    """The prints that the face may be: those of its likelier names, or with no title, those of its number."""
    if not face.title:
        return footers.cards_numbered(face.footer, catalogue) if face.footer else []
    best = max(face.names.values(), default=0)
    return [card for name, score in face.names.items() if score > best - 12 for card in catalogue.prints(name)]


@lru_cache(maxsize=2)
def _move_index(catalogue: Catalogue) -> dict[str, set[str]]:
    """The key of each longer move, with the names of the cards that have it."""
    index = defaultdict(set)
    for name, records in catalogue.records.items():
        for record in records:
            for move in [*record.get("abilities", ()), *dict(record.get("attacks", ()))]:
                index[name_key(move)].add(name)
    return {key: names for key, names in index.items() if len(key) > 5}


def _add_names_by_moves(face: Face, catalogue: Catalogue) -> set[str]:
    """Where the title is unclear, add the names of cards that have the moves under it. Return those names."""
    if not face.title or face.title.is_clear:
        return set()
    index, floor = _move_index(catalogue), max(face.names.values(), default=0) - NAME_UNREAD
    texts = {line.key.rstrip("0123456789") for line in face.lines}
    moves = [process.extractOne(text, index.keys(), scorer=fuzz.ratio, score_cutoff=90) for text in texts]
    added = {name for move in moves if move for name in index[move[0]] if face.names.get(name, -np.inf) < floor}
    face.names |= dict.fromkeys(sorted(added), floor)
    return added


def _move_scores(face: Face, cards: list[Card]) -> Floats:
    """For each card, the log odds that its moves on the face give it."""
    texts = [line.key for line in face.lines if 2 < len(line.key) < 34]

    @cache
    def shows(move: str) -> bool:
        key = name_key(move)
        scorer = fuzz.partial_ratio if len(key) > 6 else fuzz.ratio
        return any(
            len(text) >= len(key) - 1 and scorer(key, text.rstrip("0123456789x")) >= MOVE_RATIO for text in texts
        )

    return np.array([MOVE_AGREES * sum(map(shows, [*card.abilities, *dict(card.attacks)])) for card in cards])


def _identify(face: Face, names: CardNames, read_boxes: BoxReader) -> ScannedCard | None:
    """Weigh name, HP, moves and footer to choose the face's print. None if it proves to be no card."""
    by_moves = _add_names_by_moves(face, names.catalogue)
    cards = _prints(face, names.catalogue)
    anchor = face.title.line if face.title else face.footer.line if face.footer else None
    if not cards or not anchor:
        unknown = titling.in_doubt(Identity(), "No card in the catalogue has this number.")
        return ScannedCard(unknown, anchor.box) if anchor and not face.title and anchor.confidence > 0.9 else None
    by_text = np.array([face.names.get(card.name, 0) + (HP_AGREES if card.hp == face.hp else 0) for card in cards])
    by_text = by_text + _move_scores(face, cards)
    by_number = np.full(len(cards), NUMBER_UNREAD)
    if face.footer:
        by_number = np.maximum(face.footer.number_scores(cards), by_number)
    total = by_text + by_number + (face.footer.code_scores(cards) if face.footer else 0)
    order = [int(index) for index in np.lexsort((-np.arange(len(cards)), -total))]
    best = cards[order[0]]
    gap = total[order[0]] - max((total[index] for index in order if cards[index].name != best.name), default=-np.inf)
    print_gap = total[order[0]] - (total[order[1]] if order[1:] else -np.inf)
    misfit = -by_number[order[0]]
    numbered = misfit <= thresholds.FOOTER_MISFIT and print_gap >= thresholds.PRINT_GAP
    if face.title:
        backing = by_text[order[0]] - face.names[best.name]  # from its HP and moves
        fit = replace(face.title.fit, gap=np.inf)
        if best.name in by_moves:
            proven = numbered or backing > HP_AGREES + MOVE_AGREES
        elif face.title.line.confidence < thresholds.TITLE_CONFIDENCE and fit.letters < thresholds.LONG_TITLE:
            proven = numbered or backing > HP_AGREES
        else:
            proven = fit.sure or (fit.on_a_card and (numbered or backing > (0 if fit.close else HP_AGREES)))
        name_sure = proven and gap >= thresholds.CARD_NAME_GAP
    else:
        name_sure = numbered = misfit <= thresholds.LONE_FOOTER_MISFIT and print_gap >= thresholds.PRINT_GAP
    if face.title and is_energy(face.title):  # nothing but its number tells one type from another
        name_sure = misfit <= thresholds.FOOTER_MISFIT and gap >= thresholds.NAME_GAP
        if misfit > thresholds.FOOTER_MISFIT:
            best = names.catalogue.prints(energy.name_by_colour(face.title, read_boxes))[-1]
    # Attacks and HP rule prints out, but prove none: the catalogue may lack the one in the photo.
    namesakes = [(score, card) for score, card in zip(by_text, cards, strict=True) if card.name == best.name]
    fitting = tuple(card for score, card in namesakes if score > max(score for score, _ in namesakes) - MOVE_AGREES)
    card = Identity(best.name, fitting, sureness=Sureness.FIRM, language=_language(face, best, names.catalogue))
    if numbered or not face.title:
        card = replace(card, cards=(best,), set=best.set, number=best.number, number_written=True)
    if face.may_repeat:
        card = titling.in_doubt(card, "This may be the foot of a card that is counted already.")
    elif not name_sure:
        others = [str(cards[index]) if not face.title else cards[index].name for index in order]
        card = titling.in_doubt(card, "The card was hard to read.", list(dict.fromkeys(others))[:9])
    return ScannedCard(card, anchor.box)


def _language(face: Face, card: Card, catalogue: Catalogue) -> str | None:
    """The language that the footer prints, or else the one foreign language that spells the title so."""
    if face.footer and (language := face.footer.language(card)):
        return language
    if not face.title or not face.title.fit.sure or face.title.key in name_key(card.name):
        return None
    spoken = [
        language
        for language, table in catalogue.aliases.items()
        if any(card.name in names and name_key(text) == face.title.key for text, names in table.items())
    ]
    return spoken[0] if len(spoken) == 1 and spoken != [ENGLISH] else None
