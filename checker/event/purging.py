"""Take every photo and all personal data out of an event. Verdicts and known cards stay, tied to nobody."""

from typing import Any

from card_db import Catalogue
from checker.errors import EventError
from checker.event.checks.penalties import count_unexported
from checker.event.judging import rulings
from checker.event.players import contacts
from checker.event.pools import pools
from checker.event.storage.database import now
from checker.event.storage.store import Store
from checker.event.storage.stored_decks import packed, unpacked
from checker.event.submissions import submissions
from checker.event.tournament import tournament

_PARTS = (contacts, pools, rulings, submissions, tournament)
# Free text of any kind may name a person, so all of it goes.
_STEPS = """
    DELETE FROM originals;
    DELETE FROM revisions;
    DELETE FROM penalties;
    DELETE FROM log;
    DELETE FROM picks;
    DELETE FROM draws;
    DELETE FROM readings;
    DELETE FROM actions;
    DELETE FROM added_pages;
    DELETE FROM declarations;
    DELETE FROM removed_players;
    DELETE FROM former_checks;
    UPDATE event SET locked_by = NULL, submissions_open = 0, deadline = NULL;
    UPDATE deck_checks SET judge = '', proxy = '', notes = '', findings = '[]', table_number = NULL;
    UPDATE players SET name = 'Player ' || number, name_key = number || ' player', player_id = NULL, id_key = NULL,
                       birth_year = NULL;
    UPDATE lists SET fingerprint = number, source = 'List ' || number, member = NULL, page = NULL, row = NULL,
                     written_player = '{}', added_by = '', rank = number, protectors = '', seen_by = NULL,
                     names_another = 0, sent = NULL
"""


def purge(store: Store, despite_penalties: bool) -> None:
    """Carry out `Event.purge`."""
    checker = store.checker
    catalogue, form = checker.catalogue, checker.support.penalty_form_on(checker.date)
    with store.database.writing() as db:
        waiting = count_unexported(db, form)
        if waiting and not despite_penalties:
            raise EventError(f"Penalties not yet exported: {waiting}. Export them first, or purge all the same.")
        for step in [*(own for part in _PARTS for own in part.PURGE_STEPS), *_STEPS.split(";")]:
            db.execute(step)
        for (number,) in db.execute("SELECT list FROM results").fetchall():
            result = unpacked(db.execute("SELECT result FROM results WHERE list = ?", [number]).fetchone()[0])
            db.execute("REPLACE INTO results VALUES (?, ?)", [number, packed(_anonymous(result, number, catalogue))])
        db.execute("UPDATE event SET purged_at = coalesce(purged_at, ?)", [now()])
    with store.database.connected() as db:
        db.execute("VACUUM")  # rewrites the file, so that no deleted data stays in its free pages


def _anonymous(result: dict[str, Any], number: int, catalogue: Catalogue) -> dict[str, Any]:
    """A stored result with only what cannot name a person: its numbers, its rules and the catalogue's card names."""
    kept: dict[str, Any] = {
        key: result[key] for key in ("format", "date", "verdict", "total", "sections", "meters") if key in result
    }
    kept = {"source": f"List {number}"} | kept | {"player": dict.fromkeys(result["player"])}
    if "entries" not in result:
        return kept | {"message": "The list could not be read."}
    entries = [
        entry
        | {"text": "", "candidates": [], "box": [], "picture": None}
        | ({} if entry["name"] in catalogue.records else {"name": None})
        for entry in result["entries"]
    ]
    findings = [
        finding | {"message": "", "candidates": [], "accepted": finding["accepted"] and "purged"}
        for finding in result["findings"]
    ]
    return kept | {"entries": entries, "questions": [], "struck": [], "other": [], "findings": findings}
