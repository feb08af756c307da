"""Seeded random questions of reach, which `flown` settles for the networks of `game` to learn."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import RocketSim as rs
from numpy.random import Generator
from numpy.typing import NDArray

import rlreach
from record.aerial_cases import BOOST_ACCEL, BOOST_DRAIN
from record.simulator import RESTING_HEIGHT, TICK_RATE, empty_arena, place_car
from record.starts import on_floor
from rlreach import arenas
from rlreach.adapters import BODIES
from validate.plays import MOVES

Floats = NDArray[np.float64]
Columns = dict[str, Floats]

BALL_RADIUS = 91.25
ON_THE_FLOOR = 93.0  # the height of a ball's centre
LONGEST_TIME = 10.0  # s
FASTEST_BALL = 4000.0  # uu/s along each axis
STEPS_A_DRIVE = 40
# The share of cars that are placed level, and also the share that are placed in flight.
PLACED, PLACED_IN_MAPS = 0.12, 0.35
# What a table of states seldom has, so that some cases go without.
MID_PLAY = ("jump_time", "dodge_time", "dodge_forward", "dodge_right", "boost_time", "powerslide")
PLACE, VELOCITY = ("car_x", "car_y", "car_z"), ("car_vx", "car_vy", "car_vz")


@dataclass
class Questions:
    """Cases that share their settings."""

    kind: str
    settings: dict[str, Any]
    inputs: Columns


def _roam(car: Any, rng: Generator, flying: bool, hopping: bool) -> Any:
    """Controls for a moment of aimless play, which keeps mostly upright. A car that is `hopping`
    jumps often, and keeps its second jump."""
    state = car.get_state()
    axes, draw = state.rot_mat, rng.random(8)
    controls = rs.CarControls(
        throttle=1 if draw[0] < 0.8 else 0 if draw[0] < 0.88 else -1,
        steer=np.clip(rng.normal(0, 0.7), -1, 1) * (draw[1] < 0.7),
        handbrake=draw[2] < 0.06,
        boost=draw[3] < (0.8 if flying else 0.3),
        jump=draw[4] < (0.5 if flying else 0.05 if state.is_on_ground else 0.35),
    )
    if hopping:
        controls.jump = bool(draw[4] < (0.25 if state.is_on_ground else 0.5 * state.is_jumping))
        controls.pitch = (draw[5] < 0.4) * rng.uniform(-0.7, 1)
        controls.yaw = (draw[6] < 0.3) * controls.steer
    if state.is_on_ground or hopping:
        return controls
    if controls.jump and not flying:
        angle = rng.normal(0, 1.2)
        controls.pitch, controls.yaw = -math.cos(angle), math.sin(angle)
    elif draw[5] < 0.25:
        controls.pitch, controls.yaw, controls.roll = rng.uniform(-1, 1, 3)
    elif not controls.jump:
        rolling, pitching, _ = axes.as_numpy() @ state.ang_vel.as_numpy()
        climb = (0.8 if flying else 0) - axes.forward.z
        controls.pitch = np.clip(1.5 * climb * axes.up.z + 0.3 * pitching, -1, 1)
        controls.roll = np.clip(0.6 * axes.right.z + 0.1 * rolling, -1, 1)
    return controls


def _drive_about(rng: Generator) -> list[dict[str, float]]:
    in_goal = rng.random() < 0.08
    x, y = rng.uniform(-1, 1, 2) * ((600, 300) if in_goal else (3400, 4200))
    y += in_goal * rng.choice([-5150, 5150])
    start = on_floor(x, y, rng.uniform(-math.pi, math.pi), rng.uniform(0, 1900))
    arena = empty_arena("soccar")
    car = place_car(arena, start | {"boost": 100, "boost_drain": 0})
    states, flying, hopping = [], False, rng.random() < 0.5
    for step in range(STEPS_A_DRIVE):
        flying ^= rng.random() < (0.12 if flying else 0.02)
        car.set_controls(_roam(car, rng, flying and not hopping, hopping))
        arena.step(int(rng.integers(4, 26)))
        if step % 2 and not (state := car.get_state()).has_world_contact:
            states.append(rlreach.from_rocketsim(state))
    return states


def driven_states(rng: Generator, count: int) -> Columns:
    """States of every kind that cars drove, jumped and flew into."""
    states: list[dict[str, float]] = []
    while len(states) < count:
        states += _drive_about(rng)
    return {name: np.array([state[name] for state in states], float) for name in states[0]}


def _some(rng: Generator, count: int, share: float | Floats) -> NDArray[np.bool_]:
    return rng.random(count) < share


def _place_by_hand(rng: Generator, cars: Columns, share: float) -> None:
    """Turns some into the level cars and the plain flying ones that configs are written with."""
    count = len(cars["yaw"])
    level, flying = _some(rng, count, share), _some(rng, count, share)
    speed = np.clip(rng.uniform(-500, 2600, count), 0, 2300) * np.where(
        _some(rng, count, 0.1), -0.6, 1
    )
    placed = dict.fromkeys([*MID_PLAY, "car_wx", "car_wy", "car_wz"], np.zeros(count)) | {
        "car_x": rng.uniform(-3600, 3600, count),
        "car_y": np.clip(cars["car_y"], -4000, 4000),
        "car_z": np.where(flying, rng.uniform(60, 1900, count), RESTING_HEIGHT),
        "car_vx": speed * np.cos(cars["yaw"]),
        "car_vy": speed * np.sin(cars["yaw"]),
        "car_vz": flying * _some(rng, count, 0.6) * rng.normal(100, 400, count),
        "pitch": flying * _some(rng, count, 0.6) * rng.uniform(-1.5, 1.5, count),
        "roll": flying * _some(rng, count, 0.3) * rng.uniform(-3.1, 3.1, count),
        "on_ground": 1.0 - flying,
        "jumps": np.where(flying, _some(rng, count, 0.4), 2),
        "jump_time_left": np.full(count, 1.25),
    }
    for name, values in placed.items():
        cars[name] = np.where(level | flying, values, cars[name])


def _cars(rng: Generator, states: Columns, count: int, usual: bool, placed: float) -> Columns:
    odds = 2 - states["on_ground"]  # since a car in the air is the harder to predict
    rows = rng.choice(len(odds), count, p=odds / odds.sum())
    cars = {name: values[rows] for name, values in states.items()}
    _place_by_hand(rng, cars, placed)
    if rng.random() < 0.4:
        cars = {name: values for name, values in cars.items() if not name.startswith("last_")}
        cars |= dict.fromkeys(MID_PLAY, np.zeros(count)) | {"jump_time_left": np.full(count, 1.25)}
    tank = np.clip(rng.uniform(-0.15, 1.07, count), 0, 1) ** 1.4 * 100
    fewer = np.floor(rng.random(count) * (cars["jumps"] + 1))
    mutated = _some(rng, count, 0 if usual else 0.12)

    def rule(standard: float, factors: list[float]) -> Floats:
        return standard * np.where(mutated & _some(rng, count, 0.6), rng.choice(factors, count), 1)

    return cars | {
        "boost": tank,
        "jumps": np.where(_some(rng, count, 0.03 if usual else 0.12), fewer, cars["jumps"]),
        "delay": np.where(
            _some(rng, count, 0.04), rng.integers(0, 13, count), _some(rng, count, 0.3)
        ),
        "gravity": rule(-650, [0.5, 0.5, 1.75, 1.75, 5, 3, 0, 0.2, -0.5]),
        "boost_accel": rule(BOOST_ACCEL, [0.5, 1.5, 1.5, 2, 2, 5, 10]),
        "boost_drain": rule(BOOST_DRAIN, [0, 0, 0.5, 2]),
    }


def _vector(columns: Columns, names: tuple[str, ...]) -> Floats:
    return np.stack([columns[name] for name in names], axis=1)


def _targets(rng: Generator, cars: Columns, kind: str) -> Floats:
    """Places at any range, with more of them on the car's way, on the floor and by the walls."""
    count = len(cars["yaw"])
    place, velocity = _vector(cars, PLACE), _vector(cars, VELOCITY)
    time = np.minimum(rng.gamma(2.2, 0.75, count) + 0.05, 7)[:, None]
    ahead = np.where(_some(rng, count, 0.6), rng.uniform(0.5, 1.1, count), 0)[:, None]
    spread = np.where(ahead > 0, 330 * time * np.minimum(time, 1.6), 900 * time)
    targets = place + ahead * velocity * time + spread * rng.standard_normal((count, 3))
    fall = place[:, 2] + time[:, 0] * (velocity[:, 2] + cars["gravity"] * time[:, 0] / 2)
    heights = [
        np.where(_some(rng, count, 0.8), ON_THE_FLOOR, rng.uniform(17, 93, count)),
        ON_THE_FLOOR + rng.exponential(170, count),
        rng.uniform(ON_THE_FLOOR, 2040, count),
        np.abs(fall + rng.normal(100, 250, count) * time[:, 0]),
    ]
    odds = [1, 0, 0, 0] if kind == "drive" else [0.3, 0.35, 0.2, 0.15]
    targets[:, 2] = np.choose(rng.choice(4, count, p=odds), heights)
    return targets


