"""Find the Pokémon cards in a photo, and give each the lines of print and the footer that belong to it."""

import re

from card_db import Catalogue
from checker.games.pokemon.faces import energy, footers
from checker.games.pokemon.faces.energy import is_energy
from checker.games.pokemon.faces.footers import Footer
from checker.games.pokemon.faces.heads import Face, face_above, overlooked_faces, titled_faces
from checker.games.pokemon.faces.prints import identify, possible_prints
from checker.matching.card_names import CardNames
from checker.matching.faces import thresholds
from checker.matching.faces.frames import BoxReader, Frame
from checker.model import PrintedLine, ScannedCard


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
    cards = [identify(face, names, read_boxes) for face in faces]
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
    return bool(footer.number_scores(possible_prints(face, catalogue)).max() > -thresholds.FOOTER_MISFIT)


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
