"""Every command with its arguments and options, in the words of its `--help`."""

from collections.abc import Iterator
from typing import Any

import typer

from checker.cli import _commands
from scripts.manual.markdown import first_paragraph, table


def every_command() -> str:
    return table(("Command", "What it does", "Options"), _rows(typer.main.get_command(_commands(with_events=True)), ""))


def _rows(command: Any, path: str) -> Iterator[tuple[str, str, str]]:
    for name, inner in command.commands.items():
        if hasattr(inner, "commands"):
            yield from _rows(inner, f"{path}{name} ")
            continue
        options = [own for own in inner.params if own.param_type_name == "option"]
        words = [path + name, *(_argument(own) for own in inner.params if own not in options)]
        flags = " ".join(f"`{max(own.opts, key=len)}`" for own in options if not own.hidden)
        yield f"`{' '.join(words)}`", first_paragraph(inner.help), flags


def _argument(argument: Any) -> str:
    name = (argument.metavar or argument.name).upper().strip("[].") + ("..." if argument.nargs < 0 else "")
    return name if argument.required else f"[{name}]"
