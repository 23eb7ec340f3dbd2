"""Files that stand at the top of a checkout, and inside the package in a wheel."""

from pathlib import Path

__all__ = ["bundled"]

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """The path of the file or folder with this name."""
    in_wheel = _PACKAGE / "bundled" / name
    return in_wheel if in_wheel.exists() else _PACKAGE.parent / name
