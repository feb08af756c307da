"""Writes the Python commands' files as the C program writes its own: whole, and never unasked."""

import contextlib
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from rlreach.errors import Error, InputError

PICTURE_DPI = 120
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder")
        if path.exists() and not force:
            raise InputError(f"{path} exists: choose another name, or replace it with --force")


@contextlib.contextmanager
def tidy_ending() -> Iterator[None]:
    """Lets the block remove its temporary files before a signal ends the process.

    A signal that the host handles or ignores is left to it. Only the main thread can catch one.
    """
    caught: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        caught.append(number)
        if len(caught) == 1:
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    fatal = [n for n in ENDING_SIGNALS if is_main and signal.getsignal(n) == signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, unwind)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])


@contextlib.contextmanager
def staging(folder: Path, force: bool) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` once all of them are written.

    Those that cannot are kept, in a folder that the error names.
    """
    scratch = folder / f".rlreach-{secrets.token_hex(4)}"
    with tidy_ending():
        scratch.mkdir()
        try:
            yield scratch
        except BaseException:
            shutil.rmtree(scratch, ignore_errors=True)
            raise
    try:
        _move_all(scratch, folder, force)
    except OSError as error:
        kept = folder / f"kept{scratch.name.removeprefix('.rlreach')}"
        with contextlib.suppress(OSError):
            scratch.rename(kept)
        kind = InputError if isinstance(error, FileExistsError) else Error
        where = kept if kept.exists() else scratch
        name = error.filename2 or error.filename
        raise kind(f"cannot write {name}: {error.strerror}. It is kept in {where}") from error
    shutil.rmtree(scratch, ignore_errors=True)


def _move_all(scratch: Path, folder: Path, force: bool) -> None:
    files = sorted(scratch.iterdir())
    with contextlib.ExitStack() as claims:
        # Empty files claim all the names first, so that two runs' files never mix.
        for file in [] if force else files:
            (folder / file.name).touch(exist_ok=False)
            claims.callback(_drop_claim, file, folder / file.name)
        for file in files:
            try:
                file.replace(folder / file.name)
            except OSError:
                if file.exists():  # NFS can report that a rename failed when it did not.
                    raise


def _drop_claim(file: Path, claim: Path) -> None:
    if file.exists():
        claim.unlink()
