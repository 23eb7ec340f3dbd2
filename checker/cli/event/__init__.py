"""`deckcheck event`."""

import typer

from checker.cli.event import (
    checks,
    exports,
    intake,
    keeping,
    lists,
    penalties,
    roster,
    rulings,
    setup,
    state,
    submissions,
    tournament,
)

# The headings of --help, in the order in which an event needs them.
_PARTS = {
    "Setting up": setup,
    "Players": roster,
    "Taking lists in": intake,
    "Players hand in": submissions,
    "How the event stands": state,
    "One list": lists,
    "Every list": rulings,
    "The tournament": tournament,
    "Deck checks": checks,
    "Penalties": penalties,
    "Results, paper and e-mail": exports,
    "The event's file": keeping,
}

app = typer.Typer(no_args_is_help=True, help="Run an event, which is kept in one file.")
for heading, part in _PARTS.items():
    for command in part.app.registered_commands:
        command.rich_help_panel = heading
    app.add_typer(part.app)
