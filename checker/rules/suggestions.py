"""The known names that are nearest to a misspelt one."""

from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from card_db.names import name_key
from checker.model import listed

MOST_OFFERED = 3
LEAST_RATIO = 60  # of 100
RATIO_BELOW_BEST = 15  # a name that is this much further off than the nearest only distracts


def by_key(names: Iterable[str]) -> dict[str, str]:
    """Each name under its `name_key`."""
    return {name_key(name): name for name in names}


def nearest(written: str, names: Mapping[str, str]) -> list[str]:
    """The likeliest of the `names`, which stand under the keys of their spellings. It may be none."""
    key = name_key(written)
    alike = process.extract(key, list(names), scorer=fuzz.ratio, limit=None, score_cutoff=LEAST_RATIO)
    ratios = {known: ratio for known, ratio, _ in alike if ratio > alike[0][1] - RATIO_BELOW_BEST}
    # A name that was cut short, or has a word too many, may be far off letter by letter.
    parts = [known for known in names if min(len(key), len(known)) >= 4 and (key in known or known in key)]
    ranked = [*list(ratios)[:1], *sorted(parts, key=lambda known: abs(len(known) - len(key))), *ratios]
    return list(dict.fromkeys(names[known] for known in ranked))[:MOST_OFFERED]


def did_you_mean(written: str, names: Mapping[str, str]) -> str:
    """A question that offers the `nearest` names; empty if none is near."""
    offered = nearest(written, names)
    return f"Did you mean {listed(offered, 'or')}?" if offered else ""
