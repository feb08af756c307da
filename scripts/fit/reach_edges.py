"""Questions near the edge of reach, where a label teaches most.

The networks that are already fitted say where that edge is.
"""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import rlreach
from fit.reach_cases import (
    LONGEST_TIME,
    MOVES,
    ON_THE_FLOOR,
    Columns,
    Floats,
    Questions,
    draw_questions,
)
from record.aerial_cases import TARGET
from record.simulator import TICK_RATE

SLICES = np.arange(1, 61) / 10  # s
TIME_SPREAD = {"touch": 0.12, "goal": 0.25, "clear": 0.2, "posts": 0.25}  # s
DRIVE_SPREAD = 0.25  # s
HOPELESS_KEPT = 0.15  # the share of the balls for which the networks find no slice
CANDIDATES = 8  # for each close call
JOG = 35.0  # uu each way, and as much again for each second
BALL_BOUNDS = np.array([[3300], [4500]])  # uu, of |x| and |y|, which keep clear of the corners
REPLACED = ["T", "ball_radius", *(f"target_{part}" for part in ("x", "y", "z", "vx", "vy", "vz"))]


def _first_of(questions: Questions, chosen: NDArray[np.bool_], count: int) -> Questions:
    rows = np.flatnonzero(chosen)[:count]
    inputs = {name: values[rows] for name, values in questions.inputs.items()}
    return Questions(questions.kind, questions.settings, inputs)


def _whole_ticks(times: Floats) -> Floats:
    return np.clip(np.round(np.abs(times) * TICK_RATE), 1, LONGEST_TIME * TICK_RATE) / TICK_RATE


def _balls(rng: Generator, cars: Columns) -> Columns:
    """Rolling and flying balls, mostly within a few seconds' drive."""
    count = len(cars["yaw"])
    aloft, pace = rng.random(count) < 0.55, rng.gamma(2, 260, count)
    away = rng.standard_normal((2, count)) * rng.uniform(400, 2400, count)
    place = np.stack([0.7 * cars["car_x"], 0.9 * cars["car_y"]]) + away
    place = np.where(
        np.abs(place) < BALL_BOUNDS, place, rng.uniform(-1, 1, (2, count)) * BALL_BOUNDS
    )
    return {
        "ball_x": place[0],
        "ball_y": place[1],
        "ball_z": ON_THE_FLOOR + aloft * rng.uniform(0, 1200, count),
        "ball_vx": pace * rng.standard_normal(count),
        "ball_vy": pace * rng.standard_normal(count),
        "ball_vz": aloft * rng.normal(50, 400, count),
    }


def draw_chases(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """Real balls, at about the first slice, which is the one that a bot takes."""
    questions = draw_questions(rng, states, kind, 3 * count)
    cars = {name: values for name, values in questions.inputs.items() if name not in REPLACED}
    inputs = cars | _balls(rng, cars)
    given: dict[str, Any] = questions.settings | inputs | {"threads": 1, "progress": False}
    first = rlreach.intercept(model="game", T=SLICES, **given)["T"]
    times = np.where(np.isnan(first), rng.uniform(1, 6, len(first)), first - 0.05)
    times += TIME_SPREAD[kind] * rng.laplace(0, 1, len(first))
    timed = Questions(kind, questions.settings, inputs | {"T": _whole_ticks(times)})
    return _first_of(timed, ~np.isnan(first) | (rng.random(len(first)) < HOPELESS_KEPT), count)


def draw_close_calls(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """At most this many cases whose verdict turns if the target is jogged."""
    questions = draw_questions(rng, states, kind, CANDIDATES * count)
    inputs = questions.inputs
    jog = rng.standard_normal((3, len(inputs["T"]))) * JOG * (1 + inputs["T"])
    given: dict[str, Any] = (
        questions.settings | inputs | {"model": "game", "maps": "reachable", "threads": 1}
    )
    verdicts = [
        rlreach.solve(
            **given | {name: inputs[name] + way * jog[i] for i, name in enumerate(TARGET)}
        )
        for way in (-1, 1)
    ]
    return _first_of(questions, verdicts[0]["reachable"] != verdicts[1]["reachable"], count)


def draw_drives(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """Spots on the floor at about their `drive_time`, for cars on the ground with few moves."""
    questions = draw_questions(rng, states, kind, 3 * count)
    questions.settings["moves"] = [move for move in MOVES if rng.random() < 0.35]
    inputs = questions.inputs
    anywhere = rng.random(3 * count) < 0.5
    for name, bound in zip(TARGET[:2], BALL_BOUNDS[:, 0], strict=True):
        inputs[name] = np.where(anywhere, rng.uniform(-bound, bound, 3 * count), inputs[name])
    inputs["target_z"] = np.full(3 * count, ON_THE_FLOOR)
    given: dict[str, Any] = questions.settings | inputs | {"model": "game", "threads": 1}
    times = rlreach.solve(maps="drive_time", **given)["drive_time"]
    inputs["T"] = _whole_ticks(times + DRIVE_SPREAD * rng.laplace(0.3, 1, len(times)))
    return _first_of(questions, (inputs["on_ground"] > 0) & (times < LONGEST_TIME), count)
