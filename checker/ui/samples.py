"""The sample lists and photos, which work with the built-in catalogues."""

import tomllib
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from checker.resources import bundled


@dataclass(frozen=True)
class Sample:
    title: str
    path: Path
    format: str
    date: date
    verdict: str  # the true one, which the tests hold the product to


def samples() -> list[Sample]:
    """The samples that samples.toml lists, in its order."""
    folder = bundled("samples")
    index = tomllib.loads((folder / "samples.toml").read_text(encoding="utf-8"))
    return [Sample(path=folder / name, **fields) for name, fields in index.items()]
