"""What judges have decided on one list that could hold for every list of the event."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from checker.api import Checker
from checker.event.records import StoredList
from checker.event.storage.database import Connection
from checker.event.storage.queries import BY_THE_PLAYER
from checker.event.storage.revisions import judged, load_revision, standing_revisions
from checker.matching import ruled_lines
from checker.model import Deck, Entry, EventRuling, Level, Report, RuleId, RulingKind
from checker.rules.ruled import each_line

Topic = tuple[str, str]


def topic_of(ruling: EventRuling) -> Topic:
    """What a ruling is about. An event has only one ruling on a topic."""
    return ruling.rule, ruling.subject if ruling.rule else ruled_lines.words_key(ruling.subject)


class _Decision(NamedTuple):
    revision: int
    ruling: EventRuling
    line: str  # that it was about, as written


def proposals(db: Connection, checker: Checker, stored: StoredList) -> list[tuple[int, EventRuling]]:
    """The rulings that this list suggests, each with its revision. A later, contrary decision cancels one."""
    found: dict[Topic, _Decision] = {}
    as_read: dict[str, Entry] = {}
    for earlier, row in pairwise(standing_revisions(db, stored.number)):
        is_a_correction = row["kind"] == "correction" and row["judge"] != BY_THE_PLAYER
        if not is_a_correction and row["kind"] not in ("acceptance", "ruling"):
            continue  # an amendment says nothing of any name
        before, decided = load_revision(db, stored.number, earlier["revision"], checker.names)
        deck, accepted = load_revision(db, stored.number, row["revision"], checker.names)
        if is_a_correction:
            renamed = {line for line, _ in _cards_by_line(deck) - _cards_by_line(before)}
            found = {topic: own for topic, own in found.items() if own.line not in renamed}
            if stored.from_picture:
                continue  # on a photo, a correction says how one player's writing reads
            as_read = {entry.line.written: entry for entry in before.entries if not entry.entered} | as_read
            changed = (entry for entry in deck.entries if entry.entered and entry not in before.entries)
            pairs = ((as_read[entry.line.written], entry) for entry in changed if entry.line.written in as_read)
            rulings = [(own, read) for read, entry in pairs if (own := _meaning(read, entry, checker))]
            reason = f"As corrected on list {stored.number}."
        else:
            was, now = judged(checker, stored, deck, decided), judged(checker, stored, deck, accepted)
            found = {topic: own for topic, own in found.items() if not _is_reversed(own, was, now)}
            rulings, reason = list(_on_cards(was, now, accepted, checker)), row["reason"]
        for ruling, entry in rulings:
            found[topic_of(ruling)] = _Decision(row["revision"], replace(ruling, reason=reason), entry.line.written)
    return [(own.revision, own.ruling) for own in found.values()]


def _cards_by_line(deck: Deck) -> set[tuple[str, str]]:
    return {(entry.line.written, ruled_lines.words_key(entry.title)) for entry in deck.entries}


def _is_reversed(decision: _Decision, was: Report, now: Report) -> bool:
    """Whether a card that was ruled out has now been let pass, or one that was let pass is now shut out."""

    def faults(report: Report) -> set[tuple[RuleId, bool]]:
        return {
            (own.rule, own.ruled_illegal)
            for own in report.findings
            if own.level is Level.ILLEGAL and _bars(own.rule)
            if any(report.entries[at].line.written == decision.line for at in own.entries)
        }

    if decision.ruling.kind is RulingKind.ILLEGAL_PRINT:
        return any(ruled_illegal for _, ruled_illegal in faults(was) - faults(now))
    return decision.ruling.kind is not RulingKind.MEANING and bool(faults(now) - faults(was))


def _meaning(read: Entry, corrected: Entry, checker: Checker) -> EventRuling | None:
    card, words = corrected.card, ruled_lines.short_name(read, checker.names)
    if not words or not (card.sure or ruled_lines.has_new_print(card)):
        return None
    if (card.rarity, card.language) != (read.card.rarity, read.card.language):  # the words may have given these too
        return None
    is_the_same = ruled_lines.words_key(words) == ruled_lines.words_key(card.print_label)
    if is_the_same or checker.names.identify(card.print_label).cards != card.cards:
        return None
    return EventRuling(RulingKind.MEANING, words, card.print_label)


def _on_cards(
    was: Report, now: Report, accepted: Mapping[str, str], checker: Checker
) -> Iterator[tuple[EventRuling, Entry]]:
    """The rulings, with their lines, for the doubts that were open in one report and are decided in the next."""
    deck = was.deck
    for doubt in (part for own in was.findings if own.level is Level.REVIEW for part in each_line(own, deck)):
        is_illegal = bool(deck.why_illegal(doubt, accepted))
        if len(doubt.entries) != 1 or not (is_illegal or deck.reason_for(doubt, accepted)):
            continue
        (at,), entry = doubt.entries, deck.entries[doubt.entries[0]]
        if not entry.card.sure:
            is_shut_out = any(
                own.entries == (at,) and own.level is Level.ILLEGAL for own in now.findings if _bars(own.rule)
            )
            if doubt.rule == RuleId.UNKNOWN_CARD and not (is_illegal or is_shut_out):
                yield from ((ruling, entry) for ruling in _new_card(entry, deck, checker))
        elif (doubt.about_print or doubt.needs_update) and _is_one_card(entry, checker):
            kind = RulingKind.ILLEGAL_PRINT if is_illegal else RulingKind.LEGAL_PRINT
            rule = RuleId.STALE_CATALOGUE if doubt.needs_update else doubt.rule
            yield EventRuling(kind, entry.card.print_label, rule=rule), entry


def _bars(rule: RuleId) -> bool:
    return rule in (RuleId.NOT_IN_FORMAT, RuleId.BANNED)


def _new_card(entry: Entry, deck: Deck, checker: Checker) -> Iterator[EventRuling]:
    may_be_misread = ruled_lines.is_from_a_picture(entry, deck) and not ruled_lines.has_new_print(entry.card)
    if (words := ruled_lines.new_card(entry, checker.names)) and not may_be_misread:
        yield EventRuling(RulingKind.NEW_CARD, words)


def _is_one_card(entry: Entry, checker: Checker) -> bool:
    """Whether another list with the same line has the same card. A Pokémon's name alone does not tell."""
    return bool(entry.card.cards) and not checker.names.lacks_its_print(entry.card)
