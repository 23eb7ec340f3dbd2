"""The heads of Pokémon cards: which lines of print are a card's name, and not a mention of one."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from card_db import Catalogue
from card_db.names import name_key
from card_db.pokemon.naming import BASIC_ENERGY_NAMES
from checker.games.pokemon.faces.footers import Footer
from checker.games.pokemon.faces.gaps import likely_titles
from checker.matching.faces import thresholds
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import Frame, Look
from checker.matching.faces.titles import Title
from checker.model import PrintedLine

CARD_WIDTH = 13.5  # in heights of the title's line, roughly
_STAGES = ("", "basic", "stage1", "stage2", "stage", "basis", "base", "basico", "phase1", "phase2", "niveau1")
_STAGE = re.compile(r"^(?:[bs]as[i1l][cg]o?|[s5]tag[ei]?[12il]?(?=[a-z]{3})|basis|phase[12]|niveau[12])")
_HP = re.compile(r"(?:h?p|hr|pv|kp|ps|w)?([1-3]?\d0)(?:hp)?.?$")
_HP_ENDINGS = (
    "",
    *(f"{a}{hp}{b}" for hp in range(30, 400, 10) for a, b in (("", ""), ("hp", ""), ("", "hp"), ("p", ""))),
)
_EVOLVES = re.compile(r"ev[o0][a-z]{1,4}(fr[o0]m|de|da)|entwickelt|^put|^this")
# Words that head or label many cards. They are no title, whatever card has that name.
_LABELS = {"trainer", "supporter", "item", "stadium", "pokemontool", "tool", "ability", "pokemon", "weakness"}
_LABELS |= {"retreat", "resistance", "specialenergy", "acespec", "future", "ancient", "tera", "pokemonexrule"}
_LABELS |= {"basicpokemon"}
_SUBTITLED = ("professorsresearch", "bosssorders")  # with a person's name beside, which is often a card's too
ENERGY_TITLES = ("energy", "basicenergy")
# Printed as logos or in smaller letters, so they are often not read.
_LOGO = re.compile(r"[ -](ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK|LV\.X|δ|◇|☆)(?= |$)|[♀♂]|(?<=\w) [XY](?= ex$)")
_SMALL_PREFIX = re.compile(r"^(.+'s|Mega|M|Galarian|Alolan|Hisuian|Paldean|Radiant|\w+ Mask|Bloodmoon|\w+ Strike) ")
LOGO_UNREAD, PREFIX_UNREAD = 2.0, 5.0


@dataclass(eq=False)
class Face:
    """What was read of one card."""

    title: Title | None
    frame: Frame  # in card widths
    names: dict[str, float] = field(default_factory=dict)  # each with how well it fits the title
    lines: list[PrintedLine] = field(default_factory=list)
    hp: int | None = None
    footer: Footer | None = None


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


def _possible_faces(lines: list[PrintedLine], words: list[PrintedLine], catalogue: Catalogue) -> list[Face]:
    """A face for each of the lines that spells a name."""
    index = _title_index(catalogue)
    keys = {line: line.key for line in lines if not line.text.endswith((".", ",")) or len(line.text) > 9}
    keys = {line: key for line, key in keys.items() if not _EVOLVES.search(key) and _STAGE.sub("", key) not in _LABELS}
    bare = {line: key if key in index else _HP.sub("", _STAGE.sub("", key)) for line, key in keys.items()}
    faces = []
    for title in titling.find_titles(bare, list(index), _STAGES, _HP_ENDINGS):
        if title.fit.on_a_card:
            face = Face(title, Frame.of(title.words, CARD_WIDTH))
            for key, score in title.scores.items():
                face.names |= {
                    name: max(score - cost, face.names.get(name, -np.inf)) for name, cost in index[key].items()
                }
            face.names |= _teams(face, words, catalogue)
            face.hp = _hp(title, face.frame, words)
            faces.append(face)
    return faces


def _teams(face: Face, words: list[PrintedLine], catalogue: Catalogue) -> dict[str, float]:
    """A TAG TEAM's name runs over two lines, and one of them alone may spell another card's."""
    around = [face.frame.place(line.centre) for line in words if "&" in line.text and line.confidence > 0.8]
    if not any(abs(at.real) < 0.7 and 0.02 < abs(at.imag) < 0.1 for at in around):
        return {}
    name, score = max(face.names.items(), key=lambda item: item[1])
    return {team: score for team in catalogue.records if " & " in team and name in team}


def overlooked_faces(faces: list[Face], words: list[PrintedLine], catalogue: Catalogue, look: Look) -> list[Face]:
    found: list[Face] = []
    for boxes in likely_titles([face.title for face in faces if face.title], words):
        seen = look(boxes)
        tried = [(face.title.fit, face) for face in _possible_faces(seen, words, catalogue) if face.title]
        tried = [(fit, face) for fit, face in tried if fit.letters > 3 or (face.title and face.title.is_exact)]
        best = max(tried, key=lambda item: item[0].letters - item[0].misfit, default=None)
        face = best[1] if best else _nameless(seen[0], words)
        near = [other.frame.place(face.frame.origin) for other in [*faces, *found]]
        if all(abs(at.real) > 0.5 or abs(at.imag) > 0.13 for at in near):
            found.append(face)
    return found


def _nameless(head: PrintedLine, words: list[PrintedLine]) -> Face:
    """It becomes a card only if the attacks under it are a card's."""
    title, frame = Title(head, {"?": -np.inf}), Frame.of(head, CARD_WIDTH)
    return Face(title, frame, hp=_hp(title, frame, words))


