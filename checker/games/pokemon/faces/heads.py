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
from checker.games.pokemon.faces import energy
from checker.games.pokemon.faces.energy import ENERGY_TITLES, is_energy
from checker.games.pokemon.faces.footers import Footer
from checker.games.pokemon.faces.gaps import likely_titles
from checker.matching.faces import thresholds
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import BoxReader, Frame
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
_SUBTITLED = ("professorsresearch", "bosssorders")  # these print a person's name too, which may be a card's
# Parts of names that are printed as logos or in smaller letters, and so are often not read.
_LOGO = re.compile(r"[ -](ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK|LV\.X|δ|◇|☆)(?= |$)|[♀♂]|(?<=\w) [XY](?= ex$)")
_SMALL_PREFIX = re.compile(r"^(.+'s|Mega|M|Galarian|Alolan|Hisuian|Paldean|Radiant|\w+ Mask|Bloodmoon|\w+ Strike) ")
LOGO_UNREAD, PREFIX_UNREAD = 2.0, 5.0  # what each costs, in log odds


@dataclass(eq=False)
class Face:
    """What was read of one card."""

    title: Title | None  # None if only its foot shows
    frame: Frame  # in card widths
    names: dict[str, float] = field(default_factory=dict)  # the names that it may have, each with its log likelihood
    lines: list[PrintedLine] = field(default_factory=list)  # the print under the title
    hp: int | None = None
    footer: Footer | None = None
    may_repeat: bool = False  # a lone foot, which may belong to a title elsewhere in the photo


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
            costs = index[name_key(form)]
            costs.update({name: min(cost if text == name else cost + 1, costs.get(name, np.inf)) for name in names})
    index.update({key: dict.fromkeys(sorted(BASIC_ENERGY_NAMES), 0.0) for key in ENERGY_TITLES})
    return {key: names for key, names in index.items() if key and key.isascii() and key not in _LABELS}


def _possible_faces(candidates: list[PrintedLine], lines: list[PrintedLine], catalogue: Catalogue) -> list[Face]:
    """A face for each of the `candidates` that spells a name. `lines` are all those of the photo."""
    index = _title_index(catalogue)
    keys = {line: line.key for line in candidates if not line.text.endswith((".", ",")) or len(line.text) > 9}
    keys = {line: key for line, key in keys.items() if not _EVOLVES.search(key) and _STAGE.sub("", key) not in _LABELS}
    bare = {line: key if key in index else _HP.sub("", _STAGE.sub("", key)) for line, key in keys.items()}
    faces = []
    for title in titling.find_titles(bare, list(index), _STAGES, _HP_ENDINGS):
        if title.fit.on_a_card:
            face = Face(title, energy.frame_of(title) if is_energy(title) else Frame.of(title.line, CARD_WIDTH))
            for key, score in title.scores.items():
                face.names |= {
                    name: max(score - cost, face.names.get(name, -np.inf)) for name, cost in index[key].items()
                }
            face.names |= _teams(face, lines, catalogue)
            face.hp = _hp(title, face.frame, lines)
            faces.append(face)
    return faces


def _teams(face: Face, lines: list[PrintedLine], catalogue: Catalogue) -> dict[str, float]:
    """The TAG TEAMs that the name is part of, if a line with "&" is near. Their names run over two lines."""
    around = [face.frame.place(line.centre) for line in lines if "&" in line.text and line.confidence > 0.8]
    if not any(abs(place.real) < 0.7 and 0.02 < abs(place.imag) < 0.1 for place in around):
        return {}
    name, score = max(face.names.items(), key=lambda pair: pair[1])
    return {team: score for team in catalogue.records if " & " in team and name in team}


def overlooked_faces(
    faces: list[Face], lines: list[PrintedLine], catalogue: Catalogue, read_boxes: BoxReader
) -> list[Face]:
    """The further faces that a second look finds where the grid of cards lacks a title."""
    added: list[Face] = []
    # The word ENERGY has no fixed place on its card, so it says nothing of the grid.
    in_a_grid = [face.title for face in faces if face.title and face.title.key != "energy"]
    for boxes in likely_titles(in_a_grid, lines):
        crops = read_boxes(boxes)
        tried = [(face.title.fit, face) for face in _possible_faces(crops, lines, catalogue) if face.title]
        tried = [(fit, face) for fit, face in tried if fit.letters > 3 or (face.title and face.title.is_exact)]
        best = max(tried, key=lambda pair: pair[0].letters - pair[0].misfit, default=None)
        face = best[1] if best else _nameless(crops[0], lines)
        if not any(_is_in_the_head(face, other) for other in [*faces, *added]):
            added.append(face)
    return added


def _is_in_the_head(face: Face, other: Face) -> bool:
    place = other.frame.place(face.frame.origin)
    left, right = energy.head_span(other.title) if other.title and is_energy(other.title) else (-0.5, 0.5)
    return left <= place.real <= (0.85 if is_energy(face.title) else right) and abs(place.imag) <= 0.13


def _nameless(head: PrintedLine, lines: list[PrintedLine]) -> Face:
    """A face whose title could not be read. It becomes a card only if the moves under it are a card's."""
    title, frame = Title(head, {"?": -np.inf}), Frame.of(head, CARD_WIDTH)
    return Face(title, frame, hp=_hp(title, frame, lines))


