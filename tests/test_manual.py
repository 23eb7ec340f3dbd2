"""The commands and the code in the manual run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from tests.drawn_cards import back, laid_out, pokemon_table
from tests.helpers import ROOT, SAMPLES, deckcheck

PAGES = [ROOT / "README.md", ROOT / "NOTICE.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    """Without `ui`, which never ends, and which the browser tests start."""
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    return [words[1:] for words in lines if words[:1] == ["deckcheck"] and words[1] != "ui"]


@pytest.fixture
def folder(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECKCHECK_SOURCE", server.url)
    shutil.copytree(SAMPLES, "samples")
    (tmp_path / "cards.jpg").write_bytes(pokemon_table(["Dreepy TWM 128"]))
    (tmp_path / "backs.jpg").write_bytes(laid_out([back()] * 4))
    (tmp_path / "carddata.txt").write_text("Name\tSet\tImageFile\tType\nExample Ship\tA\ta\tShip\n")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands(page, folder):
    for arguments in commands(page):
        done = deckcheck(*arguments)
        assert done.returncode in (0, 1, 3), (arguments, done.stderr)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_code(page, folder, capsys):
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out


def test_links():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []
