"""`run.py`: which Pythons it refuses, when it installs, and what it says when that fails. No test asks a real index."""

import ast
import os
import shutil
import socket
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.specifiers import SpecifierSet

from launcher import environment, support, tasks
from launcher.environment import PINS, Environment
from launcher.failures import InstallError, explained
from launcher.progress import PipProgress
from launcher.support import Setup
from tests.helpers import ROOT

LINUX = Setup((3, 12), "CPython", 64, False, "linux", "x86_64", (2, 28))
MAC = LINUX._replace(system="darwin", system_version=(22,))
WINDOWS = LINUX._replace(system="win32", processor="amd64", system_version=())


@pytest.mark.parametrize("setup", [LINUX, LINUX._replace(processor="aarch64"), MAC, WINDOWS])
@pytest.mark.parametrize("minor", [11, 14])
def test_a_supported_python_is_let_through(setup, minor, monkeypatch):
    monkeypatch.setattr(support, "this_setup", lambda: setup._replace(version=(3, minor)))
    assert support.refusal(["run.py", "app"]) == ""


@pytest.mark.parametrize(
    ("setup", "cause", "way_out"),
    [
        (LINUX._replace(version=(3, 10)), "this is Python 3.10", "python3.14 run.py app"),
        (WINDOWS._replace(version=(3, 15)), "no wheel for Python 3.15", "py -3.14 run.py app"),
        (WINDOWS._replace(bits=32, processor=""), "32-bit", "Windows installer (64-bit)"),
        (WINDOWS._replace(processor="arm64"), "Windows on ARM", "Windows installer (64-bit)"),
        (MAC._replace(free_threaded=True), "free-threaded", "python.org"),
        (LINUX._replace(implementation="PyPy"), "PyPy", "Install Python 3.14"),
        (MAC._replace(system_version=(21,)), "macOS 13", "Update macOS"),
        (LINUX._replace(system_version=()), "musl", "Debian"),
        (LINUX._replace(system_version=(2, 17)), "has 2.17", "Update the system"),
        (LINUX._replace(processor="armv7l", bits=32), "armv7l", "64-bit Linux"),
        (LINUX._replace(system="freebsd14"), "freebsd14", "Use Windows"),
    ],
)
def test_any_other_is_told_the_cause_and_the_way_out(setup, cause, way_out, monkeypatch):
    monkeypatch.setattr(support, "this_setup", lambda: setup)
    monkeypatch.setattr(support, "_is_supported", lambda command: False)
    refusal = support.refusal(["run.py", "app"])
    assert cause in refusal and way_out in refusal


@pytest.mark.skipif(os.name == "nt", reason="its stand-ins for Python are shell scripts")
def test_an_installed_python_is_tried_before_it_is_named(tmp_path, monkeypatch):
    for name, script in {"python3.14": "exit 1", "python3.12": f'exec "{sys.executable}" "$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert support.way_out("linux", ["my decks/run.py", "app"]).endswith("Run:\n    python3.12 'my decks/run.py' app")


@pytest.mark.parametrize("name", ["run.py", "launcher/__init__.py", "launcher/support.py"])
def test_old_pythons_can_parse_what_refuses_them(name):
    tree = ast.parse((ROOT / name).read_text("utf-8"), feature_version=(3, 6))
    too_new = (ast.JoinedStr, ast.FunctionDef, ast.AnnAssign) if name == "run.py" else ()
    assert [node for node in ast.walk(tree) if isinstance(node, too_new)] == []


def test_pip_accepts_the_same_pythons():
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"])
    assert tuple((3, minor) for minor in range(30) if f"3.{minor}.1" in allowed) == support.PYTHONS


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("The virtual environment was not created successfully because ensurepip is not\navailable.", "apt install"),
        ("HINT: This error might have occurred since this system does not have Windows Long Path support", "too long"),
        ("Error: [WinError 5] Access is denied: 'python.exe'", "Close any deckcheck"),
        ("after connection broken by 'SSLError(SSLCertVerificationError(1\nNo matching distribution", "clock"),
        ("Retrying after connection broken by 'NewConnectionError(\n(from versions: none)", "needs internet"),
        ("Read timed out.\n(from versions: 1.23.2)\nNo matching distribution found for a==2", "no wheel of a==2"),
        ("Something {new}", "  | Something {new}\ndeckcheck could not be installed. The lines above"),
    ],
)
def test_the_cause_of_a_failure_is_named(output, cause):
    assert cause in explained(output)


def test_progress_counts_only_the_pins_for_this_computer(tmp_path):
    (tmp_path / PINS).write_text("a==1\nb==1 ; os_name == 'nt'\nc==1\nd==1\n")
    progress = PipProgress(tmp_path / PINS, tmp_path)
    output = ["Ignoring b: markers", "Requirement already satisfied: a==1 in", "Collecting c==1 (from", "  Downloading"]
    assert progress.status(output) == "Fetching package 2 of 3: c"
    (tmp_path / "Lib" / "site-packages" / "c-1.dist-info").mkdir(parents=True)
    assert progress.status([*output, "Installing collected packages: c, d"]) == "Unpacked 1 of 2 packages"


