import pytest

import card_db
from checker import Document, check_text
from tests.helpers import faults, finding, sample_text

VEEFRIENDS = sample_text("veefriends-legal")
EVE = sample_text("eve-legal")
SIDE_DECK = "\nSide deck\n4 Spare Drone\n4 Spare Laser\n4 Spare Probe\n1 Spare Clamp\n"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Calm Clam - Core", "Calm Clam", set()),
        ("Calm Clam - Core", '"Rare" Robot', set()),
        ("Calm Clam - Core", "Five Five Five Fan (Core)", set()),
        ("Calm Clam - Core", "5555 Fan", set()),
        ("Calm Clam - Core", "Rare Rare Robot", {("rarity-points", "illegal")}),
        ("Calm Clam - Core", "Rare Rbot", set()),
        ("Calm Clam - Core", "Calm Clam R", {("rarity-points", "illegal")}),
        ("Calm Clam - Core", "Calm Clam Q", {("unknown-card", "review")}),
        ("Calm Clam - Core", "Calm Clam - Autograph", {("rarity-points", "review")}),
        ("Calm Clam - Core", "Wise Wasp", {("copy-limit", "illegal")}),
        ("Calm Clam - Core", "", {("deck-size", "illegal")}),
        ("Kudu - Rare", "Kudu - Very-Rare", {("rarity-points", "illegal")}),
        ("Panda - Spectacular", "Panda (Bubble Gum) 5 RP", set()),
        ("Gift Goat - Core", "Gift Goat - Epic", {("rarity-points", "review")}),
    ],
)
def test_veefriends(old, new, expected):
    assert faults(check_text(VEEFRIENDS.replace(old, new), "veefriends")) == expected


def test_the_rarity_meter_and_the_note_on_assumed_rarity():
    report = check_text(VEEFRIENDS.replace("Calm Clam - Core", "Calm Clam"), "veefriends")
    assert [(meter.value, meter.limit) for meter in report.meters] == [(20, 20), (15, 15)]
    assert finding(report, "assumed-rarity").entries == (7,)
    assert finding(report, "list-only").level == "note"


@pytest.mark.parametrize(
    ("protectors", "verdict"),
    [
        ("slabs:psa=10,slabs:PSA=10", "legal"),
        ("sleeves=20,top-loaders=20", "legal"),
        ("sleeves,top-loaders", "review"),
        ("slabs=21", "review"),
        ("slabs=19", "illegal"),
        ("slabs,sleeves", "illegal"),
        ("slabs:PSA,slabs:BGS", "illegal"),
        ("sleeves=10,top-loaders=10", "illegal"),
        ("Card Savers", "illegal"),
    ],
)
def test_veefriends_protectors(protectors, verdict):
    assert check_text(VEEFRIENDS, "veefriends", protectors=protectors).verdict == verdict


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (EVE + SIDE_DECK, set()),
        (EVE.replace("Starbase\n1 ", "Starbase: "), set()),
        (EVE.replace("1 Example", "Example"), set()),
        (EVE + "1 Example Moons", {("copy-limit", "review")}),
        (EVE + "2 Example Star\n2 Example Stars", set()),
        (EVE + "1 example moon", {("copy-limit", "illegal")}),
        (EVE + SIDE_DECK.replace("Spare Clamp", "Example Moon"), {("copy-limit", "review")}),
        (EVE + SIDE_DECK + "1 Spare Keel", {("deck-size", "illegal")}),
        (EVE.replace("4 Example Moon", "3 Example Moon"), {("deck-size", "illegal")}),
        ("\n".join(line for line in EVE.splitlines() if line[:1].isdigit()), {("deck-size", "review")}),
    ],
)
def test_eve_without_a_catalogue(text, expected):
    report = check_text(text, "eve-classic")
    assert faults(report) == expected
    assert finding(report, "no-catalogue")


@pytest.mark.parametrize("format", ["eve-limited", "eve-starter-sealed", "eve-limited-booster-sealed", "eve-draft"])
def test_eve_limited(format):
    deck = EVE.partition("Market")[0] + "Market\n40 Example Frigate"
    assert check_text(deck, format, pool=Document.from_text("40 Example Frigate")).verdict == "legal"
    assert check_text(deck, format, pool=Document.from_text("39 Example Frigate")).verdict == "illegal"
    assert check_text(deck.replace("40", "39"), format).verdict == "illegal"


def test_eve_with_a_catalogue(tmp_path):
    names = [line[2:] for line in EVE.splitlines() if line[:1].isdigit()]
    kinds = ["Starbase", *["Outer Region"] * 3, *["Ship - Frigate"] * 6, *["Starbase Structure"] * 7]
    (tmp_path / "cards.csv").write_text("Name,Type\n" + "\n".join(map(",".join, zip(names, kinds, strict=True))))
    card_db.import_catalogue([tmp_path / "cards.csv"], "eve")
    no_headings = "\n".join(line for line in EVE.splitlines() if line[:1].isdigit())
    assert check_text(no_headings, "eve-classic").verdict == "legal"
    assert faults(check_text(EVE + "1 Unlisted Barge", "eve-classic")) == {("unknown-card", "review")}
    assert faults(check_text(EVE + "1 Example Rim", "eve-classic")) == {("card-type", "illegal")}
