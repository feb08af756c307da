"""Replays controls in RocketSim, which never sees where the model thinks the car is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import RocketSim as rs
from numpy.typing import NDArray

from record.simulator import TouchWatch, run_controls

STICKS = ["throttle", "pitch_input", "yaw_input", "roll_input", "jump", "boost_input"]


@dataclass(frozen=True)
class Replay:
    end: NDArray[np.float64]
    touched: bool


def controls_of(flight: pd.DataFrame) -> list[Any]:
    return [
        rs.CarControls(
            throttle=throttle, pitch=pitch, yaw=yaw, roll=roll, jump=jump > 0, boost=boost > 0
        )
        for throttle, pitch, yaw, roll, jump, boost in flight[STICKS].to_numpy()[:-1].tolist()
    ]


def replay(case: Mapping[str, float], flight: pd.DataFrame, arena_name: str) -> Replay:
    states = run_controls(case, controls_of(flight), arena_name)
    watch = TouchWatch(airborne=not case["on_ground"])
    for state in states[1:]:
        watch.see(state)
    return Replay(states[-1].pos.as_numpy().astype(float), watch.touched)