class Installs:
    """Stands in for venv and pip, and notes which steps were run. `trouble` is pip's output, and how it then ends."""

    def __init__(self, root):
        self.root, self.steps, self.trouble = root, [], None

    def run_step(self, command, status):
        step = "venv" if "venv" in command else "link" if "--no-index" in command else "pins"
        self.steps.append(step)
        if step == "venv":
            subprocess.run([*command, "--without-pip"], check=True)
        if step == "pins" and self.trouble:
            (output, error), self.trouble = self.trouble, None
            status([output])
            raise error

    def of_a_start(self):
        self.steps = []
        Environment(self.root).prepare()
        return self.steps


@pytest.fixture
def installs(tmp_path, monkeypatch):
    (root := tmp_path / "deckcheck").mkdir()
    (root / PINS).write_text("example==1\n")
    (root / "pyproject.toml").write_text("")
    installs = Installs(root)
    monkeypatch.setattr(environment, "run_step", installs.run_step)
    return installs


@pytest.mark.parametrize("order", [("app", "test", "deckcheck"), ("test", "app")], ids=" ".join)
def test_one_install_serves_every_task(order, installs, monkeypatch):
    started = []
    monkeypatch.setattr(tasks, "ROOT", installs.root)
    monkeypatch.setattr(os, "execv", lambda program, command: sys.exit(started.append(command[1:])))
    monkeypatch.setattr(subprocess, "call", lambda command: sys.exit(started.append(command[1:])))
    monkeypatch.chdir(installs.root)
    for task in order:
        with pytest.raises(SystemExit):
            tasks.start([task, "--help"], "usage")
    assert installs.steps == ["venv", "pins", "link"]
    assert started == [[*tasks.TASKS[task], "--help"] for task in order]


def test_a_moved_folder_is_only_linked_again(installs):
    installs.of_a_start()
    installs.root = installs.root.rename(installs.root.with_name("moved"))
    assert (installs.of_a_start(), installs.of_a_start()) == (["link"], [])


@pytest.mark.parametrize("damage", ["its Python is gone", "its Python is another version", "it is not ours"])
def test_an_unusable_environment_is_made_again(damage, installs):
    installs.of_a_start()
    venv = Environment(installs.root)
    if damage == "its Python is gone":
        venv.python.unlink()
    elif damage == "its Python is another version":
        (venv.folder / "python.stamp").write_text("cpython-39 linux")
    else:
        (venv.folder / "python.stamp").unlink()
    assert installs.of_a_start() == ["venv", "pins", "link"]


@pytest.mark.parametrize(
    ("output", "error", "next_steps"),
    [
        ("Collecting example==2", InstallError(), ["pins"]),
        ("Installing collected packages: example", KeyboardInterrupt(), ["venv", "pins", "link"]),
    ],
)
def test_an_install_starts_afresh_only_if_it_stopped_while_unpacking(output, error, next_steps, installs):
    installs.of_a_start()
    (installs.root / PINS).write_text("example==2\n")
    installs.trouble = (output, error)
    with pytest.raises(type(error)):
        installs.of_a_start()
    assert (installs.of_a_start(), installs.of_a_start()) == (next_steps, [])


def wheel(folder, name):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as archive:
        archive.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        archive.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{name}-1.dist-info/RECORD", "")


@pytest.mark.slow
def test_real_pip_with_no_network_with_no_wheel_and_with_one(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    shutil.copytree(ROOT / "launcher", tmp_path / "launcher")
    (tmp_path / PINS).write_text("example==1\n")
    (tmp_path / "pyproject.toml").write_text("[build-system]\nrequires = []\nbuild-backend = 'absent'")
    (files := tmp_path / "files").mkdir()
    (files / "example-1.tar.gz").write_text("")
    plain = {name: value for name, value in os.environ.items() if not name.upper().startswith("PIP_")}
    plain |= {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1", "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}

    def start(**settings):
        command = [sys.executable, tmp_path / "run.py", "app"]
        done = subprocess.run(command, env=plain | settings, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (1, "")
        return done.stderr

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "could not be reached" in start(PIP_INDEX_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert "no wheel of example==1" in start(PIP_NO_INDEX="1", PIP_FIND_LINKS=files.as_uri())
    wheel(files, "example")
    printed = start(PIP_NO_INDEX="1", PIP_FIND_LINKS=files.as_uri())
    assert "Unpacked 1 of 1 packages" in printed and "Creating .venv" not in printed
    assert "absent" in printed  # the last step fails, and what pip said about it is passed on


def test_help_is_no_error_and_installs_nothing():
    done = subprocess.run([sys.executable, ROOT / "run.py", "--help"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and "python run.py app" in done.stdout
