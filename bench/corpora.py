"""Photos of lists with their truth, as the benchmarks use them."""

import csv
import json
from pathlib import Path
from typing import Any

import card_db

Case = dict[str, Any]
_PAGE_FORMAT = 'name = "Pages"\n[game]\nid = "pages"\ncards = "{}"\ncounted = {}\n[rules.deck-size]\nmin = 1\n'


def load_cases(folder: Path, scratch: Path) -> list[Case]:
    """Each has its `photo`. A real page that is no deck list gets a format of its own, written under `scratch`."""
    cases = [json.loads(line) for line in (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines()]
    return [
        {"photo": folder / case["file"]} | case | ({} if "format" in case else _as_a_game(case, scratch))
        for case in cases
    ]


def _as_a_game(page: Case, scratch: Path) -> Case:
    """Its catalogue is the page's own items among every Pokémon card name."""
    names = {*card_db.load("pokemon").names, *page["other_items"], *(entry["name"] for entry in page["entries"])}
    cards, rules = (scratch / f"{page['file']}.{ending}" for ending in ("csv", "toml"))
    with cards.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Name", "Type"], *([name, "Item"] for name in sorted(names))])
    rules.write_text(_PAGE_FORMAT.format(cards.name, json.dumps(page["counted"])), encoding="utf-8")
    return {"format": str(rules), "date": None, "verdicts": ["legal", "illegal", "review"], "group": "real pages"}
