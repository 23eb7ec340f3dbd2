"""Rosters, forms, workbooks and format files that organisers bring, each with what it means."""

import json

import pytest

from tests.helpers import DATA, deckcheck
from tests.test_rule_cases import later_home  # noqa: F401 - a fixture

FOLDER = DATA / "organiser-files"
CASES = [json.loads(line) for line in (FOLDER / "truth.jsonl").read_text(encoding="utf-8").splitlines()]
DATE = ("--date", "2026-08-15")


@pytest.mark.parametrize("case", CASES, ids=[f"{case['file']}: {case['about']}" for case in CASES])
def test_a_file_is_taken_for_what_it_means(case, later_home, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("DECKCHECK_HOME", str(later_home))
    monkeypatch.chdir(FOLDER)
    if "exit" in case:
        assert deckcheck("check", "--format", case["format"], *DATE, case["file"]).returncode in case["exit"]
        return
    deckcheck("event", "new", event := tmp_path / "event", "--format", "pokemon-standard", *DATE)
    deckcheck("event", "roster" if "roster" in case else "add", event, case["file"])
    players = [json.loads(line) for line in deckcheck("event", "roster", event, "--json").stdout.splitlines()]
    if "roster" in case:
        assert sorted([one["name"], one["id"], one["birth_year"]] for one in players) == sorted(case["roster"])
    else:
        assert sorted(one["name"] for one in players) == sorted(case["form"])
        assert [one for one in players if one["status"] not in case["form"][one["name"]]] == []
