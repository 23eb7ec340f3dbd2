"""An input with its content, and the files under a folder."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from io import IOBase
from pathlib import Path
from typing import IO, cast

from card_db import textfiles
from card_db.errors import UnreadableText
from checker.errors import InputError
from checker.intake import limits
from checker.intake.kinds import HEAD_BYTES, Kind, check_size, kind_of

# An é from a Mac, from DOS or from UTF-8, read in another encoding. A garbled heading could pass for a card.
_GARBLED_ACCENT = re.compile(r"[a-z](Ž|Ç|Ã©|√©)[a-z]*|[A-Za-z][Ž‚Ç][a-z]+")
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


@dataclass(frozen=True)
class Document:
    """The content of one input, and the name that its report goes by."""

    name: str
    data: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.data, str):
            raise TypeError("A Document takes a name, and then its content as bytes. For text, use Document.from_text.")

    @classmethod
    def from_text(cls, text: str, name: str = "text") -> "Document":
        """A pasted list."""
        if not isinstance(text, str):
            raise TypeError(f"A pasted list is one str, not {type(text).__name__}. A file is given as a source.")
        return cls(name, text.encode("utf-8", "replace"))

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> "Document":
        """A file on disk. Raises `InputError` if it cannot be opened."""
        with opened(path) as file:
            return cls.from_file(os.fspath(path), file, os.fstat(file.fileno()).st_size)

    @classmethod
    def from_file(cls, name: str, file: IO[bytes], size: int) -> "Document":
        """An open file of `size` bytes, where 0 stands for a pipe. One that is too large is refused unread."""
        head = file.read(HEAD_BYTES)
        check_size(head, size)
        return cls(name, head + file.read(size or limits.PICTURE_BYTES))

    @property
    def head(self) -> bytes:
        """The first bytes, which tell its kind."""
        return self.data[:HEAD_BYTES]

    @property
    def is_picture_or_pdf(self) -> bool:
        """Whether it is a picture or a PDF. Unlike `kind`, this never raises."""
        try:
            return kind_of(self.head) in ("picture", "pdf")
        except InputError:
            return False

    def kind(self) -> Kind:
        """One of "text", "spreadsheet", "picture", "pdf" and "zip".

        Raises `InputError` for any other kind, or a file that is too large to be one list.
        """
        check_size(self.head, len(self.data), as_one_list=True)
        return kind_of(self.head)

    def text(self) -> str:
        """The content as text. Raises `InputError` if it is none."""
        return self._text

    @cached_property
    def _text(self) -> str:
        try:
            text = textfiles.decode(self.data)
        except UnreadableText as error:
            raise InputError(f"{error} Give it a photo, a PDF, text, CSV or XLSX.") from error
        if garbled := _GARBLED_ACCENT.search(text):
            word = text[: garbled.end()].split()[-1][-40:]
            raise InputError(f"“{word}” shows an old or a mixed text encoding. Save the file again as UTF-8.")
        return text


Source = str | os.PathLike[str] | Document


def document_of(source: Source) -> Document:
    return source if isinstance(source, Document) else Document.from_path(source)


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Document) else os.fspath(source)


def each_source(sources: Source | Iterable[Source]) -> Iterator[Source]:
    """The sources, of which there may be just one. Taken letter by letter, a path's "/" would be the whole disk."""
    is_one = isinstance(sources, str | bytes | IOBase) or not isinstance(sources, Iterable)
    for source in [sources] if is_one else cast(Iterable[object], sources):
        if not isinstance(source, str | os.PathLike | Document):
            raise TypeError(f"A source is a path or a Document(name, data), not {type(source).__name__}.")
        yield source


def expand_folders(sources: Source | Iterable[Source]) -> Iterator[Source]:
    """The sources, with each folder replaced by the files under it. An empty one stays, so that it is reported."""
    for source in each_source(sources):
        files: list[Source] = [] if isinstance(source, Document) else list(_files_under(source))
        yield from files or [source]


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """The file, open for reading. A failure raises `InputError`."""
    try:
        with Path(path).open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112
            raise InputError("The folder holds no files.") from error
        if "\n" in os.fspath(path).strip():
            raise InputError("This is a list's text, and no path. Give it to check_text.") from error
        raise InputError(f"The file could not be opened: {getattr(error, 'strerror', error)}.") from error


def _files_under(folder: str | os.PathLike[str]) -> Iterator[str]:
    """A folder's files in name order, without those that the system hides."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(filter(is_visible, folders))
        yield from (os.path.join(parent, name) for name in sorted(filter(is_visible, files)))  # noqa: PTH118


def is_visible(name: str) -> bool:
    """Whether this is the name of a user's file, and not one that the system or Office keeps."""
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES
