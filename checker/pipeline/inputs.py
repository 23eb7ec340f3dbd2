"""The one dispatcher by kind of file. Each kind says which lists it holds, how it reads, and which photos it has."""

import hashlib
import io
import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import IO

from checker import lists
from checker.errors import InputError
from checker.intake import pdf, pictures, spreadsheet
from checker.intake.archives import Archive
from checker.intake.documents import Document, Source, document_of, name_of, opened
from checker.intake.kinds import HEAD_BYTES, Kind, check_size, kind_of
from checker.intake.list_limits import Allowance, Measure
from checker.lists import bundles, typed_pages, whole_lists
from checker.lists.answers import Answer
from checker.lists.people import forms
from checker.lists.people.previews import ColumnChoice, Preview
from checker.model import Picture, Reading
from checker.model.sheet_template import PageGuide
from checker.pipeline.items import Item, fingerprint

log = logging.getLogger(__name__)
_PLAYER_LINE = re.compile(r"(?im)^\W*(player|name)[ \w]*:[ \t]*\S.*")


@dataclass(frozen=True)
class FormOptions:
    """How to read the forms among the inputs."""

    columns: ColumnChoice | None = None
    oldest_first: bool = False  # for an event, where a player's latest answer counts


def open_input(source: Source, options: FormOptions | None = None) -> "InputFile":
    """Raises `InputError` if the file cannot be opened, is too large, or is of a kind that we do not read."""
    # A zip or a PDF may be far larger than memory, so a file stays on disk until its kind needs it.
    if isinstance(source, Document) or not os.path.isfile(source):  # noqa: PTH113 - it never raises
        source = document_of(source)
    with _stream(source) as file:
        head, size = file.read(HEAD_BYTES), file.seek(0, os.SEEK_END)
    check_size(head, size)
    log.debug("Input: %s, %d bytes", kind_of(head), size)
    return _BY_KIND[kind_of(head)](source, size, options or FormOptions())


def items(sources: Iterable[Source], guide: PageGuide, options: FormOptions) -> Iterator[Item]:
    """Each list among the inputs, one at a time. An input that gives none yields its problem."""
    for source in sources:
        origin = Item(name_of(source))
        try:
            yield from open_input(source, options).lists(origin, guide)
        except InputError as error:
            yield replace(origin, problem=str(error))


@dataclass(frozen=True)
class InputFile:
    """An input whose kind is known. There is a subclass for each kind."""

    source: Source
    size: int  # in bytes
    options: FormOptions

    def lists(self, origin: Item, guide: PageGuide) -> Iterator[Item]:
        """Each list in the file, not yet read, for checking in bulk. `origin` says where the file itself came from."""
        raise NotImplementedError

    def measure(self, allowance: Allowance) -> None:
        """Count the file towards one list, as far as that can be done without reading what it says."""
        allowance.use(Measure.FILES)
        allowance.use(Measure.BYTES, self.size)

    def parts(self, guide: PageGuide, allowance: Allowance) -> Iterator[Reading | Picture]:
        """The whole file as one list: typed lines, and pictures that are still to be read."""
        yield from self.pictures()

    def pictures(self) -> Iterator[Picture]:
        """The file as photos of cards."""
        raise InputError(f"{name_of(self.source)} is not a photo or a scan.")

    def preview(self) -> Preview | None:
        """How the file's columns are read, if it is a form."""
        return None


class _Text(InputFile):
    def lists(self, origin: Item, guide: PageGuide) -> Iterator[Item]:
        document = document_of(self.source)
        if form := self._form(document):
            yield from _answer_items(form, origin, document.name)
        else:
            # Two players may hand in the very same list, and then only the files' names tell them apart.
            # Stored fingerprints rest on a search of the raw bytes, so this must not use the decoded text.
            names_its_player = document.kind() == "text" and bool(_PLAYER_LINE.search(document.data.decode("latin-1")))
            digest = fingerprint(document.data, names_its_player or _short_path(origin))
            yield replace(origin, documents=(document,), fingerprint=digest)

    def measure(self, allowance: Allowance) -> None:
        super().measure(allowance)
        allowance.use(Measure.TYPED_BYTES, self._unpacked_size())

    def parts(self, guide: PageGuide, allowance: Allowance) -> Iterator[Reading]:
        form = self._form(document := document_of(self.source))
        answers = [answer for answer in _settled(form) if not answer.problem] if form else []
        if form and not answers:
            raise InputError(str(form.answers[0].problem))
        if answers[1:]:
            raise whole_lists.several_lists(len(answers))
        yield replace(lists.read_text(answers[0].text), player=answers[0].player) if answers else self._read(document)

    def preview(self) -> Preview | None:
        form = self._form(document_of(self.source))
        return form.preview if form else None

    def _form(self, document: Document) -> forms.Form | None:
        """The answers, if the document holds players' lists and is not just one list."""
        if form := forms.read(document, self.options.columns, self.options.oldest_first):
            return form
        answers = bundles.answers(document)
        return forms.Form(answers) if answers else None

    def _read(self, document: Document) -> Reading:
        check_size(document.head, len(document.data), as_one_list=True)
        return lists.read_text(document.text())

    def _unpacked_size(self) -> int:
        return self.size


class _Spreadsheet(_Text):
    def _read(self, document: Document) -> Reading:
        return lists.read_sheets(spreadsheet.read_sheets(document.data))

    def _unpacked_size(self) -> int:
        return spreadsheet.unpacked_size(document_of(self.source).data)


