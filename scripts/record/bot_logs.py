"""The logs that plain bots would keep: the aerials that they tried, and which of those worked."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import rlreach
from record.attempt import Attempt, Over, Row, Vector
from record.bots import cubic, feathering, pd
from record.simulator import TICK_RATE, TOLERANCE, Case
from record.starts import on_floor


@dataclass(frozen=True)
class Bot:
    fly: Callable[[Attempt, Vector], None]
    double_jump_from: float = 0  # uu; for a lower target, its check and its log have `jumps` = 1


BOTS = {
    "pd": Bot(pd.fly),
    "feathering": Bot(feathering.fly, feathering.DOUBLE_JUMP_FROM),
    "cubic": Bot(cubic.fly),
}


def _ball_overhead(rng: Random, bot: Bot) -> Case:
    """A car on the floor, and a target anywhere in mid-field. Logs round their numbers."""
    x, y, yaw = rng.uniform(-3000, 3000), rng.uniform(-4000, 4000), rng.uniform(-math.pi, math.pi)
    case = on_floor(x, y, yaw, rng.uniform(0, 1800)) | {
        "boost": rng.uniform(20, 100),
        "target_x": rng.uniform(-3400, 3400),
        "target_y": rng.uniform(-4400, 4400),
        "target_z": rng.uniform(400, 1700),
    }
    rounded = {name: round(value, 3 if name == "yaw" else 2) for name, value in case.items()}
    jumps = 2 if rounded["target_z"] > bot.double_jump_from else 1
    return rounded | {"jumps": jumps, "T": round(rng.randint(120, 420) / TICK_RATE, 4)}


def attempted_aerial(rng: Random, _: int, bot: Bot) -> list[tuple[Row, Attempt]]:
    """The bot goes for whatever `game` calls feasible, which is much more than it can fly."""
    case: Row = _ball_overhead(rng, bot)
    while not rlreach.solve(model="game", maps=["feasible"], **case)["feasible"]:
        case = _ball_overhead(rng, bot)
    target = case["target_x"], case["target_y"], case["target_z"]
    car = Attempt(case, round(case["T"] * TICK_RATE))
    with contextlib.suppress(Over):
        bot.fly(car, target)
    return [
        (case | {"reached": int(math.dist(car.state.pos.as_tuple(), target) <= TOLERANCE)}, car)
    ]
