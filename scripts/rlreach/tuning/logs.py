"""A bot's own log of attempts: its outcomes, and whether it has enough of each kind."""

import os
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_void_p
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rlreach.config import NUMBER_KINDS, Config, Source
from rlreach.errors import InputError
from rlreach.library import call, core, declare
from rlreach.plans import Plan

FOLDS = 5  # of the cross-validation
LEAST_GOES = 100  # with fewer, a single false go is over 1% of them
# With fewer failures, the log does not show where the bot's reach ends.
LEAST = {"attempts": 200, "successes": LEAST_GOES, "failures": 20}

declare("rlreach_config_set_outcome", c_int, c_void_p, c_char_p, c_char_p)
declare("rlreach_plan_outcomes", POINTER(c_double), c_void_p)
declare("rlreach_read_outcome", c_int, c_char_p, c_void_p, c_char_p)


class LogConfig(Config):
    """A config whose only table is a log. `outcome` is a header of it, or a number from 1."""

    def __init__(self, outcome: str, *sources: Source | None) -> None:
        self._outcome = outcome
        super().__init__(*sources)
        call(core.rlreach_config_set_outcome, self, os.fsencode(outcome))

    def _columns(self, table: str, frame: pd.DataFrame) -> list[NDArray[np.float64] | None]:
        """The library takes only numbers from memory, so the outcome's words are read here."""
        columns = super()._columns(table, frame)
        for place, (header, column) in enumerate(frame.items()):
            is_outcome = self._outcome.lower() in (str(header).lower(), str(place + 1))
            if is_outcome and column.dtype.kind not in NUMBER_KINDS:
                codes, words = pd.factorize(column)
                where = f"table {table}, column {place + 1} ({header})"
                values = [*(_read_word(word, where) for word in words), np.nan]
                columns[place] = np.array(values)[codes]  # an empty cell has the code -1
        return columns


def _read_word(word: Any, where: str) -> float:
    value = c_double()
    try:
        call(core.rlreach_read_outcome, str(word).strip().encode(), byref(value))
    except InputError as refusal:
        raise InputError(f"{where}: {refusal}") from None
    return value.value


def read_outcomes(plan: Plan, axes: dict[str, int]) -> NDArray[np.float64]:
    """1, 0 or NaN for each row of a LogConfig's table, which is the first of the axes."""
    table, *others = axes
    if crossed := [name for name in others if axes[name] > 1]:
        raise InputError(
            f"each outcome is that of one attempt, so `{crossed[0]}` cannot be an axis beside the "
            "log: give it one value, or make it a column"
        )
    return np.ctypeslib.as_array(core.rlreach_plan_outcomes(plan), (axes[table],)).copy()


def shortfalls(attempts: int, successes: int) -> dict[str, int]:
    """How many more of each kind of row a log needs, for those of which it has too few."""
    counts = {"attempts": attempts, "successes": successes, "failures": attempts - successes}
    return {kind: LEAST[kind] - count for kind, count in counts.items() if count < LEAST[kind]}
