"""Replays controls in RocketSim, which never sees where the model thinks the car is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import RocketSim as rs
from numpy.typing import NDArray

from record.simulator import empty_arena, place_car

STICKS = ["throttle", "pitch_input", "yaw_input", "roll_input", "jump", "boost_input"]


@dataclass(frozen=True)
class Replay:
    end: NDArray[np.float64]
    touched: bool  # with the box at any time, or with a wheel after taking off


def controls_of(flight: pd.DataFrame) -> list[Any]:
    return [
        rs.CarControls(
            throttle=throttle, pitch=pitch, yaw=yaw, roll=roll, jump=jump > 0, boost=boost > 0
        )
        for throttle, pitch, yaw, roll, jump, boost in flight[STICKS].to_numpy()[:-1].tolist()
    ]


def replay(case: Mapping[str, float], flight: pd.DataFrame, arena_name: str) -> Replay:
    arena = empty_arena(arena_name)
    car = place_car(arena, case)
    airborne, touched = not case["on_ground"], False
    for controls in controls_of(flight):
        car.set_controls(controls)
        arena.step()
        state = car.get_state()
        on_wheels = any(state.wheels_with_contact)
        touched |= state.has_world_contact or (airborne and on_wheels)
        airborne |= not on_wheels
    return Replay(car.get_state().pos.as_numpy().astype(float), touched)
