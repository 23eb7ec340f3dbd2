"""Pokémon cards: name, HP, attack names, set code, number and printed set size, weighed together."""

import colorsys
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from card_db import Card, Catalogue
from card_db.catalogue import ENGLISH
from card_db.names import name_key
from card_db.pokemon.naming import BASIC_ENERGY_NAMES
from checker.games.plain import PlainNames
from checker.lattice import Floats
from checker.matching import sureness
from checker.matching.faces import pokemon_footers as footers
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import Frame, Look
from checker.matching.faces.pokemon_footers import Footer
from checker.matching.faces.pokemon_gaps import likely_titles
from checker.matching.faces.titles import Title
from checker.model import Identity
from checker.physical import ScannedCard, Words

CARD_WIDTH = 13.5  # in heights of the title's line, roughly
_STAGES = (
    "",
    "basic",
    "stage1",
    "stage2",
    "stage",
    "basis",
    "base",
    "basico",
    "phase1",
    "phase2",
    "niveau1",
    "niveau2",
)
_STAGE = re.compile(r"^(?:[bs]as[i1l][cg]o?|[s5]tag[ei]?[12il]?(?=[a-z]{3})|basis|phase[12]|niveau[12])")
_HP = re.compile(r"(?:h?p|hr|pv|kp|ps|w)?([1-3]?\d0)(?:hp)?.?$")
_HP_ENDINGS = (
    "",
    *(f"{a}{hp}{b}" for hp in range(30, 400, 10) for a, b in (("", ""), ("hp", ""), ("", "hp"), ("p", ""))),
)
_EVOLVES = re.compile(r"ev[o0][a-z]{1,4}(fr[o0]m|de|da)|entwickelt|^put|^this")
# Words that head or label many cards. They are no title, whatever card has that name.
_LABELS = {
    "trainer",
    "supporter",
    "item",
    "stadium",
    "pokemontool",
    "tool",
    "ability",
    "pokemon",
    "weakness",
    "retreat",
}
_LABELS |= {"resistance", "specialenergy", "acespec", "future", "ancient", "tera", "pokemonexrule", "basicpokemon"}
ENERGY_TITLES = ("energy", "basicenergy")
# Printed as logos or in smaller letters, so they are often not read.
_LOGO = re.compile(r"[ -](ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK|LV\.X|δ|◇|☆)(?= |$)|[♀♂]|(?<=\w) [XY](?= ex$)")
_SMALL_PREFIX = re.compile(r"^(.+'s|Mega|M|Galarian|Alolan|Hisuian|Paldean|Radiant|\w+ Mask|Bloodmoon|\w+ Strike) ")
LOGO_UNREAD, PREFIX_UNREAD = 2.0, 5.0
HP_AGREES, MOVE_AGREES, MOVE_RATIO = 5.0, 5.0, 84
NUMBER_UNREAD = -14.0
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


@dataclass(eq=False)
class _Face:
    """What was read of one card."""

    title: Title | None
    frame: Frame  # in card widths
    names: dict[str, float] = field(default_factory=dict)  # each with how well it fits the title
    lines: list[Words] = field(default_factory=list)
    hp: int | None = None
    footer: Footer | None = None


def find_cards(words: list[Words], names: PlainNames, look: Look) -> list[ScannedCard]:
    catalogue = names.catalogue
    faces = _titled_faces(words, catalogue)
    faces += _overlooked_faces(faces, words, catalogue, look)
    for line in words:
        if face := _face_above(line, faces):
            face.lines.append(line)
    unread = [line for face in faces for line in face.lines if not line.lattice and _may_be_footer(line, face)]
    found = footers.read_footers(
        [line for line in [*words, *look([u.box for u in unread])] if footers.is_footer(line)], look
    )
    for footer in found:
        _give_footer(footer, faces, words, catalogue)
    _look_for_footers([face for face in faces if face.title and not face.footer])
    cards = [_identify(face, names, look) for face in faces]
    return [card for card in cards if card]


