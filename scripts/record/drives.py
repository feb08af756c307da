"""Balls on the floor, with the earliest that any driver got to each."""

import math
from random import Random

from record.attempt import Attempt, Row
from record.drivers import BALL_RADIUS, best_drive
from record.simulator import TICK_RATE, Case
from record.starts import on_floor

EXTENT = (3200.0, 4200.0)  # uu from the centre, within which cars and balls lie
EMPTY_TANKS = 0.2  # as a share of the cases
IMPLIED = ("pitch", "roll", "on_ground")  # by the height of a level car


def _case(rng: Random) -> Case:
    x, y, ball_x, ball_y = (rng.uniform(-most, most) for most in EXTENT * 2)
    car = on_floor(x, y, rng.uniform(-math.pi, math.pi), rng.uniform(0, 2200))
    boost = 0.0 if rng.random() < EMPTY_TANKS else rng.uniform(0, 100)
    ball = {"target_x": ball_x, "target_y": ball_y, "target_z": BALL_RADIUS}
    case = car | {"boost": boost} | ball | {"T": round(rng.uniform(0.5, 5), 2)}
    return {name: value for name, value in case.items() if name not in IMPLIED}


def drive_cases(rng: Random, count: int) -> list[Case]:
    return [_case(rng) for _ in range(count)]


def drive(rng: Random, case: Case, aims: bool) -> list[tuple[Row, Attempt | None]]:
    """A case with its outcome. `earliest` is NaN where no driver arrived."""
    car = best_drive(rng, case, aims)
    earliest = car.tick / TICK_RATE if car else math.nan
    return [(case | {"reached": int(earliest <= case["T"]), "earliest": earliest}, car)]
