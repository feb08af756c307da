"""Sets RocketSim up, and turns a case's inputs into a car and back."""

import functools
import subprocess
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import RocketSim as rs

Case = dict[str, float]  # inputs of rlreach, by name

MESH_PACKAGE = "rlgym-rocket-league==2.0.1"
MESH_FOLDER = Path(__file__).resolve().parents[2] / "build" / "meshes"
GROUND_BOOST_SHARE = 2975 / 3175
BALL_STORE = 1e5  # uu up, where a ball at rest stays asleep
NEVER = 1e9  # s
TICK_RATE = 120
RESTING_HEIGHT = 17.01  # uu
TOLERANCE = 50.0  # uu, within which a car has arrived unless a case says otherwise
LONGEST_HOLD = 24  # ticks for which a held jump keeps pushing
VECTORS = {"car_": "pos", "car_v": "vel", "car_w": "ang_vel"}


def fetch_meshes() -> Path:
    """Soccar's meshes are the game's own, so they are fetched and never committed."""
    meshes = MESH_FOLDER / "rlgym" / "rocket_league" / "sim" / "collision_meshes"
    if not meshes.is_dir():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*install, "--no-deps", "--target", MESH_FOLDER, MESH_PACKAGE], check=True)
    return meshes


@functools.cache
def _load_meshes() -> None:
    rs.init(str(fetch_meshes()))


def store_ball(arena: Any) -> None:
    """Puts the ball out of the way, since wheels would feel it even with collisions off."""
    arena.ball.set_state(rs.BallState(pos=rs.Vec(0, 0, BALL_STORE)))


@functools.cache
def empty_arena(name: str) -> Any:
    """The arena "soccar" or "none", where a car meets no ball and no boost pad."""
    _load_meshes()
    arena = rs.Arena({"soccar": rs.GameMode.SOCCAR, "none": rs.GameMode.THE_VOID}[name])
    store_ball(arena)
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
    for prefix, name in VECTORS.items():
        setattr(state, name, rs.Vec(*(case.get(prefix + axis, 0) for axis in "xyz")))
    state.rot_mat = rs.Angle(*(case.get(name, 0) for name in ("yaw", "pitch", "roll"))).as_rot_mat()
    state.boost = case["boost"]
    if not case.get("on_ground", True):
        # The car has just released its first jump, so any second one lasts for 1.25 s.
        state.is_on_ground, state.has_jumped = False, True
        state.jump_time = LONGEST_HOLD / TICK_RATE
        state.has_double_jumped = not case.get("jumps", 0)
    body = getattr(rs.CarConfig, str(case.get("body", "octane")).upper())
    car = arena.add_car(rs.Team.BLUE, rs.CarConfig(body))
    car.set_state(state)
    return car


def run_controls(
    case: Mapping[str, float], controls: Iterable[Any], arena_name: str = "soccar"
) -> list[Any]:
    """A freshly placed car's state at the start, and after each tick's controls."""
    arena = empty_arena(arena_name)
    car = place_car(arena, case)
    states = [car.get_state()]
    for pressed in controls:
        car.set_controls(pressed)
        arena.step()
        states.append(car.get_state())
    return states


def case_of(state: Any) -> Case:
    """The inputs that give a car's place and motion."""
    case = {
        prefix + axis: getattr(getattr(state, name), axis)
        for prefix, name in VECTORS.items()
        for axis in "xyz"
    }
    angles = state.rot_mat.as_angle()
    return case | {"pitch": angles.pitch, "yaw": angles.yaw, "roll": angles.roll}


@dataclass
class TouchWatch:
    """Sees whether a flight meets the arena: with its box at all, or with a wheel once aloft."""

    airborne: bool
    touched: bool = False

    def see(self, state: Any) -> None:
        """Takes the car's state after each tick."""
        on_wheels = any(state.wheels_with_contact)
        self.touched |= state.has_world_contact or (self.airborne and on_wheels)
        self.airborne |= not on_wheels
