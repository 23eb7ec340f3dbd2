"""The rule cases and hand-typed cases of data/ on three catalogues, and the played lists where ../shared has them."""

import gzip
import json
import re
import tomllib
from functools import cache

import pytest

import card_db
from card_db import Card, CardSet, Catalogue, storage, store
from card_db.catalogue import to_records
from card_db.pokemon import fingerprints
from checker import Checker, Document, to_dict
from checker.games.pokemon.legality import InFormat
from tests.helpers import DATA, SHARED, shared_checker


def cases_in(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


CASES = cases_in("rule-cases")
HAND_TYPED = cases_in("hand-typed-cases") + cases_in("more-typed-cases")  # the second are model-labelled
LATER = tomllib.loads((DATA / "rule-cases-catalogue.toml").read_text(encoding="utf-8"))
POKEMON_CASES = [case for case in CASES if case["format"].startswith("pokemon")]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["about"] for case in cases])


@pytest.fixture(scope="session")
def later_home(tmp_path_factory):
    """A data folder with the built-in table and the facts of rule-cases-catalogue.toml."""
    built_in, folder = store.built_in("pokemon"), tmp_path_factory.mktemp("later")
    added = to_records(fingerprints.completed(Card(**card)) for card in LATER["cards"])
    records = {name: [*built_in.records.get(name, ()), *added.get(name, ())] for name in [*built_in.records, *added]}
    sets = [*built_in.sets.values(), *(CardSet(**card_set) for card_set in LATER["sets"])]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_HOME", str(folder))
        catalogue = Catalogue("pokemon", records, sets, built_in.aliases | LATER["translations"])
        storage.save(catalogue, store.stored_path("pokemon"))
    return folder


def result_of(case, checker=None):
    options = case.get("options", [])
    options = {name.lstrip("-"): value for name, value in zip(options[::2], options[1::2], strict=True)}
    document = Document("case" + case.get("suffix", ""), case["text"].encode(case.get("encoding", "utf-8")))
    return to_dict(next((checker or shared_checker(case["format"], case["date"], **options)).check_each([document])))


def rules_in(result):
    return {finding["rule"] for finding in result.get("findings", [])}


def assert_as_expected(case):
    result = result_of(case)
    assert result["verdict"] in case["verdicts"]
    assert set(case.get("rules", [])) <= rules_in(result)
    if "total" in case:
        assert result["total"] == case["total"]
    if "entries" in case:
        for wanted, entry in zip(case["entries"], result["entries"], strict=True):
            assert wanted.items() <= entry.items() and entry["sure"]
    if result["verdict"] == "error":
        assert re.search("no deck list found|players' lists", result["message"])  # a crash is reported as an error too


@each(CASES)
def test_rule_case(case, later_home, monkeypatch):
    monkeypatch.setenv("DECKCHECK_HOME", str(later_home))
    assert_as_expected(case)


@each([case for case in POKEMON_CASES if case["about"] not in LATER["needed_by"]])
def test_the_built_in_catalogue_decides_what_it_can(case):
    assert_as_expected(case)


@each([case for case in POKEMON_CASES if case["about"] in LATER["needed_by"]])
def test_the_built_in_catalogue_says_what_it_lacks(case):
    result = result_of(case)
    assert result["verdict"] == "review" and rules_in(result) & {"unknown-card", "stale-catalogue"}


@each(POKEMON_CASES)
def test_rule_case_after_an_update(case, updated):
    assert_as_expected(case)


@each(HAND_TYPED)
def test_hand_typed_case(case, later_home, monkeypatch):
    monkeypatch.setenv("DECKCHECK_HOME", str(later_home))
    assert_as_expected(case)


@each(HAND_TYPED)
def test_hand_typed_case_after_an_update(case, updated):
    assert_as_expected(case)


def test_the_later_facts_agree_with_the_recorded_replies(updated):
    catalogue = card_db.load("pokemon")
    for facts in LATER["cards"]:
        (card,) = catalogue.at(facts["set"], facts["number"])
        assert json.dumps({field: getattr(card, field) for field in facts}) == json.dumps(facts)
    calendar = Checker("pokemon-standard").format.rule(InFormat)
    for facts in LATER["sets"]:
        code = facts["code"]
        assert (catalogue.sets[code].name, calendar.released(code, catalogue)) == (facts["name"], facts["released"])
    for language, names in LATER["translations"].items():
        assert names.items() <= catalogue.aliases[language].items()


@pytest.mark.parametrize(("corpus", "size"), [("tournament-lists", 3867), ("client-exports", 699)])
def test_real_lists(corpus, size, updated):
    with gzip.open(SHARED / "corpus" / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
        cases = list(map(json.loads, lines))
    assert len(cases) == size
    checker_for = cache(Checker)
    for case in cases:
        result = result_of(case, checker_for(case["format"], case["date"]))
        assert result["verdict"] in case["verdicts"] and result["total"] == case["total"], case["text"]
