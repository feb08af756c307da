"""Scores the `game` model against recorded RocketSim outcomes and against `flown`."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

import rlreach
from validate.records import OUTCOMES, read_records
from validate.table import Table

DRIVES = {"none": "drives_no_aim", "orange": "drives_at_orange"}
# The drives at orange were recorded between the textbook's posts, for the textbook's ball.
TEXTBOOK_POSTS = {"left": [800, 5213, 321.3875], "right": [-800, 5213, 321.3875]}
DRIVE_SETTINGS: dict[str, dict[str, Any]] = {
    "none": {},
    "orange": {"aim": TEXTBOOK_POSTS, "ball_radius": 92.75},
}

LEAST_AERIAL_AGREEMENT = {"air": 0.975, "floor": 0.96}
LEAST_PRECISION = 0.97
MOST_BOOST_ERROR = 1.5
LEAST_DRIVE_AGREEMENT = {"none": 0.95, "orange": 0.90}
LEAST_FIELD_AGREEMENT = 0.95
LEAST_MUTATED_AGREEMENT = 0.92

MUTATORS: dict[str, dict[str, float]] = {
    "standard": {},
    "low gravity": {"gravity": -325},
    "high gravity": {"gravity": -1137.5},
    "no gravity": {"gravity": 0},
    "double boost": {"boost_accel": 6350 / 3},
    "unlimited boost": {"boost_drain": 0},
    "one jump": {"jumps": 1},
    "tolerance 15": {"tolerance": 15},
    "tolerance 150": {"tolerance": 150},
}
# Each tank, and the agreement that it must keep.
LOW_TANKS = {0: 0.9, 5: 0.9, 10: 0.9, 20: 0.92}
FIELD: dict[str, Any] = {
    "car_x": -700,
    "car_y": -2500,
    "yaw_deg": 80,
    "boost": [40, 100],
    "target_x": "-4000:4000:400",
    "target_y": "-5000:5000:400",
    "target_z": "100:2000:100",
    "T": "0.5:4:0.25",
}
# A small tank reaches few of the field's cells, so these are finer, and lie about the car's path.
NEARBY = {
    "target_x": "-2500:1500:80",
    "target_y": "-4500:3500:80",
    "target_z": "100:1300:60",
    "T": "0.5:3.5:0.25",
}
STARTS: dict[str, dict[str, Any]] = {
    "air": {"car_z": 600, "car_vz": 400, "pitch": 0.6, "speed": [500, 1400]},
    "floor": {"speed": [0, 700, 1400, 2300]},
}


def recorded(name: str, held_out: bool) -> pd.DataFrame:
    """Every third row of a file, which the fit never sees, or else the others."""
    rows = read_records(name)
    return rows[(rows.index % 3 == 0) == held_out]


def inputs(rows: pd.DataFrame) -> dict[str, Any]:
    return {name: rows[name].to_numpy(float) for name in rows if name not in OUTCOMES}


def field_agreement(**settings: Any) -> float:
    """Of the cells that either model calls feasible, the share that both do."""
    game, flown = (
        rlreach.sweep(FIELD | settings, model=model, maps=["feasible"], progress=False).feasible
        for model in ("game", "flown")
    )
    return float((game & flown).sum() / (game | flown).sum())


def aerials() -> Table:
    table = Table(
        "`game` against held-out aerials",
        ["Start", "Cases", "Agreement", "Precision", "Recall", "Median boost error"],
    )
    rows = recorded("aerial_flights", held_out=True)
    for start, least in LEAST_AERIAL_AGREEMENT.items():
        cases = rows[rows.on_ground == (start == "floor")]
        answers = rlreach.solve(model="game", maps=["feasible", "boost_cost"], **inputs(cases))
        yes, reached = answers["feasible"], cases.reached == 1
        agreement, precision = (yes == reached).mean(), reached[yes].mean()
        error = (answers["boost_cost"] - cases.boost_used).abs().median()
        shares = (f"{share:.1%}" for share in (agreement, precision, yes[reached].mean()))
        good = agreement >= least and precision >= LEAST_PRECISION and error <= MOST_BOOST_ERROR
        table.add(start, len(cases), *shares, f"{error:.2f}", meets_goal=good)
    return table


def drives() -> Table:
    table = Table(
        "`game` against held-out drives",
        ["Aim", "Cases", "Agreement", "Median time error (s)", "95th percentile (s)"],
    )
    for aim, name in DRIVES.items():
        cases = recorded(name, held_out=True)
        # The recorded drivers only steer, brake and boost.
        given = {"moves": "none", **DRIVE_SETTINGS[aim], **inputs(cases)}
        times = rlreach.solve(model="game", maps=["drive_time"], **given)["drive_time"]
        agreement = ((times <= cases["T"]) == (cases.reached == 1)).mean()
        errors = (times - cases.earliest).abs().quantile([0.5, 0.95])
        cells = aim, len(cases), f"{agreement:.1%}", *(f"{error:.3f}" for error in errors)
        table.add(*cells, meets_goal=agreement >= LEAST_DRIVE_AGREEMENT[aim])
    return table


def whole_fields(mutators: Iterable[str]) -> Table:
    table = Table(
        "`game` against `flown` on whole fields, among cells that either calls feasible",
        ["Rules", *(f"From the {start}" for start in STARTS)],
    )
    for name in mutators:
        shares = [field_agreement(**start, **MUTATORS[name]) for start in STARTS.values()]
        least = LEAST_MUTATED_AGREEMENT if MUTATORS[name] else LEAST_FIELD_AGREEMENT
        table.add(name, *(f"{share:.1%}" for share in shares), meets_goal=min(shares) >= least)
    return table


def low_tanks(tanks: Iterable[int]) -> Table:
    table = Table(
        "`game` against `flown` with little or no boost",
        ["Boost", *(f"From the {start}" for start in STARTS)],
    )
    for boost in tanks:
        shares = [field_agreement(**start, **NEARBY, boost=boost) for start in STARTS.values()]
        good = min(shares) >= LOW_TANKS[boost]
        table.add(boost, *(f"{share:.1%}" for share in shares), meets_goal=good)
    return table


def tables(quick: bool) -> Iterator[Table]:
    yield aerials()
    yield drives()
    yield whole_fields(["standard"] if quick else MUTATORS)
    yield low_tanks([0] if quick else LOW_TANKS)
