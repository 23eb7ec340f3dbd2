"""Give a catalogue that an earlier deckcheck stored the facts that the built-in table has gained since."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from card_db.catalogue import Catalogue, Record, skimmed
from card_db.pokemon import fingerprints


class CompletedRecords(Mapping[str, Sequence[Record]]):
    """Stored prints, with the Resistance and the classes of the built-in ones where the file is too old to have them.

    `built_in` is called only then, so a current catalogue costs no second table.
    """

    def __init__(self, stored: Mapping[str, Sequence[Record]], built_in: Callable[[], Catalogue]) -> None:
        self._stored, self._built_in = stored, built_in
        self._completed: dict[str, Sequence[Record]] = {}

    def __getitem__(self, name: str) -> Sequence[Record]:
        if name not in self._completed:
            self._completed[name] = [self._complete(name, record) for record in self._stored[name]]
        return self._completed[name]

    def skim(self, name: str) -> Sequence[Record]:
        return skimmed(self._stored, name)

    def _complete(self, name: str, record: Record) -> Record:
        wordings = dict(record.get("wordings", ()))
        own = wordings.get(fingerprints.BUILT_IN_SOURCE)
        if record.get("kind") != "pokemon" or not own or fingerprints.parts_of(own).resistance:
            return record
        for known in self._built_in().records.get(name, ()):
            if all(known.get(key) == record.get(key) for key in ("set", "number", "original")):
                wordings |= dict(known["wordings"])
                classes = sorted({*record.get("classes", ()), *known.get("classes", ())})
                return (
                    record | {"wordings": list(map(list, wordings.items()))} | ({"classes": classes} if classes else {})
                )
        return record

    def __contains__(self, name: object) -> bool:
        return name in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
