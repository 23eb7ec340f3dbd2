"""Build dataclasses from TOML tables, with messages that name the key at fault."""

import difflib
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any, Literal, TypeVar, get_args, get_origin

import cattrs
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from card_db.names import name_key

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]  # takes a value, and the type that it should have
_WANTED = {
    int: "a whole number, 0 or more",
    str: "text in quotes",
    bool: "true or false",
    date: "a date like 2026-04-10",
    list: "a list in square brackets",
    dict: "a table",
}


class SettingError(Exception):
    """Its message begins with the key at fault, such as `rules.copy-limit.max: `."""


def build(kind: type[T], value: object, key: str) -> T:
    """`value` as a `kind`. `key` says where it stands in its file, for the message of a `SettingError`."""
    try:
        return _converter.structure(value, kind)
    except (cattrs.BaseValidationError, ValueError) as error:
        problem, _, path = cattrs.transform_error(error, key, _explained)[-1].rpartition(" @ ")
        # As a person would write the path: lists count from 1, and a table's keys follow a dot.
        path = re.sub(
            r"\[(\d+)\]|\['(.*?)'\]", lambda step: f"[{int(step[1]) + 1}]" if step[1] else f".{step[2]}", path
        )
        raise SettingError(path + problem) from error


def unknown_key(name: str, known: Collection[str]) -> str:
    """What to say of a key that is not among the `known` ones."""
    close = difflib.get_close_matches(name.lower(), known, 1, 0.55)
    return f"{name}: unknown key; " + (f"did you mean {close[0]}?" if close else f"use {', '.join(known)}")


def _explained(error: BaseException, _: object) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return "." + unknown_key(min(error.extra_fields), [field.name for field in fields(error.cl)])
    return ": is missing" if isinstance(error, KeyError) else f": {error}"


def _exactly(value: Any, kind: Any) -> Any:
    """cattrs would take "no" for true, and a text for a list of its letters."""
    if kind is date and isinstance(value, str | datetime):
        with suppress(ValueError):
            return datetime.fromisoformat(str(value)).date()
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise ValueError(f"must be {_WANTED[kind]}, not {value!r}")
    return value


def _one_of(value: Any, kind: Any) -> Any:
    choices = list(get_args(kind) or kind)
    for choice in choices:
        if isinstance(value, str) and name_key(value) == name_key(choice):
            return choice
    raise ValueError(f"{value!r} is not one of {', '.join(choices)}")


def _list_hook(kind: Any) -> Hook:
    hook = homogenous_tuple_structure_factory(kind, _converter)
    return lambda value, _: hook(_exactly(value, list), kind)


def _table_hook(kind: Any) -> Hook:
    hook: Hook = mapping_structure_factory(kind, _converter)
    return lambda value, _: hook(_exactly(value, dict), kind)


def _record_hook(kind: Any) -> Hook:
    """A key may have hyphens for underscores, and a ban or a zone may be just its name."""
    hook = make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True)

    def structure(value: Any, _: Any) -> Any:
        table = {"name": value} if isinstance(value, str) and fields(kind)[0].name == "name" else _exactly(value, dict)
        return hook({name.replace("-", "_"): item for name, item in table.items()}, kind)

    return structure


def _number_or_dated(value: Any, _: Any) -> Any:
    return _converter.structure(value, dict[date, int] if isinstance(value, dict) else int)


def _made_from(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


_converter = cattrs.Converter()
# The hook for int serves bool too.
for _kind, _hook in {int: _exactly, str: _exactly, date: _exactly, StrEnum: _one_of}.items():
    _converter.register_structure_hook(_kind, _hook)
_converter.register_structure_hook_func(lambda kind: kind is dict, _exactly)
_converter.register_structure_hook(int | dict[date, int], _number_or_dated)
_converter.register_structure_hook_func(_made_from(Literal), _one_of)
_converter.register_structure_hook_factory(_made_from(tuple), _list_hook)
_converter.register_structure_hook_factory(_made_from(dict), _table_hook)
_converter.register_structure_hook_factory(is_dataclass, _record_hook)
