"""What is drawn on the photo of a list: how each line was read, and what was left out."""

from checker.model import LeftOut, Level, Line, Report
from checker.vision.drawing import FAULT, LEFT_OUT, NEUTRAL, SURE, UNSURE, Mark

LEGEND = "Green: read for sure. Orange: in doubt. Red: breaks a rule. Grey: struck out. Purple: left out."


def list_marks(report: Report, picture: int, specks: bool = False) -> list[Mark]:
    """With `specks`, every mark that was left out is shown, however small."""
    deck = report.deck
    marks: list[tuple[Line, str, str]] = [(line, UNSURE, "?") for line in deck.questions]
    marks += [(line, NEUTRAL, "struck") for line in deck.struck]
    for at, entry in enumerate(deck.entries):
        colour = UNSURE if not entry.sure else FAULT if report.level_of(at) is Level.ILLEGAL else SURE
        marks.append((entry.line, colour, "" if colour == SURE else f"line {at + 1}"))
    for line in deck.left_out:
        is_small = line.text in (LeftOut.SPECK, LeftOut.FORM)
        if specks or not is_small:
            marks.append((line, LEFT_OUT, "" if is_small else "left out"))
    sheets = enumerate((deck, *deck.other_sheets) if deck.other_sheets else (), 1)
    marks += [(sheet.outline, UNSURE, f"sheet {number}") for number, sheet in sheets if sheet.outline]
    return [(line.box, colour, label) for line, colour, label in marks if line.box and line.picture == picture]
