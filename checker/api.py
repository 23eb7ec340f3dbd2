"""`Checker`, which takes a list from its files to its report."""

import datetime
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

import card_db
from checker.errors import DeckcheckError, InputError, UsageError, where_raised
from checker.games import page_guide, support_for
from checker.intake import limits
from checker.intake.documents import Document, Source, each_source, expand_folders, name_of
from checker.intake.list_limits import FOR_STAFF, FOR_VISITORS, Allowance
from checker.lists.people.previews import ColumnChoice, headings_in
from checker.matching import build_deck, ruled_lines
from checker.matching.card_names import CardNames
from checker.matching.numbered_names import NumberedNames
from checker.model import (
    Back,
    Conditions,
    Deck,
    EventRuling,
    Failure,
    Game,
    Gaps,
    Inspection,
    Picture,
    Reading,
    Report,
    Scan,
)
from checker.model.languages import LANGUAGES, language_code
from checker.model.sheet_template import PageGuide
from checker.pipeline import inputs, one_list, parallel, scanning
from checker.pipeline.format_files import FormatSource, OwnFormat, detached, load_format
from checker.pipeline.house_rules import with_sets
from checker.pipeline.items import Item
from checker.pipeline.joining import join
from checker.pipeline.readings import read_picture
from checker.rules import Case, FromSet
from checker.rules.card_condition import Checklist, Question
from checker.rules.pool import InPool
from checker.rules.protectors import parse_protectors
from checker.rules.sizes import DeckSize
from checker.vision import worker
from checker.vision.engines import DEFAULT_ENGINE, ENGINES
from checker.vision.threads import meanwhile
from checker.vision.worker.turns import Caller, Turns

log = logging.getLogger(__name__)
_UNFORESEEN = "deckcheck failed on this list ({!r}). Save it in another way or paste it, and please report this."
# Unpacking and matching run in our own process, where many visitors at once would slow the staff's threads.
_VISITORS_IN_PROCESS = Turns(1)


