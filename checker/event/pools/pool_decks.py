"""A pool's cards, as the event file keeps them, as a judge corrects them, and as the rules may rely on them."""

import base64
from dataclasses import replace

from checker.event.storage.stored_decks import from_blob, to_blob
from checker.matching.card_names import CardNames
from checker.model import Deck, Entry, Line, Player

UNREAD = Deck((), incomplete=True)  # it may hold any card, so every card of a deck is in doubt
# A pool's text ends with one of these while it may hold more cards. The first also keeps the lines above in doubt.
_MAY_BE_CHANGED = "Correct the lines above and then remove this one"
_MAY_HOLD_MORE = "Add any missing cards and then remove this line"
_REMINDERS = (_MAY_BE_CHANGED, _MAY_HOLD_MORE)


def to_correct(pool: Deck) -> str:
    """The pool as lines that have the same doubts when they are read, and no others."""
    lines = [f"{own.count} {own.card.label}" if own.sure else _with_its_mark(own) for own in pool.entries]
    asked = (line for line in pool.questions if line.written not in ("", *_REMINDERS))
    lines += dict.fromkeys(map(_marked, asked))
    if pool.may_hold_more:  # a question may be a heading or a name, which is harmless when typed
        lines.append(_MAY_BE_CHANGED if any(line.amends for line in pool.questions) else _MAY_HOLD_MORE)
    return "\n".join(lines)


def _with_its_mark(entry: Entry) -> str:
    return entry.line.written if _is_marked(entry) else f"{entry.line.written} ?"


def _marked(line: Line) -> str:
    return line.written if line.written.endswith("?") else f"{line.written} ?"


def as_corrected(pool: Deck) -> Deck:
    """A pool that was just read, with the doubts that the marks of `to_correct` stand for."""
    lines = (*(entry.line for entry in pool.entries), *pool.questions, *pool.other)
    reminders = [Line(own.written, amends=own.written == _MAY_BE_CHANGED) for own in lines if own.written in _REMINDERS]
    entries = tuple(entry for entry in pool.entries if entry.line.written not in _REMINDERS)
    questions = (*(line for line in pool.questions if line.written not in _REMINDERS), *reminders)
    return _with_marked_lines(replace(pool, entries=entries, questions=questions))


def _with_marked_lines(pool: Deck) -> Deck:
    """The pool, with each question mark as a doubt about the line that has it and about no other."""
    questions = tuple(line for line in pool.questions if set(line.written.replace(" ", "")) != {"?"})
    if questions == pool.questions or not any(map(_is_marked, pool.entries)):
        return pool
    doubt = "It has a question mark."
    entries = (replace(own, count_doubt=own.count_doubt or doubt) if _is_marked(own) else own for own in pool.entries)
    return replace(pool, entries=tuple(entries), questions=questions)


def _is_marked(entry: Entry) -> bool:
    name = entry.name if entry.card.name_sure and entry.card.cards else None  # "Imakuni?" is a card
    return entry.line.written.count("?") > (name or "").count("?")


def to_text(pool: Deck, names: CardNames) -> str:
    """The pool as stored, without its pictures. It is text, so that a `StoredList` holds only plain values."""
    bare = replace(pool, pictures=(), other=(), left_out=(), player=Player())
    return base64.b64encode(to_blob(bare, (), names)).decode()


def from_text(text: str, names: CardNames) -> Deck:
    """The pool that `to_text` stored."""
    return from_blob(base64.b64decode(text), (), names)


def to_judge_by(text: str, names: CardNames) -> Deck:
    """The stored pool, with its doubts in the form that the pool rule heeds."""
    pool = from_text(text, names)
    if not all(entry.card.firm for entry in pool.entries):
        pool = replace(pool, incomplete=True)  # a name that is only likely may be the very card that a deck lacks
    if any(line.amends for line in pool.questions):
        doubt = "Writing that was set aside may change it."
        entries = tuple(replace(entry, count_doubt=entry.count_doubt or doubt) for entry in pool.entries)
        pool = replace(pool, entries=entries)
    return pool
