"""The poster that tells players where to hand in their lists."""

import io
from urllib.parse import urlsplit

from checker.errors import UsageError
from checker.event.event import Event
from checker.event.submissions import deadlines

HAND_IN_PATH = "/hand-in"
LONGEST_NOTE = 300
_STEPS = (
    "1. Point your phone’s camera at the square, and open the link.",
    "2. Type your name. Then paste your list, take a photo of it, or build it.",
    "3. Tap “Hand it in”, and keep your private code.",
)
_WIDTH, _HEIGHT, _MARGIN, _CODE_SIDE = 595, 792, 45, 320  # in points; it fits both A4 and Letter


def hand_in_link(event: Event, address: str) -> str:
    """The link to this event's page for players, in an app at `address`. It leads to a restored copy too."""
    return f"{_page_at(address)}?event={event.details.first_id}"


def write_poster(event: Event, address: str, note: str = "") -> bytes:
    """The poster as a PDF. `address` is the app's, as phones reach it. `note` may name the venue's network."""
    import segno
    from reportlab.lib.enums import TA_CENTER
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Image, KeepInFrame, Paragraph, SimpleDocTemplate

    from checker.output.pdf_text import SAVING, as_markup

    def line(text: str, size: float, before: float = 6, bold: bool = False) -> Paragraph:
        style = ParagraphStyle("line", fontSize=size, leading=1.2 * size, spaceBefore=before, alignment=TA_CENTER)
        return Paragraph(as_markup(" ".join(text.split()), bold), style)

    if len(note) > LONGEST_NOTE:
        raise UsageError(f"The poster has room for a note of {LONGEST_NOTE} characters.")
    details, code = event.details, io.BytesIO()
    segno.make(hand_in_link(event, address), error="q", micro=False).save(code, "png", scale=20)
    deadline = details.deadline and deadlines.time_in_words(details.deadline)
    story = [
        line("Hand in your deck list", 40, bold=True),
        line(details.name, 22, 10, bold=True),
        line(f"{event.checker.format.name} · {details.date}", 14),
        Image(io.BytesIO(code.getvalue()), _CODE_SIDE, _CODE_SIDE),
        line(f"Or type: {_page_at(address)}", 17, 0, bold=True),
        *([line(note, 15, 12)] if note.strip() else []),
        *(line(step, 14, 18 if step is _STEPS[0] else 6) for step in _STEPS),
        *([line(f"Deadline: {deadline}", 22, 18, bold=True)] if deadline else []),
        line("One phone can hand in for several children. No phone? Give your list to a judge.", 12, 18),
    ]
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = SimpleDocTemplate(buffer := io.BytesIO(), pagesize=(_WIDTH, _HEIGHT), title="Poster", **margins)
    with SAVING:
        document.build([KeepInFrame(0, 0, story, mode="shrink", hAlign="CENTER")])
    return buffer.getvalue()


def _page_at(address: str) -> str:
    try:
        parts = urlsplit(address.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.rstrip("/") not in ("", HAND_IN_PATH):
        raise UsageError(f"“{address}” is not the app’s address. Give it as `deckcheck ui` prints it, with its http.")
    return f"{parts.scheme}://{parts.netloc}{HAND_IN_PATH}"
