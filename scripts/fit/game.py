"""Fits the `game` model's constants, and rewrites their values in src/model/game/fitted.h.

The search starts from the header's values and runs the C model itself. It sees two thirds of the
recorded outcomes and random cells settled by `flown`, and none of what `make validate` scores.
Run it with `make fit-game`.
"""

import ctypes
import re
import sys
from collections.abc import Callable, Iterable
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
SEARCH = {"popsize": 24, "maxfevals": 4000, "seed": SEED, "verbose": -9, "bounds": [0, None]}
FIRST_SPREAD = 0.12  # as a share of each value

STANDARD = {
    "gravity": -650.0,
    "boost_accel": BOOST_ACCEL,
    "boost_drain": BOOST_DRAIN,
    "tolerance": TOLERANCE,
}
# The rules that lie nearest to their goals weigh more than the rest.
WEIGHTS = {"high gravity": 9, "boost 0": 5, "boost 5": 2, "boost 10": 2}
FAR_OUTSIDE, ONE_OUTSIDE_IN = 60.0, 300  # uu of tolerance per s of flight
FAR_INSIDE, ONE_INSIDE_IN = 0.8, 8  # of the thrust and the tank
FEASIBLE_CELLS = 8000  # for each mutator
NO_BOOST_REACH = 450.0  # uu/s, more than a jump and the throttle add sideways
FAULTS_OF_REACH = rlreach.Reason.TIME | rlreach.Reason.ACCEL | rlreach.Reason.BOOST

# Each recorded flight is also judged at tolerances this many uu per second of flight either way,
# which turns its one step in the loss into a slope.
BLUR = (-6, 0, 6)
FLIGHTS_WEIGHT = 3.5  # against the cells from `flown`
FLIGHTS_FALSE_YES_WEIGHT = 1.5
BOOST_WEIGHT = 0.01  # per unit of error
BOOST_ERROR_CAP = 3.0  # so that a wasteful pilot counts for little

CLOSE_CARS, CLOSE_CASES = 40_000, 2500  # for each place: those drawn, and the most that are kept
CLOSE_WEIGHT, CLOSE_FALSE_YES_WEIGHT = 0.1, 3.0
CLOSEST_CARS, CLOSEST_CASES = 250_000, 3000
FLOOR_FALSE_YES_WEIGHT = 5.0  # a low car has one way out, so its whole map is a close call
CLOSEST_ROOM = 45.0  # uu of the hull's room, either way, within which a call is among the closest
MIDWAY_ERRANDS, MIDWAY_TARGETS = 1500, 60
MIDWAY_CASES = 6000  # of each kind of state
MIDWAY_WEIGHT, MIDWAY_FALSE_YES_WEIGHT = 0.3, 6.0
TAKE_OFFS, TAKE_OFFS_WEIGHT = 3000, 1.0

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


def settled(cells: pd.DataFrame) -> pd.DataFrame:
    """The cells with `flown`'s verdict as `reached`, and a `weight`.

    Few of those that are far from the edge are kept, and each stands for the rest.
    """
    tolerance, reached = cells.get("tolerance", TOLERANCE), solve_flown(cells)["feasible"]
    lenient = cells.assign(tolerance=tolerance + FAR_OUTSIDE * cells["T"])
    strict = cells.assign(margin=FAR_INSIDE, boost=FAR_INSIDE * cells.boost, tolerance=0)
    outside = ~reached & (solver(lenient, "reason")()["reason"] & FAULTS_OF_REACH > 0)
    inside = reached & solver(strict, "feasible")()["feasible"]
    far = inside | outside
    weight = np.where(inside, ONE_INSIDE_IN, np.where(far, ONE_OUTSIDE_IN, 1))
    return cells.assign(reached=reached, weight=weight)[np.arange(len(cells)) % weight == 0]


def yeses(cells: pd.DataFrame) -> float:
    return float(cells.weight[cells.reached].sum())


def evened(cells: pd.DataFrame, groups: Any, weight: float) -> pd.DataFrame:
    """The same cells, whose yeses weigh this much in all, and alike in each group."""
    by_group = (cells.weight * cells.reached).groupby(groups)
    return cells.assign(weight=cells.weight * weight / by_group.transform("sum") / by_group.ngroups)


def disagreement(cells: pd.DataFrame, false_yes_weight: float = 1) -> Loss:
    """The weight of the settled cells on which `game` differs from `flown`."""
    solve, reached = solver(cells.drop(columns="weight"), "feasible"), cells.reached.to_numpy()
    weights = cells.weight.to_numpy() * np.where(reached, 1, false_yes_weight)
    return lambda: float(weights[solve()["feasible"] != reached].sum())