@lru_cache(maxsize=2)
def _title_index(catalogue: Catalogue) -> dict[str, dict[str, float]]:
    """What a title may read as, with the names that it stands for and the cost of what went unread."""
    index: dict[str, dict[str, float]] = defaultdict(dict)
    spellings = [(name, [name]) for name in catalogue.records]
    spellings += [(text, list(names)) for table in catalogue.aliases.values() for text, names in table.items()]
    for text, names in spellings:
        plain = _LOGO.sub("", text)
        forms = [(text, 0.0), (plain, LOGO_UNREAD)]
        if catalogue.records[names[0]][0].get("kind") == "pokemon":
            forms += [(_SMALL_PREFIX.sub("", form), cost + PREFIX_UNREAD) for form, cost in forms]
        for form, cost in forms:
            own = index[name_key(form)]
            own.update({name: min(cost + (text != name), own.get(name, np.inf)) for name in names})
    index.update({key: dict.fromkeys(sorted(BASIC_ENERGY_NAMES), 0.0) for key in ENERGY_TITLES})
    return {key: names for key, names in index.items() if key and key.isascii() and key not in _LABELS}


def _possible_faces(lines: list[Words], words: list[Words], catalogue: Catalogue) -> list[_Face]:
    """A face for each of the lines that spells a name."""
    index = _title_index(catalogue)
    keys = {line: name_key(line.text) for line in lines if not line.text.endswith((".", ",")) or len(line.text) > 9}
    keys = {line: key for line, key in keys.items() if not _EVOLVES.search(key) and _STAGE.sub("", key) not in _LABELS}
    bare = {line: key if key in index else _HP.sub("", _STAGE.sub("", key)) for line, key in keys.items()}
    faces = []
    for title in titling.find_titles(bare, list(index), _STAGES, _HP_ENDINGS):
        if title.fit.on_a_card:
            face = _Face(title, Frame.of(title.words, CARD_WIDTH))
            for key, score in title.scores.items():
                face.names |= {
                    name: max(score - cost, face.names.get(name, -np.inf)) for name, cost in index[key].items()
                }
            face.hp = _hp(title, face.frame, words)
            faces.append(face)
    return faces


def _overlooked_faces(faces: list[_Face], words: list[Words], catalogue: Catalogue, look: Look) -> list[_Face]:
    found: list[_Face] = []
    for boxes in likely_titles([face.title.words for face in faces if face.title], words):
        tried = [(face.title.fit, face) for face in _possible_faces(look(boxes), words, catalogue) if face.title]
        best = max(tried, key=lambda item: item[0].letters - item[0].misfit, default=None)
        near = [other.frame.place(best[1].frame.origin) for other in [*faces, *found]] if best else []
        if best and best[0].letters > 3 and all(abs(at.real) > 0.5 or abs(at.imag) > 0.13 for at in near):
            found.append(best[1])
    return found


def _titled_faces(words: list[Words], catalogue: Catalogue) -> list[_Face]:
    faces = _possible_faces(words, words, catalogue)
    titles = [face.title for face in faces if face.title]
    vouched = [face for face in faces if _has_heading(face, words, catalogue)]
    large = titling.large_enough(titles, [face.title for face in vouched if face.title])
    kept = [
        face
        for face in faces
        if face in vouched or (face.title in large and not _is_card_text(face, vouched, words, catalogue))
    ]
    return [face for face in kept if not any(_says_it_better(other, face) for other in kept if other is not face)]


def _hp(title: Title, frame: Frame, words: list[Words]) -> int | None:
    beside = [line for line in words if 0.25 < (at := frame.place(line.centre)).real < 1 and abs(at.imag) < 0.07]
    for line in [title.words, *sorted(beside, key=lambda line: abs(line.centre - frame.origin))]:
        key = name_key(line.text)
        if (line is title.words or len(key) <= 7) and (found := _HP.search(key)) and int(found[1]) >= 30:
            return int(found[1])
    return None


