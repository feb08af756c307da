"""The legs that programs are made of. Each takes its numbers under its own name."""

import math
from collections.abc import Callable
from typing import Any

from record.attempt import Attempt, Vector
from record.search import Numbers
from record.simulator import LONGEST_HOLD
from record.steering import UP, bearing, direction, steer_for, sticks_for

BEAT = 5  # ticks between two looks at the car
SHORTEST_HOLD = 3  # ticks
DODGE_TICKS = 78  # for which a dodge turns the car
WALL_TILT = 0.5  # the roof's upward part, below which a surface is a wall


def on_wall(car: Attempt) -> bool:
    return bool(car.state.is_on_ground and car.state.rot_mat.up.z < WALL_TILT)


def _never(_: Attempt) -> bool:
    return False


def drive(
    car: Attempt,
    numbers: Numbers,
    name: str,
    way: Vector,
    ticks: float,
    until: Callable[[Attempt], bool] = _never,
) -> None:
    """Turns to a direction and boosts along it, down to a reserve. In the air it aims to land."""
    cone = numbers(f"{name} boost cone", 0, math.pi, 1.0)
    reserve = numbers(f"{name} reserve", 0, 1, 0) * car.case["boost"]
    end = car.tick + int(ticks)
    while car.tick < end and not until(car):
        angle, beat = bearing(car, way), min(BEAT, end - car.tick)
        boost = abs(angle) < cone and car.state.boost > reserve
        if car.state.is_on_ground:
            car.hold(beat, 1, boost, steer=steer_for(car, angle))
        else:
            angle, sticks = sticks_for(car, (way[0], way[1], 0), UP)
            car.hold(beat, 1, boost and angle < cone, **sticks)


def brake(car: Attempt, numbers: Numbers, way: Vector) -> None:
    """Slows a car that faces away, so that it turns more tightly."""
    angle = bearing(car, way)
    if abs(angle) > 1:
        car.hold(numbers("brake", 0, 80, 0), -1, steer=math.copysign(1, angle))


def slide(car: Attempt, numbers: Numbers, way: Vector) -> None:
    angle = bearing(car, way)
    steer = math.copysign(1, angle) * numbers("slide steer", -1, 1, 1)
    ticks = numbers("slide", 6, 100, 6 + 12 * abs(angle))
    car.hold(ticks, 1, numbers.chance("slide boost", False), steer=steer, handbrake=True)


def reverse(car: Attempt, way: Vector, ticks: float) -> None:
    """Backs along a direction."""
    end, back = car.tick + int(ticks), (-way[0], -way[1], -way[2])
    while car.tick < end:
        rolling = car.local(car.state.vel.as_tuple())[0]
        steer = steer_for(car, bearing(car, back)) * math.copysign(1, rolling)
        car.hold(min(BEAT, end - car.tick), -1, steer=steer)


def fly(
    car: Attempt, numbers: Numbers, name: str, way: Vector, ticks: float, jump: bool = False
) -> None:
    """Points the nose along a direction, and boosts while it is nearly there."""
    cone = numbers(f"{name} boost cone", 0, math.pi, 0.8)
    end = car.tick + int(ticks)
    while car.tick < end:
        angle, sticks = sticks_for(car, way)
        car.hold(min(BEAT, end - car.tick), math.cos(angle), angle < cone, jump=jump, **sticks)


def take_off(car: Attempt, numbers: Numbers, way: Vector) -> None:
    """Uses one jump or both, of those that the car has, while it turns to a direction."""
    if car.state.is_on_ground:
        hold = numbers("hold", SHORTEST_HOLD, LONGEST_HOLD, LONGEST_HOLD)
        fly(car, numbers, "jump", way, hold, jump=True)
    if numbers.chance("second jump", True):
        fly(car, numbers, "jump", way, numbers("second jump wait", 1, 90, 1))
        car.hold(1, 1, car.state.last_controls.boost, jump=True)


def dodge(car: Attempt, numbers: Numbers, name: str, angle: float, cancels: bool) -> None:
    """Dodges at an angle to the nose, after a jump if it is on its wheels.

    A cancel holds the pitch against the dodge, which keeps the nose from going over.
    """
    boost = numbers.chance(f"{name} boost", cancels)
    if car.state.is_on_ground:
        car.hold(numbers(f"{name} hold", SHORTEST_HOLD, LONGEST_HOLD, 6), 1, boost, jump=True)
        car.hold(numbers(f"{name} wait", 1, 60, 2), 1, boost)
    pitch, yaw = -math.cos(angle), math.sin(angle)
    car.hold(1, 1, boost, jump=True, pitch=pitch, yaw=yaw)
    car.counts |= car.state.has_flipped
    sticks: dict[str, Any] = {}
    if cancels:
        late = numbers(f"{name} cancel", 0, 50, 1 if pitch < 0 else 32)
        car.hold(late, 0, boost and pitch < 0)
        sticks = {"pitch": -math.copysign(1, pitch), "roll": numbers(f"{name} roll", -1, 1)}
        car.hold(numbers(f"{name} cancel for", 10, DODGE_TICKS, 60), 1, boost, **sticks)
    else:
        car.hold(numbers(f"{name} tumble", 20, DODGE_TICKS, 70), 0, boost)


def land(car: Attempt, numbers: Numbers, azimuth: float) -> None:
    """Leaves any wall, may boost on the way down, and comes down on its wheels."""
    if car.state.is_on_ground:
        car.hold(numbers("leave", SHORTEST_HOLD, LONGEST_HOLD), jump=True)
        car.hold(BEAT)
    dive = direction(azimuth, numbers("dive", -1.5, 0.5, -0.5))
    fly(car, numbers, "dive", dive, numbers("dive for", 0, 150, 0))
    drive(car, numbers, "fall", direction(azimuth), car.left, lambda car: car.state.is_on_ground)
