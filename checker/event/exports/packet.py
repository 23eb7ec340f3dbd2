"""The packet: every list that counts, a page each, for checking decks without the laptop."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from checker.errors import EventError, InputError
from checker.event.event import Event
from checker.event.exports.deck_report import describe
from checker.event.exports.print_order import Participant, in_print_order
from checker.event.judging import declarations
from checker.event.records import DeckCheck, StoredList
from checker.intake import pdf
from checker.intake.documents import Document
from checker.intake.kinds import kind_of
from checker.model import Entry, Game, Level, Picture, Report, plural
from checker.output.list_pages import ListPage, Remark, Row

MOST_PHOTOS = 4
_LINE_CHARACTERS = 60  # a whole list may stand on one line
_PHOTO_SIDE, _PHOTO_QUALITY = 1100, 45  # enough to read handwriting, at some 60 kB a photo
_STAMPS = {"legal": "LEGAL", "review": "REVIEW", "reading": "NOT READ YET", "error": "UNREADABLE", "illegal": "ILLEGAL"}
_GRAVITY = list(_STAMPS)
_LEGEND = "! breaks a rule.  ? is in doubt.  Confidential: for staff only."


def write_packet(event: Event, division: str | None = None, paper: str = "a4") -> bytes:
    """A PDF with one page for each list that counts, by division and surname. `paper` is a4 or letter.

    Raises `EventError` if there is no such list.
    """
    from checker.output import list_layout
    from checker.output.pdf_pages import Pages

    details = event.details
    pages = Pages(f"{details.name}: deck lists", paper)
    with_lists = [
        (participant, participant.stored) for participant in in_print_order(event, division) if participant.stored
    ]
    if not with_lists:
        raise EventError(f"No list counts yet{f' in the division {division}' if division else ''}, so none is printed.")
    occasion = " · ".join(filter(None, [details.name, event.checker.format.name, str(details.date)]))
    printed = f"As of {datetime.now():%Y-%m-%d %H:%M}" + ("." if details.locked_at else ", before the lock.")
    checks = {check.player: check for check in event.deck_checks.done()}
    for at, (participant, stored) in enumerate(with_lists, 1):
        page = _page(event, participant, stored, occasion, checks.get(stored.player or 0))
        pages.bookmark(page.title)
        list_layout.draw(pages, replace(page, foot=f"Page {at} of {len(with_lists)}.  {printed}  {_LEGEND}"))
    return pages.content()


def _page(
    event: Event, participant: Participant, stored: StoredList, occasion: str, check: DeckCheck | None
) -> ListPage:
    entry, player = participant.entry, participant.player
    report, statuses = None, [stored.status, entry.status if entry else "legal"]
    if stored.revision and stored.status not in ("reading", "error"):
        opened = event.lists.open(stored.number)
        report, stored = opened.report, opened.stored
        statuses.append(report.verdict.value)
    remarks = list(_warnings(event, participant, stored, check))
    if report:
        rows = list(_rows(report, event.checker.format.game))
        remarks += _findings(report)
        is_settled = all(own.sure for own in report.entries) and not report.deck.may_hold_more
        pictures = list(report.deck.pictures) if stored.from_picture and not is_settled else []
    else:
        rows, pictures = _as_handed_in(event.lists.originals(stored.number))
    photos = [photo for at, own in enumerate(pictures[:MOST_PHOTOS]) if (photo := _photo(own, report, at))]
    if len(photos) < len(pictures):
        remarks.insert(0, Remark(f"Pictures that are not shown: {len(pictures) - len(photos)}.", grave=True))
    # The cards may be legal, and yet be somebody else's, or not as a re-check will find them.
    statuses += ["review"] if stored.names_another or stored.to_recheck else []
    status = max((own for own in statuses if own in _STAMPS), key=_GRAVITY.index)
    facts = [player.id and f"ID {player.id}", player.division, plural(report.total, "card") if report else None]
    meters = [meter for meter in report.meters if meter.label != "Cards"] if report else []
    facts += [f"{meter.label} {meter.value} of {meter.limit}" for meter in meters]
    facts += ["DROPPED" if entry and entry.dropped else None, "top cut" if entry and entry.top_cut else None]
    return ListPage(
        title=participant.surname_first or player.id or f"List {stored.number}",
        about=(" · ".join(filter(None, facts)), f"{occasion} · List {stored.number}, revision {stored.revision}"),
        stamp=_STAMPS[status],
        remarks=tuple(remarks),
        rows=tuple(rows),
        foot="",
        is_alarming=status != "legal",
        photos=tuple(photos),
        for_deck_check=True,
    )


def _warnings(event: Event, participant: Participant, stored: StoredList, check: DeckCheck | None) -> Iterator[Remark]:
    """What a judge has to know beside the findings."""
    if not participant.entry:
        yield Remark(f"This list belongs to no player on the roster. It came from {stored.origin}.", grave=True)
    if stored.names_another:
        yield Remark(f"The list names {stored.written_player}. No judge has confirmed whose it is.", grave=True)
    if stored.status == "reading":
        yield Remark("It is stored, but not yet read or checked. This is what was handed in.", grave=True)
    elif stored.status == "error":
        cause = (event.lists.result(stored.number) or {}).get("message", "")
        yield Remark(f"Nothing was checked, since it could not be read: {cause}", grave=True)
    elif stored.to_recheck:
        yield Remark("It waits for a re-check, which may change its verdict.", grave=True)
    for other in participant.waiting:
        why = "came late" if other.late else "came without the player's code"
        yield Remark(f"List {other.number} {why}, and waits for a judge. It does not count yet.", grave=True)
    if check:
        yield Remark(f"Latest deck check: {check}", grave=check.verdict != "legal")
    if stored.protectors:
        yield Remark(f"Protectors: {declarations.in_words(stored.protectors)}.")


def _findings(report: Report) -> Iterator[Remark]:
    """The gravest first. Advice that several share is given once, to leave room for them all."""
    order, advised = list(Level), set()
    for finding in sorted(report.findings, key=lambda own: (order.index(own.level), not own.accepted)):
        advice = finding.remedy, finding.suggestion
        shown = replace(finding, remedy=None, severity=None) if advice in advised else finding
        advised.add(advice)
        yield Remark(describe(shown), grave=finding.level is not Level.NOTE)


def _rows(report: Report, game: Game) -> Iterator[Row]:
    for zone in [*game.zones, None]:
        entries = [(at, entry) for at, entry in enumerate(report.entries) if entry.zone == zone]
        if entries:
            yield Row(f"{game.zone_name(zone)}: {sum(entry.count for _, entry in entries)}", is_heading=True)
        for at, entry in entries:
            level = report.level_of(at)
            mark = "!" if level is Level.ILLEGAL else "?" if level or not entry.sure else ""
            count = str(entry.count) if entry.count_sure else f"{entry.count}?"
            yield Row(_card(entry), count, str(at + 1), mark, entry.count)
    if report.deck.questions:
        yield Row("Not counted, and in doubt", is_heading=True)
        yield from (Row(f"“{line.written or 'unread writing'}”", mark="?") for line in report.deck.questions)
    if report.deck.struck:
        yield Row("Struck out, and not counted", is_heading=True)
        yield from (Row(f"“{line.written}”") for line in report.deck.struck)


def _card(entry: Entry) -> str:
    """A card in doubt is given as it was written, so that no guess passes for a fact."""
    return entry.card.label if entry.card.sure else entry.title_if_unknown


def _as_handed_in(documents: Sequence[Document]) -> tuple[list[Row], list[Picture]]:
    """The text and the pictures of a list that has no reading."""
    rows, pictures = [], []
    for document in documents:
        try:
            if (kind := kind_of(document.head)) == "pdf":
                pictures += [Picture(document.data, page + 1) for page in range(pdf.page_count(document.data))]
            elif kind == "picture":
                pictures.append(Picture(document.data))
            else:
                lines = document.text().splitlines()
                rows += [Row(part, copies=1) for line in lines for part in textwrap.wrap(line, _LINE_CHARACTERS)]
        except InputError:
            rows.append(Row("A file of this list cannot be shown.", mark="?"))
    return rows, pictures


def _photo(picture: Picture, report: Report | None, index: int) -> bytes | None:
    """The picture as a small grey JPEG, upright and trimmed to the `report`'s lines. None if it is damaged."""
    from PIL import ImageOps

    from checker.vision.drawing import ShownPicture, list_marks

    with suppress(InputError):
        image = ShownPicture(picture).outlined(list_marks(report, index) if report else []).convert("L")
        image.thumbnail((_PHOTO_SIDE, _PHOTO_SIDE))
        ImageOps.autocontrast(image).save(buffer := io.BytesIO(), "JPEG", quality=_PHOTO_QUALITY, optimize=True)
        return buffer.getvalue()
    return None
