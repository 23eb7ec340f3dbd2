"""Change what an event's lists are judged by: its format, date, set, tier, zone and country."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath

from checker.api import Checker
from checker.errors import UsageError
from checker.event.judging import acceptances
from checker.event.pools import pool_decks
from checker.event.records import Change, Details, StoredList
from checker.event.storage.database import Connection, now
from checker.event.storage.guards import require_reason_if_locked
from checker.event.storage.queries import find_lists, log_action, read_details
from checker.event.storage.revisions import add_revision, checker_of
from checker.event.storage.store import Store, checker_for, note_new_rules
from checker.event.storage.stored_decks import to_blob
from checker.model import Deck, Line, RulingKind, listed, plural
from checker.pipeline.format_files import OwnFormat, load_format
from checker.rules import FromSet, Language

_LOGGED_AS = "Changed the event's "
_PLACE = ("tier", "zone", "country")
_NOT_READ = Deck((), (Line("The list", why="It could not be read for this game.", amends=True),), incomplete=True)
_REVISION = """
    SELECT deck, (SELECT coalesce(as_read, deck) FROM revisions WHERE list = ?1 AND revision <= ?2
                  AND kind IN ('read', 'recheck') ORDER BY revision DESC), accepted
    FROM revisions WHERE list = ?1 AND revision = ?2
"""


@dataclass(frozen=True)
class RuleChange:
    """What `Event.change` did. `summary` is empty if all was as asked already."""

    summary: str = ""
    warnings: tuple[str, ...] = ()  # what judges did under the old rules, and should look at again
    changed: tuple[StoredList, ...] = ()  # the lists whose status the re-check changed


def validated(source: str | OwnFormat, details: Details) -> Checker:
    """The checker for an event with this format and these details. Raises `UsageError` if they make no sense."""
    checker = checker_for(source, details)
    if (from_set := checker.format.rule(FromSet)) and from_set.needed and not from_set.sets:
        raise UsageError(f"{checker.format.name} needs the event's set. Give its code or its name.")
    return checker


def store_format(db: Connection, source: str | OwnFormat) -> None:
    """Keep an organiser's own format files in the event, in place of any others."""
    db.execute("DELETE FROM format_files")
    db.executemany("INSERT INTO format_files VALUES (?, ?)", _files(source))


def _files(source: str | OwnFormat) -> list[tuple[str, bytes]]:
    files = source.files if isinstance(source, OwnFormat) else ()
    return [(PureWindowsPath(file.name).name, file.data) for file in files]


def history(db: Connection) -> list[Change]:
    query = """SELECT at, judge, 'note', summary, reason FROM log
               WHERE list IS NULL AND instr(summary, ?) = 1 ORDER BY rowid"""
    return [Change(*row) for row in db.execute(query, [_LOGGED_AS])]


def change(
    store: Store, source: str | OwnFormat | None, given: Mapping[str, object], judge: str, reason: str | None
) -> RuleChange:
    """Carry out `Event.change`, up to the re-check. `given` has new values for fields of `Details`.

    It is one transaction, after which every list waits to be read. So no old verdict outlives it, even after a crash.
    """
    with store.writing() as db:
        old, before = read_details(db), store.checker
        source = source or before.format_source
        new = replace(_what_still_applies(old, before, source), **given)  # type: ignore[arg-type]
        after = validated(source, new)
        new = replace(new, format=after.format.id, card_set=after.set)
        if not (differences := _differences(old, before, new, after)):
            return RuleChange()
        require_reason_if_locked(db, reason, "changing the format or the date changes their verdicts")
        values = vars(new) | {"date": new.date.isoformat()}
        assignments = ", ".join(f"{name} = :{name}" for name in ("format", "date", "card_set", *_PLACE))
        db.execute(f"UPDATE event SET {assignments}", values)
        store_format(db, source)
        summary = f"{_LOGGED_AS}{listed(differences)}."
        warnings = _end_rulings(db, before, after, judge, summary)
        note_new_rules(db)
        warnings += _reset_lists(db, before, store.checker, judge, summary) + _other_records(db, before, after)
        log_action(db, judge, " ".join([summary, *warnings]), reason=reason)
    return RuleChange(summary, tuple(warnings))


def _what_still_applies(details: Details, before: Checker, source: str | OwnFormat) -> Details:
    """The details without a set or a place that the new format has no use for."""
    new = load_format(source)[0]
    if not new.rule(FromSet) or new.game.id != before.format.game.id:
        details = replace(details, card_set=None)
    if before.format.rule(Language) and not new.rule(Language):
        details = replace(details, tier=None, zone=None, country=None)
    return details


def _differences(old: Details, before: Checker, new: Details, after: Checker) -> list[str]:
    """Each thing that changes, in words."""
    pairs: dict[str, tuple[object, object]] = {"date": (old.date, new.date), "set": (old.card_set, new.card_set)}
    pairs |= {name: (getattr(old, name), getattr(new, name)) for name in _PLACE}
    found = [f"{name} from {was or 'none'} to {to or 'none'}" for name, (was, to) in pairs.items() if was != to]
    if old.format != new.format or _files(before.format_source) != _files(after.format_source):
        is_renamed = before.format.name != after.format.name
        found.insert(0, f"format from {before.format.name} to {after.format.name}" if is_renamed else "format file")
    return found


