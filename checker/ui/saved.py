"""The few facts that the app keeps in the data folder, so that a restart changes nothing for the phones."""

import json
import tempfile
from pathlib import Path
from typing import Any

import card_db
from checker import UsageError


def read(name: str) -> dict[str, Any] | None:
    """What was last written under this name; None if nothing was, or it is damaged."""
    try:
        return dict(json.loads((card_db.home() / f"{name}.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write(name: str, content: dict[str, Any]) -> None:
    """Replace it in one step, with a file that only this user can read."""
    try:
        card_db.home().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=card_db.home(), delete=False) as file:
            json.dump(content, file)
        Path(file.name).replace(card_db.home() / f"{name}.json")
    except OSError as error:
        raise UsageError(f"Could not write to the data folder {card_db.home()}: {error.strerror}.") from error
