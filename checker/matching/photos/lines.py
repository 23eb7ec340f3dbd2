"""Match a line that OCR read. The catalogue helps to read a name; a count or a number is read as written."""

import re
from collections.abc import Sequence
from dataclasses import replace

from card_db.names import name_key
from checker.game import Game
from checker.games.plain import PlainNames
from checker.lattice import Floats, Scorer
from checker.matching import counts, notes, sureness
from checker.matching.counts import Parsed
from checker.matching.photos import counts as seen_counts
from checker.matching.photos import names as seen_names
from checker.matching.photos.names import Candidate
from checker.model import Evidence, Identity, Level, Line, Remark

HEADING_MISFIT_PER_LETTER = 1.3
_LABELS = ("Name", "Player name", "Player ID", "Player", "Date of birth", "Deck name")
_ROW_NUMBER = re.compile(r"#?(\d{1,2})[.):]?\s+(?=[x×]?\d{1,2}\s*[x×]?\s+\S)")


def tidy_heading(line: Line, game: Game) -> Line:
    """Spell a misread heading or label right, so that it is known for one."""
    evidence = line.evidence
    if not evidence or not evidence.lattices or notes.heading(line.text, game) or re.match(r"\W*\d", line.text):
        return line
    scorer = Scorer(evidence.lattices)
    headings = [text for zone in game.zones.values() for text in (zone.name, f"{zone.name}s", *zone.headings)]
    total = re.search(r"[\s:(-]+(\d{1,2})\)?$", line.text)
    for texts, rest, suffix in (
        ([*headings, "Total"], 0.001, f" {total[1]}" if total else ""),
        (_LABELS, 0.9, ""),
    ):
        keys = [name_key(text + suffix) for text in texts]
        scores = scorer.scores(scorer.skip(scorer.extend(scorer.start(), keys), rest))
        fitting = [at for at, key in enumerate(keys) if -scores[at] <= HEADING_MISFIT_PER_LETTER * (len(key) - 2)]
        if fitting and texts is _LABELS:
            label = max((texts[at] for at in fitting), key=len)
            words = re.split(r"[\s:]+", line.text, maxsplit=len(label.split()))
            if line.text.lower().startswith(label.lower()):
                return replace(line, text=f"{label}: {line.text[len(label) :].lstrip(': ')}")
            # A card's name may begin like a label, but a label is a word of its own.
            if abs(len(name_key("".join(words[:-1]))) - len(name_key(label))) <= 1:
                return replace(line, text=f"{label}: {words[-1]}")
        elif fitting:
            return replace(line, text=texts[max(fitting, key=lambda at: scores[at])] + suffix)
    return line


def parse(line: Line, names: PlainNames) -> Parsed:
    evidence = line.evidence
    assert evidence
    typed = counts.parse(line, names)
    parsed = _decoded(typed, evidence, names) if evidence.lattices else _by_confidence(typed, evidence)
    if evidence.ticked:
        parsed = replace(parsed, card=_with_ticked_rarity(parsed.card, evidence))
    if evidence.cut_off or evidence.poor or evidence.altered:
        why = "may be struck out" if evidence.altered else "is cut off" if evidence.cut_off else "is hard to read"
        doubt = f"The line {why}." if parsed.count is not None or parsed.card.recognised else None
        return replace(parsed, card=_doubted(parsed.card, line), count_doubt=doubt, firm_doubt=True)
    return parsed


def doubt_overwritten(item: Parsed, lines: Sequence[Parsed]) -> Parsed:
    """Compare a count with the same count on the other lines of its picture."""
    evidence = item.line.evidence
    if not evidence or not evidence.count_travel or item.count is None or item.count_doubt:
        return item
    peers = [
        (other.count, other.line.evidence.count_travel)
        for other in lines
        if other is not item and other.line.evidence and other.line.evidence.count_travel
        if (len(str(other.count)), other.line.picture) == (len(str(item.count)), item.line.picture)
    ]
    same = [travel for count, travel in peers if count == item.count]
    key = f"{item.count}{'' if item.may_be_row_number else 'x'}"
    overwritten = sureness.is_overwritten(key, evidence.count_travel, same, [travel for _, travel in peers])
    return replace(item, count_doubt="It looks written over.") if overwritten else item


