"""What the benchmarks check, and with which catalogue."""

import csv
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import card_db
from checker import Checker

Case = dict[str, Any]
checker_for = cache(Checker)  # by format and date
_PAGE_FORMAT = 'name = "Pages"\n[game]\nid = "pages"\ncards = "{}"\ncounted = {}\n[rules.deck-size]\nmin = 1\n'


@contextmanager
def built_in_catalogues() -> Iterator[None]:
    """An empty data folder, so that no update or import counts."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, DECKCHECK_HOME=home):
        checker_for.cache_clear()
        yield
    checker_for.cache_clear()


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
