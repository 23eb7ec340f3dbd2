"""Many lists at once: folders, zips, scans and forms."""

import csv
import io
import os
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import openpyxl
import pytest

from checker import Checker, Document, InputError, to_dict
from scripts import simulate
from tests.helpers import DAY, deck_of, zipped

RULES = ("pokemon-standard", DAY)


def results(*sources, **options):
    return [to_dict(result) for result in Checker(*RULES).check_each(sources, **options)]


def test_a_zip_gives_each_member_and_a_bad_one_costs_only_itself(tmp_path, monkeypatch):
    members = {"b/61.txt": deck_of(61), "a.txt": deck_of(60), "bad.jpg": b"\xff\xd8\xff", "../out.txt": deck_of(60)}
    (tmp_path / "lists.zip").write_bytes(zipped(members | {"__MACOSX/._a.txt": "x", "b/.DS_Store": "x"}))
    monkeypatch.chdir(tmp_path)
    found = results(tmp_path)
    assert [(item["member"], item["verdict"]) for item in found] == [
        ("../out.txt", "error"),
        ("a.txt", "legal"),
        ("b/61.txt", "illegal"),
        ("bad.jpg", "error"),
    ]
    assert {item["source"] for item in found} == {str(tmp_path / "lists.zip")}
    assert [path.name for path in tmp_path.parent.glob("out.txt")] == []


def form_rows(header=("Timestamp", "Email address", "Your name", "Play! Pokémon ID", "Date of birth", "Deck list")):
    return [
        header,
        ("9:00", "a@example.org", "Ash Example", "0123456", "2012-05-22", deck_of(60) + "\n\nTotal Cards: 60"),
        ("", "", "", "", "", ""),
        ("9:05", "b@example.org", "Bo Example", "7654321", "", deck_of(61) + "\n\nTotal Cards: 61"),
        ("9:10", "c@example.org", "Cy Example", "5550001", "", ""),
    ]


def as_csv(rows, separator=",", encoding="utf-8"):
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(rows)
    return buffer.getvalue().encode(encoding)


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        as_csv(form_rows()),
        as_csv([row[::-1] for row in form_rows()], ";", "cp1252"),
        as_csv(form_rows(), "\t", "utf-16"),
        as_xlsx(form_rows(("ID", "E-mail", "Player name", "Player ID", "DOB", "Paste your list here"))),
    ],
    ids=["csv", "list first", "utf-16", "xlsx"],
)
def test_a_forms_rows_are_lists(content):
    found = results(Document("form", content))
    assert [(item["row"], item["verdict"], item["player"]["name"], item["player"]["id"]) for item in found] == [
        (2, "legal", "Ash Example", "0123456"),
        (4, "illegal", "Bo Example", "7654321"),
        (5, "error", "Cy Example", "5550001"),
    ]
    assert found[0]["player"]["birth_year"] == 2012


def test_a_form_may_pass_the_limits_of_one_list(tmp_path):
    rows = [("Name", "List"), *((f"Player {at}", deck_of(60) + "\n# padding" * 50) for at in range(2100))]
    (tmp_path / "form.csv").write_bytes(as_csv(rows))
    assert (tmp_path / "form.csv").stat().st_size > 2**20
    assert sum(item.problem is None for item in Checker(*RULES).items([tmp_path / "form.csv"])) == 2100


def test_a_form_is_not_taken_for_one_list():
    with pytest.raises(InputError, match="holds 3 players"):
        Checker(*RULES).check(Document("form.csv", as_csv(form_rows())))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_scanners_file_is_a_list_a_page(tmp_path, kind):
    first, second = (simulate.draw_list(deck_of(size).split("\n")).reduce(2) for size in (60, 61))
    first.save(tmp_path / "scan", kind, save_all=True, append_images=[second])
    assert [(item["page"], item["total"]) for item in results(tmp_path / "scan")] == [(1, 60), (2, 61)]


def documents(count):
    return [Document.from_text(deck_of(50 + at), str(at)) for at in range(count)]


@pytest.mark.slow
def test_an_executor_of_threads_or_processes_gives_the_same_results():
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as processes:
        for executor in (threads, processes):
            found = results(*documents(15), executor=executor)
            assert found == results(*documents(15)) and [item["total"] for item in found] == list(range(50, 65))


@pytest.mark.slow
def test_a_pool_that_dies_loses_no_list():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(os._exit, 1)
        assert [item["total"] for item in results(*documents(12), executor=pool)] == list(range(50, 62))


def test_an_executor_that_was_shut_down_loses_no_list():
    with ThreadPoolExecutor(1) as threads:
        pass
    assert [item["total"] for item in results(*documents(3), executor=threads)] == [50, 51, 52]


def test_inputs_are_taken_only_as_results_are():
    taken = []
    sources = (taken.append(document) or document for document in documents(40))
    with ThreadPoolExecutor(2) as threads:
        next(Checker(*RULES).check_each(sources, jobs=2, executor=threads))
    assert len(taken) < 10


def test_a_fault_of_ours_costs_one_list(monkeypatch):
    read = Checker.read
    monkeypatch.setattr(Checker, "read", lambda self, file: 1 / 0 if file.name == "1" else read(self, file))
    assert [item["verdict"] for item in results(*documents(3))] == ["illegal", "error", "illegal"]


def test_a_workbook_is_no_zip_of_lists():
    content = as_xlsx([("Count", "Name"), (4, "Dreepy TWM 128"), (56, "Psychic Energy")])
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        reordered = zipped({"[trash]/0.dat": b""} | {name: book.read(name) for name in book.namelist()})
    assert [item["verdict"] for item in results(Document("a", content), Document("b", reordered))] == ["legal"] * 2
