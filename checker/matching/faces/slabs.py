"""The labels of graded cards. A label names its card too, and must not count as another."""

import re

from card_db.names import name_key
from checker.matching.faces.frames import Frame
from checker.physical import SlabLabel, Words

_GRADERS = {
    "CGC": r"c[gc]c(universalgrade|tradingcards|cards)?|.*certifiedguarant.*|.*universalgrade",
    "BGS": r"bgs|.*beckett.*",
    "PSA": r"psa",
    "SGC": r"sgc",
    "TAG": r"tag|taggrading.*",
    "ACE": r"ace|acegrading.*",
}
_GRADE = re.compile(r"(gem(mt|mint)|nmmt|nmmint|nearmint|mint|pristine|exmt|exnm|excellent|vgex)\d{0,3}|centering\d*")
_CERTIFICATE = re.compile(r"[a-z]?\d{7,12}")
# In heights of a label's line.
LABEL_WIDTH, LABEL_HEIGHT = 19, 4.2


def take_labels(words: list[Words]) -> tuple[list[SlabLabel], list[Words]]:
    """The labels, and the words that are on none."""
    signs = [line for line in words if _is_grade(line) or _is_certificate(line) or _grader(line)]
    labels, taken = [], set()
    for sign in sorted(signs, key=lambda line: not _is_certificate(line)):
        frame = Frame.of(sign, origin=sign.centre)
        near = [line for line in words if line not in taken and _is_near(frame, line)]
        # One word proves nothing: cards say "TAG TEAM", "ACE SPEC" and "Mint Mink".
        if sign in taken or sum(any(map(test, near)) for test in (_is_grade, _is_certificate, _grader)) < 2:
            continue
        graders = {grader for line in near if (grader := _grader(line))}
        places = [frame.place(complex(*corner)) for line in near for corner in line.box]
        xs, ys = [place.real for place in places], [place.imag for place in places]
        labels.append(
            SlabLabel(graders.pop() if len(graders) == 1 else None, frame.box(min(xs), min(ys), max(xs), max(ys)))
        )
        taken.update(near)
    return labels, [line for line in words if line not in taken]


def _is_near(frame: Frame, line: Words) -> bool:
    place = frame.place(line.centre)
    return (
        -LABEL_WIDTH * 0.85 < place.real < LABEL_WIDTH * 0.4 and -LABEL_HEIGHT * 1.3 < place.imag < LABEL_HEIGHT * 0.6
    )


def _grader(line: Words) -> str | None:
    return next((grader for grader, pattern in _GRADERS.items() if re.fullmatch(pattern, name_key(line.text))), None)


def _is_grade(line: Words) -> bool:
    return bool(_GRADE.fullmatch(name_key(line.text)))


def _is_certificate(line: Words) -> bool:
    return "/" not in line.text and bool(_CERTIFICATE.fullmatch(name_key(line.text)))
