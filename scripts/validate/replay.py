"""Replays controls in RocketSim, which never sees where the model thinks the car is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import RocketSim as rs
from numpy.typing import NDArray

from record.simulator import TouchWatch, run_controls

# RocketSim's name for each control, and its column. A flight lacks the last two.
CONTROLS = {
    "throttle": "throttle",
    "pitch": "pitch_input",
    "yaw": "yaw_input",
    "roll": "roll_input",
    "jump": "jump",
    "boost": "boost_input",
    "steer": "steer",
    "handbrake": "handbrake",
}


@dataclass(frozen=True)
class Replay:
    end: NDArray[np.float64]
    touched: bool


def controls_of(flight: pd.DataFrame) -> list[Any]:
    held = {name: flight[column].tolist() for name, column in CONTROLS.items() if column in flight}
    rows = [*zip(*held.values(), strict=True)][:-1]
    return [rs.CarControls(**dict(zip(held, row, strict=True))) for row in rows]


def replay(case: Mapping[str, float], flight: pd.DataFrame, arena_name: str) -> Replay:
    states = run_controls(case, controls_of(flight), arena_name)
    watch = TouchWatch(airborne=not case["on_ground"])
    for state in states[1:]:
        watch.see(state)
    return Replay(states[-1].pos.as_numpy().astype(float), watch.touched)
