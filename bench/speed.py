"""Cold starts, photos of cards, bulk imports and the roster, each as a ratio of two times from this one run.

    python -m bench.speed --sheets PHOTO... --cards PHOTO...

The sheets are photos of Pokémon lists, a dozen or so. The cards are photos of 60 Pokémon cards. For Linux and macOS.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from unittest import mock

import card_db
from bench.processes import Run, command, in_new_process, peaks
from bench.tables import print_ratios
from checker import Checker, Document
from checker.event import Event
from checker.resources import bundled

FORMAT = "pokemon-standard"
_ROSTER_PAGE = """
import streamlit as st
from checker.ui import cookies, desk
from checker.ui.browser import link
cookies.remember("judge", "Bench")
link._link().heard = 1  # there is no browser to send its drafts
st.navigation(sorted(desk.pages(), key=lambda page: page.title != "Roster")).run()
"""


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def warm(sheets: Sequence[Path], cards: Sequence[Path]) -> tuple[float, float, float]:
    """Seconds for a sheet and for a photo of cards with the models loaded, and the peak memory."""
    rules = Checker(FORMAT)
    rules.check(sheets[0])
    sheet = mean(timed(partial(rules.check, photo)) for photo in sheets)
    return sheet, mean(timed(partial(rules.scan, photo)) for photo in cards), sum(peaks())


def event_of(folder: Path, players: int) -> Run:
    """Imports a list for each player. Lists have 25 lines, drawn from 1,500 prints, as at a large event."""
    chance = random.Random(players)
    since = ([str(card) for card in card_db.load("pokemon") if card.mark >= mark] for mark in "HGF")
    recent = next(cards for cards in since if len(cards) >= 1500)  # the built-in catalogue has few new cards
    pool = random.Random(0).sample(recent, 1500)
    (lists := folder / "lists").mkdir(parents=True)
    for at in range(players):
        lines = [f"{chance.choice((1, 1, 2, 3, 4))} {card}" for card in chance.sample(pool, 24)]
        energy = max(60 - sum(int(line[0]) for line in lines), 1)
        text = "\n".join([f"Player ID: {1_000_000 + at}", *lines, f"{energy} Fire Energy"])
        (lists / f"{at}.txt").write_text(text, encoding="utf-8")
    roster = "\n".join(["Name,Player ID", *(f"Player {at},{1_000_000 + at}" for at in range(players))])
    Event.create(folder / "event", FORMAT).roster.import_file(Document.from_text(roster))
    return command("event", "add", folder / "event", lists)


def roster_seconds(event: Path) -> float:
    """The app's Roster page, from a new session to its last element."""
    from streamlit.testing.v1 import AppTest

    from checker.ui import event_files

    def open_page() -> None:
        with mock.patch("checker.ui.browser.mount") as mount:
            AppTest.from_string(_ROSTER_PAGE, default_timeout=60).run()
        if not any(len(call.kwargs.get("rows", ())) >= 25 for call in mount.call_args_list):
            sys.exit("The roster did not open.")

    with mock.patch.object(event_files, "live_path", return_value=event):
        return median(timed(open_page) for _ in range(9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=Path, nargs="+", required=True)
    parser.add_argument("--cards", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()
    check, sheets = ("check", "--format", FORMAT), arguments.sheets
    cold = [(command(*check, bundled("samples") / "pokemon-legal.txt"), command(*check, photo)) for photo in sheets[:7]]
    cold_text, cold_photo = (median(run.seconds for run in runs) for runs in zip(*cold, strict=True))
    sheet, table, memory = in_new_process(warm, sheets, arguments.cards)
    batch = command(*check, "--json", *sheets)
    with tempfile.TemporaryDirectory() as folder:
        runs = {players: event_of(Path(folder, str(players)), players) for players in (100, 400, 4000)}
        rosters = {players: roster_seconds(Path(folder, str(players), "event")) for players in (100, 4000)}
    few, many = runs[400], runs[4000]
    rows = [
        ("Cold start: a typed list against a photo", cold_text, cold_photo, "s", "0.2 or less"),
        ("A photo of 60 cards against a sheet", table, sheet, "s", "5 or less"),
        ("Its peak memory against 1.5 GB", memory, 1536, "MB", "1 or less"),
        ("Importing 4,000 typed lists against 400", many.seconds, few.seconds, "s", "11 or less"),
        ("The same, peak memory", many.megabytes, few.megabytes, "MB", "1.5 or less"),
        ("A typed list in bulk against a sheet", many.seconds / 4, 1000 * sheet, "ms", "0.005 or less"),
        (
            "A photo batch: CPU time against all cores'",
            batch.cpu_seconds,
            batch.seconds * (os.cpu_count() or 1),
            "s",
            "0.85 or more",
        ),
        ("The Roster page: 4,000 players against 100", 1000 * rosters[4000], 1000 * rosters[100], "ms", "3 or less"),
    ]
    print_ratios(rows)


if __name__ == "__main__":
    main()
