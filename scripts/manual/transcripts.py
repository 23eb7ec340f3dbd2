"""Run the commands of a page's `console` blocks, and put what they print under each."""

import contextlib
import io
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import checker.cli

_BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)
_PROMPT, _SILENCED = "$ ", " > /dev/null"


def with_real_output(text: str, samples: Path) -> str:
    """The blocks run in order, in one new folder that holds only the samples, and with a new data folder."""
    if not _BLOCK.search(text):
        return text
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(samples, "samples")
        settings = {"DECKCHECK_HOME": str(Path(folder, "data")), "DECKCHECK_SOURCE": "none", "DECKCHECK_JUDGE": "Judge"}
        with mock.patch.dict(os.environ, settings | {"COLUMNS": "110", "NO_COLOR": "1"}):
            return _BLOCK.sub(lambda block: _transcript(block[0]), text)


def _transcript(block: str) -> str:
    lines, status = [], 0
    for command in (line for line in block.splitlines() if line.startswith(_PROMPT)):
        program, *arguments = shlex.split(command.removeprefix(_PROMPT).removesuffix(_SILENCED))
        if program == "deckcheck":
            status, printed = _run(arguments)
        elif [program, *arguments] == ["echo", "$?"]:
            printed = str(status)
        else:
            raise ValueError(f"A console block can run only deckcheck and `echo $?`, not: {command}")
        if command.endswith(_SILENCED) and status == 0:
            printed = ""
        lines += [command, *(line.rstrip() for line in printed.rstrip().splitlines())]
    return "\n".join(lines) + "\n"


def _run(arguments: list[str]) -> tuple[int, str]:
    """The exit status, and both streams as a terminal would show them."""
    screen, status = io.BytesIO(), 0
    stream = io.TextIOWrapper(screen, "utf-8", write_through=True)
    with contextlib.redirect_stdout(stream), contextlib.redirect_stderr(stream):
        try:
            checker.cli.run(arguments)
        except SystemExit as end:
            status = int(end.code or 0)
    return status, screen.getvalue().decode()
