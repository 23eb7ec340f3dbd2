"""What `--debug` writes: a picture of each stage of reading, and why each line is unsure."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from checker.api import Checker
from checker.errors import InputError, UsageError
from checker.intake.documents import Source, each_source
from checker.model import Entry, Failure, Level, Line, Report, whereabouts
from checker.vision import worker


def write_debug(checker: Checker, sources: Sequence[Source], result: Report | Failure, folder: Path | str) -> Path:
    """Explain a list's `result` in a new folder under `folder`, which is returned. Its `sources` are read again."""
    from checker.vision.drawing import ShownPicture, list_marks  # a typed list does without Pillow

    name = whereabouts(Path(result.source).name, result.member, result.page, result.row)
    try:
        own = _new_folder(Path(folder), re.sub(r"[^\w.-]+", "-", name).strip(".-")[:80] or "list")
        (own / "lines.txt").write_text("".join(f"{line}\n" for line in _explained(result)), encoding="utf-8")
        for file_name, content in _stages(checker, sources):
            (own / file_name).write_bytes(content)
        for at, picture in enumerate(result.deck.pictures) if isinstance(result, Report) else ():
            assert isinstance(result, Report)
            outlined = ShownPicture(picture).outlined(list_marks(result, at, specks=True))
            outlined.save(own / f"picture-{at + 1}-outlined.jpg")
    except OSError as error:
        raise UsageError(f"Could not write to {folder}: {error.strerror}.") from error
    return own


def _new_folder(parent: Path, name: str) -> Path:
    paths = (parent / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    path = next(path for path in paths if not path.exists())
    path.mkdir(parents=True)
    return path


def _stages(checker: Checker, sources: Sequence[Source]) -> Iterator[tuple[str, bytes]]:
    try:
        for number, picture in enumerate(checker.pictures(*each_source(sources)), 1):
            stages = worker.run(
                worker.Job.SHOW_STAGES, picture, (checker.engine, checker._page_guide), checker.ocr_seconds
            )
            yield from ((f"picture-{number}-{at:02}-{name}.jpg", data) for at, (name, data) in enumerate(stages, 1))
    except InputError:
        return  # a typed list has no stages, and lines.txt says why a picture could not be read


def _explained(result: Report | Failure) -> Iterator[str]:
    if isinstance(result, Failure):
        yield f"error: {result.message}"
        return
    deck = result.deck
    yield from (f"advice: {advice}" for advice in deck.advice)
    for at, entry in enumerate(deck.entries, 1):
        state = "sure" if entry.sure else "unsure"
        yield f"line {at}, {state}: “{entry.line.written}” as {entry.count} {entry.card.label or '?'}"
        yield from (f"    {reason}" for reason in ([] if entry.sure else _reasons(entry)))
    for line in deck.questions:
        yield f"question: “{line.written}”"
        yield from (f"    {reason}" for reason in _measured_doubts(line, name=True, count=False))
    for what, lines in (("struck out", deck.struck), ("no card", deck.other)):
        yield from (f"{what}: “{line.written}”" for line in lines)
    for line in deck.left_out:
        x, y = line.box[0]
        yield f"left out: {line.text}, at {x:.0f}, {y:.0f} in picture {line.picture + 1}"


def _reasons(entry: Entry) -> list[str]:
    remarks = [remark.message for remark in entry.card.remarks if remark.level is not Level.NOTE]
    ending = (
        ["the name is sure, but not its set, number or rarity"] if entry.card.name_sure and not entry.card.sure else []
    )
    measured = _measured_doubts(entry.line, not entry.card.name_sure, not entry.count_sure)
    return [*remarks, *filter(None, [entry.count_doubt]), *ending, *measured]


def _measured_doubts(line: Line, name: bool, count: bool) -> Iterator[str]:
    if evidence := line.evidence:
        limits = evidence.calibration
        if name and evidence.name_fit:
            yield from limits.name_doubts(evidence.name_fit)
        elif name and evidence.confidence < limits.clean_confidence:
            yield f"the weakest character has {evidence.confidence:.2f}, under {limits.clean_confidence:g}"
        if count and evidence.count_fit:
            yield from limits.count_doubts(evidence.count_fit)