class _Picture(InputFile):
    def lists(self, origin: Item, guide: PageGuide) -> Iterator[Item]:
        document = document_of(self.source)
        digest = fingerprint(document.data)
        for picture in pictures.pages(document.data):
            page = Document(document.name, pictures.as_file(picture)) if picture.page else document
            yield replace(origin, documents=(page,), page=picture.page, fingerprint=fingerprint(digest, picture.page))

    def measure(self, allowance: Allowance) -> None:
        super().measure(allowance)
        too_many = allowance.limits[Measure.PAGES] + 1
        allowance.use(Measure.PAGES, pictures.frame_count(document_of(self.source).data, too_many))

    def pictures(self) -> Iterator[Picture]:
        yield from pictures.pages(document_of(self.source).data)


class _Pdf(InputFile):
    def lists(self, origin: Item, guide: PageGuide) -> Iterator[Item]:
        with _stream(self.source) as file:
            digest = hashlib.file_digest(file, "sha256").digest()  # type: ignore[call-overload]
        content = self._content()
        groups = list(_pages_by_list(content, guide))
        parts = pdf.split(content, groups) if len(groups) > 1 else [[document_of(self.source).data]]
        for numbers, files in zip(groups, parts, strict=True):
            own = tuple(Document(origin.member or origin.source, data) for data in files)
            yield replace(origin, documents=own, page=numbers[0], fingerprint=fingerprint(digest, numbers[0]))

    def measure(self, allowance: Allowance) -> None:
        super().measure(allowance)
        allowance.use(Measure.PAGES, pdf.page_count(self._content()))

    def parts(self, guide: PageGuide, allowance: Allowance) -> Iterator[Reading | Picture]:
        data = document_of(self.source).data
        for page in pdf.text_pages(data, allowance):
            allowance.check(Measure.PIECES_ON_A_PAGE, len(page.pieces))
            picture, lines = Picture(data, page.number), typed_pages.read_page(page.pieces, guide)
            yield Reading(tuple(lines), (picture,)) if lines else picture

    def pictures(self) -> Iterator[Picture]:
        data = document_of(self.source).data
        return (Picture(data, index + 1) for index in range(pdf.page_count(data)))

    def _content(self) -> bytes | Path:
        return self.source.data if isinstance(self.source, Document) else Path(self.source)


class _Zip(InputFile):
    def lists(self, origin: Item, guide: PageGuide) -> Iterator[Item]:
        with _stream(self.source) as file:
            for member in (archive := Archive(file)).members:
                inner = replace(origin, member=member.filename)
                try:
                    yield from open_input(archive.read(member), self.options).lists(inner, guide)
                except InputError as error:
                    yield replace(inner, problem=str(error))

    def measure(self, allowance: Allowance) -> None:
        allowance.check(Measure.BYTES, self.size)
        with _stream(self.source) as file:
            allowance.check(Measure.BYTES, sum(member.file_size for member in Archive(file).members))
        for member in self._members():
            member.measure(allowance)

    def parts(self, guide: PageGuide, allowance: Allowance) -> Iterator[Reading | Picture]:
        return (part for member in self._members() for part in member.parts(guide, allowance))

    def pictures(self) -> Iterator[Picture]:
        return (picture for member in self._members() for picture in member.pictures())

    def _members(self) -> Iterator[InputFile]:
        with _stream(self.source) as file:
            archive = Archive(file)
            yield from (open_input(archive.read(member), self.options) for member in archive.members)


_BY_KIND: dict[Kind, type[InputFile]] = {
    "text": _Text,
    "spreadsheet": _Spreadsheet,
    "picture": _Picture,
    "pdf": _Pdf,
    "zip": _Zip,
}


def _settled(form: forms.Form) -> Sequence[Answer]:
    """The form's answers. Raises `InputError` if its columns are in doubt."""
    if form.preview:
        form.preview.refuse_if_in_doubt()
    return form.answers


def _answer_items(form: forms.Form, origin: Item, name: str) -> Iterator[Item]:
    for at, answer in enumerate(_settled(form)):
        yield replace(
            origin,
            documents=(Document.from_text(answer.text, name),),
            member=", ".join(filter(None, [origin.member, answer.sheet])) or None,
            row=answer.row,
            player=answer.player,
            problem=answer.problem,
            fingerprint=fingerprint(tuple(answer.cells)),
            sent=answer.sent,
            preview=None if at else form.preview,
            as_chosen=answer.as_chosen,
            contact=answer.contact,
        )


def _stream(source: Source) -> AbstractContextManager[IO[bytes]]:
    return io.BytesIO(source.data) if isinstance(source, Document) else opened(source)


def _short_path(origin: Item) -> tuple[str, ...]:
    """The file's name and its folder's, which stay when the folder is moved or zipped."""
    path = os.path.abspath(origin.source) if os.path.isfile(origin.source) else origin.source  # noqa: PTH100, PTH113
    if origin.member:
        path = f"{path.removesuffix('.zip')}/{origin.member}"
    return PureWindowsPath(path).parts[-2:]


def _pages_by_list(source: bytes | Path, guide: PageGuide) -> Iterator[list[int]]:
    """A scanned page is a list of its own. Typed text runs on, until a page names another player."""
    numbers: list[int] = []
    was_typed, first_player = False, None
    for page in pdf.text_pages(source):
        lines = typed_pages.read_page(page.pieces, guide)
        player = next((line.text for line in lines or () if _PLAYER_LINE.match(line.text)), None)
        runs_on = was_typed and player in (None, first_player) if lines else typed_pages.is_later_page(page.pieces)
        if numbers and not runs_on:
            yield numbers
            numbers = []
        first_player = first_player if numbers else player
        numbers.append(page.number)
        was_typed = bool(lines)
    if not numbers:
        raise InputError("The PDF has no pages. Save or scan it again.")
    yield numbers
