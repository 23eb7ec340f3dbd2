"""The update on a bad day: shared codes, mirrors, missing cards, cuts and damaged files."""

import gzip
import json
import shutil
import ssl
import subprocess
from datetime import date, timedelta

import pytest

import card_db
from card_db import CatalogueError, replacing, store
from card_db.pokemon import servers
from card_db.pokemon import update as updating
from card_db.pokemon.merge import merge
from card_db.pokemon.tcgdex import Snapshot
from card_db.pokemon.update import update
from checker import Checker, look_up_card
from tests.helpers import DAY, FakeTcgdex, deckcheck, deckcheck_process, finding, made_up_card, pokemon, replay_server


def made_up_set(set_id, name, *cards):
    records = [card | {"id": f"{set_id}-{card['localId']}"} for card in cards]
    about = {"id": set_id, "name": name, "releaseDate": "2025-04-04", "abbreviation": {"official": "ZZA"}}
    return about | {"cardCount": {"official": len(cards)}, "cards": records}, records


DREEPY = {"hp": 70, "types": ["Dragon"], "regulationMark": None}
DREEPY["attacks"] = [{"name": "Petty Grudge", "damage": 10}, {"name": "Bite", "damage": 40}]
MAIN = made_up_set("zz1", "Test Set", made_up_card(1, "Test Lamp"), made_up_card(2, "Test Rope"))
REPLICAS = (made_up_card(1, "Dreepy", "Pokemon", **DREEPY), made_up_card(2, "Test Kite", regulationMark=None))


@pytest.mark.parametrize("order", [1, -1])
def test_a_classic_collection_shares_its_code_and_goes_by_name(order, small_table):
    sets = [MAIN, made_up_set("zz1-c", "Test Classic Collection", *REPLICAS, made_up_card(3, "Test Flag"))]
    replacing.keep(merge(small_table, Snapshot(sets[::order]), date.today()))
    rules = Checker("pokemon-standard", DAY)
    assert len(rules.catalogue) == len(small_table) + 5 and rules.catalogue.sets["ZZA"].name == "Test Set"
    assert look_up_card(rules, "Test Lamp ZZA 1").verdict == "legal"
    replica = look_up_card(rules, "Dreepy ZZA CC9")
    assert (replica.verdict, replica.card.number) == ("legal", "CC9") and "original, Dreepy TWM 128" in replica.reason
    assert "is a replica" in look_up_card(rules, "Test Kite ZZA CC1").reason
    assert not look_up_card(rules, "ZZA CC1").card.sure and not look_up_card(rules, "Test Lamp ZZA CC1").card.sure


@pytest.mark.parametrize("order", [1, -1])
def test_any_other_two_sets_with_one_code_lose_no_card(order, small_table):
    sets = [MAIN, made_up_set("zz1-x", "Test Extras", made_up_card(1, "Test Kite"))]
    replacing.keep(merge(small_table, Snapshot(sets[::order]), date.today()))
    rules = Checker("pokemon-standard", DAY)
    assert [look_up_card(rules, f"{name} ZZA 1").verdict for name in ("Test Lamp", "Test Kite")] == ["legal"] * 2


@pytest.mark.parametrize("order", ["main-first", "classic-first"])
def test_the_two_sets_of_30c(order, shared):
    with replay_server(shared, order) as source:
        assert sum(card.set == "30C" for card in update(source)) == 158
    rules = Checker("pokemon-standard", "2026-12-01")
    assert look_up_card(rules, "Ho-Oh 30C 12").verdict == "legal" and rules.catalogue_behind is None
    assert all(look_up_card(rules, card).card.sure for card in ("Raikou 30C CC12", "Charizard 30C CC2"))


@pytest.fixture
def mirror(server, monkeypatch):
    """`server` stands for the public one, and this for its second mirror. The first one is down too."""
    with FakeTcgdex() as down, FakeTcgdex() as own:
        down.troubles["graphql"] = [503] * 20
        monkeypatch.setattr(updating, "DEFAULT_SOURCE", server.url)
        monkeypatch.setattr(updating, "MIRRORS", (down.url, own.url))
        monkeypatch.delenv("DECKCHECK_SOURCE")
        yield own


@pytest.mark.parametrize("trouble", [503, 403, "cut", b"<html>Down</html>"])
def test_a_mirror_takes_over_where_the_public_server_fails(server, mirror, trouble, small_table):
    server.troubles["graphql"] = [trouble] * 20
    assert update().lookup("Test Whistle")
    assert [path for path, _ in mirror.requests][:2] == ["graphql", "fr/cards"]


@pytest.mark.parametrize("in_the_environment", [False, True])
def test_a_chosen_source_never_falls_back(server, mirror, in_the_environment, monkeypatch, small_table):
    server.troubles["graphql"] = [503] * 20
    if in_the_environment:
        monkeypatch.setenv("DECKCHECK_SOURCE", server.url)
    with pytest.raises(CatalogueError, match="503"):
        update(None if in_the_environment else server.url)
    assert mirror.requests == []


def test_an_empty_source_is_no_way_to_the_public_server(server, mirror):
    with pytest.raises(CatalogueError, match="not a web address"):
        update("")
    assert server.requests == []


