"""Carries out a long C call, with a progress bar, so that Ctrl-C stops it."""

import functools
import importlib.util
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing

from rlreach.errors import Error, InputError
from rlreach.library import Handle, Progress, call, core

QUIET_SECONDS = 0.5  # a run this short shows no bar
BAR_FORMAT = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"


class Run(Handle):
    """The options of one run. `progress=None` shows a bar only where a person is watching."""

    def __init__(self, threads: int, progress: bool | None, force: bool = False) -> None:
        super().__init__(core.rlreach_run_new(), core.rlreach_run_free)
        if threads < 0:
            raise InputError(f"threads must be 1 or more, or 0 for every core, not {threads}")
        self.is_watched = _is_watched() if progress is None else progress
        self.stretch = 0.0, 1.0  # where the current C call starts in the whole work, and its share
        self._interruption: BaseException | None = None
        core.rlreach_run_set_threads(self, threads)
        core.rlreach_run_set_force(self, force)

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls a function whose last arguments are a run and an error."""
        with closing(self._follow()) as follower:
            next(follower)
            callback = Progress(follower.send)
            core.rlreach_run_set_progress(self, callback, None)
            try:
                call(function, *arguments, self)
            except Error:
                if self._interruption is None:
                    raise
        if self._interruption is not None:
            raise self._interruption

    def _follow(self) -> Generator[bool, float, None]:
        """The progress callback: takes each share done, and answers whether to go on.

        Python raises a waiting KeyboardInterrupt as soon as it runs again. In a function that is
        before any `try`, and ctypes would swallow it. A generator resumes inside one.
        """
        try:
            shows_from = time.monotonic() + QUIET_SECONDS
            share_done = yield True
            while not self.is_watched or time.monotonic() < shows_from:
                share_done = yield True
            while not _has_tqdm():
                yield True
            from tqdm import tqdm

            initial = self.stretch[0] + self.stretch[1] * share_done
            with tqdm(total=1.0, initial=initial, leave=False, bar_format=BAR_FORMAT) as bar:
                while True:
                    share_done = yield True
                    bar.update(self.stretch[0] + self.stretch[1] * share_done - bar.n)
        except GeneratorExit:
            raise
        except BaseException as interruption:
            self._interruption = interruption
        while True:
            yield False


@functools.cache
def _has_tqdm() -> bool:
    """A bot may have installed NumPy alone."""
    return importlib.util.find_spec("tqdm") is not None


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
