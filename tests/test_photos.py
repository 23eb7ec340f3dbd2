"""Pictures of lists. A test that takes `photo` runs on a recording, and with --all through real OCR too."""

import json
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from checker import Checker, Document, EngineError, InputError, NoListFound
from checker.ui.samples import samples
from checker.vision import worker
from checker.vision.drawing import ShownPicture
from checker.vision.images import open_picture
from scripts.simulate import HAND, PEN, SLANTED_HAND, draw_list, encoded, photograph
from tests.helpers import DATA, DAY, SAMPLES, cards, deckcheck, deckcheck_process, finding, sample_text, shared_checker

SHORT = ["4 Dreepy TWM 128", "2 Munkidori TWM 95", "4 Night Stretcher", "3 Rare Candy", "47 Psychic Energy"]
FULL = sample_text("pokemon-legal").splitlines()
BY_HAND = {"font": HAND, "ruled": True, "colours": (PEN, "#fafafa")}


def check(*pictures, format="pokemon-standard", **options):
    documents = [Document("picture", item if isinstance(item, bytes) else encoded(item)) for item in pictures]
    return shared_checker(format, **options).check(*documents)


def typed(lines, format="pokemon-standard"):
    return cards(shared_checker(format).check_text("\n".join(lines)))


def short_page(**style):
    return draw_list(SHORT, **style).crop((0, 0, 1000, 640))


def assert_read(report, lines=SHORT):
    assert (cards(report), report.verdict) == (typed(lines), "legal")


def test_one_photo_through_real_ocr(quick_ocr):
    done = deckcheck("check", "--format", "pokemon-standard", "--date", DAY, "--json", SAMPLES / "pokemon-legal.jpg")
    read = [(entry["count"], entry["name"]) for entry in json.loads(done.stdout)["entries"]]
    written = Checker("pokemon-standard", DAY).check(SAMPLES / "pokemon-legal.txt").entries
    assert (done.returncode, read) == (0, [(entry.count, entry.name) for entry in written])


def each_sample(suffix):
    chosen = [sample for sample in samples() if sample.path.suffix == suffix]
    return pytest.mark.parametrize("sample", chosen, ids=lambda sample: sample.path.name)


@each_sample(".txt")
def test_each_typed_sample_has_its_verdict(sample):
    assert Checker(sample.format, sample.date).check(sample.path).verdict == sample.verdict


@each_sample(".jpg")
def test_each_sample_photo_has_its_verdict_and_the_cards_of_its_text(sample, photo):
    rules = Checker(sample.format, sample.date)
    report = rules.check(Document("photo", photo.sample(sample.path.name)))
    written = rules.check_text(sample_text(sample.path.stem.removesuffix("-handwritten")))
    assert (report.verdict, cards(report)) == (sample.verdict, cards(written))


@pytest.mark.slow
@pytest.mark.parametrize("turns", range(4))
def test_any_way_up_and_each_box_shows_its_own_line(turns):
    report = check(photograph(short_page(), turns, turns, 1400))
    assert_read(report)
    shown = ShownPicture(report.deck.pictures[0])
    crop = shown.crop(report.entries[1].line.box)
    assert crop.width > 5 * crop.height
    assert cards(check(ImageOps.expand(crop, 60, crop.getpixel((2, 2))))) == [(2, "Munkidori TWM 95")]
    outlined = np.asarray(shown.outlined([(entry.line.box, "#ff0000", "") for entry in report.entries]))
    rows, columns = np.nonzero((outlined == (255, 0, 0)).all(axis=2))
    assert np.ptp(columns) > np.ptp(rows) > 200


@pytest.mark.slow
def test_a_steep_tilt():
    assert_read(check(short_page().rotate(37, Image.Resampling.BICUBIC, expand=True, fillcolor="#665544")))


def test_two_columns(photo):
    assert_read(check(photo(lambda: photograph(draw_list(FULL, columns=2), 1))), FULL)


def test_a_table_is_not_two_columns(photo):
    rows = ["Qty\tName\tSet\tNo.", "4\tDreepy\tTWM\t128", "1\tMunkidori\tTWM\t95", "4\tCarmine\tTWM\t145"]
    rows += ["1\tBudew\tPRE\t4", "50\tPsychic Energy\tSVE\t5"]
    assert_read(check(photo(lambda: photograph(draw_list(rows), 2))), rows)


