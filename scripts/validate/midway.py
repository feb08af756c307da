"""Scores `game`'s aerial from any state: those inside flights and plays that RocketSim replays."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import pandas as pd

import rlreach
from record.aerial_cases import POSITION, SPIN, TARGET, aerials, with_targets
from record.simulator import RESTING_HEIGHT, TICK_RATE, empty_arena, run_controls
from rlreach import arenas
from validate import driven
from validate.close_calls import add_agreement
from validate.flown import solve_flown
from validate.game import inputs
from validate.plays import BODIES, LEAST_YES_AGAIN
from validate.replay import controls_of
from validate.table import Table

STATES_PER_ERRAND = 12
DELAYS = [0, 0, 0, 1, 1, 4]
CEILING = arenas.sizes("soccar").ceiling
TAKE_OFF_TICKS = 8

LEAST_RECALL = 0.85  # over all kinds of state
SEED = 2029  # the fit draws its cases with another
ERRANDS, TARGETS, TAKE_OFFS = 1200, 30, 2000  # each other body has an eighth of the errands


def _states_along(rng: Random, body: str) -> list[Any]:
    """Some states of one play or flight, drawn more often from its start."""
    planner, verdict = rng.choice([(rlreach.play, "reachable"), (rlreach.fly, "feasible")])
    errand = driven.draw_errand(rng, verdict, body)
    car = errand.start.drive()
    states = [car.get_state()]
    for pressed in controls_of(errand.plan(planner, car)):
        car.set_controls(pressed)
        empty_arena("soccar").step()
        states.append(car.get_state())
    return [states[int(len(states) * rng.random() ** 2)] for _ in range(STATES_PER_ERRAND)]


def _on_the_ceiling(floor: pd.DataFrame) -> pd.DataFrame:
    """The same cars upside down."""
    return floor.assign(
        car_z=CEILING - floor.car_z,
        car_vz=-floor.car_vz,
        pitch=-floor.pitch,
        roll=np.pi - floor.roll,
        car_wx=-floor.car_wx,
        car_wy=-floor.car_wy,
    )


def kinds(cars: pd.DataFrame) -> np.ndarray[Any, Any]:
    """The first of these names that fits each car."""
    upright = arenas.nearest_facets("soccar", cars[POSITION].to_numpy())[0][:, 2]
    standing = cars.on_ground == 1
    fits = {
        "floor": standing & (upright > 0.999),
        "wall": standing & (abs(upright) < 0.001),
        "ceiling": standing & (upright < -0.999),
        "ramp": standing,
        "a jump under way": cars.jump_time > 0,
        "a dodge under way": cars.dodge_time > 0,
        "a second jump left": cars.jumps > 0,
        "spinning": np.linalg.norm(cars[SPIN], axis=1) > 1,
    }
    return np.select(list(fits.values()), list(fits), "steady in the air")


def midway_aerials(errands: int, targets: int, seed: int, body: str = "octane") -> pd.DataFrame:
    """So many targets for each state, near the edge of its reach, with a tank and a delay."""
    rng, numbers = Random(f"{seed} {body}"), np.random.default_rng(seed)
    states = [state for _ in range(errands) for state in _states_along(rng, body)]
    cars = pd.DataFrame(rlreach.from_rocketsim(states))
    floor = cars[(cars.on_ground == 1) & (cars.car_z < 2 * RESTING_HEIGHT)]
    floor = floor[(floor.car_x.abs() < 3000) & (floor.car_y.abs() < 4000)]
    cars = pd.concat([cars, _on_the_ceiling(floor[::4])]).sample(
        targets * len(cars), replace=True, random_state=numbers, ignore_index=True
    )
    cars = cars.assign(
        boost=numbers.choice([0.0, 12, 33, 50, 100], len(cars)),
        delay=numbers.choice(DELAYS, len(cars)),
        T=numbers.integers(36, 421, len(cars)) / TICK_RATE,
    )
    return with_targets(numbers, cars)


def after_take_off(count: int, seed: int) -> pd.DataFrame:
    """Aerials from a surface that `game` and `flown` both allow, a few ticks into their flight."""
    cases = pd.concat(
        aerials(kind, 10 * count, seed) for kind in ("floor", "off a wall", "little or no boost")
    ).drop(columns="t_b")
    cases = cases[cases.on_ground == 1]
    for model in ("game", "flown"):
        cases = cases[rlreach.solve(model=model, maps="feasible", **inputs(cases))["feasible"]]
    cases = cases.sample(count, random_state=seed, ignore_index=True)
    states = [
        run_controls(case, controls_of(rlreach.fly(**case).head(TAKE_OFF_TICKS + 1)))[-1]
        for case in cases.to_dict("records")
    ]
    cars = pd.DataFrame(rlreach.from_rocketsim(states))
    return cars.join(cases[[*TARGET, "tolerance"]]).assign(
        T=cases["T"] - TAKE_OFF_TICKS / TICK_RATE, jumps=np.minimum(cars.jumps, cases.jumps - 1)
    )


def any_state(quick: bool) -> Table:
    table = Table(
        "`game` against `flown` from states inside flights and plays",
        ["State", "Yeses of `flown`", "Precision", "Recall"],
    )

    for body in BODIES[:1] if quick else BODIES:
        whole = body == BODIES[0] and not quick
        cases = midway_aerials(ERRANDS if whole else ERRANDS // 8, TARGETS, SEED, body)
        yes = rlreach.solve(model="game", maps="feasible", body=body, **inputs(cases))["feasible"]
        reached, names = solve_flown(cases, body=body)["feasible"], kinds(cases)
        for kind in sorted(set(names)) if whole else []:
            add_agreement(table, kind, yes[names == kind], reached[names == kind])
        add_agreement(table, f"any, `{body}`", yes, reached, LEAST_RECALL)
    return table


def yes_again(count: int) -> Table:
    table = Table("`game`, solved again 8 ticks into a take-off", ["Take-offs", "Yes"])
    cases = after_take_off(count, SEED)
    share = rlreach.solve(model="game", maps="feasible", **inputs(cases))["feasible"].mean()
    table.add(count, f"{share:.1%}", meets_goal=share >= LEAST_YES_AGAIN)
    return table


def tables(quick: bool) -> Iterator[Table]:
    yield any_state(quick)
    yield yes_again(TAKE_OFFS // 4 if quick else TAKE_OFFS)