def titled_faces(lines: list[PrintedLine], catalogue: Catalogue) -> list[Face]:
    """A face for each line that heads a card, and not for those that only mention one."""
    faces = _possible_faces(lines, lines, catalogue)
    titles = [face.title for face in faces if face.title]
    vouched = [face for face in faces if _has_heading(face, lines, catalogue)]
    large = titling.large_enough(titles, [face.title for face in vouched if face.title])
    kept = [
        face
        for face in faces
        if face in vouched
        or (face.title and energy.heads_a_basic_energy(face.title, lines))
        or (face.title in large and not _is_card_text(face, vouched, lines, catalogue))
    ]
    return [face for face in kept if not any(_replaces(other, face) for other in kept if other is not face)]


def _hp(title: Title, frame: Frame, lines: list[PrintedLine]) -> int | None:
    """The HP in the title's line or right of it."""
    beside = [line for line in lines if 0.25 < (place := frame.place(line.centre)).real < 1 and abs(place.imag) < 0.07]
    for line in [title.line, *sorted(beside, key=lambda line: abs(line.centre - frame.origin))]:
        key = line.key
        if (line is title.line or len(key) <= 7) and (match := _HP.search(key)) and int(match[1]) >= 30:
            return int(match[1])
    return None


def _has_heading(face: Face, lines: list[PrintedLine], catalogue: Catalogue) -> bool:
    """Whether what stands around the name shows that it heads a card: its HP, its stage, or the word TRAINER."""
    assert face.title
    best = max(face.names.values())
    prints = [card for name, score in face.names.items() if score > best - 8 for card in catalogue.prints(name)]
    around = [(face.frame.place(line.start), line.key) for line in lines if line.text]
    if catalogue.prints(max(face.names, key=face.names.__getitem__))[0].kind == "pokemon":
        # _STAGE expects a name after the stage, for which "xxx" stands.
        staged = any(
            _STAGE.match(key + "xxx") for place, key in around if -0.3 < place.real < 0.05 and abs(place.imag) < 0.06
        )
        # An attack's damage looks like an HP, so the number counts only beside a name that is legible.
        legible = face.title.fit.close and face.title.line.confidence > thresholds.HEADING_CONFIDENCE
        return (legible and any(card.hp == face.hp for card in prints)) or (staged and face.title.fit.sure)
    labels = ("trainer", "supporter", "item", "stadium", "pokemontool", "energy", "specialenergy", "basicenergy")
    above = [key for place, key in around if -0.2 < place.real < 0.9 and -0.2 < place.imag < -0.025]
    return len(face.title.key) > 2 and any(fuzz.ratio(key, label) >= 80 for key in above for label in labels)


def _is_card_text(face: Face, vouched: list[Face], lines: list[PrintedLine], catalogue: Catalogue) -> bool:
    """Whether the title is more likely an attack, an illustrator or a line of rules that spells a card's name."""
    assert face.title
    line = face.title.line
    is_short = len(face.title.key) < 4 and not face.title.is_exact
    if not face.title.fit.sure or is_short or not re.match(r"\W*[A-Z]", line.text):
        return True
    if (above := face_above(line, vouched)) and 0.55 < above.frame.place(line.centre).imag < 1.12:
        return True
    neighbours = [(face.frame.place(other.start), other) for other in lines if other is not line]
    in_paragraph = any(
        abs(place.imag) < 0.1
        and -0.9 < place.real < 0.1
        and abs(other.along) > 14 * other.height
        and other.height > 0.7 * line.height
        for place, other in neighbours
    )
    after_evolves = any(
        abs(place.imag) < 0.04 and -0.6 < place.real < 0 and "volves" in other.text for place, other in neighbours
    )
    return in_paragraph or after_evolves


def _replaces(other: Face, face: Face) -> bool:
    """Whether both are lines of one card's head, as ENERGY above a name is, and `other` is the better title."""
    assert other.title and face.title
    if is_energy(other.title):
        return is_energy(face.title) and energy.is_same_heading(other.title, face.title)
    place = other.frame.place(face.title.line.start)
    if (
        other.title.key in _SUBTITLED
        and face.title.key not in _SUBTITLED
        and 0 < place.real < 0.9
        and abs(place.imag) < 0.06
    ):
        return True
    if not (-0.6 < place.real < 0.8 and abs(place.imag) < 0.13):
        return False
    ranks = [
        (not is_energy(title), title.fit.sure, title.line.height, title.line.box) for title in (other.title, face.title)
    ]
    # The word ENERGY far to the right of a name is on the same card. Far to the left, it is on the previous card.
    return ranks[0] > ranks[1] and place.real >= -0.35 and (place.real <= 0.5 or is_energy(face.title))


def face_above(line: PrintedLine, faces: list[Face]) -> Face | None:
    """The face whose card the line most likely lies on, if any."""
    places = [(face.frame.place(line.start), face) for face in faces if face.title and face.frame.runs_with(line)]
    inside = [(place, face) for place, face in places if -0.35 < place.real < 0.85 and 0.1 < place.imag < 1.9]
    # In pixels, since a title's height gives its card's size only roughly.
    distances = {face: (place.imag + abs(place.real - 0.2)) * abs(face.frame.unit) for place, face in inside}
    return min(distances, key=lambda face: distances[face], default=None)
