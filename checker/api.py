"""Check lists. The command line and the app use nothing but this."""

import datetime
import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from checker import reading, scanning
from checker.errors import InputError, UsageError
from checker.format_files import load_format
from checker.games import names_for
from checker.games.languages import NAMES, language_code
from checker.intake import limits
from checker.intake.documents import Document, files_under
from checker.matching import build_deck
from checker.model import Deck, Failure, Picture, Reading, Report
from checker.physical import Back, Inspection, Scan
from checker.reading import Part
from checker.rules import Case, Conditions
from checker.rules.condition import Checklist, Question
from checker.rules.languages import Language
from checker.rules.legality import InFormat, Legality
from checker.rules.pool import InPool
from checker.rules.protectors import parse_protectors
from checker.vision.worker import read_picture

Source = str | os.PathLike[str] | Document


class Checker:
    """Checks any number of lists against one format, on one date, under the same conditions.

    A `Source` is a path or a `Document`. Mistakes in the arguments raise `UsageError`.
    """

    def __init__(
        self,
        format: str | os.PathLike[str],
        date: datetime.date | str | None = None,
        *,
        protectors: str | None = None,
        pool: Source | None = None,
        zone: str | None = None,
        country: str | None = None,
        tier: str | None = None,
        home_zone: str | None = None,
        home_country: str | None = None,
        languages: str | Iterable[str] = (),
        engine: str = "ppocr",
        ocr_seconds: float = limits.OCR_SECONDS,
    ) -> None:
        if engine not in reading.ENGINES:
            raise UsageError(f"There is no engine {engine!r}. Choose from: {', '.join(reading.ENGINES)}.")
        self.engine, self.ocr_seconds = engine, ocr_seconds
        self.format, self.catalogue = load_format(format)
        self.date = _day(date)
        in_format = self.format.rule(InFormat)
        self._legality = Legality(in_format, self.catalogue, self.date) if in_format else None
        self.names = names_for(self.format.game, self.catalogue, self._legality.admits_any if self._legality else None)
        self.conditions = Conditions(
            self.date,
            parse_protectors(protectors or ""),
            None if pool is None else self._read_pool(pool),
            zone,
            country,
            tier and tier.lower(),
            home_zone,
            home_country,
            _language_codes(languages),
        )
        if language := self.format.rule(Language):
            language.check_conditions(self.conditions)

    def check(self, *sources: Source) -> Report:
        """The verdict on one list, which may be spread over several files. Raises `InputError`."""
        return self.judge(self.read(*sources), ", ".join(map(_name, sources)))

    def check_text(self, text: str) -> Report:
        return self.check(Document.from_text(text))

    def check_each(self, sources: Iterable[Source], jobs: int = 1) -> Iterator[Report | Failure]:
        """A result for each list, in order: each file, each file under a folder, each scanned page of a PDF.

        Up to `jobs` pictures are read at once, each in a process of its own.
        """
        if jobs == 1:
            yield from (task() for task in self._tasks(sources))
            return
        with ThreadPoolExecutor(jobs) as executor:
            running: deque[Future[Report | Failure]] = deque()
            for task in self._tasks(sources):
                running.append(executor.submit(task))
                if len(running) > 2 * jobs:
                    yield running.popleft().result()
            yield from (future.result() for future in running)

    def read(self, *sources: Source) -> Deck:
        return self._deck([part for source in expand_folders(sources) for part in self._parts(source)])

    def judge(self, deck: Deck, source: str = "", inspection: Inspection | None = None) -> Report:
        """Apply the rules to a deck, as read or as corrected, and to what a deck check found."""
        inspection = inspection or Inspection()
        self._check_answers(inspection)
        game = self.format.game
        case = Case(deck, game, self.catalogue, self.conditions, self._legality, inspection)
        totals = Counter(dict.fromkeys(game.zones, 0) if game.zones else dict.fromkeys(game.rarities, 0))
        for entry in deck.entries:
            totals[entry.zone or (not game.zones and entry.card.rarity) or ""] += entry.count
        sections = tuple(
            (key if key in game.rarities else game.zone_name(key), total)
            for key, total in totals.items()
            if total or key in game.zones
        )
        findings, meters = self.format.findings(case), self.format.meters(case)
        return Report(source, self.format.id, self.date, deck, findings, sections, meters)

    def pictures(self, *sources: Source) -> tuple[Picture, ...]:
        return scanning.pictures_in([_document(source) for source in expand_folders(sources)])

    def scan(self, *sources: Source) -> Scan:
        """The cards in photos of cards. Raises `InputError` if there are none."""
        return scanning.scan_cards(self.pictures(*sources), self.names, self.ocr_seconds)

    def scan_backs(self, *sources: Source) -> tuple[Back, ...]:
        return scanning.scan_backs(self.pictures(*sources), self.ocr_seconds)

    def deck_from(self, scan: Scan) -> Deck:
        """The cards of a scan as a list."""
        return scanning.as_deck(scan, self.format.game)

    @property
    def checklist(self) -> dict[str, Question]:
        """What the judge should check by hand, for this game and these protectors."""
        rule = self.format.rule(Checklist)
        return rule.questions(self.conditions) if rule else {}

    def _check_answers(self, inspection: Inspection) -> None:
        rule = self.format.rule(Checklist)
        for key in inspection.answers.keys() - (rule.items if rule else {}).keys():
            raise UsageError(f"The checklist has no item {key!r}. It has: {', '.join(self.checklist) or 'none'}.")

    def failure(self, source: str, error: InputError) -> Failure:
        return Failure(source, self.format.id, self.date, str(error))

    @property
    def catalogue_behind(self) -> str | None:
        """Why the catalogue may lack cards that were out by the date, if it may."""
        return self._legality.behind if self._legality else None

    def _tasks(self, sources: Iterable[Source]) -> Iterator[Callable[[], Report | Failure]]:
        for source in expand_folders(sources):
            try:
                lists = reading.by_list(self._parts(source))
            except InputError as error:
                yield partial(self.failure, _name(source), error)
            else:
                yield from (partial(self._result, _name(source), parts) for parts in lists)

    def _result(self, source: str, parts: Sequence[Part]) -> Report | Failure:
        try:
            return replace(self.judge(self._deck(parts), source), page=parts[0].page)
        except InputError as error:
            return replace(self.failure(source, error), page=parts[0].page)

    def _parts(self, source: Source) -> list[Part]:
        return reading.parts(_document(source), self.names.details)

    def _deck(self, parts: Sequence[Part]) -> Deck:
        return build_deck(reading.join([self._reading(part) for part in parts]), self.names)

    def _reading(self, part: Part) -> Reading:
        if part.picture is None:
            return part.typed or Reading(())
        return read_picture(part.picture, self.engine, self.names.details, self.ocr_seconds)

    def _read_pool(self, source: Source) -> Deck:
        if not self.format.rule(InPool):
            raise UsageError(f"{self.format.name} is not played from a pool. Choose a Limited format.")
        try:
            return self.read(source)
        except InputError as error:
            raise UsageError(f"The pool {_name(source)}: {error}") from error


