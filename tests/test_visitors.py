"""The limits for one list, and who gets the OCR workers."""

import io
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import checker
from checker import Checker, Document, EngineError, InputError
from checker.vision import worker
from tests import fake_ocr
from tests.fake_ocr import FakeOcr, picture, until
from tests.helpers import DAY, deck_of, zipped


@pytest.fixture(scope="module")
def staff():
    return Checker("pokemon-standard", DAY)


@pytest.fixture
def ocr(monkeypatch, no_ocr_in_quick_tests):
    monkeypatch.setattr(worker, "run", (fake := FakeOcr()).run)
    return fake


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """Real processes stand in for the workers. It gives each request so far: process id, priority and first line."""
    worker.stop_workers()
    (log := tmp_path / "requests").touch()
    monkeypatch.setattr(worker, "COMMAND", fake_ocr.command(log))
    yield lambda: [line.split(maxsplit=2) for line in log.read_text().splitlines()]
    worker.stop_workers()


def photo_of(name):
    return picture(f"Name: {name}\n{deck_of(60)}")


def pdf_of(pages, lines, text="4 Iono", size=10):
    page = Canvas(buffer := io.BytesIO())
    for _ in range(pages):
        page.setFontSize(size)
        for at in range(lines):
            page.drawString(50, 800 - 1.3 * size * at, text)
        page.showPage()
    page.save()
    return Document("list.pdf", buffer.getvalue())


def tiff_of(pages):
    blank = Image.new("1", (8, 8))
    blank.save(buffer := io.BytesIO(), "TIFF", save_all=True, append_images=[blank] * (pages - 1))
    return Document("scan.tif", buffer.getvalue())


def workbook_of(rows):
    book = openpyxl.Workbook()
    for at in range(rows):
        book.active.append([f"{at} " + "x" * 30_000])
    book.save(buffer := io.BytesIO())
    return Document("list.xlsx", buffer.getvalue())


