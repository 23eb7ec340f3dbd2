"""The house rules that are saved in the data folder. Every device finds them among the formats."""

import re
import threading
from dataclasses import asdict, dataclass
from typing import Any

from checker import Document, OwnFormat
from checker.ui import saved

_FILE = "house-rules"
_LONGEST_FILE_NAME = 60
_changing = threading.Lock()


@dataclass(frozen=True)
class HouseRules:
    name: str
    toml: str
    entered: dict[str, Any]  # what the form held, so that it can be filled again

    @property
    def key(self) -> str:
        """Its value in the menu of formats. No built-in format's id has a space."""
        return f"house {self.name.casefold()}"

    @property
    def file_name(self) -> str:
        words = "-".join(re.findall(r"\w+", self.name.lower()))[:_LONGEST_FILE_NAME]
        return f"house-{words or 'rules'}.toml"

    @property
    def source(self) -> OwnFormat:
        return OwnFormat((Document(self.file_name, self.toml.encode()),))


def listed() -> dict[str, HouseRules]:
    """The saved house rules, each under its key."""
    return {key: HouseRules(**fields) for key, fields in sorted((saved.read(_FILE) or {}).items())}


def keep(rules: HouseRules) -> None:
    """Save them, in place of any with the same name."""
    with _changing:
        saved.write(_FILE, (saved.read(_FILE) or {}) | {rules.key: asdict(rules)})


def delete(key: str) -> None:
    with _changing:
        saved.write(_FILE, {own: fields for own, fields in (saved.read(_FILE) or {}).items() if own != key})
