"""The keys of a format file, from the dataclasses that it is read into. A field's docstring is its key's meaning."""

import ast
import dataclasses
import pkgutil
from collections.abc import Iterator
from datetime import date
from enum import StrEnum
from itertools import pairwise
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from checker.model import RuleId, listed
from checker.rules import RULES, Rule
from scripts.manual.markdown import definition, first_paragraph, table

_HEADINGS = ("Key", "Type", "Default", "Meaning")
_ONE = {int: "whole number", str: "text", bool: "true or false", date: "date"}
_SEVERAL = {int: "whole numbers", str: "texts", date: "dates"}
_SHARED_KEYS = {field.name for field in dataclasses.fields(Rule)}


def of_table(record: str, prefix: str = "") -> str:
    """The keys of the dataclass that is named as `module:Class`."""
    return table(_HEADINGS, _rows(pkgutil.resolve_name(record), prefix))


def of_every_rule() -> str:
    """A section for each rule, with the keys that only it has."""
    sections = []
    for rule in (RULES[name] for name in RuleId if name in RULES):
        rows = list(_rows(rule, "", left_out=_SHARED_KEYS))
        about = first_paragraph(rule.__doc__)
        about += f" Its default remedy is “{rule.remedy}”" if rule.remedy else ""
        keys = f"\n\n{table(_HEADINGS, rows)}" if rows else " It has no keys of its own."
        sections.append(f"### `[rules.{rule.id}]`\n\n{about}{keys}")
    return "\n\n".join(sections)


def _rows(record: Any, prefix: str, left_out: set[str] | None = None) -> Iterator[tuple[str, ...]]:
    meanings = _meanings(record)
    for field in dataclasses.fields(record):
        if field.name in (left_out or ()):
            continue
        key, origin, inner = prefix + field.name, get_origin(field.type), get_args(field.type)
        yield f"`{key}`", _type_in_words(field.type), _default(field), meanings[field.name]
        if dataclasses.is_dataclass(field.type):
            yield from _rows(field.type, f"{key}.")
        elif origin is dict and dataclasses.is_dataclass(inner[1]):
            yield from _rows(inner[1], f"{key}.*.")
        elif origin is tuple and dataclasses.is_dataclass(inner[0]):
            yield from _rows(inner[0], f"{key}[].")


def _meanings(record: type) -> dict[str, str]:
    """The docstring under each field, in the class or in one of its bases."""
    return {
        ast.unparse(field.target): first_paragraph(ast.literal_eval(after.value))
        for base in reversed(record.__mro__[:-1])
        for field, after in pairwise(definition(base).body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def _type_in_words(kind: Any, several: bool = False) -> str:
    origin, inner = get_origin(kind), get_args(kind)
    if dataclasses.is_dataclass(kind):
        may_be_a_name = dataclasses.fields(kind)[0].name == "name"
        return ("names or tables" if may_be_a_name else "tables") if several else "table"
    if origin is Literal or (isinstance(kind, type) and issubclass(kind, StrEnum)):
        return listed((f'`"{choice}"`' for choice in inner or kind), "or")
    if origin is tuple:
        return f"{'lists' if several else 'list'} of {_type_in_words(inner[0], several=True)}"
    if origin is dict:
        keys = "" if inner[0] is str else f", by {_type_in_words(inner[0])}"
        return f"table of {_type_in_words(inner[1], several=True)}{keys}"
    if inner:
        return ", or ".join(_type_in_words(choice) for choice in inner if choice is not NoneType)
    return (_SEVERAL if several else _ONE)[kind]


def _default(field: "dataclasses.Field[Any]") -> str:
    if field.default is dataclasses.MISSING:
        return "required" if field.default_factory is dataclasses.MISSING else "empty"
    if field.default in (None, date.min, date.max):
        return "none"
    if field.default in ("", ()):
        return "empty"
    return f'`"{field.default}"`' if isinstance(field.default, str) else f"`{str(field.default).lower()}`"
