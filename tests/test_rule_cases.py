"""The cases of data/rule-cases.jsonl, and the played lists where ../shared has them."""

import gzip
import json
from functools import cache

import pytest

from checker import Checker, Document, to_dict
from tests.helpers import DATA, SHARED

CASES = [json.loads(line) for line in (DATA / "rule-cases.jsonl").read_text(encoding="utf-8").splitlines()]
each_case = pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])


def result_of(case, checker=None):
    options = case.get("options", [])
    options = {name.lstrip("-"): value for name, value in zip(options[::2], options[1::2], strict=True)}
    document = Document("case", case["text"].encode(case.get("encoding", "utf-8")))
    return to_dict(next((checker or Checker(case["format"], case["date"], **options)).check_each([document])))


@each_case
def test_rule_case(case, request):
    if case["format"].startswith("pokemon") and case["verdicts"] != ["error"]:
        request.getfixturevalue("updated")
    result = result_of(case)
    assert result["verdict"] in case["verdicts"]
    assert set(case.get("rules", [])) <= {finding["rule"] for finding in result.get("findings", [])}
    assert result.get("total") == case.get("total", result.get("total"))
    for wanted, entry in zip(case.get("entries", []), result.get("entries", []), strict="entries" in case):
        assert wanted.items() <= entry.items() and entry["sure"]


@each_case
def test_the_built_in_catalogue_gives_no_wrong_verdict(case):
    assert result_of(case)["verdict"] in [*case["verdicts"], "review"]


@pytest.mark.parametrize("corpus", ["tournament-lists", "client-exports"])
def test_real_lists(corpus, updated):
    checker_for = cache(Checker)
    with gzip.open(SHARED / "corpus" / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for case in map(json.loads, lines):
            result = result_of(case, checker_for(case["format"], case["date"]))
            assert result["verdict"] in case["verdicts"] and result["total"] == case["total"], case["text"]
