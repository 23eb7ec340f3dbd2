"""VeeFriends cards: the name, confirmed by the stats; the rarity from word, colour and score together.

Only Core cards and Gift Goat have been seen. What is said here of higher rarities comes from fans' descriptions.
"""

import colorsys
import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from card_db.names import name_key
from checker.matching.card_names import CardNames
from checker.matching.faces import titles as titling
from checker.matching.faces.frames import BoxReader, Frame, anywhere_in
from checker.matching.faces.titles import Title
from checker.model import CardFields, PrintedLine, ScannedCard, Sureness

SCORE_TIMES = {"Core": 1, "Rare": 1.25, "Very Rare": 1.5, "Epic": 2}  # a card's score, against the sum of its stats
SPECTACULAR_TIMES, MOST_TIMES = 3, 6  # a higher number is a score misread with the stat beside it
ONE_RARITY = {"Gift Goat": "Core"}
TITLE_HEIGHTS_TO_STATS = 26
# Places on a card, from the middle of its name, in units of the distance down to its stats. Boxes are left, top, right
# and bottom. _WORD holds the rarity's name, and _GROUNDS are patches of the background colour.
BAR_LENGTH = 0.7
_WORD = (-0.345, 0.105, -0.205, 0.155)
_SCORE_AT = -0.245 + 0.99j
# A short name gives its card's slant only roughly, so the score is looked for to each side too.
_SCORES = tuple(
    (x - 0.08, y - 0.06, x + 0.08, y + 0.06)
    for x, y in ((-0.245, 0.99), (-0.245, 0.96), (-0.245, 1.02), (-0.31, 0.99), (-0.18, 0.99))
)
_STATS = (-0.12, 0.92, 0.34, 1.02)
_GROUNDS = ((-0.2, 0.05, -0.15, 0.08), (0.22, 0.05, 0.28, 0.09), (-0.31, 0.18, -0.27, 0.22), (0.27, 0.12, 0.31, 0.16))
WORD_MISFIT_PER_LETTER = 1.2
WORD_GAP = 3.0
WORD_CONFIDENCE = 0.4  # below this the word is a blur, which fits RARE as well as anything
STATS_MISFIT = 4.0
_SIGNS = ("word", "score", "colour")


def find_cards(lines: list[PrintedLine], names: CardNames, read_boxes: BoxReader) -> list[ScannedCard]:
    """One card for each name among the lines of print in one photo."""
    titles = titling.find_titles({line: line.key for line in lines}, names.speller.keys)
    titles = _one_a_card([title for title in titles if title.fit.on_a_card])
    titles += _overlooked(titles, lines, names, read_boxes)
    frames = _frames(titles, lines)
    parts = (_WORD, _STATS, *_SCORES, *_GROUNDS)
    read = read_boxes([frame.box(*part) for frame in frames for part in parts])
    return [_card(title, read[index * len(parts) :][: len(parts)], names) for index, title in enumerate(titles)]


def _one_a_card(titles: list[Title]) -> list[Title]:
    """The best title at each place. A name may be read twice: as a line of print, and with its bar."""
    kept: list[Title] = []
    for title in sorted(titles, key=lambda title: title.fit.misfit):
        if all(abs(title.line.centre - other.line.centre) > 4 * other.line.height for other in kept):
            kept.append(title)
    return kept


def _overlooked(titles: list[Title], lines: list[PrintedLine], names: CardNames, read_boxes: BoxReader) -> list[Title]:
    """The titles that a second look finds: in bars that spelt no name, and above scores with no name over them."""
    frames = _frames(titles, lines)
    scores = [frame.origin + _SCORE_AT * frame.unit for frame in frames]
    numbers = [line for line in lines if re.fullmatch(r"\d{2,3}", line.key)]
    claimed = [line for line in numbers if any(abs(line.centre - score) < 1 for score in scores)]
    if not claimed:
        return []
    height = float(np.median([line.height for line in claimed]))
    added: list[Title] = []
    for line in sorted(lines, key=lambda line: -abs(line.along)):
        unit = min(frames, key=lambda frame: abs(frame.origin - line.centre)).unit
        is_bar = abs(abs(line.along / unit) - BAR_LENGTH) < 0.1 and 12 < line.length < 22
        if is_bar or (line in numbers and line.height > 0.75 * height):
            origin = line.centre if is_bar else line.centre - _SCORE_AT * unit
            if all(abs(origin - title.line.centre) > 0.65 * abs(unit) for title in [*titles, *added]):
                added += _title_in(Frame(origin, unit), names, read_boxes)
    return added


def _title_in(frame: Frame, names: CardNames, read_boxes: BoxReader) -> list[Title]:
    """The best title in many crops around the frame's origin, if any. If none spells a name, the stats suggest some."""
    crops = [frame.box(-x, y - 0.018, x, y + 0.018) for x in (0.26, 0.15) for y in np.arange(-0.06, 0.06, 0.008)]
    stats, *tried = read_boxes([frame.box(*_STATS), *crops])
    read = titling.find_titles({crop: crop.key for crop in tried}, names.speller.keys)
    if not any(title.fit.on_a_card for title in read):
        agreeing = _stats_agree(stats, names.catalogue.names, names)
        keys = [name_key(name) for name, agrees in zip(names.catalogue.names, agreeing, strict=True) if agrees]
        read = [titling.scored(crop, keys) for crop in tried] if keys else []
    return sorted(read, key=lambda title: title.fit.misfit / title.fit.letters)[:1]


def _stats(name: str, names: CardNames) -> list[int]:
    return [value for stat, value in names.catalogue.prints(name)[0].stats if stat != "score"]


