"""The signatures of public calls, each with the first paragraph of its docstring."""

import ast
import inspect
import pkgutil
import re
import tempfile
from functools import cache, reduce
from pathlib import Path
from typing import Any

from checker.event import Event
from scripts.manual.markdown import definition, first_paragraph


def of_names(owner: str, *names: str) -> str:
    """An item for each name. The `owner` is a module, a class, `event`, or a part of one such as `event.roster`."""
    first, *parts = owner.split(".")
    found = reduce(getattr, parts, _an_event()) if first == "event" else pkgutil.resolve_name(owner)
    prefix = found.__name__ if inspect.isclass(found) else owner
    return "\n".join(_item(f"{prefix}.{name}", getattr(found, name)) for name in names)


@cache
def _an_event() -> Event:
    with tempfile.TemporaryDirectory() as folder:
        return Event.create(Path(folder, "event.sqlite"), "veefriends", "2025-04-26")


def _item(name: str, value: Any) -> str:
    if not value.__doc__:
        raise ValueError(f"{name} is in the manual, so it needs a docstring.")
    node = definition(inspect.unwrap(vars(value)["__init__"] if inspect.isclass(value) else value))
    node.args.args = [argument for argument in node.args.args if argument.arg not in ("self", "cls")]
    arguments, returned = re.sub(r"(?<=\S)=", " = ", ast.unparse(node.args)), ast.unparse(node.returns).strip("'")
    result = "" if returned == "None" else f" -> {returned}"
    return f"- `{name}({arguments}){result}`<br>\n  {first_paragraph(value.__doc__)}"
