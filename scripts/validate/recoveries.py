"""Scores cars that are about to hit a wall or land badly: with time to spare, do they get there?"""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np
import RocketSim as rs

import rlreach
from record.aerial_cases import TARGET
from record.simulator import TICK_RATE
from record.starts import on_floor
from rlreach import arenas
from validate import driven
from validate.ball import ON_FLOOR
from validate.plays import SOLVE_EVERY, Scores, share_of
from validate.table import Table

SEED = 2032
CARS = 200  # of each kind
SECONDS = 5
SIDE_WALL = arenas.sizes("soccar").side
LEAST_YES, LEAST_SOLVING = 0.95, 0.98


def _placed(rng: Random, x: float, yaw: float) -> dict[str, Any]:
    car = on_floor(x, rng.uniform(-2000, 2000), yaw, rng.uniform(1000, 2200))
    return car | {"boost": rng.uniform(0, 100), "body": "octane"}


def _at_a_wall(rng: Random) -> driven.Start:
    placed = _placed(rng, SIDE_WALL - rng.uniform(350, 700), rng.uniform(-0.7, 0.7))
    return driven.Start(placed, [rs.CarControls(throttle=1)] * 8)


def _askew(rng: Random) -> driven.Start:
    """A hop, with the sticks held until the car is nearly down."""
    sticks = rs.CarControls(**{name: rng.uniform(-0.4, 0.4) for name in ("pitch", "yaw", "roll")})
    controls = [rs.CarControls(jump=True)] * 3 + [sticks] * rng.randint(65, 85)
    return driven.Start(_placed(rng, 0, rng.uniform(-math.pi, math.pi)), controls)


def _tumbling(rng: Random) -> driven.Start:
    angle, rest = rng.uniform(-math.pi, math.pi), rs.CarControls()
    dodge = rs.CarControls(jump=True, pitch=math.cos(angle), yaw=math.sin(angle))
    controls = [rs.CarControls(jump=True)] * 3 + [rest] * rng.randint(2, 12) + [dodge]
    placed = _placed(rng, 0, rng.uniform(-math.pi, math.pi))
    return driven.Start(placed, controls + [rest] * rng.randint(5, 80))


PLIGHTS: dict[str, Callable[[Random], driven.Start]] = {
    "running at a wall": _at_a_wall,
    "landing askew": _askew,
    "in a low dodge": _tumbling,
}


def _errand(rng: Random, start: driven.Start) -> driven.Errand:
    """The target is within an easy drive, and off to one side, so that no car runs into a ball."""
    state = start.drive().get_state()
    aside = np.cross(state.vel.as_numpy(), [0, 0, 1])
    aside *= rng.choice([-1, 1]) * rng.uniform(600, 1200) / np.linalg.norm(aside)
    x, y, _ = np.clip(state.pos.as_numpy() + aside, -3400, 3400).tolist()
    target = dict(zip(TARGET, (x, y, ON_FLOOR), strict=True))
    return driven.Errand(start, target, SECONDS * TICK_RATE, is_earliest=False)


def _verdicts(errands: list[driven.Errand], model: str, aim: str) -> list[bool]:
    cases = rlreach.from_rocketsim([errand.start.drive().get_state() for errand in errands])
    cases |= {name: [errand.target[name] for errand in errands] for name in TARGET}
    found = rlreach.solve(model=model, aim=aim, maps="reachable", T=SECONDS, **cases)
    return found["reachable"].tolist()


def tables(quick: bool) -> Iterator[Table]:
    title = f"Cars in trouble, with {SECONDS} s for an easy drive"
    table = Scores(title, ["The car", "Of", "Share"], quick)
    for plight, draw in PLIGHTS.items():
        rng = Random(f"{SEED} {plight}")
        errands = [_errand(rng, draw(rng)) for _ in range(share_of(CARS, quick))]
        for model in "flown", "game":
            for aim in "none", "any":
                label = f"all, a yes from `{model}` with `aim: {aim}`"
                table.score([plight, label], _verdicts(errands, model, aim), LEAST_YES)
        verdicts = _verdicts(errands, "flown", "none")
        yeses = [errand for errand, yes in zip(errands, verdicts, strict=True) if yes]
        blind = [driven.replay_blind(errand, rlreach.play)[0] for errand in yeses]
        solving = [driven.replay_solving(errand, rlreach.play, SOLVE_EVERY, 0) for errand in yeses]
        table.score([plight, "plays, arrive blind"], blind)
        table.score([plight, "plays, arrive solving again"], solving, LEAST_SOLVING)
    yield table