def test_rarities_in_a_column_of_their_own(photo):
    lines = sample_text("veefriends-legal").splitlines()[2:]
    rows = [f"{at}.\t" + line.replace(" - ", "\t") for at, line in enumerate(lines, 1)]
    report = check(photo(lambda: photograph(draw_list(rows), 3)), format="veefriends")
    assert (cards(report), report.verdict) == (typed(lines, "veefriends"), "legal")


def rotated_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(short_page().transpose(Image.Transpose.ROTATE_90), exif=exif)


def on_nothing():
    ink = Image.new("RGBA", short_page().size, "black")
    ink.putalpha(ImageOps.invert(short_page(colours=("black", "white")).convert("L")))
    return encoded(ink, "PNG")


each_kind_of_picture = pytest.mark.parametrize(
    "make",
    [
        lambda: encoded(short_page().resize((400, 256), Image.Resampling.LANCZOS), "PNG"),
        lambda: encoded(short_page(colours=("#dbdee1", "#313338")), "PNG"),
        lambda: encoded(short_page(), "WEBP"),
        lambda: encoded(short_page(), "PDF"),
        lambda: encoded(short_page().convert("CMYK"), "TIFF"),
        lambda: encoded(Image.fromarray(np.asarray(short_page().convert("L"), np.uint16) * 257), "PNG"),
        lambda: encoded(short_page().convert("CMYK")),
        lambda: encoded(
            short_page().convert("L").point(lambda gray: 255 * (gray > 128), "1"), "TIFF", compression="group4"
        ),
        rotated_by_exif,
        on_nothing,
    ],
    ids=[
        "small screenshot",
        "dark screenshot",
        "WebP",
        "scanned PDF",
        "CMYK TIFF",
        "16 bits",
        "CMYK",
        "fax",
        "EXIF",
        "alpha",
    ],
)


@each_kind_of_picture
def test_each_kind_of_picture_opens_as_the_page_that_it_shows(make):
    opened, _ = open_picture(next(iter(Checker("veefriends").pictures(Document("picture", make())))), "L", 6_000_000)
    got, wanted = (np.asarray(image.convert("L").resize((100, 64)), float).ravel() for image in (opened, short_page()))
    assert opened.width > opened.height and abs(np.corrcoef(got, wanted)[0, 1]) > 0.95  # a dark screenshot is inverse


@pytest.mark.slow
@each_kind_of_picture
def test_each_kind_of_picture_is_read(make):
    assert_read(check(make()))


@pytest.mark.slow
def test_heic():
    assert check((DATA / "short-list.heic").read_bytes()).verdict == "legal"


def first_half():
    return draw_list(SHORT[:2]).crop((0, 0, 1000, 640))


def second_half():
    return draw_list(SHORT[2:]).crop((0, 0, 1000, 640))


def test_several_photos_make_one_list(photo):
    report = check(photo(first_half), photo(second_half))
    assert_read(report)
    assert [entry.line.picture for entry in report.entries] == [0, 0, 1, 1, 1]


@pytest.mark.slow
def test_scanned_pages_are_a_list_each():
    scan = Document("scan", encoded(short_page(), "PDF", save_all=True, append_images=[first_half()]))
    results = Checker("pokemon-standard", DAY).check_each([scan])
    assert [(result.page, result.verdict) for result in results] == [(1, "legal"), (2, "illegal")]


@pytest.mark.parametrize("style", [{}, BY_HAND, BY_HAND | {"font": SLANTED_HAND}], ids=["print", "hand", "slanted"])
def test_a_players_mistakes_come_out_as_written(style, photo):
    lines = [
        "5 Dreepy TWM 128",
        "2 Munkidori TWM 85",
        "3 Harbor Lantern",
        "2 Battle VIP Pass",
        "2 Boss",
        "47 Fire Energy",
    ]
    report = check(photo(lambda: photograph(draw_list(lines, **style), 4)))
    assert [entry.count for entry in report.entries] == [5, 2, 3, 2, 2, 47]
    assert [entry.card.sure for entry in report.entries] == [True, False, False, True, True, True]
    assert report.entries[1].card.number != "95" and report.entries[4].name == "Boss's Orders"
    assert finding(report, "not-in-format").entries == (3,) and finding(report, "typo").entries == (4,)


def test_a_struck_line_is_shown_and_not_counted(photo):
    report = check(photo(lambda: photograph(draw_list([*SHORT[:2], "~2 Energy Search", *SHORT[2:]], **BY_HAND), 5)))
    assert cards(report) == typed(SHORT) and len(report.deck.struck) == 1


