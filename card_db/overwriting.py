"""The one guard that keeps any output from replacing an event file."""

from pathlib import Path

_SQLITE = b"SQLite format 3\0"


def refusal_to_replace(path: Path) -> str | None:
    """Why nothing may be written to `path`, if that is so. An event is known by its content, whatever its name."""
    try:
        if not path.is_file():  # reading a pipe or a terminal would wait
            return None
        with path.open("rb") as file:
            is_database = file.read(len(_SQLITE)) == _SQLITE
    except OSError as error:
        return f"Could not write {path}: {error.strerror}."
    return f"{path} is an event or another database, and was not replaced. Give another name." if is_database else None
