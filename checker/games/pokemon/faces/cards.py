"""Pokémon cards: name, HP, attack names, set code, number and printed set size, weighed together."""

import colorsys
import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz, process

from card_db import Card, Catalogue
from card_db.catalogue import ENGLISH
from card_db.names import name_key
from checker.games.pokemon.faces import footers
from checker.games.pokemon.faces.footers import Footer
from checker.games.pokemon.faces.heads import ENERGY_TITLES, Face, face_above, overlooked_faces, titled_faces
from checker.matching.card_names import CardNames
from checker.matching.faces import thresholds
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import Frame, Look
from checker.model import Identity, PrintedLine, ScannedCard, Sureness
from checker.model.lattice import Floats

HP_AGREES, MOVE_AGREES, MOVE_RATIO = 7.0, 5.0, 84
NAME_UNREAD, NUMBER_UNREAD = 6.0, -14.0
_ENERGY_HUES = {
    15: "Fire",
    38: "Fighting",
    70: "Lightning",
    170: "Grass",
    245: "Water",
    315: "Psychic",
    345: "Fairy",
    360: "Fire",
}


def find_cards(words: list[PrintedLine], names: CardNames, look: Look) -> list[ScannedCard]:
    catalogue = names.catalogue
    faces = titled_faces(words, catalogue)
    faces += overlooked_faces(faces, words, catalogue, look)
    for line in words:
        if face := face_above(line, faces):
            face.lines.append(line)
    for face in faces:
        if face.title and not face.title.is_clear:
            face.lines += look([line.box for line in face.lines if not line.lattice and _may_be_move(line, face)])
    unread = [line for face in faces for line in face.lines if not line.lattice and _may_be_footer(line, face)]
    found = footers.read_footers(
        [line for line in [*words, *look([u.box for u in unread])] if footers.is_footer(line)], look
    )
    for footer in found:
        _give_footer(footer, faces, words, catalogue)
    _look_for_footers([face for face in faces if face.title and not face.footer])
    cards = [_identify(face, names, look) for face in faces]
    return [card for card in cards if card]


def _may_be_move(line: PrintedLine, face: Face) -> bool:
    return 0.5 < face.frame.place(line.start).imag < 1.3 and 2.5 < line.length < 14


def _may_be_footer(line: PrintedLine, face: Face) -> bool:
    at = face.frame.place(line.start)
    return at.imag > 0.8 and 2 < line.length < 11 and abs(face.frame.unit) > thresholds.FOOTER_CARD_PIXELS


def _give_footer(footer: Footer, faces: list[Face], words: list[PrintedLine], catalogue: Catalogue) -> None:
    """To the card above it, if that can be its card. Otherwise it is a card that shows only its foot."""
    if any(face.footer and abs(face.footer.words.centre - footer.words.centre) < footer.words.height for face in faces):
        return
    places = [(face.frame.place(footer.words.centre), face) for face in faces if face.names and not face.footer]
    below = [(abs(at - 1.25j), face) for at, face in places if -0.4 < at.real < 1.2 and 0.75 < at.imag < 2.3]
    offers = [(footer.number_scores(_prints(face, catalogue)).max() > -8, -far, id(face), face) for far, face in below]
    if offers:
        max(offers)[-1].footer = footer
        return
    frame = Frame.of(footer.words, 28)
    above = [line for line in words if -0.3 < (at := frame.place(line.start)).real < 0.8 and -0.7 < at.imag < 0]
    faces.append(Face(None, frame, lines=above, footer=footer))


def _look_for_footers(faces: list[Face]) -> None:
    """Small print at the foot that did not read as a number may still fit one."""
    for face in faces:
        lines = [line for line in face.lines if _may_be_footer(line, face) and re.search(r"\d{4}", line.key)]
        if lines:
            face.footer = Footer(lines[0], tuple(lines))


def _prints(face: Face, catalogue: Catalogue) -> list[Card]:
    if not face.title:
        return footers.cards_numbered(face.footer, catalogue) if face.footer else []
    best = max(face.names.values(), default=0)
    return [card for name, score in face.names.items() if score > best - 12 for card in catalogue.prints(name)]


@lru_cache(maxsize=2)
def _move_index(catalogue: Catalogue) -> dict[str, set[str]]:
    index = defaultdict(set)
    for name, records in catalogue.records.items():
        for record in records:
            for move in [*record.get("abilities", ()), *dict(record.get("attacks", ()))]:
                index[name_key(move)].add(name)
    return {key: names for key, names in index.items() if len(key) > 5}


