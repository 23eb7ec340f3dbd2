"""Which card a photographed line names. The catalogue helps to read a name; a number is read as written."""

import re
from dataclasses import dataclass, replace
from math import inf

from rapidfuzz import process
from rapidfuzz.distance import OSA

from card_db.names import name_key
from checker.matching import line_parsing, phrases
from checker.matching.card_names import CardNames
from checker.matching.line_parsing import Parsed
from checker.matching.photos import names as search
from checker.matching.photos import slices
from checker.matching.photos.count_votes import after_any_count
from checker.matching.photos.names import Candidate
from checker.matching.photos.slices import evidence_of
from checker.model import Identity, Level, Line, Remark, RuleId, Sureness
from checker.model.calibration import SHORTEST_NAME, Calibration, NameFit
from checker.model.lattice import LookAlikes, Scorer

SHORTEST_OPEN_NAME = 5  # letters; many a title begins with a shorter name
_LEADING_COUNT = re.compile(r"\W*(?:[xX]?\d|[lI|/](?:[xX×]|\s|[A-Z]))")
_MISREAD_COUNT = re.compile(r"[lIJ|ZzSsB\d]{1,2}[xX×]?\s+|\d{1,2}[xX×]?(?=[A-Z])")
_TRAILING_COUNT = re.compile(r"(?:[(\[]?[xX×*]\s?\S{1,2}|\d{1,2}\s?[xX×]|\(\d{1,2}|:\s*\d{1,2})[)\]]?\W*$")


@dataclass(frozen=True, eq=False)
class NamedLine:
    """A line with its card, before its count is read."""

    line: Line
    typed: Parsed  # what its text would mean if it had been typed
    card: Identity
    key: str  # of the name as it stands on the line
    fit: NameFit | None = None  # None where the text was taken as if it were typed
    matched: str = ""  # the key of the name with its print or rarity, if they explain the whole line
    trailing_count: Line | None = None  # the end of the line, if the count is written there

    @property
    def has_count(self) -> bool:
        """Whether anything suggests a count, before it is read."""
        return bool(self.trailing_count or evidence_of(self.line).count_column or _LEADING_COUNT.match(self.line.text))


def name_line(line: Line, names: CardNames, habits: LookAlikes | None = None, counts_trail: bool = False) -> NamedLine:
    """Find the card that a photographed line names.

    `habits` are this writer's look-alikes. `counts_trail` says that the list's other lines end in their counts.
    """
    named = _with_any_count(line, names, habits, counts_trail)
    if named.card.sure and not named.card.set and (rivals := _english_rivals(named, names)):
        guess = replace(names.identify(rivals[0]), candidates=(named.card.label, *rivals[1:]))
        return replace(named, card=doubted(guess, line))
    return named


def _with_any_count(line: Line, names: CardNames, habits: LookAlikes | None, counts_trail: bool) -> NamedLine:
    typed, evidence = line_parsing.parse(line, names), evidence_of(line)
    limits = evidence.calibration
    if not evidence.lattices:
        card = typed.card if evidence.confidence >= limits.clean_confidence else doubted(typed.card, line)
        return NamedLine(
            line, typed, card, name_key(typed.text), matched=name_key(typed.text) if typed.card.sure else ""
        )
    ends_in_count = typed.count is not None and not re.match(r"\W*[xX]?\d", line.text)
    if (ends_in_count or counts_trail) and (count := _TRAILING_COUNT.search(line.text, 2)):
        place = (evidence.places[count.start() - 1] + evidence.places[count.start()]) / 2
        head = _name(slices.between(line, -inf, place), names, habits)
        return replace(head, line=line, trailing_count=slices.between(line, place, inf))
    named = _name(line, names, habits)
    if named.card.sure and not named.has_count and 2 * name_key(line.text).find(named.key) > len(name_key(line.text)):
        return replace(named, card=doubted(named.card, line))  # a name at the end of a sentence may be only a word
    if named.card.sure and named.card.rarity_written and re.search(r"\s\W*[^\W\d]\W*$", line.text):
        # One letter is too little ink for a rarity to rest on.
        return replace(named, card=replace(doubted(named.card, line), sureness=named.card.sureness.of_name_alone))
    return named


def _name(line: Line, names: CardNames, habits: LookAlikes | None) -> NamedLine:
    """Take a cleanly read line as if it were typed, and search the catalogue for any other."""
    typed, evidence = line_parsing.parse(line, names), evidence_of(line)
    limits, key = evidence.calibration, name_key(typed.text)
    clean = evidence.confidence >= limits.clean_confidence
    if not names.catalogue:
        typed = _with_misread_count(typed, names)
        clean = clean or (evidence.printed and evidence.confidence >= limits.print_confidence)
        return NamedLine(line, typed, typed.card if clean else doubted(typed.card, line), name_key(typed.text))
    if clean and typed.card.sure and not typed.card.remarks and len(key) >= (1 if typed.count else SHORTEST_NAME):
        return NamedLine(line, typed, typed.card, key, matched=key)
    return _by_lattices(line, typed, names, habits)


def _english_rivals(named: NamedLine, names: CardNames) -> list[str]:
    """The English names that are a letter away, where the card was found by its name in another language.

    There are so many of those that a misread letter often gives one: "Brian" is the German Brandon, or a misread Briar.
    """
    key, english = name_key(named.typed.text), names.catalogue.english_index
    if key in english or key not in names.catalogue.foreign_index:
        return []
    near = process.extract(key, list(english), scorer=OSA.distance, score_cutoff=1)
    return [name for own, _, _ in near for name in english[own] if name != named.card.name]