def check(source: Source | Sequence[Source], format: str | os.PathLike[str], **options: Any) -> Report:
    """Check one list in one call. `options` are those of `Checker`."""
    sources = source if isinstance(source, Sequence) and not isinstance(source, str) else [source]
    return Checker(format, **options).check(*sources)


def check_text(text: str, format: str | os.PathLike[str], **options: Any) -> Report:
    return Checker(format, **options).check_text(text)


def expand_folders(sources: Iterable[Source]) -> Iterator[Source]:
    for source in sources:
        files: list[Source] = [] if isinstance(source, Document) else list(files_under(source))
        yield from files or [source]  # an empty folder stays in, so that it is reported


def _document(source: Source) -> Document:
    return source if isinstance(source, Document) else Document.from_path(source)


def _name(source: Source) -> str:
    return source.name if isinstance(source, Document) else os.fspath(source)


def _day(date: datetime.date | str | None) -> datetime.date:
    if isinstance(date, datetime.datetime):
        return date.date()
    try:
        return datetime.date.fromisoformat(date) if isinstance(date, str) else date or datetime.date.today()
    except ValueError as error:
        raise UsageError(f"{date!r} is not a date. Write it as YYYY-MM-DD.") from error


def _language_codes(languages: str | Iterable[str]) -> tuple[str, ...]:
    codes = []
    for written in filter(str.strip, languages.split(",") if isinstance(languages, str) else languages):
        code = language_code(written)
        if code is None:
            raise UsageError(f"There is no card language {written!r}. Choose from: {', '.join(NAMES)}.")
        codes.append(code)
    return tuple(codes)