def _stats_agree(stats: PrintedLine, candidates: list[str], names: CardNames) -> NDArray[np.bool_]:
    """For each of the candidate names, whether the line shows its stats."""
    return anywhere_in([stats], ["".join(map(str, _stats(name, names))) for name in candidates]) > -STATS_MISFIT


def _frames(titles: list[Title], lines: list[PrintedLine]) -> list[Frame]:
    """Each title's frame. A card whose score was not found is taken to be as large as the nearest whose score was."""
    rough = [Frame.of(title.line, TITLE_HEIGHTS_TO_STATS, title.line.centre) for title in titles]
    measured = [_measured(frame, lines) for frame in rough]

    def like_nearest(frame: Frame) -> Frame:
        nearest = min(filter(None, measured), key=lambda other: abs(other.origin - frame.origin), default=frame)
        return replace(frame, unit=frame.unit * abs(nearest.unit / frame.unit))

    return [exact or like_nearest(frame) for exact, frame in zip(measured, rough, strict=True)]


def _measured(rough: Frame, lines: list[PrintedLine]) -> Frame | None:
    """The frame corrected by the place of the score, which is the tallest number under the name; None without one."""
    numbers = [line for line in lines if re.fullmatch(r"\d{2,3}", line.key)]
    scores = [
        line
        for line in numbers
        if 0.5 < (place := rough.place(line.centre)).imag < 1.9 and abs(place.real / place.imag - _SCORE_AT.real) < 0.09
    ]
    if not scores:
        return None
    score = min(scores, key=lambda line: abs(line.centre - rough.origin) / line.height**2)
    return replace(rough, unit=(score.centre - rough.origin) / _SCORE_AT)


def _card(title: Title, parts: list[PrintedLine], names: CardNames) -> ScannedCard:
    """The card with its rarity. `parts` are the readings of _WORD, _STATS, _SCORES and _GROUNDS, in that order."""
    word, stats, *rest = parts
    scores, grounds = rest[: len(_SCORES)], rest[len(_SCORES) :]
    nearest = list(dict.fromkeys(names.speller.index[key][0] for key in title.scores))
    agreeing = _stats_agree(stats, nearest, names)
    name = nearest[0]
    rivals = [fit for key, fit in title.scores.items() if names.speller.index[key][0] != name]
    fit = replace(title.fit, gap=title.scores[title.key] - max(rivals, default=-np.inf))
    by_score = next(filter(None, (_by_score(score, sum(_stats(name, names))) for score in scores)), None)
    signs = [_by_word(word), by_score, _by_colour(grounds)]
    known = [sign for sign in signs if sign]
    rarity = ONE_RARITY.get(name) or max(known, key=known.count, default=names.game.default_rarity)
    card = names.identify_fields(CardFields(name, rarity=rarity))
    # Two of three must hold: the letters are clear, the stats are its own, the stats are no rival's.
    if int(fit.sure) + int(agreeing[0]) + int(not agreeing[1:].any()) < 2 or not fit.on_a_card:
        card = titling.in_doubt(card, "The name was hard to read.", [f"{other} - {rarity}" for other in nearest[:4]])
    elif name not in ONE_RARITY and not (known.count(rarity) == len(known) >= (2 if rarity == "Core" else 3)):
        shown = ", ".join(f"{what} {sign or 'not read'}" for what, sign in zip(_SIGNS, signs, strict=True))
        others = [f"{name} - {other}" for other in (*known, *SCORE_TIMES, "Spectacular")]
        card = titling.in_doubt(card, f"The rarity is not certain: {shown}.", others)
        card = replace(card, sureness=Sureness.NAME_FIRM)
    return ScannedCard(card, title.line.box)


def _by_word(word: PrintedLine) -> str | None:
    """The rarity that the printed word shows, if it is clear."""
    if word.confidence < WORD_CONFIDENCE:
        return None
    rarities = [*SCORE_TIMES, "Spectacular"]
    keys = [name_key(rarity) for rarity in rarities]
    scores = anywhere_in([word], keys)
    fitting = [index for index, key in enumerate(keys) if -scores[index] <= WORD_MISFIT_PER_LETTER * len(key)]
    best = max(fitting, key=lambda index: scores[index] + len(keys[index]), default=None)  # "Very Rare" holds "Rare"
    # In a blur, CORE and RARE are much alike.
    rivals = [scores[index] for index in fitting if best is not None and keys[index] not in keys[best]]
    return None if best is None or max(rivals, default=-np.inf) > scores[best] - WORD_GAP else rarities[best]


def _by_score(score: PrintedLine, stats: int) -> str | None:
    """The rarity that the printed score shows, given the sum of the card's `stats`."""
    printed = re.search(r"\d{2,3}", score.key)
    if not printed or not stats or score.confidence < 0.8:
        return None
    value = int(printed[0])
    if SPECTACULAR_TIMES * stats <= value <= MOST_TIMES * stats:
        return "Spectacular"
    return next((rarity for rarity, times in SCORE_TIMES.items() if abs(value - times * stats) < 1), None)


def _by_colour(grounds: list[PrintedLine]) -> str | None:
    """The rarity that the background's colour shows. The character covers some patches, so most must agree."""
    votes = []
    for ground in grounds:
        hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in ground.colour))
        degrees = 360 * hue
        if saturation > 0.2 and 12 < degrees < 175:
            warm = "Rare" if value < 0.55 else "Very Rare"
            votes.append(warm if degrees < 32 else "Core" if degrees < 68 else "Epic")
    best = max(votes, key=votes.count, default=None)
    return best if best and votes.count(best) > max(len(votes) / 2, 1) else None
