"""The one way to write a file that must never be seen half written."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

# Not hidden, since what a kill leaves in it may be a copy of an event.
_PREFIX = "deckcheck-unfinished-"
_UNFINISHED = re.compile(rf"({_PREFIX}|\.partial-)\w{{8}}")  # the second is an earlier release's
_NAME = "new"
_CHUNK_BYTES = 2**20


@contextmanager
def written_whole(path: Path, replace: bool) -> Iterator[Path]:
    """Gives a place to write, which becomes `path` in one step. A crash or a full disk leaves `path` as it was.

    Without `replace`, a file that is there by then raises `FileExistsError`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_path(path.parent) as partial:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if not replace:
            path.touch(exist_ok=False)
        partial.replace(path)


def copy_whole(source: IO[bytes], path: Path) -> None:
    """Stream `source` to a new file, as `written_whole` would. Where the system can, a kill leaves nothing at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    sweep(path.parent)
    with ExitStack() as stack:
        try:
            open_files = os.open("/proc/self/fd", os.O_RDONLY)
            stack.callback(os.close, open_files)
            nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)  # type: ignore[attr-defined, unused-ignore]
        except (AttributeError, OSError):  # not Linux, or a file system such as FAT
            with written_whole(path, replace=False) as partial, partial.open("wb") as file:
                shutil.copyfileobj(source, file, _CHUNK_BYTES)
            return
        with os.fdopen(nameless, "wb") as file:
            shutil.copyfileobj(source, file, _CHUNK_BYTES)
            file.flush()
            os.fsync(nameless)
            os.link(str(nameless), path, src_dir_fd=open_files)


@contextmanager
def scratch_path(folder: Path) -> Iterator[Path]:
    """A free path under `folder`, of which nothing is left after the block. After a kill, `sweep` removes it."""
    sweep(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=_PREFIX) as own, _locked(Path(own)):
        yield Path(own, _NAME)


def sweep(folder: Path) -> None:
    """Remove what killed writers left in `folder`, but nothing that a living one still writes. It never raises."""
    with suppress(OSError):
        for left in [path for path in folder.iterdir() if _UNFINISHED.fullmatch(path.name)]:
            with suppress(OSError):
                names = {file.name for file in left.iterdir()}
                # An empty one may be about to be locked.
                if names and names <= {_NAME, f"{_NAME}-journal"}:
                    with _locked(left) as is_ours:
                        if is_ours:
                            shutil.rmtree(left)


@contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    """Try for a lock that ends with the process. Windows needs none: it does not delete a file that is open."""
    if sys.platform == "win32":
        yield True
        return
    import fcntl

    handle, is_ours = os.open(folder, os.O_RDONLY), False
    try:
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_ours = True
        yield is_ours
    finally:
        os.close(handle)
