"""Questions near the edge of reach, where a label teaches most.

The networks that are already fitted say where that edge is.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import rlreach
from fit.reach_cases import (
    FASTEST_BALL,
    LONGEST_TIME,
    ON_THE_FLOOR,
    Columns,
    Questions,
    draw_map_cells,
    draw_questions,
    whole_ticks,
)
from record.aerial_cases import TARGET
from rlreach.library import core
from validate.plays import MOVES

SLICES = np.arange(1, 61) / 10  # s
TIME_SPREAD = 0.07  # s
# By kind, the seconds of a span that are about as doubtful as its edge.
DOUBT = {"point": 0.1, "touch": 0.1, "goal": 0.12, "clear": 0.11, "posts": 0.16}
DARINGS = 6  # that one lot of chases is asked with
USUAL_SHARE = 0.75
MAP_SHARE = 0.5
GROUNDED_KEPT = {"point": 1.0, "touch": 0.6, "goal": 1.0, "clear": 0.7, "posts": 0.8}
DRIVE_SPREAD = 0.25  # s
HOPELESS_KEPT = 0.06  # the share of the balls for which the networks find no slice
CANDIDATES = 10  # for each close call
BALL_BOUNDS = np.array([[3300], [4500]])  # uu, of |x| and |y|, which keep clear of the corners
REPLACED = ["T", "ball_radius", *(f"target_{part}" for part in ("x", "y", "z", "vx", "vy", "vz"))]


def _first_of(questions: Questions, chosen: NDArray[np.bool_], count: int) -> Questions:
    rows = np.flatnonzero(chosen)[:count]
    inputs = {name: values[rows] for name, values in questions.inputs.items()}
    return Questions(questions.kind, questions.settings, inputs)


def _balls(rng: Generator, cars: Columns) -> Columns:
    """Rolling and flying balls, mostly within a few seconds' drive."""
    count = len(cars["yaw"])
    aloft, pace = rng.random(count) < 0.55, rng.gamma(2, 260, count)
    away = rng.standard_normal((2, count)) * rng.uniform(500, 3200, count)
    place = np.stack([0.7 * cars["car_x"], 0.9 * cars["car_y"]]) + away
    place = np.where(
        np.abs(place) < BALL_BOUNDS, place, rng.uniform(-1, 1, (2, count)) * BALL_BOUNDS
    )
    velocity = (pace * rng.standard_normal((2, count))).clip(-FASTEST_BALL, FASTEST_BALL)
    return {
        "ball_x": place[0],
        "ball_y": place[1],
        "ball_z": ON_THE_FLOOR + aloft * rng.uniform(0, 1200, count),
        "ball_vx": velocity[0],
        "ball_vy": velocity[1],
        "ball_vz": aloft * rng.normal(50, 400, count),
    }


def _ask_game(call: Callable[..., Any], questions: Questions, daring: float, **more: Any) -> Any:
    """What `game` answers with every span this many seconds wider."""
    setting = ctypes.c_float.in_dll(core, "daring")
    setting.value = daring
    given = questions.settings | questions.inputs | more
    answers = call(model="game", threads=1, progress=False, **given)
    setting.value = 0
    return answers


def _candidates(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """Mostly usual cases, and mostly in the air, where the networks have the most to learn."""
    draw = draw_map_cells if rng.random() < MAP_SHARE else draw_questions
    questions = draw(rng, states, kind, count, usual=rng.random() < USUAL_SHARE)
    kept = (questions.inputs["on_ground"] == 0) | (rng.random(count) < GROUNDED_KEPT[kind])
    return _first_of(questions, kept, count)


def draw_slices(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """At most this many real balls, each at any of its slices."""
    questions = _candidates(rng, states, kind, count)
    cars = {name: values for name, values in questions.inputs.items() if name not in REPLACED}
    times = {"T": rng.choice(SLICES, len(cars["yaw"]))}
    return Questions(kind, questions.settings, cars | _balls(rng, cars) | times)


def draw_chases(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """Real balls, at about the first slice, which is the one that a bot takes."""
    chases = draw_slices(rng, states, kind, 3 * count)
    # More daring also finds the earlier chances that the networks only just deny.
    darings = DOUBT[kind] * rng.laplace(0.1, 1, DARINGS)
    firsts = [_ask_game(rlreach.intercept, chases, daring, T=SLICES)["T"] for daring in darings]
    first = np.choose(rng.integers(DARINGS, size=len(firsts[0])), firsts)
    times = np.where(np.isnan(first), rng.uniform(1, 6, len(first)), first - 0.03)
    chases.inputs["T"] = whole_ticks(times + rng.normal(0, TIME_SPREAD, len(first)))
    return _first_of(chases, ~np.isnan(first) | (rng.random(len(first)) < HOPELESS_KEPT), count)


def _in_doubt(rng: Generator, states: Columns, kind: str, count: int, name: str) -> Questions:
    questions = _candidates(rng, states, kind, CANDIDATES * count)
    daring = DOUBT[kind] * rng.uniform(0.7, 2.5)
    wary, bold = (_ask_game(rlreach.solve, questions, way * daring, maps=name) for way in (-1, 1))
    return _first_of(questions, wary[name] != bold[name], count)


def draw_close_calls(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """At most this many cases whose verdict turns with a little more or less daring."""
    return _in_doubt(rng, states, kind, count, "reachable")


def draw_close_finishes(rng: Generator, states: Columns, kind: str, count: int) -> Questions:
    """At most this many whose simplest finish does."""
    return _in_doubt(rng, states, kind, count, "shot")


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
    inputs["T"] = whole_ticks(times + DRIVE_SPREAD * rng.laplace(0.3, 1, len(times)))
    return _first_of(questions, (inputs["on_ground"] > 0) & (times < LONGEST_TIME), count)