def _end_rulings(db: Connection, before: Checker, after: Checker, judge: str, summary: str) -> list[str]:
    """Take back the rulings that rested on the old rules. What a name means rests only on the game. Gives warnings."""
    if (before.format, before.date) == (after.format, after.date):
        return []  # only the place has changed
    is_same_game = before.format.game.id == after.format.game.id
    query = """UPDATE rulings SET taken_back_by = ?, taken_back_at = ?, taken_back_reason = ?
               WHERE taken_back_at IS NULL AND NOT (? AND kind = ?)"""
    ended = db.execute(query, [judge, now(), summary, is_same_game, RulingKind.MEANING]).rowcount
    return [f"Taken back: {plural(ended, 'ruling')} for every list."] if ended else []


def _reset_lists(db: Connection, before: Checker, after: Checker, judge: str, summary: str) -> list[str]:
    """Take every verdict away, with what rested on it. Gives warnings."""
    is_same_game, lapsed = before.format.game.id == after.format.game.id, 0
    for stored in find_lists(db, "revision > 0"):
        own_after = checker_of(after, stored) if is_same_game else after
        lapsed += acceptances.keep_unchanged(db, stored, checker_of(before, stored), own_after)
        if is_same_game:
            _keep_deck(db, stored, judge, summary)
        else:
            _set_deck_aside(db, stored, before, after, judge, summary)
    db.execute("UPDATE lists SET status = 'reading', to_recheck = 1, seen_by = NULL, urgency = 0")
    db.execute("DELETE FROM results")
    db.execute("UPDATE pools SET read_with = ''")
    warnings = [f"To be decided again: {plural(lapsed, 'finding')}."] if lapsed else []
    if not is_same_game:
        db.execute("UPDATE added_pages SET revision = 0, files_read = 0")  # a list that loses a page is read afresh
        db.execute("UPDATE pools SET deck = ?", [unread := pool_decks.to_text(pool_decks.UNREAD, after.names)])
        db.execute("UPDATE lists SET pool = ? WHERE pool != ''", [unread])
        if db.execute("SELECT 1 FROM revisions WHERE kind IN ('correction', 'amendment')").fetchone():
            warnings.append("Corrections that were made for another game are set aside.")
    elif amended := find_lists(db, "counts AND lists.number IN (SELECT list FROM revisions WHERE kind = 'amendment')"):
        numbers = listed(str(stored.number) for stored in amended)
        warnings.append(f"Amendments, such as a remedy, stay. See whether they are still needed in list {numbers}.")
    return warnings


def _keep_deck(db: Connection, stored: StoredList, judge: str, summary: str) -> None:
    """Give the list a new revision, so that a judge who has the old report open cannot act on it."""
    deck, as_read, accepted = _revision(db, stored.number, stored.revision)
    add_revision(db, stored, "recheck", judge, summary, deck, accepted, as_read=as_read)
    query = "SELECT 1 FROM revisions WHERE list = ? AND kind NOT IN ('read', 'recheck')"
    if db.execute(query, [stored.number]).fetchone():
        # A re-check's revision ends what can be undone. But a remedy under the wrong format must be undoable.
        stored = replace(stored, revision=stored.revision + 1)
        add_revision(db, stored, "undo", judge, "Kept the judges' changes to its cards.", deck, accepted)


def _set_deck_aside(
    db: Connection, stored: StoredList, before: Checker, after: Checker, judge: str, summary: str
) -> None:
    """Have the list read afresh for another game. If the event was of that game before, its corrections return."""
    db.execute("REPLACE INTO former_decks VALUES (?, ?, ?)", [stored.number, before.format.game.id, stored.revision])
    query = "SELECT revision FROM former_decks WHERE list = ? AND game = ?"
    if former := db.execute(query, [stored.number, after.format.game.id]).fetchone():
        deck, as_read, _ = _revision(db, stored.number, former[0])
    else:
        deck = as_read = to_blob(_NOT_READ, (), after.names)
    add_revision(db, stored, "recheck", judge, summary, deck, {}, as_read=as_read)


def _revision(db: Connection, number: int, revision: int) -> tuple[bytes, bytes, dict[str, str]]:
    """A revision's deck, the reading that it was made from, and its accepted findings."""
    deck, as_read, accepted = db.execute(_REVISION, [number, revision]).fetchone()
    return deck, as_read, json.loads(accepted)


def _other_records(db: Connection, before: Checker, after: Checker) -> list[str]:
    """Warnings about deck checks and penalties. Judges recorded them, so they stay."""
    warnings = []
    if checks := db.execute("SELECT count(*) FROM deck_checks").fetchone()[0]:
        warnings.append(f"Recorded under the old rules, and left standing: {plural(checks, 'deck check')}.")
    if penalties := db.execute("SELECT count(*) FROM penalties").fetchone()[0]:
        warnings.append(f"Penalties entered under the old rules, and left standing: {penalties}.")
        if before.support.penalty_form_on(before.date) != after.support.penalty_form_on(after.date):
            db.execute("UPDATE penalties SET exported_at = NULL")
            warnings.append("Their form is now another: check their categories, and export them again.")
    return warnings
