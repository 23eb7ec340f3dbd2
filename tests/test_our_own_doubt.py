"""No rule takes a guess for what the player wrote, and none suggests a penalty where we cannot tell."""

from dataclasses import dataclass, field, replace

import pytest

from card_db import Catalogue
from checker import Checker, Document, Inspection, OwnFormat, Scan, UsageError, remedy_may_help, replace_with_energy
from checker.matching.photos.cards import name_line
from checker.model import Back, Line, ScannedCard, SlabLabel, Sureness
from checker.model.evidence import Evidence
from checker.rules import RULES
from checker.rules.allowed_cards import AllowedCards
from checker.vision.engines import DEFAULT_ENGINE
from checker.vision.engines.base import load_calibration
from tests.helpers import DAY, SAMPLES, faults, finding, pokemon, sample_text

SCRAWL = "Zzqx Wvk"
ABOUT_LINES_AND_SIZES = {"legible", "print-needed", "deck-size", "card-type"}
ONLY_THE_JUDGES_ANSWERS = {"checklist"}


@dataclass
class Fault:
    """A list that breaks `rule` because of its first line."""

    rule: str
    format: str | OwnFormat
    text: str
    options: dict = field(default_factory=dict)
    scanned: str = ""

    def judged(self, change=lambda entry: entry):
        """The report of this rule alone, once `change` is made to the first line."""
        rules = Checker(self.format, DAY, **self.options)
        deck = rules.check_text(self.text).deck
        deck = replace(deck, entries=(change(deck.entries[0]), *deck.entries[1:]))
        scanned = rules.check_text(self.scanned).entries if self.scanned else ()
        cards = tuple(ScannedCard(entry.card) for entry in scanned for _ in range(entry.count))
        marked = (deck.entries[0].card,) if self.rule == "marked-cards" else ()
        kind = AllowedCards if self.rule == "allowed" else RULES[self.rule]
        rules.format = replace(rules.format, rules=(rules.format.rule(kind),))
        return rules.judge(deck, inspection=Inspection(Scan(cards, whole=True) if cards else None, marked=marked))


SKYFLEET, TIDEWATER = (OwnFormat.from_path(SAMPLES / game / f"{game}.toml") for game in ("skyfleet", "tidewater"))
RETRO = OwnFormat((Document("retro.toml", b'extends = "pokemon-unlimited"\nrules.allowed.sets = ["BS"]'),))
FAULTS = [
    Fault("copy-limit", "pokemon-standard", "5 Iono"),
    Fault("copy-limit", "pokemon-standard", "2 Iono PAL 185\n3 Iono PAF 80"),
    Fault("copy-limit", "veefriends", "Wise Wasp\nWise Wasp - Rare"),
    Fault("rarity-points", "veefriends", "Wise Wasp - Epic\nCalm Clam - Epic\nKind Kudu - Epic\nYolo Yak - Epic"),
    Fault("not-in-format", "pokemon-standard", "1 Battle VIP Pass FST 225"),
    Fault("banned", "pokemon-expanded", "1 Hex Maniac"),
    Fault("banned", "pokemon-glc", "1 Prime Catcher"),
    Fault("basic-pokemon", "pokemon-standard", "4 Drakloak TWM 129"),
    Fault("one-per-deck", "pokemon-standard", "1 Prime Catcher\n1 Legacy Energy"),
    Fault("one-per-deck", "pokemon-expanded", "2 Cyrus Prism Star"),
    Fault("family-limit", "pokemon-unlimited", "1 Unown [A] N2 14\n4 Unown [D] N2 47"),
    Fault("exclusive-names", "pokemon-expanded", "1 Lysandre\n1 Boss's Orders"),
    Fault("one-type", "pokemon-glc", "1 Charmander MEW 4\n1 Squirtle MEW 7\n1 Psyduck MEW 54"),
    Fault("not-in-pool", "pokemon-sealed", "1 Kieran", {"pool": Document.from_text("1 Iono")}),
    Fault("language", "pokemon-standard", "1 Drakloak TWM 129 [FR]", {"zone": "oceania"}),
    Fault("protectors", "veefriends", "Wise Wasp\nCalm Clam", {"protectors": "sleeves=1,top-loaders=1"}),
    Fault("protectors", "veefriends", "Wise Wasp\nCalm Clam", {"protectors": "slabs=1"}),
    Fault("deck-mismatch", "pokemon-standard", "2 Iono\n1 Arven", scanned="1 Arven"),
    Fault("deck-mismatch", "pokemon-standard", "2 Dreepy TWM 128", scanned="2 Dreepy RCL 89"),
    Fault("allowed", RETRO, "1 Iono"),
    Fault("from-set", "pokemon-prerelease", "1 Charizard BS 4", {"set": "JTG"}),
    Fault("card-limit", TIDEWATER, "3 Rogue Wave"),
    Fault("value-limit", TIDEWATER, "1 Trench Lurker\n2 Spray Dancer"),
    Fault("match-leader", SKYFLEET, "1 Frost Pilot\n1 Commodore Bask"),
    Fault("match-leader", SKYFLEET, "1 Commodore Bask\n1 Frost Pilot"),
    Fault("marked-cards", "pokemon-standard", "1 Iono\n4 Arven"),
]
each_fault = pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.rule)


def scrawled(sureness):
    """Keeps the entry's card as the nearest guess for a line that says something else."""
    return lambda entry: replace(
        entry, line=replace(entry.line, text=SCRAWL, count=None), card=replace(entry.card, sureness=sureness)
    )


