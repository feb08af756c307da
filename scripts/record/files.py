"""The files that `make record` writes, and how each is recorded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import pandas as pd

from record.aerials import TRACE_STARTS, aerial_cases, aerial_flight, flight_trace
from record.attempt import Attempt, Row
from record.bot_logs import BOTS, attempted_aerial
from record.drives import drive, drive_cases
from record.rollouts import rollouts

FLOAT_FORMAT = "%.9g"  # gives back every bit of the simulator's float32


@dataclass(frozen=True)
class Recorder:
    """A file is made of jobs, each with a seed of its own, so that any process can do any job."""

    name: str
    full_count: int  # jobs at size 1
    draw: Callable[[Random, int], Sequence[Any]]  # so many jobs
    record: Callable[[Random, Any], Sequence[tuple[Row, Attempt | None]]]  # one job's rows

    def jobs(self, seed: int, size: float) -> list[tuple[Random, Any]]:
        jobs = self.draw(Random(f"{seed} {self.name}"), max(round(size * self.full_count), 2))
        return [(Random(f"{seed} {self.name} {index}"), job) for index, job in enumerate(jobs)]

    def rows(self, job: tuple[Random, Any]) -> list[Row]:
        return [row for row, _ in self.record(*job)]

    def write(self, rows: list[Row], folder: Path) -> Path:
        """Replaces an earlier file only once the new one is whole."""
        draft = folder / f"{self.name}.part"
        pd.DataFrame(rows).to_csv(draft, index=False, float_format=FLOAT_FORMAT)
        return draft.replace(draft.with_suffix(".csv"))


def _starts(_: Random, count: int) -> range:
    return range(count)


def _traces(_: Random, count: int) -> range:
    """The traces are few, so every size has all of them."""
    return range(len(TRACE_STARTS))


RECORDERS = [
    Recorder("rollouts", 768, _starts, rollouts),
    Recorder("aerial_flights", 6000, aerial_cases, aerial_flight),
    Recorder("drives_no_aim", 1500, drive_cases, partial(drive, aims=False)),
    Recorder("drives_at_orange", 1500, drive_cases, partial(drive, aims=True)),
    Recorder("flight_traces", len(TRACE_STARTS), _traces, flight_trace),
    *(
        Recorder(f"attempts_{name}", 3000, _starts, partial(attempted_aerial, bot=bot))
        for name, bot in BOTS.items()
    ),
]
