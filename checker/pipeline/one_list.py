"""Several inputs as one list, within the limits for one list. No OCR runs here."""

from collections.abc import Iterable

from checker.intake import limits
from checker.intake.documents import Source, expand_folders
from checker.intake.list_limits import Allowance, Measure
from checker.model import Picture, Reading
from checker.model.sheet_template import PageGuide
from checker.pipeline.inputs import FormOptions, InputFile, open_input


def measured(sources: Iterable[Source], allowance: Allowance, options: FormOptions | None = None) -> list[InputFile]:
    """The files, once their number, bytes and pages are known to be within the allowance."""
    files = []
    for source in expand_folders(sources):
        files.append(open_input(source, options))
        files[-1].measure(allowance)
    return files


def parts(files: Iterable[InputFile], guide: PageGuide, allowance: Allowance) -> list[Reading | Picture]:
    """The typed lines, and the pictures that are still to be read."""
    found = []
    for part in (part for file in files for part in file.parts(guide, allowance)):
        if isinstance(part, Picture):
            allowance.use(Measure.PICTURES)
        else:
            allowance.use(Measure.LINES, sum(bool(line.text or line.spare) for line in part.lines))
            texts = (text for line in part.lines for text in (line.written, *(cell.text for cell in line.spare)))
            allowance.use(Measure.CHARACTERS, sum(map(len, texts)))
            limits.check_line_length(max((len(line.text) for line in part.lines), default=0))
        found.append(part)
    return found


def pictures(files: Iterable[InputFile], allowance: Allowance) -> tuple[Picture, ...]:
    """The files as photos of cards."""
    found = tuple(picture for file in files for picture in file.pictures())
    allowance.use(Measure.PICTURES, len(found))
    return found