def assert_no_penalty(report):
    assert report.verdict != "illegal"
    for item in report.findings:
        assert (item.severity, item.penalty, item.suggestion) == (None, None, None), item
        assert not any(words in (item.remedy or "") for words in ("Game Loss", "basic Energy")), item


def test_every_rule_has_a_fault_here():
    assert {fault.rule for fault in FAULTS} == RULES.keys() - ABOUT_LINES_AND_SIZES - ONLY_THE_JUDGES_ANSWERS


@each_fault
def test_the_fault_is_real_while_the_line_is_sure(fault):
    report = fault.judged()
    assert report.verdict == "illegal"
    assert bool(report.findings[0].penalty) == str(fault.format).startswith("pokemon")


@each_fault
def test_the_nearest_card_to_an_unrecognised_line_is_never_named(fault):
    report = fault.judged(scrawled(Sureness.UNKNOWN))
    guess = report.entries[0].name
    assert [item.message for item in report.findings if guess in f"{item.message} {item.remedy}"] == []
    if fault.rule != "marked-cards":  # the judge saw the mark, whichever card bears it
        assert_no_penalty(report)


@each_fault
def test_a_best_reading_is_named_only_as_one(fault):
    report = fault.judged(scrawled(Sureness.RECOGNISED))
    guess = report.entries[0].name
    for item in report.findings:
        assert guess not in item.message or f"“{SCRAWL}” was taken for {guess}." in item.message
    if fault.rule != "marked-cards":
        assert_no_penalty(report)


@each_fault
def test_a_fault_on_a_sheet_that_may_be_another_players_has_no_penalty(fault):
    rules = Checker(fault.format, DAY, **fault.options)
    deck = rules.check_text(fault.text).deck
    assert_no_penalty(rules.judge(replace(deck, other_sheets=(deck,))))


@pytest.mark.parametrize(
    ("lines", "options", "rule"),
    [
        (["1 Battle VIP Pass FST 225"], {"date": "2025-05-30"}, "stale-catalogue"),
        (["1 Rare Candy SS 88"], {}, "not-in-format"),
        (["1 Chikorita MCD21 2"], {}, "not-in-format"),
        ([], {"zone": "oceania", "tier": "worlds", "languages": "fr"}, "language"),
        ([], {"protectors": "slabs"}, "protectors"),
        ([], {"protectors": "sleeves=59"}, "protectors"),
    ],
)
def test_what_we_cannot_tell_has_no_penalty(lines, options, rule):
    report = pokemon(*lines, **options)
    assert faults(report) == {(rule, "review")}
    assert_no_penalty(report)


@pytest.mark.parametrize("seen", [{"backs": (Back((), "shade"),) * 60}, {"labels": (SlabLabel(None, ()),) * 60}])
def test_what_a_photo_only_suggests_has_no_penalty(seen):
    report = Checker("pokemon-standard", DAY).judge(pokemon().deck, inspection=Inspection(**seen))
    assert report.verdict == "review"
    assert_no_penalty(report)


def test_copies_of_a_card_that_the_catalogue_lacks_are_counted_under_the_written_name():
    rules, deck = Checker("pokemon-standard", DAY), pokemon("3 Ionoxx Zzq ABC 1", "2 Ionoxx Zzq ABC 2").deck
    counted = replace(deck, entries=tuple(replace(entry, count_doubt=None) for entry in deck.entries))
    found = finding(rules.judge(counted), "copy-limit")
    assert found.message.startswith("5 copies of “Ionoxx Zzq ABC 1” and “Ionoxx Zzq ABC 2”;")
    assert (found.level, found.penalty) == ("review", None)


def test_an_unrecognised_line_of_the_pool_owns_no_card():
    pool = Document.from_text("4 Dreepy TWM 128\n1 Kxxran")
    found = finding(pokemon("2 Kieran", format="pokemon-sealed", size=40, pool=pool), "not-in-pool")
    assert "the pool has 0" in found.message and found.penalty is None


def test_an_unrecognised_line_is_not_named_for_its_rarity():
    text = sample_text("veefriends-legal").replace("Calm Clam - Core", "Cxlm Clxmxx - Autograph")
    assert "“Cxlm Clxmxx" in finding(Checker("veefriends").check_text(text), "rarity-points").message


def test_the_remedy_takes_no_card_that_may_only_be_newer_than_the_catalogue():
    behind = Checker("pokemon-standard", "2025-11-01")
    report = pokemon("1 Ultra Ball MEG 131", date="2025-11-01")
    assert not remedy_may_help(behind, report)
    with pytest.raises(UsageError, match="catalogue is behind"):
        replace_with_energy(behind, report.deck, "Water")
    assert remedy_may_help(behind, pokemon("5 Arven", date="2025-11-01"))


@pytest.mark.parametrize(("written", "sure", "guess"), [("Brian", False, "Briar"), ("Enigmara", True, "Iono")])
def test_a_photographed_foreign_name_is_in_doubt_if_an_english_one_is_a_letter_away(written, sure, guess):
    rules = Checker("pokemon-standard", DAY)
    built_in = rules.catalogue
    aliases = {"de": {"Brian": ["Brandon"], "Enigmara": ["Iono"]}}
    catalogue = Catalogue("pokemon", built_in.records, built_in.sets.values(), aliases=aliases)
    names = rules.support.card_names(rules.format.game, catalogue, None, {})
    line = Line(f"1 {written}", evidence=Evidence(load_calibration(DEFAULT_ENGINE), confidence=1))
    card = name_line(line, names).card
    assert (card.sure, card.name) == (sure, guess)
