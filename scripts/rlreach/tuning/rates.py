"""Counts of what candidates say, and the two rates of being wrong."""

from math import ceil, prod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rlreach.tuning.progress import SILENT, Progress
from rlreach.tuning.situations import Flags, Numbers, Situations, is_go

Z_95 = 1.959964  # standard errors in a 95% interval
CELLS_AT_ONCE = 2**21


def count_goes(
    situations: Situations,
    reachable: Flags,
    groups: NDArray[np.intp],
    group_count: int,
    t_b: Numbers,
    margin: Numbers,
    progress: Progress = SILENT,
    shifts: NDArray[np.intp] | None = None,
) -> NDArray[np.int64]:
    """How often each candidate says go, by [wrongly or rightly, group, t_b, margin].

    The margins rise. They bear on the check of the thrust alone, so the model runs at the largest,
    and each go is counted at the first margin that allows its thrust and at all after it.
    With `shifts`, each situation takes the t_b that lies so many places further on.
    """
    shape = 2, group_count, t_b.size, margin.size
    kinds = reachable * group_count + groups
    boost_accel = situations.value("boost_accel").astype(np.float32)
    counts = np.zeros(prod(shape), np.int64)
    for rows in progress(in_parts(situations.count, t_b.size), "Scoring the candidates"):
        reason, accel = situations[rows].sweep(["reason", "accel"], t_b, margin=margin[-1])
        if shifts is not None:
            moved = np.clip(np.arange(t_b.size) + shifts[rows, np.newaxis], 0, t_b.size - 1)
            reason, accel = (np.take_along_axis(m, moved, axis=1) for m in (reason, accel))
        go = is_go(reason)
        row, column = np.nonzero(go)
        thrust = accel[go] / boost_accel[rows][row]
        first = np.searchsorted(margin[:-1].astype(np.float32), thrust)
        places = (kinds[rows][row] * t_b.size + column) * margin.size + first
        counts += np.bincount(places, minlength=counts.size)
    return counts.reshape(shape).cumsum(axis=-1)


def in_parts(count: int, cells_each: int) -> list[NDArray[np.intp]]:
    """The rows from 0 to `count`, in parts that fit in memory and take a moment each."""
    parts = ceil(count * cells_each / CELLS_AT_ONCE)
    return np.array_split(np.arange(count), max(1, min(count, parts)))


def score(false_goes: ArrayLike, true_goes: ArrayLike, reachable: ArrayLike) -> dict[str, Any]:
    """The columns that every table of scores has. A rate of nothing is NaN."""
    false_goes, true_goes, reachable = np.broadcast_arrays(false_goes, true_goes, reachable)
    goes = false_goes + true_goes
    return {
        "reachable": reachable,
        "goes": goes,
        "false_goes": false_goes,
        **rate("false_go", false_goes, goes),
        **rate("missed", reachable - true_goes, reachable),
    }


def best_of(scores: pd.DataFrame, max_false_go: float) -> Any:
    """The row that misses least within the limit, or None. Of equals, the most cautious."""
    fit = scores[(scores["false_go"] <= max_false_go) & (scores["missed"] < 1)]
    ranked = fit.sort_values(["missed", "false_go", "margin", "t_b"], ascending=[1, 1, 1, 0])
    return ranked.iloc[0] if len(ranked) else None


def rate(name: str, hits: NDArray[Any], trials: NDArray[Any]) -> dict[str, Any]:
    """With Wilson's interval, which holds for rates near zero too."""
    trials = np.where(trials > 0, trials, np.nan)
    centre = hits + Z_95**2 / 2
    spread = Z_95 * np.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    low, high = (np.clip((centre + s) / (trials + Z_95**2), 0, 1) for s in (-spread, spread))
    return {name: hits / trials, f"{name}_low": low.round(12), f"{name}_high": high.round(12)}