def _on_the_way(rng: Generator, cars: Columns) -> tuple[Floats, Floats]:
    """Times, and places about as far from where the car would then be as it can stray."""
    count = len(cars["yaw"])
    time = np.minimum(rng.gamma(2.5, 0.45, count) + 0.05, 5)
    aloft = cars["on_ground"] == 0
    targets = _vector(cars, PLACE) + _vector(cars, VELOCITY) * time[:, None]
    targets[:, 2] += aloft * cars["gravity"] * time**2 / 2
    burn = np.minimum(np.maximum(time - 0.15, 0), cars["boost"] / BOOST_DRAIN)
    reach = (
        130
        + 250 * time * (cars["jumps"] + 0.3)
        + 0.8 * cars["boost_accel"] * burn * (time - burn / 2)
    )
    way = rng.standard_normal((count, 3)) + [0, 0, 0.6]
    targets += way * (reach * rng.uniform(0.2, 1.5, count) / np.linalg.norm(way, axis=1))[:, None]
    targets[:, 2] = np.where(
        targets[:, 2] < 17,
        ON_THE_FLOOR + _some(rng, count, 0.5) * rng.exponential(80, count),
        targets[:, 2],
    )
    return np.round(time * TICK_RATE) / TICK_RATE, targets


def _into_arena(rng: Generator, arena: str, targets: Floats, room: Floats) -> Floats:
    """Folds points back over the walls, and puts a share of them right against one."""
    if arena == "none":
        return targets
    size = arenas.sizes(arena)
    reach = np.array([size.side + 250, size.back + 350, size.ceiling])
    targets = np.where(np.abs(targets) > reach, rng.uniform(-1, 1, targets.shape) * reach, targets)
    targets[:, 2] = np.abs(targets[:, 2])
    off = room + _some(rng, len(room), 0.5) * rng.exponential(120, len(room))
    for _ in range(3):
        normals, heights = arenas.nearest_facets(arena, targets)
        least = np.where(normals[:, 2] > 0.9, np.minimum(room, targets[:, 2].clip(17)), off)
        targets = targets + normals * np.maximum(least - heights, 0)[:, None]
    return targets