class Checker:
    """Checks any number of lists against one format, on one date, under the same conditions.

    `format` is a built-in format's id or the path of a TOML file, and `date` is the event's; by default today.
    `protectors` says what the cards are kept in, such as "sleeves". `pool` is the player's pool in a Limited format,
    and `set` the code or name of the set that such an event opens, or several with commas between them.
    `zone`, `country` and `tier` say where and what the event is, and `home_zone` and `home_country` where the player
    is from. They decide which `languages` the cards may be in. `engine` names the OCR engine, which gets
    `ocr_seconds` for a picture. A mistake in any of these raises `UsageError`.

    A source is a path or a `Document`. `formats()` lists the built-in formats.
    """

    _caller = Caller()

    def __init__(
        self,
        format: FormatSource,
        date: datetime.date | str | None = None,
        *,
        protectors: str | None = None,
        pool: Source | Deck | None = None,
        set: str | None = None,
        zone: str | None = None,
        country: str | None = None,
        tier: str | None = None,
        home_zone: str | None = None,
        home_country: str | None = None,
        languages: str | Iterable[str] = (),
        engine: str = DEFAULT_ENGINE,
        ocr_seconds: float = limits.OCR_SECONDS,
    ) -> None:
        _check_engine(engine)
        _check_texts(protectors=protectors, set=set, zone=zone, country=country, tier=tier)
        _check_texts(home_zone=home_zone, home_country=home_country)
        self.engine, self.ocr_seconds = engine, ocr_seconds
        self.format_source = detached(format)
        self.format, self.catalogue = load_format(self.format_source)
        self.date = as_date(date)
        self.support = support_for(self.format.game.id)
        self._use_set(set)
        if set and (from_set := self.format.rule(FromSet)):
            for problem in from_set.problems(self.catalogue, self.date):
                raise UsageError(problem)
        self.conditions = Conditions(self.date)  # enough to read the pool by
        self.conditions = Conditions(
            self.date,
            parse_protectors(protectors or ""),
            None if pool is None else self._read_pool(pool),
            zone,
            country,
            tier and tier.lower(),
            home_zone,
            home_country,
            _language_codes(languages or ()),
        )
        for rule in self.format.rules:
            rule.check_conditions(self.conditions)
        log.debug("Format %s on %s, with the catalogue: %s", self.format.id, self.date, self.catalogue.origin)

    def _use_set(self, set: str | None) -> None:
        """Take the event's set, on which the reading of short names depends too."""
        self.set, self.format = (set or "").strip() or None, with_sets(self.format, set)
        self.legality = self.format.legality(self.catalogue, self.date)
        game, sizes = self.format.game, self.format.rule(DeckSize)
        is_numbered = game.copies_by == "number" and self.support.card_names is CardNames
        self.names = (NumberedNames if is_numbered else self.support.card_names)(
            game,
            self.catalogue,
            self.legality.admits_any if self.legality else None,
            self.format.rarity_points,
            self.legality.gaps if self.legality else self._gaps_of_the_game(),
            {zone: size.bounds for zone, size in sizes.zones.items()} if sizes else {},
        )

    def _with_stored_set(self, set: str | None) -> "Checker":
        """The checker with a set that was accepted earlier. A later catalogue may show it to be no set at all."""
        if not set:
            return self
        other = self._with()
        other._use_set(set)
        return other

    @cached_property
    def _page_guide(self) -> PageGuide:
        """What the reader of a photo or a PDF needs to know about games."""
        return page_guide(self.names.ending_keys)

    def __repr__(self) -> str:
        return f"Checker({self.format.id!r}, {self.date.isoformat()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """For an executor of processes. Each builds the checker once, since the catalogue is too large to send."""
        return _rebuilt, (self.format_source, self.conditions, self.engine, self.ocr_seconds, self.set)

    def with_protectors(self, protectors: str) -> "Checker":
        """A checker that differs only in the declared protectors."""
        return self._with_conditions(replace(self.conditions, protectors=parse_protectors(protectors)))

    def with_pool(self, pool: Source | Deck) -> "Checker":
        """A checker that differs only in the player's pool. This one reads it, and may raise `UsageError`."""
        return self._with_conditions(replace(self.conditions, pool=self._read_pool(pool)))

    def with_rulings(self, rulings: Iterable[EventRuling]) -> "Checker":
        """A checker that differs only in the rulings that hold for every list. `event.checker` has the event's."""
        return self._with_conditions(replace(self.conditions, rulings=tuple(rulings)))

    def for_visitor(self, is_wanted: Callable[[], bool], visitor: str = "") -> "Checker":
        """The same checker, for a member of the public: with lower limits for a list, and served after the staff.

        Those with different names in `visitor` take turns. While a read waits or runs, `is_wanted` is called in the
        calling thread several times a second. False raises `Cancelled`, and whatever it raises itself passes through.
        """
        return self._for(Caller(is_wanted, visitor))

    def _for(self, caller: Caller) -> "Checker":
        return self._with(_caller=caller)

    def _with_conditions(self, conditions: Conditions) -> "Checker":
        return self._with(conditions=conditions)

    def _with(self, **changes: object) -> "Checker":
        other = object.__new__(Checker)
        vars(other).update(vars(self), **changes)
        return other

    @property
    def _is_for_visitor(self) -> bool:
        return self._caller.visitor is not None

    def _allowance(self) -> Allowance:
        return Allowance(FOR_VISITORS if self._is_for_visitor else FOR_STAFF)

    def _turn_in_process(self) -> AbstractContextManager[None]:
        return _VISITORS_IN_PROCESS.turn(self._caller) if self._is_for_visitor else nullcontext()

    def check(self, *sources: Source) -> Report:
        """The verdict on one list, which may be spread over several files. Raises `InputError`."""
        return self.judge(self.read(*sources), ", ".join(map(name_of, sources)))

    def check_text(self, text: str) -> Report:
        """The report on one pasted list."""
        return self.check(Document.from_text(text))

    def check_each(
        self,
        sources: Source | Iterable[Source],
        jobs: int | None = None,
        executor: Executor | None = None,
        *,
        columns: ColumnChoice | None = None,
    ) -> Iterator[Report | Failure]:
        """A result for each list, in order: each file, also in folders and zips, each scanned page, each row of a form.

        Up to `jobs` pictures are read at once, by default one for each core. An `executor` gets all the work instead.
        `columns` says which heading of a form has which of the `COLUMN_ROLES`, such as `{"name": "Child"}`.
        """
        return self.check_items(self.items(sources, columns=columns), jobs, executor)

    def items(
        self, sources: Source | Iterable[Source], *, columns: ColumnChoice | None = None, oldest_first: bool = False
    ) -> Iterator[Item]:
        """The lists among these inputs, not yet read. A form's first has the `preview` of its columns.

        With `oldest_first`, a form's answers come in the order in which they were sent, and not in that of its rows.
        """
        options = inputs.FormOptions(headings_in(columns), oldest_first)
        if self._is_for_visitor:  # all that a visitor gives at once has the limits of one list
            with self._turn_in_process():
                sources = [file.source for file in one_list.measured(each_source(sources), self._allowance())]
        return inputs.items(expand_folders(sources), self._page_guide, options)

    def check_items(
        self, items: Iterable[Item], jobs: int | None = None, executor: Executor | None = None
    ) -> Iterator[Report | Failure]:
        """`check_each`, for the lists that `items` found."""
        if self._is_for_visitor:
            return map(self.check_item, items)
        return parallel.in_order(self.check_item, items, lambda item: item.may_need_ocr, jobs, executor)

    def check_item(self, item: Item, *, readings: MutableMapping[str, Reading] | None = None) -> Report | Failure:
        """The result for one of the `items`. For staff it never raises, so that one list cannot end a batch."""
        place: dict[str, Any] = {"member": item.member, "page": item.page, "row": item.row}
        try:
            if item.problem:
                raise InputError(item.problem)
            deck = self.read(*item.documents) if readings is None else self.read(*item.documents, readings=readings)
            return replace(self.judge(replace(deck, player=item.player.over(deck.player)), item.source), **place)
        except Exception as error:
            if self._is_for_visitor and not isinstance(error, InputError):
                raise
            return replace(self.failure(item.source, error), player=item.player, **place)

    def read(
        self,
        *sources: Source,
        columns: ColumnChoice | None = None,
        readings: MutableMapping[str, Reading] | None = None,
    ) -> Deck:
        """The sources as one list, matched to cards but not yet judged. Raises `InputError`.

        What OCR finds in each picture is kept in `readings`, and a picture that is in there is not read again.
        """
        guide, allowance = self._page_guide, self._allowance()
        with self._turn_in_process():
            parts = one_list.parts(one_list.measured(sources, allowance, inputs.FormOptions(columns)), guide, allowance)
        has_pictures = any(isinstance(part, Picture) for part in parts)
        with self._caller.asking(), meanwhile(self.names.build_indexes) if has_pictures else nullcontext():
            ocr = partial(read_picture, engine=self.engine, guide=guide, seconds=self.ocr_seconds, known=readings)
            read = [part if isinstance(part, Reading) else ocr(part) for part in parts]
        with self._turn_in_process():
            deck = build_deck(join(read), self.names)
        log.debug("Read %d entries and %d open questions", len(deck.entries), len(deck.questions))
        return self._ruled(deck, {})

    def _ruled(self, deck: Deck, accepted: Mapping[str, str]) -> Deck:
        """The deck under this checker's rulings, and under no others."""
        deck = deck.unruled
        if not self.conditions.rulings:
            return deck
        decided = self.format.decided_lines(Case(deck, self.format.game, self.catalogue, self.conditions), accepted)
        return ruled_lines.with_rulings(deck, self.conditions.rulings, self.names, decided)

    def judge(
        self,
        deck: Deck,
        source: str = "",
        inspection: Inspection | None = None,
        accepted: Mapping[str, str] | None = None,
    ) -> Report:
        """Apply the rules to a deck, as read or as corrected. `source` is what the report calls the list.

        `inspection` is what a deck check found. `accepted` has a judge's reason for each finding that is let pass,
        under the key that `Deck.key_of` gives it. A doubt that is ruled illegal is there under `Deck.illegal_key_of`.
        """
        if not isinstance(deck, Deck):
            raise TypeError(f"judge takes a Deck, as `read` and `report.deck` give, not {type(deck).__name__}.")
        inspection = inspection or Inspection()
        self._check_answers(inspection)
        game, deck = self.format.game, self._ruled(deck, accepted or {})
        case = Case(deck, game, self.catalogue, self.conditions, self.legality, inspection, self.support.card_traits)
        findings, meters = self.format.findings(case, accepted or {}), self.format.meters(case)
        log.debug("Findings: %s", ", ".join(f"{item.rule} ({item.level})" for item in findings) or "none")
        return Report(source, self.format.id, self.date, deck, findings, _sections(deck, game), meters)

    def pictures(self, *sources: Source) -> tuple[Picture, ...]:
        """Each photo or scanned page among the sources. Raises `InputError` for any other file."""
        if self._is_for_visitor:
            with self._turn_in_process():
                return one_list.pictures(one_list.measured(sources, allowance := self._allowance()), allowance)
        return tuple(photo for source in expand_folders(sources) for photo in inputs.open_input(source).pictures())

    def scan(self, *sources: Source) -> Scan:
        """The cards in photos of cards. Raises `InputError` if there are none."""
        with self._caller.asking():
            return scanning.scan_cards(self.pictures(*sources), self.names, self.support, self.ocr_seconds)

    def scan_backs(self, *sources: Source) -> tuple[Back, ...]:
        """The backs in photos of a deck that lies face down. Raises `InputError` if there are none."""
        with self._caller.asking():
            return scanning.scan_backs(self.pictures(*sources), self.ocr_seconds)

    def deck_from(self, scan: Scan) -> Deck:
        """The cards of a scan as a list."""
        return scanning.as_deck(scan, self.format.game)

    @property
    def checklist(self) -> dict[str, Question]:
        """What the judge should check by hand, for this game and these protectors."""
        rule = self.format.rule(Checklist)
        questions = rule.questions(self.conditions) if rule else {}
        return {key: replace(q, section=self.format.cite(q.section, self.date).section) for key, q in questions.items()}

    def _check_answers(self, inspection: Inspection) -> None:
        rule = self.format.rule(Checklist)
        for key in inspection.answers.keys() - (rule.items if rule else {}).keys():
            raise UsageError(f"The checklist has no item {key!r}. It has: {', '.join(self.checklist) or 'none'}.")

    def failure(self, source: str, error: Exception) -> Failure:
        """The result to give for the input called `source`, which could not be read."""
        log.debug("A list could not be checked:\n%s", where_raised(error))
        message = (
            str(error) if isinstance(error, DeckcheckError | card_db.CatalogueError) else _UNFORESEEN.format(error)
        )
        return Failure(source, self.format.id, self.date, message)

    @property
    def catalogue_behind(self) -> str | None:
        """Why the catalogue may lack cards that were out by the date, if it may."""
        return self.names.gaps.behind

    def _gaps_of_the_game(self) -> Gaps:
        """A format that admits every set has no calendar of its own, and still needs the newest cards."""
        if not self.support.is_downloaded or self.format.game.cards:
            return Gaps()
        legality = load_format(self.support.main_format)[0].legality(self.catalogue, self.date)
        return legality.gaps if legality else Gaps()

    def _read_pool(self, source: Source | Deck) -> Deck:
        if isinstance(source, Deck):
            return source
        if not self.format.rule(InPool):
            raise UsageError(f"{self.format.name} is not played from a pool. Choose a Limited format.")
        try:
            return self.read(source)
        except InputError as error:
            raise UsageError(f"The pool {name_of(source)}: {error}") from error


