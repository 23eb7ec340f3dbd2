"""Run a step of the install, and show how far it is. All goes to standard error, since a task's output may be JSON."""

import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from launcher.failures import InstallError

_SECONDS_BETWEEN_LOOKS = 0.1
# pip prints one of these for each line of the pins.
_IGNORED, _TAKEN_UP = "Ignoring ", ("Collecting ", "Processing ", "Requirement already satisfied: ")


def run_step(command: list[str], status: Callable[[list[str]], str]) -> None:
    """Run the command, showing the `status` for its output so far. Raises `InstallError` with the output."""
    output: list[str] = []
    started, shown, on_terminal = time.monotonic(), "", sys.stderr.isatty()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        reader = threading.Thread(target=_collect, args=(process, output), daemon=True)
        reader.start()
        running = True
        while running:
            reader.join(_SECONDS_BETWEEN_LOOKS)
            running, now = reader.is_alive(), status(output.copy())
            if on_terminal:
                width = shutil.get_terminal_size().columns - 1
                line = f"{now} ({time.monotonic() - started:.0f} s)"
                print(f"\r{line:{width}.{width}}", end="" if running else "\n", file=sys.stderr, flush=True)
            elif now != shown:
                print(shown := now, file=sys.stderr, flush=True)
    if process.returncode:
        raise InstallError("".join(output))


def _collect(process: subprocess.Popen[str], output: list[str]) -> None:
    for line in process.stdout or ():
        output.append(line)


class PipProgress:
    """How far pip is with the `pins`. It is silent while it unpacks, so then we count the folders that it makes."""

    def __init__(self, pins: Path, environment: Path) -> None:
        self._environment = environment
        self._pins = sum("==" in line for line in pins.read_text(encoding="utf-8").splitlines())
        self._there_before = self._installed()

    def is_unpacking(self, output: list[str]) -> bool:
        return bool(_being_unpacked(output))

    def status(self, output: list[str]) -> str:
        """Such as "Fetching package 3 of 90: anyio"."""
        if names := _being_unpacked(output):
            return f"Unpacked {len(self._installed() - self._there_before)} of {len(names)} packages"
        taken_up = [line for line in output if line.startswith(_TAKEN_UP)]
        if not taken_up:
            return "Asking the package index"
        total = self._pins - sum(line.startswith(_IGNORED) for line in output)
        pin = taken_up[-1].removeprefix("Requirement already ").split()[1]
        return f"Fetching package {len(taken_up)} of {total}: {Path(pin).name.partition('==')[0]}"

    def _installed(self) -> set[Path]:
        patterns = ("[Ll]ib/site-packages/[!~]*.dist-info", "lib/*/site-packages/[!~]*.dist-info")
        return {folder for pattern in patterns for folder in self._environment.glob(pattern)}


def _being_unpacked(output: list[str]) -> list[str]:
    return next((line.split(",") for line in output if line.startswith("Installing collected packages:")), [])
