"""Which computers and Pythons the pinned packages have wheels for, and what to tell the owner of any other.

Python 3.6 must be able to run this file, which is why some annotations are quoted. As a script, it exits with 0 if the
Python that runs it is supported.
"""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
from typing import NamedTuple

PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14))
OLDEST_MACOS, OLDEST_DARWIN = 13, 22  # the same system, by its own number and by its kernel's
OLDEST_GLIBC = (2, 28)
_OTHER_COMPUTER = "run deckcheck on another computer with --lan, and open it from this one's browser."
_SECONDS_TO_ANSWER = 10


class Setup(NamedTuple):
    """A Python, and the computer that it runs on."""

    version: "tuple[int, ...]"
    implementation: str
    bits: int
    free_threaded: bool
    system: str  # as `sys.platform`
    processor: str
    system_version: "tuple[int, ...]"  # of Darwin on macOS, and of glibc on Linux; empty where there is neither


def this_setup() -> Setup:
    # On Windows, `platform.machine` gives ARM64 even for an x64 Python, whose wheels do work there.
    processor = sysconfig.get_platform().partition("-")[2] if os.name == "nt" else platform.machine()
    return Setup(
        version=tuple(sys.version_info[:2]),
        implementation=platform.python_implementation(),
        bits=64 if sys.maxsize > 2**32 else 32,
        free_threaded=bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
        system=sys.platform,
        processor=processor,
        system_version=_system_version(),
    )


def _system_version() -> "tuple[int, ...]":
    if sys.platform == "darwin":  # `platform.mac_ver` gives 10.16 for every later system in some builds of Python
        return (int(platform.release().split(".")[0]),)
    try:
        glibc = os.confstr("CS_GNU_LIBC_VERSION") or ""
        return tuple(int(part) for part in glibc.split()[1].split(".")[:2])
    except (AttributeError, IndexError, OSError, ValueError):
        return ()


def computer_problem(setup: Setup) -> str:
    """Why no Python will do on this computer, with the way out. Empty if one will."""
    if setup.system not in ("win32", "darwin", "linux"):
        return f"deckcheck's packages have no wheels for {setup.system}. Use Windows, macOS or Linux."
    if setup.system == "darwin" and setup.system_version < (OLDEST_DARWIN,):
        return f"deckcheck's packages need macOS {OLDEST_MACOS} or later. Update macOS, or {_OTHER_COMPUTER}"
    if setup.system != "linux":
        return ""
    if setup.processor not in ("x86_64", "aarch64"):
        return (
            f"deckcheck's packages have no wheels for Linux on {setup.processor}. "
            f"Use a 64-bit Linux on x86-64 or ARM, or {_OTHER_COMPUTER}"
        )
    if not setup.system_version:
        return (
            "deckcheck's packages need glibc, and this Linux has another C library, such as Alpine's musl. "
            f"Use a system or a container with glibc, such as Debian, or {_OTHER_COMPUTER}"
        )
    if setup.system_version < OLDEST_GLIBC:
        return (
            f"deckcheck's packages need glibc {dotted(OLDEST_GLIBC)} or later, and this Linux has "
            f"{dotted(setup.system_version)}. Update the system, or {_OTHER_COMPUTER}"
        )
    return ""


def python_problem(setup: Setup) -> str:
    """Why this Python will not do. Empty if it will."""
    needed = f"deckcheck needs Python {dotted(PYTHONS[0])} to {dotted(PYTHONS[-1])}"
    if setup.implementation != "CPython":
        return f"This is {setup.implementation}. deckcheck's packages have wheels only for the standard Python."
    if setup.version < PYTHONS[0]:
        return f"{needed}, and this is Python {dotted(setup.version)}."
    if setup.version > PYTHONS[-1]:
        return f"{needed}. The pinned onnxruntime, which reads photos, has no wheel for Python {dotted(setup.version)}."
    if setup.bits != 64:
        return "This is a 32-bit Python. deckcheck's packages have wheels only for a 64-bit one."
    if setup.free_threaded:
        return "This is a free-threaded Python. Some of deckcheck's packages have wheels only for the standard build."
    if setup.system == "win32" and setup.processor != "amd64":
        return "Some of deckcheck's packages have no wheels for Windows on ARM. Windows 11 can run an x64 Python there."
    return ""


def refusal(arguments: "list[str]") -> str:
    """Why `python ARGUMENTS` cannot work here, with the way out. Empty if it can."""
    setup = this_setup()
    if computer_problem(setup) or not python_problem(setup):
        return computer_problem(setup)
    return f"{python_problem(setup)}\n{way_out(setup.system, arguments)}"


def way_out(system: str, arguments: "list[str]") -> str:
    """The same command with a supported Python: one that is installed, or else one to install."""
    newest_first = [dotted(version) for version in reversed(PYTHONS)]
    commands = [["py", f"-{version}"] for version in newest_first if system == "win32"]
    commands += [[f"python{version}"] for version in newest_first] + [["python3"], ["python"]]

    def typed(command: "list[str]") -> str:
        words = command + arguments
        return subprocess.list2cmdline(words) if system == "win32" else " ".join(map(shlex.quote, words))

    for command in commands:
        if _is_supported(command):
            return f"This computer has a Python that works. Run:\n    {typed(command)}"
    source = {
        "win32": 'with the "Windows installer (64-bit)" from https://www.python.org/downloads/',
        "darwin": "from https://www.python.org/downloads/",
    }.get(system, "with your package manager, or with `uv python install " + newest_first[0] + "`")
    return (
        f"Install Python {newest_first[0]} {source}. It can stand beside this one. Then run:\n    {typed(commands[0])}"
    )


def _is_supported(command: "list[str]") -> bool:
    # Windows' `py` may otherwise download a Python that it lacks.
    environment = dict(os.environ, PYTHON_MANAGER_AUTOMATIC_INSTALL="false")
    nothing = subprocess.DEVNULL
    try:
        status = subprocess.call(
            [*command, __file__],
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            env=environment,
            timeout=_SECONDS_TO_ANSWER,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return status == 0


def dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))


if __name__ == "__main__":
    sys.exit(computer_problem(this_setup()) or python_problem(this_setup()) or 0)
