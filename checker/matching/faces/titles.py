"""Lines of print that are a card's name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from rapidfuzz import fuzz, process

from checker.matching.card_names import CardNames
from checker.matching.faces import thresholds
from checker.matching.faces.frames import Look
from checker.model import Identity, Level, PrintedLine, Remark, RuleId, ScannedCard, Sureness
from checker.model.lattice import Scorer

NEAREST = 8
LEAST_RATIO = 70
STRAY_CHARACTER = 0.03  # a border or a symbol that reads as a character
SMALLEST_TITLE = 0.68  # of the usual title's height; anything less is a mention in a card's text


@dataclass(frozen=True)
class Title:
    words: PrintedLine
    scores: dict[str, float]  # of the nearest keys, the best first

    @property
    def key(self) -> str:
        return next(iter(self.scores))

    @property
    def fit(self) -> thresholds.TitleFit:
        best, *others = self.scores.values()
        return thresholds.TitleFit(len(self.key), -best, best - max(others, default=-np.inf))

    @property
    def is_exact(self) -> bool:
        return self.words.key == self.key and self.words.confidence >= thresholds.CLEAN_CONFIDENCE and len(self.key) > 2

    @property
    def is_clear(self) -> bool:
        return self.fit.firm or (self.fit.close and self.words.confidence >= thresholds.CLEAN_CONFIDENCE)


def find_titles(
    texts: Mapping[PrintedLine, str], keys: Sequence[str], before: Sequence[str] = ("",), after: Sequence[str] = ("",)
) -> list[Title]:
    """`texts` gives each line's key without what may stand `before` or `after` a name."""
    lines = [words for words, text in texts.items() if text and words.lattice]
    if not lines or not keys:
        return []
    likeness = process.cdist([texts[words] for words in lines], keys, scorer=fuzz.ratio, dtype=np.uint8)
    titles = []
    for words, row in zip(lines, likeness, strict=True):
        if row.max() >= LEAST_RATIO:
            near = [keys[at] for at in np.argsort(255 - row, kind="stable")[:NEAREST]]
            titles.append(scored(words, near, before, after))
    return titles


def scored(
    words: PrintedLine, keys: Sequence[str], before: Sequence[str] = ("",), after: Sequence[str] = ("",)
) -> Title:
    assert words.lattice
    scorer = Scorer([words.lattice])
    start = scorer.extend(scorer.skip(scorer.start(), STRAY_CHARACTER), before, False).max(axis=1, keepdims=True)
    named = scorer.skip(scorer.extend(scorer.skip(start, STRAY_CHARACTER), keys, False), STRAY_CHARACTER)
    ending = max((key for key in after if words.key.endswith(key)), key=len, default="")
    scores = scorer.scores(scorer.skip(scorer.extend(named, [ending] * len(keys), False), STRAY_CHARACTER))
    return Title(words, {keys[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")})


def large_enough(titles: Sequence[Title], trusted: Sequence[Title]) -> list[Title]:
    """The titles that are not much smaller than the trusted ones nearest to them."""

    def usual_height(title: Title) -> float:
        nearest = sorted(trusted, key=lambda other: abs(other.words.centre - title.words.centre))[:7]
        return median(other.words.height for other in nearest) if nearest else 0

    return [title for title in titles if title.words.height >= SMALLEST_TITLE * usual_height(title)]


def in_doubt(card: Identity, why: str, candidates: Sequence[str] = ()) -> Identity:
    remark = Remark(RuleId.UNREADABLE, Level.REVIEW, f"{why} Best guess: {card.label}." if card.name else why)
    offered = tuple(dict.fromkeys(filter(None, [card.name and card.label, *candidates])))
    return replace(card, sureness=Sureness.UNKNOWN, candidates=offered, remarks=(remark,))


def cards_by_name(words: list[PrintedLine], names: CardNames, look: Look) -> list[ScannedCard]:
    """For a game whose card faces we do not know."""
    index = names.speller.index
    titles = find_titles({line: line.key for line in words}, names.speller.keys)
    titles = [title for title in titles if title.fit.on_a_card]
    tallest = sorted(titles, key=lambda title: -title.words.height)[: -(-len(titles) // 2)]
    cards = []
    for title in large_enough(titles, tallest):
        card = names.identify(index[title.key][0])
        if not title.fit.sure or card.rarity:
            why = "Its rarity is not read from the card." if title.fit.sure else "The name was hard to read."
            card = in_doubt(card, why, [index[key][0] for key in title.scores][:4])
        cards.append(ScannedCard(card, title.words.box))
    return cards
