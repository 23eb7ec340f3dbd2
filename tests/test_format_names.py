"""The cards, classes, sets, zones, tiers and countries that a format file or an option names."""

import shutil

import pytest

import card_db
import checker
from checker import Checker, Document, UsageError
from checker.games import FORMAT_FILES
from checker.pipeline.format_files import OwnFormat
from tests.helpers import DAY, deckcheck, faults, finding, pokemon, sample_text

CARDS = 'Name,Type,Classes\nAmber Knight,Unit,Legend\nRiver Scout,Unit,\nOpen Field,Land,"Basic Resource, cheap"'


def own(text, extends="pokemon-standard", **options):
    head = f'extends = "{extends}"' if extends else '[game]\nid = "example"\ncards = "cards.csv"'
    files = (Document("house.toml", f"{head}\n[rules]\n{text}".encode()), Document("cards.csv", CARDS.encode()))
    return OwnFormat(files, **options)


@pytest.mark.parametrize(
    ("extends", "text", "key", "offer"),
    [
        ("pokemon-standard", 'banned.cards = ["Ionno"]', "banned.cards", "Iono"),
        ("pokemon-standard", 'banned.cards = ["Snorlax PGO 56"]', "banned.cards", "PGO 55"),
        ("pokemon-standard", 'banned.cards = [{name = "Snorlax", prints = ["PGO 56"]}]', "banned.cards", "PGO 55"),
        ("pokemon-standard", 'banned.cards = ["Boss"]', "banned.cards", "Boss's Orders"),
        ("pokemon-expanded", 'banned.lift = ["Getsis"]', "banned.lift", "Ghetsis"),
        ("pokemon-standard", 'banned.classes.rulebx = "is out"', "banned.classes.rulebx", "rule-box"),
        ("pokemon-standard", 'copy-limit.exempt = ["energy"]', "copy-limit.exempt", "basic-energy"),
        ("pokemon-standard", 'one-per-deck.classes.radient = "x"', "one-per-deck.classes.radient", "radiant"),
        ("pokemon-standard", 'one-per-deck.by_name.prism = "x"', "one-per-deck.by_name.prism", "prism-star"),
        ("pokemon-standard", 'family-limit.classes.star = {word = "Unwon", max = 1}', "family-limit", "Unown"),
        ("pokemon-standard", 'exclusive-names.groups = [["Judge", "Lacy"]]', "exclusive-names.groups", "Lacey"),
        ("pokemon-standard", 'not-in-format.always = ["acespek"]', "not-in-format.always", "ace-spec"),
        ("pokemon-standard", "not-in-format.sets.TWN.legal = 2024-06-07", "not-in-format.sets.TWN", "TWM"),
        ("pokemon-standard", 'not-in-format.sets_without_marks = ["Evolutons"]', "not-in-format.sets_", "EVO"),
        ("pokemon-standard", 'not-in-format.reprints.same = ["TRRR 83"]', "not-in-format.reprints.same", "TRR"),
        ("pokemon-standard", 'not-in-format.reprints.different = ["TR 999"]', "not-in-format.reprints.d", "999"),
        ("pokemon-standard", 'print-needed.kinds = ["pokeman"]', "print-needed.kinds", "pokemon"),
        ("pokemon-standard", 'language.zones.europa.languages = ["en"]', "language.zones.europa", "europe"),
        ("pokemon-standard", 'language.countries.Canda.languages = ["de"]', "language.countries.Canda", "Canada"),
        ("pokemon-standard", 'language.zones.europe.languages = ["Frensh"]', "language.zones.europe.l", "French"),
        ("pokemon-standard", 'language.free_tiers = ["challange"]', "language.free_tiers", "challenge"),
        ("pokemon-sealed", 'not-in-pool.free_classes = ["basic-enrgy"]', "not-in-pool.free_classes", "basic-energy"),
        ("eve-limited", 'not-in-pool.free_zones = ["starbas"]', "not-in-pool.free_zones", "starbase"),
        ("eve-classic", 'copy-limit.zones = ["markt"]', "copy-limit.zones", "market"),
        ("eve-classic", 'copy-limit.review_with = ["sidedek"]', "copy-limit.review_with", "side-deck"),
        ("eve-classic", "deck-size.zones.markett.min = 1", "deck-size.zones.markett", "market"),
        ("veefriends", 'rarity-points.only_default_rarity = ["Gift Got"]', "rarity-points.only_", "Gift Goat"),
        ("veefriends", 'rarity-points.review = ["Epik"]', "rarity-points.review", "Epic"),
        ("", 'banned.classes.mythic = "is out"', "banned.classes.mythic", "legend"),
    ],
)
def test_a_name_that_matches_nothing_is_refused_with_the_nearest(extends, text, key, offer):
    with pytest.raises(UsageError, match=rf"house\.toml: rules\.{key}.*: .*{offer}"):
        Checker(own(text, extends), DAY)


