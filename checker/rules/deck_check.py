"""The physical deck against its list."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from card_db.names import name_key
from checker.model import Entry, Finding, Game, Identity, Level, RuleId, Scan, Severity, listed, plural
from checker.rules.base import Case, Rule
from checker.rules.overlap import may_hide_a_gap, unless_seen_twice


@dataclass(frozen=True, kw_only=True)
class DeckMatchesList(Rule):
    """The cards in the deck must be those on the list. Every format has this rule."""

    id = RuleId.DECK_MISMATCH
    other_print: Level = Level.NOTE
    """How grave it is if the deck has the same card in another print or language than the list."""
    other_print_remedy: str = ""
    """The remedy for that, in place of the rule's."""

    def check(self, case: Case) -> Iterator[Finding]:
        scan = case.inspection.scan
        if scan is None:
            return
        pairs = _Pairing(case, scan)
        unread = [card for card in pairs.spare if not card.sure]
        list_settled = not case.deck.may_hold_more and all(entry.sure for entry in case.deck.entries)
        overlap = _Overlap(case, scan)
        for (at, card, relation), count in pairs.differing.items():
            yield overlap.weighed(self._difference(case, at, card, relation, count), card, relation)
        for card, count in Counter(card for card in pairs.spare if card.sure).items():
            lines = [at for at, name in enumerate(case.names) if name == card.name]
            listed_count = case.copies(lines)
            what = f"Wrong count: the deck has {listed_count + count} {card.name}, and the list {listed_count}."
            message = what if lines else f"Extra: the deck has {count} {card.label}, which the list lacks."
            may_be_more = any(
                other > case.deck.entries[at].count for at in lines for other in case.deck.entries[at].other_counts
            )
            certain = list_settled and card.firm and not may_be_more
            yield overlap.weighed(self._fault(certain, message, lines), card)
        if overlap.faces and not overlap.was_asked:
            yield may_hide_a_gap(item.card for item in scan.cards if item.card.face in overlap.faces)
        # Only a person can say that no card was overlooked.
        all_seen = scan.whole and not unread and not pairs.guessed
        for at, count in pairs.wanting.items():
            entry = case.deck.entries[at]
            namesakes = [other for other in case.deck.entries if other.name == entry.name]
            if all_seen and all(other.sure and other.card.firm and not other.other_counts for other in namesakes):
                message = f"Missing: the list has {entry.count} {entry.title}, and the deck {entry.count - count}."
                yield self.finding(Level.ILLEGAL, message, [at])
            elif all_seen:
                message = f"The list seems to have {entry.count} {entry.title}, and the deck has {entry.count - count}."
                yield self._fault(False, message, [at])
            else:
                message = (
                    f"{count} of the {entry.count} {entry.title} on the list could not be found among the cards read."
                )
                yield self._to_look_at(message, at)
        for at, count in pairs.guessed.items():
            yield self._to_look_at(
                f"{plural(count, 'card')} may be {case.deck.entries[at].title}, but not for sure.", at
            )
        if unread:
            yield self._to_look_at(f"{plural(len(unread), 'card')} could not be read.")
        if pairs.unconfirmed:
            titles = listed(case.deck.entries[at].title for at in pairs.unconfirmed)
            message = f"The name agrees, but the set and number could not be confirmed: {titles}."
            yield self.finding(Level.NOTE, message, pairs.unconfirmed, RuleId.PRINT_UNCONFIRMED)

    def _fault(self, certain: bool, message: str, entries: list[int]) -> Finding:
        if certain:
            return self.finding(Level.ILLEGAL, message, entries)
        return self.doubt(message, "The list or the cards may be misread. Compare them by eye.", entries)

    def _to_look_at(self, message: str, *entries: int) -> Finding:
        return self.doubt(message, "Look for it in the deck, and correct or add the card.", entries, RuleId.CARD_UNREAD)

    def _difference(self, case: Case, at: int, card: Identity, relation: str, count: int) -> Finding:
        entry = case.deck.entries[at]
        message = f"{relation}: the list has {entry.title}, and the deck {count} {card.label}."
        certain = entry.sure and entry.card.firm and card.firm
        if relation not in (_OTHER_PRINT, _OTHER_LANGUAGE) or (not certain and self.other_print is not Level.NOTE):
            return self._fault(certain, message, [at])
        minor: Severity | None = "minor" if self.severity and certain else None
        finding = self.finding(self.other_print, message, [at])
        return replace(finding, severity=minor, remedy=self.other_print_remedy or finding.remedy)


