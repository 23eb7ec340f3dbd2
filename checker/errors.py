"""Errors whose messages tell the user what to do. The command line exits with 2 on any of them."""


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
    def __init__(self, advice: str = "Write one card a line.") -> None:
        super().__init__(f"no deck list found. {advice}")

    def __reduce__(self) -> tuple[type["NoListFound"], tuple[str]]:
        return type(self), (str(self).partition(". ")[2],)


class EngineError(InputError):
    """The OCR engine is missing, died or ran out of time."""
