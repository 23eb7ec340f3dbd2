"""Rulings that hold for every list of an event."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from weakref import WeakKeyDictionary

from card_db.names import name_key
from checker.api import Checker
from checker.errors import Conflict, EventError
from checker.event.judging.proposals import proposals, topic_of
from checker.event.records import StoredList
from checker.event.storage.database import Connection, now
from checker.event.storage.guards import require_reason_if_locked, required
from checker.event.storage.queries import bounded, find_list, insert_row, log_action, read_details
from checker.event.storage.revisions import judged, load_revision, save_result
from checker.event.storage.store import Store, note_new_rules
from checker.event.storage.stored_decks import words_in
from checker.model import EventRuling, Report, RulingKind, plural

PURGE_STEPS: tuple[str, ...] = ("DELETE FROM rulings", "UPDATE event SET rules_stamp = lower(hex(randomblob(8)))")
# A list that is still to be read, or is being read, is judged by the rulings of the moment when it is stored.
_DECKS = """SELECT number, revision, deck FROM lists JOIN revisions USING (revision)
            WHERE list = number AND (status IN ('illegal', 'review') OR (status = 'legal' AND ?)) ORDER BY number"""
_NOT_YET_MADE = -1  # the number of a ruling that is only being tried
_Words = dict[tuple[int, int], str]  # by list and revision, the key of all its entries' words
_LETTERS_SOUGHT = 5  # of a card's name, to pass over the lists that cannot have it


@dataclass(frozen=True)
class RulingOffer:
    """A judge's decision on the list numbered `list`, which could be a `ruling` for every list."""

    ruling: EventRuling
    list: int
    revision: int  # of that list, in which it was decided
    others: int  # how many other lists it would change now, withdrawn ones aside

    @property
    def reach(self) -> str:
        """Which lists it would change, in words."""
        return f"{plural(self.others, 'other list')} now, and any later" if self.others else "any later list"