def in_a_zip(*files):
    return Document("lists.zip", zipped({f"{at}-{file.name}": file.data for at, file in enumerate(files)}))


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        (lambda: [pdf_of(41, 50)], "2,000 lines"),
        (lambda: [Document.from_text("4 Iono\n" * 1001)] * 2, "2,000 lines"),
        (lambda: [in_a_zip(*[Document.from_text("4 Iono\n" * 1001)] * 2)], "2,000 lines"),
        (lambda: [pdf_of(1, 1, "4 Iono " * 300, size=0.5)], "2,000 characters"),
        (lambda: [photo_of("Ash")] * 101, "100 pictures"),
        (lambda: [pdf_of(201, 0)], "200 pages"),
    ],
)
def test_one_list_has_limits_for_everybody(staff, ocr, files, limit):
    with pytest.raises(InputError, match=f"limit of {limit}"):
        staff.read(*files())
    assert ocr.read == []


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        (lambda: [photo_of("Ash")] * 9, "8 pictures"),
        (lambda: [photo_of("Ash"), in_a_zip(tiff_of(4), pdf_of(4, 0))], "8 pictures"),
        (lambda: [tiff_of(30)], "20 pages"),
        (lambda: [in_a_zip(pdf_of(11, 1), pdf_of(10, 1))], "20 pages"),
        (lambda: [photo_of("Ash"), pdf_of(11, 50)], "500 lines"),
        (lambda: [Document.from_text(f"4 {'Iono ' * 200}\n" * 31)], "30,000 characters"),
        (lambda: [pdf_of(1, 501, size=1)], "500 lines and cells on a page"),
        (lambda: [pdf_of(1, 30, "4 Iono " * 100, size=1)], "20,000 characters on a page"),
        (lambda: [picture(" " * (checker.VISITOR_BYTES // 2))] * 2, "50 MB"),
        (lambda: [in_a_zip(picture(" " * checker.VISITOR_BYTES))], "50 MB"),
        (lambda: [workbook_of(80)], "2 MB"),
        (lambda: [Document.from_text("4 Iono")] * 101, "100 files"),
    ],
)
def test_a_visitors_list_is_capped_before_any_of_it_is_read(staff, ocr, files, limit):
    with pytest.raises(InputError, match=f"limit of {limit}"):
        staff.for_visitor(lambda: True).read(*files())
    assert ocr.read == []


def test_a_visitor_within_the_limits_gets_the_same_deck(staff, ocr):
    photos, visitor = [picture("4 Iono")] * checker.VISITOR_PICTURES, staff.for_visitor(lambda: True)
    assert visitor.read(*photos) == staff.read(*photos)
    assert [result.total for result in visitor.check_each(photos)] == [4] * len(photos)
    for too_many in (visitor.scan, visitor.with_protectors("sleeves").scan_backs):
        with pytest.raises(InputError, match="8 pictures"):
            too_many(*photos, photos[0])


def test_a_visitors_pool_has_a_visitors_limits(ocr):
    visitor = Checker("pokemon-limited", DAY).for_visitor(lambda: True)
    assert visitor.with_pool(picture("4 Iono")).conditions.pool.total == 4
    with pytest.raises(checker.UsageError, match="8 pictures"):
        visitor.with_pool(in_a_zip(*[picture("4 Iono")] * 9))


def test_a_picture_in_the_readings_is_not_read_again(staff, ocr):
    first, second, readings = picture("4 Iono"), picture("4 Arven"), {}
    staff.read(first, readings=readings)
    assert staff.read(second, first, readings=readings) == staff.read(second, first)
    Checker("pokemon-expanded", DAY).read(first, second, readings=readings)
    assert ocr.read == ["4 Iono", "4 Arven", "4 Arven", "4 Iono"]
    assert [type(reading) for reading in readings.values()] == [checker.Reading] * 2
    Checker("pokemon-standard", DAY, engine="tesseract").read(first, readings=readings)
    assert len(ocr.read) == 5


@pytest.mark.parametrize(("line", "reads"), [("4 Rare Candy SVI 191", 1), ("4 Iono Paldea Evolved 185", 2)])
def test_another_game_reads_a_picture_again_only_if_its_columns_may_differ(staff, ocr, line, reads):
    staff.read(picture(line), readings=(readings := {}))
    Checker("veefriends", DAY).check_item(checker.Item("", (picture(line),)), readings=readings)
    assert len(ocr.read) == reads


def test_a_worker_that_dies_is_replaced_once_but_not_one_that_hangs(staff, requests):
    assert staff.check(photo_of("Stumbles")).verdict == "legal"
    with pytest.raises(EngineError, match="stopped"):
        staff.check(photo_of("Dies"))
    staff.check(photo_of("Ash"))  # so that the next worker has started
    with pytest.raises(EngineError, match=r"limit of 0\.3 s"):
        Checker("pokemon-standard", DAY, ocr_seconds=0.3).check(photo_of("Hangs"))
    assert [first.split()[1] for _, _, first in requests()] == ["Stumbles", "Stumbles", "Dies", "Dies", "Ash", "Hangs"]


def test_staff_pass_the_visitors_who_are_cancelled_waiting_or_running(staff, requests):
    gone = threading.Event()
    visitor = staff.for_visitor(lambda: not gone.is_set())
    with ThreadPoolExecutor(worker.MAX_WORKERS + 3) as threads:
        try:
            reads = [threads.submit(visitor.read, photo_of("Hangs")) for _ in range(worker.MAX_WORKERS + 3)]
            until(lambda: len(requests()) == worker.VISITORS_WORKERS)
            assert staff.check(photo_of("Judge")).verdict == "legal"
            assert not any(read.done() for read in reads)
        finally:
            gone.set()
    assert {type(read.exception()) for read in reads} == {checker.Cancelled}
    *visitors, judges = requests()
    assert len(visitors) == worker.VISITORS_WORKERS
    if sys.platform != "win32":
        assert ({int(priority) for _, priority, _ in visitors}, int(judges[1])) == ({19}, os.nice(0))
        with pytest.raises(ProcessLookupError):
            os.kill(int(visitors[0][0]), 0)


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError()])
def test_what_is_wanted_raises_passes_through_and_frees_the_worker(staff, requests, error):
    askers = set()

    def is_wanted():
        askers.add(threading.current_thread())
        if requests():
            raise error
        return True

    with pytest.raises(type(error)) as raised:
        list(staff.for_visitor(is_wanted).check_each([photo_of("Hangs")]))
    assert (raised.value, askers) == (error, {threading.current_thread()})
    assert staff.for_visitor(lambda: True).check(photo_of("Ash")).verdict == "legal"


def order_of_turns(callers):
    """Each caller joins the queue while the first has its turn."""
    from checker.vision.worker.turns import Caller, Turns

    turns, order, queued = Turns(1), [], set()

    def take(at):
        with turns.turn(Caller(lambda: not queued.add(at), **callers[at])):
            order.append(at)

    with ThreadPoolExecutor(len(callers)) as threads, turns.turn(Caller(**callers[0])):
        for at in range(1, len(callers)):
            threads.submit(take, at)
            until(lambda at=at: at in queued)
    return order


def test_visitors_take_turns():
    assert order_of_turns([{"visitor": name} for name in "aaaabbc"]) == [4, 6, 1, 5, 2, 3]


def test_a_judge_who_waits_goes_before_the_background():
    assert order_of_turns([{"in_background": late} for late in (True, True, True, False, False)]) == [3, 4, 1, 2]
