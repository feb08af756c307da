"""Carries out a long C call, with a progress bar, so that Ctrl-C stops it."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from rlreach.errors import InputError
from rlreach.library import Handle, Progress, core

REFRESH_SECONDS = 0.1
QUIET_SECONDS = 0.5  # a run this short shows no bar
BAR_FORMAT = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"


class Run(Handle):
    """The options of one run. `progress=None` shows a bar only where a person is watching."""

    def __init__(self, threads: int, progress: bool | None, force: bool = False) -> None:
        super().__init__(core.rlreach_run_new(), core.rlreach_run_free)
        if threads < 0:
            raise InputError(f"threads must be 1 or more, or 0 for every core, not {threads}")
        self.is_watched = _is_watched() if progress is None else progress
        self._share_done = 0.0
        self._wanted = True
        core.rlreach_run_set_threads(self, threads)
        core.rlreach_run_set_force(self, force)

    def carry_out(self, job: Callable[[], None]) -> None:
        """Runs `job` on another thread. It must hold a reference to all that the C call uses.

        ctypes swallows a KeyboardInterrupt raised in a callback, and only the main thread gets one.
        """

        def reporting_job() -> None:
            callback = Progress(self._report)
            core.rlreach_run_set_progress(self, callback, None)
            job()

        with ThreadPoolExecutor(1) as worker:
            try:
                outcome = worker.submit(reporting_job)
                if self.is_watched and not wait([outcome], QUIET_SECONDS).done:
                    self._show_bar(outcome)
                while not wait([outcome], REFRESH_SECONDS).done:
                    pass  # an endless wait would miss a signal that lands on another thread
                outcome.result()
            finally:
                self._wanted = False

    def _report(self, share_done: float, _context: object) -> bool:
        self._share_done = share_done
        return self._wanted

    def _show_bar(self, outcome: Future[None]) -> None:
        from tqdm import tqdm

        with tqdm(total=1.0, initial=self._share_done, leave=False, bar_format=BAR_FORMAT) as bar:
            while not wait([outcome], REFRESH_SECONDS).done:
                bar.update(self._share_done - bar.n)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