def field(mutator: dict[str, float], weight: float) -> pd.DataFrame:
    """Settled cells under one mutator, whose yeses weigh this much."""
    kept: list[pd.DataFrame] = []
    while sum(map(yeses, kept)) < FEASIBLE_CELLS:
        kept.append(settled(field_cells(SEED + len(kept), mutator)))
    cells = pd.concat(kept, ignore_index=True)
    return evened(cells, cells.on_ground, weight)


def fields() -> pd.DataFrame:
    mutators = MUTATORS | {f"boost {boost}": {"boost": float(boost)} for boost in LOW_TANKS}
    weights = np.array([WEIGHTS.get(name, 1) for name in mutators])
    return pd.concat(map(field, mutators.values(), weights / weights.sum()))


def flights_loss() -> Loss:
    flights = recorded("aerial_flights", held_out=False)
    blurred = pd.concat(
        flights.assign(tolerance=STANDARD["tolerance"] + blur * flights["T"]) for blur in BLUR
    )
    arrivals = flights[flights.reached == 1]
    verdicts, costs = solver(blurred, "feasible"), solver(arrivals, "boost_cost")
    reached, used = blurred.reached.to_numpy(bool), arrivals.boost_used.to_numpy()

    def loss() -> float:
        wrong = (verdicts()["feasible"] != reached) * np.where(reached, 1, FLIGHTS_FALSE_YES_WEIGHT)
        boost_error = np.minimum(np.abs(costs()["boost_cost"] - used), BOOST_ERROR_CAP)
        return float(FLIGHTS_WEIGHT * wrong.mean() + BOOST_WEIGHT * boost_error.mean())

    return loss


def close_loss() -> Loss:
    """Disagreements for cars near a surface, each place counting alike."""
    # It loads the library, so it must wait until the package knows which.
    from validate.close_calls import PLACES, close_calls

    places = [settled(close_calls(place, CLOSE_CARS, SEED)).head(CLOSE_CASES) for place in PLACES]
    cases = pd.concat(evened(each, each.on_ground, CLOSE_WEIGHT / len(places)) for each in places)
    return disagreement(cases, CLOSE_FALSE_YES_WEIGHT)


def closest(cases: pd.DataFrame) -> pd.DataFrame:
    """The cases that hang on a little more or less room, and on nothing but the arena."""
    margin, solve = ctypes.c_float.in_dll(library, "HULL_MARGIN"), solver(cases, "feasible")
    usual, verdicts = margin.value, []
    for change in (-CLOSEST_ROOM, CLOSEST_ROOM):
        margin.value = usual + change
        verdicts.append(solve()["feasible"])
    margin.value = usual
    cases = cases[verdicts[0] & ~verdicts[1]]
    cases = cases.sample(min(len(cases), CLOSEST_CASES), random_state=SEED)
    cases = cases[solve_flown(cases, arena="none")["feasible"]]
    return cases.assign(reached=solve_flown(cases)["feasible"])


def closest_loss(places: Iterable[str], false_yes_weight: float) -> Loss:
    from validate.close_calls import close_calls

    cases = pd.concat(closest(close_calls(place, CLOSEST_CARS, SEED)) for place in places)
    return disagreement(cases.assign(weight=1 / len(cases)), false_yes_weight)


def midway_loss() -> Loss:
    """Disagreements from any state, each kind counting alike, and yeses lost in a take-off."""
    from validate import midway

    cases = midway.midway_aerials(MIDWAY_ERRANDS, MIDWAY_TARGETS, SEED)
    cases = settled(cases.groupby(midway.kinds(cases)).head(MIDWAY_CASES))
    wrong = disagreement(evened(cases, midway.kinds(cases), 1), MIDWAY_FALSE_YES_WEIGHT)
    again = solver(midway.after_take_off(TAKE_OFFS, SEED), "feasible")
    return lambda: MIDWAY_WEIGHT * wrong() + TAKE_OFFS_WEIGHT * (1 - again()["feasible"].mean())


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


def fit_openings() -> None:
    from validate.close_calls import HIGH, LOW

    fit("Near the floor", closest_loss(LOW, FLOOR_FALSE_YES_WEIGHT))
    fit("Near a wall or the ceiling", closest_loss(HIGH, CLOSE_FALSE_YES_WEIGHT))


def fit_formulas() -> None:
    flights, close, cells = flights_loss(), close_loss(), fields()
    from_floor, from_anywhere = disagreement(cells[cells.on_ground == 1]), disagreement(cells)
    fit("Aerials", lambda: flights() + from_anywhere() + close())
    fit("Take-offs", lambda: flights() + from_floor())


def fit_states() -> None:
    midway, close = midway_loss(), close_loss()
    fit("Under way", lambda: midway() + close())


PARTS = {"formulas": fit_formulas, "states": fit_states, "openings": fit_openings}
if unknown := set(sys.argv[2:]) - set(PARTS):
    sys.exit(f"There is no part named {min(unknown)}. The parts are {', '.join(PARTS)}.")
for part in sys.argv[2:] or PARTS:
    PARTS[part]()
