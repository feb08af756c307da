"""Scores the `flown` model: are its flights real, and does it find those that are known?"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import rlreach
from record.aerial_cases import TARGET, aerials
from validate.records import OUTCOMES, read_records
from validate.replay import replay
from validate.table import Table

SEED = 2027  # the fit draws its cases with another
SLACK = 2.0  # uu past the tolerance at which a replay may end
LEAST_REAL = 0.999
LEAST_FOUND = {"air": 0.97, "floor": 0.95}
MOST_EXTRA_BOOST = 3.0

# The kind of case, the arena, and how many yeses to replay.
REPLAYS = [
    ("air", "soccar", 1000),
    ("floor", "soccar", 1000),
    ("mutators", "soccar", 1000),
    ("spin, skid, late burn", "soccar", 1000),
    ("by walls and goals", "soccar", 2000),
    ("off a wall", "soccar", 500),
    ("out of a goal", "soccar", 500),
    ("4 to 10 s", "soccar", 500),
    ("10 to 60 s", "soccar", 200),
    ("tolerance 1 to 10", "soccar", 500),
    ("whole field", "soccar", 1000),
    ("little or no boost", "soccar", 1000),
    ("air", "none", 500),
]
QUICK_SHARE = 0.1


def solve_flown(cases: pd.DataFrame, **settings: Any) -> dict[str, Any]:
    """The `flown` verdict of each row."""
    columns = {name: cases[name].to_numpy(float) for name in cases}
    maps = ["feasible", "reason", "miss", "boost_cost", "arrival_speed"]
    return rlreach.solve(model="flown", maps=maps, progress=False, **columns, **settings)


def known_flights() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The inputs of aerials that other pilots flew in RocketSim, and how those ended."""
    rows = read_records("aerial_flights")
    outcomes = rows.columns.intersection(OUTCOMES)
    return rows.drop(columns=outcomes), rows[outcomes]


def _yeses(kind: str, arena: str, count: int) -> pd.DataFrame:
    cases = aerials(kind, 12 * count, SEED)
    return cases[solve_flown(cases, arena=arena)["feasible"]].head(count)


def replayed(share: float) -> Table:
    table = Table(
        "Yeses replayed blind in RocketSim",
        ["Cases", "Arena", "Replayed", "Arrive", "Touch", "Median drift (uu)", "Most drift (uu)"],
    )
    for kind, arena, count in REPLAYS:
        drifts, arrived, touched = [], 0, 0
        for case in _yeses(kind, arena, round(count * share)).to_dict("records"):
            flight = rlreach.fly(arena=arena, **case)
            outcome = replay(case, flight, arena)
            drifts.append(np.linalg.norm(outcome.end - flight[["x", "y", "z"]].to_numpy()[-1]))
            miss = np.linalg.norm(outcome.end - [case[name] for name in TARGET])
            arrived += bool(miss <= case["tolerance"] + SLACK)
            touched += outcome.touched
        least = LEAST_REAL * len(drifts)
        table.add(
            *(kind, arena, len(drifts), arrived, touched),
            *(f"{np.median(drifts):.3f}", f"{max(drifts):.3f}"),
            meets_goal=min(arrived, len(drifts) - touched) >= least,
        )
    return table


def found() -> Table:
    table = Table(
        "Known flights that `flown` finds",
        ["Start", "Known", "Found", "Median extra boost", "Others found"],
    )
    cases, outcomes = known_flights()
    answers = solve_flown(cases)
    for on_ground, start in enumerate(("air", "floor")):
        here = cases.on_ground == on_ground
        known = here & (outcomes.reached == 1)
        share = answers["feasible"][known].mean()
        extra = (answers["boost_cost"] - outcomes.boost_used)[known & answers["feasible"]].median()
        others = answers["feasible"][here & ~known].sum()
        table.add(
            *(start, known.sum(), f"{share:.1%}", f"{round(extra, 1) + 0:+.1f}", others),
            meets_goal=share >= LEAST_FOUND[start] and extra <= MOST_EXTRA_BOOST,
        )
    return table


def tables(quick: bool) -> Iterator[Table]:
    yield replayed(QUICK_SHARE if quick else 1)
    yield found()