def titled_faces(words: list[PrintedLine], catalogue: Catalogue) -> list[Face]:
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


def _hp(title: Title, frame: Frame, words: list[PrintedLine]) -> int | None:
    beside = [line for line in words if 0.25 < (at := frame.place(line.centre)).real < 1 and abs(at.imag) < 0.07]
    for line in [title.words, *sorted(beside, key=lambda line: abs(line.centre - frame.origin))]:
        key = line.key
        if (line is title.words or len(key) <= 7) and (found := _HP.search(key)) and int(found[1]) >= 30:
            return int(found[1])
    return None


def _has_heading(face: Face, words: list[PrintedLine], catalogue: Catalogue) -> bool:
    """Whether what stands around the name shows that it heads a card: its HP, its stage, or the word TRAINER."""
    assert face.title
    best = max(face.names.values())
    prints = [card for name, score in face.names.items() if score > best - 8 for card in catalogue.prints(name)]
    around = [(face.frame.place(line.start), line.key) for line in words if line.text]
    if catalogue.prints(max(face.names, key=face.names.__getitem__))[0].kind == "pokemon":
        staged = any(_STAGE.match(key + "xxx") for at, key in around if -0.3 < at.real < 0.05 and abs(at.imag) < 0.06)
        # An attack's damage stands where an HP would, so a blur beside it proves nothing.
        legible = face.title.fit.close and face.title.words.confidence > thresholds.HEADING_CONFIDENCE
        return (legible and any(card.hp == face.hp for card in prints)) or (staged and face.title.fit.sure)
    labels = ("trainer", "supporter", "item", "stadium", "pokemontool", "energy", "specialenergy", "basicenergy")
    above = [key for at, key in around if -0.2 < at.real < 0.9 and -0.2 < at.imag < -0.025]
    return len(face.title.key) > 2 and any(fuzz.ratio(key, label) >= 80 for key in above for label in labels)


def _is_card_text(face: Face, vouched: list[Face], words: list[PrintedLine], catalogue: Catalogue) -> bool:
    """An attack, an illustrator or a line of rules may spell a card's name."""
    assert face.title
    line = face.title.words
    if (
        not face.title.fit.sure
        or (len(face.title.key) < 4 and not face.title.is_exact)
        or not re.match(r"\W*[A-Z]", line.text)
    ):
        return True
    if (above := face_above(line, vouched)) and 0.55 < above.frame.place(line.centre).imag < 1.12:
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


def _says_it_better(other: Face, face: Face) -> bool:
    """Two lines of one card's head are one card: "Evolves from X" under a name, or ENERGY above one."""
    assert other.title and face.title
    at = other.frame.place(face.title.words.start)
    if other.title.key in _SUBTITLED and face.title.key not in _SUBTITLED and 0 < at.real < 0.9 and abs(at.imag) < 0.06:
        return True
    if not (-0.6 < at.real < 0.8 and abs(at.imag) < 0.13):
        return False
    ranks = [
        (own.key not in ENERGY_TITLES, own.fit.sure, own.words.height, own.words.box)
        for own in (other.title, face.title)
    ]
    beside = at.real > 0.5 or at.real < -0.35
    return ranks[0] > ranks[1] and (not beside or face.title.key in ENERGY_TITLES)


def face_above(line: PrintedLine, faces: list[Face]) -> Face | None:
    places = [(face.frame.place(line.start), face) for face in faces if face.title and face.frame.runs_with(line)]
    inside = [(at, face) for at, face in places if -0.35 < at.real < 0.85 and 0.1 < at.imag < 1.9]
    # In pixels, since a title's height gives its card's size only roughly.
    nearest = sorted(inside, key=lambda item: (item[0].imag + abs(item[0].real - 0.2)) * abs(item[1].frame.unit))
    return nearest[0][1] if nearest else None
