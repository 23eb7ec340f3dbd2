"""Errors whose messages tell the user what to do. The command line exits with 2 on any of them."""

import traceback


class DeckcheckError(Exception):
    """The base of every error that deckcheck raises on purpose."""


class UsageError(DeckcheckError):
    """An option, a format file or the catalogue is wrong, so no list can be checked."""


class EventError(UsageError):
    """The event file cannot be opened or written, or the event does not allow the change. Nothing was changed."""


class Conflict(EventError):
    """Another judge changed the same thing first."""


class InputError(DeckcheckError):
    """One input cannot be read. Others may be fine."""


class NoListFound(InputError):
    """The input was read, and holds no deck list. `advice` says what to try."""

    def __init__(self, advice: str = "Write one card a line.") -> None:
        super().__init__(f"no deck list found. {advice}")

    def __reduce__(self) -> tuple[type["NoListFound"], tuple[str]]:
        return type(self), (str(self).partition(". ")[2],)


class EngineError(InputError):
    """The OCR engine is missing, died or ran out of time."""


class Cancelled(DeckcheckError):
    """A read was given up, because whoever asked for it no longer waits."""


def where_raised(error: BaseException) -> str:
    """A traceback for the log. It leaves out the error's message, which may quote a player's list."""
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])


def dll_remedy(message: str) -> str | None:
    """The remedy, if this is the message of an import that failed for want of a DLL. Windows does not say which."""
    if "DLL load failed" not in message:
        return None
    return (
        "Windows probably lacks the Microsoft Visual C++ runtime. Install it from "
        "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start deckcheck again."
    )
