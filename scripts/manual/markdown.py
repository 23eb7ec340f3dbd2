"""Pieces of Markdown, and the words for them that the source code holds."""

import ast
import inspect
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def first_paragraph(docstring: str | None) -> str:
    return " ".join(inspect.cleandoc(docstring or "").partition("\n\n")[0].split())


def definition(value: Any) -> Any:
    """The syntax tree of a class or a function, which has its types and defaults as they are written."""
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]
