"""Long lines, long PDFs and large exports cost in proportion. These tests count calls and bytes, never seconds."""

import cProfile
import json
import pstats
import random
import tracemalloc
from itertools import combinations, islice

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from bench.bulk import PIECES, long_lines, write_pdf
from checker import Checker, Document, NoListFound
from checker.event import Event, results, results_file, write_results
from checker.event.exports import result_files
from checker.intake import pdf
from checker.matching.spelling import Speller
from checker.model import Picture
from checker.output import pdf_pages
from checker.rules.near_names import families
from checker.vision.images import open_picture
from tests.helpers import DAY, deck_of, shared_checker
from tests.raw_pdfs import sharing_resources

STANDARD = "pokemon-standard"


def calls(format, text):
    """How many functions a check calls, once the catalogue's indexes are built."""
    rules, profile = shared_checker(format), cProfile.Profile()
    for own in (text.swapcase(), text):
        profile.clear()
        try:
            profile.runcall(rules.check_text, own)
        except NoListFound:
            continue
    return pstats.Stats(profile).total_calls


def word(at):
    return "".join(random.Random(at).choices("bcdfghjklmnpqrstvwz", k=8)).title()


@pytest.mark.parametrize(
    "line",
    [
        *(long_lines(kind, ["Iono", "Judge"], 1) for kind in PIECES if kind not in ("commas", "brackets", "cards")),
        "1 " + "a " * 248,
        "1 " * 248 + "a",
        "1 " + '" Iono ' * 70,
    ],
    ids=lambda line: line[:12],
)
@pytest.mark.parametrize("format", [STANDARD, "veefriends"])
def test_a_long_line_costs_a_few_calls_a_character(format, line):
    assert calls(format, f"4 one two three four five six seven eight nine ten\n{line}") < 250 * len(line)


@pytest.mark.parametrize(
    ("format", "lines"),
    [
        ("eve-classic", lambda at: f"1 {word(at)} ({word(-at)[:3]}, foil)"),
        ("eve-classic", lambda at: f"2 Ships\n1 {word(at)}\n# {word(-at)}"),
        (STANDARD, lambda at: f"{word(at)}"),
        (STANDARD, lambda at: f"Trainer: {at}\n{at % 4 + 1} Judge\nTotal: {at}\n"),
    ],
)
def test_four_times_the_lines_cost_four_times_the_calls(format, lines):
    few, many = (calls(format, "\n".join(map(lines, range(size, 2 * size)))) for size in (100, 400))
    assert many < 4.6 * few


KEYS = st.lists(st.text("ab", min_size=1, max_size=15), unique=True, min_size=2, max_size=25)


@given(KEYS, st.sampled_from(["", "cdefghijk", "cdefghijklmno"]))
def test_the_index_of_near_names_misses_no_pair(keys, start):
    keys = [start + key for key in keys]
    found = families({key: key for key in keys}, {})
    expected = {key: {key} for key in keys}
    for one, other in combinations(keys, 2):
        if OSA.distance(one, other) <= 1 + (min(len(one), len(other)) >= 12):
            expected |= dict.fromkeys(family := expected[one] | expected[other], family)
    assert found == sorted({tuple(sorted(family)) for family in expected.values() if len(family) > 1})


@pytest.mark.parametrize(("name", "slips"), [("abcdef", 1), ("abcdefghijklmn", 2)])
def test_the_quick_test_for_a_typo_misses_no_slip(name, slips):
    typos, speller = {name}, Speller({name: [name]})
    for _ in range(slips):
        cuts = [(text[:at], text[at:]) for text in typos for at in range(len(text) + 1)]
        typos = {a + end for a, b in cuts for end in (b[1:], "z" + b, "z" + b[1:], b[1::-1] + b[2:])}
    assert [typo for typo in typos if OSA.distance(typo, name) <= slips and not speller.clear_typo(typo)] == []


@pytest.mark.parametrize("scanned", [False, True])
def test_a_pdf_is_not_opened_for_each_page(tmp_path, monkeypatch, scanned):
    write_pdf(tmp_path / "lists.pdf", 90, scanned)
    opened, open_one = [], pdf._OpenPdf._open
    monkeypatch.setattr(pdf._OpenPdf, "_open", lambda self: opened.append(self) or open_one(self))
    assert [item.page for item in Checker(STANDARD, DAY).items([tmp_path / "lists.pdf"])] == list(range(1, 91))
    assert len(opened) == 2  # to find the lists, and to cut them out


def test_a_large_pdf_is_opened_anew_and_loses_no_page(tmp_path, monkeypatch):
    write_pdf(path := tmp_path / "lists.pdf", 12, scanned=False)
    monkeypatch.setattr(pdf, "BYTES_AT_ONCE", path.stat().st_size // 5)
    names = [result.deck.player.name for result in Checker(STANDARD, DAY).check_each([path])]
    assert names == [f"Number {page}" for page in range(12)]


def test_a_page_does_not_take_along_the_scans_that_its_file_lists_on_it():
    data = sharing_resources(30, "scan")
    for item in islice(Checker(STANDARD, DAY).items([Document("scans.pdf", data)]), 2):
        (own,) = item.documents
        assert not own.data.startswith(b"%PDF")
        assert open_picture(Picture(own.data), "RGB", 10**7)[0].tobytes() == pdf.render(data, item.page).tobytes()


def test_a_page_does_not_take_along_what_other_players_typed():
    rules = Checker(STANDARD, DAY)
    items = list(rules.items([Document("forms.pdf", sharing_resources(20, "form"))]))
    assert [result.deck.player.name for result in rules.check_items(items)] == [f"Number {at}" for at in range(20)]
    assert len(items[-1].documents[0].data) < 1.1 * len(items[0].documents[0].data)
    assert len(pypdfium2.PdfDocument(items[-1].documents[0].data)) == 1


@pytest.mark.parametrize("lists", [0, 1, 3])
def test_the_json_export_is_as_if_it_were_written_at_once(tmp_path, lists):
    event = Event.create(tmp_path / "event", STANDARD, DAY)
    event.roster.import_file(Document.from_text("Name,Player ID\nZoë Holt,4012345"))
    event.add([Document.from_text(deck_of(60 + at), f"{at}\n.txt") for at in range(lists)])
    with results_file(event, "json") as file:
        written = file.read()
    content = json.loads(written)
    assert written == write_results(event, "json") == json.dumps(content, indent=1).encode()
    assert content["lists"] == json.loads(json.dumps(list(results(event)))) and len(content["lists"]) == lists
    assert [player["name"] for player in content["missing"]] == ["Zoë Holt"]


def test_the_json_export_is_never_in_memory_as_a_whole(tmp_path, monkeypatch):
    event = Event.create(tmp_path / "event", STANDARD, DAY)
    monkeypatch.setattr(result_files, "results", lambda _: ({"text": str(at) * 20_000} for at in range(1000)))
    tracemalloc.start()
    try:
        with results_file(event, "json") as file:
            size, peak = file.seek(0, 2), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < size / 5


def test_a_printouts_pages_are_compressed_as_they_end_and_give_the_same_file(monkeypatch):
    def printed():
        pages = pdf_pages.Pages("Lists", "a4")
        tracemalloc.start()
        for page in range(20):
            for line in range(100):
                pages.text(f"{line} Pokémon {page}", 0, 7 * line, 7, 300)
            pages.end_page()
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return pages.content(), held

    printed()  # loads the fonts
    content, held = printed()
    monkeypatch.setattr(pdf_pages, "_compress", lambda page: None)
    plain_content, plainly_held = printed()
    assert content == plain_content and held < plainly_held / 2
