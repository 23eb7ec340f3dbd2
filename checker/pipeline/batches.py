"""Find the lists among many inputs, one at a time: files, zips, a scanner's pages and a form's rows."""

import hashlib
import io
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import IO

from checker.errors import InputError
from checker.intake import limits, pdf, pictures
from checker.intake.archives import Archive
from checker.intake.documents import HEAD_BYTES, Document, opened, sniff
from checker.lists import forms, typed_pages
from checker.model import Player

_PLAYER_LINE = re.compile(r"(?im)^\W*(player|name)[ \w]*:[ \t]*\S.*")


@dataclass(frozen=True)
class Item:
    """One list that is still to be read, or the reason why an input gave none."""

    source: str
    documents: tuple[Document, ...] = ()
    member: str | None = None
    page: int | None = None
    row: int | None = None
    player: Player = field(default_factory=Player)  # as a form gives it
    problem: str | None = None
    fingerprint: str = ""  # the same whenever the same player's same list comes again

    @property
    def may_need_ocr(self) -> bool:
        return not self.problem and any(is_picture_or_pdf(document) for document in self.documents)


def is_picture_or_pdf(document: Document) -> bool:
    try:
        return sniff(document.data[:HEAD_BYTES]) in ("picture", "pdf")
    except InputError:
        return False


def items(sources: Iterable[str | os.PathLike[str] | Document], details: Collection[str]) -> Iterator[Item]:
    for source in sources:
        origin = Item(source.name if isinstance(source, Document) else os.fspath(source))
        try:
            if isinstance(source, Document):
                yield from _in_document(origin, source, details)
            else:
                yield from _in_file(origin, details)
        except InputError as error:
            yield replace(origin, problem=str(error))


def fingerprint(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest())
    return digest.hexdigest()


def _in_file(origin: Item, details: Collection[str]) -> Iterator[Item]:
    """A zip or a PDF may be far larger than memory, so it stays on disk."""
    with opened(origin.source) as file:
        size = os.fstat(file.fileno()).st_size
        kind = sniff(file.read(HEAD_BYTES)) if size else None
        if size:
            file.seek(0)
        if kind == "zip":
            yield from _in_zip(origin, file, details)
        elif kind == "pdf":
            limits.check_bytes(size, limits.PDF_BYTES, "a PDF")
            digest = hashlib.file_digest(file, "sha256").digest()  # type: ignore[call-overload]
            yield from _in_pdf(origin, Path(origin.source), digest, details)
        else:
            yield from _in_document(origin, Document.from_file(origin.source, file, size), details)


def _in_zip(origin: Item, file: IO[bytes], details: Collection[str]) -> Iterator[Item]:
    archive = Archive(file)
    for member in archive.members:
        inner = replace(origin, member=member.filename)
        try:
            yield from _in_document(inner, archive.read(member), details)
        except InputError as error:
            yield replace(inner, problem=str(error))


def _in_document(origin: Item, document: Document, details: Collection[str]) -> Iterator[Item]:
    data = document.data
    if answers := forms.answers(document):
        for answer in answers:
            list_file = Document.from_text(answer.text, document.name)
            own = fingerprint(tuple(answer.cells))
            yield replace(origin, documents=(list_file,), row=answer.row, player=answer.player, fingerprint=own)
    elif (kind := document.kind()) == "zip":
        yield from _in_zip(origin, io.BytesIO(data), details)
    elif kind == "pdf":
        yield from _in_pdf(origin, data, hashlib.sha256(data).digest(), details)
    elif kind == "picture":
        digest = fingerprint(data)
        for picture in pictures.pages(data):
            page = Document(document.name, pictures.as_file(picture)) if picture.page else document
            yield replace(origin, documents=(page,), page=picture.page, fingerprint=fingerprint(digest, picture.page))
    else:
        # Two players may hand in the very same list, and then only the files' names tell them apart.
        is_signed = kind == "text" and bool(_PLAYER_LINE.search(data.decode("latin-1")))
        yield replace(origin, documents=(document,), fingerprint=fingerprint(data, is_signed or _short_path(origin)))


def _short_path(origin: Item) -> tuple[str, ...]:
    """The file's name and its folder's, which stay when the folder is moved or zipped."""
    path = os.path.abspath(origin.source) if os.path.isfile(origin.source) else origin.source  # noqa: PTH100, PTH113
    if origin.member:
        path = f"{path.removesuffix('.zip')}/{origin.member}"
    return PureWindowsPath(path).parts[-2:]


def _in_pdf(origin: Item, source: bytes | Path, digest: bytes, details: Collection[str]) -> Iterator[Item]:
    name = origin.member or origin.source
    groups = list(_pages_by_list(source, details))
    for numbers in groups:
        whole = source if len(groups) == 1 else pdf.extract(source, numbers)
        document = Document(name, whole if isinstance(whole, bytes) else whole.read_bytes())
        yield replace(origin, documents=(document,), page=numbers[0], fingerprint=fingerprint(digest, numbers[0]))


def _pages_by_list(source: bytes | Path, details: Collection[str]) -> Iterator[list[int]]:
    """A scanned page is a list of its own. Typed text runs on, until a page names another player."""
    numbers: list[int] = []
    was_typed, first_player = False, None
    for page in pdf.text_pages(source):
        lines = typed_pages.read_page(page.pieces, details)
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
