"""The one step that all unused writing goes through. It is known to be harmless, or it becomes a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from card_db.names import name_key
from checker.matching import non_cards
from checker.matching.card_names import CardNames
from checker.matching.concerns import NamesOnList, Place, concern, concern_of_label, takes_back
from checker.matching.parts import Kind, are_all, words
from checker.model import Entry, Line, listed

VALUES_SHOWN = 3


@dataclass(frozen=True)
class Aside:
    """Writing that no entry or heading used."""

    text: str
    place: Place = Place.ON_A_CARD
    label: str = ""  # of its column
    why: str | None = None  # set by a step that knows already that it must be asked about
    amends: bool = False


class Ledger:
    """Collects what is set aside while a list is read, and settles it once the entries are known."""

    def __init__(self, names: CardNames) -> None:
        self.names = names
        self.asides: list[tuple[Line, Aside | None, Aside]] = []
        self.unread_lines: list[Line] = []
        self.left_out: dict[str, list[Line]] = {}

    def line(self, line: Line, place: Place = Place.ALONE, why: str | None = None, amends: bool = False) -> None:
        """Set a whole line aside."""
        self.asides.append((line, None, Aside(line.written, place, why=why, amends=amends)))

    def parts_of(self, line: Line, asides: Iterable[Aside]) -> None:
        """Set aside what the line holds beyond its card or its heading."""
        self.asides += [(line, aside, aside) for aside in asides]

    def over_cards(self, line: Line) -> None:
        """Say that cards follow the line that was last set aside whole."""
        at = next(
            at for at in reversed(range(len(self.asides))) if self.asides[at][0] is line and not self.asides[at][1]
        )
        self.asides[at] = (line, None, replace(self.asides[at][2], place=Place.OVER_CARDS))

    def unread(self, line: Line) -> None:
        """Ask about writing in a picture that could not be read."""
        self.unread_lines.append(line)

    def uncounted(self, line: Line, where: str) -> None:
        """Ask about a card that is not counted because of `where` it is, such as "struck out"."""
        self.left_out.setdefault(where, []).append(line)

    def settle(self, entries: Sequence[Entry]) -> tuple[list[Line], list[Line]]:
        """The questions, and the harmless rest. A column, or a remark that many lines repeat, is asked about once."""
        questions, harmless = list(self.unread_lines), list[Line]()
        for where, lines in self.left_out.items():
            text = "; ".join(line.written for line in lines[:VALUES_SHOWN]) + ("; …" if lines[VALUES_SHOWN:] else "")
            questions.append(Line(text, why=f"It was not counted, for this reason: {where}."))
        alike: dict[tuple[str, str | None], list[tuple[Line, Aside]]] = {}
        on_the_list = NamesOnList(entry.name for entry in entries if entry.name and entry.card.name_sure)
        total = sum(entry.count for entry in entries)
        for line, part, aside in self.asides:
            aside = _judged(aside, self.names, on_the_list, total)
            if part:
                alike.setdefault((aside.label or aside.text, aside.why), []).append((line, aside))
            else:
                text = (
                    non_cards.without_birth_date(line.text)
                    if aside.place is not Place.ALONE or aside.why
                    else line.text
                )
                (questions if aside.why else harmless).append(
                    replace(line, text=text, why=aside.why, amends=aside.amends)
                )
        for group in alike.values():
            if _may_sort_the_cards(group, len(entries)):
                why = "It may say which cards are in the deck."
                group = [(line, replace(aside, why=why, amends=True)) for line, aside in group]
            merged = _as_one_line(group)
            (questions if merged.why else harmless).append(merged)
        return questions, harmless


def _may_sort_the_cards(group: Sequence[tuple[Line, Aside]], entries: int) -> bool:
    """Whether these are the cells of a column such as "Status", and do not say the same of every card."""
    line, first = group[0]
    is_uneven = len(group) < entries or any(aside.text != first.text for _, aside in group)
    return bool(line.text) and not first.why and name_key(first.label) in words("labels", "sorting") and is_uneven


def _as_one_line(group: Sequence[tuple[Line, Aside]]) -> Line:
    line, first = group[0]
    values = list(dict.fromkeys(aside.text for _, aside in group))
    shown = len(values) if first.why else VALUES_SHOWN
    text = ", ".join(values[:shown]) + (", …" if values[shown:] else "")
    text = non_cards.without_birth_date(f"{first.label}: {text}" if first.label else text)
    if not first.why:
        return Line(text)
    beside = [f"“{own.written}”" for own, _ in group if own.written]
    more = [f"{len(beside) - VALUES_SHOWN} more"] if beside[VALUES_SHOWN:] else []
    where = f" It stands on {listed([*beside[:VALUES_SHOWN], *more])}." if beside else ""
    amends = any(aside.amends for _, aside in group)
    return Line(text, box=line.box, picture=line.picture, why=first.why + where, amends=amends)


def _judged(aside: Aside, names: CardNames, on_the_list: NamesOnList, total: int) -> Aside:
    """The aside, with the reason to ask about it if there is one."""
    why = aside.why or concern(aside.text, aside.place, names, on_the_list, total)
    if not why and aside.label:  # the heading may be the card, and the cell its count
        why = concern(f"{aside.label} {aside.text}", Place.PERSON, names, on_the_list) or concern_of_label(
            aside.label, aside.text, aside.place, names
        )
    if not why:
        return aside
    is_known = aside.why or are_all(names.vocabulary.scan(aside.text), Kind.PROXY, Kind.LANGUAGE)
    may_change_its_card = aside.place is Place.OVER_CARDS or (aside.place is Place.ON_A_CARD and not is_known)
    return replace(aside, why=why, amends=aside.amends or may_change_its_card or takes_back(aside.text, names))
