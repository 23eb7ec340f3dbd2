"""Score what was read in a photo of a list against its truth."""

import re
from collections import Counter
from typing import Any

from card_db.names import name_key, number_key

Json = dict[str, Any]


def score(case: Json, result: Json) -> Counter[str]:
    """`silent` counts the lines that are sure but wrong, and `wrong` a wrong verdict."""
    found = sorted(result["entries"], key=lambda entry: not entry.get("sure"))
    tally = Counter(photos=1, lines=len(case["entries"]), milliseconds=round(1000 * result["seconds"]))
    missed = []
    for wanted in sorted(case["entries"], key=lambda entry: (entry["name"] is None, -len(entry))):
        match = _take(found, wanted, nulls_pass=False)
        tally.update(right=bool(match), sure=bool(match and match.get("sure")))
        if match is None:
            missed.append(wanted)
    for wanted in missed:
        _take(found, wanted, nulls_pass=True)
    unscored = set(map(plain, case.get("other_items", ())))
    tally["silent"] = sum(bool(entry.get("sure")) and plain(entry["name"]) not in unscored for entry in found)
    tally["silent"] += len(result.get("struck", ())) if "other_items" in case else 0  # the real pages have none
    tally["wrong"] = int(result.get("verdict") not in case["verdicts"])
    if not missed and not found and result.get("taps"):
        tally.update(guessed=1, settled=result["taps"] <= 2)
    return tally


def _take(found: list[Json], wanted: Json, nulls_pass: bool) -> Json | None:
    def agrees(entry: Json) -> bool:
        if wanted["name"] is None:  # a made-up card: any guess will do, but not a sure one
            return bool(entry["count"] == wanted["count"] and not (entry.get("sure") and entry["name"]))
        fields = [field for field in wanted if not (nulls_pass and entry.get(field) is None)]
        return all(plain(entry.get(field)) == plain(wanted[field]) for field in fields)

    match = next(filter(agrees, found), None)
    return found.pop(found.index(match)) if match else None


def plain(value: object) -> str:
    """Without the spelling in which two right answers may differ."""
    return number_key(name_key(re.sub(r"\s*\(.*\)$|^Basic (?=\w+ Energy$)", "", str(value))))
