"""Fits the `game` model's constants, and rewrites their values in src/model/game/fitted.h.

The search starts from the header's values and runs the C model itself. It sees two thirds of the
recorded outcomes and random cells settled by `flown`, and none of what `make validate` scores.
Run it with `make fit-game`.
"""

import ctypes
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cma
import numpy as np
import pandas as pd

import rlreach.locations
from record.aerial_cases import BOOST_ACCEL, BOOST_DRAIN, aerials
from record.simulator import TOLERANCE
from validate.flown import solve_flown
from validate.game import LOW_TANKS, MUTATORS, inputs, recorded

HEADER = Path(__file__).resolve().parents[2] / "src" / "model" / "game" / "fitted.h"
VALUE = re.compile(r"(?<=FITTED )(\w+) = ([-\d.e]+)f")
SEED = 1
SEARCH = {"popsize": 24, "maxfevals": 4000, "seed": SEED, "verbose": -9}
FIRST_SPREAD = 0.12  # as a share of each value

STANDARD = {
    "gravity": -650.0,
    "boost_accel": BOOST_ACCEL,
    "boost_drain": BOOST_DRAIN,
    "tolerance": TOLERANCE,
}
HARDEST, HARDEST_WEIGHT = "high gravity", 5  # it lies nearest to its goal
FEASIBLE_CELLS = 8000  # for each mutator
NO_BOOST_REACH = 350.0  # uu/s, more than a jump and the throttle add sideways
FAULTS_OF_REACH = rlreach.Reason.TIME | rlreach.Reason.ACCEL | rlreach.Reason.BOOST

# Each recorded flight is also judged at tolerances this many uu per second of flight either way,
# which turns its one step in the loss into a slope.
BLUR = (-8, -4, 0, 4, 8)
FLIGHTS_WEIGHT = 2.5  # against the cells from `flown`
FALSE_YES_WEIGHT = 3.0
BOOST_WEIGHT = 0.01  # per unit of error
BOOST_ERROR_CAP = 3.0  # so that a wasteful pilot counts for little

Loss = Callable[[], float]

rlreach.locations.NATIVE = Path(sys.argv[1]).resolve()
library = ctypes.CDLL(str(rlreach.locations.NATIVE / "librlreach.so"))


def solver(cases: pd.DataFrame, *maps: str, **settings: Any) -> Callable[[], dict[str, Any]]:
    given = {"model": "game", "maps": maps, **inputs(cases), **settings}
    return lambda: rlreach.solve(threads=1, progress=False, **given)


def field_cells(seed: int, mutator: dict[str, float]) -> pd.DataFrame:
    cells = aerials("whole field", 50_000, seed).assign(**STANDARD | mutator)
    if "boost" in mutator:
        # A small tank reaches little of the field, so the targets move close to the car's path.
        time, rng = cells["T"], np.random.default_rng(seed)
        reach = (NO_BOOST_REACH + cells.boost * BOOST_ACCEL / BOOST_DRAIN) * time
        for axis in "xy":
            coast = cells[f"car_{axis}"] + cells[f"car_v{axis}"] * time
            cells[f"target_{axis}"] = coast + rng.uniform(-reach, reach)
    # With no t_b, the model picks its own.
    return cells.drop(columns="t_b")


def field_loss(mutator: dict[str, float]) -> Loss:
    """Disagreements with `flown`, as a share of its yeses."""
    kept: list[pd.DataFrame] = []
    while sum(cells.reached.sum() for cells in kept) < FEASIBLE_CELLS:
        cells = field_cells(SEED + len(kept), mutator)
        lenient = cells.assign(tolerance=cells.tolerance + 150 * cells["T"])
        near = solver(lenient, "reason")()["reason"] & FAULTS_OF_REACH == 0
        cells["reached"] = solve_flown(cells)["feasible"]
        kept.append(cells[near | cells.reached])
    cells = pd.concat(kept)
    solve, reached = solver(cells, "feasible"), cells.reached.to_numpy()
    return lambda: float((solve()["feasible"] != reached).sum() / reached.sum())


def flights_loss() -> Loss:
    flights = recorded("aerial_flights", held_out=False)
    blurred = pd.concat(
        flights.assign(tolerance=STANDARD["tolerance"] + blur * flights["T"]) for blur in BLUR
    )
    arrivals = flights[flights.reached == 1]
    verdicts, costs = solver(blurred, "feasible"), solver(arrivals, "boost_cost")
    reached, used = blurred.reached.to_numpy(bool), arrivals.boost_used.to_numpy()

    def loss() -> float:
        wrong = (verdicts()["feasible"] != reached) * np.where(reached, 1, FALSE_YES_WEIGHT)
        boost_error = np.minimum(np.abs(costs()["boost_cost"] - used), BOOST_ERROR_CAP)
        return float(FLIGHTS_WEIGHT * wrong.mean() + BOOST_WEIGHT * boost_error.mean())

    return loss


def fit(section: str, loss: Loss) -> None:
    """Searches the constants under one heading of the header, and writes the best found."""
    text = HEADER.read_text()
    start = dict(VALUE.findall(text.split(f"// ---- {section}")[1].split("// ----")[0]))

    def rounded(shares: Any) -> dict[str, float]:
        pairs = zip(start.items(), shares, strict=True)
        return {name: float(f"{float(value) * share:.3g}") for (name, value), share in pairs}

    def loss_at(shares: Any) -> float:
        for name, value in rounded(shares).items():
            ctypes.c_float.in_dll(library, name).value = value
        return loss()

    unchanged = np.ones(len(start))
    search = cma.CMAEvolutionStrategy(unchanged, FIRST_SPREAD, SEARCH).optimize(loss_at)
    best = min(unchanged, search.result.xfavorite, key=loss_at)
    print(f"{section}: the loss goes from {loss_at(unchanged):.4f} to {loss_at(best):.4f}")
    values = rounded(best)
    HEADER.write_text(
        VALUE.sub(lambda old: f"{old[1]} = {values.get(old[1], float(old[2]))}f", text)
    )


def main() -> None:
    mutators = [*MUTATORS.values(), *({"boost": float(boost)} for boost in LOW_TANKS)]
    flights, fields = flights_loss(), [field_loss(mutator) for mutator in mutators]
    weights = [HARDEST_WEIGHT if mutator is MUTATORS[HARDEST] else 1 for mutator in mutators]
    fit("Aerials", lambda: flights() + np.average([loss() for loss in fields], weights=weights))


main()
