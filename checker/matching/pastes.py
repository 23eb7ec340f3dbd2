"""What a chat or a word processor puts before each line of a pasted list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from checker.matching.accounting import Aside, Ledger
from checker.matching.concerns import Place
from checker.matching.headings import heading
from checker.matching.parts import DATE
from checker.model import Line

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_STAMP = re.compile(
    rf"(?i)\[?(?:(?:{DATE})[,\s]+)?{_TIME}(?:[,\s]+(?:{DATE}))?\]?(?: -)? [^:]{{1,40}}:"
    rf"|[^\W\d][^:]{{0,40}} — (?:(?:today|yesterday) at |(?:{DATE}),? ){_TIME}$"  # Discord's, on a line of its own
)
_SENDER = re.compile(r"(?:@\w+|[^\W\d][\w .]{0,30}:)(?=\s+\d+x? [^\W\d])")
_BULLET = re.compile(r"(?:# |-)(?=\d)")  # on a single line, these mark a comment and a card to take out


def without_prefixes(lines: Sequence[Line], ledger: Ledger) -> Sequence[Line]:
    """The lines without time stamps, and without a sender or a bullet that several of them have."""
    counted = sum(line.text[:1].isdigit() for line in lines)
    has_bullets = sum(bool(_BULLET.match(line.text)) for line in lines) > max(counted, 1)
    senders = Counter(
        found[0] for line in lines if ":" in line.text or "@" in line.text if (found := _SENDER.match(line.text))
    )
    plain = []
    for line in lines:
        prefix = _STAMP.match(line.text) if ":" in line.text else None
        if prefix and ledger.names.exactly(prefix[0].partition(" — ")[0]):  # a card, and no sender
            prefix = None
        sender = _SENDER.match(line.text) if senders else None
        if sender and senders[sender[0]] > 1 and not heading(sender[0], ledger.names):
            prefix = sender
        if prefix:
            ledger.parts_of(line, [Aside(prefix[0], Place.PERSON, "From")])
        prefix = prefix or (_BULLET.match(line.text) if has_bullets else None)
        plain.append(replace(line, text=line.text[prefix.end() :].strip()) if prefix else line)
    return plain
