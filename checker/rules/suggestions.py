"""The known names that are nearest to a misspelt one."""

from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from card_db import Catalogue
from card_db.names import name_key
from checker.model import listed

MOST_OFFERED = 3
LEAST_RATIO, SLIP_RATIO = 60, 80  # of 100: for a name to be offered at all, and to be offered first
RATIO_BELOW_BEST = 15  # a name that is this much further off than the nearest only distracts


def by_key(names: Iterable[str]) -> dict[str, str]:
    """Each name under its `name_key`."""
    return {name_key(name): name for name in names}


def set_codes(catalogue: Catalogue) -> dict[str, str]:
    """Each set's code, under the keys of its code and its name."""
    return {name_key(text): item.code for item in catalogue.sets.values() for text in (item.name, item.code)}


def nearest(written: str, names: Mapping[str, str]) -> list[str]:
    """The likeliest of the `names`, which stand under the keys of their spellings. It may be none."""
    key = name_key(written)
    alike = process.extract(key, list(names), scorer=fuzz.ratio, limit=None, score_cutoff=LEAST_RATIO)
    ratios = {known: ratio for known, ratio, _ in alike if ratio > alike[0][1] - RATIO_BELOW_BEST}
    # A name that was cut short, or has a word too many, may be far off letter by letter.
    parts = [known for known in names if min(len(key), len(known)) >= 4 and (key in known or known in key)]
    parts.sort(key=lambda known: (not known.startswith(key), abs(len(known) - len(key))))
    ranked = [*(known for known, ratio in ratios.items() if ratio >= SLIP_RATIO), *parts, *ratios]
    return list(dict.fromkeys(names[known] for known in ranked))[:MOST_OFFERED]


def did_you_mean(written: str, names: Mapping[str, str]) -> str:
    """A question that offers the `nearest` names; empty if none is near."""
    offered = nearest(written, names)
    return f"Did you mean {listed(offered, 'or')}?" if offered else ""