class Rulings:
    """`event.rulings`. Iterating gives those in force, the oldest first. `event.checker` judges by them.

    Making one or taking it back judges the lists that it touches again, in the same transaction. What a judge has
    decided on one list always comes before a ruling.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        # Whether an offer touches a revision of a list. A page asks each time that it is drawn.
        self._tried: WeakKeyDictionary[Checker, dict[tuple[EventRuling, int, int], bool]] = WeakKeyDictionary()
        store.with_rulings = lambda db, checker: checker.with_rulings(_in_force(db))

    def __iter__(self) -> Iterator[EventRuling]:
        with self._store.reading() as db:
            return iter(_in_force(db))

    def taken_back(self) -> list[EventRuling]:
        """Those that no longer hold, the oldest first."""
        with self._store.reading() as db:
            return _find(db, "taken_back_at NOT NULL")

    def offers(self, number: int) -> list[RulingOffer]:
        """What judges have decided on the list with this `number` that could hold for all, and has no ruling yet."""
        with self._store.reading() as db:
            if read_details(db).purged_at:
                return []
            checker = self._store.checker
            ruled = set(map(topic_of, checker.conditions.rulings))
            found = [own for own in proposals(db, checker, find_list(db, number)) if topic_of(own[1]) not in ruled]
            words = _words_of_lists(db, legal_too=False) if found else {}
            return [
                RulingOffer(ruling, number, revision, self._others(db, checker, ruling, words, number))
                for revision, ruling in found
            ]

    def _others(self, db: Connection, checker: Checker, ruling: EventRuling, words: _Words, own: int) -> int:
        """How many lists but the one numbered `own` the ruling would change."""
        ruling, others = replace(ruling, number=_NOT_YET_MADE), 0
        after, known = checker.with_rulings([*checker.conditions.rulings, ruling]), self._tried.setdefault(checker, {})
        for number, revision in _may_have(ruling, words, checker):
            if number == own or (stored := find_list(db, number)).withdrawn:
                continue
            if (key := (ruling, number, revision)) not in known:
                known[key] = _cites(_report(db, stored, after), ruling)
            others += known[key]
        return others

    def make(self, offer: RulingOffer, judge: str, reason: str | None = None) -> EventRuling:
        """Make one of the `offers` a ruling, and give it. `reason` takes the place of the one given on its list.

        The same ruling again changes nothing. `Conflict` is raised if another says otherwise, or the offer has lapsed.
        """
        judge, ruling = required(judge, "the judge's name"), offer.ruling
        with self._store.writing() as db:
            checker, in_force = self._store.checker, _in_force(db)
            if earlier := next((own for own in in_force if topic_of(own) == topic_of(ruling)), None):
                if (earlier.kind, earlier.meaning) == (ruling.kind, ruling.meaning):
                    return earlier
                raise Conflict(f"{earlier.judge} has ruled otherwise: {earlier} Take that ruling back first.")
            if ruling not in (own for _, own in proposals(db, checker, find_list(db, offer.list))):
                raise Conflict("That list has changed, so the ruling was not made. Look at it again.")
            ruling = replace(ruling, reason=(reason or "").strip() or ruling.reason, judge=judge, at=now())
            ruling = replace(ruling, number=insert_row(db, "rulings", vars(ruling) | {"number": None}))
            summary = f"Made ruling {ruling.number} for every list: {ruling}"
            log_action(db, judge, summary, offer.list, ruling.reason)
            after = checker.with_rulings([*in_force, ruling])
            for number, _ in _may_have(ruling, _words_of_lists(db, legal_too=False), checker):
                if _cites(report := _report(db, stored := find_list(db, number), after), ruling):
                    save_result(db, stored, report)
                    if number != offer.list:
                        log_action(db, judge, summary, number, ruling.reason)
            note_new_rules(db)
            return ruling

    def take_back(self, number: int, judge: str, reason: str | None = None) -> None:
        """End a ruling. Its doubt comes back wherever no judge decided it. After the lock, give a `reason`."""
        judge = required(judge, "the judge's name")
        with self._store.writing() as db:
            checker, ruling = self._store.checker, next(iter(_find(db, "number = ?", bounded(number))), None)
            if ruling is None:
                raise EventError(f"The event has no ruling {number}.")
            if ruling.taken_back_at:
                return
            require_reason_if_locked(db, reason, "taking a ruling back may change their verdicts")
            values = [judge, now(), (reason or "").strip() or None, number]
            query = "UPDATE rulings SET taken_back_by = ?, taken_back_at = ?, taken_back_reason = ? WHERE number = ?"
            db.execute(query, values)
            after = checker.with_rulings(_in_force(db))
            for other, _ in _may_have(ruling, _words_of_lists(db, legal_too=True), checker):
                stored = find_list(db, other)
                deck, accepted = load_revision(db, other, stored.revision, checker.names)
                was, report = (judged(rules, stored, deck, accepted) for rules in (checker, after))
                if report.findings != was.findings:
                    save_result(db, stored, report)
                    log_action(db, judge, f"Took back ruling {number}: {ruling}", other, reason)
            note_new_rules(db)


def _find(db: Connection, condition: str, *values: object) -> list[EventRuling]:
    rows = db.execute(
        f"SELECT {', '.join(EventRuling.__dataclass_fields__)} FROM rulings WHERE {condition} ORDER BY number", values
    )
    return [replace(EventRuling(**dict(row)), kind=RulingKind(row["kind"])) for row in rows]


def _in_force(db: Connection) -> list[EventRuling]:
    return _find(db, "taken_back_at IS NULL")


def _words_of_lists(db: Connection, legal_too: bool) -> _Words:
    """The words of each list's cards. A new ruling cannot change a legal list, so those need `legal_too`."""
    words = {}
    for number, revision, blob in db.execute(_DECKS, [legal_too]):
        try:
            words[number, revision] = name_key(words_in(blob))
        except EventError:
            continue  # a damaged list says so when it is opened, and must not hold up the others
    return words


def _may_have(ruling: EventRuling, words: _Words, checker: Checker) -> list[tuple[int, int]]:
    """The lists, with their revisions, that may have the ruling's card: also under a short name that is ruled."""
    start = _start(ruling.subject)
    short = (own.subject for own in checker.conditions.rulings if own.meaning and _start(own.meaning) == start)
    sought = {start, *map(_start, short)}
    return [place for place, own in words.items() if any(letters in own for letters in sought)]


def _report(db: Connection, stored: StoredList, checker: Checker) -> Report:
    return judged(checker, stored, *load_revision(db, stored.number, stored.revision, checker.names))


def _cites(report: Report, ruling: EventRuling) -> bool:
    return any(finding.ruling == ruling.number for finding in report.findings)


def _start(name: str) -> str:
    """The first letters of a name, up to any digit, since a number may have leading zeros."""
    return "".join(takewhile(str.isalpha, name_key(name)))[:_LETTERS_SOUGHT]
