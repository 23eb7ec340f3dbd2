"""Start one of `run.py`'s tasks in the private environment."""

import os
import subprocess
import sys
from pathlib import Path

from launcher.environment import Environment
from launcher.failures import InstallError, explained

ROOT = Path(__file__).resolve().parent.parent
TASKS = {"app": ["-m", "checker", "ui"], "deckcheck": ["-m", "checker"], "test": ["-m", "pytest"]}
_INTERRUPTED = 130


def start(arguments: list[str], usage: str | None) -> int | str | None:
    """Install what is missing, and run the task. Gives what `sys.exit` takes: a status, or what went wrong."""
    if arguments in (["--help"], ["-h"]):
        print(usage)
        return 0
    if not arguments or arguments[0] not in TASKS:
        return usage
    task, environment = arguments[0], Environment(ROOT)
    try:
        environment.prepare()
    except (InstallError, OSError) as error:
        return explained(str(error))
    except KeyboardInterrupt:
        print("\nThe install was stopped. Run the same command again to finish it.", file=sys.stderr)
        return _INTERRUPTED
    command = [str(environment.python), *TASKS[task], *arguments[1:]]
    if task == "test":
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(environment.python, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return _INTERRUPTED
