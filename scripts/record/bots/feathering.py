"""A scripted fast aerial, bang-bang turns with the roof kept up, and boost in even pulses.

It decides 60 times a second, and makes the second jump only for a high target.
"""

import math

from record.attempt import Attempt, Vector

BEAT = 2  # ticks between decisions
DOUBLE_JUMP_FROM = 600.0  # uu of height
BOOST, THROTTLE = 1058.0, 66.7  # uu/s²
ALIGNED = 0.9  # cosine
PULSE = 0.1 * BOOST  # uu/s, from the shortest burn
EAGERNESS = 1.5  # times the even thrust that would just arrive


def _bang_bang(angle: float, rate: float, accel: float) -> float:
    """Full stick towards the side on which braking now would leave the nose, eased at the end."""
    stops_at = rate * abs(rate) / (2 * accel) + 0.08 * rate
    return max(-1.0, min(1.0, 10 * (angle - stops_at)))


def _take_off(car: Attempt, height: float) -> None:
    car.hold(24, throttle=1, jump=True, pitch=0.7)
    car.hold(BEAT)
    if height > DOUBLE_JUMP_FROM:
        car.hold(BEAT, jump=True)


def fly(car: Attempt, target: Vector) -> None:
    _take_off(car, target[2])
    owed = 0.0  # uu/s of thrust that the pulses have yet to give
    tank = car.state.boost
    while True:
        t, place, speed = car.left / 120, car.state.pos, car.state.vel
        ahead, aside, above = car.local(
            (
                2 * ((target[0] - place.x) / t - speed.x) / t,
                2 * ((target[1] - place.y) / t - speed.y) / t,
                2 * ((target[2] - place.z) / t - speed.z) / t + 650,
            )
        )
        rolling, pitching, yawing = car.local(car.state.ang_vel.as_tuple())
        _, sky_right, sky_up = car.local((0, 0, 1))

        aligned = ahead > ALIGNED * math.hypot(ahead, aside, above)
        owed += (min(EAGERNESS * ahead, BOOST) if aligned else 0) * BEAT / 120
        owed -= BOOST * BEAT / 120 if car.state.boost < tank else 0
        tank = car.state.boost
        owed = max(-PULSE, min(owed, PULSE))
        car.hold(
            BEAT,
            throttle=max(-1.0, min(1.0, ahead / THROTTLE)),
            boost=aligned and owed >= 0 and ahead * t / 2 > PULSE / 2,
            pitch=_bang_bang(math.atan2(above, ahead), -pitching, 12),
            yaw=_bang_bang(math.atan2(aside, math.hypot(ahead, above)), yawing, 9),
            roll=_bang_bang(math.atan2(sky_right, sky_up), -rolling, 38) * abs(sky_up),
        )
