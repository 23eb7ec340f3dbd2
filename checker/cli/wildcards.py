"""Expand `*.jpg` in file names, which cmd and PowerShell leave to the program.

Typer does so only for arguments that it takes from `sys.argv` itself, and then for every one, be it a file or a name.
"""

import glob
import os
from collections.abc import Sequence
from typing import Any

from checker import UsageError

# The arguments and options that take several files. A card's name may hold "?" or "*" too, so others are left alone.
_FILE_PARAMETERS = ("inputs", "files", "photos", "cards", "deck", "backs")


def expand_wildcards_in(command: Any) -> None:
    """Make this command, and all below it, expand the wildcards wherever it takes several files."""
    for parameter in command.params:
        if (parameter.nargs == -1 or parameter.multiple) and parameter.name in _FILE_PARAMETERS:
            parameter.callback = _expanded
    for inner in getattr(command, "commands", {}).values():
        expand_wildcards_in(inner)


def _expanded(context: object, parameter: object, names: Sequence[str] | None) -> list[str]:
    return [match for name in names or () for match in _matches(str(name))]


def _matches(name: str) -> list[str]:
    if os.path.lexists(name) or not {"*", "?"} & set(name.removeprefix("\\\\?\\")):
        return [name]
    # As on Windows, brackets are a part of the name: "round [1]/*.jpg".
    matches = sorted(glob.glob(name.replace("[", "[[]"), recursive=True))  # noqa: PTH207 - Path.glob takes no absolute pattern
    if "**" in name:  # it gives each folder beside its files, which would then be read twice
        matches = [match for match in matches if os.path.isfile(match)]  # noqa: PTH113
    if not matches:
        raise UsageError(f"No file matches {name}. Check the folder and the file ending.")
    return matches
