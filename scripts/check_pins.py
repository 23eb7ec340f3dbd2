"""Resolve the pins for every supported platform and Python, with wheels only. Needs uv and the package index.

    python -m scripts.check_pins [FOLDER]

FOLDER holds the requirements files and pyproject.toml; by default it is this checkout. Exits with 1 if any cell fails.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from launcher.support import OLDEST_DARWIN, OLDEST_GLIBC, OLDEST_MACOS, PYTHONS, dotted

ROOT = Path(__file__).resolve().parent.parent
PIN_FILES = ("requirements.txt", "requirements-dev.txt")
_SHOWN = ("onnxruntime", "tract", "opencv-python-headless")
_SYSTEMS = {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}


@dataclass(frozen=True)
class Target:
    """A platform, as uv names it and as its own Python describes it."""

    name: str
    uv_platform: str
    sys_platform: str
    machine: str
    release: str
    version: str
    macos: int = 0

    def markers(self, python: str) -> dict[str, str]:
        """Every environment marker, so that none is taken from the computer that runs this script."""
        return {
            "implementation_name": "cpython",
            "implementation_version": f"{python}.0",
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "platform_machine": self.machine,
            "platform_python_implementation": "CPython",
            "platform_release": self.release,
            "platform_system": _SYSTEMS[self.sys_platform],
            "platform_version": self.version,
            "python_full_version": f"{python}.0",
            "python_version": python,
            "sys_platform": self.sys_platform,
        }


def _mac(kind: str, uv_processor: str, machine: str, macos: int) -> Target:
    darwin = f"{macos - OLDEST_MACOS + OLDEST_DARWIN}.6.0"
    version = f"Darwin Kernel Version {darwin}: root:xnu/RELEASE_{machine.upper()}"
    return Target(f"macOS {macos}, {kind}", f"{uv_processor}-apple-darwin", "darwin", machine, darwin, version, macos)


def _linux(machine: str) -> Target:
    uv_platform = f"{machine}-manylinux_{OLDEST_GLIBC[0]}_{OLDEST_GLIBC[1]}"
    return Target(f"Linux, {machine}", uv_platform, "linux", machine, "6.1.0-18-generic", "#1 SMP")


TARGETS = (
    Target("Windows, x64", "x86_64-pc-windows-msvc", "win32", "AMD64", "10", "10.0.19045"),
    *(_mac("Intel", "x86_64", "x86_64", macos) for macos in range(OLDEST_MACOS, 16)),
    *(_mac("Apple", "aarch64", "arm64", macos) for macos in range(OLDEST_MACOS, 16)),
    _linux("x86_64"),
    _linux("aarch64"),
)


class Unresolved(Exception):
    """A cell cannot be installed from wheels. The message says why."""


def applying(requirements: Iterable[str], target: Target, python: str) -> list[str]:
    """The requirements whose markers hold on the target, without them. uv knows no target's `platform_version`."""
    parsed = [Requirement(line) for line in requirements if line.strip()]
    return [
        f"{canonicalize_name(requirement.name)}{requirement.specifier}"
        for requirement in parsed
        if not requirement.marker or requirement.marker.evaluate(target.markers(python))
    ]


def resolve(requirements: Sequence[str], target: Target, python: str, *options: str) -> list[str]:
    """The pins that uv chooses for these requirements and for all that they need."""
    command = ["uv", "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate", *options]
    command += ["--python-platform", target.uv_platform, "--python-version", python]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": f"{target.macos}.0"} if target.macos else {})
    done = subprocess.run(command, input="\n".join(requirements), capture_output=True, text=True, env=environment)
    if done.returncode:
        raise Unresolved(" ".join(done.stderr.split("\n\n")[0].split()))
    return done.stdout.split()


def resolve_to_wheels(pins: Sequence[str], target: Target, python: str) -> list[str]:
    """As `resolve`, with wheels only. Exact pins need the index only where uv has not just fetched its pages."""
    try:
        return resolve(pins, target, python, "--only-binary=:all:", "--offline")
    except Unresolved:
        return resolve(pins, target, python, "--only-binary=:all:")


def check_cell(folder: Path, target: Target, python: str) -> list[str]:
    """Check both files of pins and `pip install .` for one platform and Python. Gives the pins of requirements.txt."""
    settings = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))
    project, backend = settings["project"], settings["build-system"]["requires"]
    for_the_app = applying(project["dependencies"], target, python)
    for_tests = for_the_app + applying([*project["optional-dependencies"]["dev"], *backend], target, python)
    newest = resolve(for_tests, target, python)
    pinned = [applying((folder / name).read_text("utf-8").splitlines(), target, python) for name in PIN_FILES]
    for name, pins, wanted in zip(PIN_FILES, pinned, (for_the_app, for_tests), strict=True):
        # run.py installs with --no-deps, so whatever uv has to add would be missing.
        if unpinned := set(resolve_to_wheels([*pins, *wanted], target, python)) - set(pins):
            raise Unresolved(f"{name} lacks {', '.join(sorted(unpinned))}")
    # `pip install .` takes the newest version even if it has to compile it, so that one must have a wheel too.
    resolve_to_wheels(newest, target, python)
    return pinned[0]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT)
    folder = parser.parse_args(arguments).folder
    if not shutil.which("uv"):
        parser.error("uv is not on PATH. Install it with `pip install uv`.")
    cells, failed = [(target, dotted(python)) for target in TARGETS for python in PYTHONS], 0
    for target, python in cells:
        try:
            pins = check_cell(folder, target, python)
            outcome = "ok      " + " ".join(pin for pin in pins if pin.partition("==")[0] in _SHOWN)
        except Unresolved as error:
            outcome, failed = f"FAILED  {error}", failed + 1
        print(f"{target.name:<17}{python}  {outcome}", flush=True)
    print(f"{len(cells) - failed} of {len(cells)} cells resolve with wheels only.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
