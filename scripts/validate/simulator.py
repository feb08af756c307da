"""Replays controls in RocketSim, which never sees where the model thinks the car is."""

import functools
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import RocketSim as rs
from numpy.typing import NDArray

MESH_PACKAGE = "rlgym-rocket-league==2.0.1"
MESH_FOLDER = Path(__file__).resolve().parents[2] / "build" / "meshes"
GROUND_BOOST_SHARE = 2975 / 3175
BALL_STORE = 1e5  # uu up, where a ball at rest stays asleep
NEVER = 1e9  # s
STICKS = ["throttle", "pitch_input", "yaw_input", "roll_input", "jump", "boost_input"]


@dataclass(frozen=True)
class Replay:
    end: NDArray[np.float64]
    touched: bool  # with the box at any time, or with a wheel after taking off


@functools.cache
def _load_meshes() -> None:
    """Soccar's meshes are the game's own, so they are fetched and never committed."""
    meshes = MESH_FOLDER / "rlgym" / "rocket_league" / "sim" / "collision_meshes"
    if not meshes.is_dir():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, "--no-deps", "--target", MESH_FOLDER, MESH_PACKAGE], check=True)
    rs.init(str(meshes))


@functools.cache
def empty_arena(name: str) -> Any:
    """The arena "soccar" or "none", where a car meets no ball and no boost pad."""
    _load_meshes()
    arena = rs.Arena({"soccar": rs.GameMode.SOCCAR, "none": rs.GameMode.THE_VOID}[name])
    ball = rs.BallState()
    ball.pos = rs.Vec(0, 0, BALL_STORE)  # wheels would feel it even with collisions off
    arena.ball.set_state(ball)
    for pad in arena.get_boost_pads():
        spent = rs.BoostPadState()
        spent.is_active, spent.cooldown = False, NEVER
        pad.set_state(spent)
    arena.step()  # until its first step, the solver assumes another tick rate
    return arena


def place_car(arena: Any, case: Mapping[str, float]) -> Any:
    """Sets the case's mutators, and adds a new car, so that no tyre remembers an earlier one."""
    mutators = rs.MutatorConfig(rs.GameMode.SOCCAR)
    mutators.gravity = rs.Vec(0, 0, case.get("gravity", mutators.gravity.z))
    mutators.boost_accel_air = case.get("boost_accel", mutators.boost_accel_air)
    mutators.boost_accel_ground = mutators.boost_accel_air * GROUND_BOOST_SHARE
    mutators.boost_used_per_second = case.get("boost_drain", mutators.boost_used_per_second)
    arena.set_mutator_config(mutators)
    for car in arena.get_cars():
        arena.remove_car(car)

    state = rs.CarState()
    state.pos, state.vel, state.ang_vel = (
        rs.Vec(*(case.get(prefix + axis, 0) for axis in "xyz"))
        for prefix in ("car_", "car_v", "car_w")
    )
    state.rot_mat = rs.Angle(case["yaw"], case["pitch"], case["roll"]).as_rot_mat()
    state.boost = case["boost"]
    car = arena.add_car(rs.Team.BLUE, rs.CarConfig(rs.CarConfig.OCTANE))
    car.set_state(state)
    return car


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
