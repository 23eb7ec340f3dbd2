"""An evolution line, which gives a count for each stage: "4-4-2 Dragapult ex"."""

import re
from dataclasses import replace

from checker.matching import phrases
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed, without_markup
from checker.model import Level, Line, Remark, RuleId, Sureness

_COUNTS = r"[0-4](?:\s?[-/–]\s?[0-4]){1,2}"
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<counts>{_COUNTS})x?\s+(?P<cards>[^\W\d].*?)(?:\s+line)?",
        r"(?P<counts>[0-4](?: [0-4]){1,2})\s+(?P<cards>[^\W\d].*?)\s+line",
        rf"(?P<cards>[^\W\d].*?)(?:(?<!\s)\s+line|(?<![\s:(–-]))[\s:(–-]+(?P<counts>{_COUNTS})\)?",
    )
]
_BETWEEN_STAGES = re.compile(r"\s*(?:/(?!\d)|,|-?>|→|\s[-–]\s|\sinto\s)\s*")


def stages(line: Line, names: CardNames) -> list[Parsed]:
    """An item for each stage, or none if this is no evolution line. A stage that is not named is only offered."""
    text = without_markup(f"{line.count} {line.text}" if line.count else line.text)
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not found or line.spare:
        return []
    counts = [int(count) for count in re.findall(r"\d", found["counts"])]
    named = [phrases.read(own, names) for own in _BETWEEN_STAGES.split(found["cards"])]
    if len(named) == len(counts) and all(own.card.cards for own in named):
        lines = [replace(line, text=own.text, count=str(count)) for own, count in zip(named, counts, strict=True)]
        return [
            Parsed(written, own.text, own.card, count, asides=own.asides)
            for written, own, count in zip(lines, named, counts, strict=True)
            if count
        ]
    last = phrases.read(found["cards"], names)
    if not last.card.cards:
        return []
    item = Parsed(line, last.text, last.card, counts[-1], asides=last.asides)
    earlier = names.earlier_stages(last.card)[: len(counts) - 1]
    if len(earlier) < len(counts) - 1:
        return [replace(item, count_doubt="The line has several counts.", other_counts=tuple(counts[:-1]))]
    labels = [*earlier, last.card.label]
    offered = [_offered(item, label, count, names) for label, count in zip(labels, counts, strict=True) if count]
    return [*(replace(own, asides=()) for own in offered[:-1]), *offered[-1:]]


def _offered(item: Parsed, label: str, count: int, names: CardNames) -> Parsed:
    message = (
        f"“{item.line.written}” reads as an evolution line. It does not name each card; this may be {count} {label}."
    )
    remark = Remark(RuleId.AMBIGUOUS_CARD, Level.REVIEW, message)
    card = replace(names.identify(label), sureness=Sureness.UNKNOWN, candidates=(label,), remarks=(remark,))
    return replace(item, card=card, count=count, is_offered=True)
