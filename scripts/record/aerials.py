"""Hard aerials with how the best pilot did, and traces of a few of them tick by tick."""

import math
from random import Random
from typing import Any

import pandas as pd

from record.aerial_cases import MID_FIELD, POSITION, TARGET, VELOCITY, aerials
from record.attempt import Attempt, Row
from record.pilots import best_flight
from record.simulator import TICK_RATE, TOLERANCE, Case, run_controls

INPUTS = [*POSITION, *VELOCITY, "pitch", "yaw", "roll", "boost", "on_ground", *TARGET, "T"]
LOWEST_TARGET = 300.0  # uu, below which a jump is no aerial
TRACE_TICKS = 300
TRACE_STARTS = ["air"] * 8 + ["floor"] * 4


def hard_aerials(rng: Random, kind: str, count: int) -> list[Case]:
    """Cases under the standard rules, with targets well clear of the arena."""
    found = pd.DataFrame()
    while len(found) < count:
        cases = aerials(kind, 3 * count, rng.getrandbits(63))
        clear = (cases[TARGET].abs() < MID_FIELD).all(axis=1) & (cases.target_z > LOWEST_TARGET)
        found = pd.concat([found, cases.loc[clear, INPUTS]])
    return found.head(count).to_dict("records")


def aerial_cases(rng: Random, count: int) -> list[Case]:
    return hard_aerials(rng, "air", count // 2) + hard_aerials(rng, "floor", count - count // 2)


def aerial_flight(rng: Random, case: Case) -> list[tuple[Row, Attempt]]:
    """A case with its outcome. `miss` is infinite where every pilot touched the arena."""
    car = best_flight(rng, case)
    reached = car.miss <= TOLERANCE
    used = car.boost_used if reached else math.nan
    return [(case | {"reached": int(reached), "miss": car.miss, "boost_used": used}, car)]


def _trace_row(controls: Any, state: Any) -> Row:
    row = {"throttle": controls.throttle}
    row |= {f"{stick}_input": getattr(controls, stick) for stick in ("pitch", "yaw", "roll")}
    row |= {"jump": int(controls.jump), "boost_input": int(controls.boost)}
    vectors = {"": state.pos, "v": state.vel, "f": state.rot_mat.forward, "u": state.rot_mat.up}
    for prefix, vector in (vectors | {"w": state.ang_vel}).items():
        row |= {prefix + axis: getattr(vector, axis) for axis in "xyz"}
    return row | {"boost": state.boost}


def flight_trace(rng: Random, trace: int) -> list[tuple[Row, Attempt]]:
    """A flight that arrives. Each row has the state at a tick, and the controls that act on it."""
    while True:
        case = hard_aerials(rng, TRACE_STARTS[trace], 1)[0]
        if case["T"] * TICK_RATE >= TRACE_TICKS:
            flight = best_flight(rng, case)
            if flight.miss <= TOLERANCE:
                break
    states = run_controls(case, flight.controls)
    return [
        ({"trace": trace, "tick": tick} | _trace_row(flight.controls[tick], states[tick]), flight)
        for tick in range(TRACE_TICKS)
    ]
