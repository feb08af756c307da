"""Scores the ball: its predicted path, and where a ball that is sent along `approach` ends."""

import os
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import RocketSim as rs
from numpy.typing import NDArray

import rlreach
from record.simulator import TICK_RATE, empty_arena, store_ball
from validate.game import TEXTBOOK_POSTS
from validate.records import read_table
from validate.table import Table

Array = NDArray[np.float64]

SEED = 2029
BALL = [f"ball_{kind}{axis}" for kind in ("", "v", "w") for axis in "xyz"]
PLACE = ["target_x", "target_y", "target_z"]
APPROACH = ["approach_x", "approach_y", "approach_z"]
ON_FLOOR = 93.15  # uu, the centre of a ball at rest
IN_GOAL = 5215.5  # |y|
BALLS, SHOTS = 6000, 1000
QUICK_SHARE = 1 / 8
SHOT_SECONDS = 4

# By seconds ahead, the most that the median error and its 90th percentile may be, in uu.
MOST_ERRORS = {1: (np.inf, np.inf), 2: (3, 40), 3: (6, 120)}
LEAST_SCORED, LEAST_CLEARED = 0.9, 0.98


def simulate(balls: Array, ticks: int, every: int) -> Array:
    """By ball, RocketSim's positions at the start and after every so many ticks."""
    arena = empty_arena("soccar")
    for car in arena.get_cars():
        arena.remove_car(car)
    paths = []
    for ball in balls.tolist():
        position, velocity, spin = (rs.Vec(*ball[first : first + 3]) for first in (0, 3, 6))
        arena.ball.set_state(rs.BallState(pos=position, vel=velocity, ang_vel=spin))
        paths.append([ball[:3]])
        for _ in range(ticks // every):
            arena.step(every)
            paths[-1].append(arena.ball.get_state().pos.as_tuple())
    store_ball(arena)
    return np.array(paths)


def draw_balls(count: int, rng: np.random.Generator) -> Array:
    """Balls all over the field, at up to 3,400 uu/s. Every third one is on the floor."""
    most = np.array([3300, 4200, 1300, 2000, 2200, 1600, 3.4, 3.4, 3.4])
    least = -most
    least[[2, 5]] = 100, -600
    balls = rng.uniform(least, most, (count, len(BALL)))
    balls[::3, [2, 5]] = ON_FLOOR, 0
    return balls


def simulated_flights(count: int) -> pd.DataFrame:
    """Laid out as a table of real flights is. A flight ends once the ball is in a goal."""
    balls = draw_balls(count, np.random.default_rng(SEED))
    every = TICK_RATE // 10
    paths = simulate(balls, max(MOST_ERRORS) * TICK_RATE, every)
    paths[np.maximum.accumulate(np.abs(paths[:, :, 1]), axis=1) >= IN_GOAL] = np.nan
    flights = pd.DataFrame(balls, columns=BALL)
    for seconds in MOST_ERRORS:
        flights[_later(seconds)] = paths[:, seconds * TICK_RATE // every]
    return flights


def read_flights(path: str) -> pd.DataFrame:
    flights = read_table(path, "ball flights")
    if "ball_z" not in flights or not _horizons(flights):
        sys.exit(f"{path} needs ball_z, and where the ball was later, as in x2, y2 and z2 for 2 s")
    return flights


def _later(seconds: int) -> list[str]:
    return [f"{axis}{seconds}" for axis in "xyz"]


def _horizons(flights: pd.DataFrame) -> list[int]:
    return [
        seconds
        for seconds in MOST_ERRORS
        if set(_later(seconds)) <= set(flights) and len(flights[_later(seconds)].dropna())
    ]


def prediction(flights: pd.DataFrame, title: str) -> Table:
    percentiles = ["Median (uu)", "90th percentile (uu)", "99th percentile (uu)"]
    table = Table(title, ["Ahead (s)", "Balls", *percentiles])
    given = [name for name in BALL if name in flights]
    for seconds in _horizons(flights):
        rows = flights.dropna(subset=given + _later(seconds))
        balls: dict[str, Any] = {name: rows[name].to_numpy(float) for name in given}
        maps = rlreach.solve(model="game", maps=PLACE, T=seconds, **balls)
        gaps = np.transpose([maps[name] for name in PLACE]) - rows[_later(seconds)].to_numpy(float)
        errors = np.percentile(np.linalg.norm(gaps, axis=1), [50, 90, 99])
        good = bool(np.all(errors[:2] <= MOST_ERRORS[seconds]))
        table.add(seconds, len(rows), *(f"{error:.1f}" for error in errors), meets_goal=good)
    return table


def share_in_orange(aim: Any, heights: tuple[float, float], count: int) -> float:
    """Of balls in orange's half that are sent along `approach` at 2,000 to 3,000 uu/s, each from a
    car on the floor that is up to 1,500 uu away along x and y, the share that end in its goal."""
    rng = np.random.default_rng(SEED)
    balls = np.zeros((count, len(BALL)))
    balls[:, :3] = rng.uniform([-3000, 1000, heights[0]], [3000, 4600, heights[1]], (count, 3))
    car_x, car_y = (balls[:, :2] + rng.uniform(-1500, 1500, (count, 2))).T
    target = dict(zip(PLACE, balls[:, :3].T, strict=True))
    maps = rlreach.solve(
        model="game", aim=aim, maps=APPROACH, T=1, car_x=car_x, car_y=car_y, **target
    )
    speeds = rng.uniform(2000, 3000, count)
    balls[:, 3:6] = np.transpose([maps[name] * speeds for name in APPROACH])
    paths = simulate(balls, SHOT_SECONDS * TICK_RATE, TICK_RATE // 10)
    return float(np.mean(paths[:, :, 1].max(axis=1) >= IN_GOAL))


def aims(count: int) -> Table:
    table = Table(
        "Balls sent along `approach` that end in orange's goal",
        ["Aim", "Ball", "Balls", "In the goal", "With the textbook's posts"],
    )
    swapped = {"left": TEXTBOOK_POSTS["right"], "right": TEXTBOOK_POSTS["left"]}
    for aim, textbook in ("orange", TEXTBOOK_POSTS), ("away_from_orange", swapped):
        for name, heights in ("on the floor", (ON_FLOOR, ON_FLOOR)), ("in the air", (200, 1500)):
            own, other = (share_in_orange(posts, heights, count) for posts in (aim, textbook))
            good = own >= LEAST_SCORED if aim == "orange" else 1 - own >= LEAST_CLEARED
            table.add(aim, name, count, f"{own:.1%}", f"{other:.1%}", meets_goal=good)
    return table


def tables(quick: bool) -> Iterator[Table]:
    share = QUICK_SHARE if quick else 1
    yield prediction(simulated_flights(int(BALLS * share)), "The ball's path against RocketSim's")
    if path := os.environ.get("RLREACH_BALL_FLIGHTS"):
        yield prediction(read_flights(path), f"The ball's path against those in {path}")
    yield aims(int(SHOTS * share))