def _with_ticked_rarity(card: Identity, evidence: Evidence) -> Identity:
    rarities = dict.fromkeys([*evidence.ticked, *([card.rarity] if card.rarity_written and card.rarity else [])])
    names = dict.fromkeys(filter(None, [card.name, *(label.partition(" - ")[0] for label in card.candidates)]))
    offered = tuple(f"{name} - {rarity}" for name in names for rarity in rarities)
    card = replace(card, rarity=evidence.ticked[0], rarity_written=True, candidates=() if card.sure else offered)
    if evidence.ticks_clear and len(rarities) == 1:
        return card
    remark = Remark("unreadable", Level.REVIEW, f"It is not clear which rarity is ticked for {card.name or 'a card'}.")
    return replace(card, sure=False, candidates=offered, remarks=(*card.remarks, remark))


def _by_confidence(typed: Parsed, evidence: Evidence) -> Parsed:
    card = replace(typed.card, recognised=typed.card.name_sure)
    if evidence.confidence >= sureness.TESSERACT_CONFIDENCE:
        return replace(typed, card=card)
    doubt = None if typed.count is None else "It was hard to read."
    return replace(typed, card=_doubted(card, typed.line), count_doubt=doubt)


def _decoded(typed: Parsed, evidence: Evidence, names: PlainNames) -> Parsed:
    line, scorer = typed.line, Scorer(evidence.lattices)
    row_number = _ROW_NUMBER.match(line.text)
    start = scorer.extend(scorer.start(), [row_number[1]]) if row_number else scorer.start()
    count_last = typed.count is not None and not re.match(r"\W*[xX]?\d", line.text)
    clean = evidence.confidence >= sureness.CLEAN_CONFIDENCE
    exact = typed.card.sure and not typed.card.remarks and len(name_key(typed.text)) > (typed.count is None) * 2
    if not names.catalogue:
        typed = _with_misread_count(typed, names)
        clean = clean or (evidence.printed and evidence.confidence >= sureness.PRINT_CONFIDENCE)
        card, rest = typed.card if clean else _doubted(typed.card, line), name_key(typed.text)
    elif clean and exact:
        card, rest = replace(typed.card, recognised=True), name_key(typed.text)
    else:
        card, rest = _best_card(scorer, start, typed, names, f"x{typed.count}" if count_last else "")
    if count_last:
        return replace(typed, card=card, count_doubt=None if clean else "It was hard to read.")
    # Where counts are not the custom, the first word is rarely one.
    own_crop = not row_number and (names.game.counted or typed.count is not None)
    count = seen_counts.read_count(scorer, start, rest, evidence, own_crop=own_crop)
    if not (card.recognised or (len(rest) > 2 and not names.catalogue) or (clean and len(rest) > 2)):
        # A speck or a scrawl may read as a number, so it must not add to the deck for sure.
        if count.number is None or sum(map(str.isalpha, line.text)) < 3:
            return Parsed(line, typed.text, replace(card, name=None, cards=()))
        return Parsed(line, typed.text, card, count.number, count_doubt="It may not be a card.", firm_doubt=True)
    doubt = None
    if count.number is not None and not count.sure:
        doubt = "It was hard to read" + (f", and may be {count.others[0]}." if count.others else ".")
    elif not count.sure and card.recognised and own_crop:
        doubt = "There may be a count before the name."
    plain = count.number is not None and not row_number and not re.match(r"\S{1,2}\s?[xX×]", line.text)
    punctuated = plain and bool(re.match(r"\S{1,2}[.)]", line.text))
    return Parsed(line, typed.text, card, count.number, plain, punctuated, doubt, count.others)


