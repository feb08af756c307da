"""Scores `intercept`: do `flown`'s shots and clears work, and does `game` find them as soon?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import RocketSim as rs
from numpy.typing import NDArray

import rlreach
from record.simulator import TICK_RATE, empty_arena, store_ball
from record.starts import on_floor
from validate.ball import IN_GOAL, LEAST_CLEARED, LEAST_SCORED, ON_FLOOR, SHOT_SECONDS
from validate.driven import Start
from validate.plays import Scores, share_of
from validate.replay import controls_of
from validate.table import Table

SEED = 2031
SET_UPS = 400  # for each aim
SLICES = np.arange(1, 121) / 20  # s
SHOT, CLEAR = "orange", "away_from_blue"
# By aim, the ranges of y in which the car and the ball are placed.
PLACES = {
    "any": ((-1500, 1500), (-3800, 3800)),
    SHOT: ((-1500, 1500), (2000, 3800)),
    CLEAR: ((-4600, -3000), (-4200, -2500)),
}
HALF_WIDTH = 2000  # uu, the most |x| at which either is placed
CLOSE, TOO_EARLY = 0.1, 0.25  # s between the two models' first slices
ROUNDING = 1e-4  # s

LEAST_FOUND, LEAST_TOUCHED = 0.90, 0.98
LEAST_CLOSE, LEAST_NOT_EARLY = 0.90, 0.98


@dataclass(frozen=True)
class SetUp:
    aim: str
    start: Start
    ball: Any  # RocketSim's state, from the end of the lead-in

    def case(self, car: Any) -> dict[str, Any]:
        return rlreach.from_rocketsim(car.get_state(), self.ball) | {"aim": self.aim}


def _draw_start(rng: Random, y: float) -> Start:
    """Three spells of random controls, which leave some cars in a skid or a jump."""
    x, yaw = rng.uniform(-HALF_WIDTH, HALF_WIDTH), rng.uniform(-math.pi, math.pi)
    placed = on_floor(x, y, yaw, rng.uniform(0, 1800)) | {"boost": rng.uniform(0, 100)}
    controls = []
    for _ in range(3):
        pressed = rs.CarControls(
            throttle=rng.choice([1, 1, 1, 0, -1]),
            steer=rng.uniform(-1, 1),
            pitch=rng.choice([0, rng.uniform(-1, 1)]),
            boost=rng.random() < 0.3,
            jump=rng.random() < 0.12,
            handbrake=rng.random() < 0.1,
        )
        controls += [pressed] * rng.randint(5, 40)
    return Start(placed, controls)


def _draw_ball(rng: Random, y: float, is_aloft: bool) -> Any:
    z, rise = (rng.uniform(200, 1000), rng.gauss(100, 300)) if is_aloft else (ON_FLOOR, 0)
    return rs.BallState(
        pos=rs.Vec(rng.uniform(-HALF_WIDTH, HALF_WIDTH), y, z),
        vel=rs.Vec(rng.gauss(0, 400), rng.gauss(0, 400), rise),
        ang_vel=rs.Vec(*(rng.gauss(0, 1) for _ in "xyz")),
    )


def draw_set_ups(aim: str, count: int) -> list[SetUp]:
    """Every second ball is in the air."""
    rng, (car_y, ball_y) = Random(f"{SEED} {aim}"), PLACES[aim]
    return [
        SetUp(
            aim,
            _draw_start(rng, rng.uniform(*car_y)),
            _draw_ball(rng, rng.uniform(*ball_y), is_aloft=i % 2 == 1),
        )
        for i in range(count)
    ]


def first_slices(set_ups: list[SetUp], model: str) -> NDArray[np.float64]:
    cars = [set_up.start.drive().get_state() for set_up in set_ups]
    cases = rlreach.from_rocketsim(cars, [set_up.ball for set_up in set_ups])
    first = rlreach.intercept(model=model, aim=set_ups[0].aim, T=SLICES, progress=False, **cases)
    return first["T"]


def play_blind(set_up: SetUp, seconds: float) -> tuple[bool, int]:
    """Whether the car touches the ball by T, and the sign of y in the goal that it enters, or 0."""
    arena, car = empty_arena("soccar"), set_up.start.drive()
    controls = controls_of(rlreach.play(T=seconds, **set_up.case(car)))
    arena.ball.set_state(set_up.ball)
    touched, goal, coasting = False, 0, rs.CarControls()
    for tick in range(len(controls) + SHOT_SECONDS * TICK_RATE):
        car.set_controls(controls[tick] if tick < len(controls) else coasting)
        arena.step()
        if tick == len(controls):  # a box that only overlaps the ball at T hits it in this step
            touched = car.get_state().ball_hit_info.is_valid
        if abs(y := arena.ball.get_state().pos.y) >= IN_GOAL:
            goal = int(np.sign(y))
            break
    store_ball(arena)
    return touched, goal


def _score_plays(table: Scores, set_ups: list[SetUp], firsts: NDArray[np.float64]) -> None:
    aim, found = set_ups[0].aim, ~np.isnan(firsts)
    outcomes = [play_blind(set_ups[i], firsts[i]) for i in np.flatnonzero(found)]
    touched, goals = np.reshape(outcomes, (-1, 2)).T
    table.score([f"`{aim}`", "set-ups, found"], found, LEAST_FOUND if aim == SHOT else None)
    table.score([f"`{aim}`", "plays, touch"], touched, LEAST_TOUCHED)
    if aim == SHOT:
        table.score([f"`{aim}`", "plays, touch and score"], touched & (goals > 0), LEAST_SCORED)
    if aim == CLEAR:
        kept_out = touched & (goals >= 0)
        table.score([f"`{aim}`", "plays, touch and stay out"], kept_out, LEAST_CLEARED)


def _score_game(table: Scores, set_ups: list[SetUp], flown: NDArray[np.float64]) -> None:
    """A model that finds no slice is taken to be later than any."""
    never = 2 * SLICES[-1]
    lead = np.nan_to_num(flown, nan=never) - np.nan_to_num(first_slices(set_ups, "game"), nan=never)
    aim = f"`{set_ups[0].aim}`"
    table.score([aim, f"within {CLOSE} s"], np.abs(lead) <= CLOSE + ROUNDING, LEAST_CLOSE)
    table.score(
        [aim, f"at most {TOO_EARLY} s early"], lead <= TOO_EARLY + ROUNDING, LEAST_NOT_EARLY
    )


def tables(quick: bool) -> Iterator[Table]:
    """A quick run leaves out `game`'s first shots and clears, which fall short of their goals."""
    played = Scores("`flown`'s first plays at a ball, played blind", ["Aim", "Of", "Share"], quick)
    timed = Scores("`game`'s first slice against `flown`'s", ["Aim", "It is", "Share"], quick)
    for aim in PLACES:
        set_ups = draw_set_ups(aim, share_of(SET_UPS, quick))
        firsts = first_slices(set_ups, "flown")
        _score_plays(played, set_ups, firsts)
        if aim == "any" or not quick:
            _score_game(timed, set_ups, firsts)
    yield from [played, timed]
