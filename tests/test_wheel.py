"""The wheel, installed outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import expect_verdict, serving, visiting
from tests.helpers import DAY, ROOT, SAMPLES


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Its folder. Only the dependencies come from the environment that runs the tests."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    install = ["install", "--quiet", "--no-deps", "--no-index", "--target", folder / "site", *folder.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return folder / "site"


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


def test_the_app_is_served_with_its_samples(installed, tmp_path, browser):
    with (
        serving(tmp_path, program=[program(installed)], PYTHONPATH=str(installed)) as app,
        visiting(browser, app) as page,
    ):
        expect(page.get_by_role("heading", name="Check a deck")).to_be_visible()
        page.get_by_role("tab", name="Samples").click()
        page.get_by_role("button", name="VeeFriends text, illegal").click()
        expect_verdict(page, "Illegal")


@pytest.mark.slow
def test_the_checkout_is_linked_with_the_pinned_packages_and_no_index(tmp_path):
    """As the last step of `run.py`'s install does it."""
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--prefix", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "--editable", ROOT], check=True)
    assert [link.read_text().strip() for link in tmp_path.rglob("*.pth")] == [str(ROOT)]
