"""deckcheck installed outside the checkout, from a wheel and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from checker.event import HAND_IN_PATH
from checker.ui import desk
from checker.ui.browser import SCRIPTS
from tests.apps import PASSCODE, live_event, signed_in
from tests.browser import expect_verdict, give, on_the_day, open_from_menu, see, serving, settle, tap, visiting
from tests.helpers import DAY, ROOT, SAMPLES, sample_text


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Its folder. Only the dependencies come from the environment that runs the tests."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    install(*folder.glob("*.whl"), folder / "site")
    return folder / "site"


def install(source, folder):
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)


def files_in(folder, *patterns):
    """A checksum of each file, by its path. By default those of the two packages."""
    paths = [path for pattern in patterns or ("card_db/**/*", "checker/**/*") for path in folder.glob(pattern)]
    files = [path for path in paths if path.is_file() and path.suffix != ".pyc" and path.name != ".DS_Store"]
    return {path.relative_to(folder).as_posix(): zlib.crc32(path.read_bytes()) for path in files}


def program(installed):
    return shutil.which("deckcheck", path=installed / "bin")


def test_the_command_reads_a_photo_and_makes_an_event(installed, tmp_path):
    def run(*command):
        return subprocess.check_output(
            command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)}, text=True
        )

    assert run(sys.executable, "-c", "import checker; print(checker.__file__)").startswith(str(installed))
    photo = shutil.copy(SAMPLES / "pokemon-legal.jpg", tmp_path)
    result = json.loads(run(program(installed), "check", "-f", "pokemon-standard", "--date", DAY, "--json", photo))
    assert (result["verdict"], result["total"]) == ("legal", 60)
    assert "VeeFriends" in run(program(installed), "event", "new", "cup", "-f", "veefriends")
    assert {"LICENSE", "NOTICE.md"} <= {path.name for path in installed.glob("*.dist-info/licenses/*")}
    assert {"LICENSE-PP-OCR.txt", "NOTICE.md"} <= {path.name for path in installed.glob("checker/**/models/*")}
    assert not [
        line for line in next(installed.glob("*/METADATA")).open() if "rapidocr" in line and "'dev'" not in line
    ]


def test_a_git_url_installs_the_same_files(installed, tmp_path):
    """From a new repository with the files as they are now, since the checkout may have changes or no history."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    source = tmp_path / "source"
    for name in ("card_db", "checker", "samples"):
        shutil.copytree(ROOT / name, source / name)
    for path in filter(Path.is_file, ROOT.iterdir()):
        if path.name != ".git":  # a file in a linked worktree
            shutil.copy(path, source)
    for command in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "--message", "All"]):
        subprocess.run(["git", "-c", "user.name=Test", "-c", "user.email=", *command], cwd=source, check=True)
    install(f"git+{source.as_uri()}", tmp_path / "site")
    assert files_in(tmp_path / "site") == files_in(installed)


def test_it_holds_every_file_of_the_packages_and_the_samples(installed):
    samples = {f"checker/bundled/samples/{name}" for name in files_in(SAMPLES, "**/*")}
    assert files_in(installed).keys() == {*files_in(ROOT), *samples, "checker/bundled/app.py"}


def test_every_page_is_served_with_its_browser_components(installed, tmp_path, browser):
    visit_every_page(browser, tmp_path, program(installed), PYTHONPATH=str(installed))


def visit_every_page(browser, home, program, **environment):
    event = live_event(home, p1234567=sample_text("pokemon-illegal"))
    event.submissions.open("Judge Jo")
    with (
        serving(home, "--passcode", PASSCODE, program=[program], **environment) as app,
        visiting(browser, app, cookies=signed_in(home)) as page,
    ):
        failures, scripts, components = [], set(), set()
        page.on("console", lambda said: said.type == "error" and failures.append(f"{said.text} {said.location['url']}"))
        page.on("response", lambda answer: answer.status >= 400 and failures.append(answer.url))
        page.on("response", lambda answer: "/deckcheck/files/" in answer.url and scripts.add(Path(answer.url).name))
        page.on("requestfailed", lambda sent: "ABORTED" not in sent.failure and failures.append(sent.url))

        def note_components():
            """Streamlit gives each component an empty element, which only our scripts fill."""
            settle(page)
            expect(page.locator(".stBidiComponent .dc-statusLine")).to_be_attached()
            expect(page.locator(".stBidiComponent:not(:has(.dc))")).to_have_count(0)
            assert page.get_by_test_id("stException").count() == 0
            components.update(page.locator(".dc").evaluate_all("all => all.map(own => own.classList[1].slice(3))"))

        page.reload()
        on_the_day(page)
        give(page, "The list", SAMPLES / "pokemon-illegal.jpg")
        expect_verdict(page, "Illegal")
        page.get_by_role("tab", name="Samples").click()
        tap(page, "VeeFriends text, illegal")
        see(page, "Rarity Points: 16 of 15")
        note_components()
        for title in ("Look up a card", "Deck check", "House rules", "Print a sheet", "Card catalogues", "Event"):
            open_from_menu(page, title)
            expect(page.locator("h1")).to_contain_text(title)
            note_components()
        for address, (title, *_) in desk.PAGES.items():
            page.locator(f".st-key-desk-links a[href$='{address}']").click()
            expect(page.locator("h1")).to_contain_text(title)
            note_components()
        page.goto(f"{app}/checks?player=1")
        tap(page, "Tally card by card")
        expect(page.locator(".dc-tiles button", has_text="Dreepy")).to_be_visible()
        note_components()
        page.goto(app + HAND_IN_PATH)
        page.get_by_label("Your list, one card a line").fill(sample_text("pokemon-legal"))
        expect(page.locator(".dc-banner strong")).to_have_text("Your list is OK")
    # Opened at a page's own address, Streamlit first tries whether the whole app is served under that path.
    assert [failure for failure in failures if "/checks/_stcore/" not in failure] == []
    assert components >= {"capture", "filePicker", "form", "importer", "link", "restorer", "table", "tally", "watch"}
    assert scripts == SCRIPTS.keys() - {"loader.js"}  # which Streamlit sends inside the page


@pytest.mark.slow
def test_the_checkout_is_linked_with_the_pinned_packages_and_no_index(tmp_path):
    """As the last step of `run.py`'s install does it."""
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--prefix", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "--editable", ROOT], check=True)
    assert [link.read_text().strip() for link in tmp_path.rglob("*.pth")] == [str(ROOT)]
