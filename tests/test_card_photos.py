import json

import pytest
from PIL import Image, ImageDraw

from checker import Checker, Document, InputError
from tests.drawn_cards import back, in_a_slab, laid_out, pokemon_face, pokemon_table, veefriends_face
from tests.helpers import DAY, SHARED, deckcheck


def scanned(format, picture):
    return Checker(format, DAY).scan(Document("cards.jpg", picture))


def labels(scan):
    return [(item.card.label, item.card.sure) for item in scan.cards]


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_pokemon_by_name_set_and_number_any_way_up(turns):
    faces = [pokemon_face("Drakloak TWM 129", "Dreepy"), pokemon_face("Iono PAL 185", language="FR")]
    assert labels(scanned("pokemon-standard", laid_out(faces, turns=turns))) == [
        ("Drakloak TWM 129 [EN]", True),
        ("Iono PAL 185 [FR]", True),
    ]


def test_a_covered_card_gets_only_its_name():
    scan = scanned("pokemon-standard", pokemon_table(["Dreepy TWM 128", "Munkidori TWM 95"], columns=1, row_step=0.19))
    assert labels(scan) == [("Dreepy", True), ("Munkidori TWM 95 [EN]", True)]


def test_veefriends_rarity_is_sure_only_when_word_colour_and_score_agree():
    faces = [
        veefriends_face("Wise Wasp"),
        veefriends_face("Patient Panda", "EPIC", "#2f9e44", 2),
        veefriends_face("Kind Kudu", "EPIC", times=2),
        veefriends_face("Calm Clam", times=1.5),
    ]
    scan = scanned("veefriends", laid_out(faces, columns=2))
    assert labels(scan)[:2] == [("Wise Wasp - Core", True), ("Patient Panda - Epic", True)]
    assert [(item.card.name, item.card.sure) for item in scan.cards[2:]] == [("Kind Kudu", False), ("Calm Clam", False)]


def test_a_slabs_label_gives_its_service_and_is_no_second_card():
    face = pokemon_face("Dreepy TWM 128")
    services = ["PSA", "CGC", "BECKETT", "SGC", "TAG", "ACE"]
    scan = scanned(
        "pokemon-standard", laid_out([in_a_slab(face, service, "Dreepy") for service in services], columns=3)
    )
    assert sorted(label.grader for label in scan.labels) == ["ACE", "BGS", "CGC", "PSA", "SGC", "TAG"]
    assert [item.card.name for item in scan.cards] == ["Dreepy"] * 6


def test_another_game_by_its_card_list(tmp_path):
    (tmp_path / "cards.csv").write_text("Name\nMunkidori\nAnother Card\n")
    (tmp_path / "own.toml").write_text('[game]\nid = "own"\ncards = "cards.csv"')
    assert labels(scanned(tmp_path / "own.toml", pokemon_table(["Munkidori TWM 95"]))) == [("Munkidori", True)]


def test_a_photo_of_no_cards():
    with pytest.raises(InputError, match="no cards found"):
        scanned("pokemon-standard", laid_out([back()]))


@pytest.mark.parametrize(
    ("odd", "reason"),
    [({}, None), ({"colour": "#3b3b9b"}, "shade"), ({"scale": 1.04}, "size"), ({"scratched": True}, "mark")],
)
def test_backs(odd, reason):
    picture = laid_out([back(**odd) if at == 5 else back() for at in range(12)])
    backs = Checker("veefriends").scan_backs(Document("backs.jpg", picture))
    assert [item.reason for item in backs] == [None] * 5 + [reason] + [None] * 6
    assert not any(item.art_to_edge for item in backs)


def test_art_that_reaches_the_edge():
    sleeve = back()
    for y in range(0, 760, 150):
        ImageDraw.Draw(sleeve).rectangle((0, y + 30, 579, y + 90), "#7088d8")
    backs = Checker("veefriends").scan_backs(Document("backs.jpg", laid_out([sleeve] * 4)))
    assert [item.art_to_edge for item in backs] == [True] * 4


def test_the_commands(tmp_path):
    (cards := tmp_path / "cards.jpg").write_bytes(pokemon_table(["Dreepy TWM 128"] * 5))
    (backs := tmp_path / "backs.jpg").write_bytes(laid_out([back()] * 4))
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


def test_real_slabs():
    photo = SHARED / "corpus" / "protectors-and-tables" / "slab-multi-02.jpg"
    if not photo.exists():
        pytest.skip("needs the photos in ../shared")
    assert (
        sorted(label.grader for label in Checker("pokemon-unlimited").scan(photo).labels) == ["CGC"] * 4 + ["PSA"] * 2
    )


@pytest.mark.parametrize("turns", [1, 3])
def test_a_deck_of_small_real_faces_lying_on_its_side(turns):
    """Their numbers, each with a label under it, make lines across the print, and are far larger than the names."""
    folder = SHARED / "corpus" / "veefriends-faces"
    if not folder.exists():
        pytest.skip("needs the photos in ../shared")
    cases = [json.loads(line) for line in (folder / "truth.jsonl").read_text("utf-8").splitlines()[:12]]
    faces = [Image.open(folder / case["file"]).resize((460, 640), Image.Resampling.LANCZOS) for case in cases]
    scan = scanned("veefriends", laid_out(faces, turns=turns))
    found = [(item.card.name.replace('"', ""), item.card.sure) for item in scan.cards]
    assert sorted(found) == sorted((case["cards"][0]["name"], True) for case in cases)
