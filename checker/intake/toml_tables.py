"""Build dataclasses from TOML tables, with messages that name the key at fault."""

import difflib
from collections.abc import Iterable
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from enum import EnumType
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

_WANTED = {
    int: "a whole number, 0 or more",
    str: "text in quotes",
    bool: "true or false",
    date: "a date like 2026-04-10",
}


class SettingError(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")


def unknown_key(key: str, known: Iterable[str]) -> SettingError:
    names = list(known)
    close = difflib.get_close_matches(key.rpartition(".")[2].lower(), names, 1, 0.55)
    return SettingError(key, "unknown key; " + (f"did you mean {close[0]}?" if close else f"use {', '.join(names)}"))


def build(kind: Any, value: Any, key: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return build(next(option for option in arguments if option is not NoneType), value, key)
    if origin is Literal or isinstance(kind, EnumType):
        choices: list[str] = list(arguments or kind)
        if value not in choices:
            raise SettingError(key, f"{value!r} is not one of {', '.join(choices)}")
        return choices[choices.index(value)]
    if origin is tuple:
        if not isinstance(value, list):
            raise SettingError(key, f"must be a list in square brackets, not {value!r}")
        return tuple(build(arguments[0], item, f"{key}[{at}]") for at, item in enumerate(value, 1))
    if origin is dict:
        return {
            build(arguments[0], name, f"{key}.{name}"): build(arguments[1], item, f"{key}.{name}")
            for name, item in table(value, key).items()
        }
    return _dataclass(kind, value, key) if is_dataclass(kind) else _scalar(kind, value, key)


def table(value: Any, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise SettingError(key, f"must be a table, such as [{key}], not {value!r}")
    return value


def _dataclass(kind: Any, value: Any, key: str) -> Any:
    known = {field.name: field for field in fields(kind)}
    if isinstance(value, str) and next(iter(known)) == "name":
        value = {"name": value}  # a ban or a zone may be just its name
    given = {name.replace("-", "_"): item for name, item in table(value, key).items()}
    for name in value:
        if name.replace("-", "_") not in known:
            raise unknown_key(f"{key}.{name}", known)
    for name, field in known.items():
        if name not in given and field.default is MISSING and field.default_factory is MISSING:
            raise SettingError(f"{key}.{name}", "is missing")
    return kind(**{name: build(known[name].type, item, f"{key}.{name}") for name, item in given.items()})


def _scalar(kind: type, value: Any, key: str) -> Any:
    if kind is date and isinstance(value, datetime):
        return value.date()
    if kind is date and isinstance(value, str):
        try:
            return date.fromisoformat(value)
        except ValueError:
            pass
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise SettingError(key, f"must be {_WANTED[kind]}, not {value!r}")
    return value