def _add_names_by_moves(face: Face, catalogue: Catalogue) -> set[str]:
    """Where the name is unclear, the cards that have the attacks and Abilities under it come into question too."""
    if not face.title or face.title.is_clear:
        return set()
    index, floor = _move_index(catalogue), max(face.names.values(), default=0) - NAME_UNREAD
    texts = {line.key.rstrip("0123456789") for line in face.lines}
    moves = [process.extractOne(text, index.keys(), scorer=fuzz.ratio, score_cutoff=90) for text in texts]
    added = {name for move in moves if move for name in index[move[0]] if face.names.get(name, -np.inf) < floor}
    face.names |= dict.fromkeys(sorted(added), floor)
    return added


def _move_scores(face: Face, cards: list[Card]) -> Floats:
    texts = [key for line in face.lines if len(key := line.key) > 2 and len(key) < 34]

    @lru_cache(maxsize=None)  # noqa: UP033
    def shows(move: str) -> bool:
        key = name_key(move)
        scorer = fuzz.partial_ratio if len(key) > 6 else fuzz.ratio
        return any(
            len(text) >= len(key) - 1 and scorer(key, text.rstrip("0123456789x")) >= MOVE_RATIO for text in texts
        )

    return np.array([MOVE_AGREES * sum(map(shows, [*card.abilities, *dict(card.attacks)])) for card in cards])


def _identify(face: Face, names: CardNames, look: Look) -> ScannedCard | None:
    by_moves = _add_names_by_moves(face, names.catalogue)
    cards = _prints(face, names.catalogue)
    anchor = face.title.words if face.title else face.footer.words if face.footer else None
    if not cards or not anchor:
        unknown = titling.in_doubt(Identity(), "No card in the catalogue has this number.")
        return ScannedCard(unknown, anchor.box) if anchor and not face.title and anchor.confidence > 0.9 else None
    seen = np.array([face.names.get(card.name, 0) + HP_AGREES * (card.hp == face.hp) for card in cards])
    seen = seen + _move_scores(face, cards)
    number = (
        np.maximum(face.footer.number_scores(cards), NUMBER_UNREAD)
        if face.footer
        else np.full(len(cards), NUMBER_UNREAD)
    )
    total = seen + number + (face.footer.code_scores(cards) if face.footer else 0)
    order = [int(at) for at in np.lexsort((-np.arange(len(cards)), -total))]
    best = cards[order[0]]
    gap = total[order[0]] - max((total[at] for at in order if cards[at].name != best.name), default=-np.inf)
    print_gap = total[order[0]] - (total[order[1]] if order[1:] else -np.inf)
    misfit = -number[order[0]]
    numbered = misfit <= thresholds.FOOTER_MISFIT and print_gap >= thresholds.PRINT_GAP
    if face.title:
        backing = seen[order[0]] - face.names[best.name]
        fit = replace(face.title.fit, gap=np.inf)
        if best.name in by_moves:
            proven = numbered or backing > HP_AGREES + MOVE_AGREES
        elif face.title.words.confidence < thresholds.TITLE_CONFIDENCE and fit.letters < thresholds.LONG_TITLE:
            proven = numbered or backing > HP_AGREES
        else:
            proven = fit.sure or (fit.on_a_card and (numbered or backing > (0 if fit.close else HP_AGREES)))
        name_sure = proven and gap >= thresholds.CARD_NAME_GAP
    else:
        name_sure = numbered = misfit <= thresholds.LONE_FOOTER_MISFIT and print_gap >= thresholds.PRINT_GAP
    if face.title and face.title.key in ENERGY_TITLES and not numbered:
        best = names.catalogue.prints(_energy_by_colour(look([face.frame.box(0, 0.25, 0.12, 0.45)])[0]))[-1]
    # Attacks and HP rule prints out, but prove none: the catalogue may lack the one in the photo.
    own = [(score, card) for score, card in zip(seen, cards, strict=True) if card.name == best.name]
    fitting = tuple(card for score, card in own if score > max(score for score, _ in own) - MOVE_AGREES)
    card = Identity(best.name, fitting, sureness=Sureness.FIRM, language=_language(face, best, names.catalogue))
    if numbered or not face.title:
        card = replace(card, cards=(best,), set=best.set, number=best.number, number_written=True)
    if not name_sure:
        others = [str(cards[at]) if not face.title else cards[at].name for at in order]
        card = titling.in_doubt(card, "The card was hard to read.", list(dict.fromkeys(others))[:9])
    return ScannedCard(card, anchor.box)


def _language(face: Face, card: Card, catalogue: Catalogue) -> str | None:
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


def _energy_by_colour(ground: PrintedLine) -> str:
    """Only ever a guess: light and sleeves shift colours too much."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in ground.colour))
    if value < 0.3 or saturation < 0.15:
        return "Darkness Energy" if value < 0.4 else "Metal Energy"
    return next(f"{kind} Energy" for limit, kind in _ENERGY_HUES.items() if 360 * hue <= limit)
