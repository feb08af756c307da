"""Counts of what candidates say, and the two rates of being wrong."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rlreach.tuning.situations import Flags, Numbers, Situations, is_go

Z_95 = 1.959964  # standard errors in a 95% interval
CELLS_AT_ONCE = 2**24


def count_goes(
    situations: Situations,
    reachable: Flags,
    groups: NDArray[np.intp],
    group_count: int,
    t_b: Numbers,
    margin: Numbers,
) -> NDArray[np.int64]:
    """How often each candidate says go, by [wrongly or rightly, group, t_b, margin]."""
    counts = np.zeros((2, group_count, t_b.size, margin.size), np.int64)
    step = max(1, CELLS_AT_ONCE // (t_b.size * margin.size))
    for truth, group in np.ndindex(2, group_count):
        rows = np.flatnonzero((reachable == truth) & (groups == group))
        for first in range(0, rows.size, step):
            reason = situations[rows[first : first + step]].sweep("reason", t_b=t_b, margin=margin)
            counts[truth, group] += is_go(reason).sum(axis=0, dtype=np.int32)
    return counts


def score(false_goes: ArrayLike, true_goes: ArrayLike, reachable: ArrayLike) -> dict[str, Any]:
    """The columns that every table of scores has. A rate of nothing is NaN."""
    false_goes, true_goes, reachable = np.broadcast_arrays(false_goes, true_goes, reachable)
    goes = false_goes + true_goes
    return {
        "reachable": reachable,
        "goes": goes,
        "false_goes": false_goes,
        **_rate("false_go", false_goes, goes),
        **_rate("missed", reachable - true_goes, reachable),
    }


def best_of(scores: pd.DataFrame, max_false_go: float) -> Any:
    """The row that misses least within the limit, or None. Of equals, the most cautious."""
    fit = scores[(scores["false_go"] <= max_false_go) & (scores["missed"] < 1)]
    ranked = fit.sort_values(["missed", "false_go", "margin", "t_b"], ascending=[1, 1, 1, 0])
    return ranked.iloc[0] if len(ranked) else None


def _rate(name: str, hits: NDArray[Any], trials: NDArray[Any]) -> dict[str, Any]:
    """With Wilson's interval, which holds for rates near zero too."""
    trials = np.where(trials > 0, trials, np.nan)
    centre = hits + Z_95**2 / 2
    spread = Z_95 * np.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    low, high = (np.clip((centre + s) / (trials + Z_95**2), 0, 1) for s in (-spread, spread))
    return {name: hits / trials, f"{name}_low": low.round(12), f"{name}_high": high.round(12)}