_OTHER_PRINT, _OTHER_LANGUAGE = "Another print of the same card", "Wrong language"


class _Pairing:
    """Gives each physical card to a line of the list, the closest matches first."""

    def __init__(self, case: Case, scan: Scan) -> None:
        self.case = case
        self.spare = [item.card for item in scan.cards]  # the cards that no line has taken yet
        # For each line: the copies not yet found, those that differ from it, and those that were only guessed.
        self.wanting = Counter({at: entry.count for at, entry in case.numbered() if entry.count})
        self.differing: Counter[tuple[int, Identity, str]] = Counter()
        self.guessed: Counter[int] = Counter()
        self.unconfirmed: list[int] = []  # lines whose cards showed no set and number
        for unrecognised in (False, True):  # as in a tally, where the judge taps the line
            list(self._take(lambda entry, card: card == entry.card, unrecognised))
        for at, card in self._take(
            lambda entry, card: card.sure and _agrees(entry, card) and card.set == entry.card.set
        ):
            self._note_language(at, card)
        for at, card in self._take(lambda entry, card: card.sure and _agrees(entry, card)):
            self._note_language(at, card)
            if case.deck.entries[at].card.set and at not in self.unconfirmed:
                self.unconfirmed.append(at)
        for at, card in self._take(lambda entry, card: card.sure and _is_same_card(entry, card, case.game)):
            self.differing[at, card, _OTHER_PRINT] += 1
        for at, _ in self._take(lambda entry, card: not card.sure and card.name == entry.name is not None):
            self.guessed[at] += 1
        for at, card in self._take(lambda entry, card: card.sure and card.name == entry.name):
            wrong_rarity = card.rarity != case.deck.entries[at].card.rarity
            self.differing[at, card, "Wrong rarity" if wrong_rarity else "A different card of the same name"] += 1
        # A card of the name nearest to an unrecognised line may be that line's, but cannot differ from it.
        for at, _ in self._take(lambda entry, card: card.name == entry.name is not None, unrecognised=True):
            self.guessed[at] += 1

    def _take(
        self, fits: Callable[[Entry, Identity], bool], unrecognised: bool = False
    ) -> Iterator[tuple[int, Identity]]:
        """Give out the spare cards that fit, to the lines that name a card or else to the `unrecognised` ones."""
        lines = [at for at in self.wanting if (self.case.names[at] is None) == unrecognised]
        # Lines that name a print choose first, since a line with none can take any.
        for at in sorted(lines, key=lambda at: not self.case.deck.entries[at].card.set):
            for card in [card for card in self.spare if fits(self.case.deck.entries[at], card)][: self.wanting[at]]:
                self.spare.remove(card)
                self.wanting -= Counter([at])
                yield at, card

    def _note_language(self, at: int, card: Identity) -> None:
        declared = self.case.deck.entries[at].card.language
        if declared and card.language and declared != card.language:
            self.differing[at, card, _OTHER_LANGUAGE] += 1


class _Overlap:
    """Tells the differences that one photo shows by itself from those that a card seen twice would explain."""

    def __init__(self, case: Case, scan: Scan) -> None:
        self.faces, self.was_asked = scan.maybe_twice, False
        self._spare: set[str] = set()
        self._differing: set[tuple[Identity, str]] = set()
        for photo in {item.picture for item in scan.cards if item.card.face in self.faces}:
            alone = _Pairing(case, Scan(tuple(item for item in scan.cards if item.picture == photo)))
            self._spare |= {card.face for card in alone.spare if card.sure}
            self._differing |= {(card, relation) for _, card, relation in alone.differing}

    def weighed(self, finding: Finding, card: Identity, relation: str = "") -> Finding:
        """The finding about a card that is too many, or that has this `relation` to its line."""
        is_in_one_photo = card.face in self._spare or (card, relation) in self._differing
        if finding.level is not Level.ILLEGAL or card.face not in self.faces or is_in_one_photo:
            return finding
        self.was_asked = True
        return unless_seen_twice(finding, [card])


def _agrees(entry: Entry, card: Identity) -> bool:
    if not card.cards and not entry.card.cards:  # a game with no catalogue
        return name_key(card.label) == name_key(entry.card.label)
    same_print = bool(set(card.cards) & set(entry.card.cards))
    return card.name == entry.name and card.rarity == entry.card.rarity and same_print


def _is_same_card(entry: Entry, card: Identity, game: Game) -> bool:
    is_alike = not set(map(game.identity_of, entry.card.cards)).isdisjoint(map(game.identity_of, card.cards))
    return card.name == entry.name and card.rarity == entry.card.rarity and is_alike
