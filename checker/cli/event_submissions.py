"""`deckcheck event`: lists that players hand in themselves."""

import typer

app = typer.Typer()
