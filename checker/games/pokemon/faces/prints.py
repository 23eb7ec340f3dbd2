"""Which print a face shows: its name, HP, moves, set code, number and printed set size are weighed together."""

from dataclasses import replace

import numpy as np

from card_db import Card, Catalogue
from card_db.catalogue import ENGLISH
from card_db.names import name_key
from checker.games.pokemon.faces import energy, footers
from checker.games.pokemon.faces.energy import is_energy
from checker.games.pokemon.faces.heads import Face
from checker.games.pokemon.faces.moves import add_names_by_moves, moves_shown
from checker.matching.card_names import CardNames
from checker.matching.faces import thresholds
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import BoxReader
from checker.model import Identity, ScannedCard, Sureness

# In log odds.
HP_AGREES, MOVE_AGREES = 7.0, 5.0
NUMBER_UNREAD = -14.0  # the lowest score for a card's number


def possible_prints(face: Face, catalogue: Catalogue) -> list[Card]:
    """The prints that the face may be: those of its likelier names, or with no title, those of its number."""
    if not face.title:
        return footers.cards_numbered(face.footer, catalogue) if face.footer else []
    best = max(face.names.values(), default=0)
    return [card for name, score in face.names.items() if score > best - 12 for card in catalogue.prints(name)]


def identify(face: Face, names: CardNames, read_boxes: BoxReader) -> ScannedCard | None:
    """Weigh name, HP, moves and footer to choose the face's print. None if it proves to be no card."""
    by_moves = add_names_by_moves(face, names.catalogue)
    cards = possible_prints(face, names.catalogue)
    anchor = face.title.line if face.title else face.footer.line if face.footer else None
    if not cards or not anchor:
        unknown = titling.in_doubt(Identity(), "No card in the catalogue has this number.")
        return ScannedCard(unknown, anchor.box) if anchor and not face.title and anchor.confidence > 0.9 else None
    by_text = np.array([face.names.get(card.name, 0) + (HP_AGREES if card.hp == face.hp else 0) for card in cards])
    by_text = by_text + MOVE_AGREES * moves_shown(face, cards)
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
