"""What the players' page is told of an event, a list and a receipt. js/hand_in.js draws it."""

from collections.abc import Container, Iterator
from functools import cache
from typing import Any

import checker as deckcheck
from checker import Box, Checker, Deck, Doubt, Entry, Line, Report, RuleId
from checker.event import Event, HandedIn, Receipt, time_in_words
from checker.output import listed
from checker.rules import InPool
from checker.ui import checkers, edits
from checker.ui.browser.files import PHOTO_LIMITS
from checker.ui.edits import Edit, Lines
from checker.ui.parts import pictures
from checker.ui.parts.editor import OFFERED
from checker.vision.drawing import ShownPicture

Answer = dict[str, Any]
_STANDINGS = {
    "counts": ("legal", "Handed in", "We have your list. If anything is unclear, a judge will ask you."),
    "late": ("review", "Handed in late", "The lists were locked, so this one does not count yet. Please see a judge."),
    "held": (
        "review",
        "Waiting for a judge",
        "This list does not count yet. There may be another one under your name. Please see a judge.",
    ),
    "replaced": ("review", "This list does not count", "Another one has taken its place. Please see a judge."),
    "withdrawn": ("review", "This list does not count", "A judge has taken it out. Please see a judge."),
}


def of_event(event: Event) -> Answer:
    details = event.details
    answer = {"event": details.first_id, "open": details.submissions_open, "purged": bool(details.purged_at)}
    if not details.submissions_open:
        return answer
    checker = event.checker
    game = checker.format.game
    zones = game.zones if game.headings_decide else {}
    return answer | {
        "name": details.name,
        "about": f"{checker.format.name}, {details.date}",
        "deadline": details.deadline and time_in_words(details.deadline),
        "locked": bool(details.locked_at),
        "asksYear": event.submissions.asks_birth_year,
        "cards": checkers.token_of(checker),
        "example": game.example,
        "rarities": list(game.rarities),
        "zones": [[key, zone.name] for key, zone in zones.items()],
        "mainZone": next((key for key, zone in zones.items() if zone.main), None),
        "limits": PHOTO_LIMITS,
        "mostFiles": deckcheck.VISITOR_PICTURES,
    }


def of_list(checker: Checker, deck: Deck, crops: dict[Any, Any]) -> Answer:
    """The verdict, the questions for the player, and the lines. Crops are kept in `crops` for the next time."""
    answer = _ListAnswer(checker, checker.judge(deck), crops)
    doubts = deckcheck.doubts_in(answer.report)
    asked = [reason for doubt in doubts for reason in doubt.reasons]
    asked += [own for own in answer.report.findings if own.rule in (RuleId.UNREADABLE, RuleId.SEVERAL_SHEETS)]
    as_questions = set(map(deckcheck.plain_point, asked))
    return _verdict(checker, answer.report, without=as_questions) | {
        "questions": list(answer.questions(doubts)),
        "lines": list(answer.lines()),
        "cards": checkers.token_of(checker),
    }


def of_receipt(event: Event, receipt: Receipt) -> Answer:
    checker, latest, counting = event.checker, receipt.latest, receipt.counting
    kind, title, text = _STANDINGS[latest.standing]
    return {
        "code": receipt.code,
        "name": receipt.player.name,
        "id": receipt.player.id,
        "year": receipt.player.birth_year,
        "standing": {"kind": kind, "title": title, "text": text},
        "latest": _handed_in(checker, latest),
        "earlier": _handed_in(checker, counting) if counting and counting.list != latest.list else None,
        "text": latest.text,
    }


def _verdict(checker: Checker, report: Report, without: Container[deckcheck.PlainPoint] = ()) -> Answer:
    words = deckcheck.plain_verdict(report)
    pool = " A judge may compare it with the cards that you opened." if checker.format.rule(InPool) else ""
    answer = {
        "verdict": words.verdict,
        "headline": words.headline,
        "advice": words.advice + pool,
        "total": report.total,
    }
    return answer | {"points": [vars(own) for own in words.points if own not in without]}


def _handed_in(checker: Checker, own: HandedIn) -> Answer:
    lines = [
        {"count": entry.count, "title": entry.title, "heading": _heading(checker, entry)}
        for entry in own.report.entries
    ]
    answer = _verdict(checker, own.report) | {"at": time_in_words(own.at), "lines": lines}
    if own.needs_judge:
        answer |= {"verdict": "review", "headline": "Please see a judge", "advice": "They need to look at your cards."}
    return answer


def _heading(checker: Checker, entry: Entry) -> str | None:
    return entry.zone and checker.format.game.zone_name(entry.zone)


