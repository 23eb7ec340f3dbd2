"""Check played Pokémon lists as they are, and again with exactly one fault planted in each.

    python -m bench.planted_faults CORPUS.jsonl.gz [--built-in] [--seed N] [--misses]

Each line of the corpus has a Standard list's `text` and its event's `date`. Run `deckcheck db update` first, since the
faults are planted with the current cards. The exit status is 1 if any verdict is wrong.
"""

import argparse
import gzip
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import card_db
from bench.corpora import built_in_catalogues, checker_for
from bench.faults import pokemon
from bench.faults.lists import DeckList, Fault, plant_one
from bench.tally import Tally
from checker import Report


def check(deck: DeckList, text: str | None = None) -> Report:
    return checker_for(deck.format, deck.day).check_text(text or str(deck))


def measure(lists: Iterable[tuple[str, date]], faults: Sequence[Fault], seed: int, tally: Tally) -> None:
    for at, (text, day) in enumerate(lists):
        deck = pokemon.parse(text, day)
        fault, faulted = plant_one(deck, faults, Random(f"{seed} {at}"))
        tally.add(f"As played in {day.year}", deck, None, check(deck, text))
        if faulted.format != deck.format:  # shows that the fault, and not the format, makes the list illegal
            moved = replace(deck, format=faulted.format)
            tally.add("Checked in Expanded, before a fault is planted there", moved, None, check(moved))
        tally.add(fault.title, faulted, fault, check(faulted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--built-in", action="store_true", help="plant the same faults, but check without the update")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print each list that did not get the best answer")
    arguments = parser.parse_args()
    if not card_db.stamp("pokemon"):
        parser.error("Run `deckcheck db update` first.")
    faults, tally = pokemon.faults(card_db.load("pokemon")), Tally(arguments.misses)
    with gzip.open(arguments.corpus, "rt", encoding="utf-8") as lines:
        lists = [(case["text"], date.fromisoformat(case["date"])) for case in map(json.loads, lines)]
    with built_in_catalogues() if arguments.built_in else nullcontext():
        measure(lists, faults, arguments.seed, tally)
    tally.show()
    sys.exit(1 if tally.wrong_verdicts else 0)


if __name__ == "__main__":
    main()
