"""Describe what programs may rely on: public names with their arguments, flags, JSON fields and the app's addresses.

To pin a release, run this in its checkout: python -m tests.interface > tests/data/interface-COMMIT.json
"""

import contextlib
import dataclasses
import enum
import functools
import importlib
import inspect
import io
import json
import os
import runpy
import sys
import tempfile
from pathlib import Path
from unittest import mock

import typer.core

import checker.cli
from checker.event import Event
from checker.resources import bundled
from checker.ui.server import ROUTES

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
WITH_ALL = ["checker", "checker.event", "checker.matching", "checker.rules", "card_db"]
WITH_ALL += ["checker.output", "checker.sheets", "checker.vision.drawing"]
DOCUMENTED = ["card_db.pokemon.update.update"]
CHECK = ["check", "--format", "pokemon-standard", "--date", "2025-04-26", "--json"]


def arguments(function):
    """Each argument as [name, kind, default]. A default that is no plain value is given as "..."."""

    def default(value):
        if value is inspect.Parameter.empty:
            return None
        return repr(value) if value is None or type(value) in (bool, int, float, str, tuple) else "..."

    return [[own.name, own.kind.name, default(own.default)] for own in inspect.signature(function).parameters.values()]


def members(name, value):
    if not inspect.isclass(value):
        yield name, arguments(value) if inspect.isfunction(inspect.unwrap(value)) else None
        yield from ((f"{name}[{key}]", None) for key in (value if isinstance(value, dict) else ()))
        return
    is_enum, is_error = issubclass(value, enum.Enum), issubclass(value, Exception)
    yield name, None if is_enum or is_error else arguments(value)
    yield from ((f"{name} is {base.__name__}", None) for base in value.__mro__[1:] if is_error or is_enum)
    yield from ((f"{name}.{item.name} = {item.value}", None) for item in (value if is_enum else ()))
    for field in dataclasses.fields(value) if dataclasses.is_dataclass(value) else ():
        yield f"{name}.{field.name}", None
    for base in value.__mro__:
        for key, member in vars(base).items() if base.__module__.startswith(("checker", "card_db")) else ():
            function = getattr(member, "__func__", member)
            if not key.startswith("_") and inspect.isfunction(function):
                yield f"{name}.{key}", arguments(function)
            elif not key.startswith("_") and isinstance(member, property | functools.cached_property):
                yield f"{name}.{key}", None


def names(folder):
    paths = [f"{module}.{name}" for module in WITH_ALL for name in importlib.import_module(module).__all__]
    values = {}
    for path in [*paths, *DOCUMENTED]:
        module, _, name = path.rpartition(".")
        values[path] = getattr(importlib.import_module(module), name)
    found = {key: own for path, value in values.items() for key, own in members(path, value)}

    # What the documented calls hand out, by the way that a program reaches it.
    event = Event.create(folder / "names.sqlite", "pokemon-standard", "2025-04-26")
    report = event.checker.check(SAMPLES / "pokemon-legal.txt")
    reached = {f"event.{part}": own for part, own in vars(event).items() if part != "path" and part[0] != "_"}
    reached |= {"event.details": event.details, "meter": report.meters[0]}
    reached |= {"entry.card": report.entries[0].card, "entry.line": report.entries[0].line}
    reached |= {"format.game": event.checker.format.game, "coverage": event.deck_checks.coverage()}
    for path, value in reached.items():
        found |= {key: own for key, own in members(path, type(value)) if key != path}
    for path, value in {"event": event, "rules": event.checker}.items():
        found |= {f"{path}.{key}": None for key in vars(value) if not key.startswith("_")}
    return found


def deckcheck(*words):
    """The exit status and the output."""
    with mock.patch("sys.argv", ["deckcheck", *map(str, words)]), contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            checker.cli.main()
        except SystemExit as end:
            return end.code or 0, output.getvalue()


def flags():
    """Each flag and positional argument of each command, with how it takes its value."""

    def of(command, path):
        place = 0
        for own in command.params:
            is_option = own.param_type_name == "option"
            place += not is_option
            takes = "nothing" if is_option and own.is_flag else "several" if own.multiple or own.nargs < 0 else "one"
            for flag in [*own.opts, *own.secondary_opts] if is_option else [f"#{place}"]:
                yield f"{path} {flag}", [takes, own.required, own.envvar, repr(own.default)]
        yield path, None
        for name, inner in getattr(command, "commands", {}).items():
            yield from of(inner, f"{path} {name}")

    with mock.patch.object(typer.core.TyperGroup, "main", autospec=True, side_effect=SystemExit) as main:
        deckcheck("--help")
    return dict(of(main.call_args.args[0], "deckcheck"))