def _sections(deck: Deck, game: Game) -> tuple[tuple[str, int], ...]:
    """How many cards each zone holds or, in a game without zones, each rarity."""
    totals = Counter(dict.fromkeys(game.zones or game.rarities, 0))
    for entry in deck.entries:
        totals[(entry.zone if game.zones else entry.card.rarity) or ""] += entry.count
    shown = {key: total for key, total in totals.items() if total or key in game.zones}
    return tuple((key if key in game.rarities else game.zone_name(key), total) for key, total in shown.items())


@lru_cache(maxsize=4)
def _checker_of_process(format: str | OwnFormat, day: datetime.date, set: str | None, **options: Any) -> Checker:
    return Checker(format, day, **options)._with_stored_set(set)


def _rebuilt(
    format: str | OwnFormat, conditions: Conditions, engine: str, ocr_seconds: float, set: str | None
) -> Checker:
    checker = _checker_of_process(format, conditions.date, set, engine=engine, ocr_seconds=ocr_seconds)
    # A process may outlive an update of the catalogue.
    if not checker.format.game.cards and checker.catalogue is not card_db.load(checker.format.game.id):
        _checker_of_process.cache_clear()
        return _rebuilt(format, conditions, engine, ocr_seconds, set)
    return checker._with_conditions(conditions)


