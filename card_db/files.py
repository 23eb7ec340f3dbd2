"""The one way to write a file that must never be seen half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def written_whole(path: Path, replace: bool) -> Iterator[Path]:
    """Gives a place to write, which becomes `path` in one step. A crash or a full disk leaves `path` as it was.

    Without `replace`, a file that is there by then raises `FileExistsError`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        yield (partial := Path(folder, "new"))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if not replace:
            path.touch(exist_ok=False)
        partial.replace(path)
