import json

import pytest
from PIL import Image

from checker import Checker, Document, InputError
from tests.drawn_cards import (
    back,
    energy_face,
    five_dreepy,
    four_backs,
    in_a_slab,
    laid_out,
    pokemon_face,
    pokemon_table,
    veefriends_face,
)
from tests.helpers import DAY, deckcheck, shared_checker


def scanned(format, picture):
    return shared_checker(format).scan(Document("cards.jpg", picture))


def labels(scan):
    return [(item.card.label, item.card.sure) for item in scan.cards]


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_pokemon_by_name_set_and_number_any_way_up(turns, photo):
    faces = [pokemon_face("Drakloak TWM 129", "Dreepy"), pokemon_face("Iono PAL 185", language="FR")]
    assert labels(scanned("pokemon-standard", photo(lambda: laid_out(faces, turns=turns)))) == [
        ("Drakloak TWM 129 [EN]", True),
        ("Iono PAL 185 [FR]", True),
    ]


@pytest.mark.parametrize(
    "heading",
    [{}, {"named": True}, {"headings": ("", "ENERGY")}],
    ids=["two headings", "and a name", "on the right"],
)
def test_basic_energy_by_its_set_and_number_whatever_its_colour(heading, photo):
    prints = ["Fire Energy SVE 2", "Water Energy SVE 11", "Darkness Energy SVE 15"]
    faces = [energy_face(label, "#58a848", **heading) for label in prints]
    faces.insert(1, pokemon_face("Dreepy TWM 128"))
    scan = scanned("pokemon-standard", photo(lambda: laid_out(faces)))
    prints.insert(1, "Dreepy TWM 128")
    assert labels(scan) == [(f"{label} [EN]", True) for label in prints]


def test_an_old_energy_keeps_its_number_from_its_neighbour_and_one_with_none_is_a_guess(photo):
    faces = [
        energy_face("Fire Energy XY 133", headings=("ENERGY", "")),
        energy_face("Water Energy SVE 3", "#3a8fd0", foot=False),
        energy_face("Water Energy BS 102", "#3a8fd0", headings=("", "ENERGY")),
        pokemon_face("Iono PAL 185"),
    ]
    assert labels(scanned("pokemon-unlimited", photo(lambda: laid_out(faces)))) == [
        ("Fire Energy XY 133", True),
        ("Water Energy", False),
        ("Water Energy BS 102", True),
        ("Iono PAL 185 [EN]", True),
    ]


def test_a_card_that_lies_upside_down_among_others_counts_once(photo):
    face = pokemon_face("Dreepy TWM 128")
    scan = scanned("pokemon-standard", photo(lambda: laid_out([face, face, face, face.rotate(180)])))
    assert [item.card.name for item in scan.cards] == ["Dreepy"] * 4


def test_a_foot_far_from_its_title_is_no_sure_second_card(photo):
    head, foot = pokemon_face("Dreepy TWM 128"), pokemon_face("Dreepy TWM 128")
    head.paste("#e8e4dc", (0, 800, 630, 880))
    foot.paste("#e8e4dc", (0, 0, 630, 800))
    scan = scanned("pokemon-standard", photo(lambda: laid_out([head, back(), back(), foot])))
    assert [(item.card.name, item.card.sure) for item in scan.cards] == [("Dreepy", True), ("Dreepy", False)]


def test_covered_energy_is_guessed_from_its_own_colour(photo):
    faces = [energy_face("Fire Energy SVE 2"), energy_face("Water Energy SVE 3", "#3a8fd0", named=True)]
    scan = scanned("pokemon-standard", photo(lambda: laid_out([*faces, pokemon_face("Iono PAL 185")], 1, 0.19)))
    assert labels(scan) == [("Fire Energy", False), ("Water Energy", False), ("Iono PAL 185 [EN]", True)]


def test_a_covered_card_gets_only_its_name(photo):
    scan = scanned(
        "pokemon-standard",
        photo(lambda: pokemon_table(["Dreepy TWM 128", "Munkidori TWM 95"], columns=1, row_step=0.19)),
    )
    assert labels(scan) == [("Dreepy", True), ("Munkidori TWM 95 [EN]", True)]


