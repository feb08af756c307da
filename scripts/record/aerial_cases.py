"""Seeded random aerials near the edge of what a car can do, as tables of rlreach inputs."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

from record.simulator import RESTING_HEIGHT, TOLERANCE

Floats = NDArray[np.float64]

BOOST_ACCEL = 3175 / 3
BOOST_DRAIN = 100 / 3
MID_FIELD = np.array([3400, 4400, 1800])
WHOLE_FIELD = np.array([4096, 5600, 2044])
CORNER_PLANE = 8064
GOAL_FLOOR_RISES_FROM, GOAL_FLOOR_SLOPE = 5354.665, 0.039474
JUMP_SPREAD = np.array([400, 400, 400])  # uu/s that the way of jumping can add
POSITION = ["car_x", "car_y", "car_z"]
VELOCITY = ["car_vx", "car_vy", "car_vz"]
SPIN = ["car_wx", "car_wy", "car_wz"]
TARGET = ["target_x", "target_y", "target_z"]


def directions(rng: Generator, count: int) -> Floats:
    vectors = rng.standard_normal((count, 3))
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _air(rng: Generator, count: int, extent: Floats = MID_FIELD) -> pd.DataFrame:
    yaw = rng.uniform(-np.pi, np.pi, count)
    course = yaw + rng.normal(0, 0.6, count)
    speed = rng.uniform(0, 2000, count)
    return pd.DataFrame(
        {
            "car_x": rng.uniform(-1, 1, count) * extent[0],
            "car_y": rng.uniform(-1, 1, count) * extent[1],
            "car_z": rng.uniform(100, extent[2] - 400, count),
            "car_vx": speed * np.cos(course),
            "car_vy": speed * np.sin(course),
            "car_vz": rng.uniform(-400, 700, count),
            "pitch": rng.uniform(-0.5, 1.4, count),
            "yaw": yaw,
            "roll": rng.vonmises(0, 2, count),
            **dict.fromkeys(SPIN, 0.0),
            "boost": rng.uniform(5, 100, count),
            "on_ground": 0,
            "jumps": 0,
            "T": rng.integers(60, 481, count) / 120,
            "t_b": 0.0,
            "gravity": -650.0,
            "boost_accel": BOOST_ACCEL,
            "boost_drain": BOOST_DRAIN,
            "tolerance": TOLERANCE,
        }
    )


def _floor(rng: Generator, count: int, extent: Floats = MID_FIELD) -> pd.DataFrame:
    cars = _air(rng, count, extent)
    speed = rng.uniform(0, 2200, count)
    return cars.assign(
        car_z=RESTING_HEIGHT,
        car_vx=speed * np.cos(cars.yaw),
        car_vy=speed * np.sin(cars.yaw),
        car_vz=0.0,
        pitch=0.0,
        roll=0.0,
        on_ground=1,
        jumps=rng.choice([1, 2], count, p=[0.2, 0.8]),
    )


def _either(rng: Generator, count: int, extent: Floats = MID_FIELD) -> pd.DataFrame:
    cars = pd.concat([_air(rng, count, extent), _floor(rng, count, extent)], ignore_index=True)
    return cars.sample(count, random_state=rng, ignore_index=True)


def _mutated(rng: Generator, count: int) -> pd.DataFrame:
    return _either(rng, count).assign(
        gravity=rng.choice([-650, -325, -1137.5, -3250, 0, 325], count),
        boost_accel=BOOST_ACCEL * rng.choice([1, 1, 1.5, 2, 5, 10], count),
        boost_drain=BOOST_DRAIN * rng.choice([0, 1, 1], count),
    )


def _unsettled(rng: Generator, count: int) -> pd.DataFrame:
    """Spinning or skidding cars, with a late burn, another tolerance or a jump left in the air."""
    cars = _either(rng, count)
    floor = cars.on_ground == 1
    cars[SPIN] = directions(rng, count) * rng.uniform(0, 5.5, (count, 1))
    cars.loc[floor, SPIN] *= np.array([0.02, 0.02, 0.5])
    for name, spread in {"yaw": 0.7, "pitch": 0.01, "roll": 0.01, "car_z": 0.5}.items():
        cars.loc[floor, name] += rng.normal(0, spread, floor.sum())
    cars.loc[~floor, "jumps"] = rng.integers(0, 2, (~floor).sum())
    return cars.assign(
        t_b=rng.choice([0, 0, 0.2, 0.4], count), tolerance=rng.choice([5.0, 20, 50, 150], count)
    )


def _wall(rng: Generator, count: int) -> pd.DataFrame:
    """Cars that drive on a side or back wall."""
    cars = _floor(rng, count)
    side, sign = rng.random(count) < 0.5, rng.choice([-1, 1], count)
    pitch, speed = rng.uniform(-1.5, 1.5, count), rng.uniform(0, 1800, count)
    way = rng.choice([-1, 1], count)
    yaw = np.where(side, 0, np.pi / 2) + np.where(sign > 0, 0, np.pi) + way * np.pi / 2
    return cars.assign(
        car_x=np.where(side, sign * (4096 - RESTING_HEIGHT), cars.car_x),
        car_y=np.where(side, cars.car_y, sign * (5120 - RESTING_HEIGHT)),
        car_z=rng.uniform(300, 1600, count),
        car_vx=speed * np.cos(pitch) * np.cos(yaw),
        car_vy=speed * np.cos(pitch) * np.sin(yaw),
        car_vz=speed * np.sin(pitch),
        pitch=pitch,
        yaw=yaw,
        roll=way * np.pi / 2,
    )


def _long(rng: Generator, count: int, least: int, most: int) -> pd.DataFrame:
    ticks = rng.integers(least * 120, most * 120, count, endpoint=True)
    return _either(rng, count).assign(T=ticks / 120, boost_drain=0.0)


def _sweep(rng: Generator, count: int) -> pd.DataFrame:
    """Cells like those of a map: any target at all, from cars up to top speed."""
    cars = _either(rng, count)
    speed = np.hypot(cars.car_vx, cars.car_vy)
    faster = np.where((cars.on_ground == 1) & (rng.random(count) < 0.2), 2300 / speed, 1)
    return cars.assign(
        car_vx=cars.car_vx * faster,
        car_vy=cars.car_vy * faster,
        boost=rng.choice([12.0, 33, 50, 100, 100], count),
        T=rng.integers(36, 601, count) / 120,
        gravity=rng.choice([-650, -650, -650, -325, -1137.5], count),
        boost_accel=BOOST_ACCEL * rng.choice([1, 1, 1, 2], count),
        boost_drain=BOOST_DRAIN * rng.choice([0, 1, 1, 1, 1], count),
    )


def _in_goal(rng: Generator, count: int) -> pd.DataFrame:
    """Cars in a goal, where the floor rises, that face the field."""
    cars = _floor(rng, count)
    depth, end = rng.uniform(5100, 5700, count), rng.choice([-1, 1], count)
    yaw, speed = rng.normal(-end * np.pi / 2, 0.5), rng.uniform(0, 1400, count)
    return cars.assign(
        car_x=rng.uniform(-750, 750, count),
        car_y=end * depth,
        car_z=RESTING_HEIGHT + np.maximum(depth - GOAL_FLOOR_RISES_FROM, 0) * GOAL_FLOOR_SLOPE,
        car_vx=speed * np.cos(yaw),
        car_vy=speed * np.sin(yaw),
        yaw=yaw,
    )


def _low_tank(rng: Generator, count: int) -> pd.DataFrame:
    cars = _sweep(rng, count)
    return cars.assign(
        jumps=np.where(cars.on_ground == 1, cars.jumps, rng.integers(0, 2, count)),
        gravity=-650.0,
        boost_accel=BOOST_ACCEL,
        boost_drain=BOOST_DRAIN,
        boost=rng.choice([0.0, 0, 0, 5, 10], count),
        T=rng.integers(36, 361, count) / 120,
        tolerance=rng.choice([15.0, 50, 50], count),
    )


KINDS: dict[str, Callable[[Generator, int], pd.DataFrame]] = {
    "air": _air,
    "floor": _floor,
    "mutators": _mutated,
    "spin, skid, late burn": _unsettled,
    "by walls and goals": lambda rng, count: _either(rng, count, WHOLE_FIELD),
    "off a wall": _wall,
    "4 to 10 s": lambda rng, count: _long(rng, count, 4, 10),
    "whole field": _sweep,
    "10 to 60 s": lambda rng, count: _long(rng, count, 10, 60),
    "tolerance 1 to 10": lambda rng, count: _either(rng, count).assign(
        tolerance=rng.choice([1.0, 2, 5, 10], count)
    ),
    "out of a goal": _in_goal,
    "little or no boost": _low_tank,
}


def _targets(rng: Generator, cars: pd.DataFrame) -> Floats:
    """Points that a point mass would need from a fifth to all of its boost for."""
    time = cars["T"].to_numpy()
    window = time - cars.t_b
    burn = np.minimum(window, cars.boost / np.maximum(cars.boost_drain, 1e-9))
    reach = cars.boost_accel * burn * (window - burn / 2) * rng.uniform(0.2, 1.1, len(cars))
    points = cars[POSITION].to_numpy() + cars[VELOCITY].to_numpy() * time[:, None]
    points[:, 2] += cars.gravity * time**2 / 2 + 300 * cars.jumps * time
    return np.asarray(points + directions(rng, len(cars)) * reach.to_numpy()[:, None])


def with_targets(rng: Generator, cars: pd.DataFrame) -> pd.DataFrame:
    """Any cars under the standard rules, with those of their targets that are in the field."""
    rules = {"t_b": 0, "gravity": -650, "boost_accel": BOOST_ACCEL, "boost_drain": BOOST_DRAIN}
    jumps = rng.uniform(-JUMP_SPREAD, JUMP_SPREAD, (len(cars), 3)) * rng.random((len(cars), 1))
    targets = _targets(rng, cars.assign(**rules)) + jumps * cars[["T"]].to_numpy()
    return cars.assign(**dict(zip(TARGET, targets.T, strict=True)))[_in_field(targets)]


def _in_field(points: Floats) -> NDArray[np.bool_]:
    x, y, z = np.abs(points[:, 0]), np.abs(points[:, 1]), points[:, 2]
    inside = (x < WHOLE_FIELD[0]) & (y < 5120) & (x + y < CORNER_PLANE) & (z < WHOLE_FIELD[2])
    return np.asarray(inside & (z > 60))


def aerials(kind: str, count: int, seed: int) -> pd.DataFrame:
    """Cases of one of KINDS, whose targets lie within the soccar field's planes or by a goal."""
    rng = np.random.default_rng([seed, list(KINDS).index(kind)])
    found: list[pd.DataFrame] = []
    while sum(map(len, found)) < count:
        cars = KINDS[kind](rng, 4 * count + 100)
        targets = _targets(rng, cars)
        if kind in ("whole field", "10 to 60 s"):
            targets = rng.uniform([-1, -1, 0], 1, targets.shape) * WHOLE_FIELD
        if kind == "little or no boost":
            jumps = rng.uniform(-JUMP_SPREAD, JUMP_SPREAD, targets.shape)
            jumps[::2] *= 0.5
            jumps[::10, :2] = 0  # some go straight up
            targets += jumps * cars[["T"]].to_numpy()
        cars[TARGET] = targets
        x, y, z = np.abs(targets[:, 0]), np.abs(targets[:, 1]), targets[:, 2]
        inside = _in_field(targets)
        in_goal = (x < 890) & (y < WHOLE_FIELD[1]) & (z < 640)
        if kind == "by walls and goals":
            inside &= (x > 3600) | (y > 4600) | (x + y > 7400) | (z > 1800)
        found.append(cars[(inside | in_goal) & (z > 60)])
    return pd.concat(found, ignore_index=True).head(count)