def test_all_such_names_are_given_at_once():
    with pytest.raises(UsageError, match=r"(?s)Iono.*Arven"):
        Checker(own('banned.cards = ["Ionno", "Arvenn"]'), DAY)


@pytest.mark.parametrize(
    ("text", "lines", "verdict"),
    [
        ('banned.classes."Rule Box" = "is out"', ["1 Dragapult ex TWM 130"], "illegal"),
        ('banned.cards = [{name = "IONO", prints = ["pal 185"]}]', ["1 Iono PAL 185"], "illegal"),
        ('banned.cards = [{name = "Iono", prints = ["PAL185"]}]', ["1 Iono PAL 185"], "illegal"),
        ('not-in-format.reprints.same = ["ss88"]', ["1 Rare Candy SS 88"], "legal"),
        ('copy-limit.exempt = ["Basic Energy"]', [], "legal"),
        ('exclusive-names.groups = [["judge", "LACEY"]]', ["1 Judge", "1 Lacey"], "illegal"),
        ('exclusive-names.groups = [["Judge", "Dark Energy"]]', ["1 Judge", "1 Darkness Energy"], "illegal"),
        ("not-in-format.sets.jtg.legal = 2025-05-01", ["1 N's Zorua JTG 97"], "illegal"),
        ('not-in-format.sets."journey together".legal = 2025-05-01', ["1 N's Zorua JTG 97"], "illegal"),
        ("not-in-format.sets.NEW.released = 2030-01-01", [], "legal"),
        ('not-in-format.oldest_mark.2025-04-20 = "h"', ["1 Drakloak TWM 129"], "legal"),
    ],
)
def test_case_and_spacing_do_not_matter(text, lines, verdict):
    assert pokemon(*lines, format=own(text)).verdict == verdict


def test_another_spelling_of_an_inherited_key_changes_that_key():
    report = pokemon("2 Prime Catcher", format=own('one-per-deck.classes."ACE SPEC" = "ace"'))
    assert report.objections == ("A deck may have 1 ace; this has 2: Prime Catcher.",)
    shorter = own("deck-size.zones.MARKET.min = 53", "eve-classic")
    assert faults(checker.check_text(sample_text("eve-legal"), shorter)) == {("deck-size", "illegal")}
    dearer = own('rarity-points.points."very rare" = 9\nrarity-points.points.core = 1', "veefriends")
    assert checker.check_text("Wise Wasp - VR\nCalm Clam", dearer).meters[1].value == 10


def test_a_protector_in_any_case():
    rules = own('protectors.kinds."Top Loaders".ruling = "Allowed"')
    assert pokemon(format=rules, protectors="top-loaders").verdict == "legal"


def test_zones_tiers_and_languages_in_any_case():
    rules = own('language.free_tiers = ["Friday Night"]\nlanguage.zones.Oceania.languages = ["EN", "German"]')
    event = {"format": rules, "zone": "OCE"}
    assert [pokemon(languages=code, **event).verdict for code in ("de", "fr")] == ["legal", "illegal"]
    assert pokemon(languages="fr", tier="friday-night", **event).verdict == "legal"


def test_the_classes_of_an_own_card_list():
    rules = Checker(own('copy-limit = {max = 2, exempt = ["basic-resource"]}\none-per-deck.classes.LEGEND = "x"', ""))
    assert rules.check_text("1 Amber Knight\n9 Open Field").verdict == "legal"
    assert faults(rules.check_text("2 Amber Knight\n9 Open Field")) == {("one-per-deck", "illegal")}


