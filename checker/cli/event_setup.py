"""`deckcheck event`: getting ready to start."""

import typer

app = typer.Typer()
