"""Neo Unown's limit and the Resistance of reprints, on each kind of catalogue."""

from dataclasses import replace

import pytest

import card_db
from card_db import Catalogue, storage, store
from card_db.catalogue import to_records
from card_db.pokemon.fingerprints import parts_of
from card_db.pokemon.update import update
from checker import Checker, replace_with_energy
from tests.helpers import DAY, faults, finding, made_up_card, pokemon


@pytest.fixture(scope="session")
def released_file(tmp_path_factory):
    """A catalogue as the release stored it after an update: two sources, no Resistance and no class for Unown."""

    def as_released(card):
        effects = parts_of(card.wordings[0][1]).effects
        classes = tuple(name for name in card.classes if name != "neo-unown")
        return replace(card, classes=classes, wordings=(("pokemontcg", effects), ("tcgdex", effects)))

    table, path = store.built_in("pokemon"), tmp_path_factory.mktemp("released") / "cards.json.gz"
    storage.save(Catalogue("pokemon", to_records(map(as_released, table)), table.sets.values(), table.aliases), path)
    return path


@pytest.fixture(
    params=[
        "built in",
        "released",
        pytest.param("updated", marks=[pytest.mark.slow, pytest.mark.xdist_group("updated")]),
    ]
)
def any_catalogue(request, home, monkeypatch):
    if request.param == "updated":
        request.getfixturevalue("updated")
    elif request.param == "released":
        (home / "catalogues").mkdir(parents=True)
        store.stored_path("pokemon").write_bytes(request.getfixturevalue("released_file").read_bytes())


@pytest.mark.parametrize(
    ("lines", "is_legal"),
    [
        (["2 Unown [A] N2 14", "2 Unown [D] N2 47"], True),
        (["4 Unown [A] N2 14", "1 Unown [D] N2 47"], False),
        (["1 Unown [J] PR 38", "4 Unown V SIT 65"], False),
        (["4 Unown [B] N3 39", "4 Unown VSTAR SIT 66"], True),
        (["4 Unown LOT 92", "4 Unown V SIT 65"], True),
    ],
)
def test_a_neo_unown_limits_all_basic_unown(lines, is_legal, any_catalogue):
    expected = set() if is_legal else {("family-limit", "illegal")}
    assert faults(pokemon(*lines, format="pokemon-unlimited")) == expected


def test_the_limit_holds_in_limited_and_the_remedy_takes_only_the_excess():
    report = pokemon("5 Unown [A] N2 14", format="pokemon-limited", size=40)
    assert faults(report) == {("family-limit", "illegal")}
    rules = Checker("pokemon-limited", DAY)
    mended = replace_with_energy(rules, report.deck, "Water")
    assert mended.entries[1].count == 4 and rules.judge(mended).verdict == "legal"


def test_a_print_with_another_resistance_is_no_sure_reprint(any_catalogue):
    event = {"basic": "4 Manaphy BRS 41", "date": "2023-06-01"}
    report = pokemon("4 Pikachu EVO 35", **event)
    assert faults(report) == {("not-in-format", "review")}
    assert "Pikachu CEL 5" in finding(report, "not-in-format").message
    assert pokemon("4 Pikachu CEL 5", **event).verdict == "legal"


@pytest.mark.parametrize(("amount", "verdict"), [("-30", "legal"), ("30", "legal"), ("-20", "review")])
def test_an_update_compares_the_resistance_of_new_cards(amount, verdict, server, small_table):
    def testmon(number, mark, amount):
        resistances = [{"type": "Fire", "value": amount}]
        return made_up_card(number, "Testmon", "Pokemon", hp=50, regulationMark=mark, resistances=resistances)

    server.cards += [testmon(4, "J", "-30"), testmon(5, "D", amount)]
    update(server.url)
    assert pokemon("1 Testmon ZZA 5").verdict == verdict


def test_a_released_catalogue_opens_whole_with_the_new_facts(released_file):
    card_db.import_catalogue([released_file])
    catalogue, table = card_db.load("pokemon"), store.built_in("pokemon")
    assert [replace(card, wordings=card.wordings[:1]) for card in catalogue] == list(table)
    assert all(len(card.wordings) == 2 for card in catalogue)
    assert sum("neo-unown" in card.classes for card in catalogue) == 26
