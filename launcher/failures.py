"""Name the cause of a failed install, from what venv, pip or the system said."""

import re
import sys

_LINES_QUOTED, _LINES_IF_UNKNOWN = 3, 30
_UNKNOWN = "The lines above give the cause. If they do not help, delete .venv and run again."
# The first that matches wins. Without a network pip also says that it found no version, so the network comes earlier.
_CAUSES = (
    (
        r"No space left on device|not enough space on the disk|quota exceeded",
        "The disk is full. Free about 2 GB, here and in the folder for temporary files, and run again.",
    ),
    (
        r"ensurepip is not\s+available|No module named '?(venv|ensurepip)",
        "This Python lacks its venv module. On Debian and Ubuntu, run `sudo apt install python{python}-venv`, and then "
        "run again.",
    ),
    (
        r"Long Path support|WinError 206",
        "The folder's path is too long for Windows. Move it to a short one, such as C:\\deckcheck, and run again.",
    ),
    (
        r"Permission denied|Read-only file system|Operation not permitted|WinError (5|32)\b",
        "A file could not be written. Close any deckcheck that is running, or move this folder to one of your own, and "
        "run again.",
    ),
    (
        r"from versions: \d",
        "The package index has no wheel of {package} for this computer and Python {python}. docs/install.md lists "
        "those that work. If yours is among them, pip may be set to use a mirror that lacks the wheel.",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED|SSLError",
        "The package index could not be reached securely. Check this computer's clock, and sign in to the network if "
        "it asks, or use another one. Behind a company's proxy, set PIP_CERT to its certificate.",
    ),
    (
        r"Connection ?(Error|broken|refused|reset)|ProxyError|timed out|IncompleteRead|incomplete-download|"
        r"Failed to (establish|resolve|connect)",
        "The package index could not be reached. The install needs internet; connect, and run again.",
    ),
    (
        r"No matching distribution",
        "The package index offers no wheel of {package} for this computer and Python {python}. docs/install.md lists "
        "those that work. If yours is among them, the network or a mirror may be blocking the index.",
    ),
)


class InstallError(Exception):
    """A step failed. The message is all that it printed."""


def explained(output: str) -> str:
    """The end of the output, then the cause and the way out."""
    cause = next((cause for sign, cause in _CAUSES if re.search(sign, output)), _UNKNOWN)
    lines = [f"  | {line[:300]}" for line in output.splitlines() if line.strip()]
    quoted = lines[-(_LINES_IF_UNKNOWN if cause == _UNKNOWN else _LINES_QUOTED) :]
    missing = re.search(r"No matching distribution found for (\S+)", output)
    cause = cause.format(
        package=missing[1] if missing else "a package", python=f"{sys.version_info.major}.{sys.version_info.minor}"
    )
    return "\n".join([*quoted, f"deckcheck could not be installed. {cause}"])