def test_being_told_to_slow_down_sends_nobody_to_a_mirror(server, mirror, small_table):
    server.troubles["en/sets"] = [429]
    assert update().lookup("Test Whistle") and mirror.requests == []


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl program, to make a certificate")
def test_the_systems_certificates_decide(server, tmp_path, monkeypatch, small_table):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    subprocess.run([*command, "-subj", "/CN=t", "-addext", "subjectAltName=IP:127.0.0.1"], check=True)
    context, secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), FakeTcgdex()
    context.load_cert_chain(certificate, key)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    with secure:
        with pytest.raises(CatalogueError, match="does not trust"):
            update(source := secure.url.replace("http", "https"))
        monkeypatch.setattr(servers.truststore, "SSLContext", lambda _: ssl.create_default_context(cafile=certificate))
        assert update(source).lookup("Test Whistle")


def without_the_whistle(server):
    return json.dumps({"errors": [{}], "data": {"cards": [server.cards[0], None, server.cards[2]]}}).encode()


def test_a_null_card_is_fetched_by_rest(server, small_table):
    server.troubles["graphql"] = [without_the_whistle(server)]
    assert "ace-spec" in update(server.url).prints("Test Whistle")[0].classes


def test_a_card_that_cannot_be_had_leaves_its_set_incomplete_until_it_can(server, small_table):
    server.troubles |= {"graphql": [without_the_whistle(server)], "en/cards/zz1-002": [404]}
    assert update(server.url).lookup("Testmon ex") and "ZZA" in Checker("pokemon-standard", DAY).catalogue_behind
    assert update(server.url).sets["ZZA"].complete


@pytest.mark.parametrize("full", [False, True])
def test_an_update_that_was_cut_off_goes_on(server, full, small_table):
    server.troubles["it/cards"] = ["cut"] * 3
    with pytest.raises(CatalogueError, match="goes on from"):
        update(server.url, full)
    server.requests.clear()
    assert update(server.url, full).lookup("Sifflet d'Essai") == ["Test Whistle"]
    assert [path for path, _ in server.requests] == ["en/sets", "en/series/tcgp", "it/cards", "es/cards", "pt/cards"]


def test_a_wrong_reply_is_not_kept_for_the_next_try(server, small_table):
    server.troubles["graphql"] = [json.dumps({"data": {"cards": [c | {"hp": "x"} for c in server.cards]}}).encode()]
    with pytest.raises(CatalogueError, match="did not answer as TCGdex does"):
        update(server.url)
    assert update(server.url).prints("Testmon ex")[0].hp == 200


@pytest.mark.parametrize(("days_old", "mark"), [(20, "J"), (500, "")])
def test_a_recent_set_is_fetched_again_while_it_has_unmarked_cards(server, days_old, mark, small_table):
    server.released = str(date.today() - timedelta(days_old))
    server.cards[1]["regulationMark"] = None
    update(server.url)
    server.cards[1]["regulationMark"] = "J"
    assert update(server.url).prints("Test Whistle")[0].mark == mark
    server.requests.clear()
    update(server.url)
    assert {status for _, status in server.requests} == {304}


@pytest.mark.parametrize("damage", [lambda data: data[:500], lambda data: b"", lambda data: data[:-9] + bytes(9)])
def test_a_damaged_catalogue_gives_way_to_the_built_in_one(server, damage, small_table, tmp_path):
    update(server.url)
    path = store.stored_path("pokemon")
    path.write_bytes(damage(path.read_bytes()))
    report = pokemon()
    assert report.verdict == "legal" and "built-in one is used" in finding(report, "damaged-catalogue").message
    assert small_table.warning is None
    with pytest.raises(CatalogueError, match="damaged"):
        card_db.export_catalogue("pokemon", tmp_path / "cards")
    assert update(server.url).lookup("Test Whistle") and card_db.load("pokemon").warning is None
    assert len(card_db.undo("pokemon")) == len(small_table)


def test_the_command_line_warns_of_a_damaged_catalogue_even_with_json():
    store.stored_path("veefriends").parent.mkdir(parents=True)
    store.stored_path("veefriends").write_text("oops")
    done = deckcheck_process("card", "-f", "veefriends", "--json", "Calm Clam")
    assert json.loads(done.stdout)["verdict"] == "legal" and done.stderr.count("is damaged") == 1


def test_a_set_that_graphql_does_not_know_yet_comes_by_rest(server, small_table):
    server.troubles["graphql"] = [b'{"data": {"cards": []}}']
    assert update(server.url).sets["ZZA"].complete


def test_an_empty_list_of_names_loses_no_translation(server, small_table):
    update(server.url)
    server.troubles["fr/cards"] = [b"[]"]
    assert update(server.url).lookup("Sifflet d'Essai") == ["Test Whistle"]


def test_a_classic_collection_does_not_stand_for_its_main_set(small_table):
    main = made_up_set("zz1", "Test Set", *(made_up_card(number, f"Test {number}") for number in range(1, 5)))
    classic = made_up_set("zz1-c", "Test Classic Collection", *REPLICAS)
    replacing.keep(merge(small_table, Snapshot([main, classic]), date.today()))
    alone = merge(small_table, Snapshot([classic]), date.today())
    assert not alone.sets["ZZA"].complete
    with pytest.raises(card_db.Refused):
        replacing.keep(alone)


def test_a_catalogue_that_was_spoilt_by_hand_is_named_and_an_update_mends_it(server, small_table):
    update(server.url)
    path = store.stored_path("pokemon")
    path.write_bytes(gzip.compress(gzip.decompress(path.read_bytes()).replace(b'"Dreepy":\t[', b'"Dreepy":\t[[')))
    done = deckcheck("check", "-f", "pokemon-standard", "-", stdin=b"4 Dreepy TWM 128")
    assert done.returncode == 2 and "catalogue is damaged" in done.stderr
    assert update(server.url).prints("Dreepy")
