"""The cards against their list, by photo or by tally. A `scope` is the start of the drafts' names."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from checker import (
    Back,
    Checker,
    Deck,
    DeckcheckError,
    Document,
    Finding,
    Identity,
    Inspection,
    Level,
    Picture,
    Report,
    RuleId,
    Scan,
    SlabLabel,
    Verdict,
)
from checker.rules import PROTECTOR_KINDS
from checker.ui import background, style
from checker.ui.browser import files, forms, link
from checker.ui.browser.forms import Field
from checker.ui.parts import pictures, report_display, scan_editor, tally, updating
from checker.vision.drawing import back_marks

T = TypeVar("T")
MOST_MARKED = 20  # copies of one card
_GRAVITY = (Verdict.LEGAL, Verdict.REVIEW, Verdict.ILLEGAL)
_BEGIN_WITH_NO_LIST = "Photograph the cards, or give a list to tally them against."
_COMPLETE_THE_PHOTOS = "Photograph the other cards, and settle any in doubt. Then tick “The deck holds no other card”."
_ANSWERS = {"yes": "Yes", "no": "No"}
_HIDDEN_NOTES = (RuleId.LIST_ONLY, RuleId.ASSUMED_RARITY, RuleId.REPRINT)  # about the list, not the cards in hand


@dataclass(frozen=True)
class Outcome:
    """What a deck check has found so far."""

    report: Report | None  # None with neither a list nor photos
    has_cards: bool  # they were photographed or tallied

    @property
    def verdict(self) -> Verdict | None:
        """None while nothing is known to be wrong and no card has been seen."""
        is_decided = self.report and (self.has_cards or self.report.verdict is Verdict.ILLEGAL)
        return self.report.verdict if self.report and is_decided else None


def show(
    checker: Checker,
    deck: Deck | None,
    scope: str,
    verdict: DeltaGenerator,
    accepted: dict[str, str] | None = None,
    whose: str = "",
    doubts: tuple[Finding, ...] = (),
) -> Outcome:
    """Draw a deck check's controls and findings, and in the `verdict`'s place its banner.

    With no `deck`, the photographed cards are the deck. `accepted` is passed on to `Checker.judge`. `doubts` are
    added to the findings.
    """
    has_list = deck is not None
    st.subheader("The cards", anchor=False)
    with st.container():
        tallied = tally.show(checker, deck, f"{scope}/tally") if deck else None
    with st.container():
        photographed = _faces(checker, scope, verdict, has_list)
        if tallied and photographed:
            style.box("note", "Both the tally and the photos count. The graver result is shown.")
    st.subheader("Backs and protectors", anchor=False)
    with st.container():
        backs = _backs(checker, scope, verdict)
    labels: tuple[SlabLabel, ...] = ()
    has_cards = bool(tallied or photographed)
    if deck is None and photographed:
        deck, labels, photographed = checker.deck_from(photographed), photographed.labels, None
    inspection = Inspection(None, backs, labels, _checklist(checker, scope), _marked(checker, deck, scope))
    ways: list[tuple[Scan | None, tuple[Finding, ...]]] = [(tallied.scan, tallied.findings)] if tallied else []
    ways += [(photographed, ())] if photographed or not ways else []
    reports = []
    for scan, findings in ways:
        if deck:
            report = checker.judge(deck, "", replace(inspection, scan=scan), accepted)
            reports.append(replace(report, findings=(*doubts, *findings, *report.findings)))
    outcome = Outcome(max(reports, key=lambda report: _GRAVITY.index(report.verdict), default=None), has_cards)
    with verdict:
        if outcome.report and outcome.verdict:
            report_display.show_verdict(outcome.report, checker, whose)
        else:
            advice = "Tally the cards, or photograph them." if has_list else _BEGIN_WITH_NO_LIST
            style.banner("note", "Not checked yet", f"{whose}. {advice}" if whose else advice)
    with st.container():
        for finding in outcome.report.findings if outcome.report else ():
            if finding.level is not Level.NOTE or finding.rule not in _HIDDEN_NOTES:
                report_display.show_finding(finding if has_list else _without_list(finding))
                if finding.needs_update and not finding.accepted:
                    updating.button()
    return outcome


def _without_list(finding: Finding) -> Finding:
    """The finding as it is shown where the photographed cards are the deck, so that there are no lines to look at."""
    may_be_short = finding.rule == RuleId.DECK_SIZE and finding.level is Level.REVIEW
    return replace(finding, entries=(), remedy=_COMPLETE_THE_PHOTOS if may_be_short else finding.remedy)


def _read_each(
    name: str, checker: Checker, read: Callable[[Document, Checker], T], verdict: DeltaGenerator
) -> Iterator[tuple[str, T]]:
    """The id of each photo of the draft `name`, with what `read` found in it. Failures are shown."""
    what = name.rpartition("/")[2]
    if not all(background.is_done(what, [own], checker) for own in files.ids(name)):
        with verdict:
            style.banner("reading", "Reading…", "Each photo takes a few seconds.")
    try:
        documents = files.documents(name)
    except DeckcheckError as error:
        style.box("error", str(error))
        return
    for own, document in documents.items():
        try:
            yield own, background.result(what, {own: document}, checker, partial(read, document))
        except DeckcheckError as error:
            style.box("error", f"{document.name}: {error}")


def _faces(checker: Checker, scope: str, verdict: DeltaGenerator, can_tally: bool = False) -> Scan | None:
    hint = f"{'Or photograph' if can_tally else 'Photograph'} them face up, each card in one photo only."
    files.choose(f"{scope}/faces", "Photos of the cards", hint, camera=True)
    read = _read_each(f"{scope}/faces", checker, lambda photo, own: own.scan(photo), verdict)
    scans = [scan_editor.show(checker, scan, f"{scope}/{own}") for own, scan in read]
    if not scans:
        return None
    whole = forms.show(f"{scope}/whole", [Field("whole", "The deck holds no other card", "check", live=True)])
    ids = files.ids(f"{scope}/faces")
    scan = replace(_joined(scans), whole=whole["whole"] and len(scans) == len(ids))
    if not (twice := scan.maybe_twice):
        return scan
    # The tick holds for these very photos, so one more asks again.
    photos = hashlib.sha256(" ".join(ids).encode()).hexdigest()[:12]
    names = sorted({item.card.name or "" for item in scan.cards if item.card.face in twice})
    st.caption(style.plain(f"In more than one photo: {', '.join(names)}. Look whether each is a card of its own."))
    said = forms.show(f"{scope}/overlap-{photos}", [Field("none", "No card is in two photos", "check", live=True)])
    return replace(scan, no_overlap=said["none"])


def _joined(scans: list[Scan]) -> Scan:
    """One scan of them all, in which each card and label points to its own picture."""
    starts = list(zip(scans, accumulate((len(scan.pictures) for scan in scans), initial=0), strict=False))
    return Scan(
        tuple(replace(card, picture=start + card.picture) for scan, start in starts for card in scan.cards),
        tuple(picture for scan in scans for picture in scan.pictures),
        tuple(replace(label, picture=start + label.picture) for scan, start in starts for label in scan.labels),
    )


def _backs(checker: Checker, scope: str, verdict: DeltaGenerator) -> tuple[Back, ...] | None:
    def read(photo: Document, own: Checker) -> tuple[tuple[Picture, ...], tuple[Back, ...]]:
        return own.pictures(photo), own.scan_backs(photo)

    hint = "Photos of the deck face down, with a gap between the cards."
    files.choose(f"{scope}/backs", "Photos of the backs", hint, camera=True)
    all_backs: list[Back] = []
    for _, (pages, backs) in _read_each(f"{scope}/backs", checker, read, verdict):
        for index, picture in enumerate(pages):
            pictures.show_marked(picture, back_marks(backs, index, first=len(all_backs) + 1))
        all_backs += backs
    return tuple(all_backs) or None


def _checklist(checker: Checker, scope: str) -> dict[str, bool]:
    """Draw the questions for these protectors. A No stays in view, and counts, even if they are changed."""
    faults = {key for key, answer in (link.draft(f"{scope}/answers") or {}).items() if answer == "no"}
    questions = dict(checker.checklist)
    for kind in PROTECTOR_KINDS:
        questions |= {key: own for key, own in checker.with_protectors(kind).checklist.items() if key in faults}
    fields = [
        Field(key, f"{own.question} ({own.section})", "choice", None, _ANSWERS, live=True, optional=True)
        for key, own in questions.items()
    ]
    return {key: answer == "yes" for key, answer in forms.show(f"{scope}/answers", fields).items() if answer}


def _marked(checker: Checker, deck: Deck | None, scope: str) -> tuple[Identity, ...]:
    """Draw a count for each line. A card that was marked stays so, even if its line has been corrected since."""
    cards = {entry.title: entry.card for entry in (deck.entries if deck else ())}
    entered = link.draft(f"{scope}/marked") or {}
    cards |= {title: checker.names.identify(title) for title in entered if title not in cards and entered[title]}
    options = {str(count): str(count or "None") for count in range(MOST_MARKED + 1)}
    fields = [Field(title, title, "select", "0", options, live=True, narrow=True) for title in cards]
    with st.expander("Cards that you found marked", key=f"marked-{scope}"):
        counts = forms.show(f"{scope}/marked", fields)
    return tuple(card for title, card in cards.items() for _ in range(int(counts[title])))
