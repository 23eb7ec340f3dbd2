"""`deckcheck event`: results and other files to take away."""

import json
from pathlib import Path
from typing import Annotated

import typer

from checker.cli.event import EventFile, save
from checker.event import Event, results, results_csv, write_results

app = typer.Typer()


@app.command()
def export(
    file: EventFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each stored list.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv, .xlsx or .json file.")] = None,
) -> None:
    """Give the results. With no option, they are printed as CSV."""
    event = Event(file)
    if output:
        save(output, write_results(event, output.suffix[1:].lower()))
    if as_json:
        for result in results(event):
            print(json.dumps(result))
    elif not output:
        print(results_csv(event).replace("\r\n", "\n"), end="")
