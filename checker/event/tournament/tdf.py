"""The .tdf file of Tournament Operations Manager."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from card_db import textfiles
from card_db.errors import UnreadableText
from checker.api import Checker
from checker.errors import InputError
from checker.games import BUILT_IN_GAMES
from checker.games.support import GameSupport, KindOfEvent
from checker.intake import limits
from checker.intake.documents import Document, Source, document_of
from checker.intake.kinds import kind_of
from checker.model import Player, birth_year
from checker.model.player import player_id

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_DAY, _TIME = "%m/%d/%Y", "%m/%d/%Y %H:%M:%S"
_DIVISION_PODS = ("0", "1", "2")  # the other categories mix divisions
_LEFT = (1, 2)  # dropped, disqualified
_CUT_ROUND = "1"
_OPEN = "0"


@dataclass(frozen=True)
class Entrant:
    """A player of the file. Matches name them by `key`. `category` is that of their division, if the file says it."""

    key: str
    player: Player
    dropped: bool
    category: str | None
    surname: str


@dataclass(frozen=True)
class Match:
    """The keys of two players, or of one with a bye. It is `latest` if it is in the last round of its pod."""

    keys: tuple[str, ...]
    round: int
    table: int | None
    top_cut: bool
    open: bool
    latest: bool


@dataclass(frozen=True)
class TournamentFile:
    """What a .tdf file says. `game_type` and `mode` are its own words, such as TRADING_CARD_GAME and TCG1DAY."""

    name: str
    id: str | None
    date: datetime.date | None
    game_type: str
    mode: str
    entrants: tuple[Entrant, ...]
    matches: tuple[Match, ...]
    progress: tuple[str, int, int]  # the time of the last pairing, and how many rounds and results it has

    @property
    def game(self) -> GameSupport | None:
        """The game that it is for; None if deckcheck has no such game, or the file does not say."""
        return next((game for game in BUILT_IN_GAMES if game.tdf and game.tdf.game_type == self.game_type), None)

    @property
    def game_name(self) -> str:
        """What to call its game in a sentence."""
        return self.game.name if self.game else f"“{self.game_type.replace('_', ' ').title()}”"

    @property
    def format(self) -> str | None:
        """The id of the format that such an event usually plays. The file itself names none."""
        return self._kind.format if self._kind else self.game.main_format if self.game else None

    @property
    def tier(self) -> str | None:
        """The kind of event, as `Checker` takes it."""
        return self._kind.tier if self._kind else None

    def misfits(self, checker: Checker) -> list[str]:
        """A warning if the file's game is not that of an event's `checker`, and one if its date is not."""
        found = []
        if self.game_type and (not self.game or self.game.id != checker.support.id):
            found.append(f"The file is for another game, {self.game_name}. This event plays {checker.format.name}.")
        if self.date and self.date != checker.date:
            found.append(f"The file's date is {self.date}, but this event's cards are judged as of {checker.date}.")
        return found

    @property
    def _kind(self) -> KindOfEvent | None:
        return self.game.tdf.modes.get(self.mode) if self.game and self.game.tdf else None


def read_tournament(source: Source, year: int | None = None) -> TournamentFile:
    """Read a .tdf file. `year` tells the century of a two-digit year of birth. Raises `InputError`."""
    document = document_of(source)
    limits.check_bytes(len(document.data), limits.FORM_BYTES, "a roster")
    try:
        root = textfiles.parse_xml(document.text()) if is_xml(document) else None
    except UnreadableText as error:
        raise InputError(str(error)) from error
    if root is None or (root.tag != "tournament" and root.find("players/player") is None):
        raise InputError(f"{document.name} is no .tdf file of Tournament Operations Manager.")
    start = _time(_text(root, "data/startdate"), _DAY)
    rounds, matches = root.findall("pods/pod/rounds/round"), tuple(_matches(root))
    paired = [time.isoformat() for own in rounds if (time := _time(_text(own, "pairtime"), _TIME))]
    results = sum(not match.open for match in matches if len(match.keys) > 1)
    return TournamentFile(
        _text(root, "data/name"),
        _text(root, "data/id") or None,
        start.date() if start else None,
        root.get("gametype", ""),
        root.get("mode", ""),
        tuple(_entrants(root, year or (start or datetime.date.today()).year)),
        matches,
        (max(paired, default=""), sum(own.find("matches/match") is not None for own in rounds), results),
    )


def is_xml(document: Document) -> bool:
    """Whether a roster is to be read as a .tdf file, whatever its name."""
    return kind_of(document.head) == "text" and document.text().lstrip().startswith("<")


def _entrants(root: "Element", year: int) -> Iterator[Entrant]:
    categories = _categories(root)
    for element in root.findall("players/player"):
        surname, key = _text(element, "lastname"), _key(element)
        name = f"{_text(element, 'firstname')} {surname}".strip()
        player = Player(name or None, player_id(key), birth_year(_text(element, "birthdate"), year))
        if player.name or player.id:
            has_left = _number(_text(element, "dropped/status")) in _LEFT
            yield Entrant(key, player, has_left, categories.get(key), surname)


def _categories(root: "Element") -> dict[str, str]:
    """Each player's division, by key. The final standings part the divisions even where they played in one pod."""
    pods = [*root.findall("pods/pod"), *root.findall("standings/pod")]
    return {
        key: category
        for pod in pods
        if (category := pod.get("category", "")) in _DIVISION_PODS
        for element in pod.iter()
        if element.tag.startswith("player") and (key := _key(element))
    }


def _matches(root: "Element") -> Iterator[Match]:
    for pod in root.findall("pods/pod"):
        rounds = [own for own in pod.findall("rounds/round") if own.find("matches/match") is not None]
        numbers = [_number(own.get("number", "")) or place for place, own in enumerate(rounds, 1)]
        for number, own in zip(numbers, rounds, strict=True):
            is_cut, is_latest = own.get("type") == _CUT_ROUND, number == max(numbers)
            for match in own.findall("matches/match"):
                sides = [side for tag in ("player", "player1", "player2") for side in match.findall(tag)]
                keys = tuple(dict.fromkeys(filter(None, map(_key, sides))))[:2]
                table = _number(_text(match, "tablenumber")) if len(keys) > 1 else None
                yield Match(keys, number, table or None, is_cut, match.get("outcome", _OPEN) == _OPEN, is_latest)


def _key(element: "Element") -> str:
    return (element.get("userid") or element.get("id") or "").strip()


def _text(element: "Element", path: str) -> str:
    return " ".join(element.findtext(path, "").split())


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 7 else None


def _time(text: str, layout: str) -> datetime.datetime | None:
    try:
        return datetime.datetime.strptime(text, layout)
    except ValueError:
        return None
