"""The feedback that turns a car towards a direction, on its wheels and in the air."""

import math

from record.attempt import Attempt, Vector

UP = (0.0, 0.0, 1.0)
STEER_GAIN, STEER_DAMPING = 6.0, 0.25  # per rad, and per rad/s
TOP_SPIN = 5.5  # rad/s
SPIN_BRAKING = 9.0  # rad/s², which the weakest axis can give
SPIN_GAIN = 12.0  # 1/s, near the direction
BANK_FROM = 0.4  # rad
STICK_GAINS = (0.6, 1.8, 2.4)  # per rad/s that roll, pitch and yaw are short of


def clipped(value: float, low: float = -1.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def direction(azimuth: float, elevation: float = 0.0) -> Vector:
    level = math.cos(elevation)
    return level * math.cos(azimuth), level * math.sin(azimuth), math.sin(elevation)


def bearing(car: Attempt, way: Vector) -> float:
    """How far to the right a direction lies, in the plane of the wheels."""
    ahead, right, _ = car.local(way)
    return math.atan2(right, ahead)


def steer_for(car: Attempt, angle: float) -> float:
    """The steer that turns a car on its wheels by an angle."""
    spin = car.local(car.state.ang_vel.as_tuple())[2]
    return clipped(STEER_GAIN * angle - STEER_DAMPING * spin)


def _spin_for(angle: float, haste: float) -> float:
    return min(TOP_SPIN, math.sqrt(2 * SPIN_BRAKING * haste * angle), SPIN_GAIN * angle)


def sticks_for(
    car: Attempt, way: Vector, roof: Vector | None = None, haste: float = 1.0, banks: bool = False
) -> tuple[float, dict[str, float]]:
    """The angle from the nose to a direction, and the sticks that close it.

    A car that `banks` rolls so that pitch, the stronger axis, does the turn. Any other rolls only
    to bring its roof to `roof`. More `haste` brakes the turn later.
    """
    ahead, right, up = car.local(way)
    aside = math.hypot(right, up)
    angle = math.atan2(aside, ahead)
    spin = _spin_for(angle, haste) / max(aside, 1e-9)
    roll = 0.0
    if banks and angle > BANK_FROM:
        roll = math.atan(right / up) if up else 0.0
    elif roof is not None:
        _, roof_right, roof_up = car.local(roof)
        roll = math.atan2(roof_right, roof_up)
    about_nose, about_right, about_roof = car.local(car.state.ang_vel.as_tuple())
    return angle, {
        "roll": clipped(
            STICK_GAINS[0] * (math.copysign(_spin_for(abs(roll), 1), roll) + about_nose)
        ),
        "pitch": clipped(STICK_GAINS[1] * (spin * up + about_right)),
        "yaw": clipped(STICK_GAINS[2] * (spin * right - about_roof)),
    }
