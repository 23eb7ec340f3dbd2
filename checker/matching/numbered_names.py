"""Cards that a list gives by number, with or without a name: "AB01-016", "Name (AB01-016)" or "AB01-016 Name"."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from rapidfuzz import fuzz

from card_db import Card
from card_db.names import name_key
from checker.matching.card_names import CardNames
from checker.matching.card_numbers import CardNumbers, NumberedVocabulary
from checker.matching.parts import Vocabulary
from checker.model import CardFields, Identity, Level, Remark, RuleId, Sureness

RATIO_WITH_NUMBER = 75  # how like the name at the written number a misspelt name must be
_AROUND_A_NAME = " \t,:|#()[]–—-"


class NumberedNames(CardNames):
    """For a game that counts copies by number. A name alone stands for every number that has it."""

    @cached_property
    def numbers(self) -> CardNumbers:
        return CardNumbers(self.catalogue)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return NumberedVocabulary(self.game, self.catalogue, self.is_a_name, self.name_keys(), self.numbers)

    @cached_property
    def has_prints(self) -> bool:
        return True

    @cached_property
    def labels(self) -> list[str]:
        return sorted(set(map(_label, self.catalogue)))

    def looks_like_a_card(self, text: str) -> bool:
        has_a_number = any(not text[start:end].isdecimal() for start, end in self.numbers.spans(text))
        return has_a_number or super().looks_like_a_card(text)

    def lacks_its_print(self, card: Identity) -> bool:
        return len({own.full_number for own in card.cards}) > 1

    def gives_a_known_print(self, text: str) -> bool:
        number, _ = self._numbered(text)
        return bool(number and self.numbers.cards(number))

    def identify_fields(self, fields: CardFields) -> Identity:
        written = fields.number if self.numbers.cards(fields.number) else f"{fields.set} {fields.number}"
        card = self.identify(f"{fields.name} {written.strip()}".strip())
        return self.not_as_written(card, fields) if fields.rarity or fields.language else card

    def _exactly(self, text: str) -> Identity | None:
        if self._numbered(text)[0]:
            return card if (card := self.identify(text)).is_exact else None
        return super()._exactly(text)

    def _identify(self, text: str) -> Identity:
        number, name = self._numbered(text)
        if not number:
            return self._in_written_set(super()._identify(text), text)
        cards, names = self.numbers.cards(number), self.lookup(name)
        if cards and (not name or any(card.name in names for card in cards)):
            return self._found(cards)
        if cards and not names and _is_meant(name, cards[0].name):
            return self.accepted_typo(self._found(cards), name)
        offered = [*cards, *self.cards_named(names)]
        message = f"{number} is {cards[0].name}, not {name}." if cards else f"The catalogue has no card {number}."
        remark = Remark(RuleId.NAME_NUMBER_MISMATCH if cards and names else RuleId.UNKNOWN_CARD, Level.REVIEW, message)
        # Neither the name nor the number alone says which card it is, so no fault may rest on it.
        return Identity(
            names[0] if names else None,
            self.cards_named(names),
            candidates=tuple(dict.fromkeys(map(_label, offered))),
            remarks=(remark,),
        )

    def _numbered(self, text: str) -> tuple[str, str]:
        """The card number in the text, if it has exactly one, and the words beside it."""
        spans = self.numbers.spans(text)
        # A name may hold a word that looks like a number.
        spans = [(start, end) for start, end in spans if self.numbers.cards(text[start:end])] or spans
        if len(spans) != 1 or self.lookup(text):
            return "", text
        start, end = spans[0]
        return text[start:end], " ".join(side.strip(_AROUND_A_NAME) for side in (text[:start], text[end:])).strip()

    def _in_written_set(self, card: Identity, text: str) -> Identity:
        """The card with only the numbers of a set that stands after its name."""
        after = name_key(text).removeprefix(name_key(card.name or ""))
        numbers = {own.full_number for own in card.cards if own.set and name_key(own.set) == after}
        cards = tuple(own for own in card.cards if own.full_number in numbers)
        if not cards or not card.sure:
            return card
        return replace(card, cards=cards, number=cards[0].full_number if len(numbers) == 1 else None)

    def _found(self, cards: Sequence[Card]) -> Identity:
        card = Identity(cards[0].name, tuple(cards), number=cards[0].full_number, number_written=True)
        return self._with_rarity(replace(card, sureness=Sureness.FIRM), None)


def _is_meant(written: str, name: str) -> bool:
    """Whether what is `written` is a slip for this name, or some of its words."""
    is_a_part = set(map(name_key, written.split())) <= set(map(name_key, name.split()))
    is_no_longer = len(written.split()) <= len(name.split())  # a further word may mean something
    return is_a_part or (is_no_longer and fuzz.ratio(name_key(written), name_key(name)) >= RATIO_WITH_NUMBER)


def _label(card: Card) -> str:
    return f"{card.name} {card.full_number}".strip()
