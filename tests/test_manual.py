"""The commands and the code in the manual do what it says, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from checker import api
from tests.drawn_cards import five_dreepy, four_backs
from tests.helpers import DAY, ROOT, SAMPLES, deckcheck

PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").glob("*.md"))]
# Each command as the manual writes it: its exit status, then what it must print. A Path is a file that it must write.
COMMANDS = {
    "check --format veefriends samples/veefriends-legal.jpg": (0, " LEGAL ", "Cards 20 of 20", "Points 15 of 15"),
    'card --format pokemon-standard "Rare Candy SS 88"': (3, " REVIEW ", "Compare the two cards", "Sandstorm"),
    "db status": (0, "pokemon: 18,876 cards (built in)", "veefriends: 251 cards", "eve: No card list"),
    "db update": (0, "18,879 cards (built in and TCGdex)", "newest set Test Set"),
    "db export cards.json.gz": (0, "Wrote 18,879 pokemon cards", Path("cards.json.gz")),
    "db import cards.json.gz": (0, "pokemon: 18,879 cards"),
    "db import carddata.txt --game eve": (0, "eve: 1 card", "(carddata.txt)"),
    "event new cup.sqlite --format pokemon-standard --date 2025-04-26 --tournament-id 25-04-000001": (
        0,
        "Pokémon Standard on 2025-04-26",
        Path("cup.sqlite"),
    ),
    "event roster cup.sqlite samples/roster.csv": (0, "3 new players", "Player ID: “Player ID”"),
    "event add cup.sqlite samples/pokemon-illegal.txt": (1, "1 list: 1 illegal. 1 new"),
    "event queue cup.sqlite": (0, "1 illegal Sample Player"),
    "event protectors cup.sqlite 1 sleeves": (0, " ILLEGAL ", "Protectors: sleeves"),
    "event seen cup.sqlite 1 --judge Jo": (0, "List 1 stays illegal, and was seen by Jo"),
    "event lock cup.sqlite": (0, "The lists are locked"),
    "event remedy cup.sqlite 1 water": (0, " LEGAL ", "Water Energy", "Cards 60 of 60"),
    "event show cup.sqlite 1 --output report.pdf": (0, Path("report.pdf")),
    "event draw cup.sqlite 1": (0, "Seed: ", "0 of 3 decks checked"),
    'event deck-check cup.sqlite "Sample Player" --result legal --round 2 --table 14 --extension 3': (
        0,
        "1 of 3 decks checked",
    ),
    'event deck-check cup.sqlite "Sample Player" --replaces 1 --table 41': (0, "legal. Round 2. Table 41. 3 extra"),
    "event deck-checks cup.sqlite": (0, "2 Sample Player", "Corrected the deck check of", "Table 14"),
    'event penalty cup.sqlite "Sample Player" warning --severity minor --round 2 --judge-id 1000009': (
        0,
        "Round 2: Warning (B, Minor), by judge 1000009",
    ),
    "event penalties cup.sqlite --output penalty-summary.csv": (0, Path("penalty-summary.csv")),
    "event export cup.sqlite --output results.xlsx": (0, Path("results.xlsx")),
    "event backup cup.sqlite cup-backup.sqlite": (0, Path("cup-backup.sqlite")),
    "event purge cup.sqlite --yes": (0, "Purged."),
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


def test_links():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []
