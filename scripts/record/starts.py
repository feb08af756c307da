"""Random states that a car drove or flew into."""

import contextlib
import math
from collections.abc import Callable
from random import Random
from typing import Any

from record.attempt import Attempt, Over
from record.legs import BEAT, on_wall
from record.simulator import RESTING_HEIGHT, TICK_RATE, Case, case_of

TANKS = (0, 0, 12, 20, 33, 33, 50, 75, 100, 100)
LONGEST_LEAD_IN = 6 * TICK_RATE


def on_floor(x: float, y: float, yaw: float, speed: float) -> Case:
    """A level car on its wheels, which rolls along its nose."""
    place = {"car_x": x, "car_y": y, "car_z": RESTING_HEIGHT}
    velocity = {"car_vx": speed * math.cos(yaw), "car_vy": speed * math.sin(yaw), "car_vz": 0.0}
    return place | velocity | {"pitch": 0.0, "yaw": yaw, "roll": 0.0, "on_ground": 1}


def _placed(rng: Random, speed: float, y: float | None = None, yaw: float | None = None) -> Attempt:
    if y is None or yaw is None:
        case = on_floor(
            rng.uniform(-3400, 3400),
            rng.uniform(-4200, 4200),
            rng.uniform(-math.pi, math.pi),
            speed,
        )
    else:
        case = on_floor(rng.uniform(-600, 600), y, yaw, speed)
    return Attempt(case | {"boost": 100}, LONGEST_LEAD_IN)


def _is_level(car: Attempt) -> bool:
    return all(car.state.wheels_with_contact) and car.state.rot_mat.up.z > 0.99


def _floor(rng: Random) -> Attempt | None:
    car = _placed(rng, max(rng.uniform(-300, 2300), 0))
    car.hold(rng.randint(20, 40), rng.choice([0, 1]))
    return car if _is_level(car) else None


def _floor_turning(rng: Random) -> Attempt | None:
    car = _placed(rng, rng.uniform(300, 2200))
    steer = rng.choice([-1, 1]) * min(rng.uniform(0.3, 1.5), 1)
    car.hold(rng.randint(20, 70), 1, steer=steer, handbrake=rng.random() < 0.2)
    return car if _is_level(car) else None


def _floor_backwards(rng: Random) -> Attempt | None:
    car = _placed(rng, -rng.uniform(0, 1200))
    car.hold(rng.randint(20, 40), -1, steer=rng.choice([0, rng.uniform(-1, 1)]))
    return car if _is_level(car) else None


def _goal(rng: Random) -> Attempt | None:
    y, yaw = rng.choice([-1, 1]) * rng.uniform(4900, 5300), rng.uniform(-math.pi, math.pi)
    car = _placed(rng, rng.uniform(0, 900), y, yaw)
    car.hold(rng.randint(20, 40), rng.choice([0, 1]), steer=rng.uniform(-1, 1))
    return car if _is_level(car) else None


def _wall(rng: Random) -> Attempt | None:
    car = _placed(rng, rng.uniform(500, 2000))
    while not on_wall(car):
        car.hold(BEAT, 1)
    car.hold(rng.randint(5, 60), 1, steer=rng.uniform(-1, 1))
    car.hold(rng.randint(0, 60), 1)
    return car if on_wall(car) and all(car.state.wheels_with_contact) else None


def _air(rng: Random) -> Attempt | None:
    car = _placed(rng, rng.uniform(0, 1800))
    car.hold(rng.randint(5, 24), jump=True, pitch=rng.uniform(0, 1))
    car.hold(1)
    car.hold(1, jump=rng.random() < 0.6)
    car.hold(rng.randint(10, 40), boost=True, pitch=rng.uniform(0, 1))
    car.hold(rng.randint(0, 150), boost=rng.random() < 0.8)
    sticks: dict[str, Any] = {name: rng.uniform(-1, 1) for name in ("pitch", "yaw", "roll")}
    car.hold(rng.choice([0, rng.randint(5, 40)]), **sticks)
    clear = not any(car.state.wheels_with_contact) and not car.state.has_world_contact
    return car if clear and car.state.pos.z > 3 * RESTING_HEIGHT else None


# Each kind of start, with how often it is drawn. A lead-in gives None where it went astray.
KINDS: dict[str, tuple[Callable[[Random], Attempt | None], float]] = {
    "floor": (_floor, 3),
    "floor_turning": (_floor_turning, 1.5),
    "floor_backwards": (_floor_backwards, 1),
    "goal": (_goal, 1),
    "wall": (_wall, 2),
    "air": (_air, 5),
}


def random_start(rng: Random, kinds: tuple[str, ...]) -> tuple[str, Case]:
    """One of some kinds, and a start of that kind."""
    kind = rng.choices(kinds, [KINDS[kind][1] for kind in kinds])[0]
    car = None
    while car is None:
        with contextlib.suppress(Over):
            car = KINDS[kind][0](rng)
    on_ground = int(kind != "air")
    jumps = 2 if on_ground else rng.randint(0, 1)
    tank = {"boost": rng.choice(TANKS), "on_ground": on_ground, "jumps": jumps}
    return kind, case_of(car.state) | tank