@pytest.mark.parametrize(
    ("text", "extra", "expected"),
    [
        ('banned.cards = ["example MOON"]', "", {("banned", "illegal")}),
        ('banned.cards = ["Some Other Card"]', "", set()),
        ('banned.classes.unique = "is out"', "", {("banned", "review")}),
        ('copy-limit.exempt = ["drone"]', "", set()),
        ('copy-limit.exempt = ["drone"]', "5 Spare Drone", {("copy-limit", "review")}),
    ],
)
def test_with_no_catalogue_a_file_loads_and_a_class_is_left_to_the_judge(text, extra, expected):
    assert faults(checker.check_text(sample_text("eve-legal") + extra, own(text, "eve-classic"))) == expected


@pytest.mark.parametrize("name", checker.formats())
def test_a_copy_of_the_built_in_files_loads(name, tmp_path):
    """Each copy has another name, so nothing in it is taken on trust."""
    for stem, path in FORMAT_FILES.items():
        text = path.read_text(encoding="utf-8")
        for parent in FORMAT_FILES:
            text = text.replace(f'extends = "{parent}"', f'extends = "my-{parent}.toml"')
        (tmp_path / f"my-{stem}.toml").write_text(text, encoding="utf-8")
    assert Checker(tmp_path / f"my-{name}.toml").format.rules == Checker(name).format.rules


def test_what_is_inherited_may_be_missing_from_the_catalogue(tmp_path):
    (tmp_path / "cards.csv").write_text("Name\nWise Wasp")
    card_db.import_catalogue([tmp_path / "cards.csv"], "veefriends", force=True)
    assert Checker(own("deck-size.exactly = 1", "veefriends")).check_text("Wise Wasp").verdict == "legal"


def test_a_file_that_an_event_already_uses_is_only_noted():
    report = pokemon(format=own('exclusive-names.groups = [["Judge", "Lacy"]]', in_use=True))
    assert report.verdict == "legal" and "Lacey" in finding(report, "unmatched-name").message


@pytest.mark.parametrize(
    ("file", "status"),
    [("ban-class-case", 1), ("one-per-case", 1), ("class-case", 0), ("class-comma", 0)],
)
def test_the_organisers_files(file, status, shared, tmp_path):
    folder = shutil.copytree(shared / "corpus" / "organiser-files", tmp_path / "files")
    assert deckcheck("check", "--format", folder / f"{file}.toml", folder / "game-list.txt").returncode == status


@pytest.mark.parametrize("option", ["country", "home_country"])
@pytest.mark.parametrize(
    ("written", "offer"),
    [("Canda", "Canada"), ("brazill", "Brazil"), ("Germny", "Germany"), ("Puerto", "Puerto Rico"), ("QQ", "ISO code")],
)
def test_a_misspelt_country_is_refused(option, written, offer):
    with pytest.raises(UsageError, match=f"no country '{written}'.*{offer}"):
        Checker("pokemon-standard", DAY, **{option: written})


@pytest.mark.parametrize(
    "country", ["Germany", "DE", "deu", "Deutschland", "U.S.A.", "UK", "the Netherlands", "México", "South Korea"]
)
def test_a_country_with_no_rule_of_its_own_is_accepted(country):
    assert pokemon(zone="north-america", country=country, languages="fr").verdict == "illegal"


@pytest.mark.parametrize("country", ["canada", "CAN", "Kanada", "Canadá"])
def test_any_name_of_a_country_finds_its_rule(country):
    assert pokemon(zone="north-america", country=country, languages="fr").verdict == "legal"


def test_a_format_may_add_a_region():
    rules = own('language.countries.Quebec.languages = ["fr"]')
    assert pokemon(format=rules, zone="north-america", country="Québec", languages="fr").verdict == "legal"


def test_an_organiser_can_add_nicknames_also_for_cards_that_are_not_out_yet():
    text = 'deck-size.exactly = 4\n[game.nicknames]\njudge = ["Referee"]\n"Future Card" = ["Futch"]'
    report = Checker(own(text), DAY).check_text("4 Referee\n1 Futch")
    assert [(entry.card.recognised and entry.name) for entry in report.entries] == ["Judge", False]
