"""Scores `flown`'s plays: do they work in RocketSim, and do its yeses hold?"""

import functools
import os
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import binom

import rlreach
from record.rollouts import rollouts
from rlreach import adapters
from validate import driven
from validate.records import read_records, read_table
from validate.table import Table

SEED = 2028
BODIES = list(adapters.BODIES)
MOVES = ["reverse", "handbrake", "dodge", "wall", "aerial"]
PLANNERS = {"play": "reachable", "fly": "feasible"}  # each with the map that it stands behind
NOTES = ["start", "start_kind", "manoeuvre", "boost_used", "frontier"]  # a rollout's other columns
SOLVE_EVERY = 8  # ticks
TICKS_SAMPLED = 10  # of each play

LEAST_CLEAR, LEAST_BY_WALLS, LEAST_SOLVING = 0.99, 0.85, 0.98
LEAST_YES_AGAIN, LEAST_KEPT = 0.97, 0.995

# Cases for the Octane. Each other body has half as many.
STARTS, REPLAYED, SOLVED_AGAIN, FOLLOWED = 256, 600, 200, 200
QUICK_SHARE = 1 / 16
# A quick run cannot measure a share, so it fails only on one that is this unlikely at the goal.
QUICK_CHANCE = 1e-3


class Scores(Table):
    """A table whose rows end in a count of cases, the share of them that pass, and its goal."""

    def __init__(self, title: str, columns: list[str], quick: bool) -> None:
        super().__init__(title, [*columns[:-1], "Cases", columns[-1], "Goal"])
        self.quick = quick

    def score(self, labels: Sequence[object], passed: Any, goal: float | None = None) -> None:
        count, passes = len(passed), int(np.sum(passed))
        if not count:
            return
        meets = not goal or passes >= goal * count
        if goal and self.quick:
            meets = binom.cdf(passes, count, goal) > QUICK_CHANCE
        cells = count, f"{passes / count:.1%}", f"{100 * goal:g}%" if goal else ""
        self.add(*labels, *cells, meets_goal=meets)


@functools.cache
def read_rollouts(quick: bool) -> pd.DataFrame:
    """The table that RLREACH_ROLLOUTS names, or else the records', or else one recorded now."""
    if path := os.environ.get("RLREACH_ROLLOUTS"):
        return read_table(path, "rollouts")
    if os.environ.get("RLREACH_RECORDS"):
        return read_records("rollouts")
    starts = range(share_of(STARTS, quick))
    return pd.DataFrame(row for i in starts for row, _ in rollouts(Random(f"{SEED} {i}"), i))


def is_reachable(rows: pd.DataFrame, model: str = "flown", **settings: Any) -> NDArray[np.bool_]:
    """The verdict of each row. Columns that are not inputs are left unread."""
    tables = {"row": rows.drop(columns=NOTES, errors="ignore")}
    found = rlreach.sweep(model=model, maps="reachable", tables=tables, progress=False, **settings)
    return found["reachable"].values


def share_of(count: int, quick: bool, body: str = "octane") -> int:
    return max(round(count * (QUICK_SHARE if quick else 1) / (1 if body == "octane" else 2)), 1)


def _errands(count: int, planner: str, body: str, delay: int = 0) -> list[driven.Errand]:
    rng = Random(f"{SEED} {planner} {body} {delay}")
    return [driven.draw_errand(rng, PLANNERS[planner], body, delay) for _ in range(count)]


def replayed(quick: bool) -> Table:
    table = Scores(
        "Yeses replayed blind, on a car that drove into its state",
        ["Controls", "Body", "Path", "Arrive"],
        quick,
    )
    for name, body in product(PLANNERS, BODIES):
        errands = _errands(share_of(REPLAYED, quick, body), name, body)
        outcomes = [driven.replay_blind(errand, getattr(rlreach, name)) for errand in errands]
        arrived, clear = np.array(outcomes).T
        table.score([f"`{name}`", body, "clear"], arrived[clear], LEAST_CLEAR)
        table.score([f"`{name}`", body, "by walls"], arrived[~clear], LEAST_BY_WALLS)
    return table


def solved_again(quick: bool) -> Table:
    table = Scores(
        f"Yeses solved again every {SOLVE_EVERY} ticks",
        ["Controls", "`delay`", "Which", "Arrive"],
        quick,
    )
    for name, delay in product(PLANNERS, (0, 1)):
        errands = _errands(share_of(SOLVED_AGAIN, quick), name, "octane", delay)
        others = [
            errand
            for body in BODIES[1:]
            for errand in _errands(share_of(SOLVED_AGAIN // 2, quick, body), name, body, delay)
        ]
        arrived, others_arrived = (
            np.array(
                [
                    driven.replay_solving(e, getattr(rlreach, name), SOLVE_EVERY, delay)
                    for e in group
                ]
            )
            for group in (errands, others)
        )
        earliest = [errand.is_earliest for errand in errands]
        table.score([f"`{name}`", delay, "octane"], arrived, LEAST_SOLVING)
        table.score([f"`{name}`", delay, "those at their earliest T"], arrived[earliest])
        table.score([f"`{name}`", delay, "other bodies"], others_arrived, LEAST_SOLVING)
    return table


def yes_again(quick: bool) -> Table:
    table = Scores("Ticks of a play from which it is still a yes", ["Plays", "Yes"], quick)
    rng, errands = Random(SEED), _errands(share_of(FOLLOWED, quick), "play", "octane")
    # The ticks of one play fail together, so a quick run's test of chance takes one from each.
    sampled = 1 if quick else TICKS_SAMPLED
    yes = np.array(
        [driven.yeses_along(e, sorted(rng.sample(range(1, e.ticks), sampled))) for e in errands]
    )
    table.score(["all"], yes.ravel(), LEAST_YES_AGAIN)
    table.score(["those at their earliest T"], yes[[e.is_earliest for e in errands]].ravel())
    return table


def kept(rows: pd.DataFrame, quick: bool) -> Table:
    table = Scores("Yeses that a car keeps when it is given more", ["More", "Kept"], quick)
    rows = rows.assign(boost=rows.get("boost", 100), tolerance=rows.get("tolerance", 50))
    yes = is_reachable(rows)
    for label, more in {
        "10 more boost": rows.assign(boost=np.minimum(rows.boost + 10, 100)),
        "a full tank": rows.assign(boost=100),
        "10 uu more tolerance": rows.assign(tolerance=rows.tolerance + 10),
    }.items():
        table.score([label], is_reachable(more[yes]), LEAST_KEPT)
    by_jumps = [is_reachable(rows.assign(jumps=jumps)) for jumps in range(3)]
    for jumps in (1, 2):
        table.score([f"jump {jumps}"], by_jumps[jumps][by_jumps[jumps - 1]], LEAST_KEPT)
    for move in MOVES:
        without = is_reachable(rows, moves=[other for other in MOVES if other != move])
        table.score([f"the move `{move}`"], yes[without], LEAST_KEPT)
    return table


def tables(quick: bool) -> Iterator[Table]:
    yield replayed(quick)
    yield solved_again(quick)
    yield yes_again(quick)
    yield kept(read_rollouts(quick), quick)
