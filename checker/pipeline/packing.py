"""The reading of a picture as compact bytes, and back. They hold only JSON and numbers, so they are safe to load."""

import dataclasses
import json
import lzma
import math
from typing import Any

import numpy as np

from checker.model import CardFields, Cell, Line, Player, Reading
from checker.model.calibration import Calibration
from checker.model.evidence import Crossing, Evidence, Mark
from checker.model.lattice import Lattice

_RECORDS = {
    record.__name__: record
    for record in (Reading, Line, CardFields, Cell, Player, Evidence, Calibration, Mark, Crossing, Lattice)
}
_NEGLIGIBLE = 5e-6  # far enough under the scorer's floor to change no score, and zeros compress well
_LOOK_STEP = 1 / 128  # a mark's `look` is most of the bytes; this moves a likeness by about 0.003
_UNLIKELY, _SPARE_BITS = 1 / 16, 6  # a character less likely than this is kept to within 3% of its probability
_MARK_DECIMALS = 2
_MOST_BYTES = 2**27  # unpacked


def rounded(reading: Reading) -> Reading:
    """The reading with the precision that `packed` keeps, and without its pictures."""
    return _built(*_parts(reading))


def packed(reading: Reading) -> bytes:
    """A reading that is `rounded` comes back from `unpacked` exactly."""
    text, numbers = _parts(reading)
    planes = numbers.view(np.uint8).reshape(-1, 2).T  # all the low bytes, then all the high ones: it packs smaller
    return lzma.compress(text + b"\0" + planes.tobytes(), preset=4)


def unpacked(data: bytes) -> Reading | None:
    """None if the bytes are damaged, or are not what this version writes."""
    try:
        decompressor = lzma.LZMADecompressor(memlimit=_MOST_BYTES)
        text, _, planes = decompressor.decompress(data, _MOST_BYTES).partition(b"\0")
        numbers = np.frombuffer(np.frombuffer(planes, np.uint8).reshape(2, -1).T.tobytes(), "<f2")
        return _built(text, numbers) if decompressor.eof else None
    except (lzma.LZMAError, ValueError, LookupError, TypeError, RecursionError):
        return None


def _parts(reading: Reading) -> tuple[bytes, Any]:
    """JSON that gives each record's class and fields, and the numbers of all its arrays."""
    arrays = [np.zeros(0, "<f2")]

    def plain(value: Any, decimals: int | None = None) -> Any:
        if type(value) is float:
            return round(value * 10**decimals) / 10**decimals if decimals and math.isfinite(value) else value
        if isinstance(value, tuple | list):
            return [plain(part, decimals) for part in value]
        if isinstance(value, np.generic):
            return plain(value.item(), decimals)
        if isinstance(value, np.ndarray):
            arrays.append(value.astype("<f2").ravel())
            return {"shape": value.shape}
        if isinstance(value, Lattice):
            value = dataclasses.replace(value, frames=_coarse(value.frames))
        if isinstance(value, Mark) and value.look is not None:
            value = dataclasses.replace(value, look=np.rint(value.look / _LOOK_STEP) * _LOOK_STEP + 0.0)  # no -0.0
        if dataclasses.is_dataclass(value):
            # Marks are many. A line's box stays exact, since it tells which line a judge corrected.
            decimals = _MARK_DECIMALS if isinstance(value, Mark) else None
            fields = dataclasses.fields(value)
            return {type(value).__name__: [plain(getattr(value, field.name), decimals) for field in fields]}
        return value

    content = plain(dataclasses.replace(reading, pictures=()))
    return json.dumps(content, separators=(",", ":")).encode(), np.concatenate(arrays).astype("<f2")


def _coarse(frames: Any) -> Any:
    """The probabilities, with few digits for the unlikely characters. On handwriting those are most of the bytes."""
    halves = np.where(frames < _NEGLIGIBLE, 0, frames).astype("<f2")
    short = (halves.view("<u2") + (1 << _SPARE_BITS - 1)) >> _SPARE_BITS << _SPARE_BITS
    halves = np.where(halves < _UNLIKELY, short.view("<f2"), halves)
    return np.where(halves < _NEGLIGIBLE, 0, halves)


def _built(text: bytes, numbers: Any) -> Reading:
    used = 0

    def built(value: Any) -> Any:
        nonlocal used
        if isinstance(value, list):
            return tuple([part if type(part) is float else built(part) for part in value])
        if not isinstance(value, dict):
            return value
        ((name, parts),) = value.items()
        if name == "shape":
            start, used = used, used + math.prod(parts)
            return numbers[start:used].astype(np.float32).reshape(parts)
        return _RECORDS[name](*map(built, parts))

    reading = built(json.loads(text))
    if not isinstance(reading, Reading):
        raise TypeError("This is no reading.")
    return reading
