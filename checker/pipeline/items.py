"""One list among many inputs, before it is read."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime

from checker.intake.documents import Document
from checker.lists.people.contact import Contact
from checker.lists.people.previews import Preview
from checker.model import Player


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
    sent: datetime | None = None  # as a form's timestamp gives it
    preview: Preview | None = field(default=None, compare=False)  # how a form was read; on its first list only
    as_chosen: bool = False  # the organiser's choice of a form's columns changed how it reads
    contact: Contact = field(default_factory=Contact, repr=False)  # as a form gives it

    @property
    def may_need_ocr(self) -> bool:
        """Whether it has a picture or a PDF, and so may be slow to read."""
        return not self.problem and any(document.is_picture_or_pdf for document in self.documents)


def fingerprint(*parts: object) -> str:
    """A digest of these values. Event files store it, so it must never change."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest())
    return digest.hexdigest()