@pytest.mark.parametrize(("first", "second"), [("3", "4"), ("2", "3"), ("4", "2"), ("1", "2")])
def test_an_overwritten_count_is_unsure(first, second, photo):
    lines = [line for line in FULL if line[:1].isdigit()]
    page = draw_list([*lines[:2], f"{first} Kieran", *lines[2:]], **BY_HAND)
    ImageDraw.Draw(page).text((132, 190 + 2 * 64 - 1), second, PEN, ImageFont.truetype(HAND, 50), anchor="ls")
    entry = check(photo(lambda: photograph(page, 6))).entries[2]
    assert (entry.name, entry.count_sure) == ("Kieran", False)


@pytest.mark.parametrize("energy", [47, 45])
def test_a_scrawl_blocks_legal_and_blocks_calling_the_deck_short(energy, photo):
    page = draw_list([*SHORT[:2], "", *SHORT[2:4], f"{energy} Psychic Energy"], **BY_HAND)
    x = np.linspace(0, 300, 400)
    scrawl = np.column_stack([140 + x + 9 * np.cos(x / 4), 303 + 14 * np.sin(x / 4) * np.cos(x / 31)])
    ImageDraw.Draw(page).line([tuple(point) for point in scrawl], PEN, 3)
    assert check(photo(lambda: photograph(page, 7))).verdict == "review"


def test_a_stray_numeral_is_no_21st_card(photo):
    lines = [f"{at}. {line}" for at, line in enumerate(sample_text("veefriends-legal").splitlines()[2:], 1)]
    report = check(photo(lambda: photograph(draw_list(["1 l", "", *lines], **BY_HAND), 7)), format="veefriends")
    assert report.verdict != "illegal" and report.total == 20


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: image.filter(ImageFilter.GaussianBlur(4)), "blurred"),
        (lambda image: image.point(lambda value: value // 7), "dark"),
        (lambda image: image.resize((330, 440), Image.Resampling.LANCZOS), "small"),
        (lambda image: image.crop((0, 0, 560, 2400)), "cut off"),
    ],
    ids=["blurred", "dark", "small", "cut off"],
)
def test_a_poor_photo_gets_advice_and_no_verdict(spoil, advice, photo):
    try:
        report = check(photo(lambda: spoil(photograph(draw_list(FULL), 8))))
    except NoListFound as error:
        assert advice in str(error)
    else:
        assert report.verdict == "review" and advice in " ".join(report.deck.advice) and finding(report, "retake")


def test_a_list_that_runs_to_the_edge_is_not_called_short(photo):
    assert check(photo(lambda: draw_list(SHORT).crop((0, 0, 1000, 400)))).verdict == "review"


@pytest.mark.parametrize("lines", [[], ["hello world"]], ids=["blank", "other words"])
def test_a_page_with_no_list(lines, tmp_path, photo):
    (tmp_path / "page.jpg").write_bytes(photo(lambda: photograph(draw_list(lines), long_side=1200)))
    done = deckcheck("check", "--format", "veefriends", tmp_path / "page.jpg")
    assert done.returncode == 2 and "no deck list found" in done.stderr


@pytest.mark.slow
def test_a_cut_off_file():
    with pytest.raises(InputError, match="damaged or cut off"):
        check((SAMPLES / "pokemon-legal.jpg").read_bytes()[:20_000])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("behaviour", "message"), [("import time; time.sleep(60)", "limit of 1 s"), ("import os; os._exit(9)", "stopped")]
)
def test_an_engine_that_hangs_or_dies_costs_one_picture(behaviour, message, monkeypatch):
    worker.stop_workers()
    with monkeypatch.context() as patch, pytest.raises(EngineError, match=message):
        patch.setattr(worker, "COMMAND", [sys.executable, "-c", behaviour])
        check(short_page(), ocr_seconds=1)
    assert_read(check(short_page()))


def test_tesseract(tesseract):
    assert_read(check(photograph(short_page(), 9, 2, 1400), engine="tesseract"))


@pytest.mark.slow
def test_tesseract_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = deckcheck_process("check", "-f", "veefriends", "--engine", "tesseract", SAMPLES / "veefriends-legal.jpg")
    assert done.returncode == 2 and "Tesseract program is not installed" in done.stderr


def test_a_count_that_touches_its_name(photo):
    lines = ["4N's Zorua JTG 97", "3Rare Candy", "53 Darkness Energy"]
    assert_read(
        check(photo(lambda: draw_list(lines).crop((0, 0, 1000, 640)))), ["4 N's Zorua JTG 97", "3 Rare Candy", lines[2]]
    )