def check(source: Source | Sequence[Source], format: FormatSource, **options: Any) -> Report:
    """Check one list, in one file or several. `format` and the `options` are those of `Checker`."""
    return Checker(format, **options).check(*each_source(source))


def check_text(text: str, format: FormatSource, **options: Any) -> Report:
    """Check one pasted list. `format` and the `options` are those of `Checker`."""
    return Checker(format, **options).check_text(text)


def warm_up(engine: str = DEFAULT_ENGINE) -> None:
    """Start an OCR process and load its models, so that the first picture need not wait for that."""
    _check_engine(engine)
    worker.warm_up(engine, limits.OCR_SECONDS)


def _check_engine(engine: str) -> None:
    if engine not in ENGINES:
        raise UsageError(f"There is no engine {engine!r}. Choose from: {', '.join(ENGINES)}.")


def _check_texts(**options: object) -> None:
    for name, value in options.items():
        if value and not isinstance(value, str):
            raise UsageError(f"Give `{name}` as one str, not as {type(value).__name__}.")


def as_date(date: datetime.date | str | None) -> datetime.date:
    """The date that a caller gave; today if they gave none."""
    if isinstance(date, datetime.datetime):
        return date.date()
    if date is None or isinstance(date, datetime.date):
        return date or datetime.date.today()
    try:
        return datetime.date.fromisoformat(date)
    except (TypeError, ValueError) as error:
        raise UsageError(f"{date!r} is not a date. Write it as YYYY-MM-DD.") from error


def _language_codes(languages: str | Iterable[str]) -> tuple[str, ...]:
    codes = []
    for written in filter(str.strip, languages.split(",") if isinstance(languages, str) else languages):
        code = language_code(written)
        if code is None:
            raise UsageError(f"There is no card language {written!r}. Choose from: {', '.join(LANGUAGES)}.")
        codes.append(code)
    return tuple(codes)
