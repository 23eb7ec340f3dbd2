import gzip
import json
import os
from datetime import date

import pytest

import card_db
from card_db import CatalogueError, storage, store
from card_db.card_lists import read_card_lists
from card_db.pokemon import servers
from card_db.pokemon.naming import BASIC_ENERGY_NAMES
from card_db.pokemon.update import update
from checker.review.catalogue_status import catalogue_status
from tests.helpers import faults, made_up_card, pokemon


def card(print_code):
    (found,) = card_db.load("pokemon").at(*print_code.split())
    return found


def test_the_built_in_catalogues():
    assert [len(card_db.load(game)) for game in card_db.games()] == [18_876, 251, 0]
    (fan,) = card_db.load("veefriends").prints("5555 Fan")
    assert dict(fan.stats) == {"aura": 23, "skill": 23, "stamina": 24, "score": 70}
    dreepy = card("TWM 128")
    assert (dreepy.name, dreepy.set_size, dreepy.mark, dreepy.stage, dreepy.hp) == ("Dreepy", 167, "H", "Basic", 70)
    assert (
        dreepy.attacks == (("Petty Grudge", "10"), ("Bite", "40")) and dreepy.fingerprint == card("PRE 71").fingerprint
    )


@pytest.mark.parametrize(
    "after_update", [False, pytest.param(True, marks=[pytest.mark.slow, pytest.mark.xdist_group("updated")])]
)
def test_the_known_faults_of_the_sources_are_mended(after_update, request):
    if after_update:
        request.getfixturevalue("updated")
    catalogue = card_db.load("pokemon")
    marks = {"TEF 22": "G", "TEF 140": "G", "TEF 149": "G", "TWM 161": "G", "TWM 226": "G", "BRS 132": "D"}
    marks |= {"CRZ 150": "D", "BST 135": "E", "ASR 139": "F"}
    assert {code: card(code).mark for code in marks} == marks
    assert card("BCR 49").stage == "Basic" and all(c.stage for c in catalogue if c.kind == "pokemon")
    assert {c.name for c in catalogue if "basic-energy" in c.classes} == BASIC_ENERGY_NAMES
    assert "ace-spec" in card("BCR 137").classes
    assert [card(code).name for code in ("TR 17", "TRR 83", "SVI 196", "PAF 84")] == [
        "Rainbow Energy",
        "Copycat",
        "Ultra Ball",
        "Nest Ball",
    ]
    never = {"EVO 112", *(f"PR-SW SWSH{number}" for number in (132, 135, 136, 137, 138, 144))}
    assert {c.print_code for c in catalogue if "never-legal" in c.classes} == never


def test_the_recorded_update(updated):
    catalogue = card_db.load("pokemon")
    assert catalogue.newest_set.code == "PBL" and not catalogue.sets_called("Genetic Apex")
    assert "basic-energy" not in card("BLK 86").classes
    for name in ("Ordres du Boss", "Befehl vom Boss", "Ordini del Capo", "Ordem da Chefia", "Órdenes de Jefes"):
        assert catalogue.lookup(name) == ["Boss's Orders"]


def test_an_update_adds_cards_with_their_classes_and_names(server):
    steps = []
    update(server.url, progress=lambda done, total, _: steps.append((done, total)))
    assert steps[0] == (0, 6) and steps[-1] == (6, 6)
    assert len(card_db.load("pokemon")) == 18_879
    assert (card("ZZA 1").stage, card("ZZA 1").classes) == ("Basic", ("rule-box",))
    assert faults(pokemon("1 Sifflet d'Essai", "1 Prime Catcher")) == {("one-per-deck", "illegal")}
    assert faults(pokemon("5 Test Fire Energy")) == {("copy-limit", "illegal")}
    status = catalogue_status("pokemon", date.today())
    assert (status.newest_set, status.age_days) == ("Test Set (ZZA)", 0)


def test_a_refresh_fetches_only_what_changed(server, small_table):
    update(server.url)
    server.requests.clear()
    update(server.url)
    assert {status for _, status in server.requests} == {304}
    server.cards.append(made_up_card(4, "Test Lamp"))
    assert update(server.url).lookup("Test Lamp")
    server.cards[3]["regulationMark"] = "K"
    assert update(server.url, full=True).prints("Test Lamp")[0].mark == "K"


def test_a_card_with_a_nameless_attack_is_fetched_on_its_own(server, small_table):
    cards = [server.cards[0] | {"attacks": [None]}, *server.cards[1:]]
    server.troubles["graphql"] = [json.dumps({"errors": [{}], "data": {"cards": cards}}).encode()]
    assert update(server.url).prints("Testmon ex")[0].attacks == (("Try", "10"),)


