"""JSON as it is written, with repeated keys kept."""

import json
import re
from dataclasses import dataclass

from card_db import textfiles
from checker.errors import InputError

MAX_DEPTH = 16
_BETWEEN_RECORDS = re.compile(r"\s*")


@dataclass(frozen=True)
class Object:
    pairs: "list[tuple[str, Json]]"


Json = Object | list["Json"] | str | int | float | bool | None


def parse(text: str) -> Json:
    """The value. Several in a row, as in JSON Lines, make an array."""
    decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: Object([(text_of(k), v) for k, v in pairs]))
    text, values, at = text.rstrip(), [], 0
    try:
        while at < len(text):
            gap = _BETWEEN_RECORDS.match(text, at)
            value, at = decoder.raw_decode(text, gap.end() if gap else at)
            values.append(value)
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise InputError(f"The JSON is cut off or damaged ({error}). Export the list again.") from error
    _check_depth(values, -1)
    return values[0] if len(values) == 1 else values


def _check_depth(value: Json, depth: int) -> None:
    if isinstance(value, Object | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for _, child in children(value):
            _check_depth(child, depth + 1)


def _too_deep() -> InputError:
    return InputError(f"The JSON is nested more than {MAX_DEPTH} levels deep, which no deck list is.")


def children(value: Json) -> list[tuple[str, Json]]:
    """An object's values under their keys, or an array's under none."""
    if isinstance(value, Object):
        return value.pairs
    return [("", item) for item in value] if isinstance(value, list) else []


def is_scalar(value: Json) -> bool:
    return not isinstance(value, Object | list)


def text_of(value: Json) -> str:
    """A scalar on one line."""
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    return " ".join(textfiles.tidy(str(value)).split())


def dump(value: Json) -> str:
    if isinstance(value, Object):
        return "{" + ", ".join(f"{json.dumps(key)}: {dump(child)}" for key, child in value.pairs) + "}"
    return "[" + ", ".join(map(dump, value)) + "]" if isinstance(value, list) else json.dumps(value)