class _ListAnswer:
    """The questions and lines of one report. Each answer carries the edits that it stands for."""

    def __init__(self, checker: Checker, report: Report, crops: dict[Any, Any]) -> None:
        self.report, self._deck, self._lines, self._crops = report, report.deck, Lines(report.deck), crops
        self._checker, self._shown = checker, cache(ShownPicture)

    def questions(self, doubts: list[Doubt]) -> Iterator[Answer]:
        deck, photos = self._deck, self._lines.pictures
        if deck.other_sheets:
            yield self._sheets()  # alone, since the other doubts may be those of somebody else's list
            return
        shapes = deckcheck.count_doubts_in(self.report)
        for alike in shapes:
            counts, entries = alike.counts[:OFFERED], [deck.entries[index] for index in alike.entries]
            marks = [self._lines.mark("entries", index) for index in alike.entries]
            answers = {f"All are {count}": [Edit("count", mark, count) for mark in marks] for count in counts}
            crops = [self._crop(entry.line, entry.count_box) for entry in entries]
            text = f"Are these numbers {listed(map(str, counts[:2]), 'or')}?"
            yield _question(text, "If they are not all the same, tap their lines below.", crops, answers)
        for doubt in deckcheck.doubts_in(self.report, shapes):
            yield self._doubt(doubt)
        for index, line in enumerate(deck.questions):
            mark, written = self._lines.mark("questions", index), f"“{line.written}”" if line.written else "this"
            text = f"Does {written} change your list?" if line.why else f"We did not count {written}. Is it a card?"
            answers = {"No, my list is right" if line.why else "It is not a card": [Edit("dismiss", mark)]}
            other = self._line(line, mark, None) | {"label": "It is a card…"}
            yield _question(text, line.why or "", [self._crop(line)], answers) | {"other": other}
        if deck.incomplete or (deck.reaches_edge and self.report.verdict == "review"):
            answers = {"Yes, that is all of it": [Edit("whole", pictures=photos)]}
            yield _question("Is your whole list in the photo?", "If not, please take it again.", [], answers)

    def lines(self) -> Iterator[Answer]:
        for index, entry in enumerate(self._deck.entries):
            level = self.report.level_of(index)
            yield self._line(entry.line, self._lines.mark("entries", index), index) | {
                "level": level,
                "isChanged": entry.corrected,
                "heading": _heading(self._checker, entry),
            }
        for index, line in enumerate(self._deck.struck):
            yield self._line(line, self._lines.mark("struck", index), None)

    def _line(self, line: Line, mark: edits.Mark, index: int | None) -> Answer:
        answer = {"mark": edits.to_json(mark), "crop": self._crop(line), "title": line.written, "card": ""}
        if index is None:
            return answer
        entry = self._deck.entries[index]
        card = entry.card.print_label if entry.name and entry.card.recognised else entry.title.strip("“”")
        return answer | {
            "title": entry.title,
            "card": card,
            "count": entry.count,
            "rarity": entry.card.rarity,
            "zone": entry.zone,
        }

    def _doubt(self, doubt: Doubt) -> Answer:
        line, mark = self._deck.entries[doubt.entry].line, self._lines.mark("entries", doubt.entry)
        reason = next((own for own in doubt.reasons if own.rule != RuleId.UNREADABLE), None)
        text = deckcheck.plain_point(reason).text if reason else "What did you write here?"
        answers = {f"{count} × {card}": [Edit("set", mark, count, card)] for count, card in doubt.offers[:OFFERED]}
        detail = "" if line.box else f"You wrote “{line.written}”."
        other = self._line(line, mark, doubt.entry) | {"label": "Something else…"}
        return _question(text, detail, [self._crop(line)], answers) | {"other": other}

    def _sheets(self) -> Answer:
        sheets, photos = (self._deck, *self._deck.other_sheets), self._lines.pictures
        answers = {}
        for index, sheet in enumerate(sheets):
            start = ", ".join(f"{entry.count} {entry.title}" for entry in sheet.entries[:2])
            answers[f"Sheet {index + 1}: {start}…"] = [Edit("sheets", sheets=(index,), pictures=photos)]
        answers["They are all my list"] = [Edit("sheets", sheets=tuple(range(len(sheets))), pictures=photos)]
        return _question(f"The photo shows {len(sheets)} sheets. Which is your list?", "", [], answers)

    def _crop(self, line: Line, part: Box = ()) -> str | None:
        if not (box := part or line.box):
            return None
        if (key := (self._lines.pictures[line.picture], box)) not in self._crops:
            self._crops[key] = pictures.address(self._shown(self._deck.pictures[line.picture]).crop(box))
        crop: str = self._crops[key]
        return crop


def _question(text: str, detail: str, crops: list[str | None], answers: dict[str, list[Edit]]) -> Answer:
    offered = [{"label": label, "edits": edits.to_json(own)} for label, own in answers.items()]
    return {"text": text, "detail": detail, "crops": list(filter(None, crops)), "answers": offered}