def test_veefriends_rarity_is_sure_only_when_word_colour_and_score_agree(photo):
    faces = [
        veefriends_face("Wise Wasp"),
        veefriends_face("Patient Panda", "EPIC", "#2f9e44", 2),
        veefriends_face("Kind Kudu", "EPIC", times=2),
        veefriends_face("Calm Clam", times=1.5),
    ]
    scan = scanned("veefriends", photo(lambda: laid_out(faces, columns=2)))
    assert labels(scan)[:2] == [("Wise Wasp - Core", True), ("Patient Panda - Epic", True)]
    assert [(item.card.name, item.card.sure) for item in scan.cards[2:]] == [("Kind Kudu", False), ("Calm Clam", False)]


def test_a_slabs_label_gives_its_service_and_is_no_second_card(photo):
    face = pokemon_face("Dreepy TWM 128")
    services = ["PSA", "CGC", "BECKETT", "SGC", "TAG", "ACE"]
    slabs = [in_a_slab(face, service, "Dreepy") for service in services]
    scan = scanned("pokemon-standard", photo(lambda: laid_out(slabs, columns=3)))
    assert sorted(label.grader for label in scan.labels) == ["ACE", "BGS", "CGC", "PSA", "SGC", "TAG"]
    assert [item.card.name for item in scan.cards] == ["Dreepy"] * 6


def test_another_game_by_its_card_list(tmp_path, photo):
    (tmp_path / "cards.csv").write_text("Name\nMunkidori\nAnother Card\n")
    (tmp_path / "own.toml").write_text('[game]\nid = "own"\ncards = "cards.csv"')
    assert labels(scanned(tmp_path / "own.toml", photo(lambda: pokemon_table(["Munkidori TWM 95"])))) == [
        ("Munkidori", True)
    ]


def test_a_photo_of_no_cards(photo):
    with pytest.raises(InputError, match="no cards found"):
        scanned("pokemon-standard", photo(lambda: laid_out([back()])))


def test_the_commands(tmp_path, photo):
    (cards := tmp_path / "cards.jpg").write_bytes(photo(five_dreepy))
    (backs := tmp_path / "backs.jpg").write_bytes(photo(four_backs))
    (listed := tmp_path / "list.txt").write_text("4 Dreepy TWM 128\n56 Psychic Energy")
    done = deckcheck("cards", "--game", "pokemon", "--json", "--outline", tmp_path / "out", cards, listed)
    named, refused = map(json.loads, done.stdout.splitlines())
    assert [(card["name"], card["number"]) for card in named["cards"]] == [("Dreepy", "128")] * 5
    assert (refused["verdict"], done.returncode, len(list((tmp_path / "out").iterdir()))) == ("error", 2, 1)
    assert len(json.loads(deckcheck("backs", "--json", backs).stdout)["backs"]) == 4
    check = ("check", "--format", "pokemon-standard", "--date", DAY, "--json")
    for arguments, rule in [(("--cards", cards), "copy-limit"), ((listed, "--deck", cards), "deck-mismatch")]:
        findings = json.loads(deckcheck(*check, *arguments).stdout)["findings"]
        assert [item["rule"] for item in findings if item["level"] == "illegal"] == [rule]


def test_real_slabs(shared):
    photo = shared / "corpus" / "protectors-and-tables" / "slab-multi-02.jpg"
    assert (
        sorted(label.grader for label in Checker("pokemon-unlimited").scan(photo).labels) == ["CGC"] * 4 + ["PSA"] * 2
    )


@pytest.mark.parametrize("turns", [1, 3])
def test_a_deck_of_small_real_faces_lying_on_its_side(turns, shared):
    """Their numbers, each with a label under it, make lines across the print, and are far larger than the names."""
    folder = shared / "corpus" / "veefriends-faces"
    cases = [json.loads(line) for line in (folder / "truth.jsonl").read_text("utf-8").splitlines()[:12]]
    faces = [Image.open(folder / case["file"]).resize((460, 640), Image.Resampling.LANCZOS) for case in cases]
    scan = scanned("veefriends", laid_out(faces, turns=turns))
    found = [(item.card.name.replace('"', ""), item.card.sure) for item in scan.cards]
    assert sorted(found) == sorted((case["cards"][0]["name"], True) for case in cases)
