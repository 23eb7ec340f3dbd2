"""Where everything stands on our own deck list sheets. Printing and reading both follow it.

Lengths are in millimetres from the form's top left corner. The form fits both A4 and Letter.
Printed sheets stay in use for years: to change a layout, add one with a new number.
"""

from dataclasses import dataclass

WIDTH, HEIGHT = 190.0, 255.0
MARKER = 9.0
# The top left of each corner marker, clockwise. A marker's id is four times the layout's number, plus its place here.
MARKER_CORNERS = ((0.0, 0.0), (WIDTH - MARKER, 0.0), (WIDTH - MARKER, HEIGHT - MARKER), (0.0, HEIGHT - MARKER))
SIGNATURE = "deckcheck sheet"  # printed on each, so that its PDF is known too
FIELD_TOP, FIELD_HEIGHT = 15.0, 9.0
FIELDS = {"name": (0.0, 92.0), "id": (98.0, 152.0), "birth_year": (158.0, WIDTH)}  # left and right
TITLE_HEIGHT = 5.5
COUNT_WIDTH = 11.0
TICK = 4.5
NOTICE_TOP = 238.0
_TOP, _PITCH, _HALF, _RIGHT = 31.5, 7.8, 93.0, 97.0


@dataclass(frozen=True)
class Table:
    zone: str | None
    left: float
    top: float  # of its first row
    width: float
    rows: int
    pitch: float = _PITCH
    counted: bool = True
    columns: tuple[tuple[str, float], ...] = ()  # those after the name, each with its left edge in the table
    ticks: tuple[str, ...] = ()  # rarities, a box each at the right end

    @property
    def bottom(self) -> float:
        return self.top + self.rows * self.pitch

    @property
    def writing_width(self) -> float:
        return self.width - 17.0 * len(self.ticks)

    def tick_centre(self, row: int, tick: int) -> tuple[float, float]:
        return self.left + self.writing_width + 17.0 * (tick + 0.5), self.top + (row + 0.5) * self.pitch


@dataclass(frozen=True)
class Layout:
    number: int
    tables: tuple[Table, ...]


def _row(row: int) -> float:
    return _TOP + row * _PITCH


_RARITIES = ("Core", "Rare", "Very Rare", "Epic", "Spectacular")
LAYOUTS = {
    "": Layout(0, (Table(None, 0, _TOP, _HALF, 26), Table(None, _RIGHT, _TOP, _HALF, 26))),  # for any other game
    "pokemon": Layout(
        1,
        (
            Table("pokemon", 0, _TOP, 108, 18, columns=(("Set", 76), ("Number", 92))),
            Table("energy", 0, _row(19), 108, 7),
            Table("trainer", 112, _TOP, 78, 26),
        ),
    ),
    "veefriends": Layout(2, (Table(None, 0, _TOP, WIDTH, 22, pitch=9.2, counted=False, ticks=_RARITIES),)),
    "eve": Layout(
        3,
        (
            Table("starbase", 0, _TOP, _HALF, 1),
            Table("outer-regions", 0, _row(2), _HALF, 3),
            Table("market", 0, _row(6), _HALF, 20),
            Table("market", _RIGHT, _TOP, _HALF, 12),
            Table("side-deck", _RIGHT, _row(13), _HALF, 13),
        ),
    ),
}