def _has_heading(face: _Face, words: list[Words], catalogue: Catalogue) -> bool:
    """Whether what stands around the name shows that it heads a card: its HP, its stage, or the word TRAINER."""
    assert face.title
    best = max(face.names.values())
    prints = [card for name, score in face.names.items() if score > best - 8 for card in catalogue.prints(name)]
    around = [(face.frame.place(line.start), name_key(line.text)) for line in words if line.text]
    if catalogue.prints(max(face.names, key=face.names.__getitem__))[0].kind == "pokemon":
        staged = any(_STAGE.match(key + "xxx") for at, key in around if -0.3 < at.real < 0.05 and abs(at.imag) < 0.06)
        return any(card.hp == face.hp for card in prints) or (staged and face.title.fit.sure)
    labels = ("trainer", "supporter", "item", "stadium", "pokemontool", "energy", "specialenergy", "basicenergy")
    above = [key for at, key in around if -0.2 < at.real < 0.9 and -0.2 < at.imag < -0.025]
    return len(face.title.key) > 2 and any(fuzz.ratio(key, label) >= 80 for key in above for label in labels)


def _is_card_text(face: _Face, vouched: list[_Face], words: list[Words], catalogue: Catalogue) -> bool:
    """An attack, an illustrator or a line of rules may spell a card's name."""
    assert face.title
    line = face.title.words
    if not face.title.fit.sure or len(face.title.key) < 4 or not re.match(r"\W*[A-Z]", line.text):
        return True
    if (above := _face_above(line, vouched)) and 0.55 < above.frame.place(line.centre).imag < 1.12:
        return True
    neighbours = [(face.frame.place(other.start), other) for other in words if other is not line]
    in_paragraph = any(
        abs(at.imag) < 0.1
        and -0.9 < at.real < 0.1
        and abs(other.along) > 14 * other.height
        and other.height > 0.7 * line.height
        for at, other in neighbours
    )
    after_evolves = any(
        abs(at.imag) < 0.04 and -0.6 < at.real < 0 and "volves" in other.text for at, other in neighbours
    )
    return in_paragraph or after_evolves


def _says_it_better(other: _Face, face: _Face) -> bool:
    """Two lines of one card's head are one card: "Evolves from X" under a name, or ENERGY above one."""
    assert other.title and face.title
    at = other.frame.place(face.title.words.start)
    if not (-0.6 < at.real < 0.8 and abs(at.imag) < 0.13):
        return False
    ranks = [
        (own.key not in ENERGY_TITLES, own.fit.sure, own.words.height, own.words.box)
        for own in (other.title, face.title)
    ]
    beside = at.real > 0.5 or at.real < -0.35
    return ranks[0] > ranks[1] and (not beside or face.title.key in ENERGY_TITLES)


def _face_above(line: Words, faces: list[_Face]) -> _Face | None:
    places = [(face.frame.place(line.start), face) for face in faces if face.title and face.frame.runs_with(line)]
    inside = [
        (at.imag + abs(at.real - 0.2), face) for at, face in places if -0.35 < at.real < 0.85 and 0.1 < at.imag < 1.9
    ]
    return min(inside, key=lambda item: item[0])[1] if inside else None


def _may_be_footer(line: Words, face: _Face) -> bool:
    at = face.frame.place(line.start)
    return (
        at.imag > 0.8 and 2 < abs(line.along) / line.height < 11 and abs(face.frame.unit) > sureness.FOOTER_CARD_PIXELS
    )


def _give_footer(footer: Footer, faces: list[_Face], words: list[Words], catalogue: Catalogue) -> None:
    """To the card above it, if that can be its card. Otherwise it is a card that shows only its foot."""
    if any(face.footer and abs(face.footer.words.centre - footer.words.centre) < footer.words.height for face in faces):
        return
    places = [(face.frame.place(footer.words.centre), face) for face in faces if face.title and not face.footer]
    below = [(abs(at - 1.25j), face) for at, face in places if -0.4 < at.real < 1.2 and 0.75 < at.imag < 2.3]
    offers = [(footer.number_scores(_prints(face, catalogue)).max() > -8, -far, id(face), face) for far, face in below]
    if offers:
        max(offers)[-1].footer = footer
        return
    frame = Frame.of(footer.words, 28)
    above = [line for line in words if -0.3 < (at := frame.place(line.start)).real < 0.8 and -0.7 < at.imag < 0]
    faces.append(_Face(None, frame, lines=above, footer=footer))


