"""Writes the Python commands' files as the C program writes its own: whole, and never unasked."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from rlreach.errors import InputError

PICTURE_DPI = 120


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder")
        if path.exists() and not force:
            raise InputError(f"{path} exists: choose another name, or replace it with --force")


@contextlib.contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` once all of them are written."""
    with tempfile.TemporaryDirectory(prefix=".rlreach-", dir=folder) as scratch:
        yield Path(scratch)
        for path in Path(scratch).iterdir():
            path.replace(folder / path.name)
