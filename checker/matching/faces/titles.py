"""Lines of print that are a card's name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from rapidfuzz import fuzz, process

from checker.matching.card_names import CardNames
from checker.matching.faces import thresholds
from checker.matching.faces.frames import BoxReader
from checker.model import Identity, Level, PrintedLine, Remark, RuleId, ScannedCard, Sureness
from checker.model.lattice import Scorer

NEAREST = 8  # keys that are scored against a line
LEAST_RATIO = 70  # the fuzz ratio that the nearest must reach
STRAY_CHARACTER = 0.03  # the probability of a border or a symbol that reads as a character
SMALLEST_TITLE = 0.68  # of the usual title's height; anything less is a mention in a card's text


@dataclass(frozen=True)
class Title:
    """A line of print that may be a card's name."""

    line: PrintedLine
    scores: dict[str, float]  # the log likelihood of the nearest keys, the best first

    @property
    def key(self) -> str:
        return next(iter(self.scores))

    @property
    def fit(self) -> thresholds.TitleFit:
        best, *others = self.scores.values()
        return thresholds.TitleFit(len(self.key), -best, best - max(others, default=-np.inf))

    @property
    def is_exact(self) -> bool:
        """Whether the line was read cleanly, and as just this key."""
        return self.line.key == self.key and self.line.confidence >= thresholds.CLEAN_CONFIDENCE and len(self.key) > 2

    @property
    def is_clear(self) -> bool:
        """Whether the name needs no other sign on the card to back it."""
        return self.fit.firm or (self.fit.close and self.line.confidence >= thresholds.CLEAN_CONFIDENCE)


def find_titles(
    texts: Mapping[PrintedLine, str], keys: Sequence[str], before: Sequence[str] = ("",), after: Sequence[str] = ("",)
) -> list[Title]:
    """A Title for each line that is spelt much like one of the `keys`.

    `before` and `after` are keys that may stand beside a name, and `texts` gives each line's key without them.
    """
    lines = [line for line, text in texts.items() if text and line.lattice]
    if not lines or not keys:
        return []
    likeness = process.cdist([texts[line] for line in lines], keys, scorer=fuzz.ratio, dtype=np.uint8)
    titles = []
    for line, row in zip(lines, likeness, strict=True):
        if row.max() >= LEAST_RATIO:
            near = [keys[index] for index in np.argsort(255 - row, kind="stable")[:NEAREST]]
            titles.append(scored(line, near, before, after))
    return titles


def scored(
    line: PrintedLine, keys: Sequence[str], before: Sequence[str] = ("",), after: Sequence[str] = ("",)
) -> Title:
    """The line as a Title, with a score for each key. The arguments are as for `find_titles`."""
    assert line.lattice
    scorer = Scorer([line.lattice])
    start = scorer.extend(scorer.skip(scorer.start(), STRAY_CHARACTER), before, False).max(axis=1, keepdims=True)
    named = scorer.skip(scorer.extend(scorer.skip(start, STRAY_CHARACTER), keys, False), STRAY_CHARACTER)
    ending = max((key for key in after if line.key.endswith(key)), key=len, default="")
    scores = scorer.scores(scorer.skip(scorer.extend(named, [ending] * len(keys), False), STRAY_CHARACTER))
    return Title(line, {keys[index]: float(scores[index]) for index in np.argsort(-scores, kind="stable")})


def large_enough(titles: Sequence[Title], trusted: Sequence[Title]) -> list[Title]:
    """The titles that are not much smaller than the trusted ones nearest to them."""

    def usual_height(title: Title) -> float:
        nearest = sorted(trusted, key=lambda other: abs(other.line.centre - title.line.centre))[:7]
        return median(other.line.height for other in nearest) if nearest else 0

    return [title for title in titles if title.line.height >= SMALLEST_TITLE * usual_height(title)]


def in_doubt(card: Identity, why: str, candidates: Sequence[str] = ()) -> Identity:
    """The card as a mere guess, with a remark that begins with the sentence `why`."""
    remark = Remark(RuleId.UNREADABLE, Level.REVIEW, f"{why} Best guess: {card.label}." if card.name else why)
    offered = tuple(dict.fromkeys(filter(None, [card.name and card.label, *candidates])))
    return replace(card, sureness=Sureness.UNKNOWN, candidates=offered, remarks=(remark,))


def cards_by_name(lines: list[PrintedLine], names: CardNames, read_boxes: BoxReader) -> list[ScannedCard]:
    """One card for each larger line that spells a name. It serves any game that has no face reader of its own."""
    index = names.speller.index
    titles = find_titles({line: line.key for line in lines}, names.speller.keys)
    titles = [title for title in titles if title.fit.on_a_card]
    tallest = sorted(titles, key=lambda title: -title.line.height)[: (len(titles) + 1) // 2]
    cards = []
    for title in large_enough(titles, tallest):
        card = names.identify(index[title.key][0])
        if not title.fit.sure or card.rarity:
            why = "Its rarity is not read from the card." if title.fit.sure else "The name was hard to read."
            card = in_doubt(card, why, [index[key][0] for key in title.scores][:4])
        cards.append(ScannedCard(card, title.line.box))
    return cards