def _look_for_footers(faces: list[_Face]) -> None:
    """Small print at the foot that did not read as a number may still fit one."""
    for face in faces:
        lines = [line for line in face.lines if _may_be_footer(line, face) and re.search(r"\d{4}", name_key(line.text))]
        if lines:
            face.footer = Footer(lines[0], tuple(lines))


def _prints(face: _Face, catalogue: Catalogue) -> list[Card]:
    if not face.title:
        return footers.cards_numbered(face.footer, catalogue) if face.footer else []
    best = max(face.names.values())
    return [card for name, score in face.names.items() if score > best - 12 for card in catalogue.prints(name)]


def _move_scores(face: _Face, cards: list[Card]) -> Floats:
    texts = [key for line in face.lines if len(key := name_key(line.text)) > 2 and len(key) < 34]

    @lru_cache(maxsize=None)  # noqa: UP033
    def shows(move: str) -> bool:
        key = name_key(move)
        scorer = fuzz.partial_ratio if len(key) > 6 else fuzz.ratio
        return any(
            len(text) >= len(key) - 1 and scorer(key, text.rstrip("0123456789x")) >= MOVE_RATIO for text in texts
        )

    return np.array([MOVE_AGREES * sum(map(shows, [*card.abilities, *dict(card.attacks)])) for card in cards])


def _identify(face: _Face, names: PlainNames, look: Look) -> ScannedCard | None:
    cards = _prints(face, names.catalogue)
    anchor = face.title.words if face.title else face.footer.words if face.footer else None
    if not cards or not anchor:
        unknown = titling.in_doubt(Identity(), "No card in the catalogue has this number.")
        return ScannedCard(unknown, anchor.box) if anchor and anchor.confidence > 0.9 else None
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
    numbered = misfit <= sureness.FOOTER_MISFIT and print_gap >= sureness.PRINT_GAP
    if face.title:
        backed = numbered or seen[order[0]] > face.names[best.name]
        fit = replace(face.title.fit, gap=np.inf)
        name_sure = gap >= sureness.CARD_NAME_GAP and (fit.sure or (backed and fit.on_a_card))
    else:
        name_sure = numbered = misfit <= sureness.LONE_FOOTER_MISFIT and print_gap >= sureness.PRINT_GAP
    if face.title and face.title.key in ENERGY_TITLES and not numbered:
        best = names.catalogue.prints(_energy_by_colour(look([face.frame.box(0, 0.25, 0.12, 0.45)])[0]))[-1]
    # Attacks and HP rule prints out, but prove none: the catalogue may lack the one in the photo.
    own = [(score, card) for score, card in zip(seen, cards, strict=True) if card.name == best.name]
    fitting = tuple(card for score, card in own if score > max(score for score, _ in own) - MOVE_AGREES)
    card = Identity(best.name, fitting, name_sure=True, sure=True, language=_language(face, best, names.catalogue))
    if numbered or not face.title:
        card = replace(card, cards=(best,), set=best.set, number=best.number, number_written=True)
    if not name_sure:
        others = [str(cards[at]) if not face.title else cards[at].name for at in order]
        card = titling.in_doubt(card, "The card was hard to read.", list(dict.fromkeys(others))[:9])
    return ScannedCard(card, anchor.box)


def _language(face: _Face, card: Card, catalogue: Catalogue) -> str | None:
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


def _energy_by_colour(ground: Words) -> str:
    """Only ever a guess: light and sleeves shift colours too much."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in ground.colour))
    if value < 0.3 or saturation < 0.15:
        return "Darkness Energy" if value < 0.4 else "Metal Energy"
    return next(f"{kind} Energy" for limit, kind in _ENERGY_HUES.items() if 360 * hue <= limit)