def _with_misread_count(typed: Parsed, names: CardNames) -> Parsed:
    """The line without a short first word that could be a misread count."""
    lead = _MISREAD_COUNT.match(typed.text) if typed.count is None else None
    if not lead:
        return typed
    phrase = phrases.read(typed.text[lead.end() :], names)
    return replace(typed, text=phrase.text, card=phrase.card)


def _by_lattices(line: Line, typed: Parsed, names: CardNames, habits: LookAlikes | None) -> NamedLine:
    """Find the catalogue name that best fits the character probabilities, and decide how sure it is."""
    evidence = evidence_of(line)
    limits, scorer = evidence.calibration, Scorer(evidence.lattices, habits)
    read = [lattice.best_key() for lattice in evidence.lattices]
    candidates, fit = search.best_names(scorer, after_any_count(scorer, evidence), read, names, limits)
    best, uncounted = candidates[0], _with_misread_count(typed, names)
    as_read = NamedLine(line, typed, Identity(), name_key(uncounted.text), fit)
    sure, legible = not limits.name_doubts(fit), evidence.confidence >= limits.clean_confidence
    is_a_scrap = max(map(len, read)) < len(best.key) / 2
    begins_other_words = best.is_open and fit.letters < SHORTEST_OPEN_NAME and not as_read.has_count
    fits = sure or limits.is_recognised(fit, as_read.has_count, names.game.counted)
    recognised = fits and not is_a_scrap and not begins_other_words
    written = uncounted.card
    is_of_a_new_set = written.needs_update and written.set and (legible or written.set in names.gaps.sets)
    if is_of_a_new_set and (best.is_open or not sure):
        # No name in the catalogue explains a line from a set that it lacks. The update reads the same ink again.
        card = replace(written, sureness=written.sureness.unconfirmed if legible else Sureness.RECOGNISED)
        return replace(as_read, card=card)
    is_short = any(remark.rule == RuleId.AMBIGUOUS_CARD for remark in written.remarks) and as_read.has_count
    if (legible and (written.sure or not sure)) or (is_short and not sure) or (written.sure and best.is_open):
        # The text was read well enough to stand, so anything odd in it is what the player wrote.
        card = written if legible or not written.sure else doubted(written, line)
        if recognised and not card.recognised:
            card = replace(card, sureness=Sureness.RECOGNISED)
        if card.name or card.needs_update or not recognised:
            # The letter that was forgiven as a typo may be the count, so the key is the name's own.
            key = best.key if card.name in best.names else as_read.key
            return replace(as_read, card=card, key=key, matched=key if card.sure else "")
    offered = tuple(dict.fromkeys(_label(candidate) for candidate in candidates))
    if not recognised:
        unknown = Identity(candidates=offered if fit.letters > 2 and len(read[0]) > 3 else ())
        return replace(as_read, card=doubted(unknown, line))
    card, ending_sure = _identity(scorer, best, names, limits)
    ending_sure = ending_sure and not _ends_in_initials(line, best, names)
    sureness = card.sureness if limits.is_firm(fit) else card.sureness.unconfirmed
    if not (sure and ending_sure):
        card = doubted(replace(card, candidates=tuple(dict.fromkeys([card.label, *card.candidates, *offered]))), line)
        sureness = sureness.of_name_alone if sure and not best.is_open else Sureness.RECOGNISED
    card = replace(card, sureness=max(sureness, Sureness.RECOGNISED))
    return NamedLine(line, typed, card, best.key, fit, "" if best.is_open else best.key + best.ending.key)


def _ends_in_initials(line: Line, best: Candidate, names: CardNames) -> bool:
    """Whether a letter or two after the name is unexplained, in a game where that could stand for a rarity."""
    last = name_key(line.text.rpartition(" ")[2])
    is_left_over = last.isalpha() and len(last) < SHORTEST_NAME and not best.ending.key and " " in line.text
    return bool(names.game.rarities) and is_left_over and name_key(best.names[0].rpartition(" ")[2]) != last


def _identity(scorer: Scorer, best: Candidate, names: CardNames, limits: Calibration) -> tuple[Identity, bool]:
    """The best name with what follows it, and whether that ending is sure."""
    name = names.spelling_of(best.names)
    if best.is_open:
        return names.identify(name), False
    card = names.identify(_label(best) if best.ending.card else f"{name}{best.ending.text}")
    if not best.ending.card:
        return card, search.rarity_gap(best) >= limits.rarity_gap
    written, set_gap, number_gap = search.printed_as(scorer, best, names)
    if min(set_gap, number_gap) < -limits.as_written_gap:
        other = names.identify(f"{name} {written}")
        return replace(other, candidates=(card.label, *other.candidates)), False
    return card, set_gap >= limits.set_gap and number_gap >= limits.number_gap


def _label(candidate: Candidate) -> str:
    ending = candidate.ending
    return str(ending.card) if ending.card else candidate.names[0] + ending.text


def doubted(card: Identity, line: Line) -> Identity:
    """The card as a mere guess. It gets an UNREADABLE remark unless it already has one that needs review."""
    remarks = tuple(remark for remark in card.remarks if remark.level is not Level.NOTE)
    guess = f"Best guess: {card.label}." if card.name else "It is like no card in the catalogue."
    unreadable = Remark(RuleId.UNREADABLE, Level.REVIEW, f"“{line.written}” could not be read for sure. {guess}")
    sureness = min(card.sureness, Sureness.RECOGNISED if card.cards else Sureness.UNKNOWN)
    return replace(card, sureness=sureness, remarks=remarks or (unreadable,))