def _ball_velocities(rng: Generator, targets: Floats) -> Floats:
    count = len(targets)
    pace = _some(rng, count, 0.65) * rng.gamma(2, 400, count)
    velocities = rng.standard_normal((count, 3)) * pace[:, None] * [0.7, 0.7, 0]
    bouncing = (pace > 0) & (targets[:, 2] > ON_THE_FLOOR + 3)
    velocities[:, 2] = bouncing * rng.normal(-100, 450, count)
    return velocities.clip(-FASTEST_BALL, FASTEST_BALL)


def whole_ticks(times: Floats) -> Floats:
    return np.clip(np.round(np.abs(times) * TICK_RATE), 1, LONGEST_TIME * TICK_RATE) / TICK_RATE


def _rough_times(rng: Generator, inputs: Columns) -> Floats:
    """Times of which about half are enough, and some that have nothing to do with the target."""
    count = len(inputs["yaw"])
    gap = _vector(inputs, ("target_x", "target_y", "target_z")) - _vector(inputs, PLACE)
    distance = np.linalg.norm(gap, axis=1)
    closing = (gap * _vector(inputs, VELOCITY)).sum(axis=1) / np.maximum(distance, 1)
    guess = distance / (1500 + 0.25 * closing + 3 * inputs["boost"]) + 0.45 - closing / 4500
    guess = np.maximum(guess, 0.08) + np.clip(gap[:, 2], 0, None) / 1500
    times = np.where(
        _some(rng, count, 0.12), rng.gamma(2, 1.4, count), guess * rng.lognormal(0.05, 0.3, count)
    )
    return whole_ticks(times)


