"""What the cards are kept in, as the player declares it."""

import re
from collections.abc import Iterator
from typing import Literal

from card_db.names import name_key
from checker.errors import UsageError
from checker.model import Protector, listed

Kind = Literal["none", "sleeves", "top-loaders", "card-savers", "slabs"]
PROTECTOR_KINDS = {  # each as a message calls it
    "none": "no protectors",
    "sleeves": "sleeves",
    "top-loaders": "top loaders",
    "card-savers": "Card Savers",
    "slabs": "slabs",
}
GRADERS = (  # the grading services, the commonest first
    "PSA", "BGS", "CGC", "SGC", "TAG", "ACE",
    "AGS", "AOG", "AP", "ARS", "BCCG", "BVG", "CCC", "CGA", "CSG", "DSG", "EGS", "FCG", "GETGRADED", "GMA", "GRAAD",
    "GSG", "HGA", "ISA", "KSA", "MGC", "MNT", "PCA", "PCG", "PGS", "RCG", "SFG",
)  # fmt: skip
_GRADER_OF = {name_key(grader): grader for grader in GRADERS} | {"beckett": "BGS"}
_KIND_OF = {name_key(kind).removesuffix("s"): kind for kind in PROTECTOR_KINDS}
_DECLARATION = re.compile(r"([^:=]+?)\s*(?::\s*([^:=]+?))?\s*(?:=\s*(\d{1,4}))?")
_AND = re.compile(r"(?i)\band\b|[&+;/]")
# The count comes first, since the number in "PSA 10" is a grade.
_COUNTED_GRADER = re.compile(r"(?i)(?:(\d{1,4})\s*[x×]?\s+)?(\D+?)(?:\s+(?:grading|graded|slabs?))?")


def parse_protectors(text: str) -> tuple[Protector, ...]:
    """Reads `kind[:grader][=count]`, several with commas between, and slabs as in "slabs: 19 PSA and 1 CGC".

    Raises `UsageError` for anything else, and for a grader that is not one of `GRADERS`.
    """
    protectors: list[Protector] = []
    for part in filter(None, map(str.strip, text.split(","))):
        found = _DECLARATION.fullmatch(part)
        kind = _KIND_OF.get(name_key(found[1]).removesuffix("s")) if found else None
        if found and not kind and not found[2] and protectors and protectors[-1].grader:
            protectors += _slabs(found[1], found[3])  # "slabs: 19 PSA, 1 CGC"
        elif not found or not kind or (found[2] and kind != "slabs"):
            raise UsageError(
                f"“{part}” is not a protector. The kinds are {listed(PROTECTOR_KINDS)}, and only slabs have a grader. "
                "Write, for example, “sleeves” or “slabs: 19 PSA and 1 CGC”."
            )
        elif found[2]:
            protectors += _slabs(found[2], found[3])
        else:
            protectors.append(Protector(kind, None, int(found[3]) if found[3] else None))
    return tuple(protector for protector in protectors if protector.count != 0)


def _slabs(graders: str, total: str | None) -> Iterator[Protector]:
    """The slabs in words such as "PSA" or "19 PSA and 1 CGC". `total` is a count that was given after them."""
    parts = [part.strip() for part in _AND.split(graders) if part.strip()] or [graders]
    for part in parts:
        found = _COUNTED_GRADER.fullmatch(part)
        if not found or not (grader := _GRADER_OF.get(name_key(found[2]))):
            raise UsageError(
                f"“{part}” is not a known grading service. Give no grade, and put a count first, as in “19 PSA”. "
                f"The services are {listed(GRADERS)}. For any other, declare just “slabs”."
            )
        if total and (found[1] or parts[1:]):
            raise UsageError("Give each grading service one count of its own, as in “slabs: 19 PSA and 1 CGC”.")
        count = found[1] or total
        yield Protector("slabs", grader, int(count) if count else None)
