"""Keep .venv complete, with as little work and network as its state allows."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from launcher.progress import PipProgress, run_step

# The tests' packages come with the app's, so that no task ever needs a second install.
PINS = "requirements-dev.txt"
_NAME_THE_PYTHON = "import sys; print(sys.implementation.cache_tag, sys.platform)"


class Environment:
    """The .venv of the project at `root`. Each step of an install leaves a stamp there of what it was done for."""

    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def prepare(self) -> None:
        """Do the steps that are not done. Raises `InstallError` or `OSError`."""
        python = self._name_of_python()
        if not python or self._stamp("python") != python:
            self._create()
        pins = _digest((self.root / PINS).read_bytes())
        if self._stamp("pins") != pins:
            self._install_pins()
            self._set_stamp("pins", pins)
        project = _digest(bytes(self.root) + (self.root / "pyproject.toml").read_bytes())
        if self._stamp("project") != project:
            # The build backend is among the pins, so a folder that was moved needs no network. Without the last
            # slash, pip would take the end of "deckcheck [1]" for an extra.
            link = self._pip("--no-index", "--no-build-isolation", "--editable", f"{self.root}{os.sep}")
            run_step(link, lambda output: "Linking deckcheck into .venv")
            self._set_stamp("project", project)

    def _name_of_python(self) -> str:
        """Empty if .venv has no Python that runs, as when the one that made it is gone."""
        try:
            answer = subprocess.run([self.python, "-I", "-S", "-c", _NAME_THE_PYTHON], capture_output=True, text=True)
        except OSError:
            return ""
        return answer.stdout.strip()

    def _create(self) -> None:
        self._stamp_file("python").unlink(missing_ok=True)
        run_step([sys.executable, "-m", "venv", "--clear", str(self.folder)], lambda output: "Creating .venv")
        self._set_stamp("python", self._name_of_python())

    def _install_pins(self) -> None:
        print("Installing packages into .venv. This needs internet, and happens once for all tasks.", file=sys.stderr)
        pins = self.root / PINS
        progress = PipProgress(pins, self.folder)

        def status(output: list[str]) -> str:
            # pip may take a package that it left half written for installed. If it stops from here on, start afresh.
            if progress.is_unpacking(output):
                self._stamp_file("python").unlink(missing_ok=True)
            return progress.status(output)

        run_step(self._pip("--only-binary", ":all:", "--requirement", str(pins)), status)
        self._set_stamp("python", self._name_of_python())

    def _pip(self, *arguments: str) -> list[str]:
        options = ["--no-deps", "--no-input", "--disable-pip-version-check", "--progress-bar", "off"]
        return [str(self.python), "-u", "-m", "pip", "install", *options, *arguments]

    def _stamp_file(self, step: str) -> Path:
        return self.folder / f"{step}.stamp"

    def _stamp(self, step: str) -> str | None:
        file = self._stamp_file(step)
        return file.read_text(errors="replace") if file.exists() else None

    def _set_stamp(self, step: str, state: str) -> None:
        self._stamp_file(step).write_text(state)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
