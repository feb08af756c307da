"""Questions about a real ball, at about the first time at which a car could get to it.

A bot takes that slice, so it matters most. The networks that are already fitted choose the times.
"""

import numpy as np
from numpy.random import Generator

import rlreach
from fit.reach_cases import LONGEST_TIME, ON_THE_FLOOR, Columns, Questions, draw_questions
from record.simulator import TICK_RATE

SLICES = np.arange(1, 61) / 10  # s
TIME_SPREAD = {"touch": 0.15, "goal": 0.4, "clear": 0.3, "posts": 0.3}  # s
BALL_AT_T = [f"target_{part}" for part in ("x", "y", "z", "vx", "vy", "vz")]


def _balls(rng: Generator, cars: Columns) -> Columns:
    """Rolling and flying balls, mostly within a few seconds' drive."""
    count = len(cars["yaw"])
    aloft, pace = rng.random(count) < 0.55, rng.gamma(2, 260, count)
    away = rng.standard_normal((2, count)) * rng.uniform(400, 2400, count)
    return {
        "ball_x": np.clip(0.8 * cars["car_x"] + away[0], -3400, 3400),
        "ball_y": np.clip(0.9 * cars["car_y"] + away[1], -4500, 4500),
        "ball_z": ON_THE_FLOOR + aloft * rng.uniform(0, 1200, count),
        "ball_vx": pace * rng.standard_normal(count),
        "ball_vy": pace * rng.standard_normal(count),
        "ball_vz": aloft * rng.normal(50, 400, count),
    }


def draw_chases(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """Cases of one of TIME_SPREAD's kinds."""
    questions = draw_questions(rng, states, kind, count)
    inputs = questions.inputs
    cars = {name: values for name, values in inputs.items() if name not in ["T", *BALL_AT_T]}
    given = questions.settings | cars | _balls(rng, cars) | {"threads": 1, "progress": False}
    first = rlreach.intercept(model="game", T=SLICES, **given)["T"]
    times = np.where(np.isnan(first), rng.uniform(1, 6, count), first - 0.05)
    times += TIME_SPREAD[kind] * rng.laplace(0, 1, count)
    inputs["T"] = np.maximum(np.round(np.abs(times) * TICK_RATE), 1) / TICK_RATE
    inputs["T"] = np.minimum(inputs["T"], LONGEST_TIME)
    inputs |= rlreach.solve(model="game", maps=BALL_AT_T, T=inputs["T"], **given)
    return questions
