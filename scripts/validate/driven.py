"""Cars that drove or flew into their states in RocketSim, and how our controls fare on them."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import rlreach
from record.aerial_cases import TARGET
from record.attempt import Over
from record.simulator import RESTING_HEIGHT, TICK_RATE, TOLERANCE, empty_arena, place_car
from record.starts import KINDS, TANKS
from rlreach import arenas
from validate.replay import controls_of

Planner = Callable[..., pd.DataFrame]  # rlreach.play or rlreach.fly

SLACK = 5.0  # uu past the tolerance at which a replay may end
BALL_RADIUS = 91.25  # uu
CAR_REACH = 90.0  # uu from a car's centre, past its box and its wheels
TIMES = np.arange(60, 481, 6) / TICK_RATE
TOP_SPEED = 2300.0  # uu/s
# The ranges of a target's height, which are as likely as each other: rolling, jumping and flying.
HEIGHTS = [(93, 93), (100, 500), (500, 1950)]


@dataclass(frozen=True)
class Start:
    """A lead-in, which can be driven again for each replay."""

    placed: dict[str, Any]
    controls: list[Any]

    @classmethod
    def drawn(cls, rng: Random, body: str) -> "Start":
        drive = rng.choices(*zip(*KINDS.values(), strict=True))[0]
        while True:
            with contextlib.suppress(Over):
                if lead_in := drive(rng):
                    tank = min(rng.choice(TANKS) + lead_in.boost_used, 100)
                    return cls({**lead_in.case, "boost": tank, "body": body}, lead_in.controls)

    def drive(self) -> Any:
        car = place_car(empty_arena("soccar"), self.placed)
        _press(car, self.controls)
        return car


@dataclass(frozen=True)
class Errand:
    start: Start
    target: dict[str, Any]
    ticks: int
    is_earliest: bool  # no earlier of the TIMES is a yes

    def plan(self, planner: Planner, car: Any, tick: int = 0, delay: int = 0) -> pd.DataFrame:
        case = rlreach.from_rocketsim(car.get_state()) | self.target
        seconds = (self.ticks - tick) / TICK_RATE
        return planner(**case, T=seconds, delay=delay, body=self.start.placed["body"])


def draw_errand(rng: Random, verdict: str, body: str, delay: int = 0) -> Errand:
    """A case to which the map `verdict` says yes. One in three has the earliest T that does."""
    is_earliest = rng.random() < 1 / 3
    while True:
        start = Start.drawn(rng, body)
        case = rlreach.from_rocketsim(start.drive().get_state())
        seconds = rng.choice(TIMES.tolist())
        target = _draw_target(rng, case, seconds)
        case |= target | {"model": "flown", "maps": verdict, "body": body, "delay": delay}
        if rlreach.solve(**case, T=seconds)[verdict]:
            if is_earliest:
                seconds = next(T for T in TIMES if rlreach.solve(**case, T=T)[verdict])
            return Errand(start, target, round(seconds * TICK_RATE), is_earliest)


def _draw_target(rng: Random, case: dict[str, Any], seconds: float) -> dict[str, float]:
    while True:
        x, y = (
            case[name] + rng.uniform(-1, 1) * TOP_SPEED * seconds for name in ("car_x", "car_y")
        )
        point = x, y, rng.uniform(*rng.choice(HEIGHTS))
        if arenas.nearest_facets("soccar", point)[1] > RESTING_HEIGHT:
            return dict(zip(TARGET, point, strict=True))


def _press(car: Any, controls: list[Any]) -> None:
    for pressed in controls:
        car.set_controls(pressed)
        empty_arena("soccar").step()


def _has_arrived(state: Any, target: dict[str, float]) -> bool:
    """A car on its wheels is also at a point that is within a ball's radius of its surface."""
    gap, roof = [*target.values()] - state.pos.as_numpy(), state.rot_mat.up.as_numpy()
    miss, above = np.linalg.norm(gap), gap @ roof
    if state.is_on_ground and above > 0:
        too_high = above + RESTING_HEIGHT - BALL_RADIUS
        miss = min(miss, max(np.linalg.norm(gap - above * roof), too_high))
    return bool(miss <= TOLERANCE + SLACK)


def is_clear_of_walls(path: ArrayLike) -> bool:
    """Whether a car that follows this path can touch nothing but the flat floor."""
    around = CAR_REACH * np.array([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1]])
    normals, heights = arenas.nearest_facets("soccar", np.asarray(path)[:, None] + around)
    return not ((normals[..., 2] < 0.9999) & (heights < CAR_REACH / 2)).any()


def replay_blind(errand: Errand, planner: Planner) -> tuple[bool, bool]:
    """Whether the first plan arrives with no feedback, and whether it is clear of the walls."""
    car = errand.start.drive()
    plan = errand.plan(planner, car)
    _press(car, controls_of(plan))
    return _has_arrived(car.get_state(), errand.target), is_clear_of_walls(plan[["x", "y", "z"]])


def replay_solving(errand: Errand, planner: Planner, every: int, delay: int) -> bool:
    """Whether a bot arrives that plans afresh every so many ticks, whatever the verdict is then."""
    car = errand.start.drive()
    last = errand.start.controls[-1]
    for tick in range(0, errand.ticks, every):
        controls = controls_of(errand.plan(planner, car, tick, delay).head(every + 1))
        controls[:delay] = [last] * delay  # the game does this, whatever the plan says
        _press(car, controls)
        last = controls[-1]
    return _has_arrived(car.get_state(), errand.target)


def yeses_along(errand: Errand, ticks: list[int]) -> list[bool]:
    """The verdict at some ticks of a play, from the state that RocketSim is in by then."""
    car = errand.start.drive()
    controls, states = controls_of(errand.plan(rlreach.play, car)), []
    for done, tick in pairwise([0, *ticks]):
        _press(car, controls[done:tick])
        states.append(car.get_state())
    case = rlreach.from_rocketsim(states) | errand.target
    seconds = (errand.ticks - np.array(ticks)) / TICK_RATE
    body = errand.start.placed["body"]
    found = rlreach.solve(model="flown", maps="reachable", body=body, T=seconds, **case)
    return found["reachable"].tolist()