def fields_in(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields_in(inner, f"{path}[]")
    yield path if value is None else f"{path}: {type(value).__name__}"


def outputs(commands):
    """For each command, its exit status and the JSON fields that it prints."""
    found = {}
    for name, words in commands.items():
        status, output = deckcheck(*words)
        lines = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
        found[name] = [status, sorted({field for line in lines for field in fields_in(line)})]
    return found


def typed_outputs(folder):
    event, unclear, form = folder / "event.sqlite", folder / "unclear.txt", folder / "form.csv"
    legal = (SAMPLES / "pokemon-legal.txt").read_text(encoding="utf-8")
    unclear.write_text(f"Name: A\nID: 1234567\nBorn: 2010\n{legal}Harbor Lantern\n1 Boss\n1 Bos", encoding="utf-8")
    form.write_text(f'Name,Deck list\nA,"{legal}"', encoding="utf-8")
    (no_number := folder / "no-number.txt").write_text(legal.replace("Budew PRE 4", "Budew"), encoding="utf-8")
    commands = {
        "legal": [*CHECK, SAMPLES / "pokemon-legal.txt", "--write", folder / "list.json"],
        "illegal": [*CHECK, SAMPLES / "pokemon-illegal.txt"],
        "review": [*CHECK, unclear],
        "error": [*CHECK, folder / "absent.txt"],
        "form": [*CHECK, form],
        "rarities": ["check", "--format", "veefriends", "--json", SAMPLES / "veefriends-illegal.txt"],
        "usage": ["check", "--format", "chess", unclear],
        "db status": ["db", "status", "--json"],
        "event new": ["event", "new", event, *CHECK[1:5]],
        "event import": ["event", "roster", event, SAMPLES / "roster.csv"],
        "event add": ["event", "add", event, SAMPLES / "pokemon-illegal.txt"],
        "event roster": ["event", "roster", event, "--json"],
        "event export": ["event", "export", event, "--json", "--output", folder / "results.json"],
        "event refused": ["event", "show", event, 9],
        "event ready": ["event", "ready", event, "--json"],
        "event deck-check": ["event", "deck-check", event, "Sample Player", "--result", "legal", "--round", 1],
        "event export, with a deck check": ["event", "export", event, "--json"],
        "event add, in review": ["event", "add", event, SAMPLES / "pokemon-review.txt"],
        "event ruling": ["event", "correct", event, 2, "--line", 15, "--card", "Night Stretcher", "--every-list"],
        "event rulings": ["event", "rulings", event, "--json"],
        "event add, with no number": ["event", "add", event, no_number],
        "event minor": ["event", "minor", event, "--json"],
        "event change": ["event", "change", event, "--format", "pokemon-limited"],
        "event pool": ["event", "pool", event, "Sample Player", SAMPLES / "pokemon-legal.txt", "--json"],
        "card": ["card", *CHECK[1:], "Rare Candy SS 88"],
        "card, by name": ["card", *CHECK[1:], "Dreepy"],
    }
    found = outputs(commands)
    for name in ("list.json", "results.json"):
        found[name] = [0, sorted(set(fields_in(json.loads((folder / name).read_bytes()))))]
    return found


def photo_outputs(folder):
    from tests.drawn_cards import back, laid_out, pokemon_table

    (folder / "cards.jpg").write_bytes(pokemon_table(["Dreepy TWM 128"]))
    (folder / "backs.jpg").write_bytes(laid_out([back()] * 4))
    return outputs(
        {
            "photo": [*CHECK, SAMPLES / "pokemon-legal.jpg"],
            "cards": ["cards", "--game", "pokemon", "--json", folder / "cards.jpg"],
            "backs": ["backs", "--json", folder / "backs.jpg"],
        }
    )


def addresses():
    with mock.patch("streamlit.Page") as page, mock.patch("streamlit.navigation"):
        runpy.run_path(str(bundled("app.py")))
    routes = {f"{method} {route.path}" for route in ROUTES for method in route.methods}
    return sorted({call.kwargs["url_path"] for call in page.call_args_list} | routes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECKCHECK_HOME"], place = scratch, Path(scratch)
        parts = {"names": names(place), "flags": flags(), "typed": typed_outputs(place), "photos": photo_outputs(place)}
        parts["addresses"] = dict.fromkeys(addresses())
    rows = [json.dumps([part, key, value]) for part, own in parts.items() for key, value in own.items()]
    sys.stdout.write("[\n" + ",\n".join(rows) + "\n]\n")