def _with_misread_count(typed: Parsed, names: PlainNames) -> Parsed:
    """With no catalogue to show where the name begins, a short first word that could be a numeral is not part of it."""
    lead = re.match(r"[lIJ|ZzSsB\d]{1,2}[xX×]?\s+|\d{1,2}[xX×]?(?=[A-Z])", typed.text) if typed.count is None else None
    text = typed.text[lead.end() :] if lead else typed.text
    return replace(typed, text=text, card=names.identify(text))


def _best_card(scorer: Scorer, start: Floats, typed: Parsed, names: PlainNames, last: str) -> tuple[Identity, str]:
    """The card, and the key of its name as it stands on the line."""
    line = typed.line
    assert line.evidence
    if last:
        scorer = Scorer([lattice.without_last(len(last)) for lattice in line.evidence.lattices])
        start = scorer.start()
    before = seen_counts.after_any_count(scorer, start, line.evidence)
    read = [lattice.best_key() for lattice in line.evidence.lattices]
    candidates, fit = seen_names.best_names(scorer, before, read, names)
    best = candidates[0]
    text = _with_misread_count(typed, names).text
    legible = line.evidence.confidence >= sureness.CLEAN_CONFIDENCE
    written = names.identify(text)
    is_short = any(remark.rule == "ambiguous-card" for remark in written.remarks)
    if (legible and (written.sure or not fit.sure)) or (is_short and not fit.sure) or (written.sure and best.is_open):
        # It was read well enough, and what is odd about it is the player's own.
        card = written if legible or not written.sure else _doubted(written, line)
        return replace(card, recognised=fit.recognised or card.name_sure), name_key(text)
    offered = tuple(dict.fromkeys(_label(candidate) for candidate in candidates))
    if not fit.recognised or len(read[0]) < len(best.key) / 2:
        unknown = Identity(candidates=offered if fit.letters > 2 and len(read[0]) > 3 else ())
        return _doubted(unknown, line), name_key(text)
    card, sure = _identity(scorer, best, names, text)
    card = replace(card, recognised=True, firm=fit.firm)
    if fit.sure and sure:
        return card, best.key
    card = replace(card, candidates=tuple(dict.fromkeys([card.label, *card.candidates, *offered])))
    return replace(_doubted(card, line), name_sure=fit.sure and card.name_sure), best.key


def _identity(scorer: Scorer, best: Candidate, names: PlainNames, text: str) -> tuple[Identity, bool]:
    """The best name with what follows it, and whether that ending is sure."""
    name = names.spelling_of(best.names)
    if best.is_open:
        return replace(names.identify(name), name_sure=False), False
    card = names.identify(_label(best) if best.ending.card else f"{name}{best.ending.text}")
    if not best.ending.card:
        return card, seen_names.rarity_gap(best) >= sureness.RARITY_GAP
    written, set_gap, number_gap = seen_names.printed_as(scorer, best, names)
    if min(set_gap, number_gap) < -sureness.AS_WRITTEN_GAP:
        other = names.identify(f"{name} {written}")
        return replace(other, candidates=(card.label, *other.candidates)), False
    return card, set_gap >= sureness.SET_GAP and number_gap >= sureness.NUMBER_GAP


def _label(candidate: Candidate) -> str:
    ending = candidate.ending
    return str(ending.card) if ending.card else candidate.names[0] + ending.text


def _doubted(card: Identity, line: Line) -> Identity:
    """The card as a guess. What is unclear as written keeps its own finding."""
    remarks = tuple(remark for remark in card.remarks if remark.level is not Level.NOTE)
    guess = f"Best guess: {card.label}." if card.name else "It is like no card in the catalogue."
    ours = Remark("unreadable", Level.REVIEW, f"“{line.written}” could not be read for sure. {guess}")
    return replace(card, sure=False, name_sure=False, remarks=remarks or (ours,))
