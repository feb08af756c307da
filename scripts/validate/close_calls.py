"""Scores `game`'s aerial for cars that start so near a surface that they could meet it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

import rlreach
from record.aerial_cases import (
    POSITION,
    SPIN,
    TARGET,
    VELOCITY,
    Floats,
    aerials,
    directions,
    with_targets,
)
from rlreach import arenas
from validate.flown import solve_flown
from validate.game import FIELD, inputs
from validate.table import Table

Placer = Callable[[Generator, pd.DataFrame], pd.DataFrame]

LEAST_PRECISION, LEAST_RECALL = 0.95, 0.80
SEED = 2030  # the fit draws its cases with another
CARS, QUICK_CARS = 60_000, 15_000
LEAST_CLEARANCE = 30.0  # uu from the car's centre to a surface


def _low(rng: Generator, cars: pd.DataFrame) -> pd.DataFrame:
    return cars.assign(car_z=rng.uniform(40, 300, len(cars)))


def _level(rng: Generator, cars: pd.DataFrame) -> pd.DataFrame:
    return cars.assign(
        car_z=rng.uniform(60, 200, len(cars)), car_vz=0.0, pitch=0.0, roll=0.0
    ).assign(**dict.fromkeys(SPIN, 0.0))


def _falling(rng: Generator, cars: pd.DataFrame) -> pd.DataFrame:
    return cars.assign(
        car_z=rng.uniform(100, 900, len(cars)), car_vz=rng.uniform(-1000, -100, len(cars))
    )


def _by_a_wall(rng: Generator, cars: pd.DataFrame, heights: tuple[float, float]) -> pd.DataFrame:
    """The cars, moved to within 500 uu of a side, back or corner wall."""
    count = len(cars)
    places = rng.uniform([-4096, -5120, 1024], [4096, 5120, 1024], (12 * count + 100, 3))
    room = arenas.nearest_facets("soccar", places)[1]
    x, y, _ = places[(room > 0) & (room < 500)][:count].T
    return cars.assign(car_x=x, car_y=y, car_z=rng.uniform(*heights, count))


def _high(rng: Generator, cars: pd.DataFrame) -> pd.DataFrame:
    return cars.assign(car_z=rng.uniform(1700, 2010, len(cars)))


def _by_a_goal(rng: Generator, cars: pd.DataFrame) -> pd.DataFrame:
    x, y, z = rng.uniform([-1200, 4700, 40], [1200, 5700, 900], (len(cars), 3)).T
    return cars.assign(car_x=x, car_y=y * rng.choice([-1, 1], len(cars)), car_z=z)


def _standing(cars: pd.DataFrame) -> pd.DataFrame:
    """The same cars on the flat floor, less those that are over a ramp."""
    speed = np.hypot(cars.car_vx, cars.car_vy)
    cars = cars.assign(car_vx=speed * np.cos(cars.yaw), car_vy=speed * np.sin(cars.yaw), car_vz=0.0)
    cars = cars.assign(car_z=17.01, pitch=0.0, roll=0.0, on_ground=1, jumps=2)
    flat = arenas.nearest_facets("soccar", cars[POSITION].to_numpy())[0][:, 2] > 0.9999
    return cars.assign(**dict.fromkeys(SPIN, 0.0))[flat]


LOW: dict[str, Placer] = {
    "low": _low,
    "low and level": _level,
    "falling": _falling,
    "low and level, by a wall": lambda rng, cars: _level(rng, _by_a_wall(rng, cars, (0, 0))),
    "over a ramp": lambda rng, cars: _by_a_wall(rng, cars, (40, 400)),
}
HIGH: dict[str, Placer] = {
    "by a wall": lambda rng, cars: _by_a_wall(rng, cars, (400, 1500)),
    "under the ceiling": _high,
    "under the ceiling's ramp": lambda rng, cars: _by_a_wall(rng, cars, (1500, 2000)),
    "in or by a goal": _by_a_goal,
}
STANDING: dict[str, Placer] = {
    "on the floor by a wall": lambda rng, cars: _standing(_by_a_wall(rng, cars, (0, 0))),
    "on the floor by a goal": lambda rng, cars: _standing(_by_a_goal(rng, cars)),
}
PLACES = LOW | HIGH | STANDING


# A little lower, higher or faster, and each of these cars could reach next to nothing.
NARROW_ESCAPES: dict[str, dict[str, float]] = {
    "level at z = 120": {"car_z": 120, "speed": 1000},
    "the same, beside a wall": {"car_z": 120, "speed": 1000, "car_x": 3900},
    "the same, at rest": {"car_z": 120},
    "level at z = 160": {"car_z": 160, "speed": 1000},
    "falling at 400 uu/s from z = 500": {"car_z": 500, "car_vz": -400, "speed": 800, "pitch": 0.5},
    "rising at 300 uu/s from z = 1,900": {"car_z": 1900, "car_vz": 300, "speed": 800},
    "drifting into the ceiling's ramp": {
        "car_x": 3700,
        "car_z": 1750,
        "car_vx": 300,
        "car_vz": 300,
    },
    "drifting into the crossbar": {"car_y": 4900, "car_z": 650, "speed": 300},
}


def _in_any_attitude(rng: Generator, count: int, seed: int) -> pd.DataFrame:
    """Cars in the air. Some are slow, some tumble, and some have a jump left."""
    cars = aerials("air", count, seed).drop(columns="t_b")
    tumbling = rng.random(count) < 0.4
    spins: Floats = directions(rng, count) * rng.uniform(0, 5.5, (count, 1))
    cars[SPIN] = spins * (rng.random((count, 1)) < 0.3)
    cars[VELOCITY] *= rng.choice([0.3, 1], (count, 1))
    return cars.assign(
        pitch=np.where(tumbling, np.arcsin(rng.uniform(-1, 1, count)), cars.pitch),
        yaw=np.where(tumbling, rng.uniform(-np.pi, np.pi, count), cars.yaw),
        roll=np.where(tumbling, rng.uniform(-np.pi, np.pi, count), cars.roll),
        jumps=rng.choice([0, 0, 1], count),
        boost=rng.choice([12.0, 33, 50, 100, 100], count),
    )


def close_calls(place: str, count: int, seed: int) -> pd.DataFrame:
    """Cases from one of PLACES: of so many cars, those that have room.

    Each gets a target near the edge of its reach, if that is in the field, and one anywhere.
    """
    rng = np.random.default_rng([seed, list(PLACES).index(place)])
    cars = PLACES[place](rng, _in_any_attitude(rng, count, seed))
    room = arenas.nearest_facets("soccar", cars[POSITION].to_numpy())[1]
    cars = cars[(room > LEAST_CLEARANCE) | (cars.on_ground == 1)]
    anywhere = cars.assign(boost=100.0)
    anywhere[TARGET] = rng.uniform([-4000, -5000, 100], [4000, 5000, 2000], (len(cars), 3))
    return pd.concat([with_targets(rng, cars), anywhere], ignore_index=True)


def add_agreement(
    table: Table, label: str, yes: Any, reached: Any, least_recall: float = 0
) -> None:
    precision, recall = reached[yes].mean(), yes[reached].mean()
    good = precision >= LEAST_PRECISION and recall >= least_recall
    table.add(label, reached.sum(), f"{precision:.1%}", f"{recall:.1%}", meets_goal=good)


def near_surfaces(count: int) -> Table:
    table = Table(
        "`game` against `flown` from near a surface",
        ["The car", "Yeses of `flown`", "Precision", "Recall"],
    )
    for place in PLACES:
        cases = close_calls(place, count, SEED)
        yes = rlreach.solve(model="game", maps="feasible", **inputs(cases))["feasible"]
        add_agreement(table, place, yes, solve_flown(cases)["feasible"], LEAST_RECALL)
    return table


def maps_near_surfaces(cars: Iterable[str]) -> Table:
    table = Table(
        "`game` against `flown` on whole fields, for cars that only just clear a surface",
        ["The car", "Yeses of `flown`", "Precision", "Recall"],
    )
    for car in cars:
        config = FIELD | {"car_x": 0, "yaw_deg": 90, "boost": 100} | NARROW_ESCAPES[car]
        yes, reached = (
            rlreach.sweep(config, model=model, maps=["feasible"], progress=False).feasible.values
            for model in ("game", "flown")
        )
        add_agreement(table, car, yes, reached)
    return table


def tables(quick: bool) -> Iterator[Table]:
    yield near_surfaces(QUICK_CARS if quick else CARS)
    yield maps_near_surfaces(list(NARROW_ESCAPES)[: 2 if quick else None])
