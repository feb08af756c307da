"""A double jump with the sticks at rest, then cubic steering, and boost while speed is lacking.

Its controls arrive a tick late, as they do through RLBot.
"""

from math import atan2, dist
from typing import Any

from record.attempt import Attempt, Vector

LEAD = 0.25  # s of the present spin that it allows for
WIDEST = 0.35  # rad off the nose, in pitch and yaw together, at which it boosts
LACKING = 60.0  # uu/s


def _steer(angle: float, spin: float) -> float:
    return min(max((35 * (angle - LEAD * spin)) ** 3 / 10, -1), 1)


def _decide(car: Attempt, target: Vector) -> dict[str, Any]:
    seconds = car.left / 120
    falls_to = [
        position + velocity * seconds
        for position, velocity in zip(
            car.state.pos.as_tuple(), car.state.vel.as_tuple(), strict=True
        )
    ]
    falls_to[2] -= 325 * seconds * seconds
    x, y, z = car.local((target[0] - falls_to[0], target[1] - falls_to[1], target[2] - falls_to[2]))
    spin = car.local(car.state.ang_vel.as_tuple())
    pitch, yaw = atan2(z, x), atan2(y, abs(x))
    return {
        "pitch": _steer(pitch, -spin[1]),
        "yaw": _steer(yaw, spin[2]),
        "roll": min(max(0.25 * spin[0], -1), 1),
        "throttle": 1 if x > 0 else -1,
        "boost": abs(pitch) + abs(yaw) < WIDEST and dist(target, falls_to) > LACKING * seconds,
    }


def fly(car: Attempt, target: Vector) -> None:
    for ticks, jump in (24, True), (3, False), (1, True):
        car.hold(ticks, throttle=1, jump=jump)
    waiting: dict[str, Any] = {}
    while True:
        due, waiting = waiting, _decide(car, target)
        car.hold(1, **due)
