"""The `deckcheck` command."""

import atexit
import gc
import io
import logging
import os
import sys
import traceback
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperOption

from card_db import CatalogueError
from checker import DeckcheckError, formats
from checker.cli import card, cards, check, db, sheet, ui
from checker.cli.messages import with_hint
from checker.cli.wildcards import expand_wildcards_in

USAGE_STATUS = 2
CLOSED_PIPE_STATUS = 141  # as a shell reports a program that SIGPIPE ended


def list_formats() -> None:
    """List the built-in formats."""
    for format_id, name in formats().items():
        print(f"{format_id:<22}{name}")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"deckcheck {version('deckcheck')}")
        raise typer.Exit


def options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Read deck lists, typed or photographed, and check that they are legal."""


def _log_each_step(context: object, option: object, asked: bool) -> None:
    if asked:
        logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
        for package in ("checker", "card_db"):
            logging.getLogger(package).setLevel(logging.DEBUG)


def _offer_verbose(command: Any) -> None:
    """Add --verbose to this command and all below it, so that it may stand anywhere on the line."""
    text = "Log each step to standard error. No player's data is logged."
    command.params.append(
        TyperOption(param_decls=["--verbose"], is_flag=True, expose_value=False, callback=_log_each_step, help=text)
    )
    for inner in getattr(command, "commands", {}).values():
        _offer_verbose(inner)


def _commands(with_events: bool) -> typer.Typer:
    settings = {"help_option_names": ["--help", "-h"]}
    app = typer.Typer(no_args_is_help=True, add_completion=False, callback=options, context_settings=settings)
    for command in (check.check, card.card, cards.cards, cards.backs, cards.checklist, sheet.sheet, ui.ui):
        app.command()(command)
    app.command("formats")(list_formats)
    app.add_typer(db.app, name="db")
    if with_events:
        from checker.cli import event

        app.add_typer(event.app, name="event")
    return app


def run(arguments: list[str]) -> NoReturn:
    """Run one command in this process, and raise `SystemExit` with its status."""
    # Building the event's commands is a fair part of a typed list's time, so `check` does without.
    command = typer.main.get_command(_commands(with_events=arguments[:1] != ["check"]))
    _offer_verbose(command)
    expand_wildcards_in(command)
    try:
        sys.exit(command(check.repeat_photo_options(arguments), prog_name="deckcheck"))
    except (DeckcheckError, CatalogueError) as error:
        print(f"deckcheck: {with_hint(str(error))}", file=sys.stderr)
        sys.exit(USAGE_STATUS)


def main() -> None:
    """The console script: set up the process, and run the command in `sys.argv`."""
    # Much of a typed list's time would go on collecting garbage among the modules that are being loaded.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    sys.exit(_status_of(sys.argv[1:]))


def _status_of(arguments: list[str]) -> int | str | None:
    """Run the command. Left alone, a closed pipe, a full disk or a bug would end with 1, which means illegal."""
    try:
        try:
            run(arguments)
        except SystemExit as end:
            if isinstance(end.__context__, BrokenPipeError):  # Typer and Rich turn it into this exit
                raise BrokenPipeError from None
            print(end="", flush=True)
            return end.code
    except BrokenPipeError:
        _drop_unwritten_output()
        return CLOSED_PIPE_STATUS
    except OSError as error:
        print(f"deckcheck: {error}", file=sys.stderr)
        _drop_unwritten_output()
        return USAGE_STATUS
    except Exception:
        traceback.print_exc()
        return USAGE_STATUS


def _drop_unwritten_output() -> None:
    """Python would otherwise try to write it once more as it exits, and report that failure too."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
