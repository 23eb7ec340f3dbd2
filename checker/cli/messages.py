"""What several commands say: exit statuses, tallies, hints and progress."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from checker import COLUMN_ROLES, Checker, Preview, update_advice
from checker.output import plural

# In the order in which they decide the status of a batch.
_EXIT_STATUS = {"error": 2, "illegal": 1, "review": 3, "legal": 0}
# The option that does what these words of a library's message ask for.
_HINTS = {
    "Give a reason": "--reason TEXT",
    "force the import": "--force",
    "needs the event's set": "--set CODE",
    "give the format": "--format FORMAT",
    "Give the event's date": "--date YYYY-MM-DD",
}


def exit_status(verdicts: Counter[str]) -> int:
    """The status for a batch, which is that of its gravest verdict. A batch of no lists is an error."""
    return next((status for verdict, status in _EXIT_STATUS.items() if verdicts[verdict]), 2)


def tally(verdicts: Counter[str]) -> str:
    """A batch in one line, such as "3 lists: 1 illegal, 2 legal"."""
    parts = [f"{verdicts[verdict]} {verdict}" for verdict in _EXIT_STATUS if verdicts[verdict]]
    return f"{plural(verdicts.total(), 'list')}: {', '.join(parts)}"


def tell_columns(preview: Preview | None) -> None:
    """Say which column was taken for what. It goes to standard error, so that the output stays what programs read."""
    if preview:
        print(f"Columns of {preview.source}. {preview.summary}", *preview.notes, sep="\n", file=sys.stderr)


def tell_catalogue(checker: Checker) -> None:
    """Say in one line how to get the current cards, if the catalogue is behind the event."""
    if advice := update_advice(checker):
        print(f"Get the current cards with `deckcheck db update`. {advice}", file=sys.stderr)


def with_hint(message: str) -> str:
    """A message of the library, with the options that do what it asks for."""
    roles = [role for role, label in COLUMN_ROLES.items() if f"column for “{label}”" in message]
    options = [f"--column {role}={'' if role == 'time' else 'HEADING'}" for role in roles]
    options += [option for words, option in _HINTS.items() if words in message]
    return f"{message} Use {' '.join(options)}" if options else message


@contextmanager
def progress_bar(what: str, shown: bool = True) -> Iterator[Callable[[int, int | None], None]]:
    """Gives a function to call with how many are done, and of how many if that is known. Only a terminal shows it."""
    if not shown or not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (what, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
