"""A double jump, a PD loop on the nose, and boost whenever the nose is within 0.3 rad."""

import math

import numpy as np

from record.attempt import Attempt, Vector

GRAVITY = np.array([0, 0, -650])
KP, KD = 5.0, 0.9
CONE = 0.3  # rad
CLOSE_ENOUGH = 100.0  # uu/s² of needed acceleration, which is left to the throttle
RELEASE, SECOND_JUMP = 24, 26  # ticks
JUMP_SPEED = 292.0  # uu/s: from the first press, from holding it, and from the second


def fly(car: Attempt, target: Vector) -> None:
    while True:
        state, left = car.state, car.left / 120
        nose, right, roof = state.rot_mat.as_numpy()
        to_come = (car.tick == 0) + max(1 - car.tick / RELEASE, 0) + (car.tick <= SECOND_JUMP)
        velocity = state.vel.as_numpy() + roof * JUMP_SPEED * to_come
        error = target - (state.pos.as_numpy() + velocity * left + GRAVITY * left**2 / 2)
        accel = 2 * error / left**2
        size = math.hypot(*accel) or 1.0
        off = math.acos(np.clip(nose @ accel / size, -1, 1))

        axis = np.cross(nose, accel)
        torque = KP * off * axis / (math.hypot(*axis) or 1.0) - KD * state.ang_vel.as_numpy()
        sticks = np.clip([-torque @ right, torque @ roof, -0.2 * torque @ nose], -1, 1)
        pitch, yaw, roll = (0.0, 0.0, 0.0) if car.tick == SECOND_JUMP else sticks.tolist()
        car.hold(
            1,
            throttle=float(np.clip(nose @ accel / CLOSE_ENOUGH, 0.01, 1)),
            boost=off < CONE and size > CLOSE_ENOUGH,
            jump=car.tick < RELEASE or car.tick == SECOND_JUMP,
            pitch=pitch,
            yaw=yaw,
            roll=roll,
        )