@pytest.mark.parametrize("trouble", [500, 429, "cut", "hang", b"<html>Sign in</html>"])
def test_passing_trouble_is_retried(server, trouble, monkeypatch, small_table):
    monkeypatch.setattr(servers, "TIMEOUT_SECONDS", 0.3)
    server.troubles["graphql"] = [trouble]
    assert update(server.url).lookup("Test Whistle") and server.troubles["graphql"] == []


@pytest.mark.parametrize(
    ("path", "trouble"),
    [
        ("en/sets", b"[]"),
        ("en/sets", b'{"a": 1}'),
        ("en/sets", 404),
        ("en/sets/zz1", b'{"id": "zz1", "name": "x", "cards": [], "releaseDate": "soon"}'),
        ("graphql", b'{"errors": [{"message": "no"}]}'),
        ("graphql", b'{"data": {"cards": [7]}}'),
        ("graphql", "cut"),
        ("pt/cards", 503),
        ("pt/cards", b"7"),
    ],
)
def test_a_failed_update_leaves_the_catalogue_whole(server, path, trouble, small_table):
    update(server.url)
    before = store.stored_path("pokemon").read_bytes()
    server.troubles[path] = [trouble] * 5
    with pytest.raises(CatalogueError, match="unchanged"):
        update(server.url, full=True)
    assert store.stored_path("pokemon").read_bytes() == before


def test_a_failed_write_leaves_the_catalogue_whole(server, monkeypatch, small_table):
    update(server.url)
    server.cards.append(made_up_card(4, "Test Lamp"))

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(CatalogueError, match="No space"):
        update(server.url)
    assert len(card_db.load("pokemon")) == len(small_table) + 3
    assert list(store.stored_path("pokemon").parent.iterdir()) == [store.stored_path("pokemon")]


def test_export_and_import_carry_a_catalogue_and_never_go_back_unasked(server, tmp_path, monkeypatch, small_table):
    card_db.export_catalogue("pokemon", tmp_path / "old")
    update(server.url)
    card_db.export_catalogue("pokemon", tmp_path / "new")
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "laptop"))
    card_db.import_catalogue([tmp_path / "new"])
    assert card_db.load("pokemon").lookup("Sifflet d'Essai") == ["Test Whistle"]
    with pytest.raises(card_db.Refused, match="Yours was kept"):
        card_db.import_catalogue([tmp_path / "old"])
    assert len(card_db.import_catalogue([tmp_path / "old"], force=True)) == len(small_table)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"deckcheck_catalogue": 2}, "newer"),
        ({"game": "../x"}, "damaged"),
        ({"cards": {"A": [{"hp": "x"}]}}, "damaged"),
    ],
)
def test_a_bad_export_is_refused(change, message, tmp_path, home):
    card_db.export_catalogue("veefriends", tmp_path / "cards")
    (tmp_path / "cards").write_bytes(gzip.compress(json.dumps(storage.read_json(tmp_path / "cards") | change).encode()))
    with pytest.raises(CatalogueError, match=message):
        card_db.import_catalogue([tmp_path / "cards"])
    assert not home.exists()


@pytest.mark.parametrize(
    "content",
    [
        "My cards\n\nCard Type;Card Name;Set\nShip;Test Frégate;Core\nNews;Test Report;Core\n".encode("cp1252"),
        'Name\tSet\tImageFile\tText\tType\nTest Frégate\tCore\ta\t"Open\tShip\nTest Report\tCore\tb\t\tNews\n'.encode(),
        """<set name="Core"><cards><card name="Test Frégate"><property name="Type" value="Ship"/></card>
        <card name="Test Report"><property name="Type" value="News"/></card></cards></set>""".encode(),
    ],
    ids=["csv", "lackey", "octgn"],
)
def test_card_lists(content, tmp_path):
    (tmp_path / "cards").write_bytes(content)
    card_db.import_catalogue([tmp_path / "cards"], "eve")
    found = [(c.name, c.set, c.kind) for c in card_db.load("eve")]
    assert found == [("Test Frégate", "Core", "ship"), ("Test Report", "Core", "news")]


def test_a_card_of_the_type_character_is_not_taken_for_the_header(tmp_path):
    (path := tmp_path / "cards.csv").write_text(
        "Nom,Code,Genre\nExample One,AB-001,Character\nExample Two,AB-002,Event"
    )
    with pytest.raises(card_db.CatalogueError, match="header row with a Name column"):
        read_card_lists("example", [path])
