"""Cut a typed line that holds several cards, or a heading and its cards, into lines of their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from checker.matching import headings, line_parsing, phrases
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed, without_markup
from checker.matching.parts import Kind, Part, holds, places_in
from checker.matching.remarks import is_a_print
from checker.model import Line

FEW_PIECES = 3  # with no more than these, words after a comma may as well be a remark
_BETWEEN_CARDS = re.compile(r"(?i)\s*[,;|•·\t]\s*(?:and\s+)?|\s+(?:and|[/+&–—-])\s+|\.\s+|/(?=[^\W\d])|\s{3,}")
_NO_CUT_INSIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|~~.*?~~|(?<!:)//.*|\s#\s.*")
_LABEL = re.compile(r"(?P<label>[^:]{2,40}?)\s*(?::|\s(?:[–—=-]|is|are)\s)\s*(?P<cards>\S.*)")
_EACH = re.compile(
    r"(?i)(?P<count>\w+)\s+(?:of each|each|apiece)(?:\s+of)?[\s:–—-]+(?P<cards>.+)"
    r"|(?P<before>.|.+?(?<![\s:,(–—-]))[\s:,(–—-]+(?P<last>\w+)\s+(?:of each|each|apiece)\)?\.?"
)
_BY_PRINT = re.compile(r"(?P<count>\d\d?)x? (?P<name>[^(]+?) ?\((?P<prints>\d.*)\)")
_ROW_NUMBER = re.compile(r"(?<!\S)\d\d?[.)] (?=[^\W\d])")
_NOT_A_PLAIN_LIST = (Kind.CHANGE, Kind.DOUBT, Kind.APART)


def pieces(line: Line, names: CardNames, zone: str | None = None) -> list[Line]:
    """The lines that this one stands for. Most stand for themselves. `zone` is that of the heading above."""
    text = without_markup(line.text)
    if (
        line.count is not None
        or line.fields
        or (_is_one_card(text, names) and not (names.game.rarities and ":" in text))
    ):
        return [line]
    if labelled := _after_a_label(line, names):
        return labelled
    if by_print := _by_print(text, names):
        return [replace(line, text=own, spare=() if at else line.spare) for at, own in enumerate(by_print)]
    is_by_name_alone = not names.catalogue and zone in names.game.zones and not re.search(r"\d", text)
    if is_by_name_alone and len(cards := _cards(line, names, under_a_heading=True)) > 1:
        doubt = "It may be one name, or a choice." if len(cards) < FEW_PIECES else None
        return [replace(card, count_doubt=doubt) for card in cards]
    return _after_an_opening(line, names) or _cards(line, names)


def _after_a_label(line: Line, names: CardNames) -> list[Line]:
    """The heading and the cards of "Supporters: 4 Iono, 2 Arven" or "2 rares - Wise Wasp, Kind Kudu"."""
    found = _LABEL.fullmatch(without_markup(line.text))
    heading = next(iter(headings.headings(found["label"], names)), None) if found else None
    if not found or not heading or heading.is_total:
        return []
    is_plain = headings.heading(found["label"], names)
    if not (is_plain or heading.rarity):
        return []
    cards = _cards(replace(line, text=found["cards"], spare=()), names, under_a_heading=heading.zone != headings.MAIN)
    if not is_plain and len(cards) == 1:  # "1 Rare - Wise Wasp" is one card's line
        return []
    counts = (int(own.count) if own.count and own.count.isdecimal() else None for own in cards)
    if all(headings.is_a_price(count, heading.rarity, line.text, names) for count in counts):
        cards = [replace(own, count=None) for own in cards]  # "Rares: Wise Wasp, Kind Kudu (2 each)" gives their price
    first = line_parsing.parse(cards[0], names)
    # "Trainer: Ash" gives the player's name, and "Deck: Gardevoir ex" the deck's.
    needs_a_count = names.game.counted and (not names.game.headings_decide or heading.zone == headings.MAIN)
    is_named = first.card.sure and (len(cards) > 1 or heading.zone != headings.MAIN) and not needs_a_count
    is_a_card = is_named or first.count is not None or first.card.number_written or heading.is_apart
    if not is_a_card or headings.headings(cards[0].text, names):
        return []
    return [replace(line, text=re.sub(r" \d$", "", found["label"]) + ":"), *cards]


def _by_print(text: str, names: CardNames) -> list[str]:
    """A line for each print of "3 Hoothoot (2 SCR 114, 1 PRE 77)", if their counts add up."""
    found = _BY_PRINT.fullmatch(text)
    prints = [own.split(maxsplit=1) for own in re.split(r"\s*(?:[,;+]|\sand\s)\s*", found["prints"])] if found else []
    if not found or not all(len(own) == 2 and own[0].rstrip("x").isdecimal() for own in prints):
        return []
    cards = [names.exactly(f"{found['name']} {code}") for _, code in prints]
    adds_up = sum(int(count.rstrip("x")) for count, _ in prints) == int(found["count"])
    is_plain = adds_up and all(card and card.set for card in cards)
    return [f"{count} {found['name']} {code}" for count, code in prints] if is_plain else []


def _after_an_opening(line: Line, names: CardNames) -> list[Line]:
    """The heading and the cards of a sentence such as "For energy I have 7 Fire and 3 Water"."""
    text = without_markup(line.text)
    first = next((part for part in names.vocabulary.scan(text) if part.may_be_a_count), None)
    opening = headings.heading(text[: first.start], names) if first and first.start else None
    if not first or not opening or opening.is_total or not opening.zone:
        return []
    cards = _cards(replace(line, text=text[first.start :].rstrip("."), spare=()), names)
    is_a_card = line_parsing.parse(cards[0], names).is_known
    return [replace(line, text=text[: first.start].strip()), *cards] if is_a_card else []


def _is_one_card(text: str, names: CardNames) -> bool:
    """Whether all after its count is one card, with the commas and dashes that its name or its print may hold."""
    return bool(names.exactly(re.sub(r"^\d+x? ", "", text)))


def _cards(line: Line, names: CardNames, under_a_heading: bool = False) -> list[Line]:
    text = without_markup(line.text)
    parts = _outside_remarks(text, names)
    if holds([part for part in parts if not part.is_a(Kind.NAME)], *_NOT_A_PLAIN_LIST) or re.search(
        r"(?i)\sor\s", text
    ):
        return [line]
    if (each := _EACH.fullmatch(text)) and (count := line_parsing.count_in(each["count"] or each["last"], names)):
        listed = _between_separators(each["cards"] or each["before"], names)
        return [replace(line, text=piece, count=str(count)) for _, piece in listed]
    texts = _numbered_rows(text, names)
    texts = texts or [cut for piece in _joined(text, names, under_a_heading) for cut in _at_counts(piece, names)]
    lines = [replace(line, text=piece, spare=() if at else line.spare) for at, piece in enumerate(texts)]
    if len(lines) < 2:
        return [line]
    cards = [line_parsing.parse(own, names) for own in lines if not headings.headings(own.text, names)]
    if not cards or not (under_a_heading or _is_a_list(cards, names)):
        return [line]
    is_short = len(cards) <= FEW_PIECES or sum(card.count is not None for card in cards) <= len(cards) / 2
    # "2 Judge, Iono" and "Judge and Iono x2" may be two of each.
    may_be_for_all = cards[0].count is not None or (
        cards[-1].count is not None and not cards[-1].line.text[0].isdigit()
    )
    if is_short and may_be_for_all and names.game.counted:
        uncounted = [card.line for card in cards if card.count is None]
        lines = [replace(own, count_doubt="It has no count.") if own in uncounted else own for own in lines]
    return lines


def _numbered_rows(text: str, names: CardNames) -> list[str]:
    """Each row of "1. Wise Wasp 2. Kind Kudu". Where cards have counts, such a number may end the card before it."""
    if names.game.counted:
        return []
    in_remarks = _places_in_remarks(text)  # such as "(PSA 10)"
    starts = [found.start() for found in _ROW_NUMBER.finditer(text) if found.start() not in in_remarks]
    if starts[:1] != [0] or len(starts) < 2:
        return []
    return [text[start:end].strip(" \t,;") for start, end in pairwise([*starts, len(text)])]


def _is_a_list(cards: Sequence[Parsed], names: CardNames) -> bool:
    """Whether the pieces are cards, and no sentence or title that names some."""
    counted = sum(card.count is not None or bool(re.search(r"\s\d\d?$", card.text)) for card in cards)
    if names.game.counted:
        begins_as_one = cards[0].count is not None or cards[0].card.name_sure
        return (begins_as_one and counted > 0) or all(card.card.number_written for card in cards)
    return sum(card.card.sure for card in cards) > len(cards) / 2 or counted == len(cards)


def _places_in_remarks(text: str) -> set[int]:
    return places_in(found.span() for found in _NO_CUT_INSIDE.finditer(text))


def _outside_remarks(text: str, names: CardNames) -> list[Part]:
    in_remarks = _places_in_remarks(text)
    return [part for part in names.vocabulary.scan(text) if part.start not in in_remarks]


def _between_separators(text: str, names: CardNames) -> Iterator[tuple[int, str]]:
    """Each stretch between commas and the like, with where it starts. A name or a remark may hold those too."""
    whole = [found.span() for found in _NO_CUT_INSIDE.finditer(text)]
    whole += [(part.start, part.end) for part in names.vocabulary.scan(text) if not part.is_a(Kind.FILLER, Kind.TURN)]
    start, uncut = 0, places_in(whole)
    for found in _BETWEEN_CARDS.finditer(text):
        if uncut.isdisjoint(range(*found.span())):
            if text[start : found.start()].strip():
                yield start, text[start : found.start()]
            start = found.end()
    if text[start:].strip():
        yield start, text[start:]


def _joined(text: str, names: CardNames, under_a_heading: bool) -> list[str]:
    """The stretches, where one that begins no card stays with its card: "4, Iono, PAL 185, foil"."""
    spans: list[tuple[int, int]] = []
    has_a_card = False
    for start, piece in _between_separators(text, names):
        begins = _begins_a_card(piece, names, under_a_heading)
        if not spans or (begins and has_a_card):
            spans.append((start, start + len(piece)))
        else:
            spans[-1] = (spans[-1][0], start + len(piece))
        has_a_card = has_a_card or begins or holds(names.vocabulary.scan(piece), Kind.WORD)
    return [text[start:end].strip(" .") for start, end in spans]


def _begins_a_card(text: str, names: CardNames, under_a_heading: bool) -> bool:
    parts = _outside_remarks(text, names)
    has_words = holds(parts, Kind.WORD) and not is_a_print(parts, names)
    if not names.catalogue:
        return has_words and (under_a_heading or any(part.may_be_a_count for part in (parts[0], parts[-1])))
    if not parts or not (has_words or any(map(_is_a_name, parts))):
        return len(parts) > 1 and bool(headings.heading(text, names)) and not holds(parts, Kind.RARITY, Kind.POINTS)
    is_named = _is_a_name(parts[0]) and not parts[0].is_a(Kind.RARITY) and not names.is_a_subtitle(text)
    has_a_count = parts[0].may_be_a_count or parts[-1].is_a(Kind.COUNT)
    is_like_a_name = len(parts) > 1 and (not names.game.counted or holds(parts, Kind.SET))
    return is_named or has_a_count or (is_like_a_name and bool(phrases.read(text, names).card.cards))


def _is_a_name(part: Part) -> bool:
    return part.is_a(Kind.NAME) and not (part.is_a(Kind.SET) and part.text.isupper())


def _at_counts(text: str, names: CardNames) -> list[str]:
    """The text cut before each card, where its line breaks were lost: "4 Dreepy TWM 128 4 Ultra Ball"."""
    parts = _outside_remarks(text, names)
    if len(parts) < 2 or _is_one_card(text, names):
        return [text]
    first = next((part for part in parts if not part.is_a(Kind.ZONE, Kind.MAIN)), parts[0])
    if not names.catalogue:
        cuts = [one.start for one, two in pairwise(parts[1:]) if one.may_be_a_count and two.text[0].isupper()]
        cuts = cuts if first.may_be_a_count and len(cuts) >= FEW_PIECES else []
    elif first.may_be_a_count and (names.game.counted or first.number == 1):
        cuts = [
            one.start for one, two in pairwise(parts) if one.may_be_a_count and _is_a_name(two) and one is not first
        ]
        cuts = [cut for cut in cuts if re.search(r"[^\W\dx]", text[:cut])]
    elif _is_a_name(first) and text[0] != "@" and text[first.end : first.end + 1] != ":":  # "Iono:" may be the sender
        counted = (Kind.COUNT, Kind.NUMBER) if names.game.counted else tuple(Kind)
        cuts = [two.start for one, two in pairwise(parts) if _is_a_name(two) and one.is_a(*counted)]
    else:
        cuts = []
    if len(cuts) >= 2:
        labels = (part for part in parts if part.is_a(Kind.ZONE, Kind.TOTAL) and not part.is_a(Kind.NAME))
        cuts += [part.start for part in labels if re.match(r"(?i)( cards)?\s?[:(]", text[part.end :])]
    return [piece for start, end in pairwise([0, *sorted(cuts), len(text)]) if (piece := text[start:end].strip())]


def with_counts_joined(lines: Sequence[Line], names: CardNames) -> Sequence[Line]:
    """The lines, where a web page's table was pasted with each count on a line of its own."""
    told = [line for line in lines if line.text.strip()]
    alone = [at for at, line in enumerate(told) if re.fullmatch(r"(?i)x?\d\d?x?", line.text.strip())]
    if len(alone) < max(FEW_PIECES, 0.3 * len(told)) or any(line.fields or line.count or line.spare for line in lines):
        return lines
    before_the_first = line_parsing.parse(told[alone[0] - 1], names) if alone[0] else None
    step = -1 if before_the_first and before_the_first.card.sure and alone[-1] + 1 in (len(told), *alone) else 1
    is_count, joined = set(alone), dict(enumerate(told))
    for at in alone:
        if at + step in joined and at + step not in is_count:
            words = [told[own].text.strip() for own in sorted((at, at + step))]
            joined[at + step] = replace(told[at + step], text=" ".join(words))
            del joined[at]
    return list(joined.values())
