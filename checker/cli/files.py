"""The files that a command is given, and those that it writes."""

import io
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from card_db import refusal_to_replace
from checker import (
    Document,
    InputError,
    Source,
    UsageError,
)

_KNOWN_ENDINGS = {".csv", ".docx", ".html", ".jpeg", ".jpg", ".json", ".pdf", ".png", ".tdf", ".xls", ".xlsx"}
_MOST_FROM_A_PIPE = 101 * 2**20  # more than the limit for a picture, so that a larger one is refused and not cut


def write_file(path: Path, content: bytes | IO[bytes]) -> None:
    """Write a file, replacing any that is there but an event. A failure raises `UsageError`."""
    if refusal := refusal_to_replace(path):
        raise UsageError(refusal)
    try:
        with path.open("wb") as file:
            shutil.copyfileobj(io.BytesIO(content) if isinstance(content, bytes) else content, file)
    except OSError as error:
        raise UsageError(f"Could not write {path}: {error.strerror}.") from error


def notice_of(notice: str, notice_file: Path | None) -> str:
    """The words of --notice-file, or else of --notice."""
    with named(notice_file):
        return Document.from_path(notice_file).text().strip() if notice_file else notice


def save(path: Path, content: bytes | IO[bytes]) -> None:
    """Write an export, and say so."""
    write_file(path, content)
    print(f"Wrote {path}.", file=sys.stderr)


def source_of(name: str) -> Source:
    """The file of this name, or standard input for "-"."""
    return Document("-", sys.stdin.buffer.read(_MOST_FROM_A_PIPE)) if name == "-" else name


@contextmanager
def named(file: str | Path | None) -> Iterator[None]:
    """Put the file's name before any `InputError`, since a command may have been given several files."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error) if str(error).startswith(str(file)) else f"{file}: {error}") from error


def require_ending(path: Path, kind: str) -> None:
    """Refuse to write a `kind` of file, such as pdf, under a name that promises another kind."""
    if path.suffix.lower() in _KNOWN_ENDINGS - {f".{kind}"}:
        raise UsageError(f"This is written as a {kind.upper()}, so {path.name} has to end in .{kind}.")
