"""The files of one list, as an event stores them."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from checker.errors import InputError
from checker.event.uploads.photos import shrunk
from checker.intake import limits
from checker.intake.archives import Archive
from checker.intake.documents import Document, Source, document_of, expand_folders, name_of
from checker.intake.list_limits import FOR_STAFF, Allowance, Measure
from checker.pipeline.items import Item, fingerprint

# The files are held in memory, and SQLite takes no value over 1 GB.
_LIMITS = FOR_STAFF | {Measure.BYTES: 500 * limits.MEGABYTE}


def as_one_list(sources: Sequence[Source]) -> Item:
    """The sources as one list. Raises `InputError`, which names the file, if one cannot be part of a list.

    Zips are unpacked, since a stored deck refers to its pictures by their places among the list's originals.
    """
    given: list[Document] = []
    files: list[Document] = []
    packed, unpacked = Allowance(_LIMITS), Allowance(_LIMITS)
    for source in expand_folders(sources):
        with _naming(name_of(source)):
            given.append(document := document_of(source))
            packed.use(Measure.BYTES, len(document.data))
            files += (small for file in _unpacked(document, unpacked) for small in shrunk(file))
    if not given:
        raise InputError("Give a photo or a file.")
    return Item(given[0].name, tuple(files), fingerprint=fingerprint(*(file.data for file in given)))


def _unpacked(document: Document, allowance: Allowance) -> Iterator[Document]:
    """The file, or a zip's members if the list has room for them."""
    if document.kind() != "zip":
        allowance.use(Measure.FILES)
        allowance.use(Measure.BYTES, len(document.data))
        yield _checked(document)
        return
    archive = Archive(io.BytesIO(document.data))
    allowance.use(Measure.FILES, len(archive.members))
    allowance.use(Measure.BYTES, sum(member.file_size for member in archive.members))
    for member in archive.members:
        with _naming(member.filename):
            file = _checked(archive.read(member))
        yield file


def _checked(document: Document) -> Document:
    if document.kind() == "text" and not document.text().strip():
        raise InputError("The file is empty.")
    return document


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
