"""The records that flow through deckcheck: file -> Document -> Reading -> Deck -> Report."""

from checker.model.conditions import Conditions, Protector
from checker.model.deck import NO_CARD, WHICH_SHEET, Deck, Entry, Identity, Sureness
from checker.model.evidence import Box
from checker.model.findings import Finding, Level, Remark, RuleId, Severity
from checker.model.game import Game
from checker.model.gaps import Gaps
from checker.model.inspection import Back, Inspection, PrintedLine, Scan, ScannedCard, SlabLabel
from checker.model.player import Player, birth_year
from checker.model.reading import CUT_OFF, TO_CHECK, CardFields, Cell, LeftOut, Line, Picture, Reading
from checker.model.report import Failure, Meter, Report, Verdict
from checker.model.rulings import EventRuling, RulingKind
from checker.model.wording import listed, plural, whereabouts