def _settings(rng: Generator, kind: str, usual: bool) -> dict[str, Any]:
    settings: dict[str, Any] = {
        "arena": "soccar",
        "aim": "none",
        "body": "octane",
        "moves": list(MOVES),
    }
    if not usual and rng.random() < 0.25:
        settings["moves"] = [move for move in MOVES if rng.random() < 0.55]
    if not usual and rng.random() < 0.3:
        settings["body"] = str(rng.choice(list(BODIES)))
    if kind in ("point", "touch", "drive") and rng.random() < 0.03:
        settings["arena"] = "none"
    end = str(rng.choice(["orange", "blue"]))
    middle, turn = rng.uniform(-5000, 5000, 2), rng.uniform(0, 2 * math.pi)
    half = rng.lognormal(6.8, 0.7) * np.array([math.cos(turn), math.sin(turn)])
    posts = {"left": [*(middle + half).tolist(), 0], "right": [*(middle - half).tolist(), 0]}
    aims = {"touch": "any", "goal": end, "clear": f"away_from_{end}", "posts": posts}
    return settings | {"aim": aims.get(kind, "none")}


def _towards_goal(rng: Generator, cars: Columns, aim: str) -> None:
    """Most shots and clears come from the half of that goal, so cars in the other are mirrored."""
    end = 1 if aim.endswith("orange") else -1
    turned = (cars["car_y"] * end < -1000) & _some(rng, len(cars["yaw"]), 0.65)
    for name in ("car_x", "car_y", "car_vx", "car_vy", "car_wx", "car_wy"):
        cars[name] = np.where(turned, -cars[name], cars[name])
    cars["yaw"] = np.where(turned, cars["yaw"] - np.copysign(math.pi, cars["yaw"]), cars["yaw"])


def draw_questions(
    rng: Generator,
    states: Columns,
    kind: str,
    count: int,
    usual: bool = False,
    placed: float = PLACED,
) -> Questions:
    """Cases of a kind: point, touch, drive, goal, clear or posts. A drive's heading is its target's
    velocity. The `usual` ones have an Octane with all its moves, under the standard rules."""
    settings, inputs = _settings(rng, kind, usual), _cars(rng, states, count, usual, placed)
    if kind in ("goal", "clear"):
        _towards_goal(rng, inputs, settings["aim"])
    for_ball = kind not in ("point", "drive")
    radius = np.where(_some(rng, count, 0.03), rng.uniform(0, 220, count), BALL_RADIUS)
    room = radius + 2 if for_ball else np.full(count, RESTING_HEIGHT)
    targets = _targets(rng, inputs, kind)
    times, passed = _on_the_way(rng, inputs)
    passing = _some(rng, count, np.where(inputs["on_ground"] > 0, 0.2, 0.65)) & (kind != "drive")
    targets[passing] = passed[passing]
    targets[:, 2] = np.maximum(targets[:, 2], room)
    targets = _into_arena(rng, settings["arena"], targets, room)
    velocities = _ball_velocities(rng, targets) * for_ball
    if kind == "drive":
        gap = targets - _vector(inputs, PLACE)
        heading = np.arctan2(gap[:, 1], gap[:, 0]) + rng.normal(0, 1.3, count) * _some(
            rng, count, 0.85
        )
        velocities = np.stack([np.cos(heading), np.sin(heading), 0 * heading], axis=1)
    inputs |= {f"target_{axis}": targets[:, i] for i, axis in enumerate("xyz")}
    inputs |= {f"target_v{axis}": velocities[:, i] for i, axis in enumerate("xyz")}
    tolerance = np.where(_some(rng, count, 0.25), rng.lognormal(4.2, 1, count).clip(1, 800), 50)
    inputs |= {"ball_radius": radius, "tolerance": tolerance}
    inputs["T"] = np.where(passing, times, _rough_times(rng, inputs))
    return Questions(kind, settings, inputs)


def draw_map_cells(
    rng: Generator, states: Columns, kind: str, count: int, usual: bool = False
) -> Questions:
    """Cases as a map has them, whose targets have nothing to do with the car's way or with T."""
    questions = draw_questions(rng, states, kind, count, usual, PLACED_IN_MAPS)
    inputs = questions.inputs
    spread = rng.uniform(4, 52, (count, 1)) ** 2
    targets = _vector(inputs, PLACE) + spread * rng.standard_normal((count, 3))
    targets[:, 2] = np.where(
        _some(rng, count, 0.45), inputs["target_z"], rng.uniform(93, 1900, count)
    )
    room = np.full(count, RESTING_HEIGHT) if kind == "point" else inputs["ball_radius"] + 2
    targets = _into_arena(rng, questions.settings["arena"], targets, room)
    inputs |= {f"target_{axis}": targets[:, i] for i, axis in enumerate("xyz")}
    inputs["T"] = np.round(rng.uniform(0.3, 4, count) * TICK_RATE) / TICK_RATE
    return questions
