"""Set up a private environment in .venv, then start the app or the tests. Needs only Python 3.11 or later.

python run.py app [--port N]     open the app
python run.py test [ARGS]        run the quick tests; with --all, the slow ones too
python run.py deckcheck [ARGS]   run the command line
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "app": ("requirements.txt", ["-m", "checker", "ui"]),
    "deckcheck": ("requirements.txt", ["-m", "checker"]),
    "test": ("requirements-dev.txt", ["-m", "pytest"]),
}


def install(pins: str) -> None:
    """Install once for each state of the pins, so that later starts need no internet."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / pins).read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    stamp = ENVIRONMENT / f"{pins}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Installing packages into .venv. This happens once and takes a minute or two.", file=sys.stderr)
    if not any(ENVIRONMENT.glob("*.installed")) or not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
    for arguments in (["--requirement", str(ROOT / pins)], ["--no-deps", "--editable", str(ROOT)]):
        if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", *arguments], stdout=sys.stderr):
            sys.exit("The packages could not be installed. The first start needs internet; check it and run again.")
    stamp.write_text(wanted.hexdigest())


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is started by whatever Python the user has
        sys.exit("deckcheck needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    task = sys.argv[1]
    pins, arguments = TASKS[task]
    install(pins)
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    if task == "test":
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
