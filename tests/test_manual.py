"""The commands and the code in the manual do what it says, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import checker
from checker import api
from checker.pipeline.format_tables import TOP_KEYS
from scripts.manual import screenshots
from scripts.manual.pages import PAGES, up_to_date
from tests.drawn_cards import five_dreepy, four_backs
from tests.helpers import DAY, ROOT, SAMPLES, deckcheck

# Each command of an `sh` block: its exit status, then what it must print. A Path is a file that it must write.
COMMANDS = {
    "check --format veefriends samples/veefriends-legal.jpg": (0, " LEGAL ", "Cards 20 of 20", "Points 15 of 15"),
    'card --format pokemon-standard "Rare Candy SS 88"': (3, " REVIEW ", "Compare the two cards", "Sandstorm"),
    "db status": (0, "pokemon: 18,876 cards (built in)", "veefriends: 251 cards", "eve: No card list"),
    "db update": (0, "18,879 cards (built in and TCGdex)", "newest set Test Set"),
    "db export cards.json.gz": (0, "Wrote 18,879 pokemon cards", Path("cards.json.gz")),
    "db import cards.json.gz": (0, "pokemon: 18,879 cards"),
    "db import carddata.txt --game eve": (0, "eve: 1 card", "(carddata.txt)"),
    "cards --game pokemon cards.jpg --outline outlined": (0, "5 Dreepy TWM 128 [EN]", Path("outlined")),
    "check --format pokemon-standard --cards cards.jpg": (1, " ILLEGAL ", "5 copies of Dreepy"),
    "check --format pokemon-standard samples/pokemon-legal.txt --deck cards.jpg --backs backs.jpg --whole": (
        1,
        "the deck has 5 Dreepy, and the list 4",
        "Missing: the list has 4 Drakloak TWM 129",
        "4 backs",
    ),
    "backs backs.jpg": (0, "backs.jpg: 4 backs"),
    "checklist --format veefriends --protectors slabs": (0, "Do all slabs have the same pedigree?"),
    'check --format veefriends samples/veefriends-legal.txt --answer alike=no --marked "Wise Wasp"': (
        1,
        "Marked: 1 Wise Wasp",
        "The protectors differ",
    ),
}
# Each block of Python, known by its last line, and a regular expression for all that it prints.
CODE = {
    "print(report.verdict, [finding.message for finding in report.findings])": (
        r"legal \['No protectors were declared, [^']*'\]\n"
    ),
    'print(report.verdict, report.total, checker.to_dict(report)["findings"])': (
        r"legal 60 \[\{'rule': 'list-only', 'level': 'note', [^}]*\}\]\n"
    ),
    # It does nothing unless it is a script, as which test_dask.py runs it.
    "        print(*(result.verdict for result in rules.check_each(lists, executor=client.get_executor())))": "",
    'assert rules.judge(deck).verdict == "legal"': "",
    'print(write_results(event, "csv").decode("utf-8-sig"))': (
        r"Player,Player ID,.*\nSample Player,1000001,2012,Senior,legal,60,.*\n(.*,missing,.*\n){2}\n"
    ),
    'print(event.roster.preview(roster, {"name": "Your name"}).summary)': (
        r"Name: “Your name”\. Player ID: “Player ID”\. Not used: “Name”\.\n"
    ),
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    """Each without `deckcheck` and its comment. Not `ui`, which never ends, and which the browser tests start."""
    lines = [line.partition(" #")[0].strip() for block in blocks(page, "sh") for line in block.splitlines()]
    return [line.removeprefix("deckcheck ") for line in lines if re.match(r"deckcheck (?!ui\b)", line)]


def last_line(block):
    return block.splitlines()[-1]


@pytest.fixture
def folder(tmp_path, monkeypatch, server, replayed_photo):
    """A working folder with the files that the manual names, on a day that the built-in catalogue covers."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECKCHECK_SOURCE", server.url)
    as_date = api.as_date
    monkeypatch.setattr(api, "as_date", lambda day: as_date(day or DAY))
    for sample in Path(shutil.copytree(SAMPLES, "samples")).glob("*.jpg"):
        sample.write_bytes(replayed_photo.sample(sample.name))
    Path("cards.jpg").write_bytes(replayed_photo(five_dreepy))
    Path("backs.jpg").write_bytes(replayed_photo(four_backs))
    Path("carddata.txt").write_text("Name\tSet\tImageFile\tType\nExample Ship\tA\ta\tShip\n")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(page, folder):
    for command in commands(page):
        assert command in COMMANDS, f"{page.name} has a new command. Add its status and output to COMMANDS: {command}"
        status, *wanted = COMMANDS[command]
        done = deckcheck(*shlex.split(command))
        printed = re.sub(r"\s+", " ", done.stdout + done.stderr)
        missing = [part for part in wanted if not (part.exists() if isinstance(part, Path) else part in printed)]
        assert (done.returncode, missing) == (status, []), f"deckcheck {command}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_code(page, folder, capsys):
    names = {}  # a page's later blocks go on from its earlier ones
    for block in blocks(page, "python"):
        assert last_line(block) in CODE, f"{page.name} has a new block. Add its last line and output to CODE:\n{block}"
        exec(block, names)
        printed = capsys.readouterr().out
        assert re.fullmatch(CODE[last_line(block)], printed), f"{block}\nprinted:\n{printed}"


def test_each_expectation_is_for_something_in_the_manual():
    assert COMMANDS.keys() - {command for page in PAGES for command in commands(page)} == set()
    assert CODE.keys() - {last_line(block) for page in PAGES for block in blocks(page, "python")} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_output_keys_and_signatures_are_as_the_product_gives_them(page):
    assert page.read_text(encoding="utf-8") == up_to_date(page), "Run python -m scripts.manual"


def test_output_that_the_product_does_not_give_is_noticed(tmp_path):
    (page := tmp_path / "page.md").write_text(
        "```console\n$ deckcheck check --format chess x\nLEGAL\n$ echo $?\n0\n```"
    )
    assert re.fullmatch(r"(?s).* x\n[^\n]*no format 'chess'.*\$ echo \$\?\n2\n```", up_to_date(page))


def test_the_keys_at_the_top_of_a_format_file():
    section = (ROOT / "docs" / "format-keys.md").read_text(encoding="utf-8").split("\n## ")[1]
    assert tuple(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == TOP_KEYS


def test_every_field_of_a_report_is_named():
    report = checker.to_dict(checker.check(SAMPLES / "pokemon-illegal.txt", "pokemon-standard", date=DAY))
    fields = {*report, *report["player"], *report["entries"][0], *report["findings"][0]}
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    assert [field for field in fields if f"`{field}`" not in page] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\((docs/[\w-]+\.md)", (ROOT / "README.md").read_text(encoding="utf-8")))
    assert linked == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}


@pytest.mark.slow
def test_the_walk_throughs_work_and_give_every_picture(browser, tmp_path):
    screenshots.retake(browser, tmp_path)
    shown = {name for page in PAGES for name in re.findall(r"pictures/([\w-]+\.png)", page.read_text("utf-8"))}
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in screenshots.FOLDER.iterdir()} == shown
