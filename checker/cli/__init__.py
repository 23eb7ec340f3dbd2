"""The `deckcheck` command."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from card_db import CatalogueError
from checker.cli import cards, check, db, sheet, ui
from checker.errors import DeckcheckError
from checker.pipeline.format_files import formats

USAGE_STATUS = 2

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("check")(check.check)
app.command("cards")(cards.cards)
app.command("backs")(cards.backs)
app.command("checklist")(cards.checklist)
app.command("sheet")(sheet.sheet)
app.command("ui")(ui.ui)
app.add_typer(db.app, name="db")


@app.command("formats")
def list_formats() -> None:
    """List the built-in formats."""
    for format_id, name in formats().items():
        print(f"{format_id:<22}{name}")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"deckcheck {version('deckcheck')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Read deck lists, typed or photographed, and check that they are legal."""


def _add_event_commands() -> None:
    from checker.cli import event, event_judging, event_lists

    event.app.add_typer(event_lists.app)
    event.app.add_typer(event_judging.app)
    app.add_typer(event.app, name="event")


def main() -> None:
    # Most of a typed list's time is start-up: collecting garbage among what is being loaded, and building commands.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if sys.argv[1:2] != ["check"]:
        _add_event_commands()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        app(check.with_photo_lists_spelt_out(sys.argv[1:]), prog_name="deckcheck")
    except (DeckcheckError, CatalogueError) as error:
        print(f"deckcheck: {error}", file=sys.stderr)
        sys.exit(USAGE_STATUS)
